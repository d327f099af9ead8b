//! A released client's opponent may use all that has been added since.

use serde_json::json;

use crate::socket::Old;
use crate::support::{Client, Server};

/// Mei has a released client, and Jun a present one.
#[tokio::test]
async fn a_released_client_can_read_all_that_a_newer_opponent_does() {
    let server = Server::start();
    let mut mei = Old::hello(&server, "Mei").await;
    let hello = json!({"protocol": 2, "name": "Jun"});
    let mut jun = Client::connect(&server.address).await.hello(hello).await;
    jun.ask(json!({"type": "history", "live": true}), json!({"type": "history"})).await;
    let create = r#"{"type":"create","first":"me","equal_turns":false}"#;
    let room = mei.ask(create, json!({"type": "room"})).await["room"].clone();
    jun.join(room.as_str().unwrap()).await;

    let renamed = json!({"seats": [{}, {"name": "小俊"}]});
    jun.ask(json!({"type": "rename", "name": "小俊"}), renamed).await;
    jun.send(json!({"type": "secret", "code": "1234"})).await;
    mei.ask(r#"{"type":"secret"}"#, json!({"phase": "playing"})).await;
    mei.ask(r#"{"type":"guess","code":"1234"}"#, json!({"phase": "finished"})).await;

    jun.finished().await;
    let offer = |stands| json!({"seats": [{}, {"rematch": stands}]});
    jun.ask(json!({"type": "rematch"}), offer(true)).await;
    let last = jun.ask(json!({"type": "withdraw_rematch"}), offer(false)).await;
    mei.expect(json!({"seq": last["seq"]})).await;

    let won = json!({"room": room, "result": {"winner": 0}});
    mei.ask(r#"{"type":"history"}"#, json!({"finished": [won]})).await;
    mei.send(r#"{"type":"leave"}"#).await;
    let whole =
        json!({"seq": last["seq"], "result": {"winner": 0}, "seats": [{}, {"name": "小俊"}]});
    mei.ask(&json!({"type": "join", "room": room}).to_string(), whole).await;

    jun.send(json!({"type": "dismiss", "room": room})).await;
    jun.ask(json!({"type": "forget"}), json!({"type": "forgotten"})).await;
    mei.expect(json!({"result": {"winner": 0}, "seats": [{}, {"name": "(removed)"}]})).await;
}
