//! The duel's bot. It is given only the view that a person in its seat would have.

use super::{Level, Seat, View};
use crate::puzzles::codes::guess_after;
use crate::rules::{Clue, Code};
use crate::solver::{Advice, Contradiction, Strategy, leave_one_code};

/// What a bot plays in the seat `view.you`. `seed` is fixed for the game.
pub fn guess(view: &View, level: Level, seed: u64) -> Code {
    let masters = (level == Level::Master).then(|| advise(view, Some(seed)).ok()).flatten();
    masters.map_or_else(|| guess_after(view.rules, &own_clues(view), level, seed), |it| it.guess)
}

/// The solver's move for the seat `view.you`, which is master's move and also the hint. Once the
/// opponent has solved or is about to, a probe comes too late, so it is a code that can be right.
pub fn advise(view: &View, seed: Option<u64>) -> Result<Advice, Contradiction> {
    let clues = own_clues(view);
    if !view.last_chance() {
        let best = Strategy::Best.advise(view.rules, &clues, seed)?;
        let can_win = clues.iter().all(|clue| clue.allows(best.guess));
        let is_about_to_solve = |seat| leave_one_code(view.rules, &view.clues(seat));
        if can_win || !view.you.map(Seat::other).is_some_and(is_about_to_solve) {
            return Ok(best);
        }
    }
    Strategy::Random.advise(view.rules, &clues, seed)
}

fn own_clues(view: &View) -> Vec<Clue> {
    view.you.map(|seat| view.clues(seat)).unwrap_or_default()
}
