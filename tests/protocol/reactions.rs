use serde_json::{Value, json};

use crate::server;
use crate::support::duel;

fn react(reaction: &str) -> Value {
    json!({"type": "react", "reaction": reaction})
}

#[tokio::test]
async fn a_seat_has_three_between_its_guesses_and_the_latest_waits_for_a_friend() {
    let mut server = server();
    let (mut mei, mut jun, room) = duel(&server, json!({})).await;
    let mut watcher = server.player("Ada").await;
    watcher.watch(&room).await;
    watcher.refused(react("wow"), "not_seated").await;
    mei.refused(react("<b>"), "bad_message").await;
    for reaction in ["hello", "thinking", "oops"] {
        mei.send(react(reaction)).await;
        for reader in [&mut mei, &mut jun, &mut watcher] {
            reader.expect(json!({"type": "reacted", "seat": 0, "reaction": reaction})).await;
        }
    }
    assert_eq!(mei.refused(react("wow"), "rate_limited").await["reason"], "reactions");

    server.restart();
    let (mut mei, mut jun) = (server.again(&mei).await, server.again(&jun).await);
    jun.ask(json!({"type": "history"}), json!({"unfinished": [{"reaction": "oops"}]})).await;
    assert_eq!(mei.join(&room).await["seats"][0]["reaction"], "oops");
    mei.guess("9012", 1).await;
    assert_eq!(jun.join(&room).await["seats"][0]["reaction"], Value::Null);
    mei.send(json!({"type": "resign"})).await;
    mei.ask(react("good_game"), json!({"type": "reacted"})).await;
    jun.ask(json!({"type": "history"}), json!({"finished": [{"reaction": "good_game"}]})).await;
}
