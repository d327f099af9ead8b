//! The puzzles' subcommands: a file for each game, and what they share.

mod batch;
mod deal;
mod reader;
pub mod slide;
pub mod sudoku;
pub mod twenty_forty_eight;
pub mod twenty_four;
