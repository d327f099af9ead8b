use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::{PATIENCE, Server};

/// A connection that remembers every message that it has read.
pub struct Client {
    pub socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub welcome: Value,
    pub seen: Vec<Value>,
}

/// Whether `value` has all that `pattern` has. An object may have more keys, an array more items.
fn matches(value: &Value, pattern: &Value) -> bool {
    match pattern {
        Value::Object(keys) => {
            keys.iter().all(|(key, want)| value.get(key).is_some_and(|has| matches(has, want)))
        }
        Value::Array(items) if !items.is_empty() => (items.iter().enumerate())
            .all(|(index, want)| value.get(index).is_some_and(|has| matches(has, want))),
        _ => value == pattern,
    }
}

impl Client {
    pub async fn connect(address: &str) -> Self {
        Self::try_connect(address).await.unwrap()
    }

    pub async fn try_connect(address: &str) -> Option<Self> {
        let url = format!("ws://{address}/ws");
        let (socket, _) = connect_async_with_config(url, None, true).await.ok()?;
        Some(Self { socket, welcome: Value::Null, seen: Vec::new() })
    }

    pub async fn hello(mut self, mut keys: Value) -> Self {
        keys["type"] = "hello".into();
        self.welcome = self.ask(keys, json!({"type": "welcome"})).await;
        self
    }

    /// The keys of a `hello` as this player.
    pub fn identity(&self) -> Value {
        let Value::Object(keys) = &self.welcome else { panic!("hello was not said") };
        json!({"name": keys["player"]["name"], "token": keys["token"]})
    }

    pub async fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).await.unwrap();
    }

    /// The next message, or how the connection ended: its close code, if it had one.
    pub async fn read(&mut self) -> Result<Value, Option<u16>> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let frame = timeout_at(deadline, self.socket.next()).await;
            match frame.unwrap_or_else(|_| panic!("nothing came after {:?}", self.seen.last())) {
                Some(Ok(Message::Text(text))) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    self.seen.push(message.clone());
                    return Ok(message);
                }
                Some(Ok(Message::Close(frame))) => return Err(frame.map(|it| it.code.into())),
                Some(Ok(_)) => {}
                _ => return Err(None),
            }
        }
    }

    /// Reads up to the first message that matches `pattern`. Any other error fails the test.
    pub async fn expect(&mut self, pattern: Value) -> Value {
        loop {
            let message = self.read().await;
            let message =
                message.unwrap_or_else(|code| panic!("closed ({code:?}) before {pattern}"));
            if matches(&message, &pattern) {
                return message;
            }
            assert_ne!(message["type"], "error", "wanted {pattern}, got {message}");
        }
    }

    pub async fn ask(&mut self, request: Value, pattern: Value) -> Value {
        self.send(request).await;
        self.expect(pattern).await
    }

    /// Sends a request that must be refused with `code`.
    pub async fn refused(&mut self, request: Value, code: &str) -> Value {
        self.ask(request, json!({"type": "error", "code": code})).await
    }

    /// Reads to the end of the connection, and returns its close code.
    pub async fn closed(&mut self) -> Option<u16> {
        loop {
            if let Err(code) = self.read().await {
                return code;
            }
        }
    }

    /// Every message that the server has for this connection so far.
    pub async fn drain(&mut self) -> Vec<Value> {
        let from = self.seen.len();
        self.ask(json!({"type": "ping"}), json!({"type": "pong"})).await;
        self.seen[from..self.seen.len() - 1].to_vec()
    }

    /// Opens a room with these keys, and returns its code.
    pub async fn create(&mut self, mut keys: Value) -> String {
        keys["type"] = "create".into();
        let room = self.ask(keys, json!({"type": "room", "seq": 1})).await;
        room["room"].as_str().unwrap().to_owned()
    }

    pub async fn join(&mut self, room: &str) -> Value {
        self.ask(json!({"type": "join", "room": room}), json!({"type": "room", "room": room})).await
    }

    pub async fn watch(&mut self, room: &str) -> Value {
        self.ask(json!({"type": "watch", "room": room}), json!({"room": room, "you": null})).await
    }

    /// Plays a turn, and returns its `guessed`.
    pub async fn guess(&mut self, code: &str, turn: u32) -> Value {
        let request = json!({"type": "guess", "code": code, "turn": turn});
        self.ask(request, json!({"type": "guessed", "code": code, "turn": turn})).await
    }

    /// Reads up to the finished room.
    pub async fn finished(&mut self) -> Value {
        self.expect(json!({"type": "room", "phase": "finished"})).await
    }
}

/// Mei, whose secret is 5678, is to move against Jun, whose secret is 1234. `keys` go to `create`.
pub async fn duel(server: &Server, keys: Value) -> (Client, Client, String) {
    duel_between([server, server], ["5678", "1234"], keys).await
}

pub async fn duel_between(
    servers: [&Server; 2],
    secrets: [&str; 2],
    mut keys: Value,
) -> (Client, Client, String) {
    let (mut host, mut guest) = (servers[0].player("Mei").await, servers[1].player("Jun").await);
    keys["first"] = "me".into();
    let room = host.create(keys).await;
    guest.join(&room).await;
    host.send(json!({"type": "secret", "code": secrets[0]})).await;
    guest.send(json!({"type": "secret", "code": secrets[1]})).await;
    for player in [&mut host, &mut guest] {
        player
            .expect(json!({"phase": "playing", "seats": [{"online": true}, {"online": true}]}))
            .await;
    }
    (host, guest, room)
}
