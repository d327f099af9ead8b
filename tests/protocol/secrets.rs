use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::server;
use crate::support::{Server, duel, duel_between};

/// All that the guest, a watcher and the HTTP routes get to see, less what is random by design.
async fn observed(server: &Server, hosts_secret: &str) -> String {
    let (mut host, mut guest, room) =
        duel_between([server; 2], [hosts_secret, "1234"], json!({})).await;
    let mut watcher = server.player("Ada").await;
    watcher.watch(&room).await;
    guest.seen.clear();
    host.guess("9801", 1).await;
    guest.guess("0123", 1).await;
    guest.refused(json!({"type": "guess", "code": "5678"}), "not_your_turn").await;
    guest.refused(json!({"type": "hint"}), "not_allowed").await;
    let state = guest.join(&room).await;
    watcher.drain().await;
    let mut all = json!([guest.seen, watcher.seen[1..]]).to_string();
    for path in
        [format!("/api/games/{room}"), format!("/api/games/{room}/review"), "/api/stats".into()]
    {
        all += &server.get(&path).await.body;
    }
    let commitments = [0, 1].map(|seat| state["seats"][seat]["commitment"].as_str().unwrap());
    [commitments[0], commitments[1], &room].iter().fold(all, |all, random| all.replace(random, ""))
}

#[tokio::test]
async fn games_that_differ_only_in_a_secret_look_the_same_to_everyone_else() {
    let server = server();
    assert_eq!(observed(&server, "5678").await, observed(&server, "9764").await);
}

/// All that others get to see after the host's hidden guess, less what is random by design.
async fn observed_together(server: &Server, hidden_guess: &str) -> String {
    let (mut host, mut guest, room) = duel(server, json!({"together": true})).await;
    let (mut watcher, mut lister) = (server.player("Ada").await, server.again(&guest).await);
    watcher.watch(&room).await;
    guest.seen.clear();
    host.guess(hidden_guess, 1).await;
    guest.expect(json!({"type": "moved", "seat": 0})).await;
    guest.refused(json!({"type": "hint"}), "not_allowed").await;
    let state = guest.join(&room).await;
    watcher.watch(&room).await;
    let own_view_as_watcher = server.again(&host).await.watch(&room).await;
    let mut line =
        lister.ask(json!({"type": "history"}), json!({"type": "history"})).await["unfinished"][0]
            .take();
    assert_eq!(line["your_move"], true);
    (line["created"], line["opponent_id"]) = (Value::Null, Value::Null);
    let mut all = json!([guest.seen, watcher.seen[1..], own_view_as_watcher, line]).to_string();
    for path in ["/api/games/ROOM", "/api/games/ROOM/review", "/api/stats", "/r/ROOM"] {
        all += &server.get(&path.replace("ROOM", &room)).await.body;
    }
    let commitments = [0, 1].map(|seat| state["seats"][seat]["commitment"].as_str().unwrap());
    [commitments[0], commitments[1], &room].iter().fold(all, |all, random| all.replace(random, ""))
}

#[tokio::test]
async fn games_that_differ_only_in_a_hidden_guess_look_the_same_even_if_it_is_right() {
    let server = server();
    assert_eq!(observed_together(&server, "1234").await, observed_together(&server, "9801").await);
}

#[tokio::test]
async fn commitments_prove_the_secrets_afterwards_the_bots_too() {
    let server = server();
    let mut player = server.player("Mei").await;
    player.create(json!({"opponent": "bot", "first": "me"})).await;
    let during = player.ask(json!({"type": "secret"}), json!({"phase": "playing"})).await;
    let after = player.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    for seat in [0, 1] {
        let (before, after) = (&during["seats"][seat], &after["seats"][seat]);
        assert_eq!((before["secret"].is_string(), &before["salt"]), (seat == 0, &Value::Null));
        let (salt, secret) = (after["salt"].as_str().unwrap(), after["secret"].as_str().unwrap());
        assert_eq!(salt.len(), 32);
        assert_eq!(before["commitment"], hex::encode(Sha256::digest(format!("{salt}:{secret}"))));
    }
}

#[tokio::test]
async fn a_secret_can_be_sent_again_but_not_changed() {
    let server = server();
    let (mut host, _guest, _) = duel(&server, json!({})).await;
    host.refused(json!({"type": "secret", "code": "8765"}), "wrong_phase").await;
    host.ask(
        json!({"type": "secret", "code": "5678"}),
        json!({"seq": 4, "seats": [{"secret": "5678"}]}),
    )
    .await;
}

#[tokio::test]
async fn watching_ones_own_room_shows_no_secret() {
    let server = server();
    let (mut host, _guest, room) = duel(&server, json!({})).await;
    assert_eq!(host.watch(&room).await["seats"][0]["secret"], Value::Null);
    host.refused(json!({"type": "resign"}), "not_seated").await;
}
