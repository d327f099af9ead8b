//! Commits and deletions.
//!
//! Locks are always taken in one order, so that batches cannot deadlock: the queue, then new
//! codes, then heads by code, then tallies by key.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use deadpool_postgres::Object;
use futures_util::future::try_join;
use tokio_postgres::types::ToSql;

use super::news;
use super::query::{column, query, run_all};
use super::read::{self, room_at, seq_at};
use super::tickets::{self, BEGIN_WITH_QUEUE};
use crate::rooms::{PlayerId, RoomId};
use crate::store::row::Row;
use crate::store::statement::Statement;
use crate::store::tables::stats;
use crate::store::unix_seconds;
use crate::store::write::{Append, Write};

pub const REWRITE_ROW: &str =
    "UPDATE log SET events = $3, checksum = $4 WHERE room = $1 AND seq = $2";

/// A room's head, and its seats if they have changed.
pub struct NewHead<'a> {
    pub room: RoomId,
    /// The `seq` that the room must have now. With 0, the caller has seen that its code is free.
    pub follows: u32,
    pub last: &'a Row,
    pub finished_at: Option<i64>,
    pub players: Option<[Option<PlayerId>; 2]>,
}

impl<'a> From<&'a Append> for NewHead<'a> {
    fn from(Append { room, row, listing, .. }: &'a Append) -> Self {
        Self {
            room: *room,
            follows: row.seq - 1,
            last: row,
            finished_at: listing.filter(|new| new.finished).map(|_| unix_seconds() as i64),
            players: listing.map(|new| new.players),
        }
    }
}

/// A round trip is most of what a commit costs a node. Most batches need only one.
pub async fn commit(db: &Object, batch: &[Write]) -> Result<Vec<bool>> {
    let mut rooms = HashSet::new();
    let lone_moves = batch.iter().map(|write| match &write.appends[..] {
        [it] if it.is_plain() && it.row.seq > 1 && rooms.insert(it.room) => Some(it),
        _ => None,
    });
    match lone_moves.collect::<Option<Vec<_>>>() {
        Some(appends) if batch.iter().all(|write| write.tickets.is_empty()) => {
            let stored = append_each(db, &appends).await?;
            Ok(column(&appends, |it| stored.contains(&it.room)))
        }
        _ => commit_in_steps(db, batch).await,
    }
}

/// Locks all that the batch touches, and then decides which writes fit.
async fn commit_in_steps(db: &Object, batch: &[Write]) -> Result<Vec<bool>> {
    let wanted: Vec<i64> = batch.iter().flat_map(|write| &write.tickets).copied().collect();
    let begin = if wanted.is_empty() { "BEGIN" } else { BEGIN_WITH_QUEUE };
    let lock = async {
        lock_new_codes(db, batch).await?;
        lock_heads(db, batch).await
    };
    // The driver sends each request when it is first polled, so these share a round trip.
    let ((), mut seqs) = try_join(async { Ok(db.batch_execute(begin).await?) }, lock).await?;
    let mut open = tickets::open(db, &wanted).await?;

    let mut appends: Vec<&Append> = Vec::new();
    let mut stored = Vec::with_capacity(batch.len());
    for write in batch {
        let fits = write.appends.iter().all(|next| next.follows(seqs.get(&next.room).copied()))
            && write.tickets.iter().all(|ticket| open.contains_key(ticket));
        if fits {
            // Keep later writes to these rooms out of this batch, because one statement cannot
            // update a head twice.
            seqs.extend(write.appends.iter().map(|append| (append.room, u32::MAX)));
            appends.extend(&*write.appends);
            tickets::claim(db, write, &mut open).await?;
        }
        stored.push(fits);
    }

    append_each(db, &appends).await?;
    let tallies = appends.iter().filter_map(|append| append.listing?.tally);
    add_tallies(db, tallies.map(|it| stats::add_tally(&it)).collect()).await?;
    for append in &appends {
        if let Some(player) = append.erases {
            erase(db, append.room, player).await?;
        }
        run_all(db, &append.statements).await?;
    }
    db.batch_execute(news::commit(!wanted.is_empty())).await?;
    Ok(stored)
}

/// A new room has no head to lock, and two nodes may open the same one, as for a daily puzzle.
async fn lock_new_codes(db: &Object, batch: &[Write]) -> Result<()> {
    let openings = batch.iter().flat_map(|write| &*write.appends).filter(|it| it.row.seq == 1);
    let mut keys: Vec<_> =
        openings.map(|it| i64::from(crc32fast::hash(it.room.as_str().as_bytes()))).collect();
    keys.sort_unstable();
    if !keys.is_empty() {
        query(db, "SELECT pg_advisory_xact_lock(key) FROM unnest($1::bigint[]) AS key", &[&keys])
            .await?;
    }
    Ok(())
}

async fn lock_heads(db: &Object, batch: &[Write]) -> Result<HashMap<RoomId, u32>> {
    let codes: Vec<_> = batch.iter().flat_map(|w| &*w.appends).map(|a| a.room.as_str()).collect();
    let sql = "SELECT code, seq FROM rooms WHERE code = ANY($1) ORDER BY code FOR UPDATE";
    let rows = query(db, sql, &[&codes]).await?;
    rows.iter().map(|row| Ok((room_at(row, 0)?, seq_at(row, 1)?))).collect()
}

async fn erase(db: &Object, room: RoomId, player: PlayerId) -> Result<()> {
    let log = read::load(db, 0, &[(room, 0)]).await?.pop().flatten();
    let rows = log.map(|log| log.rows).unwrap_or_default();
    for row in rows.iter().filter_map(|row| row.without(room, player)) {
        let seq = row.seq as i32;
        query(db, REWRITE_ROW, &[&room.as_str(), &seq, &row.events, &row.checksum]).await?;
    }
    Ok(())
}

async fn append_each(db: &Object, appends: &[&Append]) -> Result<HashSet<RoomId>> {
    let heads = column(appends, |&it| NewHead::from(it));
    append(db, &heads, &column(appends, |it| (it.room, &it.row))).await
}

/// In one statement, advances each head that its room's write follows, stores the seats and the
/// log's rows, and notifies the other nodes. Returns the rooms that were advanced.
pub async fn append(
    db: &Object,
    heads: &[NewHead<'_>],
    rows: &[(RoomId, &Row)],
) -> Result<HashSet<RoomId>> {
    // The subqueries hide the arrays' length from the planner, which would otherwise plan this anew
    // for each short array.
    let sql = "
        WITH new AS (
            SELECT * FROM unnest((SELECT $1::text[]), (SELECT $2::int[]), (SELECT $3::int[]),
                                 (SELECT $4::bigint[]), (SELECT $5::bigint[]), (SELECT $6::bool[]),
                                 (SELECT $7::bytea[]), (SELECT $8::bytea[]))
                AS new (code, follows, seq, due_at, finished_at, listed, host, guest)
        ), locked AS (
            SELECT code, seq FROM rooms WHERE code = ANY((SELECT $1)::text[]) ORDER BY code FOR UPDATE
        ), heads AS (
            INSERT INTO rooms (code, seq, due_at, finished_at)
            SELECT code, seq, due_at, finished_at FROM new
            WHERE follows = 0 OR (code, follows) IN (SELECT code, seq FROM locked)
            ON CONFLICT (code) DO UPDATE SET seq = excluded.seq, due_at = excluded.due_at,
                finished_at = coalesce(rooms.finished_at, excluded.finished_at)
            RETURNING code, seq, number
        ), seated AS (
            INSERT INTO seats
            SELECT code, seat, player, finished_at IS NOT NULL, number
            FROM new JOIN heads USING (code),
                LATERAL (VALUES (0, host), (1, guest)) AS sides (seat, player)
            WHERE listed
            ON CONFLICT (room, seat) DO UPDATE
                SET player = excluded.player, finished = excluded.finished
            RETURNING room, player, finished
        ), unread AS (
            INSERT INTO results (room, player, seq)
            SELECT room, player, 0 FROM seated WHERE finished AND player IS NOT NULL
            ON CONFLICT DO NOTHING
        ), logged AS (
            INSERT INTO log
            SELECT * FROM unnest((SELECT $9::text[]), (SELECT $10::int[]), (SELECT $11::bigint[]),
                                 (SELECT $12::bigint[]), (SELECT $13::int[]), (SELECT $14::text[]),
                                 (SELECT $15::int[])) AS entries (room)
            WHERE room IN (SELECT code FROM heads)
        )
        SELECT array_agg(code), pg_notify('bullpen', string_agg(code || ':' || seq, ' '))
        FROM heads HAVING count(*) > 0";
    let player = |seat: usize| {
        column(heads, |head| head.players.as_ref()?[seat].as_ref().map(|id| &id.0[..]))
    };
    let values: [&(dyn ToSql + Sync); 15] = [
        &column(heads, |head| head.room.as_str()),
        &column(heads, |head| head.follows as i32),
        &column(heads, |head| head.last.seq as i32),
        &column(heads, |head| head.last.due.map(|due| due.0)),
        &column(heads, |head| head.finished_at),
        &column(heads, |head| head.players.is_some()),
        &player(0),
        &player(1),
        &column(rows, |(room, _)| room.as_str()),
        &column(rows, |(_, row)| row.seq as i32),
        &column(rows, |(_, row)| row.at.0),
        &column(rows, |(_, row)| row.due.map(|due| due.0)),
        &column(rows, |(_, row)| row.format),
        &column(rows, |(_, row)| row.events.as_str()),
        &column(rows, |(_, row)| row.checksum),
    ];
    let Some(moved) = query(db, sql, &values).await?.pop() else { return Ok(HashSet::new()) };
    moved.try_get::<_, Vec<&str>>(0)?.into_iter().map(|code| Ok(code.parse()?)).collect()
}

/// Runs statements that add to `tallies`, in the order of their keys.
pub async fn add_tallies(db: &Object, mut tallies: Vec<Statement>) -> Result<()> {
    tallies.sort_by(|one, other| one.values.cmp(&other.values));
    run_all(db, &tallies).await
}

pub async fn purge(db: &Object, finished_before: i64, limit: u32) -> Result<usize> {
    // Two statements, so that the second sees every row committed before the heads were locked.
    let heads = "DELETE FROM rooms WHERE code = ANY(ARRAY(
                     SELECT code FROM rooms WHERE finished_at <= $1 LIMIT $2 FOR UPDATE SKIP LOCKED
                 )) RETURNING code";
    let rest = "WITH unseated AS (DELETE FROM seats WHERE room = ANY($1))
                DELETE FROM log WHERE room = ANY($1)";
    db.batch_execute("BEGIN").await?;
    let gone = query(db, heads, &[&finished_before, &i64::from(limit)]).await?;
    let codes = gone.iter().map(|row| row.try_get(0)).collect::<Result<Vec<&str>, _>>()?;
    query(db, rest, &[&codes]).await?;
    db.batch_execute("COMMIT").await?;
    Ok(codes.len())
}
