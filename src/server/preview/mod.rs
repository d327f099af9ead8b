//! What a chat app shows of a link: the page's Open Graph and Twitter tags.

mod subject;

use std::time::Duration;

use axum::http::{HeaderMap, Uri};
use percent_encoding::percent_decode_str;
use tokio::time::timeout;
use url::Url;

use self::subject::Subject;
use super::App;
use super::address::Address;
use super::assets::PREVIEW_IMAGE;
use super::budgets::Cost;
use super::texts::Texts;
use crate::engine::RoomView;
use crate::protocol::RoomId;

/// A slow database holds the page up for no longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

/// A room that cannot be looked at, for whatever reason, gets the tags of the home page.
pub async fn tags(app: &App, client: Address, uri: &Uri, request: &HeaderMap) -> String {
    let language = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
        .find_map(|(key, value)| (key == "lang").then_some(value));
    let texts = Texts::load("locales/preview", language.as_deref());
    let sight = look(app, client, uri.path()).await;
    let Subject { title, description } = Subject::of(sight.as_ref(), &texts, language.as_deref());
    let base = app.config.public_url.clone().or_else(|| base_of(request)).unwrap_or_default();
    let image = format!("{}/assets/{PREVIEW_IMAGE}", base.trim_end_matches('/'));
    // There is no og:url: apps follow it, and behind a silent proxy it would lead astray.
    let tags = [
        ("property", "og:type", "website"),
        ("property", "og:site_name", "bullpen"),
        ("property", "og:locale", texts.get("preview.locale").unwrap_or_default()),
        ("property", "og:title", &title),
        ("property", "og:description", &description),
        ("property", "og:image", &image),
        ("property", "og:image:width", "1200"),
        ("property", "og:image:height", "630"),
        ("name", "twitter:card", "summary_large_image"),
        ("name", "twitter:title", &title),
        ("name", "twitter:description", &description),
        ("name", "twitter:image", &image),
    ];
    tags.map(|(key, name, text)| format!(r#"<meta {key}="{name}" content="{}">"#, escape(text)))
        .join("\n    ")
}

/// As a watcher, and at the price of any other look-up.
async fn look(app: &App, client: Address, path: &str) -> Option<RoomView> {
    let room: RoomId = percent_decode_str(path).decode_utf8_lossy().parse().ok()?;
    app.driver.budgets.spend(client, &[Cost::Lookup]).ok()?;
    timeout(
        PATIENCE,
        app.driver.budgets.find_room(client, app.driver.look(room, client.into(), None)),
    )
    .await
    .ok()?
    .ok()
}

/// The server's address as the request tells it. A sender who lies misleads only themselves, so
/// these headers need no trusted proxy.
fn base_of(request: &HeaderMap) -> Option<String> {
    let first = |name: &str| Some(request.get(name)?.to_str().ok()?.split(',').next()?.trim());
    let scheme = if first("x-forwarded-proto") == Some("https") { "https" } else { "http" };
    let host = first("x-forwarded-host").or_else(|| first("host"))?;
    let mut base = Url::parse(&format!("{scheme}://{host}")).ok()?;
    base.set_path(first("x-forwarded-prefix").unwrap_or_default());
    Some(base.into())
}

/// For an attribute in double quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;")
}
