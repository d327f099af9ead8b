//! What the player asked for, and which server that leads to.

use std::net::SocketAddr;
use std::sync::Arc;

use async_trait::async_trait;
use chrono::Local;
use serde_json::{Map, Value, json};

use super::address::{PlayerLink, WrongAddress, address_at_end};
use super::saved::{Edit, Profile};
use super::{Base, Chosen, Game, Saved, Target, Words};
use crate::protocol::{Error, First, Level};
use crate::rooms::duel::TermChoices;
use crate::rooms::race::Day;
use crate::rules::{RuleChoices, Rules};

/// Where people meet if no server is named at all.
pub const USUAL_SERVER: &str = "http://127.0.0.1:8080";
/// How many bots are raced, unless the player says.
pub const USUAL_BOTS: u32 = 3;
/// The values that a key steps through.
pub const CLOCKS: [Option<u32>; 7] =
    [None, Some(15), Some(30), Some(60), Some(180), Some(600), Some(86_400)];
pub const HEAD_STARTS: [[u32; 2]; 7] = [[0, 0], [1, 0], [2, 0], [3, 0], [0, 3], [0, 2], [0, 1]];

/// The server of offline games.
#[async_trait]
pub trait OwnServer: Send + Sync {
    /// Asked before every connection, since the answer can change.
    async fn address(&self) -> anyhow::Result<SocketAddr>;
    /// Lets another client serve the offline games, until an address is next asked for.
    async fn stop(&self);
}

#[derive(Clone)]
pub struct Options {
    pub words: Words,
    pub name: Option<String>,
    pub next_game: NextGame,
    /// For the race that is opened next, in place of a random one.
    pub own_puzzle: Option<String>,
    /// The server that was named for this run.
    pub server: Option<Base>,
    /// For games with people, if none was named.
    pub usual_server: Base,
    pub own_server: Arc<dyn OwnServer>,
    pub saved: Saved,
    pub hide_secret: bool,
    pub random_secret: bool,
    pub has_bell: bool,
}

/// The settings of a new game.
#[derive(Debug, Clone, Copy, Default)]
pub struct NextGame {
    pub rules: RuleChoices,
    pub level: Level,
    pub first: First,
    pub turn_seconds: Option<u32>,
    pub sudden_death: bool,
    pub together: bool,
    /// The free guesses of the player, and of their opponent.
    pub head_start: [u32; 2],
    pub race: NextRace,
}

/// The settings that only a race has. What is none is left to the server.
#[derive(Debug, Clone, Copy, Default)]
pub struct NextRace {
    pub game: Game,
    pub chosen: Chosen,
    pub seats: Option<u32>,
    pub bots: Option<u32>,
    pub seconds: Option<u32>,
    /// The host takes no lane.
    pub only_hosts: bool,
    /// How many days before today the daily puzzle is that the menu shows.
    pub days_back: u16,
}

impl NextGame {
    /// The rules when no server has a say in them.
    pub(super) fn local_rules(&self) -> Result<Rules, Error> {
        Ok(Rules::CLASSIC.with(self.rules)?)
    }

    /// The `options` that a new race is asked for with.
    pub(super) fn race_options(&self) -> Map<String, Value> {
        let mut options = self.race.chosen.options(self.race.game);
        options.extend(self.race.game.has_rules().then(|| ("rules".into(), json!(self.rules))));
        options
    }

    /// For the menu, which opens only on legal rules and keeps them so.
    pub(super) fn shown_rules(&self) -> Rules {
        self.local_rules().unwrap_or_default()
    }
}

/// A way into a room.
#[derive(Debug, Clone, PartialEq)]
pub enum Mode {
    Bot,
    Solo,
    Friend,
    Stranger,
    Room(Target),
    Resume,
    /// Of the opponent in that finished duel, with these changes to its settings.
    Challenge(Target, TermChoices),
    Race(RaceMode),
}

/// A way into a race.
#[derive(Debug, Clone, PartialEq)]
pub enum RaceMode {
    Party,
    Strangers,
    Bots,
    Practice,
    /// `base` is a link's, and no `date` is today's.
    Daily {
        base: Option<Base>,
        game: String,
        date: Option<Day>,
    },
    /// On the deal of a finished room.
    Again {
        of: Target,
        is_party: bool,
    },
}

impl RaceMode {
    pub fn daily(game: Game, date: Option<Day>) -> Self {
        Self::Daily { base: None, game: game.name.into(), date }
    }
}

/// Where the command line leads.
#[derive(Debug, Clone, PartialEq)]
pub enum Start {
    Menu,
    Play(Mode),
    Games,
    Record,
    Dismiss(Target),
    Forget,
    /// Shows the link that carries the player to another device.
    Device,
    Adopt(PlayerLink),
}

impl Start {
    /// Where any link or room code leads. A link may stand in a whole message.
    pub fn of_link(text: &str, only_watches: bool) -> Result<Self, WrongAddress> {
        let lower = text.to_ascii_lowercase();
        let split = |mark| Some((&text[..lower.find(mark)?], lower.split_once(mark)?.1));
        if let Some((before, rest)) = split("#me=").or(split("#me%3d")) {
            let base = Base::parse(address_at_end(before)).map_err(|_| WrongAddress::Player)?;
            let token = rest.chars().take_while(char::is_ascii_hexdigit).collect();
            return Ok(Self::Adopt(PlayerLink { base, token }));
        }
        let Some((before, rest)) = split("#daily") else {
            let target = Target::parse(text)?;
            return Ok(Self::Play(Mode::Room(Target {
                watch: target.watch || only_watches,
                ..target
            })));
        };
        let base = Base::parse(address_at_end(before)).map_err(|_| WrongAddress::Link)?;
        let path = rest.split(|it: char| !(it.is_ascii_alphanumeric() || "/-".contains(it))).next();
        let mut parts = path.unwrap_or_default().split('/').filter(|part| !part.is_empty());
        let game = parts.next().unwrap_or(Game::default().name).to_owned();
        let date = parts.next().map(str::parse).transpose().map_err(|_| WrongAddress::Date)?;
        Ok(Self::Play(Mode::Race(RaceMode::Daily { base: Some(base), game, date })))
    }
}

/// By this computer's clock and time zone.
pub fn today() -> String {
    Local::now().date_naive().to_string()
}

impl Options {
    /// Who plays alone: offline, or on the server that was named.
    pub(super) fn lone_player(&self) -> Profile {
        self.player(&Mode::Solo)
    }

    /// Where `mode` is played, and as whom.
    pub(super) fn player(&self, mode: &Mode) -> Profile {
        if let Mode::Challenge(target, _) | Mode::Race(RaceMode::Again { of: target, .. }) = mode {
            return self.player(&Mode::Room(target.clone()));
        }
        let named = self.server.clone();
        let online = || Some(named.clone().unwrap_or(self.usual_server.clone()));
        let known = match mode {
            Mode::Room(target) => self.saved.seated_in(target),
            Mode::Resume => self.saved.last_to_play(),
            _ => None,
        };
        let is_linked = matches!(mode, Mode::Room(Target { base: Some(_), .. }));
        let known = known.filter(|known| is_linked || named.is_none() || known.server == named);
        let server = match (&known, mode) {
            (Some(known), _) => known.server.clone(),
            (None, Mode::Room(target)) => target.base.clone().or_else(online),
            (None, Mode::Friend | Mode::Stranger) => online(),
            (None, Mode::Race(RaceMode::Party | RaceMode::Strangers)) => online(),
            (None, Mode::Race(RaceMode::Daily { base, .. })) => {
                base.clone().or(self.daily_server())
            }
            (None, _) => named,
        };
        let saved = known.filter(|_| self.name.is_none());
        let saved = saved.or_else(|| self.saved.player(&server, &self.name));
        saved.unwrap_or(Profile { name: self.name.clone(), server })
    }

    /// A day's puzzle is meant to be everyone's, so it is offline only if no server is named at all.
    pub(super) fn daily_server(&self) -> Option<Base> {
        let is_chosen = Base::parse(USUAL_SERVER).as_ref() != Ok(&self.usual_server);
        self.server.clone().or(is_chosen.then(|| self.usual_server.clone()))
    }

    /// The saved players that the name and the server allow, the one with the newest game first.
    pub(super) fn players(&self) -> Vec<Profile> {
        let mut players = self.saved.players();
        players.retain(|it| self.server.is_none() || it.server == self.server);
        players.retain(|it| self.name.is_none() || self.saved.name(it) == self.name);
        players
    }

    /// Those of them who play on a server.
    pub(super) fn online_players(&self) -> Vec<Profile> {
        self.players().into_iter().filter(|player| player.server.is_some()).collect()
    }

    /// All of them, or if there is none whoever would play now.
    pub(super) fn players_or_newcomer(&self) -> Vec<Profile> {
        Some(self.players()).filter(|it| !it.is_empty()).unwrap_or_else(|| vec![self.lone_player()])
    }

    /// Lasts beyond this run.
    pub(super) fn toggle_bell(&mut self) {
        self.has_bell = !self.has_bell;
        self.saved.keep(Edit::Quiet(!self.has_bell));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_daily_link_and_a_players_are_found_in_a_message_and_a_token_is_not_debugged() {
        let base = Base::parse("https://example.org/ab").unwrap();
        let text =
            "⬜🔴 1A0B\nhttps://example.org/ab/?openExternalBrowser=1#daily/codes/2026-12-25。";
        let (game, date) = ("codes".into(), "2026-12-25".parse().ok());
        let daily = RaceMode::Daily { base: Some(base.clone()), game, date };
        assert_eq!(Start::of_link(text, false), Ok(Start::Play(Mode::Race(daily))));
        assert_eq!(
            Start::of_link("http://a/#daily/codes/2026-13-01", false),
            Err(WrongAddress::Date)
        );

        let start =
            Start::of_link("我的：https://example.org/ab/#me=C0FFEE，别给人", false).unwrap();
        assert_eq!(start, Start::Adopt(PlayerLink { base, token: "c0ffee".into() }));
        assert!(!format!("{start:?}").contains("c0ffee"));
    }
}
