//! SQLite applies any `-wal` file that it finds beside a database. One that a crash left would undo
//! or scramble a backup that was copied into place, so this tells whether the two belong together.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;
use rusqlite::{Connection, Result};

use super::damage::{is_damage, tolerate};
use super::paths::{connect_alone, with_suffix};

/// Where a file's header says how it is journalled, and what it says until a server has used it.
const JOURNAL_BYTE: usize = 18;
const NEVER_SERVED: u8 = 1;
const FIRST_STAMPED: u32 = 2;
/// How long rusqlite lets a connection wait for a lock.
const USUAL_PATIENCE: Duration = Duration::from_secs(5);

/// What a file says of itself, without its write-ahead log.
pub enum Stamp {
    /// There is no write-ahead log, or a crash in a checkpoint left the file unreadable alone.
    Unknown,
    NeverServed,
    /// An older version wrote none.
    Run(Option<i64>),
}

impl Stamp {
    /// Call this before connecting: closing any handle on a file drops the process's locks on it.
    pub fn of(path: &Path) -> Self {
        if !fs::metadata(with_suffix(path, "-wal")).is_ok_and(|log| log.len() > 0) {
            return Self::Unknown;
        }
        let mut header = [0; 100];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut header));
        if read.is_ok() && header[JOURNAL_BYTE] == NEVER_SERVED {
            return Self::NeverServed;
        }
        let stamp = connect_alone(path).and_then(|alone| stamp(&alone));
        stamp.map_or(Self::Unknown, |stamp| Self::Run(stamp.map(|(run, _)| run)))
    }

    /// `connection` sees the file through its log.
    pub fn check(self, connection: &Connection, path: &Path) -> anyhow::Result<()> {
        let belongs = match self {
            Self::Unknown => true,
            Self::NeverServed => false,
            Self::Run(own) => match stamp(connection) {
                Ok(Some((run, confirmed))) => confirmed == 0 || own == Some(run),
                // The log of a newer schema may lie over a file from before there were stamps.
                Ok(None) => !schema(connection).is_ok_and(|version| version >= FIRST_STAMPED),
                // The file alone could be read.
                Err(cause) => !is_damage(&cause),
            },
        };
        ensure!(
            belongs,
            "{} was left by another database than {}, as when a backup is copied into place after \
             a crash; both were left untouched. Put the backup there with `bullpen restore`, or \
             bring back the file that it replaced",
            with_suffix(path, "-wal").display(),
            path.display()
        );
        Ok(())
    }
}

fn stamp(connection: &Connection) -> Result<Option<(i64, i64)>> {
    let stamped =
        connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'stamp'")?.exists([])?;
    let read =
        || connection.query_row("SELECT run, confirmed FROM stamp", [], |row| row.try_into());
    stamped.then(read).transpose()
}

fn schema(connection: &Connection) -> Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Makes the file differ from every earlier copy of it.
pub fn renew(connection: &Connection) -> Result<()> {
    connection.execute_batch("UPDATE stamp SET run = random(), confirmed = 0")?;
    if empty_wal(connection)? { confirm(connection, "true") } else { Ok(()) }
}

/// Folds the write-ahead log into the file and empties it, and says whether it could: a backup may
/// be reading, and nothing waits for that.
pub fn empty_wal(connection: &Connection) -> Result<bool> {
    connection.busy_timeout(Duration::ZERO)?;
    let is_blocked: Result<bool> =
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
    connection.busy_timeout(USUAL_PATIENCE)?;
    Ok(!is_blocked?)
}

/// Call this before a write. If the write-ahead log is about to start over, this writes the stamp
/// into it first.
pub fn repeat(connection: &Connection) -> Result<()> {
    let (_, logged, folded): (i64, i64, i64) = connection
        .prepare_cached("PRAGMA wal_checkpoint(NOOP)")?
        .query_row([], |row| row.try_into())?;
    if logged == folded {
        tolerate(confirm(connection, "confirmed > 0"))?;
    }
    Ok(())
}

/// Puts the stamp and the file's header into the log.
fn confirm(connection: &Connection, condition: &str) -> Result<()> {
    let transaction = connection.unchecked_transaction()?;
    transaction
        .execute(&format!("UPDATE stamp SET confirmed = confirmed + 1 WHERE {condition}"), [])?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    transaction.pragma_update(None, "user_version", version)?;
    transaction.commit()
}
