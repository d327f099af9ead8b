//! The settings that a player chooses for a duel, and may propose anew for the next.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Kind, Refusal, Setup};
use crate::rules::{RuleChoices, Rules};

const TURN_SECONDS: RangeInclusive<u32> = 5..=7 * 24 * 3600;
const MOST_FREE_GUESSES: u32 = 3;

/// The settings that a rematch can change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Terms {
    /// Which codes are legal.
    pub rules: Rules,
    /// The time allowed for each guess.
    pub turn_seconds: Option<u32>,
    /// Whether both seats guess in each round, in either order.
    pub together: bool,
    /// Free guesses, by seat.
    pub head_start: [u32; 2],
}

/// Changes to [`Terms`]. What is `None` stays as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TermChoices {
    pub rules: Option<RuleChoices>,
    pub turn_seconds: Option<Option<u32>>,
    pub together: Option<bool>,
    pub head_start: Option<[u32; 2]>,
}

pub(super) fn is_level(head_start: &[u32; 2]) -> bool {
    *head_start == [0, 0]
}

impl Setup {
    pub(super) fn terms(&self) -> Terms {
        let Self { rules, turn_seconds, together, head_start, .. } = *self;
        Terms { rules, turn_seconds, together, head_start }
    }

    pub(super) fn under(self, Terms { rules, turn_seconds, together, head_start }: Terms) -> Self {
        Self { rules, turn_seconds, together, head_start, ..self }
    }

    /// Refuses choices under which there is no game.
    pub fn with(self, choices: TermChoices) -> Result<Self, Refusal> {
        let mut rules = choices.rules.unwrap_or_default();
        // Rules are written without `from_one` while it is false, and so may come back.
        rules.from_one = rules.from_one.or(rules.symbols.map(|_| false));
        let terms = Terms {
            rules: self.rules.with(rules)?,
            turn_seconds: choices.turn_seconds.unwrap_or(self.turn_seconds),
            together: choices.together.unwrap_or(self.together),
            head_start: choices.head_start.unwrap_or(self.head_start),
        };
        let Terms { turn_seconds, together, head_start, .. } = terms;
        let fault = if turn_seconds.is_some_and(|seconds| !TURN_SECONDS.contains(&seconds)) {
            "turn_seconds must be 5 to 604800"
        } else if !head_start.contains(&0) || head_start.iter().any(|&it| it > MOST_FREE_GUESSES) {
            "head_start must be 0 to 3 free guesses, for one seat at most"
        } else if together && !self.equal_turns {
            "together needs equal_turns"
        } else if self.kind == Kind::Solo && (together || !is_level(&head_start)) {
            "together and head_start need an opponent"
        } else {
            return Ok(self.under(terms));
        };
        Err(Refusal::InvalidTerms(fault))
    }
}
