mod command;
mod reading;
mod solving;
mod steps;

use bullpen::puzzles::sudoku::Grid;

pub const PUZZLE: &str =
    ".3...1.2..925...1.....2..65...8.63..8.......1..39.4...74..9.....1...594..6.1...5.";
const TWO_SOLUTIONS: &str =
    "72.8541.685.6124.7416793528632178954547369281198425673385941762961237845274586319";

/// Fills the text up with empty cells.
fn grid(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}
