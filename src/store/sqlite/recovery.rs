//! Finding the backlog again after a crash, from the commits that the table `backlog` lists.

use std::collections::{BTreeMap, HashMap};

use rusqlite::{Connection, Result};

use super::backlog::{Head, Seats, Unsaved, WINDOW, last_id};
use super::columns::{Code, log_row};
use super::damage::{self, tolerate};
use super::read;
use crate::rooms::{Moment, RoomId};
use crate::store::Log;

/// What a file of any schema held unsaved when its server stopped.
#[derive(Default)]
pub struct Recovered {
    pub unsaved: HashMap<RoomId, Unsaved>,
    /// The game time to go on from.
    pub time: Moment,
}

impl Recovered {
    /// Damage is passed over, and leaves unreadable the games whose last entries it took.
    pub fn read(connection: &Connection) -> Result<Self> {
        let saved = connection.query_row("SELECT game_time FROM clock", [], |row| row.get(0))?;
        let mut this = Self { time: saved, ..Self::default() };
        let (Some(since), mut expected) = expected_rows(connection)? else { return Ok(this) };
        let found = this.follow_log(connection, since, &mut expected)?;
        for (tail, room) in expected {
            tolerate(this.end_in_hole(connection, room, tail, since))?;
        }
        for (&room, Unsaved { head, seats, .. }) in &mut this.unsaved {
            if seats.is_some() {
                let rows = tolerate(read::chain(connection, *head, 0))?.unwrap_or_default();
                match Log::whole(room, rows).replay() {
                    Ok(game) => *seats = Some(Seats::of(&game)),
                    Err(_) => *seats = seats.filter(|_| !is_saved(connection, head.id)),
                }
            }
        }
        // Take the time only from an intact row. A damaged one could run out every clock at once.
        for (tail, room) in found.into_iter().rev() {
            if let Some(at) = tolerate(time_if_intact(connection, tail, room))?.flatten() {
                this.time = saved.max(at);
                break;
            }
        }
        Ok(this)
    }

    /// Moves heads along the rows from `since` on. Returns those rows, and takes them out of
    /// `expected`. A room's seats are left blank if they need to be worked out.
    fn follow_log(
        &mut self,
        connection: &Connection,
        since: i64,
        expected: &mut BTreeMap<i64, RoomId>,
    ) -> Result<Vec<(i64, RoomId)>> {
        let code = if connection.column_exists(None, "log", "code")? { "code" } else { "NULL" };
        // By id, each room's code and the last row that it is known to have.
        let mut rooms: HashMap<i64, (RoomId, i64)> = HashMap::new();
        let mut found = Vec::new();
        damage::scan(connection, "log", &format!("room, seq, due_at, {code}"), since, |row| {
            let (tail, id, seq, due, code): (i64, i64, _, _, Option<Code>) = row.try_into()?;
            let known = match rooms.get(&id) {
                Some(&known) => Some(known),
                None => Head::by_id(connection, id)?.map(|(room, head)| (room, head.tail)),
            };
            let new =
                code.map(|Code(room)| (room, 0)).filter(|it| !self.unsaved.contains_key(&it.0));
            let Some((room, last)) = known.or(new) else { return Ok(()) };
            // Where the log and `backlog` disagree, the checksum tells which is damaged.
            if expected.get(&tail).is_some_and(|&other| other != room)
                && time_if_intact(connection, tail, room)?.is_none()
            {
                return Ok(());
            }
            expected.remove(&tail);
            found.push((tail, room));
            rooms.insert(id, (room, last.max(tail)));
            if tail > last {
                self.advance(room, Head { id, tail, seq, due }, code.is_some(), since);
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// Handles a row that was committed but cannot be found. If it was the room's last, the head
    /// still points to it. The game is then unreadable, which is better than silently losing a
    /// move.
    fn end_in_hole(
        &mut self,
        connection: &Connection,
        room: RoomId,
        tail: i64,
        since: i64,
    ) -> Result<()> {
        let known = match self.unsaved.get(&room) {
            Some(unsaved) => Some(unsaved.head),
            None => Head::by_code(connection, room)?,
        };
        let (id, seq) = match known {
            Some(head) if head.tail >= tail => return Ok(()),
            Some(head) => (head.id, head.seq.saturating_add(1)),
            None => {
                let ids = self.unsaved.values().map(|it| it.head.id);
                (ids.fold(last_id(connection, "rooms")?, i64::max).saturating_add(1), 1)
            }
        };
        tracing::error!(%room, "the last entry of a room is lost, as the database file is damaged");
        self.advance(room, Head { id, tail, seq, due: None }, known.is_none(), since);
        Ok(())
    }

    fn advance(&mut self, room: RoomId, head: Head, is_reseated: bool, since: i64) {
        let earlier = self.unsaved.get(&room).and_then(|it| it.seats);
        let seats = earlier.or(is_reseated.then(Seats::default));
        self.unsaved.insert(room, Unsaved { head, seats, since, is_stuck: false });
    }
}

/// The first row of the log that `rooms` may lack, and the room of each row from there on as far as
/// `backlog` tells. Older schemas have no such table.
fn expected_rows(connection: &Connection) -> Result<(Option<i64>, BTreeMap<i64, RoomId>)> {
    let (mut since, mut expected) = (None, BTreeMap::new());
    let is_whole = connection.table_exists(None, "backlog")?
        && damage::scan(connection, "backlog", "codes", i64::MIN, |row| {
            let (first, codes): (i64, String) = row.try_into()?;
            since.get_or_insert(first);
            for (code, place) in codes.as_bytes().chunks(Code::LENGTH).zip(0..) {
                let Code(room) = Code::read(code).ok_or_else(|| damage::found("a bad code"))?;
                expected.insert(first.saturating_add(place), room);
            }
            Ok(())
        })?;
    if !is_whole {
        let window = tolerate(last_id(connection, "log"))?.unwrap_or(0) - WINDOW;
        since = Some(since.map_or(window, |since| since.min(window)));
    }
    Ok((since, expected))
}

fn is_saved(connection: &Connection, id: i64) -> bool {
    !matches!(Head::by_id(connection, id), Ok(None))
}

fn time_if_intact(connection: &Connection, id: i64, room: RoomId) -> Result<Option<Moment>> {
    let row = connection.query_row("SELECT * FROM log WHERE id = ?", [id], log_row)?;
    Ok(row.is_intact(room).then_some(row.at))
}
