use serde_json::{Value, json};

use crate::server;
use crate::support::{Client, duel};

/// The type, seat and `next` of each message that has come, whose `seq`s must rise.
async fn told(client: &mut Client) -> Value {
    client.drain().await;
    let news = |it: &Value| it["type"] == "guessed" || it["type"] == "moved";
    let news: Vec<_> = client.seen.drain(..).filter(news).collect();
    assert!(news.is_sorted_by(|one, next| one["seq"].as_u64() < next["seq"].as_u64()), "{news:?}");
    news.iter().map(|it| json!([it["type"], it["seat"], it["next"]])).collect()
}

#[tokio::test]
async fn each_player_is_told_of_an_alternating_game_in_which_they_start() {
    let server = server();
    let (mut mei, mut jun, room) = duel(&server, json!({"together": true})).await;
    let mut watcher = server.player("Ada").await;
    watcher.watch(&room).await;
    let answer = jun.guess("5678", 1).await;
    assert_eq!(answer["a"], 4);
    let view = mei.join(&room).await;
    assert_eq!(
        json!([view["next"], view["guesses"], view["seats"][1]["moved"]]),
        json!([0, [], true])
    );
    mei.guess("9012", 1).await;
    assert_eq!(mei.finished().await["result"], json!({"winner": 1, "reason": "solved"}));

    let round = json!([["moved", 1, null], ["guessed", 0, 1], ["guessed", 1, null]]);
    assert_eq!((&told(&mut mei).await, &told(&mut watcher).await), (&round, &round));
    assert_eq!(told(&mut jun).await, json!([["guessed", 1, 0], ["guessed", 0, null]]));
    assert_eq!(jun.guess("5678", 1).await, answer);
}

#[tokio::test]
async fn a_review_blames_nobody_for_a_last_chance_that_they_could_not_know_of() {
    let server = server();
    let (mut mei, mut jun, room) = duel(&server, json!({"together": true})).await;
    mei.guess("1234", 1).await;
    jun.guess("9012", 1).await;
    let review = server.get(&format!("/api/games/{room}/review")).await.json();
    assert_eq!(review["guesses"][1]["why"], "solvers_move");
}

#[tokio::test]
async fn settings_under_which_there_is_no_game_are_refused() {
    let server = server();
    let mut mei = server.player("Mei").await;
    for (mut request, named) in [
        (json!({"together": true, "equal_turns": false}), "equal_turns"),
        (json!({"together": true, "opponent": "none"}), "opponent"),
        (json!({"head_start": [1, 0], "opponent": "none"}), "opponent"),
        (json!({"head_start": [1, 1]}), "head_start"),
        (json!({"head_start": [0, 4_000_000_000u32]}), "head_start"),
    ] {
        request["type"] = "create".into();
        let error = mei.refused(request, "invalid_rules").await;
        assert!(error["message"].as_str().unwrap().contains(named), "{error}");
    }
}

/// It does as the client of the docs does, which knows only alternating turns.
#[tokio::test]
async fn a_program_that_guesses_whenever_it_is_next_plays_the_bot_to_the_end() {
    let server = server();
    for head_start in [[0, 0], [2, 0], [0, 2]] {
        let mut mei = server.player("Mei").await;
        let rules = json!({"length": 2, "symbols": 5});
        mei.create(
            json!({"opponent": "bot", "rules": rules, "together": true, "head_start": head_start}),
        )
        .await;
        let mut codes =
            (0..25).filter(|it| it / 5 != it % 5).map(|it| format!("{}{}", it / 5, it % 5));
        let (mut message, mut turn) = (mei.ask(json!({"type": "secret"}), json!({})).await, 0);
        while message["phase"] != "finished" {
            assert_ne!(message["type"], "error", "{message}");
            if message["next"] == 0 {
                turn += 1;
                mei.send(json!({"type": "guess", "code": codes.next(), "turn": turn})).await;
            }
            message = mei.read().await.unwrap();
        }
        let guessed = mei.seen.iter().filter(|it| it["type"] == "guessed").count();
        assert_eq!(message["guesses"].as_array().unwrap().len(), guessed);
    }
}
