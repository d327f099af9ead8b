//! The race's clock. In practice with no time limit it stands while the player is away.

use std::time::Duration;

use super::deadline::REST;
use super::{Event, Moment, Race, RaceKind, RacePhase, Scene};

/// A player who makes no move is noted as [`Event::Present`] after this long at the earliest.
const SHORTEST_SILENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    /// The time that had passed when it last began to run.
    ms: u64,
    running_since: Option<Moment>,
}

impl Clock {
    pub fn read(self, now: Moment) -> u64 {
        let run = self.running_since.map_or(Duration::ZERO, |since| since.until(now));
        self.ms.saturating_add(run.as_millis() as u64)
    }

    pub fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    pub fn run(&mut self, now: Moment) {
        *self = Self { ms: self.read(now), running_since: Some(now) };
    }

    pub fn stop_at(&mut self, ms: u64) {
        *self = Self { ms, running_since: None };
    }

    pub fn add(&mut self, ms: u64) {
        self.ms = self.ms.saturating_add(ms);
    }
}

impl Race {
    /// The time since the start, if play has begun. It stops when the race does.
    pub(super) fn elapsed_ms(&self, now: Moment) -> Option<u64> {
        self.began.map(|_| self.clock.read(self.finished.unwrap_or(now.max(self.at))))
    }

    pub(super) fn pauses(&self) -> bool {
        self.setup.kind == RaceKind::Practice && self.setup.seconds.is_none()
    }

    /// Whether the clock runs, and would stop if the player left. Once the log has no space for
    /// that, it runs on.
    fn may_pause(&self) -> bool {
        self.pauses() && self.clock.is_running() && self.has_space()
    }

    /// How long a race with no limit may go without an entry, when its player has been `idle`.
    /// The notes of their presence thin out, so that a page left open for a week adds about fifty.
    pub(super) fn silence(&self, idle: Duration) -> Duration {
        let rest = REST.saturating_sub(idle);
        if self.may_pause() { (idle / 4).max(SHORTEST_SILENCE).min(rest) } else { rest }
    }

    /// What has to be stored for the clock to agree with who is there.
    pub(super) fn clock_event(&self, scene: &Scene) -> Option<Event> {
        let is_live = self.phase() == RacePhase::Playing && self.pauses();
        if !is_live || self.is_done(0) || self.active_at.until(scene.now) >= REST {
            return None;
        }
        match scene.is_online(0) {
            true if !self.clock.is_running() => Some(Event::Resumed),
            true => self.due.filter(|&due| due <= scene.now.max(self.at)).map(|_| Event::Present),
            false if self.may_pause() => {
                self.elapsed_ms(scene.last_online.unwrap_or(self.at)).map(Event::Paused)
            }
            false => None,
        }
    }
}
