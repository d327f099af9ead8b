//! The one page, with the preview of the address that it is asked for at.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::http::{HeaderMap, Uri};
use axum::response::IntoResponse;

use super::address::Address;
use super::assets::{Asset, unlinkable};
use super::http_error::{HttpError, not_found};
use super::{App, policy, preview};

/// Its `<base>` is made to lead back to the root, so that it works under any prefix that a proxy
/// may add. Addresses that begin with `assets/` get the client's version.
pub async fn serve(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    uri: Uri,
    request: HeaderMap,
) -> Result<impl IntoResponse, HttpError> {
    let build = app.assets.latest().map_err(unlinkable)?;
    let template = build.get("index.html").ok_or_else(not_found)?.text();
    let policy = policy::of_page(&template, &request, app.config.public_url.as_deref());
    let depth = uri.path().matches('/').count().saturating_sub(1);
    let root = if depth == 0 { "./".into() } else { "../".repeat(depth) };
    // Most links to a room are invitations to a duel.
    let screen = if depth == 0 { "home" } else { "duel" };
    let preload = format!(r#"<link rel="modulepreload" href="assets/{screen}/screen.js">"#);
    let tags = preview::tags(&app, client, &uri, &request).await;
    let html = template
        .replacen(r#"<base href="./""#, &format!(r#"<base href="{root}""#), 1)
        .replacen("<!-- first screen -->", &preload, 1)
        .replace(r#"="assets/"#, &format!(r#"="assets/{}/"#, build.version))
        .replacen("<!-- preview -->", &tags, 1);
    Ok(([(CONTENT_SECURITY_POLICY, policy)], Asset::new("text/html", html).respond(&request)))
}
