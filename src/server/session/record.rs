//! A player's own record.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lists;
use super::openings::{load_duel, read_day};
use crate::engine::{Caller, RoomView};
use crate::protocol::{
    Error, GameSkill, Missed, Record, RecordQuery, ReviewInProgress, Reviewable, ReviewedGuess,
    Seat,
};
use crate::puzzles::clues::{MOST_CLUES, Puzzle};
use crate::rooms::race::{Day, Options};
use crate::rooms::{PlayerId, RoomId};
use crate::rules::Rules;
use crate::server::driver::Driver;
use crate::solver::book::Book;
use crate::store::{GameResult, Store, unix_seconds};

/// The longest that any of its lists is.
const PAGE: u32 = 100;
/// How many games one request reads at most. Each is read once, so only a first request meets many.
const MOST_READ: u32 = 10_000;
/// Few enough that keeping them delays a guess by about one commit.
const KEPT_AT_ONCE: usize = 64;
/// How many of the latest games the chart of skill has.
const CHARTED: u32 = 50;
/// How many of them one request reviews. Each is a search, so the chart fills as they come.
const MOST_REVIEWED: usize = 2;

/// All but its skill.
pub async fn read(driver: &Driver, caller: &Caller, query: &RecordQuery) -> Result<Record, Error> {
    let (player, store) = (caller.player.id, &driver.store);
    let streaks = streaks(store, player, query.date.as_deref()).await?;
    let incomplete = !catch_up(driver, player).await?;
    let room = query.room.as_deref().map(str::parse).transpose()?;
    let mut record = Record { room, streaks, incomplete, ..Record::default() };
    if let Some(room) = room {
        let opponent = load_duel(driver, caller, room).await?.opponent_of(player)?.id;
        record.opponents.extend(store.records().opponent(player, opponent).await?);
    } else {
        record.opponents = store.records().opponents(player, query.offset, PAGE + 1).await?;
        let has_more = record.opponents.len() > PAGE as usize;
        record.next_offset = has_more.then(|| query.offset.saturating_add(PAGE));
        record.opponents.truncate(PAGE as usize);
    }
    record.bots = store.records().bots(player, PAGE).await?;
    record.races = store.records().races(player, PAGE).await?;
    record.guesses = store.records().mean_guesses(player, PAGE).await?;
    for row in &mut record.guesses {
        let mean = |book: &Book| f64::from(book.total()) / row.rules.count() as f64;
        row.optimum = Book::embedded(row.rules.lowered()).map(mean);
    }
    Ok(record)
}

async fn streaks(
    store: &Store,
    player: PlayerId,
    date: Option<&str>,
) -> Result<BTreeMap<String, u32>, Error> {
    // A date that is today nowhere comes from a clock that is wrong.
    let now = unix_seconds();
    let own =
        date.map(read_day).transpose()?.filter(|day| day.has_begun(now) && !day.has_ended(now));
    let today = own.map_or(Day::oldest_number(now), Day::number);
    // A puzzle that is still tomorrow's for the player neither adds to their streak nor replaces it.
    let days = today - 1..=own.map_or(today + 2, Day::number);
    let mut streaks = BTreeMap::new();
    for game in Options::GAMES {
        streaks.insert(game.to_owned(), store.dailies().streak(player, game, days.clone()).await?);
    }
    Ok(streaks)
}

/// Reads the games that the player has finished since they last asked, and says if that was all.
pub async fn catch_up(driver: &Driver, player: PlayerId) -> Result<bool, Error> {
    let unread = driver.store.results().unread(player, MOST_READ).await?;
    for some in unread.chunks(KEPT_AT_ONCE) {
        let mut results = Vec::new();
        for &(room, seq) in some {
            let nothing = GameResult { room, seq, line: None, items: None };
            results.push(lists::read(driver, player, room).await?.unwrap_or(nothing));
        }
        driver.store.results().keep(player, results).await?;
    }
    Ok(unread.len() < MOST_READ as usize)
}

/// Skill over time: each game's review, boiled down to a few findings that are then kept.
pub async fn add_skill(
    driver: &Arc<Driver>,
    caller: &Caller,
    record: &mut Record,
) -> Result<(), Error> {
    let mut reviewed = 0;
    for mut game in driver.store.records().reviewed(caller.player.id, CHARTED).await? {
        let (room, created, is_known) = (game.0, game.1, game.2.is_some());
        if !is_known && reviewed == MOST_REVIEWED {
            record.incomplete = true;
        } else if !is_known && let Some(found) = skill_in(driver, caller, room).await? {
            (game.2, reviewed) = (Some(found), reviewed + 1);
            driver.store.records().keep_skill(caller.player.id, &game).await?;
        }
        let told = |(skill, lost, missed)| GameSkill { room, created, skill, lost, missed };
        record.skill.extend(game.2.map(told));
    }
    record.skill.reverse();
    Ok(())
}

/// None for a game that is gone, or that no longer shows the caller their guesses.
async fn skill_in(
    driver: &Arc<Driver>,
    caller: &Caller,
    room: RoomId,
) -> Result<Option<(f64, f64, Option<Missed>)>, Error> {
    let subject = match driver.look(room, caller.payer, Some(caller.player.id)).await {
        Ok(RoomView::Duel(view)) => view.you.map(|you| (you, Reviewable::from(*view))),
        Ok(RoomView::Race(view)) => (view.you.and_then(|lane| view.lanes.get(lane as usize)))
            .and_then(|lane| Some((Seat::Host, view.guesses_in(lane)?))),
        Err(error) if error.is_room_lost() => None,
        Err(error) => return Err(error),
    };
    let Some((you, mut game)) = subject else { return Ok(None) };
    // Of the other's guesses only a right one matters, as it makes the next a last chance.
    game.guesses.retain(|guess| guess.seat == you || guess.clue().solves());
    driver.pool.admit(caller.payer)?;
    let (rules, unfinished) = (game.rules, ReviewInProgress::new(game));
    let review =
        driver.pool.analyse_in_steps(caller.payer, unfinished, ReviewInProgress::step).await?;
    let own = Vec::from_iter(review.guesses.iter().filter(|it| it.guess.seat == you));
    let judged: Vec<_> = own.iter().filter_map(|it| it.skill.zip(it.verdict.lost)).collect();
    let (skill, lost) = judged.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    Ok((!judged.is_empty()).then(|| (skill / judged.len() as f64, lost, missed(rules, &own))))
}

fn missed(rules: Rules, own: &[&ReviewedGuess]) -> Option<Missed> {
    let at = own.iter().position(|it| it.verdict.before == 1 && !it.guess.clue().solves())?;
    let clues = own[..at].iter().map(|it| it.guess.clue()).collect();
    let puzzle = Puzzle::new(rules, clues).ok().filter(|_| at <= MOST_CLUES)?;
    Some(Missed { rules, puzzle: puzzle.to_string() })
}
