//! What the log holds and the table `rooms` does not have yet.
//!
//! Updating `rooms` and its indexes would scatter a commit over the file. So a commit only appends,
//! and rooms wait here to be saved many at a time. Readers look here first.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OptionalExtension, Result};

use super::columns::Code;
use super::damage;
use crate::rooms::duel::{Phase, Seat};
use crate::rooms::{Game, Moment, PlayerId, RoomId};
use crate::store::unix_seconds;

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

/// The players under whom a room is listed. A race has none here.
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
        // These rows cost scattered writes, so only players who have asked for their record get
        // them.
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
    /// Rooms that cannot be changed because of damage. Their deadlines are ignored, since they
    /// would otherwise stay due for ever.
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
