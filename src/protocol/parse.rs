//! From a client's JSON to a request, or to an error that names the key at fault.

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{Error, ErrorCode, Request, TermChanges};
use crate::rules::RuleChoices;

impl Request {
    /// A well-formed request is read once, straight from its text.
    pub(crate) fn parse(frame: &str) -> Result<Self, Error> {
        // Serde would also fill a request from an array.
        match frame.starts_with('{').then(|| serde_json::from_str(frame)) {
            Some(Ok(request)) => Ok(request),
            _ => Self::from_keys(&object(frame.as_bytes())?),
        }
    }

    /// Serde loses track of keys inside a tagged enum or a flattened struct, so each is read by itself.
    fn from_keys(keys: &Map<String, Value>) -> Result<Self, Error> {
        match keys.get("type").and_then(Value::as_str).unwrap_or_default() {
            "hello" => read(keys).map(Self::Hello),
            "create" => read(keys).map(Self::Create),
            "join" => read(keys).map(Self::Join),
            "watch" => read(keys).map(Self::Watch),
            "queue" => read(keys).map(Self::Queue),
            "secret" => read(keys).map(Self::Secret),
            "guess" => read(keys).map(Self::Guess),
            "add_bot" => read(keys).map(Self::AddBot),
            "rematch" => read::<TermChanges>(keys).and(read(keys)).map(Self::Rematch),
            "react" => read(keys).map(Self::React),
            "history" => read(keys).map(Self::History),
            "rename" => read(keys).map(Self::Rename),
            "dismiss" => read(keys).map(Self::Dismiss),
            "record" => read(keys).map(Self::Record),
            "challenge" => read::<TermChanges>(keys).and(read(keys)).map(Self::Challenge),
            "create_race" => read(keys).map(Self::CreateRace),
            "queue_race" => read(keys).map(Self::QueueRace),
            "daily" => read(keys).map(Self::Daily),
            "lock" => read(keys).map(Self::Lock),
            "remove" => read(keys).map(Self::Remove),
            "rename_lane" => read(keys).map(Self::RenameLane),
            "play" => read(keys).map(Self::Play),
            "subscribe" => read(keys).map(Self::Subscribe),
            "unsubscribe" => read(keys).map(Self::Unsubscribe),
            "visibility" => read(keys).map(Self::Visibility),
            _ => read(keys),
        }
    }
}

/// Reads the body of an HTTP request.
pub fn parse_object<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    read(&object(body)?)
}

/// Serde would also fill a struct from an array, and so start a game that nobody asked for.
pub(super) fn rules_object<'de, D>(deserializer: D) -> Result<Option<RuleChoices>, D::Error>
where
    D: Deserializer<'de>,
{
    let object = Option::<Map<String, Value>>::deserialize(deserializer)?;
    object.map(serde_path_to_error::deserialize).transpose().map_err(de::Error::custom)
}

/// Tells a key that is null from one that is left out.
pub(super) fn even_null<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

fn object(json: &[u8]) -> Result<Map<String, Value>, Error> {
    let mut keys: Map<String, Value> = serde_json::from_slice(json).map_err(|cause| {
        Error::new(ErrorCode::BadMessage, format!("expected one JSON object: {cause}"))
    })?;
    keys.values_mut().for_each(make_whole);
    Ok(keys)
}

fn read<T: DeserializeOwned>(keys: &Map<String, Value>) -> Result<T, Error> {
    serde_path_to_error::deserialize(keys).map_err(|cause| {
        let in_rules = cause.path().to_string() == "rules";
        let code = if in_rules { ErrorCode::InvalidRules } else { ErrorCode::BadMessage };
        Error::new(code, cause.to_string())
    })
}

/// JSON has one kind of number, and some libraries write 1 as `1.0`.
fn make_whole(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
            *number = whole.map_or(number.clone(), |whole| (whole as i64).into());
        }
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(keys) => keys.values_mut().for_each(make_whole),
        _ => {}
    }
}
