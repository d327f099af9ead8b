use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// One of the 81 cells. It is displayed as `r3c4`, and serialised as its [index](Self::index).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Cell(u8);

impl Cell {
    /// At the top left.
    pub const FIRST: Self = Self(0);

    /// The cell in a row and a column, each from 1 to 9.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        ((1..=9).contains(&row) && (1..=9).contains(&column))
            .then(|| Self((row - 1) * 9 + column - 1))
    }

    /// Every cell, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..81).map(Self)
    }

    /// From 0 to 80, row by row.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// From 1 to 9.
    pub fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// From 1 to 9.
    pub fn column(self) -> u8 {
        self.0 % 9 + 1
    }

    /// Its box, row and column.
    pub fn houses(self) -> [House; 3] {
        let square = self.0 / 27 * 3 + self.0 % 9 / 3 + 1;
        [House::Box(square), House::Row(self.row()), House::Column(self.column())]
    }

    /// Where half a turn of the grid takes it.
    pub(super) fn opposite(self) -> Self {
        Self(80 - self.0)
    }

    /// The twenty cells that share a house with it.
    #[inline]
    pub(super) fn peers(self) -> Cells {
        static PEERS: LazyLock<Vec<Cells>> = LazyLock::new(|| {
            let peers =
                |cell: Cell| Cells::from_iter(cell.houses().map(House::cells)) - cell.into();
            Cell::all().map(peers).collect()
        });
        PEERS[self.index()]
    }
}

impl TryFrom<u8> for Cell {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        (index < 81).then_some(Self(index)).ok_or("a cell's index is from 0 to 80")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}

/// Nine cells that hold each digit once. Each kind is numbered from 1 to 9, in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum House {
    /// Three cells by three.
    Box(u8),
    /// Across.
    Row(u8),
    /// Down.
    Column(u8),
}

/// Each house with its cells. Boxes come first, since people look there first.
pub(super) static HOUSES: [(House, Cells); 27] = {
    let mut houses = [(House::Box(1), Cells(0)); 27];
    let mut n = 0;
    while n < 9 {
        let number = n as u8 + 1;
        houses[n] = (House::Box(number), Cells(0o007_007_007 << (n / 3 * 27 + n % 3 * 3)));
        houses[9 + n] = (House::Row(number), Cells(0o777 << (n * 9)));
        houses[18 + n] = (House::Column(number), Cells(0o001_001_001_001_001_001_001_001_001 << n));
        n += 1;
    }
    houses
};

impl House {
    /// Whether the cell is one of its nine.
    pub fn contains(self, cell: Cell) -> bool {
        cell.houses().contains(&self)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        HOUSES.iter().map(|&(house, _)| house)
    }

    pub(super) fn boxes() -> impl Iterator<Item = Self> {
        Self::all().take(9)
    }

    pub(super) fn lines() -> impl Iterator<Item = Self> {
        Self::all().skip(9)
    }

    #[inline]
    pub(super) fn cells(self) -> Cells {
        let index = match self {
            Self::Box(number) => number - 1,
            Self::Row(number) => number + 8,
            Self::Column(number) => number + 17,
        };
        HOUSES[usize::from(index)].1
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Box(number) => write!(f, "box {number}"),
            Self::Row(number) => write!(f, "row {number}"),
            Self::Column(number) => write!(f, "column {number}"),
        }
    }
}

/// A set of cells, which iterates in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Cells(u128);

impl Cells {
    pub const ALL: Self = Self((1 << 81) - 1);

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Its cell, if it has exactly one.
    pub fn only(self) -> Option<Cell> {
        (self.0 != 0 && self.0 & (self.0 - 1) == 0).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    /// The cells that are peers of every one of these.
    pub fn common_peers(self) -> Self {
        self.iter().fold(Self::ALL, |common, cell| common & cell.peers())
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| Cell(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl<T: Into<Cells>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self(0), |all, part| all | part.into())
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
