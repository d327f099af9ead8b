//! One suite, which each database must pass.

use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::rooms::Level;
use crate::rooms::duel::tests::{Table, player};
use crate::rooms::duel::{Change, Command, Duel, Event, Kind, Offer};

struct Place {
    database: Database,
    _folder: Option<TempDir>,
}

impl Place {
    async fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { database: folder.path().join("games.db").into(), _folder: Some(folder) }
    }

    async fn postgres() -> Self {
        let admin = std::env::var("TEST_POSTGRES").expect("run this under .ci/with-postgres");
        let (client, connection) =
            tokio_postgres::connect(&admin, tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        let name = format!("test_{}", rand::random::<u64>());
        client.batch_execute(&format!("CREATE DATABASE {name}")).await.unwrap();
        Self { database: format!("{admin}/{name}").parse().unwrap(), _folder: None }
    }

    async fn open(&self) -> Store {
        Store::open(&self.database).await.unwrap()
    }
}

async fn save(store: &Store, changes: &[Change]) {
    for change in changes {
        store.append(change.into()).await.unwrap();
    }
}

/// Commits every game's first entry together, then every game's second, and so on.
pub async fn save_side_by_side(store: &Store, tables: &[Table]) {
    for seq in 0..tables.iter().map(|table| table.changes.len()).max().unwrap() {
        let batch = tables.iter().filter_map(|table| table.changes.get(seq)).map(Write::from);
        assert!(store.commit(batch.collect()).await.iter().all(Result::is_ok));
    }
}

async fn load(store: &Store, room: RoomId) -> Option<Duel> {
    let log = store.load(room, 0).await.unwrap()?;
    Some(Duel::replay(room, &log.entries().unwrap()).unwrap())
}

fn finished(seed: u64) -> Table {
    let mut table = Table::playing(seed, |_| {});
    table.guess(0, "0123").unwrap();
    table.run(1, Command::Resign).unwrap();
    table
}

async fn a_log_reads_back_whole_or_in_part_after_reopening(place: Place) {
    let (store, mut table) = (place.open().await, Table::playing(1, |_| {}));
    table.guess(0, "0123").unwrap();
    save(&store, &table.changes).await;
    store.close().await;

    let (store, room) = (place.open().await, table.game.room());
    assert_eq!(load(&store, room).await, Some(table.game));
    let rest = store.load(room, 3).await.unwrap().unwrap().entries().unwrap();
    assert_eq!(rest, [table.changes[3].entry.clone(), table.changes[4].entry.clone()]);
    assert!(store.load(room, 5).await.unwrap().unwrap().entries::<Event>().unwrap().is_empty());
    assert_eq!(load(&store, "ZZZZZZ".parse().unwrap()).await, None);
}

async fn of_two_changes_to_one_state_one_wins_and_the_batch_goes_on(place: Place) {
    let store = place.open().await;
    let [mut one, mut other] = [1, 1].map(|seed| Table::playing(seed, |_| {}));
    save(&store, &one.changes).await;
    one.guess(0, "0123").unwrap();
    other.guess(0, "4567").unwrap();
    let bystander = Table::playing(2, |_| {});

    let batch = [&one.changes[4], &other.changes[4], &other.changes[0], &bystander.changes[0]];
    let outcomes = store.commit(batch.map(Write::from).into()).await;
    assert_eq!(outcomes, [Ok(()), Err(StoreError::Conflict), Err(StoreError::Conflict), Ok(())]);
    assert_eq!(store.append((&bystander.changes[2]).into()).await, Err(StoreError::Conflict));
    assert_eq!(load(&store, one.game.room()).await, Some(one.game));
}

async fn a_batch_of_mere_moves_keeps_those_that_follow_on(place: Place) {
    let store = place.open().await;
    let mut tables = [1, 2, 3, 4].map(|seed| Table::playing(seed, |_| {}));
    save_side_by_side(&store, &tables[..3]).await;
    for table in &mut tables {
        table.guess(0, "0123").unwrap();
        table.guess(1, "0123").unwrap();
    }
    // One is a repeat, one is next, one skips an entry, and one has no room.
    let batch = tables.iter().zip([3, 4, 5, 4]).map(|(table, at)| Write::from(&table.changes[at]));
    let stored: Vec<_> = store.commit(batch.collect()).await.iter().map(Result::is_ok).collect();
    assert_eq!(stored, [false, true, false, false]);
    for (table, seq) in tables.iter().zip([Some(4), Some(5), Some(4), None]) {
        assert_eq!(load(&store, table.game.room()).await.map(|game| game.seq()), seq);
    }
}

async fn a_rematch_is_stored_with_its_room_or_not_at_all(place: Place) {
    let store = place.open().await;
    let mut table = finished(1);
    table.run(0, Command::Rematch(Offer::default())).unwrap();
    table.run(1, Command::Rematch(Offer::default())).unwrap();
    let (agreed, earlier) = table.changes.split_last().unwrap();
    let rematch = table.game.rematch_room().unwrap();
    save(&store, &earlier[..3]).await;
    assert_eq!(store.append(agreed.into()).await, Err(StoreError::Conflict));
    assert_eq!(load(&store, rematch).await, None);
    save(&store, &table.changes[3..]).await;
    assert_eq!(load(&store, rematch).await, Some(agreed.successor.as_ref().unwrap().after.clone()));
}

async fn a_players_rooms_are_listed_newest_first_while_they_have_a_seat(place: Place) {
    let store = place.open().await;
    let mut stood_up = Table::new(Kind::Stranger, 5, |_| {});
    stood_up.run(0, Command::Secret(None)).unwrap();
    stood_up.wait(Duration::from_secs(60));
    let tables = [finished(1), Table::playing(2, |_| {}), finished(3), finished(4), stood_up];
    for table in &tables {
        save(&store, &table.changes).await;
    }
    let rooms = tables.map(|table| table.game.room());
    let list = async |who, list, offset| {
        store.lists().duels_of(player(who).id, list, offset, 2).await.unwrap()
    };
    assert_eq!(list(0, List::Unfinished, 0).await, [rooms[4], rooms[1]]);
    assert_eq!(list(1, List::Unfinished, 0).await, [rooms[1]]);
    assert_eq!(list(1, List::Finished, 0).await, [rooms[3], rooms[2]]);
    assert_eq!(list(0, List::Finished, 2).await, [rooms[0]]);
    assert_eq!(list(2, List::Finished, 0).await, []);
}

async fn deadlines_follow_the_latest_entry(place: Place) {
    let store = place.open().await;
    let mut tables = [30, 10, 20].map(|n| Table::playing(n.into(), |it| it.turn_seconds = Some(n)));
    tables[1].wait(Duration::from_secs(9));
    tables[1].guess(0, "0123").unwrap();
    for table in tables.iter().chain([&finished(1)]) {
        save(&store, &table.changes).await;
    }
    let soonest =
        [(Moment(19_000), tables[1].game.room()), (Moment(20_000), tables[2].game.room())];
    assert_eq!(store.deadlines(2).await.unwrap(), soonest);
    assert_eq!(store.deadlines(9).await.unwrap().len(), 3);
}

async fn purging_takes_only_old_finished_games_and_leaves_their_tallies(place: Place) {
    let (store, open) = (place.open().await, Table::playing(9, |_| {}));
    save(&store, &open.changes).await;
    let mut tables = [1, 2].map(|seed| Table::new(Kind::Bot, seed, |_| {}));
    for table in &mut tables {
        table.run(0, Command::Secret(None)).unwrap();
        table.guess(0, "0123").unwrap();
        table.run(0, Command::Resign).unwrap();
        save(&store, &table.changes).await;
    }
    assert_eq!(store.purge(Duration::from_hours(1), 9).await, Ok(0));
    assert_eq!(store.purge(Duration::ZERO, 9).await, Ok(2));

    let [gone, _] = &mut tables;
    assert_eq!(load(&store, gone.game.room()).await, None);
    assert_eq!(store.lists().duels_of(player(0).id, List::Finished, 0, 9).await.unwrap(), []);
    gone.run(0, Command::Rematch(Offer::default())).unwrap();
    let late = store.append(gone.changes.last().unwrap().into()).await;
    assert_eq!(late, Err(StoreError::Conflict));
    assert_eq!(load(&store, open.game.room()).await, Some(open.game));
    let [tally] = store.stats().tallies().await.unwrap()[..] else {
        panic!("one level was played")
    };
    assert_eq!((tally.level, tally.games, tally.bot_won, tally.people_won), (Level::Easy, 2, 2, 0));
}

async fn a_log_tells_who_has_dismissed_its_room(place: Place) {
    let (store, table) = (place.open().await, finished(1));
    let room = table.game.room();
    save(&store, &table.changes).await;
    assert_eq!(store.load(room, 0).await.unwrap().unwrap().dismissed, []);
    store.lists().dismiss(room, player(1).id).await.unwrap();
    for known in [0, table.game.seq()] {
        assert_eq!(store.load(room, known).await.unwrap().unwrap().dismissed, [player(1).id]);
    }
    assert_eq!(store.lists().duels_of(player(0).id, List::Finished, 0, 9).await.unwrap(), [room]);
    assert_eq!(store.lists().duels_of(player(1).id, List::Finished, 0, 9).await.unwrap(), []);
}

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod on_sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(super::Place::sqlite().await).await;
            })*
        }
        mod on_postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL: see .ci/with-postgres"]
            async fn $test() {
                super::$test(super::Place::postgres().await).await;
            })*
        }
    };
}

on_both!(
    a_log_reads_back_whole_or_in_part_after_reopening,
    of_two_changes_to_one_state_one_wins_and_the_batch_goes_on,
    a_batch_of_mere_moves_keeps_those_that_follow_on,
    a_rematch_is_stored_with_its_room_or_not_at_all,
    a_players_rooms_are_listed_newest_first_while_they_have_a_seat,
    deadlines_follow_the_latest_entry,
    a_log_tells_who_has_dismissed_its_room,
    purging_takes_only_old_finished_games_and_leaves_their_tallies,
);

#[tokio::test]
async fn sqlite_keeps_no_room_waiting_for_more_than_a_window_of_rows() {
    let place = Place::sqlite().await;
    let (store, mut resting) = (place.open().await, Table::playing(0, |_| {}));
    resting.guess(0, "0123").unwrap();
    save(&store, &resting.changes).await;
    let mut busy: Vec<_> = (1..=256).map(|seed| Table::playing(seed, |_| {})).collect();
    for table in &mut busy {
        [0, 1].repeat(99).into_iter().for_each(|who| table.guess(who, "0912").unwrap());
    }
    assert!(busy.len() * busy[0].changes.len() > sqlite::WINDOW as usize);
    save_side_by_side(&store, &busy).await;

    let killed = Place::sqlite().await;
    let file = rusqlite::Connection::open(place.database.file().unwrap()).unwrap();
    file.execute("VACUUM INTO ?", [killed.database.to_string()]).unwrap();
    let sql = "SELECT (SELECT max(id) FROM log) - min(id) FROM backlog";
    assert!(file.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap() < sqlite::WINDOW);
    let store = killed.open().await;
    for table in busy.into_iter().chain([resting]) {
        assert_eq!(load(&store, table.game.room()).await, Some(table.game));
    }
}
