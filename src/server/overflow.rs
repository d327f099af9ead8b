//! Connections past a limit. Each gets one answer: a refusal, unless it asks how the server is.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::future::{Either, ok};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::{AbortHandle, yield_now};
use tokio::time::timeout;

use super::App;
use super::exchange::HEADER_BYTES;
use super::http_error::HttpError;
use super::peer::read_to_end;
use crate::protocol::Error;

/// A balancer that took a full node for a dead one would have it restarted, or crowd the others.
const PROBES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];
/// How many may be open at once. The oldest makes way, so silent ones cannot keep a probe out.
const MOST: usize = 64;
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Overflow {
    router: Router,
    app: Arc<App>,
    open: VecDeque<AbortHandle>,
}

impl Overflow {
    pub fn new(router: Router, app: Arc<App>) -> Self {
        Self { router, app, open: VecDeque::new() }
    }

    pub async fn turn_away(&mut self, stream: TcpStream, error: Error) {
        self.open.retain(|task| !task.is_finished());
        if self.open.len() == MOST
            && let Some(oldest) = self.open.pop_front()
        {
            oldest.abort();
        }
        let answer = answer(stream, error, self.router.clone(), self.app.clone());
        self.open.push_back(tokio::spawn(timeout(PATIENCE, answer)).abort_handle());
        // Or a burst would push this one out before it has run.
        yield_now().await;
    }
}

async fn answer(stream: TcpStream, error: Error, router: Router, app: Arc<App>) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(|request: hyper::Request<_>| {
        if PROBES.contains(&request.uri().path()) {
            return Either::Left(router.call(request));
        }
        app.metrics.refused(&error);
        let refusal = ([(header::RETRY_AFTER, "5")], HttpError::from(error.clone()));
        Either::Right(ok(refusal.into_response()))
    });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    if let Ok(parts) = connection.without_shutdown().await {
        let mut stream = parts.io.into_inner();
        let _ = stream.shutdown().await;
        read_to_end(stream).await;
    }
}
