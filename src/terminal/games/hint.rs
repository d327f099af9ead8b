//! The stages of a hint that come before its code: which clues to look at, and what they show.

use crate::rules::{Clue, Rules};
use crate::solver::{Step, deduce};
use crate::terminal::Words;

/// The stage after asking so many `times`, from 1. It is of one step: if it can be, one that finds
/// a symbol or its place by the latest clue.
pub fn before_a_guess(words: Words, rules: Rules, clues: &[Clue], times: u32) -> Option<String> {
    let steps = steps(words, rules, clues).rev().filter(|step| !step.clues.is_empty());
    let best = steps.max_by_key(|step| (is_telling(step), step.clues.contains(&(clues.len() - 1))));
    stages(words, best?).nth(times as usize - 1)
}

/// The same for a clue puzzle, which goes through each step that finds a symbol or its place.
pub fn before_the_code(words: Words, rules: Rules, clues: &[Clue], times: u32) -> Option<String> {
    let steps = steps(words, rules, clues).filter(is_telling);
    steps.flat_map(|step| stages(words, step)).nth(times as usize - 1)
}

fn steps(words: Words, rules: Rules, clues: &[Clue]) -> std::vec::IntoIter<Step> {
    deduce(rules, clues, &words.language.tag()).map(|it| it.steps).unwrap_or_default().into_iter()
}

fn is_telling(step: &Step) -> bool {
    step.facts.iter().any(|fact| fact.holds || fact.place.is_none())
}

fn stages(words: Words, step: Step) -> impl Iterator<Item = String> {
    let turns = Vec::from_iter(step.clues.iter().map(|index| (index + 1).to_string()));
    let look = words.fill("hint.look", &[("count", &turns.len()), ("list", &turns.join(", "))]);
    (!turns.is_empty()).then_some(look).into_iter().chain([step.reason])
}
