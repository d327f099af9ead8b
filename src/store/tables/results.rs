//! What each finished game comes to for each of its players: a line for their list, and the
//! items of their record.
//!
//! Finishing a game only leaves an unread row, so play pays for none of this. It is read from the log
//! when its player next asks, and so it need not be imported.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::records;
use crate::rooms::duel::GameSummary;
use crate::rooms::{PlayerId, RecordItems, RoomId};
use crate::store::backend::Subject;
use crate::store::statement::{
    ROOMS_AT_ONCE, Statement, each, is_intact, room_marks, room_values, statement,
};
use crate::store::{Backend, StoreError};

/// A finished game as one player had it after the entry `seq`.
pub struct GameResult {
    pub room: RoomId,
    pub seq: u32,
    /// None for a race, whose line is with its racers, and for a game that cannot be read.
    pub line: Option<GameSummary>,
    pub items: Option<RecordItems>,
}

/// For a race. A duel's rows are added along with its seats.
pub fn add_unread(room: RoomId, player: PlayerId) -> Statement {
    statement!(
        "INSERT INTO results VALUES ($1, $2, 0, NULL, NULL) ON CONFLICT DO NOTHING",
        room,
        player
    )
}

/// Has a room read anew. A result from before the entry `seq` is no longer taken.
pub fn reread(room: RoomId, seq: u32) -> [Statement; 3] {
    let rows = "INSERT INTO results SELECT room, player, 0, NULL, NULL FROM seats
                WHERE room = $1 AND finished AND player IS NOT NULL ON CONFLICT DO NOTHING";
    [
        statement!(rows, room),
        statement!("UPDATE results SET seq = $2, line = NULL WHERE room = $1", room, seq),
        statement!("DELETE FROM record_items WHERE room = $1", room),
    ]
}

/// The finished games of the player `$1` that have no row: those from before there were such rows,
/// imported races, and on SQLite the duels of a player who is not yet in `recorded`.
macro_rules! without_rows {
    () => {
        "SELECT room, NULL FROM (
             SELECT room FROM seats WHERE player = $1 AND finished
             UNION ALL SELECT room FROM racers WHERE player = $1 AND finished = 1
         ) AS own WHERE NOT EXISTS (SELECT 1 FROM results WHERE room = own.room AND player = $1)"
    };
}

#[derive(Clone, Copy)]
pub struct Results<'a>(pub(in crate::store) &'a dyn Backend);

impl Results<'_> {
    /// The player's finished games that are still to be read, each with the least `seq` that will do.
    pub async fn unread(
        self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<(RoomId, u32)>, StoreError> {
        self.0.catch_up(Subject::Player(player)).await?;
        let ask = async |sql| {
            let rows = self.0.run(statement!(sql, player, limit)).await;
            each(rows, |[room, seq]| Some((room.room()?, seq.number().unwrap_or(0) as u32)))
        };
        let mut unread =
            ask("SELECT room, seq FROM results WHERE player = $1 AND line IS NULL LIMIT $2")
                .await?;
        let recorded = statement!("SELECT player FROM recorded WHERE player = $1", player);
        if !self.0.run(recorded).await?.is_empty() {
            return Ok(unread);
        }
        let older = ask(concat!(without_rows!(), " LIMIT $2")).await?;
        if older.is_empty() {
            // It looks again, since a game may have finished meanwhile.
            let sql = concat!(
                "INSERT INTO recorded SELECT player FROM record_sums WHERE player = $1 AND NOT EXISTS (",
                without_rows!(),
                ") LIMIT 1 ON CONFLICT DO NOTHING"
            );
            // It only saves work, so a full disk is no reason to fail.
            let _ = self.0.run(statement!(sql, player)).await;
        }
        unread.extend(older);
        unread.truncate(limit as usize);
        Ok(unread)
    }

    /// Keeps results, all or none. One that is behind, or whose player has been erased, is dropped.
    pub async fn keep(
        self,
        player: PlayerId,
        mut results: Vec<GameResult>,
    ) -> Result<(), StoreError> {
        // `coalesce` keeps PostgreSQL from looking for the room among all of the player's.
        let add = "INSERT INTO results SELECT room, player, 0, NULL, NULL FROM (
                       SELECT room, player FROM seats WHERE room = $1
                       UNION ALL SELECT room, player FROM racers WHERE room = $1
                   ) AS named WHERE coalesce(player = $2, false) ON CONFLICT DO NOTHING";
        let fill = "UPDATE results SET seq = $3, line = $4, checksum = $5
                    WHERE room = $1 AND player = $2 AND seq <= $3";
        let line = |it: &GameSummary| serde_json::to_string(it).expect("a line is plain data");
        // Rows are locked in one order, so that two tabs cannot deadlock.
        results.sort_by_key(|it| it.room);
        let mut statements: Vec<_> =
            results.iter().map(|it| statement!(add, it.room, player)).collect();
        statements.extend(results.iter().map(|it| {
            statement!(fill, it.room, player, it.seq, it.line.as_ref().map_or(String::new(), line))
                .with_checksum()
        }));
        let with_items =
            results.iter().filter_map(|it| Some((it.room, it.seq, it.items.as_ref()?)));
        statements.extend(records::add(player, with_items));
        self.0.run_all(statements).await
    }

    /// The player's lines for those of these finished duels that have not changed since they were read.
    /// One that is damaged is left out, and so is read again.
    pub async fn lines(
        self,
        player: PlayerId,
        rooms: &[RoomId],
    ) -> Result<HashMap<RoomId, GameSummary>, StoreError> {
        static SQL: LazyLock<String> = LazyLock::new(|| {
            format!(
                "SELECT * FROM results WHERE player = ${} AND room IN ({})
                 AND seq >= (SELECT seq FROM rooms WHERE code = results.room)",
                ROOMS_AT_ONCE + 1,
                room_marks()
            )
        });
        if self.0.catch_up(Subject::Rooms(rooms)).await.is_err() {
            // The logs can be read even when the disk is full.
            return Ok(HashMap::new());
        }
        let values = room_values(rooms).chain([player.into()]).collect();
        let rows = self.0.run(Statement { sql: &SQL, values }).await;
        let lines = each(rows, |row: [_; 5]| {
            serde_json::from_str::<GameSummary>(row[3].text().filter(|_| is_intact(&row))?).ok()
        })?;
        Ok(lines.into_iter().map(|line| (line.room, line)).collect())
    }
}
