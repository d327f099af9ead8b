//! libpq's URLs, which are not the web's: they may have several hosts, or a user and no host.

use std::collections::BTreeMap;
use std::fmt;

use percent_encoding::percent_decode_str;

use super::keys;

const STRAY_PASSWORD: &str = "this URL is malformed; percent-encode any / ? & or @ in the password";

/// It is displayed as it was written, with its secrets masked.
#[derive(Clone, PartialEq)]
pub struct PostgresUrl {
    values: BTreeMap<&'static str, String>,
    shown: String,
}

impl PostgresUrl {
    /// `rest` is what follows `://`.
    pub(super) fn parse(scheme: &str, rest: &str) -> Result<Self, String> {
        if rest.contains(char::is_control) {
            return Err("this URL holds a line break or another invisible character".into());
        }
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = place.split_at(place.find('/').unwrap_or(place.len()));
        let (login, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
        if path.contains('@') {
            return Err(STRAY_PASSWORD.into());
        }
        let mut url = Self { values: BTreeMap::new(), shown: format!("{scheme}://") };
        url.read_login(login)?;
        let rest = url.read_place(hosts, path).and_then(|()| url.read_query(query));
        // An `@` in the query suggests a badly escaped password, which the error must not quote.
        rest.map_err(|cause| if query.contains('@') { STRAY_PASSWORD.into() } else { cause })?;
        Ok(url)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    fn read_login(&mut self, login: &str) -> Result<(), String> {
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        if !login.is_empty() {
            self.shown += &format!("{user}{}@", if password.is_empty() { "" } else { ":***" });
        }
        self.set_part("user", user)?;
        self.set_part("password", password)
    }

    fn read_place(&mut self, hosts: &str, path: &str) -> Result<(), String> {
        let split: Result<Vec<_>, _> = hosts.split(',').map(host_and_port).collect();
        let (names, ports): (Vec<_>, Vec<_>) = split?.into_iter().unzip();
        self.shown.extend([hosts, path]);
        self.set_part("host", &names.join(","))?;
        self.set_part("port", &ports.join(","))?;
        self.set_part("dbname", path.strip_prefix('/').unwrap_or(path))
    }

    /// A later value replaces an earlier one, and an empty one still hides its variable.
    fn read_query(&mut self, query: &str) -> Result<(), String> {
        let mut follows_secret = false;
        for (index, pair) in query.split('&').filter(|pair| !pair.is_empty()).enumerate() {
            let fault = |cause: String| if follows_secret { STRAY_PASSWORD.into() } else { cause };
            let (name, value) = pair
                .split_once('=')
                .ok_or_else(|| fault("what follows the ? must be written KEY=VALUE".into()))?;
            let decoded = decode(name)?;
            let (modern, meaning) = modernise(&decoded, value);
            let key = keys::find(modern).ok_or_else(|| {
                fault(format!("this URL has the key {name:?}, which psql does not know either"))
            })?;
            self.values.insert(key.name, decode(meaning)?);
            let value = if key.is_secret() { "***" } else { value };
            self.shown.extend([if index == 0 { "?" } else { "&" }, name, "=", value]);
            follows_secret |= key.is_secret();
        }
        Ok(())
    }

    fn set_part(&mut self, key: &'static str, encoded: &str) -> Result<(), String> {
        if !encoded.is_empty() {
            self.values.insert(key, decode(encoded)?);
        }
        Ok(())
    }
}

fn host_and_port(text: &str) -> Result<(&str, &str), &'static str> {
    let (host, port) = match text.strip_prefix('[') {
        Some(rest) => rest.split_once(']').ok_or("this URL's IPv6 address lacks its ]")?,
        None => text.split_at(text.find(':').unwrap_or(text.len())),
    };
    match port.strip_prefix(':') {
        None if port.is_empty() => Ok((host, port)),
        Some(port) if port.is_empty() || port.parse::<u16>().is_ok() => Ok((host, port)),
        _ => Err("this URL's port is not a number up to 65535; it is written \
                  postgres://USER:PASSWORD@HOST:PORT/NAME, with an IPv6 host in [ ]"),
    }
}

/// Old spellings that libpq still reads.
fn modernise<'a>(key: &'a str, value: &'a str) -> (&'a str, &'a str) {
    match (key, value) {
        ("ssl", "true") | ("requiressl", "1") => ("sslmode", "require"),
        ("requiressl", "0") => ("sslmode", "prefer"),
        _ => (key, value),
    }
}

fn decode(encoded: &str) -> Result<String, String> {
    match percent_decode_str(encoded).decode_utf8() {
        Ok(text) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err("this URL has a % that does not encode text; write % itself as %25".into()),
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}
