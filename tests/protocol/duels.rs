use serde_json::json;

use crate::server;
use crate::support::{duel, duel_between};

#[tokio::test]
async fn the_other_player_still_gets_the_turn_on_which_the_starter_solves() {
    let server = server();
    let (mut host, mut guest, _) = duel(&server, json!({})).await;
    for (turn, code) in (1..).zip(["9801", "1987", "4201", "9801", "1234"]) {
        let told = host.guess(code, turn).await;
        assert_eq!(told["next"], 1);
        assert_eq!(guest.expect(json!({"type": "guessed"})).await, told);
        assert_eq!(guest.guess("9012", turn).await["next"].is_null(), turn == 5);
    }
    let end = host.finished().await;
    assert_eq!(end["result"], json!({"winner": 0, "reason": "solved"}));
    assert_eq!(end["guesses"][4], json!({"seat": 0, "turn": 3, "code": "4201", "a": 1, "b": 2}));
}

#[tokio::test]
async fn without_equal_turns_the_starter_wins_at_once() {
    let server = server();
    let (mut host, mut guest, _) = duel(&server, json!({"equal_turns": false})).await;
    assert!(host.guess("1234", 1).await["next"].is_null());
    assert_eq!(guest.finished().await["result"]["winner"], 0);
}

#[tokio::test]
async fn repeated_symbols_are_matched_once_each() {
    let server = server();
    let cases = [
        ("1234", "1111", 1, 0),
        ("1234", "1122", 1, 1),
        ("1122", "2211", 0, 4),
        ("1112", "1111", 3, 0),
    ];
    for (secret, guess, a, b) in cases {
        let keys = json!({"rules": {"repeats": true}});
        let (mut host, _guest, _) = duel_between([&server; 2], ["0000", secret], keys).await;
        let told = host.guess(guess, 1).await;
        assert_eq!((&told["a"], &told["b"]), (&json!(a), &json!(b)), "{secret}/{guess}");
    }
}

#[tokio::test]
async fn a_leading_zero_survives_the_wire_a_restart_and_the_review() {
    let mut server = server();
    let (mut host, mut guest, room) = duel_between([&server; 2], ["5678", "0123"], json!({})).await;
    let short = host.refused(json!({"type": "guess", "code": "123"}), "invalid_code").await;
    assert_eq!(short["reason"], "wrong_length");
    host.ask(json!({"type": "guess", "code": "〇 一 ２-3\r\n"}), json!({"code": "0123", "a": 4}))
        .await;
    server.restart();
    guest = server.again(&guest).await;
    assert_eq!(guest.join(&room).await["seats"][1]["secret"], "0123");
    guest.guess("9012", 1).await;
    let review = server.get(&format!("/api/games/{room}/review")).await.json();
    assert_eq!(review["guesses"][0]["code"], "0123");
}

#[tokio::test]
async fn a_guess_sent_again_is_recorded_once_with_the_same_feedback() {
    let server = server();
    let (mut host, mut guest, room) = duel(&server, json!({})).await;
    let told = host.guess("1243", 1).await;
    assert_eq!(host.guess("1243", 1).await, told);
    guest.guess("9012", 1).await;
    assert_eq!(host.guess("1243", 1).await, told);
    host.refused(json!({"type": "guess", "code": "1244", "turn": 1}), "stale_turn").await;
    host.refused(json!({"type": "guess", "code": "1243", "turn": 3}), "stale_turn").await;
    assert!(guest.drain().await.is_empty(), "a repeat goes to the sender alone");
    assert_eq!(guest.join(&room).await["guesses"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn rematches_swap_the_starter_and_keep_the_score() {
    let server = server();
    let (mut host, mut guest, room) = duel(&server, json!({"turn_seconds": 600})).await;
    let mut watcher = server.player("Ada").await;
    watcher.watch(&room).await;
    host.refused(json!({"type": "rematch"}), "wrong_phase").await;
    host.guess("1234", 1).await;
    guest.guess("5678", 1).await;
    assert_eq!(host.finished().await["result"], json!({"winner": null, "reason": "both_solved"}));

    host.send(json!({"type": "rematch"})).await;
    guest.expect(json!({"seats": [{"rematch": true}, {"rematch": false}]})).await;
    let again =
        json!({"phase": "secrets", "first": 1, "turn_seconds": 600, "series": {"draws": 1}});
    let next = guest.ask(json!({"type": "rematch"}), again).await["room"].clone();
    host.expect(json!({"room": next, "you": 0})).await;
    watcher.expect(json!({"room": room, "rematch_room": next})).await;

    guest.send(json!({"type": "resign"})).await;
    assert_eq!(host.finished().await["series"], json!({"wins": [1, 0], "draws": 1}));
}

#[tokio::test]
async fn requests_sent_without_waiting_are_handled_in_order() {
    let server = server();
    let mut player = server.player("Mei").await;
    player
        .send(json!({"type": "create", "opponent": "none", "rules": {"length": 10, "symbols": 16}}))
        .await;
    for code in ["0123456789", "abcdef0123"] {
        player.send(json!({"type": "guess", "code": code})).await;
    }
    player.send(json!({"type": "resign"})).await;
    let end = player.finished().await;
    assert_eq!((&end["kind"], &end["guesses"][1]["code"]), (&json!("solo"), &json!("ABCDEF0123")));
}
