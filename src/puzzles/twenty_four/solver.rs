//! Depth-first search: merge any two numbers in every way, until one is left.

use std::collections::{BTreeSet, HashMap};

use super::difficulty::{FITTED, Features};
use super::fraction::{Terms, compare};
use super::{Fraction, Hand, Operator, Solution};

impl Hand {
    /// Each different way to make `target`, the easiest first, and those with fractions last.
    ///
    /// Solutions are the same if they differ only in the order and grouping of sums and products, or
    /// in how cards that do nothing are used up: `3*8+5-5` is `8*3*5/5`.
    pub fn solve(&self, target: u32) -> Vec<Solution> {
        let mut kinds: HashMap<_, Vec<_>> = HashMap::new();
        for way in self.ways(target) {
            let ease = FITTED.ease(&Features::of(self, &way));
            kinds.entry(NormalForm::of(&way)).or_default().push((ease, way));
        }
        let mut found: Vec<_> = kinds.into_values().filter_map(plainest).collect();
        found.sort_by(|(ease, way), (other_ease, other)| {
            let fractions = way.has_fraction().cmp(&other.has_fraction());
            fractions.then(other_ease.total_cmp(ease)).then(way.cmp(other))
        });
        found.into_iter().map(|(_, way)| way).collect()
    }

    /// Every way that a person could stumble on, however alike.
    pub(super) fn ways(&self, target: u32) -> BTreeSet<Solution> {
        let target = Fraction::whole(target).terms();
        let mut search = Search { hand: self, target, trail: Vec::new(), found: BTreeSet::new() };
        let mut numbers: Vec<_> =
            self.cards().iter().map(|&card| Fraction::whole(card).terms()).collect();
        search.descend(&mut numbers);
        search.found
    }
}

/// Picks the simplest of some equivalent ways, and gives it the sum of their eases.
fn plainest(ways: Vec<(f64, Solution)>) -> Option<(f64, Solution)> {
    let total = ways.iter().map(|(ease, _)| ease).sum();
    let clutter = |way: &Solution| {
        let text = way.to_string();
        (way.has_fraction(), text.len(), text.matches('/').count())
    };
    let ways = ways.into_iter().map(|(ease, way)| (clutter(&way), ease, way));
    ways.min_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1))).map(|(.., way)| (total, way))
}

/// The places of two numbers that are merged. The result takes the lower place, and the last
/// number moves to the higher.
struct Merge {
    left: usize,
    operator: Operator,
    right: usize,
}

struct Search<'a> {
    hand: &'a Hand,
    target: Terms,
    trail: Vec<Merge>,
    found: BTreeSet<Solution>,
}

impl Search<'_> {
    fn descend(&mut self, numbers: &mut [Terms]) {
        let last = numbers.len() - 1;
        for high in 1..=last {
            for low in 0..high {
                let (first, second) = (numbers[low], numbers[high]);
                // No solution needs a negative number: dropping every sign gives one that has none.
                let is_rising = compare(first, second).is_lt();
                let (more, less) = if is_rising { (high, low) } else { (low, high) };
                let merges = [
                    (more, Operator::Add, less),
                    (more, Operator::Subtract, less),
                    (more, Operator::Multiply, less),
                    (more, Operator::Divide, less),
                    (less, Operator::Divide, more),
                ];
                for (left, operator, right) in merges {
                    let result = operator.unreduced(numbers[left], numbers[right]);
                    if result.1 == 0 || last == 1 && compare(result, self.target).is_ne() {
                        continue;
                    }
                    self.trail.push(Merge { left, operator, right });
                    if last == 1 {
                        self.found.insert(self.retrace());
                    } else {
                        (numbers[high], numbers[low]) = (numbers[last], result);
                        self.descend(&mut numbers[..last]);
                        (numbers[low], numbers[high]) = (first, second);
                    }
                    self.trail.pop();
                }
            }
        }
    }

    fn retrace(&self) -> Solution {
        let mut parts: Vec<_> = self.hand.cards().iter().copied().map(Solution::card).collect();
        for &Merge { left, operator, right } in &self.trail {
            let result = operator.apply(parts[left].value, parts[right].value);
            let result = result.expect("the search divides by no zero");
            parts[left.min(right)] = Solution::merge(&parts[left], operator, &parts[right], result);
            parts.swap_remove(left.max(right));
        }
        parts.swap_remove(0)
    }
}

/// Two solutions are the same if these are: a solution without the order and grouping of its sums
/// and products, and without the cards that do nothing, which make a factor of 1 or a term of 0, or
/// cancel each other.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct NormalForm {
    value: Fraction,
    is_product: bool,
    /// In order, each with whether it is subtracted or divided by. A plain number has none.
    parts: Vec<(bool, NormalForm)>,
}

impl NormalForm {
    pub fn of(solution: &Solution) -> Self {
        let plain = Self { value: solution.value, is_product: false, parts: Vec::new() };
        let Some(&(ref left, operator, ref right)) = solution.last.as_deref() else {
            return plain;
        };
        // It does not matter what is multiplied by zero.
        if operator.scales() && solution.value == Fraction::ZERO {
            return plain;
        }
        let mut parts = Vec::new();
        Self::of(left).join(&mut parts, operator, false);
        Self::of(right).join(&mut parts, operator, operator.inverts());
        parts.sort();
        match &parts[..] {
            [] => plain,
            [(false, only)] => only.clone(),
            _ => Self { is_product: operator.scales(), parts, ..plain },
        }
    }

    fn join(self, parts: &mut Vec<(bool, Self)>, operator: Operator, is_inverted: bool) {
        if self.value == operator.identity() {
            return;
        }
        if self.is_product == operator.scales() && !self.parts.is_empty() {
            for (inner, part) in self.parts {
                part.join(parts, operator, inner != is_inverted);
            }
            return;
        }
        match parts.iter().position(|(other, it)| *other != is_inverted && it.value == self.value) {
            Some(opposite) => drop(parts.remove(opposite)),
            None => parts.push((is_inverted, self)),
        }
    }
}
