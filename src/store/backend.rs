//! What a database must be able to do.

use async_trait::async_trait;

use super::clock::Clock;
use super::statement::{Datum, Statement};
use super::write::Write;
use super::{Log, StoreError};
use crate::rooms::race::Options;
use crate::rooms::{Moment, Player, PlayerId, RoomId};
use crate::rules::Rules;

/// The methods without a comment are explained on [`Store`](super::Store).
#[async_trait]
pub trait Backend: Send + Sync {
    fn clock(&self) -> &Clock;

    /// Commits a batch in one transaction, and says for each write whether it was stored. One
    /// write's conflict leaves the others alone. [`StoreError::Unreadable`] means that nothing was
    /// stored, and that writes which keep clear of the damage still can be.
    async fn commit(&self, batch: Vec<Write>) -> Result<Vec<bool>, StoreError>;

    async fn load(&self, room: RoomId, known: u32) -> Result<Option<Log>, StoreError>;

    /// A page of a player's duels, newest first.
    async fn duels_of(
        &self,
        player: PlayerId,
        list: List,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError>;

    async fn deadlines(&self, limit: u32) -> Result<Vec<(Moment, RoomId)>, StoreError>;

    async fn purge(&self, finished_before: i64, limit: u32) -> Result<usize, StoreError>;

    /// Call this before a statement reads `rooms`, `seats` or `results`, which may be behind the log.
    async fn catch_up(&self, _: Subject<'_>) -> Result<(), StoreError> {
        Ok(())
    }

    /// Runs a statement by itself, and returns its rows.
    async fn run(&self, statement: Statement) -> Result<Vec<Vec<Datum>>, StoreError>;

    /// Runs statements in one transaction.
    async fn run_all(&self, statements: Vec<Statement>) -> Result<(), StoreError>;

    /// Gets rid of the copies of overwritten data that the database keeps, as far as it can.
    async fn shred(&self) -> Result<(), StoreError> {
        Ok(())
    }

    async fn close(&self);

    fn cluster(&self) -> Option<&dyn Cluster> {
        None
    }
}

/// What nodes on one database share beyond the log. It all lapses when a node dies.
#[async_trait]
pub trait Cluster: Send + Sync {
    /// Waits for word of changes. It is only a hint: some may never come.
    async fn news(&self) -> News;

    /// Where these rooms stand. One that is gone is left out.
    async fn heads(&self, rooms: &[RoomId]) -> Result<Vec<Status>, StoreError>;

    /// Says, with a bit each, which seats or lanes of `room` have a connection on this node. Others hear of it shortly.
    fn set_present(&self, room: RoomId, here: u64);

    /// Says whether `player` has their live lists in sight on this node.
    fn set_lists_in_sight(&self, player: PlayerId, is_in_sight: bool);

    /// Whether another node has said that they do.
    async fn has_lists_in_sight_elsewhere(&self, player: PlayerId) -> Result<bool, StoreError>;

    /// Makes `mine` this node's tickets, and returns every node's, oldest first.
    async fn exchange_tickets(&self, mine: &[Ticket]) -> Result<Vec<Ticket>, StoreError>;
}

/// The rooms that a statement is about.
pub enum Subject<'a> {
    Player(PlayerId),
    Rooms(&'a [RoomId]),
}

/// One of a player's two lists of duels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum List {
    Unfinished,
    Finished,
}

#[derive(Debug, Clone, PartialEq)]
pub enum News {
    /// Rooms with their new `seq`, or with 0 where presence has changed.
    Rooms(Vec<(RoomId, u32)>),
    Queue,
    /// News may have been missed.
    Gap,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Status {
    pub room: RoomId,
    pub seq: u32,
    pub elsewhere: u64,
}

/// A place in the queue.
#[derive(Debug, Clone, PartialEq)]
pub struct Ticket {
    pub id: i64,
    pub player: Player,
    pub wish: Wish,
    /// The room that was opened for it, once it has been claimed.
    pub room: Option<RoomId>,
}

/// What a ticket is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Duel(Rules),
    Race(Options),
}
