//! Which rooms are on whose lists.

use std::sync::LazyLock;

use super::results;
use crate::rooms::race::{Listing, Member, RaceSummary};
use crate::rooms::{PlayerId, RoomId};
use crate::store::backend::Subject;
use crate::store::statement::{
    Datum, Statement, each, is_intact, room_marks, room_values, statement,
};
use crate::store::{Backend, List, StoreError, unix_ms};

pub const ADD_RACER: &str = "
    INSERT INTO racers VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (room, player)
    DO UPDATE SET created_ms = $3, finished = $4, seq = $5, summary = $6, checksum = $7";

pub const ADD_WAITING: &str = "INSERT INTO waiting VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";

pub const DISMISS: &str =
    "INSERT INTO dismissed SELECT code, $2 FROM rooms WHERE code = $1 ON CONFLICT DO NOTHING";

/// A row of `racers`, as it is after the entry `seq`.
pub fn racer(room: RoomId, seq: u32, race: &Listing, member: &Member) -> Statement {
    let summary = member.summary.as_ref().map(|it| serde_json::to_string(it).expect("plain data"));
    statement!(ADD_RACER, room, member.player, race.created_ms, race.finished, seq, summary)
        .with_checksum()
}

pub fn relist(room: RoomId, seq: u32, listing: &Listing) -> impl Iterator<Item = Statement> {
    let Listing { finished, ref members, .. } = *listing;
    let racers = members.iter().map(move |member| racer(room, seq, listing, member));
    let finishers = members.iter().filter(move |_| finished);
    let unread = finishers.map(move |member| results::add_unread(room, member.player));
    // A result is final at the finish. Only erasure, in `unlist`, has it read again.
    racers.chain(unread)
}

/// Has `room` wait for these players and no others.
pub fn set_waiting(
    room: RoomId,
    players: [Option<PlayerId>; 2],
) -> impl Iterator<Item = Statement> {
    let add = move |player: PlayerId| statement!(ADD_WAITING, room, player, unix_ms());
    let clear = statement!("DELETE FROM waiting WHERE room = $1", room);
    [clear].into_iter().chain(players.into_iter().flatten().map(add))
}

/// For a player who is erased by the entry `seq`.
pub fn unlist(room: RoomId, seq: u32, player: PlayerId) -> impl Iterator<Item = Statement> {
    let own = [
        statement!("DELETE FROM racers WHERE room = $1 AND player = $2", room, player),
        statement!("DELETE FROM dismissed WHERE room = $1 AND player = $2", room, player),
        statement!("DELETE FROM results WHERE room = $1 AND player = $2", room, player),
    ];
    results::reread(room, seq).into_iter().chain(own)
}

/// A room on a player's list.
pub struct ListEntry {
    pub room: RoomId,
    pub player: PlayerId,
    /// Its line there, if it is a race.
    pub race: Option<RaceSummary>,
}

/// A whole row of `racers` as its player's line. A damaged one is left out.
fn race_line(row: [Datum; 7]) -> Option<ListEntry> {
    let [room, player, .., summary, _] = &row;
    if !is_intact(&row) {
        tracing::error!(
            room = room.text(),
            "a race's line is damaged; a backup has it built again"
        );
        return None;
    }
    let race = serde_json::from_str(summary.text()?).ok()?;
    Some(ListEntry { room: room.room()?, player: player.player()?, race: Some(race) })
}

#[derive(Clone, Copy)]
pub struct Lists<'a>(pub(in crate::store) &'a dyn Backend);

impl Lists<'_> {
    pub async fn dismiss(self, room: RoomId, player: PlayerId) -> Result<(), StoreError> {
        self.0.run(statement!(DISMISS, room, player)).await.map(drop)
    }

    /// A page of a player's duels, newest first.
    pub async fn duels_of(
        self,
        player: PlayerId,
        list: List,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        self.0.duels_of(player, list, offset, limit).await
    }

    /// A page of a player's races, newest first.
    pub async fn races_of(
        self,
        player: PlayerId,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RaceSummary>, StoreError> {
        let sql = "SELECT * FROM racers WHERE player = $1 AND summary IS NOT NULL
                   AND NOT EXISTS (SELECT 1 FROM dismissed WHERE room = racers.room AND player = $1)
                   ORDER BY created_ms DESC LIMIT $2 OFFSET $3";
        each(self.0.run(statement!(sql, player, limit, offset)).await, |row| race_line(row)?.race)
    }

    pub async fn unfinished_races_of(
        self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        let sql =
            "SELECT room FROM racers WHERE player = $1 AND finished = 0 AND summary IS NOT NULL
                   ORDER BY created_ms DESC LIMIT $2";
        each(self.0.run(statement!(sql, player, limit)).await, |[room]| room.room())
    }

    /// The next rooms by code whose logs name `player`, listed or not.
    pub async fn rooms_naming(
        self,
        player: PlayerId,
        after: Option<RoomId>,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        let sql = "SELECT room FROM (
                       SELECT room FROM seats WHERE player = $1
                       UNION SELECT room FROM racers WHERE player = $1
                   ) AS named WHERE room > $2 ORDER BY room LIMIT $3";
        self.0.catch_up(Subject::Player(player)).await?;
        let after = after.as_ref().map_or("", RoomId::as_str);
        each(self.0.run(statement!(sql, player, after, limit)).await, |[room]| room.room())
    }

    /// Who has any of these rooms on a list.
    pub async fn entries_for(self, rooms: &[RoomId]) -> Result<Vec<ListEntry>, StoreError> {
        static SQL: LazyLock<String> = LazyLock::new(|| {
            let rooms = room_marks();
            format!(
                "SELECT * FROM (
                     SELECT * FROM racers WHERE room IN ({rooms}) AND summary IS NOT NULL UNION ALL
                     SELECT room, player, NULL, NULL, NULL, NULL, NULL FROM seats WHERE room IN ({rooms})
                 ) AS listed WHERE NOT EXISTS (
                     SELECT 1 FROM dismissed WHERE room = listed.room AND player = listed.player
                 )"
            )
        });
        self.0.catch_up(Subject::Rooms(rooms)).await?;
        let values = room_values(rooms).collect();
        each(self.0.run(Statement { sql: &SQL, values }).await, |row: [_; 7]| match &row {
            [room, player, .., Datum::Null, _] => {
                Some(ListEntry { room: room.room()?, player: player.player()?, race: None })
            }
            _ => race_line(row),
        })
    }

    /// The finished duels that wait for a player, with a result that is unseen or an offer of a
    /// rematch. The one that began to wait last comes first.
    pub async fn waiting_for(
        self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<RoomId>, StoreError> {
        let sql = "SELECT room FROM waiting WHERE player = $1
                   AND NOT EXISTS (SELECT 1 FROM dismissed WHERE room = waiting.room AND player = $1)
                   ORDER BY since_ms DESC LIMIT $2";
        each(self.0.run(statement!(sql, player, limit)).await, |[room]| room.room())
    }
}
