//! How to play, under the rules and on the page from which it is asked.

use super::Words;
use crate::rules::{Code, Feedback, Rules, symbol_char};

/// How many guesses are tried for an example that shows both kinds of match.
const TRIES: u64 = 97;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lesson {
    pub rules: Rules,
    pub format: Format,
}

/// Who hides a code, and who guesses it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Duel { equal_turns: bool },
    Together,
    Solo,
    Race,
    Solver,
}

impl Lesson {
    /// A secret, and a guess at it.
    pub fn example(self) -> [Code; 2] {
        let count = self.rules.count();
        let code = |step| self.rules.code_at(count * step / TRIES).expect("it is below the count");
        let secret = code(TRIES / 2);
        let telling = |guess: &Code| {
            let Feedback { a, b } = guess.score(secret);
            (b > 0, a > 0, a + b < self.rules.length(), a + b)
        };
        [secret, (0..TRIES).map(code).max_by_key(telling).unwrap_or(secret)]
    }

    /// What a code is, and the aim of the game.
    pub fn paragraphs(self, words: Words) -> Vec<String> {
        let Self { rules, format } = self;
        let win = words.feedback(Feedback { a: rules.length(), b: 0 });
        let keys: &[&str] = match format {
            Format::Duel { equal_turns: true } => &["help.duel", "help.last_chance"],
            Format::Duel { equal_turns: false } => &["help.duel", "help.sudden"],
            Format::Together => &["help.together", "terms.together.about"],
            Format::Solo => &["help.solo"],
            Format::Race => &["help.solo", "help.race"],
            Format::Solver => &["help.solver"],
        };
        let mut lines = vec![words.fill("help.code", &[("rules", &words.rules(rules))])];
        lines.extend(keys.iter().map(|key| words.fill(key, &[("win", &win)])));
        lines
    }

    /// Which symbols of `guess` earn its feedback.
    pub fn reasons(words: Words, [secret, guess]: [Code; 2]) -> String {
        let pairs = guess.symbols().iter().copied().zip(secret.symbols().iter().copied());
        let (placed, missed): (Vec<_>, Vec<_>) = pairs.partition(|(ours, theirs)| ours == theirs);
        let (mut elsewhere, mut unmatched): (Vec<_>, Vec<_>) = missed.into_iter().unzip();
        elsewhere.retain(|symbol| {
            unmatched.iter().position(|it| it == symbol).map(|at| unmatched.remove(at)).is_some()
        });
        let list = |symbols: Vec<u8>| {
            let symbols: Vec<_> =
                symbols.into_iter().map(|it| symbol_char(it).to_string()).collect();
            if symbols.is_empty() { "—".into() } else { symbols.join(" ") }
        };
        let placed = list(placed.into_iter().map(|(symbol, _)| symbol).collect());
        words.fill("help.example", &[("placed", &placed), ("elsewhere", &list(elsewhere))])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_symbol_is_given_as_a_reason_only_as_often_as_it_scores() {
        let reasons =
            Lesson::reasons(Words::default(), ["1123", "1411"].map(|code| code.parse().unwrap()));
        assert_eq!(reasons, "In place: 1. In the secret, but elsewhere: 1.");
    }

    #[test]
    fn the_example_is_legal_and_has_a_misplaced_symbol_under_any_rules() {
        for (length, symbols, repeats) in
            [(2, 2, false), (4, 10, false), (4, 6, true), (10, 16, true)]
        {
            let rules = Rules::new(length, symbols, repeats, true).unwrap();
            let [secret, guess] = Lesson { rules, format: Format::Solo }.example();
            assert!(rules.check(secret).and(rules.check(guess)).is_ok());
            assert!(guess.score(secret).b > 0, "{guess} at {secret}");
        }
    }
}
