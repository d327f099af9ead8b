//! Queries, which any connection can run.

use std::cmp::Reverse;
use std::collections::HashMap;

use rusqlite::{Connection, Result};

use super::backlog::{Backlog, Head};
use super::columns::{Code, log_row};
use super::damage::{self, tolerate};
use crate::rooms::{Moment, PlayerId, RoomId};
use crate::store::row::Row;
use crate::store::{List, Log};

/// A statement about `chain`: the rows of the room `?3`, from the tail `?1` back to just after the
/// `seq` `?2`. Ids must fall along a chain, so that even a damaged one ends.
macro_rules! with_chain {
    ($rest:literal) => {
        concat!(
            "WITH RECURSIVE chain AS (
                 SELECT * FROM log WHERE id = ?1 AND seq > ?2 AND room = ?3
                 UNION ALL
                 SELECT log.* FROM chain JOIN log ON log.id = chain.previous
                 WHERE log.id < chain.id AND log.room = ?3 AND log.seq > ?2
             ) ",
            $rest
        )
    };
}
pub(super) use with_chain;

/// A room's rows after the first `known`, oldest first.
pub fn chain(connection: &Connection, head: Head, known: u32) -> Result<Vec<Row>> {
    let mut rows = (connection.prepare_cached(with_chain!("SELECT * FROM chain"))?)
        .query_map((head.tail, known, head.id), log_row)?
        .collect::<Result<Vec<_>>>()?;
    rows.reverse();
    if rows.last().map_or(known == 0 || known < head.seq, |last| last.seq != head.seq) {
        return Err(damage::found("the last entry of the log is missing"));
    }
    Ok(rows)
}

/// None if the room was purged after its head had been looked up.
pub fn log(
    connection: &Connection,
    backlog: &Backlog,
    (room, head): (RoomId, Head),
    known: u32,
) -> Result<Option<Log>> {
    let rows = match chain(connection, head, known) {
        Err(_) if backlog.head(connection, room)?.is_none() => return Ok(None),
        rows => rows?,
    };
    let mut select = connection.prepare_cached("SELECT player FROM dismissed WHERE room = ?")?;
    let dismissed = select.query_map([room.as_str()], |row| row.get(0).map(PlayerId));
    // Damage there costs no game.
    let dismissed = tolerate(dismissed.and_then(Iterator::collect))?.unwrap_or_default();
    Ok(Some(Log { room, known, rows, elsewhere: 0, dismissed }))
}

pub fn duels_of(
    connection: &Connection,
    backlog: &Backlog,
    player: PlayerId,
    list: List,
    offset: u32,
    limit: u32,
) -> Result<Vec<RoomId>> {
    let (is_finished, wanted) = (list == List::Finished, offset as usize + limit as usize);
    let mut dismissed =
        connection.prepare_cached("SELECT 1 FROM dismissed WHERE room = ? AND player = ?")?;
    let mut is_listed = |room: RoomId| dismissed.exists((room.as_str(), player.0)).map(|it| !it);

    let unsaved = backlog.select(|it| it.seats_player(player));
    let unsaved: HashMap<_, _> = unsaved.into_iter().collect();
    // This reads only indexes, so that a damaged page of rooms costs no more than the rooms on it.
    let mut own = connection.prepare_cached(
        "SELECT id FROM rooms WHERE host = ?1 AND (finished_at IS NULL) = ?2 UNION ALL
         SELECT id FROM rooms WHERE guest = ?1 AND (finished_at IS NULL) = ?2 ORDER BY id DESC",
    )?;
    let (mut ids, mut found) = (own.query((player.0, !is_finished))?, Vec::new());
    while found.len() < wanted
        && let Some(id) = ids.next()?
    {
        if let Some((room, head)) = tolerate(Head::by_id(connection, id.get(0)?))?.flatten()
            && !unsaved.contains_key(&room)
            && is_listed(room)?
        {
            found.push((head.id, room));
        }
    }
    for (room, it) in unsaved {
        if it.is_finished() == is_finished && is_listed(room)? {
            found.push((it.head.id, room));
        }
    }
    found.sort_unstable_by_key(|&(id, _)| Reverse(id));
    Ok(found.into_iter().take(wanted).skip(offset as usize).map(|(_, room)| room).collect())
}

/// How to find the rooms that come first by a column.
#[derive(Clone, Copy)]
pub enum Search {
    Index,
    /// For when the index is damaged beyond mending.
    Table,
}

impl Search {
    /// The first wanted rooms, with their values in `column`. Damaged ones are left out, or they
    /// would stay first for ever.
    pub fn lowest(
        self,
        connection: &Connection,
        column: &str,
        limit: usize,
        is_wanted: impl Fn(RoomId) -> bool,
    ) -> Result<Vec<(i64, RoomId)>> {
        let mut found = Vec::new();
        if let Self::Table = self {
            damage::scan(connection, "rooms", &format!("{column}, code"), 0, |row| {
                let (_, value, Code(room)): (i64, Option<i64>, _) = row.try_into()?;
                found.extend(value.filter(|_| is_wanted(room)).map(|value| (value, room)));
                Ok(())
            })?;
            found.sort_unstable();
            found.truncate(limit);
            return Ok(found);
        }
        let sql = format!("SELECT id FROM rooms WHERE {column} IS NOT NULL ORDER BY {column}");
        let mut index = connection.prepare_cached(&sql)?;
        let sql = format!("SELECT {column}, code FROM rooms WHERE id = ?");
        let mut table = connection.prepare_cached(&sql)?;
        let mut ids = index.query([])?;
        while found.len() < limit
            && let Some(id) = ids.next()?
        {
            let row = tolerate(table.query_row([id.get::<_, i64>(0)?], |row| row.try_into()))?;
            let row = row.map(|(value, Code(room))| (value, room));
            found.extend(row.filter(|&(_, room)| is_wanted(room)));
        }
        Ok(found)
    }
}

pub fn deadlines(
    connection: &Connection,
    backlog: &Backlog,
    search: Search,
    limit: usize,
) -> Result<Vec<(Moment, RoomId)>> {
    let newer: HashMap<RoomId, Option<Moment>> = {
        let rooms = backlog.lock();
        let unsaved = rooms.unsaved.iter().map(|(&room, it)| (room, it.head.due));
        unsaved.chain(rooms.frozen.iter().map(|&room| (room, None))).collect()
    };
    let saved = search.lowest(connection, "due_at", limit, |room| !newer.contains_key(&room))?;
    let mut earliest: Vec<_> = saved.into_iter().map(|(due, room)| (Moment(due), room)).collect();
    earliest.extend(newer.into_iter().filter_map(|(room, due)| Some((due?, room))));
    earliest.sort_unstable();
    earliest.truncate(limit);
    Ok(earliest)
}
