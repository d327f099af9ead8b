//! Results and offers that wait for a player who is away.

use serde_json::{Value, json};

use crate::server;
use crate::support::{Client, duel, race};

async fn history(player: &mut Client) -> Value {
    player.ask(json!({"type": "history"}), json!({"type": "history"})).await
}

#[tokio::test]
async fn a_result_waits_behind_any_number_of_newer_games_until_it_is_seen() {
    let mut server = server();
    let (mut mei, mut jun, room) = duel(&server, json!({})).await;
    mei.send(json!({"type": "leave"})).await;
    jun.expect(json!({"seats": [{"online": false}]})).await;
    jun.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    assert_eq!(history(&mut jun).await["waiting"], json!([]));
    for _ in 0..21 {
        mei.create(json!({})).await;
        mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    }

    server.restart();
    let (mut mei, mut jun) = (server.again(&mei).await, server.again(&jun).await);
    let waiting = history(&mut mei).await["waiting"].clone();
    assert_eq!((&waiting[0]["room"], &waiting[0]["unseen"]), (&json!(room), &json!(true)));
    assert_eq!(waiting.get(1), None);
    mei.join(&room).await;
    assert_eq!(history(&mut mei).await["waiting"], json!([]));

    jun.join(&room).await;
    jun.ask(json!({"type": "rematch"}), json!({"seats": [{}, {"rematch": true}]})).await;
    let offer = history(&mut mei).await["waiting"][0].clone();
    assert_eq!((&offer["rematch_offered"], offer.get("unseen")), (&json!(true), None));
    jun.ask(json!({"type": "withdraw_rematch"}), json!({"seats": [{}, {"rematch": false}]})).await;
    assert_eq!(history(&mut mei).await["waiting"], json!([]));
}

#[tokio::test]
async fn a_race_that_finished_without_its_player_is_unseen_until_they_look() {
    let server = server();
    let ([mut host, mut guest], room) = race([&server; 2], json!({})).await;
    guest.send(json!({"type": "leave"})).await;
    host.expect(json!({"lanes": [{}, {"online": false}]})).await;
    host.ask(json!({"type": "finish"}), json!({"phase": "finished"})).await;
    assert_eq!(history(&mut host).await["races"][0].get("unseen"), None);
    assert_eq!(history(&mut guest).await["races"][0]["unseen"], true);
    guest.join_race(&room).await;
    assert_eq!(history(&mut guest).await["races"][0].get("unseen"), None);
}
