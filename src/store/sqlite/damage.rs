//! Telling damage from other failures, reading around it, and mending indexes.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use rusqlite::ErrorCode::{ConstraintViolation, DatabaseCorrupt, NotADatabase, TooBig};
use rusqlite::{Connection, Error, Result, Row, Statement, ffi};

/// The same damage may be met every second.
const BETWEEN_REPORTS: Duration = Duration::from_mins(10);
/// When skipping damaged rows, each step is the distance so far divided by this.
const STRIDE: i64 = 1024;

/// Whether the data is at fault, so that trying again will not help.
pub fn is_damage(error: &Error) -> bool {
    error.sqlite_error_code().is_none_or(|code| {
        matches!(code, DatabaseCorrupt | NotADatabase | ConstraintViolation | TooBig)
    })
}

/// Damage that SQLite cannot see.
pub fn found(what: &str) -> Error {
    Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CORRUPT), Some(what.into()))
}

pub fn report(cause: &Error) {
    static LATEST: Mutex<Option<Instant>> = Mutex::new(None);
    let Ok(mut latest) = LATEST.lock() else { return };
    if latest.is_none_or(|latest| latest.elapsed() > BETWEEN_REPORTS) {
        *latest = Some(Instant::now());
        tracing::error!(
            %cause,
            "the database file is damaged; `bullpen backup` copies every game that is whole, and \
             `bullpen restore` puts the copy in its place"
        );
    }
}

/// Turns damage into `None`, and logs it. A transaction that has met damage can write no more.
pub fn tolerate<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(cause) if is_damage(&cause) => {
            report(&cause);
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

/// Visits each readable row of `table` from the rowid `from` on, and says whether that was all of
/// them. A row is its rowid, then `columns`.
pub fn scan(
    connection: &Connection,
    table: &str,
    columns: &str,
    mut from: i64,
    mut visit: impl FnMut(&Row) -> Result<()>,
) -> Result<bool> {
    let sql = format!("SELECT rowid, {columns} FROM {} WHERE rowid >= ?", quoted(table));
    let mut select = connection.prepare(&sql)?;
    let mut is_whole = true;
    loop {
        let (mut rows, mut last) = (select.query([from])?, from);
        while let Some(next) = tolerate(rows.next())? {
            let Some(row) = next else { return Ok(is_whole) };
            last = row.get(0)?;
            is_whole &= tolerate(visit(row))?.is_some();
        }
        drop(rows);
        is_whole = false;
        match end_of_hole(&mut select, last.max(from).max(0))? {
            Some(next) => from = next,
            None => return Ok(false),
        }
    }
}

/// The first rowid after `start` at which `select` can begin.
fn end_of_hole(select: &mut Statement, start: i64) -> Result<Option<i64>> {
    let mut works = |from: i64| tolerate(select.exists([from])).map(|found| found.is_some());
    let mut bad = start;
    let mut good = loop {
        match bad.checked_add(1 + (bad - start) / STRIDE) {
            Some(next) if works(next)? => break next,
            Some(next) => bad = next,
            None => return Ok(None),
        }
    };
    while good - bad > 1 {
        let middle = bad.midpoint(good);
        *(if works(middle)? { &mut good } else { &mut bad }) = middle;
    }
    Ok(Some(good))
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// An index holds nothing that its table does not, so a damaged one is built again. Says whether any was.
pub fn mend_indexes(connection: &mut Connection) -> Result<bool> {
    let sql = "SELECT DISTINCT tbl_name FROM sqlite_schema WHERE type = 'index'";
    let mut is_mended = false;
    for table in names(connection, sql, [])? {
        if is_sound(connection, &table)? {
            continue;
        }
        let rebuilt = rebuild(connection, &table);
        connection.execute_batch("PRAGMA writable_schema = RESET")?;
        if tolerate(rebuilt)?.is_some() {
            tracing::warn!(table, "damaged indexes were built again");
            is_mended = true;
        }
    }
    Ok(is_mended)
}

fn is_sound(connection: &Connection, table: &str) -> Result<bool> {
    let sql = format!("PRAGMA integrity_check({})", quoted(table));
    let verdict = connection.query_row(&sql, [], |row| row.get::<_, String>(0));
    Ok(tolerate(verdict)?.is_some_and(|verdict| verdict == "ok"))
}

/// Changes nothing unless that leaves `table` sound.
///
/// SQLite can neither drop nor empty a damaged index, as that walks its pages. So each index takes
/// over the root of a new, empty one, and its old pages are never used again.
fn rebuild(connection: &mut Connection, table: &str) -> Result<()> {
    let transaction = connection.transaction()?;
    let indexes = "SELECT name FROM sqlite_schema WHERE type = 'index' AND tbl_name = ?";
    let name = quoted(table);
    for index in names(&transaction, indexes, [table])? {
        transaction.execute_batch(&format!(
            "CREATE INDEX fresh ON {name} (0 + 0) WHERE false; PRAGMA writable_schema = ON"
        ))?;
        transaction.execute(
            "UPDATE sqlite_schema
             SET rootpage = (SELECT rootpage FROM sqlite_schema WHERE name = 'fresh') WHERE name = ?",
            [index],
        )?;
        transaction.execute_batch(
            "DELETE FROM sqlite_schema WHERE name = 'fresh'; PRAGMA writable_schema = RESET",
        )?;
    }
    transaction.execute_batch(&format!("REINDEX {name}"))?;
    if !is_sound(&transaction, table)? {
        return Err(found("the table itself is damaged"));
    }
    transaction.commit()
}

/// The first column of a query.
pub fn names(
    connection: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> Result<Vec<String>> {
    connection.prepare(sql)?.query_map(values, |row| row.get(0))?.collect()
}
