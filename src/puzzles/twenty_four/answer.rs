//! Reading an answer as people type it, and working it out. None is ever looked up.

use std::fmt;

use super::hand::face;
use super::{Fraction, Hand, Operator};
use crate::rules::typing::{fold, is_invisible};

const DEEPEST: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(u32),
    Sign(Operator),
    Open,
    Close,
    Equals,
    End,
}

/// A part of an expression in postfix order.
enum Item {
    Number(u32),
    Apply(Operator),
    Negate,
}

/// An expression that has been read. It is written in ASCII, with no spaces and with every ×.
pub struct Answer {
    postfix: Vec<Item>,
    /// The number that it is said to equal.
    stated: Option<u32>,
    tidy: String,
}

impl Answer {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let (tokens, stated) = tokens(text)?;
        let mut parser = Parser { tokens, next: 0, items: Vec::new(), tidy: String::new() };
        parser.sum(0)?;
        match parser.peek() {
            (_, Token::End) => Ok(Self { postfix: parser.items, stated, tidy: parser.tidy }),
            (at, _) => Err(Mistake::Bracket { at }),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.tidy)
    }
}

/// Each token with its place.
type Tokens = Vec<(usize, Token)>;

/// The expression up to its [`Token::End`], and the number that it is said to equal.
fn tokens(text: &str) -> Result<(Tokens, Option<u32>), Mistake> {
    let (mut tokens, mut in_number) = (Vec::new(), false);
    for (at, typed) in (1..).zip(text.chars()).filter(|&(_, typed)| !is_invisible(typed)) {
        let folded = fold(typed);
        let continues = std::mem::replace(&mut in_number, folded.is_ascii_digit());
        let token = match (folded, folded.to_digit(10), tokens.last_mut()) {
            (_, Some(digit), Some((_, Token::Number(number)))) if continues => {
                *number = number.saturating_mul(10).saturating_add(digit);
                continue;
            }
            (_, Some(digit), _) => Token::Number(digit),
            (space, ..) if space.is_whitespace() => continue,
            (other, ..) => symbol(other).ok_or(Mistake::Symbol { at, found: typed })?,
        };
        tokens.push((at, token));
    }
    let after = text.chars().count() + 1;
    let (rest, end, stated) = match tokens[..] {
        [ref rest @ .., (at, Token::Equals)] => (rest, at, None),
        [ref rest @ .., (at, Token::Equals), (_, Token::Number(it))] => (rest, at, Some(it)),
        [(_, Token::Number(it)), (_, Token::Equals), ref rest @ ..] => (rest, after, Some(it)),
        ref all => (all, after, None),
    };
    let mut tokens = rest.to_vec();
    if let Some(&(at, _)) = tokens.iter().find(|(_, token)| *token == Token::Equals) {
        return Err(Mistake::Symbol { at, found: '=' });
    }
    tokens.push((end, Token::End));
    Ok((tokens, stated))
}

fn symbol(folded: char) -> Option<Token> {
    Some(match folded {
        '+' | '➕' | '加' => Token::Sign(Operator::Add),
        '-' | '−' | '\u{2010}'..='\u{2015}' | 'ー' | '➖' | '减' | '減' => {
            Token::Sign(Operator::Subtract)
        }
        '*' | 'X' | '×' | '·' | '⋅' | '∗' | '✕' | '✖' | '乘' => {
            Token::Sign(Operator::Multiply)
        }
        // A Chinese input method types 、 for the slash key.
        '/' | ':' | '÷' | '∕' | '⁄' | '➗' | '、' => Token::Sign(Operator::Divide),
        '(' | '[' | '{' | '【' | '〔' => Token::Open,
        ')' | ']' | '}' | '】' | '〕' => Token::Close,
        '=' => Token::Equals,
        letter => Token::Number(face(letter)?),
    })
}

struct Parser {
    tokens: Tokens,
    next: usize,
    items: Vec<Item>,
    tidy: String,
}

impl Parser {
    fn peek(&self) -> (usize, Token) {
        self.tokens[self.next]
    }

    fn take(&mut self, written: impl ToString) {
        self.next += 1;
        self.tidy += &written.to_string();
    }

    fn sum(&mut self, depth: usize) -> Result<(), Mistake> {
        self.product(depth)?;
        while let (_, Token::Sign(operator)) = self.peek() {
            self.take(operator);
            self.product(depth)?;
            self.items.push(Item::Apply(operator));
        }
        Ok(())
    }

    fn product(&mut self, depth: usize) -> Result<(), Mistake> {
        self.factor(depth)?;
        let mut operator = Operator::Multiply;
        loop {
            match self.peek() {
                (_, Token::Sign(written)) if written.scales() => {
                    operator = written;
                    self.take(operator);
                }
                (at, Token::Number(_)) if self.tokens[self.next - 1].1 != Token::Close => {
                    return Err(Mistake::MissingOperator { at });
                }
                (at, Token::Number(_) | Token::Open) if operator == Operator::Divide => {
                    return Err(Mistake::Ambiguous { at });
                }
                (_, Token::Number(_) | Token::Open) => self.tidy.push('*'),
                _ => return Ok(()),
            }
            self.factor(depth)?;
            self.items.push(Item::Apply(operator));
        }
    }

    fn factor(&mut self, depth: usize) -> Result<(), Mistake> {
        match self.peek() {
            (_, Token::Number(number)) => {
                self.take(number);
                self.items.push(Item::Number(number));
            }
            (at, Token::Open | Token::Sign(Operator::Subtract)) if depth == DEEPEST => {
                return Err(Mistake::TooDeep { at });
            }
            (_, Token::Sign(Operator::Subtract)) => {
                self.take('-');
                self.factor(depth + 1)?;
                self.items.push(Item::Negate);
            }
            (at, Token::Open) => {
                self.take('(');
                self.sum(depth + 1)?;
                if self.peek().1 != Token::Close {
                    return Err(Mistake::Bracket { at });
                }
                self.take(')');
            }
            (at, _) => return Err(Mistake::MissingCard { at }),
        }
        Ok(())
    }
}

impl Hand {
    /// Whether `answer` makes `target` from every card, each used once.
    ///
    /// It reads full-width characters, `×`, `x`, `÷` and `:`, any kind of bracket, a × left out
    /// beside a bracket, a minus sign, `A`, `J`, `Q` and `K`, and `= 24` at either end.
    pub fn check(&self, answer: &str, target: u32) -> Result<(), Mistake> {
        self.accept(&Answer::read(answer)?, target)
    }

    pub(super) fn accept(&self, answer: &Answer, target: u32) -> Result<(), Mistake> {
        // This comes first, since it is what keeps the arithmetic from overflowing.
        self.require_each_card_once(&answer.postfix)?;
        match value(&answer.postfix).ok_or(Mistake::DivisionByZero)? {
            value if value != Fraction::whole(target) => Err(Mistake::Value(value)),
            value if answer.stated.is_some_and(|it| it != target) => Err(Mistake::Misstated(value)),
            _ => Ok(()),
        }
    }

    fn require_each_card_once(&self, items: &[Item]) -> Result<(), Mistake> {
        let mut left = self.cards().to_vec();
        for item in items {
            if let &Item::Number(number) = item {
                let at = left.iter().position(|&card| card == number);
                left.remove(at.ok_or_else(|| self.lacking(number))?);
            }
        }
        if left.is_empty() { Ok(()) } else { Err(Mistake::Unused(left)) }
    }

    fn lacking(&self, number: u32) -> Mistake {
        let is_held = |card| self.cards().contains(&card);
        if is_held(number) {
            Mistake::Overused(number)
        } else if number.to_string().bytes().all(|digit| is_held(u32::from(digit - b'0'))) {
            Mistake::Joined(number)
        } else {
            Mistake::NotHeld(number)
        }
    }
}

/// `None` after a division by zero.
fn value(items: &[Item]) -> Option<Fraction> {
    let mut stack = Vec::new();
    for item in items {
        let value = match *item {
            Item::Number(number) => Fraction::whole(number),
            Item::Negate => Operator::Subtract.apply(Fraction::ZERO, stack.pop()?)?,
            Item::Apply(operator) => {
                let right = stack.pop()?;
                operator.apply(stack.pop()?, right)?
            }
        };
        stack.push(value);
    }
    stack.pop()
}

/// What is wrong with an answer. `at` counts the characters as typed, from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described above")]
pub enum Mistake {
    /// A character that has no place in an answer, such as `^`.
    #[error("{found:?} at character {at} is not allowed; use only the cards, + − × ÷ and brackets")]
    #[non_exhaustive]
    Symbol { at: usize, found: char },
    /// An operator, a closing bracket or the end comes where a card should.
    #[error("a card is missing at character {at}")]
    #[non_exhaustive]
    MissingCard { at: usize },
    /// Two cards follow one another.
    #[error("an operator is missing at character {at}")]
    #[non_exhaustive]
    MissingOperator { at: usize },
    /// A bracket has no partner.
    #[error("the bracket at character {at} has no partner")]
    #[non_exhaustive]
    Bracket { at: usize },
    /// Brackets or signs are nested beyond any need.
    #[error("the brackets or signs at character {at} are nested too deeply")]
    #[non_exhaustive]
    TooDeep { at: usize },
    /// As in `8/2(1+3)`, which people read in two ways.
    #[error("after a division, the × left out at character {at} could mean two things; write it")]
    #[non_exhaustive]
    Ambiguous { at: usize },
    /// A number that is not in the hand.
    #[error("{0} is not one of the cards")]
    NotHeld(u32),
    /// A number whose digits are cards of the hand.
    #[error("{0} is not one of the cards, and cards cannot be joined")]
    Joined(u32),
    /// A card that is used more often than it is held.
    #[error("{0} is used more often than it is held")]
    Overused(u32),
    /// The cards that are left over.
    #[error("every card must be used, and {} unused", listed(.0))]
    Unused(Vec<u32>),
    /// A divisor comes to zero.
    #[error("it divides by zero")]
    DivisionByZero,
    /// It comes to another value than the target.
    #[error("it comes to {0}")]
    Value(Fraction),
    /// It makes the target, but another number is written beside its `=`.
    #[error("it comes to {0}, which is not the number beside the =")]
    Misstated(Fraction),
}

impl Mistake {
    /// Its name in messages, by which a client finds its text.
    pub(crate) fn reason(&self) -> &'static str {
        match self {
            Self::Symbol { .. } => "symbol",
            Self::MissingCard { .. } => "missing_card",
            Self::MissingOperator { .. } => "missing_operator",
            Self::Bracket { .. } => "bracket",
            Self::TooDeep { .. } => "too_deep",
            Self::Ambiguous { .. } => "ambiguous",
            Self::NotHeld(_) => "not_held",
            Self::Joined(_) => "joined",
            Self::Overused(_) => "overused",
            Self::Unused(_) => "unused",
            Self::DivisionByZero => "division_by_zero",
            Self::Value(_) => "value",
            Self::Misstated(_) => "misstated",
        }
    }

    /// The one thing that such a text has to fill in: a character, a place, cards or a value.
    pub(crate) fn detail(&self) -> String {
        match self {
            Self::Symbol { found, .. } if found.is_control() => '\u{FFFD}'.to_string(),
            Self::Symbol { found, .. } => found.to_string(),
            Self::MissingCard { at }
            | Self::MissingOperator { at }
            | Self::Bracket { at }
            | Self::TooDeep { at }
            | Self::Ambiguous { at } => at.to_string(),
            Self::NotHeld(number) | Self::Joined(number) | Self::Overused(number) => {
                number.to_string()
            }
            Self::Unused(cards) => cards.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
            Self::DivisionByZero => String::new(),
            Self::Value(value) | Self::Misstated(value) => value.to_string(),
        }
    }
}

fn listed(cards: &[u32]) -> String {
    let names: Vec<_> = cards.iter().map(u32::to_string).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last} are", others.join(", ")),
        _ => format!("{} is", names.concat()),
    }
}
