//! Who is connected to this node. A node states what it has, rather than what changed, so that trying
//! again after any failure is all the repair that is needed.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use deadpool_postgres::Object;
use tokio::sync::Notify;

use super::pools::Pools;
use super::query::query;
use crate::rooms::{PlayerId, RoomId};

/// Keeps a notification under PostgreSQL's 8,000 bytes.
const ROOMS_AT_ONCE: usize = 500;
/// Each change of presence is a commit, which waits for the same lock as a guess's.
const PACE: Duration = Duration::from_millis(50);

/// Which seats and lanes have a connection on this node.
#[derive(Default)]
pub struct Presence {
    rooms: Mutex<Rooms>,
    changed: Notify,
}

#[derive(Default)]
struct Rooms {
    here: HashMap<Place, u64>,
    unpublished: HashSet<Place>,
}

/// A player's lists count as a room with one seat, under their id, which is longer than any code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Room(RoomId),
    Lists(PlayerId),
}

impl Place {
    fn name(self) -> String {
        match self {
            Self::Room(room) => room.to_string(),
            Self::Lists(player) => player.to_string(),
        }
    }
}

impl Presence {
    /// `here` has a bit for each seat or lane.
    pub fn set(&self, place: Place, here: u64) {
        let before = match here {
            0 => self.rooms().here.remove(&place),
            _ => self.rooms().here.insert(place, here),
        };
        if before.unwrap_or_default() != here {
            self.queue([place]);
        }
    }

    pub fn publish_all_again(&self) {
        let all: Vec<_> = self.rooms().here.keys().copied().collect();
        self.queue(all);
    }

    /// Writes the changes for as long as the node runs.
    pub async fn publish(self: Arc<Self>, pools: Arc<Pools>, node: i64) {
        loop {
            let changes = self.take_unpublished();
            if changes.is_empty() {
                self.changed.notified().await;
                continue;
            }
            if pools.run(async |db| write(db, node, &changes).await).await.is_err() {
                self.queue(changes.iter().map(|&(place, _)| place));
            }
            tokio::time::sleep(PACE).await;
        }
    }

    fn queue(&self, rooms: impl IntoIterator<Item = Place>) {
        self.rooms().unpublished.extend(rooms);
        self.changed.notify_one();
    }

    fn take_unpublished(&self) -> Vec<(Place, u64)> {
        let Rooms { here, unpublished } = &mut *self.rooms();
        let taken = unpublished.extract_if(|_| true).take(ROOMS_AT_ONCE);
        taken.map(|room| (room, here.get(&room).copied().unwrap_or_default())).collect()
    }

    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn write(db: &Object, node: i64, changes: &[(Place, u64)]) -> Result<()> {
    let sql = "
        WITH departed AS (DELETE FROM presence WHERE node = $1 AND room = ANY($4)),
        arrived AS (
            INSERT INTO presence (node, room, places) SELECT $1, * FROM unnest($2::text[], $3::bigint[])
            ON CONFLICT (room, node) DO UPDATE SET places = excluded.places
        )
        SELECT pg_notify('bullpen', $5) WHERE $5 <> ''";
    let (mut rooms, mut bits, mut empty, mut told) = (vec![], vec![], vec![], vec![]);
    for &(place, here) in changes {
        if here == 0 {
            empty.push(place.name());
        } else {
            rooms.push(place.name());
            bits.push(here.cast_signed());
        }
        if let Place::Room(room) = place {
            told.push(format!("{room}:0"));
        }
    }
    query(db, sql, &[&node, &rooms, &bits, &empty, &told.join(" ")]).await.map(drop)
}

pub async fn is_taken_elsewhere(db: &Object, node: i64, place: Place) -> Result<bool> {
    let sql = "SELECT node FROM presence WHERE room = $1 AND node <> $2";
    Ok(!query(db, sql, &[&place.name(), &node]).await?.is_empty())
}
