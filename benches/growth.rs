//! Whether anything gets slower as the database grows: `cargo bench --bench growth`.
//!
//! One real game is copied 100,000 and 1,000,000 times, under random codes and players. One player
//! has a seat in every hundredth copy, so their own history grows tenfold too.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use serde_json::json;
use support::{Client, Server, duel};

const COPY: &str = "
    CREATE TEMP TABLE model AS SELECT * FROM log;
    CREATE TEMP TABLE room AS SELECT *, (SELECT count(*) FROM model) AS size FROM rooms;
    INSERT OR IGNORE INTO rooms
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {games})
    SELECT n + 1, {letter} || {letter} || {letter} || {letter} || {letter} || {letter},
           (n + 1) * size, size, NULL, finished_at, iif(n % 100 = 0, host, randomblob(16)),
           randomblob(16)
    FROM copies, room;
    INSERT INTO log (id, room, previous, seq, at, due_at, format, events)
    SELECT (rooms.id - 1) * size + model.id, rooms.id, (rooms.id - 1) * size + previous, model.seq,
           at, model.due_at, format, events
    FROM room CROSS JOIN rooms CROSS JOIN model WHERE rooms.id > 1";
const LETTER: &str = "substr('23456789ABCDEFGHJKMNPQRSTUVWXYZ', 1 + abs(random() % 31), 1)";

async fn server_with(games: u32) -> (Server, Client) {
    let mut server = Server::start();
    let (mut host, mut guest, _) = duel(&server, json!({})).await;
    for turn in 1..=6 {
        host.guess(if turn == 6 { "1234" } else { "0123" }, turn).await;
        guest.guess("9012", turn).await;
    }
    server.terminate().await;
    let file = rusqlite::Connection::open(&server.database).unwrap();
    file.execute_batch("PRAGMA journal_mode = OFF; PRAGMA cache_size = -1000000").unwrap();
    file.execute_batch(&COPY.replace("{games}", &games.to_string()).replace("{letter}", LETTER))
        .unwrap();
    drop(file);
    server.launch();
    (server, host)
}

async fn milliseconds<T>(work: impl Future<Output = T>) -> f64 {
    let started = Instant::now();
    work.await;
    started.elapsed().as_secs_f64() * 1000.0
}

const STEPS: [&str; 5] = ["start-up", "a guess", "hello", "history", "stats"];

async fn round(server: &mut Server, veteran: &Client) -> [f64; 5] {
    server.kill();
    let start = milliseconds(async { server.launch() }).await;
    let mut client = Client::connect(&server.address).await;
    let mut hello = veteran.identity();
    hello["type"] = "hello".into();
    let hello = milliseconds(client.ask(hello, json!({"type": "welcome"}))).await;
    let page = json!({"finished": vec![json!({"turns": 6}); 20]});
    let history = milliseconds(client.ask(json!({"type": "history"}), page)).await;
    let stats = milliseconds(server.get("/api/stats")).await;
    let (mut host, _guest, _) = duel(server, json!({})).await;
    support::pause(0.02).await;
    [start, milliseconds(host.guess("0123", 1)).await, hello, history, stats]
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut servers = [server_with(100_000).await, server_with(1_000_000).await];
    let mut rounds = [Vec::new(), Vec::new()];
    for _ in 0..41 {
        for ((server, veteran), rounds) in servers.iter_mut().zip(&mut rounds) {
            rounds.push(round(server, veteran).await);
        }
    }
    println!("median ms   100,000  1,000,000  ratio");
    for (step, name) in STEPS.iter().enumerate() {
        let [small, large] = rounds.each_mut().map(|rounds| {
            rounds.sort_by(|x, y| x[step].total_cmp(&y[step]));
            rounds[rounds.len() / 2][step]
        });
        println!("{name:10} {small:8.2} {large:10.2} {:6.2}", large / small);
    }
    let bytes = servers[1].0.path("games.db").metadata().unwrap().len();
    println!("{} bytes of file per game", bytes / 1_000_000);
}
