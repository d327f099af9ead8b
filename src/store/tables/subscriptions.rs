//! The browsers in which players want to be notified.

use std::time::Duration;

use crate::rooms::PlayerId;
use crate::store::statement::{each, statement};
use crate::store::{Backend, StoreError, unix_ms};

pub const ADD: &str = "
    INSERT INTO subscriptions VALUES ($1, $2, $3, $4, $5, $6, $7)
    ON CONFLICT (endpoint) DO UPDATE
    SET player = $2, p256dh = $3, auth = $4, language = $5, site = $6, renewed_ms = $7";

const MOST_PER_PLAYER: u32 = 8;
/// A browser subscribes again on every visit. That is written down only this often.
const RENEWAL: Duration = Duration::from_hours(24);
const LIFE: Duration = Duration::from_hours(180 * 24);

/// It has no `Debug`, since whoever knows the endpoint can take it over.
#[derive(Clone, PartialEq)]
pub struct Subscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    pub language: String,
    /// The origin of the page that subscribed.
    pub site: Option<String>,
}

fn ago(span: Duration) -> u64 {
    unix_ms().saturating_sub(span.as_millis() as u64)
}

#[derive(Clone, Copy)]
pub struct Subscriptions<'a>(pub(in crate::store) &'a dyn Backend);

impl Subscriptions<'_> {
    /// Takes the endpoint from any other player, and drops the player's least recent one if they
    /// have too many. Says whether anything had to be written.
    pub async fn add(self, player: PlayerId, new: Subscription) -> Result<bool, StoreError> {
        if self.renewed_since(player, ago(RENEWAL)).await?.contains(&new) {
            return Ok(false);
        }
        let Subscription { endpoint, p256dh, auth, language, site } = new;
        let add = statement!(ADD, endpoint, player, p256dh, auth, language, site, unix_ms());
        self.0.run(add).await?;
        let trim = "DELETE FROM subscriptions WHERE player = $1 AND endpoint NOT IN (
                        SELECT endpoint FROM subscriptions WHERE player = $1
                        ORDER BY renewed_ms DESC LIMIT $2
                    )";
        self.0.run(statement!(trim, player, MOST_PER_PLAYER)).await.map(|_| true)
    }

    pub async fn remove(self, player: PlayerId, endpoint: &str) -> Result<(), StoreError> {
        let sql = "DELETE FROM subscriptions WHERE player = $1 AND endpoint = $2";
        self.0.run(statement!(sql, player, endpoint)).await.map(drop)
    }

    pub async fn of(self, player: PlayerId) -> Result<Vec<Subscription>, StoreError> {
        self.renewed_since(player, 0).await
    }

    /// Deletes those of browsers that have not been back for half a year.
    pub async fn purge(self) -> Result<(), StoreError> {
        let sql = "DELETE FROM subscriptions WHERE renewed_ms < $1";
        self.0.run(statement!(sql, ago(LIFE))).await.map(drop)
    }

    async fn renewed_since(
        self,
        player: PlayerId,
        since_ms: u64,
    ) -> Result<Vec<Subscription>, StoreError> {
        let sql = "SELECT endpoint, p256dh, auth, language, site FROM subscriptions
                   WHERE player = $1 AND renewed_ms >= $2 ORDER BY renewed_ms DESC LIMIT $3";
        let rows = self.0.run(statement!(sql, player, since_ms, MOST_PER_PLAYER)).await;
        each(rows, |[endpoint, p256dh, auth, language, site]| {
            Some(Subscription {
                endpoint: endpoint.text()?.into(),
                p256dh: p256dh.text()?.into(),
                auth: auth.text()?.into(),
                language: language.text()?.into(),
                site: site.text().map(Into::into),
            })
        })
    }
}
