//! What a greedy address or player does to the others under the default limits, and what it gets:
//! `cargo bench --bench fairness`. Linux only.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use bullpen::rules::Rules;
use futures_util::future::join_all;
use serde_json::{Value, json};
use support::{Client, Server, pause};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

const ROUNDS: usize = 5;
const PROXIED: &str = "trusted_proxies = [\"127.0.0.1\"]";
const GREEDY: &str = "192.0.2.1";

fn server() -> Server {
    Server::with(PROXIED)
}

async fn player(server: &Server, address: &str) -> Client {
    let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
    request.headers_mut().insert("x-forwarded-for", address.parse().unwrap());
    let (socket, _) =
        tokio_tungstenite::connect_async_with_config(request, None, true).await.unwrap();
    Client { socket, welcome: Value::Null, seen: Vec::new() }.hello(json!({})).await
}

/// Guesses at random, and says whether the game goes on.
async fn guess(player: &mut Client, rules: Rules, turn: u32) -> bool {
    let code = rules.code_at(rand::random_range(0..rules.count())).unwrap();
    player.guess(&code.to_string(), turn).await["next"] != json!(null)
}

/// A puzzle that was given up after so many guesses, and that no earlier review was of.
async fn puzzle(server: &Server, address: &str, rules: Rules, turns: u32) -> String {
    let mut player = player(server, address).await;
    let room = player.create(json!({"opponent": "none", "rules": rules})).await;
    for turn in 1..=turns {
        if !guess(&mut player, rules, turn).await {
            return room;
        }
    }
    player.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    room
}

async fn review(server: &Server, address: &str, room: &str) {
    let request = format!("GET /api/games/{room}/review");
    let answer = server.http(&request, &format!("x-forwarded-for: {address}\r\n"), "").await;
    assert_eq!(answer.status, 200, "{answer:?}");
}

/// The milliseconds until a class has its sixty reviews, beside so many long ones.
async fn classroom(long_reviews: usize) -> f64 {
    let (server, large) = (server(), Rules::new(10, 16, true, true).unwrap());
    let own = join_all((0..60).map(|_| puzzle(&server, "192.0.2.2", Rules::CLASSIC, 6))).await;
    let long = join_all((0..long_reviews).map(|_| puzzle(&server, GREEDY, large, 100))).await;
    let class = async {
        pause(0.2).await;
        let started = Instant::now();
        join_all(own.iter().map(|room| review(&server, "192.0.2.2", room))).await;
        started.elapsed().as_secs_f64() * 1000.0
    };
    let greed = async {
        join_all(long.iter().map(|room| review(&server, GREEDY, room))).await;
        assert_eq!(long_reviews, 0, "the greedy address ran out of work");
        std::future::pending().await
    };
    tokio::select! { waited = class => waited, never = greed => never }
}

/// A game in which the master bot has made its first guess.
async fn bot_game(server: &Server, address: &str, rules: Rules) -> Client {
    let mut player = player(server, address).await;
    player
        .create(json!({"opponent": "bot", "level": "master", "first": "opponent", "rules": rules}))
        .await;
    player.ask(json!({"type": "secret"}), json!({"type": "guessed"})).await;
    player
}

/// The milliseconds that a classic bot takes to answer just after so many others were set thinking,
/// and the mean time of their thoughts.
async fn bot(others: usize) -> (f64, f64) {
    let (server, wide) = (server(), Rules::new(4, 16, true, true).unwrap());
    let mut own = bot_game(&server, "192.0.2.2", Rules::CLASSIC).await;
    let mut greedy = Vec::new();
    for _ in 0..others {
        greedy.push(bot_game(&server, GREEDY, wide).await);
    }
    let thought = async || {
        (
            server.metric("bullpen_bot_seconds_sum").await,
            server.metric("bullpen_bot_seconds_count").await,
        )
    };
    let before = thought().await;
    join_all(greedy.iter_mut().map(|player| guess(player, wide, 1))).await;
    let started = Instant::now();
    guess(&mut own, Rules::CLASSIC, 1).await;
    own.expect(json!({"type": "guessed", "seat": 1})).await;
    let waited = started.elapsed().as_secs_f64() * 1000.0;
    pause(0.5).await;
    let after = thought().await;
    (waited, 1000.0 * (after.0 - before.0) / (after.1 - before.1))
}

/// Sends a request, and reads up to its answer of this type. Its refusal comes back as the error.
async fn try_to(player: &mut Client, mut request: Value, kind: &str) -> Result<Value, Value> {
    let id = rand::random::<u32>();
    request["id"] = id.into();
    player.seen.clear();
    player.send(request).await;
    loop {
        match player.read().await.unwrap() {
            refusal if refusal["type"] == "error" && refusal["id"] == id => return Err(refusal),
            answer if answer["type"] == kind => return Ok(answer),
            _ => {}
        }
    }
}

/// The same, but it waits and asks again while the refusal is one that passes.
async fn insist(player: &mut Client, request: Value, kind: &str) -> Result<Value, Value> {
    loop {
        match try_to(player, request.clone(), kind).await {
            Err(it) if it["code"] == "rate_limited" || it["code"] == "unavailable" => {
                pause(it["retry_ms"].as_f64().unwrap_or(1000.0) / 1000.0).await;
            }
            answer => return answer,
        }
    }
}

/// Practice in which one Sudoku cell is rewritten so many times, as fast as the limits let it be.
async fn long_game(player: &mut Client, moves: usize, at_once: usize) -> Value {
    let puzzle =
        "..7..3..9.......8..63.7..4.4.9..7.....89.13.....8..9.4.9..3.41..8.......2..5..8..";
    let create = json!({"type": "create_race", "game": "sudoku", "puzzle": puzzle, "seats": 1});
    let room = insist(player, create, "race").await.unwrap()["room"].clone();
    for from in (0..moves).step_by(at_once) {
        let moves = ["r1c1=1", "r1c1=2"].repeat(at_once / 2);
        let play = json!({"type": "play", "room": room, "from": from, "moves": moves});
        if insist(player, play, "played").await.is_err() {
            break;
        }
    }
    let _ = insist(player, json!({"type": "resign"}), "race").await;
    room
}

/// The median milliseconds of a guess, beside so many connections that watch long games in turn.
async fn guess_beside_watchers(server: &Server, games: &[Value], watchers: usize) -> f64 {
    let watch = async |first| {
        let mut watcher = player(server, GREEDY).await;
        for room in games.iter().cycle().skip(first) {
            let _ = try_to(&mut watcher, json!({"type": "watch", "room": room}), "race").await;
            pause(0.05).await;
        }
    };
    let measure = async {
        let (mut own, mut times) = (player(server, "192.0.2.2").await, Vec::new());
        for _ in 0..4 {
            own.create(json!({"opponent": "none", "rules": {"length": 10}})).await;
            for turn in 1..=25 {
                pause(0.06).await;
                let started = Instant::now();
                own.guess("0123456789", turn).await;
                times.push(started.elapsed().as_secs_f64() * 1000.0);
            }
        }
        median(times.into_iter())
    };
    let watching = async {
        join_all((0..watchers).map(watch)).await;
        std::future::pending().await
    };
    tokio::select! { time = measure => time, never = watching => never }
}

async fn watching_long_games() {
    let mut server = Server::start();
    let make = async |_| long_game(&mut player(&server, GREEDY).await, 10_000, 2).await;
    let games = join_all((0..48).map(make)).await;
    server.kill();
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let mut limited = Server::prepare(Some(&server.database), PROXIED);
        limited.launch();
        let alone = guess_beside_watchers(&limited, &games, 0).await;
        times.push([alone, guess_beside_watchers(&limited, &games, 16).await]);
    }
    let [alone, beside] = [0, 1].map(|at| median(times.iter().map(|it| it[at])));
    println!("a guess: {alone:.2} ms alone, {beside:.2} ms beside 16 who watch long games");
}

/// Prints what `greed` has had stored and held after each of two minutes.
async fn storing(what: &str, greed: impl AsyncFnOnce(&Server)) {
    let server = server();
    let file_bytes = || {
        let size = |suffix| std::fs::metadata(server.database.clone() + suffix).unwrap().len();
        size("") + size("-wal")
    };
    let report = async {
        for minute in 1..=2 {
            tokio::time::sleep(Duration::from_mins(1)).await;
            let [stored, held] = [file_bytes(), server.resident_bytes()].map(|it| it / 1_000_000);
            println!("{what}, after minute {minute}: {stored} MB of files, {held} MB resident");
        }
    };
    tokio::select! { () = report => {} () = greed(&server) => unreachable!("greed has no end") }
}

async fn race_of_bots(host: &mut Client, mut create: Value) {
    (create["type"], create["bots"]) = ("create_race".into(), vec!["master"; 49].into());
    if try_to(host, create, "race").await.is_ok() {
        let _ = try_to(host, json!({"type": "start"}), "race").await;
    }
}

/// The milliseconds that a daily puzzle takes to open, after a neighbour has started five large races.
async fn daily_beside_deals() -> f64 {
    let server = server();
    let (mut greedy, mut own) = (player(&server, GREEDY).await, player(&server, GREEDY).await);
    for _ in 0..5 {
        race_of_bots(&mut greedy, json!({"game": "codes", "options": {"rules": {"length": 10}}}))
            .await;
    }
    let (today, started) = (chrono::Utc::now().date_naive(), Instant::now());
    let open = |game| json!({"type": "daily", "game": game, "date": today});
    try_to(&mut own, open("slide"), "race").await.unwrap();
    started.elapsed().as_secs_f64() * 1000.0
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    sharing_the_solver().await;
    watching_long_games().await;
    storing("races of 49 bots", async |server| {
        let mut host = player(server, GREEDY).await;
        loop {
            race_of_bots(&mut host, json!({"game": "2048", "seconds": 604_800})).await;
            pause(0.1).await;
        }
    })
    .await;
    storing("400 who rewrite a cell", async |server| {
        let rewrite = async |_| {
            let mut player = player(server, GREEDY).await;
            loop {
                long_game(&mut player, 10_000, 64).await;
            }
        };
        join_all((0..400).map(rewrite)).await;
    })
    .await;
}

async fn sharing_the_solver() {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let (alone, beside) = (bot(0).await, bot(200).await);
        rounds.push([
            classroom(0).await,
            classroom(100).await,
            alone.0,
            beside.0,
            beside.1,
            daily_beside_deals().await,
        ]);
    }
    let [alone, beside, bot_alone, bot_beside, one_move, daily] =
        std::array::from_fn(|figure| median(rounds.iter().map(|round| round[figure])));
    println!(
        "60 reviews: {alone:.0} ms alone, {beside:.0} ms beside 100 long ones, {:.2}×",
        beside / alone
    );
    println!(
        "a classic bot: {bot_alone:.1} ms alone, {bot_beside:.1} ms beside 200 that take {one_move:.1} ms a move"
    );
    println!("a daily puzzle: {daily:.0} ms beside a neighbour's five races of 49 bots");
}
