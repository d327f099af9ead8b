use serde_json::json;

use crate::server;
use crate::support::{Server, bullpen, date, duel, postgres, race};

/// All that the database holds, as text.
fn dump(server: &Server) -> String {
    if server.database.starts_with("postgres") {
        let tables = ["log", "seats", "racers", "attempts", "dismissed"];
        return tables.map(|it| postgres::sql(&server.database, &format!("TABLE {it}"))).concat();
    }
    let bytes = ["", "-wal"]
        .map(|end| std::fs::read(format!("{}{end}", server.database)).unwrap_or_default());
    String::from_utf8_lossy(&bytes.concat()).into_owned() + &hex::encode(bytes.concat())
}

#[tokio::test]
async fn a_forgotten_player_is_gone_from_every_game_and_the_opponents_games_stay_whole() {
    let mut server = server();
    let (mut host, guest, duel) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    let mut identity = guest.identity();
    identity["name"] = "Jun Unique".into();
    let mut jun = crate::support::Client::connect(&server.address).await.hello(identity).await;
    let ([mut racer], room) = race([&server], json!({})).await;
    jun.join_race(&room).await;
    jun.play(&room, 0, &["1234"]).await;
    jun.ask(json!({"type": "daily", "game": "codes", "date": date(0)}), json!({"kind": "daily"}))
        .await;
    let puzzle = jun.create(json!({"opponent": "none"})).await;
    jun.guess("0123", 1).await;
    jun.send(json!({"type": "resign"})).await;
    jun.finished().await;
    let rerun = server.racer("Ada").await.create_race(json!({"again": puzzle})).await;
    jun.ask(json!({"type": "dismiss", "room": puzzle}), json!({"type": "history_changed"})).await;
    let traces = ["Jun Unique", jun.welcome["player"]["id"].as_str().unwrap()].map(str::to_owned);
    assert!(traces.iter().all(|trace| dump(&server).contains(trace)));

    jun.ask(json!({"type": "forget"}), json!({"type": "forgotten"})).await;
    let erased = json!({"name": "(removed)", "erased": true});
    let end =
        host.expect(json!({"result": {"winner": 0}, "seats": [{"name": "Mei"}, erased]})).await;
    racer.expect(json!({"lanes": [{"name": "P0"}, erased]})).await;
    jun.ask(json!({"type": "history"}), json!({"unfinished": [], "finished": [], "races": []}))
        .await;
    assert!(traces.iter().all(|trace| !dump(&server).contains(trace)));

    server.restart();
    let mut host = server.again(&host).await;
    assert_eq!(host.join(&duel).await["guesses"], end["guesses"]);
    host.ask(json!({"type": "history"}), json!({"finished": [{"opponent_erased": true}]})).await;
    host.refused(json!({"type": "rematch"}), "not_allowed").await;
    assert_eq!(
        server.get(&format!("/api/races/{rerun}")).await.json()["lanes"][1]["name"],
        "(removed)"
    );
}

#[tokio::test]
async fn a_host_forgets_a_player_whether_or_not_the_server_runs() {
    let mut server = server();
    let (mut host, _guest, room) = duel(&server, json!({})).await;
    let database = server.database.clone();
    let forget = |room: &str, seat| {
        let output =
            bullpen().args(["forget", room, "--seat", seat, "--database", &database]).output();
        output.unwrap().status.code()
    };
    assert_eq!(
        server
            .http(&format!("POST /admin/forget/{room}/1"), "authorization: Bearer 0\r\n", "")
            .await
            .status,
        404
    );
    assert_eq!(
        [forget("ZZZZZZ", "1"), forget(&room, "2"), forget(&room, "1")],
        [2, 2, 0].map(Some)
    );
    host.expect(json!({"seats": [{"name": "Mei"}, {"name": "(removed)"}]})).await;

    server.kill();
    assert_eq!([forget(&room, "0"), forget(&room, "0")], [0, 2].map(Some));
    server.launch();
    assert_eq!(
        server.get(&format!("/api/games/{room}")).await.json()["seats"][0]["name"],
        "(removed)"
    );
}
