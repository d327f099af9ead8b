//! Notifications as a push service gets them. `src/engine/simulation/` tests who gets which.

use std::time::Duration;

use futures_util::StreamExt;
use serde_json::json;

use crate::support::push::PushService;
use crate::support::{Client, Server, duel, eventually};

async fn start() -> (PushService, Server) {
    let service = PushService::start().await;
    let server = service.server(crate::database().as_deref());
    (service, server)
}

async fn tries(server: &Server, result: &str, count: usize) {
    let line = format!("bullpen_pushes_total{{result=\"{result}\"}} {count}\n");
    eventually(&line, async || server.get("/metrics").await.body.contains(&line)).await;
}

/// Has a new friend join a new room of `host`, who has left it. Returns the room.
async fn call(server: &Server, host: &mut Client) -> String {
    let room = host.create(json!({})).await;
    host.send(json!({"type": "leave"})).await;
    host.drain().await;
    server.player("Jun").await.join(&room).await;
    room
}

#[tokio::test]
async fn a_turn_reaches_an_absent_player_signed_encrypted_and_in_their_language() {
    let (mut service, mut server) = start().await;
    let key = server.get("/api/push").await.json()["key"].clone();
    let (mut mei, jun, room) = duel(&server, json!({"turn_seconds": 3600})).await;
    let mut request = service.subscription("/w/?token=a%2b");
    request["language"] = "zh-Hant".into();
    request["site"] = "https://games.example/ab/".into();
    server.again(&jun).await.ask(request, json!({"type": "subscribed"})).await;

    // A node that is stopped takes its players' presence with it.
    server.terminate().await;
    server.launch();
    mei = server.again(&mei).await;
    mei.join(&room).await;
    mei.guess("0123", 1).await;
    let push = service.next().await;
    let (title, body) = ("輪到你了", "Mei 正在等你猜。");
    assert_eq!(
        push.message,
        json!({"room": room, "title": title, "body": body, "lang": "zh-Hant"})
    );
    assert_eq!((push.key.as_str(), &*push.path), (key.as_str().unwrap(), "/w/?token=a%2b"));
    assert_eq!(push.claims["sub"], "https://games.example");
    let ttl: u32 = push.headers["ttl"].to_str().unwrap().parse().unwrap();
    assert!((3500..=3600).contains(&ttl) && push.headers["topic"].len() == 32, "{push:?}");
    assert!(!format!("{:?}", push.headers).contains(&room));
    tries(&server, "sent", 1).await;
}

#[tokio::test]
async fn a_turn_that_comes_while_a_connection_is_dead_is_called_when_that_times_out() {
    let mut service = PushService::start().await;
    let mut server =
        service.prepare(crate::database().as_deref(), "[limits]\nheartbeat_seconds = 1");
    server.launch();
    let (mut mei, mut jun, room) = duel(&server, json!({})).await;
    jun.ask(service.subscription("/jun"), json!({"type": "subscribed"})).await;
    jun.ask(json!({"type": "history", "live": true}), json!({"type": "history"})).await;
    // From here on Jun reads nothing, and so answers no ping.
    while !mei.socket.next().await.unwrap().unwrap().is_ping() {}
    mei.guess("0123", 1).await;
    mei.expect(json!({"seats": [{}, {"online": false}]})).await;
    let push = service.next().await;
    assert_eq!(
        (&push.message["title"], &push.message["room"]),
        (&json!("Your turn"), &json!(room))
    );
    tries(&server, "sent", 1).await;
}

#[tokio::test]
async fn a_challenge_calls_once_however_often_it_is_asked_for_and_so_does_its_acceptance() {
    let (mut service, server) = start().await;
    let (mut mei, mut jun, earlier) = duel(&server, json!({})).await;
    jun.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    service.subscribe(&server, &mei, "/mei").await;
    service.subscribe(&server, &jun, "/jun").await;
    mei.finished().await;
    let challenge = json!({"type": "challenge", "room": earlier});
    let room = mei.ask(challenge.clone(), json!({"phase": "secrets"})).await["room"].clone();
    let push = service.next().await;
    assert_eq!((&*push.path, &push.message["room"]), ("/jun", &room));
    assert_eq!(push.message["title"], "Mei challenges you");

    for request in [challenge, json!({"type": "leave"})] {
        mei.send(request).await;
    }
    mei.drain().await;
    jun.join(room.as_str().unwrap()).await;
    jun.send(json!({"type": "secret"})).await;
    let push = service.next().await;
    assert_eq!((&*push.path, &push.message["title"]), ("/mei", &json!("Jun joined")));
    tries(&server, "sent", 2).await;
    assert!(service.is_empty());
}

#[tokio::test]
async fn a_subscription_is_dropped_on_404_or_410_and_no_redirect_is_followed() {
    let (mut service, server) = start().await;
    let mut mei = server.player("Mei").await;
    for (status, path) in [(404, "/missing"), (410, "/gone")] {
        service.subscribe(&server, &mei, path).await;
        service.answer(status, &[]);
        call(&server, &mut mei).await;
        assert_eq!(service.next().await.path, path);
        tries(&server, "gone", if status == 404 { 1 } else { 2 }).await;
    }
    service.subscribe(&server, &mei, "/moved").await;
    service.answer(307, &[("location", &service.endpoint("/elsewhere"))]);
    for result in ["failed", "sent"] {
        let room = call(&server, &mut mei).await;
        let push = service.next().await;
        assert_eq!((&*push.path, &push.message["room"]), ("/moved", &json!(room)));
        tries(&server, result, 1).await;
    }
    assert!(service.is_empty());
    assert!(server.log().contains("307") && !server.log().contains("/moved"), "{}", server.log());
}

#[tokio::test]
async fn after_429_a_browser_is_left_alone_for_as_long_as_was_asked() {
    let (mut service, server) = start().await;
    let mut mei = server.player("Mei").await;
    service.subscribe(&server, &mei, "/mei").await;
    service.answer(429, &[("retry-after", "2")]);
    let rooms = [call(&server, &mut mei).await, call(&server, &mut mei).await];
    let refused = service.next().await;
    for room in rooms {
        let push = service.next().await;
        assert_eq!(push.message["room"], room);
        assert!(push.at >= refused.at + Duration::from_secs(2));
    }
    tries(&server, "deferred", 1).await;
}

#[tokio::test]
async fn a_service_that_hangs_holds_up_no_game_and_no_other_browser() {
    let (mut service, server) = start().await;
    let (mut mei, mut ada) = (server.player("Mei").await, server.player("Ada").await);
    service.subscribe(&server, &mei, "/mei").await;
    service.subscribe(&server, &ada, "/ada").await;
    service.hang();
    let room = call(&server, &mut mei).await;
    assert_eq!(service.next().await.message["title"], "Jun joined");
    assert_eq!(mei.join(&room).await["phase"], "secrets");
    call(&server, &mut ada).await;
    assert_eq!(service.next().await.path, "/ada");
}

#[tokio::test]
async fn only_the_latest_eight_browsers_that_are_still_the_players_are_called() {
    let (mut service, server) = start().await;
    let (mut mei, ada) = (server.racer("Mei").await, server.player("Ada").await);
    for browser in 0..10 {
        service.subscribe(&server, &mei, &format!("/{browser}")).await;
    }
    let unsubscribe = |path| json!({"type": "unsubscribe", "endpoint": service.endpoint(path)});
    let done = json!({"type": "unsubscribed"});
    mei.ask(unsubscribe("/9"), done.clone()).await;
    server.again(&ada).await.ask(unsubscribe("/7"), done).await;
    service.subscribe(&server, &ada, "/8").await;

    call(&server, &mut mei).await;
    let mut paths = Vec::new();
    for _ in 0..6 {
        paths.push(service.next().await.path);
    }
    paths.sort();
    assert_eq!(paths, ["/2", "/3", "/4", "/5", "/6", "/7"]);
    tries(&server, "sent", 6).await;

    mei.ask(json!({"type": "forget"}), json!({"type": "forgotten"})).await;
    call(&server, &mut mei).await;
    call(&server, &mut server.again(&ada).await).await;
    assert_eq!(service.next().await.path, "/8");
    tries(&server, "sent", 7).await;
    assert!(service.is_empty());
}

#[tokio::test]
async fn a_bad_subscription_is_refused_with_its_cause() {
    let (service, server) = start().await;
    let (good, mut mei) = (service.subscription("/mei"), server.racer("Mei").await);
    let plain = format!("http://{}/mei", service.address);
    for (key, value, code, cause) in [
        ("/endpoint", plain, "not_allowed", "https"),
        ("/endpoint", service.endpoint(&"/a".repeat(1100)), "not_allowed", "2048"),
        ("/keys/p256dh", format!("BA{}", "A".repeat(85)), "bad_message", "p256dh"),
        ("/keys/auth", "AAAA".into(), "bad_message", "16 bytes"),
        ("/language", "../en".into(), "bad_message", "language"),
    ] {
        let mut bad = good.clone();
        bad["language"] = "en".into();
        *bad.pointer_mut(key).unwrap() = value.into();
        let error = mei.refused(bad, code).await;
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }

    let silent = crate::server_with("push_hosts = []");
    assert_eq!(silent.get("/api/push").await.json(), json!({"key": null}));
    let error = silent.racer("Mei").await.refused(good, "not_allowed").await;
    assert_eq!(error["reason"], "push_service");
}

#[tokio::test]
async fn nothing_is_sent_to_a_service_with_a_certificate_that_is_not_trusted() {
    let (service, mut server) = start().await;
    let mut mei = server.player("Mei").await;
    service.subscribe(&server, &mei, "/mei").await;
    let stranger = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    std::fs::write(server.path("roots.pem"), stranger.cert.pem()).unwrap();
    server.restart();
    mei = server.again(&mei).await;
    call(&server, &mut mei).await;
    tries(&server, "deferred", 1).await;
    assert!(service.is_empty() && server.log().contains("certificate"), "{}", server.log());
}

#[tokio::test]
async fn a_notification_is_sent_again_after_a_fault_of_the_service() {
    let (mut service, server) = start().await;
    let statuses = [500, 502, 504];
    for status in statuses {
        let mut player = server.player("Mei").await;
        service.subscribe(&server, &player, &format!("/{status}")).await;
        service.answer(status, &[("retry-after", "1")]);
        call(&server, &mut player).await;
        assert_eq!(service.next().await.message, service.next().await.message);
    }
    tries(&server, "deferred", statuses.len()).await;
    tries(&server, "sent", statuses.len()).await;
}

#[tokio::test]
async fn a_refusals_reason_is_logged_as_one_short_line_without_the_endpoint() {
    let (service, server) = start().await;
    let mut mei = server.player("Mei").await;
    service.subscribe(&server, &mei, "/private").await;
    service.refuse(&format!("BadJwtToken\n\x1b[2Jfor /private {}", "é".repeat(100_000)));
    call(&server, &mut mei).await;
    tries(&server, "failed", 1).await;
    let log = server.log();
    let line = log.lines().find(|line| line.contains("BadJwtToken")).expect(&log);
    assert!(line.contains("403") && line.contains('é') && line.len() < 700, "{line}");
    assert!(!log.contains("/private") && !log.contains('\x1b'), "{log}");
}

#[tokio::test]
async fn the_contact_is_never_missing_or_at_a_private_name() {
    let mut service = PushService::start().await;
    let mut server =
        service.prepare(crate::database().as_deref(), "public_url = 'https://localhost:8443'");
    server.launch();
    let nobody = "mailto:bullpen@example.com";
    for (site, contact) in [
        (None, nobody),
        (Some("http://localhost:8080"), nobody),
        (Some("https://localhost"), nobody),
        (Some("https://pi.local."), nobody),
        (Some("https://127.0.0.1"), nobody),
        (Some("https://play.example.org"), "https://play.example.org"),
    ] {
        let (mut mei, mut request) = (server.player("Mei").await, service.subscription("/mei"));
        request["site"] = site.into();
        mei.ask(request, json!({"type": "subscribed"})).await;
        call(&server, &mut mei).await;
        assert_eq!(service.next().await.claims["sub"], contact, "{site:?}");
    }
}
