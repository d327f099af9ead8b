//! Which secrets fit the clues: all of them where possible, and otherwise a fair sample.

mod tree;
mod walk;

use std::collections::HashSet;

use rand::Rng;

use self::tree::Tree;
pub use self::tree::members;
use super::budget::{Budget, MILLISECOND, Spent};
use super::chance;
use crate::rules::{Clue, Code, Rules};

/// Rules with up to this many codes have them all listed.
pub const LISTED: u64 = 1 << 16;
/// Nodes kept at each level of the tree when sampling.
const WIDTH: usize = 4096;
/// With more secrets than about this, counting them one by one would use up the budget.
const COUNTABLE: u64 = 40_000;
/// What may be spent on counting, after sampling.
pub const WORK: u64 = 20 * MILLISECOND;

/// The secrets that fit some clues.
#[derive(Clone)]
pub struct Candidates {
    pub count: u64,
    /// Whether `count` is the truth rather than an estimate.
    pub exact: bool,
    /// All or some of them, ascending. If there are none and `exact` is false, nothing is known.
    pub codes: Vec<Code>,
}

impl Candidates {
    /// `work` bounds the counting where the codes are too many to list.
    pub fn find(rules: Rules, clues: &[Clue], work: u64) -> Self {
        let Some(clues) = &distinct(rules, clues) else { return Self::of(Vec::new()) };
        let tree = Tree::new(rules, clues);
        let mut candidates = match (rules.count() <= LISTED, clues.is_empty()) {
            (true, true) => return Self::of(rules.codes().collect()),
            (true, false) => Self::count(&tree, &Budget::unlimited()),
            (false, true) => {
                let sample = walk::sample(&tree, WIDTH, &mut chance::rng(0, clues));
                Self { count: rules.count(), exact: true, ..sample }
            }
            (false, false) => Self::survey(&tree, work, &mut chance::rng(0, clues)),
        };
        candidates.codes.sort_by_cached_key(|code| code.packed());
        candidates.codes.dedup();
        candidates.count = candidates.count.clamp(candidates.codes.len() as u64, rules.count());
        candidates
    }

    /// If the budget runs out, this has only the codes that were found by then.
    fn count(tree: &Tree, budget: &Budget) -> Self {
        let mut codes = Vec::new();
        let walked = walk::exhaust(tree, budget, |code| {
            codes.push(code);
            u64::MAX
        });
        Self { exact: walked.is_ok(), ..Self::of(codes) }
    }

    /// Samples, and then counts if the sample says that this may succeed.
    fn survey(tree: &Tree, work: u64, rng: &mut impl Rng) -> Self {
        let mut sample = walk::sample(tree, WIDTH, rng);
        if sample.exact || sample.count > COUNTABLE {
            return sample;
        }
        let counted = Self::count(tree, &Budget::new(work));
        if counted.exact {
            return counted;
        }
        if sample.codes.len() < WIDTH / 64 {
            // These all come from one corner of the tree, so they only eke out a poor sample.
            sample.codes.extend(counted.codes);
        }
        Self { count: sample.count.max(counted.count), ..sample }
    }

    /// Exactly these secrets.
    pub fn of(codes: Vec<Code>) -> Self {
        Self { count: codes.len() as u64, exact: true, codes }
    }

    /// Whether `codes` holds every secret that fits.
    pub fn is_complete(&self) -> bool {
        self.exact && self.count == self.codes.len() as u64
    }

    /// The lowest secret that fits the `clues` that these were found for, as far as bounded work can tell.
    pub fn lowest(&self, rules: Rules, clues: &[Clue]) -> Option<Code> {
        let mut lowest = *self.codes.first()?;
        if !self.is_complete() {
            let clues = distinct(rules, clues)?;
            let _ = walk::exhaust(&Tree::new(rules, &clues), &Budget::new(WORK / 2), |code| {
                lowest = lowest.min(code);
                lowest.packed()
            });
        }
        Some(lowest)
    }
}

/// Whether any secret fits.
pub fn any_fits(rules: Rules, clues: &[Clue], budget: &Budget) -> Result<bool, Spent> {
    let Some(clues) = distinct(rules, clues) else { return Ok(false) };
    let mut found = false;
    walk::exhaust(&Tree::new(rules, &clues), budget, |_| {
        found = true;
        0
    })?;
    Ok(found)
}

/// Whether exactly one secret fits. It takes about two milliseconds at most, and says no if that is
/// too little to tell, as it can be with billions of codes.
pub fn leave_one_code(rules: Rules, clues: &[Clue]) -> bool {
    let (rules, clues) = (rules.lowered(), rules.lower_all(clues));
    let Some(clues) = distinct(rules, &clues) else { return false };
    let mut found = 0;
    let walked = walk::exhaust(&Tree::new(rules, &clues), &Budget::new(2 * MILLISECOND), |_| {
        found += 1;
        if found == 1 { u64::MAX } else { 0 }
    });
    walked.is_ok() && found == 1
}

/// Whether a clue has the shape of one under these rules. No secret fits one that has not.
pub fn is_well_formed(rules: Rules, clue: &Clue) -> bool {
    let length = rules.length();
    clue.code.symbols().len() == usize::from(length)
        && clue.feedback.a.saturating_add(clue.feedback.b) <= length
}

/// The clues without repetitions, or `None` if one is not well formed.
fn distinct(rules: Rules, clues: &[Clue]) -> Option<Vec<Clue>> {
    let mut seen = HashSet::new();
    let fresh = clues.iter().filter(|&clue| seen.insert(clue));
    fresh.map(|clue| is_well_formed(rules, clue).then_some(*clue)).collect()
}

#[cfg(test)]
mod tests;
