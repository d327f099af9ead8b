//! Which search a board gets, and for how long.

use std::sync::LazyLock;
use std::{fmt, iter};

use super::patterns::{LARGE, MEDIUM, Patterns};
use super::{Board, Size, beam, search};

/// Searching this many boards takes about a tenth of the time that the large tables do to build.
const MEDIUM_WORK: u64 = 2_000_000;

/// How much work a search may do. It is counted in boards and not in time, so results repeat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// Milliseconds, and no large table. It is enough for the shortest solution of any 3×3 board.
    Small,
    /// Enough for the shortest solution of nearly any 4×4 board, and a good one of a 5×5 board.
    #[default]
    Standard,
    /// Whatever the shortest solution takes, which for a shuffled 5×5 board may be years.
    Unlimited,
}

/// A way to the goal.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The tile that moves at each step. Each is beside the gap.
    pub moves: Vec<u8>,
    /// Whether it is proved that none is shorter.
    pub optimal: bool,
}

/// The tiles to move, with spaces between.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.moves.iter().map(u8::to_string).collect::<Vec<_>>().join(" "))
    }
}

/// A budget as it is spent: boards to search on each kind of table, and then the beam's width.
#[derive(Clone, Copy)]
pub(crate) struct Work {
    pub small: u64,
    /// For 4×4 boards alone.
    pub large: u64,
    pub width: usize,
}

impl Budget {
    fn work(self, size: Size) -> Work {
        let (small, large, width) = match (self, size) {
            (Self::Small, _) => (10_000, 0, 200),
            (Self::Standard, Size::Four) => (20_000, 50_000_000, 12_000),
            (Self::Standard, _) => (500_000, 0, 12_000),
            (Self::Unlimited, Size::Four) => (20_000, u64::MAX, 0),
            (Self::Unlimited, _) => (u64::MAX, 0, 0),
        };
        Work { small, large, width }
    }
}

impl Board {
    /// The shortest solution that the budget finds, or `None` if the board has none at all.
    ///
    /// The first hard 4×4 board builds 32 MB of tables, which are then kept.
    pub fn solve(&self, budget: Budget) -> Option<Solution> {
        let mut solving = Solving::new(*self, budget.work(self.size()))?;
        iter::repeat_with(|| solving.step()).flatten().next()
    }
}

/// Tries one method at each step, so that other work can come between. The last never fails.
pub(crate) struct Solving {
    board: Board,
    work: Work,
    tried: u8,
    /// No solution is shorter.
    least: u8,
}

impl Solving {
    /// `None` if the board has no solution.
    pub fn new(board: Board, work: Work) -> Option<Self> {
        board.is_solvable().then_some(Self { board, work, tried: 0, least: 0 })
    }

    fn prove(&mut self, patterns: &Patterns, work: u64) -> Option<Vec<u8>> {
        let found = search::shortest(&self.board, patterns, work);
        let least = found.as_ref().map_or_else(|&least| least, |moves| moves.len() as u8);
        self.least = self.least.max(least);
        found.ok()
    }

    pub fn step(&mut self) -> Option<Solution> {
        let (mut board, Work { small, large, width }) = (self.board, self.work);
        let is_thorough = board.size() == Size::Four && large > 0;
        let moves = match self.tried {
            0 => self.prove(Patterns::small(board.size()), small),
            // Either table leads to the same solution, so this only spares building the large one.
            1 if is_thorough && LazyLock::get(&LARGE).is_none() => self.prove(&MEDIUM, MEDIUM_WORK),
            2 if is_thorough => self.prove(&LARGE, large),
            1 | 2 => None,
            3 => beam::search(&board, width),
            _ => {
                let next = || board.by_stages().filter(|&tile| board.slide(tile).is_ok());
                Some(iter::from_fn(next).collect())
            }
        };
        self.tried += 1;
        moves.map(|moves| Solution { optimal: moves.len() == usize::from(self.least), moves })
    }
}
