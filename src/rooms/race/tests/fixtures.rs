//! A stored race of each game, in `tests/fixtures/races`, which every later version must replay.
//! With `NEW_FIXTURE=1` a game that has none gets one. Never remake one.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::*;

/// A person follows a few hints beside a bot, until the time is up.
fn record(game: &str) -> Value {
    let (options, _) = Options::read(game, &Asked::default(), Rules::CLASSIC).unwrap();
    let mut field = Field::new(Rules::CLASSIC, "0427", &[Entrant::Bot(Level::Master)], |setup| {
        (setup.options, setup.given, setup.seconds) = (options, None, Some(90));
    });
    field.run(0, Command::Start).unwrap();
    field.wait(Duration::from_secs(3));
    for _ in 0..3 {
        field.wait(Duration::from_secs(2));
        field.play(0, &[&field.race.hint(racer(0))().unwrap().1]).unwrap();
    }
    field.wait(Duration::from_secs(90));
    let log: Vec<_> = field.changes.iter().map(|change| &change.entry).collect();
    json!({"log": log, "view": field.view(racer(0))})
}

/// Later versions may add keys.
fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (_, Value::Object(keys)) => keys.iter().all(|(key, value)| holds(&actual[key], value)),
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| holds(a, b))
        }
        _ => actual == expected,
    }
}

#[test]
fn a_stored_race_of_each_game_replays_to_the_same_result() {
    for game in Options::GAMES {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/races/{game}.json"));
        if !path.exists() && std::env::var_os("NEW_FIXTURE").is_some() {
            fs::write(&path, format!("{}\n", record(game))).unwrap();
        }
        let text = fs::read(&path).expect("each game has a fixture; NEW_FIXTURE=1 makes one");
        let fixture: Value = serde_json::from_slice(&text).unwrap();
        let log: Vec<Entry> = serde_json::from_value(fixture["log"].clone()).unwrap();
        let room = fixture["view"]["room"].as_str().unwrap().parse().unwrap();
        let situation = Situation { online: u64::MAX, ..Situation::at(log[log.len() - 1].at, 0) };
        let view = json!(Race::replay(room, &log).unwrap().view(racer(0), &situation));
        assert_eq!(view["phase"], "finished");
        assert!(holds(&view, &fixture["view"]), "{game}: {view}");
    }
}
