use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::support::{Marathon, Server, duel, eventually, fixture, pause, rounds};

#[tokio::test(flavor = "multi_thread")]
async fn kills_under_load_lose_no_move_and_leave_lists_records_and_deadlines_right() {
    let (mut server, mut rng) = (Server::start(), StdRng::seed_from_u64(1));
    let marathon = Marathon::start(&[&server], 8).await;
    for round in 1..=rounds(12) {
        // Now and then it runs for long enough to save rooms in a batch, and to checkpoint.
        for _ in 0..if round % 20 == 0 { rng.random_range(40..80) } else { 1 } {
            marathon.progress(100).await;
        }
        marathon.leave_a_clock_running(&server).await;
        pause(rng.random_range(0.0..0.05)).await;
        server.restart();
    }
    marathon.finish(&server).await;
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[tokio::test(flavor = "multi_thread")]
async fn a_stalled_disk_stops_play_and_clocks_but_not_reads_and_loses_nothing() {
    let mut server = Server::prepare(None, "rate_limits = false");
    let (library, stall) = (server.path("stall.so"), server.path("stall"));
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o"]).arg(&library).arg(fixture::path("stall.c"));
    assert!(compiler.status().unwrap().success());
    server.variables = vec![("LD_PRELOAD", library), ("STALL", stall.clone())];
    server.launch();
    let marathon = Marathon::start(&[&server], 4).await;
    for round in 0..rounds(2) {
        marathon.progress(100).await;
        marathon.leave_a_clock_running(&server).await;
        let (mut host, mut guest, room) = duel(&server, json!({"turn_seconds": 600})).await;
        std::fs::write(&stall, "").unwrap();
        eventually("it is not ready", async || server.get("/readyz").await.status == 503).await;
        assert!(guest.drain().await.is_empty(), "a ping is answered");
        let left = async || {
            let mut player = server.again(&host).await;
            let history = json!({"unfinished": [{"room": room}]});
            player.ask(json!({"type": "history"}), history).await["unfinished"][0]["remaining_ms"]
                .as_u64()
        };
        assert_eq!(left().await.unwrap(), left().await.unwrap(), "the clock stands");

        if round % 2 == 1 {
            server.kill();
        }
        std::fs::remove_file(&stall).unwrap();
        if round % 2 == 1 {
            server.launch();
            host = server.again(&host).await;
            host.join(&room).await;
        }
        eventually("it is ready", async || server.get("/readyz").await.status == 200).await;
        host.guess("0123", 1).await;
    }
    marathon.finish(&server).await;
}

#[tokio::test]
async fn a_bot_whose_turn_it_was_moves_after_a_restart_with_nobody_there() {
    let mut server = Server::start();
    let mut player = server.player("Mei").await;
    let room = player.create(json!({"opponent": "bot", "first": "me"})).await;
    player.send(json!({"type": "secret"})).await;
    player.guess("0123", 1).await;
    server.kill();
    // The bot may have been quicker than the kill.
    let file = rusqlite::Connection::open(&server.database).unwrap();
    file.execute_batch("DELETE FROM log WHERE seq > 3; UPDATE backlog SET codes = ''").unwrap();
    drop(file);

    server.launch();
    eventually("the bot moves", async || server.metric("bullpen_guesses_total").await == 1.0).await;
    assert_eq!(server.again(&player).await.join(&room).await["guesses"][1]["seat"], 1);
}

#[tokio::test]
async fn sigterm_closes_sockets_with_1012_and_exits_cleanly_even_if_a_client_is_silent() {
    let mut server = Server::start();
    let (mut host, guest, room) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    let _half_open = tokio::net::TcpStream::connect(&server.address).await.unwrap();

    let started = Instant::now();
    assert_eq!(server.terminate().await.code(), Some(0));
    assert!(started.elapsed() < Duration::from_secs(5));
    assert_eq!(host.closed().await, Some(1012));
    assert!(!server.path("games.db-wal").exists(), "the log is folded into the file");
    server.launch();
    assert_eq!(server.again(&guest).await.join(&room).await["next"], 1);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_pauses_play_and_clocks_until_there_is_room_again() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let mut server = Server::start();
    let pid = Pid::from_raw(server.pid() as i32);
    let limit_files =
        |current| prlimit(pid, Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    let (mut host, mut guest, room) = duel(&server, json!({"turn_seconds": 5})).await;

    limit_files(Some(server.path("games.db-wal").metadata().unwrap().len()));
    host.refused(json!({"type": "guess", "code": "0123", "turn": 1}), "unavailable").await;
    guest.refused(json!({"type": "create"}), "unavailable").await;
    pause(5.5).await;
    assert_eq!(
        (server.get("/readyz").await.status, server.get("/healthz").await.status),
        (503, 200)
    );
    assert!(guest.drain().await.is_empty(), "nothing was told");
    assert_eq!(guest.join(&room).await["guesses"], json!([]));

    limit_files(None);
    eventually("it recovers", async || server.get("/readyz").await.status == 200).await;
    host.guess("4567", 1).await;
    let in_memory = guest.join(&room).await["guesses"].clone();
    server.restart();
    assert_eq!(server.again(&guest).await.join(&room).await["guesses"], in_memory);
}
