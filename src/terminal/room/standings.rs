//! How one lane of a race stands.

use std::time::Duration;

use super::{AnyRoom, Race};
use crate::protocol::LaneView;
use crate::terminal::Words;
use crate::terminal::words::{countdown, joined};

pub struct Standing<'a> {
    pub race: &'a Race,
    pub number: usize,
    pub lane: &'a LaneView,
    pub name: String,
    pub is_mine: bool,
    /// Its place, or during play the one that it has solved the puzzle in.
    pub place: Option<u32>,
}

impl Standing<'_> {
    pub fn time(&self) -> Option<String> {
        let ms = self.lane.time_ms.filter(|_| self.lane.solved)?;
        Some(countdown(Duration::from_millis(ms)))
    }

    pub fn hints(&self, words: Words) -> Option<String> {
        Some(words.fill("hint.used", &[("count", &self.lane.hints?)]))
    }

    /// A person who has still to play has no connection.
    pub fn is_away(&self) -> bool {
        !(self.lane.online || self.lane.ghost || self.lane.done || self.race.is_over())
    }

    /// All that is known of the lane.
    pub fn in_a_line(&self, words: Words) -> String {
        let Self { race, lane, name, .. } = self;
        let outcome =
            if lane.solved { words.say("race.solved") } else { words.unsolved(&race.game) };
        joined([
            Some(self.place.map_or(name.clone(), |place| format!("{place}. {name}"))),
            (race.has_scores() && lane.done).then_some(outcome),
            race.has_scores().then(|| words.score(&race.game, lane.score)),
            self.time(),
            self.hints(words),
            race.has_points().then(|| words.fill("race.points", &[("count", &lane.points)])),
            self.is_away().then(|| words.say("player.away")),
        ])
    }
}
