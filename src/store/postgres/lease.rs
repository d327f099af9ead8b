//! The heartbeat: it advances game time, renews this node's lease, and ends dead nodes' leases.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use deadpool_postgres::Object;

use super::pools::Pools;
use super::presence::Presence;
use super::query::query;
use super::tickets::BEGIN_WITH_QUEUE;
use super::{PATIENCE, news};
use crate::rooms::Moment;

const BEAT: Duration = Duration::from_secs(1);

/// A gap of over three seconds since any node's last beat was an outage, and counts for nothing.
/// A lease is five seconds.
const RENEW: &str = "
    WITH ticked AS (
        UPDATE clock SET beat_at = clock_timestamp(), game_time = game_time + CASE
            WHEN clock_timestamp() - beat_at BETWEEN '0' AND '3 s'
            THEN (extract(epoch FROM clock_timestamp() - beat_at) * 1000)::bigint ELSE 0 END
        RETURNING game_time
    ), renewed AS (
        INSERT INTO nodes SELECT $1, game_time + 5000 FROM ticked
        ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at
    )
    SELECT game_time,
           NOT EXISTS (SELECT FROM nodes WHERE id = $1),
           EXISTS (SELECT FROM nodes WHERE id <> $1 AND expires_at < game_time)
    FROM ticked";

pub struct Lease {
    pub node: i64,
    pub pools: Arc<Pools>,
    /// It goes with the lease, and so is published again if that has lapsed.
    pub presence: Arc<Presence>,
}

impl Lease {
    pub async fn keep(self) {
        let clock = &self.pools.clock;
        loop {
            tokio::time::sleep(if clock.is_running() { BEAT } else { BEAT / 4 }).await;
            // After a restart of the database, the first try may only find a dead connection.
            let renew = || self.pools.probe(async |db| self.renew(db).await);
            if !renew().await && !renew().await {
                clock.stop();
            }
        }
    }

    pub async fn renew(&self, db: &Object) -> Result<()> {
        let rows = query(db, RENEW, &[&self.node]).await?;
        let row = rows.first().context("the clock table is empty")?;
        let (now, had_lapsed, others_lapsed) = (row.try_get(0)?, row.try_get(1)?, row.try_get(2)?);
        self.pools.clock.run(Moment(now), PATIENCE);
        if had_lapsed {
            self.presence.publish_all_again();
        }
        if others_lapsed {
            end_leases(db, "DELETE FROM nodes WHERE expires_at < $1", now).await?;
        }
        Ok(())
    }
}

pub async fn give_up(db: &Object, node: i64) -> Result<()> {
    end_leases(db, "DELETE FROM nodes WHERE id = $1", node).await
}

/// Their presence and tickets go too, so every node is told to look again.
async fn end_leases(db: &Object, delete: &str, value: i64) -> Result<()> {
    db.batch_execute(BEGIN_WITH_QUEUE).await?;
    query(db, delete, &[&value]).await?;
    Ok(db.batch_execute(&format!("{}; COMMIT", news::TELL_GAP)).await?)
}
