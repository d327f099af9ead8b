//! Where settings come from: `BULLPEN_*` variables, over a TOML file, over the defaults.
//! `BULLPEN_GRACE_SECONDS` sets `grace_seconds`, and `BULLPEN_RULES_LENGTH` sets `length` in `[rules]`.

use std::path::Path;

use toml::{Table, Value};

use super::config::{Config, ConfigError, in_plain_words};
use crate::rules::RuleChoices;

const PREFIX: &str = "BULLPEN_";
/// Read by the command line, and no settings of the server.
const OTHERS: [&str; 3] = ["config", "notation", "server"];

/// The settings, and a warning for each variable that looks meant for them but names none.
pub fn load(
    file: Option<&Path>,
    variables: impl Iterator<Item = (String, String)>,
) -> Result<(Config, Vec<String>), ConfigError> {
    let mut settings = file.map(read).transpose()?.unwrap_or_default();
    let known = Variables::new();
    let mut warnings = Vec::new();
    for (name, text) in variables {
        warnings.extend(known.apply(&name, &text, &mut settings)?);
    }
    let config = (settings.try_into())
        .map_err(|cause| ConfigError(format!("BULLPEN_RULES_*: {}", cause.message())))?;
    Ok((config, warnings))
}

fn read(path: &Path) -> Result<Table, ConfigError> {
    let blame = |cause: &dyn std::fmt::Display| ConfigError(format!("{}: {cause}", path.display()));
    let bytes = crate::text::read_unchecked(path).map_err(|cause| blame(&cause))?;
    let text = in_utf8(&bytes).map_err(|cause| blame(&cause))?;
    text.parse::<Config>().map_err(|cause| blame(&cause))?;
    text.parse().map_err(|cause: toml::de::Error| blame(&cause.message()))
}

/// Only a comment may be in another encoding. A path that lost letters would open a new database.
fn in_utf8(bytes: &[u8]) -> Result<String, String> {
    let mut text = String::new();
    for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
        let valid = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if valid.len() < line.len() && !valid.contains('#') {
            return Err(format!("line {number}: this is not UTF-8; save the file as UTF-8"));
        }
        text.extend([valid, "\n"]);
    }
    Ok(text)
}

struct Variables {
    /// Every key, with a value that tells its kind.
    defaults: Table,
}

impl Variables {
    fn new() -> Self {
        let mut defaults = Table::try_from(Config::default()).unwrap_or_default();
        defaults.insert("public_url".into(), "".into());
        Self { defaults }
    }

    /// Puts a variable into `settings`, or returns a warning if it names none. An empty one is
    /// passed over.
    fn apply(
        &self,
        variable: &str,
        text: &str,
        settings: &mut Table,
    ) -> Result<Option<String>, ConfigError> {
        let text = text.trim();
        let name = match variable.strip_prefix(PREFIX) {
            Some(name) if !text.is_empty() => name.to_lowercase(),
            _ => return Ok(None),
        };
        let blame = |cause| ConfigError(format!("{variable}: {}", in_plain_words(&cause)));
        if let Some((table, key)) = name.split_once('_')
            && let Some(Value::Table(defaults)) = self.defaults.get(table)
        {
            let one = Table::from_iter([(key.to_owned(), typed(text, defaults.get(key)))]);
            match table {
                // Rules are legal or not only once all of them are known.
                "rules" => one.clone().try_into::<RuleChoices>().map(drop).map_err(blame)?,
                _ => check(table, one.clone().into()).map_err(blame)?,
            }
            if let Value::Table(known) = settings.entry(table).or_insert(Table::new().into()) {
                known.extend(one);
            }
        } else if let Some(default) = self.defaults.get(&name) {
            let value = typed(text, Some(default));
            check(&name, value.clone()).map_err(blame)?;
            settings.insert(name, value);
        } else if !OTHERS.contains(&name.as_str()) && !is_from_a_platform(&name, text) {
            let nearest = self.nearest(&name).to_uppercase();
            return Ok(Some(format!(
                "{variable} is no setting, and is ignored; the nearest is {PREFIX}{nearest}"
            )));
        }
        Ok(None)
    }

    fn nearest(&self, name: &str) -> String {
        if ["port", "host"].contains(&name) {
            return "listen".into();
        }
        let keys = self.defaults.iter().flat_map(|(key, value)| match value {
            Value::Table(table) => table.keys().map(|inner| format!("{key}_{inner}")).collect(),
            _ => vec![key.clone()],
        });
        // Pairs of letters also find a key whose table was left out, or whose words were swapped.
        let likeness = |key: &String| strsim::sorensen_dice(name, key);
        let keys = keys.chain(OTHERS.map(String::from));
        keys.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
    }
}

/// Kubernetes describes each service to every container, in variables that start with its name.
fn is_from_a_platform(name: &str, text: &str) -> bool {
    text.starts_with("tcp://")
        || ["service_host", "service_port", "_tcp_"].iter().any(|part| name.contains(part))
}

fn check(key: &str, value: Value) -> Result<(), toml::de::Error> {
    Table::from_iter([(key.to_owned(), value)]).try_into::<Config>().map(drop)
}

/// A variable's text as the kind of value that its default is.
fn typed(text: &str, default: Option<&Value>) -> Value {
    // Unlike a shell, `docker run --env-file` passes quotes on.
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = inside('"').or(inside('\'')).unwrap_or(text);
    match (default, text.to_lowercase().as_str()) {
        (Some(Value::String(_)), _) => text.into(),
        (Some(Value::Array(_)), _) => vec![text].into(),
        (Some(Value::Boolean(_)), "true" | "yes" | "on" | "1") => true.into(),
        (Some(Value::Boolean(_)), "false" | "no" | "off" | "0") => false.into(),
        _ => text.parse().unwrap_or_else(|_| text.into()),
    }
}
