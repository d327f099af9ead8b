//! Another node's commit leaves many rooms behind at once. They catch up in one query.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::Postgres;
use super::read;
use crate::game::RoomId;
use crate::store::{Log, StoreError};

pub const TAILS_AT_ONCE: usize = 512;
pub const LOGS_AT_ONCE: usize = 16;

/// It needs no bound of its own, since each room waits for one tail at a time.
pub type Queue = mpsc::UnboundedSender<Job>;
type Job = ((RoomId, u32), oneshot::Sender<Option<Log>>);

impl Postgres {
    pub(super) async fn tail(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        let (reply, tail) = oneshot::channel();
        let queue = if known == 0 { &self.logs } else { &self.tails };
        let _ = queue.send(((room, known), reply));
        tail.await.or(Err(StoreError::Unavailable))
    }

    pub(super) async fn serve_tails(
        self: Arc<Self>,
        mut queue: mpsc::UnboundedReceiver<Job>,
        at_once: usize,
    ) {
        let mut jobs = Vec::new();
        while queue.recv_many(&mut jobs, at_once).await > 0 {
            let (wanted, replies): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
            let read = self.with(&self.shared, async |db| read::load(db, self.node, &wanted).await);
            let tails = read.await.unwrap_or_default();
            replies.into_iter().zip(tails).for_each(|(reply, tail)| drop(reply.send(tail)));
        }
    }
}
