//! Queries about rooms.

use anyhow::Result;
use deadpool_postgres::Object;

use super::query::{column, query};
use crate::rooms::{Moment, PlayerId, RoomId};
use crate::store::row::Row;
use crate::store::{List, Log, Status};

pub fn room_at(row: &tokio_postgres::Row, column: usize) -> Result<RoomId> {
    Ok(row.try_get::<_, &str>(column)?.parse()?)
}

pub fn seq_at(row: &tokio_postgres::Row, column: usize) -> Result<u32> {
    Ok(row.try_get::<_, i32>(column)?.try_into()?)
}

/// Reads the columns of `log` from `seq` on, which start at `first`.
pub fn log_row(row: &tokio_postgres::Row, first: usize) -> Result<Row> {
    Ok(Row {
        seq: seq_at(row, first)?,
        at: Moment(row.try_get(first + 1)?),
        due: row.try_get::<_, Option<i64>>(first + 2)?.map(Moment),
        format: row.try_get(first + 3)?,
        events: row.try_get(first + 4)?,
        checksum: row.try_get(first + 5)?,
    })
}

/// For each room and how many of its rows are known, the rest, or `None` if there is no such room.
pub async fn load(db: &Object, node: i64, wanted: &[(RoomId, u32)]) -> Result<Vec<Option<Log>>> {
    // A subquery with a LIMIT or an ORDER BY runs once for each room, and so uses the index. The
    // subqueries around the arrays hide their length from the planner, which would otherwise plan
    // the query anew for each short array.
    let sql = "
        SELECT place, elsewhere, dismissers, tail.seq, tail.at, tail.due_at, format, events, checksum
        FROM unnest((SELECT $1::text[]), (SELECT $2::int[]))
            WITH ORDINALITY AS wanted (room, known, place),
        LATERAL (SELECT ARRAY(SELECT player FROM dismissed WHERE room = code) AS dismissers
                 FROM rooms WHERE code = wanted.room LIMIT 1) AS head,
        LATERAL (SELECT coalesce(bit_or(places), 0) AS elsewhere
                 FROM presence WHERE room = wanted.room AND node <> $3) AS present
        LEFT JOIN LATERAL (SELECT * FROM log WHERE room = wanted.room AND seq > known ORDER BY seq)
            AS tail ON true
        ORDER BY place, tail.seq";
    let (rooms, known) = (column(wanted, |it| it.0.as_str()), column(wanted, |it| it.1 as i32));
    let mut logs = vec![None; wanted.len()];
    for row in query(db, sql, &[&rooms, &known, &node]).await? {
        let place = row.try_get::<_, i64>(0)? as usize - 1;
        let log = match &mut logs[place] {
            Some(log) => log,
            none => {
                let (room, known) = wanted[place];
                let elsewhere = row.try_get::<_, i64>(1)?.cast_unsigned();
                let ids = row.try_get::<_, Vec<&[u8]>>(2)?.into_iter();
                let dismissed = ids.filter_map(|id| id.try_into().ok().map(PlayerId)).collect();
                none.insert(Log { room, known, rows: Vec::new(), elsewhere, dismissed })
            }
        };
        if row.try_get::<_, Option<i32>>(3)?.is_some() {
            log.rows.push(log_row(&row, 3)?);
        }
    }
    Ok(logs)
}

pub async fn heads(db: &Object, node: i64, rooms: &[RoomId]) -> Result<Vec<Status>> {
    let sql = "
        SELECT code, seq, coalesce(bit_or(places), 0)
        FROM rooms LEFT JOIN presence ON room = code AND node <> $2
        WHERE code = ANY($1) GROUP BY code";
    let codes: Vec<_> = rooms.iter().map(RoomId::as_str).collect();
    let head = |row: &tokio_postgres::Row| {
        let elsewhere = row.try_get::<_, i64>(2)?.cast_unsigned();
        Ok(Status { room: room_at(row, 0)?, seq: seq_at(row, 1)?, elsewhere })
    };
    query(db, sql, &[&codes, &node]).await?.iter().map(head).collect()
}

pub async fn duels_of(
    db: &Object,
    player: PlayerId,
    list: List,
    offset: u32,
    limit: u32,
) -> Result<Vec<RoomId>> {
    let sql = "SELECT room FROM seats WHERE player = $1 AND finished = $2
               AND NOT EXISTS (SELECT FROM dismissed WHERE room = seats.room AND player = $1)
               ORDER BY number DESC LIMIT $3 OFFSET $4";
    let (finished, limit, offset) = (list == List::Finished, i64::from(limit), i64::from(offset));
    let rows = query(db, sql, &[&&player.0[..], &finished, &limit, &offset]).await?;
    rows.iter().map(|row| room_at(row, 0)).collect()
}

pub async fn deadlines(db: &Object, limit: u32) -> Result<Vec<(Moment, RoomId)>> {
    let sql = "SELECT due_at, code FROM rooms WHERE due_at IS NOT NULL ORDER BY due_at LIMIT $1";
    let rows = query(db, sql, &[&i64::from(limit)]).await?;
    rows.iter().map(|row| Ok((Moment(row.try_get(0)?), room_at(row, 1)?))).collect()
}
