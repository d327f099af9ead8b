//! `bullpen 2048`: the solver's move for a board, and how well the solver plays.

mod eval;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::batch::{Batch, Form};
use crate::cli::Failure;
use crate::puzzles::twenty_forty_eight::game::reader;
use crate::puzzles::twenty_forty_eight::{Board, Direction, Solver, Strategy};

const EXAMPLES: &str = "\
Examples:
  bullpen 2048 best 2 2 4 0/0 0 0 0/0 0 8 0/0 0 0 2    A board, row by row
  bullpen 2048 best boards.txt --json                  A board on each line
  bullpen 2048 eval --strategy mcts --games 20";

/// 2048: find the best move, or measure a solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the solver's move for each board: U, D, L, R or none
    Best {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        solver: SolverFlags,
    },
    Eval(eval::Args),
}

#[derive(clap::Args)]
struct SolverFlags {
    /// How to search
    #[arg(long, value_name = "S", default_value = "expectimax", ignore_case = true, value_parser = strategies())]
    strategy: Strategy,
    /// How much to search: ten times the effort takes about ten times as long
    #[arg(long, value_name = "N", default_value_t = Solver::DEFAULT_EFFORT)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Solver::MOST_EFFORT)))]
    effort: u32,
}

impl SolverFlags {
    fn solver(&self) -> Solver {
        Solver::new(self.strategy, self.effort)
    }
}

fn strategies() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.map(Strategy::name)).map(|name| {
        let named = Strategy::ALL.into_iter().find(|it| name.eq_ignore_ascii_case(it.name()));
        named.unwrap_or_default()
    })
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        Command::Best { batch, solver } => batch.run(reader(), |&board, form| {
            let best = solver.solver().best(board);
            match form {
                Form::Json => json!({"move": best}).to_string(),
                Form::Line => best.map_or("none".into(), |best| best.to_string()),
                Form::Drawn => draw(board, best),
            }
        }),
        Command::Eval(args) => eval::run(args),
    }
}

fn draw(board: Board, best: Option<Direction>) -> String {
    let width = board.highest().to_string().len() + 2;
    let cell = |tile: u32| if tile == 0 { "·".to_owned() } else { tile.to_string() };
    let cells = board.cells().map(|tile| format!("{:>width$}", cell(tile)));
    let rows: String = cells.chunks(4).map(|row| row.concat() + "\n").collect();
    let advice = match best {
        Some(Direction::Up) => "↑ Up",
        Some(Direction::Down) => "↓ Down",
        Some(Direction::Left) => "← Left",
        Some(Direction::Right) => "→ Right",
        None => "No move is left.",
    };
    format!("{rows}{advice}\n")
}
