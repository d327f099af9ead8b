//! The puzzles' subcommands: a file for each game, and what they share.

mod batch;
mod clues;
mod deal;
mod slide;
mod sudoku;
mod twenty_forty_eight;
mod twenty_four;

use super::Failure;

macro_rules! commands {
    ($($name:literal => $variant:ident($game:ident),)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $(#[command(name = $name)] $variant($game::Args),)*
        }

        pub fn run(command: Command) -> Result<(), Failure> {
            match command {
                $(Command::$variant(args) => $game::run(args),)*
            }
        }
    };
}

commands! {
    "24" => TwentyFour(twenty_four),
    "sudoku" => Sudoku(sudoku),
    "slide" => Slide(slide),
    "2048" => TwentyFortyEight(twenty_forty_eight),
    "clues" => Clues(clues),
}
