//! Digits that can be written at once.

use crate::puzzles::sudoku::cell::HOUSES;
use crate::puzzles::sudoku::notes::{DIGITS, Notes};
use crate::puzzles::sudoku::{Candidate, House, Step, Technique};

pub fn full_house(notes: &Notes) -> Option<Step> {
    House::all().find_map(|house| {
        let cell = (notes.empty & house.cells()).only()?;
        let last = Candidate { cell, digit: notes.digits(cell).next()? };
        Some(Step::placing(Technique::FullHouse, 1.0, last).within([house]))
    })
}

pub fn hidden(notes: &Notes) -> Option<Step> {
    let (house, single) = *all_hidden(notes).first()?;
    let rating = if matches!(house, House::Box(_)) { 1.2 } else { 1.5 };
    Some(Step::placing(Technique::HiddenSingle, rating, single).within([house]))
}

pub fn naked(notes: &Notes) -> Option<Step> {
    all_naked(notes).next().map(|single| Step::placing(Technique::NakedSingle, 2.3, single))
}

/// Those in boxes come first. One that is alone in several houses comes once for each.
pub fn all_hidden(notes: &Notes) -> Vec<(House, Candidate)> {
    let mut singles = Vec::new();
    for &(house, cells) in HOUSES.iter().filter(|it| !(it.1 & notes.empty).is_empty()) {
        for digit in DIGITS {
            if let Some(cell) = (notes.places(digit) & cells).only() {
                singles.push((house, Candidate { cell, digit }));
            }
        }
    }
    singles
}

pub fn all_naked(notes: &Notes) -> impl Iterator<Item = Candidate> {
    let cells = notes.cells_with(1).iter();
    cells.filter_map(|cell| Some(Candidate { cell, digit: notes.digits(cell).next()? }))
}
