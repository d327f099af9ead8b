//! Going back to a backup, and saving what is left of a damaged file.

use std::fs;
use std::os::unix::fs::{FileExt, PermissionsExt};

use serde_json::{Value, json};

use crate::support::{Client, Marathon, Server, bullpen, date, duel, eventually, fixture, stored};

/// Runs a subcommand on the server's database and a file in its folder, and returns all it printed.
fn run(server: &Server, subcommand: &str, file: &str) -> Result<String, String> {
    let mut command = bullpen();
    command.args([subcommand, file, "--database", &server.database]).current_dir(&server.folder);
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(said) } else { Err(said) }
}

async fn guesses(server: &Server, player: &Client, room: &str) -> usize {
    server.again(player).await.join(room).await["guesses"].as_array().unwrap().len()
}

/// A running server with two guesses in a room. `backup.db` and the plain `copy.db` have one.
async fn a_guess_after_a_backup() -> (Server, Client, String) {
    let mut server = Server::start();
    let (mut host, guest, room) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    run(&server, "backup", "backup.db").unwrap();
    server.terminate().await;
    fs::copy(&server.database, server.path("copy.db")).unwrap();
    server.launch();
    let mut guest = server.again(&guest).await;
    guest.join(&room).await;
    guest.guess("0123", 1).await;
    (server, guest, room)
}

/// Zeroes the first leaf of a table or an index, in a file too large to be checked at start.
fn zero_a_page(server: &Server, name: &str) {
    let sql = "SELECT pgoffset FROM dbstat WHERE name = ? AND pagetype = 'leaf'";
    let page: u32 = (rusqlite::Connection::open(&server.database).unwrap())
        .query_row(sql, [name], |row| row.get(0))
        .unwrap();
    let file = fs::File::options().write(true).open(&server.database).unwrap();
    file.write_all_at(&[0; 1024], page.into()).unwrap();
    file.set_len(33 << 20).unwrap();
}

#[tokio::test]
async fn restore_goes_back_after_a_crash_and_keeps_what_it_replaces() {
    let (mut server, guest, room) = a_guess_after_a_backup().await;
    assert!(run(&server, "restore", "backup.db").unwrap_err().contains("another bullpen"));
    server.kill();
    let said = run(&server, "restore", "backup.db").unwrap();
    assert_eq!(fs::metadata(&server.database).unwrap().permissions().mode() & 0o777, 0o600);
    server.launch();
    assert_eq!(guesses(&server, &guest, &room).await, 1);

    server.kill();
    run(&server, "restore", said.split_once("is now ").unwrap().1.trim()).unwrap();
    server.launch();
    assert_eq!(guesses(&server, &guest, &room).await, 2);

    let mut new = Server::prepare(None, "");
    assert!(
        !run(&new, "restore", server.path("copy.db").to_str().unwrap()).unwrap().contains("now")
    );
    new.launch();
    assert_eq!(guesses(&new, &guest, &room).await, 1);
}

#[tokio::test]
async fn restore_refuses_a_bad_backup_and_changes_nothing() {
    let (mut server, guest, room) = a_guess_after_a_backup().await;
    server.kill();
    let whole = fs::read(server.path("backup.db")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.windows(6).position(|text| text == b"\"5678\"").unwrap() + 4] ^= 1;
    for (bytes, cause) in [
        (&b""[..], "is empty"),
        (&b"my shopping list".repeat(99), "not a bullpen database"),
        (&whole[..whole.len() / 2], "damaged"),
        (&flipped, &room),
    ] {
        fs::write(server.path("bad.db"), bytes).unwrap();
        let said = run(&server, "restore", "bad.db").unwrap_err();
        assert!(said.contains(cause) && said.contains("bad.db"), "{said}");
    }
    assert!(run(&server, "restore", "none.db").unwrap_err().contains("no database at none.db"));
    server.launch();
    assert_eq!(guesses(&server, &guest, &room).await, 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_copied_into_place_beside_a_crashs_log_is_refused_by_name() {
    // The larger number takes the write-ahead log through a checkpoint.
    for more_guesses in [0, 2000] {
        let (mut server, guest, room) = a_guess_after_a_backup().await;
        if more_guesses > 0 {
            let marathon = Marathon::start(&[&server], 20).await;
            for _ in 0..10 {
                marathon.progress(more_guesses / 10).await;
            }
            marathon.finish(&server).await;
        }
        server.kill();
        let crashed = fs::read(&server.database).unwrap();
        for backup in
            [server.path("backup.db"), server.path("copy.db"), fixture::path("format-1.db")]
        {
            fs::copy(&backup, &server.database).unwrap();
            for said in [server.try_launch().unwrap_err(), run(&server, "backup", "x").unwrap_err()]
            {
                assert!(said.contains("games.db-wal was left by another"), "{backup:?}: {said}");
            }
        }
        fs::write(&server.database, crashed).unwrap();
        server.launch();
        assert_eq!(guesses(&server, &guest, &room).await, 2);
    }
}

#[tokio::test]
async fn a_backup_of_an_older_versions_file_stays_in_that_version() {
    let mut server = Server::prepare(None, fixture::SETTINGS);
    fs::copy(fixture::path("format-1.db"), &server.database).unwrap();
    assert!(!run(&server, "backup", "backup.db").unwrap().contains("damaged"));
    let backup = rusqlite::Connection::open(server.path("backup.db")).unwrap();
    assert_eq!(backup.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
    run(&server, "restore", "backup.db").unwrap();
    server.launch();
    fixture::check_format_1(&server).await;
}

#[tokio::test]
async fn a_damaged_index_is_logged_and_mended_while_everyone_plays_on() {
    let (mut server, guest, room) = a_guess_after_a_backup().await;
    server.terminate().await;
    zero_a_page(&server, "rooms_host");
    server.launch();
    let (mut host, _guest, _) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    assert_eq!(server.again(&guest).await.welcome["rooms"], json!([room]));
    let log = server.log();
    assert!(log.contains("is damaged") && log.contains("built again"), "{log}");
    assert!(!log.contains("paused"), "{log}");
}

#[tokio::test]
async fn a_damaged_page_of_the_log_stops_no_expiry_and_the_advice_saves_the_rest() {
    let mut server = Server::start();
    let mut finished = Vec::new();
    for _ in 0..8 {
        let (mut host, _guest, room) = duel(&server, json!({})).await;
        host.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
        finished.push(room);
    }
    let (.., timed) = duel(&server, json!({"turn_seconds": 5})).await;
    let (mut host, guest, room) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    server.terminate().await;
    zero_a_page(&server, "log");

    let mut expiring = Server::prepare(None, "keep_finished_days = 0.00001");
    fs::copy(&server.database, &expiring.database).unwrap();
    expiring.launch();
    let file = rusqlite::Connection::open(&expiring.database).unwrap();
    let rooms = || file.query_row("SELECT group_concat(code) FROM rooms", [], |row| row.get(0));
    eventually("all else times out or is purged", async || rooms() == Ok(room.clone())).await;
    assert!(expiring.log().contains("is damaged"));

    // A small file is checked at start.
    let bytes = fs::read(&server.database).unwrap();
    let pages = u32::from_be_bytes(bytes[28..32].try_into().unwrap()) as usize;
    fs::write(&server.database, &bytes[..pages * 1024]).unwrap();
    assert!(server.try_launch().unwrap_err().contains("`bullpen backup saved.db`"));
    let said = run(&server, "backup", "saved.db").unwrap_err();
    assert!(said.contains("games.db is damaged") && said.contains(&finished[0]), "{said}");
    run(&server, "restore", "saved.db").unwrap();
    server.launch();
    assert_eq!(guesses(&server, &guest, &room).await, 1);
    assert_eq!(server.player("Ada").await.watch(&timed).await["room"], Value::from(timed));
    for (number, room) in finished.iter().enumerate() {
        let is_kept = server.get(&format!("/api/games/{room}")).await.status == 200;
        assert!(is_kept != said.contains(room) && (is_kept || number < 2), "{room}: {said}");
    }
}

/// Puts a backup of the database in its place, and returns what `backup` said.
async fn back_up_and_restore(server: &mut Server) -> Result<String, String> {
    server.terminate().await;
    let said = run(server, "backup", "saved.db");
    run(server, "restore", "saved.db").unwrap();
    fs::remove_file(server.path("saved.db")).unwrap();
    server.launch();
    said
}

#[tokio::test]
async fn a_damaged_key_or_daily_puzzle_is_refused_and_a_backup_leaves_it_out() {
    let daily = json!({"type": "daily", "game": "codes", "date": date(0)});
    for name in ["daily", "daily codes %"] {
        let mut server = Server::start();
        server.player("Mei").await.ask(daily.clone(), json!({"phase": "playing"})).await;
        let flip = format!(
            "UPDATE drawn_values SET value = substr(value, 1, length(value) - 3)
                 || iif(substr(value, -3, 1) = '0', '1', '0') || substr(value, -2)
             WHERE name LIKE '{name}'"
        );
        stored(&mut server, &flip);
        server.player("Jun").await.refused(daily.clone(), "unavailable").await;
        assert!(server.log().contains("does not match its checksum"));

        assert!(back_up_and_restore(&mut server).await.unwrap_err().contains("drawn_values"));
        server.player("Jun").await.ask(daily.clone(), json!({"phase": "playing"})).await;
    }
}

#[tokio::test]
async fn damage_to_a_list_or_a_record_is_never_shown_and_a_backup_builds_them_again() {
    let mut server = Server::start();
    let (mut mei, mut jun, _) = duel(&server, json!({})).await;
    mei.guess("1234", 1).await;
    jun.guess("9012", 1).await;
    mei.finished().await;
    let race = mei.create_race(json!({"seats": 1, "puzzle": "0427"})).await;
    mei.play(&race, 0, &["1234", "0427"]).await;
    let shown = async |server: &Server| {
        let mut mei = server.again(&mei).await;
        mei.send(json!({"type": "record"})).await;
        let mut record = mei.read().await.unwrap();
        if record["code"] == "unavailable" {
            assert!(server.log().contains("record is damaged"));
            record = mei.ask(json!({"type": "record"}), json!({"type": "record"})).await;
        }
        (record, mei.ask(json!({"type": "history"}), json!({"type": "history"})).await)
    };
    let right = shown(&server).await;
    assert_eq!(
        (&right.0["opponents"][0]["won"], &right.1["races"][0]["score"]),
        (&json!(1), &json!(2))
    );

    for damage in [
        "UPDATE record_items SET detail = replace(detail, 'Jun', 'Jan')",
        "UPDATE record_sums SET won = won + 2",
        "UPDATE record_sums SET topic = replace(topic, 'false', 'true')",
        "UPDATE results SET line = replace(line, 'Jun', 'Jan')",
    ] {
        stored(&mut server, damage);
        assert_eq!(shown(&server).await, right, "{damage}");
    }
    stored(
        &mut server,
        r#"UPDATE racers SET summary = replace(summary, '"score":2', '"score":3');
           UPDATE record_items SET won = won + 2;
           UPDATE rooms SET host = randomblob(16) WHERE host IS NOT NULL"#,
    );
    assert_eq!(shown(&server).await.1["races"], json!([]));
    assert!(server.log().contains("line is damaged"));
    back_up_and_restore(&mut server).await.unwrap();
    assert_eq!(shown(&server).await, right);
}
