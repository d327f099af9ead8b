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
mod message;
mod parse;
mod push;
mod race;
mod record;
mod request;
mod review;
mod solve;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use error::id_in;
pub use error::{Error, ErrorCode};
pub use message::{
    Guessed, Hint, History, HistoryChanged, Identity, Message, Moved, Queued, Reacted, Welcome,
};
pub(crate) use parse::parse_object;
pub(crate) use push::PushInfo;
pub use push::{PushKeys, Subscribe, Unsubscribe, Visibility};
pub use race::{
    CreateRace, Daily, Lock, Play, Played, QueueRace, RaceHint, RaceQueued, Remove, RenameLane,
    Standings,
};
pub(crate) use race::{DailyResults, PartyResults};
pub use record::{
    BotScore, Challenge, GameSkill, MeanGuesses, Missed, OpponentScore, RaceResults, Record,
    RecordQuery, Score,
};
pub use request::{
    AddBot, Create, Dismiss, First, Follow, Hello, HistoryPage, MakeGuess, Opponent, Queue, React,
    Rematch, Rename, Request, SetSecret, TermChanges,
};
pub(crate) use review::{Review, ReviewInProgress, Reviewable, ReviewedGuess, Why};
pub(crate) use solve::{Solve, Solved};
pub(crate) use stats::{GameLengths, Stats};

pub use crate::rooms::duel::{
    GameSummary, Guess, Kind, Outcome, Phase, Proposal, Reaction, Reason, Seat, SeatView, Series,
    Terms, View,
};
pub use crate::rooms::race::{LaneView, RaceKind, RacePhase, RaceSummary, RaceView};
pub use crate::rooms::{InvalidRoomId, Level, RoomId, UnknownLevel};

/// The version of the protocol, as `welcome` gives it.
pub const VERSION: u32 = 2;
