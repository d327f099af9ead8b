//! Servers, rooms and players, as links name them.

use std::fmt;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use url::{Position, Url};

use super::Words;
use crate::protocol::{RoomId, Welcome};
use crate::reach::Reach;
use crate::rooms::race::Day;

const CODE_LENGTH: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WrongAddress {
    Server,
    Link,
    Date,
    Player,
}

/// The root of a server's pages: an http or https URL that ends in a slash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Base(Url);

impl Base {
    /// Also takes a bare `host:port`, and the address of the socket itself.
    pub fn parse(text: &str) -> Result<Self, WrongAddress> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let (scheme, rest) = match scheme.to_ascii_lowercase().as_str() {
            "http" => ("http", rest),
            "https" => ("https", rest),
            "ws" => ("http", rest.trim_end_matches("/ws")),
            "wss" => ("https", rest.trim_end_matches("/ws")),
            _ => return Err(WrongAddress::Server),
        };
        let url = Url::parse(&format!("{scheme}://{rest}")).map_err(|_| WrongAddress::Server)?;
        let root = url[Position::BeforeHost..Position::AfterPath].trim_end_matches('/');
        Url::parse(&format!("{scheme}://{root}/")).map(Self).map_err(|_| WrongAddress::Server)
    }

    /// The address under which the server wants links to it given out, if it names one.
    pub fn offered(welcome: &Welcome) -> Option<Self> {
        Self::parse(welcome.public_url.as_ref().or(welcome.lan_url.as_ref())?).ok()
    }

    pub fn link(&self, room: RoomId) -> String {
        format!("{self}r/{room}")
    }

    pub fn daily_link(&self, game: &str, date: Day) -> String {
        format!("{self}#daily/{game}/{date}")
    }

    pub fn socket(&self) -> String {
        self.0.as_str().replacen("http", "ws", 1) + "ws"
    }

    pub fn url(&self) -> &Url {
        &self.0
    }

    pub fn is_loopback(&self) -> bool {
        Reach::of(&self.0) == Reach::Machine
    }

    /// Who cannot open its links, and what to do: sentences, each with the command that it leads to.
    pub fn reach_advice(&self, words: Words) -> Vec<(String, String)> {
        // Under https a proxy has this port, and the server most likely has its usual one.
        let port = if self.0.scheme() == "http" { self.port() } else { 8080 };
        let (tunnel, funnel) = (words.say("invite.tunnel"), format!("tailscale funnel {port}"));
        match Reach::of(&self.0) {
            Reach::Machine => vec![
                (words.say("invite.local"), format!("bullpen serve --listen 0.0.0.0:{port}")),
                (tunnel, funnel),
            ],
            Reach::Network => vec![(format!("{} {tunnel}", words.say("invite.network")), funnel)],
            Reach::Internet => Vec::new(),
        }
    }

    pub fn port(&self) -> u16 {
        self.0.port_or_known_default().unwrap_or_default()
    }

    pub fn authority(&self) -> &str {
        self.0.authority()
    }
}

impl From<SocketAddr> for Base {
    fn from(address: SocketAddr) -> Self {
        Self::parse(&address.to_string()).expect("a socket address is a host and a port")
    }
}

impl TryFrom<String> for Base {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).map_err(|_| "expected a server's URL")
    }
}

impl From<Base> for String {
    fn from(base: Base) -> Self {
        base.0.into()
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A room code, or an invite link.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub room: RoomId,
    pub base: Option<Base>,
    pub watch: bool,
    pub review: bool,
    /// It is to one round's result, and does not lead on to a party's latest.
    pub result: bool,
}

impl From<RoomId> for Target {
    fn from(room: RoomId) -> Self {
        Self::new(room, None, "")
    }
}

impl Target {
    fn new(room: RoomId, base: Option<Base>, fragment: &str) -> Self {
        let review = fragment == "review";
        let (watch, result) = (review || fragment == "watch", fragment == "result");
        Self { room, base, watch, review, result }
    }

    /// A link may stand in a whole message, or end in what a chat app took for a part of it.
    pub fn parse(text: &str) -> Result<Self, WrongAddress> {
        let mut links = text.match_indices('/').filter_map(|(at, _)| {
            let (code, rest) = text[at..].strip_prefix("/r/")?.split_at_checked(CODE_LENGTH)?;
            let room = code.parse().ok().filter(|_| !rest.starts_with(is_in_word))?;
            let base = Base::parse(address_at_end(&text[..at])).ok()?;
            let fragment = rest.split(char::is_whitespace).next()?.split_once('#');
            let fragment = fragment.and_then(|(_, it)| it.split(|c| !is_in_word(c)).next());
            Some(Self::new(room, Some(base), fragment.unwrap_or_default()))
        });
        let bare = || {
            let (code, fragment) = text.trim().split_once('#').unwrap_or((text, ""));
            let room = code.parse().ok().filter(|_| !code.contains('/'))?;
            Some(Self::new(room, None, fragment))
        };
        links.next().or_else(bare).ok_or(WrongAddress::Link)
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
}

/// The address in which `text` ends, without the words or brackets that run into it.
pub fn address_at_end(text: &str) -> &str {
    let word = text.rsplit(char::is_whitespace).next().unwrap_or_default();
    let lower = word.to_ascii_lowercase();
    match lower.rfind("http://").max(lower.rfind("https://")) {
        Some(scheme) => &word[scheme..],
        None => {
            word.rsplit(['(', '<', '"', '（', '「', '“', '：', '，', '。']).next().unwrap_or(word)
        }
    }
}

/// `BASE#me=TOKEN`. Its `Debug` leaves the token out.
#[derive(Clone, PartialEq)]
pub struct PlayerLink {
    pub base: Base,
    pub token: String,
}

impl PlayerLink {
    pub fn reveal(&self) -> String {
        format!("{}#me={}", self.base, self.token)
    }
}

impl std::fmt::Debug for PlayerLink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}#me=***", self.base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_the_socket_under_its_own_path_and_scheme() {
        for (link, socket) in [
            ("http://192.168.1.5:8080/r/K7QX2M", "ws://192.168.1.5:8080/ws"),
            (" https://example.org/games/ab/r/k7qx2m/?from=chat ", "wss://example.org/games/ab/ws"),
            ("HTTPS://me:pw@example.org/r/r/K7QX2M#review", "wss://example.org/r/ws"),
            ("[::1]:9/r/K7QX2M", "ws://[::1]:9/ws"),
        ] {
            let target = Target::parse(link).unwrap();
            assert_eq!(target.room.as_str(), "K7QX2M");
            assert_eq!(target.base.unwrap().socket(), socket);
        }
    }

    #[test]
    fn a_link_is_found_in_whatever_a_chat_app_leaves_around_it() {
        for text in [
            "https://example.org/ab/r/K7QX2M。",
            "(https://example.org/ab/r/K7QX2M)",
            "来玩吧：https://example.org/ab/r/K7QX2M，我等你",
            "Ready? See http://else.org/r/help, #1 and <https://example.org/ab/r/K7QX2M>! #review",
        ] {
            let target = Target::parse(text).unwrap();
            assert_eq!(target.base.unwrap().link(target.room), "https://example.org/ab/r/K7QX2M");
            assert!(!target.watch, "{text}");
        }
        assert!(Target::parse("看 http://a/r/K7QX2M#review。").unwrap().review);
        assert_eq!(Target::parse("来玩：a:9/r/K7QX2M").unwrap().base.unwrap().authority(), "a:9");
        assert!(Target::parse("http://a/r/K7QX2M7").is_err());
    }

    #[test]
    fn text_that_names_no_room_is_refused() {
        for text in ["", "K7QX2", "http://example.org/", "ftp://a/r/K7QX2M", "http://a/K7QX2M"] {
            assert!(Target::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn one_server_has_one_base_however_it_is_written() {
        for text in ["example.org/ab", "http://EXAMPLE.org:80/ab/", "ws://example.org/ab/ws"] {
            assert_eq!(Base::parse(text).unwrap().to_string(), "http://example.org/ab/");
        }
    }
}
