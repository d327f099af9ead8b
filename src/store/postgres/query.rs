//! Running SQL, and the values that go in and out.

use std::error::Error;

use anyhow::Result;
use bytes::BytesMut;
use deadpool_postgres::Object;
use futures_util::future::try_join_all;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::store::statement::{Datum, Statement};

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

/// Runs a statement, which is prepared once per connection.
pub async fn query(
    db: &Object,
    sql: &str,
    values: &[&(dyn ToSql + Sync)],
) -> Result<Vec<tokio_postgres::Row>> {
    Ok(db.query(&db.prepare_cached(sql).await?, values).await?)
}

/// Runs a statement that both databases share, and returns its rows.
pub async fn run(db: &Object, statement: &Statement) -> Result<Vec<Vec<Datum>>> {
    let values: Vec<_> = statement.values.iter().map(|value| value as _).collect();
    let read = |row: &tokio_postgres::Row| (0..row.len()).map(|at| Ok(row.try_get(at)?)).collect();
    query(db, statement.sql, &values).await?.iter().map(read).collect()
}

/// Runs statements in order. Those of one kind are sent together, without waiting for each answer.
pub async fn run_all(db: &Object, statements: &[Statement]) -> Result<()> {
    for alike in statements.chunk_by(|one, next| one.sql == next.sql) {
        db.prepare_cached(alike[0].sql).await?;
        let runs: Vec<_> = alike.iter().map(|statement| run(db, statement)).collect();
        try_join_all(runs).await?;
    }
    Ok(())
}

/// One value of each item, as an array for `unnest`.
pub fn column<'a, T, U>(items: &'a [T], pick: impl Fn(&'a T) -> U) -> Vec<U> {
    items.iter().map(pick).collect()
}

impl ToSql for Datum {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Number(number) => number.to_sql_checked(kind, out),
            Self::Text(text) => text.to_sql_checked(kind, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Datum {
    fn from_sql(kind: &Type, raw: &[u8]) -> Converted<Self> {
        match *kind {
            Type::INT8 => i64::from_sql(kind, raw).map(Self::Number),
            Type::TEXT => String::from_sql(kind, raw).map(Self::Text),
            _ => Ok(Self::Bytes(raw.into())),
        }
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self::Null)
    }

    fn accepts(kind: &Type) -> bool {
        [Type::INT8, Type::TEXT, Type::BYTEA].contains(kind)
    }
}
