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
#[cfg(test)]
mod tests;
mod write;

use std::time::Duration;

pub use backend::{Cluster, List, News, Status, Ticket, Wish};
pub use database::{Database, InvalidDatabase};
pub use log::Log;
pub use postgres::import;
pub use sqlite::{backup, is_locked, private, restore, with_suffix};
pub use statement::ROOMS_AT_ONCE;
pub use tables::lists::ListEntry;
pub use tables::reminders::Alarm;
pub use tables::results::GameResult;
pub use tables::subscriptions::Subscription;
pub use write::Write;

use self::backend::Backend;
use self::statement::statement;
use self::tables::dailies::Dailies;
use self::tables::drawn_values::DrawnValues;
use self::tables::lists::Lists;
use self::tables::records::Records;
use self::tables::reminders::Reminders;
use self::tables::results::Results;
use self::tables::stats::Stats;
use self::tables::subscriptions::Subscriptions;
use crate::rooms::{BrokenLog, Moment, PlayerId, RoomId};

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

/// A database of either kind.
pub struct Store {
    backend: Box<dyn Backend>,
}

impl Store {
    /// Opens `database`, creating or migrating it as needed.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        let backend: Box<dyn Backend> = match database.location() {
            database::Location::File(path) => Box::new(sqlite::Sqlite::open(path.clone()).await?),
            database::Location::Postgres(url) => Box::new(postgres::Postgres::open(url).await?),
        };
        Ok(Self { backend })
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

    /// Stores in one transaction each write that follows its room's last entry, and says how each
    /// fared. A batch that meets damage is halved until the writes that touch it stand alone.
    pub async fn commit(&self, batch: Vec<Write>) -> Vec<Result<(), StoreError>> {
        let (mut outcomes, mut parts) = (Vec::with_capacity(batch.len()), vec![&batch[..]]);
        while let Some(part) = parts.pop() {
            let committed = match self.is_ready() {
                true => self.backend.commit(part.to_vec()).await,
                false => Err(StoreError::Unavailable),
            };
            match committed {
                Ok(stored) => {
                    outcomes.extend(
                        stored.iter().map(|&it| it.then_some(()).ok_or(StoreError::Conflict)),
                    );
                }
                Err(StoreError::Unreadable(_)) if part.len() > 1 => {
                    let (first, second) = part.split_at(part.len() / 2);
                    parts.extend([second, first]);
                }
                Err(cause) => outcomes.extend(vec![Err(cause); part.len()]),
            }
        }
        outcomes
    }

    #[cfg(test)]
    pub async fn append(&self, write: Write) -> Result<(), StoreError> {
        self.commit(vec![write]).await.remove(0)
    }

    /// A room's entries after the first `known`, or `None` if there is no such room.
    pub async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        self.backend.load(room, known).await
    }

    /// The earliest deadlines, soonest first.
    pub async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError> {
        self.backend.deadlines(limit).await
    }

    /// Deletes up to `limit` games that finished over `age` ago, and says how many that was.
    pub async fn purge(&self, age: Duration, limit: u32) -> Result<usize, StoreError> {
        let before = unix_seconds().saturating_sub(age.as_secs());
        self.backend.purge(before as i64, limit).await
    }

    /// The last step of forgetting a player, once no room names them.
    pub async fn forget(&self, player: PlayerId) -> Result<(), StoreError> {
        for &sql in tables::PERSONAL {
            self.backend.run(statement!(sql, player)).await?;
        }
        self.backend.shred().await
    }

    pub fn dailies(&self) -> Dailies<'_> {
        Dailies(&*self.backend)
    }

    pub fn drawn_values(&self) -> DrawnValues<'_> {
        DrawnValues(&*self.backend)
    }

    pub fn lists(&self) -> Lists<'_> {
        Lists(&*self.backend)
    }

    pub fn records(&self) -> Records<'_> {
        Records(&*self.backend)
    }

    pub fn reminders(&self) -> Reminders<'_> {
        Reminders(&*self.backend)
    }

    pub fn results(&self) -> Results<'_> {
        Results(&*self.backend)
    }

    pub fn stats(&self) -> Stats<'_> {
        Stats(&*self.backend)
    }

    pub fn subscriptions(&self) -> Subscriptions<'_> {
        Subscriptions(&*self.backend)
    }

    /// Lets go of the database.
    pub async fn close(&self) {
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
