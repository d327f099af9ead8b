//! Rules whose symbols start from 1.

use serde_json::{Value, json};

use crate::server;

fn baseball() -> Value {
    json!({"length": 3, "symbols": 9, "from_one": true})
}

#[tokio::test]
async fn strangers_play_number_baseball_over_a_restart() {
    let mut server = server();
    let mut players = [server.racer("Mei").await, server.racer("Jun").await];
    for player in &mut players {
        player.ask(json!({"type": "queue", "rules": baseball()}), json!({"type": "queued"})).await;
    }
    let mut view = Value::Null;
    for player in &mut players {
        player.expect(json!({"type": "room", "rules": baseball()})).await;
        player.refused(json!({"type": "secret", "code": "012"}), "invalid_code").await;
        view = player.ask(json!({"type": "secret", "code": "789"}), json!({"type": "room"})).await;
    }
    server.restart();
    let again = server.racer("Ada").await.watch(view["room"].as_str().unwrap()).await;
    assert_eq!((&again["rules"]["from_one"], &again["phase"]), (&json!(true), &json!("playing")));
}

#[tokio::test]
async fn a_hosts_own_secret_is_raced_under_them() {
    let server = server();
    let mut host = server.racer("Mei").await;
    let keys = json!({"seats": 1, "puzzle": "987", "options": {"rules": baseball()}});
    let room = host.create_race(keys).await;
    let hint = host.ask(json!({"type": "hint"}), json!({"type": "race_hint"})).await;
    assert!(!hint["move"].as_str().unwrap().contains('0'));
    assert_eq!(host.play(&room, 0, &["987"]).await["board"]["guesses"][0]["a"], 3);
}
