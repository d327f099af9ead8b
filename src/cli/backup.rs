use std::path::PathBuf;

use anyhow::anyhow;

use super::{Failure, serve};
use crate::store;

/// Copy the SQLite database, even while the server runs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bullpen backup monday.db
  bullpen backup --database /data/games.db /backups/monday.db
  bullpen serve --database monday.db     a backup is a database, ready to serve

From a damaged database it copies every game that is whole, names the others, and exits with 1.")]
pub struct Args {
    /// The new file to write
    #[arg(value_name = "FILE")]
    to: PathBuf,
    /// The database to copy [default: the one that `serve` would use]
    #[arg(long, value_name = "FILE")]
    database: Option<String>,
    /// The server's TOML file of settings [env: BULLPEN_CONFIG]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let from = serve::settings(args.config, args.database)?.database;
    let losses = store::backup(&from, &args.to)?;
    println!("copied {from} to {}", args.to.display());
    if !losses.is_empty() {
        return Err(anyhow!("{from} is damaged, and the copy has all but this: {losses}").into());
    }
    Ok(())
}
