use bullpen::rules::Code;
use serde_json::{Value, json};

use crate::support::{Client, duel};
use crate::{server, server_with};

/// Guesses one code over and over, and returns the finished room.
async fn idle_through(player: &mut Client, code: &str) -> Value {
    let mut state = player.ask(json!({"type": "secret"}), json!({"phase": "playing"})).await;
    while !state["next"].is_null() {
        if state["next"] == 0 {
            player.send(json!({"type": "guess", "code": code})).await;
        }
        state = player.expect(json!({"type": "guessed"})).await;
    }
    player.finished().await
}

#[tokio::test]
async fn every_level_finds_the_secret_and_is_counted_in_the_stats() {
    let server = server();
    let mut player = server.player("Mei").await;
    for level in ["easy", "medium", "hard", "master"] {
        player.create(json!({"opponent": "bot", "level": level, "rules": {"length": 5}})).await;
        let end = idle_through(&mut player, "01234").await;
        assert_eq!(end["seats"][1]["bot"], level);
        let solved = end["guesses"].as_array().unwrap().iter().any(|guess| guess["a"] == 5);
        assert!(solved, "{end}");
    }
    let stats = server.get("/api/stats").await.json()["stats"].as_array().unwrap().clone();
    assert_eq!(
        Vec::from_iter(stats.iter().map(|row| &row["level"])),
        ["easy", "medium", "hard", "master"]
    );
    assert!(stats.iter().all(|row| row["games"] == 1 && row["rules"]["length"] == 5));
}

#[tokio::test]
async fn a_bot_finishes_under_the_largest_rules_and_agrees_to_a_rematch() {
    let server = server();
    let mut player = server.player("Mei").await;
    let rules = json!({"length": 10, "symbols": 16, "repeats": true});
    player.create(json!({"rules": rules, "first": "me"})).await;
    player.send(json!({"type": "add_bot", "level": "master"})).await;
    assert_eq!(idle_through(&mut player, "0000000000").await["result"]["winner"], 1);
    let next = json!({"phase": "secrets", "first": 1, "rules": rules, "series": {"wins": [0, 1]}});
    player.ask(json!({"type": "rematch"}), next).await;
}

#[tokio::test]
async fn a_bot_keeps_a_leavers_seat_until_they_return() {
    let server = server_with("grace_seconds = 0");
    let (mut host, guest, room) = duel(&server, json!({})).await;
    host.refused(json!({"type": "add_bot"}), "not_allowed").await;
    host.guess("9801", 1).await;
    let mut back = server.again(&guest).await;
    drop(guest);
    host.expect(json!({"seats": [{}, {"online": false}]})).await;
    let standing_in = json!({"seats": [{}, {"name": "Jun", "bot": "medium", "stand_in": true}]});
    host.ask(json!({"type": "add_bot"}), standing_in).await;
    host.expect(json!({"type": "guessed", "seat": 1, "turn": 1})).await;
    host.refused(json!({"type": "hint"}), "not_allowed").await;
    host.refused(json!({"type": "claim"}), "not_allowed").await;

    let seat = back.join(&room).await["seats"][1].clone();
    assert_eq!((&seat["bot"], &seat["secret"]), (&json!(null), &json!("1234")));
    host.guess("9802", 2).await;
    back.guess("9012", 2).await;
}

#[tokio::test]
async fn a_hint_counts_what_is_left_and_shows_once_per_turn() {
    let server = server();
    let mut player = server.player("Mei").await;
    let room = player.create(json!({"opponent": "none"})).await;
    let mut hint = Value::Null;
    for _ in 0..2 {
        hint =
            player.ask(json!({"type": "hint"}), json!({"type": "hint", "remaining": 5040})).await;
    }
    assert_eq!(player.join(&room).await["seats"][0]["hints"], 1);
    for turn in 1..=9 {
        if player.guess(hint["guess"].as_str().unwrap(), turn).await["a"] == 4 {
            return assert_eq!(player.finished().await["seats"][0]["hints"], turn);
        }
        hint = player.ask(json!({"type": "hint"}), json!({"type": "hint"})).await;
    }
    panic!("following the hints did not solve the puzzle");
}

#[tokio::test]
async fn a_hint_on_the_last_chance_could_be_the_secret() {
    let server = server();
    let mut player = server.player("Mei").await;
    let code = |text: &Value| text.as_str().unwrap().parse::<Code>().unwrap();
    for _ in 0..20 {
        let room = player.create(json!({"opponent": "bot", "first": "opponent"})).await;
        player.send(json!({"type": "secret"})).await;
        for (probe, turn) in ["0123", "0124"].into_iter().cycle().zip(1..) {
            let bots = player.expect(json!({"type": "guessed", "seat": 1})).await;
            if bots["a"] == 4 || player.guess(probe, turn).await["next"].is_null() {
                break;
            }
        }
        let game = player.join(&room).await;
        if game["phase"] == "playing" {
            let hint = player.ask(json!({"type": "hint"}), json!({"type": "hint"})).await;
            for clue in game["guesses"].as_array().unwrap().iter().filter(|it| it["seat"] == 0) {
                let feedback = code(&clue["code"]).score(code(&hint["guess"]));
                assert!(clue["a"] == feedback.a && clue["b"] == feedback.b, "{hint} in {game}");
            }
        }
    }
}
