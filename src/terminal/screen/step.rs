//! Where a key leads.

use crate::terminal::games::Puzzle;
use crate::terminal::room::Race;
use crate::terminal::saved::Profile;
use crate::terminal::words::Lesson;
use crate::terminal::{Mode, RaceMode, Start};

pub enum Step {
    Stay,
    /// To where the command line can lead too.
    Start(Start),
    /// As that player, whoever would otherwise play there.
    OpenAs(Profile, Mode),
    /// On a puzzle of the player's own.
    RaceOn(String, RaceMode),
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
