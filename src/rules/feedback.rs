use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Code, Rules};

/// The answer to a guess, shown as `1A2B`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Feedback {
    /// Right symbols in the right place: bulls.
    pub a: u8,
    /// Further matches in a wrong place: cows.
    pub b: u8,
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}A{}B", self.a, self.b)
    }
}

/// Why some text is not feedback, or not feedback that the rules in force can give.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FeedbackError {
    /// The text is in no known notation.
    #[error("feedback looks like 1A2B: 1 symbol in the right place and 2 in a wrong place")]
    Unreadable,
    /// The two counts are named in different notations, or one is named twice.
    #[error("that mixes notations; write 1A2B, 1S2B, 1H2B or 1B2C")]
    MixedNotation,
    /// No guess can get this answer from any secret.
    #[error("{feedback} is impossible: {why}")]
    #[non_exhaustive]
    Impossible {
        /// The feedback as it was read.
        feedback: Feedback,
        /// The rule that it breaks, in words.
        why: &'static str,
    },
}

impl Rules {
    /// Refuses feedback that no guess can get from any secret.
    ///
    /// ```
    /// use bullpen::rules::{Feedback, Rules};
    ///
    /// assert!(Rules::CLASSIC.check_feedback(Feedback { a: 2, b: 2 }).is_ok());
    /// assert!(Rules::CLASSIC.check_feedback(Feedback { a: 3, b: 1 }).is_err());
    /// ```
    pub fn check_feedback(self, feedback: Feedback) -> Result<(), FeedbackError> {
        let [a, b, length, symbols] =
            [feedback.a, feedback.b, self.length(), self.symbols()].map(u32::from);
        let why = if a + b > length {
            "that is more matches than a code has symbols"
        } else if a + 1 == length && b == 1 {
            "with all the others in place, the last symbol has no wrong place to be in"
        } else if !self.repeats() && a + b + symbols < 2 * length {
            "with so few symbols in play, any two codes share more of them"
        } else if symbols == 2 && b % 2 == 1 {
            "with two symbols in play, misplaced ones come in pairs"
        } else if symbols == 2 && !self.leading_zero() && a == 0 {
            "every code starts with 1"
        } else {
            return Ok(());
        };
        Err(FeedbackError::Impossible { feedback, why })
    }
}

/// A guess with its answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Clue {
    /// What was guessed.
    pub code: Code,
    /// What it was told.
    pub feedback: Feedback,
}

impl Clue {
    /// Whether `secret` would have given this answer.
    pub fn allows(&self, secret: Code) -> bool {
        self.code.score(secret) == self.feedback
    }

    /// Whether the guess was the secret.
    pub fn solves(&self) -> bool {
        usize::from(self.feedback.a) == self.code.symbols().len()
    }
}
