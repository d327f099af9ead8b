//! Takes one notification to its push service, and tries again if that is out of reach or in trouble.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use axum::body::Body;
use chrono::DateTime;
use hyper::header::RETRY_AFTER;
use hyper::{HeaderMap, Response, StatusCode};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};
use url::{Position, Url};

use super::notification::Notification;
use super::recipients::browsers_to_call;
use crate::http;
use crate::server::App;
use crate::store::unix_seconds;

const CONNECTIONS_PER_SERVICE: usize = 8;
/// How long to wait for a connection, and then again for the answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// The pause after each deferred try, unless the service names one.
const PAUSE_SECONDS: [u64; 3] = [10, 60, 600];
const LONGEST_PAUSE_SECONDS: u64 = 3600;
/// How much of a refusal is read, and how much of that is logged.
const REFUSAL_BYTES: usize = 8192;
const LOGGED_CHARACTERS: usize = 200;

/// What became of one try.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    Sent,
    /// The service knows the subscription no more.
    Gone,
    /// The service asks for a pause, is in trouble, or could not be reached.
    Deferred,
    Failed,
    /// It was not tried, for lack of room or time.
    Dropped,
}

/// One entry of `push_hosts`.
pub struct Service {
    connections: Semaphore,
    /// Its trouble has been logged, and nothing has got through since.
    is_failing: AtomicBool,
}

impl Default for Service {
    fn default() -> Self {
        Self { connections: Semaphore::new(CONNECTIONS_PER_SERVICE), is_failing: false.into() }
    }
}

/// Returns the notification when it is done with, so that its browser's next one can be sent.
pub async fn deliver(app: &App, notification: Notification) -> Notification {
    for pause in PAUSE_SECONDS {
        let Some((fate, asked)) = try_once(app, &notification).await else { break };
        if fate == Fate::Gone {
            let _ = app
                .driver
                .store
                .subscriptions()
                .remove(notification.notice.player, &notification.to.endpoint)
                .await;
        }
        app.metrics.pushes(fate).inc();
        if fate != Fate::Deferred {
            break;
        }
        sleep(Duration::from_secs(asked.unwrap_or(pause).clamp(1, LONGEST_PAUSE_SECONDS))).await;
    }
    notification
}

/// Returns what became of it, and any seconds for which the service asks to be left alone. Returns
/// `None` if the player has come back or unsubscribed while the notification waited.
async fn try_once(app: &App, notification: &Notification) -> Option<(Fate, Option<u64>)> {
    let service = &app.push.services[notification.service];
    let _connection = service.connections.acquire().await;
    match browsers_to_call(&app.driver, notification.notice.player).await {
        _ if notification.time_left().is_zero() => return Some((Fate::Dropped, None)),
        Ok(browsers) if browsers.iter().all(|it| it.endpoint != notification.to.endpoint) => {
            return None;
        }
        Ok(_) => {}
        Err(_) => return Some((Fate::Deferred, None)),
    }
    let answer = post(app, notification).await;
    let (fate, pause) = match &answer {
        Ok(answer) => (fate_of(answer.status()), retry_after(answer.headers(), unix_seconds())),
        Err((fate, _)) => (*fate, None),
    };
    let is_failing = matches!(fate, Fate::Deferred | Fate::Failed);
    if !service.is_failing.swap(is_failing, Ordering::Relaxed) && is_failing {
        let cause = match answer {
            Ok(refusal) => describe(refusal, &notification.url).await,
            Err((_, cause)) => format!("{cause:#}"),
        };
        let service = notification.url.host_str();
        tracing::warn!(service, cause, "a notification did not go out");
    }
    Some((fate, pause))
}

/// A refusal as one short line. It may quote the endpoint, which is not for a log.
async fn describe(refusal: Response<Body>, endpoint: &Url) -> String {
    let (head, body) = refusal.into_parts();
    let mut bytes = in_time(http::read_start(body, REFUSAL_BYTES)).await.unwrap_or_default();
    // Microsoft's service gives its reason here, with no body.
    bytes.extend(head.headers.get("x-wns-error-description").map_or(&[][..], |it| it.as_bytes()));
    let path = &endpoint[Position::BeforePath..Position::AfterQuery];
    let text = String::from_utf8_lossy(&bytes).replace(path, "/…").replace(char::is_control, " ");
    format!("it answered {}: {:.LOGGED_CHARACTERS$}", head.status, text.trim())
}

async fn post(
    app: &App,
    notification: &Notification,
) -> Result<Response<Body>, (Fate, anyhow::Error)> {
    let connect = async {
        let vapid = app.push.vapid(&app.driver.store).await?.clone();
        anyhow::Ok((vapid, http::connect(&notification.url).await?))
    };
    let (vapid, stream) = in_time(connect).await.map_err(|cause| (Fate::Deferred, cause))?;
    let send = async {
        // Encrypting on this thread would hold up every game.
        let (copy, public_url) = (notification.clone(), app.config.public_url.clone());
        let request = spawn_blocking(move || copy.encrypt(&vapid, public_url.as_deref())).await??;
        http::send(stream, &notification.url, request).await
    };
    in_time(send).await.map_err(|cause| (Fate::Failed, cause))
}

async fn in_time<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(PATIENCE, work).await.map_err(|_| anyhow!("it did not answer in {PATIENCE:?}"))?
}

fn fate_of(status: StatusCode) -> Fate {
    match status.as_u16() {
        200..300 => Fate::Sent,
        404 | 410 => Fate::Gone,
        // Microsoft's service says 406 for 429.
        406 | 429 => Fate::Deferred,
        // The service may have taken the message after all. The repeat has the same topic, and so
        // replaces it.
        500 | 502 | 503 | 504 => Fate::Deferred,
        _ => Fate::Failed,
    }
}

/// The header holds seconds or a date.
fn retry_after(headers: &HeaderMap, now: u64) -> Option<u64> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?;
    let date = || u64::try_from(DateTime::parse_from_rfc2822(text).ok()?.timestamp()).ok();
    text.parse().ok().or_else(|| Some(date()?.saturating_sub(now)))
}

#[test]
fn retry_after_is_read_as_seconds_or_as_a_date() {
    let read = |text| {
        retry_after(&HeaderMap::from_iter([(RETRY_AFTER, str::parse(text).unwrap())]), 86_400)
    };
    assert_eq!(read("120"), Some(120));
    assert_eq!(read("Fri, 02 Jan 1970 00:01:00 GMT"), Some(60));
    assert_eq!(read("Thu, 01 Jan 1970 00:01:00 GMT"), Some(0));
    assert_eq!(read("soon"), None);
}
