//! What is asked for over HTTP.

use std::future::pending;
use std::time::Duration;

use anyhow::ensure;
use axum::body::to_bytes;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use hyper::Request;
use hyper::header::AUTHORIZATION;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::http;
use crate::terminal::Base;

/// The solver may have two hundred guesses to review, behind other people's.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_BYTES: usize = 1 << 20;

/// The JSON at `path` under `base`, as the player of `token` may see it.
pub async fn get<T: DeserializeOwned>(
    base: Base,
    path: String,
    token: Option<String>,
) -> anyhow::Result<T> {
    let fetch = async {
        let url = format!("{base}{path}").parse()?;
        let mut request = Request::builder();
        if let Some(token) = token {
            request = request.header(AUTHORIZATION, format!("Bearer {token}"));
        }
        let response =
            http::send(http::connect(&url).await?, &url, request.body(Vec::new())?).await?;
        ensure!(response.status().is_success(), "HTTP {}", response.status());
        let body = to_bytes(response.into_body(), MOST_BYTES).await?;
        Ok(serde_json::from_str(str::from_utf8(&body)?)?)
    };
    timeout(PATIENCE, fetch).await?
}

/// A [`get`], and how far it has come.
pub enum Fetch<T> {
    Unasked,
    UnderWay(BoxFuture<'static, anyhow::Result<T>>),
    Ready(T),
    Failed(String),
}

impl<T: DeserializeOwned + Send + 'static> Fetch<T> {
    pub fn start(base: &Base, path: String, token: Option<String>) -> Self {
        Self::UnderWay(get(base.clone(), path, token).boxed())
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::UnderWay(_))
    }

    /// Ready once the answer has come, and never if none is awaited. Cancelling loses nothing.
    pub async fn advance(&mut self) {
        let Self::UnderWay(answer) = self else { return pending().await };
        *self = match answer.await {
            Ok(answer) => Self::Ready(answer),
            Err(cause) => Self::Failed(cause.root_cause().to_string()),
        };
    }
}
