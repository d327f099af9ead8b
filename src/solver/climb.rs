//! A good guess where there are too many to weigh them all: hill climbing.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::budget::Budget;
use super::census::Census;
use super::kernel::Kernel;
use super::measure::{Measure, Scale, Weighed};
use crate::rules::{Code, Rules};

/// Secrets that a guess is weighed against.
const SAMPLE: usize = 4096;
/// Fitting codes from which the best starting points are chosen.
const STARTS: usize = 512;
/// Climbs at most. A few secrets leave the budget almost untouched, and need no more.
const CLIMBS: usize = 48;

/// The best guess by `measure` that `work` finds. The census must hold a code.
pub fn climb(
    rules: Rules,
    census: &Census,
    measure: Measure,
    work: u64,
    rng: &mut impl Rng,
) -> Code {
    let sample: Vec<Code> = census.codes.sample(rng, SAMPLE).copied().collect();
    // A sample shows the proportions of the parts, but not which are down to a secret or two.
    let sampled = (sample.len() as u64) < census.count;
    let measure = if sampled && measure == Measure::Guesses { Measure::Entropy } else { measure };

    let kernel = Kernel::new(rules);
    let (secrets, scale) = (kernel.secrets(&sample), Scale::new(measure, sample.len()));
    let weigh = |codes| scale.weigh_all(&kernel, &kernel.guesses(codes), &secrets);
    let budget = Budget::new(work);
    let step = |from: Weighed| {
        let near = neighbours(rules, from.guess);
        let handling = near.len() * (40 + 8 * usize::from(rules.length()) + kernel.answers());
        budget.spend(kernel.work(near.len(), sample.len()) + handling as u64).ok()?;
        weigh(near).into_iter().min().filter(|best| best.cost < from.cost)
    };

    let mut starts = weigh(sample[..sample.len().min(STARTS)].to_vec());
    starts.sort_unstable();
    starts.truncate(CLIMBS / 2);
    starts.extend(weigh((starts.len()..CLIMBS).map(|_| rules.random_code(rng)).collect()));
    let peak = |start| std::iter::successors(Some(start), |&from| step(from)).last();
    starts.into_iter().filter_map(peak).min().map_or(sample[0], |best| best.guess)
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
