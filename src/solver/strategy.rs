//! The ways to choose a guess, and the advice that carries one.

use std::fmt;
use std::str::FromStr;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::best::{self, Choice};
use super::candidates::{self, Candidates, LISTED};
use super::climb::peaks;
use super::kernel::Kernel;
use super::measure::{Measure, Scale};
use super::symmetry::{Relabelling, Symmetry};
use super::{Contradiction, chance};
use crate::rules::{Clue, Code, Rules};

/// What the solver makes of some clues: the body of `POST /api/solve`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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

/// A way to choose the next guess.
///
/// The four that look one move ahead break ties toward a code that fits, then toward the lowest.
/// They weigh every legal guess where there are up to 65,536, and climb toward a good one beyond.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The lowest code that fits.
    First,
    /// Any code that fits.
    Random,
    /// The guess whose worst answer leaves the fewest secrets.
    Minimax,
    /// The guess that leaves the fewest secrets on average.
    Expected,
    /// The guess that gives the most information.
    Entropy,
    /// The guess with the most different answers.
    Parts,
    /// The fewest guesses on average, as far as books and a bounded search can tell.
    #[default]
    Best,
}

/// The text is not the name of a strategy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the strategies are first, random, minimax, expected, entropy, parts and best")]
#[non_exhaustive]
pub struct UnknownStrategy;

impl Strategy {
    const NAMES: [(Self, &str); 7] = [
        (Self::First, "first"),
        (Self::Random, "random"),
        (Self::Minimax, "minimax"),
        (Self::Expected, "expected"),
        (Self::Entropy, "entropy"),
        (Self::Parts, "parts"),
        (Self::Best, "best"),
    ];

    /// The next guess after `clues`. The same arguments always get the same advice.
    ///
    /// Keep one `seed` through a game. It decides what `Random` plays, and how `Best` relabels
    /// symbols and positions so that no secret is reliably hard. `None` relabels nothing.
    pub fn advise(
        self,
        rules: Rules,
        clues: &[Clue],
        seed: Option<u64>,
    ) -> Result<Advice, Contradiction> {
        let advice = self.advise_from_zero(rules.lowered(), &rules.lower_all(clues), seed)?;
        Ok(Advice { guess: rules.raise(advice.guess), ..advice })
    }

    fn advise_from_zero(
        self,
        rules: Rules,
        clues: &[Clue],
        seed: Option<u64>,
    ) -> Result<Advice, Contradiction> {
        if let Some(index) = clues.iter().position(|clue| !candidates::is_well_formed(rules, clue))
        {
            return Err(Contradiction { conflict: vec![index], minimal: true });
        }
        let relabelling = match seed.filter(|_| self == Self::Best) {
            Some(seed) => Relabelling::random(rules, &mut chance::rng(seed, &[])),
            None => Relabelling::identity(),
        };
        let relabel = |clue: &Clue| Clue { code: relabelling.apply(clue.code), ..*clue };
        let clues: Vec<Clue> = clues.iter().map(relabel).collect();

        let candidates = Candidates::find(rules, &clues, candidates::WORK);
        let gave_up = candidates.codes.is_empty();
        let guess = match (gave_up, candidates.exact) {
            (true, true) => return Err(Contradiction::among(rules, &clues)),
            (true, false) => probe(rules, &clues),
            (false, _) => self.choose(rules, &clues, &candidates, seed.unwrap_or_default()),
        };
        let guess = relabelling.inverse().apply(guess);
        Ok(Advice { remaining: candidates.count, exact: candidates.exact, guess, gave_up })
    }

    fn choose(self, rules: Rules, clues: &[Clue], candidates: &Candidates, seed: u64) -> Code {
        let by = |measure| Some(one_step(rules, clues, candidates, measure));
        let chosen = match self {
            Self::First => candidates.lowest(rules, clues),
            Self::Random => candidates.codes.choose(&mut chance::rng(seed, clues)).copied(),
            Self::Minimax => by(Measure::Largest),
            Self::Expected => by(Measure::Expected),
            Self::Entropy => by(Measure::Entropy),
            Self::Parts => by(Measure::EmptyParts),
            Self::Best => Some(Choice::make(rules, clues, candidates, best::WORK).guess),
        };
        chosen.expect("there is a candidate")
    }
}

fn one_step(rules: Rules, clues: &[Clue], candidates: &Candidates, measure: Measure) -> Code {
    let secrets = &candidates.codes;
    if secrets.len() <= 2 {
        return secrets[0];
    }
    if rules.count() > LISTED {
        return peaks(
            rules,
            clues,
            candidates,
            measure,
            best::WORK / 4,
            &mut chance::rng(0, clues),
        )[0];
    }
    let played: Vec<Code> = clues.iter().map(|clue| clue.code).collect();
    let symmetry = Symmetry::of(rules, &played);
    // Testing a guess for symmetry costs as much as scoring it against a few hundred secrets.
    let guesses = rules.codes().filter(|&code| secrets.len() < 256 || symmetry.is_lowest(code));
    let kernel = Kernel::new(rules);
    let (guesses, scale) = (kernel.guesses(guesses.collect()), Scale::new(measure, secrets.len()));
    let weighed = scale.weigh_all(&kernel, &guesses, &kernel.secrets(secrets));
    weighed.into_iter().min().map_or(secrets[0], |best| best.guess)
}

/// A guess for when no secret could be found. It fits the later half of the clues if it can,
/// which draws high scores, and those prune the next search the most.
fn probe(rules: Rules, clues: &[Clue]) -> Code {
    let rng = &mut chance::rng(0, clues);
    let mut codes = Candidates::find(rules, &clues[clues.len() / 2..], 0).codes;
    codes.retain(|&code| clues.iter().all(|clue| clue.code != code));
    codes.choose(rng).copied().unwrap_or_else(|| rules.random_code(rng))
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::NAMES.iter().filter(|named| named.0 == *self).try_for_each(|named| f.pad(named.1))
    }
}

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Self, UnknownStrategy> {
        let named = Self::NAMES.into_iter().find(|named| named.1.eq_ignore_ascii_case(text));
        named.map(|named| named.0).ok_or(UnknownStrategy)
    }
}
