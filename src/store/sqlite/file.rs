//! The database as a file: locking, checking and migrating it.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::advice::{damaged, explain, unrecognised, unwritable};
use super::damage::is_damage;
use super::mend::names;
use super::paths::{private, with_suffix};
use super::stamp::Stamp;

const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
];
pub const LATEST: usize = MIGRATIONS.len();
/// "1A2B"
const APPLICATION_ID: i32 = 0x3141_3242;
/// A larger file is checked only where it is read, so that start-up does not grow with it.
const FULL_CHECK_BYTES: u64 = 32 << 20;
/// A commit writes whole pages, and a game's start and end each touch a few scattered ones.
pub const SMALL_PAGES: &str = "PRAGMA page_size = 1024";
/// Without `fullfsync`, a sync on macOS leaves the data in the drive's cache. Without
/// `secure_delete`, an erased name would stay in the file's free space.
const DURABLE: &str = "PRAGMA fullfsync = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
                       PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_mode = WAL";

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
    let version = version(&connection, path)?;
    if fs::metadata(path)?.len() <= FULL_CHECK_BYTES
        && let Some(fault) = first_fault(&connection).map_err(failed)?
    {
        return Err(damaged(path, fault));
    }
    connection.execute_batch(&format!("{SMALL_PAGES}; {DURABLE}")).map_err(failed)?;
    connection.set_prepared_statement_cache_capacity(48);
    migrate(&mut connection, version, LATEST).map_err(failed)?;
    Ok((connection, lock))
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

/// How many migrations the file has had, if it is one that this version can use.
pub fn version(connection: &Connection, path: &Path) -> anyhow::Result<usize> {
    let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
               FROM pragma_application_id, pragma_user_version";
    let (application, version, tables): (i32, u32, u32) = connection
        .query_row(sql, [], |row| row.try_into())
        .map_err(|cause| explain(path, cause))?;
    let is_new = (application, version, tables) == (0, 0, 0);
    ensure!(is_new || application == APPLICATION_ID, unrecognised(path, "another program made it"));
    ensure!(
        version as usize <= LATEST,
        "{} was written by a newer bullpen (schema {version}; this one knows {LATEST}), and was \
         left untouched; upgrade bullpen",
        path.display(),
    );
    Ok(version as usize)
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

pub fn migrate(connection: &mut Connection, from: usize, to: usize) -> rusqlite::Result<()> {
    for (done, migration) in MIGRATIONS.iter().enumerate().take(to).skip(from) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", done as u32 + 1)?;
        transaction.commit()?;
    }
    Ok(())
}
