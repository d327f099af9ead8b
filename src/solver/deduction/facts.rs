//! The notes grid: which symbols are in the secret, and where.

use serde::{Deserialize, Serialize};

use crate::rules::{Code, Rules, symbol_char};
use crate::solver::candidates::members;

/// That a symbol is or is not in the secret, or in one of its places.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Fact {
    /// As it is written in a code.
    pub symbol: char,
    /// From 0. Without it, the fact is about the whole secret.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<usize>,
    /// Whether the symbol is there.
    pub holds: bool,
}

impl Fact {
    /// Whether this is true of `secret`.
    pub fn allows(self, secret: Code) -> bool {
        let mut symbols = secret.symbols().iter().enumerate();
        let is_there = symbols.any(|(place, &symbol)| {
            symbol_char(symbol) == self.symbol && self.place.is_none_or(|it| it == place)
        });
        is_there == self.holds
    }
}

/// A bit for each symbol.
pub type Symbols = u16;

/// The row after the places, which is about the whole secret.
pub const ANYWHERE: usize = Code::MAX_LENGTH;

/// A set of facts: for each place and for [`ANYWHERE`], the symbols that are there and that are not.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    pub yes: [Symbols; ANYWHERE + 1],
    pub no: [Symbols; ANYWHERE + 1],
}

impl Facts {
    pub fn about_symbols(present: Symbols, absent: Symbols) -> Self {
        let mut facts = Self::default();
        (facts.yes[ANYWHERE], facts.no[ANYWHERE]) = (present, absent);
        facts
    }

    /// What the rules say before any guess.
    pub fn of_rules(rules: Rules) -> Self {
        let mut facts = Self::about_symbols(0, !alphabet(rules));
        facts.no[0] = Symbols::from(!rules.leading_zero());
        facts.closed(rules)
    }

    /// All that is true of every one of `codes`, of which there is at least one.
    pub fn shared_by(codes: impl IntoIterator<Item = Code>) -> Self {
        codes.into_iter().map(Self::of_code).reduce(Self::within).unwrap_or_default()
    }

    pub fn of_code(code: Code) -> Self {
        let mut facts = Self::about_symbols(symbols_of(code), !symbols_of(code));
        for (place, &symbol) in code.symbols().iter().enumerate() {
            (facts.yes[place], facts.no[place]) = (1 << symbol, !(1 << symbol));
        }
        facts
    }

    pub fn present(&self) -> Symbols {
        self.yes[ANYWHERE]
    }

    pub fn absent(&self) -> Symbols {
        self.no[ANYWHERE]
    }

    /// The symbols that are not known to be in or out.
    pub fn open(&self) -> Symbols {
        !self.present() & !self.absent()
    }

    /// The places, of a code of `length`, that `symbol` is not ruled out of.
    pub fn places_for(&self, symbol: usize, length: usize) -> impl Iterator<Item = usize> {
        (0..length).filter(move |&place| self.no[place] >> symbol & 1 == 0)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn and(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    pub fn within(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    pub fn without(self, other: Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    fn combine(self, other: Self, by: impl Fn(Symbols, Symbols) -> Symbols) -> Self {
        Self {
            yes: std::array::from_fn(|row| by(self.yes[row], other.yes[row])),
            no: std::array::from_fn(|row| by(self.no[row], other.no[row])),
        }
    }

    pub fn negated(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    pub fn allows(&self, code: Code) -> bool {
        self.without(Self::of_code(code)).is_empty()
    }

    /// With what goes without saying: a symbol that is out is in no place, and a symbol in its place
    /// is in the secret, keeps the others out of that place, and without repeats is nowhere else.
    pub fn closed(mut self, rules: Rules) -> Self {
        let length = usize::from(rules.length());
        let placed = self.yes[..length].iter().fold(0, |placed, row| placed | row);
        let taken = self.absent() | if rules.repeats() { 0 } else { placed };
        self.yes[ANYWHERE] |= placed;
        for place in 0..length {
            self.no[place] |= if self.yes[place] == 0 { taken } else { !self.yes[place] };
        }
        self
    }

    /// Without those that the others make it needless to say.
    pub fn reduced(self, rules: Rules) -> Self {
        let mut placed = Self { yes: self.yes, ..Self::default() };
        placed.yes[ANYWHERE] = 0;
        let absent = Self::about_symbols(0, self.absent());
        let said = placed.and(absent);
        self.without(said.closed(rules)).and(said)
    }

    /// Each fact as a set of its own, the most telling first: those about the whole secret, then
    /// where a symbol is, and then where it is not.
    pub fn each(self) -> impl Iterator<Item = Self> {
        self.cells().map(|(row, symbol, holds)| {
            let mut one = Self::default();
            one.yes[row] = 1 << symbol;
            if holds { one } else { one.negated() }
        })
    }

    pub fn list(self) -> Vec<Fact> {
        let fact = |(row, symbol, holds): (usize, usize, bool)| Fact {
            symbol: symbol_char(symbol as u8),
            place: (row != ANYWHERE).then_some(row),
            holds,
        };
        self.cells().map(fact).collect()
    }

    fn cells(self) -> impl Iterator<Item = (usize, usize, bool)> {
        let places = |holds| (0..ANYWHERE).map(move |row| (row, holds));
        let rows = [(ANYWHERE, true), (ANYWHERE, false)].into_iter();
        rows.chain(places(true)).chain(places(false)).flat_map(move |(row, holds)| {
            let symbols = if holds { self.yes[row] } else { self.no[row] };
            members(symbols).map(move |symbol| (row, symbol, holds))
        })
    }
}

pub fn alphabet(rules: Rules) -> Symbols {
    rules.alphabet().fold(0, |all, symbol| all | 1 << symbol)
}

pub fn symbols_of(code: Code) -> Symbols {
    code.symbols().iter().fold(0, |all, symbol| all | 1 << symbol)
}
