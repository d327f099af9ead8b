use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::record::{beat, record};
use crate::support::Client;
use crate::{server, server_with};

async fn challenge(player: &mut Client, earlier: &str) -> Value {
    let request = json!({"type": "challenge", "room": earlier});
    player.drain().await;
    player.ask(request, json!({"type": "room", "phase": "secrets"})).await["room"].clone()
}

#[tokio::test]
async fn a_challenge_comes_to_the_friends_list_and_is_accepted_with_a_secret() {
    let server = server();
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    let keys = json!({"first": "me", "turn_seconds": 600, "rules": {"length": 3}});
    let earlier = mei.create(keys).await;
    jun.join(&earlier).await;
    mei.refused(json!({"type": "challenge", "room": earlier}), "wrong_phase").await;
    jun.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    jun.ask(json!({"type": "history", "live": true}), json!({"type": "history"})).await;

    let room = challenge(&mut mei, &earlier).await;
    let line = json!({"room": room, "opponent": "Mei", "challenge": true, "your_move": true});
    jun.expect(json!({"type": "history_changed", "game": line})).await;
    let mut ada = server.player("Ada").await;
    ada.refused(json!({"type": "join", "room": room}), "room_full").await;
    ada.refused(json!({"type": "challenge", "room": earlier}), "not_seated").await;
    mei.send(json!({"type": "secret", "code": "123"})).await;
    jun.join(room.as_str().unwrap()).await;
    let begun = json!({"phase": "playing", "kind": "friend", "turn_seconds": 600, "next": 1});
    let view = jun.ask(json!({"type": "secret", "code": "456"}), begun).await;
    assert_eq!(view["challenge"], Value::Null);

    mei.ask(json!({"type": "resign"}), json!({"room": room, "phase": "finished"})).await;
    assert_ne!(challenge(&mut mei, &earlier).await, room);
}

#[tokio::test]
async fn asking_again_opens_no_second_room_and_a_declined_challenge_is_not_repeated() {
    let server = server();
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    let earlier = [beat(&mut mei, &mut jun).await, beat(&mut jun, &mut mei).await];
    let mut tabs = join_all((0..4).map(|_| server.again(&mei))).await;
    let asking = tabs.iter_mut().zip(earlier.iter().cycle());
    let rooms = join_all(asking.map(|(tab, earlier)| challenge(tab, earlier))).await;
    let room = challenge(&mut jun, &earlier[0]).await;
    assert!(rooms.iter().all(|other| *other == room));

    jun.ask(json!({"type": "dismiss", "room": room}), json!({"type": "history_changed"})).await;
    tabs[0].expect(json!({"challenge": true, "result": {"winner": null}})).await;
    tabs[0].refused(json!({"type": "rematch"}), "not_allowed").await;
    for earlier in &earlier {
        let refusal =
            mei.refused(json!({"type": "challenge", "room": earlier}), "not_allowed").await;
        assert_eq!(refusal["reason"], "declined");
    }
    assert_ne!(challenge(&mut jun, &earlier[0]).await, room);
}

#[tokio::test]
async fn a_withdrawn_challenge_is_no_loss_and_can_be_followed_by_seven_more_that_day() {
    let server = server();
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    let earlier = beat(&mut mei, &mut jun).await;
    let mut rooms = Vec::new();
    for way in ["resign", "dismiss"].repeat(4) {
        let room = challenge(&mut mei, &earlier).await;
        assert!(!rooms.contains(&room));
        let closed = json!({"room": room, "result": {"winner": null}});
        mei.ask(json!({"type": way, "room": room}), closed).await;
        rooms.push(room);
    }
    let refusal = mei.refused(json!({"type": "challenge", "room": earlier}), "not_allowed").await;
    assert_eq!(refusal["reason"], "declined");
    assert_eq!(record(&mut mei, json!({})).await["opponents"][0]["lost"], 0);
    let lists = jun.ask(json!({"type": "history"}), json!({"type": "history"})).await;
    let waiting = lists["waiting"].as_array().into_iter().flatten();
    assert_eq!(waiting.filter(|game| rooms.contains(&game["room"])).count(), 0);
}

#[tokio::test]
async fn a_challenge_that_is_not_accepted_cannot_be_won() {
    let server = server_with("grace_seconds = 0");
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    let earlier = beat(&mut mei, &mut jun).await;
    let room = challenge(&mut mei, &earlier).await;
    mei.refused(json!({"type": "add_bot"}), "not_allowed").await;
    mei.refused(json!({"type": "claim"}), "not_allowed").await;
    jun.join(room.as_str().unwrap()).await;
    jun.ask(json!({"type": "resign"}), json!({"room": room, "result": {"winner": null}})).await;
    assert_eq!(record(&mut mei, json!({})).await["opponents"][0]["won"], 1);

    jun.ask(json!({"type": "forget"}), json!({"type": "forgotten"})).await;
    mei.refused(json!({"type": "challenge", "room": earlier}), "not_allowed").await;
}

#[tokio::test]
async fn a_challenge_opens_with_its_own_settings_and_two_that_cross_open_one_room() {
    let server = server();
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    let earlier = beat(&mut mei, &mut jun).await;
    let both = json!({"type": "challenge", "room": earlier, "head_start": [1, 1]});
    mei.refused(both, "invalid_rules").await;
    let request = json!({"type": "challenge", "room": earlier, "rules": {"length": 5}, "together": true, "turn_seconds": 600});
    let opened =
        json!({"challenge": true, "rules": {"length": 5}, "together": true, "turn_seconds": 600});
    let views =
        join_all([&mut mei, &mut jun].map(|it| it.ask(request.clone(), opened.clone()))).await;
    assert_eq!(views[0]["room"], views[1]["room"]);
}
