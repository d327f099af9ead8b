//! One connection, on which any error is a fault.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message as Frame};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use url::Url;

use crate::protocol::{Hello, HistoryPage, Message, Request};
use crate::rules::{Code, Rules};

const PATIENCE: Duration = Duration::from_secs(15);

/// What went wrong, in a word or two to count it by.
pub struct Fault(pub String);

pub struct Player(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Player {
    pub async fn connect(url: &Url, read_buffer: usize) -> Result<Self, Fault> {
        let config = WebSocketConfig::default().read_buffer_size(read_buffer);
        let connecting =
            timeout(PATIENCE, connect_async_with_config(url.as_str(), Some(config), true));
        let mut player = Self(connecting.await.or(Err(Fault("timeout".into())))??.0);
        player.send(Request::Hello(Hello::default())).await?;
        // As the page does, so that every change also sends each player a line of their list.
        player.send(Request::History(HistoryPage { live: true, ..HistoryPage::default() })).await?;
        player.until(|message| matches!(message, Message::History(_)).then_some(())).await?;
        Ok(player)
    }

    pub async fn send(&mut self, request: Request) -> Result<(), Fault> {
        let text = serde_json::to_string(&request).expect("requests are plain data");
        Ok(self.0.send(Frame::text(text)).await?)
    }

    pub async fn until<T>(&mut self, wanted: impl Fn(Message) -> Option<T>) -> Result<T, Fault> {
        self.skim(|text| !text.starts_with(r#"{"type":"history_changed""#), wanted).await
    }

    /// Parses only errors and the texts that are worth it, so that the generator keeps up with
    /// fifty copies of every race's standings.
    pub async fn skim<T>(
        &mut self,
        is_worth_it: impl Fn(&str) -> bool,
        wanted: impl Fn(Message) -> Option<T>,
    ) -> Result<T, Fault> {
        let read = async {
            while let Some(frame) = self.0.next().await.transpose()? {
                let Frame::Text(text) = frame else { continue };
                if !is_worth_it(&text) && !text.starts_with(r#"{"type":"error""#) {
                    continue;
                }
                match serde_json::from_str(&text).or(Err(Fault("bad_message".into())))? {
                    Message::Error(error) => return Err(Fault(error.code.name())),
                    message => match wanted(message) {
                        Some(found) => return Ok(found),
                        None => continue,
                    },
                }
            }
            Err(Fault("closed".into()))
        };
        timeout(PATIENCE, read).await.unwrap_or(Err(Fault("timeout".into())))
    }
}

pub fn random_code(except: Option<Code>) -> Code {
    let code = Rules::CLASSIC.random_code(&mut rand::rng());
    if Some(code) == except { random_code(except) } else { code }
}

pub fn check(holds: bool, fault: &str) -> Result<(), Fault> {
    holds.then_some(()).ok_or_else(|| Fault(fault.into()))
}

impl From<tungstenite::Error> for Fault {
    fn from(error: tungstenite::Error) -> Self {
        Self(error.to_string())
    }
}
