//! Bot levels: from one seat's view to a guess.
//!
//! The levels below `master` play as people do: any code that fits the clues they have in mind.
//! They differ in how often an older clue slips their mind.

use rand::RngExt;

use crate::game::Level;
use crate::game::duel::{Seat, View};
use crate::rules::{Clue, Code, Rules};
use crate::solver::{Advice, Contradiction, Strategy, chance, leave_one_code};

/// From this many guesses on every level minds all its clues, so that it finishes any game.
const CONCENTRATES_AFTER: usize = 30;

/// What a bot plays in the seat `view.you`. `seed` is fixed for the game.
pub fn guess(view: &View, level: Level, seed: u64) -> Code {
    let masters = (level == Level::Master).then(|| advise(view, Some(seed)).ok()).flatten();
    masters.map_or_else(|| guess_after(view.rules, &own_clues(view), level, seed), |it| it.guess)
}

/// The solver's move for the seat `view.you`, which is master's move and also the hint. Once the
/// opponent has solved or is about to, a probe comes too late, so it is a code that can be right.
pub fn advise(view: &View, seed: Option<u64>) -> Result<Advice, Contradiction> {
    let clues = own_clues(view);
    let best = Strategy::Best.advise(view.rules, &clues, seed)?;
    let is_probe = !clues.iter().all(|clue| clue.allows(best.guess));
    let is_about_to_solve = |seat| leave_one_code(view.rules, &view.clues(seat));
    if is_probe && (view.last_chance() || view.you.map(Seat::other).is_some_and(is_about_to_solve))
    {
        return Strategy::Random.advise(view.rules, &clues, seed);
    }
    Ok(best)
}

fn own_clues(view: &View) -> Vec<Clue> {
    view.you.map(|seat| view.clues(seat)).unwrap_or_default()
}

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
