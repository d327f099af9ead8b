//! From a URL to connections, as libpq would make them.

mod endpoint;
mod login;
mod passfile;
mod session;
mod settings;
mod tls;

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use deadpool_postgres::{Connect, Manager, ManagerConfig, Pool};
use futures_util::future::BoxFuture;
use rand::seq::SliceRandom;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, Config, Error, NoTls};

use self::endpoint::Endpoint;
use self::login::Login;
use self::session::{SHARED_BY_A_POOLER, Session};
use self::settings::Settings;
use super::PATIENCE;
use crate::store::database::PostgresUrl;

/// Logs a warning only the first time, since it would otherwise come with every connection.
macro_rules! warn_once {
    ($($message:tt)*) => {{
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| tracing::warn!($($message)*));
    }};
}
pub(super) use warn_once;

/// When the URL names several servers, each may use this much of an operation's [`PATIENCE`].
const TURN: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Connector {
    servers: Arc<[Endpoint]>,
    login: Arc<Login>,
    shuffles: bool,
    /// The time that each server gets.
    patience: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    First,
    Pool,
    Listening,
}

/// Why a server gave no session.
enum Miss {
    /// It is down or read-only, so the next may serve.
    Absent(anyhow::Error),
    /// As for libpq, a failure to authenticate either side ends the search.
    Refused(anyhow::Error),
}

impl Connector {
    pub fn new(url: &PostgresUrl) -> Result<Self> {
        let variable = |name: &str| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
        let settings = Settings::new(url, variable)?;
        // A read-only server is of no use, so these all mean the same.
        settings.allow_only("target_session_attrs", &["any", "read-write", "primary"])?;
        let orders = [("disable", false), ("random", true)];
        let seconds = settings.positive("connect_timeout")?.map(u64::from);
        Ok(Self {
            servers: Endpoint::all(&settings)?.into(),
            login: Login::new(&settings)?.into(),
            shuffles: settings.choice("load_balance_hosts", &orders)?.unwrap_or(false),
            patience: seconds.map_or(2 * PATIENCE, Duration::from_secs),
        })
    }

    pub fn pool(&self, size: usize) -> Result<Pool> {
        let manager = Manager::from_connect(Config::new(), self.clone(), ManagerConfig::default());
        Ok(Pool::builder(manager).max_size(size).build()?)
    }

    /// A connection of its own, for work that may take long. Make one before using a pool: only
    /// this makes sure that no pooler shares sessions out.
    pub async fn connect(&self) -> Result<Client> {
        Ok(self.find(Purpose::First).await?.into_parts().0)
    }

    pub async fn listener(&self) -> Result<Session> {
        self.find(Purpose::Listening).await
    }

    async fn find(&self, purpose: Purpose) -> Result<Session> {
        let mut servers: Vec<_> = self.servers.iter().collect();
        if self.shuffles {
            servers.shuffle(&mut rand::rng());
        }
        // Try silent servers last, or every operation would spend its time waiting for them.
        servers.sort_by_cached_key(|server| server.stalled.load(Relaxed));
        let mut causes = Vec::new();
        for server in servers {
            let miss = match self.visit(server, purpose).await {
                Ok(session) => return Ok(session),
                Err(miss) => miss,
            };
            let (Miss::Absent(cause) | Miss::Refused(cause)) = &miss;
            causes.push(format!("{server}: {cause:#}"));
            if matches!(miss, Miss::Refused(_)) {
                break;
            }
        }
        bail!(causes.join("; "))
    }

    async fn visit(&self, server: &Endpoint, purpose: Purpose) -> Result<Session, Miss> {
        let is_hurried = purpose == Purpose::Pool && self.servers.len() > 1;
        let patience = if is_hurried { self.patience.min(TURN) } else { self.patience };
        let mut silence = "the server does not answer";
        let open = async {
            let session = self.login.to(server).await.map_err(Miss::from)?;
            silence = "the server let bullpen in and then gave no answer; if it is a pooler, its \
                       pool is full or PostgreSQL is down";
            // Check for a pooler first, because our settings would stay behind in a shared session.
            if purpose == Purpose::First {
                let other = self.login.to(server).await.map_err(Miss::from)?;
                if session.shares_its_process(other).await.map_err(Miss::Absent)? {
                    return Err(Miss::Refused(anyhow!(SHARED_BY_A_POOLER)));
                }
            }
            session.set_up().await.map_err(Miss::Absent)?;
            Ok(session)
        };
        let outcome = timeout(patience, open).await;
        server.stalled.store(outcome.is_err(), Relaxed);
        outcome.unwrap_or_else(|_| Err(Miss::Absent(anyhow!(silence))))
    }
}

impl Connect for Connector {
    fn connect(&self, _: &Config) -> BoxFuture<'_, Result<(Client, JoinHandle<()>), Error>> {
        Box::pin(async {
            match self.find(Purpose::Pool).await {
                Ok(session) => Ok(session.into_parts()),
                Err(cause) => Err(driver_error(describe(&cause)).await),
            }
        })
    }
}

/// The pool takes only the driver's errors, and those have no constructor. So the driver is given
/// a stream that fails with `cause`.
async fn driver_error(cause: String) -> Error {
    let stream = tokio::io::join(Failing(cause), tokio::io::sink());
    let outcome = Config::new().user("").connect_raw(stream, NoTls).await;
    outcome.err().expect("nobody can log in without reading")
}

struct Failing(String);

impl AsyncRead for Failing {
    fn poll_read(self: Pin<&mut Self>, _: &mut Context, _: &mut ReadBuf) -> Poll<io::Result<()>> {
        Poll::Ready(Err(io::Error::other(self.0.clone())))
    }
}

impl From<anyhow::Error> for Miss {
    fn from(cause: anyhow::Error) -> Self {
        let is_unreachable = cause.downcast_ref().is_some_and(tokio_postgres::Error::is_closed)
            || cause.root_cause().is::<io::Error>();
        if is_unreachable || state(&cause) == Some(&SqlState::CANNOT_CONNECT_NOW) {
            Self::Absent(cause)
        } else {
            Self::Refused(cause)
        }
    }
}

/// The code of the server's refusal, if that is what `error` is.
pub fn state(error: &anyhow::Error) -> Option<&SqlState> {
    error.downcast_ref().and_then(tokio_postgres::Error::code)
}

/// An error for the log, without the detail in which PostgreSQL quotes a failing row.
pub fn describe(error: &anyhow::Error) -> String {
    let lost_statement = [SqlState::DUPLICATE_PSTATEMENT, SqlState::UNDEFINED_PSTATEMENT];
    match error.downcast_ref().and_then(tokio_postgres::Error::as_db_error) {
        Some(refusal) if lost_statement.contains(refusal.code()) => {
            format!("{}: {SHARED_BY_A_POOLER}", refusal.message())
        }
        Some(refusal) => refusal.message().to_owned(),
        None => match error.downcast_ref() {
            // The pool's message repeats the driver's, which only wraps the cause.
            Some(deadpool_postgres::PoolError::Backend(_)) => error.root_cause().to_string(),
            _ => format!("{error:#}"),
        },
    }
}
