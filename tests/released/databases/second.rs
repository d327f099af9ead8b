//! The databases of 0.2.0, whose story is in `making.rs`.

use serde_json::{Value, json};

use super::Released;
use super::making::{DAY, RACES};
use crate::release::{Release, SECOND};
use crate::support::postgres;

#[tokio::test]
async fn a_sqlite_file_opens_whole_and_plays_on() {
    Released::sqlite(Release::named(SECOND)).await.check_second().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_dump_opens_whole_and_plays_on() {
    Released::postgres(Release::named(SECOND)).await.check_second().await;
}

impl Released {
    pub(super) async fn check_second(&mut self) {
        self.renew_subscription();
        self.opens_whole().await;
        self.duels_go_on().await;
        self.races_go_on().await;
        self.dailies_go_on().await;
    }

    /// It would have lapsed by now, and its stand-in service had another port.
    fn renew_subscription(&self) {
        let (endpoint, database) = (self.push.endpoint("/ada"), &self.server.database);
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis();
        let sql = format!("UPDATE subscriptions SET endpoint = '{endpoint}', renewed_ms = {now}");
        if database.starts_with("postgres") {
            postgres::sql(database, &sql);
        } else {
            rusqlite::Connection::open(database).unwrap().execute_batch(&sql).unwrap();
        }
    }

    async fn duels_go_on(&mut self) {
        let guess = |code| json!({"type": "guess", "code": code}).to_string();
        let (mut mei, view) = self.sit("a duel in play", 0).await;
        mei.ask(&guess("1243"), json!({"type": "guessed", "turn": 2, "a": 2, "b": 2})).await;
        let push = self.push.next().await;
        assert_eq!((&push.message["room"], &push.message["lang"]), (&view["room"], &json!("ja")));
        assert_eq!(push.key, self.record["push"]["key"]);

        let (mut mei, _) = self.sit("a duel from one", 0).await;
        mei.ask(&guess("120"), json!({"code": "invalid_code"})).await;
        mei.ask(&guess("123"), json!({"result": {"winner": 0, "reason": "solved"}})).await;
        let score = json!({"opponents": [{"name": "Jun", "won": 2, "lost": 0}]});
        mei.ask(r#"{"type":"record"}"#, score).await;
    }

    /// Each unfinished race is one move behind the finished one.
    async fn races_go_on(&self) {
        for (game, _, [_, last]) in RACES {
            let (mut mei, view) = self.sit(&format!("{game} in play"), 0).await;
            assert!(view["remaining_ms"].as_u64().unwrap() > 86_000_000, "{view}");
            let play = json!({"type": "play", "room": view["room"], "from": 1, "moves": [last]});
            let lane = &self.record["games"][format!("{game} finished")]["lanes"][0];
            mei.ask(&play.to_string(), json!({"type": "played", "board": lane["board"]})).await;
            let end = json!({"phase": "finished", "lanes": [{"place": 1, "score": lane["score"]}]});
            mei.ask(r#"{"type":"finish"}"#, end).await;
            let record = mei.ask(r#"{"type":"record"}"#, json!({"type": "record"})).await;
            let latest = &record["races"][0];
            // The puzzles are Mei's own, and only a race that 0.2.0 opened counts such a win.
            let stored = self.record["players"][0]["record"]["races"].as_array().unwrap();
            let won = stored.iter().filter(|it| it["game"] == game).map(|it| &it["won"]);
            let won: u64 = won.filter_map(Value::as_u64).sum();
            assert_eq!((&latest["game"], &latest["won"]), (&json!(game), &json!(2 * won)));
        }
    }

    async fn dailies_go_on(&self) {
        let daily = |game| json!({"type": "daily", "game": game, "date": DAY});
        let room = |story: &str| -> Value { self.record["games"][story]["room"].clone() };
        let mut mei = self.player(&json!("Mei")).await;
        let attempt = json!({"room": room("a daily puzzle in play"), "phase": "playing"});
        mei.ask(&daily("slide").to_string(), attempt).await;
        mei.ask(r#"{"type":"hint"}"#, json!({"type": "race_hint", "moves": 0})).await;

        let secret = self.record["games"]["a solved daily puzzle"]["solution"].as_str().unwrap();
        let mut newcomer = self.server.racer("Kim").await;
        let race = newcomer.ask(daily("codes"), json!({"phase": "playing"})).await;
        newcomer.play(race["room"].as_str().unwrap(), 0, &[secret]).await;
        newcomer.phase("finished").await;
        let results = self.server.get(&format!("/api/daily/codes/{DAY}")).await.json();
        assert_eq!((&results["players"], &results["scores"]), (&json!(3), &json!([[1, 2]])));
    }
}
