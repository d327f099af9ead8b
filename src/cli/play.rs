mod flags;
mod offline;
mod race_flags;

use std::io::{IsTerminal, stdin, stdout};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;

pub use self::flags::Args;
use self::offline::Offline;
use super::Failure;
use crate::server::data_folder;
use crate::terminal::{self, OwnServer, Trouble, Words};

pub fn run(args: Args) -> Result<(), Failure> {
    args.check().map_err(Failure::BadInput)?;
    let words = args.words();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let played = runtime.block_on(async {
        let offline = Arc::new(Offline::new(data_folder()));
        let played = play(&args, words, offline.clone()).await;
        offline.stop().await;
        played
    });
    runtime.shutdown_timeout(Duration::from_millis(100));
    played.map_err(|trouble| {
        let failure = if trouble.is_bad_input() { Failure::BadInput } else { Failure::Other };
        failure(anyhow!(trouble.sentence(words)))
    })
}

async fn play(args: &Args, words: Words, offline: Arc<Offline>) -> Result<(), Trouble> {
    let (start, options) = (args.start()?, args.options(words, offline)?);
    let stop = interrupted()?;
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let has_screen = !args.plain && !is_dumb && stdin().is_terminal() && stdout().is_terminal();
    terminal::run(options, start, has_screen, stop).await
}

/// Resolves when the process is asked to end, so that it can restore the terminal first.
fn interrupted() -> std::io::Result<impl Future> {
    #[cfg(unix)]
    let mut other = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut other = tokio::signal::windows::ctrl_break()?;
    Ok(async move {
        tokio::select! {
            _ = tokio::signal::ctrl_c() => {}
            _ = other.recv() => {}
        }
    })
}
