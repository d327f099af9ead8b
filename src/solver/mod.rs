//! Finding the next guess, and judging past ones.
//!
//! Work is bounded by counting it, not by the clock, so every answer repeats.
//!
//! ```
//! use bullpen::rules::{Clue, Feedback, Rules};
//!
//! let clue = Clue { code: "1234".parse()?, feedback: Feedback { a: 1, b: 2 } };
//! let advice = bullpen::solver::advise(Rules::CLASSIC, &[clue])?;
//! assert_eq!((advice.remaining, advice.exact), (216, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best;
pub(crate) mod book;
mod budget;
mod candidates;
pub(crate) mod chance;
mod climb;
mod conflict;
pub(crate) mod deduction;
pub(crate) mod evaluation;
mod kernel;
mod measure;
mod review;
mod rollout;
mod search;
mod strategy;
mod symmetry;

pub(crate) use budget::MILLISECOND;
pub(crate) use candidates::leave_one_code;
pub use conflict::Contradiction;
pub use deduction::{Deduction, Fact, Step, Technique, deduce};
pub(crate) use review::Reviewer;
pub use review::{Verdict, review};
pub use strategy::{Advice, Strategy, UnknownStrategy};

use crate::rules::{Clue, Code, Rules};

/// What [`Strategy::Best`] plays after `clues`. The same clues always get the same advice.
pub fn advise(rules: Rules, clues: &[Clue]) -> Result<Advice, Contradiction> {
    Strategy::Best.advise(rules, clues, None)
}

/// Every secret that fits, under rules that are not [large](Rules::is_large).
pub(crate) fn secrets_left(rules: Rules, clues: &[Clue]) -> Result<Vec<Code>, Contradiction> {
    let lowered = rules.lower_all(clues);
    match candidates::Candidates::find(rules.lowered(), &lowered, 0).codes {
        codes if codes.is_empty() => Err(Contradiction::among(rules.lowered(), &lowered)),
        codes => Ok(codes.into_iter().map(|code| rules.raise(code)).collect()),
    }
}
