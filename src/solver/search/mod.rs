//! Branch and bound for the least total of guesses that finds every one of some secrets.
//!
//! What a search answers depends on the question and the width, never on the bound or on what is
//! remembered. So threads can share one, and a book comes out the same on any number of cores.

mod floor;
mod options;

use std::cmp::Reverse;

use dashmap::DashMap;

use super::budget::{Budget, Spent};
use super::chance::fingerprint;
use super::kernel::{Guesses, Kernel};
use super::measure::{Measure, Scale, split};
use crate::rules::{Code, Rules};

/// A width that tries every guess, so that the result is the optimum.
pub const EXACT: usize = usize::MAX;
/// Sets up to this size are searched exactly at any width.
pub const SMALL: usize = 12;
/// Sets remembered at most: about a gigabyte.
const MEMORY: usize = 14_000_000;

/// A next guess, and the guesses that it takes in all to find each secret, that one included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub guess: Code,
    pub total: u32,
}

/// What is proven about a set of secrets.
#[derive(Clone, Copy)]
struct Known {
    /// No plan has a lower total.
    floor: u32,
    /// A guess that reaches the floor.
    optimal: Option<Code>,
}

/// A search under rules whose codes can be listed.
pub struct Search {
    /// How many of the most promising guesses are tried in each position.
    pub width: usize,
    pub budget: Budget,
    /// At a limited width, a guess is skipped if its floor is too far above the lowest. That margin
    /// grows by one for every `thrift` secrets.
    thrift: u32,
    rules: Rules,
    kernel: Kernel,
    guesses: Guesses,
    scale: Scale,
    /// The most secrets that one guess can find, that two can, and so on.
    reach: Vec<u16>,
    known: DashMap<u128, Known>,
}

impl Search {
    /// A search for sets of up to `largest` secrets.
    pub fn new(rules: Rules, largest: usize, width: usize, budget: Budget) -> Self {
        let kernel = Kernel::new(rules);
        let branches = (kernel.answers() as u16 - 1).max(2);
        let further = |found: &u16| found.checked_mul(branches)?.checked_add(1);
        Self {
            width,
            budget,
            thrift: 12,
            rules,
            guesses: kernel.guesses(rules.codes().collect()),
            kernel,
            scale: Scale::new(Measure::Guesses, largest),
            reach: std::iter::successors(Some(1), further).collect(),
            known: DashMap::new(),
        }
    }

    /// A search with all the time that it needs.
    pub fn thorough(rules: Rules, largest: usize, width: usize) -> Self {
        Self { thrift: 1, ..Self::new(rules, largest, width, Budget::unlimited()) }
    }

    /// The best plan with a total below `bound`, for the `secrets` left after `played`.
    pub fn solve(
        &self,
        secrets: &[Code],
        played: &[Code],
        mut bound: u32,
    ) -> Result<Option<Plan>, Spent> {
        let Known { floor, optimal } = self.look_ahead(secrets)?;
        if floor >= bound || optimal.is_some() {
            return Ok(optimal.filter(|_| floor < bound).map(|guess| Plan { guess, total: floor }));
        }
        if secrets.len() <= SMALL && bound > floor + 2 {
            // Try a tight bound first. It rules out most guesses, and the optimum is usually within
            // it.
            let near = self.solve(secrets, played, floor + 2)?;
            return if near.is_some() { Ok(near) } else { self.solve(secrets, played, bound) };
        }
        let mut best = None;
        let mut options = self.options(secrets, played, self.width, bound)?;
        while bound > floor
            && let Some(guess) = options.next_below(bound)?
        {
            if let Some(total) = self.total(secrets, played, guess, bound)? {
                (best, bound) = (Some(Plan { guess, total }), total);
            }
        }
        if self.is_exact(secrets) {
            let optimal = best.map(|plan| plan.guess);
            self.known.insert(key(secrets), Known { floor: bound, optimal });
        }
        Ok(best)
    }

    /// The least total that starts with `guess`, if it is below `bound`.
    pub fn total(
        &self,
        secrets: &[Code],
        played: &[Code],
        guess: Code,
        bound: u32,
    ) -> Result<Option<u32>, Spent> {
        self.budget.spend(500 + 25 * secrets.len() as u64)?;
        let mut parts = split(secrets, guess);
        parts.sort_by_key(|part| Reverse(part.len()));
        if parts.first().is_some_and(|largest| largest.len() == secrets.len()) {
            return Ok(None);
        }
        // Each part's floor is raised in two rounds, the cheap one first, until it is the truth.
        let mut floors: Vec<u32> = parts.iter().map(|part| self.floor(part.len())).collect();
        let mut total = secrets.len() as u32 + floors.iter().sum::<u32>();
        for (part, floor) in parts.iter().zip(&mut floors) {
            if total >= bound {
                return Ok(None);
            }
            let raised = self.look_ahead(part)?.floor;
            total = total - std::mem::replace(floor, raised) + raised;
        }
        if total >= bound {
            return Ok(None);
        }
        // The small parts are quickly settled, and leave the large ones a tighter bound.
        let played = [played, &[guess]].concat();
        for (part, floor) in parts.iter().zip(floors).rev() {
            let others = total - floor;
            match self.solve(part, &played, bound.saturating_sub(others))? {
                Some(plan) => total = others + plan.total,
                None => return Ok(None),
            }
        }
        Ok(Some(total))
    }

    /// Keeps memory bounded through a long search.
    pub fn forget_if_full(&self) {
        if self.known.len() > MEMORY {
            self.known.clear();
        }
    }

    fn is_exact(&self, secrets: &[Code]) -> bool {
        self.width == EXACT || secrets.len() <= SMALL
    }
}

fn key(secrets: &[Code]) -> u128 {
    fingerprint(secrets.iter().map(|secret| secret.packed()))
}

#[cfg(test)]
mod tests;
