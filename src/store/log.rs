//! A room's log as it is read back.

use super::StoreError;
use super::row::{Logged, Row};
use crate::rooms::duel::{self, Duel};
use crate::rooms::race::{self, Race};
use crate::rooms::{Entry, Game, PlayerId, RoomId};

/// The end of a room's log.
#[derive(Clone)]
pub struct Log {
    pub(super) room: RoomId,
    /// How many entries come before these.
    pub(super) known: u32,
    pub(super) rows: Vec<Row>,
    /// A bit for each seat or lane that has a connection on another node.
    pub elsewhere: u64,
    /// The players who have taken the room off their lists.
    pub dismissed: Vec<PlayerId>,
}

impl Log {
    pub(super) fn whole(room: RoomId, rows: Vec<Row>) -> Self {
        Self { room, known: 0, rows, elsewhere: 0, dismissed: Vec::new() }
    }

    /// About what it takes in the database, which is what reading and replaying it cost.
    pub fn bytes(&self) -> usize {
        self.rows.iter().map(Row::bytes).sum()
    }

    /// Whether replaying it would hold other rooms up.
    pub fn is_long(&self) -> bool {
        self.bytes() > 32 << 10
    }

    pub fn holds<E: Logged>(&self) -> bool {
        self.rows.first().is_some_and(|row| E::FORMATS.contains(&row.format))
    }

    pub fn entries<E: Logged>(&self) -> Result<Vec<Entry<E>>, StoreError> {
        (self.known + 1..).zip(&self.rows).map(|(seq, row)| row.decode(self.room, seq)).collect()
    }

    /// The game that a whole log adds up to.
    pub fn replay(&self) -> Result<Game, StoreError> {
        Ok(if self.holds::<race::Event>() {
            Game::Race(Box::new(Race::replay(self.room, &self.entries()?)?))
        } else {
            Game::Duel(Box::new(Duel::replay(self.room, &self.entries()?)?))
        })
    }

    /// The players whom a duel's log still names, though they have lost their seat. `forget` cannot
    /// find such a room, so they are erased when they lose the seat. Version 0.1.0 did not do that,
    /// so a migration does it for old rooms.
    pub(super) fn unseated(&self) -> Vec<PlayerId> {
        let entries = self.entries().unwrap_or_default();
        let Ok(duel) = Duel::replay(self.room, &entries) else { return Vec::new() };
        let sat = entries.iter().flat_map(|entry| &entry.events).filter_map(|event| match event {
            duel::Event::Sat(_, player) => player.known_id(),
            _ => None,
        });
        sat.filter(|&player| duel.seat_of(player).is_none()).collect()
    }
}
