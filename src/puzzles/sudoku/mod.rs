//! Sudoku: a fast solver, a solver that reasons as people do, grades and a dealer.
//!
//! ```
//! use bullpen::puzzles::Grade;
//! use bullpen::puzzles::sudoku::{self, Grid, Solutions};
//!
//! let puzzle = sudoku::deal(Grade::Hard, 1);
//! assert_eq!(puzzle.rate().unwrap().grade, Grade::Hard);
//!
//! let mut grid: Grid = puzzle.to_string().parse()?;
//! for placed in puzzle.steps().unwrap().filter_map(|step| step.places) {
//!     grid.set(placed.cell, Some(placed.digit));
//! }
//! assert_eq!(puzzle.solve(), Solutions::One(grid));
//! # Ok::<(), sudoku::ReadError>(())
//! ```

mod bands;
mod cell;
mod deal;
#[cfg(test)]
mod fit;
pub(crate) mod game;
mod grid;
mod line;
mod notes;
mod rating;
mod read;
mod search;
mod steps;
mod techniques;

pub use cell::{Cell, House};
pub use deal::deal;
pub use grid::{Clash, Grid};
pub use rating::Rating;
pub use read::{Fault, ReadError, Reader};
pub use search::Solutions;
pub use steps::{Candidate, Step, Steps, Technique};
