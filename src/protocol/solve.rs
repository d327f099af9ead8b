use serde::{Deserialize, Serialize};

use super::parse::{parse_object, rules_object};
use super::{Error, ErrorCode};
use crate::rules::{Clue, Feedback, RuleChoices, Rules};
use crate::solver::{Advice, Contradiction, Deduction, advise, deduce};

/// The body of `POST /api/solve`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Solve {
    /// Changes to the server's default rules.
    #[serde(deserialize_with = "rules_object")]
    rules: Option<RuleChoices>,
    #[cfg_attr(test, schemars(length(max = 100)))]
    clues: Vec<TypedClue>,
    /// Whether to add what is certain, step by step.
    steps: bool,
    /// Of the steps' reasons: `en`, `zh-Hans`, `zh-Hant`, `ja`, `ko` or `ru`. Any other is English.
    language: String,
}

/// The answer of `POST /api/solve`, and of `bullpen solve --json`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Solved {
    #[serde(flatten)]
    pub advice: Advice,
    /// If `steps` were asked for.
    #[serde(flatten)]
    pub deduction: Option<Deduction>,
}

/// A [`Solve`] whose clues are legal under its rules.
pub struct Question {
    pub rules: Rules,
    pub clues: Vec<Clue>,
    /// The language of the steps, if they are wanted.
    steps: Option<String>,
}

impl Question {
    pub fn answer(&self) -> Result<Solved, Contradiction> {
        let steps = self.steps.as_ref().map(|language| deduce(self.rules, &self.clues, language));
        Ok(Solved { deduction: steps.transpose()?, advice: advise(self.rules, &self.clues)? })
    }
}

/// A code as typed, with its feedback.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct TypedClue {
    code: String,
    a: u8,
    b: u8,
}

impl Solve {
    const MAX_CLUES: usize = 100;

    pub fn parse(body: &[u8], defaults: Rules) -> Result<Question, Error> {
        let solve: Self = parse_object(body)?;
        let rules = defaults.with(solve.rules.unwrap_or_default())?;
        if solve.clues.len() > Self::MAX_CLUES {
            return Err(Error::new(ErrorCode::BadMessage, "at most 100 clues are taken"));
        }
        let clue = |(index, TypedClue { code, a, b }): (usize, TypedClue)| {
            let blame =
                |error: Error| Error { message: format!("clue {}: {error}", index + 1), ..error };
            let code = rules.parse(&code).map_err(|cause| blame(cause.into()))?;
            let feedback = Feedback { a, b };
            rules.check_feedback(feedback).map_err(|cause| {
                let error = Error::new(ErrorCode::Contradiction, cause.to_string());
                blame(Error { conflict: vec![index], ..error })
            })?;
            Ok(Clue { code, feedback })
        };
        let clues = solve.clues.into_iter().enumerate().map(clue).collect::<Result<_, Error>>()?;
        Ok(Question { rules, clues, steps: solve.steps.then_some(solve.language) })
    }
}
