//! The keys of the requests and messages that only races have.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{LaneView, Level, RoomId};
use crate::rooms::race::RoundResult;

/// The keys of `create_race`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct CreateRace {
    /// The game's name, such as `codes`. It is needed unless `again` is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// Changes to the game's default options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Map<String, Value>>,
    /// The host's own puzzle, as text. It sets the options that it implies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// A finished race or solo puzzle, whose deal is used in place of the three keys above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub again: Option<String>,
    /// With `again`: the lane whose run is replayed, if not that of the best-placed person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lane: Option<u32>,
    /// How many people and bots it has room for, from 1, which is practice, to the default of 50.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<u32>,
    /// A level for each bot.
    pub bots: Vec<Level>,
    /// The time limit, up to a week.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
    /// Whether the host takes lane 0; true if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sit: Option<bool>,
}

/// The keys of `queue_race`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct QueueRace {
    /// The game's name.
    pub game: String,
    /// Changes to the game's default options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Map<String, Value>>,
    /// The level of the bots that fill up the race.
    pub level: Option<Level>,
    /// How long to wait for another person; null waits for as long as it takes.
    pub bot_after_seconds: Option<f64>,
}

impl Default for QueueRace {
    fn default() -> Self {
        Self { game: String::new(), options: None, level: None, bot_after_seconds: Some(15.0) }
    }
}

/// The keys of `daily`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Daily {
    /// The game's name.
    pub game: String,
    /// The date in the player's own calendar, such as `2026-12-25`.
    pub date: String,
}

/// The keys of `lock`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Lock {
    /// False opens the race again; true if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
}

/// The keys of `remove`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Remove {
    /// The lane's number.
    pub lane: u32,
}

/// The keys of `rename_lane`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RenameLane {
    /// The lane's number.
    pub lane: u32,
}

/// The keys of `play`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Play {
    /// The room that the moves are meant for, which must be the one followed.
    pub room: String,
    /// How many moves the lane has made before these. With it, sending twice plays once.
    pub from: u32,
    /// 1 to 64 moves as typed. All are played, or none.
    pub moves: Vec<String>,
    /// In a race that `pauses`: the time spent at the board while not following the room, since
    /// the last `play`. Up to a week of it is added to the clock, once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offline_ms: Option<u64>,
}

/// The keys of `played`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Played<Board = Value> {
    /// The room's code.
    pub room: RoomId,
    /// The room's `seq`.
    pub seq: u32,
    /// How many moves the lane has now made.
    pub moves: u32,
    /// Its board after them.
    pub board: Board,
}

/// The keys of `standings`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Standings {
    /// The room's code.
    pub room: RoomId,
    /// The room's `seq`.
    pub seq: u32,
    /// Every lane, without its board.
    pub lanes: Vec<LaneView>,
}

/// The keys of `race_queued`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceQueued {
    /// The game that others must want too.
    pub game: String,
    /// And its options.
    pub options: Value,
    /// When the race starts with bots if nobody comes; null if it never will.
    pub bot_after_ms: Option<u64>,
}

/// The keys of `race_hint`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceHint {
    /// The room that it was asked in.
    pub room: RoomId,
    /// How many moves the lane had made then.
    pub moves: u32,
    /// What the solver would play.
    pub r#move: String,
    /// What explains the move, in a form that is the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<Value>,
}

/// The answer of `GET /api/races/{room}/results`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PartyResults {
    /// One for each lane of that round and of those before it, by round and then by place.
    pub rows: Vec<RoundResult>,
}

/// The answer of `GET /api/daily/{game}/{date}`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DailyResults {
    /// How many have begun the puzzle.
    pub players: u64,
    /// How many of them solved it with no hint.
    pub solved: u64,
    /// Each score that they solved it with, lowest first, and how many had it.
    pub scores: Vec<(u64, u64)>,
    /// The same for the whole minutes that they took. The last may be 60, for an hour or more.
    pub minutes: Vec<(u64, u64)>,
}
