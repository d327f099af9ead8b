//! Everything that the player reads, in their language and notation.

mod language;
mod lesson;
mod presets;
mod review;

use std::fmt::Display;
use std::time::Duration;

use serde_json::Value;

pub use self::language::Language;
pub use self::lesson::{Format, Lesson};
pub use self::presets::{has_pegs, next_preset};
use self::presets::{preset_name, preset_named};
pub use self::review::Report;
use crate::protocol::{
    Error, ErrorCode, Guess, Kind, Level, Outcome, RaceKind, RacePhase, Reaction, Reason, Score,
    Seat,
};
use crate::puzzles::Grade;
use crate::rules::{Clue, Feedback, Notation, Rules};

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

    pub fn preset(self, rules: Rules) -> String {
        self.say(&format!("preset.{}", preset_name(rules)))
    }

    /// The rules that this language's players know, if they are not the classic ones.
    pub fn usual_rules(self) -> Option<Rules> {
        preset_named(&self.say("usual.preset"))
    }

    pub fn rules(self, rules: Rules) -> String {
        let key = if rules.repeats() { "rules.repeating" } else { "rules.distinct" };
        let (lowest, highest) = rules.bounds();
        let text = self
            .fill(key, &[("length", &rules.length()), ("lowest", &lowest), ("highest", &highest)]);
        if rules.leading_zero() { text } else { text + " · " + &self.say("rules.no_leading_zero") }
    }

    pub fn clock(self, turn_seconds: Option<u32>) -> String {
        let time = turn_seconds.map(|seconds| countdown(Duration::from_secs(seconds.into())));
        time.map_or(self.say("rules.no_clock"), |time| self.fill("rules.clock", &[("time", &time)]))
    }

    /// Who has how many free guesses, as "Jun +2", if either has any.
    pub fn lead(self, head_start: [u32; 2], name: impl Fn(Seat) -> String) -> Option<String> {
        let seat = Seat::BOTH.into_iter().find(|&seat| head_start[seat] > 0)?;
        Some(format!("{} +{}", name(seat), head_start[seat]))
    }

    /// The same, where the player's own come first.
    pub fn own_lead(self, head_start: [u32; 2]) -> Option<String> {
        self.lead(head_start, |seat| self.say(["player.you", "player.opponent"][seat]))
    }

    pub fn head_start(self, lead: String) -> String {
        self.label(&self.say("terms.head_start"), lead)
    }

    pub fn reaction(self, reaction: Reaction) -> String {
        self.fill("reaction.said", &[("text", &self.say(reaction_key(reaction)))])
    }

    /// What the two letters of feedback mean.
    pub fn legend(self) -> [String; 2] {
        let [a, b] = self.letters();
        ["how.a", "how.b"].map(|key| self.fill(key, &[("a", &a), ("b", &b)]))
    }

    pub fn level(self, level: Level) -> String {
        self.say(&format!("level.{level}"))
    }

    pub fn bot(self, level: Level) -> String {
        self.fill("player.bot", &[("level", &self.level(level))])
    }

    /// A game of a later server goes by its name in the protocol.
    pub fn game(self, name: &str) -> String {
        let key = format!("game.{name}");
        if self.knows(&key) { self.say(&key) } else { printable(name) }
    }

    pub fn grade(self, grade: Grade) -> String {
        self.say(&format!("grade.{grade}"))
    }

    pub fn score(self, game: &str, score: u64) -> String {
        let key = format!("game.{game}.score");
        self.label(&self.say(if self.knows(&key) { &key } else { "race.score" }), score)
    }

    pub fn race_kind(self, kind: RaceKind, round: u32, daily: Option<&str>) -> String {
        match (kind, daily) {
            (_, Some(date)) => self.fill("daily.of", &[("date", &date)]),
            (RaceKind::Practice, _) => self.say("races.practice"),
            _ if round > 1 => self.fill("race.round", &[("round", &round)]),
            _ => self.say("race.title"),
        }
    }

    pub fn race_phase(self, phase: RacePhase) -> String {
        self.say(match phase {
            RacePhase::Waiting => "games.secrets",
            RacePhase::Finished => "phase.finished",
            _ => "phase.playing",
        })
    }

    pub fn place(self, place: u32, placed: u32) -> String {
        self.fill("races.place", &[("place", &place), ("count", &placed)])
    }

    /// Whether a game has no solution, and is played for points until no move is left.
    pub fn is_endless(self, game: &str) -> bool {
        self.knows(&format!("game.{game}.over"))
    }

    /// How a lane ended that is done and has not solved the puzzle.
    pub fn unsolved(self, game: &str) -> String {
        match self.is_endless(game) {
            true => self.say(&format!("game.{game}.over")),
            false => self.say("result.puzzle_unsolved"),
        }
    }

    /// How someone did at a puzzle.
    pub fn attempt(self, name: &str, is_solved: bool) -> String {
        let key = if is_solved { "share.puzzle_solved" } else { "share.puzzle_unsolved" };
        self.fill(key, &[("name", &name)])
    }

    /// The badge for `count` other games in which a person waits for the player.
    pub fn elsewhere(self, count: usize) -> Option<String> {
        (count > 0).then(|| self.fill("games.elsewhere", &[("count", &count)]))
    }

    /// What an erasure does, and what it leaves.
    pub fn erasure(self, keep_days: Option<f64>) -> [String; 2] {
        let kept = keep_days.map(|days| self.fill("erase.kept_days", &[("count", &days)]));
        [self.say("erase.about"), kept.unwrap_or_else(|| self.say("erase.kept"))]
    }

    pub fn wins(self, Score { won, lost, drawn }: Score) -> String {
        self.fill("record.score", &[("won", &won), ("lost", &lost), ("drawn", &drawn)])
    }

    /// A code and its feedback.
    pub fn clue(self, Clue { code, feedback }: Clue) -> String {
        format!("{code} {}", self.feedback(feedback))
    }

    /// The sign on a guess that the player did not think of alone, and what it stands for.
    pub fn help_with(self, guess: &Guess) -> Option<(char, String)> {
        let (sign, key) = match guess {
            Guess { stand_in: true, .. } => ('*', "review.skill.stand_in"),
            Guess { hinted: true, .. } => ('?', "review.skill.hinted"),
            _ => return None,
        };
        Some((sign, self.say(key)))
    }
}

/// The key for how a game went for its reader.
pub fn outcome(kind: Kind, you: Option<Seat>, result: Outcome) -> &'static str {
    match (result.winner, result.reason) {
        (_, Reason::Solved) if kind == Kind::Solo => "result.puzzle_solved",
        _ if kind == Kind::Solo => "result.puzzle_unsolved",
        (None, Reason::BothSolved | Reason::TurnLimit) => "result.draw",
        (None, _) => "result.no_winner",
        _ if you.is_none() => "result.winner",
        (winner, _) if winner == you => "result.won",
        _ => "result.lost",
    }
}

pub fn reaction_key(reaction: Reaction) -> &'static str {
    match reaction {
        Reaction::Hello => "reaction.hello",
        Reaction::Wow => "reaction.wow",
        Reaction::Close => "reaction.close",
        Reaction::Oops => "reaction.oops",
        Reaction::Thinking => "reaction.thinking",
        Reaction::GoodGame => "reaction.good_game",
    }
}

/// Those of `parts` that are there, in a line.
pub fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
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
