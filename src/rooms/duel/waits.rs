//! Every wait ends: how long each may last, what a player's absence allows, and what happens then.

use std::time::Duration;

use super::decide::PendingChange;
use super::{Change, Duel, Event, Guess, Kind, Level, Moment, Phase, Reason, Refusal, Seat};
use crate::solver;

const STRANGERS_SECRETS: Duration = Duration::from_secs(60);
const STRANGERS_FREE_SEAT: Duration = Duration::from_mins(10);
const REST: Duration = Duration::from_hours(7 * 24);
/// The node that stored the last move thinks for the bot. After this long, any node may.
const BOTS_MOVE: Duration = Duration::from_secs(2);
/// With a turn clock this long, players are expected to leave between moves.
const SLOW_CLOCK_SECONDS: u32 = 3600;

/// What a game cannot know by itself.
#[derive(Debug, Clone, Copy)]
pub struct Situation {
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

impl Duel {
    /// What the room is waiting for. The deadline is set anew only when this changes, so a
    /// hidden guess leaves the clock running.
    pub(super) fn wait(&self) -> impl PartialEq + use<> {
        (self.phase(), self.count_shown_to(None), self.bot_to_move(), self.is_between_strangers())
    }

    /// How long the present wait may last.
    pub(super) fn longest_wait(&self) -> Option<Duration> {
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

    /// Where both may guess, a bot lets a person go first, so that the room has one deadline.
    pub fn bot_to_move(&self) -> Option<(Seat, Level)> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let level = self.sides[seat].bot?;
            (self.may_guess(seat) && !self.is_on_the_clock(seat.other())).then_some((seat, level))
        })
    }

    /// Whether the game waits for a person to guess in this seat.
    pub(super) fn is_on_the_clock(&self, seat: Seat) -> bool {
        self.is_person(seat) && self.may_guess(seat)
    }

    /// Ends the present wait, if its time is up and it is not for a bot.
    pub fn expire(&self, situation: &Situation) -> Option<Change> {
        if self.due? > situation.now || self.bot_to_move().is_some() {
            return None;
        }
        let mut draft = PendingChange::of(self);
        let those = |test: fn(&Self, Seat) -> bool| Seat::BOTH.into_iter().find(|&s| test(self, s));
        match those(Self::is_ready) {
            _ if self.is_playing() && self.clock().is_some() => {
                let in_time = those(|duel, seat| !duel.is_on_the_clock(seat));
                draft.finish(in_time, Reason::Timeout, situation);
            }
            Some(ready) if self.is_between_strangers() => {
                draft.push(Event::Vacated(ready.other()));
            }
            _ => draft.finish(those(Self::has_solved), Reason::Abandoned, situation),
        }
        Some(draft.seal(situation.now))
    }

    /// Whether play cannot go on until `seat` has set its secret or guessed.
    pub(super) fn waits_for(&self, seat: Seat) -> bool {
        self.may_guess(seat) || self.phase() == Phase::Secrets && !self.is_ready(seat)
    }

    /// From when the opponent may claim the game from `seat`, or hand that seat to a bot.
    pub fn grace_ends(&self, seat: Seat, situation: &Situation) -> Result<Moment, Refusal> {
        let refuse = |why| Err(Refusal::NotAllowed(why));
        match situation.presence[seat] {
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
            Presence::Away { since } => Ok(since.max(self.waiting_since) + situation.grace),
        }
    }

    fn has_one_code_left(&self, seat: Seat) -> bool {
        let clues: Vec<_> = self.guesses_by(seat).map(Guess::clue).collect();
        solver::leave_one_code(self.setup.rules, &clues)
    }

    pub(super) fn require_gone(&self, seat: Seat, situation: &Situation) -> Result<(), Refusal> {
        let is_over = self.grace_ends(seat, situation)? <= situation.now;
        is_over
            .then_some(())
            .ok_or(Refusal::NotAllowed("your opponent still has time to come back"))
    }
}

impl Situation {
    /// For a reader who does not care who is there.
    pub fn at(now: Moment) -> Self {
        Self { now, presence: [Presence::Online; 2], grace: Duration::ZERO }
    }
}
