use serde_json::json;

use crate::support::{duel, eventually};
use crate::{server, server_with};

#[tokio::test]
async fn a_player_pages_through_their_games() {
    let server = server();
    let (mut host, _guest, open) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    let mut puzzles = Vec::new();
    for _ in 0..21 {
        let rules = json!({"length": 10, "symbols": 16});
        puzzles.push(host.create(json!({"opponent": "none", "rules": rules})).await);
        host.guess("0123456789", 1).await;
        host.send(json!({"type": "resign"})).await;
    }
    let first = json!({
        "unfinished": [{"room": open, "opponent": "Jun", "turns": 1, "you": 0, "next": 1}],
        "finished": [{"room": puzzles[20], "kind": "solo", "result": {"reason": "resigned"}}],
        "more": true,
    });
    host.ask(json!({"type": "history"}), first).await;
    let last = json!({"unfinished": [], "finished": [{"room": puzzles[0]}], "more": false});
    host.ask(json!({"type": "history", "offset": 20}), last).await;
}

#[tokio::test]
async fn finished_games_are_kept_for_the_configured_time_and_open_ones_stay() {
    let server = server_with("keep_finished_days = 0.00002");
    let (_host, _guest, open) = duel(&server, json!({})).await;
    let (mut host, _, over) = duel(&server, json!({})).await;
    host.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    drop(host);
    let status = async |room| server.get(&format!("/api/games/{room}")).await.status;
    eventually("the game is purged", async || status(&over).await == 404).await;
    assert_eq!(status(&open).await, 200);
}

#[tokio::test]
async fn a_live_list_follows_a_friend_who_joins_moves_wins_and_offers_a_rematch() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    let room = mei.create(json!({"first": "opponent", "equal_turns": false})).await;
    mei.send(json!({"type": "secret", "code": "5678"})).await;
    mei.send(json!({"type": "leave"})).await;
    mei.ask(json!({"type": "history", "live": true}), json!({"unfinished": [{"opponent": null}]}))
        .await;
    let changed = |game| json!({"type": "history_changed", "game": game});

    let mut jun = server.player("Jun").await;
    jun.join(&room).await;
    mei.expect(changed(json!({"room": room, "opponent": "Jun"}))).await;
    jun.send(json!({"type": "secret"})).await;
    jun.guess("0123", 1).await;
    mei.expect(changed(json!({"next": 0, "your_move": true}))).await;
    jun.send(json!({"type": "resign"})).await;
    mei.expect(changed(json!({"result": {"winner": 0}}))).await;
    jun.send(json!({"type": "rematch"})).await;
    mei.expect(changed(json!({"rematch_offered": true, "your_move": true}))).await;

    let race = server.again(&mei).await.create_race(json!({})).await;
    mei.expect(json!({"type": "history_changed", "race": {"room": race, "phase": "waiting"}}))
        .await;
}

#[tokio::test]
async fn unfinished_games_are_paged_and_duels_only_looked_at_do_not_pile_up() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    let mut rooms = Vec::new();
    for _ in 0..22 {
        rooms.push(mei.create(json!({})).await);
        mei.create(json!({"opponent": "bot"})).await;
        mei.create_race(json!({"seats": 1})).await;
    }
    let first =
        mei.ask(json!({"type": "history"}), json!({"unfinished": [{"room": rooms[21]}]})).await;
    assert_eq!(["unfinished", "races"].map(|list| first[list].as_array().unwrap().len()), [20, 20]);
    let request = json!({"type": "history", "unfinished_offset": first["next_unfinished_offset"]});
    let rest =
        mei.ask(request, json!({"unfinished": [{"room": rooms[1]}, {"room": rooms[0]}]})).await;
    assert_eq!(rest.get("next_unfinished_offset"), None);
}

#[tokio::test]
async fn a_dismissed_game_leaves_one_list_and_is_never_lost_by_it() {
    let server = server();
    let (mut host, mut guest, room) = duel(&server, json!({})).await;
    let (dismiss, done) =
        (json!({"type": "dismiss", "room": room}), json!({"type": "history_changed"}));
    host.refused(dismiss.clone(), "not_allowed").await;
    server.player("Ada").await.refused(dismiss.clone(), "not_seated").await;
    guest.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    host.ask(dismiss, done.clone()).await;
    guest.ask(json!({"type": "history"}), json!({"finished": [{"room": room}]})).await;

    let early = host.create(json!({})).await;
    guest.join(&early).await;
    host.ask(json!({"type": "dismiss", "room": early}), done).await;
    assert_eq!(guest.finished().await["result"]["winner"], json!(null));
    host.ask(json!({"type": "history"}), json!({"unfinished": [], "finished": []})).await;
}
