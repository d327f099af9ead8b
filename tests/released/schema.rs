//! Each release's own schema. It lists every message type and enum value that its clients can read.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::release::{FIRST, Release};

impl Release {
    fn validate(&self, definition: &str, values: &[Value]) -> Result<(), String> {
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("urn:released", self.json("protocol.schema.json")).unwrap();
        let schema =
            compiler.compile(&format!("urn:released#/$defs/{definition}"), &mut schemas).unwrap();
        values.iter().try_for_each(|value| {
            schemas.validate(value, schema).map_err(|cause| format!("{value}\n{cause:#}"))
        })
    }

    #[track_caller]
    pub fn check(&self, definition: &str, values: &[Value]) {
        if let Err(cause) = self.validate(definition, values) {
            panic!("{self:?} would not take this for a {definition}: {cause}");
        }
    }
}

/// For what every release has.
#[track_caller]
pub fn check(definition: &str, values: &[Value]) {
    for release in Release::all() {
        release.check(definition, values);
    }
}

pub fn present() -> Value {
    serde_json::from_str(include_str!("../../docs/protocol.schema.json")).unwrap()
}

/// Every definition, key and fixed value, such as `/Request/type="hello"`.
fn words(schema: &Value, path: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::from([path.to_owned()]);
    let named = ["$defs", "properties"].into_iter().filter_map(|key| schema[key].as_object());
    found.extend(named.flatten().flat_map(|(name, it)| words(it, &format!("{path}/{name}"))));
    let choices = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array());
    found.extend(choices.flatten().flat_map(|it| words(it, path)));
    let values = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
    found.extend(values.map(|value| format!("{path}={value}")));
    found
}

#[test]
fn no_type_key_or_value_has_left_the_schema() {
    let mut now = words(&present(), "");
    // It may still be sent, like any unknown key.
    now.insert("/Hello/protocol".into());
    for release in Release::all() {
        let then = words(&release.json("protocol.schema.json"), "");
        assert!(then.contains(r#"/Request/type="hello""#) && then.contains("/Hello/token"));
        assert_eq!(then.difference(&now).next(), None, "{release:?}");
    }
}

#[test]
fn the_schema_takes_new_keys_but_no_new_type_value_or_rule() {
    let takes = |message| Release::named(FIRST).validate("Message", &[message]).is_ok();
    assert!(takes(json!({"type": "queued", "rules": {"length": 4}, "later": 1})));
    assert!(!takes(json!({"type": "queued", "rules": {"later": 1}})));
    assert!(!takes(json!({"type": "queued"})));
    assert!(!takes(json!({"type": "later"})));
    assert!(!takes(json!({"type": "error", "code": "later", "message": ""})));
}
