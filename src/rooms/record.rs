//! What a finished game adds to one player's record.

use std::sync::Arc;

use super::race::RaceSummary;
use super::{Level, Moment, PlayerId};
use crate::rules::Rules;

/// A game adds at most one item of each kind.
#[derive(Debug, Clone, PartialEq)]
pub struct RecordItems {
    /// Seconds since 1970.
    pub created: u64,
    pub ended: Moment,
    pub items: Vec<RecordItem>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum RecordItem {
    Opponent {
        id: PlayerId,
        name: Arc<str>,
        had_head_start: bool,
        ending: Ending,
    },
    Bot {
        level: Level,
        hinted: bool,
        /// The player's free guesses, or below 0 the bot's.
        head_start: i32,
        ending: Ending,
    },
    /// A secret that the player found in a duel or a solo puzzle.
    Solved {
        rules: Rules,
        hinted: bool,
        guesses: u32,
    },
    /// Of two ranks the greater is the better. A result that had help, or that
    /// achieved nothing, has none.
    Race {
        summary: RaceSummary,
        won: bool,
        rank: Option<(i64, i64)>,
    },
    /// A game whose review says something of the player's skill.
    Reviewed,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Won,
    Lost,
    Drawn,
}

impl RecordItem {
    /// A first guess is as good as any other, so it tells nothing of skill.
    pub(super) const FEWEST_REVIEWED: usize = 2;
}
