//! Server to client.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Error, GameSummary, Guess, Played, RaceHint, RaceQueued, RaceSummary, RaceView, Reaction,
    Record, RoomId, Seat, Standings, View,
};
use crate::rules::{Code, Rules};

/// What the server says.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Message {
    /// The answer to `hello`.
    Welcome(Welcome),
    /// The whole truth about the followed room, for this reader.
    Room(Box<View>),
    /// A guess was stored.
    Guessed(Guessed),
    /// A guess was stored, which is hidden from the reader until its round is complete.
    Moved(Moved),
    /// A reaction was stored.
    Reacted(Reacted),
    /// The answer to `queue`.
    Queued(Queued),
    /// The answer to `hint`.
    Hint(Hint),
    /// The answer to `history`.
    History(History),
    /// The answer to `ping`.
    Pong,
    /// A request was refused, and changed nothing.
    Error(Error),
    /// One of the caller's games has changed.
    HistoryChanged(Box<HistoryChanged>),
    /// The answer to `forget`.
    Forgotten,
    /// The answer to `record`.
    Record(Box<Record>),
    /// The whole truth about the followed race, for this reader.
    Race(Box<RaceView>),
    /// Moves of the reader's lane were stored.
    Played(Played),
    /// How every lane is doing.
    Standings(Standings),
    /// The answer to `queue_race`.
    RaceQueued(RaceQueued),
    /// The answer to `hint` in a race.
    RaceHint(RaceHint),
    /// The answer to `subscribe`.
    Subscribed,
    /// The answer to `unsubscribe`.
    Unsubscribed,
    /// A message of a later server, to be ignored.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

impl Message {
    pub(crate) fn to_json(&self) -> String {
        let mut json = Vec::with_capacity(if let Self::Room(_) = self { 1536 } else { 384 });
        serde_json::to_writer(&mut json, self).expect("messages are plain data");
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}

/// The keys of `welcome`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Welcome {
    /// Always 2.
    pub protocol: u32,
    /// Who the server takes the caller to be.
    pub player: Identity,
    /// Send this in a later `hello` to be the same player. Keep it private.
    pub token: String,
    /// The player's unfinished games, newest first.
    pub rooms: Vec<RoomId>,
    /// The server's default rules.
    #[serde(default)]
    pub rules: Rules,
    /// The base of invite links, if the host has set one. It ends in a slash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public_url: Option<String>,
    /// For a client on the server's own machine: the base at which the local network reaches it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lan_url: Option<String>,
    /// How long finished games are kept; for good if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keep_days: Option<f64>,
}

impl fmt::Debug for Welcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { protocol, player, token: _, rooms, rules, public_url, lan_url, keep_days } =
            self;
        (f.debug_struct("Welcome").field("protocol", protocol).field("player", player))
            .field("token", &"***")
            .field("rooms", rooms)
            .field("rules", rules)
            .field("public_url", public_url)
            .field("lan_url", lan_url)
            .field("keep_days", keep_days)
            .finish()
    }
}

/// A player.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Identity {
    /// The same for as long as the token is.
    pub id: String,
    /// The name that seats taken from now on will show.
    pub name: String,
}

/// The keys of `guessed`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Guessed {
    /// The room's code.
    pub room: RoomId,
    /// The room's `seq` after this guess.
    pub seq: u32,
    /// The guess and its feedback.
    #[serde(flatten)]
    pub guess: Guess,
    /// The seat to move; none after the last guess.
    pub next: Option<Seat>,
    /// Time left on that seat's clock.
    pub remaining_ms: Option<u64>,
}

/// The keys of `moved`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Moved {
    /// The room's code.
    pub room: RoomId,
    /// The room's `seq` after this.
    pub seq: u32,
    /// Who guessed.
    pub seat: Seat,
}

/// The keys of `reacted`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reacted {
    /// The room's code.
    pub room: RoomId,
    /// The room's `seq` after this.
    pub seq: u32,
    /// Who reacted.
    pub seat: Seat,
    /// What they said.
    pub reaction: Reaction,
}

/// The keys of `queued`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Queued {
    /// The rules that a stranger must want too.
    pub rules: Rules,
    /// When a bot steps in; null if none will.
    pub bot_after_ms: Option<u64>,
}

/// The keys of `hint`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hint {
    /// How many secrets fit the caller's clues.
    pub remaining: u64,
    /// False if `remaining` is an estimate.
    pub exact: bool,
    /// What the solver would play.
    pub guess: Code,
    /// The room that it was asked in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
    /// The turn that it is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
}

/// The keys of the answer to `history`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct History {
    /// Up to 20 unfinished games, newest first; empty unless `offset` was 0.
    pub unfinished: Vec<GameSummary>,
    /// Up to 20 finished games, newest first; empty unless `unfinished_offset` was 0.
    pub finished: Vec<GameSummary>,
    /// On the first page: up to 20 finished duels of any age that are `unseen` or have
    /// `rematch_offered`, the latest to wait first.
    #[serde(default)]
    pub waiting: Vec<GameSummary>,
    /// Whether older finished games follow.
    pub more: bool,
    /// The `offset` that gives them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<u32>,
    /// The `unfinished_offset` that gives older unfinished games, if any may follow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_unfinished_offset: Option<u32>,
    /// Up to 20 races, finished or not, newest first. Left out of a later page of duels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub races: Option<Vec<RaceSummary>>,
    /// The `race_offset` that gives older races, if any follow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_race_offset: Option<u32>,
}

/// The keys of `history_changed`. With none, the lists are to be asked for again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HistoryChanged {
    /// The duel as it now stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<GameSummary>,
    /// Or the race.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<RaceSummary>,
}
