//! The databases in `tests/fixtures`, which every later version must open. Never remake one.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Client, Server};

pub const SETTINGS: &str = "keep_finished_days = 0";

pub fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "fixtures", name].iter().collect()
}

/// `format-1.json` has what the server that wrote the database showed to each player.
pub async fn check_format_1(server: &Server) {
    let record: Value =
        serde_json::from_slice(&std::fs::read(path("format-1.json")).unwrap()).unwrap();
    assert_eq!(server.get("/api/stats").await.json()["stats"][0]["games"], record["bot_games"]);
    let mut clients = Vec::new();
    for player in record["players"].as_array().unwrap() {
        let mut client =
            Client::connect(&server.address).await.hello(player["hello"].clone()).await;
        assert_eq!(client.welcome["rooms"], player["unfinished"]);
        for view in player["views"].as_array().unwrap() {
            client.ask(json!({"type": "join", "room": view["room"]}), view.clone()).await;
        }
        clients.push(client);
    }
    // The first player's last view is of a duel in which it is their third turn.
    assert_eq!(clients[0].guess("1234", 3).await["a"], 4);
}
