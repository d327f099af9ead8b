//! One server, one file.

mod file;
mod heads;
mod read;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use async_trait::async_trait;
pub use file::backup;
use rusqlite::Connection;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use self::heads::Heads;
#[cfg(test)]
pub use self::heads::WINDOW;
use super::clock::Clock;
use super::row::{Row, Write};
use super::{Backend, Shelf, StoreError};
use crate::game::{Moment, PlayerId, RoomId, Tally};

/// How often a database that has failed is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// Few enough that a checkpoint fits between two commits, and comes before SQLite's own.
const WRITES_PER_CHECKPOINT: usize = 1500;

#[derive(Clone)]
pub struct Sqlite {
    /// `None` once closed.
    db: Arc<Mutex<Option<Db>>>,
    clock: Arc<Clock>,
    writes_since_checkpoint: Arc<AtomicUsize>,
}

/// The open file. Every method blocks.
pub(super) struct Db {
    connection: Connection,
    /// `None` while they must be read from the file again.
    heads: Option<Heads>,
    _lock: std::fs::File,
}

impl Db {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let (connection, lock) = file::open(path)?;
        Ok(Self { connection, heads: None, _lock: lock })
    }

    fn parts(&mut self) -> rusqlite::Result<(&Connection, &mut Heads)> {
        let heads = self.heads.take().map_or_else(|| Heads::recover(&self.connection), Ok)?;
        Ok((&self.connection, self.heads.insert(heads)))
    }
}

impl Sqlite {
    pub async fn open(path: PathBuf) -> anyhow::Result<Self> {
        let (db, time) = spawn_blocking(move || {
            let mut db = Db::open(&path)?;
            let time = db.recover().map_err(|cause| file::damaged(&path, cause))?;
            file::accept(&db.connection)?;
            anyhow::Ok((db, time))
        })
        .await??;
        let clock = Arc::new(Clock::stopped_at(time));
        clock.resume();
        Ok(Self {
            db: Arc::new(Mutex::new(Some(db))),
            clock,
            writes_since_checkpoint: Arc::default(),
        })
    }

    /// Runs `work` off the socket threads, in its turn.
    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let mut db = self.db.clone().lock_owned().await;
        match spawn_blocking(move || db.as_mut().map(work)).await {
            Ok(Some(Ok(value))) => Ok(value),
            Ok(Some(Err(cause))) if read::is_damage(&cause) => {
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
    fn pause_until_writable(&self) {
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
        // The batch comes back, because memory is cheapest to free on the thread that took it.
        let committed = self.with(move |db| Ok((db.commit(&batch)?, batch))).await;
        let (stored, _) = committed.inspect_err(|cause| {
            tracing::error!(%cause, "a write failed; games are paused");
            self.pause_until_writable();
        })?;
        self.checkpoint_when_due(stored.len());
        Ok(stored)
    }

    async fn load(
        &self,
        room: RoomId,
        known: u32,
    ) -> Result<Option<(Vec<Row>, [bool; 2])>, StoreError> {
        Ok(self.with(move |db| db.load(room, known)).await?.map(|rows| (rows, [false; 2])))
    }

    async fn rooms_of(
        &self,
        player: PlayerId,
        shelf: Shelf,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.with(move |db| db.rooms_of(player, shelf, offset, limit)).await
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

    async fn close(&self) {
        let now = self.clock.now();
        let _ = self.with(move |db| write::save_time(&db.connection, now)).await;
        self.clock.stop();
        let db = self.db.lock().await.take();
        let _ = spawn_blocking(|| drop(db)).await;
    }
}
