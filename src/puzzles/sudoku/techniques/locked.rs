//! Locked candidates: a digit that one house confines to its overlap with another.

use crate::puzzles::sudoku::notes::{DIGITS, Notes};
use crate::puzzles::sudoku::{House, Step, Technique};

pub fn pointing(notes: &Notes) -> impl Iterator<Item = Step> {
    locked(notes, House::boxes(), Technique::Pointing, 2.6)
}

pub fn claiming(notes: &Notes) -> impl Iterator<Item = Step> {
    locked(notes, House::lines(), Technique::Claiming, 2.8)
}

fn locked(
    notes: &Notes,
    bases: impl Iterator<Item = House>,
    technique: Technique,
    rating: f64,
) -> impl Iterator<Item = Step> {
    bases.flat_map(move |base| {
        DIGITS.filter_map(move |digit| {
            let places = notes.places_in(digit, base);
            let mut houses = places.iter().next()?.houses().into_iter();
            let cover = houses.find(|&house| house != base && places.is_within(house.cells()))?;
            let removes = notes.marks(cover.cells() - places, [digit]);
            if removes.is_empty() {
                return None;
            }
            Step::new(technique, rating, notes.marks(places, [digit]))
                .within([base, cover])
                .removing(removes)
        })
    })
}
