//! Copies all that is whole in one database into an empty one.
//!
//! It goes row by row, so that damage neither stops the copy nor gets into it. Tables are found in
//! the schema: one that refers to `rooms` needs no mention here.

use std::fmt;

use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Result, Row, params_from_iter};

use super::backlog::{Head, Seats};
use super::columns::run;
use super::damage::{self, names, quoted, tolerate};
use super::read::chain;
use super::recovery::Recovered;
use super::{file, schema};
use crate::rooms::race::Race;
use crate::rooms::{Game, RoomId};
use crate::store::Log;
use crate::store::statement::{is_intact, statement};
use crate::store::tables::lists;

/// These follow from the log, so damage to them costs nothing. They are not copied: `racers` is
/// built again, and a player's record is when they next ask for it. A file of 0.2.0 has
/// the records in `marks` and `sums`.
const DERIVED: [&str; 8] =
    ["backlog", "racers", "results", "recorded", "marks", "sums", "record_items", "record_sums"];

/// What a copy lacks.
#[derive(Debug, Default, PartialEq)]
pub struct Losses {
    /// The codes of games that were left out.
    pub rooms: Vec<String>,
    /// Tables with rows that could not be read.
    pub tables: Vec<String>,
}

impl Losses {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rooms = format!("games that cannot be read: {}", self.rooms.join(", "));
        let tables = format!("tables with rows that cannot be read: {}", self.tables.join(", "));
        let parts = [(&self.rooms, rooms), (&self.tables, tables)];
        let told = parts.into_iter().filter(|(lost, _)| !lost.is_empty()).map(|(_, text)| text);
        f.write_str(&told.collect::<Vec<_>>().join("; "))
    }
}

/// `source` has had `version` migrations, and so will `target`: an older bullpen can still use it.
pub fn copy(source: &Connection, version: usize, target: &mut Connection) -> Result<Losses> {
    target.execute_batch(file::SMALL_PAGES)?;
    target.execute_batch(
        "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF;
         PRAGMA cache_size = -32000",
    )?;
    schema::migrate(target, 0, version)?;
    target.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;

    let mut losses = Losses::default();
    let (_one_moment, writing) = (source.unchecked_transaction()?, target.transaction()?);
    add_hosts_own_schema(source, &writing)?;
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    for table in names(&writing, tables, [])? {
        if DERIVED.contains(&&*table) {
            writing.execute(&format!("DELETE FROM {table}"), [])?;
        } else if tolerate(copy_table(source, &writing, &table))? != Some(true) {
            losses.tables.push(table);
        }
    }
    let Recovered { unsaved, time } = Recovered::read(source)?;
    for (room, unsaved) in unsaved {
        if tolerate(unsaved.save(&writing, room))?.is_none() {
            losses.rooms.push(room.to_string());
        }
    }
    writing.execute("UPDATE clock SET game_time = ?", [time])?;
    writing.commit()?;

    target.execute_batch("PRAGMA foreign_keys = ON")?;
    let cleaning = target.transaction()?;
    losses.rooms.extend(rebuild_rooms(source, &cleaning)?);
    drop_orphans(&cleaning)?;
    if drop_damaged_keys(&cleaning)? && !losses.tables.iter().any(|it| it == "drawn_values") {
        losses.tables.push("drawn_values".into());
    }
    cleaning.commit()?;
    Ok(losses)
}

fn add_hosts_own_schema(source: &Connection, target: &Connection) -> Result<()> {
    let mut known = target.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?")?;
    let copy = |row: &Row| {
        let (name, sql): (String, Option<String>) = (row.get(1)?, row.get(2)?);
        match sql {
            Some(sql) if !name.starts_with("sqlite_") && !known.exists([&name])? => {
                target.execute(&sql, []).map(drop)
            }
            _ => Ok(()),
        }
    };
    damage::scan(source, "sqlite_schema", "name, sql", 0, copy).map(drop)
}

/// Says whether every row was copied.
fn copy_table(source: &Connection, target: &Connection, table: &str) -> Result<bool> {
    let name = quoted(table);
    let width = names(target, "SELECT name FROM pragma_table_info(?)", [table])?.len();
    let marks = vec!["?"; width].join(", ");
    let mut insert = target.prepare(&format!("INSERT INTO {name} VALUES ({marks})"))?;
    let mut is_first = true;
    let mut copy = |row: &Row| {
        // A row that a migration put there stays only if the source has none to give.
        if std::mem::take(&mut is_first) {
            target.execute(&format!("DELETE FROM {name}"), [])?;
        }
        let values: Result<Vec<ValueRef>> = (1..=width).map(|column| row.get_ref(column)).collect();
        insert.execute(params_from_iter(values?)).map(drop)
    };

    let sql = "SELECT name FROM pragma_table_info(?1)
               WHERE pk > 0 AND (SELECT wr FROM pragma_table_list(?1)) ORDER BY pk";
    let key = names(target, sql, [table])?;
    if key.is_empty() {
        return damage::scan(source, table, "*", i64::MIN, copy);
    }
    // With no rowid there is no stepping over a hole, so it is approached from both ends.
    let mut read = |way: &str| {
        let order: Vec<_> = key.iter().map(|column| format!("{} {way}", quoted(column))).collect();
        let sql = format!("SELECT NULL, * FROM {name} ORDER BY {}", order.join(", "));
        let mut select = source.prepare(&sql)?;
        let mut rows = select.query_map([], |row| tolerate(copy(row)))?;
        rows.try_fold(true, |is_whole, copied| Ok(is_whole & copied?.is_some()))
    };
    let is_whole = tolerate(read("ASC"))? == Some(true);
    if !is_whole {
        tolerate(read("DESC"))?;
    }
    Ok(is_whole)
}

/// Lists each room anew from its log. Those whose log has a gap or fails its checksums are deleted,
/// and their codes returned.
fn rebuild_rooms(source: &Connection, connection: &Connection) -> Result<Vec<String>> {
    let is_whole = |id| {
        let Some((room, head)) = Head::by_id(connection, id)? else { return Ok(false) };
        let rows = chain(connection, head, 0)?;
        if !(1..).zip(&rows).all(|(seq, row)| row.seq == seq && row.is_intact(room)) {
            return Ok(false);
        }
        let due = rows.last().and_then(|last| last.due);
        if let Ok(game) = Log::whole(room, rows).replay() {
            reseat(connection, Head { due, ..head }, &game)?;
            if let Game::Race(race) = game {
                add_racers(source, connection, room, &race)?;
            }
        }
        Ok(true)
    };
    let mut broken: Vec<(i64, String)> = Vec::new();
    damage::scan(connection, "rooms", "code", i64::MIN, |row| {
        let id = row.get(0)?;
        if tolerate(is_whole(id))? != Some(true) {
            broken.push((id, row.get_ref(1)?.as_bytes()?.escape_ascii().to_string()));
        }
        Ok(())
    })?;
    for (id, _) in &broken {
        connection.execute("DELETE FROM rooms WHERE id = ?", [id])?;
    }
    Ok(broken.into_iter().map(|(_, code)| code).collect())
}

fn reseat(connection: &Connection, head: Head, game: &Game) -> Result<()> {
    let Seats { players, finished_at } = Seats::of(game);
    let [host, guest] = players.map(|player| player.map(|id| id.0));
    let sql = "UPDATE rooms SET due_at = ?2, host = ?3, guest = ?4,
               finished_at = iif(?5, coalesce(finished_at, ?5), NULL) WHERE id = ?1
               AND (due_at, host, guest, finished_at IS NULL) IS NOT (?2, ?3, ?4, ?5 IS NULL)";
    connection.prepare_cached(sql)?.execute((head.id, head.due, host, guest, finished_at)).map(drop)
}

fn add_racers(source: &Connection, target: &Connection, room: RoomId, race: &Race) -> Result<()> {
    // An older schema lacks the last column, which is the checksum.
    let width = target.prepare_cached("SELECT * FROM racers")?.column_count();
    let add = format!("INSERT INTO racers VALUES ({})", vec!["?"; width].join(", "));
    let mut last_change =
        source.prepare_cached("SELECT seq FROM racers WHERE room = ? AND player = ?")?;
    let listing = race.listing();
    for mut member in listing.members.iter().cloned() {
        // A line says which entry last changed it, and any later one will do.
        let seq = last_change.query_row((room.as_str(), member.player.0), |row| row.get(0));
        let seq = seq.map_or(race.seq(), |seq: u32| seq.min(race.seq()));
        member.summary.iter_mut().for_each(|line| line.seq = seq);
        let row = lists::racer(room, seq, &listing, &member).values;
        target.prepare_cached(&add)?.execute(params_from_iter(&row[..width]))?;
    }
    Ok(())
}

/// Deletes the keys and daily puzzles that fail their checksums, so that a server draws them anew.
/// Says whether there were any.
fn drop_damaged_keys(connection: &Connection) -> Result<bool> {
    if !connection.column_exists(None, "drawn_values", "checksum")? {
        return Ok(false);
    }
    let mut rows = run(connection, &statement!("SELECT rowid, * FROM drawn_values"))?;
    rows.retain(|row| !is_intact(&row[1..]));
    for row in &rows {
        connection.execute("DELETE FROM drawn_values WHERE rowid = ?", [&row[0]])?;
    }
    Ok(!rows.is_empty())
}

/// Deletes the rows that belong to no room.
fn drop_orphans(connection: &Connection) -> Result<()> {
    let sql = r#"SELECT name, "from", coalesce("to", 'id')
                 FROM sqlite_schema, pragma_foreign_key_list(name)
                 WHERE type = 'table' AND "table" = 'rooms'
                 UNION ALL VALUES ('log', 'room', 'id')"#;
    let references: Vec<(String, String, String)> =
        connection.prepare(sql)?.query_map([], |row| row.try_into())?.collect::<Result<_>>()?;
    for (table, from, to) in references {
        let [table, from, to] = [table, from, to].map(|name| quoted(&name));
        let sql = format!("DELETE FROM {table} WHERE {from} NOT IN (SELECT {to} FROM rooms)");
        connection.execute(&sql, [])?;
    }
    Ok(())
}
