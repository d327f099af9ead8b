//! A player's games.

use std::collections::HashMap;
use std::sync::Arc;

use crate::engine::Payer;
use crate::protocol::{Error, History, HistoryPage};
use crate::rooms::duel::GameSummary;
use crate::rooms::race::RacePhase;
use crate::rooms::{Game, PlayerId, RoomId};
use crate::server::driver::Driver;
use crate::store::{GameResult, List, Store};

const PAGE: usize = 20;
/// How many games are read at most to fill a page, since some are left out.
const SCAN: u32 = 60;
/// How many unfinished games `welcome` lists.
const WELCOMED: u32 = 100;

pub async fn history(
    driver: &Arc<Driver>,
    player: PlayerId,
    asked: &HistoryPage,
) -> Result<History, Error> {
    let HistoryPage { offset, unfinished_offset, race_offset, .. } = *asked;
    let is_first = (offset, unfinished_offset, race_offset) == (0, 0, 0);
    let mut history = History::default();
    if is_first {
        for room in driver.store.lists().waiting_for(player, PAGE as u32).await? {
            history.waiting.extend(read(driver, player, room).await?.and_then(|it| it.line));
        }
    }
    if is_first || unfinished_offset > 0 {
        (history.unfinished, history.next_unfinished_offset) =
            page(driver, player, List::Unfinished, unfinished_offset).await?;
    }
    if is_first || offset > 0 {
        (history.finished, history.next_offset) =
            page(driver, player, List::Finished, offset).await?;
        history.more = history.next_offset.is_some();
    }
    if is_first || race_offset > 0 {
        let mut races = driver.store.lists().races_of(player, race_offset, PAGE as u32 + 1).await?;
        history.next_race_offset =
            (races.len() > PAGE).then(|| race_offset.saturating_add(PAGE as u32));
        races.truncate(PAGE);
        races.retain(|race| !(race.untouched && race.phase == RacePhase::Finished));
        history.races = Some(races);
    }
    Ok(history)
}

/// Races, then duels, each newest first.
pub async fn unfinished_rooms(store: &Store, player: PlayerId) -> Result<Vec<RoomId>, Error> {
    let mut rooms = store.lists().unfinished_races_of(player, WELCOMED / 2).await?;
    let space = WELCOMED - rooms.len() as u32;
    rooms.extend(store.lists().duels_of(player, List::Unfinished, 0, space).await?);
    Ok(rooms)
}

/// A page of duels, and where the next one starts if any may follow. An unfinished game changes with
/// each guess, so only a finished one's line is kept.
async fn page(
    driver: &Arc<Driver>,
    player: PlayerId,
    list: List,
    offset: u32,
) -> Result<(Vec<GameSummary>, Option<u32>), Error> {
    let rooms = driver.store.lists().duels_of(player, list, offset, SCAN + 1).await?;
    let (mut games, mut next, mut results) = (Vec::new(), None, Vec::new());
    let mut lines = HashMap::new();
    for (index, &room) in rooms.iter().enumerate() {
        if games.len() == PAGE || index == SCAN as usize {
            next = Some(offset.saturating_add(index as u32));
            break;
        }
        if list == List::Finished && index % PAGE == 0 {
            let next = &rooms[index..rooms.len().min(index + PAGE)];
            lines = driver.store.results().lines(player, next).await?;
        }
        let mut line = lines.remove(&room);
        if line.is_none()
            && let Some(result) = read(driver, player, room).await?
        {
            line.clone_from(&result.line);
            results.push(result);
        }
        games.extend(line.filter(|game| !game.is_untouched()));
    }
    if list == List::Finished && !results.is_empty() {
        let own = driver.clone();
        driver.spawn(async move { drop(own.store.results().keep(player, results).await) });
    }
    Ok((games, next))
}

/// What a game comes to for one player. None for a room that is damaged, or was purged a moment ago.
/// Nobody is charged: a duel's log is short, and a race is read once.
pub async fn read(
    driver: &Driver,
    player: PlayerId,
    room: RoomId,
) -> Result<Option<GameResult>, Error> {
    Ok(Some(match driver.load(room, Payer::default()).await.map(|loaded| loaded.game) {
        Ok(Game::Duel(duel)) => {
            let you = duel.seat_of(player);
            let line = you.map(|you| duel.summary(you, driver.store.now()));
            GameResult {
                room,
                seq: duel.seq(),
                line,
                items: you.and_then(|you| duel.record_items(you)),
            }
        }
        Ok(Game::Race(race)) => {
            GameResult { room, seq: race.seq(), line: None, items: race.record_items(player) }
        }
        Err(error) if error.is_room_lost() => return Ok(None),
        Err(error) => return Err(error),
    }))
}
