//! Any number of identical nodes on one PostgreSQL, which does the ordering, locking and fan-out.

mod cluster;
mod connect;
mod import;
mod lease;
mod news;
mod read;
mod schema;
mod statement;
mod tails;
mod tickets;
mod write;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use deadpool_postgres::{Object, Pool};
pub use import::import;
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;

use self::cluster::Attendance;
use self::connect::Connector;
use super::clock::Clock;
use super::database::PostgresUrl;
use super::statement::{Datum, Statement};
use super::write::Write;
use super::{Backend, Cluster, Log, News, Shelf, StoreError};
use crate::game::duel::Tally;
use crate::game::{Moment, PlayerId, RoomId};

/// The longest that any one operation may take, connecting included.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Postgres {
    node: i64,
    /// For the writer and the heartbeat, which must not queue behind reads.
    urgent: Pool,
    shared: Pool,
    clock: Clock,
    /// Whether the present trouble has been logged.
    complained: AtomicBool,
    presence: Attendance,
    news: Mutex<mpsc::Receiver<News>>,
    tails: tails::Queue,
    /// Apart from `tails`, since a whole log may be long and must not hold those up.
    logs: tails::Queue,
    closed: CancellationToken,
}

impl Postgres {
    pub async fn open(url: &PostgresUrl) -> anyhow::Result<Arc<Self>> {
        let start = async {
            let connector = Connector::new(url)?;
            let (sender, news) = mpsc::channel(1024);
            let (tails, wanted_tails) = mpsc::unbounded_channel();
            let (logs, wanted_logs) = mpsc::unbounded_channel();
            let this = Arc::new(Self {
                node: rand::random(),
                urgent: connector.pool(2)?,
                shared: connector.pool(6)?,
                clock: Clock::stopped_at(Moment::default()),
                complained: AtomicBool::new(false),
                presence: Attendance::default(),
                news: Mutex::new(news),
                tails,
                logs,
                closed: CancellationToken::new(),
            });
            schema::migrate(&mut connector.connect().await?).await?;
            this.beat(&this.urgent.get().await?).await?;
            this.spawn(this.clone().keep_lease());
            this.spawn(this.clone().publish_presence());
            this.spawn(this.clone().serve_tails(wanted_tails, tails::TAILS_AT_ONCE));
            this.spawn(this.clone().serve_tails(wanted_logs, tails::LOGS_AT_ONCE));
            this.spawn(news::listen(connector, sender));
            anyhow::Ok(this)
        };
        start.await.with_context(|| format!("cannot use {url}"))
    }

    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.closed.clone().run_until_cancelled_owned(task));
    }

    /// Runs `work` on a connection from `pool`, or refuses at once while the database is down.
    async fn with<T>(
        &self,
        pool: &Pool,
        work: impl AsyncFnOnce(&Object) -> anyhow::Result<T>,
    ) -> Result<T, StoreError> {
        if !self.clock.is_running() {
            return Err(StoreError::Unavailable);
        }
        self.attempt(pool, work).await
    }

    async fn attempt<T>(
        &self,
        pool: &Pool,
        work: impl AsyncFnOnce(&Object) -> anyhow::Result<T>,
    ) -> Result<T, StoreError> {
        let mut borrowed = Borrowed(None);
        let run = async { work(borrowed.0.insert(pool.get().await?)).await };
        match tokio::time::timeout(PATIENCE, run).await.context("no answer").flatten() {
            Ok(value) => {
                drop(borrowed.0.take());
                Ok(value)
            }
            Err(cause) => {
                if !self.complained.swap(true, Ordering::Relaxed) {
                    tracing::error!(cause = connect::describe(&cause), "the database failed");
                }
                Err(StoreError::Unavailable)
            }
        }
    }
}

/// A connection whose work failed or was cut short may be inside a transaction, so it is closed
/// instead of going back to the pool.
struct Borrowed(Option<Object>);

impl Drop for Borrowed {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}

#[async_trait]
impl Backend for Postgres {
    fn clock(&self) -> &Clock {
        &self.clock
    }

    async fn commit(&self, batch: Vec<Write>) -> Result<Vec<bool>, StoreError> {
        self.with(&self.urgent, async |db| write::commit(db, &batch).await).await
    }

    async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        self.tail(room, known).await
    }

    async fn rooms_of(
        &self,
        player: PlayerId,
        shelf: Shelf,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.with(&self.shared, async |db| read::rooms_of(db, player, shelf, offset, limit).await)
            .await
    }

    async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError> {
        self.with(&self.shared, async |db| read::deadlines(db, limit).await).await
    }

    async fn tallies(&self) -> Result<Vec<Tally>, StoreError> {
        self.with(&self.shared, async |db| read::tallies(db).await).await
    }

    async fn purge(&self, finished_before: i64, limit: u32) -> Result<usize, StoreError> {
        self.with(&self.shared, async |db| write::purge(db, finished_before, limit).await).await
    }

    async fn run(&self, wanted: Statement) -> Result<Vec<Vec<Datum>>, StoreError> {
        self.with(&self.shared, async |db| statement::run(db, &wanted).await).await
    }

    async fn run_all(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.with(&self.shared, async |db| {
            db.batch_execute("BEGIN").await?;
            statement::run_all(db, &statements).await?;
            Ok(db.batch_execute("COMMIT").await?)
        })
        .await
    }

    async fn close(&self) {
        self.closed.cancel();
        let _ = self.with(&self.urgent, async |db| self.give_up_lease(db).await).await;
        self.clock.stop();
        self.urgent.close();
        self.shared.close();
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        Some(self)
    }
}
