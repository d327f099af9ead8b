//! The games that a release's databases hold. With `NEW_FIXTURE=1`, this version's folder of
//! fixtures gets any that it lacks of the files that are made here.

use std::collections::BTreeMap;
use std::process::Command;
use std::{env, fs};

use serde_json::{Map, Value, json};

use super::{Released, route};
use crate::release::Release;
use crate::support::push::PushService;
use crate::support::{Client, Server, pause, postgres};
use crate::{SUDOKU, schema};

pub const DAY: &str = "2025-01-01";

/// Each game with a puzzle and two moves, which solve it unless it is endless.
pub const RACES: [(&str, &str, [&str; 2]); 5] = [
    ("codes", "0427", ["1234", "0427"]),
    ("24", "1 2 3 4; 3 3 8 8", ["1*2*3*4", "8/(3-8/3)"]),
    ("sudoku", SUDOKU, ["r1c1=4", "r1c2=5"]),
    ("slide", "1 2 3/4 5 6/0 7 8", ["7", "8"]),
    ("2048", "2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0 @7", ["L", "L"]),
];

/// A clue puzzle, whose code is 042.
const LOCK: &str = "682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B";

/// They depend on when the server is asked.
const FLEETING: [&str; 5] = ["online", "grace_ms", "remaining_ms", "elapsed_ms", "streaks"];

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_fixtures_of_this_version_can_be_made_and_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let made = Release { folder: folder.path().into() };
    let write = |name, text: String| fs::write(made.path(name), text + "\n").unwrap();
    write("protocol.schema.json", without(schema::present(), &["description"]).to_string());

    let (server, record, messages) = Story::play(None).await;
    fs::copy(&server.database, made.path("sqlite.db")).unwrap();
    write("sqlite.json", record.to_string());
    write("messages.jsonl", messages.join("\n"));
    Released::sqlite(made.clone()).await.check_third().await;

    let (server, record, _) = Story::play(Some(&postgres::new_database())).await;
    write("postgres.sql", dump(&server.database));
    write("postgres.json", record.to_string());
    Released::postgres(made.clone()).await.check_third().await;

    if env::var_os("NEW_FIXTURE").is_some() {
        let kept = Release::named(env!("CARGO_PKG_VERSION"));
        fs::create_dir_all(&kept.folder).unwrap();
        for file in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
            let to = kept.folder.join(file.file_name());
            if !to.exists() {
                fs::copy(file.path(), to).unwrap();
            }
        }
    }
}

fn without(value: Value, keys: &[&str]) -> Value {
    match value {
        Value::Object(all) => (all.into_iter())
            .filter(|(key, _)| !keys.contains(&key.as_str()))
            .map(|(key, inner)| (key, without(inner, keys)))
            .collect(),
        Value::Array(all) => all.into_iter().map(|inner| without(inner, keys)).collect(),
        other => other,
    }
}

/// Without comments, and without the lines that an older PostgreSQL would refuse.
fn dump(database: &str) -> String {
    let program = format!("{}/pg_dump", postgres::setting("TEST_POSTGRES_BIN"));
    let output = Command::new(program).args(["--no-owner", database]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let needless = ["--", "\\restrict", "\\unrestrict", "SET transaction_timeout"];
    let is_needed =
        |line: &&str| !line.is_empty() && !needless.iter().any(|it| line.starts_with(it));
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().filter(is_needed).collect::<Vec<_>>().join("\n")
}

/// Mei hosts the games that 0.2.0 had, and Bo those that came with 0.3.0.
struct Story {
    server: Server,
    mei: Client,
    jun: Client,
    bo: Client,
    li: Client,
    /// The route to each game, by its name.
    routes: BTreeMap<String, String>,
}

impl Story {
    /// Gives the stopped server, what it last showed, and a message of each type that it sent.
    async fn play(database: Option<&str>) -> (Server, Value, Vec<String>) {
        let push = PushService::start().await;
        let server = push.server(database);
        let (mei, jun) = (server.racer("Mei").await, server.racer("Jun").await);
        let (bo, li) = (server.racer("Bo").await, server.racer("Li").await);
        let mut story = Self { server, mei, jun, bo, li, routes: BTreeMap::new() };
        let mut ada = story.server.racer("Ada").await;
        story.duels(&mut ada).await;
        story.races().await;
        story.later_duels().await;
        story.later_races().await;
        story.dailies().await;
        let mut subscribe = push.subscription("/ada");
        subscribe["language"] = "ja".into();
        ada.ask(subscribe, json!({"type": "subscribed"})).await;
        let heard = story.passer_by().await;
        let record = story.record().await;

        let Self { mut server, mei, li, .. } = story;
        let all = [heard, mei.seen, ada.seen, li.seen].concat().into_iter().rev();
        let by_type: BTreeMap<_, _> =
            all.map(|it| (it["type"].to_string(), it.to_string())).collect();
        drop((mei.socket, ada.socket, li.socket, story.jun, story.bo));
        assert!(server.terminate().await.success());
        (server, record, by_type.into_values().collect())
    }

    /// Lists are in the order of time, so no two games begin in one millisecond.
    async fn note(&mut self, name: &str, view: &Value) {
        self.routes.insert(name.into(), route(view));
        pause(0.01).await;
    }

    async fn duels(&mut self, ada: &mut Client) {
        let secrets = ["5678", "1234"];
        let view = duel(&mut self.mei, &mut self.jun, json!({}), secrets).await;
        self.mei.guess("1234", 1).await;
        self.note("a finished duel", &view).await;

        let view = duel(&mut self.mei, ada, json!({}), secrets).await;
        self.mei.guess("0123", 1).await;
        ada.guess("0123", 1).await;
        self.note("a duel in play", &view).await;

        let rules = json!({"length": 3, "symbols": 9, "from_one": true});
        let view =
            duel(&mut self.mei, &mut self.jun, json!({"rules": rules}), ["789", "123"]).await;
        self.mei.guess("139", 1).await;
        self.jun.guess("139", 1).await;
        self.note("a duel from one", &view).await;
    }

    /// Each has connections of its own, so that the countdowns run together.
    async fn races(&mut self) {
        let mut started = Vec::new();
        for (game, puzzle, moves) in RACES {
            for (state, made) in [("finished", 2), ("in play", 1)] {
                let mut mei = self.server.again(&self.mei).await;
                let mut jun = self.server.again(&self.jun).await;
                let create = json!({
                    "type": "create_race", "game": game, "puzzle": puzzle, "seconds": 604_800,
                });
                let view = mei.ask(create, json!({"type": "race"})).await;
                let room = view["room"].as_str().unwrap().to_owned();
                jun.join_race(&room).await;
                mei.send(json!({"type": "start"})).await;
                self.note(&format!("{game} {state}"), &view).await;
                started.push((mei, jun, room, moves, made));
            }
        }
        for (mut mei, mut jun, room, moves, made) in started {
            jun.phase("playing").await;
            jun.play(&room, 0, &moves[..1]).await;
            mei.play(&room, 0, &moves[..made]).await;
            if made == moves.len() {
                mei.ask(json!({"type": "finish"}), json!({"phase": "finished"})).await;
                pause(0.01).await;
            }
            self.mei.seen.extend(mei.seen);
        }
    }

    async fn later_duels(&mut self) {
        let (Self { bo, li, .. }, secrets) = (&mut *self, ["5678", "1234"]);
        let view = duel(bo, li, json!({}), secrets).await;
        li.send(json!({"type": "leave"})).await;
        bo.expect(json!({"seats": [{}, {"online": false}]})).await;
        bo.guess("1234", 1).await;
        let five = json!({"type": "rematch", "rules": {"length": 5}});
        bo.ask(five, json!({"proposal": {"seat": 0}})).await;
        self.note("a duel that ended unseen, with a proposal", &view).await;

        let Self { bo, li, .. } = self;
        let settings = json!({"together": true, "equal_turns": true, "head_start": [0, 1]});
        let view = duel(bo, li, settings, secrets).await;
        li.guess("0123", 1).await;
        bo.guess("1243", 1).await;
        li.ask(json!({"type": "react", "reaction": "wow"}), json!({"type": "reacted"})).await;
        self.note("a duel with a hidden guess", &view).await;
    }

    async fn later_races(&mut self) {
        let (bo, li) = (&mut self.bo, &mut self.li);
        let practice = json!({"type": "create_race", "game": "clues", "seats": 1, "puzzle": LOCK});
        let paused = bo.ask(practice, json!({"phase": "playing"})).await;

        let homework = json!({
            "type": "create_race", "game": "codes", "puzzle": "0427", "sit": false, "seconds": 604_800,
        });
        let homework = bo.ask(homework, json!({"homework": true})).await;
        bo.ask(json!({"type": "start"}), json!({"phase": "playing"})).await;
        let room = homework["room"].as_str().unwrap();
        li.join_race(room).await;
        li.play(room, 0, &["1234"]).await;

        let party = json!({"type": "create_race", "game": "codes", "puzzle": "0427"});
        let first = bo.ask(party, json!({"phase": "waiting"})).await;
        let (room, mut removed) = (first["room"].as_str().unwrap(), self.server.racer("Eve").await);
        li.join_race(room).await;
        removed.join_race(room).await;
        bo.ask(json!({"type": "start"}), json!({"phase": "playing"})).await;
        bo.play(room, 0, &["0427"]).await;
        bo.ask(json!({"type": "finish"}), json!({"phase": "finished"})).await;
        let second = bo.ask(json!({"type": "rematch", "game": "24"}), json!({"round": 2})).await;
        bo.send(json!({"type": "rename_lane", "lane": 1})).await;
        let removal = json!({"lanes": [{}, {}, {"vacant": true}]});
        bo.ask(json!({"type": "remove", "lane": 2}), removal).await;

        let party = json!({"type": "create_race", "game": "codes"});
        bo.ask(party, json!({"phase": "waiting"})).await;
        bo.ask(json!({"type": "finish"}), json!({"phase": "finished"})).await;
        bo.ask(json!({"type": "rematch"}), json!({"phase": "waiting"})).await;
        bo.ask(json!({"type": "remove", "lane": 0}), json!({"you": null})).await;
        bo.ask(json!({"type": "finish"}), json!({"phase": "finished"})).await;
        let own = json!({"type": "rematch", "game": "24", "puzzle": "3 3 8 8"});
        let own = bo.ask(own, json!({"own_puzzle": true})).await;

        self.note("a round with the puzzle of a host who has dropped their lane", &own).await;
        self.note("a clue puzzle that is paused", &paused).await;
        self.note("homework", &homework).await;
        self.note("a party's first round", &first).await;
        self.note("a party's second round", &second).await;
    }

    async fn dailies(&mut self) {
        let daily = |game| json!({"type": "daily", "game": game, "date": DAY});
        let begun = json!({"daily": DAY, "phase": "playing"});
        self.jun.ask(daily("codes"), begun.clone()).await;
        let end = self.jun.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
        self.note("a daily puzzle that was given up", &end).await;

        let view = self.mei.ask(daily("codes"), begun.clone()).await;
        let (room, secret) = (view["room"].as_str().unwrap(), end["solution"].as_str().unwrap());
        self.mei.play(room, 0, &[secret]).await;
        self.note("a solved daily puzzle", &view).await;

        let view = self.mei.ask(daily("slide"), begun).await;
        self.note("a daily puzzle in play", &view).await;
    }

    /// Someone who draws the remaining types of message, and is then forgotten.
    async fn passer_by(&mut self) -> Vec<Value> {
        let mut zoe = self.server.racer("Zoë").await;
        let answer = |kind| json!({"type": kind});
        zoe.ask(json!({"type": "history", "live": true}), answer("history")).await;
        zoe.ask(json!({"type": "queue_race", "game": "24"}), answer("race_queued")).await;
        let practice = json!({"type": "create_race", "game": "24", "seats": 1});
        let view = zoe.ask(practice, json!({"phase": "playing"})).await;
        zoe.ask(json!({"type": "hint"}), answer("race_hint")).await;
        let play = json!({"type": "play", "room": view["room"], "from": 0, "moves": ["1+"]});
        zoe.refused(play, "invalid_move").await;
        zoe.ask(json!({"type": "resign"}), answer("history_changed")).await;
        let unsubscribe = json!({"type": "unsubscribe", "endpoint": "https://example.org/"});
        zoe.ask(unsubscribe, answer("unsubscribed")).await;
        zoe.ask(json!({"type": "forget"}), answer("forgotten")).await;
        self.note("a forgotten player's practice", &view).await;
        zoe.seen
    }

    async fn record(&mut self) -> Value {
        let (mut games, mut players) = (Map::new(), Vec::new());
        for (name, route) in &self.routes {
            games.insert(name.clone(), self.server.get(route).await.json());
        }
        for player in [&mut self.mei, &mut self.jun, &mut self.bo, &mut self.li] {
            let mut shown =
                json!({"hello": player.identity(), "id": player.welcome["player"]["id"]});
            for kind in ["history", "record"] {
                shown[kind] = player.ask(json!({"type": kind}), json!({"type": kind})).await;
            }
            players.push(shown);
        }
        let stats = self.server.get("/api/stats").await.json();
        let push = self.server.get("/api/push").await.json();
        without(
            json!({"stats": stats, "push": push, "games": games, "players": players}),
            &FLEETING,
        )
    }
}

/// Unless `settings` say otherwise, the host is to move, and the first to solve wins.
async fn duel(host: &mut Client, guest: &mut Client, settings: Value, secrets: [&str; 2]) -> Value {
    let mut create = json!({"first": "me", "equal_turns": false});
    create.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    let room = host.create(create).await;
    guest.join(&room).await;
    host.send(json!({"type": "secret", "code": secrets[0]})).await;
    guest.send(json!({"type": "secret", "code": secrets[1]})).await;
    host.expect(json!({"room": room, "phase": "playing"})).await
}
