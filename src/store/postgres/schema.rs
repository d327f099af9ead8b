mod privacy;

use std::time::Duration;

use anyhow::{Result, ensure};
use tokio_postgres::Client;
use tokio_postgres::error::SqlState;

use super::connect::state;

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

/// Brings the schema up to date. Of nodes that start together one does the work, and the rest wait.
pub async fn migrate(client: &mut Client) -> Result<()> {
    check_server(client).await?;
    let mut tries = 0;
    loop {
        match advance(client).await {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(cause) if state(&cause) == Some(&SqlState::LOCK_NOT_AVAILABLE) => {
                tries += 1;
                ensure!(
                    tries < TRIES,
                    "its tables need upgrading, and something such as pg_dump keeps one locked; \
                     start again once that is done"
                );
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
            Err(cause) => return Err(cause),
        }
    }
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

/// One transaction's worth of the work, and whether that was the last.
///
/// Other nodes may be playing. So old tables are locked one at a time, and a wait for a lock ends
/// before PostgreSQL would look for a deadlock and perhaps pick their commit as its victim.
async fn advance(client: &mut Client) -> Result<bool> {
    let db = client.transaction().await?;
    db.batch_execute(
        "SELECT pg_advisory_xact_lock(hashtext('bullpen'), 1);
         SET LOCAL lock_timeout = '500ms';
         CREATE TABLE IF NOT EXISTS bullpen_schema (version integer PRIMARY KEY)",
    )
    .await?;
    privacy::ensure_access(&db).await?;
    let latest = "SELECT coalesce(max(version), 0) FROM bullpen_schema";
    let version: i32 = db.query_one(latest, &[]).await?.try_get(0)?;
    ensure!(
        version as usize <= MIGRATIONS.len(),
        "it was written by a newer bullpen (schema {version}; this one knows {}), and was left \
         untouched; upgrade bullpen",
        MIGRATIONS.len()
    );
    let (done, due) = MIGRATIONS.split_at(version as usize);
    if let (1.., [table, ..]) = (version, &privacy::exposed(&db, done).await?[..]) {
        privacy::ensure_no_node_is_shut_out(&db, table).await?;
        privacy::protect(&db, table).await?;
        db.commit().await?;
        return Ok(false);
    }
    for (number, migration) in (version + 1..).zip(due) {
        db.batch_execute(migration).await?;
        db.execute("INSERT INTO bullpen_schema VALUES ($1)", &[&number]).await?;
    }
    for table in privacy::exposed(&db, due).await? {
        privacy::protect(&db, &table).await?;
    }
    db.commit().await?;
    Ok(true)
}
