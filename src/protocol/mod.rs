//! The messages that clients and the server exchange. `docs/protocol.md` is their manual.
//!
//! ```
//! use bullpen::protocol::{Create, Opponent, Request};
//!
//! let mut create = Create::default();
//! create.opponent = Opponent::Bot;
//! let text = serde_json::to_string(&Request::Create(create))?;
//! assert!(text.starts_with(r#"{"type":"create","opponent":"bot""#));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod error;
mod http;
mod message;
mod request;
#[cfg(test)]
mod tests;

pub use error::{Error, ErrorCode};
pub(crate) use http::{Review, ReviewedGuess, Solve, Stats};
pub use message::{GameSummary, Guessed, Hint, History, Identity, Message, Queued, Welcome};
pub use request::{
    AddBot, Create, First, Follow, Hello, HistoryPage, MakeGuess, Opponent, Queue, Request,
    SetSecret,
};

pub use crate::game::{
    Guess, InvalidRoomId, Kind, Level, Outcome, Phase, Reason, RoomId, Seat, SeatView, Series,
    UnknownLevel, View,
};

/// The version of the protocol, as `welcome` gives it.
pub const VERSION: u32 = 1;
