use std::path::PathBuf;

use anyhow::anyhow;

use super::{Failure, serve};
use crate::store;

/// Copy a SQLite database's games into PostgreSQL
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bullpen import games.db --database postgres://bullpen@db/bullpen

Stop the server that uses the file first. The file keeps its games. From a damaged file it
copies every game that is whole, names the others, and exits with 1.")]
pub struct Args {
    /// The SQLite file to read
    #[arg(value_name = "FILE")]
    from: PathBuf,
    /// The PostgreSQL database to fill [default: the one that `serve` would use]
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// The server's TOML file of settings [env: BULLPEN_CONFIG]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let config = serve::settings(args.config, args.database)?;
    serve::start_logging(&config)?;
    let to = config.database;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (games, losses) = runtime.block_on(store::import(&args.from.clone().into(), &to))?;
    println!("copied {games} games to {to}");
    if !losses.is_empty() {
        let from = args.from.display();
        return Err(anyhow!("{from} is damaged, and all was copied but this: {losses}").into());
    }
    Ok(())
}
