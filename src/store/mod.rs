//! The log of every game, on SQLite or PostgreSQL. All SQL is here.

mod backend;
mod clock;
mod database;
mod log;
#[cfg(test)]
pub mod memory;
mod postgres;
mod row;
mod sqlite;
mod statement;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod write;
mod writer;

use std::sync::Arc;
use std::time::Duration;

pub use backend::{Backend, Cluster, News, Shelf, Status, Ticket, Wish};
pub use database::{Database, InvalidDatabase};
pub use log::Log;
pub use postgres::import;
use prometheus_client::metrics::histogram::Histogram;
pub use row::Logged;
pub use sqlite::{backup, private, restore, with_suffix};
pub use statement::ROOMS_AT_ONCE;
pub use tables::lists::Lister;
pub use tables::reading::Reading;
pub use tables::reminders::Alarm;
pub use tables::subscriptions::Subscription;
pub use write::Write;

use self::writer::Writer;
use crate::game::duel::Tally;
use crate::game::{BrokenLog, Moment, PlayerId, RoomId};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum StoreError {
    /// Nothing was stored: the room has moved on or is gone, its code is taken, or a ticket is.
    #[error("another change came first")]
    Conflict,
    /// A write may or may not have been stored.
    #[error("the database is unavailable")]
    Unavailable,
    #[error("{0}")]
    Unreadable(String),
}

impl From<BrokenLog> for StoreError {
    fn from(cause: BrokenLog) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

/// A database, and the one writer that commits many rooms' changes to it at a time.
pub struct Store {
    backend: Arc<dyn Backend>,
    writer: Writer,
}

impl Store {
    /// Opens `database`, creating or migrating it as needed. Commit times go to `latency`.
    pub async fn open(database: &Database, latency: Histogram) -> anyhow::Result<Self> {
        let backend: Arc<dyn Backend> = match database.location() {
            database::Location::File(path) => Arc::new(sqlite::Sqlite::open(path.clone()).await?),
            database::Location::Postgres(url) => Arc::new(postgres::Postgres::open(url).await?),
        };
        Ok(Self::new(backend, latency))
    }

    pub fn new(backend: Arc<dyn Backend>, latency: Histogram) -> Self {
        Self { writer: Writer::start(backend.clone(), latency), backend }
    }

    /// The game time.
    pub fn now(&self) -> Moment {
        self.backend.clock().now()
    }

    /// Whether writes are succeeding, which is also when game time runs.
    pub fn is_ready(&self) -> bool {
        self.backend.clock().is_running()
    }

    /// The other nodes, if this database can have any.
    pub fn cluster(&self) -> Option<&dyn Cluster> {
        self.backend.cluster()
    }

    /// Stores a change durably, if it follows its room's last entry.
    pub fn append(&self, write: Write) -> impl Future<Output = Result<(), StoreError>> + use<> {
        self.writer.submit(write)
    }

    /// A room's entries after the first `known`, or `None` if there is no such room.
    pub async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        self.backend.load(room, known).await
    }

    /// A page of the duels on a list, newest first.
    pub async fn rooms_of(
        &self,
        player: PlayerId,
        shelf: Shelf,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.backend.rooms_of(player, shelf, offset, limit).await
    }

    /// The earliest deadlines, soonest first.
    pub async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError> {
        self.backend.deadlines(limit).await
    }

    pub async fn tallies(&self) -> Result<Vec<Tally>, StoreError> {
        self.backend.tallies().await
    }

    /// Deletes up to `limit` games that finished over `age` ago, and says how many that was.
    pub async fn purge(&self, age: Duration, limit: u32) -> Result<usize, StoreError> {
        let before = unix_seconds().saturating_sub(age.as_secs());
        self.backend.purge(before as i64, limit).await
    }

    /// Commits what is waiting, and lets go of the database.
    pub async fn close(&self) {
        self.writer.finish().await;
        self.backend.close().await;
    }
}

/// The time of day, in milliseconds since 1970.
pub fn unix_ms() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

pub fn unix_seconds() -> u64 {
    unix_ms() / 1000
}
