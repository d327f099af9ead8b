//! Who is there, and what that allows.

use std::time::Duration;

use super::{Duel, Guess, Kind, Moment, Phase, Refusal, Seat};
use crate::solver;

/// With a turn clock this long, players are expected to leave between moves.
const SLOW_CLOCK_SECONDS: u32 = 3600;

/// What a game cannot know by itself.
#[derive(Debug, Clone, Copy)]
pub struct Scene {
    pub now: Moment,
    pub presence: [Presence; 2],
    /// How long a player may keep the game waiting while away.
    pub grace: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Presence {
    Online,
    Away { since: Moment },
}

impl Scene {
    /// For a reader who does not care who is there.
    pub fn at(now: Moment) -> Self {
        Self { now, presence: [Presence::Online; 2], grace: Duration::ZERO }
    }
}

impl Duel {
    /// Whether play cannot go on until `seat` has set its secret or guessed.
    pub(super) fn waits_for(&self, seat: Seat) -> bool {
        self.next() == Some(seat) || self.phase() == Phase::Secrets && !self.is_ready(seat)
    }

    /// From when the opponent may claim the game from `seat`, or hand that seat to a bot.
    pub fn grace_ends(&self, seat: Seat, scene: &Scene) -> Result<Moment, Refusal> {
        let refuse = |why| Err(Refusal::NotAllowed(why));
        match scene.presence[seat] {
            _ if !self.is_person(seat) => refuse("no person plays the other seat"),
            _ if self.is_unaccepted() => refuse("a challenge waits for its answer"),
            Presence::Online => refuse("your opponent is still here"),
            _ if self.setup.turn_seconds >= Some(SLOW_CLOCK_SECONDS) => {
                refuse("with a clock of an hour or more, the clock alone decides")
            }
            _ if !self.waits_for(seat) => refuse("the game is waiting for you, not your opponent"),
            _ if self.setup.kind == Kind::Friend && self.has_one_code_left(seat) => Err(
                Refusal::Barred("one_code_left", "your friend has one code left, and may play it"),
            ),
            Presence::Away { since } => Ok(since.max(self.waiting_since) + scene.grace),
        }
    }

    fn has_one_code_left(&self, seat: Seat) -> bool {
        let clues: Vec<_> = self.guesses_by(seat).map(Guess::clue).collect();
        solver::leave_one_code(self.setup.rules, &clues)
    }

    pub(super) fn require_gone(&self, seat: Seat, scene: &Scene) -> Result<(), Refusal> {
        let is_over = self.grace_ends(seat, scene)? <= scene.now;
        is_over
            .then_some(())
            .ok_or(Refusal::NotAllowed("your opponent still has time to come back"))
    }
}
