//! Every request of the first release, as its clients spell it.

use futures_util::SinkExt;
use serde_json::{Value, json};

use crate::release::{FIRST, Release};
use crate::support::{Client, Server, eventually};

/// A released client: all that it hears must fit the released schema.
pub struct Old {
    pub client: Client,
    release: Release,
    checked: usize,
}

impl Old {
    pub async fn connect(server: &Server) -> Self {
        Self::of(Release::named(FIRST), server).await
    }

    pub async fn of(release: Release, server: &Server) -> Self {
        Self { client: Client::connect(&server.address).await, release, checked: 0 }
    }

    pub async fn hello(server: &Server, name: &str) -> Self {
        let mut old = Self::connect(server).await;
        let hello = format!(r#"{{"type":"hello","name":"{name}"}}"#);
        old.client.welcome = old.ask(&hello, json!({"type": "welcome", "protocol": 2})).await;
        old
    }

    pub async fn send(&mut self, request: &str) {
        self.client.socket.send(request.into()).await.unwrap();
    }

    pub async fn expect(&mut self, pattern: Value) -> Value {
        let message = self.client.expect(pattern).await;
        self.release.check("Message", &self.client.seen[self.checked..]);
        self.checked = self.client.seen.len();
        message
    }

    pub async fn ask(&mut self, request: &str, pattern: Value) -> Value {
        self.send(request).await;
        self.expect(pattern).await
    }

    async fn refused(&mut self, request: &str, code: &str) {
        self.ask(request, json!({"type": "error", "code": code})).await;
    }

    async fn create(&mut self, request: &str) -> String {
        let room = self.ask(request, json!({"type": "room", "seq": 1, "you": 0})).await;
        room["room"].as_str().unwrap().to_owned()
    }

    /// Also checks whatever else the server had to say.
    async fn history(&mut self, pattern: Value) {
        self.ask(r#"{"type":"history"}"#, pattern).await;
    }
}

fn join(room: &str) -> String {
    format!(r#"{{"type":"join","room":"{room}"}}"#)
}

/// Mei, whose secret is 5678, is to move against Jun, whose secret is 1234.
async fn duel(server: &Server) -> (Old, Old, String) {
    let (mut mei, mut jun) = (Old::hello(server, "Mei").await, Old::hello(server, "Jun").await);
    let room = mei.create(r#"{"type":"create","first":"me"}"#).await;
    jun.ask(&join(&room), json!({"phase": "secrets", "you": 1})).await;
    mei.send(r#"{"type":"secret","code":"5678"}"#).await;
    jun.ask(r#"{"type":"secret","code":"1234"}"#, json!({"phase": "playing"})).await;
    mei.expect(json!({"phase": "playing", "next": 0})).await;
    (mei, jun, room)
}

#[tokio::test]
async fn friends_duel_before_a_watcher_and_play_again() {
    let server = Server::start();
    let (mut mei, mut jun, room) = duel(&server).await;
    let mut ada = Old::hello(&server, "Ada").await;
    let link = format!(r#"{{"type":"watch","room":"https://example.org/r/{room}"}}"#);
    ada.ask(&link, json!({"room": room, "you": null})).await;

    let guessed = json!({"type": "guessed", "seat": 0, "turn": 1, "a": 1, "b": 2, "next": 1});
    for _resent in 0..2 {
        mei.ask(r#"{"type":"guess","code":"１ ３ ２ ０","turn":1}"#, guessed.clone()).await;
    }
    jun.ask(r#"{"type":"guess","code":"5678"}"#, json!({"seat": 1, "a": 4})).await;
    let end = json!({"phase": "finished", "result": {"winner": 1, "reason": "solved"},
        "seats": [{"secret": "5678"}, {"secret": "1234"}], "series": {"wins": [0, 1]}});
    for reader in [&mut mei, &mut jun, &mut ada] {
        reader.expect(end.clone()).await;
    }

    mei.ask(r#"{"type":"rematch"}"#, json!({"seats": [{"rematch": true}]})).await;
    let next = jun.ask(r#"{"type":"rematch"}"#, json!({"seq": 1, "first": 1})).await;
    ada.expect(json!({"rematch_room": next["room"]})).await;
    mei.expect(json!({"room": next["room"]})).await;
    mei.ask(r#"{"type":"resign"}"#, json!({"result": {"winner": 1, "reason": "resigned"}})).await;
    let games = json!([{"room": next["room"]}, {"room": room, "opponent": "Jun", "turns": 1}]);
    mei.history(json!({"unfinished": [], "finished": games, "more": false})).await;
    jun.ask(r#"{"type":"history","offset":1}"#, json!({"finished": [{"room": room}]})).await;
    ada.ask(r#"{"type":"ping"}"#, json!({"type": "pong"})).await;
}

#[tokio::test]
async fn a_token_brings_a_player_back_and_a_second_hello_renames_them() {
    let server = Server::start();
    let (mei, _jun, room) = duel(&server).await;
    let (token, id) = (&mei.client.welcome["token"], &mei.client.welcome["player"]["id"]);
    let mut again = Old::connect(&server).await;
    let welcome = json!({"protocol": 2, "player": {"id": id}, "rooms": [room]});
    again.ask(&format!(r#"{{"type":"hello","token":{token}}}"#), welcome).await;
    let renamed = json!({"protocol": 2, "player": {"id": id, "name": "小美"}});
    again.ask(r#"{"type":"hello","name":"小美","token":null}"#, renamed).await;
    again.ask(&join(&room.to_lowercase()), json!({"you": 0, "seats": [{"secret": "5678"}]})).await;
}

#[tokio::test]
async fn every_key_of_create_is_obeyed() {
    let server = Server::start();
    let mut mei = Old::hello(&server, "Mei").await;
    let rules = json!({"length": 3, "symbols": 16, "repeats": true, "leading_zero": false});
    mei.ask(
        r#"{"type":"create","opponent":"friend","first":"opponent","equal_turns":false,
            "turn_seconds":600,"rules":{"length":3,"symbols":16,"repeats":true,"leading_zero":false}}"#,
        json!({"kind": "friend", "phase": "waiting", "first": 1, "equal_turns": false,
            "turn_seconds": 600, "rules": rules}),
    )
    .await;
    mei.ask(r#"{"type":"add_bot"}"#, json!({"seats": [{}, {"bot": "medium"}]})).await;
    mei.ask(
        r#"{"type":"create","opponent":"none","level":null,"rules":null,"first":"random",
            "equal_turns":null,"turn_seconds":null}"#,
        json!({"kind": "solo", "phase": "playing"}),
    )
    .await;
    for level in ["easy", "medium", "hard", "master"] {
        let create = format!(r#"{{"type":"create","opponent":"bot","level":"{level}"}}"#);
        mei.ask(&create, json!({"kind": "bot", "seats": [{}, {"bot": level}]})).await;
    }
    mei.ask(r#"{"type":"secret"}"#, json!({"phase": "playing"})).await;
}

#[tokio::test]
async fn a_puzzle_is_solved_from_hints() {
    let server = Server::start();
    let mut mei = Old::hello(&server, "Mei").await;
    mei.create(r#"{"type":"create","opponent":"none","rules":{"length":3}}"#).await;
    loop {
        let hint = mei.ask(r#"{"type":"hint"}"#, json!({"type": "hint", "exact": true})).await;
        let guess = format!(r#"{{"type":"guess","code":{}}}"#, hint["guess"]);
        if mei.ask(&guess, json!({"type": "guessed"})).await["a"] == 3 {
            break;
        }
    }
    mei.history(json!({"finished": [{"kind": "solo", "result": {"reason": "solved"}}]})).await;
}

#[tokio::test]
async fn the_queue_gives_a_stranger_or_a_bot_and_can_be_left() {
    let server = Server::start();
    let (mut mei, mut jun) = (Old::hello(&server, "Mei").await, Old::hello(&server, "Jun").await);
    mei.ask(r#"{"type":"queue"}"#, json!({"type": "queued", "bot_after_ms": 15000})).await;
    mei.send(r#"{"type":"leave"}"#).await;
    mei.refused(r#"{"type":"resign"}"#, "not_in_room").await;
    let bot = json!({"type": "room", "seats": [{}, {"bot": "hard"}]});
    jun.ask(r#"{"type":"queue","level":"hard","bot_after_seconds":0.1}"#, bot).await;

    for player in [&mut mei, &mut jun] {
        let queue = r#"{"type":"queue","rules":{"length":5},"bot_after_seconds":null}"#;
        player.ask(queue, json!({"type": "queued", "bot_after_ms": null})).await;
    }
    let room = mei.expect(json!({"kind": "stranger", "rules": {"length": 5}})).await;
    jun.expect(json!({"room": room["room"]})).await;
}

#[tokio::test]
async fn one_who_keeps_the_game_waiting_can_be_replaced() {
    let server = Server::with("grace_seconds = 1");
    let request = r#"{"type":"add_bot","level":"easy"}"#;
    let outcome = json!({"seats": [{}, {"bot": "easy", "stand_in": true}]});
    let (mut mei, mut jun, room) = duel(&server).await;
    mei.ask(r#"{"type":"guess","code":"0123","turn":1}"#, json!({"next": 1})).await;
    mei.refused(request, "not_allowed").await;
    jun.send(r#"{"type":"leave"}"#).await;
    let away = mei.expect(json!({"seats": [{}, {"online": false}]})).await;
    assert!(away["seats"][1]["grace_ms"].is_u64(), "{away}");
    eventually("the grace period ends", async || {
        mei.ask(&join(&room), json!({"type": "room"})).await["seats"][1]["grace_ms"] == 0
    })
    .await;
    mei.ask(request, outcome).await;
    mei.history(json!({"type": "history"})).await;
}

#[tokio::test]
async fn refusals_keep_their_codes() {
    let server = Server::start();
    let (mut mei, mut jun, room) = duel(&server).await;
    let mut ada = Old::connect(&server).await;
    for (request, code) in [
        (r#"{"type":"create"}"#, "hello_required"),
        (r#"{"type":"hello","token":"nonsense"}"#, "invalid_token"),
        (r#"{"type":"hello","name":"a\nb"}"#, "invalid_name"),
        ("[]", "bad_message"),
    ] {
        ada.refused(request, code).await;
    }
    ada.ask(r#"{"type":"hello"}"#, json!({"protocol": 2})).await;
    for (request, code) in [
        (r#"{"type":"dance"}"#, "bad_message"),
        (r#"{"type":"create","rules":{"length":11}}"#, "invalid_rules"),
        (r#"{"type":"create","turn_seconds":1}"#, "invalid_rules"),
        (&join("ZZZZZZ"), "no_such_room"),
        (&join(&room), "room_full"),
        (r#"{"type":"hint"}"#, "not_in_room"),
    ] {
        ada.refused(request, code).await;
    }
    ada.send(&format!(r#"{{"type":"watch","room":"{room}"}}"#)).await;
    ada.refused(r#"{"type":"resign"}"#, "not_seated").await;
    jun.refused(r#"{"type":"guess","code":"0123"}"#, "not_your_turn").await;
    mei.refused(r#"{"type":"guess","code":"0123","turn":2}"#, "stale_turn").await;
    mei.refused(r#"{"type":"rematch"}"#, "wrong_phase").await;
    mei.refused(r#"{"type":"hint"}"#, "not_allowed").await;
    let repeated =
        json!({"code": "invalid_code", "reason": "repeated_symbol", "symbol": "3", "id": [7]});
    mei.ask(r#"{"type":"guess","code":"3312","id":[7]}"#, repeated).await;
}
