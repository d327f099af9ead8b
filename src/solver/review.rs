//! Judging a game guess by guess, with skill kept apart from luck.

use serde::{Deserialize, Serialize};

use super::best::{self, Choice, Loss};
use super::candidates::{self, Candidates};
use super::measure::bits;
use crate::rules::{Clue, Code, Rules};

/// Guesses that get a whole move's work each. A longer game shares out that much.
const FULL_EFFORT: u64 = 16;

/// What it may cost to find out how much one guess lost.
const LOSS_WORK: u64 = 3 * best::WORK;

/// How good one guess was.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// The secrets that fitted the earlier clues.
    pub before: u64,
    /// Those of them that fit this clue too.
    pub after: u64,
    /// Whether both were counted rather than estimated.
    pub exact: bool,
    /// What the guess was worth on average, before its answer was known: the skill.
    pub expected_bits: f64,
    /// What its answer gave. The difference from `expected_bits` is luck.
    pub gained_bits: f64,
    /// What the solver would have played: the guess itself, if that was as good.
    pub best: Code,
    /// What `best` was worth on average.
    pub best_bits: f64,
    /// The earliest turn, from 1, whose clue showed that the guess was not the secret.
    pub ruled_out_by: Option<u32>,
    /// By how many guesses it lengthens the game on average, beside the best guess, with best play
    /// afterwards: from 0 to 1. A game's review has null for a guess that was not the player's own.
    #[serde(default)]
    pub lost: Option<f64>,
    /// Whether `lost` is proven rather than estimated.
    #[serde(default)]
    pub lost_exact: bool,
}

/// Judges each of one player's guesses by what was known when it was made.
///
/// Even where the counts are estimates, each `after` is the next `before`, and none rises or is 0.
pub fn review(rules: Rules, clues: &[Clue]) -> Vec<Verdict> {
    let mut reviewer = Reviewer::new(rules, clues.to_vec());
    while reviewer.step() {}
    reviewer.finish()
}

/// A [`review`] that is made a guess at a time, so that a long one can take turns with other work.
pub(crate) struct Reviewer {
    rules: Rules,
    /// Lowered, as the candidates are.
    clues: Vec<Clue>,
    candidates: Option<Candidates>,
    verdicts: Vec<Verdict>,
}

impl Reviewer {
    pub fn new(rules: Rules, clues: Vec<Clue>) -> Self {
        Self { rules, clues: rules.lower_all(&clues), candidates: None, verdicts: Vec::new() }
    }

    /// Judges the next guess, and says whether there was one.
    pub fn step(&mut self) -> bool {
        let (rules, clues, turn) = (self.rules.lowered(), &self.clues, self.verdicts.len());
        let Some(clue) = clues.get(turn) else { return false };
        let share = |work: u64| work * FULL_EFFORT / FULL_EFFORT.max(clues.len() as u64);
        let candidates = self.candidates.take().unwrap_or_else(|| Candidates::find(rules, &[], 0));
        let earlier = &clues[..turn];
        let next = advance(rules, &candidates, &clues[..=turn], share(candidates::WORK));
        let (mut best, mut loss) = (clue.code, Loss { guesses: 0.0, exact: false });
        if !candidates.codes.is_empty() {
            let mut choice = Choice::make(rules, earlier, &candidates, share(best::WORK));
            loss = choice.loss(clue.code, share(LOSS_WORK));
            if loss.guesses > 0.0 || rules.check(clue.code).is_err() {
                best = choice.guess;
            }
        }
        self.verdicts.push(Verdict {
            before: candidates.count,
            after: next.count,
            exact: candidates.exact && next.exact,
            expected_bits: bits(&candidates.codes, clue.code),
            gained_bits: 0.0,
            best: self.rules.raise(best),
            best_bits: bits(&candidates.codes, best),
            ruled_out_by: (1..).zip(earlier).find(|by| !by.1.allows(clue.code)).map(|by| by.0),
            lost: Some(loss.guesses),
            lost_exact: loss.exact,
        });
        self.candidates = Some(next);
        true
    }

    pub fn finish(mut self) -> Vec<Verdict> {
        settle_counts(&mut self.verdicts);
        self.verdicts
    }
}

/// The candidates after the last of `clues`, found afresh only if those before cannot tell.
fn advance(rules: Rules, candidates: &Candidates, clues: &[Clue], work: u64) -> Candidates {
    let clue = clues[clues.len() - 1];
    let kept: Vec<Code> =
        candidates.codes.iter().copied().filter(|&code| clue.allows(code)).collect();
    if candidates.is_complete() {
        return Candidates::of(kept);
    }
    if clue.solves() && rules.check(clue.code).is_ok() {
        return Candidates::of(vec![clue.code]);
    }
    let mut next = Candidates::find(rules, clues, work);
    if !next.exact {
        if next.codes.len() < kept.len() {
            let share = kept.len() as f64 / candidates.codes.len() as f64;
            (next.count, next.codes) = ((candidates.count as f64 * share) as u64, kept);
        }
        next.count = next.count.min(candidates.count);
    }
    next
}

/// Raises each estimate that a later count shows to be too low, and works out the gains.
fn settle_counts(verdicts: &mut [Verdict]) {
    let mut least = 1;
    for verdict in verdicts.iter_mut().rev() {
        verdict.after = verdict.after.max(least);
        verdict.before = verdict.before.max(verdict.after);
        verdict.gained_bits = (verdict.before as f64 / verdict.after as f64).log2();
        least = verdict.before;
    }
}
