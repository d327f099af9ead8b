//! What a player keeps about a game, beyond what the server does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::protocol::{Phase, Seat, View};
use crate::rules::typing::fold;
use crate::rules::{Rules, symbol_char};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pad {
    notes: BTreeMap<char, Mark>,
    /// As shown during play, since a commitment shown only at the end proves nothing.
    commitments: [Option<String>; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Out,
    In,
}

impl Pad {
    pub fn mark_of(&self, symbol: char) -> Option<Mark> {
        self.notes.get(&symbol).copied()
    }

    /// Every symbol in play, with its mark.
    pub fn notes(&self, rules: Rules) -> impl Iterator<Item = (char, Option<Mark>)> {
        (0..rules.symbols()).map(symbol_char).map(|symbol| (symbol, self.mark_of(symbol)))
    }

    /// Crosses a symbol out, then circles it, then clears it. Other characters are passed over.
    pub fn note(&mut self, typed: char, rules: Rules) {
        let symbol = fold(typed);
        match self.notes.remove(&symbol) {
            None if symbol.is_digit(rules.symbols().into()) => self.notes.insert(symbol, Mark::Out),
            Some(Mark::Out) => self.notes.insert(symbol, Mark::In),
            _ => None,
        };
    }

    pub fn witness(&mut self, view: &View) {
        if view.phase == Phase::Playing && self.commitments == [None, None] {
            self.commitments = view.seats.each_ref().map(|seat| seat.as_ref()?.commitment.clone());
        }
    }

    /// Whether a finished game's secrets match their commitments and every clue.
    pub fn verifies(&self, view: &View) -> bool {
        Seat::BOTH.into_iter().all(|seat| {
            let (shown, clues) = (view.seats[seat].as_ref(), view.clues(seat.other()));
            let promised = self.commitments[seat].as_ref();
            let Some(promised) = promised.or_else(|| shown?.commitment.as_ref()) else {
                return clues.is_empty();
            };
            let secret = shown.and_then(|seat| seat.secret_behind(promised));
            secret.is_some_and(|secret| clues.iter().all(|clue| clue.allows(secret)))
        })
    }
}
