//! Clue puzzles, or "crack the lock": a few guesses with their answers, which leave exactly one code.
//!
//! ```
//! use bullpen::puzzles::clues::Puzzle;
//! use bullpen::rules::Rules;
//!
//! let rules = Rules::new(3, 10, false, true)?;
//! let puzzle = Puzzle::read("682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B", rules)?;
//! assert_eq!(puzzle.solution().to_string(), "042");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deal;
pub(crate) mod game;
mod lists;
mod puzzle;

pub use deal::deal;
pub(crate) use lists::Lists;
pub(crate) use puzzle::{MOST_CLUES, check_rules, read_clues};
pub use puzzle::{Puzzle, PuzzleError};
