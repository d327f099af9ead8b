use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::server;
use crate::support::{Client, eventually};

async fn queue(player: &mut Client, rules: Value) {
    let request = json!({"type": "queue", "bot_after_seconds": null, "rules": rules});
    player.ask(request, json!({"type": "queued", "bot_after_ms": null})).await;
}

async fn opponent(player: &mut Client) -> Value {
    let room = player.expect(json!({"type": "room", "kind": "stranger"})).await;
    room["seats"][1 - room["you"].as_u64().unwrap() as usize]["name"].clone()
}

#[tokio::test]
async fn two_hundred_who_queue_at_once_land_in_a_hundred_rooms() {
    let server = server();
    let mut players = join_all((0..200).map(|_| server.player("Mei"))).await;
    let rooms = join_all(players.iter_mut().map(async |player| {
        queue(player, json!({})).await;
        player.expect(json!({"type": "room"})).await
    }));
    let mut seats: HashMap<String, Vec<u64>> = HashMap::new();
    for room in rooms.await {
        seats.entry(room["room"].to_string()).or_default().push(room["you"].as_u64().unwrap());
    }
    assert_eq!(seats.len(), 100);
    assert!(seats.values().all(|taken| taken == &[0, 1] || taken == &[1, 0]));
}

#[tokio::test]
async fn strangers_are_paired_only_on_the_same_rules_and_get_a_clock_for_their_secrets() {
    let server = server();
    let [mut mei, mut jun, mut ada] =
        [server.player("Mei").await, server.player("Jun").await, server.player("Ada").await];
    queue(&mut mei, json!({"length": 4})).await;
    queue(&mut jun, json!({"length": 5})).await;
    queue(&mut ada, json!({})).await;
    assert_eq!(opponent(&mut mei).await, "Ada");
    assert!(mei.seen.last().unwrap()["remaining_ms"].as_u64().unwrap() <= 60_000);
    assert!(jun.drain().await.is_empty());
}

#[tokio::test]
async fn queueing_again_or_in_two_tabs_is_one_ticket() {
    let server = server();
    let mut mei = server.player("Mei").await;
    let mut other_tab = server.again(&mei).await;
    queue(&mut mei, json!({})).await;
    mei.send(json!({"type": "leave"})).await;
    queue(&mut mei, json!({})).await;
    queue(&mut mei, json!({})).await;
    queue(&mut other_tab, json!({})).await;

    let [mut jun, mut ada] = [server.player("Jun").await, server.player("Ada").await];
    queue(&mut jun, json!({})).await;
    assert_eq!([opponent(&mut mei).await, opponent(&mut other_tab).await], ["Jun", "Jun"]);
    queue(&mut ada, json!({})).await;
    queue(&mut jun, json!({})).await;
    assert_eq!(opponent(&mut ada).await, "Jun");
}

#[tokio::test]
async fn nobody_is_paired_with_one_who_cancelled_dropped_or_went_elsewhere() {
    let server = server();
    let [mut cancelled, mut elsewhere, mut dropped] =
        [server.player("Ghost").await, server.player("Ghost").await, server.player("Ghost").await];
    queue(&mut cancelled, json!({})).await;
    cancelled.send(json!({"type": "leave"})).await;
    cancelled.drain().await;
    queue(&mut elsewhere, json!({})).await;
    elsewhere.create(json!({})).await;
    queue(&mut dropped, json!({})).await;
    drop(dropped);
    eventually("the drop is seen", async || server.metric("bullpen_connections").await == 2.0)
        .await;

    let [mut mei, mut jun] = [server.player("Mei").await, server.player("Jun").await];
    queue(&mut mei, json!({})).await;
    queue(&mut jun, json!({})).await;
    assert_eq!(opponent(&mut mei).await, "Jun");
}

#[tokio::test]
async fn a_bot_steps_in_after_the_wait() {
    let server = server();
    let request = json!({"type": "queue", "bot_after_seconds": 0.2, "level": "hard"});
    let room =
        json!({"kind": "bot", "you": 0, "seats": [{"bot": null}, {"bot": "hard", "ready": true}]});
    server.player("Mei").await.ask(request, room).await;
}
