//! The finished duels that wait for a player, with a result that is unseen or an offer of a rematch.

use crate::game::{PlayerId, RoomId};
use crate::store::statement::{Statement, each, statement};
use crate::store::{Store, StoreError};

pub const ADD: &str = "INSERT INTO waiting VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";

/// Has `room` wait for these players and no others.
pub fn set(room: RoomId, players: [Option<PlayerId>; 2]) -> impl Iterator<Item = Statement> {
    let add = move |player: PlayerId| statement!(ADD, room, player, crate::store::unix_ms());
    let clear = statement!("DELETE FROM waiting WHERE room = $1", room);
    [clear].into_iter().chain(players.into_iter().flatten().map(add))
}

impl Store {
    /// The duel that began to wait last comes first.
    pub async fn waiting_for(
        &self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        let sql = "SELECT room FROM waiting WHERE player = $1
                   AND NOT EXISTS (SELECT 1 FROM dismissed WHERE room = waiting.room AND player = $1)
                   ORDER BY since_ms DESC LIMIT $2";
        each(self.backend.run(statement!(sql, player, limit)).await, |[room]| room.room())
    }
}
