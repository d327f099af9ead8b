use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::support::{Client, PATIENCE, Server, duel, eventually};

fn limited(limits: &str) -> Server {
    Server::with(&format!("[limits]\n{limits}"))
}

#[tokio::test]
async fn a_school_behind_one_address_meets_no_default_limit() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let (server, today) = (Server::with(""), chrono::Utc::now().date_naive());
    let pupil = async |number| {
        let mut pupil = server.player("Mei").await;
        pupil.ask(json!({"type": "history", "live": true}), json!({"type": "history"})).await;
        if number % 3 == 0 {
            pupil.refused(json!({"type": "join", "room": "ZZZZZZ"}), "no_such_room").await;
        }
        let practice = json!({"type": "create_race", "game": "24", "seats": 1});
        let room = pupil.ask(practice, json!({"phase": "playing"})).await["room"].clone();
        pupil.ask(json!({"type": "join", "room": room}), json!({"type": "race"})).await;
        pupil.ask(json!({"type": "hint"}), json!({"type": "race_hint"})).await;
        let daily = json!({"type": "daily", "game": "codes", "date": today});
        pupil.ask(daily, json!({"type": "race", "kind": "daily"})).await;
        let quick = json!({"type": "queue_race", "game": "codes"});
        pupil.ask(quick, json!({"type": "race_queued"})).await;
    };
    join_all((0..300).map(pupil)).await;
}

#[tokio::test]
async fn too_many_messages_are_refused_and_a_flood_is_closed() {
    let server = limited("messages_per_second = 1");
    let mut client = server.player("Mei").await;
    for _ in 0..2000 {
        client.socket.feed(r#"{"type":"ping","id":1}"#.into()).await.unwrap();
    }
    client.socket.flush().await.unwrap();
    client.expect(json!({"code": "rate_limited", "id": 1})).await;
    assert_eq!(client.closed().await, Some(1008));
    server.player("Jun").await.drain().await;
}

#[tokio::test]
async fn rooms_solver_calls_and_lookups_are_limited_per_address() {
    let server =
        limited("rooms_per_minute = 2\nsolver_calls_per_minute = 1\nlookups_per_minute = 1");
    server.player("Jun").await.create(json!({})).await;
    let mut client = server.player("Mei").await;
    client.create(json!({"opponent": "none"})).await;
    client.refused(json!({"type": "create"}), "rate_limited").await;
    client.refused(json!({"type": "queue"}), "rate_limited").await;
    client.ask(json!({"type": "hint"}), json!({"type": "hint"})).await;
    assert_eq!(server.post("/api/solve", json!({})).await.status, 429);
    assert_eq!(server.get("/api/stats").await.status, 200);
    client.refused(json!({"type": "history"}), "rate_limited").await;
    assert_eq!(server.metric(r#"bullpen_refusals_total{code="rate_limited"}"#).await, 4.0);
}

#[tokio::test]
async fn guessing_room_codes_bars_new_rooms_but_not_ones_own_seat() {
    let server = limited("failed_joins_per_minute = 2");
    let (mut host, _guest, room) = duel(&server, json!({})).await;
    let mut prowler = server.player("Ada").await;
    for code in ["no_such_room", "no_such_room", "rate_limited"] {
        prowler.refused(json!({"type": "join", "room": "ZZZZZZ"}), code).await;
    }
    prowler.refused(json!({"type": "watch", "room": room}), "rate_limited").await;
    prowler.refused(json!({"type": "join", "room": room}), "rate_limited").await;
    assert_eq!(server.get(&format!("/api/games/{room}")).await.status, 429);
    assert_eq!(host.join(&room).await["you"], 0);
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_configured_proxy() {
    for (proxies, status) in [("[]", 429), (r#"["127.0.0.0/8"]"#, 200)] {
        let server =
            Server::with(&format!("trusted_proxies = {proxies}\n[limits]\nlookups_per_minute = 1"));
        let from = async |ip| {
            server.http("GET /api/stats", &format!("x-forwarded-for: {ip}\r\n"), "").await.status
        };
        assert_eq!([from("192.0.2.1").await, from("192.0.2.1").await], [200, 429]);
        assert_eq!(from("192.0.2.2").await, status);
    }
}

#[tokio::test]
async fn a_full_gallery_refuses_watchers_but_not_players() {
    let server = limited("watchers_per_room = 1");
    let room = server.player("Mei").await.create(json!({})).await;
    let [mut first, mut second] = [server.player("Ada").await, server.player("Jun").await];
    first.watch(&room).await;
    second.refused(json!({"type": "watch", "room": room}), "rate_limited").await;
    second.join(&room).await;
}

#[tokio::test]
async fn oversized_and_slow_requests_are_cut_off() {
    let server = limited("header_seconds = 1\nhello_seconds = 1\nbody_bytes = 100");
    let large = server.http("POST /api/solve", "", &" ".repeat(101)).await;
    assert_eq!((large.status, &large.json()["code"]), (413, &json!("bad_message")));
    assert_eq!(Client::connect(&server.address).await.closed().await, Some(1008));
    for start in
        ["", "GET / HTTP/1.1\r\nhost:", "POST /api/solve HTTP/1.1\r\ncontent-length: 9\r\n\r\n{"]
    {
        let mut stream = TcpStream::connect(&server.address).await.unwrap();
        stream.write_all(start.as_bytes()).await.unwrap();
        let _ = timeout(PATIENCE, stream.read_to_end(&mut Vec::new())).await.expect("it is closed");
    }
}

#[tokio::test]
async fn heartbeats_keep_a_thinking_player_connected_and_find_a_dead_one() {
    let server = limited("hello_seconds = 1\nheartbeat_seconds = 1");
    // The guest reads nothing, and so answers no ping.
    let (mut host, _guest, _) = duel(&server, json!({})).await;
    host.expect(json!({"seats": [{"online": true}, {"online": false}]})).await;
    assert!(host.socket.next().await.unwrap().unwrap().is_ping());
    host.guess("0123", 1).await;
}

#[tokio::test]
async fn a_watcher_who_stops_reading_is_dropped_and_the_players_notice_nothing() {
    let server =
        Server::with("rate_limits = false\n[limits]\nsend_seconds = 1\nheartbeat_seconds = 600");
    let (mut host, mut guest, room) = duel(&server, json!({})).await;
    let mut watcher = server.player("Ada").await;
    watcher.watch(&room).await;
    for turn in 1..=60 {
        host.guess("0123", turn).await;
        guest.guess("9012", turn).await;
    }
    // Each of these is answered by the whole room, until the watcher's buffers are full.
    let request = json!({"type": "watch", "room": room}).to_string();
    eventually("the watcher is dropped", async || {
        for _ in 0..50 {
            let _ = watcher.socket.send(request.as_str().into()).await;
        }
        server.metric("bullpen_connections").await == 2.0
    })
    .await;
    assert_eq!(host.guess("1234", 61).await["a"], 4);
}

#[tokio::test]
async fn coming_and_going_cannot_flood_the_opponent_who_still_learns_how_it_ended() {
    let server = Server::start();
    let (mut host, mut guest, room) = duel(&server, json!({})).await;
    for _ in 0..400 {
        guest.send(json!({"type": "leave"})).await;
        guest.join(&room).await;
    }
    host.join(&room).await;
    assert!(host.drain().await.len() < 200);
    drop(guest);
    host.expect(json!({"seats": [{}, {"online": false}]})).await;
}

#[tokio::test]
async fn one_address_cannot_fill_the_solvers_queue() {
    let server = limited("solver_queue = 2");
    let calls = (0..8).map(|_| server.post("/api/solve", json!({"rules": {"length": 5}})));
    for answer in join_all(calls).await {
        assert_eq!(answer.status, 200, "{answer:?}");
    }
}

#[tokio::test]
async fn a_limit_says_when_to_try_again() {
    let server = limited("rooms_per_minute = 1\nlookups_per_minute = 2");
    let mut client = server.player("Mei").await;
    client.create(json!({})).await;
    let refusal = client.refused(json!({"type": "create"}), "rate_limited").await;
    assert!((30_000..=60_001).contains(&refusal["retry_ms"].as_u64().unwrap()), "{refusal}");
    let answers = [(); 3].map(|()| server.get("/api/stats"));
    let refused = join_all(answers).await.into_iter().find(|answer| answer.status == 429).unwrap();
    let seconds = refused.json()["retry_ms"].as_u64().unwrap().div_ceil(1000);
    assert_eq!(refused.header("retry-after"), Some(seconds.to_string().as_str()));
}

#[tokio::test]
async fn the_first_ping_comes_one_heartbeat_after_hello() {
    let server = limited("hello_seconds = 600\nheartbeat_seconds = 1");
    let mut quiet = server.player("Mei").await;
    assert!(timeout(PATIENCE, quiet.socket.next()).await.unwrap().unwrap().unwrap().is_ping());
}

#[tokio::test]
async fn connections_to_one_seat_and_returning_hellos_are_bounded() {
    let server = limited("connections_per_seat = 2\nhellos_per_minute = 2");
    let (host, mut guest, room) = duel(&server, json!({})).await;
    let (mut second, mut third) = (server.again(&host).await, server.again(&host).await);
    second.join(&room).await;
    third.refused(json!({"type": "join", "room": room}), "rate_limited").await;
    guest.join(&room).await;
    let hello = json!({"type": "hello", "token": host.welcome["token"]});
    Client::connect(&server.address).await.refused(hello, "rate_limited").await;
}

#[tokio::test]
async fn a_hint_that_waits_for_the_solver_holds_up_no_later_request() {
    let server = Server::start();
    let mut player = server.player("Mei").await;
    player.create(json!({"opponent": "none", "rules": {"length": 10}})).await;
    player.guess("0123456789", 1).await;
    for kind in ["hint", "hint", "hint", "hint", "ping"] {
        player.send(json!({"type": kind})).await;
    }
    player.expect(json!({"type": "pong"})).await;
    player.expect(json!({"type": "hint", "turn": 2})).await;
}

/// Practice in which one Sudoku cell is rewritten, 64 times to a request, until that is refused or
/// there are `most` moves. Returns the room, and any refusal.
async fn rewrite_a_cell(player: &mut Client, most: usize) -> (Value, Option<Value>) {
    let puzzle =
        "..7..3..9.......8..63.7..4.4.9..7.....89.13.....8..9.4.9..3.41..8.......2..5..8..";
    let create = json!({"type": "create_race", "game": "sudoku", "puzzle": puzzle, "seats": 1});
    let room = player.ask(create, json!({"phase": "playing"})).await["room"].clone();
    for from in (0..most).step_by(64) {
        let moves = ["r1c1=1", "r1c1=2"].repeat(32);
        player.send(json!({"type": "play", "room": room, "from": from, "moves": moves})).await;
        loop {
            match player.read().await.unwrap() {
                refusal if refusal["type"] == "error" => return (room, Some(refusal)),
                played if played["type"] == "played" => break,
                _ => {}
            }
        }
    }
    (room, None)
}

#[tokio::test]
async fn a_player_who_stores_too_much_is_refused_by_name_and_their_neighbour_is_not() {
    let server = limited("stored_megabytes_per_minute = 1\nmessages_per_second = 10000");
    let mut greedy = server.player("Ada").await;
    let mut refusal = None;
    for _ in 0..200 {
        refusal = rewrite_a_cell(&mut greedy, 1024).await.1;
        if refusal.is_some() {
            break;
        }
    }
    assert_eq!(refusal.unwrap()["reason"], "stored_megabytes_per_minute");
    assert_eq!(rewrite_a_cell(&mut server.player("Mei").await, 128).await.1, None);
}

#[tokio::test]
async fn reading_long_logs_is_charged_to_the_reader() {
    let server = limited("loaded_megabytes_per_minute = 1\nmessages_per_second = 10000");
    let mut reader = server.player("Ada").await;
    let (room, _) = rewrite_a_cell(&mut reader, 1920).await;
    let mut reasons = Vec::new();
    // It is not finished, so each is refused one way or another, after its log has been read.
    for _ in 0..200 {
        let again = json!({"type": "create_race", "again": room});
        reasons.push(reader.ask(again, json!({"type": "error"})).await["reason"].clone());
    }
    let limit = json!("loaded_megabytes_per_minute");
    assert!(reasons[0] != limit && reasons.contains(&limit), "{reasons:?}");
    server.player("Mei").await.create(json!({})).await;
}
