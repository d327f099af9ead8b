//! The sliding puzzle as a race: one board for everyone, and the first to put it in order wins.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Board, BoardError, Budget, Direction, MoveError, Size, Solution, Solving, Work, read_tile,
};
use crate::puzzles::reader::{Puzzles, Shape};
use crate::puzzles::{Asked, Bot, Deal, Game, Illegal, Invalid, Level, SolverSteps, Standing};
use crate::rules::Rules;

/// For the solver page. It is less than the standard budget, so that no step holds a thread for
/// much over a second.
const WORK: Work = Work { small: 20_000, large: 5_000_000, width: 8_000 };
/// How many of that page's answers are kept, since everyone in a race asks about its board.
const REMEMBERED: usize = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    pub size: Size,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    size: Option<Size>,
}

impl Game for Options {
    type Secret = ();
    type Board = Board;
    /// A tile.
    type Move = u8;

    const MOST_MOVES: u32 = 20_000;

    fn read(asked: &Asked, _: Rules) -> Result<(Self, Option<Deal>), Invalid> {
        let size = asked.choices::<Choices>()?.size.unwrap_or_default();
        let Some(text) = &asked.puzzle else { return Ok((Options { size }, None)) };
        let board = reader().only(text).map_err(Invalid::Puzzle)?;
        let (reason, cause) = if !board.is_solvable() {
            ("tiles_unsolvable", "no moves can solve this board; swap any two tiles")
        } else if board.is_solved() {
            ("tiles_in_order", "this board is solved already")
        } else {
            return Ok((Options { size: board.size() }, Some(deal_of(board))));
        };
        Err(Invalid::Puzzle(Illegal::new(reason, cause)))
    }

    fn deal(self, rng: &mut dyn Rng) -> Deal {
        deal_of(Board::deal(self.size, rng.next_u64()))
    }

    fn start(self, deal: &Deal) -> Option<((), Board)> {
        Some(((), deal.puzzle.parse().ok().filter(|it: &Board| it.size() == self.size)?))
    }

    fn read_move(self, typed: &str) -> Result<u8, Illegal> {
        read_tile(typed).ok_or_else(|| Illegal::new("no_such_tile", "a move is a tile's number"))
    }

    fn play((): &(), board: &mut Board, &tile: &u8) -> Result<(), Illegal> {
        board.slide(tile).map(drop).map_err(|cause| {
            let reason = match cause {
                MoveError::NoSuchTile(_) => "no_such_tile",
                MoveError::Blocked(_) => "tile_blocked",
            };
            Illegal::new(reason, cause.to_string()).with(json!({"tile": tile}))
        })
    }

    fn standing(board: &Board) -> Standing {
        let (in_place, solved) = (board.in_place(), board.is_solved());
        Standing {
            score: in_place as u64,
            solved,
            is_over: solved,
            merit: in_place as i64,
            is_timed: solved,
            passes: 0,
        }
    }

    fn describe(board: &Board) -> impl Serialize {
        describe(board)
    }

    /// Solves row by row as a person does, with some moves that lead nowhere.
    fn bot(self, level: Level, seed: u64) -> impl Bot<Self> {
        let (aimless, ms) = match level {
            Level::Easy => (0.4, 1000),
            Level::Medium => (0.25, 750),
            Level::Hard => (0.12, 550),
            Level::Master => (0.0, 350),
        };
        let mut rng = StdRng::seed_from_u64(seed);
        move |board: &Board| {
            let movable = Direction::ALL.iter().filter_map(|&way| board.tile_going(way));
            let is_astray = |&tile: &u8| board.tiles()[usize::from(tile) - 1] != tile;
            let astray: Vec<_> = movable.filter(is_astray).collect();
            let slip = astray.choose(&mut rng).filter(|_| rng.random_bool(aimless));
            Some((slip.copied().or_else(|| board.by_stages())?, Duration::from_millis(ms)))
        }
    }

    fn bots_vary(level: Level) -> bool {
        level != Level::Master
    }

    fn hint(self, board: &Board) -> Option<(u8, Option<Value>)> {
        Some((board.hint()?, None))
    }

    fn solver_page(asked: &Asked) -> Option<Result<SolverSteps, Invalid>> {
        Some(solve(asked))
    }
}

pub fn reader() -> Puzzles<Board> {
    Puzzles::new(Shape::Board(3..=5), |cells| Ok(cells.parse()?))
}

impl From<BoardError> for Illegal {
    fn from(cause: BoardError) -> Self {
        let (reason, facts) = match cause {
            BoardError::Missing(0) => ("gap_missing", json!({})),
            BoardError::Missing(tile) => ("tile_missing", json!({"tile": tile})),
            BoardError::Doubled { tile, .. } => ("tile_doubled", json!({"tile": tile})),
            BoardError::TooHigh { tile, .. } => ("tile_too_high", json!({"tile": tile})),
            BoardError::Count(count) => ("tile_count", json!({"count": count})),
            BoardError::Unreadable(ref word) => ("not_a_tile", json!({"word": word})),
            BoardError::Size => ("options", json!({})),
        };
        Self::new(reason, cause.to_string()).with(facts)
    }
}

/// A race does not wait for the large tables, so its solution need not be the shortest.
fn deal_of(board: Board) -> Deal {
    let solution = board.solve(Budget::Small).map(|solution| solution.to_string());
    Deal { puzzle: board.to_string(), solution }
}

/// A board as messages give it.
pub fn describe(board: &Board) -> Value {
    json!({"size": board.size(), "tiles": board.tiles()})
}

pub fn board_in(described: &Value) -> Option<Board> {
    Board::new(&Vec::deserialize(&described["tiles"]).ok()?).ok()
}

fn solve(asked: &Asked) -> Result<SolverSteps, Invalid> {
    let board = reader().only(asked.puzzle.as_deref().unwrap_or_default());
    let board = board.map_err(Invalid::Puzzle)?;
    let mut solving = Solving::new(board, WORK);
    Ok(Box::new(move || {
        let Some(solving) = &mut solving else {
            return Some(json!({"board": describe(&board), "solvable": false}));
        };
        let known = recent().iter().find(|it| it.0 == board).map(|it| it.1.clone());
        let Solution { moves, optimal } = known.or_else(|| {
            let (solution, mut recent) = (solving.step()?, recent());
            recent.truncate(REMEMBERED - 1);
            recent.push_front((board, solution.clone()));
            Some(solution)
        })?;
        Some(
            json!({"board": describe(&board), "solvable": true, "optimal": optimal, "moves": moves}),
        )
    }))
}

fn recent() -> MutexGuard<'static, VecDeque<(Board, Solution)>> {
    static RECENT: Mutex<VecDeque<(Board, Solution)>> = Mutex::new(VecDeque::new());
    RECENT.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bot_solves_its_board_and_a_higher_level_sooner() {
        let mean_seconds = |level| {
            let mut total = Duration::ZERO;
            for seed in 0..20 {
                let mut board = Board::deal(Size::Four, seed);
                let mut bot = Options { size: Size::Four }.bot(level, seed);
                while !board.is_solved() {
                    let (tile, pause) = bot(&board).unwrap();
                    assert_eq!(board.slide(tile).unwrap().len(), 1);
                    total += pause;
                    assert!(total.as_secs() < 20 * 300, "{level:?} is lost");
                }
            }
            total.as_secs() / 20
        };
        let seconds = [Level::Master, Level::Hard, Level::Medium, Level::Easy].map(mean_seconds);
        assert!(seconds[0] > 15 && seconds.is_sorted_by(|a, b| a + 10 < *b), "{seconds:?}");
    }
}
