//! A player's games.

use std::collections::HashMap;
use std::sync::Arc;

use super::Hub;
use super::mail::Caller;
use crate::game::duel::GameSummary;
use crate::game::race::RacePhase;
use crate::game::{PlayerId, RoomId};
use crate::protocol::{Error, History, HistoryPage};
use crate::store::Shelf;

const PAGE: usize = 20;
/// How many games are read at most to fill a page, since some are left out.
const SCAN: u32 = 60;

/// How many unfinished games `welcome` lists.
const WELCOMED: u32 = 100;

impl Hub {
    pub(super) async fn history(
        self: &Arc<Self>,
        caller: &Caller,
        page: &HistoryPage,
    ) -> Result<History, Error> {
        let HistoryPage { offset, unfinished_offset, race_offset, .. } = *page;
        let is_first = (offset, unfinished_offset, race_offset) == (0, 0, 0);
        let mut history = History::default();
        if is_first {
            for room in self.store.waiting_for(caller.player.id, PAGE as u32).await? {
                history.waiting.extend(self.summary(caller.player.id, room).await?);
            }
        }
        if is_first || unfinished_offset > 0 {
            (history.unfinished, history.next_unfinished_offset) =
                self.page(caller, Shelf::Unfinished, unfinished_offset).await?;
        }
        if is_first || offset > 0 {
            (history.finished, history.next_offset) =
                self.page(caller, Shelf::Finished, offset).await?;
            history.more = history.next_offset.is_some();
        }
        if is_first || race_offset > 0 {
            let mut races =
                self.store.races_of(caller.player.id, race_offset, PAGE as u32 + 1).await?;
            history.next_race_offset =
                (races.len() > PAGE).then(|| race_offset.saturating_add(PAGE as u32));
            races.truncate(PAGE);
            races.retain(|race| !(race.untouched && race.phase == RacePhase::Finished));
            history.races = Some(races);
        }
        Ok(history)
    }

    /// The unfinished games that `caller` can follow: races, then duels, each newest first.
    pub async fn unfinished_rooms(&self, caller: &Caller) -> Result<Vec<RoomId>, Error> {
        let player = caller.player.id;
        let mut rooms = self.store.unfinished_races_of(player, WELCOMED / 2).await?;
        let space = WELCOMED - rooms.len() as u32;
        rooms.extend(self.store.rooms_of(player, Shelf::Unfinished, 0, space).await?);
        Ok(rooms)
    }

    /// A page of games, and where the next one starts if any may follow. An unfinished game changes
    /// with each guess, so only a finished one's line is kept.
    async fn page(
        self: &Arc<Self>,
        caller: &Caller,
        shelf: Shelf,
        offset: u32,
    ) -> Result<(Vec<GameSummary>, Option<u32>), Error> {
        let player = caller.player.id;
        let rooms = self.store.rooms_of(player, shelf, offset, SCAN + 1).await?;
        let (mut games, mut next, mut readings) = (Vec::new(), None, Vec::new());
        let mut lines = HashMap::new();
        for (read, &room) in rooms.iter().enumerate() {
            if games.len() == PAGE || read == SCAN as usize {
                next = Some(offset.saturating_add(read as u32));
                break;
            }
            if shelf == Shelf::Finished && read % PAGE == 0 {
                lines =
                    self.store.lines(player, &rooms[read..rooms.len().min(read + PAGE)]).await?;
            }
            let mut line = lines.remove(&room);
            if line.is_none()
                && let Some(reading) = self.read(player, room).await?
            {
                line.clone_from(&reading.line);
                readings.push(reading);
            }
            games.extend(line.filter(|game| !game.is_untouched()));
        }
        if shelf == Shelf::Finished && !readings.is_empty() {
            let hub = self.clone();
            self.spawn(async move { drop(hub.store.keep(player, readings).await) });
        }
        Ok((games, next))
    }

    pub(super) async fn summary(
        &self,
        player: PlayerId,
        room: RoomId,
    ) -> Result<Option<GameSummary>, Error> {
        Ok(self.read(player, room).await?.and_then(|reading| reading.line))
    }
}
