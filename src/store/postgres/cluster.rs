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
use super::write::BEGIN_WITH_QUEUE;
use super::{Postgres, news};
use crate::game::{Player, PlayerId, RoomId};
use crate::store::{Cluster, Head, News, StoreError, Ticket};

/// Keeps a notification under PostgreSQL's 8,000 bytes.
const ROOMS_AT_ONCE: usize = 500;
const PACE: Duration = Duration::from_millis(20);

/// Which seats have a connection on this node.
#[derive(Default)]
pub struct Presence {
    rooms: Mutex<Rooms>,
    changed: Notify,
}

#[derive(Default)]
struct Rooms {
    here: HashMap<RoomId, [bool; 2]>,
    unpublished: HashSet<RoomId>,
}

impl Presence {
    pub fn publish_all_again(&self) {
        let all: Vec<_> = self.rooms().here.keys().copied().collect();
        self.publish(all);
    }

    fn publish(&self, rooms: impl IntoIterator<Item = RoomId>) {
        self.rooms().unpublished.extend(rooms);
        self.changed.notify_one();
    }

    fn take_unpublished(&self) -> Vec<(RoomId, [bool; 2])> {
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

async fn write_presence(db: &Object, node: i64, changes: &[(RoomId, [bool; 2])]) -> Result<()> {
    let sql = "
        WITH departed AS (DELETE FROM presence WHERE node = $1 AND room = ANY($5))
        INSERT INTO presence SELECT room, $1, host, guest
        FROM unnest($2::text[], $3::bool[], $4::bool[]) AS new (room, host, guest)
        ON CONFLICT (room, node) DO UPDATE SET host = excluded.host, guest = excluded.guest";
    let (mut rooms, mut hosts, mut guests, mut empty) = (vec![], vec![], vec![], vec![]);
    for (room, [host, guest]) in changes {
        if *host || *guest {
            rooms.push(room.as_str());
            hosts.push(host);
            guests.push(guest);
        } else {
            empty.push(room.as_str());
        }
    }
    db.batch_execute("BEGIN").await?;
    query(db, sql, &[&node, &rooms, &hosts, &guests, &empty]).await?;
    let told = changes.iter().map(|&(room, _)| (room, 0));
    Ok(db.batch_execute(&news::commit_and_tell(told, false)).await?)
}

async fn exchange_tickets(db: &Object, node: i64, mine: &[Ticket]) -> Result<Vec<Ticket>> {
    let sql = "
        WITH withdrawn AS (DELETE FROM tickets WHERE node = $1 AND id <> ALL($2))
        INSERT INTO tickets (id, node, player, name, rules) SELECT id, $1, player, name, rules
        FROM unnest($2::bigint[], $3::bytea[], $4::text[], $5::text[]) AS new (id, player, name, rules)
        ON CONFLICT (id) DO NOTHING RETURNING id";
    let ids: Vec<_> = mine.iter().map(|ticket| ticket.id).collect();
    let players: Vec<_> = mine.iter().map(|ticket| &ticket.player.id.0[..]).collect();
    let names: Vec<_> = mine.iter().map(|ticket| &*ticket.player.name).collect();
    let rules = mine.iter().map(|ticket| serde_json::to_string(&ticket.rules));
    let rules = rules.collect::<Result<Vec<_>, _>>()?;

    db.batch_execute(BEGIN_WITH_QUEUE).await?;
    let added = query(db, sql, &[&node, &ids, &players, &names, &rules]).await?;
    let all = query(db, "SELECT id, player, name, rules, room FROM tickets ORDER BY number", &[]);
    let all = all.await?;
    db.batch_execute(&news::commit_and_tell(std::iter::empty(), !added.is_empty())).await?;

    let ticket = |row: &tokio_postgres::Row| {
        let id = PlayerId(row.try_get::<_, &[u8]>(1)?.try_into()?);
        Ok(Ticket {
            id: row.try_get(0)?,
            player: Player { id, name: row.try_get::<_, &str>(2)?.into() },
            rules: serde_json::from_str(row.try_get(3)?)?,
            room: row.try_get::<_, Option<&str>>(4)?.map(str::parse).transpose()?,
        })
    };
    all.iter().map(ticket).collect()
}

#[async_trait]
impl Cluster for Postgres {
    async fn news(&self) -> News {
        match self.news.lock().await.recv().await {
            Some(news) => news,
            None => std::future::pending().await,
        }
    }

    async fn heads(&self, rooms: &[RoomId]) -> Result<Vec<Head>, StoreError> {
        self.with(&self.shared, async |db| read::heads(db, self.node, rooms).await).await
    }

    fn set_present(&self, room: RoomId, here: [bool; 2]) {
        let before = match here {
            [false, false] => self.presence.rooms().here.remove(&room),
            _ => self.presence.rooms().here.insert(room, here),
        };
        if before.unwrap_or_default() != here {
            self.presence.publish([room]);
        }
    }

    async fn exchange_tickets(&self, mine: &[Ticket]) -> Result<Vec<Ticket>, StoreError> {
        self.with(&self.shared, async |db| exchange_tickets(db, self.node, mine).await).await
    }
}
