//! The table of routes, and what every response has in common.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};

use super::http_error::{HttpError, not_found, wrong_method};
use super::{
    App, address, admin, api, assets, cookie, page, policy, push, qr, results, rooms, upgrade,
};
use crate::store::StoreError;

const KIT: &str = "/bullpen.js";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", policy::INERT),
    ("x-content-type-options", "nosniff"),
    // A page's address holds its room code.
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// These routes know nobody by a cookie, so another site learns nothing that it could not ask itself.
const FOR_ANY_ORIGIN: [(&str, &str); 3] = [
    ("access-control-allow-origin", "*"),
    ("access-control-expose-headers", "retry-after"),
    ("cross-origin-resource-policy", "cross-origin"),
];

const PREFLIGHT: [(&str, &str); 3] = [
    ("access-control-allow-methods", "GET, POST"),
    ("access-control-allow-headers", "content-type, *"),
    ("access-control-max-age", "86400"),
];

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(page::serve))
        .route("/r/{room}", get(page::serve))
        .route("/r/{room}/", get(page::serve))
        .route("/assets/{*path}", get(assets::file))
        .route(KIT, get(kit))
        .route("/ws", get(upgrade::websocket))
        .route("/api/games/{room}", get(rooms::duel))
        .route("/api/games/{room}/review", get(rooms::duel_review))
        .route("/api/races/{room}", get(rooms::race))
        .route("/api/races/{room}/review", get(rooms::race_review))
        .route("/api/races/{room}/results", get(results::json))
        .route("/api/races/{room}/results.csv", get(results::csv))
        .route("/api/daily/{game}/{date}", get(api::daily))
        .route("/admin/forget/{room}/{place}", post(admin::forget))
        .route("/api/solve", post(api::solve))
        .route("/api/solve/{game}", post(api::solve_puzzle))
        .route("/api/stats", get(api::stats))
        .route("/api/push", get(push::info))
        .route("/api/qr", get(qr::of_invite).post(qr::of_player))
        .route(cookie::ROUTE, any(cookie::serve))
        .route(cookie::SETTER, any(cookie::serve))
        .route("/healthz", get(|| async { "ok\n" }))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics))
        .fallback(|| async { not_found() })
        .method_not_allowed_fallback(|| async { wrong_method() })
        .layer(from_fn_with_state(app.clone(), finish))
        .with_state(app)
}

async fn kit(app: State<Arc<App>>, request: HeaderMap) -> Result<Response, HttpError> {
    assets::file(app, Uri::from_static("/assets/kit/bullpen.js"), request).await
}

async fn ready(State(app): State<Arc<App>>) -> Result<&'static str, HttpError> {
    if app.driver.store.is_ready() { Ok("ok\n") } else { Err(StoreError::Unavailable.into()) }
}

/// Not for the public, which is whom a proxy or a tunnel brings.
async fn metrics(State(app): State<Arc<App>>, request: HeaderMap) -> Response {
    if address::is_forwarded(&request) {
        return not_found().into_response();
    }
    let kind = (header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8");
    ([kind], app.metrics.render()).into_response()
}

async fn finish(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let path = request.uri().path();
    let is_open = path == KIT || (path.starts_with("/api/") && !path.starts_with(cookie::ROUTE));
    let mut response = match *request.method() {
        Method::OPTIONS if is_open => (StatusCode::NO_CONTENT, PREFLIGHT).into_response(),
        _ => next.run(request).await,
    };
    if is_open {
        response = (FOR_ANY_ORIGIN, response).into_response();
    }
    if let Some(error) = response.extensions().get() {
        app.metrics.refused(error);
    }
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        for (name, value) in HEADERS {
            response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
        }
    }
    response
}
