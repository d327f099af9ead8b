//! The database as a file: locking, checking and opening it.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::advice::{damaged, explain, unwritable};
use super::damage::{is_damage, names};
use super::paths::{private, with_suffix};
use super::schema;
use super::stamp::Stamp;

/// A larger file is checked only where it is read, so that start-up does not grow with it.
const FULL_CHECK_BYTES: u64 = 32 << 20;
/// A commit writes whole pages, and a game's start and end each touch a few scattered ones.
pub const SMALL_PAGES: &str = "PRAGMA page_size = 1024";
/// Without `fullfsync`, a sync on macOS leaves the data in the drive's cache. Without
/// `secure_delete`, an erased name would stay in the file's free space.
const DURABLE: &str = "PRAGMA fullfsync = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
                       PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_mode = WAL";
/// Misses go to the system's cache, and cost little.
const WRITER_CACHE_KB: i32 = 768;
/// Every commit empties the reader's, so it serves only the query at hand.
const READER_CACHE_KB: i32 = 128;

/// Opens and migrates the database, and returns it with the lock that keeps other servers out.
/// One that is refused, here or before [`accept`], is left exactly as it was.
pub fn open(path: &Path) -> anyhow::Result<(Connection, File)> {
    let unusable = || format!("cannot open {}", path.display());
    let path = &create(path).with_context(unusable)?;
    let lock = lock(path)?;
    // Closing any handle on a file drops the process's SQLite locks on it, so these come first.
    ensure_writable(path).with_context(unusable)?;
    let stamp = Stamp::of(path);

    let failed = |cause| explain(path, cause);
    let mut connection = Connection::open(path).map_err(failed)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    stamp.check(&connection, path)?;
    let version = schema::version(&connection, path)?;
    if fs::metadata(path)?.len() <= FULL_CHECK_BYTES
        && let Some(fault) = first_fault(&connection).map_err(failed)?
    {
        return Err(damaged(path, fault));
    }
    connection.execute_batch(&format!("{SMALL_PAGES}; {DURABLE}")).map_err(failed)?;
    connection.set_prepared_statement_cache_capacity(48);
    schema::migrate(&mut connection, version, schema::LATEST).map_err(failed)?;
    connection.pragma_update(None, "cache_size", -WRITER_CACHE_KB)?;
    Ok((connection, lock))
}

/// A second connection to a database that is open.
pub fn open_to_read(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.set_prepared_statement_cache_capacity(32);
    connection.pragma_update(None, "cache_size", -READER_CACHE_KB)?;
    Ok(connection)
}

/// Lets closing the connection fold the write-ahead log into the file.
pub fn accept(connection: &Connection) -> rusqlite::Result<()> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map(drop)
}

/// Makes an empty file if there is none, and returns its real path.
pub fn create(path: &Path) -> anyhow::Result<PathBuf> {
    if !path.exists() {
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        let made = folder.and_then(|()| private().create(true).open(path));
        made.map_err(|cause| unwritable(path, cause))?;
    }
    ensure!(!path.is_dir(), "it is a folder; name a file inside it");
    Ok(fs::canonicalize(path)?)
}

/// Keeps servers off the database until the result is dropped.
pub fn lock(path: &Path) -> anyhow::Result<File> {
    let name = with_suffix(path, "-lock");
    let lock = (private().create(true).open(&name))
        .or_else(|cause| File::open(&name).map_err(|_| unwritable(&name, cause)))
        .with_context(|| format!("cannot open {}", path.display()))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => bail!(
            "another bullpen is using {}; stop it, or name another file with --database",
            path.display()
        ),
        locked => locked.with_context(|| format!("cannot lock {}", name.display()))?,
    }
    Ok(lock)
}

/// Whether another process holds the [`lock`].
pub fn is_locked(path: &Path) -> bool {
    let lock = File::open(with_suffix(path, "-lock"));
    lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
}

/// SQLite opens a read-only file without a word. It also gives that mode to the files that it makes
/// beside it, where it stays after a host has mended the one file that they know of.
fn ensure_writable(path: &Path) -> anyhow::Result<()> {
    let database = private().open(path).map_err(|cause| unwritable(path, cause))?;
    for beside in ["-wal", "-shm"].map(|suffix| with_suffix(path, suffix)) {
        if fs::metadata(&beside).is_ok_and(|it| it.permissions().readonly()) {
            let _ = fs::set_permissions(&beside, database.metadata()?.permissions());
        }
        match private().open(&beside) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => bail!(unwritable(&beside, cause)),
            _ => {}
        }
    }
    Ok(())
}

/// Unused pages, which mending an index leaves, do no harm.
fn first_fault(connection: &Connection) -> rusqlite::Result<Option<String>> {
    let verdicts = match names(connection, "PRAGMA integrity_check", []) {
        Err(cause) if is_damage(&cause) => return Ok(Some(cause.to_string())),
        verdicts => verdicts?,
    };
    let is_fine =
        |line: &str| line == "ok" || line.starts_with("***") || line.ends_with("never used");
    Ok(verdicts.iter().flat_map(|it| it.lines()).find(|line| !is_fine(line)).map(Into::into))
}
