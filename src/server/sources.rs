//! Where settings come from: `BULLPEN_*` variables, over a TOML file, over the defaults.

use std::path::Path;

use toml::{Table, Value};

use super::config::in_plain_words;
use super::{Config, ConfigError};
use crate::rules::RuleChoices;

const TABLES: [&str; 2] = ["limits", "rules"];

/// `BULLPEN_GRACE_SECONDS` sets `grace_seconds`, and `BULLPEN_RULES_LENGTH` sets `length` in
/// `[rules]`. Empty variables are passed over, and so are unknown ones outside the two tables,
/// since container platforms add such names by themselves.
pub fn load(
    file: Option<&Path>,
    variables: impl Iterator<Item = (String, String)>,
) -> Result<Config, ConfigError> {
    let mut settings = file.map(read).transpose()?.unwrap_or_default();
    let mut defaults = Table::try_from(Config::default()).unwrap_or_default();
    defaults.insert("public_url".into(), "".into());

    for (variable, text) in variables.filter(|(_, text)| !text.is_empty()) {
        let Some(name) = variable.strip_prefix("BULLPEN_").map(str::to_lowercase) else { continue };
        let blame = |cause| ConfigError(format!("{variable}: {}", in_plain_words(&cause)));
        let nested = name.split_once('_').filter(|(table, _)| TABLES.contains(table));
        if let Some((table, key)) = nested {
            let one = Table::from_iter([(key.to_owned(), typed(&text, None))]);
            match table {
                // Rules are legal or not only once all of them are known.
                "rules" => one.clone().try_into::<RuleChoices>().map(drop).map_err(blame)?,
                _ => check(table, one.clone().into()).map_err(blame)?,
            }
            if let Value::Table(known) = settings.entry(table).or_insert(Table::new().into()) {
                known.extend(one);
            }
        } else if let Some(default) = defaults.get(&name) {
            let value = typed(&text, Some(default));
            check(&name, value.clone()).map_err(blame)?;
            settings.insert(name, value);
        }
    }
    settings
        .try_into()
        .map_err(|cause| ConfigError(format!("BULLPEN_RULES_*: {}", cause.message())))
}

fn check(key: &str, value: Value) -> Result<(), toml::de::Error> {
    Table::from_iter([(key.to_owned(), value)]).try_into::<Config>().map(drop)
}

/// A variable's text as the kind of value that its default is. A list is separated by commas.
fn typed(text: &str, default: Option<&Value>) -> Value {
    match default {
        Some(Value::String(_)) => text.into(),
        Some(Value::Array(_)) => text.split(',').map(str::trim).collect::<Vec<_>>().into(),
        _ => text.trim().parse().unwrap_or_else(|_| text.into()),
    }
}

fn read(path: &Path) -> Result<Table, ConfigError> {
    let blame = |cause: &dyn std::fmt::Display| ConfigError(format!("{}: {cause}", path.display()));
    let bytes = std::fs::read(path).map_err(|cause| blame(&cause))?;
    let text = decode(&bytes).map_err(|cause| blame(&cause))?;
    text.parse::<Config>().map_err(|cause| blame(&cause))?;
    text.parse().map_err(|cause: toml::de::Error| blame(&cause.message()))
}

fn decode(bytes: &[u8]) -> Result<&str, String> {
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") || bytes.contains(&0) {
        return Err("line 1: the file is UTF-16 or UTF-32; save it as UTF-8".into());
    }
    let text = str::from_utf8(bytes).map_err(|cause| {
        let line = bytes[..cause.valid_up_to()].split(|&byte| byte == b'\n').count();
        format!("line {line}: this is not UTF-8; save the file as UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{FEFF}'))
}
