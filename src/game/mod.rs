//! The duel as a pure state machine. Time and randomness are passed in.
//!
//! A [`Command`] is decided into an [`Entry`] of events. A [`Game`] is what its entries add up to,
//! and a [`View`] is the only way to read one.

mod command;
mod deadline;
mod draft;
mod event;
mod level;
mod listing;
mod moment;
mod opening;
mod player;
mod reveal;
mod room_id;
mod seat;
mod state;
#[cfg(test)]
pub mod tests;
mod view;

pub use command::{Command, Decision, Refusal};
pub use draft::Change;
pub use event::{Entry, Event, Setup};
pub use level::{Level, UnknownLevel};
pub use listing::{Listing, Tally};
pub use moment::Moment;
pub use opening::Occupant;
pub use player::{Player, PlayerId};
pub use reveal::{Move, Presence, Scene};
pub use room_id::{InvalidRoomId, RoomId};
pub use seat::Seat;
pub use state::{BrokenLog, Game};
pub use view::{Guess, Kind, Outcome, Phase, Reason, SeatView, Series, View};
