use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Mind;
use crate::game::Level;
use crate::game::race::contests::twenty_forty_eight::game_of;
use crate::puzzles::twenty_forty_eight::{Direction, Solver, Strategy};

/// How many moves a hint holds, so that watching the solver takes one call for each batch of moves.
const HINTED_MOVES: usize = 64;

pub struct Merger {
    level: Level,
    rng: StdRng,
}

impl Merger {
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, rng: StdRng::seed_from_u64(seed) }
    }
}

impl Mind for Merger {
    fn varies(&self) -> bool {
        self.level != Level::Master
    }

    fn choose(&mut self, board: Value) -> Option<(String, Duration)> {
        let board = game_of(&board)?.board();
        let (effort, careless, ms) = match self.level {
            Level::Easy => (0, 0.4, 1100),
            Level::Medium => (0, 0.12, 700),
            Level::Hard => (0, 0.02, 450),
            Level::Master => (1, 0.0, 300),
        };
        let direction = if self.rng.random_bool(careless) {
            let legal = Direction::ALL.into_iter().filter(|&way| board.slide(way).is_some());
            legal.choose(&mut self.rng)
        } else {
            Solver::new(Strategy::Expectimax, effort).best(board)
        };
        Some((direction?.to_string(), Duration::from_millis(ms)))
    }

    /// Each move is chosen before its tile is drawn, so the line is what as many hints would give.
    fn hint(&mut self, board: Value) -> Option<(String, Option<Value>)> {
        let mut game = game_of(&board)?;
        let mut line = std::iter::from_fn(|| {
            let direction = Solver::default().best(game.board())?;
            game.play(direction).map(|_| direction.to_string())
        })
        .take(HINTED_MOVES);
        Some((line.next()?, Some(json!({"then": line.collect::<String>()}))))
    }
}
