//! When to look at a room again, because an absent player's clock will be nearly out.

use crate::rooms::{Moment, RoomId};
use crate::store::statement::{each, statement};
use crate::store::{Backend, StoreError};

/// Game time differs from one database to the next, so an imported reminder is due at once. Its
/// room then puts it off to the right time.
pub const IMPORT: &str = "
    INSERT INTO reminders SELECT code, $2, CAST($3 AS bigint) * 0 FROM rooms WHERE code = $1
    ON CONFLICT DO NOTHING";

#[derive(Clone, Copy)]
pub struct Alarm {
    pub room: RoomId,
    /// How many guesses had been made when the turn began.
    pub guesses: u32,
    pub at: Moment,
}

#[derive(Clone, Copy)]
pub struct Reminders<'a>(pub(in crate::store) &'a dyn Backend);

impl Reminders<'_> {
    /// Does nothing if the alarm of this turn has been taken, or that of a later one set.
    pub async fn set(self, Alarm { room, guesses, at }: Alarm) -> Result<(), StoreError> {
        let sql = "INSERT INTO reminders VALUES ($1, $2, $3)
                   ON CONFLICT (room) DO UPDATE SET guesses = $2, at = $3
                   WHERE reminders.guesses < $2 OR reminders.guesses = $2 AND reminders.at <> $3";
        self.0.run(statement!(sql, room, guesses, at.0)).await.map(drop)
    }

    /// The earliest alarms, soonest first.
    pub async fn earliest(self, limit: u32) -> Result<Vec<Alarm>, StoreError> {
        let sql =
            "SELECT room, guesses, at FROM reminders WHERE at IS NOT NULL ORDER BY at LIMIT $1";
        each(self.0.run(statement!(sql, limit)).await, |[room, guesses, at]| {
            let guesses = guesses.number()?.try_into().ok()?;
            Some(Alarm { room: room.room()?, guesses, at: Moment(at.number()?) })
        })
    }

    /// True for only one of all the nodes that try.
    pub async fn take(self, Alarm { room, guesses, .. }: Alarm) -> Result<bool, StoreError> {
        let sql = "UPDATE reminders SET at = NULL
                   WHERE room = $1 AND guesses = $2 AND at IS NOT NULL RETURNING room";
        Ok(!self.0.run(statement!(sql, room, guesses)).await?.is_empty())
    }
}
