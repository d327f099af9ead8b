//! The game of 24: make 24 from four cards with + − × ÷, using each card once.
//!
//! ```
//! use bullpen::puzzles::Grade;
//! use bullpen::puzzles::twenty_four::{Hand, Mistake, TARGET};
//!
//! let hand: Hand = "3 3 8 8".parse()?;
//! assert_eq!(hand.solve(TARGET)[0].to_string(), "8/(3-8/3)");
//! assert_eq!(hand.check("8 ÷ (3 − 8 ÷ 3) = 24", TARGET), Ok(()));
//! assert_eq!(hand.check("3*8", TARGET), Err(Mistake::Unused(vec![3, 8])));
//! assert_eq!(hand.difficulty().map(|it| it.grade), Some(Grade::Expert));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod deal;
mod difficulty;
#[cfg(test)]
mod fit;
mod fraction;
pub(crate) mod game;
mod hand;
mod solution;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use answer::Answer;
pub use answer::Mistake;
pub use deal::deal;
pub use difficulty::Difficulty;
pub use fraction::{Fraction, Operator};
pub use hand::{Hand, HandError};
pub use solution::{Solution, Step};

/// The number to make in the usual game.
pub const TARGET: u32 = 24;
