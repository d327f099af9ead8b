//! The puzzles beside Bulls and Cows: each one's rules, solver and dealer. None knows of rooms.

mod any_game;
pub(crate) mod codes;
mod game;
mod grade;
pub(crate) mod level;
pub(crate) mod reader;
#[cfg(test)]
mod spearman;

pub(crate) use any_game::{AnyGame, BotMove, Position};
pub(crate) use game::{Asked, Deal, Illegal, Invalid, SolverSteps, Standing};
use game::{Bot, Game};
pub use grade::Grade;
pub(crate) use level::Level;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rules::Rules;

/// The one list of the games beside Bulls and Cows, in the order of menus: each one's name in
/// messages, and its module here, in `cli/puzzles/` and in `terminal/games/`. It is handed to a
/// macro in each of the three. `cargo fmt` cannot see such modules, so `.ci/run` names their files.
macro_rules! list_games {
    ($to:ident) => {
        $to! {
            "24" => TwentyFour(twenty_four),
            "sudoku" => Sudoku(sudoku),
            "slide" => Slide(slide),
            "2048" => TwentyFortyEight(twenty_forty_eight),
            "clues" => Clues(clues),
        }
    };
}
pub(crate) use list_games;

macro_rules! games {
    ($($name:literal => $variant:ident($game:ident),)*) => {
        $(pub mod $game;)*

        options! {
            "codes" => Codes(codes::Options),
            $($name => $variant($game::game::Options),)*
        }
    };
}

macro_rules! options {
    ($($name:literal => $variant:ident($game:ty),)*) => {
        /// Any game, under its options. The serde form is stored.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(tag = "game", content = "options")]
        pub(crate) enum Options {
            $(#[serde(rename = $name)] $variant($game),)*
        }

        impl Options {
            pub const GAMES: [&str; [$($name),*].len()] = [$($name),*];

            /// See [`Game::read`].
            pub fn read(game: &str, asked: &Asked, rules: Rules) -> Result<(Self, Option<Deal>), Invalid> {
                match game {
                    $($name => <$game>::read(asked, rules).map(|(it, deal)| (Self::$variant(it), deal)),)*
                    _ => Err(Invalid::Game),
                }
            }

            pub fn game(&self) -> &dyn AnyGame {
                match self {
                    $(Self::$variant(game) => game,)*
                }
            }

            /// The game's name and its options, as messages give them.
            pub fn describe(&self) -> (String, Value) {
                match self {
                    $(Self::$variant(game) => ($name.into(), serde_json::json!(game)),)*
                }
            }
        }

        /// See [`Game::solver_page`].
        pub(crate) fn solver_page(game: &str, asked: &Asked) -> Option<Result<SolverSteps, Invalid>> {
            match game {
                $($name => <$game>::solver_page(asked),)*
                _ => None,
            }
        }
    };
}

list_games!(games);

impl Options {
    /// One of [`GAMES`](Self::GAMES) with nothing chosen, under the classic rules.
    pub fn usual(game: &str) -> Self {
        Self::read(game, &Asked::default(), Rules::CLASSIC).expect("every game has defaults").0
    }
}
