//! The setting that names a database.

pub(super) mod keys;
#[cfg(test)]
mod tests;
mod url;

use std::fmt;
use std::path::{Path, PathBuf, is_separator};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(super) use self::url::PostgresUrl;

/// Where games are kept: a SQLite file, or a `postgres://` URL.
///
/// Parsing reads a leading `~/` as the home folder, and refuses another kind of URL, `sqlite:` and `$`,
/// which would make a file with an odd name. A [`PathBuf`] is taken as it is.
///
/// However it is shown or serialised, a password appears as `***`.
#[derive(Clone, PartialEq)]
pub struct Database(Location);

#[derive(Clone, PartialEq)]
pub(super) enum Location {
    File(PathBuf),
    Postgres(PostgresUrl),
}

/// The text names no database. The message never quotes it, since it may hold a password.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a database is a file's path or a postgres:// URL, and {0}")]
pub struct InvalidDatabase(String);

impl Database {
    /// The file, if it is one.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Location::File(path) = &self.0 { Some(path) } else { None }
    }

    pub(super) fn location(&self) -> &Location {
        &self.0
    }
}

impl From<PathBuf> for Database {
    fn from(path: PathBuf) -> Self {
        Self(Location::File(path))
    }
}

impl FromStr for Database {
    type Err = InvalidDatabase;

    fn from_str(typed: &str) -> Result<Self, InvalidDatabase> {
        // A file of variables may pass on spaces, line ends and quotes.
        let text = typed.trim().trim_matches(['"', '\'']);
        let location = match text.split_once("://") {
            Some((scheme @ ("postgres" | "postgresql"), rest)) => {
                PostgresUrl::parse(scheme, rest).map(Location::Postgres)
            }
            _ if Path::new(typed).is_file() => Ok(Location::File(typed.into())),
            _ => path(text).map(Location::File).map_err(String::from),
        };
        location.map(Self).map_err(InvalidDatabase)
    }
}

fn path(text: &str) -> Result<PathBuf, &'static str> {
    let lower = text.to_ascii_lowercase();
    if text.is_empty() {
        return Err("this is empty");
    } else if lower.starts_with("sqlite:") || lower.starts_with("file:") {
        return Err("a path is written without sqlite: or file:, as /data/games.db");
    } else if ["://", "postgres:", "postgresql:", "password="].iter().any(|it| lower.contains(it)) {
        // A mistyped URL would be taken for a path, and then be shown with its password.
        return Err("this must be written postgres://USER:PASSWORD@HOST/NAME");
    }
    let path = match text.strip_prefix('~').filter(|rest| rest.starts_with(is_separator)) {
        Some(rest) => std::env::home_dir()
            .ok_or("there is no home folder for ~ to stand for")?
            .join(rest.trim_start_matches(is_separator)),
        None => text.into(),
    };
    let mut new_names = path.ancestors().take_while(|it| !it.exists()).filter_map(Path::file_name);
    if new_names.any(|name| name.to_string_lossy().contains('$')) {
        return Err("variables are not filled in here, but ~/ is the home folder");
    }
    Ok(path)
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Location::File(path) => write!(f, "{}", path.display()),
            Location::Postgres(url) => url.fmt(f),
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Database {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Database {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
