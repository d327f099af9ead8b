use futures_util::future::join_all;
use serde_json::json;

use crate::support::duel;
use crate::{server, server_with};

#[tokio::test]
async fn of_twenty_who_race_for_a_seat_one_gets_it() {
    let server = server();
    let room = server.player("Mei").await.create(json!({})).await;
    let mut racers = join_all((0..20).map(|_| server.player("Jun"))).await;
    let answers = join_all(
        racers
            .iter_mut()
            .map(async |racer| racer.ask(json!({"type": "join", "room": room}), json!({})).await),
    );
    let answers = answers.await;
    assert_eq!(answers.iter().filter(|answer| answer["you"] == 1).count(), 1);
    assert_eq!(answers.iter().filter(|answer| answer["code"] == "room_full").count(), 19);
}

#[tokio::test]
async fn a_host_who_went_off_to_send_the_link_keeps_the_seat() {
    let server = server_with("grace_seconds = 0");
    let mut host = server.player("Mei").await;
    let room = host.create(json!({"first": "me"})).await;
    host.ask(json!({"type": "rename", "name": "梅"}), json!({"seats": [{"name": "梅"}]})).await;
    host.ask(json!({"type": "secret", "code": "5678"}), json!({"seq": 3})).await;
    host.socket.close(None).await.unwrap();
    host.closed().await;

    let mut guest = server.player("Jun").await;
    let seat = guest.join(&room).await["seats"][0].clone();
    assert_eq!((&seat["online"], &seat["bot"]), (&json!(false), &json!(null)));
    assert_eq!(seat.get("grace_ms"), None, "the game waits for the guest");
    guest.refused(json!({"type": "claim"}), "not_allowed").await;
    let mut host = server.again(&host).await;
    assert_eq!(host.welcome["rooms"], json!([room]));
    host.join(&room).await;
    guest.ask(json!({"type": "secret"}), json!({"phase": "playing"})).await;
    host.guess("0123", 1).await;
}

#[tokio::test]
async fn a_link_preview_takes_no_seat() {
    let server = server();
    let room = server.player("Mei").await.create(json!({})).await;
    for path in [format!("/r/{room}"), format!("/api/games/{room}")] {
        assert_eq!(server.get(&path).await.status, 200);
    }
    assert_eq!(server.player("Crawler").await.watch(&room).await["phase"], "waiting");
    assert_eq!(server.player("Jun").await.join(&room).await["you"], 1);
}

#[tokio::test]
async fn a_room_is_found_by_its_code_as_typed_or_by_its_link() {
    let server = server();
    let mut host = server.player("Mei").await;
    let room = host.create(json!({})).await;
    let spaced = format!(" {} {}\n", &room[..3], &room[3..]).to_lowercase();
    for typed in [
        spaced,
        format!("來玩？http://a.example/r/{room}。(2/3)"),
        format!("https://example.org/games/ab/r/{room}/?from=chat#review"),
    ] {
        host.ask(json!({"type": "join", "room": typed}), json!({"room": room, "you": 0})).await;
    }
}

#[tokio::test]
async fn two_tabs_stay_in_step_and_the_player_is_online_until_the_last_closes() {
    let server = server();
    let (mut first, mut guest, room) = duel(&server, json!({})).await;
    let mut second = server.again(&first).await;
    assert_eq!(second.join(&room).await["you"], 0);
    let told = second.guess("0123", 1).await;
    assert_eq!(first.expect(json!({"type": "guessed"})).await, told);

    first.socket.close(None).await.unwrap();
    first.closed().await;
    guest.drain().await;
    guest.guess("9012", 1).await;
    second.guess("0124", 2).await;
    let since_play = guest.seen.iter().skip_while(|message| message["type"] != "guessed");
    assert!(since_play.filter(|message| message["type"] == "room").count() == 0);
    drop(second);
    guest.expect(json!({"seats": [{"online": false}]})).await;
}

#[tokio::test]
async fn a_friend_who_left_cannot_be_claimed_against() {
    let server = server_with("grace_seconds = 0");
    let (mut host, mut guest, room) = duel(&server, json!({})).await;
    guest.send(json!({"type": "leave"})).await;
    host.expect(json!({"seats": [{}, {"online": false}]})).await;
    host.guess("0123", 1).await;
    host.expect(json!({"type": "room", "seats": [{}, {"grace_ms": 0}]})).await;
    host.refused(json!({"type": "claim"}), "not_allowed").await;
    assert!(guest.drain().await.is_empty(), "whoever left hears no more");
    assert_eq!(guest.join(&room).await["next"], 1);
}

#[tokio::test]
async fn a_stranger_who_left_can_be_claimed_against() {
    let server = server_with("grace_seconds = 0");
    let mut players = [server.player("Mei").await, server.player("Jun").await];
    for player in &mut players {
        player.send(json!({"type": "queue", "bot_after_seconds": null})).await;
    }
    for player in &mut players {
        player.expect(json!({"type": "room"})).await;
        player.send(json!({"type": "secret"})).await;
    }
    let view = players[0].expect(json!({"phase": "playing"})).await;
    players.rotate_left(usize::from(view["next"] != view["you"]));
    let [mut absent, mut present] = players;
    absent.ask(json!({"type": "ping"}), json!({"type": "pong"})).await;
    absent.send(json!({"type": "leave"})).await;
    let mut seats = json!([{}, {}]);
    seats[view["next"].as_u64().unwrap() as usize] = json!({"grace_ms": 0});
    present.expect(json!({"phase": "playing", "seats": seats})).await;
    let end =
        present.ask(json!({"type": "claim"}), json!({"result": {"reason": "abandoned"}})).await;
    assert_eq!(end["result"]["winner"], end["you"]);
}
