//! Games as pure state machines. Time and randomness are passed in.
//!
//! A command is decided into an [`Entry`] of events. A game is what its entries add up to, and a
//! view is the only way to read one.

mod commitment;
pub mod duel;
mod log;
mod moment;
mod notice;
mod player;
pub mod race;
mod record;
mod refusal;
mod room_id;

pub use commitment::commitment;
pub use log::{BrokenLog, Entry};
pub use moment::Moment;
pub use notice::{Notice, Occasion};
pub use player::{Player, PlayerId};
pub use record::{Ending, RecordItem, RecordItems};
pub use refusal::Refusal;
pub use room_id::{InvalidRoomId, RoomId};

pub use crate::puzzles::level::{Level, UnknownLevel};

/// What a room holds.
pub enum Game {
    Duel(Box<duel::Duel>),
    Race(Box<race::Race>),
}
