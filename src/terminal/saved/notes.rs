//! What a player keeps about a game, beyond what the server does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::protocol::Hint;
use crate::rules::typing::fold;
use crate::rules::{Rules, symbol_char};
use crate::terminal::Words;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    #[serde(rename = "notes")]
    marks: BTreeMap<char, Mark>,
    /// As shown during play, since a commitment shown only at the end proves nothing.
    /// A duel has one for each seat, and a race only the first.
    pub commitments: [Option<String>; 2],
    /// How many turns had been answered by then, from secrets that were not the reader's own.
    unseen_turns: u32,
    /// The check has failed once, whatever the server may show since.
    pub warned: bool,
    /// A guess that was typed, and not sent.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub draft: String,
    /// For the coming guess, with the number of guesses before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<(u32, Hint)>,
    /// Time at a practice board with no connection, which the next move adds to its clock.
    #[serde(skip_serializing_if = "is_zero")]
    pub offline_ms: u64,
    /// Where 0.2.0 kept a race's unsent moves. Reading the file takes them out.
    #[serde(skip_serializing)]
    pub(super) unsent: Option<(u32, Vec<String>)>,
    /// Whatever a puzzle keeps for itself, such as pencil marks. It is null at first.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub own: Value,
}

/// What this reader can say of a finished game's secrets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fairness {
    /// They fit every clue, and the commitments that the reader saw after so many turns.
    Witnessed {
        after_turns: u32,
    },
    /// They fit every clue, but the reader saw no commitment while it could still bind.
    Consistent,
    Broken,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Out,
    In,
}

impl Notes {
    pub fn mark_of(&self, symbol: char) -> Option<Mark> {
        self.marks.get(&symbol).copied()
    }

    /// Every symbol in play, with its mark.
    pub fn symbols(&self, rules: Rules) -> impl Iterator<Item = (char, Option<Mark>)> {
        rules.alphabet().map(symbol_char).map(|symbol| (symbol, self.mark_of(symbol)))
    }

    /// Crosses a symbol out, then circles it, then clears it. Other characters are passed over.
    pub fn note(&mut self, typed: char, rules: Rules) {
        let symbol = fold(typed);
        match self.marks.remove(&symbol) {
            None if rules.has_symbol(symbol) => self.marks.insert(symbol, Mark::Out),
            Some(Mark::Out) => self.marks.insert(symbol, Mark::In),
            _ => None,
        };
    }

    pub fn clear_marks(&mut self) {
        self.marks.clear();
    }

    /// Marks each of `symbols`, and gives a line for each kind of mark that there then is.
    pub fn note_all(&mut self, symbols: &str, rules: Rules, words: Words) -> Vec<String> {
        symbols.chars().for_each(|symbol| self.note(symbol, rules));
        let line = |(key, mark)| {
            let marked = self.symbols(rules).filter(|(_, it)| *it == Some(mark));
            let symbols: Vec<_> = marked.map(|(symbol, _)| symbol.to_string()).collect();
            (!symbols.is_empty()).then(|| words.fill(key, &[("symbol", &symbols.join(" "))]))
        };
        [("notes.out", Mark::Out), ("notes.in", Mark::In)].into_iter().filter_map(line).collect()
    }

    /// Notes the commitments that are shown during play, the first time that any are.
    pub fn witness(&mut self, commitments: [Option<String>; 2], unseen_turns: u32) {
        if self.commitments == [None, None] && commitments != [None, None] {
            (self.commitments, self.unseen_turns) = (commitments, unseen_turns);
        }
    }

    /// What can be said, given whether the check `holds` now.
    pub fn judge(&self, holds: bool) -> Fairness {
        match self.commitments {
            _ if self.warned || !holds => Fairness::Broken,
            [None, None] => Fairness::Consistent,
            _ => Fairness::Witnessed { after_turns: self.unseen_turns },
        }
    }
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}
