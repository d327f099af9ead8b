//! One server, one file.

mod advice;
mod backup;
mod columns;
mod damage;
mod file;
mod heads;
mod mend;
mod paths;
mod read;
mod reader;
mod salvage;
mod stamp;
pub mod statement;
#[cfg(test)]
mod tests;
mod write;

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use async_trait::async_trait;
pub use backup::{backup, restore};
pub use paths::{private, with_suffix};
use rusqlite::Connection;
pub use salvage::Losses;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use self::heads::Heads;
#[cfg(test)]
pub use self::heads::WINDOW;
use self::reader::Reader;
use super::clock::Clock;
use super::row::Row;
use super::statement::{Datum, Statement};
use super::write::Write;
use super::{Backend, Shelf, StoreError};
use crate::game::duel::Tally;
use crate::game::{Moment, PlayerId, RoomId};

/// How often a database that has failed is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// Few enough that a checkpoint fits between two commits, and comes before SQLite's own.
const WRITES_PER_CHECKPOINT: usize = 1500;

#[derive(Clone)]
pub struct Sqlite {
    /// `None` once closed.
    db: Arc<Mutex<Option<Db>>>,
    reader: Reader,
    clock: Arc<Clock>,
    writes_since_checkpoint: Arc<AtomicUsize>,
}

/// The open file. Every method blocks.
pub(super) struct Db {
    connection: Connection,
    /// `None` while they must be read from the file again.
    heads: Option<Heads>,
    /// Rooms that damage keeps from changing.
    stuck: HashSet<RoomId>,
    /// When the indexes were last checked, if that mended nothing.
    checked_in_vain: Option<Instant>,
    _lock: Option<File>,
}

impl Db {
    fn new(connection: Connection, _lock: Option<File>) -> Self {
        let stuck = HashSet::new();
        Self { connection, heads: None, stuck, checked_in_vain: None, _lock }
    }

    fn parts(&mut self) -> rusqlite::Result<(&Connection, &mut Heads)> {
        let heads = self.heads.take().map_or_else(|| Heads::recover(&self.connection), Ok)?;
        Ok((&self.connection, self.heads.insert(heads)))
    }
}

impl Sqlite {
    pub async fn open(path: PathBuf) -> anyhow::Result<Self> {
        let (db, reader, time, stamped) = spawn_blocking(move || {
            let (connection, lock) = file::open(&path)?;
            let mut db = Db::new(connection, Some(lock));
            let time = db.recover().map_err(|cause| advice::explain(&path, cause))?;
            file::accept(&db.connection)?;
            let stamped = damage::tolerate(stamp::renew(&db.connection));
            let reader = Reader::open(&path)?;
            anyhow::Ok((
                db,
                reader,
                time,
                stamped.map_err(|cause| advice::outer_cause(&path, cause)),
            ))
        })
        .await??;
        let this = Self {
            db: Arc::new(Mutex::new(Some(db))),
            reader,
            clock: Arc::new(Clock::stopped_at(time)),
            writes_since_checkpoint: Arc::default(),
        };
        match stamped {
            Ok(_) => this.clock.resume(),
            Err(cause) => this.pause_until_writable(cause),
        }
        Ok(this)
    }

    /// Runs `work` off the socket threads, in its turn.
    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let mut db = self.db.clone().lock_owned().await;
        match spawn_blocking(move || db.as_mut().map(work)).await {
            Ok(Some(Ok(value))) => Ok(value),
            Ok(Some(Err(cause))) if damage::is_damage(&cause) => {
                damage::report(&cause);
                Err(StoreError::Unreadable(cause.to_string()))
            }
            Ok(Some(Err(cause))) => {
                if self.clock.is_running() {
                    tracing::error!(%cause, "the database failed");
                }
                Err(StoreError::Unavailable)
            }
            Ok(None) | Err(_) => Err(StoreError::Unavailable),
        }
    }

    /// Runs `work` beside the writer, for rows that never lag behind the log.
    async fn read<T: Send + 'static>(
        &self,
        work: impl Fn(&Connection) -> rusqlite::Result<T> + Clone + Send + 'static,
    ) -> Result<T, StoreError> {
        match self.reader.read(work.clone()).await {
            Some(value) => Ok(value),
            None => self.with(move |db| db.mending(|db| work(&db.connection))).await,
        }
    }

    /// Runs `work` in a transaction of its own.
    async fn write<T: Send + 'static>(
        &self,
        work: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        if !self.clock.is_running() {
            return Err(StoreError::Unavailable);
        }
        self.with(move |db| db.mending(|db| db.transaction(|it, _| work(it)))).await
    }

    /// SQLite would checkpoint inside a commit, while its players wait. This does it just after one.
    fn checkpoint_when_due(&self, writes: usize) {
        let earlier = self.writes_since_checkpoint.fetch_add(writes, Ordering::Relaxed);
        if earlier + writes >= WRITES_PER_CHECKPOINT {
            self.writes_since_checkpoint.store(0, Ordering::Relaxed);
            let this = self.clone();
            tokio::spawn(async move { this.with(Db::checkpoint).await });
        }
    }

    /// Stops game time, which refuses all writes, until the disk takes one again.
    fn pause_until_writable(&self, cause: impl Display) {
        tracing::error!(%cause, "a write failed; games are paused");
        self.clock.stop();
        let this = self.clone();
        tokio::spawn(async move {
            while this.db.lock().await.is_some() {
                tokio::time::sleep(RETRY).await;
                if this.with(Db::probe).await.is_ok() {
                    tracing::info!("the database works again");
                    return this.clock.resume();
                }
            }
        });
    }
}

#[async_trait]
impl Backend for Sqlite {
    fn clock(&self) -> &Clock {
        &self.clock
    }

    async fn commit(&self, batch: Vec<Write>) -> Result<Vec<bool>, StoreError> {
        let lone = (batch.len() == 1).then(|| batch[0].clone());
        let cause = match self.with(move |db| db.commit(&batch)).await {
            Ok(stored) => {
                self.checkpoint_when_due(stored.len());
                return Ok(stored);
            }
            Err(StoreError::Unreadable(cause)) if self.with(Db::try_log).await.is_ok() => {
                if let Some(write) = lone {
                    self.db.lock().await.iter_mut().for_each(|db| db.give_up(&write));
                }
                return Err(StoreError::Unreadable(cause));
            }
            Err(cause) => cause,
        };
        self.pause_until_writable(cause);
        Err(StoreError::Unavailable)
    }

    async fn load(&self, room: RoomId, known: u32) -> Result<Option<(Vec<Row>, u64)>, StoreError> {
        Ok(self.with(move |db| db.load(room, known)).await?.map(|rows| (rows, 0)))
    }

    async fn rooms_of(
        &self,
        player: PlayerId,
        shelf: Shelf,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.read(move |it| read::rooms_of(it, player, shelf, offset, limit)).await
    }

    async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError> {
        self.with(move |db| db.deadlines(limit as usize)).await
    }

    async fn tallies(&self) -> Result<Vec<Tally>, StoreError> {
        self.with(|db| db.tallies()).await
    }

    async fn purge(&self, finished_before: i64, limit: u32) -> Result<usize, StoreError> {
        let now = self.clock.now();
        self.with(move |db| db.purge(finished_before, limit, now)).await
    }

    async fn run(&self, statement: Statement) -> Result<Vec<Vec<Datum>>, StoreError> {
        if statement.only_reads() {
            return self.read(move |it| statement::run(it, &statement)).await;
        }
        self.write(move |it| statement::run(it, &statement)).await
    }

    async fn run_all(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.write(move |it| {
            statements.iter().try_for_each(|one| statement::run(it, one).map(drop))
        })
        .await
    }

    async fn shred(&self) -> Result<(), StoreError> {
        let _paused = self.reader.pause().await;
        self.with(Db::empty_wal).await
    }

    async fn close(&self) {
        let now = self.clock.now();
        let _ = self.with(move |db| write::save_time(&db.connection, now)).await;
        self.clock.stop();
        self.reader.close().await;
        let db = self.db.lock().await.take();
        let _ = spawn_blocking(|| drop(db)).await;
    }
}

/// The latest schema with no rows, for tests that keep only side tables in it.
#[cfg(test)]
pub fn in_memory() -> Connection {
    let mut connection = Connection::open_in_memory().unwrap();
    file::migrate(&mut connection, 0, file::LATEST).unwrap();
    connection
}
