//! The queue. Whoever touches its table holds its lock.

use std::collections::HashMap;

use anyhow::Result;
use deadpool_postgres::Object;

use super::news;
use super::query::{column, query};
use crate::rooms::{Player, PlayerId};
use crate::store::Ticket;
use crate::store::write::Write;

pub const BEGIN_WITH_QUEUE: &str = "BEGIN; SELECT pg_advisory_xact_lock(hashtext('bullpen'), 2)";

/// Makes `mine` this node's tickets, and returns every node's.
pub async fn exchange(db: &Object, node: i64, mine: &[Ticket]) -> Result<Vec<Ticket>> {
    let post = "
        WITH withdrawn AS (DELETE FROM tickets WHERE node = $1 AND id <> ALL($2))
        INSERT INTO tickets (node, id, player, name, program, wish)
        SELECT $1, * FROM unnest($2::bigint[], $3::bytea[], $4::text[], $5::bool[], $6::text[])
        ON CONFLICT (id) DO NOTHING RETURNING id";
    let ids = column(mine, |it| it.id);
    let players = column(mine, |it| &it.player.id.0[..]);
    let names = column(mine, |it| &*it.player.name);
    let programs = column(mine, |it| it.player.program);
    let wishes = column(mine, |it| serde_json::to_string(&it.wish).expect("a wish is plain data"));
    db.batch_execute(BEGIN_WITH_QUEUE).await?;
    let added = query(db, post, &[&node, &ids, &players, &names, &programs, &wishes]).await?;
    let sql = "SELECT id, player, name, program, wish, room FROM tickets ORDER BY number";
    let all = query(db, sql, &[]).await?;
    db.batch_execute(news::commit(!added.is_empty())).await?;
    all.iter().map(read).collect()
}

fn read(row: &tokio_postgres::Row) -> Result<Ticket> {
    let id = PlayerId(row.try_get::<_, &[u8]>(1)?.try_into()?);
    Ok(Ticket {
        id: row.try_get(0)?,
        player: Player { id, name: row.try_get::<_, &str>(2)?.into(), program: row.try_get(3)? },
        wish: serde_json::from_str(row.try_get(4)?)?,
        room: row.try_get::<_, Option<&str>>(5)?.map(str::parse).transpose()?,
    })
}

/// Those of `wanted` that are still unclaimed, with their players.
pub async fn open(db: &Object, wanted: &[i64]) -> Result<HashMap<i64, Vec<u8>>> {
    if wanted.is_empty() {
        return Ok(HashMap::new());
    }
    let sql = "SELECT id, player FROM tickets WHERE id = ANY($1) AND room IS NULL";
    let rows = query(db, sql, &[&wanted]).await?;
    rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
}

/// A player who waits for one game on two nodes has two tickets. Both get the room.
pub async fn claim(db: &Object, write: &Write, open: &mut HashMap<i64, Vec<u8>>) -> Result<()> {
    let players: Vec<_> = write.tickets.iter().filter_map(|ticket| open.remove(ticket)).collect();
    if !players.is_empty() {
        open.retain(|_, player| !players.contains(player));
        let sql = "UPDATE tickets SET room = $1 WHERE room IS NULL
                   AND (player, wish) IN (SELECT player, wish FROM tickets WHERE id = ANY($2))";
        query(db, sql, &[&write.appends[0].room.as_str(), &write.tickets]).await?;
    }
    Ok(())
}
