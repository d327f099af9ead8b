//! `api/me`: a copy of the player's token in a cookie, which outlives a browser's own storage.
//! No other route reads it, the socket least of all, since a page of any origin may open that.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::{Value, json};

use super::App;
use super::api::read_body;
use super::http_error::{HttpError, wrong_method};
use super::identity::Token;
use crate::protocol::{Error, ErrorCode, parse_object};

pub const ROUTE: &str = "/api/me";
/// A cookie with no `Path` gets the folder of the address that set it (RFC 6265, 5.1.4). Set from
/// here, that is [`ROUTE`] as the browser sees it, even under a prefix that no proxy tells us of.
pub const SETTER: &str = "/api/me/cookie";

const NAME: &str = "bullpen_token";
/// 400 days, the longest that browsers allow.
const LIFETIME_SECONDS: u32 = 400 * 24 * 3600;

pub async fn serve(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, HttpError> {
    let public_url = app.config.public_url.as_deref();
    if !is_same_origin(&headers, public_url) {
        let error = Error::new(ErrorCode::NotAllowed, "only this site's own pages may ask this");
        return Err(HttpError(StatusCode::FORBIDDEN, error));
    }
    let (token, answer) = match method {
        Method::GET => match token_in_cookie(&headers) {
            Some(token) => (Some(token), Json(json!({"token": token.reveal()})).into_response()),
            None => return Ok(Json(json!({"token": null})).into_response()),
        },
        Method::PUT => {
            let keys: Value = parse_object(&read_body(&app, body).await?)?;
            let token = keys["token"].as_str().unwrap_or_default();
            (Some(Token::parse(token)?), StatusCode::NO_CONTENT.into_response())
        }
        Method::DELETE => (None, StatusCode::NO_CONTENT.into_response()),
        _ => return Err(wrong_method()),
    };
    if uri.path() != SETTER {
        return Ok(Redirect::temporary("me/cookie").into_response());
    }
    // Whoever feigns the header only restricts their own cookie.
    let is_https = first(&headers, "x-forwarded-proto") == Some("https")
        || public_url.is_some_and(|url| url.starts_with("https:"));
    Ok(([(SET_COOKIE, cookie(token, is_https))], answer).into_response())
}

/// With no token, it clears the cookie.
fn cookie(token: Option<Token>, is_https: bool) -> String {
    let (value, seconds) = token.map(|it| (it.reveal(), LIFETIME_SECONDS)).unwrap_or_default();
    let secure = if is_https { "; Secure" } else { "" };
    format!("{NAME}={value}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}")
}

fn token_in_cookie(headers: &HeaderMap) -> Option<Token> {
    // As bytes, since another program on the same host may have a cookie that is not UTF-8.
    let lines = headers.get_all(COOKIE).iter();
    lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';')).find_map(|pair| {
        let (name, value) = str::from_utf8(pair).ok()?.trim().split_once('=')?;
        (name == NAME).then(|| Token::parse(value).ok())?
    })
}

/// Browsers send `Sec-Fetch-Site` only over https or to the local machine. Elsewhere `Origin` is on
/// every request that could change the cookie or read the answer.
fn is_same_origin(headers: &HeaderMap, public_url: Option<&str>) -> bool {
    if let Some(site) = first(headers, "sec-fetch-site") {
        return site == "same-origin";
    }
    let Some(origin) = first(headers, "origin") else { return true };
    let own =
        [first(headers, "host"), first(headers, "x-forwarded-host"), public_url.and_then(host_of)];
    host_of(origin).is_some_and(|host| own.contains(&Some(host)))
}

/// With its port, if it has one.
fn host_of(url: &str) -> Option<&str> {
    url.split('/').nth(2)
}

/// Each proxy on the way may add a value. The first is the one nearest to the browser.
fn first<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()?.split(',').next().map(str::trim)
}
