//! What a room is stored as.

use serde::{Deserialize, Serialize};

use super::Moment;

/// All that one command changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Entry<E> {
    pub at: Moment,
    /// When the room next needs attention, if nobody acts before then.
    pub due: Option<Moment>,
    pub events: Vec<E>,
}

/// A stored log describes no possible game.
#[derive(Debug, thiserror::Error)]
#[error("entry {0} of the log does not follow from those before it")]
pub struct BrokenLog(pub(super) u32);
