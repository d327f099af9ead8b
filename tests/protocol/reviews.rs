use serde_json::{Value, json};

use crate::server;
use crate::support::{Server, duel};

async fn review(server: &Server, room: &str) -> Vec<Value> {
    server.get(&format!("/api/games/{room}/review")).await.json()["guesses"]
        .as_array()
        .unwrap()
        .clone()
}

#[tokio::test]
async fn a_last_chance_is_judged_by_whether_it_could_win() {
    let server = server();
    // After 0123 0A0B, which 9012 cannot follow and 4567 can.
    for (last, grade, why) in
        [("9012", "wasted", "last_chance_thrown"), ("4567", "best", "last_chance_fits")]
    {
        let (mut host, mut guest, room) = duel(&server, json!({})).await;
        host.guess("0987", 1).await;
        guest.guess("0123", 1).await;
        host.guess("1234", 2).await;
        guest.guess(last, 2).await;
        let judged = review(&server, &room).await.pop().unwrap();
        assert_eq!((&judged["grade"], &judged["why"]), (&json!(grade), &json!(why)));
        assert!(!judged["best"].as_str().unwrap().contains(['0', '1', '2', '3']), "{judged}");
    }
}

#[tokio::test]
async fn a_hinted_guess_earns_no_skill() {
    let server = server();
    let mut mei = server.player("Mei").await;
    let room = mei.create(json!({"opponent": "none", "rules": {"length": 5}})).await;
    mei.guess("01234", 1).await;
    let hint =
        mei.ask(json!({"type": "hint"}), json!({"type": "hint", "room": room, "turn": 2})).await;
    assert_eq!(mei.guess(hint["guess"].as_str().unwrap(), 2).await["hinted"], true);
    mei.send(json!({"type": "resign"})).await;
    mei.finished().await;
    let skills: Vec<_> =
        review(&server, &room).await.iter().map(|it| it["skill"].clone()).collect();
    assert_eq!(skills, [json!(1.0), json!(null)]);
    assert_eq!(review(&server, &room).await[1].get("lost"), Some(&json!(null)));
}
