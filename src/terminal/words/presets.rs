//! The rules that have names.

use crate::rules::{RuleChoices, Rules};

/// The length, the symbols, repeats, a leading zero, and starting from 1.
type Settings = (u8, u8, bool, bool, bool);

/// By the ends of their `preset.` keys.
const PRESETS: [(&str, Settings); 9] = [
    ("classic", (4, 10, false, true, false)),
    ("three", (3, 10, false, true, false)),
    ("five", (5, 10, false, true, false)),
    ("no_leading_zero", (4, 10, false, false, false)),
    ("baseball", (3, 9, false, true, true)),
    ("hit_blow", (4, 6, false, true, true)),
    ("mastermind", (4, 6, true, true, false)),
    ("hex", (4, 16, false, true, false)),
    ("ten", (10, 10, false, true, false)),
];

fn preset(at: usize) -> Rules {
    let (length, symbols, repeats, leading_zero, from_one) = PRESETS[at].1;
    let choices = RuleChoices { from_one: Some(from_one), ..RuleChoices::default() };
    Rules::new(length, symbols, repeats, leading_zero)
        .and_then(|it| it.with(choices))
        .expect("presets are legal")
}

fn preset_of(rules: Rules) -> Option<usize> {
    (0..PRESETS.len()).find(|&at| preset(at) == rules)
}

pub fn preset_name(rules: Rules) -> &'static str {
    preset_of(rules).map_or("custom", |at| PRESETS[at].0)
}

pub fn next_preset(rules: Rules, by: isize) -> Rules {
    preset(
        preset_of(rules)
            .map_or(0, |at| (at as isize + by).rem_euclid(PRESETS.len() as isize) as usize),
    )
}

/// Whether the game is one that is played with coloured pegs.
pub fn has_pegs(rules: Rules) -> bool {
    matches!(preset_name(rules), "mastermind" | "hit_blow")
}

/// Any but the classic rules, by the end of their key.
pub fn preset_named(name: &str) -> Option<Rules> {
    PRESETS.iter().position(|it| it.0 == name).filter(|&at| at > 0).map(preset)
}
