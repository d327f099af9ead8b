use serde_json::json;

use crate::support::{duel, eventually};
use crate::{server, server_with};

#[tokio::test]
async fn a_player_pages_through_their_games() {
    let server = server();
    let (mut host, _guest, open) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    let mut puzzles = Vec::new();
    for _ in 0..21 {
        puzzles.push(host.create(json!({"opponent": "none"})).await);
        host.send(json!({"type": "resign"})).await;
    }
    let first = json!({
        "unfinished": [{"room": open, "opponent": "Jun", "turns": 1, "you": 0, "next": 1}],
        "finished": [{"room": puzzles[20], "kind": "solo", "result": {"reason": "resigned"}}],
        "more": true,
    });
    host.ask(json!({"type": "history"}), first).await;
    let last = json!({"unfinished": [], "finished": [{"room": puzzles[0]}], "more": false});
    host.ask(json!({"type": "history", "offset": 20}), last).await;
}

#[tokio::test]
async fn finished_games_are_kept_for_the_configured_time_and_open_ones_stay() {
    let server = server_with("keep_finished_days = 0.00002");
    let (_host, _guest, open) = duel(&server, json!({})).await;
    let (mut host, _, over) = duel(&server, json!({})).await;
    host.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    drop(host);
    let status = async |room| server.get(&format!("/api/games/{room}")).await.status;
    eventually("the game is purged", async || status(&over).await == 404).await;
    assert_eq!(status(&open).await, 200);
}
