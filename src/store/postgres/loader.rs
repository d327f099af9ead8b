//! Another node's commit leaves many rooms behind at once. They catch up in one query.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::pools::Pools;
use super::read;
use crate::rooms::RoomId;
use crate::store::{Log, StoreError};

/// A room, how many of its entries are known, and who waits for the rest.
type Job = ((RoomId, u32), oneshot::Sender<Option<Log>>);

/// Its queue needs no bound, since each room waits for one load at a time.
pub struct Loader(mpsc::UnboundedSender<Job>);

impl Loader {
    /// It reads up to `at_once` rooms in a query, and ends when it is dropped.
    pub fn start(pools: Arc<Pools>, node: i64, at_once: usize) -> Self {
        let (sender, mut queue) = mpsc::unbounded_channel::<Job>();
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while queue.recv_many(&mut jobs, at_once).await > 0 {
                let (wanted, replies): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
                let logs = pools.run(async |db| read::load(db, node, &wanted).await).await;
                for (reply, log) in replies.into_iter().zip(logs.unwrap_or_default()) {
                    let _ = reply.send(log);
                }
            }
        });
        Self(sender)
    }

    pub async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        let (reply, log) = oneshot::channel();
        let _ = self.0.send(((room, known), reply));
        log.await.or(Err(StoreError::Unavailable))
    }
}
