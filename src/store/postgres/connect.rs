//! From a URL to connections.

use std::time::Duration;

use anyhow::{Context, bail};
use deadpool_postgres::{Manager, Pool};
use tokio_postgres::config::SslMode;
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;
use url::Url;

use super::PATIENCE;
use super::tls::{self, Trust};

/// A node that freezes must not keep its locks, and a commit must be on disk before it is told.
/// Statements find rows by key, but one prepared while a table is small would go on scanning it.
const SESSION: &str = "-c idle_in_transaction_session_timeout=5s -c synchronous_commit=on \
                       -c enable_seqscan=off -c jit=off";

pub struct Connector {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Connector {
    /// Reads `sslmode` and `sslrootcert` as libpq does; the driver alone knows only some modes.
    pub fn new(url: &Url) -> anyhow::Result<Self> {
        let given = |name| url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value);
        let roots = given("sslrootcert");
        let (mode, trust) = match given("sslmode").as_deref().unwrap_or("prefer") {
            "disable" => (SslMode::Disable, Trust::Anyone),
            "allow" | "prefer" => (SslMode::Prefer, Trust::Anyone),
            "require" if roots.is_none() => (SslMode::Require, Trust::Anyone),
            "require" | "verify-ca" => (SslMode::Require, Trust::Signed),
            "verify-full" => (SslMode::Require, Trust::SignedForHost),
            other => bail!(
                "sslmode is disable, allow, prefer, require, verify-ca or verify-full, not {other:?}"
            ),
        };
        let is_ours =
            |pair: &&str| pair.starts_with("sslmode=") || pair.starts_with("sslrootcert=");
        let rest: Vec<_> = url.query().unwrap_or("").split('&').filter(|p| !is_ours(p)).collect();
        let mut plain = url.clone();
        plain.set_query(Some(rest.join("&").as_str()).filter(|query| !query.is_empty()));

        let mut config: Config = plain.as_str().parse()?;
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        let options = format!("{SESSION} {}", config.get_options().unwrap_or_default());
        config.options(options).ssl_mode(mode).application_name("bullpen");
        config.connect_timeout(PATIENCE).keepalives_idle(Duration::from_secs(30));
        Ok(Self { config, tls: MakeRustlsConnect::new(tls::config(trust, roots.as_deref())?) })
    }

    pub fn pool(&self, size: usize) -> anyhow::Result<Pool> {
        let manager = Manager::new(self.config.clone(), self.tls.clone());
        Ok(Pool::builder(manager).max_size(size).build()?)
    }

    /// A connection of its own, for work that may take long.
    pub async fn connect(&self) -> anyhow::Result<Client> {
        let connecting = tokio::time::timeout(2 * PATIENCE, self.config.connect(self.tls.clone()));
        let (client, connection) = connecting.await.context("the server does not answer")??;
        tokio::spawn(connection);
        Ok(client)
    }
}

/// An error for the log, without the detail in which PostgreSQL quotes a failing row.
pub fn describe(error: &anyhow::Error) -> String {
    match error.downcast_ref().and_then(tokio_postgres::Error::as_db_error) {
        Some(refusal) => refusal.message().to_owned(),
        None => format!("{error:#}"),
    }
}
