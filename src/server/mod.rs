//! The edge: the accept loop, HTTP routes, sockets, limits, settings and metrics.
//!
//! ```
//! use bullpen::server::{Config, Server};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! let mut config: Config = "grace_seconds = 30".parse()?;
//! config.listen = "127.0.0.1:0".parse()?;
//! config.database = folder.path().join("games.db").into();
//!
//! let server = Server::bind(config).await?;
//! println!("http://{}", server.local_addr());
//! # let shutdown = async {};
//! server.run(shutdown).await;
//! # Ok(())
//! # }
//! ```

mod accept;
mod address;
pub(crate) mod admin;
mod api;
mod assets;
mod budgets;
mod bundles;
mod capacity;
mod config;
mod cookie;
mod driver;
mod exchange;
mod fair_queue;
mod http_error;
mod identity;
mod lan;
mod limits;
mod metrics;
pub(crate) mod nap;
mod outbox;
mod overflow;
mod page;
mod party;
mod peer;
mod policy;
mod pool;
mod preview;
mod push;
mod qr;
mod results;
mod reviews;
mod rooms;
mod routes;
mod session;
mod socket;
pub(crate) mod sources;
mod texts;
mod upgrade;
mod warnings;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use config::{Config, ConfigError};
pub(crate) use config::{LogFormat, data_folder, parse_listen};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use self::capacity::Capacity;
use self::driver::Driver;
use self::metrics::Metrics;
use self::warnings::Warnings;
pub use crate::store::{Database, InvalidDatabase};

/// Each of the two steps of shutting down gets this long, so that it is over within five seconds.
const SHUTDOWN_STEP: Duration = Duration::from_secs(2);

/// A server that has its port and its database, and is ready to [`run`](Self::run). Dropping it, or
/// its `run`, shuts it down in the background.
pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
    keeps_open: DropGuard,
    closed: JoinHandle<()>,
}

/// Why a server could not start. The message says what to do about it.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct StartError(anyhow::Error);

/// What every route and socket shares.
struct App {
    config: Config,
    address: SocketAddr,
    driver: Arc<Driver>,
    capacity: Arc<Capacity>,
    metrics: Metrics,
    assets: assets::Assets,
    reviews: reviews::Reviews,
    push: push::Push,
    lan_url: Option<String>,
    warnings: Warnings,
    admin_key: Option<admin::Key>,
    /// Every connection, upgraded or not.
    connections: TaskTracker,
    closing: CancellationToken,
}

impl Server {
    /// Takes the port, then opens the database, creating or migrating it as needed.
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        let start = async {
            let listener = accept::listen(config.listen)?;
            let address = listener.local_addr()?;
            let metrics = Metrics::new();
            let driver = Driver::start(&config, &metrics).await?;
            if let Some(age) = config.keep_finished() {
                driver.spawn(driver.clone().purge_old_games(age));
            }
            let app = Arc::new(App {
                driver,
                capacity: Arc::new(Capacity::new(&config)),
                admin_key: admin::Key::write(&config.database, address),
                push: push::Push::new(&config.push_hosts),
                config,
                metrics,
                assets: assets::Assets::default(),
                address,
                lan_url: lan::urls(address).into_iter().next(),
                warnings: Warnings::new(),
                reviews: reviews::Reviews::new(),
                connections: TaskTracker::new(),
                closing: CancellationToken::new(),
            });
            push::start(&app);
            let keeps_open = app.closing.clone().drop_guard();
            let closed = tokio::spawn(app.clone().close_when_told());
            Ok(Self { listener, app, keeps_open, closed })
        };
        start.await.map_err(StartError)
    }

    /// The address that it listens on, with the real port if port 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.app.address
    }

    /// Where other devices on the local network may reach it, the likeliest address first.
    pub(crate) fn lan_urls(&self) -> Vec<String> {
        lan::urls(self.app.address)
    }

    /// Serves until `shutdown` resolves. Then it closes every socket with code 1012, commits what
    /// is waiting, and lets go of the database.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        let Self { listener, app, keeps_open, closed, .. } = self;
        tokio::select! {
            () = accept::run(listener, app) => {}
            () = shutdown => {}
        }
        drop(keeps_open);
        let _ = closed.await;
    }
}

impl App {
    async fn close_when_told(self: Arc<Self>) {
        self.closing.cancelled().await;
        self.admin_key.iter().for_each(admin::Key::remove);
        self.connections.close();
        self.driver.close_connections();
        let _ = timeout(SHUTDOWN_STEP, self.connections.wait()).await;
        let _ = timeout(SHUTDOWN_STEP, self.driver.stop()).await;
    }
}
