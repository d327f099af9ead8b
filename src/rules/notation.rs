//! Feedback as people write it: `1A2B`, `1 strike 2 balls`, `1 hit 2 blow`, `1 bull 2 cows`.

use std::str::FromStr;

use super::typing::{fold, is_filler};
use super::{Feedback, FeedbackError};

/// A pair of names for the two counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Notation {
    /// `1A2B`, as in China and Taiwan.
    #[default]
    Ab,
    /// `1S2B`, strikes and balls, as in Korea.
    StrikeBall,
    /// `1H2B`, hit and blow, as in Japan.
    HitBlow,
    /// `1B2C`, bulls and cows. Only here does B mean the right place.
    BullCow,
}

enum Token {
    Number(String),
    Word(String),
}

impl Notation {
    const ALL: [Self; 4] = [Self::Ab, Self::StrikeBall, Self::HitBlow, Self::BullCow];

    /// What `a` and `b` may be called, the letter first.
    fn names(self) -> [&'static [&'static str]; 2] {
        match self {
            Self::Ab => [&["A"], &["B"]],
            Self::StrikeBall => {
                [&["S", "STRIKE", "STRIKES", "스트라이크"], &["B", "BALL", "BALLS", "볼"]]
            }
            Self::HitBlow => [&["H", "HIT", "HITS", "ヒット"], &["B", "BLOW", "BLOWS", "ブロー"]],
            Self::BullCow => [&["B", "BULL", "BULLS"], &["C", "COW", "COWS"]],
        }
    }

    /// The feedback in this notation's letters.
    pub fn write(self, feedback: Feedback) -> String {
        let [a, b] = self.names().map(|names| names[0]);
        format!("{}{a}{}{b}", feedback.a, feedback.b)
    }

    /// Reads feedback in any notation. This one settles what a lone `1B` means. Two bare numbers
    /// are the right places and then the wrong ones, and a count that is left out is 0.
    pub fn read(self, text: &str) -> Result<Feedback, FeedbackError> {
        use Token::{Number, Word};
        match tokens(text)?.as_slice() {
            [Number(a), Number(b)] => Ok(Feedback { a: count(a)?, b: count(b)? }),
            [Number(both)] if both.len() == 2 => {
                Ok(Feedback { a: count(&both[..1])?, b: count(&both[1..])? })
            }
            [Number(n), Word(name)] | [Word(name), Number(n)] => self.assign(&[(name, count(n)?)]),
            [Number(m), Word(first), Number(n), Word(second)]
            | [Word(first), Number(m), Word(second), Number(n)] => {
                self.assign(&[(first, count(m)?), (second, count(n)?)])
            }
            _ => Err(FeedbackError::Unreadable),
        }
    }

    fn assign(self, counts: &[(&str, u8)]) -> Result<Feedback, FeedbackError> {
        let side = |notation: Self, name| notation.names().iter().position(|of| of.contains(&name));
        let known = |name| Self::ALL.into_iter().any(|notation| side(notation, name).is_some());
        if !counts.iter().all(|&(name, _)| known(name)) {
            return Err(FeedbackError::Unreadable);
        }
        let reading = |notation| {
            let mut sides = [None; 2];
            for &(name, count) in counts {
                if sides[side(notation, name)?].replace(count).is_some() {
                    return None;
                }
            }
            Some(Feedback { a: sides[0].unwrap_or(0), b: sides[1].unwrap_or(0) })
        };
        [self].into_iter().chain(Self::ALL).find_map(reading).ok_or(FeedbackError::MixedNotation)
    }
}

/// Reads feedback in any notation, taking a lone `1B` for a symbol in a wrong place.
/// [`Rules::check_feedback`](super::Rules::check_feedback) tells whether it is possible.
impl FromStr for Feedback {
    type Err = FeedbackError;

    fn from_str(text: &str) -> Result<Self, FeedbackError> {
        Notation::default().read(text)
    }
}

fn count(digits: &str) -> Result<u8, FeedbackError> {
    digits.parse().map_err(|_| FeedbackError::Unreadable)
}

fn tokens(text: &str) -> Result<Vec<Token>, FeedbackError> {
    let mut tokens = Vec::new();
    let mut joined = false;
    for typed in text.chars() {
        let folded = fold(typed);
        match tokens.last_mut().filter(|_| joined) {
            _ if is_filler(folded) => {}
            Some(Token::Number(digits)) if folded.is_ascii_digit() => digits.push(folded),
            _ if folded.is_ascii_digit() => tokens.push(Token::Number(folded.into())),
            Some(Token::Word(letters)) if folded.is_alphabetic() => letters.push(folded),
            _ if folded.is_alphabetic() => tokens.push(Token::Word(folded.into())),
            _ => return Err(FeedbackError::Unreadable),
        }
        joined = !is_filler(folded);
    }
    tokens.retain(|token| !matches!(token, Token::Word(word) if word == "AND"));
    Ok(tokens)
}
