use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Code;

/// The answer to a guess, shown as `1A2B`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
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
