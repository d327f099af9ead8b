use std::io::{IsTerminal, Write, stderr, stdout};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use tokio::runtime;
use tracing_subscriber::Layer;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

use super::{Failure, desktop, output};
use crate::server::{Config, LogFormat, Server, admin, nap, parse_listen, sources};

/// Run the server (the default)
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  bullpen serve                          play at http://127.0.0.1:8080
  bullpen serve --listen 0.0.0.0:8080    let phones on the same Wi-Fi join
  bullpen serve --database postgres://bullpen@db/bullpen
  bullpen serve --print-config > bullpen.toml

Flags come before BULLPEN_* variables, and those before the file.")]
pub struct Args {
    /// The address to listen on [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_listen)]
    listen: Option<SocketAddr>,
    /// A SQLite file or a postgres:// URL [default: games.db in your data folder]
    #[arg(long, value_name = "FILE|URL")]
    database: Option<String>,
    /// A TOML file of settings [env: BULLPEN_CONFIG]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print the settings in force as TOML, and exit
    #[arg(long)]
    print_config: bool,
    /// How long a player may be away before a bot can take over, or a stranger can claim the win [default: 60]
    #[arg(long, value_name = "N")]
    grace_seconds: Option<u32>,
    /// Lift the limits per address and per connection, for load tests
    #[arg(long)]
    no_rate_limits: bool,
    #[arg(skip)]
    on_desktop: bool,
}

impl Args {
    /// For a start with no arguments.
    pub fn none(on_desktop: bool) -> Self {
        Self { on_desktop, ..Self::default() }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (mut config, warnings) = load(args.config, args.database)?;
    config.listen = args.listen.unwrap_or(config.listen);
    config.grace_seconds = args.grace_seconds.unwrap_or(config.grace_seconds);
    config.rate_limits &= !args.no_rate_limits;
    if args.print_config {
        print_warnings(&warnings);
        return Ok(write!(stdout(), "{}", toml::to_string(&config)?)?);
    }
    if args.on_desktop {
        if let Some(address) = admin::running_server(&config.database) {
            output::print(format!("bullpen is already running at http://{address}"))?;
            desktop::open_browser(address);
            return Ok(());
        }
        if config.listen == Config::default().listen {
            config.listen = desktop::free_address(config.listen);
        }
    }
    start_logging(&config)?;
    for warning in warnings {
        tracing::warn!("{warning}");
    }

    // One thread costs the least per guess, since nothing is handed between cores.
    let runtime = match config.threads.get() {
        1 => runtime::Builder::new_current_thread().on_thread_park(nap::take).enable_all().build(),
        n => runtime::Builder::new_multi_thread().worker_threads(n.into()).enable_all().build(),
    }?;
    let served = runtime.block_on(async {
        let stop = stop_signal()?;
        let server = Server::bind(config.clone()).await?;
        // Nobody may be reading, and that is no reason not to serve.
        let _ = announce(&server, &config, args.on_desktop);
        if args.on_desktop {
            let address = admin::from_this_machine(server.local_addr());
            std::thread::spawn(move || desktop::open_browser(address));
        }
        server.run(stop).await;
        tracing::info!("stopped");
        Ok(())
    });
    runtime.shutdown_timeout(Duration::from_millis(500));
    served
}

/// The server's settings, for a command that keeps no log.
pub fn settings(file: Option<PathBuf>, database: Option<String>) -> Result<Config, Failure> {
    let (config, warnings) = load(file, database)?;
    print_warnings(&warnings);
    Ok(config)
}

fn print_warnings(warnings: &[String]) {
    warnings.iter().for_each(output::warn);
}

/// The settings from the file and the environment, with `--database` on top. That flag is read
/// here rather than by clap, whose errors quote the value and so any password in it.
fn load(file: Option<PathBuf>, database: Option<String>) -> Result<(Config, Vec<String>), Failure> {
    let named = std::env::var_os("BULLPEN_CONFIG").filter(|path| !path.is_empty());
    let variables = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let file = file.or(named.map(PathBuf::from));
    let (mut config, warnings) =
        sources::load(file.as_deref(), variables).map_err(Failure::bad_input)?;
    if let Some(database) = database {
        config.database = database.parse().map_err(Failure::bad_input)?;
    }
    Ok((config, warnings))
}

/// Only this crate logs: the socket and database libraries would print payloads.
pub fn start_logging(config: &Config) -> anyhow::Result<()> {
    // Asking also turns colours on in Windows' older console, which would print their codes.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    let colour = stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let lines = tracing_subscriber::fmt::layer().with_writer(stderr).log_internal_errors(false);
    let lines = match config.log_format {
        LogFormat::Text => lines.with_ansi(colour).with_target(false).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    let ours = Targets::new().with_target("bullpen", tracing::Level::from(config.log_level));
    let subscriber = tracing_subscriber::registry().with(lines).with(ours);
    Ok(tracing::subscriber::set_global_default(subscriber)?)
}

fn announce(server: &Server, config: &Config, on_desktop: bool) -> std::io::Result<()> {
    tracing::info!(listen = %server.local_addr(), database = %config.database, "started");
    let mut out = stdout().lock();
    if on_desktop {
        writeln!(out, "keep this window open while you play; Ctrl-C stops the server")?;
    }
    writeln!(out, "games are kept in {}", config.database)?;
    writeln!(out, "listening on http://{}", server.local_addr())?;
    let port = server.local_addr().port();
    match (config.public_url.as_deref(), server.lan_urls().split_first()) {
        (Some(url), _) => return writeln!(out, "players come to {url}"),
        (None, Some((url, others))) => {
            writeln!(out, "phones on this network can open {url}")?;
            if !others.is_empty() {
                writeln!(out, "if they cannot, try {}", others.join(" or "))?;
            }
            writeln!(out, "{}", crate::terminal::qr::text(url, stdout().is_terminal()))
        }
        (None, None) => writeln!(
            out,
            "only this machine can connect; for phones on your Wi-Fi, run: \
             bullpen serve --listen 0.0.0.0:{port}"
        ),
    }?;
    writeln!(out, "for friends elsewhere, install Tailscale and also run: tailscale funnel {port}")
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Handling this turns a file at its size limit from a crash into a failed write.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let (mut term, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = term.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut window_closed) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = window_closed.recv() => {}
        }
    })
}
