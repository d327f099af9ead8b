//! Being in a room. One [`Session`] follows either kind, and asks it only what [`AnyRoom`] says.

mod closer_look;
mod daily;
mod duel;
mod entry;
mod outbox;
mod preview;
mod race;
mod session;
mod standings;

use std::ops::{Deref, DerefMut};
use std::time::Instant;

pub use self::closer_look::CloserLook;
pub use self::daily::DayReport;
pub use self::duel::{Absence, Duel};
pub use self::entry::{again, challenge, join, propose};
pub use self::outbox::Outbox;
pub use self::preview::{Chance, Preview};
pub use self::race::Race;
pub use self::session::{Connection, Notice, Session};
pub use self::standings::Standing;
use crate::protocol::{Level, Message, RecordQuery, Request, Review, RoomId};
use crate::terminal::saved::Notes;
use crate::terminal::words::Report;
use crate::terminal::{Base, Words};

pub enum Room {
    /// A solo puzzle is one too.
    Duel(Box<Duel>),
    /// So are practice and the daily puzzle.
    Race(Box<Race>),
}

/// What duels and races have in common.
pub trait AnyRoom {
    fn id(&self) -> RoomId;
    /// The code that others join by.
    fn code(&self) -> RoomId {
        self.id()
    }
    /// Whether the reader has a seat or a lane, or is the host.
    fn is_own(&self) -> bool;
    fn is_over(&self) -> bool;
    fn own_name(&self) -> Option<&str>;
    /// The rematch or the next round, once there is one.
    fn next_room(&self) -> Option<RoomId>;
    /// How many of the reader's moves the server has confirmed.
    fn made(&self) -> u32;
    fn outbox(&self) -> &Outbox;
    /// What the client adds to the server's view.
    fn local(&mut self) -> (&mut Outbox, &mut Notes);

    /// Takes in any message but a whole view or a refusal. Returns whether to ring the bell.
    fn receive(&mut self, message: Message, now: Instant) -> bool;
    /// Works out again whatever follows from the view and the outbox.
    fn refresh(&mut self);
    /// The request that plays `moves` after the reader's first `from`.
    fn play_request(&mut self, from: u32, moves: Vec<String>) -> Request;
    /// Whether the room shows that `request` was carried out, or no longer can be.
    fn shows_effect(&self, request: &Request) -> bool;
    /// The part of the player's record that goes with the result.
    fn record_query(&self) -> Option<RecordQuery>;
    /// The request for other strangers under the same rules, if the player is free to go.
    fn queue_request(&self, level: Level) -> Option<Request>;
    /// Where the server has a review, if it does.
    fn review_path(&self) -> Option<String>;

    /// The game and its settings, in a line.
    fn terms(&self, words: Words) -> String;
    fn reports(&self, words: Words, review: &Review) -> Vec<Report>;
    /// A result to paste into a chat, which gives no answer away.
    fn share(&self, words: Words, base: Option<&Base>) -> Vec<String>;
    /// What the reader is being waited for, as the key of a text.
    fn call(&self) -> Option<&'static str>;
    /// How being away could cost the reader the game, as the key of a text.
    fn risk_of_leaving(&self) -> Option<&'static str>;
}

impl Deref for Room {
    type Target = dyn AnyRoom;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Duel(duel) => duel.as_ref(),
            Self::Race(race) => race.as_ref(),
        }
    }
}

impl DerefMut for Room {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Duel(duel) => duel.as_mut(),
            Self::Race(race) => race.as_mut(),
        }
    }
}

/// When a time that the server gave in milliseconds runs out.
fn deadline(now: Instant, milliseconds: Option<u64>) -> Option<Instant> {
    now.checked_add(std::time::Duration::from_millis(milliseconds?))
}
