//! Links as QR codes.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use serde_json::{Value, json};

use super::App;
use super::address::Address;
use super::api::{analyse, read_body};
use super::budgets::Cost;
use super::http_error::HttpError;
use super::identity::Token;
use crate::protocol::{Error, ErrorCode, RoomId};

/// Half of it is for a player's name, percent-encoded.
const LINK_BYTES: usize = 600;

/// An invite link, as an image.
pub async fn of_invite(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    RawQuery(query): RawQuery,
) -> Result<impl IntoResponse, HttpError> {
    app.driver.budgets.spend(client, &[Cost::Lookup])?;
    let is_invite = |link: &String| {
        link.rsplit_once("/r/").is_some_and(|(_, room)| room.parse::<RoomId>().is_ok())
    };
    let link = url::form_urlencoded::parse(query.unwrap_or_default().as_bytes())
        .find_map(|(key, value)| (key == "link").then(|| value.into_owned()))
        .filter(is_invite);
    let draw = |code: QrCode| code.render::<svg::Color<'_>>().build();
    let image = encode(&app, client, link, "an invite link, ending in /r/ROOM", draw).await?;
    let headers = [
        (header::CONTENT_TYPE, "image/svg+xml"),
        (header::CACHE_CONTROL, "private, max-age=86400"),
    ];
    Ok((headers, image))
}

/// A player's own link, as rows of 0 and 1. It comes in the body, since proxies log addresses.
pub async fn of_player(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Address>,
    body: Body,
) -> Result<Json<Value>, HttpError> {
    app.driver.budgets.spend(client, &[Cost::Lookup])?;
    let body: Value = serde_json::from_slice(&read_body(&app, body).await?).unwrap_or_default();
    let has_token = |link: &&str| {
        link.split_once("#me=").is_some_and(|(_, rest)| {
            Token::parse(rest.split_once("&name=").map_or(rest, |(token, _)| token)).is_ok()
        })
    };
    let link = body["link"].as_str().filter(has_token).map(str::to_owned);
    let draw = |code: QrCode| {
        code.render::<char>().quiet_zone(false).dark_color('1').light_color('0').build()
    };
    let rows = encode(&app, client, link, "a player's link, ending in #me=TOKEN", draw).await?;
    Ok(Json(json!({"rows": rows.lines().collect::<Vec<_>>()})))
}

async fn encode(
    app: &App,
    client: Address,
    link: Option<String>,
    expected: &str,
    draw: fn(QrCode) -> String,
) -> Result<String, Error> {
    let bad = || Error::new(ErrorCode::BadMessage, format!("link must be {expected}"));
    let link =
        link.filter(|link| link.starts_with("http") && link.len() <= LINK_BYTES).ok_or_else(bad)?;
    // Choosing a mask takes milliseconds, which is too long for a socket thread.
    let work = move || QrCode::with_error_correction_level(link, EcLevel::M).ok().map(draw);
    analyse(app, client, work).await?.ok_or_else(bad)
}
