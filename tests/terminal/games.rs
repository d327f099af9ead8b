use serde_json::{Value, json};

use crate::machine::{Machine, link, url};
use crate::support::Server;

#[tokio::test]
async fn a_dismissed_game_is_neither_listed_nor_resumed() {
    let machine = Machine::new();
    let game = machine.run(&["--solo", "--length", "10"], "0123456789\n").await;
    let room = game.after("Room code: ")[0];
    machine.run(&["--dismiss", room], "").await.printed(&["is off your list"]);
    machine.run(&["--games"], "").await.printed(&["No games yet"]);
    assert_eq!(machine.run(&["--resume"], "").await.status, 1);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn only_a_yes_has_the_player_forgotten_by_the_server_and_by_the_file() {
    let (server, machine) = (Server::start(), Machine::new());
    let mut jun = server.player("Jun").await;
    let room = jun.create(json!({})).await;
    machine.run(&[&link(&server, &room), "--name", "Mei"], "5678\n").await;
    let file = machine.home.path().join(".local/state/bullpen/play.json");
    let game = format!("/api/games/{room}");
    for (answer, told, is_kept) in [
        ("", "Nothing was erased", true),
        ("no\n", "Nothing was erased", true),
        ("ＹＥＳ \r\n", "Forgotten: Mei", false),
    ] {
        let ended = machine.run(&["--forget", "--server", &url(&server)], answer).await;
        ended.printed(&["Forget this player: Mei", "cannot be undone", told]);
        let saved = std::fs::read_to_string(&file).unwrap();
        assert_eq!([saved.contains("token"), saved.contains(&room)], [is_kept; 2]);
        assert_eq!(server.get(&game).await.body.contains("Mei"), is_kept);
    }
    machine.run(&["--forget"], "yes\n").await.printed(&["No such player"]);
}

#[tokio::test]
async fn dismissing_a_game_does_not_overtake_its_unsent_moves() {
    let (server, machine) = (Server::start(), Machine::new());
    let race = machine.run(&["--solo", "--puzzle", "0427", "--server", &url(&server)], "").await;
    let room = race.after("Room code: ")[0];
    let path = machine.home.path().join(".local/state/bullpen/play.json");
    let mut saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    saved["unsent"] = json!([{"player": saved["games"][0]["player"], "room": room, "from": 0,
        "moves": ["0123", "4567"], "gives_up": false}]);
    std::fs::write(path, saved.to_string()).unwrap();

    machine.run(&["--dismiss", room], "").await.printed(&["is off your list"]);
    let stored = server.get(&format!("/api/races/{room}")).await.json();
    assert_eq!((&stored["phase"], &stored["lanes"][0]["moves"]), (&json!("finished"), &json!(2)));
}
