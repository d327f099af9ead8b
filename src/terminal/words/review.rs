//! A review, in words.

use super::{Words, joined, wire_name};
use crate::protocol::{ReviewedGuess, Why};

/// One player's part of a review.
pub struct Report {
    pub heading: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// The turn, the code and its feedback.
    pub guess: String,
    /// The grade, the luck and the secrets left.
    pub facts: String,
    /// May be empty.
    pub remark: String,
}

impl Report {
    /// For line mode.
    pub fn lines(self) -> impl Iterator<Item = String> {
        let line = |row: Row| {
            [row.guess, row.facts, row.remark].join(" · ").trim_end_matches(" · ").to_owned()
        };
        [self.heading].into_iter().chain(self.rows.into_iter().map(line))
    }

    /// None for a player who never guessed.
    pub fn of(words: Words, name: String, hints: u32, guesses: &[&ReviewedGuess]) -> Option<Self> {
        let losses: Vec<_> = guesses.iter().filter_map(|it| it.verdict.lost).collect();
        let figure = |key, value| (!losses.is_empty()).then(|| words.label(&words.say(key), value));
        let heading = joined([
            Some(name),
            figure("review.lost", format!("{:.2}", losses.iter().sum::<f64>())),
            figure(
                "review.overlooked",
                guesses.iter().filter(|it| overlooks(it)).count().to_string(),
            ),
            (hints > 0).then(|| words.fill("hint.used", &[("count", &hints)])),
            Some(words.say(luck(guesses))),
        ]);
        let rows: Vec<_> = guesses.iter().map(|it| Row::of(words, it)).collect();
        (!rows.is_empty()).then_some(Self { heading, rows })
    }
}

impl Row {
    fn of(words: Words, reviewed: &ReviewedGuess) -> Self {
        let ReviewedGuess { guess, verdict, grade, why, .. } = reviewed;
        let [before, after] =
            [verdict.before, verdict.after].map(|n| words.count(n, verdict.exact));
        let turn = verdict.ruled_out_by.unwrap_or_default();
        // Either may be missing, and a later server may have new names.
        let grade = if *why == Why::LastChanceThrown { "thrown".into() } else { wire_name(grade) };
        let grade = Some(format!("review.skill.{grade}")).filter(|key| words.knows(key));
        let why = Some(format!("review.why.{}", wire_name(why))).filter(|key| words.knows(key));
        let remarks = [
            guess.clue().solves().then(|| words.say("review.solved")),
            why.map(|key| {
                words.fill(&key, &[("before", &before), ("turn", &turn), ("best", &verdict.best)])
            }),
        ];
        Self {
            guess: format!("{}. {}", guess.turn, words.clue(guess.clue())),
            facts: joined([
                grade.map(|key| words.say(&key)),
                Some(words.say(luck(&[reviewed]))),
                Some(words.fill("review.narrowed", &[("before", &before), ("after", &after)])),
            ]),
            remark: remarks.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }
}

/// Whether it went against an earlier clue. A probe does so on purpose, and loses little by it.
fn overlooks(guess: &ReviewedGuess) -> bool {
    let is_needless = matches!(guess.why, Why::RuledOut | Why::NothingNew | Why::LastChanceThrown);
    is_needless && guess.verdict.ruled_out_by.is_some()
}

/// The bar is half a bit, and grows as chance does: with the square root of the guesses.
fn luck(guesses: &[&ReviewedGuess]) -> &'static str {
    let bits: f64 =
        guesses.iter().map(|it| it.verdict.gained_bits - it.verdict.expected_bits).sum();
    match bits / (guesses.len() as f64).sqrt() {
        0.5.. => "review.luck.lucky",
        ..=-0.5 => "review.luck.unlucky",
        _ => "review.luck.even",
    }
}
