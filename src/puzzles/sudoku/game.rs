//! Sudoku as a race: the first to fill the grid rightly wins. Until the race is over, nothing
//! tells right from wrong.

use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Candidate, Cell, Fault, Grid, Rating, ReadError, Solutions, Step, Steps};
use crate::puzzles::{
    Asked, Bot, Deal, Game, Grade, Illegal, Invalid, Level, SolverSteps, Standing,
};
use crate::rules::Rules;
use crate::rules::typing::{fold, is_filler};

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

/// A hint's `why`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    /// The player's digit here is wrong.
    Mistake(Cell),
    /// From the player's grid up to the next digit that can be written.
    Steps(Vec<Step>),
}

impl Game for Options {
    /// The solution.
    type Secret = Grid;
    type Board = Board;
    type Move = Move;

    const SECONDS: u32 = 1800;
    const MOST_MOVES: u32 = 5000;

    fn read(asked: &Asked, _: Rules) -> Result<(Self, Option<Deal>), Invalid> {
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

    fn is_heavy(self) -> bool {
        true
    }

    fn deal(self, rng: &mut dyn Rng) -> Deal {
        deal_of(super::deal(self.grade, rng.next_u64()))
    }

    fn start(self, deal: &Deal) -> Option<(Grid, Board)> {
        let puzzle = deal.puzzle.parse().ok()?;
        Some((deal.solution.as_ref()?.parse().ok()?, Board { puzzle, grid: puzzle }))
    }

    fn read_move(self, typed: &str) -> Result<Move, Illegal> {
        typed.parse()
    }

    fn play(_: &Grid, board: &mut Board, &made: &Move) -> Result<(), Illegal> {
        board.play(made)
    }

    fn standing(board: &Board) -> Standing {
        let (filled, solved) = (board.grid.filled(), board.is_solved());
        Standing {
            score: filled as u64,
            solved,
            is_over: solved,
            merit: filled as i64,
            is_timed: solved,
            passes: 0,
        }
    }

    fn final_standing(solution: &Grid, board: &Board) -> Standing {
        let right = Cell::all().filter(|&cell| board.grid.get(cell) == solution.get(cell)).count();
        Standing { score: right as u64, merit: right as i64, ..Self::standing(board) }
    }

    fn describe(board: &Board) -> impl Serialize {
        board
    }

    fn bot(self, level: Level, _: u64) -> impl Bot<Self> {
        let mut rest = None;
        move |board: &Board| rest.get_or_insert_with(|| plan(&board.grid, level).into_iter()).next()
    }

    fn bots_vary(_: Level) -> bool {
        false
    }

    fn hint(self, &Board { puzzle, grid }: &Board) -> Option<(Move, Option<Value>)> {
        let solution = puzzle.solve().unique()?;
        let is_wrong =
            |&cell: &Cell| grid.get(cell).is_some() && grid.get(cell) != solution.get(cell);
        if let Some(cell) = Cell::all().find(is_wrong) {
            return Some((Move { cell, digit: None }, Some(json!(Why::Mistake(cell)))));
        }
        let mut steps = Vec::new();
        let placed = Steps::new(&grid, solution).find_map(|step| {
            let placed = step.places;
            steps.push(step);
            placed
        })?;
        Some((placed.into(), Some(json!(Why::Steps(steps)))))
    }

    fn solver_page(asked: &Asked) -> Option<Result<SolverSteps, Invalid>> {
        Some(solve(asked))
    }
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

impl From<Candidate> for Move {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cell, digit: Some(digit) }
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

fn deal_of(puzzle: Grid) -> Deal {
    Deal { puzzle: puzzle.to_string(), solution: puzzle.solve().unique().map(|it| it.to_string()) }
}

/// A bot's moves. They share the predicted time: more while the grid is empty, and for hard steps.
fn plan(puzzle: &Grid, level: Level) -> Vec<(Move, Duration)> {
    let slowness = match level {
        Level::Easy => 1.6,
        Level::Medium => 1.0,
        Level::Hard => 0.7,
        Level::Master => 0.45,
    };
    let steps: Vec<_> = puzzle.steps().into_iter().flatten().collect();
    let (mut shares, mut effort) = (Vec::new(), 0.0);
    for step in &steps {
        effort += step.rating * (91 - puzzle.filled() - shares.len()) as f64;
        shares.extend(step.places.map(|placed| (placed.into(), std::mem::take(&mut effort))));
    }
    let seconds = f64::from(Rating::of(puzzle, &steps).seconds) * slowness;
    let total: f64 = shares.iter().map(|(_, effort)| effort).sum();
    let timed = |(made, effort)| (made, Duration::from_secs_f64(seconds * effort / total));
    shares.into_iter().map(timed).collect()
}

/// Counts the solutions, and then takes one of a person's steps at each call.
fn solve(asked: &Asked) -> Result<SolverSteps, Invalid> {
    let puzzle = puzzle_in(asked.puzzle.as_deref().unwrap_or_default())?;
    let (mut walk, mut steps) = (None::<(Grid, Steps)>, Vec::new());
    Ok(Box::new(move || {
        let Some((solution, rest)) = &mut walk else {
            let mut answer = match puzzle.solve_within(MOST_GUESSES) {
                Some(Solutions::One(solution)) => {
                    walk = Some((solution, Steps::new(&puzzle, solution)));
                    return None;
                }
                Some(Solutions::None) => json!({"solutions": 0, "clash": puzzle.clashes().next()}),
                Some(Solutions::Many(one, other)) => {
                    json!({"solutions": 2, "examples": [one, other]})
                }
                None => json!({"solutions": null}),
            };
            answer["puzzle"] = json!(puzzle);
            return Some(answer);
        };
        if let Some(step) = rest.next() {
            steps.push(step);
            return None;
        }
        let Rating { grade, rating, hardest, seconds } = Rating::of(&puzzle, &steps);
        Some(json!({
            "puzzle": puzzle, "solutions": 1, "solution": solution, "steps": steps,
            "grade": grade, "rating": rating, "hardest": hardest, "seconds": seconds,
        }))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::sudoku;

    #[test]
    fn a_medium_bot_takes_the_predicted_time_and_a_better_one_less() {
        let puzzle = sudoku::deal(Grade::Hard, 1);
        let time = |level| plan(&puzzle, level).iter().map(|it| it.1.as_secs_f64()).sum::<f64>();
        let times = [Level::Master, Level::Hard, Level::Medium, Level::Easy].map(time);
        assert!(times.is_sorted_by(|quicker, slower| quicker < slower));
        assert_eq!(times[2].round(), f64::from(puzzle.rate().unwrap().seconds));
        assert_eq!(plan(&puzzle, Level::Easy).len(), 81 - puzzle.filled());
    }
}
