//! The duel as a pure state machine. Time and randomness are passed in.

mod level;
mod room_id;
mod seat;
mod view;

pub use level::{Level, UnknownLevel};
pub use room_id::{InvalidRoomId, RoomId};
pub use seat::Seat;
pub use view::{Guess, Kind, Outcome, Phase, Reason, SeatView, Series, View};
