//! Finding the next guess, and judging past ones.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{Clue, Code, Rules};

/// What the solver makes of some clues: the body of `POST /api/solve`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    /// How many secrets fit the clues.
    pub remaining: u64,
    /// Whether `remaining` was counted rather than estimated.
    pub exact: bool,
    /// What to guess next.
    pub guess: Code,
    /// The bounded search neither found a secret that fits nor proved that none does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gave_up: bool,
}

/// No secret fits the clues.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("clues {:?} cannot all hold", conflict.iter().map(|index| index + 1).collect::<Vec<_>>())]
#[non_exhaustive]
pub struct Contradiction {
    /// The indexes, from 0, of a minimal set of clues that cannot all hold.
    pub conflict: Vec<usize>,
}

/// How good one guess was.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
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
}

struct Walk<'a> {
    rules: Rules,
    clues: &'a [Clue],
    work: usize,
    found: Vec<Code>,
    rng: Xoshiro256PlusPlus,
}

impl Walk<'_> {
    /// Returns the share of the codes after `prefix` that the work sufficed for.
    fn visit(&mut self, prefix: &mut Vec<u8>) -> f64 {
        let left = self.rules.length() - prefix.len() as u8;
        self.work = self.work.saturating_sub(self.clues.len() + 1);
        let viable = |clue: &Clue| {
            let guess = clue.code.symbols();
            let count = |code: &[u8], symbol| code.iter().filter(|&&s| s == symbol).count();
            let a = prefix.iter().zip(guess).filter(|(x, y)| x == y).count();
            let matched = |&i: &usize| count(&prefix[..i], prefix[i]) < count(guess, prefix[i]);
            let shared = (0..prefix.len()).filter(matched).count();
            let (want_a, want_b) = (usize::from(clue.feedback.a), usize::from(clue.feedback.b));
            (a..=a + usize::from(left)).contains(&want_a)
                && (shared..=shared + usize::from(left)).contains(&(want_a + want_b))
        };
        if !self.clues.iter().all(viable) {
            return 1.0;
        }
        if left == 0 {
            self.found.extend(Code::new(prefix));
            return 1.0;
        }
        let lowest = u8::from(prefix.is_empty() && !self.rules.leading_zero());
        let mut symbols: Vec<u8> = (lowest..self.rules.symbols()).collect();
        symbols.retain(|symbol| self.rules.repeats() || !prefix.contains(symbol));
        symbols.shuffle(&mut self.rng);
        let mut done = 0.0;
        for &symbol in &symbols {
            if self.work > 0 {
                prefix.push(symbol);
                done += self.visit(prefix);
                prefix.pop();
            }
        }
        done / symbols.len() as f64
    }
}

fn survey(rules: Rules, clues: &[Clue], work: usize) -> (Vec<Code>, u64, bool) {
    let rng = Xoshiro256PlusPlus::seed_from_u64(clues.len() as u64);
    let mut walk = Walk { rules, clues, work, found: Vec::new(), rng };
    let share = walk.visit(&mut Vec::new());
    let count = ((walk.found.len() as f64 / share).round() as u64).min(rules.count());
    walk.found.shuffle(&mut walk.rng);
    walk.found.truncate(1000);
    (walk.found, count, walk.work > 0)
}

fn bits(guess: Code, secrets: &[Code]) -> f64 {
    let mut parts = [0.0f64; 121];
    for &secret in secrets {
        let feedback = guess.score(secret);
        parts[usize::from(feedback.a * 11 + feedback.b)] += 1.0;
    }
    let n = secrets.len() as f64;
    parts.iter().filter(|&&part| part > 0.0).map(|part| part / n * (n / part).log2()).sum()
}

fn choose(secrets: &[Code]) -> Option<Code> {
    let weighed = secrets.iter().take(200).map(|&guess| (bits(guess, secrets), guess));
    weighed.max_by(|x, y| x.0.total_cmp(&y.0)).map(|(_, guess)| guess)
}

/// The best next guess after `clues`, with bounded work. The same clues get the same advice.
pub fn advise(rules: Rules, clues: &[Clue]) -> Result<Advice, Contradiction> {
    let (secrets, remaining, exact) = survey(rules, clues, 2_000_000);
    if exact && remaining == 0 {
        let mut conflict: Vec<usize> = (0..clues.len()).collect();
        for index in (0..clues.len()).rev() {
            let rest: Vec<_> =
                conflict.iter().filter(|&&i| i != index).map(|&i| clues[i]).collect();
            if matches!(survey(rules, &rest, 100_000), (_, 0, true)) {
                conflict.retain(|&i| i != index);
            }
        }
        return Err(Contradiction { conflict });
    }
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(clues.len() as u64);
    let guess = choose(&secrets).unwrap_or_else(|| rules.random_code(rng));
    Ok(Advice { remaining, exact, guess, gave_up: secrets.is_empty() })
}

/// Judges each of one player's guesses by what was known when it was made.
pub fn review(rules: Rules, clues: &[Clue]) -> Vec<Verdict> {
    let (mut secrets, _, _) = survey(rules, &[], 100_000);
    let (mut before, mut was_exact) = (rules.count(), true);
    let judge = |(turn, clue): (usize, &Clue)| {
        let (left, count, exact) = survey(rules, &clues[..=turn], 500_000);
        let after = if clue.solves() { 1 } else { count.clamp(1, before) };
        let best = choose(&secrets).unwrap_or(clue.code);
        let (expected_bits, best_bits) = (bits(clue.code, &secrets), bits(best, &secrets));
        let ruled_out = clues[..turn].iter().position(|earlier| !earlier.allows(clue.code));
        let verdict = Verdict {
            before,
            after,
            exact: exact && was_exact,
            expected_bits,
            gained_bits: (before as f64 / after as f64).log2(),
            best: if ruled_out.is_none() && expected_bits >= best_bits { clue.code } else { best },
            best_bits: best_bits.max(if ruled_out.is_none() { expected_bits } else { 0.0 }),
            ruled_out_by: ruled_out.map(|index| index as u32 + 1),
        };
        (secrets, before, was_exact) = (left, after, exact);
        verdict
    };
    clues.iter().enumerate().map(judge).collect()
}

/// A code that fits `clues`, if the bounded search finds one.
pub(crate) fn fitting(rules: Rules, clues: &[Clue]) -> Option<Code> {
    choose(&survey(rules, clues, 2_000_000).0)
}
