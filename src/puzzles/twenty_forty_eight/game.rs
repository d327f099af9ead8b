//! 2048 as a race: the same moves bring the same tiles in every lane, and the most points win.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Board, Direction, Game, Solver, Strategy};
use crate::puzzles::reader::{Puzzles, Shape};
use crate::puzzles::{self, Asked, Bot, Deal, Illegal, Invalid, Level, Standing};
use crate::rules::Rules;

/// How many moves a hint holds, so that watching the solver takes one call for each batch of moves.
const HINTED_MOVES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {}

impl puzzles::Game for Options {
    /// Players are told the generator's state, so that they can play on with no connection.
    type Secret = ();
    type Board = Game;
    type Move = Direction;

    const SECONDS: u32 = 180;
    /// Each move adds at least 2 to the tiles' sum, so no game from two tiles gets this far.
    const MOST_MOVES: u32 = 1 << 17;
    const IS_ENDLESS: bool = true;

    fn read(asked: &Asked, _: Rules) -> Result<(Self, Option<Deal>), Invalid> {
        let start = asked.puzzle.as_deref().map(start_of).transpose().map_err(Invalid::Puzzle)?;
        Ok((asked.choices()?, start.map(deal_of)))
    }

    fn deal(self, rng: &mut dyn Rng) -> Deal {
        deal_of(Game::new(rng.next_u32()))
    }

    fn start(self, deal: &Deal) -> Option<((), Game)> {
        Some(((), start_of(&deal.puzzle).ok()?))
    }

    fn read_move(self, typed: &str) -> Result<Direction, Illegal> {
        Direction::read(typed).ok_or_else(|| Illegal::new("no_direction", "a move is U, D, L or R"))
    }

    fn play((): &(), game: &mut Game, &direction: &Direction) -> Result<(), Illegal> {
        let blocked = || Illegal::new("nothing_moves", "no tile can move that way");
        game.play(direction).map(drop).ok_or_else(blocked)
    }

    fn standing(game: &Game) -> Standing {
        let (score, is_over) = (game.score(), game.board().is_stuck());
        Standing { score, is_over, merit: score as i64, ..Standing::default() }
    }

    fn describe(&game: &Game) -> impl Serialize {
        board_of(game)
    }

    fn bot(self, level: Level, seed: u64) -> impl Bot<Self> {
        let (effort, careless, ms) = match level {
            Level::Easy => (0, 0.4, 1100),
            Level::Medium => (0, 0.12, 700),
            Level::Hard => (0, 0.02, 450),
            Level::Master => (1, 0.0, 300),
        };
        let mut rng = StdRng::seed_from_u64(seed);
        move |game: &Game| {
            let board = game.board();
            let direction = if rng.random_bool(careless) {
                Direction::ALL
                    .into_iter()
                    .filter(|&way| board.slide(way).is_some())
                    .choose(&mut rng)
            } else {
                Solver::new(Strategy::Expectimax, effort).best(board)
            };
            Some((direction?, Duration::from_millis(ms)))
        }
    }

    fn bots_vary(level: Level) -> bool {
        level != Level::Master
    }

    /// Each move is chosen before its tile is drawn, so the line is what as many hints would give.
    fn hint(self, &(mut game): &Game) -> Option<(Direction, Option<Value>)> {
        let next = || {
            let direction = Solver::default().best(game.board())?;
            game.play(direction).map(|_| direction)
        };
        let mut line = std::iter::from_fn(next).take(HINTED_MOVES);
        let first = line.next()?;
        Some((first, Some(json!({"then": line.map(|it| it.to_string()).collect::<String>()}))))
    }
}

/// A lane's `board`, as messages give it.
pub fn board_of(game: Game) -> Value {
    json!({"cells": game.board(), "score": game.score(), "rng": format!("{:08x}", game.rng())})
}

pub fn game_of(board: &Value) -> Option<Game> {
    let rng = u32::from_str_radix(board["rng"].as_str()?, 16).ok()?;
    Some(Game::resume(Board::deserialize(&board["cells"]).ok()?, board["score"].as_u64()?, rng))
}

pub fn reader() -> Puzzles<Board> {
    Puzzles::new(Shape::Board(4..=4), |cells| {
        cells.parse::<Board>().map_err(|cause| Illegal::new("puzzle", cause.to_string()))
    })
}

/// A puzzle is a board, and then perhaps `@` and the state of the generator.
fn start_of(puzzle: &str) -> Result<Game, Illegal> {
    let unfit = |cause: &str| Illegal::new("puzzle", cause);
    let (board, rng) = puzzle.split_once(['@', '＠']).unwrap_or((puzzle, "0"));
    let board = reader().only(board)?;
    let rng = u32::from_str_radix(rng.trim(), 16)
        .map_err(|_| unfit("what follows @ must be 1 to 8 hexadecimal digits"))?;
    if board.is_stuck() {
        return Err(unfit("no move can be made on this board"));
    }
    Ok(Game::resume(board, 0, rng))
}

fn deal_of(start: Game) -> Deal {
    Deal { puzzle: format!("{} @{:08x}", start.board(), start.rng()), solution: None }
}
