//! Databases that a release wrote. Beside each is what the release last showed of it.

mod first;
mod making;
mod second;
mod third;

use serde_json::{Value, json};

use crate::release::Release;
use crate::socket::Old;
use crate::support::fixture::SETTINGS;
use crate::support::push::PushService;
use crate::support::{Server, postgres};

/// `now` without the keys that were added since `then`. Lists keep their whole length.
fn as_then(now: &Value, then: &Value) -> Value {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => (now.iter())
            .filter_map(|(key, value)| Some((key.clone(), as_then(value, then.get(key)?))))
            .collect(),
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).map(|(now, then)| as_then(now, then)).collect()
        }
        _ => now.clone(),
    }
}

/// Where a watcher finds the room of this `room` or `race` message.
fn route(view: &Value) -> String {
    let kind = if view["type"] == "race" { "races" } else { "games" };
    format!("/api/{kind}/{}", view["room"].as_str().unwrap())
}

/// A server on a copy of a release's database.
struct Released {
    release: Release,
    server: Server,
    /// The only host that the server may send to.
    push: PushService,
    record: Value,
}

impl Released {
    async fn sqlite(release: Release) -> Self {
        let push = PushService::start().await;
        let server = push.prepare(None, SETTINGS);
        for ending in ["db", "db-wal"] {
            let file = release.path(&format!("sqlite.{ending}"));
            if file.exists() {
                std::fs::copy(file, server.path(&format!("games.{ending}"))).unwrap();
            }
        }
        Self { record: release.json("sqlite.json"), release, server, push }
    }

    async fn postgres(release: Release) -> Self {
        let (database, push) = (postgres::new_database(), PushService::start().await);
        let mut restore = std::process::Command::new("psql");
        restore.args(["-Xq", "-v", "ON_ERROR_STOP=1", &database, "-f"]);
        assert!(restore.arg(release.path("postgres.sql")).output().unwrap().status.success());
        let server = push.prepare(Some(&database), SETTINGS);
        Self { record: release.json("postgres.json"), release, server, push }
    }

    async fn opens_whole(&mut self) {
        self.server.launch();
        self.is_whole().await;
        self.server.restart();
        self.is_whole().await;
    }

    async fn is_whole(&self) {
        let (stats, then) = (self.server.get("/api/stats").await.json(), &self.record["stats"]);
        assert_eq!(as_then(&stats, then), *then);
        for (story, then) in self.record["games"].as_object().unwrap() {
            let game = self.server.get(&route(then)).await.json();
            assert_eq!(as_then(&game, then), *then, "{story}");
            self.release.check("Message", &[game]);
        }
        for then in self.record["players"].as_array().unwrap() {
            let mut player = self.player(&then["hello"]["name"]).await;
            for then in ["history", "record"].into_iter().filter_map(|kind| then.get(kind)) {
                let kind = json!({"type": then["type"]});
                assert_eq!(as_then(&player.ask(&kind.to_string(), kind).await, then), *then);
            }
        }
    }

    async fn player(&self, name: &Value) -> Old {
        let players = self.record["players"].as_array().unwrap();
        let then = players.iter().find(|player| player["hello"]["name"] == *name).unwrap();
        let mut hello = then["hello"].clone();
        hello["type"] = "hello".into();
        let mut player = Old::of(self.release.clone(), &self.server).await;
        player.ask(&hello.to_string(), json!({"player": {"id": then["id"]}})).await;
        player
    }

    /// Returns to a seat of a duel, or a lane of a race.
    async fn sit(&self, story: &str, seat: usize) -> (Old, Value) {
        let game = &self.record["games"][story];
        let mut player =
            self.player(&game.get("lanes").unwrap_or(&game["seats"])[seat]["name"]).await;
        let join = json!({"type": "join", "room": game["room"]}).to_string();
        let view = player.ask(&join, json!({"room": game["room"], "you": seat})).await;
        (player, view)
    }
}
