//! The player's pencil marks, and the way back through their changes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::puzzles::sudoku::game::Move;
use crate::puzzles::sudoku::{Candidate, Cell, Grid};
use crate::terminal::pad::Pad;

const MOST_UNDONE: usize = 200;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pencil {
    marks: BTreeMap<Cell, BTreeSet<u8>>,
    changes: Vec<Change>,
}

/// What undoes one key.
#[derive(Serialize, Deserialize)]
struct Change {
    cell: Cell,
    was: Option<u8>,
    toggled: Vec<Candidate>,
}

impl Pencil {
    pub fn of(pad: &Pad) -> Self {
        Self::deserialize(&pad.own).unwrap_or_default()
    }

    pub fn save(&self, pad: &mut Pad) {
        pad.own = json!(self);
    }

    pub fn digits(&self, cell: Cell) -> Vec<u8> {
        self.marks.get(&cell).into_iter().flatten().copied().collect()
    }

    pub fn mark(&mut self, grid: &Grid, cell: Cell, digits: impl IntoIterator<Item = u8>) {
        let toggled = digits.into_iter().map(|digit| Candidate { cell, digit }).collect();
        self.record(Change { cell, was: grid.get(cell), toggled });
    }

    /// A digit rubs itself out of the marks of its row, column and box.
    pub fn write(&mut self, grid: &Grid, Move { cell, digit }: Move) {
        let seen = |other: &Cell| cell.houses().iter().any(|house| house.contains(*other));
        let marks =
            Cell::all().filter(seen).filter_map(|cell| Some(Candidate { cell, digit: digit? }));
        let toggled = marks.filter(|mark| self.digits(mark.cell).contains(&mark.digit)).collect();
        self.record(Change { cell, was: grid.get(cell), toggled });
    }

    /// Restores the marks, and returns what the changed cell held.
    pub fn undo(&mut self) -> Option<Move> {
        let Change { cell, was, toggled } = self.changes.pop()?;
        self.toggle(&toggled);
        Some(Move { cell, digit: was })
    }

    fn record(&mut self, change: Change) {
        self.toggle(&change.toggled);
        self.changes.push(change);
        self.changes.drain(..self.changes.len().saturating_sub(MOST_UNDONE));
    }

    fn toggle(&mut self, marks: &[Candidate]) {
        for &Candidate { cell, digit } in marks {
            let digits = self.marks.entry(cell).or_default();
            if !digits.remove(&digit) {
                digits.insert(digit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn marks_that_a_release_saved_are_read_and_can_be_undone() {
        let file = include_str!("../../../../../tests/terminal/fixtures/play-0.2.0.json");
        let file: Value = serde_json::from_str(file).unwrap();
        let mut pencil = Pencil::of(&Pad::deserialize(&file["games"][1]["pad"]).unwrap());
        assert_eq!(pencil.marks[&Cell::FIRST], [4, 6].into());
        pencil.undo().unwrap();
        assert_eq!(pencil.marks[&Cell::FIRST], [4].into());
    }
}
