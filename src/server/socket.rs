//! One task per WebSocket. It reads requests, one at a time, and finds out when the peer has gone.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{Join, join};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error as SocketError, Message as Frame};

use super::App;
use super::limits::seconds;
use super::outbox::{ControlFrames, End, Outbox};
use super::peer::{Visitor, read_to_end};
use super::session::Session;
use crate::protocol::{Error, ErrorCode, Message, Request};
use crate::rooms::Moment;

/// Holds a usual request whole. The default, 128 KiB, would be most of what a player costs.
const READ_BUFFER: usize = 256;
/// A connection is closed once this many more of its frames have been refused than let through.
const FLOOD: u32 = 1000;
const CLOSING_TIME: Duration = Duration::from_secs(1);

pub struct Socket {
    app: Arc<App>,
    frames: WebSocketStream<Join<OwnedReadHalf, ControlFrames>>,
    outbox: Arc<Outbox>,
    session: Session,
    /// Its account under `messages_per_second`.
    refilled_at: std::time::Instant,
    excess: u32,
    /// When the last frame had been dealt with, also in game time.
    heard_at: (Instant, Moment),
    /// Whether a ping has been sent since.
    is_pinged: bool,
}

impl Socket {
    /// `early` is what was read behind the HTTP request.
    pub async fn new(
        app: Arc<App>,
        stream: TcpStream,
        early: Vec<u8>,
        visitor: Visitor,
    ) -> Box<Self> {
        let limits = &app.config.limits;
        let most = Some(limits.message_bytes.get() as usize);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_message_size(most)
            .max_frame_size(most);
        let (reading, writing) = stream.into_split();
        let outbox = Arc::new(Outbox::new(writing, limits.outbox_messages.get() as usize));
        let stream = join(reading, ControlFrames(outbox.clone()));
        let frames =
            WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config));
        let frames = frames.await;
        app.metrics.connections.inc();
        Box::new(Self {
            frames,
            session: Session::new(app.clone(), outbox.clone(), visitor),
            outbox,
            refilled_at: Instant::now().into_std(),
            excess: 0,
            heard_at: (Instant::now(), app.driver.store.now()),
            is_pinged: false,
            app,
        })
    }

    pub async fn run(mut self: Box<Self>) {
        let Err(end) = self.converse().await;
        let is_silent = !matches!(end, End::Goodbye | End::RESTART);
        self.session.end(is_silent.then_some(self.heard_at.1));
        let _ = Box::pin(timeout(CLOSING_TIME, self.close(end))).await;
    }

    /// The large futures are boxed, so that a connection which only waits is small.
    async fn converse(&mut self) -> Result<Infallible, End> {
        let mut heartbeat = pin!(sleep(seconds(self.app.config.limits.hello_seconds)));
        loop {
            tokio::select! {
                biased;
                work = self.outbox.has_work() => {
                    work?;
                    Box::pin(self.drain()).await?;
                }
                () = &mut heartbeat => {
                    let next = Box::pin(self.beat()).await?;
                    heartbeat.as_mut().reset(next);
                }
                frame = self.frames.next() => {
                    let had_hello = self.session.has_hello();
                    Box::pin(self.receive(frame.ok_or(End::Gone)??)).await?;
                    self.heard_at = (Instant::now(), self.app.driver.store.now());
                    self.is_pinged = false;
                    if !had_hello && self.session.has_hello() {
                        heartbeat.as_mut().reset(self.heard_at.0 + self.heartbeat());
                    }
                }
            }
        }
    }

    async fn drain(&self) -> Result<(), End> {
        let patience = seconds(self.app.config.limits.send_seconds);
        timeout(patience, self.outbox.drain()).await.or(Err(End::NOT_READING))?.or(Err(End::Gone))
    }

    async fn receive(&mut self, frame: Frame) -> Result<(), End> {
        let budgets = &self.app.driver.budgets;
        let allowed = budgets.count_message(&mut self.refilled_at, Instant::now().into_std());
        self.excess = if allowed.is_ok() { self.excess.saturating_sub(1) } else { self.excess + 1 };
        let text = match frame {
            _ if self.excess > FLOOD => {
                return Err(End::Close(CloseCode::Policy, "too many messages"));
            }
            Frame::Text(text) => text,
            Frame::Binary(_) => {
                self.refuse(Error::new(ErrorCode::BadMessage, "send JSON as text frames"));
                return Ok(());
            }
            Frame::Close(_) => return Err(End::Goodbye),
            // The library has prepared the answer.
            Frame::Ping(_) => return Ok(self.frames.flush().await?),
            Frame::Pong(_) | Frame::Frame(_) => return Ok(()),
        };
        let request = Request::parse(&text).and_then(|request| allowed.map(|()| request));
        let session = &mut self.session;
        if let Err(error) = async { session.handle(request?, &text).await }.await {
            self.refuse(error.answering(&text));
        }
        Ok(())
    }

    fn refuse(&self, error: Error) {
        self.app.metrics.refused(&error);
        self.session.say(&Message::Error(error));
    }

    fn heartbeat(&self) -> Duration {
        seconds(self.app.config.limits.heartbeat_seconds)
    }

    /// Pings after one round of silence, and gives up after two. Returns when to look again.
    async fn beat(&mut self) -> Result<Instant, End> {
        let quiet_at = self.heard_at.0 + self.heartbeat();
        if !self.session.has_hello() {
            return Err(End::Close(CloseCode::Policy, "no hello came"));
        } else if self.is_pinged {
            return Err(End::Close(CloseCode::Policy, "pings went unanswered"));
        } else if quiet_at > Instant::now() {
            return Ok(quiet_at);
        }
        self.is_pinged = true;
        self.frames.send(Frame::Ping(Default::default())).await?;
        Ok(Instant::now() + self.heartbeat())
    }

    async fn close(&mut self, end: End) {
        let _ = self.outbox.drain().await;
        if let End::Close(code, reason) = end {
            tracing::debug!(%code, reason, "closing a connection");
            let _ = self.frames.close(Some(CloseFrame { code, reason: reason.into() })).await;
        }
        // This also sends the reply to a close frame of the peer's.
        let _ = self.frames.flush().await;
        let _ = self.outbox.drain().await;
        self.outbox.shut();
        read_to_end(self.frames.get_mut()).await;
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.app.metrics.connections.dec();
    }
}

impl From<SocketError> for End {
    fn from(error: SocketError) -> Self {
        match error {
            SocketError::Capacity(_) => Self::Close(CloseCode::Size, "the message is too large"),
            SocketError::Utf8(_) => Self::Close(CloseCode::Invalid, "the text is not UTF-8"),
            SocketError::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Self::Gone,
            SocketError::Protocol(_) => {
                Self::Close(CloseCode::Protocol, "the frame breaks RFC 6455")
            }
            _ => Self::Gone,
        }
    }
}
