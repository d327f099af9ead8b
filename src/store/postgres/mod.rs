//! Any number of identical nodes on one PostgreSQL, which does the ordering, locking and fan-out.

mod connect;
mod import;
mod lease;
mod loader;
mod news;
mod pools;
mod presence;
mod query;
mod read;
mod schema;
mod tickets;
mod write;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
pub use import::import;
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;

use self::connect::Connector;
use self::lease::Lease;
use self::loader::Loader;
use self::pools::Pools;
use self::presence::{Place, Presence};
use super::clock::Clock;
use super::database::PostgresUrl;
use super::statement::{Datum, Statement};
use super::write::Write;
use super::{Backend, Cluster, List, Log, News, Status, StoreError, Ticket};
use crate::rooms::{Moment, PlayerId, RoomId};

/// The longest that any one operation may take, connecting included.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Postgres {
    node: i64,
    pools: Arc<Pools>,
    presence: Arc<Presence>,
    news: Mutex<mpsc::Receiver<News>>,
    latest_entries: Loader,
    /// Apart from `latest_entries`, since a whole log may be long and must not hold those up.
    whole_logs: Loader,
    closed: CancellationToken,
}

impl Postgres {
    pub async fn open(url: &PostgresUrl) -> anyhow::Result<Self> {
        Self::join(url).await.with_context(|| format!("cannot use {url}"))
    }

    async fn join(url: &PostgresUrl) -> anyhow::Result<Self> {
        let connector = Connector::new(url)?;
        schema::migrate(&mut connector.connect().await?).await?;
        let (node, pools) = (rand::random(), Arc::new(Pools::new(&connector)?));
        let presence = Arc::new(Presence::default());
        let lease = Lease { node, pools: pools.clone(), presence: presence.clone() };
        lease.renew(&pools.urgent.get().await?).await?;

        let (closed, (sender, news)) = (CancellationToken::new(), mpsc::channel(1024));
        let publishing = presence.clone().publish(pools.clone(), node);
        tokio::spawn(closed.clone().run_until_cancelled_owned(lease.keep()));
        tokio::spawn(closed.clone().run_until_cancelled_owned(publishing));
        tokio::spawn(closed.clone().run_until_cancelled_owned(news::listen(connector, sender)));
        Ok(Self {
            latest_entries: Loader::start(pools.clone(), node, 512),
            whole_logs: Loader::start(pools.clone(), node, 16),
            news: Mutex::new(news),
            node,
            pools,
            presence,
            closed,
        })
    }
}

#[async_trait]
impl Backend for Postgres {
    fn clock(&self) -> &Clock {
        &self.pools.clock
    }

    async fn commit(&self, batch: Vec<Write>) -> Result<Vec<bool>, StoreError> {
        self.pools.run_urgently(async |db| write::commit(db, &batch).await).await
    }

    async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        let loader = if known == 0 { &self.whole_logs } else { &self.latest_entries };
        loader.load(room, known).await
    }

    async fn duels_of(
        &self,
        player: PlayerId,
        list: List,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.pools.run(async |db| read::duels_of(db, player, list, offset, limit).await).await
    }

    async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError> {
        self.pools.run(async |db| read::deadlines(db, limit).await).await
    }

    async fn purge(&self, finished_before: i64, limit: u32) -> Result<usize, StoreError> {
        self.pools.run(async |db| write::purge(db, finished_before, limit).await).await
    }

    async fn run(&self, wanted: Statement) -> Result<Vec<Vec<Datum>>, StoreError> {
        self.pools.run(async |db| query::run(db, &wanted).await).await
    }

    async fn run_all(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.pools
            .run(async |db| {
                db.batch_execute("BEGIN").await?;
                query::run_all(db, &statements).await?;
                Ok(db.batch_execute("COMMIT").await?)
            })
            .await
    }

    async fn close(&self) {
        self.closed.cancel();
        let _ = self.pools.run_urgently(async |db| lease::give_up(db, self.node).await).await;
        self.pools.close();
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        Some(self)
    }
}

#[async_trait]
impl Cluster for Postgres {
    async fn news(&self) -> News {
        match self.news.lock().await.recv().await {
            Some(news) => news,
            None => std::future::pending().await,
        }
    }

    async fn heads(&self, rooms: &[RoomId]) -> Result<Vec<Status>, StoreError> {
        self.pools.run(async |db| read::heads(db, self.node, rooms).await).await
    }

    fn set_present(&self, room: RoomId, here: u64) {
        self.presence.set(Place::Room(room), here);
    }

    fn set_lists_in_sight(&self, player: PlayerId, is_in_sight: bool) {
        self.presence.set(Place::Lists(player), is_in_sight.into());
    }

    async fn has_lists_in_sight_elsewhere(&self, player: PlayerId) -> Result<bool, StoreError> {
        let lists = Place::Lists(player);
        self.pools.run(async |db| presence::is_taken_elsewhere(db, self.node, lists).await).await
    }

    async fn exchange_tickets(&self, mine: &[Ticket]) -> Result<Vec<Ticket>, StoreError> {
        self.pools.run(async |db| tickets::exchange(db, self.node, mine).await).await
    }
}
