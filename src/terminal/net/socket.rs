//! A socket that says hello, notices when it has died, and comes back.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::http::StatusCode;
use tokio_tungstenite::tungstenite::{Error as SocketError, Message as Frame};
use tokio_tungstenite::{WebSocketStream, client_async};
use tokio_util::task::AbortOnDropHandle;

use crate::http::{self, Stream};
use crate::protocol::{Error, ErrorCode, Hello, History, Message, Request, Welcome};
use crate::terminal::address::{PlayerLink, WrongAddress};
use crate::terminal::saved::{Edit, Profile};
use crate::terminal::{Base, Options, OwnServer, Saved, Trouble};

/// How long a greeting may take, a socket may be quiet before a ping, and a ping may go unanswered.
const PATIENCE: Duration = Duration::from_secs(10);
const FIRST_DELAY: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(5);
/// Another client may be in the middle of starting or stopping the offline server.
const OFFLINE_PATIENCE: Duration = Duration::from_secs(5);

type Socket = WebSocketStream<Stream>;

pub enum News {
    /// The sender serves this connection alone, so no stale request reaches the next.
    Up(Base, Box<Welcome>, UnboundedSender<Request>),
    Message(Message),
    Down,
    Failed(Trouble),
}

/// Dropping the handle closes the socket.
pub fn open(player: Profile, options: &Options) -> (mpsc::Receiver<News>, AbortOnDropHandle<()>) {
    let (sender, news) = mpsc::channel(64);
    let (saved, own_server) = (options.saved.clone(), options.own_server.clone());
    let (token, name_prefix) = (saved.token(&player), options.words.say("player.prefix"));
    let task = Task { player, token, name_prefix, saved, own_server, sender };
    (news, AbortOnDropHandle::new(tokio::spawn(task.run())))
}

struct Task {
    player: Profile,
    token: Option<String>,
    /// The start of the name that the server makes up for a player who gives none.
    name_prefix: String,
    saved: Saved,
    own_server: Arc<dyn OwnServer>,
    sender: mpsc::Sender<News>,
}

impl Task {
    /// A server that has answered once is tried for good; one that never has is reported at once.
    async fn run(mut self) {
        let patience = self.player.server.as_ref().map_or(OFFLINE_PATIENCE, |_| Duration::ZERO);
        let mut give_up = Some(Instant::now() + patience);
        let mut delay = FIRST_DELAY;
        loop {
            match self.connect().await {
                Ok((base, socket, welcome)) => {
                    let (since, (sender, requests)) = (Instant::now(), mpsc::unbounded_channel());
                    self.tell(News::Up(base, Box::new(welcome), sender)).await;
                    self.relay(socket, requests).await;
                    self.tell(News::Down).await;
                    give_up = None;
                    if since.elapsed() > LONGEST_DELAY {
                        delay = FIRST_DELAY;
                    }
                }
                Err(Trouble::Refused(refusal))
                    if let Some(wait) =
                        refusal.retry_ms.map(|ms| Duration::from_millis(ms.into()))
                        && (give_up.is_none() || wait <= PATIENCE) =>
                {
                    sleep(wait).await;
                }
                Err(trouble) if give_up.is_some_and(|when| Instant::now() >= when) => {
                    return self.tell(News::Failed(trouble)).await;
                }
                Err(trouble) if trouble.is_bad_input() || trouble == Trouble::Forgotten => {
                    return self.tell(News::Failed(trouble)).await;
                }
                Err(_) => {}
            }
            // At random, so that a restarted server's players do not all return at once.
            sleep(delay.mul_f64(rand::random_range(0.5..1.0))).await;
            delay = LONGEST_DELAY.min(delay * 2);
        }
    }

    async fn tell(&self, event: News) {
        let _ = self.sender.send(event).await;
    }

    async fn connect(&mut self) -> Result<(Base, Socket, Welcome), Trouble> {
        // Greeting again would give the server back the name that it was asked to erase.
        if self.token.is_some() && self.saved.token(&self.player).is_none() {
            return Err(Trouble::Forgotten);
        }
        let base = match &self.player.server {
            Some(base) => base.clone(),
            None => (self.own_server.address().await)
                .map_err(|cause| Trouble::Offline(format!("{cause:#}")))?
                .into(),
        };
        let (socket, welcome) = patiently(&base, self.identify(&base)).await?;
        Ok((base, socket, welcome))
    }

    /// Greets as the saved player, or as a new one, who is then saved.
    async fn identify(&mut self, base: &Base) -> anyhow::Result<(Socket, Welcome)> {
        let is_damaged = |error: &Error| error.code == ErrorCode::InvalidToken;
        let (socket, welcome) = match self.greet(base, self.token.clone()).await {
            Err(cause) if cause.downcast_ref().is_some_and(is_damaged) => {
                self.greet(base, None).await?
            }
            greeted => greeted?,
        };
        let old = self.token.replace(welcome.token.clone());
        if old != self.token {
            let (player, new) = (self.player.clone(), welcome.token.clone());
            self.saved.keep(Edit::Token { player, old, new });
            self.saved.settle().await;
            if let Some(kept) = self.saved.token(&self.player).filter(|it| *it != welcome.token) {
                self.token = Some(kept);
                return self.greet(base, self.token.clone()).await;
            }
        }
        Ok((socket, welcome))
    }

    async fn greet(&self, base: &Base, token: Option<String>) -> anyhow::Result<(Socket, Welcome)> {
        let (name, name_prefix) = (self.saved.name(&self.player), Some(self.name_prefix.clone()));
        greet(base, Hello { name, name_prefix, token, ..Hello::default() }).await
    }

    /// Returns once the connection is lost.
    async fn relay(&self, mut socket: Socket, mut requests: UnboundedReceiver<Request>) {
        let (mut quiet_until, mut pinged) = (Instant::now() + PATIENCE, false);
        loop {
            let outgoing = tokio::select! {
                incoming = socket.next() => {
                    let Some(Ok(incoming)) = incoming else { return };
                    (quiet_until, pinged) = (Instant::now() + PATIENCE, false);
                    if let Some(message) = message(&incoming) {
                        self.tell(News::Message(message)).await;
                    }
                    continue;
                }
                Some(request) = requests.recv() => frame(&request),
                () = sleep_until(quiet_until) => {
                    if pinged {
                        return;
                    }
                    (quiet_until, pinged) = (Instant::now() + PATIENCE, true);
                    Frame::Ping(Default::default())
                }
            };
            if !matches!(timeout(PATIENCE, socket.send(outgoing)).await, Ok(Ok(()))) {
                return;
            }
        }
    }
}

/// Greets once as the player of `link`, reads their newest games, and saves nothing.
pub async fn introduce(
    link: &PlayerLink,
    options: &Options,
) -> Result<(Welcome, History), Trouble> {
    let (token, name_prefix) = (Some(link.token.clone()), Some(options.words.say("player.prefix")));
    let hello = Hello { token, name_prefix, ..Hello::default() };
    let asked = async {
        let (mut socket, welcome) = greet(&link.base, hello).await?;
        let Message::History(games) =
            ask(&mut socket, Request::History(Default::default())).await?
        else {
            bail!("it lists no games")
        };
        Ok((welcome, games))
    };
    match patiently(&link.base, asked).await {
        Err(Trouble::Refused(error)) if error.code == ErrorCode::InvalidToken => {
            Err(WrongAddress::Player.into())
        }
        asked => asked,
    }
}

async fn greet(base: &Base, hello: Hello) -> anyhow::Result<(Socket, Welcome)> {
    let (mut socket, _) = client_async(base.socket(), http::connect(base.url()).await?).await?;
    match ask(&mut socket, Request::Hello(hello)).await? {
        Message::Welcome(welcome) => Ok((socket, welcome)),
        _ => bail!("it gives no welcome"),
    }
}

/// For the requests that are made before a socket follows anything.
async fn ask(socket: &mut Socket, request: Request) -> anyhow::Result<Message> {
    socket.send(frame(&request)).await?;
    while let Some(frame) = socket.next().await {
        match message(&frame?) {
            Some(answer @ (Message::Welcome(_) | Message::History(_))) => return Ok(answer),
            Some(Message::Error(refusal)) => bail!(refusal),
            _ => {}
        }
    }
    bail!("the connection was closed")
}

/// Bounds a greeting's time, and names the cause of its failure.
async fn patiently<T>(
    base: &Base,
    greeting: impl Future<Output = anyhow::Result<T>>,
) -> Result<T, Trouble> {
    let greeted = timeout(PATIENCE, greeting).await.context("no answer").flatten();
    greeted.map_err(|cause| match cause.downcast::<Error>() {
        Ok(refusal) => refusal.into(),
        Err(cause) if is_not_upgraded(&cause) => Trouble::NoUpgrade(base.clone()),
        Err(cause) => {
            Trouble::Unreachable { base: base.clone(), cause: cause.root_cause().to_string() }
        }
    })
}

fn is_not_upgraded(cause: &anyhow::Error) -> bool {
    matches!(cause.downcast_ref(), Some(SocketError::Http(it)) if it.status() == StatusCode::BAD_REQUEST)
}

fn frame(request: &Request) -> Frame {
    Frame::text(serde_json::to_string(request).expect("requests are plain data"))
}

fn message(frame: &Frame) -> Option<Message> {
    serde_json::from_str(frame.to_text().ok()?).ok()
}
