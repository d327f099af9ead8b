//! A grid's digits and pencil marks, as a person's solver keeps them.

use super::cell::Cells;
use super::{Candidate, Cell, Grid, House, Step};

pub const DIGITS: std::ops::Range<u8> = 1..10;

#[derive(Clone)]
pub struct Notes {
    pub empty: Cells,
    /// For each digit, the empty cells where it may still go.
    places: [Cells; 9],
    /// For each digit, the cells that have it.
    written: [Cells; 9],
}

impl Notes {
    pub fn new(grid: &Grid) -> Self {
        let (places, written) = ([Cells::ALL; 9], Default::default());
        let mut notes = Self { empty: Cells::ALL, places, written };
        for cell in Cell::all() {
            if let Some(digit) = grid.get(cell) {
                notes.place(Candidate { cell, digit });
            }
        }
        notes
    }

    pub fn places(&self, digit: u8) -> Cells {
        self.places[usize::from(digit - 1)]
    }

    pub fn written(&self, digit: u8) -> Cells {
        self.written[usize::from(digit - 1)]
    }

    pub fn places_in(&self, digit: u8, house: House) -> Cells {
        self.places(digit) & house.cells()
    }

    pub fn digits(&self, cell: Cell) -> impl Iterator<Item = u8> + Clone {
        DIGITS.filter(move |&digit| self.places(digit).has(cell))
    }

    /// The empty cells with exactly so many candidates, up to three.
    pub fn cells_with(&self, count: usize) -> Cells {
        let mut at_least =
            [self.empty, Cells::default(), Cells::default(), Cells::default(), Cells::default()];
        for places in self.places {
            for more in (0..=count).rev() {
                at_least[more + 1] = at_least[more + 1] | at_least[more] & places;
            }
        }
        at_least[count] - at_least[count + 1]
    }

    /// Those of these digits that these cells still have.
    pub fn marks(&self, cells: Cells, digits: impl IntoIterator<Item = u8>) -> Vec<Candidate> {
        let mut marks = Vec::new();
        for digit in digits {
            for cell in (self.places(digit) & cells).iter() {
                marks.push(Candidate { cell, digit });
            }
        }
        marks
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.written[usize::from(digit - 1)] = self.written(digit) | cell.into();
        self.empty = self.empty - cell.into();
        for places in &mut self.places {
            *places = *places & self.empty;
        }
        self.places[usize::from(digit - 1)] = self.places(digit) - cell.peers();
    }

    pub fn apply(&mut self, step: &Step) {
        for &Candidate { cell, digit } in &step.removes {
            self.places[usize::from(digit - 1)] = self.places(digit) - cell.into();
        }
        if let Some(placed) = step.places {
            self.place(placed);
        }
    }
}
