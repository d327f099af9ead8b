//! When a duel has word for a player.

use std::time::Duration;

use super::{Change, Duel, Kind, Moment, Phase, Reason, Seat};
use crate::game::{Call, Occasion};

/// A clock is nearly out with a quarter of it left, or with this much if that is less.
const LONGEST_WARNING: Duration = Duration::from_hours(3);

/// When to tell the player to move that their clock is nearly out.
pub struct Reminder {
    pub seat: Seat,
    /// How many guesses both have made, which tells one turn from the next.
    pub guesses: u32,
    pub at: Moment,
    pub call: Call,
}

impl Change {
    /// What this change of `before` means to the player in `seat`. Only a person's doing counts,
    /// since a bot answers at once and does not mind waiting.
    pub fn call_to(&self, seat: Seat, before: &Duel) -> Option<Call> {
        if before.outcome.is_none() && self.after.outcome.is_some() {
            return self.after.call_about_finish(seat);
        }
        let (game, other) = (self.successor.as_deref().unwrap_or(self), seat.other());
        let Change { after, entry, .. } = game;
        let is_person = |seat| after.is_person(seat);
        let name = after.sides[other].player.as_ref().filter(|_| is_person(other))?.name.clone();
        let occasion = if self.successor.is_some() {
            before.sides[seat].wants_rematch.then_some(Occasion::Joined(name))?
        } else if before.is_free(other) {
            Occasion::Joined(name)
        } else if after.next() == Some(seat) && before.next() != Some(seat) {
            Occasion::Turn(name)
        } else if before.is_unaccepted() && !after.is_unaccepted() && seat == Seat::Host {
            Occasion::Joined(name)
        } else {
            // Taking an offer back and making it again calls nobody twice.
            let is_first_offer =
                after.sides[other].wants_rematch && !before.sides[other].has_offered_rematch;
            (is_first_offer && after.setup.kind == Kind::Friend)
                .then_some(Occasion::Rematch(name))?
        };
        let player = after.player_in(seat).filter(|_| is_person(seat))?;
        let clock = after.remaining_ms(entry.at).filter(|_| after.waits_for(seat));
        Some(Call { player, room: after.room, occasion, within: clock.map(Duration::from_millis) })
    }
}

impl Duel {
    /// What has happened for `seat` after `since`, while a dead connection made them seem present.
    pub fn call_missed_since(&self, seat: Seat, since: Moment, now: Moment) -> Option<Call> {
        let player = self.player_in(seat).filter(|_| self.waiting_since > since)?;
        let opponent =
            self.sides[seat.other()].player.as_ref().filter(|_| self.is_person(seat.other()));
        let name = || opponent.map(|it| it.name.clone());
        let occasion = match self.phase() {
            Phase::Finished => return self.call_about_finish(seat),
            _ if !self.is_person(seat) || !self.waits_for(seat) => return None,
            Phase::Playing => Occasion::Turn(name()?),
            _ if self.is_unaccepted() => {
                return self.call_to_challenged().filter(|it| it.player == player);
            }
            _ => Occasion::Joined(name()?),
        };
        let within = self.remaining_ms(now).map(Duration::from_millis);
        Some(Call { player, room: self.room, occasion, within })
    }

    /// Present for a challenge that waits for its answer.
    pub fn call_to_challenged(&self) -> Option<Call> {
        self.is_unaccepted().then_some(())?;
        let occasion = Occasion::Challenge(self.sides[Seat::Host].player.as_ref()?.name.clone());
        Some(Call { player: self.player_in(Seat::Guest)?, room: self.room, occasion, within: None })
    }

    /// A game against a person, or one that the clock has ended, unless `seat` itself gave it up.
    fn call_about_finish(&self, seat: Seat) -> Option<Call> {
        let (reason, opponent) = (self.outcome?.reason, self.sides[seat.other()].player.as_ref());
        let is_news = match reason {
            Reason::Resigned => self.sides[seat].unseen || self.outcome?.winner == Some(seat),
            Reason::Timeout => !self.is_untouched(seat),
            _ => opponent.is_some(),
        };
        let name = opponent.filter(|it| !it.is_erased()).map(|it| it.name.clone());
        let player = self.player_in(seat).filter(|_| is_news)?;
        Some(Call { player, room: self.room, occasion: Occasion::Ended(name), within: None })
    }

    /// Present while a person's turn clock runs.
    pub fn reminder(&self, now: Moment) -> Option<Reminder> {
        let clock = Duration::from_secs(self.setup.turn_seconds?.into());
        let (seat, due) = (self.next().filter(|&seat| self.is_person(seat))?, self.due?);
        let warning = (clock / 4).min(LONGEST_WARNING);
        Some(Reminder {
            seat,
            guesses: self.guesses.len() as u32,
            at: Moment(due.0 - warning.as_millis() as i64),
            call: Call {
                player: self.player_in(seat)?,
                room: self.room,
                occasion: Occasion::Clock,
                within: Some(now.until(due)),
            },
        })
    }
}
