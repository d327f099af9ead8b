//! Copies of the database: to keep, to put in its place, and to move to PostgreSQL.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::advice::{explain, outer_cause, unrecognised, unwritable};
use super::backlog::Head;
use super::columns::{Code, run};
use super::damage::is_damage;
use super::paths::{connect_alone, private, with_suffix};
use super::salvage::{self, Losses};
use super::stamp::Stamp;
use super::{file, read, schema};
use crate::rooms::{Moment, PlayerId, RoomId};
use crate::store::database::Location;
use crate::store::row::Row;
use crate::store::statement::{Datum, statement};
use crate::store::tables::stats;
use crate::store::{Database, unix_seconds};

/// Copies a database as it is at one moment, while a server may be writing to it.
pub fn backup(database: &Database, to: &Path) -> anyhow::Result<Losses> {
    let Location::File(from) = database.location() else {
        bail!("this copies SQLite files; back PostgreSQL up with pg_dump");
    };
    let source = Source::open(from)?;
    for taken in [to.to_owned(), with_suffix(to, "-wal")] {
        ensure!(!taken.exists(), "{} exists already; name a new file", taken.display());
    }
    let (copy, losses) = source.copy_beside(to)?;
    copy.rename(to)?;
    Ok(losses)
}

/// Replaces a database with a copy of a backup. Returns the new name of the one that was there.
pub fn restore(from: &Path, database: &Database) -> anyhow::Result<Option<PathBuf>> {
    let Location::File(to) = database.location() else {
        bail!("this restores SQLite files; for PostgreSQL use pg_restore, or `bullpen import`");
    };
    let source = Source::open(from)?;
    let to = &file::create(to).with_context(|| format!("cannot write {}", to.display()))?;
    let _lock = file::lock(to)?;
    let (copy, losses) = source.copy_beside(to)?;
    ensure!(
        losses.is_empty(),
        "{0} is damaged ({losses}), so nothing was changed; to use the rest of it, restore the \
         copy that `bullpen backup --database {0} saved.db` makes",
        from.display()
    );
    #[cfg(unix)]
    hand_over(to, [&copy.0, &with_suffix(to, "-lock")]);
    let kept = set_aside(to).with_context(|| format!("cannot move {} aside", to.display()))?;
    copy.rename(to)?;
    Ok(kept)
}

/// Root may restore for a server that runs as another user: the one whose file or folder this is.
#[cfg(unix)]
fn hand_over(database: &Path, files: [&Path; 2]) {
    use std::os::unix::fs::{MetadataExt, chown};
    let places = database.ancestors().take(2).filter_map(|place| place.metadata().ok());
    if let Some(owner) = places.into_iter().find(|place| place.is_dir() || place.len() > 0) {
        for file in files {
            let _ = chown(file, Some(owner.uid()), Some(owner.gid()));
        }
    }
}

/// Renames a database together with its write-ahead log, so that it still opens whole.
fn set_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    let log = with_suffix(path, "-wal");
    if path.metadata()?.len() == 0 && !log.exists() {
        return Ok(None);
    }
    let mut names = (unix_seconds()..).map(|time| with_suffix(path, &format!(".replaced-{time}")));
    let kept = names.find(|name| !name.exists()).expect("the names never end");
    let if_any = |done: io::Result<()>| match done {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        done => done,
    };
    if_any(fs::remove_file(with_suffix(path, "-shm")))?;
    if_any(fs::rename(log, with_suffix(&kept, "-wal")))?;
    fs::rename(path, &kept)?;
    Ok(Some(kept))
}

/// A temporary copy, in the latest schema, of a file that no server is using.
pub struct Snapshot {
    connection: Connection,
    pub losses: Losses,
    _lock: Option<File>,
}

/// A room as another database needs it.
pub struct Room {
    pub id: i64,
    pub code: RoomId,
    pub finished_at: Option<i64>,
    pub players: [Option<PlayerId>; 2],
    pub log: Vec<Row>,
}

impl Snapshot {
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        let mut source = Source::open(path)?;
        if source.lock.is_none() {
            source.lock = lock_if_served(&source.path)?;
        }
        let mut connection = Connection::open("")?;
        let losses = salvage::copy(&source.connection, source.version, &mut connection)
            .and_then(|losses| {
                schema::migrate(&mut connection, source.version, schema::LATEST).map(|()| losses)
            })
            .context("cannot make a working copy in the temporary folder, which TMPDIR names")?;
        Ok(Self { connection, losses, _lock: source.lock })
    }

    pub fn game_time(&self) -> rusqlite::Result<Moment> {
        self.connection.query_row("SELECT game_time FROM clock", [], |row| row.get(0))
    }

    /// The next rooms after the one with the id `after`, oldest first.
    pub fn rooms(&self, after: i64, limit: u32) -> rusqlite::Result<Vec<Room>> {
        (self.connection.prepare_cached("SELECT * FROM rooms WHERE id > ? LIMIT ?")?)
            .query_map((after, limit), |row| {
                let (id, Code(code), tail, seq, due, finished_at, host, guest) = row.try_into()?;
                let players = [host, guest].map(|player: Option<_>| player.map(PlayerId));
                let log = read::chain(&self.connection, Head { id, tail, seq, due }, 0)?;
                Ok(Room { id, code, finished_at, players, log })
            })?
            .collect()
    }

    /// The next rows of a table after the rowid `after`, each with its rowid.
    pub fn rows(
        &self,
        table: &str,
        after: i64,
        limit: u32,
    ) -> rusqlite::Result<Vec<(i64, Vec<Datum>)>> {
        let sql = format!("SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?");
        let mut select = self.connection.prepare_cached(&sql)?;
        let width = select.column_count();
        let values =
            |row: &rusqlite::Row| (1..width).map(|at| row.get(at)).collect::<rusqlite::Result<_>>();
        select.query_map((after, limit), |row| Ok((row.get(0)?, values(row)?)))?.collect()
    }

    /// Reads all of them at once, because their table is small and has no rowid to page by.
    pub fn tallies(&self) -> rusqlite::Result<Vec<Vec<Datum>>> {
        run(&self.connection, &statement!(stats::TALLIES))
    }
}

/// A database that is only read.
struct Source {
    path: PathBuf,
    connection: Connection,
    version: usize,
    lock: Option<File>,
}

impl Source {
    fn open(path: &Path) -> anyhow::Result<Self> {
        ensure!(path.is_file(), "there is no database at {}", path.display());
        let path = File::open(path)
            .and_then(|_| fs::canonicalize(path))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let stamp = Stamp::of(&path);
        let failed = |cause| explain(&path, cause);
        let mut connection =
            Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(failed)?;
        let mut lock = None;
        if let Err(cause) = read_schema(&connection)
            && !is_damage(&cause)
        {
            lock = lock_if_served(&path).map_err(|_| failed(cause))?;
            connection = connect_unshared(&path).map_err(failed)?;
        }
        let schema = read_schema(&connection);
        stamp.check(&connection, &path)?;
        schema.map_err(|cause| {
            if is_damage(&cause) { unrecognised(&path, cause) } else { failed(cause) }
        })?;
        let version = schema::version(&connection, &path)?;
        ensure!(version > 0, "{} is empty", path.display());
        Ok(Self { path, connection, version, lock })
    }

    fn copy_beside(self, to: &Path) -> anyhow::Result<(Partial, Losses)> {
        let partial = Partial(with_suffix(to, "-partial"));
        let copy = || {
            let refused = |cause| unwritable(&partial.0, cause);
            let file = private().create(true).truncate(true).open(&partial.0).map_err(refused)?;
            let losses = Connection::open(&partial.0)
                .and_then(|mut copy| salvage::copy(&self.connection, self.version, &mut copy))
                .map_err(|cause| outer_cause(to, cause))?;
            file.sync_all().map_err(refused)?;
            anyhow::Ok(losses)
        };
        let failed = || format!("cannot copy {} to {}", self.path.display(), to.display());
        let losses = copy().with_context(failed)?;
        Ok((partial, losses))
    }
}

/// A file that has no lock beside it has never had a server, and may be in a read-only folder.
fn lock_if_served(path: &Path) -> anyhow::Result<Option<File>> {
    with_suffix(path, "-lock").exists().then(|| file::lock(path)).transpose()
}

/// Readers share a `-shm` file, which a full or read-only disk has no room for. This needs none,
/// and so is safe only while nobody writes.
fn connect_unshared(path: &Path) -> rusqlite::Result<Connection> {
    if !with_suffix(path, "-wal").exists() {
        return connect_alone(path);
    }
    let lockless = if cfg!(windows) { "win32-none" } else { "unix-none" };
    let connection =
        Connection::open_with_flags_and_vfs(path, OpenFlags::SQLITE_OPEN_READ_ONLY, lockless)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

/// `writable_schema` also makes SQLite bear with a file that was cut short.
fn read_schema(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA writable_schema = ON; SELECT count(*) FROM sqlite_schema")
}

/// A file that is removed unless it is renamed, so that under its real name it is whole or absent.
struct Partial(PathBuf);

impl Partial {
    fn rename(self, to: &Path) -> anyhow::Result<()> {
        fs::rename(&self.0, to).with_context(|| format!("cannot write {}", to.display()))?;
        // The new name is durable once its folder is. Not every system can sync one.
        if let Some(folder) = fs::canonicalize(to)?.parent() {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
