//! How each level guesses.
//!
//! The levels below `master` play as people do: any code that fits the clues they have in mind.
//! They differ in how often an older clue slips their mind.

use rand::RngExt;

use crate::puzzles::Level;
use crate::rules::{Clue, Code, Rules};
use crate::solver::{Strategy, chance};

/// From this many guesses on every level minds all its clues, so that it finishes any game.
const CONCENTRATES_AFTER: usize = 30;

/// What a bot plays after `clues`, when the opponent's progress does not matter.
pub fn guess_after(rules: Rules, clues: &[Clue], level: Level, seed: u64) -> Code {
    let rng = &mut chance::rng(seed, clues);
    let (strategy, forgetfulness) = match level {
        Level::Easy => (Strategy::Random, 0.64),
        Level::Medium => (Strategy::Random, 0.32),
        Level::Hard => (Strategy::Random, 0.0),
        Level::Master => (Strategy::Best, 0.0),
    };
    let mut in_mind = clues.to_vec();
    if (1..CONCENTRATES_AFTER).contains(&clues.len()) {
        let latest = clues.last();
        in_mind.retain(|clue| Some(clue) == latest || !rng.random_bool(forgetfulness));
    }
    loop {
        // Only clues that no real game gives can contradict each other.
        let Ok(advice) = strategy.advise(rules, &in_mind, Some(seed)) else {
            return rules.random_code(rng);
        };
        // Nobody plays a code twice: seeing it on the board brings its clue back.
        match clues.iter().find(|clue| clue.code == advice.guess && !in_mind.contains(clue)) {
            Some(&recalled) => in_mind.push(recalled),
            None => return advice.guess,
        }
    }
}
