use serde_json::json;

use crate::support::{Server, bullpen, duel, postgres};
use crate::{INSTANCE, node};

const FLIP: &str = r#"UPDATE log SET events = replace(events, '"5678"', '"5679"')"#;

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn import_names_a_damaged_game_and_copies_the_rest_with_their_checksums() {
    let _instance = INSTANCE.read().await;
    let mut old = Server::start();
    let (.., broken) = duel(&old, json!({})).await;
    let (host, _, room) = duel(&old, json!({})).await;
    old.terminate().await;
    let file = rusqlite::Connection::open(&old.database).unwrap();
    file.execute_batch(&format!("{FLIP} WHERE room = 1")).unwrap();

    let database = postgres::new_database();
    drop(node(&database));
    postgres::sql(&database, "UPDATE clock SET game_time = 99000000");
    let said = bullpen().args(["import", &old.database, "--database", &database]).output().unwrap();
    assert_eq!(said.status.code(), Some(1));
    assert!(String::from_utf8(said.stdout).unwrap().contains("copied 1 game"));
    assert!(String::from_utf8(said.stderr).unwrap().contains(&broken));
    let mut new = node(&database);
    assert_eq!(new.again(&host).await.join(&room).await["phase"], "playing");

    postgres::sql(&database, FLIP);
    new.restart();
    new.again(&host).await.refused(json!({"type": "join", "room": room}), "unavailable").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_changed_secret_is_noticed_and_a_row_without_a_checksum_is_trusted() {
    let _instance = INSTANCE.read().await;
    let mut node = node(&postgres::new_database());
    let (_, guest, room) = duel(&node, json!({})).await;
    postgres::sql(&node.database, FLIP);
    node.restart();
    let mut guest = node.again(&guest).await;
    guest.refused(json!({"type": "join", "room": room}), "unavailable").await;
    assert!(node.log().contains("checksum") && node.log().contains(&room));

    postgres::sql(&node.database, "UPDATE log SET checksum = NULL WHERE events LIKE '%5679%'");
    assert_eq!(guest.join(&room).await["phase"], "playing");
}
