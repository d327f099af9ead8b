use serde_json::{Value, json};

use crate::server;
use crate::support::{Server, eventually};

async fn look(server: &Server, room: &str) -> Value {
    server.get(&format!("/api/races/{room}")).await.json()
}

/// The time on the clock, which must stand once its player is known to be away. On PostgreSQL that
/// waits for a dead node's lease to lapse.
async fn standing_ms(server: &Server, room: &str) -> u64 {
    let is_away = async || look(server, room).await["lanes"][0]["online"] == false;
    eventually("the player is away", is_away).await;
    let before = look(server, room).await["elapsed_ms"].clone();
    for _ in 0..20 {
        assert_eq!(look(server, room).await["elapsed_ms"], before);
    }
    before.as_u64().unwrap()
}

#[tokio::test]
async fn the_clock_stands_after_leaving_or_a_crash_and_takes_time_offline_once() {
    let mut server = server();
    let mut mei = server.racer("Mei").await;
    let room = mei.create_race(json!({"seats": 1, "puzzle": "0427"})).await;
    assert_eq!(mei.seen.last().unwrap()["pauses"], true);
    mei.send(json!({"type": "leave"})).await;
    let paused = standing_ms(&server, &room).await;

    let mut mei = server.again(&mei).await;
    mei.join_race(&room).await;
    let hour = 3_600_000;
    let play =
        json!({"type": "play", "room": room, "from": 0, "moves": ["1234"], "offline_ms": hour});
    for _ in 0..2 {
        mei.ask(play.clone(), json!({"type": "played", "moves": 1})).await;
    }
    server.restart();
    let crashed = standing_ms(&server, &room).await;
    assert!((paused + hour..2 * hour).contains(&crashed), "{crashed}");

    let mut mei = server.again(&mei).await;
    mei.join_race(&room).await;
    let play = json!({"type": "play", "room": room, "from": 1, "moves": ["0427"], "offline_ms": 1u64 << 50});
    let end = mei.ask(play, json!({"phase": "finished"})).await;
    assert_eq!(end["lanes"][0]["time_ms"].as_u64().unwrap() / hour, 7 * 24 + 1);
}

#[tokio::test]
async fn practice_with_no_move_is_listed_until_it_is_given_up() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    let first = mei.create_race(json!({"seats": 1})).await;
    mei.create_race(json!({"seats": 1})).await;
    mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    let listed = json!({"races": [{"room": first, "untouched": true}]});
    assert_eq!(mei.ask(json!({"type": "history"}), listed).await["races"].get(1), None);
}

#[tokio::test]
async fn a_deal_that_is_played_again_is_marked_for_all_and_is_no_win_and_no_best() {
    let server = server();
    let (mut host, mut guest) = (server.racer("Mei").await, server.racer("Jun").await);
    let practice = host.create_race(json!({"seats": 1})).await;
    let end = host.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    assert_eq!(end.get("known_deal"), None);
    let room = host.create_race(json!({"again": practice})).await;
    assert_eq!(guest.join_race(&room).await["known_deal"], true);
    host.ask(json!({"type": "start"}), json!({"phase": "playing"})).await;
    host.play(&room, 0, &[end["solution"].as_str().unwrap()]).await;
    host.ask(json!({"type": "finish"}), json!({"phase": "finished", "lanes": [{"place": 1}]}))
        .await;
    let record = json!({"races": [{"played": 1, "solved": 1, "won": 0, "best": null}]});
    host.ask(json!({"type": "record"}), record).await;
}

#[tokio::test]
async fn the_best_game_of_2048_is_on_the_record_and_a_known_deal_is_not() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    let mut scores = Vec::new();
    for puzzle in [None, Some("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0")] {
        let create = json!({"type": "create_race", "game": "2048", "seats": 1, "puzzle": puzzle});
        let room = mei.ask(create, json!({"phase": "playing"})).await["room"].clone();
        let mut from = 0;
        for way in ["L", "D", "R", "U"].repeat(5) {
            mei.send(json!({"type": "play", "room": room, "from": from, "moves": [way]})).await;
            mei.send(json!({"type": "ping"})).await;
            while let Some(answer) = mei.read().await.ok().filter(|it| it["type"] != "pong") {
                from += usize::from(answer["type"] == "played");
            }
        }
        let end = mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
        scores.push(end["lanes"][0]["score"].as_u64().unwrap());
    }
    assert!(0 < scores[0] && scores[0] < scores[1]);
    let best = json!({"races": [{"game": "2048", "played": 2, "best": {"score": scores[0]}}]});
    server.again(&mei).await.ask(json!({"type": "record"}), best).await;
}
