//! Where each room's chain ends.
//!
//! Updating `rooms` for every guess would scatter writes over the file. So recent heads are kept
//! here instead, and saved only with a new listing or once they are [`WINDOW`] rows old. After a
//! crash, reading that many rows from the end of the log finds them all again.

use std::collections::{BTreeMap, HashMap};

use rusqlite::{Connection, OptionalExtension, Result};

use super::read::Text;
use crate::game::{Moment, RoomId};

/// Part of the file format: a later version may read further back, but not less far.
pub const WINDOW: i64 = 50_000;

#[derive(Clone, Copy)]
pub struct Head {
    /// The row in `rooms`.
    pub id: i64,
    /// The last row in `log`.
    pub tail: i64,
    pub seq: u32,
    pub due: Option<Moment>,
}

/// The heads that `rooms` does not have yet.
#[derive(Default)]
pub struct Heads {
    /// With each, the first row of the log that `rooms` does not cover.
    unsaved: HashMap<RoomId, (Head, i64)>,
    by_age: BTreeMap<i64, RoomId>,
}

impl Heads {
    pub fn recover(connection: &Connection) -> Result<Self> {
        let mut heads = Self::default();
        let mut select = connection.prepare(
            "SELECT rooms.code, rooms.id, log.id, log.seq, log.due_at
             FROM log CROSS JOIN rooms ON rooms.id = log.room
             WHERE log.id > (SELECT max(id) FROM log) - ? AND log.id > rooms.tail
             ORDER BY log.id",
        )?;
        for row in select.query_map([WINDOW], |row| row.try_into())? {
            let (Text(room), id, tail, seq, due) = row?;
            heads.advance(room, Head { id, tail, seq, due });
        }
        Ok(heads)
    }

    pub fn get(&self, connection: &Connection, room: RoomId) -> Result<Option<Head>> {
        if let Some(&(head, _)) = self.unsaved.get(&room) {
            return Ok(Some(head));
        }
        let saved = connection
            .prepare_cached("SELECT id, tail, seq, due_at FROM rooms WHERE code = ?")?
            .query_row([room.as_str()], |row| row.try_into());
        Ok(saved.optional()?.map(|(id, tail, seq, due)| Head { id, tail, seq, due }))
    }

    /// Notes a head that `rooms` is not told of.
    pub fn advance(&mut self, room: RoomId, head: Head) {
        let entry = self.unsaved.entry(room).or_insert_with(|| {
            self.by_age.insert(head.tail, room);
            (head, head.tail)
        });
        entry.0 = head;
    }

    /// Notes that `rooms` is right about `room`.
    pub fn forget(&mut self, room: RoomId) {
        if let Some((_, since)) = self.unsaved.remove(&room) {
            self.by_age.remove(&since);
        }
    }

    /// Saves the heads that recovery would miss now that the log ends at `newest`.
    pub fn save_old(&mut self, connection: &Connection, newest: i64) -> Result<()> {
        while let Some(oldest) = self.by_age.first_entry().filter(|e| *e.key() <= newest - WINDOW) {
            if let Some((head, _)) = self.unsaved.remove(&oldest.remove()) {
                connection
                    .prepare_cached("UPDATE rooms SET tail = ?, seq = ?, due_at = ? WHERE id = ?")?
                    .execute((head.tail, head.seq, head.due, head.id))?;
            }
        }
        Ok(())
    }

    pub fn is_unsaved(&self, room: RoomId) -> bool {
        self.unsaved.contains_key(&room)
    }

    pub fn unsaved_deadlines(&self) -> impl Iterator<Item = (Moment, RoomId)> {
        self.unsaved.iter().filter_map(|(&room, (head, _))| Some((head.due?, room)))
    }
}
