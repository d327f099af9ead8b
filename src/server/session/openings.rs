//! The rooms that take the store or the solver to open: races and their rounds, daily puzzles and challenges.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::{lists, record};
use crate::engine::{Action, Answer, Caller, FirstChange, Input, Loaded};
use crate::protocol::{Challenge, CreateRace, Error, ErrorCode, Rematch};
use crate::puzzles::Asked;
use crate::rooms::duel::{Duel, Phase};
use crate::rooms::race::{
    Day, Deal, Entrant, MOST_LANES, NextRound, Options, Race, RaceKind, Rerun, Setup, Situation,
};
use crate::rooms::{Game, PlayerId, RoomId};
use crate::server::driver::Driver;
use crate::store::{List, ROOMS_AT_ONCE, Store, StoreError, unix_ms, unix_seconds};

const SECONDS: RangeInclusive<u32> = 1..=7 * 24 * 3600;
/// How many codes follow from who asks for what. Each is another room's about once in a thousand, even
/// with a million games.
const CODES: u8 = 8;
const DAY_SECONDS: u64 = 24 * 3600;

pub async fn race(driver: &Driver, caller: &Caller, create: CreateRace) -> Result<Action, Error> {
    let (seats, sits) =
        (create.seats.map_or(MOST_LANES, |it| it as usize), create.sit != Some(false));
    let refuse = |cause: &str| Err(Error::new(ErrorCode::InvalidRules, cause));
    if !(1..=MOST_LANES).contains(&seats) {
        return refuse("seats must be 1 to 50");
    } else if seats == 1 && !sits {
        return refuse("sit cannot be false in practice, where the one seat is the caller's");
    } else if create.bots.len() + usize::from(sits) > seats {
        return refuse("there are more bots than free seats");
    }
    check_seconds(create.seconds)?;
    let kind = if seats == 1 { RaceKind::Practice } else { RaceKind::Party };
    let (setup, ghost) = match &create.again {
        Some(earlier) => {
            let rerun = rerun(driver, caller, earlier, create.lane, kind);
            driver.budgets.find_room(caller.payer, rerun).await?
        }
        None => {
            let asked =
                Asked { options: create.options.unwrap_or_default(), puzzle: create.puzzle };
            let game = create.game.unwrap_or_default();
            let (options, own) = read_game(driver, caller, game, asked, None).await?;
            (Setup::new(options, kind, unix_ms()).set_by_host(own), None)
        }
    };
    let seconds = create.seconds.or(setup.seconds);
    let setup = Setup { seats, ..setup.limited_to(seconds) };
    let own = sits.then(|| Entrant::Person(caller.player.clone()));
    let bots = create.bots.iter().map(|&level| Entrant::Bot(level));
    Ok(Action::OpenRace(Box::new(setup), own.into_iter().chain(ghost).chain(bots).collect()))
}

/// What a `rematch` chooses for the next round, where `last` is what was chosen before.
pub async fn next_round(
    driver: &Driver,
    caller: &Caller,
    last: Options,
    Rematch { game, options, puzzle, seconds, .. }: Rematch,
) -> Result<Action, Error> {
    check_seconds(seconds)?;
    let (last_game, last_options) = last.describe();
    let game = game.unwrap_or_else(|| last_game.clone());
    let kept = last_options.as_object().filter(|_| game == last_game);
    let asked = Asked { options: options.unwrap_or_default(), puzzle };
    let (options, own_puzzle) = read_game(driver, caller, game, asked, kept).await?;
    Ok(Action::NextRound(Box::new(NextRound { options, own_puzzle, seconds })))
}

fn check_seconds(seconds: Option<u32>) -> Result<(), Error> {
    let is_valid = seconds.is_none_or(|seconds| SECONDS.contains(&seconds));
    let invalid = || Error::new(ErrorCode::InvalidRules, "seconds must be 1 to 604800");
    is_valid.then_some(()).ok_or_else(invalid)
}

/// The options that are asked for on top of those `kept`, and any puzzle with the ones it implies.
async fn read_game(
    driver: &Driver,
    caller: &Caller,
    game: String,
    asked: Asked,
    kept: Option<&Map<String, Value>>,
) -> Result<(Options, Option<(Options, Deal)>), Error> {
    let options = kept.into_iter().chain([&asked.options]).flat_map(Map::clone).collect();
    let rules = driver.rules;
    let chosen = Options::read(&game, &Asked { options, puzzle: None }, rules).map(|it| it.0);
    if asked.puzzle.is_none() {
        return Ok((chosen?, None));
    }
    // Checking a puzzle may mean solving it.
    driver.pool.admit(caller.payer)?;
    // It is read without the kept options, which might contradict it.
    let read = move || Options::read(&game, &asked, rules);
    let (implied, deal) = driver.pool.analyse(caller.payer, read).await??;
    // Some rules are whole only with what the puzzle adds, such as enough symbols.
    Ok((chosen.unwrap_or(implied), deal.map(|deal| (implied, deal))))
}

/// An earlier game's deal, and any run of it to play against.
async fn rerun(
    driver: &Driver,
    caller: &Caller,
    earlier: &str,
    lane: Option<u32>,
    kind: RaceKind,
) -> Result<(Setup, Option<Entrant>), Error> {
    let Loaded { game, log } = driver.load(earlier.parse()?, caller.payer).await?;
    let Rerun { options, chosen, deal, own_puzzle, ghost } = match game {
        Game::Race(race) => {
            Rerun::of_race(&race, lane, &Situation::at(driver.store.now(), unix_ms()))?
        }
        Game::Duel(duel) => Rerun::of_puzzle(&duel, &log.entries()?)?,
    };
    let setup = Setup::new(options, kind, unix_ms());
    Ok((Setup { chosen, given: Some(deal), own_puzzle, again: true, ..setup }, ghost))
}

/// The room of the caller's one attempt at a day's puzzle, which is opened if there is none. Its code
/// follows from who asks for what, so two nodes that are asked at once try to open the same room.
pub async fn daily(
    driver: &Arc<Driver>,
    caller: &Caller,
    game: &str,
    date: &str,
) -> Result<RoomId, Error> {
    let (player, (options, day)) = (&caller.player, read_daily(driver, game, date)?);
    if !day.has_begun(unix_seconds()) {
        let cause = "that date has not begun anywhere on Earth";
        return Err(Error::new(ErrorCode::NotAllowed, cause).because("future"));
    }
    let secret = secret(&driver.store, "daily").await?;
    let hash = |of: String| Sha256::digest(format!("{secret} {game} {day} {of}")).into();
    for number in 0..2 * CODES {
        // A player uses a code up each time that they are forgotten, and so may need more.
        let room = if number < CODES {
            code_from(hash(format!("{} {number}", player.id)))
        } else {
            let begun = driver.store.dailies().attempt_of(player.id, game, day).await?;
            begun.unwrap_or_else(|| RoomId::random(&mut rand::rng()))
        };
        let mut found = driver.load(room, caller.payer).await;
        if found.as_ref().is_err_and(|error| error.code == ErrorCode::NoSuchRoom) {
            let setup = daily_setup(driver, caller, options, day, hash("deal".into())).await?;
            let lanes = [Entrant::Person(player.clone())];
            let change = Race::open(room, &setup, Some(player), &lanes, driver.store.now())?;
            if open(driver, caller, FirstChange::Race(Box::new(change))).await? {
                return Ok(room);
            }
            found = driver.load(room, caller.payer).await;
        }
        if matches!(found?.game, Game::Race(race) if race.is_attempt(player.id, day)) {
            return Ok(room);
        }
    }
    Err(StoreError::Conflict.into())
}

/// The puzzle is kept once it is drawn, so that no new version or setting changes it in mid-day.
async fn daily_setup(
    driver: &Driver,
    caller: &Caller,
    options: Options,
    day: Day,
    seed: [u8; 32],
) -> Result<Setup, Error> {
    let draw = async {
        driver.pool.admit(caller.payer)?;
        let deal = move || options.game().deal(&mut StdRng::from_seed(seed));
        let deal = driver.pool.analyse(caller.payer, deal).await?;
        Ok::<_, Error>(serde_json::to_string(&(options, deal)).expect("a deal is plain data"))
    };
    let name = format!("daily {} {day}", options.describe().0);
    let kept = driver.store.drawn_values().get_or_draw(&name, draw).await?;
    let (options, deal): (_, Deal) =
        serde_json::from_str(&kept).map_err(|_| Error::unreadable())?;
    let setup = Setup::new(options, RaceKind::Daily, unix_ms());
    Ok(Setup { given: Some(deal), daily: Some(day), ..setup })
}

pub fn read_daily(driver: &Driver, game: &str, date: &str) -> Result<(Options, Day), Error> {
    Ok((Options::read(game, &Asked::default(), driver.rules)?.0, read_day(date)?))
}

pub fn read_day(date: &str) -> Result<Day, Error> {
    date.parse().map_err(|cause| Error::new(ErrorCode::BadMessage, format!("date: {cause}")))
}

/// The room of a challenge to the caller's opponent in `earlier`, who is never sent more than one a
/// day unasked. Its code follows from the pair, the day and the games that they have played, so
/// neither asking again on any node nor two challenges that cross open a second one.
pub async fn challenge(
    driver: &Arc<Driver>,
    caller: &Caller,
    asked: &Challenge,
) -> Result<RoomId, Error> {
    let (player, earlier) =
        (caller.player.id, load_duel(driver, caller, asked.room.parse()?).await?);
    let opponent = earlier.opponent_of(player)?.id;
    if let Some(room) = unanswered_challenge(driver, player, opponent).await? {
        return Ok(room);
    }
    record::catch_up(driver, player).await?;
    let played = driver.store.records().opponent(player, opponent).await?;
    let played = played.map(|it| (it.room, it.score.won + it.score.lost + it.score.drawn));
    let mut pair = [player, opponent].map(|id| id.to_string());
    pair.sort();
    let between = serde_json::to_string(&(pair, played)).expect("a score is plain data");
    let (secret, created) = (secret(&driver.store, "challenge").await?, unix_seconds());
    let day = created / DAY_SECONDS;
    // Each withdrawn challenge uses up one of the day's codes, which limits pestering.
    for number in 0..CODES {
        let hash = Sha256::digest(format!("{secret} {between} {day} {number}"));
        let (room, now) = (code_from(hash.into()), driver.store.now());
        let change = earlier.challenge(
            &caller.player,
            asked.terms.choices(),
            (room, created),
            now,
            &mut rand::rng(),
        )?;
        if open(driver, caller, FirstChange::Duel(Box::new(change))).await? {
            return Ok(room);
        }
        let Game::Duel(duel) = driver.load(room, caller.payer).await?.game else { continue };
        let is_over = duel.phase() == Phase::Finished;
        if duel.is_challenge_by(opponent)
            && duel.is_unaccepted()
            && !is_over
            && duel.seat_of(player).is_some()
        {
            return Ok(room);
        } else if duel.is_challenge_by(player) {
            if is_over {
                break;
            }
            return Ok(room);
        }
    }
    let cause = "today's challenge to this player came to nothing; try tomorrow, or send them an \
                 invite";
    Err(Error::new(ErrorCode::NotAllowed, cause).because("declined"))
}

/// A challenge by either of the two that still waits for the other.
async fn unanswered_challenge(
    driver: &Driver,
    player: PlayerId,
    other: PlayerId,
) -> Result<Option<RoomId>, Error> {
    let theirs =
        driver.store.lists().duels_of(other, List::Unfinished, 0, ROOMS_AT_ONCE as u32).await?;
    for lister in driver.store.lists().entries_for(&theirs).await? {
        if lister.player == player
            && let Some(reading) = lists::read(driver, player, lister.room).await?
            && reading.line.is_some_and(|it| it.challenge && it.result.is_none())
        {
            return Ok(Some(lister.room));
        }
    }
    Ok(None)
}

pub async fn load_duel(driver: &Driver, caller: &Caller, room: RoomId) -> Result<Box<Duel>, Error> {
    match driver.load(room, caller.payer).await?.game {
        Game::Duel(duel) => Ok(duel),
        Game::Race(_) => Err(Error::new(ErrorCode::NotAllowed, "this is a race, not a duel")),
    }
}

/// Returns false if the room's code is taken.
async fn open(driver: &Arc<Driver>, caller: &Caller, change: FirstChange) -> Result<bool, Error> {
    let answer = driver.ask(|reply| Input::Open { reply, payer: caller.payer, change }).await?;
    Ok(!matches!(answer, Answer::CodeTaken))
}

/// One of the server's keys, which is drawn when it is first needed.
async fn secret(store: &Store, name: &str) -> Result<String, Error> {
    let draw = async { Ok(hex::encode(rand::random::<[u8; 32]>())) };
    store.drawn_values().get_or_draw(name, draw).await
}

fn code_from(hash: [u8; 32]) -> RoomId {
    RoomId::numbered(u64::from_be_bytes(std::array::from_fn(|at| hash[at])))
}
