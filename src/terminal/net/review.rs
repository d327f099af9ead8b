//! `GET /api/games/{room}/review`.

use std::time::Duration;

use anyhow::{anyhow, ensure};
use http_body_util::{BodyExt, Limited};
use hyper::Request;
use hyper::client::conn::http1;
use hyper::header::HOST;
use hyper_util::rt::TokioIo;
use tokio::time::timeout;

use super::dial::dial;
use crate::protocol::{Review, RoomId};
use crate::terminal::Base;

/// The solver may have two hundred guesses to study, behind other people's.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_BYTES: usize = 1 << 20;

pub async fn fetch_review(base: Base, room: RoomId) -> anyhow::Result<Review> {
    let fetch = async {
        let (mut sender, connection) = http1::handshake(TokioIo::new(dial(&base).await?)).await?;
        tokio::spawn(connection);
        let request = Request::get(format!("{}api/games/{room}/review", base.path()))
            .header(HOST, base.authority())
            .body(String::new())?;
        let response = sender.send_request(request).await?;
        ensure!(response.status().is_success(), "HTTP {}", response.status());
        let body = Limited::new(response.into_body(), MOST_BYTES).collect().await;
        Ok(serde_json::from_slice(&body.map_err(|cause| anyhow!(cause))?.to_bytes())?)
    };
    timeout(PATIENCE, fetch).await?
}
