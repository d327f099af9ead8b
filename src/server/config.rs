//! The settings, as the TOML file spells them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use ipnet::IpNet;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};
use url::Url;

use super::Database;
use super::limits::Limits;
use super::push::Hosts;
use crate::engine;
use crate::rules::Rules;

/// A server's settings. Parse the TOML of `docs/settings.md` to set any of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The address to listen on; `127.0.0.1:8080` by default.
    #[serde(deserialize_with = "listen")]
    pub listen: SocketAddr,
    /// Where games are kept; a file in the user's data folder by default.
    pub database: Database,
    #[serde(deserialize_with = "public_url", skip_serializing_if = "Option::is_none")]
    pub(crate) public_url: Option<String>,
    pub(crate) grace_seconds: u32,
    /// 0 keeps them for good.
    #[serde(deserialize_with = "days")]
    pub(crate) keep_finished_days: f64,
    #[serde(deserialize_with = "networks")]
    pub(crate) trusted_proxies: Vec<IpNet>,
    pub(crate) push_hosts: Hosts,
    pub(crate) rate_limits: bool,
    pub(crate) threads: NonZeroU8,
    #[serde(deserialize_with = "any_case")]
    pub(crate) log_level: LogLevel,
    #[serde(deserialize_with = "any_case")]
    pub(crate) log_format: LogFormat,
    #[serde(deserialize_with = "default_rules")]
    pub(crate) rules: Rules,
    pub(crate) limits: Limits,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LogLevel {
    Error,
    #[serde(alias = "warning")]
    Warn,
    Info,
    Debug,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LogFormat {
    Text,
    Json,
}

/// A setting is wrong. The message gives its line and the cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(pub(super) String);

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            database: data_folder().join("games.db").into(),
            public_url: None,
            grace_seconds: 60,
            keep_finished_days: 365.0,
            // A tunnel such as Tailscale Funnel is a proxy on this machine.
            trusted_proxies: vec![
                IpAddr::from(Ipv4Addr::LOCALHOST).into(),
                IpAddr::from(Ipv6Addr::LOCALHOST).into(),
            ],
            push_hosts: Hosts::default(),
            rate_limits: true,
            threads: NonZeroU8::MIN,
            log_level: LogLevel::Info,
            log_format: LogFormat::Text,
            rules: Rules::CLASSIC,
            limits: Limits::default(),
        }
    }
}

impl FromStr for Config {
    type Err = ConfigError;

    fn from_str(text: &str) -> Result<Self, ConfigError> {
        // The library's own message quotes the line, which may hold a password.
        toml::from_str(text).map_err(|cause| {
            let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            let typed = text.lines().nth(line - 1).unwrap_or_default();
            let hint = match typed.chars().find(|&found| is_lookalike(found)) {
                Some(found) => format!("; it holds {found:?}, which is not plain ASCII"),
                None => String::new(),
            };
            ConfigError(format!("line {line}: {}{hint}", in_plain_words(&cause)))
        })
    }
}

/// Clients leave `from_one` out of their rules when it is false, so a default would overrule them.
fn default_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    let cause = "from_one cannot be a default, since rules that leave it out count from 0";
    Some(Rules::deserialize(deserializer)?)
        .filter(|rules| *rules == rules.lowered())
        .ok_or(de::Error::custom(cause))
}

/// What word processors and input methods put in place of spaces, quotes and signs.
fn is_lookalike(found: char) -> bool {
    !found.is_ascii() && (found.is_whitespace() || "“”‘’＝［］，：".contains(found))
}

/// The cause without the names of Rust's types.
pub(super) fn in_plain_words(cause: &toml::de::Error) -> String {
    let message = cause.message().trim_end();
    let words = [
        ("a nonzero u32", "a whole number above 0"),
        ("a nonzero u8", "a whole number from 1 to 255"),
        ("expected u32", "expected a whole number"),
        ("expected u8", "expected a small whole number"),
        ("expected f64", "expected a number"),
    ];
    words.iter().fold(message.to_owned(), |text, (rust, plain)| text.replace(rust, plain))
}

impl Config {
    pub(super) fn engine_settings(&self, is_clustered: bool) -> engine::Settings {
        engine::Settings {
            rules: self.rules,
            grace: Duration::from_secs(self.grace_seconds.into()),
            watchers_per_room: self.limits.watchers_per_room.get() as usize,
            connections_per_seat: self.limits.connections_per_seat.get() as usize,
            is_clustered,
        }
    }

    /// `None` keeps finished games for good.
    pub(super) fn keep_finished(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(self.keep_finished_days * 86_400.0)).filter(|it| !it.is_zero())
    }
}

impl From<LogLevel> for tracing::Level {
    fn from(level: LogLevel) -> Self {
        match level {
            LogLevel::Error => Self::ERROR,
            LogLevel::Warn => Self::WARN,
            LogLevel::Info => Self::INFO,
            LogLevel::Debug => Self::DEBUG,
        }
    }
}

/// Where bullpen keeps this user's data; the current folder for a user without a home.
pub(crate) fn data_folder() -> PathBuf {
    let folders = directories::ProjectDirs::from("", "", "bullpen");
    folders.map(|folders| folders.data_local_dir().to_owned()).unwrap_or_default()
}

pub(crate) fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    (text.trim().to_lowercase().replacen("localhost:", "127.0.0.1:", 1).parse())
        .map_err(|_| "expected an IP address and a port, such as 127.0.0.1:8080 or 0.0.0.0:8080")
}

fn listen<'de, D: Deserializer<'de>>(value: D) -> Result<SocketAddr, D::Error> {
    parse_listen(&String::deserialize(value)?).map_err(de::Error::custom)
}

fn public_url<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let is_base = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && (url.query(), url.fragment(), url.password()) == (None, None, None)
    };
    match Url::parse(&String::deserialize(value)?).ok().filter(is_base) {
        Some(url) => Ok(Some(format!("{}/", url.as_str().trim_end_matches('/')))),
        None => Err(de::Error::custom("expected a URL such as https://example.org/games/")),
    }
}

fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(value)?.trim().to_lowercase().into_deserializer())
}

fn days<'de, D: Deserializer<'de>>(value: D) -> Result<f64, D::Error> {
    let days = f64::deserialize(value)?;
    let is_sane = (0.0..=100_000.0).contains(&days);
    is_sane.then_some(days).ok_or(de::Error::custom("expected 0 to 100000 days; 0 is for good"))
}

/// An item may itself be a list with commas or spaces, as a variable gives it.
fn networks<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<IpNet>, D::Error> {
    let network = |text: &str| {
        (text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from))).map_err(|_| {
            de::Error::custom(format!("{text:?} is not an address or a network such as 10.0.0.0/8"))
        })
    };
    let lists = Vec::<String>::deserialize(value)?;
    let items = lists.iter().flat_map(|list| list.split([',', ' ']));
    items.filter(|item| !item.is_empty()).map(network).collect()
}
