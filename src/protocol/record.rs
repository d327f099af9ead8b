//! A player's own record, and challenging someone on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Level, RaceSummary, RoomId, TermChanges};
use crate::rules::Rules;

/// The keys of the request `record`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct RecordQuery {
    /// The caller's own today, as `2026-12-25`. Without it a streak lasts while it does anywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// A duel of the caller's. `opponents` then holds only the one whom they faced there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// How many of the latest opponents to pass over.
    pub offset: u32,
    /// Whether to fill in `skill`, for which the solver reviews games.
    pub skill: bool,
}

/// The keys of `challenge`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Challenge {
    /// A finished duel between the caller and the person to be challenged.
    pub room: String,
    /// The new duel's settings.
    #[serde(flatten)]
    pub terms: TermChanges,
}

/// The keys of the answer to `record`. Each list of up to 100 has the latest played first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Record {
    /// The request's, if it named one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
    /// The score against each person.
    pub opponents: Vec<OpponentScore>,
    /// The `offset` that gives earlier opponents, if any follow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<u32>,
    /// The score against each level.
    pub bots: Vec<BotScore>,
    /// How many guesses the secrets took, under each rule set.
    pub guesses: Vec<MeanGuesses>,
    /// The results in each raced game, under each of its options.
    pub races: Vec<RaceResults>,
    /// Up to 50 of the latest games with no hint, oldest first, if they were asked for.
    #[serde(default)]
    pub skill: Vec<GameSkill>,
    /// For each game, on how many days in a row its daily puzzle has been solved.
    pub streaks: BTreeMap<String, u32>,
    /// Whether some games are still to be counted or reviewed. Asking again goes on with them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
}

/// How the caller's duels against someone ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Score {
    /// How many the caller won.
    pub won: u32,
    /// How many they lost.
    pub lost: u32,
    /// How many were drawn.
    pub drawn: u32,
}

/// The caller's duels against one person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpponentScore {
    /// Their name in the latest one.
    pub name: String,
    /// As in `history`: it tells two of one name apart, and means nothing to any other player.
    pub opponent_id: String,
    /// How the duels ended.
    #[serde(flatten)]
    pub score: Score,
    /// In how many of them either player had a head start.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub head_starts: u32,
    /// The latest one, which `challenge` takes.
    pub room: RoomId,
    /// When that was opened, in seconds since 1970.
    pub created: u64,
}

/// The caller's duels against one level with one head start, either with hints or with none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BotScore {
    /// The bot's level.
    pub level: Level,
    /// Whether these are the games in which a hint was taken.
    pub hinted: bool,
    /// The caller's free guesses in these games, or below 0 the bot's.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub head_start: i32,
    /// How the duels ended.
    #[serde(flatten)]
    pub score: Score,
}

/// The secrets that the caller found in duels and solo puzzles, either with hints or with none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MeanGuesses {
    /// Which codes were legal.
    pub rules: Rules,
    /// Whether these are the games in which a hint was taken.
    pub hinted: bool,
    /// How many secrets were found.
    pub solved: u32,
    /// The guesses that one took on average.
    pub mean: f64,
    /// The mean of the best strategy that the server has a book of, if it has one.
    pub optimum: Option<f64>,
}

/// The caller's races of one game under the same options, practice and daily puzzles included.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceResults {
    /// The game's name.
    pub game: String,
    /// The game's options.
    pub options: Value,
    /// In how many the caller made a move.
    pub played: u32,
    /// In how many of those they solved the puzzle.
    pub solved: u32,
    /// In how many they came first of two or more.
    pub won: u32,
    /// Their best result with no hint, on a puzzle that they could not have known.
    pub best: Option<RaceSummary>,
}

/// How well the caller guessed in one game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameSkill {
    /// The room's code.
    pub room: RoomId,
    /// When it was opened, in seconds since 1970.
    pub created: u64,
    /// The mean `skill` of the caller's guesses in its review, from 0 to 1.
    pub skill: f64,
    /// The sum of their `lost`.
    #[serde(default)]
    pub lost: f64,
    /// The first position in which one code was left and they played another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missed: Option<Missed>,
}

/// A position of the caller's, as a clue puzzle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Missed {
    /// Which codes were legal.
    pub rules: Rules,
    /// Their guesses until then, as `create_race` takes them for the game `clues`.
    pub puzzle: String,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}
