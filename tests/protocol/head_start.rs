use serde_json::json;

use crate::record::{beat, record};
use crate::server;
use crate::support::duel;

#[tokio::test]
async fn a_free_guess_wins_at_once_and_the_head_start_follows_its_player() {
    let server = server();
    let (mut mei, mut jun, room) = duel(&server, json!({"head_start": [0, 2]})).await;
    assert_eq!(jun.guess("9012", 1).await["next"], 1);
    jun.guess("5678", 2).await;
    assert_eq!(mei.finished().await["result"], json!({"winner": 1, "reason": "solved"}));
    beat(&mut mei, &mut jun).await;
    let score = record(&mut mei, json!({})).await["opponents"][0].take();
    assert_eq!([&score["won"], &score["lost"], &score["head_starts"]], [1, 1, 1]);

    let challenge = json!({"type": "challenge", "room": room});
    jun.ask(challenge, json!({"challenge": true, "you": 0, "head_start": [2, 0]})).await;
}

#[tokio::test]
async fn against_a_bot_it_has_its_own_score_and_stays_out_of_the_stats() {
    let server = server();
    let mut mei = server.player("Mei").await;
    let rules = json!({"length": 8});
    mei.create(json!({"opponent": "bot", "level": "easy", "rules": rules, "head_start": [2, 0]}))
        .await;
    for head_start in [[0, 1], [0, 0], [3, 0]] {
        mei.ask(json!({"type": "secret"}), json!({"next": 0})).await;
        mei.guess("01234567", 1).await;
        mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
        let rematch = json!({"type": "rematch", "head_start": head_start});
        mei.ask(rematch, json!({"phase": "secrets"})).await;
    }
    let bots = record(&mut mei, json!({})).await["bots"].take();
    let mut free: Vec<_> =
        bots.as_array().unwrap().iter().map(|it| it["head_start"].as_i64()).collect();
    free.sort();
    assert_eq!(free, [None, Some(-1), Some(2)]);
    assert_eq!(server.get("/api/stats").await.json()["stats"][0]["games"], 1);
}
