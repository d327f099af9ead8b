//! The tables that are alike in both databases, so that one statement serves both.

pub mod daily;
mod keepsakes;
pub mod lists;
mod marks;
pub mod reading;
pub mod reminders;
pub mod results;
pub mod stints;
mod streaks;
pub mod subscriptions;
pub mod waiting;

use super::statement::statement;
use super::{Store, StoreError};
use crate::game::PlayerId;

/// Each table but those of [`results`], with the statement that adds a row of it from its columns in order.
pub const ALL: &[(&str, &str)] = &[
    ("attempts", daily::ADD),
    ("dismissed", lists::DISMISS),
    ("keepsakes", keepsakes::ADD),
    ("racers", lists::ADD_RACER),
    ("reminders", reminders::IMPORT),
    ("stints", stints::ADD),
    ("subscriptions", subscriptions::ADD),
    ("waiting", waiting::ADD),
];

/// Deletes what is kept about the player `$1` apart from their rooms.
const PERSONAL: &[&str] = &[
    "DELETE FROM attempts WHERE player = $1",
    "DELETE FROM marks WHERE player = $1",
    "DELETE FROM recorded WHERE player = $1",
    "DELETE FROM subscriptions WHERE player = $1",
];

impl Store {
    /// The last step of forgetting a player, once no room names them.
    pub async fn forget(&self, player: PlayerId) -> Result<(), StoreError> {
        for sql in PERSONAL {
            self.backend.run(statement!(sql, player)).await?;
        }
        self.backend.shred().await
    }
}
