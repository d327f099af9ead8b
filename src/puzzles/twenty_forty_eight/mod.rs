//! 2048: its rules, the tiles of a game, and two solvers.
//!
//! ```
//! use bullpen::puzzles::twenty_forty_eight::{Board, Direction, Game, Solver};
//!
//! let board: Board = "2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0".parse()?;
//! let (slid, points) = board.slide(Direction::Left).expect("tiles move");
//! assert_eq!((&slid.cells()[..4], points), (&[4, 4, 0, 0][..], 4));
//!
//! let mut game = Game::new(7);
//! while game.board().highest() < 128 {
//!     game.play(Solver::default().best(game.board()).expect("it is not stuck"));
//! }
//! # Ok::<(), bullpen::puzzles::twenty_forty_eight::BoardError>(())
//! ```

mod board;
mod expectimax;
pub(crate) mod game;
mod mcts;
mod packed;
mod patterns;
mod solver;
#[cfg(test)]
mod tests;
mod tiles;
mod worth;

pub use board::{Board, BoardError, Direction};
pub use solver::{Solver, Strategy};
pub use tiles::Game;
