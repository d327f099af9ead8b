//! A node's connections, and the game time that runs while they work.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use deadpool_postgres::{Object, Pool};

use super::PATIENCE;
use super::connect::{Connector, describe};
use crate::rooms::Moment;
use crate::store::StoreError;
use crate::store::clock::Clock;

pub struct Pools {
    /// For commits and the heartbeat, which must not queue behind reads.
    pub urgent: Pool,
    shared: Pool,
    pub clock: Clock,
    /// Whether the present trouble has been logged.
    has_complained: AtomicBool,
}

impl Pools {
    pub fn new(connector: &Connector) -> Result<Self> {
        Ok(Self {
            urgent: connector.pool(2)?,
            shared: connector.pool(6)?,
            clock: Clock::stopped_at(Moment::default()),
            has_complained: AtomicBool::new(false),
        })
    }

    /// Runs `work` on a shared connection, or refuses at once while the database is down.
    pub async fn run<T>(
        &self,
        work: impl AsyncFnOnce(&Object) -> Result<T>,
    ) -> Result<T, StoreError> {
        self.ensure_up()?;
        self.attempt(&self.shared, work).await
    }

    /// The same, ahead of all that.
    pub async fn run_urgently<T>(
        &self,
        work: impl AsyncFnOnce(&Object) -> Result<T>,
    ) -> Result<T, StoreError> {
        self.ensure_up()?;
        self.attempt(&self.urgent, work).await
    }

    /// Runs `work` even while the database is down, to learn whether it still is.
    pub async fn probe(&self, work: impl AsyncFnOnce(&Object) -> Result<()>) -> bool {
        let works = self.attempt(&self.urgent, work).await.is_ok();
        if works && self.has_complained.swap(false, Ordering::Relaxed) {
            tracing::info!("the database works again");
        }
        works
    }

    pub fn close(&self) {
        self.clock.stop();
        self.urgent.close();
        self.shared.close();
    }

    fn ensure_up(&self) -> Result<(), StoreError> {
        self.clock.is_running().then_some(()).ok_or(StoreError::Unavailable)
    }

    async fn attempt<T>(
        &self,
        pool: &Pool,
        work: impl AsyncFnOnce(&Object) -> Result<T>,
    ) -> Result<T, StoreError> {
        let mut borrowed = Borrowed(None);
        let run = async { work(borrowed.0.insert(pool.get().await?)).await };
        match tokio::time::timeout(PATIENCE, run).await.context("no answer").flatten() {
            Ok(value) => {
                drop(borrowed.0.take());
                Ok(value)
            }
            Err(cause) => {
                if !self.has_complained.swap(true, Ordering::Relaxed) {
                    tracing::error!(cause = describe(&cause), "the database failed");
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
