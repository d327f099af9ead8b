//! A hint first points, then names the technique, and then shows each step.

use serde::Deserialize;

use super::paint::{self, Face};
use crate::puzzles::sudoku::game::Why;
use crate::puzzles::sudoku::{Cell, House, Step, Technique};
use crate::terminal::Words;
use crate::terminal::race::puzzles::Hint;
use crate::terminal::screen::paint::BAD;

pub enum Shown {
    Place(House),
    Name(House, Technique),
    Step { step: Step, is_last: bool },
    MistakeIn(House),
    Mistake(Cell),
}

impl Shown {
    pub fn of(hint: &Hint) -> Option<Self> {
        let steps = match Why::deserialize(hint.answer.why.as_ref()?).ok()? {
            Why::Mistake(cell) if hint.times == 1 => {
                return Some(Self::MistakeIn(cell.houses()[0]));
            }
            Why::Mistake(cell) => return Some(Self::Mistake(cell)),
            Why::Steps(steps) => steps,
        };
        let first = steps.first()?;
        let house =
            first.houses.first().copied().or(Some(first.marks.first()?.cell.houses()[0]))?;
        Some(match hint.times as usize {
            ..=1 => Self::Place(house),
            2 => Self::Name(house, first.technique),
            times => {
                let at = (times - 3).min(steps.len() - 1);
                Self::Step { step: steps[at].clone(), is_last: at + 1 == steps.len() }
            }
        })
    }

    /// Whether it has given its move away.
    pub fn is_complete(&self) -> bool {
        matches!(self, Self::Mistake(_) | Self::Step { is_last: true, .. })
    }

    pub fn text(&self, words: Words) -> String {
        let about = |key, house| words.fill(key, &[("house", &words.sudoku_house(house))]);
        let text = match *self {
            Self::Place(house) => about("sudoku.hint.place", house),
            Self::MistakeIn(house) => about("sudoku.hint.mistake_in", house),
            Self::Mistake(cell) => words.fill("sudoku.hint.mistake", &[("cell", &cell)]),
            Self::Name(house, technique) => {
                let (house, technique) =
                    (words.sudoku_house(house), words.sudoku_technique(technique));
                words.fill("sudoku.hint.name", &[("house", &house), ("technique", &technique)])
            }
            Self::Step { ref step, .. } => words.sudoku_step(step),
        };
        if self.is_complete() { text } else { words.fill("sudoku.hint.again", &[("hint", &text)]) }
    }

    pub fn over(&self, cell: Cell, (text, style): Face) -> Face {
        match self {
            Self::Step { step, .. } => paint::in_step(step, cell, (text, style)),
            Self::Mistake(wrong) if *wrong == cell => (format!("×{text}"), BAD.bold()),
            Self::Place(house) | Self::Name(house, _) | Self::MistakeIn(house)
                if house.contains(cell) =>
            {
                (text, paint::pointed(style))
            }
            _ => (text, style),
        }
    }
}
