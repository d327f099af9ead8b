//! Forcing nets: suppose a candidate, and write the singles that follow until something breaks.

use std::collections::HashSet;

use super::chains::length_tenths;
use super::singles::{all_hidden, all_naked};
use crate::puzzles::sudoku::cell::Cells;
use crate::puzzles::sudoku::notes::{DIGITS, Notes};
use crate::puzzles::sudoku::{Candidate, Cell, House, Step, Technique};

/// Something that must be met: a digit for a cell, or a place for a digit in a house.
#[derive(Clone, Copy)]
enum Need {
    Digit(Cell),
    Place(House, u8),
}

impl Need {
    fn options(self, notes: &Notes) -> Vec<Candidate> {
        match self {
            Self::Digit(cell) => notes.marks(cell.into(), DIGITS),
            Self::Place(house, digit) => notes.marks(house.cells(), [digit]),
        }
    }
}

pub fn shortest(notes: &Notes) -> Option<Step> {
    // Whatever follows from a harmless supposition is harmless too.
    let mut harmless = HashSet::new();
    let mut nets = Vec::new();
    for supposed in notes.marks(Cells::ALL, DIGITS) {
        if harmless.contains(&supposed) {
            continue;
        }
        let (forced, unmet) = follow(notes, supposed);
        match unmet {
            Some(unmet) => nets.push((needed(notes, supposed, &forced, unmet), unmet)),
            None => harmless.extend(forced.into_iter().map(|(_, single)| single)),
        }
    }
    let (forced, unmet) = nets.into_iter().min_by_key(|(forced, _)| forced.len())?;
    let (supposed, rating) = (forced[0], f64::from(82 + length_tenths(forced.len())) / 10.0);
    let step = Step::new(Technique::ForcingNet, rating, forced);
    match unmet {
        Need::Digit(cell) => Step { cells: vec![cell], digits: vec![supposed.digit], ..step },
        Need::Place(house, digit) => {
            Step { cells: vec![], digits: vec![digit], ..step }.within([house])
        }
    }
    .removing(vec![supposed])
}

/// The digits that `supposed` forces, each for a need, and any need that they leave unmet.
fn follow(notes: &Notes, supposed: Candidate) -> (Vec<(Need, Candidate)>, Option<Need>) {
    let (mut after, mut forced) = (notes.clone(), vec![]);
    after.place(supposed);
    loop {
        if let unmet @ Some(_) = unmet(&after) {
            return (forced, unmet);
        }
        let naked = all_naked(&after).map(|single| (Need::Digit(single.cell), single));
        let mut singles: Vec<_> = naked.collect();
        for (house, single) in all_hidden(&after) {
            singles.push((Need::Place(house, single.digit), single));
        }
        if singles.is_empty() {
            return (forced, None);
        }
        for (need, single) in singles {
            if after.places(single.digit).has(single.cell) {
                after.place(single);
                forced.push((need, single));
            }
        }
    }
}

fn unmet(notes: &Notes) -> Option<Need> {
    notes.cells_with(0).iter().next().map(Need::Digit).or_else(|| {
        DIGITS.into_iter().find_map(|digit| {
            let possible = notes.places(digit) | notes.written(digit);
            let house = House::all().find(|house| (house.cells() & possible).is_empty())?;
            Some(Need::Place(house, digit))
        })
    })
}

/// Leaves out the forced digits that play no part in the contradiction.
fn needed(
    notes: &Notes,
    supposed: Candidate,
    forced: &[(Need, Candidate)],
    unmet: Need,
) -> Vec<Candidate> {
    let conflict = |one: Candidate, other: Candidate| match one.digit == other.digit {
        true => one.cell.peers().has(other.cell),
        false => one.cell == other.cell,
    };
    let mut is_needed = vec![false; forced.len()];
    let mut waiting = vec![(unmet, None)];
    while let Some((need, met_by)) = waiting.pop() {
        let lost = need.options(notes).into_iter().filter(|&option| Some(option) != met_by);
        for option in lost.filter(|&option| !conflict(supposed, option)) {
            let cause = forced.iter().position(|&(_, single)| conflict(single, option));
            if let Some(cause) = cause.filter(|&cause| !is_needed[cause]) {
                is_needed[cause] = true;
                waiting.push((forced[cause].0, Some(forced[cause].1)));
            }
        }
    }
    let kept = forced.iter().zip(is_needed).filter(|(_, is_needed)| *is_needed);
    std::iter::once(supposed).chain(kept.map(|(&(_, single), _)| single)).collect()
}
