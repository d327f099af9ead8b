//! The tables: bringing them up to date, and keeping them private.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, GenericClient, Transaction};

use super::connect::{state, warn_once};
use super::read::log_row;
use super::write::REWRITE_ROW;
use crate::rooms::RoomId;
use crate::store::Log;

const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
];

/// The first with identity columns.
const OLDEST_SERVER: i32 = 10;
/// How often a table may be found locked, at about a second each.
const TRIES: u32 = 30;
/// Twice as long as the lease of a node that has just been killed.
const WAIT_FOR_NODES: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(500);

/// Brings the schema up to date. Of nodes that start together one does the work, and the rest wait.
pub async fn migrate(client: &mut Client) -> Result<()> {
    check_server(client).await?;
    for _ in 0..TRIES {
        match try_to_migrate(client).await {
            Err(cause) if state(&cause) == Some(&SqlState::LOCK_NOT_AVAILABLE) => {
                tokio::time::sleep(PAUSE).await;
            }
            outcome => return outcome,
        }
    }
    bail!(
        "its tables need upgrading, and something such as pg_dump keeps one locked; start again \
         once that is done"
    )
}

async fn check_server(client: &Client) -> Result<()> {
    let sql = "SELECT current_setting('server_version_num')::int / 10000,
                      current_setting('server_encoding')";
    let row = client.query_one(sql, &[]).await?;
    let (version, encoding): (i32, &str) = (row.try_get(0)?, row.try_get(1)?);
    ensure!(version >= OLDEST_SERVER, "it is PostgreSQL {version}, and {OLDEST_SERVER} is needed");
    if !["UTF8", "SQL_ASCII"].contains(&encoding) {
        tracing::warn!("the database is in {encoding}, not UTF8, so some names cannot be stored");
    }
    Ok(())
}

/// A wait for a table's lock is kept short, since everyone else who wants the table queues behind it.
async fn try_to_migrate(client: &mut Client) -> Result<()> {
    let db = client.transaction().await?;
    db.batch_execute(
        "SELECT pg_advisory_xact_lock(hashtext('bullpen'), 1);
         SET LOCAL lock_timeout = '500ms';
         CREATE TABLE IF NOT EXISTS bullpen_schema (version integer PRIMARY KEY)",
    )
    .await?;
    ensure_access(&db).await?;
    let latest = "SELECT coalesce(max(version), 0) FROM bullpen_schema";
    let version: i32 = db.query_one(latest, &[]).await?.try_get(0)?;
    let Some(due) = MIGRATIONS.get(version as usize..) else {
        bail!(
            "it was written by a newer bullpen (schema {version}; this one knows {}), and was left \
             untouched; upgrade bullpen",
            MIGRATIONS.len()
        )
    };
    ensure!(
        version == 0 || due.is_empty() || wait_until_no_node_runs(&db).await?,
        "its tables need upgrading, and a node of an older bullpen is still running on it, so it \
         was left untouched; stop every node, then start the new ones"
    );
    for (number, migration) in (version + 1..).zip(due) {
        db.batch_execute(migration).await?;
        if number == 4 {
            erase_unseated(&db).await?;
        }
        db.execute("INSERT INTO bullpen_schema VALUES ($1)", &[&number]).await?;
    }
    make_private(&db).await?;
    Ok(db.commit().await?)
}

/// Says whether every node's lease has ended or lapsed within ten seconds. Leases run in game time,
/// which stands still once the last node is gone, so the last heartbeat is what tells.
pub async fn wait_until_no_node_runs(db: &impl GenericClient) -> Result<bool> {
    let sql = "SELECT FROM nodes, clock
               WHERE abs(extract(epoch FROM clock_timestamp() - beat_at)) < 5 LIMIT 1";
    let started = Instant::now();
    while db.query_opt(sql, &[]).await?.is_some() {
        if started.elapsed() > WAIT_FOR_NODES {
            return Ok(false);
        }
        tokio::time::sleep(PAUSE).await;
    }
    Ok(true)
}

/// See [`Log::unseated`].
async fn erase_unseated(db: &Transaction<'_>) -> Result<()> {
    let sql = r#"SELECT DISTINCT room FROM log WHERE format = 1 AND events LIKE '%"vacated"%'"#;
    for found in db.query(sql, &[]).await? {
        let code: &str = found.try_get(0)?;
        let room: RoomId = code.parse()?;
        let rows = db.query("SELECT * FROM log WHERE room = $1 ORDER BY seq", &[&code]).await?;
        let log = Log::whole(room, rows.iter().map(|it| log_row(it, 1)).collect::<Result<_>>()?);
        let unseated = log.unseated();
        for mut row in log.rows {
            for &player in &unseated {
                let Some(erased) = row.without(room, player) else { continue };
                row = erased;
                let seq = row.seq as i32;
                db.execute(REWRITE_ROW, &[&code, &seq, &row.events, &row.checksum]).await?;
            }
        }
    }
    Ok(())
}

/// Turns on row-level security with no policies, which leaves a table's rows to its owner. Where
/// default privileges give new tables to an API role, as on Supabase, that role could read secrets.
async fn make_private(db: &Transaction<'_>) -> Result<()> {
    let sql = "SELECT name, pg_has_role(relowner, 'USAGE')
               FROM unnest($1::text[]) AS name JOIN pg_class ON oid = to_regclass(name)
               WHERE NOT relrowsecurity";
    for row in db.query(sql, &[&own_tables()]).await? {
        let (table, is_owned): (&str, bool) = (row.try_get(0)?, row.try_get(1)?);
        if is_owned {
            db.batch_execute(&format!("ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")).await?;
        } else {
            warn_once!("row-level security is off; start bullpen once as the owner of its tables");
        }
    }
    Ok(())
}

/// The schema may also hold other programs' tables, which must be left alone.
fn own_tables() -> Vec<&'static str> {
    let mut tables = vec!["bullpen_schema"];
    for line in MIGRATIONS.iter().flat_map(|sql| sql.lines()) {
        match line.trim_end_matches(';').split(' ').collect::<Vec<_>>()[..] {
            ["CREATE", "TABLE", made, ..] => tables.push(made),
            ["ALTER", "TABLE", old, "RENAME", "TO", new] => {
                tables.retain(|&it| it != old);
                tables.push(new);
            }
            _ => {}
        }
    }
    tables
}

/// To a role that is shut out, every table would look empty.
async fn ensure_access(db: &Transaction<'_>) -> Result<()> {
    let sql = "SELECT quote_ident(current_user), relowner::regrole::text FROM pg_class
               WHERE oid = 'bullpen_schema'::regclass AND row_security_active(oid)";
    if let Some(row) = db.query_opt(sql, &[]).await? {
        let (role, owner): (&str, &str) = (row.try_get(0)?, row.try_get(1)?);
        bail!(
            "row-level security hides the tables from {role}; connect as the tables' owner, \
             {owner}, or run ALTER ROLE {role} BYPASSRLS"
        );
    }
    Ok(())
}
