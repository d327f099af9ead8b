//! A board, and how its tiles slide.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The power of 131,072, the highest tile for which 16 cells have room.
const HIGHEST: u8 = 17;

/// Sixteen cells, row by row. As text, they are numbers with 0 for an empty cell; with serde, a
/// list of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "[u32; 16]", try_from = "[u32; 16]")]
pub struct Board {
    /// Each tile's power of two, or 0.
    pub(super) powers: [u8; 16],
}

/// Why something is not a board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// It has this many cells.
    #[error("a board has 16 cells, not {0}; write 0 for an empty one")]
    Count(usize),
    /// This stands where a tile should.
    #[error("{0:?} is no tile; the tiles are 2, 4, 8 and so on up to 131072, and 0 is empty")]
    Tile(String),
}

impl Board {
    /// Each cell's tile, or 0.
    pub fn cells(self) -> [u32; 16] {
        self.powers.map(|power| if power == 0 { 0 } else { 1 << power })
    }

    /// The highest tile.
    pub fn highest(self) -> u32 {
        self.cells().into_iter().fold(0, u32::max)
    }

    /// The board after a move and before its new tile, and the points won. `None` if nothing moves.
    pub fn slide(self, direction: Direction) -> Option<(Self, u32)> {
        let (mut slid, mut points) = (Self::default(), 0);
        for line in [0, 1, 2, 3].map(|line| direction.line(line)) {
            let mut tiles = line.iter().map(|&at| self.powers[at]).filter(|&it| it > 0).peekable();
            for cell in line {
                let Some(tile) = tiles.next() else { break };
                let merges = tile < HIGHEST && tiles.next_if_eq(&tile).is_some();
                slid.powers[cell] = tile + u8::from(merges);
                points += u32::from(merges) << slid.powers[cell];
            }
        }
        (slid != self).then_some((slid, points))
    }

    /// Whether no move is left.
    pub fn is_stuck(self) -> bool {
        Direction::ALL.into_iter().all(|direction| self.slide(direction).is_none())
    }
}

impl From<Board> for [u32; 16] {
    fn from(board: Board) -> Self {
        board.cells()
    }
}

impl TryFrom<[u32; 16]> for Board {
    type Error = BoardError;

    fn try_from(cells: [u32; 16]) -> Result<Self, BoardError> {
        let mut powers = [0; 16];
        for (power, tile) in powers.iter_mut().zip(cells) {
            *power = power_of(tile).ok_or_else(|| BoardError::Tile(tile.to_string()))?;
        }
        Ok(Self { powers })
    }
}

fn power_of(tile: u32) -> Option<u8> {
    (1..=HIGHEST).find(|power| tile == 1 << power).or((tile == 0).then_some(0))
}

/// Spaces, commas, slashes, bars, semicolons and brackets all part cells. An empty one may also be
/// `.`, `-` or `_`.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let text: String = text.chars().map(narrowed).collect();
        let words = text.split(|it: char| it.is_whitespace() || ",/|;[]()、│\u{feff}".contains(it));
        let read = |word: &str| match word {
            "." | "-" | "_" | "·" => Ok(0),
            _ => (word.parse().ok().and_then(power_of))
                .ok_or_else(|| BoardError::Tile(word.chars().take(20).collect())),
        };
        let powers: Vec<_> =
            words.filter(|it| !it.is_empty()).map(read).collect::<Result<_, _>>()?;
        Ok(Self { powers: powers[..].try_into().map_err(|_| BoardError::Count(powers.len()))? })
    }
}

fn narrowed(typed: char) -> char {
    match typed {
        '！'..='～' => char::from((u32::from(typed) - 0xfee0) as u8),
        _ => typed,
    }
}

/// One line, with `/` between the rows.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = self.cells().map(|tile| tile.to_string());
        f.write_str(&cells.chunks(4).map(|row| row.join(" ")).collect::<Vec<_>>().join("/"))
    }
}

/// A move: the way that all tiles slide. It is written `U`, `D`, `L` or `R`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    /// Towards the first row.
    #[serde(rename = "U")]
    Up,
    /// Towards the last row.
    #[serde(rename = "D")]
    Down,
    /// Towards the first column.
    #[serde(rename = "L")]
    Left,
    /// Towards the last column.
    #[serde(rename = "R")]
    Right,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Reads a letter, a word or an arrow, such as `L`, `left` or `←`, in either case.
    pub(crate) fn read(typed: &str) -> Option<Self> {
        match typed.trim().to_lowercase().as_str() {
            "u" | "ｕ" | "up" | "↑" | "上" => Some(Self::Up),
            "d" | "ｄ" | "down" | "↓" | "下" => Some(Self::Down),
            "l" | "ｌ" | "left" | "←" | "左" => Some(Self::Left),
            "r" | "ｒ" | "right" | "→" | "右" => Some(Self::Right),
            _ => None,
        }
    }

    /// The cells of one of the four lines along which tiles slide, from the one that they slide to.
    pub(super) fn line(self, line: usize) -> [usize; 4] {
        [0, 1, 2, 3].map(|step| match self {
            Self::Up => 4 * step + line,
            Self::Down => 4 * (3 - step) + line,
            Self::Left => 4 * line + step,
            Self::Right => 4 * line + 3 - step,
        })
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["U", "D", "L", "R"][*self as usize])
    }
}
