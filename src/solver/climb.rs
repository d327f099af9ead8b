//! A good guess where there are too many to weigh them all: hill climbing.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::budget::Budget;
use super::candidates::Candidates;
use super::kernel::{Kernel, Secrets};
use super::measure::{Measure, ONE, Scale, Weighed};
use crate::rules::{Clue, Code, Rules};

/// Secrets that a guess is weighed against.
const SAMPLE: usize = 4096;
/// Fitting codes from which the best starting points are chosen.
const STARTS: usize = 512;
/// Climbs at most. A few secrets leave the budget almost untouched, and need no more.
const CLIMBS: usize = 48;
/// The information that is worth giving up, after one clue, to keep one symbol where it was. This
/// and its fall with the number of clues were fitted to games of ten digits.
const OVERLAP_BITS: f64 = 0.04;

/// Good guesses by `measure`, the best first: as many as `work` finds, and one at least. There
/// must be a candidate.
pub fn peaks(
    rules: Rules,
    clues: &[Clue],
    candidates: &Candidates,
    measure: Measure,
    work: u64,
    rng: &mut impl Rng,
) -> Vec<Code> {
    let sample: Vec<Code> = candidates.codes.sample(rng, SAMPLE).copied().collect();
    // A sample shows the proportions of the parts, but not which are down to a secret or two.
    let sampled = (sample.len() as u64) < candidates.count;
    let is_early = sampled && measure == Measure::Guesses;
    let measure = if is_early { Measure::Entropy } else { measure };
    let (kernel, scale) = (Kernel::new(rules), Scale::new(measure, sample.len()));
    let mut hill = Hill::new(rules, &kernel, &scale, &sample);
    if is_early && !rules.repeats() {
        hill.favour_overlap_with(clues);
    }

    let mut starts = hill.weigh(sample[..sample.len().min(STARTS)].to_vec());
    starts.sort_unstable();
    starts.truncate(CLIMBS / 2);
    starts.extend(hill.weigh((starts.len()..CLIMBS).map(|_| rules.random_code(rng)).collect()));
    let budget = Budget::new(work);
    let mut peaks: Vec<_> = starts.into_iter().map(|start| hill.climb(start, &budget)).collect();
    peaks.sort_unstable();
    peaks.dedup();
    peaks.into_iter().map(|peak| peak.guess).collect()
}

/// How well each guess splits one set of secrets.
pub struct Hill<'a> {
    rules: Rules,
    kernel: &'a Kernel,
    scale: &'a Scale,
    secrets: Secrets,
    size: usize,
    /// For each position, a bit for each symbol that has been tried there.
    tried: Vec<u16>,
    /// The cost of putting a symbol where it has not been tried.
    novelty: u64,
}

impl<'a> Hill<'a> {
    pub fn new(rules: Rules, kernel: &'a Kernel, scale: &'a Scale, secrets: &[Code]) -> Self {
        let (size, secrets) = (secrets.len(), kernel.secrets(secrets));
        Self { rules, kernel, scale, secrets, size, tried: Vec::new(), novelty: 0 }
    }

    /// Clues about the same placements tell more together than apart, which a look one move ahead
    /// does not see. The scale must be of entropy.
    fn favour_overlap_with(&mut self, clues: &[Clue]) {
        let tried = |at: usize| clues.iter().fold(0, |bits, it| bits | 1 << it.code.symbols()[at]);
        self.tried = (0..self.rules.length().into()).map(tried).collect();
        self.novelty = (OVERLAP_BITS * ONE * self.size as f64 / clues.len().max(1) as f64) as u64;
    }

    pub fn weigh(&self, guesses: Vec<Code>) -> Vec<Weighed> {
        let guesses = self.kernel.guesses(guesses);
        let mut all = self.scale.weigh_all(self.kernel, &guesses, &self.secrets);
        for Weighed { cost, guess, .. } in &mut all {
            let places = self.tried.iter().enumerate();
            let new = places.filter(|&(at, tried)| tried >> guess.symbols()[at] & 1 == 0).count();
            *cost += self.novelty * new as u64;
        }
        all
    }

    /// The work of weighing so many guesses.
    pub fn work(&self, guesses: usize) -> u64 {
        let handling = 40 + 8 * usize::from(self.rules.length()) + self.kernel.answers();
        self.kernel.work(guesses, self.size) + (guesses * handling) as u64
    }

    /// Steps to the best neighbour for as long as that is better, and the budget lasts.
    pub fn climb(&self, start: Weighed, budget: &Budget) -> Weighed {
        let step = |from: &Weighed| {
            let near = neighbours(self.rules, from.guess);
            budget.spend(self.work(near.len())).ok()?;
            self.weigh(near).into_iter().min().filter(|best| best.cost < from.cost)
        };
        std::iter::successors(Some(start), step).last().unwrap_or(start)
    }
}

/// The legal codes that differ from `code` by one symbol or one swap.
fn neighbours(rules: Rules, code: Code) -> Vec<Code> {
    let symbols = code.symbols();
    let mut near = Vec::new();
    for (position, &present) in symbols.iter().enumerate() {
        let others = (0..rules.symbols()).filter(|&other| {
            if rules.repeats() { other != present } else { !symbols.contains(&other) }
        });
        near.extend(others.map(|other| code.edited(|symbols| symbols[position] = other)));
        let partners = (0..position).filter(|&partner| symbols[partner] != present);
        near.extend(partners.map(|partner| code.edited(|symbols| symbols.swap(position, partner))));
    }
    near.retain(|code| rules.leading_zero() || code.symbols()[0] != 0);
    near
}
