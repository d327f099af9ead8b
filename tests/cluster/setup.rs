use serde_json::json;

use crate::support::{Server, bullpen, date, duel, fixture, postgres};
use crate::{INSTANCE, node};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_start_together_migrate_once_and_a_newer_schema_is_refused() {
    let _instance = INSTANCE.read().await;
    let database = postgres::new_database();
    let nodes = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| node(&database))).map(|start| start.join().unwrap())
    });
    for node in &nodes {
        assert_eq!(node.get("/readyz").await.status, 200);
    }
    assert_eq!(postgres::sql(&database, "SELECT count(*) FROM clock"), "1");
    postgres::sql(&database, "INSERT INTO bullpen_schema VALUES (999)");
    assert!(
        Server::prepare(Some(&database), "").try_launch().unwrap_err().contains("newer bullpen")
    );
}

/// The instance's certificate is for `localhost`, and signed by an authority of its own.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn tls_follows_sslmode() {
    let _instance = INSTANCE.read().await;
    let roots = format!("&sslrootcert={}", postgres::setting("TEST_POSTGRES_CA"));
    for (host, mode, roots, encrypted) in [
        ("127.0.0.1", "disable", "", Some("f")),
        ("127.0.0.1", "prefer", "", Some("t")),
        ("127.0.0.1", "require", "", Some("t")),
        ("127.0.0.1", "verify-ca", "", None),
        ("127.0.0.1", "verify-ca", &roots, Some("t")),
        ("127.0.0.1", "verify-full", &roots, None),
        ("localhost", "verify-full", &roots, Some("t")),
        ("localhost", "maybe", "", None),
    ] {
        let database = postgres::new_database();
        let url = database.replace("@127.0.0.1", &format!(":hunter2@{host}"));
        let mut node = Server::prepare(Some(&format!("{url}?sslmode={mode}{roots}")), "");
        let sql = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                   WHERE datname = current_database() AND application_name = 'bullpen'";
        let outcome = node.try_launch().map(|()| postgres::sql(&database, sql));
        assert_eq!(outcome.as_deref().ok(), encrypted, "{mode} to {host}: {outcome:?}");
        assert!(!node.log().contains("hunter2"));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn import_moves_games_tokens_clocks_and_stats() {
    let _instance = INSTANCE.read().await;
    let mut old = Server::start();
    let (mut host, guest, room) = duel(&old, json!({"turn_seconds": 600})).await;
    host.guess("0123", 1).await;
    let over = host.create(json!({"opponent": "bot", "first": "me"})).await;
    host.send(json!({"type": "secret"})).await;
    host.guess("0123", 1).await;
    host.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    let stats = old.get("/api/stats").await.json();
    let mut history =
        host.ask(json!({"type": "history"}), json!({"finished": [{"room": over}]})).await;
    // The clock runs on, and is checked below.
    history["unfinished"][0].as_object_mut().unwrap().remove("remaining_ms");

    let database = postgres::new_database();
    drop(node(&database));
    postgres::sql(&database, "UPDATE clock SET game_time = 99000000");
    let file = old.database.clone();
    let import = || bullpen().args(["import", &file, "--database", &database]).output().unwrap();
    assert!(String::from_utf8(import().stderr).unwrap().contains("another bullpen is using"));
    old.kill();
    assert!(String::from_utf8(import().stdout).unwrap().contains("copied 2 games"));
    assert!(String::from_utf8(import().stderr).unwrap().contains("nothing was copied"));

    let new = node(&database);
    assert_eq!(new.get("/api/stats").await.json(), stats);
    new.again(&host).await.ask(json!({"type": "history"}), history).await;
    let mut guest = new.again(&guest).await;
    assert!(guest.join(&room).await["remaining_ms"].as_u64().unwrap() > 500_000);
    assert_eq!(guest.guess("5678", 1).await["a"], 4);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_of_format_1_opens_whole_and_plays_on() {
    let _instance = INSTANCE.read().await;
    let database = postgres::new_database();
    postgres::sql(&database, &std::fs::read_to_string(fixture::path("format-1.sql")).unwrap());
    let mut node = Server::prepare(Some(&database), fixture::SETTINGS);
    node.launch();
    fixture::check_format_1(&node).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn tables_are_not_upgraded_under_a_running_node() {
    let _instance = INSTANCE.read().await;
    let database = postgres::new_database();
    postgres::sql(&database, &std::fs::read_to_string(fixture::path("format-1.sql")).unwrap());
    postgres::sql(&database, "INSERT INTO nodes VALUES (1, 0)");
    let beat = || postgres::sql(&database, "UPDATE clock SET beat_at = now()");
    let mut new = Server::prepare(Some(&database), fixture::SETTINGS);
    beat();
    let said = std::thread::scope(|scope| {
        let start = scope.spawn(|| new.try_launch());
        while !start.is_finished() {
            beat();
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
        start.join().unwrap().unwrap_err()
    });
    assert!(said.contains("older bullpen is still running") && said.contains("stop every node"));
    assert_eq!(postgres::sql(&database, "SELECT max(version) FROM bullpen_schema"), "1");

    // The old node is killed, and its lease lapses while the new one waits.
    beat();
    new.launch();
    fixture::check_format_1(&new).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn import_takes_the_files_keys_or_copies_nothing() {
    let _instance = INSTANCE.read().await;
    let puzzle = async |server: &Server| {
        let mut player = server.player("Mei").await;
        let daily = json!({"type": "daily", "game": "sudoku", "date": date(0)});
        player.ask(daily, json!({"phase": "playing"})).await["board"].clone()
    };
    let key = async |server: &Server| server.get("/api/push").await.json()["key"].clone();
    let mut old = Server::start();
    let kept = (puzzle(&old).await, key(&old).await);
    assert!(!kept.0.is_null() && kept.1.is_string());
    old.terminate().await;
    let import = |to: &Server| {
        let done = bullpen().args(["import", &old.database, "--database", &to.database]).output();
        done.map(|done| (done.status.success(), String::from_utf8(done.stderr).unwrap())).unwrap()
    };

    let mut played = node(&postgres::new_database());
    puzzle(&played).await;
    played.terminate().await;
    let (is_done, said) = import(&played);
    assert!(!is_done && said.contains("keys of its own"), "{said}");
    assert_eq!(postgres::sql(&played.database, "SELECT count(*) FROM rooms"), "1");

    let mut visited = node(&postgres::new_database());
    assert_ne!(key(&visited).await, kept.1);
    let (is_done, said) = import(&visited);
    assert!(!is_done && said.contains("Stop every node"), "{said}");
    visited.terminate().await;
    assert!(import(&visited).0);
    visited.launch();
    assert_eq!((puzzle(&visited).await, key(&visited).await), kept);
}
