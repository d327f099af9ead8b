//! Exact arithmetic. In floating point, `8/(3-8/3)` misses 24.

use std::cmp::Ordering;
use std::fmt;

/// A rational number, in lowest terms. It is written as `8/3`, or as `8` if it is whole.
// No step overflows: |numerator| + denominator of a result is at most the product of its operands',
// so six cards of up to 999 stay within 10^18.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

/// A numerator and a denominator, which need not be lowest.
pub(super) type Terms = (i64, i64);

/// Compares by value. Both denominators must be positive.
#[inline]
pub(super) fn compare((a, b): Terms, (c, d): Terms) -> Ordering {
    (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
}

impl Fraction {
    pub(super) const ZERO: Self = Self::whole(0);
    pub(super) const ONE: Self = Self::whole(1);

    pub(super) const fn whole(number: u32) -> Self {
        Self { numerator: number as i64, denominator: 1 }
    }

    fn new(numerator: i64, denominator: i64) -> Option<Self> {
        if denominator == 1 {
            return Some(Self { numerator, denominator });
        }
        let (mut common, mut rest) = (numerator.abs(), denominator.abs());
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        let common = common * denominator.signum();
        (common != 0)
            .then(|| Self { numerator: numerator / common, denominator: denominator / common })
    }

    /// The number above the line, which carries the sign.
    pub fn numerator(self) -> i64 {
        self.numerator
    }

    /// The number below the line, from 1.
    pub fn denominator(self) -> i64 {
        self.denominator
    }

    pub(super) fn terms(self) -> Terms {
        (self.numerator, self.denominator)
    }

    pub(super) fn is_whole(self) -> bool {
        self.denominator == 1
    }

    pub(super) fn roughly(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        compare(self.terms(), other.terms())
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.denominator {
            1 => write!(f, "{}", self.numerator),
            denominator => write!(f, "{}/{denominator}", self.numerator),
        }
    }
}

/// One of the four operations. It is written in ASCII.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
}

impl Operator {
    /// `None` for a division by zero.
    pub(super) fn apply(self, left: Fraction, right: Fraction) -> Option<Fraction> {
        let (numerator, denominator) = self.unreduced(left.terms(), right.terms());
        Fraction::new(numerator, denominator)
    }

    /// The same on numerators and denominators, without the cost of lowest terms.
    #[inline]
    pub(super) fn unreduced(self, (a, b): Terms, (c, d): Terms) -> Terms {
        match self {
            Self::Add => (a * d + c * b, b * d),
            Self::Subtract => (a * d - c * b, b * d),
            Self::Multiply => (a * c, b * d),
            Self::Divide => (a * d, b * c),
        }
    }

    /// As it is printed for people.
    pub(crate) fn sign(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '−',
            Self::Multiply => '×',
            Self::Divide => '÷',
        }
    }

    /// Whether it is × or ÷, which bind more tightly.
    pub(super) fn scales(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }

    /// Whether it is − or ÷, for which the order of operands matters.
    pub(super) fn inverts(self) -> bool {
        matches!(self, Self::Subtract | Self::Divide)
    }

    /// The right operand that changes nothing.
    pub(super) fn identity(self) -> Fraction {
        if self.scales() { Fraction::ONE } else { Fraction::ZERO }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
        })
    }
}
