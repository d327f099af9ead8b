//! Where new tiles come from.

use super::{Board, Direction};

/// A board, its score, and the generator of the tiles to come. The same moves from the same start
/// always bring the same tiles, in this release and in every later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    score: u64,
    rng: Generator,
}

impl Game {
    /// A game with its first two tiles.
    pub fn new(seed: u32) -> Self {
        let mut game = Self::resume(Board::default(), 0, seed);
        game.add_tile();
        game.add_tile();
        game
    }

    /// A game that goes on from a position, such as a race's `cells`, `score` and `rng`.
    pub fn resume(board: Board, score: u64, rng: u32) -> Self {
        Self { board, score, rng: Generator(rng) }
    }

    /// The tiles.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The sum of all tiles that merging has made.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The state of the generator.
    pub fn rng(&self) -> u32 {
        self.rng.0
    }

    /// Makes a move, adds a tile, and gives the points won. `None`, and no change, if nothing moves.
    pub fn play(&mut self, direction: Direction) -> Option<u32> {
        let (slid, points) = self.board.slide(direction)?;
        (self.board, self.score) = (slid, self.score.saturating_add(points.into()));
        self.add_tile();
        Some(points)
    }

    fn add_tile(&mut self) {
        let cells = &mut self.board.powers;
        let place = self.rng.draw() as usize % cells.iter().filter(|&&it| it == 0).count();
        let cell = cells.iter_mut().filter(|it| **it == 0).nth(place).expect("an empty cell");
        *cell = if self.rng.draw().is_multiple_of(10) { 2 } else { 1 };
    }
}

/// A counter, stirred by the last step of MurmurHash3. Stored games and clients depend on every bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Generator(pub u32);

impl Generator {
    pub fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let stirred = (self.0 ^ self.0 >> 16).wrapping_mul(0x85eb_ca6b);
        let stirred = (stirred ^ stirred >> 13).wrapping_mul(0xc2b2_ae35);
        stirred ^ stirred >> 16
    }
}
