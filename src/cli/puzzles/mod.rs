//! The puzzles' subcommands: a file for each game, and what they share.

mod batch;
mod deal;

use super::Failure;

macro_rules! commands {
    ($($name:literal => $variant:ident($game:ident),)*) => {
        $(mod $game;)*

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

crate::puzzles::list_games!(commands);
