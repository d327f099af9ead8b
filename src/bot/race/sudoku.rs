use std::time::Duration;
use std::vec;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Mind;
use crate::game::Level;
use crate::game::race::contests::sudoku::{Board, Move};
use crate::puzzles::sudoku::{Cell, Grid, Rating, Step, Steps};

/// A hint's `why`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    /// The player's digit here is wrong.
    Mistake(Cell),
    /// From the player's grid up to the next digit that can be written.
    Steps(Vec<Step>),
}

pub struct Filler {
    level: Level,
    plan: Option<vec::IntoIter<(String, Duration)>>,
}

impl Filler {
    pub fn new(level: Level) -> Self {
        Self { level, plan: None }
    }
}

/// Shares the predicted time out among the digits: more while the grid is empty, and for hard steps.
fn plan(puzzle: &Grid, level: Level) -> Vec<(String, Duration)> {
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
        shares.extend(step.places.map(|placed| (placed.to_string(), std::mem::take(&mut effort))));
    }
    let seconds = f64::from(Rating::of(puzzle, &steps).seconds) * slowness;
    let total: f64 = shares.iter().map(|(_, effort)| effort).sum();
    let timed = |(text, effort)| (text, Duration::from_secs_f64(seconds * effort / total));
    shares.into_iter().map(timed).collect()
}

impl Mind for Filler {
    fn varies(&self) -> bool {
        false
    }

    fn choose(&mut self, board: Value) -> Option<(String, Duration)> {
        let Board { grid, .. } = serde_json::from_value(board).ok()?;
        self.plan.get_or_insert_with(|| plan(&grid, self.level).into_iter()).next()
    }

    fn hint(&mut self, board: Value) -> Option<(String, Option<Value>)> {
        let Board { puzzle, grid } = serde_json::from_value(board).ok()?;
        let solution = puzzle.solve().unique()?;
        let is_wrong =
            |&cell: &Cell| grid.get(cell).is_some() && grid.get(cell) != solution.get(cell);
        if let Some(cell) = Cell::all().find(is_wrong) {
            return Some((Move { cell, digit: None }.to_string(), Some(json!(Why::Mistake(cell)))));
        }
        let mut steps = Vec::new();
        let placed = Steps::new(&grid, solution).find_map(|step| {
            let placed = step.places;
            steps.push(step);
            placed
        })?;
        Some((placed.to_string(), Some(json!(Why::Steps(steps)))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::{Grade, sudoku};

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
