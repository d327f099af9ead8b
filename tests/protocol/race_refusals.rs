use serde_json::json;

use crate::server;
use crate::support::race;

#[tokio::test]
async fn a_race_that_cannot_be_held_is_refused_with_the_cause() {
    let server = server();
    let mut host = server.racer("Mei").await;
    for (mut keys, cause) in [
        (json!({"game": "chess"}), "the games are codes"),
        (json!({"options": {"grade": "easy"}}), "grade"),
        (json!({"options": {"rules": {"colours": 6}}}), "colours"),
        (json!({"options": {"rules": {"length": 11}}}), "options"),
        (json!({"puzzle": "12x4"}), "'x'"),
        (json!({"puzzle": "1123", "options": {"rules": {"repeats": false}}}), "more than once"),
        (json!({"seats": 51}), "seats"),
        (json!({"seats": 2, "bots": ["easy", "easy"]}), "bots"),
        (json!({"seconds": 0}), "seconds"),
    ] {
        keys["type"] = "create_race".into();
        keys.as_object_mut().unwrap().entry("game").or_insert("codes".into());
        let error = host.refused(keys, "invalid_rules").await;
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    host.ask(json!({"type": "history"}), json!({"races": []})).await;
    host.create_race(json!({"puzzle": "a0 0f1"})).await;
    let implied = json!({"length": 5, "symbols": 16, "repeats": true, "leading_zero": true});
    assert_eq!(host.seen.last().unwrap()["options"]["rules"], implied);
}

#[tokio::test]
async fn the_lobby_is_the_hosts_to_run() {
    let server = server();
    let (mut host, mut guest) = (server.racer("Mei").await, server.racer("Jun").await);
    let room = host.create_race(json!({})).await;
    guest.join_race(&room).await;
    for kind in ["start", "finish", "lock", "remove", "add_bot", "rematch"] {
        assert_eq!(
            guest.refused(json!({"type": kind, "lane": 0}), "not_allowed").await["reason"],
            "host_only"
        );
    }
    guest
        .refused(json!({"type": "play", "room": room, "from": 0, "moves": ["1234"]}), "wrong_phase")
        .await;
    guest.refused(json!({"type": "guess", "code": "1234"}), "not_allowed").await;
    host.ask(json!({"type": "lock"}), json!({"locked": true})).await;
    let mut late = server.racer("Ada").await;
    assert_eq!(
        late.refused(json!({"type": "join", "room": room}), "not_allowed").await["reason"],
        "locked"
    );
    assert_eq!(server.again(&guest).await.join_race(&room).await["you"], 1);
    host.ask(json!({"type": "lock", "locked": false}), json!({"locked": false})).await;
    assert_eq!(late.join_race(&room).await["you"], 2);
}

#[tokio::test]
async fn bad_moves_change_nothing() {
    let server = server();
    let ([mut one, mut two], room) = race([&server; 2], json!({})).await;
    let play = |moves| json!({"type": "play", "room": room, "from": 0, "moves": moves});
    let error = one.refused(play(vec!["1234", "1123"]), "invalid_move").await;
    assert_eq!((&error["reason"], &error["symbol"]), (&json!("repeated_symbol"), &json!("1")));
    assert_eq!(
        one.refused(play(vec!["0427", "1234"]), "invalid_move").await["reason"],
        "after_finish"
    );
    one.refused(play(vec!["1234"; 65]), "bad_message").await;
    one.refused(play(vec![]), "bad_message").await;
    one.refused(
        json!({"type": "play", "room": "ZZZZZZ", "from": 0, "moves": ["1234"]}),
        "not_in_room",
    )
    .await;
    one.refused(json!({"type": "hint"}), "not_allowed").await;
    two.ask(json!({"type": "watch", "room": room}), json!({"type": "race", "board": null})).await;
    two.refused(play(vec!["1234"]), "not_seated").await;
    one.play(&room, 0, &["0427"]).await;
    one.refused(json!({"type": "play", "room": room, "from": 1, "moves": ["1234"]}), "wrong_phase")
        .await;
    assert_eq!(server.get(&format!("/api/races/{room}/review?lane=0")).await.status, 409);
}

#[tokio::test]
async fn whatever_a_hello_says_of_versions_it_gets_the_whole_protocol() {
    let server = server();
    let mut host = server.player("Mei").await;
    let race = host.create_race(json!({})).await;
    let duel = host.create(json!({"rules": {"length": 3, "symbols": 9, "from_one": true}})).await;
    for protocol in [json!(null), json!(1), json!(99), json!("two")] {
        let hello = json!({"token": host.welcome["token"], "protocol": protocol});
        let mut tab = crate::support::Client::connect(&server.address).await.hello(hello).await;
        assert_eq!(tab.welcome["protocol"], 2);
        assert_eq!(tab.welcome["rooms"], json!([race, duel]));
        let lists = json!({"unfinished": [{"room": duel}], "races": [{"room": race}]});
        tab.ask(json!({"type": "history"}), lists).await;
    }
}

#[tokio::test]
async fn a_route_for_one_kind_of_room_refuses_the_other() {
    let server = server();
    let mut host = server.player("Mei").await;
    let (race, duel) = (host.create_race(json!({})).await, host.create(json!({})).await);
    for path in [format!("/api/games/{race}"), format!("/api/races/{duel}")] {
        assert_eq!(server.get(&path).await.json()["code"], "unsupported_game");
    }
}
