//! Values that are drawn once and never change: the server's keys, and each day's puzzles.

use crate::store::statement::{Datum, is_intact, statement};
use crate::store::{Backend, StoreError};

pub const ADD: &str = "INSERT INTO drawn_values VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";

#[derive(Clone, Copy)]
pub struct DrawnValues<'a>(pub(in crate::store) &'a dyn Backend);

impl DrawnValues<'_> {
    /// The value that is kept as `name`. If there is none, the first to be drawn on any node stays.
    pub async fn get_or_draw<E: From<StoreError>>(
        self,
        name: &str,
        draw: impl Future<Output = Result<String, E>>,
    ) -> Result<String, E> {
        if let Some(value) = self.kept(name).await? {
            return Ok(value);
        }
        self.0.run(statement!(ADD, name, draw.await?).with_checksum()).await?;
        Ok(self.kept(name).await?.ok_or(StoreError::Unavailable)?)
    }

    async fn kept(self, name: &str) -> Result<Option<String>, StoreError> {
        let select =
            statement!("SELECT name, value, checksum FROM drawn_values WHERE name = $1", name);
        let Some(row) = self.0.run(select).await?.pop() else { return Ok(None) };
        let Some(value) = row[1].text().filter(|_| is_intact(&row)) else {
            tracing::error!(name, "a key or a daily puzzle does not match its checksum");
            return Err(StoreError::Unreadable(format!("the stored value `{name}` is damaged")));
        };
        if row[2] == Datum::Null {
            // It is from before there were checksums. A full disk is no reason to fail.
            let sql = "UPDATE drawn_values SET checksum = $3 WHERE name = $1 AND value = $2";
            let _ = self.0.run(statement!(sql, name, value).with_checksum()).await;
        }
        Ok(Some(value.into()))
    }
}
