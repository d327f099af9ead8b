use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{duel_between, pause, postgres};
use crate::two_nodes;

const SECRETS: [&str; 2] = ["5678", "1234"];

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn players_on_different_nodes_duel_watch_rematch_and_see_each_other() {
    let (a, b, _instance) = two_nodes().await;
    let (mut host, mut guest, room) = duel_between([&a, &b], SECRETS, json!({})).await;
    let mut watcher = b.player("Ada").await;
    watcher.watch(&room).await;
    let told = host.guess("1234", 1).await;
    assert_eq!(watcher.expect(json!({"type": "guessed"})).await, told);
    guest.guess("9012", 1).await;
    assert_eq!(host.finished().await["result"]["winner"], 0);

    host.send(json!({"type": "rematch"})).await;
    let next =
        guest.ask(json!({"type": "rematch"}), json!({"phase": "secrets"})).await["room"].clone();
    host.expect(json!({"room": next, "seats": [{"online": true}, {"online": true}]})).await;
    let mut moved = a.again(&guest).await;
    assert_eq!(moved.welcome["rooms"], json!([next]));
    drop(guest);
    host.expect(json!({"seats": [{}, {"online": false}]})).await;
    moved.join(next.as_str().unwrap()).await;
    host.expect(json!({"seats": [{}, {"online": true}]})).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_nodes_racing_for_one_seat_and_one_turn_have_one_winner() {
    let (a, b, _instance) = two_nodes().await;
    for _ in 0..10 {
        let room = a.player("Mei").await.create(json!({})).await;
        let mut racers =
            join_all([&a, &b].repeat(10).into_iter().map(|node| node.player("Jun"))).await;
        let join = racers
            .iter_mut()
            .map(|racer| racer.ask(json!({"type": "join", "room": room}), json!({})));
        let answers = join_all(join).await;
        assert_eq!(answers.iter().filter(|answer| answer["you"] == 1).count(), 1);
        assert_eq!(answers.iter().filter(|answer| answer["code"] == "room_full").count(), 19);

        let (mut here, mut guest, room) = duel_between([&a, &b], SECRETS, json!({})).await;
        let mut there = b.again(&here).await;
        there.join(&room).await;
        let guess = |code| json!({"type": "guess", "code": code, "turn": 1});
        tokio::join!(here.send(guess("0123")), there.send(guess("4567")));
        let played = guest.expect(json!({"type": "guessed"})).await;
        let loser = if played["code"] == "0123" { &mut there } else { &mut here };
        loser.expect(played).await;
        loser.expect(json!({"code": "stale_turn"})).await;
        assert_eq!(guest.join(&room).await["guesses"].as_array().unwrap().len(), 1);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn there_is_one_queue_for_the_whole_cluster() {
    let (a, b, _instance) = two_nodes().await;
    // Each pair of rule sets meets only across the nodes; the crowd meets anyhow.
    let crowd = (0..200).map(|n| (n, json!({})));
    let wishes = crowd.chain((0..8).map(|n| (n, json!({"length": 5 + n / 2}))));
    let rooms = join_all(wishes.map(async |(n, rules)| {
        let mut player = [&a, &b][n % 2].player("Mei").await;
        let request = json!({"type": "queue", "bot_after_seconds": null, "rules": rules});
        (player.ask(request, json!({"type": "room"})).await["room"].to_string(), player)
    }));
    let mut seated: HashMap<String, u32> = HashMap::new();
    rooms.await.into_iter().for_each(|(room, _)| *seated.entry(room).or_default() += 1);
    assert_eq!(Vec::from_iter(seated.into_values()), [2; 104]);
    assert_eq!(postgres::sql(&a.database, "SELECT count(*) FROM rooms"), "104");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_player_who_waits_on_two_nodes_gets_one_game_on_both() {
    let (a, b, _instance) = two_nodes().await;
    let mut here = a.player("Mei").await;
    let mut there = b.again(&here).await;
    here.ask(json!({"type": "queue", "bot_after_seconds": null}), json!({"type": "queued"})).await;
    let request = json!({"type": "queue", "bot_after_seconds": 0.5});
    let room = there.ask(request, json!({"kind": "bot"})).await;
    here.expect(json!({"room": room["room"]})).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_bots_move_and_a_timeout_happen_once_with_the_room_on_both_nodes() {
    let (a, b, _instance) = two_nodes().await;
    let mut player = a.player("Mei").await;
    let room =
        player.create(json!({"opponent": "bot", "first": "opponent", "turn_seconds": 5})).await;
    let mut watcher = b.player("Ada").await;
    watcher.watch(&room).await;
    player.send(json!({"type": "secret"})).await;
    for reader in [&mut player, &mut watcher] {
        assert_eq!(reader.finished().await["result"], json!({"winner": 1, "reason": "timeout"}));
        assert_eq!(reader.seen.iter().filter(|message| message["type"] == "guessed").count(), 1);
    }
    pause(1.0).await;
    assert_eq!(postgres::sql(&a.database, "SELECT count(*) FROM log"), "4");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn guesses_and_equal_proposals_that_cross_between_nodes_make_one_round_and_one_game() {
    let (a, b, _instance) = two_nodes().await;
    let keys = json!({"together": true, "head_start": [1, 0]});
    let (mut host, mut guest, _) = duel_between([&a, &b], SECRETS, keys).await;
    host.guess("9012", 1).await;
    guest.expect(json!({"type": "guessed", "seat": 0, "next": 1})).await;
    for round in 1..=10 {
        tokio::join!(host.guess("9013", round + 1), guest.guess("9014", round));
        host.expect(json!({"type": "guessed", "seat": 1, "turn": round, "next": 0})).await;
        guest.expect(json!({"type": "guessed", "seat": 0, "turn": round + 1, "next": 1})).await;
    }
    host.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    let five = json!({"type": "rematch", "rules": {"length": 5}});
    let next = json!({"phase": "secrets", "rules": {"length": 5}, "head_start": [1, 0]});
    let rooms = tokio::join!(host.ask(five.clone(), next.clone()), guest.ask(five, next));
    assert_eq!(rooms.0["room"], rooms.1["room"]);
}
