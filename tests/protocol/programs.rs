//! Players who say that a program plays for them.

use serde_json::json;

use crate::server;
use crate::support::{Client, Server};

async fn program(server: &Server) -> Client {
    Client::connect(&server.address).await.hello(json!({"bot": true})).await
}

#[tokio::test]
async fn a_program_is_queued_only_with_other_programs() {
    let server = server();
    for (queue, queued, room) in
        [("queue", "queued", "room"), ("queue_race", "race_queued", "race")]
    {
        let mut players =
            [program(&server).await, server.racer("Mei").await, program(&server).await];
        for player in &mut players {
            let request = json!({"type": queue, "game": "codes", "bot_after_seconds": null});
            player.ask(request, json!({"type": queued})).await;
        }
        let view = players[0].expect(json!({"type": room})).await;
        let places = view["seats"].as_array().or(view["lanes"].as_array()).unwrap();
        assert!(places.len() == 2 && places.iter().all(|it| it["program"] == true), "{view}");
        assert!(players[1].drain().await.is_empty());
    }
}

#[tokio::test]
async fn a_programs_games_are_left_out_of_peoples_figures() {
    let server = server();
    for (mut player, people) in [(program(&server).await, 0), (server.racer("Mei").await, 1)] {
        player.create(json!({"opponent": "bot", "level": "easy", "first": "me"})).await;
        player.ask(json!({"type": "secret"}), json!({"phase": "playing"})).await;
        player.guess("1234", 1).await;
        player.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
        let daily = json!({"type": "daily", "game": "codes", "date": "2025-01-01"});
        player.ask(daily, json!({"type": "race"})).await;
        assert_eq!(
            server.get("/api/stats").await.json()["stats"].as_array().unwrap().len(),
            people
        );
        assert_eq!(server.get("/api/daily/codes/2025-01-01").await.json()["players"], people);
    }
}
