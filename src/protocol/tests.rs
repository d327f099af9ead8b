use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::*;
use crate::puzzles::Options;
use crate::rules::Rules;
use crate::solver::Advice;

fn schema() -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let either = [generator.subschema_for::<Request>(), generator.subschema_for::<Message>()];
    generator.subschema_for::<Solve>();
    generator.subschema_for::<Advice>();
    generator.subschema_for::<Solved>();
    generator.subschema_for::<Review>();
    generator.subschema_for::<Stats>();
    generator.subschema_for::<DailyResults>();
    generator.subschema_for::<PartyResults>();
    generator.subschema_for::<PushInfo>();
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The bullpen protocol",
        "description": "A WebSocket frame. Solve, Solved, Advice, Review, Stats, DailyResults, PartyResults and PushInfo are HTTP bodies.",
        "anyOf": either,
        "$defs": generator.take_definitions(true),
    })
}

#[test]
fn the_schema_in_the_docs_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/protocol.schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, format!("{:#}\n", schema())).unwrap();
    }
    let published: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(published == schema(), "run: UPDATE_SCHEMA=1 cargo test --lib schema");
}

#[test]
fn the_pages_facts_about_the_games_are_current_like_the_schema() {
    let line = |name| {
        let usual = Options::usual(name);
        let (seconds, endless) = (usual.game().seconds(), usual.game().is_endless());
        format!(
            "  {name:?}: {},\n",
            json!({"seconds": seconds, "endless": endless, "options": usual.describe().1})
        )
    };
    let current = format!(
        "// Each game's usual time limit and options, and whether it has no solution. This file is made\n\
         // from the server's games by `UPDATE_SCHEMA=1 cargo test --lib schema`.\n\n\
         // biome-ignore format: it is generated\nexport const FACTS = {{\n{}}};\n",
        Options::GAMES.map(line).concat()
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/client/games/facts.js");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == current,
        "run: UPDATE_SCHEMA=1 cargo test --lib schema"
    );
}

#[test]
fn a_client_of_this_version_reads_a_later_servers_messages() {
    let read = |value| serde_json::from_value::<Message>(value).unwrap();
    assert_eq!(read(json!({"type": "chat", "text": "hi"})), Message::Unknown);
    assert_eq!(read(json!({"type": "pong", "at": 1})), Message::Pong);
    let Message::Error(error) = read(json!({"type": "error", "code": "new", "message": ""})) else {
        panic!("an error is an error");
    };
    assert_eq!(error.code, ErrorCode::Unknown);
}

#[test]
fn a_wrong_value_is_blamed_on_its_key_in_every_request() {
    let schema = schema();
    let mut checked = 0;
    for request in schema["$defs"]["Request"]["oneOf"].as_array().unwrap() {
        let kind = &request["properties"]["type"]["const"];
        let Some(name) = request["$ref"].as_str() else { continue };
        for key in schema.pointer(&name[1..]).unwrap()["properties"].as_object().unwrap().keys() {
            let frame = json!({"type": kind, key: [[]]}).to_string();
            let error = Request::parse(&frame).expect_err(&frame);
            assert!(error.message.starts_with(key), "{frame}: {error}");
            checked += 1;
        }
    }
    assert!(checked > 50, "{checked}");
}

/// JSON made mostly of the protocol's own words, so that it gets past the first check.
fn near_misses() -> impl Strategy<Value = Value> {
    let pick = |words: &'static str| prop::sample::select(words.split(' ').collect::<Vec<_>>());
    let key =
        move || pick("type id rules length symbols code turn room clues a b level from moves lane");
    let leaf = prop_oneof![
        pick("guess create queue join hello play remove 0123 ７８９０ master")
            .prop_map(Value::from),
        prop::collection::vec(any::<char>(), 0..12)
            .prop_map(|chars| String::from_iter(chars).into()),
        (-2..300).prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 24, 5, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            4 => prop::collection::vec((key(), inner), 0..6).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn any_json_is_a_request_or_an_error_that_repeats_its_id(value in near_misses()) {
        let text = value.to_string();
        let _ = Solve::parse(text.as_bytes(), Rules::CLASSIC);
        let parsed = Request::parse(&text);
        prop_assert!(parsed.is_err() || value["type"].is_string());
        let id = parsed.err().unwrap_or_else(Error::not_in_room).answering(&text).id;
        prop_assert_eq!(id.is_some_and(|id| !id.is_null()), !value["id"].is_null());
    }
}

#[test]
fn a_token_is_never_printed() {
    let hello = json!({"type": "hello", "token": "c3e52b"});
    let player = json!({"id": "1", "name": "Mei"});
    let welcome =
        json!({"type": "welcome", "protocol": 1, "player": player, "token": "c3e52b", "rooms": []});
    let hello: Request = serde_json::from_value(hello).unwrap();
    let welcome: Message = serde_json::from_value(welcome).unwrap();
    assert!(!format!("{hello:?} {welcome:?}").contains("c3e52b"));
}
