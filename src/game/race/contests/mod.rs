//! The games that can be raced. Each has a file here, and a line in each list below.

pub mod codes;
pub mod slide;
pub mod sudoku;
pub mod twenty_forty_eight;
pub mod twenty_four;

use rand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::Illegal;
use crate::rules::Rules;

/// A game and its options. The serde form is stored: add to it, but change nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "game", content = "options")]
pub enum Options {
    #[serde(rename = "codes")]
    Codes(codes::Options),
    #[serde(rename = "24")]
    TwentyFour(twenty_four::Options),
    #[serde(rename = "sudoku")]
    Sudoku(sudoku::Options),
    #[serde(rename = "slide")]
    Slide(slide::Options),
    #[serde(rename = "2048")]
    TwentyFortyEight(twenty_forty_eight::Options),
}

impl Options {
    pub const GAMES: [&str; 5] = ["codes", "24", "sudoku", "slide", "2048"];

    /// Reads what a player asked for. `rules` are the server's.
    pub fn read(game: &str, asked: &Asked, rules: Rules) -> Result<(Self, Option<Deal>), Invalid> {
        match game {
            "codes" => {
                codes::read(asked, rules).map(|(options, deal)| (Self::Codes(options), deal))
            }
            "24" => twenty_four::read(asked).map(|(it, deal)| (Self::TwentyFour(it), deal)),
            "sudoku" => sudoku::read(asked).map(|(options, deal)| (Self::Sudoku(options), deal)),
            "slide" => slide::read(asked).map(|(options, deal)| (Self::Slide(options), deal)),
            "2048" => twenty_forty_eight::read(asked)
                .map(|(options, deal)| (Self::TwentyFortyEight(options), deal)),
            _ => Err(Invalid::Game),
        }
    }

    pub fn contest(&self) -> &dyn Contest {
        match self {
            Self::Codes(options) => options,
            Self::TwentyFour(options) => options,
            Self::Sudoku(options) => options,
            Self::Slide(options) => options,
            Self::TwentyFortyEight(options) => options,
        }
    }

    /// The game's name and its options, as messages give them.
    pub fn describe(&self) -> (String, Value) {
        let mut both = serde_json::to_value(self).expect("options are plain data");
        (both["game"].as_str().unwrap_or_default().to_owned(), both["options"].take())
    }
}

/// A game under some options.
pub trait Contest {
    /// How long a race lasts unless its host says otherwise.
    fn seconds(&self) -> u32 {
        600
    }

    /// Whether the solver reviews its moves.
    fn has_review(&self) -> bool {
        false
    }

    /// Whether dealing, or a bot's move, takes a search.
    fn is_heavy(&self) -> bool;

    /// Whether it has no solution, and is played for points until no move is left.
    fn is_endless(&self) -> bool {
        false
    }

    fn deal(&self, rng: &mut dyn Rng) -> Deal;

    /// A lane before its first move; `None` if this is no deal of this game.
    fn track(&self, deal: &Deal) -> Option<Box<dyn Track>>;
}

/// One lane's way through a puzzle. It depends only on the deal and on the moves played.
pub trait Track: Send + Sync {
    /// A move as typed, in the one form that is stored. The position has no say in this.
    fn read(&self, typed: &str) -> Result<String, Illegal>;

    /// Plays a move that has been [read](Self::read). Each game bounds how many a lane can make.
    fn play(&mut self, read: &str) -> Result<(), Illegal>;

    /// Whether a move only gives something up. It does not count towards a lane's time, or it would
    /// pay to keep everyone waiting instead.
    fn is_pass(&self, _read: &str) -> bool {
        false
    }

    fn standing(&self) -> Standing;

    /// How it stands once the race is over, when the solution is no longer a secret.
    fn judged(&self) -> Standing {
        self.standing()
    }

    /// All that the lane's player may know.
    fn board(&self) -> Value;

    fn copy(&self) -> Box<dyn Track>;
}

impl Clone for Box<dyn Track> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// The puzzle itself rather than a seed, since a generator's stream may change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Deal {
    /// As a host would type it.
    pub puzzle: String,
    pub solution: Option<String>,
}

/// How a lane is doing. Everyone is shown the first three, so they must give nothing away.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Standing {
    pub score: u64,
    pub solved: bool,
    /// No further move can be made.
    pub is_over: bool,
    /// Among lanes that are alike in `solved`, more is better.
    pub merit: i64,
    /// Whether the earlier of two lanes with equal merit is ahead.
    pub is_timed: bool,
}

/// A request's `options` and `puzzle`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    pub options: Map<String, Value>,
    pub puzzle: Option<String>,
}

impl Asked {
    pub fn choices<T: DeserializeOwned>(&self) -> Result<T, Invalid> {
        T::deserialize(&self.options).map_err(|cause| Invalid::Options(cause.to_string()))
    }
}

/// Why no race can be held as asked.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Invalid {
    #[error("there is no such game; the games are {}", Options::GAMES.join(", "))]
    Game,
    #[error("in options: {0}")]
    Options(String),
    #[error("in the puzzle: {0}")]
    Puzzle(Illegal),
}
