//! A database in memory that fails on purpose, for simulations in virtual time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_trait::async_trait;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::sync::broadcast;

use super::clock::Clock;
use super::row::Row;
use super::statement::{Datum, Statement, statement};
use super::write::Write;
use super::{Backend, Cluster, Log, News, Shelf, Status, StoreError, Ticket};
use super::{Logged, sqlite};
use crate::game::duel::{Listing, Tally};
use crate::game::{Entry, Moment, PlayerId, RoomId};

pub struct Memory {
    /// Stopping it is an outage.
    pub clock: Clock,
    news: broadcast::Sender<News>,
    data: Mutex<Data>,
}

struct Data {
    rng: StdRng,
    /// The share of operations that fail, half of them after taking effect, and of news that is lost.
    faults: f64,
    rooms: BTreeMap<RoomId, (Vec<Row>, Listing)>,
    presence: BTreeMap<(RoomId, u32), u64>,
    heeding: BTreeSet<(PlayerId, u32)>,
    tickets: Vec<(u32, Ticket)>,
    /// For the tables that both real databases share their statements for.
    tables: rusqlite::Connection,
    /// How often each statement has been run by itself.
    runs: BTreeMap<&'static str, usize>,
}

/// One node's connection to it.
struct Node {
    memory: Arc<Memory>,
    id: u32,
    is_clustered: bool,
    news: tokio::sync::Mutex<broadcast::Receiver<News>>,
}

impl Memory {
    pub fn new(seed: u64, faults: f64) -> Arc<Self> {
        let (rng, rooms, presence) =
            (StdRng::seed_from_u64(seed), BTreeMap::new(), BTreeMap::new());
        let tables = sqlite::in_memory();
        tables.pragma_update(None, "foreign_keys", false).unwrap();
        let (heeding, tickets, runs) = Default::default();
        let data =
            Mutex::new(Data { rng, faults, rooms, presence, heeding, tickets, tables, runs });
        let clock = Clock::stopped_at(Moment(0));
        clock.resume();
        Arc::new(Self { clock, news: broadcast::Sender::new(64), data })
    }

    pub fn connect(self: &Arc<Self>, id: u32, is_clustered: bool) -> Arc<dyn Backend> {
        Arc::new(Node {
            memory: self.clone(),
            id,
            is_clustered,
            news: self.news.subscribe().into(),
        })
    }

    /// The logs of one kind of game.
    pub fn logs<E: Logged>(&self) -> BTreeMap<RoomId, Vec<Entry<E>>> {
        let decode = |room, rows: &[Row]| {
            rows.iter().map(|row| row.decode(room, row.seq).unwrap()).collect()
        };
        let data = self.data();
        let of_kind =
            data.rooms.iter().filter(|(_, (rows, _))| E::FORMATS.contains(&rows[0].format));
        of_kind.map(|(&room, (rows, _))| (room, decode(room, rows))).collect()
    }

    pub fn statements_about(&self, table: &str) -> usize {
        self.data().runs.iter().filter(|(sql, _)| sql.contains(table)).map(|(_, runs)| runs).sum()
    }

    fn data(&self) -> MutexGuard<'_, Data> {
        self.data.lock().unwrap()
    }

    fn tell(&self, data: &mut Data, news: News) {
        if !data.rng.random_bool(data.faults) {
            let _ = self.news.send(news);
        }
    }
}

impl Data {
    fn elsewhere(&self, room: RoomId, node: u32) -> u64 {
        let others =
            self.presence.range((room, 0)..=(room, u32::MAX)).filter(|(at, _)| at.1 != node);
        others.fold(0, |all, (_, here)| all | here)
    }
}

impl Node {
    /// Does `work` between two delays, either of which may end in a failure.
    async fn remotely<T>(&self, work: impl FnOnce(&mut Data) -> T) -> Result<T, StoreError> {
        self.travel().await?;
        let value = work(&mut self.memory.data());
        self.travel().await.map(|()| value)
    }

    async fn travel(&self) -> Result<(), StoreError> {
        let (delay, fails) = {
            let data = &mut *self.memory.data();
            (data.rng.random_range(0..10), data.rng.random_bool(data.faults / 2.0))
        };
        tokio::time::sleep(Duration::from_millis(delay)).await;
        if fails || !self.clock().is_running() { Err(StoreError::Unavailable) } else { Ok(()) }
    }

    fn write(&self, data: &mut Data, write: Write) -> bool {
        let last_seq = |room| data.rooms.get(room).map(|(rows, _)| rows.len() as u32);
        let is_open =
            |id: &i64| data.tickets.iter().any(|(_, it)| it.id == *id && it.room.is_none());
        if !write.appends.iter().all(|append| append.follows(last_seq(&append.room)))
            || self.is_clustered && !write.tickets.iter().all(is_open)
        {
            return false;
        }
        for (_, ticket) in data.tickets.iter_mut().filter(|(_, it)| write.tickets.contains(&it.id))
        {
            ticket.room = Some(write.appends[0].room);
        }
        for append in write.appends.iter() {
            self.memory.tell(data, News::Rooms(vec![(append.room, append.row.seq)]));
            let new = || (Vec::new(), append.listing.unwrap());
            let (rows, listing) = data.rooms.entry(append.room).or_insert_with(new);
            *listing = append.listing.unwrap_or(*listing);
            for (row, player) in rows.iter_mut().zip(append.erases.into_iter().cycle()) {
                *row = row.without(append.room, player).unwrap_or(row.clone());
            }
            rows.push(append.row.clone());
            let sql = "INSERT OR IGNORE INTO rooms (code, tail, seq) VALUES ($1, 0, 0)";
            sqlite::run(&data.tables, &statement!(sql, append.room)).unwrap();
            for statement in &append.statements {
                sqlite::run(&data.tables, statement).unwrap();
            }
        }
        true
    }
}

#[async_trait]
impl Backend for Node {
    fn clock(&self) -> &Clock {
        &self.memory.clock
    }

    async fn commit(&self, batch: Vec<Write>) -> Result<Vec<bool>, StoreError> {
        self.remotely(|data| batch.into_iter().map(|write| self.write(data, write)).collect()).await
    }

    async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError> {
        self.remotely(|data| {
            let (rows, _) = data.rooms.get(&room)?;
            let (rows, elsewhere) =
                (rows[known as usize..].to_vec(), data.elsewhere(room, self.id));
            let select = statement!("SELECT player FROM dismissed WHERE room = $1", room);
            let dismissed = sqlite::run(&data.tables, &select).unwrap();
            let dismissed = dismissed.iter().filter_map(|row| row[0].player()).collect();
            Some(Log { room, known, rows, elsewhere, dismissed })
        })
        .await
    }

    async fn rooms_of(
        &self,
        player: PlayerId,
        shelf: Shelf,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.remotely(|data| {
            let theirs = data.rooms.iter().filter(|(_, (_, listing))| {
                listing.players.contains(&Some(player))
                    && listing.finished == (shelf == Shelf::Finished)
            });
            theirs.map(|(&room, _)| room).skip(offset as usize).take(limit as usize).collect()
        })
        .await
    }

    async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError> {
        self.remotely(|data| {
            let due =
                data.rooms.iter().filter_map(|(&room, (rows, _))| Some((rows.last()?.due?, room)));
            let mut all: Vec<_> = due.collect();
            all.sort();
            all.truncate(limit as usize);
            all
        })
        .await
    }

    async fn tallies(&self) -> Result<Vec<Tally>, StoreError> {
        unreachable!("simulations ask for no stats")
    }

    async fn purge(&self, _: i64, _: u32) -> Result<usize, StoreError> {
        unreachable!("simulations keep every game")
    }

    async fn run(&self, statement: Statement) -> Result<Vec<Vec<Datum>>, StoreError> {
        *self.memory.data().runs.entry(statement.sql).or_default() += 1;
        self.remotely(|data| sqlite::run(&data.tables, &statement).unwrap()).await
    }

    async fn run_all(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.remotely(|data| {
            statements.iter().for_each(|it| drop(sqlite::run(&data.tables, it).unwrap()))
        })
        .await
    }

    async fn close(&self) {
        let mut data = self.memory.data();
        data.presence.retain(|&(_, node), _| node != self.id);
        data.heeding.retain(|&(_, node)| node != self.id);
        data.tickets.retain(|&(node, _)| node != self.id);
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        self.is_clustered.then_some(self)
    }
}

#[async_trait]
impl Cluster for Node {
    async fn news(&self) -> News {
        self.news.lock().await.recv().await.unwrap_or(News::Gap)
    }

    async fn heads(&self, rooms: &[RoomId]) -> Result<Vec<Status>, StoreError> {
        self.remotely(|data| {
            let head = |&room| {
                let seq = data.rooms.get(&room)?.0.len() as u32;
                Some(Status { room, seq, elsewhere: data.elsewhere(room, self.id) })
            };
            rooms.iter().filter_map(head).collect()
        })
        .await
    }

    fn set_present(&self, room: RoomId, here: u64) {
        let mut data = self.memory.data();
        if data.presence.insert((room, self.id), here).unwrap_or_default() != here {
            self.memory.tell(&mut data, News::Rooms(vec![(room, 0)]));
        }
    }

    fn set_heeding(&self, player: PlayerId, heeds: bool) {
        let (all, own) = (&mut self.memory.data().heeding, (player, self.id));
        let _ = if heeds { all.insert(own) } else { all.remove(&own) };
    }

    async fn heeds_elsewhere(&self, player: PlayerId) -> Result<bool, StoreError> {
        self.remotely(|data| data.heeding.iter().any(|it| it.0 == player && it.1 != self.id)).await
    }

    async fn exchange_tickets(&self, mine: &[Ticket]) -> Result<Vec<Ticket>, StoreError> {
        self.remotely(|data| {
            data.tickets
                .retain(|(node, old)| *node != self.id || mine.iter().any(|it| it.id == old.id));
            for ticket in mine {
                if data.tickets.iter().all(|(_, old)| old.id != ticket.id) {
                    data.tickets.push((self.id, ticket.clone()));
                    self.memory.tell(data, News::Queue);
                }
            }
            data.tickets.iter().map(|(_, ticket)| ticket.clone()).collect()
        })
        .await
    }
}
