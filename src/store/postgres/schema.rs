use anyhow::ensure;
use tokio_postgres::Client;

const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];

/// Brings the schema up to date. Of nodes that start together one does the work, and the rest wait.
pub async fn migrate(client: &mut Client) -> anyhow::Result<()> {
    let transaction = client.transaction().await?;
    transaction
        .batch_execute(
            "SELECT pg_advisory_xact_lock(hashtext('bullpen'), 1);
             CREATE TABLE IF NOT EXISTS bullpen_schema (version integer PRIMARY KEY)",
        )
        .await?;
    let latest = "SELECT coalesce(max(version), 0) FROM bullpen_schema";
    let version: i32 = transaction.query_one(latest, &[]).await?.try_get(0)?;
    ensure!(
        version as usize <= MIGRATIONS.len(),
        "it was written by a newer bullpen (schema {version}; this one knows {}), and was left \
         untouched; upgrade bullpen",
        MIGRATIONS.len()
    );
    for (number, migration) in (1i32..).zip(MIGRATIONS).skip(version as usize) {
        transaction.batch_execute(migration).await?;
        transaction.execute("INSERT INTO bullpen_schema VALUES ($1)", &[&number]).await?;
    }
    Ok(transaction.commit().await?)
}
