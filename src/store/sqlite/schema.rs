//! The tables, and how a file of an older version gets them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::ensure;
use rusqlite::{Connection, Result};

use super::advice::{explain, unrecognised};
use super::backlog::Head;
use super::damage::{self, tolerate};
use super::recovery::Recovered;
use super::{db, read};
use crate::store::Log;

const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
];
pub const LATEST: usize = MIGRATIONS.len();
/// "1A2B"
const APPLICATION_ID: i32 = 0x3141_3242;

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

pub fn migrate(connection: &mut Connection, from: usize, to: usize) -> Result<()> {
    for (number, migration) in (1u32..).zip(MIGRATIONS).take(to).skip(from) {
        if number == 4 {
            erase_unseated(connection)?;
        }
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", number)?;
        transaction.commit()?;
    }
    Ok(())
}

/// See [`Log::unseated`]. It goes room by room, so that damage does not stop the upgrade.
fn erase_unseated(connection: &Connection) -> Result<()> {
    let mut rooms = HashMap::new();
    damage::scan(
        connection,
        "log",
        r#"room, format = 1 AND instr(events, '"vacated"')"#,
        0,
        |row| {
            if let (_, id, true) = <(i64, i64, bool)>::try_from(row)? {
                rooms.extend(Head::by_id(connection, id)?);
            }
            Ok(())
        },
    )?;
    let unsaved = Recovered::read(connection)?.unsaved;
    for (room, saved) in rooms {
        let head = unsaved.get(&room).map_or(saved, |it| it.head);
        let rows = tolerate(read::chain(connection, head, 0))?.unwrap_or_default();
        for player in Log::whole(room, rows).unseated() {
            tolerate(db::erase(connection, room, head, player))?;
        }
    }
    Ok(())
}
