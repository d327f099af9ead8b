use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use url::Url;

/// Where games are kept: a SQLite file, or a `postgres://` URL.
///
/// However it is shown or serialised, a password appears as `***`.
#[derive(Clone, PartialEq)]
pub struct Database(Location);

#[derive(Clone, PartialEq)]
pub(super) enum Location {
    File(PathBuf),
    Postgres(Url),
}

/// The text names no database. The message never quotes it, since it may hold a password.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a database is a file's path or a postgres:// URL, and {0}")]
pub struct InvalidDatabase(String);

impl Database {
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

    fn from_str(text: &str) -> Result<Self, InvalidDatabase> {
        match text.split_once("://") {
            None if text.is_empty() => Err(InvalidDatabase("this is empty".into())),
            // Taken for a path, a mistyped URL would be shown with its password.
            None if is_meant_for_postgres(text) => Err(InvalidDatabase(
                "this must be written postgres://USER:PASSWORD@HOST/NAME".into(),
            )),
            None => Ok(PathBuf::from(text).into()),
            Some(("postgres" | "postgresql", _)) => match Url::parse(text) {
                Ok(url) if !has_stray_password(&url) => Ok(Self(Location::Postgres(url))),
                _ => Err(InvalidDatabase(
                    "this URL is malformed; percent-encode any / ? # or @ in the password".into(),
                )),
            },
            Some(_) => Err(InvalidDatabase("this is another kind of URL".into())),
        }
    }
}

fn is_meant_for_postgres(text: &str) -> bool {
    ["postgres:", "postgresql:", "password="].iter().any(|sign| text.contains(sign))
}

/// Whether a `/`, `?` or `#` in the password has pushed the rest of it into another part.
fn has_stray_password(url: &Url) -> bool {
    url.fragment().is_some() || url.path().contains('@') || url.query().unwrap_or("").contains('@')
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Location::File(path) => write!(f, "{}", path.display()),
            Location::Postgres(url) => f.write_str(without_password(url).as_str()),
        }
    }
}

pub(super) fn without_password(url: &Url) -> Url {
    let mut shown = url.clone();
    if url.password().is_some() {
        let _ = shown.set_password(Some("***"));
    }
    if url.query_pairs().any(|(key, _)| key.contains("password")) {
        shown.query_pairs_mut().clear().extend_pairs(url.query_pairs().map(|(key, value)| {
            let value = if key.contains("password") { "***".into() } else { value };
            (key, value)
        }));
    }
    shown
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
