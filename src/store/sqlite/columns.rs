//! Between SQLite's columns and our types.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, Null, ValueRef};
use rusqlite::{Connection, Result, ToSql, params_from_iter};

use crate::rooms::{Moment, RoomId};
use crate::store::row::Row;
use crate::store::statement::{Datum, Statement};

/// Runs a statement that both databases share, and returns its rows.
pub fn run(connection: &Connection, statement: &Statement) -> Result<Vec<Vec<Datum>>> {
    // SQLite would number `$` values in the order in which they first appear.
    let mut prepared = connection.prepare_cached(&statement.sql.replace('$', "?"))?;
    let width = prepared.column_count();
    let read = |row: &rusqlite::Row| (0..width).map(|column| row.get(column)).collect();
    prepared.query_map(params_from_iter(&statement.values), read)?.collect()
}

/// Reads `SELECT * FROM log`. A backup is made without migrating, so there may be no `checksum`.
pub fn log_row(row: &rusqlite::Row) -> Result<Row> {
    Ok(Row {
        seq: row.get(3)?,
        at: row.get(4)?,
        due: row.get(5)?,
        format: row.get(6)?,
        events: row.get(7)?,
        checksum: if row.as_ref().column_count() > 8 { row.get(8)? } else { None },
    })
}

/// A room's code as a column. `RoomId` is public, and must not promise rusqlite's traits.
#[derive(Clone, Copy)]
pub struct Code(pub RoomId);

impl Code {
    pub const LENGTH: usize = 6;

    /// Parsing forgives what people type, but here any difference is damage.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok().filter(|text| text.len() == Self::LENGTH)?;
        text.parse::<RoomId>().ok().filter(|room| room.as_str() == text).map(Self)
    }
}

impl FromSql for Code {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Self::read(value.as_str()?.as_bytes()).ok_or(FromSqlError::InvalidType)
    }
}

impl ToSql for Moment {
    fn to_sql(&self, to: Assign) -> Result<()> {
        self.0.to_sql(to)
    }
}

impl FromSql for Moment {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_i64().map(Moment)
    }
}

impl ToSql for Datum {
    fn to_sql(&self, to: Assign) -> Result<()> {
        match self {
            Self::Null => Null.to_sql(to),
            Self::Number(number) => number.to_sql(to),
            Self::Text(text) => text.to_sql(to),
            Self::Bytes(bytes) => bytes.to_sql(to),
        }
    }
}

/// Only damage makes a real number, or text that is not UTF-8. They are read as bytes, which spoils
/// their own row and no other.
impl FromSql for Datum {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Ok(match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) => Self::Number(number),
            ValueRef::Text(bytes) => {
                str::from_utf8(bytes).map_or_else(|_| Self::Bytes(bytes.into()), Self::from)
            }
            ValueRef::Blob(bytes) => Self::Bytes(bytes.into()),
            ValueRef::Real(real) => Self::Bytes(real.to_le_bytes().into()),
        })
    }
}
