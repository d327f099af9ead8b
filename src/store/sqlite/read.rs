use rusqlite::{Connection, Result};

use super::Db;
use super::columns::{Text, log_row};
use super::damage::{self, tolerate};
use super::heads::Head;
use crate::game::duel::Tally;
use crate::game::{Moment, PlayerId, RoomId};
use crate::store::Shelf;
use crate::store::row::Row;
use crate::store::statement::Datum;
use crate::store::tally;

/// The rows of the room `?3`, from the tail `?1` back to just after the `seq` `?2`. Ids must fall
/// along a chain, so that even a damaged one ends.
pub const CHAIN: &str = "
    WITH RECURSIVE chain AS (
        SELECT * FROM log WHERE id = ?1 AND seq > ?2 AND room = ?3
        UNION ALL
        SELECT log.* FROM chain JOIN log ON log.id = chain.previous
        WHERE log.id < chain.id AND log.room = ?3 AND log.seq > ?2
    )";

/// A row of `rooms`, as another database needs it.
pub struct Room {
    pub id: i64,
    pub code: RoomId,
    pub finished_at: Option<i64>,
    pub players: [Option<PlayerId>; 2],
}

impl Db {
    /// Finds the heads that were not saved, and returns the game time to resume from.
    pub fn recover(&mut self) -> Result<Moment> {
        self.parts()?;
        let saved =
            self.connection.query_row("SELECT game_time FROM clock", [], |row| row.get(0))?;
        // A damaged time could run out every clock at once.
        let mut select = self.connection.prepare("SELECT * FROM log ORDER BY id DESC LIMIT 100")?;
        let times = select.query_map([], |found| {
            let (row, room) = (log_row(found)?, Head::saved(&self.connection, found.get("room")?)?);
            Ok(room.filter(|&(room, _)| row.is_intact(room)).map(|_| row.at))
        })?;
        let latest =
            times.filter_map(|time| tolerate(time).map(Option::flatten).transpose()).next();
        Ok(latest.transpose()?.map_or(saved, |latest| latest.max(saved)))
    }

    pub fn load(&mut self, room: RoomId, known: u32) -> Result<Option<Vec<Row>>> {
        let head = self.mending(|db| {
            let (connection, heads) = db.parts()?;
            heads.get(connection, room)
        })?;
        head.map(|head| chain(&self.connection, head, known)).transpose()
    }

    pub fn deadlines(&mut self, limit: usize) -> Result<Vec<(Moment, RoomId)>> {
        self.parts()?;
        let is_saved = |db: &Self, room| !db.heads.as_ref().is_some_and(|it| it.is_unsaved(room));
        let saved = self.lowest("due_at", limit, is_saved)?;
        let mut earliest: Vec<_> =
            saved.into_iter().map(|(due, room)| (Moment(due), room)).collect();
        let unsaved = self.heads.iter().flat_map(|heads| heads.unsaved());
        let movable = unsaved.filter(|(room, _)| !self.stuck.contains(room));
        earliest.extend(movable.filter_map(|(room, head)| Some((head.due?, room))));
        earliest.sort_unstable();
        earliest.truncate(limit);
        Ok(earliest)
    }

    /// The wanted rooms that come first by an indexed column, with their values in it. Damaged ones
    /// are left out, or they would stay first for ever.
    pub(super) fn lowest(
        &mut self,
        column: &str,
        limit: usize,
        is_wanted: impl Fn(&Self, RoomId) -> bool,
    ) -> Result<Vec<(i64, RoomId)>> {
        let counts = |db: &Self, room| !db.stuck.contains(&room) && is_wanted(db, room);
        let by_index = self.mending(|db| {
            let sql = format!("SELECT id FROM rooms WHERE {column} IS NOT NULL ORDER BY {column}");
            let mut index = db.connection.prepare_cached(&sql)?;
            let sql = format!("SELECT {column}, code FROM rooms WHERE id = ?");
            let mut table = db.connection.prepare_cached(&sql)?;
            let (mut ids, mut found) = (index.query([])?, Vec::new());
            while found.len() < limit
                && let Some(id) = ids.next()?
            {
                let row = tolerate(table.query_row([id.get::<_, i64>(0)?], |row| row.try_into()))?;
                let row = row.map(|(value, Text(room))| (value, room));
                found.extend(row.filter(|&(_, room)| counts(db, room)));
            }
            Ok(found)
        });
        if let Some(found) = tolerate(by_index)? {
            return Ok(found);
        }
        let mut found = Vec::new();
        damage::scan(&self.connection, "rooms", &format!("{column}, code"), 0, |row| {
            let (_, value, Text(room)): (i64, Option<i64>, _) = row.try_into()?;
            found.extend(value.filter(|_| counts(self, room)).map(|value| (value, room)));
            Ok(())
        })?;
        found.sort_unstable();
        found.truncate(limit);
        Ok(found)
    }

    pub fn tallies(&self) -> Result<Vec<Tally>> {
        (self.connection.prepare_cached(tally::SELECT)?)
            .query_map([], |row| {
                let (level, rules, a, b, c, d, e, f): (String, String, _, _, _, _, _, _) =
                    row.try_into()?;
                tally::from_columns(&level, &rules, [a, b, c, d, e, f])
                    .ok_or_else(|| damage::found("a tally cannot be read"))
            })?
            .filter_map(|tally| tolerate(tally).transpose())
            .collect()
    }

    /// The next rows of a table after the rowid `after`, each with its rowid.
    pub fn rows(&self, table: &str, after: i64, limit: u32) -> Result<Vec<(i64, Vec<Datum>)>> {
        let sql = format!("SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?");
        let mut select = self.connection.prepare_cached(&sql)?;
        let width = select.column_count();
        let values = |row: &rusqlite::Row| (1..width).map(|at| row.get(at)).collect::<Result<_>>();
        select.query_map((after, limit), |row| Ok((row.get(0)?, values(row)?)))?.collect()
    }

    /// The next rooms after the one with the id `after`, oldest first.
    pub fn rooms(&self, after: i64, limit: u32) -> Result<Vec<Room>> {
        let sql = "SELECT id, code, finished_at, host, guest FROM rooms WHERE id > ? LIMIT ?";
        (self.connection.prepare_cached(sql)?)
            .query_map((after, limit), |row| {
                let (id, Text(code), finished_at, host, guest) = row.try_into()?;
                let players = [host, guest].map(|player: Option<_>| player.map(PlayerId));
                Ok(Room { id, code, finished_at, players })
            })?
            .collect()
    }
}

pub fn rooms_of(
    connection: &Connection,
    player: PlayerId,
    shelf: Shelf,
    offset: u32,
    limit: u32,
) -> Result<Vec<RoomId>> {
    // This reads only indexes, so that a damaged page of rooms costs no more than the rooms on it.
    let mut own = connection.prepare_cached(
        "SELECT id FROM rooms WHERE host = ?1 AND (finished_at IS NULL) = ?2 UNION ALL
         SELECT id FROM rooms WHERE guest = ?1 AND (finished_at IS NULL) = ?2 ORDER BY id DESC",
    )?;
    let mut hidden =
        connection.prepare_cached("SELECT 1 FROM dismissed WHERE room = ?1 AND player = ?2")?;
    let mut listed = |id: Result<i64>| -> Result<Option<RoomId>> {
        let Some((room, _)) = tolerate(Head::saved(connection, id?))?.flatten() else {
            return Ok(None);
        };
        Ok((!hidden.exists((room.as_str(), player.0))?).then_some(room))
    };
    let ids = own.query_map((player.0, shelf == Shelf::Unfinished), |row| row.get(0))?;
    ids.filter_map(|id| listed(id).transpose()).skip(offset as usize).take(limit as usize).collect()
}

/// A room's rows after the first `known`, oldest first.
pub fn chain(connection: &Connection, head: Head, known: u32) -> Result<Vec<Row>> {
    let mut rows = (connection.prepare_cached(&format!("{CHAIN} SELECT * FROM chain"))?)
        .query_map((head.tail, known, head.id), log_row)?
        .collect::<Result<Vec<_>>>()?;
    rows.reverse();
    if rows.last().map_or(known == 0 || known < head.seq, |last| last.seq != head.seq) {
        return Err(damage::found("the last entry of the log is missing"));
    }
    Ok(rows)
}
