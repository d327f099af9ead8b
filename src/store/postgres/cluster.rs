//! Presence and queue tickets. A node states what it has, rather than what changed, so that trying
//! again after any failure is all the repair that is needed.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use async_trait::async_trait;
use deadpool_postgres::Object;
use tokio::sync::Notify;

use super::read::{self, query};
use super::{Postgres, tickets};
use crate::game::{PlayerId, RoomId};
use crate::store::{Cluster, News, Status, StoreError, Ticket};

/// Keeps a notification under PostgreSQL's 8,000 bytes.
const ROOMS_AT_ONCE: usize = 500;
/// Each change of presence is a commit, which waits for the same lock as a guess's.
const PACE: Duration = Duration::from_millis(50);

/// Which seats and lanes have a connection on this node.
#[derive(Default)]
pub struct Attendance {
    rooms: Mutex<Rooms>,
    changed: Notify,
}

#[derive(Default)]
struct Rooms {
    here: HashMap<Spot, u64>,
    unpublished: HashSet<Spot>,
}

/// A player's lists count as a room with one seat, under their id, which is longer than any code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    Room(RoomId),
    Lists(PlayerId),
}

impl Spot {
    fn name(self) -> String {
        match self {
            Self::Room(room) => room.to_string(),
            Self::Lists(player) => player.to_string(),
        }
    }
}

impl Attendance {
    fn set(&self, spot: Spot, here: u64) {
        let before = match here {
            0 => self.rooms().here.remove(&spot),
            _ => self.rooms().here.insert(spot, here),
        };
        if before.unwrap_or_default() != here {
            self.publish([spot]);
        }
    }

    pub fn publish_all_again(&self) {
        let all: Vec<_> = self.rooms().here.keys().copied().collect();
        self.publish(all);
    }

    fn publish(&self, rooms: impl IntoIterator<Item = Spot>) {
        self.rooms().unpublished.extend(rooms);
        self.changed.notify_one();
    }

    fn take_unpublished(&self) -> Vec<(Spot, u64)> {
        let Rooms { here, unpublished } = &mut *self.rooms();
        let taken = unpublished.extract_if(|_| true).take(ROOMS_AT_ONCE);
        taken.map(|room| (room, here.get(&room).copied().unwrap_or_default())).collect()
    }

    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Postgres {
    pub(super) async fn publish_presence(self: Arc<Self>) {
        loop {
            let changes = self.presence.take_unpublished();
            if changes.is_empty() {
                self.presence.changed.notified().await;
                continue;
            }
            let write = async |db: &Object| write_presence(db, self.node, &changes).await;
            if self.with(&self.shared, write).await.is_err() {
                self.presence.publish(changes.iter().map(|&(room, _)| room));
            }
            tokio::time::sleep(PACE).await;
        }
    }
}

async fn write_presence(db: &Object, node: i64, changes: &[(Spot, u64)]) -> Result<()> {
    let sql = "
        WITH departed AS (DELETE FROM presence WHERE node = $1 AND room = ANY($4)),
        arrived AS (
            INSERT INTO presence (node, room, places) SELECT $1, * FROM unnest($2::text[], $3::bigint[])
            ON CONFLICT (room, node) DO UPDATE SET places = excluded.places
        )
        SELECT pg_notify('bullpen', $5) WHERE $5 <> ''";
    let (mut rooms, mut places, mut empty, mut told) = (vec![], vec![], vec![], vec![]);
    for &(spot, here) in changes {
        if here == 0 {
            empty.push(spot.name());
        } else {
            rooms.push(spot.name());
            places.push(here.cast_signed());
        }
        if let Spot::Room(room) = spot {
            told.push(format!("{room}:0"));
        }
    }
    query(db, sql, &[&node, &rooms, &places, &empty, &told.join(" ")]).await.map(drop)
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
        self.with(&self.shared, async |db| read::heads(db, self.node, rooms).await).await
    }

    fn set_present(&self, room: RoomId, here: u64) {
        self.presence.set(Spot::Room(room), here);
    }

    fn set_heeding(&self, player: PlayerId, heeds: bool) {
        self.presence.set(Spot::Lists(player), heeds.into());
    }

    async fn heeds_elsewhere(&self, player: PlayerId) -> Result<bool, StoreError> {
        let sql = "SELECT node FROM presence WHERE room = $1 AND node <> $2";
        let lists = Spot::Lists(player).name();
        let find = async |db: &Object| Ok(!query(db, sql, &[&lists, &self.node]).await?.is_empty());
        self.with(&self.shared, find).await
    }

    async fn exchange_tickets(&self, mine: &[Ticket]) -> Result<Vec<Ticket>, StoreError> {
        self.with(&self.shared, async |db| tickets::exchange(db, self.node, mine).await).await
    }
}
