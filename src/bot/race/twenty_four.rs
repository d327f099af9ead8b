use std::time::Duration;

use serde_json::{Value, json};

use super::Mind;
use crate::game::Level;
use crate::game::race::contests::twenty_four::Board;
use crate::puzzles::twenty_four::{Hand, TARGET};

pub struct Reckoner(pub Level);

fn hand_on(board: Value) -> Option<Hand> {
    Hand::new(&serde_json::from_value::<Board>(board).ok()?.cards).ok()
}

impl Mind for Reckoner {
    fn varies(&self) -> bool {
        false
    }

    fn choose(&mut self, board: Value) -> Option<(String, Duration)> {
        let hand = hand_on(board)?;
        // The predicted time is that of people who play often.
        let slowness = match self.0 {
            Level::Easy => 3.0,
            Level::Medium => 1.7,
            Level::Hard => 1.0,
            Level::Master => 0.7,
        };
        let time = Duration::from_secs_f64(slowness * hand.difficulty()?.seconds);
        Some((hand.solve(TARGET).first()?.to_string(), time))
    }

    fn hint(&mut self, board: Value) -> Option<(String, Option<Value>)> {
        let easiest = hand_on(board)?.solve(TARGET).into_iter().next()?;
        Some((easiest.to_string(), Some(json!({"steps": easiest.written_steps()}))))
    }
}
