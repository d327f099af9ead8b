//! Sudoku: the first to fill the grid rightly wins. Until then, nothing tells right from wrong.

use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Asked, Contest, Deal, Invalid, Standing, Track};
use crate::game::Illegal;
use crate::puzzles::Grade;
use crate::puzzles::sudoku::{self, Cell, Fault, Grid, ReadError, Solutions};
use crate::rules::typing::{fold, is_filler};

const MOST_MOVES: usize = 5000;
/// For a puzzle that someone has sent. The hardest proper ones take a few hundred.
pub const MOST_GUESSES: u64 = 500_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub grade: Grade,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub puzzle: Grid,
    pub grid: Grid,
}

/// Writes a digit in a cell, or empties it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Move {
    pub cell: Cell,
    pub digit: Option<u8>,
}

impl Board {
    pub fn play(&mut self, Move { cell, digit }: Move) -> Result<(), Illegal> {
        if self.puzzle.get(cell).is_some() {
            let illegal = Illegal::new("sudoku_given", format!("{cell} is a given"));
            return Err(illegal.with(json!({"cell": cell.to_string()})));
        }
        self.grid.set(cell, digit);
        Ok(())
    }

    pub fn is_solved(&self) -> bool {
        self.grid.filled() == 81 && self.grid.clashes().next().is_none()
    }
}

impl std::str::FromStr for Move {
    type Err = Illegal;

    fn from_str(typed: &str) -> Result<Self, Illegal> {
        let folded: String = typed.chars().map(fold).filter(|&it| !is_filler(it)).collect();
        if let &[b'R', row, b'C', column, b'=', digit @ b'0'..=b'9'] = folded.as_bytes()
            && let Some(cell) = Cell::new(row.wrapping_sub(b'0'), column.wrapping_sub(b'0'))
        {
            return Ok(Self { cell, digit: Some(digit - b'0').filter(|&digit| digit != 0) });
        }
        Err(Illegal::new("sudoku_move", "a move is like r3c4=5, and r3c4=0 clears the cell"))
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}={}", self.cell, self.digit.unwrap_or(0))
    }
}

impl From<ReadError> for Illegal {
    fn from(cause: ReadError) -> Self {
        let (reason, count, symbol) = match cause.fault {
            Fault::Cells(count) => ("sudoku_cells", Some(count), None),
            Fault::Row(count) => ("sudoku_row", Some(count), None),
            Fault::Rows(count) => ("sudoku_rows", Some(count), None),
            Fault::Symbol(symbol) => ("sudoku_symbol", None, Some(symbol)),
            Fault::Missing => ("sudoku_missing", None, None),
            Fault::Several => ("sudoku_several", None, None),
        };
        let facts = json!({"line": cause.line, "count": count});
        Self { symbol, ..Self::new(reason, cause.to_string()).with(facts) }
    }
}

pub fn puzzle_in(text: &str) -> Result<Grid, Invalid> {
    text.parse().map_err(|cause| Invalid::Puzzle(Illegal::from(cause)))
}

pub(super) fn read(asked: &Asked) -> Result<(Options, Option<Deal>), Invalid> {
    let options = asked.choices()?;
    let Some(text) = &asked.puzzle else { return Ok((options, None)) };
    let puzzle = puzzle_in(text)?;
    let (reason, cause) = match puzzle.solve_within(MOST_GUESSES) {
        Some(Solutions::One(solution)) if solution == puzzle => {
            ("sudoku_full", "it is full".into())
        }
        Some(Solutions::One(_)) => {
            let grade = puzzle.rate().map_or(options.grade, |rating| rating.grade);
            return Ok((Options { grade }, Some(deal_of(puzzle))));
        }
        Some(Solutions::None) => {
            let clash = puzzle.clashes().next().map(|clash| format!(": {clash}"));
            ("sudoku_none", format!("it has no solution{}", clash.unwrap_or_default()))
        }
        Some(Solutions::Many(..)) => ("sudoku_many", "it has more than one solution".into()),
        None => ("sudoku_open", "it has too few givens to be checked".into()),
    };
    Err(Invalid::Puzzle(Illegal::new(reason, cause)))
}

fn deal_of(puzzle: Grid) -> Deal {
    Deal { puzzle: puzzle.to_string(), solution: puzzle.solve().unique().map(|it| it.to_string()) }
}

impl Contest for Options {
    fn seconds(&self) -> u32 {
        1800
    }

    fn is_heavy(&self) -> bool {
        true
    }

    fn deal(&self, rng: &mut dyn Rng) -> Deal {
        deal_of(sudoku::deal(self.grade, rng.next_u64()))
    }

    fn track(&self, deal: &Deal) -> Option<Box<dyn Track>> {
        let puzzle = deal.puzzle.parse().ok()?;
        let solution = deal.solution.as_ref()?.parse().ok()?;
        Some(Box::new(Filling { board: Board { puzzle, grid: puzzle }, solution, moves: 0 }))
    }
}

#[derive(Clone)]
struct Filling {
    board: Board,
    solution: Grid,
    moves: usize,
}

impl Track for Filling {
    fn read(&self, typed: &str) -> Result<String, Illegal> {
        Ok(typed.parse::<Move>()?.to_string())
    }

    fn play(&mut self, read: &str) -> Result<(), Illegal> {
        self.board.play(read.parse()?)?;
        self.moves += 1;
        Ok(())
    }

    fn standing(&self) -> Standing {
        let (filled, solved) = (self.board.grid.filled(), self.board.is_solved());
        Standing {
            score: filled as u64,
            solved,
            is_over: solved || self.moves >= MOST_MOVES,
            merit: filled as i64,
            is_timed: solved,
        }
    }

    fn judged(&self) -> Standing {
        let is_right = |&cell: &Cell| self.board.grid.get(cell) == self.solution.get(cell);
        let right = Cell::all().filter(is_right).count();
        Standing { score: right as u64, merit: right as i64, ..self.standing() }
    }

    fn board(&self) -> Value {
        json!(self.board)
    }

    fn copy(&self) -> Box<dyn Track> {
        Box::new(self.clone())
    }
}
