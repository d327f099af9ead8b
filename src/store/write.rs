//! From a game's change to what the database is to do.

use std::sync::Arc;

use super::row::Row;
use super::statement::Statement;
use super::tables::{dailies, lists, stats};
use crate::rooms::duel::Listing;
use crate::rooms::{PlayerId, RoomId, duel, race};

/// About what a row of a list takes, with its indexes.
const BYTES_PER_STATEMENT: usize = 400;

/// A row to add to a room's log. With `seq` 1 it creates the room.
pub struct Append {
    pub room: RoomId,
    pub row: Row,
    /// A race is listed as a duel with nobody in its seats.
    pub listing: Option<Listing>,
    /// A player to be erased from the room's earlier rows.
    pub erases: Option<PlayerId>,
    /// To be run once the row is in.
    pub statements: Vec<Statement>,
}

/// Changes that are stored all together or not at all.
#[derive(Clone)]
pub struct Write {
    pub appends: Arc<[Append]>,
    /// The queue tickets that the first append's room is opened for.
    pub tickets: Vec<i64>,
}

impl Write {
    pub fn claiming(self, tickets: Vec<i64>) -> Self {
        Self { tickets, ..self }
    }

    /// About what it adds to the database.
    pub fn bytes(&self) -> usize {
        let bytes = |it: &Append| it.row.bytes() + BYTES_PER_STATEMENT * it.statements.len();
        self.appends.iter().map(bytes).sum()
    }

    fn of<C>(change: &C, successor: Option<&C>, append: fn(&C) -> Append) -> Self {
        Self {
            appends: [change].into_iter().chain(successor).map(append).collect(),
            tickets: vec![],
        }
    }
}

impl From<&duel::Change> for Write {
    fn from(change: &duel::Change) -> Self {
        Self::of(change, change.successor.as_deref(), |change| {
            let (room, listing) = (change.after.room(), change.listing);
            let length = listing.and_then(|it| Some(stats::add_length(&it.tally?, it.length?)));
            let row = Row::encode(room, change.after.seq(), &change.entry);
            let awaited = change.awaited.into_iter().flat_map(|it| lists::set_waiting(room, it));
            Append::new(room, row, listing, change.erases, awaited.chain(length))
        })
    }
}

impl From<&race::Change> for Write {
    fn from(change: &race::Change) -> Self {
        Self::of(change, change.successor.as_deref(), |change| {
            let (room, listing) = (change.room, change.listing.as_ref());
            let racers = listing.into_iter().flat_map(|it| lists::relist(room, change.seq, it));
            let attempt = listing.and_then(|it| it.attempt.as_ref()).map(dailies::add);
            let unseated = listing.map(|&race::Listing { finished, .. }| Listing {
                players: [None; 2],
                finished,
                tally: None,
                length: None,
            });
            let row = Row::encode(room, change.seq, &change.entry);
            Append::new(room, row, unseated, change.erases, racers.chain(attempt))
        })
    }
}

impl Append {
    fn new(
        room: RoomId,
        row: Row,
        listing: Option<Listing>,
        erases: Option<PlayerId>,
        statements: impl IntoIterator<Item = Statement>,
    ) -> Self {
        let seq = row.seq;
        let unlisted = erases.into_iter().flat_map(|player| lists::unlist(room, seq, player));
        Self {
            room,
            row,
            listing,
            erases,
            statements: statements.into_iter().chain(unlisted).collect(),
        }
    }

    /// Whether it changes nothing but the log and its room's own row.
    pub fn is_plain(&self) -> bool {
        self.statements.is_empty()
            && self.erases.is_none()
            && self.listing.is_none_or(|it| it.tally.is_none())
    }

    /// Whether this comes right after a room's last row; `None` is a room that does not exist.
    pub fn follows(&self, last_seq: Option<u32>) -> bool {
        self.row.seq - 1 == last_seq.unwrap_or(0)
    }
}
