//! The race: up to fifty lanes, one puzzle, and no turns. It knows no game but as an
//! [`AnyGame`](crate::puzzles::AnyGame).

mod calls;
mod clock;
mod command;
mod day;
mod deadline;
mod dealer;
mod draft;
mod event;
mod lane;
mod listing;
mod marks;
mod opening;
mod play;
mod rerun;
mod reveal;
mod state;
#[cfg(test)]
pub mod tests;
mod view;

pub use command::Command;
pub use day::Day;
pub use deadline::Order;
pub use dealer::Dealer;
pub use draft::{After, Change};
pub use event::{Dealing, Entry, Event, Pace, Setup, Step};
pub use listing::{Attempt, Listing, Member};
pub use opening::{Entrant, MOST_LANES};
pub use rerun::Rerun;
pub use reveal::{Reader, Scene};
pub use state::Race;
pub use view::{LaneView, RaceKind, RacePhase, RaceSummary, RaceView};

use super::{BrokenLog, Level, Moment, Player, PlayerId, Refusal, RoomId, commitment, log};
pub(crate) use crate::puzzles::{Deal, Options};
use crate::puzzles::{Illegal, Position, Standing};
