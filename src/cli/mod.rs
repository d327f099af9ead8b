//! The command line: one file per subcommand.

mod backup;
mod book;
mod completions;
mod desktop;
mod eval;
mod forget;
mod import;
mod load;
mod notation_flag;
mod output;
mod play;
mod puzzles;
mod restore;
mod rule_flags;
mod serve;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bulls and Cows (1A2B) and other number games: a server, a terminal client and solvers.
///
/// With no command it runs the server, and on a desktop opens the game in your browser.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Solve(solve::Args),
    Eval(eval::Args),
    Book(book::Args),
    #[command(flatten)]
    Puzzle(puzzles::Command),
    Load(load::Args),
    Play(play::Args),
    Backup(backup::Args),
    Restore(restore::Args),
    Import(import::Args),
    Forget(forget::Args),
    Completions(completions::Args),
}

/// Why a subcommand stopped short. `?` makes any error an `Other`.
enum Failure {
    /// Wrong usage or bad input: exit status 2.
    BadInput(anyhow::Error),
    /// Exit status 1.
    Other(anyhow::Error),
}

impl Failure {
    fn bad_input(cause: impl Into<anyhow::Error>) -> Self {
        Self::BadInput(cause.into())
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(cause: E) -> Self {
        Self::Other(cause.into())
    }
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Serve(args) => serve::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Book(args) => book::run(args),
        Command::Puzzle(command) => puzzles::run(command),
        Command::Load(args) => load::run(args),
        Command::Play(args) => play::run(args),
        Command::Backup(args) => backup::run(args),
        Command::Restore(args) => restore::run(args),
        Command::Import(args) => import::run(args),
        Command::Forget(args) => forget::run(args),
        Command::Completions(args) => completions::run(args),
    }
}

/// Runs the `bullpen` command.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let on_desktop = command.is_none() && desktop::is_in_use();
    let command = command.unwrap_or(Command::Serve(serve::Args::none(on_desktop)));
    let (status, cause) = match run(command) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::BadInput(cause)) => (2, cause),
        Err(Failure::Other(cause)) => (1, cause),
    };
    output::warn(format!("{cause:#}"));
    if on_desktop {
        desktop::keep_window_open();
    }
    ExitCode::from(status)
}
