//! Who follows a room on this node, and what each of them is told.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::outbox::{Delivery, Outbox, Place};
use crate::game::{Game, Moment, Move, PlayerId, Presence, RoomId, Scene, Seat};
use crate::protocol::{Guessed, Message};

/// Comings and goings are told this often at most, once a burst of them is used up. Each sends the
/// whole room, so a player could otherwise flood the other's connection.
const ROLL_GAP: Duration = Duration::from_millis(500);
const ROLL_BURST: Duration = Duration::from_secs(10);

pub struct Follower {
    pub outbox: Arc<Outbox>,
    /// `None` for a watcher.
    pub player: Option<PlayerId>,
}

impl Follower {
    pub fn seat(&self, game: &Game) -> Option<Seat> {
        game.seat_of(self.player?)
    }

    fn deliver(&self, room: RoomId, delivery: Delivery) {
        self.outbox.push(Some(Place::Room(room)), delivery);
    }

    pub fn show(&self, game: &Game, scene: &Scene) {
        let view = game.view(self.seat(game), scene);
        self.deliver(game.room(), (&Message::Room(Box::new(view))).into());
    }

    pub fn repeat(&self, room: RoomId, played: Move) {
        self.deliver(room, guessed(room, played));
    }

    /// Sends the follower on to the rematch, if there is one that they asked for.
    pub fn send_on(&self, game: &Game) {
        if let Some(rematch) = self.seat(game).and_then(|seat| game.rematch_for(seat)) {
            self.deliver(game.room(), Delivery::Enter(rematch));
        }
    }
}

pub struct Audience {
    room: RoomId,
    followers: Vec<Follower>,
    /// Which seats have a connection on another node.
    pub elsewhere: [bool; 2],
    pub presence: [Presence; 2],
    /// Followers have not been told of the latest `presence`.
    is_roll_untold: bool,
    /// When the gaps of all the rolls told so far will have passed.
    roll_paid_at: Instant,
}

impl Audience {
    /// Nobody knows how long a player was gone before the room was loaded, so their grace is whole.
    pub fn new(room: RoomId, elsewhere: [bool; 2], grace_ends: Moment) -> Self {
        let presence = [Presence::Away { grace_ends }; 2];
        let (followers, roll_paid_at) = (Vec::new(), Instant::now());
        Self { room, followers, elsewhere, presence, is_roll_untold: false, roll_paid_at }
    }

    pub fn followers(&self) -> &[Follower] {
        &self.followers
    }

    pub fn find(&self, outbox: &Arc<Outbox>) -> Option<&Follower> {
        self.followers.iter().find(|follower| Arc::ptr_eq(&follower.outbox, outbox))
    }

    pub fn add(&mut self, follower: Follower) {
        self.remove(&follower.outbox);
        self.followers.push(follower);
    }

    pub fn remove(&mut self, outbox: &Arc<Outbox>) {
        self.followers.retain(|follower| !Arc::ptr_eq(&follower.outbox, outbox));
    }

    /// Which seats have a connection on this node.
    pub fn here(&self, game: &Game) -> [bool; 2] {
        Seat::BOTH.map(|seat| self.followers.iter().any(|each| each.seat(game) == Some(seat)))
    }

    /// Brings `presence` up to date, and says whether followers are to be told of it now.
    pub fn take_roll(&mut self, here: [bool; 2], grace_ends: Moment) -> bool {
        let before = self.presence;
        self.presence = Seat::BOTH.map(|seat| match before[seat] {
            _ if here[seat] || self.elsewhere[seat] => Presence::Online,
            Presence::Online => Presence::Away { grace_ends },
            away => away,
        });
        self.is_roll_untold |= self.presence != before;
        let is_due = self.roll_due().is_some_and(|due| due <= Instant::now());
        if is_due {
            self.roll_paid_at = self.roll_paid_at.max(Instant::now()) + ROLL_GAP;
            self.is_roll_untold = false;
        }
        is_due
    }

    /// When a change of presence that is being held back may be told.
    pub fn roll_due(&self) -> Option<Instant> {
        let due = || self.roll_paid_at.checked_sub(ROLL_BURST).unwrap_or_else(Instant::now);
        self.is_roll_untold.then(due)
    }

    pub fn renew_grace(&mut self, grace_ends: Moment) {
        for presence in self.presence.iter_mut().filter(|each| **each != Presence::Online) {
            *presence = Presence::Away { grace_ends };
        }
    }

    /// Has every follower reconnect, because the room cannot go on.
    pub fn dismiss(&mut self) {
        self.followers.drain(..).for_each(|follower| follower.deliver(self.room, Delivery::Lost));
    }

    pub fn announce(&self, played: Move) {
        let delivery = guessed(self.room, played);
        self.followers.iter().for_each(|follower| follower.deliver(self.room, delivery.clone()));
    }
}

/// Only a room that panicked still has followers when it ends.
impl Drop for Audience {
    fn drop(&mut self) {
        self.dismiss();
    }
}

fn guessed(room: RoomId, Move { seq, guess, next, remaining_ms }: Move) -> Delivery {
    (&Message::Guessed(Guessed { room, seq, guess, next, remaining_ms })).into()
}
