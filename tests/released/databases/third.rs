//! The databases of 0.3.0, whose story is in `making.rs`.

use serde_json::json;

use super::Released;
use crate::release::{Release, THIRD};

#[tokio::test]
async fn a_sqlite_file_opens_whole_and_plays_on() {
    Released::sqlite(Release::named(THIRD)).await.check_third().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_dump_opens_whole_and_plays_on() {
    Released::postgres(Release::named(THIRD)).await.check_third().await;
}

impl Released {
    pub(super) async fn check_third(&mut self) {
        self.check_second().await;
        self.later_duels_go_on().await;
        self.later_races_go_on().await;
        self.the_party_goes_on().await;
    }

    async fn later_duels_go_on(&self) {
        let (mut li, view) = self.sit("a duel with a hidden guess", 1).await;
        assert!(!view.to_string().contains(r#""1243""#), "{view}");
        let hidden = json!({"type": "guessed", "seat": 0, "code": "1243"});
        li.ask(r#"{"type":"guess","code":"9876"}"#, hidden).await;

        let (mut li, _) = self.sit("a duel that ended unseen, with a proposal", 1).await;
        li.ask(r#"{"type":"rematch"}"#, json!({"phase": "secrets", "rules": {"length": 5}})).await;
    }

    async fn later_races_go_on(&self) {
        for (story, from, code) in
            [("a clue puzzle that is paused", 0, "042"), ("homework", 1, "0427")]
        {
            let (mut player, view) = self.sit(story, 0).await;
            let play = json!({"type": "play", "room": view["room"], "from": from, "moves": [code]});
            player.ask(&play.to_string(), json!({"lanes": [{"solved": true}]})).await;
        }
    }

    async fn the_party_goes_on(&self) {
        let first = &self.record["games"]["a party's first round"]["room"];
        let join = json!({"type": "join", "room": first});
        let mut latecomer = self.server.racer("Kim").await;
        latecomer.ask(join, json!({"party": first, "round": 2, "lanes": [{"points": 2}]})).await;

        let mut li = self.player(&json!("Li")).await;
        let second = &self.record["games"]["a party's second round"]["room"];
        li.ask(&json!({"type": "join", "room": second}).to_string(), json!({"you": 1})).await;
        li.ask(r#"{"type":"rename","name":"Li"}"#, json!({"reason": "renamed"})).await;
    }
}
