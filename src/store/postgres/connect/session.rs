//! One open connection, and what bullpen needs of it.

use std::pin::pin;

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_postgres::{AsyncMessage, Client, Config, Notification, SimpleQueryMessage};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::sync::{CancellationToken, DropGuard};

/// A node that freezes must not keep its locks, and a commit must be on disk before it is told.
/// Statements find rows by key, but one prepared while a table is small would go on scanning it.
/// A bitmap scan loses the index's order, and so reads all of a player's games for one page of them.
///
/// Poolers refuse these as start-up options. The host's own `options` have the last word, and a
/// setting that an old server lacks is left out. Only the isolation level is not the host's to choose:
/// a statement that has waited for a lock must see what its holder wrote.
const SET_UP: &str = "
    SET default_transaction_isolation = 'read committed';
    SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES
        ('idle_in_transaction_session_timeout', '5s'), ('synchronous_commit', 'on'),
        ('enable_seqscan', 'off'), ('enable_bitmapscan', 'off'), ('jit', 'off')
    ) AS ours (name, wanted) USING (name) WHERE source <> 'client'";

pub const SHARED_BY_A_POOLER: &str = "a pooler such as PgBouncer is in transaction or statement \
    mode, and bullpen needs a session of its own for LISTEN and prepared statements; set \
    pool_mode = session, or connect to PostgreSQL directly";

pub struct Session {
    pub client: Client,
    /// A notification that arrives while this channel is full is dropped.
    pub notifications: mpsc::Receiver<Notification>,
    task: JoinHandle<()>,
    /// Ends the connection's task on drop, since it may be waiting for an answer that never comes.
    hang_up: DropGuard,
}

impl Session {
    pub async fn open(config: &Config, tls: rustls::ClientConfig) -> Result<Self> {
        let (client, mut connection) = config.connect(MakeRustlsConnect::new(tls)).await?;
        let (sender, notifications) = mpsc::channel(1024);
        let run = async move {
            let mut messages = pin!(stream::poll_fn(|context| connection.poll_message(context)));
            while let Some(Ok(message)) = messages.next().await {
                if let AsyncMessage::Notification(notification) = message {
                    let _ = sender.try_send(notification);
                }
            }
        };
        let token = CancellationToken::new();
        let run = token.clone().run_until_cancelled_owned(run);
        let task = tokio::spawn(async { run.await.unwrap_or_default() });
        Ok(Self { client, notifications, task, hang_up: token.drop_guard() })
    }

    /// From here on, the connection says goodbye and closes once its client is dropped.
    pub fn into_parts(self) -> (Client, JoinHandle<()>) {
        self.hang_up.disarm();
        (self.client, self.task)
    }

    pub async fn set_up(&self) -> Result<()> {
        ensure!(
            self.value("SHOW transaction_read_only").await? == "off",
            "the server is read-only, as a standby is"
        );
        Ok(self.client.batch_execute(SET_UP).await?)
    }

    /// Whether a pooler lends out server processes for less than a session. Such a pooler gives
    /// itself away: either two sessions get the same process, or one session changes process.
    pub async fn shares_its_process(&self, other: Self) -> Result<bool> {
        let ask = "SELECT pg_backend_pid()";
        let (mine, mut is_shared) = (self.value(ask).await?, false);
        for _ in 0..3 {
            is_shared |= self.value(ask).await? != mine || other.value(ask).await? == mine;
        }
        drop(other.into_parts());
        Ok(is_shared)
    }

    /// It prepares nothing, so that it works through any pooler and leaves nothing behind.
    async fn value(&self, sql: &str) -> Result<String> {
        let value = |message: &_| match message {
            SimpleQueryMessage::Row(row) => Some(row.try_get(0).ok()??.to_owned()),
            _ => None,
        };
        self.client.simple_query(sql).await?.iter().find_map(value).context("an empty answer")
    }
}
