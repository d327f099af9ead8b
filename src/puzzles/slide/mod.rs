//! The sliding puzzle, from 3×3 to 5×5: its rules, a solver, hints and a dealer.
//!
//! ```
//! use bullpen::puzzles::slide::{Board, Budget};
//!
//! let mut board: Board = "1 2 3/0 5 6/4 7 8".parse()?;
//! let solution = board.solve(Budget::Standard).expect("it can be solved");
//! assert_eq!((solution.moves, solution.optimal), (vec![4, 7, 8], true));
//!
//! board.slide(4)?;
//! board.slide(8)?; // It pushes the 7 along.
//! assert!(board.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod board;
mod deal;
pub(crate) mod game;
mod hints;
mod patterns;
mod search;
mod solve;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError, MoveError, Size};
pub(crate) use board::{Direction, read_tile};
pub use solve::{Budget, Solution};
pub(crate) use solve::{Solving, Work};
