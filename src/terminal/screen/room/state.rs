//! What a room's page holds beyond the session, and what its keys can do.

use std::cell::Cell;

use crate::protocol::{Request, Terms};
use crate::terminal::ui::{Key, Scroll, Stepper};

/// What the keys go to.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Focus {
    #[default]
    Game,
    Name,
    Review,
    /// At one guess of the review.
    CloserLook,
    Share,
    /// It awaits a yes, as `Finish` and `Remove` do.
    Resign,
    /// A duel's notes, and its message for a friend who is away.
    Notes,
    Reminder,
    /// The choice of a duel's reaction.
    React,
    /// The settings that are about to be proposed for a rematch.
    Propose(Terms),
    /// A race's list of lanes. The chosen one is kept by its number, since the order changes.
    Lanes(usize),
    Remove(usize),
    Finish,
    Invitation,
    Solution,
}

pub enum Action {
    Ask(Request),
    Focus(Focus),
    AddBot,
    Requeue,
    Rename,
    /// The key is passed to whatever has the focus.
    Pass,
    Submit,
    Roll,
    HideSecret,
    Mute,
    Autoplay,
    Accept,
    AwaitNextRound,
    Watch,
    Help,
    Games,
    Menu,
    Quit,
}

/// A key, the key of its label, and what it does. One list gives the keys and the bottom line.
pub type Binding = (Key, &'static str, Action);

pub fn ask(letter: char, label: &'static str, request: Request) -> Binding {
    (Key::Char(letter), label, Action::Ask(request))
}

pub fn focus(letter: char, label: &'static str, focus: Focus) -> Binding {
    (Key::Char(letter), label, Action::Focus(focus))
}

pub fn back(label: &'static str) -> Binding {
    (Key::Esc, label, Action::Focus(Focus::Game))
}

#[derive(Default)]
pub struct State {
    pub focus: Focus,
    /// While it is being typed.
    pub name: String,
    /// A duel's code, while it is being typed.
    pub draft: String,
    pub hides_secret: bool,
    /// Lines back from a duel's latest guess, or down from the top of a text.
    pub scroll: Scroll,
    /// How many lanes stand in a column of the list, as it was last painted.
    pub column: Cell<usize>,
    /// While a race's solution is stepped through.
    pub stepper: Option<Stepper>,
}
