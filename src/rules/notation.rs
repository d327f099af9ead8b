//! Feedback as people write it: `1A2B`, `1 strike 2 balls`, `1 hit 2 blow`, `1 bull 2 cows`.
//! The words are in `client/notations.json`, which the web client reads too.

use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;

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
    /// `1B2C`, bulls and cows. Here B means the right place.
    BullCow,
    /// `1Б2К`, as in Russia.
    Cyrillic,
}

#[derive(Deserialize)]
struct Table {
    /// Those that can be written come first, in the order of [`Notation`].
    pairs: Vec<Pair>,
    /// Words such as "out". Alone, one means no match at all. With a number, it says how many
    /// symbols are not in the secret.
    misses: Vec<String>,
    joiners: Vec<String>,
}

/// What the two counts may be called, the letter first.
#[derive(Deserialize)]
struct Pair {
    name: String,
    a: Vec<String>,
    b: Vec<String>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../client/notations.json")).expect("the table is sound")
});

impl Pair {
    fn side(&self, name: &String) -> Option<usize> {
        [&self.a, &self.b].iter().position(|names| names.contains(name))
    }
}

enum Token {
    Number(String),
    Word(String),
}

impl Notation {
    pub const ALL: [Self; 5] =
        [Self::Ab, Self::BullCow, Self::StrikeBall, Self::HitBlow, Self::Cyrillic];

    fn pair(self) -> &'static Pair {
        &TABLE.pairs[self as usize]
    }

    /// The one that the table calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|notation| notation.pair().name == name)
    }

    pub fn letters(self) -> [&'static str; 2] {
        [&self.pair().a[0], &self.pair().b[0]]
    }

    /// The feedback in this notation's letters.
    pub fn write(self, feedback: Feedback) -> String {
        let [a, b] = self.letters();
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
            [Word(word)] if TABLE.misses.contains(word) => Ok(Feedback { a: 0, b: 0 }),
            [] => Err(FeedbackError::Unreadable),
            tokens => {
                let named = |two: &'_ [Token]| match two {
                    [Number(n), Word(name)] | [Word(name), Number(n)] => {
                        Ok((name.clone(), count(n)?))
                    }
                    _ => Err(FeedbackError::Unreadable),
                };
                let mut counts: Vec<_> = tokens.chunks(2).map(named).collect::<Result<_, _>>()?;
                counts.retain(|(name, _)| !TABLE.misses.contains(name));
                self.assign(&counts)
            }
        }
    }

    fn assign(self, counts: &[(String, u8)]) -> Result<Feedback, FeedbackError> {
        let known = |name| TABLE.pairs.iter().any(|pair| pair.side(name).is_some());
        if counts.len() > 2 || !counts.iter().all(|(name, _)| known(name)) {
            return Err(FeedbackError::Unreadable);
        }
        let reading = |pair: &Pair| {
            let mut sides = [None; 2];
            for (name, count) in counts {
                if sides[pair.side(name)?].replace(*count).is_some() {
                    return None;
                }
            }
            Some(Feedback { a: sides[0].unwrap_or(0), b: sides[1].unwrap_or(0) })
        };
        [self.pair()]
            .into_iter()
            .chain(&TABLE.pairs)
            .find_map(reading)
            .ok_or(FeedbackError::MixedNotation)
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
            Some(Token::Word(letters)) if folded.is_alphabetic() => {
                letters.extend(folded.to_uppercase())
            }
            _ if folded.is_alphabetic() => {
                tokens.push(Token::Word(folded.to_uppercase().collect()))
            }
            _ => return Err(FeedbackError::Unreadable),
        }
        joined = !is_filler(folded);
    }
    tokens.retain(|token| !matches!(token, Token::Word(word) if TABLE.joiners.contains(word)));
    Ok(tokens)
}
