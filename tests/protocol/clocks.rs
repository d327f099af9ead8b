use std::time::Instant;

use serde_json::json;

use crate::support::{duel, eventually, pause};
use crate::{server, server_with};

#[tokio::test]
async fn the_clock_runs_out_with_both_players_offline_and_the_room_out_of_memory() {
    let server = server_with("grace_seconds = 0");
    let (host, _, room) = duel(&server, json!({"turn_seconds": 5})).await;
    let mut asker = server.again(&host).await;
    drop(host);
    eventually("the room is unloaded", async || server.metric("bullpen_rooms").await == 0.0).await;
    // `hello` loads no room, so it cannot be what ends this one.
    eventually("it ends", async || server.again(&asker).await.welcome["rooms"] == json!([])).await;
    assert_eq!(asker.join(&room).await["result"], json!({"winner": 1, "reason": "timeout"}));
}

#[tokio::test]
async fn the_time_that_a_server_is_down_is_not_charged_to_a_clock() {
    let mut server = server();
    let (mut host, guest, room) = duel(&server, json!({"turn_seconds": 600})).await;
    let guessed = Instant::now();
    host.guess("0123", 1).await;
    server.kill();
    let killed = Instant::now();
    // On PostgreSQL, a gap of up to three seconds between heartbeats is no outage.
    pause(if server.database.starts_with("postgres") { 4.0 } else { 0.3 }).await;
    let down = killed.elapsed();
    server.launch();
    let state = server.again(&guest).await.join(&room).await;
    let charged = 600_000 - state["remaining_ms"].as_u64().unwrap();
    assert!(u128::from(charged) <= (guessed.elapsed() - down).as_millis() + 1, "{charged} ms");
}
