//! SQL that both databases take as it is. Its values are `$1`, `$2` and so on, and its columns hold
//! only whole numbers, text and bytes.

use super::StoreError;
use crate::rooms::{PlayerId, RoomId};

/// One column of one row.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Datum {
    Null,
    Number(i64),
    Text(String),
    Bytes(Vec<u8>),
}

#[derive(Clone)]
pub struct Statement {
    pub sql: &'static str,
    pub values: Vec<Datum>,
}

/// A [`Statement`] from its SQL and its values.
macro_rules! statement {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        $crate::store::statement::Statement { sql: $sql, values: vec![$($value.into()),*] }
    };
}
pub(super) use statement;

impl Statement {
    pub fn only_reads(&self) -> bool {
        self.sql.trim_start().starts_with("SELECT")
    }

    /// Adds the [`checksum`] of its values as one more.
    pub fn with_checksum(mut self) -> Self {
        self.values.push(checksum(&self.values));
        self
    }
}

/// A CRC-32 of some columns, to be stored beside them. It is part of the format of both databases.
pub fn checksum(columns: &[Datum]) -> Datum {
    let mut crc = crc32fast::Hasher::new();
    for column in columns {
        let (kind, bytes) = match column {
            Datum::Null => (0, &[][..]),
            Datum::Number(number) => (1, &number.to_le_bytes()[..]),
            Datum::Text(text) => (2, text.as_bytes()),
            Datum::Bytes(bytes) => (3, &bytes[..]),
        };
        crc.update(&[kind]);
        crc.update(bytes);
    }
    crc.finalize().into()
}

/// Whether a row's last column is the [`checksum`] of the others. A row with none is trusted.
pub fn is_intact(row: &[Datum]) -> bool {
    row.split_last().is_some_and(|(last, rest)| *last == Datum::Null || *last == checksum(rest))
}

/// Reads each row that it can. A damaged one costs only itself.
pub fn each<const N: usize, T>(
    rows: Result<Vec<Vec<Datum>>, StoreError>,
    read: impl Fn([Datum; N]) -> Option<T>,
) -> Result<Vec<T>, StoreError> {
    Ok(rows?.into_iter().filter_map(|row| read(row.try_into().ok()?)).collect())
}

impl Datum {
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn room(&self) -> Option<RoomId> {
        self.text()?.parse().ok()
    }

    pub fn player(&self) -> Option<PlayerId> {
        let Self::Bytes(bytes) = self else { return None };
        bytes.as_slice().try_into().ok().map(PlayerId)
    }
}

macro_rules! data {
    ($($kind:ty => |$value:ident| $datum:expr;)*) => {
        $(impl From<$kind> for Datum {
            fn from($value: $kind) -> Self {
                $datum
            }
        })*
    };
}

data! {
    i64 => |number| Self::Number(number);
    u32 => |number| Self::Number(number.into());
    u64 => |number| Self::Number(number.try_into().unwrap_or(i64::MAX));
    bool => |truth| Self::Number(truth.into());
    String => |text| Self::Text(text);
    &str => |text| Self::Text(text.into());
    RoomId => |room| Self::Text(room.to_string());
    PlayerId => |player| Self::Bytes(player.0.into());
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// How many rooms one statement asks about.
pub const ROOMS_AT_ONCE: usize = 64;

/// The placeholders `$1, $2, …` for [`room_values`].
pub fn room_marks() -> String {
    (1..=ROOMS_AT_ONCE).map(|n| format!("${n}")).collect::<Vec<_>>().join(", ")
}

pub fn room_values(rooms: &[RoomId]) -> impl Iterator<Item = Datum> {
    (0..ROOMS_AT_ONCE).map(|index| rooms.get(index).copied().into())
}
