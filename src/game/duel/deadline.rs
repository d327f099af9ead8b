//! Every wait ends: how long each may last, and what happens then.

use std::time::Duration;

use super::draft::Draft;
use super::{Change, Duel, Event, Kind, Level, Moment, Phase, Reason, Scene, Seat};

const STRANGERS_SECRETS: Duration = Duration::from_secs(60);
const STRANGERS_FREE_SEAT: Duration = Duration::from_mins(10);
const REST: Duration = Duration::from_hours(7 * 24);
/// The node that stored the last move thinks for the bot. After this long, any node may.
const BOTS_MOVE: Duration = Duration::from_secs(2);

impl Duel {
    /// What the room is waiting for. The deadline is set anew only when this changes.
    pub(super) fn wait(&self) -> impl PartialEq + use<> {
        (self.phase(), self.guesses.len(), self.bot_to_move(), self.is_between_strangers())
    }

    /// How long the present wait may last.
    pub(super) fn patience(&self) -> Option<Duration> {
        match self.phase() {
            Phase::Finished => None,
            Phase::Waiting if self.setup.kind == Kind::Stranger => Some(STRANGERS_FREE_SEAT),
            _ if self.bot_to_move().is_some() => Some(BOTS_MOVE),
            _ => self.clock().or(Some(REST)),
        }
    }

    /// The full length of the clock that players are shown, if one is running.
    fn clock(&self) -> Option<Duration> {
        match self.phase() {
            Phase::Secrets if self.is_between_strangers() => Some(STRANGERS_SECRETS),
            Phase::Playing => self.setup.turn_seconds.map(|s| Duration::from_secs(s.into())),
            _ => None,
        }
    }

    fn is_between_strangers(&self) -> bool {
        self.setup.kind == Kind::Stranger
            && self.phase() == Phase::Secrets
            && Seat::BOTH.into_iter().all(|seat| self.is_person(seat))
    }

    /// Time left on the running clock. A bot never loses on time, so its clock stays full.
    pub(super) fn remaining_ms(&self, now: Moment) -> Option<u64> {
        let full = self.clock()?;
        let left = if self.bot_to_move().is_some() { full } else { now.until(self.due?).min(full) };
        Some(left.as_millis() as u64)
    }

    pub fn bot_to_move(&self) -> Option<(Seat, Level)> {
        self.next().and_then(|seat| Some((seat, self.sides[seat].bot?)))
    }

    /// Ends the present wait, if its time is up and it is not for a bot.
    pub fn expire(&self, scene: &Scene) -> Option<Change> {
        if self.due? > scene.now || self.bot_to_move().is_some() {
            return None;
        }
        let mut draft = Draft::of(self);
        let those = |test: fn(&Self, Seat) -> bool| Seat::BOTH.into_iter().find(|&s| test(self, s));
        match (self.next(), those(Self::is_ready)) {
            (Some(late), _) if self.clock().is_some() => {
                draft.finish(Some(late.other()), Reason::Timeout, scene);
            }
            (None, Some(ready)) if self.is_between_strangers() => {
                draft.push(Event::Vacated(ready.other()));
            }
            _ => draft.finish(those(Self::has_solved), Reason::Abandoned, scene),
        }
        Some(draft.seal(scene.now))
    }
}
