//! A finished game's guesses, judged.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Guess, LaneView, RaceView, Seat, View};
use crate::puzzles::codes;
use crate::rules::{Clue, Rules};
use crate::solver::{Reviewer, Strategy, Verdict};

/// The answer of `GET /api/games/{room}/review`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Review {
    /// Both seats' guesses, in the order in which a watcher is shown them.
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
    /// From 0 to 1; null for a guess that was not the player's own work.
    #[serde(default)]
    pub skill: Option<f64>,
    #[serde(default)]
    pub grade: Grade,
    #[serde(default)]
    pub why: Why,
}

/// A guess's skill in a word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Best,
    Good,
    Fair,
    Weak,
    Wasted,
    Hinted,
    StandIn,
    /// From a server that is older or newer than this client.
    #[default]
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// The reason for a grade.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Why {
    OnlySecret,
    SolversMove,
    LastChanceFits,
    LastChanceThrown,
    Gamble,
    Probe,
    RuledOut,
    RevealsLess,
    NothingNew,
    Hinted,
    StandIn,
    /// From a server that is older or newer than this client.
    #[default]
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

impl RaceView {
    /// A lane's guesses as seat 0 of a duel would have made them, if its board is
    /// shown and the game is one that has reviews.
    pub(crate) fn guesses_in(&self, lane: &LaneView) -> Option<Reviewable> {
        let codes::Options { rules } = codes::Options::deserialize(&self.options).ok()?;
        let board = codes::Board::deserialize(lane.board.as_ref()?).ok()?;
        let guess = |(turn, codes::Scored { code, a, b })| {
            let hinted = lane.hinted.contains(&turn);
            Guess { seat: Seat::Host, turn, code, a, b, stand_in: false, hinted }
        };
        Some(Reviewable {
            rules,
            guesses: (1..).zip(board.guesses).map(guess).collect(),
            together: false,
        })
    }
}

/// All that a review depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reviewable {
    pub rules: Rules,
    pub guesses: Vec<Guess>,
    /// Nobody then knew that a guess was their last chance.
    pub together: bool,
}

impl From<View> for Reviewable {
    fn from(View { rules, guesses, together, .. }: View) -> Self {
        Self { rules, guesses, together }
    }
}

/// A review in the making. It runs the solver over every guess, so it is slow.
pub struct ReviewInProgress {
    game: Reviewable,
    reviewers: [Reviewer; 2],
}

impl ReviewInProgress {
    pub fn new(game: Reviewable) -> Self {
        let reviewers =
            Seat::BOTH.map(|seat| Reviewer::new(game.rules, clues(&game.guesses, seat)));
        Self { game, reviewers }
    }

    /// Does about one move's work.
    pub fn step(mut self) -> ControlFlow<Review, Self> {
        match self.reviewers.iter_mut().any(Reviewer::step) {
            true => ControlFlow::Continue(self),
            false => ControlFlow::Break(self.finish()),
        }
    }

    fn finish(self) -> Review {
        let Reviewable { rules, guesses, together } = self.game;
        let mut verdicts = self.reviewers.map(|reviewer| reviewer.finish().into_iter());
        let reviewed = |(index, &guess): (usize, &Guess)| {
            let (mut verdict, earlier) = (verdicts[guess.seat].next()?, &guesses[..index]);
            let is_last_chance =
                !together && earlier.last().is_some_and(|other| other.clue().solves());
            if is_last_chance {
                let fitting = || Strategy::Random.advise(rules, &clues(earlier, guess.seat), None);
                let other = verdict.ruled_out_by.and_then(|_| fitting().ok());
                verdict.best = other.map_or(guess.code, |advice| advice.guess);
                if verdict.ruled_out_by.is_none() {
                    (verdict.lost, verdict.lost_exact) = (Some(0.0), true);
                }
            }
            let (skill, grade, why) = judge(&guess, &verdict, is_last_chance);
            verdict.lost = skill.and(verdict.lost);
            Some(ReviewedGuess { guess, verdict, skill, grade, why })
        };
        Review { guesses: guesses.iter().enumerate().filter_map(reviewed).collect() }
    }
}

fn clues(guesses: &[Guess], seat: Seat) -> Vec<Clue> {
    guesses.iter().filter(|guess| guess.seat == seat).map(Guess::clue).collect()
}

fn judge(guess: &Guess, verdict: &Verdict, is_last_chance: bool) -> (Option<f64>, Grade, Why) {
    let fits = verdict.ruled_out_by.is_none();
    let share = (verdict.expected_bits / verdict.best_bits).min(1.0);
    let (skill, why) = match fits {
        _ if guess.stand_in => return (None, Grade::StandIn, Why::StandIn),
        _ if guess.hinted => return (None, Grade::Hinted, Why::Hinted),
        true if verdict.before <= 1 && guess.clue().solves() => (1.0, Why::OnlySecret),
        true if is_last_chance => (1.0, Why::LastChanceFits),
        false if is_last_chance => (0.0, Why::LastChanceThrown),
        _ if guess.code == verdict.best => (1.0, Why::SolversMove),
        _ if verdict.expected_bits <= 0.0 => (0.0, Why::NothingNew),
        true if share >= 0.99 => (share, Why::SolversMove),
        // Bits mislead so near the end: this takes 2 guesses on average, and the best move 5/3.
        true if verdict.before <= 3 => (5.0 / 6.0, Why::Gamble),
        true => (share, Why::RevealsLess),
        false if share >= 0.9 => (share, Why::Probe),
        false => (share, Why::RuledOut),
    };
    let grade = match skill {
        // A probe that reveals as much as the solver's move gives up the chance to win at once.
        0.99.. if why != Why::Probe => Grade::Best,
        0.9.. => Grade::Good,
        0.7.. => Grade::Fair,
        ..=0.0 => Grade::Wasted,
        _ => Grade::Weak,
    };
    (Some(skill), grade, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_among_three_that_would_not_tell_the_others_apart_is_a_fair_gamble() {
        // Of 12, 13 and 14, each gives the same answer for both others, and the probe 23 does not.
        let rules = Rules::new(2, 6, false, true).unwrap();
        let secret = "12".parse().unwrap();
        let guess = |(turn, code): (u32, &str)| {
            let code = rules.parse(code).unwrap();
            let crate::rules::Feedback { a, b } = code.score(secret);
            Guess { seat: Seat::Host, turn, code, a, b, stand_in: false, hinted: false }
        };
        let guesses: Vec<_> = (1..).zip(["10", "50", "12"]).map(guess).collect();
        let verdicts = crate::solver::review(rules, &clues(&guesses, Seat::Host));
        let better = Verdict { best: "23".parse().unwrap(), best_bits: 3f64.log2(), ..verdicts[2] };
        assert_eq!(better.before, 3);
        assert_eq!(judge(&guesses[2], &better, false), (Some(5.0 / 6.0), Grade::Fair, Why::Gamble));
    }
}
