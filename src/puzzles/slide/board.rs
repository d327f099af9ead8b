//! A board: how its tiles move, and how people type and read it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::typing::{fold, is_filler};

pub(super) const MOST_CELLS: usize = 25;
const BETWEEN: &str = "/;|[](){}\"";
const GAPS: &str = "_.-*X·";
/// How much of an unreadable word an error repeats.
const QUOTED: usize = 12;

/// How many cells a board has along each side. As JSON it is that number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
#[non_exhaustive]
pub enum Size {
    /// Eight tiles.
    Three = 3,
    /// Fifteen tiles.
    #[default]
    Four = 4,
    /// Twenty-four tiles.
    Five = 5,
}

impl Size {
    pub(crate) const ALL: [Self; 3] = [Self::Three, Self::Four, Self::Five];

    /// The number of cells in a row.
    pub fn side(self) -> usize {
        self as usize
    }

    pub(crate) fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The cells beside each cell.
    pub(super) fn neighbours(self) -> Vec<Vec<usize>> {
        let beside = |cell| Direction::ALL.iter().filter_map(|&way| self.step(cell, way)).collect();
        (0..self.cells()).map(beside).collect()
    }

    fn step(self, cell: usize, way: Direction) -> Option<usize> {
        let side = self.side();
        match way {
            Direction::Up => cell.checked_sub(side),
            Direction::Down => Some(cell + side).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(side)).then(|| cell - 1),
            Direction::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(side)),
        }
    }
}

impl TryFrom<u64> for Size {
    type Error = BoardError;

    fn try_from(side: u64) -> Result<Self, BoardError> {
        Self::ALL.into_iter().find(|&size| size as u64 == side).ok_or(BoardError::Size)
    }
}

impl From<Size> for u64 {
    fn from(size: Size) -> Self {
        size as Self
    }
}

/// The way in which a tile moves. The gap goes the other way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

/// Each tile once, and the gap. It need not be [solvable](Self::is_solvable).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: [u8; MOST_CELLS],
}

/// Why some numbers are not a board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("the size is 3, 4 or 5")]
    Size,
    #[error("{0:?} is not a tile; type numbers, with 0 for the gap")]
    Unreadable(String),
    #[error("a board has 9, 16 or 25 numbers, with 0 for the gap, and this has {0}")]
    Count(usize),
    #[error("{} is missing", name(*.0))]
    Missing(u8),
    #[error("{} is there twice{}", name(*.tile), and_missing(*.missing))]
    #[non_exhaustive]
    Doubled { tile: u8, missing: Option<u8> },
    #[error("a board of this size has no tile {tile}{}", and_missing(*.missing))]
    #[non_exhaustive]
    TooHigh { tile: u8, missing: Option<u8> },
}

fn name(tile: u8) -> String {
    if tile == 0 { "the gap (0)".to_owned() } else { format!("tile {tile}") }
}

fn and_missing(tile: Option<u8>) -> String {
    tile.map(|tile| format!(", and {} is missing", name(tile))).unwrap_or_default()
}

/// Why a tile cannot slide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MoveError {
    #[error("there is no tile {0}")]
    NoSuchTile(u8),
    #[error("tile {0} is not in the gap's row or column")]
    Blocked(u8),
}

impl Board {
    /// From the tiles row by row, with 0 for the gap.
    pub fn new(tiles: &[u8]) -> Result<Self, BoardError> {
        // With one number too few or too many, it is still plain which tile is at fault.
        let is_near = |size: &Size| size.cells().abs_diff(tiles.len()) <= 1;
        let size = Size::ALL.into_iter().find(is_near).ok_or(BoardError::Count(tiles.len()))?;
        let missing = (0..size.cells() as u8).find(|tile| !tiles.contains(tile));
        for (cell, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) >= size.cells() {
                return Err(BoardError::TooHigh { tile, missing });
            } else if tiles[..cell].contains(&tile) {
                return Err(BoardError::Doubled { tile, missing });
            }
        }
        if let Some(tile) = missing {
            return Err(BoardError::Missing(tile));
        }
        let mut board = Self { size, tiles: [0; MOST_CELLS] };
        board.tiles[..tiles.len()].copy_from_slice(tiles);
        Ok(board)
    }

    /// The goal: the tiles in order, and the gap last.
    pub fn solved(size: Size) -> Self {
        let tile = |cell| if cell + 1 < size.cells() { cell as u8 + 1 } else { 0 };
        Self { size, tiles: std::array::from_fn(tile) }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Row by row, with 0 for the gap.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.size.cells()]
    }

    /// How many tiles are where the goal has them.
    pub fn in_place(&self) -> usize {
        self.tiles().iter().zip(1..).filter(|&(&tile, wanted)| tile == wanted).count()
    }

    /// Whether it is the goal.
    pub fn is_solved(&self) -> bool {
        *self == Self::solved(self.size)
    }

    /// Whether moves can lead to the goal, as they can from half of all boards.
    pub fn is_solvable(&self) -> bool {
        // A move along a column takes a tile past `side - 1` others, and one along a row past none.
        let (tiles, side) = (self.tiles(), self.size.side());
        let overtaken = |cell: usize| {
            tiles[cell..].iter().filter(|&&later| later != 0 && later < tiles[cell]).count()
        };
        let rows_to_go = side - 1 - self.gap() / side;
        ((0..tiles.len()).map(overtaken).sum::<usize>() + rows_to_go * (side - 1)).is_multiple_of(2)
    }

    /// The tile that can move into the gap by going that way.
    pub(crate) fn tile_going(&self, way: Direction) -> Option<u8> {
        let gap = Some(self.gap());
        let cell = (0..self.size.cells()).find(|&cell| self.size.step(cell, way) == gap)?;
        Some(self.tiles[cell])
    }

    /// Slides a tile, and those between it and the gap. Returns them all, the nearest first.
    pub fn slide(&mut self, tile: u8) -> Result<Vec<u8>, MoveError> {
        let cell = self.cell_of(tile).filter(|_| tile != 0).ok_or(MoveError::NoSuchTile(tile))?;
        let (mut gap, side) = (self.gap(), self.size.side());
        let stride = match (cell / side == gap / side, cell % side == gap % side) {
            (true, _) => 1,
            (_, true) => side,
            _ => return Err(MoveError::Blocked(tile)),
        };
        let mut moved = Vec::new();
        while gap != cell {
            let next = if cell > gap { gap + stride } else { gap - stride };
            moved.push(self.tiles[next]);
            self.swap(gap, next);
            gap = next;
        }
        Ok(moved)
    }

    pub(super) fn cell_of(&self, tile: u8) -> Option<usize> {
        self.tiles().iter().position(|&here| here == tile)
    }

    pub(super) fn gap(&self) -> usize {
        self.cell_of(0).expect("a board has a gap")
    }

    pub(super) fn swap(&mut self, one: usize, other: usize) {
        self.tiles.swap(one, other);
    }
}

/// Reads the numbers row by row, with spaces, commas or `/` between, and 0 or `_` for the gap.
/// A 3×3 board needs nothing between its digits.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(typed: &str) -> Result<Self, BoardError> {
        let text: String = typed.chars().map(fold).collect();
        let is_between = |c| BETWEEN.contains(c) || (is_filler(c) && !GAPS.contains(c));
        let mut words: Vec<_> = text.split(is_between).filter(|word| !word.is_empty()).collect();
        let joined = words.concat();
        if [1, 3].contains(&words.len()) && (8..=10).contains(&joined.chars().count()) {
            words = joined.split_inclusive(|_| true).collect();
        }
        let tile = |word: &&str| {
            let number = word.parse().ok().or(word.chars().all(|c| GAPS.contains(c)).then_some(0));
            number.ok_or_else(|| BoardError::Unreadable(word.chars().take(QUOTED).collect()))
        };
        Self::new(&words.iter().map(tile).collect::<Result<Vec<_>, _>>()?)
    }
}

/// A tile's number as typed.
pub(crate) fn read_tile(typed: &str) -> Option<u8> {
    typed.trim().chars().map(fold).collect::<String>().parse().ok()
}

/// One line of numbers; or with `{:#}`, a line for each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = self.tiles().iter().map(|&tile| match tile {
            _ if !f.alternate() => tile.to_string(),
            0 => " ·".to_owned(),
            _ => format!("{tile:2}"),
        });
        let words: Vec<_> = words.collect();
        let rows: Vec<_> = words.chunks(self.size().side()).map(|row| row.join(" ")).collect();
        f.write_str(&rows.join(if f.alternate() { "\n" } else { " " }))
    }
}
