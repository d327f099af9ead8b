use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::support::{Marathon, Server, duel, eventually, pause};

#[tokio::test(flavor = "multi_thread")]
async fn no_confirmed_guess_is_lost_to_twenty_five_kills_under_load() {
    let (mut server, mut rng) = (Server::start(), StdRng::seed_from_u64(1));
    let marathon = Marathon::start(&[&server], 10).await;
    for _ in 0..25 {
        marathon.progress(40).await;
        pause(rng.random_range(0.0..0.05)).await;
        server.restart();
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
    file.execute_batch("DELETE FROM log WHERE seq > 3").unwrap();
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
