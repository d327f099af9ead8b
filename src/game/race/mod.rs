//! The race: up to fifty lanes, one puzzle, and no turns. Only `contests` knows any puzzle.

mod calls;
mod clock;
mod command;
pub mod contests;
mod day;
mod deadline;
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
pub use contests::{Deal, Options, Track};
pub use day::Day;
pub use deadline::Order;
pub use draft::Change;
pub use event::{Dealing, Entry, Event, Pace, Setup, Step};
pub use listing::{Attempt, Listing};
pub use opening::{Entrant, MOST_LANES};
pub use rerun::Rerun;
pub use reveal::{Reader, Scene};
pub use state::Race;
pub use view::{LaneView, RaceKind, RacePhase, RaceSummary, RaceView};

use super::{
    BrokenLog, Illegal, Level, Moment, Player, PlayerId, Refusal, RoomId, commitment, log,
};
