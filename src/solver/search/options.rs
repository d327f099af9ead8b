//! Which guesses a search tries, and in what order.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{EXACT, Search};
use crate::rules::Code;
use crate::solver::budget::Spent;
use crate::solver::chance::fingerprint;
use crate::solver::measure::answer;
use crate::solver::symmetry::Symmetry;

/// A guess's estimated cost, its place among the rules' codes, and its floor.
type Ranked = Reverse<(u64, u32, u32)>;

/// Guesses in order of promise, without those that an earlier one stands for.
pub struct Options<'a> {
    search: &'a Search,
    secrets: &'a [Code],
    ranked: BinaryHeap<Ranked>,
    /// Those that cost more than any in `ranked`. They are seldom reached, so they wait unsorted.
    reserve: Vec<Ranked>,
    symmetry: Symmetry,
    /// The ways of splitting the secrets that have had their turn.
    seen: HashSet<u128>,
    width: usize,
}

impl Search {
    /// Up to `width` guesses worth trying, the most promising first.
    pub fn options<'a>(
        &'a self,
        secrets: &'a [Code],
        played: &[Code],
        width: usize,
        bound: u32,
    ) -> Result<Options<'a>, Spent> {
        let exact = self.is_exact(secrets) || width == EXACT;
        let width = if exact { EXACT } else { width };
        // At a limited width, cut by the lowest floor and not by `bound`. The guesses that are
        // tried must not depend on the bound.
        let mut cut = if exact { bound } else { u32::MAX };
        let margin = if exact { u32::MAX } else { 3 + secrets.len() as u32 / self.thrift };
        let (mut reserve, mut first) = (Vec::new(), 0);
        self.scan(&self.guesses, secrets, |codes, sizes, floors| {
            let lowest = floors.iter().copied().fold(u32::MAX, u32::min);
            cut = cut.min(lowest.saturating_add(margin));
            if lowest < cut {
                let costs = self.scale.sums(&sizes[..sizes.len() - 1]);
                for lane in (0..codes.len()).filter(|&lane| floors[lane] < cut) {
                    reserve.push(Reverse((costs[lane], first + lane as u32, floors[lane])));
                }
            }
            first += codes.len() as u32;
        })?;
        self.budget.spend(3000 + reserve.len() as u64 * (15 + self.kernel.answers() as u64))?;
        let good = reserve.iter().step_by(32).map(|it| it.0.0).min().unwrap_or(0);
        let ranked = reserve.extract_if(.., |it| it.0.0 <= good).collect();
        let symmetry = Symmetry::of(self.rules, played);
        Ok(Options {
            search: self,
            secrets,
            ranked,
            reserve,
            symmetry,
            seen: HashSet::new(),
            width,
        })
    }
}

impl Options<'_> {
    /// The next guess that might lead to a total below `bound`.
    pub fn next_below(&mut self, bound: u32) -> Result<Option<Code>, Spent> {
        if self.width == EXACT && self.seen.len() == 1 {
            let may_win = |&Reverse((_, _, floor)): &Ranked| floor < bound;
            self.ranked.retain(may_win);
            self.reserve.retain(may_win);
        }
        while self.seen.len() < self.width
            && let Some(Reverse((_, place, floor))) = self.pop()
        {
            self.search.budget.spend(190 + self.symmetry.work())?;
            let guess = self.search.guesses.codes()[place as usize];
            if (self.width == EXACT && floor >= bound) || !self.symmetry.is_lowest(guess) {
                continue;
            }
            self.search.budget.spend(20 * self.secrets.len() as u64)?;
            let scores = self.secrets.iter().map(|&secret| answer(guess, secret).into());
            if self.seen.insert(fingerprint(scores)) && floor < bound {
                return Ok(Some(guess));
            }
        }
        Ok(None)
    }

    fn pop(&mut self) -> Option<Ranked> {
        if self.ranked.is_empty() {
            self.ranked = std::mem::take(&mut self.reserve).into();
        }
        self.ranked.pop()
    }
}
