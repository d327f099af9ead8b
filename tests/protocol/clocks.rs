use futures_util::future::join_all;
use serde_json::json;

use crate::support::{duel, eventually, pause};
use crate::{server, server_with};

#[tokio::test]
async fn a_guess_that_arrives_as_the_clock_runs_out_has_exactly_one_outcome() {
    let server = server();
    let race = async |step: u32| {
        let (mut host, mut guest, room) = duel(&server, json!({"turn_seconds": 5})).await;
        let left = host.join(&room).await["remaining_ms"].as_f64().unwrap();
        pause((left - 20.0 + 2.0 * f64::from(step)).max(0.0) / 1000.0).await;
        host.send(json!({"type": "guess", "code": "0123", "id": 1})).await;
        let was_played = loop {
            match host.read().await.unwrap() {
                answer if answer["type"] == "guessed" => break true,
                answer if answer["id"] == 1 => break answer["code"] != "wrong_phase",
                _ => {}
            }
        };
        // Either way somebody then runs out of time.
        let end = guest.finished().await;
        assert_eq!(end["result"], json!({"winner": u8::from(!was_played), "reason": "timeout"}));
        assert_eq!(end["guesses"].as_array().unwrap().len(), usize::from(was_played));
    };
    join_all((0..16).map(race)).await;
}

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
async fn an_outage_longer_than_the_clock_is_not_charged_to_it() {
    let mut server = server();
    let (mut host, guest, room) = duel(&server, json!({"turn_seconds": 6})).await;
    assert!(host.guess("0123", 1).await["remaining_ms"].as_u64().unwrap() > 5000);
    server.kill();
    pause(7.0).await;
    server.launch();
    let mut guest = server.again(&guest).await;
    let state = guest.join(&room).await;
    assert_eq!((&state["next"], &state["guesses"][0]["code"]), (&json!(1), &json!("0123")));
    guest.guess("9012", 1).await;
}
