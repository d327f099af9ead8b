//! The tables that are alike in both databases, so that one statement serves both.
//!
//! Each file has a type, which the `Store` method of its name gives, and the statements that are
//! committed along with an entry of the log.

pub mod dailies;
pub mod drawn_values;
pub mod lists;
pub mod records;
pub mod reminders;
pub mod results;
pub mod stats;
pub mod subscriptions;

/// What `import` copies row by row, each table with the statement that adds a row from its columns.
/// Records are left behind, to be worked out again.
pub const IMPORTED: &[(&str, &str)] = &[
    ("attempts", dailies::ADD),
    ("dismissed", lists::DISMISS),
    ("drawn_values", drawn_values::ADD),
    ("racers", lists::ADD_RACER),
    ("reminders", reminders::IMPORT),
    ("game_lengths", stats::ADD_LENGTH),
    ("subscriptions", subscriptions::ADD),
    ("waiting", lists::ADD_WAITING),
];

/// Deletes what is kept about the player `$1` apart from their rooms.
pub const PERSONAL: &[&str] = &[
    "DELETE FROM attempts WHERE player = $1",
    "DELETE FROM record_items WHERE player = $1",
    "DELETE FROM recorded WHERE player = $1",
    "DELETE FROM subscriptions WHERE player = $1",
];
