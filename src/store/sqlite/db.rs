//! The one connection that writes. Every method blocks.

use std::collections::HashMap;
use std::fs::File;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::{Connection, Result};

use super::backlog::{Backlog, Head, Seats, Unsaved, WINDOW, last_id};
use super::columns::{self, Code, log_row};
use super::damage::{self, is_damage, tolerate};
use super::read::{Search, with_chain};
use super::recovery::Recovered;
use super::stamp;
use crate::rooms::{PlayerId, RoomId};
use crate::store::clock::Clock;
use crate::store::statement::{Datum, Statement};
use crate::store::tables::stats;
use crate::store::write::{Append, Write};

/// How many rows are appended between two rounds of [`Db::tidy`]. More would share more pages of the
/// indexes, but hold play up for longer at a time.
const ROWS_PER_TIDY: usize = 4096;
/// Checking the indexes reads every table while players wait, so it rests after finding no fault.
const REST: Duration = Duration::from_hours(1);

pub struct Db {
    pub connection: Connection,
    backlog: Backlog,
    clock: Arc<Clock>,
    /// The highest id that a room has been given, which `rooms` may not have yet.
    last_room: i64,
    rows_since_tidy: usize,
    is_checkpoint_due: bool,
    /// When the indexes were last checked, if that mended nothing.
    checked_in_vain: Option<Instant>,
    _lock: File,
}

/// A transaction's changes to the backlog. `None` removes a room that it saved or deleted.
type Changes = HashMap<RoomId, Option<Unsaved>>;

/// Why a commit stored nothing.
pub enum Failure {
    /// It met damage that other writes can keep clear of.
    Batch(rusqlite::Error),
    /// Nothing can be written.
    File(rusqlite::Error),
}

impl Db {
    pub fn new(connection: Connection, lock: File, backlog: Backlog, clock: Arc<Clock>) -> Self {
        Self {
            connection,
            backlog,
            clock,
            last_room: 0,
            rows_since_tidy: 0,
            is_checkpoint_due: false,
            checked_in_vain: None,
            _lock: lock,
        }
    }

    /// Takes the backlog and the game time from the file. The clock is left standing.
    pub fn recover(&mut self) -> Result<()> {
        let Recovered { unsaved, time } = Recovered::read(&self.connection)?;
        self.last_room = unsaved.values().map(|it| it.head.id).fold(self.last_room, i64::max);
        self.backlog.lock().unsaved = unsaved;
        self.clock.run(time.max(self.clock.now()), Duration::ZERO);
        Ok(())
    }

    /// Says for each write whether it was stored. Game time goes on if the file takes writes.
    pub fn commit(&mut self, batch: &[Write]) -> Result<Vec<bool>, Failure> {
        let outcome = self.mending(|db| db.transaction(|db, it| db.append_all(batch, it)));
        let outcome = match outcome {
            Ok(stored) => Ok(stored),
            Err(cause) if is_damage(&cause) && self.try_appending().is_ok() => {
                if let [write] = batch {
                    self.freeze(&write.appends[0]);
                }
                Err(Failure::Batch(cause))
            }
            Err(cause) => return Err(Failure::File(cause)),
        };
        self.clock.resume();
        outcome
    }

    fn freeze(&self, Append { room, row, .. }: &Append) {
        if row.seq > 1 && self.backlog.lock().frozen.insert(*room) {
            tracing::error!(%room, "a room cannot be changed, as the database file is damaged");
        }
    }

    fn append_all(&mut self, batch: &[Write], changes: &mut Changes) -> Result<Vec<bool>> {
        let connection = &self.connection;
        let mut insert = connection
            .prepare_cached("INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let mut stored = Vec::with_capacity(batch.len());
        changes.reserve(batch.len());
        let (mut first_row, mut codes) = (None, String::with_capacity(batch.len() * Code::LENGTH));
        let mut before: Vec<(Option<Unsaved>, Option<Head>)> = Vec::new();
        for write in batch {
            before.clear();
            let mut fits = true;
            for append in write.appends.iter() {
                let unsaved = self.backlog.get(append.room);
                let head = match unsaved {
                    Some(unsaved) => Some(unsaved.head),
                    None => Head::by_code(connection, append.room)?,
                };
                fits &=
                    append.follows(head.map(|it| it.seq)) && !changes.contains_key(&append.room);
                before.push((unsaved, head));
            }
            stored.push(fits);
            for (append, &(earlier, last)) in write.appends.iter().zip(&before).filter(|_| fits) {
                let Append { room, ref row, listing, .. } = *append;
                if last.is_none() {
                    self.last_room = self.last_room.max(last_id(connection, "rooms")?) + 1;
                }
                let id = last.map_or(self.last_room, |last| last.id);
                let (previous, code) = (last.map(|it| it.tail), listing.map(|_| room.as_str()));
                let (seq, due) = (row.seq, row.due);
                let values =
                    (id, previous, seq, row.at, due, row.format, &row.events, row.checksum, code);
                let tail = insert.insert(values)?;
                codes.push_str(room.as_str());

                let this_commit = *first_row.get_or_insert(tail);
                let seats = listing.map(|it| Seats::new(it.players, it.finished));
                let unsaved = Unsaved {
                    head: Head { id, tail, seq, due },
                    seats: seats.or(earlier.and_then(|it| it.seats)),
                    since: earlier.map_or(this_commit, |it| it.since),
                    is_stuck: earlier.is_some_and(|it| it.is_stuck),
                };
                let waits = append.is_plain();
                if !waits {
                    unsaved.save(connection, room)?;
                    write_beside_log(connection, append, last)?;
                }
                changes.insert(room, waits.then_some(unsaved));
            }
        }
        if let Some(first_row) = first_row {
            let sql = "INSERT OR REPLACE INTO backlog VALUES (?, ?)";
            connection.prepare_cached(sql)?.execute((first_row, &codes))?;
        }
        self.rows_since_tidy += changes.len();
        Ok(stored)
    }

    /// Runs statements in one transaction, and returns the rows of the last. The rooms that they name
    /// are saved first, since other tables refer to `rooms`.
    pub fn run(&mut self, statements: &[Statement]) -> Result<Vec<Vec<Datum>>> {
        let named = statements.iter().flat_map(|it| &it.values);
        let named = named.filter_map(|value| Code::read(value.text()?.as_bytes()));
        self.mending(|db| {
            db.transaction(|db, changes| {
                for Code(room) in named.clone() {
                    if let Some(unsaved) = db.backlog.get(room).filter(|it| it.seats.is_some())
                        && changes.insert(room, None).is_none()
                    {
                        unsaved.save(&db.connection, room)?;
                    }
                }
                statements.iter().try_fold(Vec::new(), |_, it| columns::run(&db.connection, it))
            })
        })
    }

    /// Saves those of `rooms` that are in the backlog. One that damage keeps out stays there.
    pub fn save(&mut self, rooms: &[RoomId]) -> Result<()> {
        let unsaved = rooms.iter().filter_map(|&room| Some((room, self.backlog.get(room)?)));
        let mut unsaved: Vec<_> = unsaved.filter(|(_, it)| !it.is_stuck).collect();
        unsaved.sort_unstable_by_key(|(_, it)| it.head.id);
        let save = |db: &mut Self, some: &[(RoomId, Unsaved)]| {
            tolerate(db.mending(|db| {
                db.transaction(|db, changes| {
                    changes.extend(some.iter().map(|&(room, _)| (room, None)));
                    some.iter().try_for_each(|(room, it)| it.save(&db.connection, *room))
                })
            }))
        };
        if unsaved.is_empty() || save(self, &unsaved)?.is_some() {
            return Ok(());
        }
        for (room, it) in unsaved {
            if save(self, &[(room, it)])?.is_none() {
                self.backlog.lock().unsaved.insert(room, Unsaved { is_stuck: true, ..it });
            }
        }
        Ok(())
    }

    fn save_where(&mut self, is_wanted: impl Fn(&Unsaved) -> bool) -> Result<()> {
        self.save(&Vec::from_iter(self.backlog.select(is_wanted).into_iter().map(|it| it.0)))
    }

    /// Saves the whole backlog, so that the next start has nothing to catch up on.
    pub fn save_all(&mut self) -> Result<()> {
        self.save_where(|_| true)?;
        self.trim_backlog()
    }

    /// Drops the commits that `rooms` has caught up with. For rooms that damage keeps from being
    /// saved, it keeps one row that tells recovery where to start reading.
    fn trim_backlog(&mut self) -> Result<()> {
        let [waiting, stuck] = [false, true].map(|is_stuck| {
            let rooms = self.backlog.lock();
            rooms.unsaved.values().filter(|it| it.is_stuck == is_stuck).map(|it| it.since).min()
        });
        let trimmed = self.transaction(|db, _| {
            let run = |sql, value| db.connection.prepare_cached(sql)?.execute([value]);
            run("DELETE FROM backlog WHERE id < ?", waiting.unwrap_or(i64::MAX))?;
            stuck.map(|id| run("INSERT OR IGNORE INTO backlog VALUES (?, '')", id)).transpose()?;
            // The next start may not read the rows that hold the latest time.
            run("UPDATE clock SET game_time = ?", db.clock.now().0)
        });
        tolerate(trimmed).map(drop)
    }

    /// Call this after a commit has been answered. Now and then it saves the rooms that have finished
    /// or waited long, and a commit later it folds the write-ahead log into the file, which SQLite
    /// would do inside a commit.
    pub fn tidy(&mut self) -> Result<()> {
        if self.rows_since_tidy >= ROWS_PER_TIDY {
            (self.rows_since_tidy, self.is_checkpoint_due) = (0, true);
            let old = last_id(&self.connection, "log")? - WINDOW + 2 * ROWS_PER_TIDY as i64;
            self.save_where(|it| it.is_finished() || it.since < old)?;
            let unsaved = &mut self.backlog.lock().unsaved;
            unsaved.shrink_to(2 * unsaved.len());
        } else if std::mem::take(&mut self.is_checkpoint_due) {
            self.trim_backlog()?;
            self.connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")?;
            stamp::repeat(&self.connection)?;
        }
        Ok(())
    }

    pub fn purge(&mut self, finished_before: i64, limit: u32) -> Result<usize> {
        let is_old = |seats: Seats| seats.finished_at.is_some_and(|at| at <= finished_before);
        self.save_where(|it| it.seats.is_some_and(is_old))?;
        let oldest = |db: &mut Self, search: Search| {
            let is_wanted = |room| !db.backlog.lock().frozen.contains(&room);
            search.lowest(&db.connection, "finished_at", limit as usize, is_wanted)
        };
        let oldest = match tolerate(self.mending(|db| oldest(db, Search::Index)))? {
            Some(oldest) => oldest,
            None => oldest(self, Search::Table)?,
        };
        let old = oldest.into_iter().filter(|&(finished_at, _)| finished_at <= finished_before);
        let old: Vec<_> = old.map(|(_, room)| room).collect();
        if old.is_empty() {
            return Ok(0);
        }
        // Empty the backlog first, or recovery would take the deleted rows for lost ones.
        self.save_all()?;
        if tolerate(self.delete(&old, true))?.is_some() {
            return Ok(old.len());
        }
        for &room in &old {
            // If damage keeps the log's rows from being deleted, delete only the room. Its rows
            // then belong to nothing, and no backup copies them.
            if tolerate(self.mending(|db| db.delete(&[room], true)))?.is_none()
                && tolerate(self.delete(&[room], false))?.is_none()
            {
                tracing::error!(%room, "a room cannot be deleted, as the database file is damaged");
                self.backlog.lock().frozen.insert(room);
            }
        }
        Ok(old.len())
    }

    fn delete(&mut self, rooms: &[RoomId], with_logs: bool) -> Result<()> {
        self.transaction(|Self { connection, backlog, .. }, changes| {
            for &room in rooms {
                let Some(head) = backlog.head(connection, room)? else {
                    return Err(damage::found("the index of codes lacks a room"));
                };
                connection.prepare_cached("DELETE FROM rooms WHERE id = ?")?.execute([head.id])?;
                if with_logs {
                    let sql = with_chain!("DELETE FROM log WHERE id IN (SELECT id FROM chain)");
                    connection.prepare_cached(sql)?.execute((head.tail, 0, head.id))?;
                }
                changes.insert(room, None);
            }
            Ok(())
        })
    }

    pub fn empty_wal(&mut self) -> Result<()> {
        stamp::empty_wal(&self.connection)?;
        stamp::repeat(&self.connection)
    }

    /// Succeeds if the disk has room for a good many batches, and the log takes them.
    pub fn probe(&mut self) -> Result<()> {
        self.try_appending()?;
        stamp::repeat(&self.connection)?;
        self.connection.execute_batch(
            "UPDATE clock SET ballast = randomblob(256 * 1024); UPDATE clock SET ballast = NULL",
        )?;
        // The write that failed may have been stored.
        self.recover()
    }

    /// Fails if there is damage where every write goes: at the log's end, or among the free pages.
    fn try_appending(&mut self) -> Result<()> {
        self.connection.transaction()?.execute_batch(
            "INSERT INTO log (room, seq, at, format, events) VALUES (0, 0, 0, 0, hex(zeroblob(1024)));
             INSERT OR REPLACE INTO backlog VALUES (last_insert_rowid(), hex(zeroblob(1024)))",
        )
    }

    /// Runs `work`, and once more if it met damage and an index could be built again.
    pub fn mending<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let cause = match work(self) {
            Err(cause) if is_damage(&cause) => cause,
            outcome => return outcome,
        };
        damage::report(&cause);
        if self.checked_in_vain.is_some_and(|when| when.elapsed() < REST) {
            return Err(cause);
        }
        let is_mended = damage::mend_indexes(&mut self.connection)?;
        self.checked_in_vain = (!is_mended).then(Instant::now);
        if !is_mended {
            return Err(cause);
        }
        let mut rooms = self.backlog.lock();
        rooms.frozen.clear();
        rooms.unsaved.values_mut().for_each(|it| it.is_stuck = false);
        drop(rooms);
        work(self)
    }

    /// Readers see the changes to the backlog only once they are committed.
    fn transaction<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Changes) -> Result<T>,
    ) -> Result<T> {
        stamp::repeat(&self.connection)?;
        let run = |db: &Self, sql| db.connection.prepare_cached(sql)?.execute([]);
        let mut changes = Changes::new();
        let outcome = run(self, "BEGIN IMMEDIATE")
            .and_then(|_| work(self, &mut changes))
            .and_then(|value| run(self, "COMMIT").map(|_| value));
        if outcome.is_err() {
            // SQLite has often rolled back by itself, and then this fails.
            let _ = run(self, "ROLLBACK");
            return outcome;
        }
        let unsaved = &mut self.backlog.lock().unsaved;
        for (room, change) in changes {
            match change {
                Some(new) => unsaved.insert(room, new),
                None => unsaved.remove(&room),
            };
        }
        outcome
    }
}

/// All that `append` changes apart from its own row and its room's. `last` is the head before it.
fn write_beside_log(connection: &Connection, append: &Append, last: Option<Head>) -> Result<()> {
    if let (Some(player), Some(head)) = (append.erases, last) {
        erase(connection, append.room, head, player)?;
    }
    if let Some(tally) = append.listing.and_then(|it| it.tally) {
        columns::run(connection, &stats::add_tally(&tally))?;
    }
    append.statements.iter().try_for_each(|it| columns::run(connection, it).map(drop))
}

pub fn erase(connection: &Connection, room: RoomId, head: Head, player: PlayerId) -> Result<()> {
    let mut select = connection.prepare_cached(with_chain!("SELECT * FROM chain"))?;
    let rows = select.query_map((head.tail, 0, head.id), |row| Ok((row.get(0)?, log_row(row)?)))?;
    for (id, row) in rows.collect::<Result<Vec<(i64, _)>>>()? {
        if let Some(row) = row.without(room, player) {
            let sql = "UPDATE log SET events = ?, checksum = ? WHERE id = ?";
            connection.prepare_cached(sql)?.execute((row.events, row.checksum, id))?;
        }
    }
    Ok(())
}
