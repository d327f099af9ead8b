//! One server, one file. A thread writes it, and another reads it.

mod advice;
mod backlog;
mod backup;
mod columns;
mod damage;
mod db;
mod file;
mod paths;
mod read;
mod recovery;
mod salvage;
mod schema;
mod stamp;
#[cfg(test)]
mod tests;
mod worker;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
pub use backup::{Snapshot, backup, restore};
pub use file::is_locked;
pub use paths::{private, with_suffix};
use rusqlite::Connection;
pub use salvage::Losses;
use tokio::sync::oneshot;

use self::backlog::Backlog;
#[cfg(test)]
pub use self::backlog::WINDOW;
use self::db::{Db, Failure};
use self::read::Search;
use self::worker::Worker;
use super::backend::Subject;
use super::clock::Clock;
use super::statement::{Datum, Statement};
use super::write::Write;
use super::{Backend, List, Log, StoreError};
use crate::rooms::{Moment, PlayerId, RoomId};

/// How often a database that has failed is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// A commit that takes longer than this is an outage, for as long as it lasts.
const STALL: Duration = Duration::from_secs(3);

pub struct Sqlite {
    writer: Arc<Worker<Db>>,
    reader: Worker<Connection>,
    backlog: Backlog,
    clock: Arc<Clock>,
}

impl Sqlite {
    pub async fn open(path: PathBuf) -> anyhow::Result<Self> {
        tokio::task::spawn_blocking(move || Self::start(&path)).await?
    }

    fn start(path: &Path) -> anyhow::Result<Self> {
        let (backlog, clock) = (Backlog::default(), Arc::new(Clock::stopped_at(Moment::default())));
        let (connection, lock) = file::open(path)?;
        let mut db = Db::new(connection, lock, backlog.clone(), clock.clone());
        db.recover().map_err(|cause| advice::explain(path, cause))?;
        file::accept(&db.connection)?;
        let written = damage::tolerate(stamp::renew(&db.connection)).and_then(|_| db.save_all());
        let this = Self {
            reader: Worker::start("sqlite-reader", file::open_to_read(path)?)?,
            writer: Arc::new(Worker::start("sqlite-writer", db)?),
            backlog,
            clock,
        };
        match written {
            Ok(()) => this.clock.resume(),
            Err(cause) => this.pause_until_writable(advice::outer_cause(path, cause)),
        }
        Ok(this)
    }

    /// Runs `work` on the writing connection, in its turn.
    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        if !self.clock.is_running() {
            return Err(StoreError::Unavailable);
        }
        self.outcome(self.writer.run(work)).await
    }

    /// Runs `work` on the reading connection. If that meets damage, the writer tries to mend it.
    async fn read<T: Send + 'static>(
        &self,
        work: impl Fn(&Connection, &Backlog) -> rusqlite::Result<T> + Clone + Send + 'static,
    ) -> Result<T, StoreError> {
        match self.read_once(work.clone()).await {
            Err(StoreError::Unreadable(_)) => {
                let backlog = self.backlog.clone();
                let again = move |db: &mut Db| db.mending(|db| work(&db.connection, &backlog));
                self.outcome(self.writer.run(again)).await
            }
            outcome => outcome,
        }
    }

    async fn read_once<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection, &Backlog) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let backlog = self.backlog.clone();
        self.outcome(self.reader.run(move |connection| work(connection, &backlog))).await
    }

    async fn outcome<T>(
        &self,
        answer: oneshot::Receiver<rusqlite::Result<T>>,
    ) -> Result<T, StoreError> {
        answer.await.or(Err(StoreError::Unavailable))?.map_err(|cause| {
            if damage::is_damage(&cause) {
                damage::report(&cause);
                return StoreError::Unreadable(cause.to_string());
            }
            if self.clock.is_running() {
                tracing::error!(%cause, "the database failed");
            }
            StoreError::Unavailable
        })
    }

    /// Stops game time, which refuses all writes, until the disk takes one again.
    fn pause_until_writable(&self, cause: impl Display) {
        tracing::error!(%cause, "a write failed; games are paused");
        self.clock.stop();
        let (writer, clock) = (Arc::downgrade(&self.writer), self.clock.clone());
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(RETRY).await;
                match writer.upgrade()?.run(Db::probe).await.ok()? {
                    Ok(()) => break,
                    Err(cause) if damage::is_damage(&cause) => damage::report(&cause),
                    Err(_) => {}
                }
            }
            tracing::info!("the database works again");
            clock.resume();
            Some(())
        });
    }
}

#[async_trait]
impl Backend for Sqlite {
    fn clock(&self) -> &Clock {
        &self.clock
    }

    async fn commit(&self, batch: Vec<Write>) -> Result<Vec<bool>, StoreError> {
        if !self.clock.stop_after(STALL) {
            return Err(StoreError::Unavailable);
        }
        let (reply, answer) = oneshot::channel();
        self.writer.run(move |db| {
            let outcome = db.commit(&batch);
            let is_stored = outcome.is_ok();
            let _ = reply.send(outcome);
            // The log holds everything whatever becomes of this.
            if is_stored && let Err(cause) = db.tidy() {
                tracing::warn!(%cause, "the database could not be tidied");
            }
        });
        match answer.await {
            Ok(Ok(stored)) => return Ok(stored),
            Ok(Err(Failure::Batch(cause))) => {
                return Err(StoreError::Unreadable(cause.to_string()));
            }
            Ok(Err(Failure::File(cause))) => self.pause_until_writable(cause),
            Err(_) => self.pause_until_writable("the writer failed"),
        }
        Err(StoreError::Unavailable)
    }

    async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        let load = move |connection: &Connection, backlog: &Backlog| {
            let Some(head) = backlog.head(connection, room)? else { return Ok(None) };
            read::log(connection, backlog, (room, head), known)
        };
        match self.read_once(load).await {
            // The log has no index, so only finding its head can be mended.
            Err(StoreError::Unreadable(_)) => {
                self.read(move |connection, backlog| backlog.head(connection, room)).await?;
                self.read_once(load).await
            }
            outcome => outcome,
        }
    }

    async fn duels_of(
        &self,
        player: PlayerId,
        list: List,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.read(move |it, backlog| read::duels_of(it, backlog, player, list, offset, limit)).await
    }

    async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError> {
        let by = |search| {
            move |it: &Connection, backlog: &Backlog| {
                read::deadlines(it, backlog, search, limit as usize)
            }
        };
        match self.read(by(Search::Index)).await {
            Err(StoreError::Unreadable(_)) => self.read_once(by(Search::Table)).await,
            outcome => outcome,
        }
    }

    async fn purge(&self, finished_before: i64, limit: u32) -> Result<usize, StoreError> {
        self.write(move |db| db.purge(finished_before, limit)).await
    }

    async fn catch_up(&self, subject: Subject<'_>) -> Result<(), StoreError> {
        let behind: Vec<_> = match subject {
            Subject::Player(player) => {
                self.backlog.select(|it| it.seats_player(player)).iter().map(|it| it.0).collect()
            }
            Subject::Rooms(rooms) => {
                let is_behind =
                    |&room: &RoomId| self.backlog.get(room).is_some_and(|it| it.seats.is_some());
                rooms.iter().copied().filter(is_behind).collect()
            }
        };
        if behind.is_empty() { Ok(()) } else { self.write(move |db| db.save(&behind)).await }
    }

    async fn run(&self, statement: Statement) -> Result<Vec<Vec<Datum>>, StoreError> {
        if statement.only_reads() {
            return self.read(move |connection, _| columns::run(connection, &statement)).await;
        }
        self.write(move |db| db.run(&[statement])).await
    }

    async fn run_all(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.write(move |db| db.run(&statements).map(drop)).await
    }

    async fn shred(&self) -> Result<(), StoreError> {
        // The write-ahead log cannot be emptied under a read, so the reader waits meanwhile.
        let writer = self.writer.clone();
        let emptied =
            self.reader.run(move |_| writer.run(Db::empty_wal).blocking_recv().ok()?.ok());
        emptied.await.ok().flatten().ok_or(StoreError::Unavailable)
    }

    async fn close(&self) {
        self.clock.stop();
        let _ = self.writer.run(Db::save_all).await;
        // The last connection to close folds the write-ahead log into the file, if it can write.
        self.reader.close().await;
        self.writer.close().await;
    }
}
