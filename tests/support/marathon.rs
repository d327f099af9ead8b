//! Players who go on through any fault, and remember every guess that they saw confirmed.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::{Client, PATIENCE, Server, duel_between, eventually, pause};

const SECRET: &str = "5678";

/// By seat and turn.
type Guesses = HashMap<(u64, u64), Value>;

#[derive(Default)]
struct Shared {
    addresses: Vec<String>,
    /// By room.
    confirmed: Mutex<HashMap<String, Guesses>>,
    count: AtomicUsize,
    stopping: AtomicBool,
}

pub struct Marathon {
    shared: Arc<Shared>,
    hosts: Vec<JoinHandle<()>>,
    /// They play for as long as their hosts do.
    guests: Vec<JoinHandle<()>>,
}

impl Marathon {
    /// Starts `tables` duels between friends on different servers, and as many games with the bot.
    /// Each is followed by rematch after rematch.
    pub async fn start(servers: &[&Server], tables: usize) -> Self {
        let addresses = servers.iter().map(|server| server.address.clone()).collect();
        let shared = Arc::new(Shared { addresses, ..Shared::default() });
        let (mut hosts, mut guests) = (Vec::new(), Vec::new());
        for table in 0..tables {
            let sides = [table, table + 1].map(|node| servers[node % servers.len()]);
            let (host, guest, room) = duel_between(sides, [SECRET; 2], json!({})).await;
            let mut alone = sides[0].player("Ada").await;
            let against_bot = alone.create(json!({"opponent": "bot", "level": "easy"})).await;
            let spawn = |client: Client, room: &String, node| {
                tokio::spawn(run(shared.clone(), client.identity(), room.clone(), node))
            };
            hosts.extend([spawn(host, &room, table), spawn(alone, &against_bot, table)]);
            guests.push(spawn(guest, &room, table + 1));
        }
        Self { shared, hosts, guests }
    }

    /// Waits until so many more guesses have been confirmed.
    pub async fn progress(&self, guesses: usize) {
        let goal = self.shared.count.load(SeqCst) + guesses;
        eventually("play goes on", async || self.shared.count.load(SeqCst) >= goal).await;
    }

    /// Lets every game end, and checks that `server` has each confirmed guess, exactly once.
    pub async fn finish(self, server: &Server) {
        self.shared.stopping.store(true, SeqCst);
        for host in self.hosts {
            timeout(3 * PATIENCE, host).await.expect("every game finishes").unwrap();
        }
        for guest in self.guests {
            guest.abort();
            assert!(guest.await.is_err_and(|end| end.is_cancelled()), "a guest's check failed");
        }
        let confirmed = self.shared.confirmed.lock().unwrap().clone();
        assert!(!confirmed.is_empty());
        for (room, told) in confirmed {
            let game = server.get(&format!("/api/games/{room}")).await.json();
            let stored = game["guesses"].as_array().unwrap();
            let by_key: HashMap<_, _> = stored.iter().map(record).collect();
            assert_eq!(by_key.len(), stored.len(), "a turn was played twice in {game}");
            assert!(told.iter().all(|(key, it)| by_key.get(key) == Some(it)), "{told:?} in {game}");
        }
    }
}

fn record(guess: &Value) -> ((u64, u64), Value) {
    let key = (guess["seat"].as_u64().unwrap(), guess["turn"].as_u64().unwrap());
    (key, json!([guess["code"], guess["a"], guess["b"]]))
}

async fn run(shared: Arc<Shared>, mut hello: Value, mut room: String, first_node: usize) {
    hello["type"] = "hello".into();
    for address in shared.addresses.iter().cycle().skip(first_node) {
        if play(&shared, address, &hello, &mut room).await.is_some() {
            return;
        }
        pause(0.05).await;
    }
}

/// Plays until it is time to stop, or returns `None` to start over on a new connection.
async fn play(shared: &Shared, address: &str, hello: &Value, room: &mut String) -> Option<()> {
    let mut client = Client::try_connect(address).await?;
    let (mut you, mut turn) = (Value::Null, 0);
    let mut request = Some(hello.clone());
    loop {
        if let Some(request) = request.take() {
            client.socket.send(request.to_string().into()).await.ok()?;
        }
        let message = client.read().await.ok()?;
        match message["type"].as_str().unwrap() {
            "welcome" => request = Some(json!({"type": "join", "room": room})),
            "room" => {
                *room = message["room"].as_str().unwrap().to_owned();
                you = message["you"].clone();
                let guesses = message["guesses"].as_array().unwrap();
                turn = 1 + guesses.iter().filter(|guess| guess["seat"] == you).count();
                let seat = &message["seats"][you.as_u64().unwrap() as usize];
                if message["rematch_room"].is_string() {
                    request = Some(json!({"type": "join", "room": message["rematch_room"]}));
                } else if message["phase"] == "finished" {
                    if shared.stopping.load(SeqCst) && you == 0 {
                        return Some(());
                    }
                    request = (seat["rematch"] == false).then(|| json!({"type": "rematch"}));
                } else if seat["ready"] == false {
                    request = Some(json!({"type": "secret", "code": SECRET}));
                }
            }
            "guessed" => {
                let (key, told) = record(&message);
                let mut confirmed = shared.confirmed.lock().unwrap();
                let earlier = confirmed.entry(room.clone()).or_default().insert(key, told.clone());
                assert!(earlier.is_none_or(|earlier| earlier == told), "{message} changed");
                shared.count.fetch_add(1, SeqCst);
                if message["seat"] == you {
                    turn = turn.max(key.1 as usize + 1);
                }
            }
            // `unavailable`, or the refusal of a guess that was sent twice with different codes.
            _ => return None,
        }
        if !you.is_null() && message["next"] == you {
            let code =
                if turn < 6 { format!("012{}", rand::random_range(3..10)) } else { SECRET.into() };
            request = Some(json!({"type": "guess", "code": code, "turn": turn}));
        }
    }
}
