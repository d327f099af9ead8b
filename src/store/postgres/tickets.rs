//! The queue, in one table that a node of 0.1.0 reads and one for what it must not see. Whoever
//! touches either holds the lock.

use std::collections::HashMap;

use anyhow::Result;
use deadpool_postgres::Object;

use super::news;
use super::read::query;
use crate::game::{Player, PlayerId};
use crate::store::write::Write;
use crate::store::{Ticket, Wish};

pub const BEGIN_WITH_QUEUE: &str = "BEGIN; SELECT pg_advisory_xact_lock(hashtext('bullpen'), 2)";

/// Makes `mine` this node's tickets, and returns every node's.
pub async fn exchange(db: &Object, node: i64, mine: &[Ticket]) -> Result<Vec<Ticket>> {
    let (mut duels, mut later) = (Vec::new(), Vec::new());
    for ticket in mine {
        match (ticket.wish, ticket.player.program) {
            (Wish::Duel(rules), false) => duels.push((ticket, serde_json::to_string(&rules)?)),
            both => later.push((ticket, serde_json::to_string(&both)?)),
        }
    }
    db.batch_execute(BEGIN_WITH_QUEUE).await?;
    let added =
        post(db, "tickets", node, &duels).await? | post(db, "later_tickets", node, &later).await?;
    let sql = "SELECT id, player, name, rules, room, false, number FROM tickets UNION ALL
               SELECT id, player, name, rules, room, true, number FROM later_tickets ORDER BY number";
    let all = query(db, sql, &[]).await?;
    db.batch_execute(&news::commit_and_tell(std::iter::empty(), added)).await?;
    all.iter().filter_map(|row| read(row).transpose()).collect()
}

/// Says whether any ticket is new.
async fn post(db: &Object, table: &str, node: i64, mine: &[(&Ticket, String)]) -> Result<bool> {
    let sql = format!(
        "WITH withdrawn AS (DELETE FROM {table} WHERE node = $1 AND id <> ALL($2))
         INSERT INTO {table} (id, node, player, name, rules) SELECT id, $1, player, name, rules
         FROM unnest($2::bigint[], $3::bytea[], $4::text[], $5::text[]) AS new (id, player, name, rules)
         ON CONFLICT (id) DO NOTHING RETURNING id"
    );
    let ids: Vec<_> = mine.iter().map(|(ticket, _)| ticket.id).collect();
    let players: Vec<_> = mine.iter().map(|(ticket, _)| &ticket.player.id.0[..]).collect();
    let names: Vec<_> = mine.iter().map(|(ticket, _)| &*ticket.player.name).collect();
    let wishes: Vec<_> = mine.iter().map(|(_, wish)| wish).collect();
    Ok(!query(db, &sql, &[&node, &ids, &players, &names, &wishes]).await?.is_empty())
}

/// None for a game that only a later version knows.
fn read(row: &tokio_postgres::Row) -> Result<Option<Ticket>> {
    let wish = match row.try_get(5)? {
        true => serde_json::from_str(row.try_get(3)?),
        false => serde_json::from_str(row.try_get(3)?).map(|rules| (Wish::Duel(rules), false)),
    };
    let Ok((wish, program)) = wish else { return Ok(None) };
    let id = PlayerId(row.try_get::<_, &[u8]>(1)?.try_into()?);
    Ok(Some(Ticket {
        id: row.try_get(0)?,
        player: Player { id, name: row.try_get::<_, &str>(2)?.into(), program },
        wish,
        room: row.try_get::<_, Option<&str>>(4)?.map(str::parse).transpose()?,
    }))
}

/// Those of `wanted` that are still unclaimed, with their players.
pub async fn open(db: &Object, wanted: &[i64]) -> Result<HashMap<i64, Vec<u8>>> {
    if wanted.is_empty() {
        return Ok(HashMap::new());
    }
    let sql = "SELECT id, player FROM tickets WHERE id = ANY($1) AND room IS NULL UNION ALL
               SELECT id, player FROM later_tickets WHERE id = ANY($1) AND room IS NULL";
    let rows = query(db, sql, &[&wanted]).await?;
    rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
}

/// A player who waits for one game on two nodes has two tickets. Both get the room.
pub async fn claim(db: &Object, write: &Write, open: &mut HashMap<i64, Vec<u8>>) -> Result<()> {
    let players: Vec<_> = write.tickets.iter().filter_map(|ticket| open.remove(ticket)).collect();
    if !players.is_empty() {
        open.retain(|_, player| !players.contains(player));
        let sql = "
            WITH duels AS (
                UPDATE tickets SET room = $1
                WHERE room IS NULL AND player IN (SELECT player FROM tickets WHERE id = ANY($2))
            )
            UPDATE later_tickets SET room = $1 WHERE room IS NULL
            AND (player, rules) IN (SELECT player, rules FROM later_tickets WHERE id = ANY($2))";
        query(db, sql, &[&write.appends[0].room.as_str(), &write.tickets]).await?;
    }
    Ok(())
}
