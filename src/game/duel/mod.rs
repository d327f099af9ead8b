//! The duel: two secrets, and turns at guessing them.

mod calls;
mod challenge;
mod command;
mod deadline;
mod draft;
mod event;
mod listing;
mod marks;
mod opening;
mod rematch;
mod reveal;
mod scene;
mod seat;
mod state;
mod summary;
#[cfg(test)]
pub mod tests;
mod turn;
mod view;

pub use calls::Reminder;
pub use command::Command;
pub use draft::Change;
pub use event::{Entry, Event, Setup};
pub use listing::{GameLength, Listing, Tally};
pub use opening::Occupant;
pub use scene::{Presence, Scene};
pub use seat::Seat;
pub use state::Duel;
pub use summary::GameSummary;
pub use turn::Turn;
pub use view::{Guess, Kind, Outcome, Phase, Reason, SeatView, Series, View};

use super::{BrokenLog, Level, Moment, Player, PlayerId, Refusal, RoomId, commitment, log};
