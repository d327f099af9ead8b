//! An entry in the making.

use rand::{Rng, RngExt};

use super::event::Secret;
use super::{
    Duel, Entry, Event, Kind, Level, Listing, Moment, Outcome, PlayerId, Presence, Reason, Scene,
    Seat,
};
use crate::rules::Code;

/// An entry to store, and the game as it will be once that has succeeded.
pub struct Change {
    pub entry: Entry,
    pub after: Duel,
    /// Present if the entry changes what the game is looked up by.
    pub listing: Option<Listing>,
    /// Present if the entry changes [`Duel::awaited`].
    pub awaited: Option<[Option<PlayerId>; 2]>,
    /// A player to be erased from the earlier entries.
    pub erases: Option<PlayerId>,
    /// A rematch's first change, to be stored together with this one.
    pub successor: Option<Box<Change>>,
}

/// Collects events, and keeps a copy of the game up to date with them.
pub(super) struct Draft<'a> {
    before: &'a Duel,
    pub game: Duel,
    events: Vec<Event>,
}

impl<'a> Draft<'a> {
    pub fn of(before: &'a Duel) -> Self {
        Self { before, game: Duel { seq: before.seq + 1, ..before.clone() }, events: Vec::new() }
    }

    pub fn push(&mut self, event: Event) {
        self.game.absorb(&event);
        self.events.push(event);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Sets a secret, at random unless `code` is given.
    pub fn set_secret(&mut self, seat: Seat, code: Option<Code>, rng: &mut impl Rng) {
        let code = code.unwrap_or_else(|| self.game.setup.rules.random_code(rng));
        self.push(Event::SecretSet(seat, Secret { code, salt: rng.random() }));
    }

    pub fn seat_bot(&mut self, seat: Seat, level: Level, rng: &mut impl Rng) {
        self.push(Event::BotSat(seat, level));
        if !self.game.is_ready(seat) {
            self.set_secret(seat, None, rng);
        }
    }

    pub fn finish(&mut self, winner: Option<Seat>, reason: Reason, scene: &Scene) {
        self.push(Event::Finished(Outcome { winner, reason }));
        let was_stood_in = self.game.guesses.iter().any(|(guess, _)| guess.stand_in);
        if was_stood_in && self.game.setup.kind == Kind::Friend {
            self.push(Event::Unscored);
        }
        for seat in Seat::BOTH {
            let is_listed = self.game.player_in(seat).is_some() && !self.game.is_untouched(seat);
            if is_listed && scene.presence[seat] != Presence::Online {
                self.push(Event::Missed(seat));
            }
        }
    }

    pub fn see(&mut self, seat: Seat) {
        if self.game.sides[seat].unseen {
            self.push(Event::Seen(seat));
        }
    }

    /// Resigns a game in play. One that has not begun is closed with no winner.
    pub fn give_up(&mut self, seat: Seat, scene: &Scene) {
        if self.game.outcome.is_none() {
            self.finish(self.game.next().map(|_| seat.other()), Reason::Resigned, scene);
        }
        self.see(seat);
    }

    pub fn withdraw_rematch(&mut self, seat: Seat) {
        if self.game.sides[seat].wants_rematch {
            self.push(Event::RematchWithdrawn(seat));
        }
    }

    pub fn seal(mut self, now: Moment) -> Change {
        let is_new = self.before.seq == 0;
        if is_new || self.game.wait() != self.before.wait() {
            self.game.waiting_since = now;
            self.game.due = self.game.patience().map(|patience| now + patience);
        }
        let (mut listing, earlier) = (self.game.listing(), self.before.listing());
        // A finished game's line is kept for as long as its listed `seq` stays the same.
        let is_relisted = is_new || listing != earlier || listing.finished;
        listing.tally = listing.tally.filter(|_| !earlier.finished);
        let has_gone =
            |seat| self.before.player_in(seat).filter(|&it| self.game.seat_of(it).is_none());
        Change {
            erases: Seat::BOTH.into_iter().find_map(has_gone),
            entry: Entry { at: now, due: self.game.due, events: self.events },
            awaited: Some(self.game.awaited()).filter(|&awaited| awaited != self.before.awaited()),
            listing: is_relisted.then_some(listing),
            after: self.game,
            successor: None,
        }
    }
}
