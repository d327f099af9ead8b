//! Entries as both databases hold them.

use super::StoreError;
use crate::game::{Change, Entry, Listing, Moment, RoomId};

/// The version of the JSON in [`Row::events`].
const FORMAT: i32 = 1;

/// One row of the log.
#[derive(Clone)]
pub struct Row {
    pub seq: u32,
    pub at: Moment,
    pub due: Option<Moment>,
    pub format: i32,
    pub events: String,
}

/// A row to add to a room's log. With `seq` 1 it creates the room.
pub struct Append {
    pub room: RoomId,
    pub row: Row,
    pub listing: Option<Listing>,
}

/// What is stored whole or not at all.
pub struct Write {
    pub appends: Vec<Append>,
    /// The queue tickets that the first append's room is opened for.
    pub tickets: Vec<i64>,
}

impl Write {
    pub fn new(change: &Change, tickets: Vec<i64>) -> Self {
        let append = |change: &Change| Append {
            room: change.after.room(),
            row: Row::encode(change.after.seq(), &change.entry),
            listing: change.listing,
        };
        let appends = [change].into_iter().chain(change.successor.as_deref()).map(append).collect();
        Self { appends, tickets }
    }
}

impl Append {
    /// Whether this comes right after a room's last row; `None` is a room that does not exist.
    pub fn follows(&self, last_seq: Option<u32>) -> bool {
        self.row.seq - 1 == last_seq.unwrap_or(0)
    }
}

impl Row {
    fn encode(seq: u32, entry: &Entry) -> Self {
        let events = serde_json::to_string(&entry.events).expect("events are plain data");
        Self { seq, at: entry.at, due: entry.due, format: FORMAT, events }
    }

    /// Reads the row, which should be number `seq` of its room.
    pub fn decode(&self, seq: u32) -> Result<Entry, StoreError> {
        let unreadable =
            |why: &str| StoreError::Unreadable(format!("entry {seq} of the log {why}"));
        if self.seq != seq {
            return Err(unreadable("is missing"));
        } else if self.format != FORMAT {
            return Err(unreadable(&format!("has the unknown format {}", self.format)));
        }
        // Serde's own message may quote a secret.
        let events = serde_json::from_str(&self.events).map_err(|_| unreadable("is damaged"))?;
        Ok(Entry { at: self.at, due: self.due, events })
    }
}
