//! `bullpen slide`

use std::sync::Once;

use serde_json::json;

use super::batch::{Batch, Form};
use super::deal::Deal;
use crate::cli::Failure;
use crate::cli::output::warn;
use crate::puzzles::slide::game::reader;
use crate::puzzles::slide::{Board, Budget, Size, Solution};

const MOVES_TO_A_LINE: usize = 20;
/// On an even side the two goals differ in parity, so each board reaches exactly one of them.
const OTHER_GOAL: &str = "the goal here has the gap last. A 4×4 board with no solution is solvable \
    for the goal with the gap first, which Korf's boards are written for";

/// Solve and deal sliding puzzles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bullpen slide solve \"1 2 3/0 5 6/4 7 8\"
  bullpen slide deal --size 5 --count 10 | bullpen slide solve --json")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print the tiles to move, for boards such as "1 2 3/0 5 6/4 7 8", where 0 is the gap
    Solve {
        #[command(flatten)]
        batch: Batch,
        /// Lift the budget of work: search until the shortest solution is found, however long that
        /// takes. For a shuffled 5×5 board it may be years
        #[arg(long)]
        optimal: bool,
    },
    /// Print shuffled boards that can be solved
    Deal {
        /// The cells along each side: 3, 4 or 5
        #[arg(long, value_name = "N", default_value = "4", value_parser = size)]
        size: Size,
        #[command(flatten)]
        deal: Deal,
    },
}

fn size(text: &str) -> anyhow::Result<Size> {
    Ok(Size::try_from(text.parse::<u64>()?)?)
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        Command::Solve { batch, optimal } => {
            let budget = if optimal { Budget::Unlimited } else { Budget::Standard };
            let explained = Once::new();
            batch.run(reader(), |board, form| {
                if board.size().side() == 4 && !board.is_solvable() {
                    explained.call_once(|| warn(OTHER_GOAL));
                }
                report(board, board.solve(budget), form)
            })
        }
        Command::Deal { size, deal } => deal.run(|seed| Board::deal(size, seed)),
    }
}

fn report(board: &Board, solution: Option<Solution>, form: Form) -> String {
    match (form, solution) {
        (Form::Line, Some(solution)) if solution.moves.is_empty() => "solved".into(),
        (Form::Line, Some(solution)) => solution.to_string(),
        (Form::Line, None) => "none".into(),
        (Form::Json, Some(Solution { moves, optimal })) => {
            json!({"solvable": true, "optimal": optimal, "moves": moves}).to_string()
        }
        (Form::Json, None) => json!({"solvable": false, "optimal": false, "moves": []}).to_string(),
        (Form::Drawn, Some(solution)) => format!("{board:#}\n{}", explain(&solution)),
        (Form::Drawn, None) => {
            format!("{board:#}\nNo solution. It has one if any two tiles are swapped.\n")
        }
    }
}

fn explain(Solution { moves, optimal }: &Solution) -> String {
    let verdict = match (moves.len(), optimal) {
        (0, _) => "Solved already.".into(),
        (1, _) => "1 move. Slide:".into(),
        (count, true) => format!("{count} moves, the fewest possible. Slide:"),
        (count, false) => format!("{count} moves; --optimal may find fewer. Slide:"),
    };
    let line = |tiles: &[u8]| tiles.iter().map(|tile| format!("{tile:3}")).collect::<String>();
    moves.chunks(MOVES_TO_A_LINE).fold(verdict + "\n", |text, tiles| text + &line(tiles) + "\n")
}
