use std::fmt;
use std::ops::Range;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{Clue, Code, CodeError, symbol_char, typing};

/// Which codes may be secrets and guesses. Every value allows at least one code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "RuleChoices")]
pub struct Rules {
    length: u8,
    symbols: u8,
    repeats: bool,
    leading_zero: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    from_one: bool,
}

/// Rules as someone asks for them: unchecked, with each key optional.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleChoices {
    /// Symbols in a code, 2 to 10.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(range(min = 2, max = 10)))]
    pub length: Option<u8>,
    /// How many of `0123456789ABCDEF` are in play, 2 to 16.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(range(min = 2, max = 16)))]
    pub symbols: Option<u8>,
    /// Whether a symbol may appear more than once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<bool>,
    /// Whether a code may start with 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leading_zero: Option<bool>,
    /// Whether the symbols are the first so many of `123456789ABCDEF` instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_one: Option<bool>,
}

/// Why no game can be played under some rules.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The length is out of range.
    #[error("length must be 2 to 10, not {0}")]
    Length(u8),
    /// The number of symbols is out of range.
    #[error("symbols must be 2 to 16, not {0}")]
    Symbols(u8),
    /// The number of symbols is out of range, where they start from 1.
    #[error("from 1, symbols must be 2 to 15, not {0}")]
    SymbolsFromOne(u8),
    /// Without repeats, the symbols run out before the code is full.
    #[error("a code of length {length} cannot be made from {symbols} symbols without repeats")]
    TooFewSymbols {
        /// The length asked for.
        length: u8,
        /// The number of symbols asked for.
        symbols: u8,
    },
}

impl Rules {
    /// Whether there are so many codes that each of the solver's moves is a search.
    pub(crate) fn is_large(self) -> bool {
        self.count() > 65_536
    }

    pub(crate) const MAX_SYMBOLS: u8 = 16;

    /// Four different digits, which may start with 0.
    pub const CLASSIC: Self =
        Self { length: 4, symbols: 10, repeats: false, leading_zero: true, from_one: false };

    /// Checks and combines four settings. The symbols start from 0: see [`with`](Self::with).
    pub fn new(
        length: u8,
        symbols: u8,
        repeats: bool,
        leading_zero: bool,
    ) -> Result<Self, RulesError> {
        if !(2..=Code::MAX_LENGTH).contains(&usize::from(length)) {
            Err(RulesError::Length(length))
        } else if !(2..=Self::MAX_SYMBOLS).contains(&symbols) {
            Err(RulesError::Symbols(symbols))
        } else if !repeats && length > symbols {
            Err(RulesError::TooFewSymbols { length, symbols })
        } else {
            Ok(Self { length, symbols, repeats, leading_zero, from_one: false })
        }
    }

    /// These rules, changed wherever `choices` says something.
    ///
    /// ```
    /// use bullpen::rules::{RuleChoices, Rules};
    ///
    /// let mut choices = RuleChoices::default();
    /// choices.from_one = Some(true);
    /// let baseball = Rules::new(3, 9, false, true)?.with(choices)?;
    /// assert!(baseball.parse("789").is_ok() && baseball.parse("780").is_err());
    /// # Ok::<(), bullpen::rules::RulesError>(())
    /// ```
    pub fn with(self, choices: RuleChoices) -> Result<Self, RulesError> {
        let from_one = choices.from_one.unwrap_or(self.from_one);
        let symbols = choices.symbols.unwrap_or(self.symbols);
        if from_one && !(2..Self::MAX_SYMBOLS).contains(&symbols) {
            return Err(RulesError::SymbolsFromOne(symbols));
        }
        let rules = Self::new(
            choices.length.unwrap_or(self.length),
            symbols,
            choices.repeats.unwrap_or(self.repeats),
            // With no 0 there is nothing to forbid, and equal games must have equal rules.
            from_one || choices.leading_zero.unwrap_or(self.leading_zero),
        )?;
        Ok(Self { from_one, ..rules })
    }

    /// Symbols in a code.
    pub fn length(self) -> u8 {
        self.length
    }

    /// How many symbols are in play.
    pub fn symbols(self) -> u8 {
        self.symbols
    }

    /// The symbols in play, which start from 0 or 1.
    pub(crate) fn alphabet(self) -> Range<u8> {
        u8::from(self.from_one)..u8::from(self.from_one) + self.symbols
    }

    pub(crate) fn has_symbol(self, written: char) -> bool {
        self.alphabet().map(symbol_char).any(|symbol| symbol == written)
    }

    /// The lowest and the highest symbol, as they are written.
    pub(crate) fn bounds(self) -> (char, char) {
        (symbol_char(self.alphabet().start), symbol_char(self.alphabet().end - 1))
    }

    /// The same game with its symbols counted from 0, which is all that the solver knows.
    pub(crate) fn lowered(self) -> Self {
        Self { from_one: false, ..self }
    }

    /// A code of these rules under the [lowered](Self::lowered) ones. An illegal code stays so.
    pub(crate) fn lower(self, code: Code) -> Code {
        shifted(code, Self::MAX_SYMBOLS - self.alphabet().start)
    }

    pub(crate) fn raise(self, code: Code) -> Code {
        shifted(code, self.alphabet().start)
    }

    pub(crate) fn lower_all(self, clues: &[Clue]) -> Vec<Clue> {
        clues.iter().map(|clue| Clue { code: self.lower(clue.code), ..*clue }).collect()
    }

    /// Whether a symbol may appear more than once.
    pub fn repeats(self) -> bool {
        self.repeats
    }

    /// Whether a code may start with 0.
    pub fn leading_zero(self) -> bool {
        self.leading_zero
    }

    /// How many codes are legal.
    ///
    /// ```
    /// assert_eq!(bullpen::rules::Rules::CLASSIC.count(), 5040);
    /// ```
    pub fn count(self) -> u64 {
        let symbols = u64::from(self.symbols);
        let choices = |position: u8| symbols - if self.repeats { 0 } else { u64::from(position) };
        (symbols - u64::from(!self.leading_zero)) * (1..self.length).map(choices).product::<u64>()
    }

    /// Reads a code as people type it: with separators, in any script's digits, in either case.
    pub fn parse(self, text: &str) -> Result<Code, CodeError> {
        let symbols = typing::symbols(text, self.alphabet())?;
        let code = Code::new(&symbols).ok_or_else(|| self.wrong_length(symbols.len()))?;
        self.check(code).map(|()| code)
    }

    /// Says what, if anything, makes `code` illegal.
    pub fn check(self, code: Code) -> Result<(), CodeError> {
        let symbols = code.symbols();
        let repeated = (1..symbols.len()).find(|&i| symbols[..i].contains(&symbols[i]));
        if let Some(&unknown) = symbols.iter().find(|symbol| !self.alphabet().contains(symbol)) {
            Err(CodeError::unknown(symbol_char(unknown), &self.alphabet()))
        } else if symbols.len() != usize::from(self.length) {
            Err(self.wrong_length(symbols.len()))
        } else if let Some(position) = repeated.filter(|_| !self.repeats) {
            Err(CodeError::RepeatedSymbol(symbol_char(symbols[position])))
        } else if symbols[0] == 0 && !self.leading_zero {
            Err(CodeError::LeadingZero)
        } else {
            Ok(())
        }
    }

    fn wrong_length(self, found: usize) -> CodeError {
        CodeError::WrongLength { expected: self.length.into(), found }
    }

    /// The legal code at `index` in ascending order, or `None` from [`count`](Self::count) on.
    pub fn code_at(self, mut index: u64) -> Option<Code> {
        let mut span = self.count();
        let mut unused: Vec<u8> = self.alphabet().collect();
        let mut symbols = [0; Code::MAX_LENGTH];
        let symbols = &mut symbols[..usize::from(self.length)];
        for (position, symbol) in symbols.iter_mut().enumerate() {
            let skipped = usize::from(position == 0 && !self.leading_zero);
            span /= (unused.len() - skipped) as u64;
            let choice = usize::try_from(index / span).ok()?.checked_add(skipped)?;
            index %= span;
            *symbol = *unused.get(choice)?;
            if !self.repeats {
                unused.remove(choice);
            }
        }
        Code::new(symbols)
    }

    /// Every legal code, lowest first.
    pub fn codes(self) -> impl Iterator<Item = Code> {
        std::iter::successors(self.code_at(0), move |&code| self.code_after(code))
    }

    /// Raises the last symbol that can be raised, and makes those after it as low as can be.
    fn code_after(self, code: Code) -> Option<Code> {
        let lowest_from = |from: u8, before: &[u8]| {
            (from..self.alphabet().end)
                .find(|symbol| self.repeats || before.iter().all(|s| s != symbol))
        };
        let old = code.symbols();
        let raise = |at: usize| Some((at, lowest_from(old[at] + 1, &old[..at])?));
        let (at, raised) = (0..old.len()).rev().find_map(raise)?;
        Some(code.edited(|symbols| {
            symbols[at] = raised;
            for later in at + 1..symbols.len() {
                symbols[later] = lowest_from(self.alphabet().start, &symbols[..later])
                    .expect("a code's worth exists");
            }
        }))
    }

    /// A legal code, each as likely as any other.
    pub(crate) fn random_code(self, rng: &mut impl Rng) -> Code {
        self.code_at(rng.random_range(0..self.count())).expect("the index is below the count")
    }
}

fn shifted(code: Code, by: u8) -> Code {
    code.edited(|symbols| symbols.iter_mut().for_each(|it| *it = (*it + by) % Rules::MAX_SYMBOLS))
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl TryFrom<RuleChoices> for Rules {
    type Error = RulesError;

    fn try_from(choices: RuleChoices) -> Result<Self, RulesError> {
        Self::CLASSIC.with(choices)
    }
}

impl From<Rules> for RuleChoices {
    fn from(rules: Rules) -> Self {
        Self {
            length: Some(rules.length),
            symbols: Some(rules.symbols),
            repeats: Some(rules.repeats),
            leading_zero: Some(rules.leading_zero),
            from_one: rules.from_one.then_some(true),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let repeats = if self.repeats { " with repeats" } else { "" };
        let zero = if self.leading_zero { "" } else { ", no leading zero" };
        let from = if self.from_one { " from 1" } else { "" };
        write!(f, "{} of {}{from}{repeats}{zero}", self.length, self.symbols)
    }
}
