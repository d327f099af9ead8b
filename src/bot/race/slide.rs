use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::Mind;
use crate::game::Level;
use crate::game::race::contests::slide::board_in;
use crate::puzzles::slide::Direction;

/// Solves row by row as a person does, with some moves that lead nowhere.
pub struct Slider {
    level: Level,
    rng: StdRng,
}

impl Slider {
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, rng: StdRng::seed_from_u64(seed) }
    }
}

impl Mind for Slider {
    fn varies(&self) -> bool {
        self.level != Level::Master
    }

    fn choose(&mut self, board: Value) -> Option<(String, Duration)> {
        let board = board_in(&board)?;
        let (aimless, ms) = match self.level {
            Level::Easy => (0.4, 1000),
            Level::Medium => (0.25, 750),
            Level::Hard => (0.12, 550),
            Level::Master => (0.0, 350),
        };
        let movable = Direction::ALL.iter().filter_map(|&way| board.tile_going(way));
        let is_astray = |&tile: &u8| board.tiles()[usize::from(tile) - 1] != tile;
        let astray: Vec<_> = movable.filter(is_astray).collect();
        let slip = astray.choose(&mut self.rng).filter(|_| self.rng.random_bool(aimless));
        let tile = slip.copied().or_else(|| board.by_stages())?;
        Some((tile.to_string(), Duration::from_millis(ms)))
    }

    fn hint(&mut self, board: Value) -> Option<(String, Option<Value>)> {
        Some((board_in(&board)?.hint()?.to_string(), None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::race::contests::slide::describe;
    use crate::puzzles::slide::{Board, Size};

    #[test]
    fn every_bot_solves_its_board_and_a_higher_level_sooner() {
        let mean_seconds = |level| {
            let mut total = Duration::ZERO;
            for seed in 0..20 {
                let mut board = Board::deal(Size::Four, seed);
                let mut bot = Slider::new(level, seed);
                while !board.is_solved() {
                    let (tile, pause) = bot.choose(describe(&board)).unwrap();
                    assert_eq!(board.slide(tile.parse().unwrap()).unwrap().len(), 1);
                    total += pause;
                    assert!(total.as_secs() < 20 * 300, "{level:?} is lost");
                }
            }
            total.as_secs() / 20
        };
        let seconds = [Level::Master, Level::Hard, Level::Medium, Level::Easy].map(mean_seconds);
        assert!(seconds[0] > 15 && seconds.is_sorted_by(|a, b| a + 10 < *b), "{seconds:?}");
    }
}
