//! The steps by which a person solves a puzzle.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::notes::Notes;
use super::{Cell, Grid, House, techniques};

/// The rating of a digit that no technique finds.
const TRIAL: f64 = 10.0;

/// A digit in a cell. It is displayed as the move that writes it: `r3c4=5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// From 1 to 9.
    pub digit: u8,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

/// A way of reasoning that people use. It is displayed and serialised as `x_wing`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// A house has one empty cell.
    FullHouse,
    /// A digit has one place in a house.
    HiddenSingle,
    /// A cell has one candidate.
    NakedSingle,
    /// A digit's places in a box are all in one line.
    Pointing,
    /// A digit's places in a line are all in one box.
    Claiming,
    /// Two cells of a house have only two candidates between them.
    NakedPair,
    /// Three have only three.
    NakedTriple,
    /// Four have only four.
    NakedQuad,
    /// Two digits have only two places in a house between them.
    HiddenPair,
    /// Three have only three.
    HiddenTriple,
    /// Four have only four.
    HiddenQuad,
    /// A digit's places in two lines lie in two crossing lines.
    XWing,
    /// In three, in three.
    Swordfish,
    /// In four, in four.
    Jellyfish,
    /// Two parallel lines each have a digit at one of two ends, and one end of each see each other.
    Skyscraper,
    /// As a skyscraper, but in a row and a column.
    Kite,
    /// As a skyscraper, but in a line and a box, whose places lie in a row and a column.
    EmptyRectangle,
    /// A cell with XY sees one with XZ and one with YZ.
    XyWing,
    /// A cell with XYZ sees one with XZ and one with YZ.
    XyzWing,
    /// Four cells in two boxes would have two digits that could be swapped.
    UniqueRectangle,
    /// A chain of one digit.
    XChain,
    /// If its first candidate is false, the second is true, the third false, and so on to the last.
    Chain,
    /// A candidate forces singles, until a cell or a digit is left with nothing.
    ForcingNet,
    /// None of the above applies, so a digit is taken from a search.
    Trial,
    /// One that this version does not know.
    #[serde(other)]
    Unknown,
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// One deduction: it places a digit, or removes candidates.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// How it is found.
    pub technique: Technique,
    /// How hard that is, on Sudoku Explainer's scale.
    pub rating: f64,
    /// Where to look. For locked candidates and fish, the first half hold the digit, and the second
    /// half lose it. For a forcing net, the house in which a digit is left with no place.
    pub houses: Vec<House>,
    /// The digits that it is about. For a wing or a rectangle, those that it removes come last.
    pub digits: Vec<u8>,
    /// The cells that it rests on. A wing's pivot comes first. For a forcing net, the cell that is
    /// left with no candidate.
    pub cells: Vec<Cell>,
    /// The candidates that it rests on. Those of a chain or a net are in order.
    pub marks: Vec<Candidate>,
    /// The digit that it writes.
    pub places: Option<Candidate>,
    /// The candidates that it rules out.
    pub removes: Vec<Candidate>,
}

impl Step {
    /// A step about the cells and digits of `marks`, in their order.
    pub(super) fn new(technique: Technique, rating: f64, marks: Vec<Candidate>) -> Self {
        let cells = distinct(marks.iter().map(|mark| mark.cell));
        let digits = distinct(marks.iter().map(|mark| mark.digit));
        Self {
            technique,
            rating,
            houses: vec![],
            digits,
            cells,
            marks,
            places: None,
            removes: vec![],
        }
    }

    pub(super) fn placing(technique: Technique, rating: f64, placed: Candidate) -> Self {
        Self { places: Some(placed), ..Self::new(technique, rating, vec![placed]) }
    }

    pub(super) fn within(self, houses: impl Into<Vec<House>>) -> Self {
        Self { houses: houses.into(), ..self }
    }

    /// A pattern that removes nothing is no step.
    pub(super) fn removing(self, removes: Vec<Candidate>) -> Option<Self> {
        (!removes.is_empty()).then_some(Self { removes, ..self })
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// A person's way through a puzzle, always by the easiest step. See [`Grid::steps`].
#[derive(Clone)]
pub struct Steps {
    notes: Notes,
    solution: Grid,
}

impl Grid {
    /// The steps that fill the grid; `None` unless it has exactly one solution.
    pub fn steps(&self) -> Option<Steps> {
        self.solve().unique().map(|solution| Steps::new(self, solution))
    }
}

impl Steps {
    pub(crate) fn new(grid: &Grid, solution: Grid) -> Self {
        Self { notes: Notes::new(grid), solution }
    }

    fn trial(&self) -> Option<Step> {
        let cell = self.notes.empty.iter().min_by_key(|&cell| self.notes.digits(cell).count())?;
        let digit = self.solution.get(cell)?;
        Some(Step::placing(Technique::Trial, TRIAL, Candidate { cell, digit }))
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.notes.empty.is_empty() {
            return None;
        }
        let step = techniques::easiest(&self.notes, TRIAL).or_else(|| self.trial())?;
        self.notes.apply(&step);
        Some(step)
    }
}
