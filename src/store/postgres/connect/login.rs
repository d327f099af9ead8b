//! Logging in to one server, with TLS or without as `sslmode` has it.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, SslMode};
use tokio_postgres::error::SqlState;

use super::endpoint::Endpoint;
use super::session::Session;
use super::settings::{File, Settings};
use super::tls::{self, Mode, Refusal, Tls};
use super::{passfile, state, warn_once};
use crate::store::postgres::PATIENCE;

pub struct Login {
    /// All that is the same for every server.
    config: Config,
    passfile: Option<File>,
    tls: Tls,
}

impl Login {
    pub fn new(settings: &Settings) -> Result<Self> {
        settings.allow_only("gssencmode", &["disable", "prefer"])?;
        settings.allow_only("min_protocol_version", &["3.0"])?;
        let tls = Tls::new(settings)?;
        let mut config = Config::new();
        config.user(match settings.text("user") {
            Some(user) => user.to_owned(),
            None => whoami::username().context("the URL names no user")?,
        });
        if let Some(database) = settings.text("dbname") {
            config.dbname(database);
        }
        if let Some(password) = settings.text("password") {
            config.password(password);
        }
        if let Some(options) = settings.text("options") {
            config.options(options);
        }
        let name = settings.text("application_name").or(settings.text("fallback_application_name"));
        config.application_name(name.unwrap_or("bullpen")).ssl_negotiation(tls.negotiation);
        let bindings = [
            ("disable", ChannelBinding::Disable),
            ("prefer", ChannelBinding::Prefer),
            ("require", ChannelBinding::Require),
        ];
        if let Some(binding) = settings.choice("channel_binding", &bindings)? {
            config.channel_binding(binding);
        }
        set_timers(&mut config, settings)?;
        Ok(Self { config, passfile: settings.file("passfile", passfile::DEFAULT), tls })
    }

    pub async fn to(&self, server: &Endpoint) -> Result<Session> {
        let mut config = self.config.clone();
        config.host(&server.host).port(server.port);
        if let Some(address) = server.address {
            config.hostaddr(address);
        }
        match self.look_up_password(server) {
            Ok(Some(password)) => drop(config.password(password)),
            Ok(None) => {}
            Err(cause) => warn_once!("{cause:#}"),
        }

        let (first, second) = match self.tls.mode {
            _ if server.is_socket() => (SslMode::Disable, None),
            Mode::Disable => (SslMode::Disable, None),
            Mode::Allow => (SslMode::Disable, Some(SslMode::Require)),
            Mode::Prefer => (SslMode::Prefer, Some(SslMode::Disable)),
            Mode::Require | Mode::VerifyCa | Mode::VerifyFull => (SslMode::Require, None),
        };
        match (self.attempt(&mut config, first).await, second) {
            (Err(cause), Some(second)) if may_work_the_other_way(&cause) => {
                let session = self.attempt(&mut config, second).await.map_err(|again| {
                    let how = if second == SslMode::Disable { "without" } else { "with" };
                    again.context(format!("{cause:#}; and {how} TLS"))
                })?;
                if cause.is::<Refusal>() {
                    warn_once!("connected without TLS, as sslmode=prefer allows: {cause}");
                }
                Ok(session)
            }
            (outcome, _) => outcome,
        }
    }

    async fn attempt(&self, config: &mut Config, mode: SslMode) -> Result<Session> {
        let tls = if mode == SslMode::Disable { tls::unused()? } else { self.tls.config()? };
        Session::open(config.ssl_mode(mode), tls).await.map_err(|cause| {
            match tls::failure(&cause) {
                Some(explained) => explained,
                None if format!("{cause:#}").ends_with("password missing") => {
                    anyhow!(
                        "the server wants a password; give it in PGPASSWORD, the URL or a passfile"
                    )
                }
                None => cause,
            }
        })
    }

    fn look_up_password(&self, server: &Endpoint) -> Result<Option<String>> {
        let (None, Some(file)) = (self.config.get_password(), &self.passfile) else {
            return Ok(None);
        };
        let user = self.config.get_user().unwrap_or_default();
        let (port, database) = (server.port.to_string(), self.config.get_dbname().unwrap_or(user));
        let wanted = [server.name_in_passfile(), &port, database, user];
        Ok(passfile::password(&file.read_private()?, wanted))
    }
}

/// Whether to try again with TLS switched on or off, since `pg_hba.conf` has rules for each. Unlike
/// libpq, this never sends a wrong password again in the clear. Nor does it drop TLS where libpq
/// would have kept it.
fn may_work_the_other_way(cause: &anyhow::Error) -> bool {
    state(cause) == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
        || matches!(cause.downcast_ref(), Some(Refusal::Untrusted(_)))
}

fn set_timers(config: &mut Config, settings: &Settings) -> Result<()> {
    let seconds = |count: u32| Duration::from_secs(count.into());
    // This timeout applies to each address of a host name, so that the next one gets its turn.
    config.connect_timeout(settings.positive("connect_timeout")?.map_or(PATIENCE, seconds));
    config.keepalives(settings.choice("keepalives", &[("1", true), ("0", false)])?.unwrap_or(true));
    config.keepalives_idle(seconds(settings.positive("keepalives_idle")?.unwrap_or(30)));
    if let Some(interval) = settings.positive("keepalives_interval")? {
        config.keepalives_interval(seconds(interval));
    }
    if let Some(count) = settings.positive("keepalives_count")? {
        config.keepalives_retries(count);
    }
    if let Some(timeout) = settings.positive("tcp_user_timeout")? {
        config.tcp_user_timeout(Duration::from_millis(timeout.into()));
    }
    Ok(())
}
