//! One player on one server, whatever they do there.

use std::future::pending;
use std::time::Duration;

use tokio::sync::mpsc::{Receiver, UnboundedSender};
use tokio::time::{Instant, sleep_until};
use tokio_util::task::AbortOnDropHandle;

use super::socket::{self, News};
use crate::protocol::{Error, ErrorCode, Message, Request, Welcome};
use crate::terminal::saved::{Edit, Profile};
use crate::terminal::{Base, Options, Saved, Trouble};

/// Before a request is repeated, if the server does not say how long to wait.
const RETRY_DELAY: Duration = Duration::from_secs(1);

pub enum Heard {
    /// A new connection, which follows nothing yet.
    Welcome(Box<Welcome>),
    Message(Message),
    /// The wait that [`Client::retry_later`] began is over.
    Retry,
    Lost,
}

pub struct Client {
    pub player: Profile,
    /// It had a connection, and is trying to get another.
    pub is_lost: bool,
    news: Receiver<News>,
    _socket: AbortOnDropHandle<()>,
    connection: Option<(Base, UnboundedSender<Request>)>,
    retry_at: Option<Instant>,
    saved: Saved,
}

impl Client {
    pub fn open(options: &Options, player: Profile) -> Self {
        let ((news, _socket), saved) =
            (socket::open(player.clone(), options), options.saved.clone());
        Self { player, is_lost: false, news, _socket, connection: None, retry_at: None, saved }
    }

    /// Cancelling this loses nothing.
    pub async fn next(&mut self) -> Result<Heard, Trouble> {
        let news = tokio::select! {
            news = self.news.recv() => news.expect("the task runs until it reports a failure"),
            () = if_any(self.retry_at.map(sleep_until)) => {
                self.retry_at = None;
                return Ok(Heard::Retry);
            }
        };
        Ok(match news {
            News::Up(base, welcome, sender) => {
                (self.connection, self.is_lost) = (Some((base, sender)), false);
                Heard::Welcome(welcome)
            }
            News::Message(message) => {
                // Also if it was asked for on another device.
                if matches!(message, Message::Forgotten) {
                    self.saved.keep(Edit::Forgotten(self.player.clone()));
                }
                Heard::Message(message)
            }
            News::Down => {
                (self.retry_at, self.is_lost) = (None, true);
                Heard::Lost
            }
            News::Failed(trouble) => return Err(trouble),
        })
    }

    /// Lost if the connection is gone: ask again on the next.
    pub fn send(&self, request: Request) {
        if let Some((_, sender)) = &self.connection {
            let _ = sender.send(request);
        }
    }

    /// If the refused request may succeed later, begins the wait for that and returns its length.
    pub fn retry_later(&mut self, error: &Error) -> Option<Duration> {
        let is_passing = matches!(error.code, ErrorCode::RateLimited | ErrorCode::Unavailable);
        let wait = error.retry_ms.map_or(RETRY_DELAY, |ms| Duration::from_millis(ms.into()));
        let lasts = error.is_unreadable() || error.reason.as_deref() == Some("reactions");
        (is_passing && !lasts).then(|| {
            self.retry_at = Some(Instant::now() + wait);
            wait
        })
    }

    /// The server that last answered.
    pub fn server(&self) -> Option<&Base> {
        self.connection.as_ref().map(|(base, _)| base)
    }

    /// For whoever will not wait any longer for a lost connection.
    pub fn check_connected(&self) -> Result<(), Trouble> {
        let (lost, cause) =
            (self.server().filter(|_| self.is_lost), "the connection was lost".into());
        lost.cloned().map_or(Ok(()), |base| Err(Trouble::Unreachable { base, cause }))
    }
}

/// Never ready without a future.
pub async fn if_any<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
