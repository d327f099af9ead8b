//! Players who go on through any fault, and remember every move that they saw confirmed.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::{Client, PATIENCE, Server, duel, duel_between, eventually, pause};

const SECRET: &str = "5678";
const RACE: [&str; 5] = ["1234", "2345", "3456", "4567", SECRET];

/// By seat and turn.
type Guesses = HashMap<(u64, u64), Value>;

#[derive(Default)]
struct Shared {
    addresses: Vec<String>,
    /// By room.
    confirmed: Mutex<HashMap<String, Guesses>>,
    /// By token, the rooms in which a move was confirmed to that player.
    rooms: Mutex<HashMap<String, HashSet<String>>>,
    count: AtomicUsize,
    stopping: AtomicBool,
}

impl Shared {
    fn confirm(&self, hello: &Value, room: &str) {
        self.rooms.lock().unwrap().entry(text(&hello["token"])).or_default().insert(room.into());
        self.count.fetch_add(1, SeqCst);
    }
}

/// How many faults a test causes: `usual`, or what `ROUNDS` in the environment says.
pub fn rounds(usual: usize) -> usize {
    std::env::var("ROUNDS").map_or(usual, |rounds| rounds.parse().expect("ROUNDS is a number"))
}

pub struct Marathon {
    shared: Arc<Shared>,
    /// The keys of a `hello` as each host of a duel that was left to time out, and its room.
    clocked: Mutex<Vec<(Value, String)>>,
    hosts: Vec<JoinHandle<()>>,
    /// They play for as long as their hosts do.
    guests: Vec<JoinHandle<()>>,
}

impl Marathon {
    /// Starts `tables` duels between friends on different servers, and as many games with the bot.
    /// Each is followed by rematch after rematch. As many players run one race after another.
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
                tokio::spawn(run(shared.clone(), client.identity(), Game::Duel(room.clone()), node))
            };
            hosts.extend([spawn(host, &room, table), spawn(alone, &against_bot, table)]);
            guests.push(spawn(guest, &room, table + 1));
            let racer = sides[1].player("Kim").await.identity();
            hosts.push(tokio::spawn(run(shared.clone(), racer, Game::Race(None, 0), table)));
        }
        Self { shared, clocked: Mutex::default(), hosts, guests }
    }

    /// Starts a duel with a short clock, and leaves it. Only its stored deadline can end it.
    pub async fn leave_a_clock_running(&self, server: &Server) {
        let (host, _, room) = duel(server, json!({"turn_seconds": 5})).await;
        self.clocked.lock().unwrap().push((host.identity(), room));
    }

    /// Waits until so many more guesses have been confirmed.
    pub async fn progress(&self, guesses: usize) {
        let goal = self.shared.count.load(SeqCst) + guesses;
        eventually("play goes on", async || self.shared.count.load(SeqCst) >= goal).await;
    }

    /// Lets every game end, and checks that `server` has each confirmed move exactly once, that
    /// every list and record agrees with the games, and that every clock that was left ran out.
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
        let rooms = self.shared.rooms.lock().unwrap().clone();
        for (token, rooms) in &rooms {
            let hello = json!({"token": token, "name": "Auditor"});
            audit(server, Client::connect(&server.address).await.hello(hello).await, rooms).await;
        }
        let clocked = self.clocked.into_inner().unwrap();
        for (hello, room) in &clocked {
            let connect =
                async || Client::connect(&server.address).await.hello(hello.clone()).await;
            let is_over = async || connect().await.welcome["rooms"] == json!([]);
            eventually("the clock runs out with nobody there", is_over).await;
            let lost = json!({"finished": [{"room": room, "result": {"reason": "timeout"}}]});
            connect().await.ask(json!({"type": "history"}), lost).await;
        }
        let (moves, players) = (self.shared.count.load(SeqCst), rooms.len());
        let games = rooms.values().flatten().collect::<HashSet<_>>().len();
        println!(
            "checked {moves} confirmations in {games} games of {players} players, and {} clocks",
            clocked.len()
        );
    }
}

/// Checks a player's lists and record against the games themselves. They have `played` in some.
async fn audit(server: &Server, mut player: Client, played: &HashSet<String>) {
    let mut listed = HashSet::new();
    let (mut score, mut races) = ([0; 3], 0);
    for (list, offset) in
        [("finished", "offset"), ("unfinished", "unfinished_offset"), ("races", "race_offset")]
    {
        let mut next = json!(0);
        while !next.is_null() {
            let request = json!({"type": "history", offset: next});
            let page = player.ask(request, json!({"type": "history"})).await;
            next = page[format!("next_{offset}")].clone();
            for line in page[list].as_array().into_iter().flatten() {
                let room = text(&line["room"]);
                let kind = if list == "races" { "races" } else { "games" };
                let game = server.get(&format!("/api/{kind}/{room}")).await.json();
                assert!(listed.insert(room), "{line} is listed twice");
                let is_finished = game["phase"] == "finished";
                if list == "races" {
                    // A race whose deal a crash cut short is dealt, and begins, as it is read.
                    let has_begun = line["phase"] == "countdown" && game["phase"] == "playing";
                    assert!(has_begun || line["phase"] == game["phase"], "{line} is {game}");
                    assert!(!is_finished || game["lanes"][0]["score"] == RACE.len(), "{game}");
                    races += u64::from(is_finished);
                    continue;
                }
                assert_eq!(is_finished, list == "finished", "{line} is {game}");
                if is_finished {
                    assert_eq!(line["result"], game["result"]);
                    let winner = &game["result"]["winner"];
                    score
                        [if winner.is_null() { 2 } else { usize::from(*winner != line["you"]) }] +=
                        1;
                }
            }
        }
    }
    assert!(played.is_subset(&listed), "{:?} are on no list", played.difference(&listed));
    let record = player.ask(json!({"type": "record"}), json!({"type": "record"})).await;
    let sum = |lists: &[&str], key: &str| -> u64 {
        let rows = lists.iter().flat_map(|list| record[list].as_array().unwrap());
        rows.map(|row| row[key].as_u64().unwrap()).sum()
    };
    let counted = ["won", "lost", "drawn"].map(|key| sum(&["opponents", "bots"], key));
    assert_eq!((counted, sum(&["races"], "solved")), (score, races), "{record}");
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn record(guess: &Value) -> ((u64, u64), Value) {
    let key = (guess["seat"].as_u64().unwrap(), guess["turn"].as_u64().unwrap());
    (key, json!([guess["code"], guess["a"], guess["b"]]))
}

/// Where a player is.
enum Game {
    Duel(String),
    /// With how many of its moves were confirmed.
    Race(Option<String>, usize),
}

async fn run(shared: Arc<Shared>, mut hello: Value, mut game: Game, first_node: usize) {
    hello["type"] = "hello".into();
    for address in shared.addresses.iter().cycle().skip(first_node) {
        let stopped = match &mut game {
            Game::Duel(room) => play(&shared, address, &hello, room).await,
            Game::Race(room, made) => race(&shared, address, &hello, room, made).await,
        };
        if stopped.is_some() {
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
                shared.confirm(hello, room);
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

/// As [`play`], for races of one lane.
async fn race(
    shared: &Shared,
    address: &str,
    hello: &Value,
    room: &mut Option<String>,
    made: &mut usize,
) -> Option<()> {
    let mut client = Client::try_connect(address).await?;
    let mut ask = async |request: Value, is_answer: &(dyn Fn(&Value) -> bool + Sync)| {
        client.socket.send(request.to_string().into()).await.ok()?;
        loop {
            let message = client.read().await.ok()?;
            if message["type"] == "error" {
                assert_eq!(message["code"], "unavailable", "{request} got {message}");
                return None;
            } else if is_answer(&message) {
                return Some(message);
            }
        }
    };
    ask(hello.clone(), &|it| it["type"] == "welcome").await?;
    if let Some(room) = room {
        ask(json!({"type": "join", "room": room}), &|it| it["phase"].is_string()).await?;
    }
    loop {
        if room.is_none() || *made == RACE.len() {
            if shared.stopping.load(SeqCst) {
                return Some(());
            }
            let create =
                json!({"type": "create_race", "game": "codes", "seats": 1, "puzzle": SECRET});
            let is_new = |it: &Value| it["phase"] == "playing" && it["room"] != json!(room);
            let opened = ask(create, &is_new).await?;
            (*room, *made) = (Some(text(&opened["room"])), 0);
        }
        let play = json!({"type": "play", "room": room, "from": made, "moves": [RACE[*made]]});
        ask(play, &|it| it["type"] == "played").await?;
        *made += 1;
        shared.confirm(hello, room.as_ref().unwrap());
    }
}
