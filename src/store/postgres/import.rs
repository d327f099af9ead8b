//! Moving from SQLite to PostgreSQL.

use anyhow::{Context, Result, bail, ensure};
use deadpool_postgres::Object;

use super::connect::Connector;
use super::query::{column, query, run, run_all};
use super::schema;
use super::write::{self, NewHead};
use crate::rooms::Moment;
use crate::store::database::Location;
use crate::store::sqlite::{Losses, Snapshot};
use crate::store::statement::{Statement, statement};
use crate::store::{Database, tables};

const ROWS_AT_ONCE: u32 = 500;

/// Copies every whole game, and all that is kept beside them, in one transaction. Returns the number
/// of games, and what was left out. It blocks on the file, so give it a runtime of its own.
pub async fn import(from: &Database, to: &Database) -> Result<(usize, Losses)> {
    let (Location::File(path), Location::Postgres(url)) = (from.location(), to.location()) else {
        bail!("games move from a SQLite file to a postgres:// URL");
    };
    let source = Snapshot::of(path)?;
    let connector = Connector::new(url)?;
    let mut client = connector.connect().await.with_context(|| format!("cannot use {to}"))?;
    schema::migrate(&mut client).await.with_context(|| format!("cannot use {to}"))?;
    let db = connector.pool(1)?.get().await?;

    db.batch_execute("SET idle_in_transaction_session_timeout = 0; BEGIN").await?;
    make_way_for_keys(&source, &db, to).await?;
    let games = copy_rooms(&source, &db, to).await?;
    for &(table, sql) in tables::IMPORTED {
        let mut after = 0;
        while let rows @ [.., (last, _)] = &source.rows(table, after, ROWS_AT_ONCE)?[..] {
            let add = |(_, values): &(_, Vec<_>)| Statement { sql, values: values.clone() };
            run_all(&db, &rows.iter().map(add).collect::<Vec<_>>()).await?;
            after = *last;
        }
    }
    let add = |values| Statement { sql: tables::stats::ADD_TALLY, values };
    write::add_tallies(&db, source.tallies()?.into_iter().map(add).collect()).await?;
    // Players who are known here already may have more games now.
    db.batch_execute("DELETE FROM recorded; COMMIT").await?;
    Ok((games, source.losses))
}

/// The file's daily puzzles and subscriptions depend on its keys. So keys that the database has drawn
/// for itself are deleted, unless something depends on those too.
async fn make_way_for_keys(source: &Snapshot, db: &Object, to: &Database) -> Result<()> {
    // No node draws a key until this is committed.
    db.batch_execute("LOCK TABLE drawn_values IN EXCLUSIVE MODE").await?;
    let drawn = run(db, &statement!("SELECT name, value FROM drawn_values")).await?;
    let brought = source.rows("drawn_values", 0, u32::MAX)?;
    if !brought.iter().any(|(_, new)| drawn.iter().any(|it| it[0] == new[0] && it[1] != new[1])) {
        return Ok(());
    }
    let dependents = "SELECT FROM attempts UNION ALL SELECT FROM subscriptions LIMIT 1";
    ensure!(
        query(db, dependents, &[]).await?.is_empty(),
        "{to} has daily puzzles or notifications under keys of its own, and the file's need other \
         keys; nothing was copied. Import into a new database"
    );
    ensure!(
        schema::wait_until_no_node_runs(&***db).await?,
        "a node is running on {to} with other keys than the file's; nothing was copied. Stop every \
         node, and import again"
    );
    Ok(db.batch_execute("DELETE FROM drawn_values").await?)
}

/// Each clock keeps the time that it had left.
async fn copy_rooms(source: &Snapshot, db: &Object, to: &Database) -> Result<usize> {
    let time: i64 = db.query_one("SELECT game_time FROM clock", &[]).await?.try_get(0)?;
    let ahead = time - source.game_time()?.0;
    let shift = |moment: Moment| Moment(moment.0.saturating_add(ahead));
    let (mut copied, mut after) = (0, 0);
    while let rooms @ [.., _] = &mut source.rooms(after, ROWS_AT_ONCE)?[..] {
        for room in rooms.iter_mut() {
            for row in &mut room.log {
                (row.at, row.due) = (shift(row.at), row.due.map(shift));
                row.seal(room.code);
            }
            after = room.id;
        }
        let codes = column(rooms, |room| room.code.as_str());
        let taken = query(db, "SELECT code FROM rooms WHERE code = ANY($1)", &[&codes]).await?;
        if let Some(row) = taken.first() {
            let code: &str = row.try_get(0)?;
            bail!(
                "{to} already has a room {code}, perhaps from an earlier import; nothing was copied"
            );
        }
        let (mut heads, mut rows) = (Vec::new(), Vec::new());
        for room in rooms.iter() {
            let last = room.log.last().with_context(|| format!("room {} has no log", room.code))?;
            let (finished_at, players) = (room.finished_at, Some(room.players));
            heads.push(NewHead { room: room.code, follows: 0, last, finished_at, players });
            rows.extend(room.log.iter().map(|row| (room.code, row)));
        }
        copied += write::append(db, &heads, &rows).await?.len();
    }
    Ok(copied)
}
