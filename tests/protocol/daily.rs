use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::server;
use crate::support::{Client, date};

async fn daily(player: &mut Client, date: &str) -> (String, Value) {
    let request = json!({"type": "daily", "game": "codes", "date": date});
    let race = player.ask(request, json!({"type": "race", "daily": date})).await;
    (race["room"].as_str().unwrap().to_owned(), race)
}

/// Gives up, and returns the solution.
async fn peek(player: &mut Client) -> String {
    player.send(json!({"type": "resign"})).await;
    player.phase("finished").await["solution"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn everyone_gets_one_attempt_at_the_same_puzzle_and_sees_where_they_stand() {
    let (mut server, today) = (server(), date(0));
    let mut mei = server.racer("Mei").await;
    let mut tabs = join_all((0..4).map(|_| server.again(&mei))).await;
    let asked = join_all(tabs.iter_mut().map(|tab| daily(tab, &today))).await;
    let (room, race) = daily(&mut mei, &today).await;
    assert!(race["phase"] == "playing" && asked.iter().all(|(other, _)| *other == room));
    let secret = peek(&mut mei).await;

    server.restart();
    assert_eq!(daily(&mut server.again(&mei).await, &today).await.1["phase"], "finished");
    let mut jun = server.racer("Jun").await;
    let (room, _) = daily(&mut jun, &today).await;
    jun.play(&room, 0, &[&secret]).await;
    assert!((1..=7).contains(&jun.phase("finished").await["par"].as_u64().unwrap()));
    let results = server.get(&format!("/api/daily/codes/{today}")).await.json();
    assert_eq!(
        results,
        json!({"players": 2, "solved": 1, "scores": [[1, 1]], "minutes": [[0, 1]]})
    );
}

#[tokio::test]
async fn todays_attempt_tells_nobody_else_anything_but_an_old_one_is_open() {
    let server = server();
    let (mut mei, mut jun) = (server.racer("Mei").await, server.racer("Jun").await);
    let (room, _) = daily(&mut mei, &date(0)).await;
    mei.refused(json!({"type": "hint"}), "not_allowed").await;
    let secret = peek(&mut mei).await;
    mei.refused(json!({"type": "rematch"}), "not_allowed").await;
    jun.refused(json!({"type": "join", "room": room}), "not_allowed").await;
    jun.refused(json!({"type": "create_race", "again": room}), "not_allowed").await;
    let watched = jun.ask(json!({"type": "watch", "room": room}), json!({"type": "race"})).await;
    let told = watched.to_string() + &server.get(&format!("/api/races/{room}")).await.body;
    assert!(!told.contains(&format!("\"{secret}\"")) && !told.contains("guesses"), "{told}");
    let review = format!("GET /api/races/{room}/review?lane=0");
    let owner = format!("authorization: Bearer {}\r\n", mei.welcome["token"].as_str().unwrap());
    assert_eq!(server.http(&review, "", "").await.json()["code"], "not_allowed");
    assert_eq!(server.http(&review, &owner, "").await.status, 200);

    let (room, _) = daily(&mut mei, &date(-3)).await;
    let secret = peek(&mut mei).await;
    assert_eq!(server.get(&format!("/api/races/{room}")).await.json()["solution"], secret);
}

#[tokio::test]
async fn a_date_must_have_begun_and_two_servers_have_different_puzzles() {
    let mut secrets = Vec::new();
    for server in [server(), server()] {
        let mut mei = server.racer("Mei").await;
        let ask = |date| json!({"type": "daily", "game": "codes", "date": date});
        mei.refused(ask(date(2)), "not_allowed").await;
        mei.refused(ask("2026-02-30".into()), "bad_message").await;
        for days_ago in 1..=3 {
            daily(&mut mei, &date(-days_ago)).await;
            secrets.push(peek(&mut mei).await);
        }
    }
    assert_ne!(secrets[..3], secrets[3..]);
}

#[tokio::test]
async fn a_player_can_be_forgotten_any_number_of_times_and_still_has_one_attempt() {
    let (server, today) = (server(), date(0));
    let mut mei = server.racer("Mei").await;
    for _ in 0..20 {
        let (room, _) = daily(&mut mei, &today).await;
        assert_eq!(daily(&mut server.again(&mei).await, &today).await.0, room);
        mei.ask(json!({"type": "forget"}), json!({"type": "forgotten"})).await;
    }
}
