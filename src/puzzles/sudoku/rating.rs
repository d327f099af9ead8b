//! How hard a puzzle is, and how long a person takes. The time depends more on how hard each next
//! single is to find than on the hardest step.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::cell::Cells;
use super::notes::{DIGITS, Notes};
use super::techniques::singles::{all_hidden, all_naked};
use super::{Candidate, Cell, Grid, House, Step, Technique};
use crate::puzzles::Grade;

/// The logarithm of the seconds is these times the [`features`]. `fit.rs` fits them.
pub const WEIGHTS: [f64; 4] = [2.715, 0.554, 0.125, -0.134];
/// People find the singles in different orders.
const ORDERS: usize = 20;
/// How readily a single is seen that is hidden in a box, hidden only in a line, or only naked.
const EASE: [f64; 3] = [1.0, 0.3, 0.03];

/// How hard a puzzle is. See [`Grid::rate`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// It follows from `rating`.
    pub grade: Grade,
    /// That of the hardest step, on Sudoku Explainer's scale; 0 for a full grid.
    pub rating: f64,
    /// The technique of that step.
    pub hardest: Option<Technique>,
    /// How long someone who plays often is expected to take.
    pub seconds: u32,
}

impl Grid {
    /// Solves it as a person would; `None` unless it has exactly one solution.
    pub fn rate(&self) -> Option<Rating> {
        Some(Rating::of(self, &self.steps()?.collect::<Vec<_>>()))
    }
}

impl Rating {
    pub(crate) fn of(puzzle: &Grid, steps: &[Step]) -> Self {
        let hardest = steps.iter().max_by(|one, other| one.rating.total_cmp(&other.rating));
        let rating = hardest.map_or(0.0, |step| step.rating);
        Self {
            grade: grade_of(rating),
            rating,
            hardest: hardest.map(|step| step.technique),
            seconds: hardest.map_or(0, |_| seconds(puzzle, steps).round() as u32),
        }
    }
}

/// The ratings of a grade are below this.
pub(super) fn ceiling(grade: Grade) -> f64 {
    match grade {
        Grade::Easy => 1.5,
        Grade::Medium => 2.5,
        Grade::Hard => 5.0,
        Grade::Expert => f64::INFINITY,
    }
}

pub(super) fn grade_of(rating: f64) -> Grade {
    Grade::ALL.iter().copied().find(|&grade| rating < ceiling(grade)).unwrap_or(Grade::Expert)
}

pub fn seconds(puzzle: &Grid, steps: &[Step]) -> f64 {
    let terms = features(puzzle, steps).into_iter().zip(WEIGHTS);
    terms.map(|(feature, weight)| feature * weight).sum::<f64>().exp()
}

/// The four inputs of the predicted time. The first is a constant. The second is the logarithm of
/// the effort of finding the singles. The third is the logarithm of the ratings of the harder steps
/// that are needed. The last is how unevenly the givens are shared among the digits.
pub fn features(puzzle: &Grid, steps: &[Step]) -> [f64; 4] {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut notes, mut search, mut hard) = (Notes::new(puzzle), 0.0, 0.0);
    for step in steps {
        // Whatever their order, singles end in the same place.
        let start = notes.clone();
        for _ in 0..ORDERS {
            notes = start.clone();
            let Some(cost) = write_singles(&mut notes, &mut rng) else { break };
            search += cost / ORDERS as f64;
        }
        let mut changes = step.removes.iter().chain(&step.places);
        if changes.any(|change| notes.places(change.digit).has(change.cell)) {
            hard += step.rating;
            notes.apply(step);
        }
    }
    [1.0, search.ln_1p(), hard.ln_1p(), unevenness(puzzle)]
}

/// Writes singles in a random order that favours the plain ones, and returns their total cost. One
/// costs the number of empty cells, divided by how much there is to find in them. Returns `None` if
/// there was no single.
fn write_singles(notes: &mut Notes, rng: &mut Xoshiro256PlusPlus) -> Option<f64> {
    let mut cost = None;
    loop {
        let singles = singles(notes);
        let total: f64 = singles.iter().map(|(_, ease)| ease).sum();
        let mut lot = rng.random::<f64>() * total;
        let Some(&(single, _)) = singles.iter().find(|(_, ease)| {
            lot -= ease;
            lot < 0.0
        }) else {
            return cost;
        };
        *cost.get_or_insert(0.0) += notes.empty.len() as f64 / (total + 0.1);
        notes.place(single);
    }
}

/// Each single once, with the ease of the plainest way to see it.
fn singles(notes: &Notes) -> Vec<(Candidate, f64)> {
    let ease = |house| if matches!(house, House::Box(_)) { EASE[0] } else { EASE[1] };
    let hidden = all_hidden(notes).into_iter().map(|(house, single)| (single, ease(house)));
    let (mut singles, mut seen) = (Vec::new(), Cells::default());
    hidden.chain(all_naked(notes).map(|single| (single, EASE[2]))).for_each(|(single, ease)| {
        if !seen.has(single.cell) {
            seen = seen | single.cell.into();
            singles.push((single, ease));
        }
    });
    singles
}

/// The standard deviation of how often each digit is given. A frequent one is a way in.
fn unevenness(puzzle: &Grid) -> f64 {
    let mean = puzzle.filled() as f64 / 9.0;
    let count = |digit| Cell::all().filter(|&cell| puzzle.get(cell) == Some(digit)).count() as f64;
    (DIGITS.map(|digit| (count(digit) - mean).powi(2)).sum::<f64>() / 9.0).sqrt()
}
