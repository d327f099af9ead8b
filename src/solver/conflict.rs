//! Naming the clues that contradict each other.

use super::budget::{Budget, MILLISECOND};
use super::candidates::any_fits;
use crate::rules::{Clue, Rules};

/// For narrowing a conflict down. One test may take a third of what is left.
const WORK: u64 = 150 * MILLISECOND;

/// No secret fits the clues.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", describe(conflict))]
#[non_exhaustive]
pub struct Contradiction {
    /// The indexes, from 0 and ascending, of clues that cannot all hold.
    pub conflict: Vec<usize>,
    /// Whether the rest of `conflict` can hold without any one of them. Only in the largest games
    /// can the bounded search fail to make sure of that.
    pub minimal: bool,
}

impl Contradiction {
    /// Narrows down `clues`, which no secret fits.
    pub(super) fn among(rules: Rules, clues: &[Clue]) -> Self {
        let (mut left, mut minimal) = (WORK, true);
        let mut clash = |clues: &[Clue]| {
            let budget = Budget::new(left / 3);
            let fits = any_fits(rules, clues, &budget);
            left -= left / 3 - budget.left();
            minimal &= fits.is_ok();
            fits == Ok(false)
        };
        // A clue that is wrong by itself is the most useful thing to be told.
        let impossible = |clue: &Clue| rules.check_feedback(clue.feedback).is_err();
        if let Some(index) = clues.iter().position(|clue| impossible(clue) && clash(&[*clue])) {
            return Self { conflict: vec![index], minimal: true };
        }
        // Invariant: `conflict` and the first `suspects` clues clash together. Find the shortest
        // prefix that still clashes. Its last clue is needed, and the clues after it are not.
        let (mut conflict, mut suspects) = (Vec::new(), clues.len());
        loop {
            let needed: Vec<Clue> = conflict.iter().map(|&index| clues[index]).collect();
            let lengths: Vec<usize> = (0..suspects).collect();
            match lengths.partition_point(|&run| !clash(&[&needed, &clues[..run]].concat())) {
                0 => return Self { conflict, minimal },
                shortest => suspects = shortest - 1,
            }
            conflict.insert(0, suspects);
        }
    }
}

/// Counts the clues from 1, as people do.
fn describe(conflict: &[usize]) -> String {
    let numbers: Vec<String> = conflict.iter().map(|index| (index + 1).to_string()).collect();
    match numbers.as_slice() {
        [] => "no secret fits the clues".to_owned(),
        [only] => format!("no secret fits clue {only}"),
        [first, second] => format!("clues {first} and {second} cannot both hold"),
        [most @ .., last] => format!("clues {} and {last} cannot all hold", most.join(", ")),
    }
}
