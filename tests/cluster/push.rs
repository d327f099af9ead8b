use serde_json::json;

use crate::INSTANCE;
use crate::support::push::PushService;
use crate::support::{Server, bullpen, duel, duel_between, eventually, pause, postgres};

/// Game time jumps, and every node hears of it with its next heartbeat.
fn skip(database: &str, seconds: u32) {
    postgres::sql(database, &format!("UPDATE clock SET game_time = game_time + {seconds}000"));
}

async fn has(database: &str, rows: &str, count: &str) {
    let sql = format!("SELECT count(*) FROM {rows}");
    eventually(&sql, async || postgres::sql(database, &sql) == count).await;
}

async fn sent(node: &Server) -> usize {
    let metrics = node.get("/metrics").await.body;
    let count =
        metrics.lines().find_map(|it| it.strip_prefix(r#"bullpen_pushes_total{result="sent"} "#));
    count.map_or(0, |count| count.parse().unwrap())
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_nodes_send_a_turn_and_its_reminder_once_and_only_to_the_absent() {
    let (_instance, database) = (INSTANCE.read().await, postgres::new_database());
    let mut service = PushService::start().await;
    let (mut a, mut b) = (service.server(Some(&database)), service.server(Some(&database)));
    let (key, same) = tokio::join!(a.get("/api/push"), b.get("/api/push"));
    assert_eq!(key.json(), same.json());
    let keys = json!({"turn_seconds": 3600});
    let (mut mei, mut jun, room) = duel_between([&a, &b], ["5678", "1234"], keys).await;
    service.subscribe(&b, &jun, "/jun").await;

    // He has first the game in sight, and then his lists, both on the other node.
    mei.guess("0123", 1).await;
    let mut lists = b.again(&jun).await;
    lists.ask(json!({"type": "history", "live": true}), json!({"type": "history"})).await;
    jun.guess("0123", 1).await;
    jun.send(json!({"type": "visibility", "hidden": true})).await;
    has(&database, "presence WHERE places IN (1, 2)", "2").await;
    pause(0.5).await;
    mei.guess("0124", 2).await;
    has(&database, "reminders WHERE guesses = 3", "1").await;
    pause(0.5).await;
    assert!(service.is_empty());

    drop(lists);
    jun.guess("0124", 2).await;
    has(&database, "presence", "2").await;
    mei.guess("0125", 3).await;
    let turn = service.next().await;
    assert_eq!(
        (&turn.message["title"], &turn.message["room"]),
        (&json!("Your turn"), &json!(room))
    );
    has(&database, "reminders WHERE guesses = 5", "1").await;
    pause(0.5).await;
    assert_eq!((sent(&a).await, sent(&b).await), (1, 0));

    // Both nodes find the reminder due as they start.
    tokio::join!(a.terminate(), b.terminate());
    skip(&database, 3000);
    std::thread::scope(|scope| drop([&mut a, &mut b].map(|node| scope.spawn(|| node.launch()))));
    assert_eq!(service.next().await.message["title"], "Your time is nearly out");
    pause(1.0).await;
    assert!(service.is_empty() && sent(&a).await + sent(&b).await == 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_backup_and_an_import_keep_the_key_subscriptions_and_reminders() {
    let (_instance, database) = (INSTANCE.read().await, postgres::new_database());
    let mut service = PushService::start().await;
    let old = service.server(None);
    let (mut mei, mut jun, _) = duel(&old, json!({"turn_seconds": 86_400})).await;
    service.subscribe(&old, &jun, "/jun").await;
    jun.send(json!({"type": "leave"})).await;
    jun.drain().await;
    mei.guess("0123", 1).await;
    let key = service.next().await.key;
    let file = rusqlite::Connection::open(&old.database).unwrap();
    let is_set = async || file.query_one("SELECT 1 FROM reminders", [], |_| Ok(())).is_ok();
    eventually("the reminder is set", is_set).await;

    let copy = old.path("copy.db");
    for (command, database) in [("backup", &old.database), ("import", &database)] {
        let done = bullpen().arg(command).arg(&copy).args(["--database", database]).output();
        assert!(done.as_ref().unwrap().status.success(), "{done:?}");
    }
    let mut new = service.server(Some(&database));
    let three_hours_early = "reminders JOIN rooms ON code = room WHERE due_at - at = 10800000";
    has(&database, three_hours_early, "1").await;
    assert!(service.is_empty());
    new.terminate().await;
    skip(&database, 22 * 3600 - 60);
    new.launch();
    let reminder = service.next().await;
    assert_eq!(reminder.message["body"], "About 2 h left to guess.");
    assert_eq!((reminder.key, &*reminder.path), (key, "/jun"));
}
