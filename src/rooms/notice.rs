//! What a player who is away is to be notified of.

use std::sync::Arc;
use std::time::Duration;

use super::{PlayerId, RoomId};

/// It holds nothing of a secret or a move, since it may be shown on a locked screen.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    pub player: PlayerId,
    pub room: RoomId,
    pub occasion: Occasion,
    /// The time left on the player's clock, if it runs.
    pub within: Option<Duration>,
}

/// With the name of whoever brought it about.
#[derive(Debug, Clone, PartialEq)]
pub enum Occasion {
    Joined(Arc<str>),
    Turn(Arc<str>),
    Challenge(Arc<str>),
    Rematch(Arc<str>),
    Clock,
    /// The opponent has no name here if they are a bot, or have been forgotten.
    Ended(Option<Arc<str>>),
}
