//! The bodies of the HTTP API.

use serde::{Deserialize, Serialize};

use super::request::{parse_object, rules_object};
use super::{Error, ErrorCode, Guess, Level, Seat, View};
use crate::game::Tally;
use crate::rules::{Clue, Feedback, RuleChoices, Rules};
use crate::solver::{self, Verdict};

/// The answer of `GET /api/games/{room}/review`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Review {
    /// Both seats' guesses, in the order played.
    pub guesses: Vec<ReviewedGuess>,
}

/// A guess and how good it was.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReviewedGuess {
    #[serde(flatten)]
    pub guess: Guess,
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Review {
    /// Runs the solver over every guess, so it is slow.
    pub fn of(view: &View) -> Self {
        let mut verdicts =
            Seat::BOTH.map(|seat| solver::review(view.rules, &view.clues(seat)).into_iter());
        let judged =
            |&guess: &Guess| Some(ReviewedGuess { guess, verdict: verdicts[guess.seat].next()? });
        Self { guesses: view.guesses.iter().filter_map(judged).collect() }
    }
}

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

    /// Reads a body into rules and clues that are legal under them.
    pub fn parse(body: &[u8], defaults: Rules) -> Result<(Rules, Vec<Clue>), Error> {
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
        Ok((rules, solve.clues.into_iter().enumerate().map(clue).collect::<Result<_, Error>>()?))
    }
}

/// The answer of `GET /api/stats`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stats {
    stats: Vec<StatsRow>,
}

/// How people have fared against one level under one rule set.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StatsRow {
    level: Level,
    rules: Rules,
    games: i64,
    people_won: i64,
    drawn: i64,
    bot_won: i64,
    people_solved: i64,
    /// Over the games in which the person solved.
    people_mean_guesses: Option<f64>,
    /// The games in which a hint was taken.
    hinted: i64,
}

impl From<Vec<Tally>> for Stats {
    fn from(mut tallies: Vec<Tally>) -> Self {
        tallies
            .sort_by_key(|tally| (tally.rules.count(), tally.rules.to_string(), tally.level as u8));
        let row = |tally: Tally| StatsRow {
            level: tally.level,
            rules: tally.rules,
            games: tally.games,
            people_won: tally.people_won,
            drawn: tally.games - tally.people_won - tally.bot_won,
            bot_won: tally.bot_won,
            people_solved: tally.people_solved,
            people_mean_guesses: (tally.people_solved > 0)
                .then(|| tally.solving_guesses as f64 / tally.people_solved as f64),
            hinted: tally.hinted,
        };
        Self { stats: tallies.into_iter().map(row).collect() }
    }
}
