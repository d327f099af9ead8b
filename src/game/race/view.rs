//! What one reader may know of a race. These are the only race types that reach the wire.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Level, RoomId};

/// A race as one reader sees it: the body of the `race` message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceView {
    /// The room's code.
    pub room: RoomId,
    /// How many changes the room has stored. Presence and bots' moves do not count.
    pub seq: u32,
    /// The game's name, such as `codes`.
    pub game: String,
    /// The game's options, with every default filled in.
    pub options: Value,
    /// How far the race has come.
    pub phase: RacePhase,
    /// How the room came to be.
    pub kind: RaceKind,
    /// The reader's lane; none for a watcher.
    pub you: Option<u32>,
    /// Whether the reader is the host.
    pub host: bool,
    /// Whether the host has removed the reader.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
    /// Whether the reader may ask for hints.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_hint: bool,
    /// The reader's own board, once play has begun.
    pub board: Option<Value>,
    /// Time left of the countdown, or of the race.
    pub remaining_ms: Option<u64>,
    /// Time since play began.
    pub elapsed_ms: Option<u64>,
    /// The time limit.
    pub seconds: Option<u32>,
    /// How many people and bots it has room for.
    pub seats: u32,
    /// Which round this is, from 1.
    pub round: u32,
    /// Whether the host admits nobody new.
    pub locked: bool,
    /// Whether the puzzle was chosen and not dealt: by the host, or in a race that this repeats.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_puzzle: bool,
    /// Whether the puzzle was the host's own or an earlier game's, and so may have been known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known_deal: bool,
    /// Whether the clock stands while no connection of the player follows the room.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pauses: bool,
    /// The date, for a daily puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
    /// From the start: the lower-case hex SHA-256 of `salt + ":" + solution`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commitment: Option<String>,
    /// Shown once the race is finished, as a host would type it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// Shown once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// Shown once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub salt: Option<String>,
    /// The solver's score on a finished daily puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<u64>,
    /// The room of the next round, once the host has opened it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rematch_room: Option<RoomId>,
    /// Every lane, by its number.
    pub lanes: Vec<LaneView>,
}

/// One lane of a race.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LaneView {
    /// The player's name. It is their own text: never treat it as markup.
    pub name: String,
    /// The level of the bot in this lane, if there is one.
    pub bot: Option<Level>,
    /// Whether the player has a connection that follows the room. A bot always has.
    pub online: bool,
    /// How many moves it has made.
    pub moves: u32,
    /// Its progress, in the game's own measure.
    pub score: u64,
    /// Whether it will make no more moves.
    pub done: bool,
    /// From 1, once the race is finished. Equals share one.
    pub place: Option<u32>,
    /// One for each lane beaten in earlier rounds, and in this one once it is finished.
    pub points: u32,
    /// Whether it has solved the puzzle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solved: bool,
    /// Once it is done: the time from the start to its last move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// Before how many moves it took a hint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hints: Option<u32>,
    /// Whether it replays what the named player did in an earlier game on this deal.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ghost: bool,
    /// Whether its player has left or been removed. It only keeps the others' numbers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vacant: bool,
    /// Whether the player was forgotten, or removed after the finish, so that `name` is a placeholder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub erased: bool,
    /// Whether the player said in `hello` that a program plays.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub program: bool,
    /// Whether the player has not been back since an earlier round, so that nobody waits for them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sits_out: bool,
    /// Shown in a finished `race`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Value>,
    /// Shown with `board`: the moves, from 1, before which it took a hint.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hinted: Vec<u32>,
}

/// One of the caller's races, in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceSummary {
    /// The room's code.
    pub room: RoomId,
    /// The room's `seq` when this last changed.
    pub seq: u32,
    /// When the room was opened, in seconds since 1970.
    pub created: u64,
    /// The game's name.
    pub game: String,
    /// The game's options.
    pub options: Value,
    /// How the room came to be.
    pub kind: RaceKind,
    /// How far the race has come.
    pub phase: RacePhase,
    /// Which round this is, from 1.
    pub round: u32,
    /// The date, for a daily puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
    /// The caller's lane; none for a host without one.
    pub you: Option<u32>,
    /// Whether the caller is the host.
    pub host: bool,
    /// Whether this is practice in which no move has been made.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untouched: bool,
    /// Whether it finished while the caller was away, and they have not followed it since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
    /// The caller's place, once the race is finished.
    pub place: Option<u32>,
    /// How many lanes have a place. Left out if the caller neither solved the puzzle nor beat a
    /// lane, unless the game is played for points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placed: Option<u32>,
    /// The caller's score, once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// Whether the caller solved the puzzle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solved: bool,
    /// The time from the start to the caller's last move, once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// Whether the caller took a hint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    /// Whether the puzzle was the host's own or an earlier game's, and so may have been known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known_deal: bool,
}

/// How far a race has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RacePhase {
    /// Players are joining.
    Waiting,
    /// Play is about to begin.
    Countdown,
    /// Everyone plays at once.
    Playing,
    /// There are places, unless it was closed before play.
    Finished,
    /// A phase of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// How a race came to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RaceKind {
    /// Opened by a host, for whoever has the link.
    Party,
    /// Gathered by the queue. It has no host.
    Stranger,
    /// A race of one.
    Practice,
    /// One player's attempt at a day's puzzle.
    Daily,
    /// A kind of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}
