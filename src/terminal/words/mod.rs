//! Everything that the player reads, in their language and notation.

mod language;
mod lesson;
mod races;
mod review;
mod rules;
mod sudoku;
mod summary;

use std::fmt::Display;
use std::time::Duration;

pub use language::Language;
pub use lesson::{Format, Lesson};
pub use review::Report;
pub use rules::{has_pegs, next_preset};
use serde_json::Value;
pub use summary::outcome;

use crate::protocol::{Error, ErrorCode};
use crate::rules::{Clue, Feedback, Notation, Rules};

/// What follows `invite.local`.
pub const OPEN_TO_LAN: &str = "bullpen serve --listen 0.0.0.0:8080";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Words {
    pub language: Language,
    pub notation: Notation,
}

impl Words {
    /// With the language's usual notation.
    pub fn of(language: Language) -> Self {
        let notation = language.text("usual.notation").and_then(Notation::named);
        Self { language, notation: notation.unwrap_or_default() }
    }

    /// In the next or the previous language, and its notation unless another was chosen.
    pub fn translated(self, by: isize) -> Self {
        let at = (self.language as isize + by).rem_euclid(Language::ALL.len() as isize);
        let next = Self::of(Language::ALL[at as usize]);
        if self == Self::of(self.language) {
            next
        } else {
            Self { notation: self.notation, ..next }
        }
    }

    pub fn say(self, key: &str) -> String {
        self.fill(key, &[])
    }

    /// The text of `key` with its `{placeholders}` filled. The values are made [`printable`].
    /// With a `count`, the text of its plural form is taken if there is one, such as `key.one`.
    pub fn fill(self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let count = values.iter().find(|(name, _)| *name == "count");
        let form = count.and_then(|(_, count)| self.language.plural(&count.to_string()));
        let plural = form.and_then(|form| self.language.text(&format!("{key}.{form}")));
        crate::text::fill(plural.or(self.language.text(key)).unwrap_or(key), |name| {
            let (_, value) = values.iter().find(|(key, _)| *key == name)?;
            Some(printable(&value.to_string()))
        })
    }

    pub fn knows(self, key: &str) -> bool {
        self.language.text(key).is_some()
    }

    /// `label: value`
    pub fn label(self, label: &str, value: impl Display) -> String {
        self.fill("label", &[("label", &label), ("value", &value)])
    }

    pub fn feedback(self, feedback: Feedback) -> String {
        self.notation.write(feedback)
    }

    /// A clue's answer as a row to share, which gives its code away to nobody.
    pub fn pegs(self, Clue { code, feedback }: Clue) -> String {
        let [a, b] =
            [("🔴", feedback.a), ("🔷", feedback.b)].map(|(peg, n)| [peg].repeat(n.into()));
        let pegs = a.into_iter().chain(b).chain(["⬜"; 10]).take(code.symbols().len());
        format!("{} {}", pegs.collect::<String>(), self.feedback(feedback))
    }

    /// What stands for a right place, and for a wrong one.
    pub fn letters(self) -> [String; 2] {
        self.notation.letters().map(String::from)
    }

    pub fn refusal(self, error: &Error, rules: Option<Rules>) -> String {
        let general = format!("error.{}", wire_name(error.code));
        let exact = format!("{general}.{}", error.reason.as_deref().unwrap_or_default());
        // Only the server's own sentence says which setting is wrong, or what a later code means.
        let is_vague = matches!(error.code, ErrorCode::InvalidRules | ErrorCode::Unknown);
        let keys = [Some(exact), Some(general).filter(|_| !is_vague)];
        let Some(key) = keys.into_iter().flatten().find(|key| self.knows(key)) else {
            return self.fill("error.told", &[("cause", &error.message)]);
        };
        let (rules, symbol) = (rules.unwrap_or_default(), error.symbol.unwrap_or('?'));
        let (length, (lowest, highest)) = (rules.length(), rules.bounds());
        let facts = error.facts.iter().filter_map(|facts| facts.as_object()).flatten();
        let facts: Vec<_> = facts.map(|(name, fact)| (name.as_str(), plain(fact))).collect();
        let mut values: Vec<(_, &dyn Display)> =
            facts.iter().map(|it| (it.0, &it.1 as _)).collect();
        values.extend([
            ("symbol", &symbol as _),
            ("length", &length as _),
            ("lowest", &lowest as _),
            ("highest", &highest as _),
        ]);
        self.fill(&key, &values)
    }

    /// Why a game stays on the player's lists.
    pub fn undismissed(self, error: &Error) -> String {
        match error.code {
            ErrorCode::NotAllowed if error.reason.is_some() => self.say("race.undismissed"),
            ErrorCode::NotAllowed => self.say("games.resign_first"),
            _ => self.refusal(error, None),
        }
    }

    /// With its digits in threes. An estimate keeps only two of them.
    pub fn count(self, count: u64, exact: bool) -> String {
        let unit = if exact { 1 } else { 10u64.pow(count.max(10).ilog10() - 1) };
        let mut text = (count.saturating_add(unit / 2) / unit * unit).to_string();
        let separator = self.say("count.thousands");
        for at in (1..=text.len().saturating_sub(3)).rev().step_by(3) {
            text.insert_str(at, &separator);
        }
        if exact { text } else { self.fill("count.about", &[("count", &text)]) }
    }
}

/// A refusal's fact, as it stands in a sentence.
fn plain(fact: &Value) -> String {
    match fact {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// `m:ss` or `h:mm:ss`, rounded up.
pub fn countdown(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Replaces what would steer a terminal, break a line or reorder the text around it.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, "\u{FFFD}")
}

/// Translation keys end in the protocol's names.
pub fn wire_name(value: impl serde::Serialize) -> String {
    let name = serde_json::to_value(value).unwrap_or_default();
    name.as_str().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_taken_for_a_placeholder_or_an_escape_sequence() {
        let text = Words::default()
            .fill("invite.versus", &[("name", &"{other}\x1b[2J\u{9b}\n"), ("other", &"Jun")]);
        assert_eq!(text, "{other}\u{FFFD}[2J\u{FFFD}\u{FFFD} vs Jun");
    }

    #[test]
    fn a_refusal_is_filled_from_its_facts() {
        let facts = Some(Box::new(serde_json::json!({"symbol": [3, "8"]})));
        let error = Error::new(ErrorCode::InvalidCode, "").because("repeated_symbol");
        assert!(Words::default().refusal(&Error { facts, ..error }, None).starts_with("3, 8 is"));
    }

    #[test]
    fn counts_are_grouped_and_estimates_rounded() {
        let count = |count, exact| Words::default().count(count, exact);
        assert_eq!([0, 720, 5040].map(|n| count(n, true)), ["0", "720", "5,040"]);
        assert_eq!([7, 3_668_800].map(|n| count(n, false)), ["about 7", "about 3,700,000"]);
        assert_eq!(Words::of(Language::Russian).count(5040, true), "5\u{a0}040");
    }
}
