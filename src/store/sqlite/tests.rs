//! Damage in every part of a file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rusqlite::Connection;
use tempfile::TempDir;

use super::backup;
use crate::rooms::duel::Command;
use crate::rooms::duel::tests::{Table, player};
use crate::store::tests::save_side_by_side;
use crate::store::{List, Store, StoreError};

const PAGE: usize = 1024;
const GAMES: usize = 80;

/// A file of games that were played side by side. Every other one is finished.
struct Sample {
    tables: Vec<Table>,
    bytes: Vec<u8>,
    folder: TempDir,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Whole,
    Unreadable,
    Missing,
    Shortened,
    Changed,
}

impl Sample {
    /// After a clean stop. `sql` is then run on the file.
    async fn new(sql: &str) -> Self {
        Self::left(false, sql).await
    }

    /// As a kill leaves it: all is in the log, and nothing in `rooms`.
    async fn crashed(sql: &str) -> Self {
        Self::left(true, sql).await
    }

    async fn left(is_killed: bool, sql: &str) -> Self {
        let game = |seed| {
            let mut table = Table::playing(seed, |_| {});
            table.guess(0, "0123").unwrap();
            table.guess(1, "9012").unwrap();
            if seed % 2 == 0 {
                table.run(0, Command::Resign).unwrap();
            }
            table
        };
        let tables = (0..GAMES as u64).map(game).collect();
        let mut this = Self { tables, bytes: Vec::new(), folder: tempfile::tempdir().unwrap() };
        let name = if is_killed { "running.db" } else { "games.db" };
        let store = this.open(name).await.unwrap();
        save_side_by_side(&store, &this.tables).await;
        if is_killed {
            let copy = this.folder.path().join("games.db");
            this.connect(name).execute("VACUUM INTO ?", [copy.to_str()]).unwrap();
        }
        store.close().await;
        this.connect("games.db").execute_batch(sql).unwrap();
        this.bytes = fs::read(this.folder.path().join("games.db")).unwrap();
        this
    }

    async fn open(&self, name: &str) -> anyhow::Result<Store> {
        Store::open(&self.folder.path().join(name).into()).await
    }

    fn connect(&self, name: &str) -> Connection {
        Connection::open(self.folder.path().join(name)).unwrap()
    }

    /// Where the pages that match a condition on `dbstat` start.
    fn pages(&self, condition: &str) -> Vec<usize> {
        let file = self.connect("games.db");
        let mut select = file.prepare(&format!("SELECT pgoffset FROM dbstat WHERE {condition}"));
        let starts = select.as_mut().unwrap().query_map([], |row| row.get::<_, u32>(0)).unwrap();
        let starts: Vec<_> = starts.map(|start| start.unwrap() as usize).collect();
        assert!(!starts.is_empty(), "no page has {condition}");
        starts
    }

    /// Writes `damaged.db`, too large to be checked at start.
    fn damage(&self, harm: impl FnOnce(&mut [u8])) {
        for name in ["damaged.db-wal", "damaged.db-shm", "saved.db"] {
            let _ = fs::remove_file(self.folder.path().join(name));
        }
        let (path, mut bytes) = (self.folder.path().join("damaged.db"), self.bytes.clone());
        harm(&mut bytes);
        fs::write(&path, bytes).unwrap();
        File::options().write(true).open(path).unwrap().set_len(33 << 20).unwrap();
    }

    fn zero(&self, pages: &[usize]) {
        self.damage(|bytes| pages.iter().for_each(|&page| bytes[page..page + PAGE].fill(0)));
    }

    async fn fates(&self, store: &Store) -> Vec<Fate> {
        let mut fates = Vec::new();
        for table in &self.tables {
            let played: Vec<_> = table.changes.iter().map(|change| change.entry.clone()).collect();
            let log = store.load(table.game.room(), 0).await;
            fates.push(match log.and_then(|log| log.map(|log| log.entries()).transpose()) {
                Ok(Some(entries)) if entries == played => Fate::Whole,
                Ok(Some(entries)) if played.starts_with(&entries) => Fate::Shortened,
                Ok(Some(_)) => Fate::Changed,
                Ok(None) => Fate::Missing,
                Err(StoreError::Unreadable(_)) => Fate::Unreadable,
                Err(cause) => panic!("{cause}"),
            });
        }
        fates
    }

    /// The fates in a backup of the damaged file, if one can be made.
    async fn saved(&self) -> Option<Vec<Fate>> {
        let [from, to] = ["damaged.db", "saved.db"].map(|name| self.folder.path().join(name));
        let losses = backup(&from.into(), &to).ok()?;
        let store = self.open("saved.db").await.expect("a backup passes the check at start");
        let fates = self.fates(&store).await;
        store.close().await;
        assert!(!fates.contains(&Fate::Unreadable));
        assert!(count(&fates, Fate::Whole) == GAMES || !losses.is_empty(), "{fates:?}");
        Some(fates)
    }

    /// Ends each game in play, all in one batch, and says which of those writes were stored.
    async fn resign(&self, store: &Store) -> Vec<bool> {
        let in_play = self.tables.iter().zip(0..).skip(1).step_by(2).map(|(_, seed)| {
            let mut table = Table::playing(seed, |_| {});
            table.guess(0, "0123").unwrap();
            table.guess(1, "9012").unwrap();
            table.run(0, Command::Resign).unwrap();
            table.changes.last().unwrap().into()
        });
        let outcomes = store.commit(in_play.collect()).await;
        assert!(store.is_ready() && !outcomes.contains(&Err(StoreError::Unavailable)));
        outcomes.iter().map(Result::is_ok).collect()
    }
}

fn count<T: PartialEq>(all: &[T], kind: T) -> usize {
    all.iter().filter(|each| **each == kind).count()
}

async fn purge_all(store: &Store) {
    for _ in 0..GAMES {
        if store.purge(Duration::ZERO, 8).await.unwrap() < 8 {
            return;
        }
    }
    panic!("purging never ends");
}

#[tokio::test]
async fn a_zeroed_page_of_any_index_costs_nothing() {
    let sample = Sample::new("").await;
    for page in sample.pages("name IN (SELECT name FROM sqlite_schema WHERE type = 'index')") {
        sample.zero(&[page]);
        assert_eq!(sample.saved().await.unwrap(), [Fate::Whole; GAMES]);
        let store = sample.open("damaged.db").await.unwrap();
        assert_eq!(sample.fates(&store).await, [Fate::Whole; GAMES]);
        assert_eq!(store.deadlines(99).await.unwrap().len(), GAMES / 2);
        assert_eq!(sample.resign(&store).await, [true; GAMES / 2]);
        for who in [0, 1] {
            let listed = store.lists().duels_of(player(who).id, List::Finished, 0, 99).await;
            assert_eq!(listed.unwrap().len(), GAMES);
        }
        purge_all(&store).await;
        assert_eq!(sample.fates(&store).await, [Fate::Missing; GAMES]);
        store.close().await;
        // Closing has cut the file to its real size, so it is now checked through.
        sample.open("damaged.db").await.unwrap().close().await;
    }
}

#[tokio::test]
async fn a_zeroed_page_of_a_table_costs_only_the_rooms_on_it() {
    let sample = Sample::new("").await;
    for (table, most_on_a_page) in [("log", 20), ("rooms", 18)] {
        let pages = sample.pages(&format!("name = '{table}' AND pagetype = 'leaf'"));
        // New rows go to the last page, and may be spread over the two before.
        for &page in pages[..pages.len() - 3].iter().step_by(pages.len().div_ceil(16)) {
            sample.zero(&[page]);
            let saved = sample.saved().await.unwrap();
            let store = sample.open("damaged.db").await.unwrap();
            let fates = sample.fates(&store).await;
            let harmed = GAMES - count(&fates, Fate::Whole);
            assert!(
                (1..=most_on_a_page).contains(&harmed)
                    && fates.iter().max() < Some(&Fate::Shortened)
            );
            assert_eq!(count(&saved, Fate::Whole), GAMES - harmed);

            assert!(store.deadlines(99).await.unwrap().len() >= GAMES / 2 - harmed);
            let listed = store.lists().duels_of(player(0).id, List::Finished, 0, 99).await;
            assert!(listed.unwrap().len() >= GAMES / 2 - harmed);
            let stored = sample.resign(&store).await;
            let in_play = fates.iter().skip(1).step_by(2);
            assert!(in_play.zip(stored).all(|(&fate, stored)| stored || fate != Fate::Whole));
            purge_all(&store).await;
            // SQLite cannot empty a page that is next to a damaged one.
            let left = count(&sample.fates(&store).await, Fate::Whole);
            assert!(left <= if table == "log" { 0 } else { 2 * most_on_a_page }, "{left}");
            store.close().await;
        }
    }
}

#[tokio::test]
async fn deadlines_and_purging_go_on_without_an_index_that_cannot_be_mended() {
    let sample = Sample::new("").await;
    let mut pages = sample.pages("name IN ('rooms_due', 'rooms_finished')");
    pages.push(sample.pages("name = 'rooms' AND pagetype = 'leaf'")[0]);
    sample.zero(&pages);
    let store = sample.open("damaged.db").await.unwrap();
    let due = store.deadlines(99).await.unwrap().len();
    assert!(due > GAMES / 3);
    assert_eq!(count(&sample.resign(&store).await, true), due);
    assert_eq!(store.deadlines(99).await.unwrap(), []);
    purge_all(&store).await;
}

#[tokio::test]
async fn a_start_after_a_kill_finds_every_list_and_deadline_and_leaves_the_next_nothing_to_do() {
    let sample = Sample::crashed("").await;
    let sizes = || -> (u32, u32) {
        let sql = "SELECT (SELECT count(*) FROM rooms), (SELECT count(*) FROM backlog)";
        sample.connect("games.db").query_row(sql, [], |row| row.try_into()).unwrap()
    };
    assert_eq!(sizes().0, 0, "commits only appended");
    let store = sample.open("games.db").await.unwrap();
    assert_eq!(sizes(), (GAMES as u32, 0));
    assert_eq!(sample.fates(&store).await, [Fate::Whole; GAMES]);
    assert_eq!(store.deadlines(99).await.unwrap().len(), GAMES / 2);
    for (who, list) in [(0, List::Finished), (1, List::Unfinished)] {
        assert_eq!(
            store.lists().duels_of(player(who).id, list, 0, 99).await.unwrap().len(),
            GAMES / 2
        );
    }
}

#[tokio::test]
async fn after_a_kill_a_lost_page_leaves_its_games_unreadable_and_none_a_move_short() {
    let sample = Sample::crashed("").await;
    for (table, most_harmed) in [("log", 20), ("backlog", 0)] {
        let pages = sample.pages(&format!("name = '{table}' AND pagetype = 'leaf'"));
        for &page in pages.iter().rev().step_by(pages.len().div_ceil(12)) {
            sample.zero(&[page]);
            let saved = sample.saved().await.unwrap();
            let store = sample.open("damaged.db").await.unwrap();
            let fates = sample.fates(&store).await;
            let harmed = count(&fates, Fate::Unreadable);
            assert_eq!(count(&fates, Fate::Whole), GAMES - harmed, "{fates:?}");
            assert!((most_harmed.min(1)..=most_harmed).contains(&harmed), "{table}: {harmed}");
            assert_eq!(
                [Fate::Whole, Fate::Missing].map(|it| count(&saved, it)),
                [GAMES - harmed, harmed]
            );
            store.close().await;
        }
    }
}

#[tokio::test]
async fn a_room_that_cannot_be_saved_holds_up_no_other_and_is_found_at_each_start() {
    let sample = Sample::crashed(
        "CREATE TRIGGER damage BEFORE INSERT ON rooms WHEN new.id <= 10
         BEGIN SELECT raise(ABORT, 'damaged'); END",
    )
    .await;
    for seeds in [100..110, 110..120] {
        let store = sample.open("games.db").await.unwrap();
        for change in seeds.flat_map(|seed| Table::playing(seed, |_| {}).changes) {
            store.append((&change).into()).await.unwrap();
        }
        assert_eq!(sample.fates(&store).await, [Fate::Whole; GAMES]);
        let listed = store.lists().duels_of(player(0).id, List::Finished, 0, 99).await;
        assert_eq!(listed.unwrap().len(), GAMES / 2);
        store.close().await;
    }
}

#[tokio::test]
async fn logs_lists_and_deadlines_are_read_while_a_commit_waits() {
    let sample = Sample::new("").await;
    let store = sample.open("games.db").await.unwrap();
    let other = sample.connect("games.db");
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let commit = store.append((&Table::playing(100, |_| {}).changes[0]).into());
    tokio::pin!(commit);
    let reads = async {
        assert_eq!(sample.fates(&store).await, [Fate::Whole; GAMES]);
        assert_eq!(store.deadlines(99).await.unwrap().len(), GAMES / 2);
        assert_eq!(
            store.lists().duels_of(player(0).id, List::Finished, 0, 9).await.unwrap().len(),
            9
        );
        assert_eq!(store.stats().tallies().await.unwrap(), []);
    };
    tokio::select! {
        () = reads => other.execute_batch("COMMIT").unwrap(),
        _ = &mut commit => panic!("the reads waited for the commit"),
    }
    commit.await.unwrap();
}

#[tokio::test]
async fn damage_that_no_write_can_avoid_pauses_play_and_the_rest_can_be_saved() {
    let sample = Sample::new("CREATE TABLE t AS SELECT zeroblob(9000); DROP TABLE t").await;
    let first_free = u32::from_be_bytes(sample.bytes[32..36].try_into().unwrap()) as usize;
    sample.damage(|bytes| bytes[(first_free - 1) * PAGE..][..PAGE].fill(0xA5));
    let store = sample.open("damaged.db").await.unwrap();
    let newcomers: Vec<_> = (100..110).map(|seed| Table::playing(seed, |_| {})).collect();
    let outcomes = store.commit(newcomers.iter().map(|it| (&it.changes[0]).into()).collect());
    assert!(outcomes.await.contains(&Err(StoreError::Unavailable)));
    tokio::time::sleep(super::RETRY * 3).await;
    assert!(!store.is_ready());
    assert_eq!(sample.saved().await.unwrap(), [Fate::Whole; GAMES]);
}

#[tokio::test]
async fn a_backup_copies_any_table_and_drops_what_belonged_to_a_lost_room() {
    let sample = Sample::new(
        "CREATE TABLE notes (room INTEGER REFERENCES rooms ON DELETE CASCADE, text TEXT);
         CREATE TABLE stars (room TEXT PRIMARY KEY REFERENCES rooms (code) ON DELETE CASCADE,
                             text TEXT) WITHOUT ROWID;
         INSERT INTO notes SELECT id, '' FROM rooms;
         INSERT INTO stars SELECT code, hex(zeroblob(50)) FROM rooms;
         UPDATE log SET at = at + 1 WHERE room = 80",
    )
    .await;
    let leaves = |table| sample.pages(&format!("name = '{table}' AND pagetype = 'leaf'"));
    sample.zero(&[leaves("rooms")[0], leaves("stars")[4]]);
    let whole = count(&sample.saved().await.unwrap(), Fate::Whole) as u32;
    let sql = "SELECT (SELECT count(DISTINCT room) FROM log), (SELECT count(*) FROM notes),
                      (SELECT count(*) FROM stars), (SELECT count(*) FROM pragma_foreign_key_check)";
    let (logs, notes, stars, orphans): (u32, u32, u32, u32) =
        sample.connect("saved.db").query_row(sql, [], |row| row.try_into()).unwrap();
    assert_eq!((logs, notes, orphans), (whole, whole, 0));
    assert!(whole > 60 && (whole - 12..whole).contains(&stars), "{whole} {stars}");
}

#[tokio::test]
async fn a_change_to_any_column_of_a_games_last_row_is_noticed() {
    let samples = [Sample::new("").await, Sample::crashed("").await];
    for change in [
        "room = room - 1",
        "room = 999",
        "previous = previous - 1",
        "seq = seq + 1",
        "at = at + 1e12",
        "due_at = NULL",
        "format = 99",
        "events = replace(events, '9012', '9013')",
    ] {
        for sample in &samples {
            sample.damage(|_| {});
            let sql = format!("UPDATE log SET {change} WHERE room = 2 AND seq = 6");
            sample.connect("damaged.db").execute_batch(&sql).unwrap();
            let store = sample.open("damaged.db").await.unwrap();
            let fates = sample.fates(&store).await;
            assert_eq!(
                (fates[1], count(&fates, Fate::Whole)),
                (Fate::Unreadable, GAMES - 1),
                "{change}"
            );
            store.close().await;
        }
    }
}

/// `FLIPS=3000 cargo test --lib flipped -- --nocapture` tries more, and prints what came of them.
#[tokio::test]
async fn no_flipped_bit_changes_a_game_unnoticed() {
    let samples = [Sample::new("").await, Sample::crashed("").await];
    let mut rng = StdRng::seed_from_u64(1);
    let mut outcomes = BTreeMap::new();
    let flips = std::env::var("FLIPS").map_or(100, |flips| flips.parse().unwrap());
    for sample in samples.iter().cycle().take(flips) {
        let bit = rng.random_range(0..sample.bytes.len() * 8);
        sample.damage(|bytes| bytes[bit / 8] ^= 1 << (bit % 8));
        let worst = |fates: Vec<Fate>| fates.into_iter().max().unwrap();
        let saved = sample.saved().await.map(worst);
        let mut served = None;
        if let Ok(store) = sample.open("damaged.db").await {
            served = Some(worst(sample.fates(&store).await));
            store.close().await;
        }
        assert!(served.max(saved) < Some(Fate::Shortened), "bit {bit}");
        *outcomes.entry((served, saved)).or_insert(0) += 1;
    }
    println!("(the worst fate when served, and in a backup; None is a refusal): {outcomes:#?}");
    assert!(outcomes.contains_key(&(Some(Fate::Unreadable), Some(Fate::Missing))));
}
