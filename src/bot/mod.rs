//! Bot levels: from one seat's view to a guess.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::game::{Level, View};
use crate::rules::Code;
use crate::solver;

/// What a bot of this level plays in the seat `view.you`. `seed` is fixed for the game.
pub fn guess(view: &View, _level: Level, seed: u64) -> Code {
    let clues = view.you.map(|seat| view.clues(seat)).unwrap_or_default();
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_add(clues.len() as u64));
    solver::fitting(view.rules, &clues).unwrap_or_else(|| view.rules.random_code(rng))
}
