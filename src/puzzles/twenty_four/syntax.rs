//! Reads an expression as people type it.

use std::fmt;

use super::hand::face;
use super::{Mistake, Operator};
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
pub enum Item {
    Number(u32),
    Apply(Operator),
    Negate,
}

/// An expression that has been read. It is written in ASCII, with no spaces and with every ×.
pub struct Answer {
    pub(super) postfix: Vec<Item>,
    /// The number that it is said to equal.
    pub(super) stated: Option<u32>,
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
