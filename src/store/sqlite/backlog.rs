//! What the log holds and the table `rooms` does not have yet.
//!
//! Updating `rooms` and its indexes would scatter a commit over the file. So a commit only appends,
//! and rooms wait here to be saved many at a time. Readers look here first. After a crash all of
//! this is found again from the commits that the table `backlog` lists.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OptionalExtension, Result};

use super::columns::{Code, log_row};
use super::damage::{self, tolerate};
use super::read;
use crate::game::duel::{Phase, Seat};
use crate::game::{Game, Moment, PlayerId, RoomId};
use crate::store::{Log, unix_seconds};

/// No room waits for more rows of the log than this, which bounds both memory and start-up.
pub const WINDOW: i64 = 50_000;

/// Where a room's chain of rows ends.
#[derive(Clone, Copy)]
pub struct Head {
    /// The row in `rooms`.
    pub id: i64,
    /// The last row in `log`.
    pub tail: i64,
    pub seq: u32,
    pub due: Option<Moment>,
}

impl Head {
    /// What `rooms` has in the row `id`.
    pub fn by_id(connection: &Connection, id: i64) -> Result<Option<(RoomId, Self)>> {
        let saved = connection
            .prepare_cached("SELECT code, tail, seq, due_at FROM rooms WHERE id = ?")?
            .query_row([id], |row| row.try_into());
        Ok(saved
            .optional()?
            .map(|(Code(room), tail, seq, due)| (room, Self { id, tail, seq, due })))
    }

    /// What `rooms` has for `room`.
    pub fn by_code(connection: &Connection, room: RoomId) -> Result<Option<Self>> {
        let listed = connection
            .prepare_cached("SELECT id FROM rooms WHERE code = ?")?
            .query_row([room.as_str()], |row| row.get(0));
        let Some(id) = listed.optional()? else { return Ok(None) };
        match Self::by_id(connection, id)? {
            Some((code, head)) if code == room => Ok(Some(head)),
            _ => Err(damage::found("the index of codes leads to another room")),
        }
    }
}

/// What a room is listed by. A race has nobody in its seats.
#[derive(Clone, Copy, Default)]
pub struct Seats {
    pub players: [Option<PlayerId>; 2],
    pub finished_at: Option<i64>,
}

impl Seats {
    pub fn new(players: [Option<PlayerId>; 2], is_finished: bool) -> Self {
        Self { players, finished_at: is_finished.then(|| unix_seconds() as i64) }
    }

    pub fn of(game: &Game) -> Self {
        match game {
            Game::Duel(duel) => Self::new(
                Seat::BOTH.map(|seat| duel.player_in(seat)),
                duel.phase() == Phase::Finished,
            ),
            Game::Race(race) => Self::new([None; 2], race.listing().finished),
        }
    }
}

/// A room that `rooms` is behind on, or lacks.
#[derive(Clone, Copy)]
pub struct Unsaved {
    pub head: Head,
    /// None if `rooms` has them right.
    pub seats: Option<Seats>,
    /// The first commit that `rooms` lacks, by its id in `backlog`.
    pub since: i64,
    /// Damage kept it from being saved, so it is not tried again.
    pub is_stuck: bool,
}

impl Unsaved {
    pub fn is_finished(&self) -> bool {
        self.seats.is_some_and(|seats| seats.finished_at.is_some())
    }

    pub fn seats_player(&self, player: PlayerId) -> bool {
        self.seats.is_some_and(|seats| seats.players.contains(&Some(player)))
    }

    pub fn save(&self, connection: &Connection, room: RoomId) -> Result<()> {
        let Head { id, tail, seq, due } = self.head;
        let Some(Seats { players, finished_at }) = self.seats else {
            let sql = "UPDATE rooms SET tail = ?, seq = ?, due_at = ? WHERE id = ?";
            return connection.prepare_cached(sql)?.execute((tail, seq, due, id)).map(drop);
        };
        let sql = "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                   ON CONFLICT (code) DO UPDATE SET tail = ?3, seq = ?4, due_at = ?5,
                   finished_at = coalesce(finished_at, ?6), host = ?7, guest = ?8";
        let [host, guest] = players.map(|player| player.map(|id| id.0));
        let values = (id, room.as_str(), tail, seq, due, finished_at, host, guest);
        connection.prepare_cached(sql)?.execute(values)?;
        // These rows cost scattered pages, so only those who have asked for their record get them.
        let sql = "INSERT INTO results (room, player, seq)
                   SELECT ?1, player, 0 FROM recorded WHERE player = ?2 ON CONFLICT DO NOTHING";
        for player in [host, guest].into_iter().flatten().filter(|_| finished_at.is_some()) {
            connection.prepare_cached(sql)?.execute((room.as_str(), player))?;
        }
        Ok(())
    }
}

/// The writer changes it just after each commit. So a reader who looks here and then in the file
/// misses nothing that was committed before.
#[derive(Clone, Default)]
pub struct Backlog(Arc<Mutex<Rooms>>);

#[derive(Default)]
pub struct Rooms {
    pub unsaved: HashMap<RoomId, Unsaved>,
    /// Rooms that damage keeps from changing. They are never due, or they would be for ever.
    pub frozen: HashSet<RoomId>,
}

impl Backlog {
    /// Never hold this while waiting for the disk.
    pub fn lock(&self) -> MutexGuard<'_, Rooms> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, room: RoomId) -> Option<Unsaved> {
        self.lock().unsaved.get(&room).copied()
    }

    pub fn select(&self, is_wanted: impl Fn(&Unsaved) -> bool) -> Vec<(RoomId, Unsaved)> {
        let rooms = self.lock();
        rooms
            .unsaved
            .iter()
            .filter(|(_, it)| is_wanted(it))
            .map(|(&room, &it)| (room, it))
            .collect()
    }

    /// The end of a room's log, if there is such a room.
    pub fn head(&self, connection: &Connection, room: RoomId) -> Result<Option<Head>> {
        self.get(room).map_or_else(|| Head::by_code(connection, room), |it| Ok(Some(it.head)))
    }
}

/// The id of the last row of `log` or `rooms`.
pub fn last_id(connection: &Connection, table: &str) -> Result<i64> {
    let sql = format!("SELECT coalesce(max(id), 0) FROM {table}");
    connection.prepare_cached(&sql)?.query_row([], |row| row.get(0))
}

/// What a file of any schema held unsaved when its server stopped.
#[derive(Default)]
pub struct Recovered {
    pub unsaved: HashMap<RoomId, Unsaved>,
    /// The game time to go on from.
    pub time: Moment,
}

impl Recovered {
    /// Damage is passed over, and leaves unreadable the games whose last entries it took.
    pub fn from(connection: &Connection) -> Result<Self> {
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
        // A damaged time could run out every clock at once.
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

    /// For a row that was committed and cannot be found. If it was the room's last, the room's head
    /// points to it all the same, so that the game is unreadable rather than a move short.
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
