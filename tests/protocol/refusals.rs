use futures_util::SinkExt;
use serde_json::json;

use crate::server;
use crate::support::{Client, duel};

#[tokio::test]
async fn a_wrong_code_is_refused_with_its_cause_and_costs_no_turn() {
    let server = server();
    let (mut host, _guest, _) = duel(&server, json!({"rules": {"leading_zero": false}})).await;
    for (code, reason, symbol) in [
        ("1123", "repeated_symbol", json!("1")),
        ("O123", "unknown_symbol", json!("O")),
        ("12½4", "unknown_symbol", json!("½")),
        ("12345", "wrong_length", json!(null)),
        ("", "wrong_length", json!(null)),
        ("0123", "leading_zero", json!(null)),
    ] {
        let error = host
            .refused(json!({"type": "guess", "code": code, "id": [code]}), "invalid_code")
            .await;
        assert_eq!(
            [&error["reason"], &error["symbol"], &error["id"]],
            [&json!(reason), &symbol, &json!([code])]
        );
    }
    assert_eq!(host.guess("9234", 1).await["a"], 3);
}

#[tokio::test]
async fn a_malformed_request_names_its_cause_and_leaves_the_room_followed() {
    let server = server();
    let (mut host, _guest, _) = duel(&server, json!({})).await;
    for (mut request, code, cause) in [
        (json!({"type": "dance"}), "bad_message", "dance"),
        (json!({"type": 10}), "bad_message", "integer"),
        (json!({"code": "0123"}), "bad_message", "type"),
        (json!({"type": "guess"}), "bad_message", "code"),
        (json!({"type": "guess", "code": 1234}), "bad_message", "string"),
        (json!({"type": "create", "level": "god"}), "bad_message", "master"),
        (json!({"type": "queue", "bot_after_seconds": -1}), "bad_message", "bot_after_seconds"),
        (json!({"type": "create", "rules": {"lenght": 5}}), "invalid_rules", "lenght"),
        (json!({"type": "queue", "rules": []}), "invalid_rules", "map"),
        (json!({"type": "create", "rules": {"length": 11}}), "invalid_rules", "2 to 10"),
        (json!({"type": "create", "rules": {"symbols": 3}}), "invalid_rules", "without repeats"),
        (json!({"type": "create", "turn_seconds": 4}), "invalid_rules", "turn_seconds"),
        (json!({"type": "join", "room": "ZZZZZZ"}), "no_such_room", "no room"),
        (json!({"type": "watch", "room": "'; DROP TABLE log"}), "no_such_room", "six letters"),
    ] {
        request["id"] = 7.into();
        let error = host.refused(request, code).await;
        assert!(error["message"].as_str().unwrap().contains(cause) && error["id"] == 7, "{error}");
    }
    for frame in ["{not json".into(), "[]".into(), "[".repeat(4000).into(), b"{}".to_vec().into()] {
        host.socket.send(frame).await.unwrap();
        host.expect(json!({"code": "bad_message"})).await;
    }
    host.ask(json!({"type": "guess", "code": "0123", "mood": "good"}), json!({"turn": 1})).await;
}

#[tokio::test]
async fn hello_comes_first_with_a_fit_name_and_a_real_token() {
    let server = server();
    let mut client = Client::connect(&server.address).await;
    client.refused(json!({"type": "create"}), "hello_required").await;
    for name in ["", "  ", "a\nb", "\u{1b}[31m", "a\u{202e}b", &"名".repeat(33)] {
        client.refused(json!({"type": "hello", "name": name}), "invalid_name").await;
    }
    let token = server.player("Jun").await.welcome["token"].as_str().unwrap().to_owned();
    for wrong in ["", "abc", &token[1..], &"0".repeat(token.len())] {
        client.refused(json!({"type": "hello", "token": wrong}), "invalid_token").await;
    }

    let name = format!("<b>'\"{}", "名".repeat(27));
    let mut client = client.hello(json!({"name": name})).await;
    client.refused(json!({"type": "guess", "code": "0123"}), "not_in_room").await;
    client.refused(json!({"type": "hello", "token": token}), "not_allowed").await;
    let room = client.create(json!({})).await;
    assert_eq!(server.get(&format!("/api/games/{room}")).await.json()["seats"][0]["name"], name);
    let id = client.welcome["player"]["id"].clone();
    client
        .ask(json!({"type": "hello", "name": "Mei"}), json!({"player": {"id": id, "name": "Mei"}}))
        .await;
}

#[tokio::test]
async fn whole_numbers_may_have_a_point_and_a_wrong_value_is_named_by_its_key() {
    let server = server();
    let mut mei = server.player("Mei").await;
    mei.create(json!({"opponent": "none", "turn_seconds": 60.0, "rules": {"length": 5.0}})).await;
    let guess = |turn| json!({"type": "guess", "code": "01234", "turn": turn});
    mei.ask(guess(json!(1.0)), json!({"type": "guessed", "turn": 1})).await;
    for (request, key) in [
        (guess(json!(1.5)), "turn: "),
        (json!({"type": "guess", "code": 1234, "turn": 2}), "code: "),
        (json!({"type": "create", "first": "you"}), "first: "),
        (json!({"type": "create", "rules": {"repeats": "yes"}}), "rules: repeats: "),
    ] {
        let error = mei.ask(request, json!({"type": "error"})).await;
        assert!(error["message"].as_str().unwrap().starts_with(key), "{error}");
    }
}

#[tokio::test]
async fn a_name_must_show_as_something_and_a_default_one_follows_the_language() {
    let server = server();
    let mut client = crate::support::Client::connect(&server.address).await;
    for name in ["\u{3164}", "\u{2800} \u{200B}", "\u{FFA0}\u{115F}", "\u{FE0F}"] {
        client.refused(json!({"type": "hello", "name": name}), "invalid_name").await;
    }
    let client = client.hello(json!({"name_prefix": "玩家"})).await;
    assert!(client.welcome["player"]["name"].as_str().unwrap().starts_with("玩家 "));
}
