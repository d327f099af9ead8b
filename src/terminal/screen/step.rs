//! Where a key leads.

use crate::terminal::address::PlayerLink;
use crate::terminal::games::Puzzle;
use crate::terminal::room::Race;
use crate::terminal::saved::Profile;
use crate::terminal::words::Lesson;
use crate::terminal::{Mode, RaceMode, Start};

pub enum Step {
    Stay,
    Open(Mode),
    /// As that player, whoever would otherwise play there.
    OpenAs(Profile, Mode),
    /// On a puzzle of the player's own.
    RaceOn(String, RaceMode),
    Games,
    Record,
    Forget,
    Device,
    Adopt(PlayerLink),
    Solver,
    /// Over the page, which goes on beneath it.
    Help(Topic),
    /// From the help, to that page.
    Back,
    Menu,
    /// To the menu, with something to say there.
    Told(String),
    /// The same, once the player of that name has been erased.
    Forgotten(Option<String>, String),
    Quit,
}

/// What the help explains.
pub enum Topic {
    Codes(Lesson),
    /// Another game, before there is a race of it.
    Puzzle(Box<dyn Puzzle>),
    Race(Box<Race>),
}

impl From<Start> for Step {
    fn from(start: Start) -> Self {
        match start {
            Start::Menu => Self::Stay,
            Start::Play(mode) => Self::Open(mode),
            Start::Games | Start::Dismiss(_) => Self::Games,
            Start::Record => Self::Record,
            Start::Forget => Self::Forget,
            Start::Device => Self::Device,
            Start::Adopt(link) => Self::Adopt(link),
        }
    }
}
