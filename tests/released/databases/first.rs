//! The databases of 0.1.0, with every kind of event, room and ending. It was stopped once and
//! killed at the end, so the last games are only in SQLite's `-wal` file, and the PostgreSQL dump
//! holds a dead node with its players and a queue ticket.
//! Hosts' secrets are 5678, and guests' 1234.

use serde_json::{Value, json};

use super::Released;
use crate::release::{FIRST, Release};
use crate::support::{Client, stored};

#[tokio::test]
async fn a_sqlite_file_left_by_a_crash_opens_whole_and_plays_on() {
    Released::sqlite(Release::named(FIRST)).await.check_first().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_dump_opens_whole_and_plays_on() {
    Released::postgres(Release::named(FIRST)).await.check_first().await;
}

impl Released {
    async fn check_first(mut self) {
        self.opens_whole().await;
        self.has_records().await;
        self.plays_on().await;
        self.names_nobody_who_lost_a_seat();
    }

    /// No list leads to such a room, so `forget` would leave the name there.
    fn names_nobody_who_lost_a_seat(&mut self) {
        let erased = r#"SELECT count(*) FROM log WHERE seq = 1 AND events LIKE '%"sat":[1,%(removed)%'
                        AND room IN (SELECT room FROM log WHERE events LIKE '%vacated%')"#;
        assert_eq!(stored(&mut self.server, erased), "1");
        let all = "SELECT count(*) FROM log WHERE events LIKE '%(removed)%'";
        assert_eq!(stored(&mut self.server, all), "1");
    }

    /// Of their nine duels, Mei won one against a stand-in and lost two to a claim.
    async fn has_records(&self) {
        for (at, other, won, lost) in [(0, "小明", 3, 4), (1, "Mei", 4, 3)] {
            let hello = self.record["players"][at]["hello"].clone();
            let mut player = Client::connect(&self.server.address).await.hello(hello).await;
            let score = json!({"name": other, "won": won, "lost": lost, "drawn": 2});
            player.ask(json!({"type": "record"}), json!({"opponents": [score]})).await;
        }
    }

    async fn plays_on(&self) {
        let guess = |code| json!({"type": "guess", "code": code}).to_string();
        let secret = r#"{"type":"secret","code":"1234"}"#;

        let (mut guest, view) = self.sit("a last chance", 1).await;
        assert!(view["remaining_ms"].as_u64().unwrap() > 86_000_000, "{view}");
        guest.ask(&guess("5678"), json!({"result": {"reason": "both_solved"}})).await;

        let (mut guest, _) = self.sit("a rematch on offer", 1).await;
        let next = json!({"seq": 1, "first": 1, "series": {"wins": [1, 0]}});
        guest.ask(r#"{"type":"rematch"}"#, next).await;

        let (mut guest, view) = self.sit("a stand-in that chose the secret", 1).await;
        assert_eq!(view["seats"][1]["bot"], Value::Null);
        let (mut host, _) = self.sit("a stand-in that chose the secret", 0).await;
        host.send(&guess(view["seats"][1]["secret"].as_str().unwrap())).await;
        guest.expect(json!({"type": "guessed", "seat": 0, "turn": 2, "a": 4})).await;

        let (mut guest, _) = self.sit("one secret set", 1).await;
        guest.ask(secret, json!({"phase": "playing"})).await;

        let (mut host, view) = self.sit("an invitation", 0).await;
        let mut friend = self.server.player("Kim").await;
        friend.join(view["room"].as_str().unwrap()).await;
        friend.send(json!({"type": "secret"})).await;
        host.expect(json!({"phase": "playing", "seats": [{"secret": "5678"}]})).await;

        let first = self.record["games"]["strangers in play"]["next"].as_u64().unwrap();
        let (mut stranger, _) = self.sit("strangers in play", first as usize).await;
        stranger.ask(&guess("9012"), json!({"type": "guessed", "turn": 1})).await;

        let (mut host, _) = self.sit("a rematch with a stand-in", 0).await;
        host.ask(&guess("9012"), json!({"type": "guessed", "seat": 0, "turn": 2})).await;
        let (mut host, _) = self.sit("a bot in a vacated seat", 0).await;
        host.ask(&guess("13579"), json!({"type": "guessed", "seat": 1})).await;
    }
}
