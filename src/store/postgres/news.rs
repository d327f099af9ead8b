//! Notifications: `room:seq` pairs separated by spaces, or the word `queue` or `gap`. Commits that
//! notify share a global lock, which is why a whole batch has one.

use std::time::Duration;

use tokio::sync::mpsc::Sender;

use super::PATIENCE;
use super::connect::Connector;
use crate::store::News;

pub const TELL_GAP: &str = "NOTIFY bullpen, 'gap'";

/// The SQL that ends a transaction.
pub fn commit(has_queue_changed: bool) -> &'static str {
    if has_queue_changed { "NOTIFY bullpen, 'queue'; COMMIT" } else { "COMMIT" }
}

fn parse(payload: &str) -> News {
    let pair = |word: &str| {
        let (room, seq) = word.split_once(':')?;
        Some((room.parse().ok()?, seq.parse().ok()?))
    };
    match payload {
        "queue" => News::Queue,
        "gap" => News::Gap,
        pairs => News::Rooms(pairs.split(' ').filter_map(pair).collect()),
    }
}

/// Passes notifications on for as long as the node runs. If the channel is full they are dropped,
/// and polling makes up for it.
pub async fn listen(connector: Connector, news: Sender<News>) {
    loop {
        if let Err(cause) = listen_until_cut_off(&connector, &news).await {
            tracing::debug!(%cause, "not listening for other nodes");
        }
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
}

async fn listen_until_cut_off(connector: &Connector, news: &Sender<News>) -> anyhow::Result<()> {
    let mut session = connector.listener().await?;
    tokio::time::timeout(PATIENCE, session.client.batch_execute("LISTEN bullpen")).await??;
    news.send(News::Gap).await?;
    while let Some(notification) = session.notifications.recv().await {
        let _ = news.try_send(parse(notification.payload()));
    }
    anyhow::bail!("the connection closed")
}
