//! A race bot is a timed run, worked out with the deal. Each game has a file here.

mod codes;
mod dealer;
mod slide;
pub mod sudoku;
mod twenty_forty_eight;
mod twenty_four;

use std::time::Duration;

pub use dealer::Dealer;
use serde_json::Value;

use crate::game::Level;
use crate::game::race::Options;

/// One player of one puzzle. Like a person, it learns of the puzzle only through its own board.
trait Mind: Send {
    /// The next move, and how long a person who plays this well would usually take over it.
    fn choose(&mut self, board: Value) -> Option<(String, Duration)>;

    /// Whether two bots of its level may choose different moves.
    fn varies(&self) -> bool {
        true
    }

    /// The move to suggest to a person, with anything that explains it.
    fn hint(&mut self, board: Value) -> Option<(String, Option<Value>)> {
        self.choose(board).map(|(text, _)| (text, None))
    }
}

fn mind(options: Options, level: Level, seed: u64) -> Box<dyn Mind> {
    match options {
        Options::Codes(options) => Box::new(codes::Guesser { rules: options.rules, level, seed }),
        Options::TwentyFour(_) => Box::new(twenty_four::Reckoner(level)),
        Options::Sudoku(_) => Box::new(sudoku::Filler::new(level)),
        Options::Slide(_) => Box::new(slide::Slider::new(level, seed)),
        Options::TwentyFortyEight(_) => Box::new(twenty_forty_eight::Merger::new(level, seed)),
    }
}

/// What the solver would play next, and why.
pub fn hint(options: Options, board: Value) -> Option<(String, Option<Value>)> {
    mind(options, Level::Master, 0).hint(board)
}
