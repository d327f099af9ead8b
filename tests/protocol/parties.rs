//! A party over several rounds.

use serde_json::{Value, json};

use crate::server;
use crate::support::{Client, Server, duel, race};

fn each(race: &Value, key: &str) -> Value {
    race["lanes"].as_array().unwrap().iter().map(|lane| lane[key].clone()).collect()
}

fn code(race: &Value) -> &str {
    race["room"].as_str().unwrap()
}

async fn finish(host: &mut Client) -> Value {
    host.ask(json!({"type": "finish"}), json!({"type": "race", "phase": "finished"})).await
}

async fn next_round(host: &mut Client, mut keys: Value) -> Value {
    keys["type"] = "rematch".into();
    host.ask(keys, json!({"type": "race", "phase": "waiting"})).await
}

async fn look(server: &Server, room: &str) -> Value {
    server.get(&format!("/api/races/{room}")).await.json()
}

#[tokio::test]
async fn the_host_chooses_each_round_and_one_code_leads_to_the_latest_through_a_kill() {
    let mut server = server();
    let ([mut host, mut jun], first) = race([&server; 2], json!({})).await;
    jun.play(&first, 0, &["0427"]).await;
    finish(&mut host).await;
    for wrong in [json!({"game": "chess"}), json!({"seconds": 0}), json!({"puzzle": "12x4"})] {
        let mut request = wrong;
        request["type"] = "rematch".into();
        host.refused(request.clone(), "invalid_rules").await;
        assert_eq!(jun.refused(request, "not_allowed").await["reason"], "host_only");
    }

    for (keys, game, options, seconds) in [
        (json!({"game": "sudoku"}), "sudoku", json!({"grade": "medium"}), 1800),
        (
            json!({"game": "24", "options": {"hands": 2}, "seconds": 90}),
            "24",
            json!({"hands": 2}),
            90,
        ),
        (json!({"options": {"grade": "hard"}}), "24", json!({"grade": "hard", "hands": 2}), 90),
        (json!({"game": "slide", "puzzle": "1 2 3/4 5 6/7 0 8"}), "slide", json!({"size": 3}), 90),
    ] {
        let next = next_round(&mut host, keys.clone()).await;
        let told = json!({"room": next["room"], "party": first, "game": game, "options": options,
            "seconds": seconds, "you": 1, "lanes": [{"points": 0}, {"points": 1}]});
        jun.expect(told).await;
        assert_eq!(next["own_puzzle"] == true, keys.get("puzzle").is_some());
        if game != "slide" {
            finish(&mut host).await;
        }
    }

    server.restart();
    let mut late = server.racer("Ada").await;
    late.send(json!({"type": "join", "room": first})).await;
    let latest = late.drain().await.into_iter().rfind(|it| it["type"] == "race").unwrap();
    assert_eq!((&latest["game"], &latest["you"]), (&json!("slide"), &json!(2)));
    assert_eq!(each(&latest, "points"), json!([0, 1, 0]));
}

#[tokio::test]
async fn a_removal_or_a_made_up_name_holds_in_every_round() {
    let server = server();
    let ([mut host, mut rude, mut silly], first) = race([&server; 3], json!({})).await;
    rude.play(&first, 0, &["0427"]).await;
    let before = finish(&mut host).await;
    let closed = next_round(&mut host, json!({})).await;
    finish(&mut host).await;
    let latest = next_round(&mut host, json!({})).await;

    silly.expect(json!({"type": "race", "room": latest["room"]})).await;
    silly.refused(json!({"type": "rename_lane", "lane": 1}), "not_allowed").await;
    host.refused(json!({"type": "rename_lane", "lane": 0}), "not_allowed").await;
    host.send(json!({"type": "rename_lane", "lane": 2})).await;
    let name = silly.expect(json!({"renamed": true})).await["lanes"][2]["name"].clone();
    let refusal = silly.refused(json!({"type": "rename", "name": "P2"}), "not_allowed").await;
    assert_eq!(refusal["reason"], "renamed");

    host.join_race(&first).await;
    let hidden = json!({"room": first, "lanes": [{}, {"erased": true}]});
    let after = host.ask(json!({"type": "remove", "lane": 1}), hidden).await;
    assert_eq!(each(&after, "name"), json!(["P0", "(removed)", name]));
    assert_eq!(
        ["place", "points"].map(|it| each(&after, it)),
        ["place", "points"].map(|it| each(&before, it))
    );
    for later in [&closed, &latest] {
        assert_eq!(each(&look(&server, code(later)).await, "name"), json!(["P0", "", name]));
    }
    let refusal =
        rude.refused(json!({"type": "join", "room": latest["room"]}), "not_allowed").await;
    assert_eq!(refusal["reason"], "removed");
}

#[tokio::test]
async fn a_lock_holds_guests_names_and_a_host_can_drop_their_lane() {
    let server = server();
    let (mut host, mut jun) = (server.racer("Teacher").await, server.racer("Jun").await);
    let room = host.create_race(json!({})).await;
    jun.join_race(&room).await;
    host.ask(json!({"type": "lock"}), json!({"locked": true})).await;
    let rename = json!({"type": "rename", "name": "Rude"});
    assert_eq!(jun.refused(rename, "not_allowed").await["reason"], "locked");

    let dropped = json!({"you": null, "host": true, "phase": "waiting"});
    host.ask(json!({"type": "remove", "lane": 0}), dropped).await;
    let page = server.get(&format!("/r/{room}")).await.body;
    assert!(page.contains("Race Teacher at") && !page.contains("Jun"), "{page}");
}

#[tokio::test]
async fn homework_starts_empty_and_outlasts_its_first_player_and_a_kill() {
    let mut server = server();
    let mut host = server.racer("Teacher").await;
    let room = host.create_race(json!({"sit": false, "puzzle": "0427", "seconds": 86_400})).await;
    host.ask(json!({"type": "start"}), json!({"phase": "playing", "homework": true})).await;
    let mut mei = server.racer("Mei").await;
    assert_eq!(mei.join_race(&room).await["board"], json!({"guesses": []}));
    mei.refused(json!({"type": "hint"}), "not_allowed").await;
    mei.play(&room, 0, &["1234", "0427"]).await;

    server.restart();
    let mut jun = server.racer("Jun").await;
    let joined = jun.join_race(&room).await;
    assert!(joined["own_ms"].as_u64().unwrap() < joined["elapsed_ms"].as_u64().unwrap());
    let mut told = joined.to_string();
    for (route, status) in
        [("", 200), ("/results", 409), ("/results.csv", 409), ("/review?lane=0", 409)]
    {
        let answer = server.get(&format!("/api/races/{room}{route}")).await;
        assert_eq!(answer.status, status, "{route}");
        told += &answer.body;
    }
    assert!(!told.contains("\"0427\"") && !told.contains("\"1234\""), "{told}");
    jun.refused(json!({"type": "create_race", "again": room}), "wrong_phase").await;
    jun.play(&room, 0, &["0427"]).await;

    let mut host = server.again(&host).await;
    host.ask(json!({"type": "watch", "room": room}), json!({"phase": "playing"})).await;
    assert_eq!(each(&finish(&mut host).await, "place"), json!([2, 1]));
}

#[tokio::test]
async fn results_are_rows_of_every_round_so_far_in_which_no_name_is_a_formula() {
    let server = server();
    let names = ["王小明", "=1+1", "a,\"b\"", "x; @SUM(A1)", "＋1"];
    let cells = ["王小明", "'=1+1", "a,\"b\"", "x;' @SUM(A1)", "'＋1"];
    let mut host = server.racer("Teacher").await;
    let first = host.create_race(json!({"sit": false, "puzzle": "0427"})).await;
    let mut pupils = Vec::new();
    for name in names {
        pupils.push(server.racer(name).await);
        pupils.last_mut().unwrap().join_race(&first).await;
    }
    host.ask(json!({"type": "start"}), json!({"phase": "playing"})).await;
    pupils[0].play(&first, 0, &["0427"]).await;
    finish(&mut host).await;
    let second = next_round(&mut host, json!({"game": "24", "puzzle": "1 2 3 4"})).await;
    host.ask(json!({"type": "start"}), json!({"phase": "playing"})).await;
    pupils[1].play(code(&second), 0, &["1*2*3*4"]).await;
    pupils[0].play(code(&second), 0, &["4*3*2*1"]).await;
    finish(&mut host).await;

    let file = server.get(&format!("/api/races/{}/results.csv", code(&second))).await;
    assert_eq!(file.header("content-type"), Some("text/csv; charset=utf-8"));
    assert!(file.body.starts_with("\u{FEFF}round,") && file.body.ends_with("\r\n"));
    let mut reader = csv::Reader::from_reader(file.body.as_bytes());
    let columns = reader.headers().unwrap().clone();
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    let rows =
        server.get(&format!("/api/races/{}/results", code(&second))).await.json()["rows"].take();
    assert_eq!((records.len(), columns.len()), (10, rows[0].as_object().unwrap().len()));
    for (record, row) in records.iter().zip(rows.as_array().unwrap()) {
        for (column, cell) in columns.iter().zip(record) {
            let expected = match &row[column] {
                name if column == "name" => {
                    cells[names.iter().position(|it| name == it).unwrap()].into()
                }
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            assert_eq!(cell, expected, "{column}");
        }
    }
    let told = ["round", "game", "entrant", "name", "place", "round_points", "points"];
    assert_eq!(json!(told.map(|key| &rows[6][key])), json!([2, "24", 1, "王小明", 2, 3, 7]));
    let earlier = server.get(&format!("/api/races/{first}/results.csv")).await.body;
    assert_eq!(earlier.lines().count(), 6);

    let (.., duel) = duel(&server, json!({})).await;
    let refusal = server.get(&format!("/api/races/{duel}/results.csv")).await.json();
    assert_eq!(refusal["code"], "unsupported_game");
}

#[tokio::test]
async fn a_puzzle_is_played_again_beside_the_lane_that_is_named() {
    let server = server();
    let ([mut best, mut sender], room) = race([&server; 2], json!({})).await;
    best.play(&room, 0, &["0427"]).await;
    sender.play(&room, 0, &["1234", "0427"]).await;
    sender.phase("finished").await;
    let again = json!({"type": "create_race", "again": room, "lane": 1, "seats": 1});
    let beside = json!({"lanes": [{"name": "Ada"}, {"name": "P1", "ghost": true}]});
    server.racer("Ada").await.ask(again, beside).await;
}

#[tokio::test]
async fn a_removed_name_is_on_no_ghost_of_that_party_or_of_a_later_copy() {
    let server = server();
    let ([mut host, mut rude], room) = race([&server; 2], json!({})).await;
    rude.play(&room, 0, &["0427"]).await;
    finish(&mut host).await;
    let again = json!({"type": "create_race", "again": room, "lane": 1});
    let mut other = server.racer("(removed)").await;
    let copy = other.ask(again.clone(), json!({"lanes": [{}, {"name": "P1"}]})).await;

    let hidden = json!({"lanes": [{}, {"name": "(removed)", "erased": true}]});
    host.ask(json!({"type": "remove", "lane": 1}), hidden.clone()).await;
    server.racer("Ada").await.ask(again, hidden).await;

    assert_eq!(rude.join_race(code(&copy)).await["lanes"][1]["name"], "P1");
    other.send(json!({"type": "remove", "lane": 2})).await;
    other.ask(json!({"type": "start"}), json!({"phase": "playing"})).await;
    finish(&mut other).await;
    let path = format!("/api/races/{}/results", code(&copy));
    let rows = server.get(&path).await.json()["rows"].take();
    let told = [0, 1].map(|row| [&rows[row]["name"], &rows[row]["erased"]]);
    assert_eq!(json!(told), json!([["(removed)", true], ["(removed)", null]]));
    let file = server.get(&format!("{path}.csv")).await.body;
    assert!(file.lines().all(|line| line.split(',').count() == 12), "{file}");
    assert_eq!(file.matches("(removed)").count(), 2);
}

#[tokio::test]
async fn the_options_of_a_puzzle_serve_its_round_alone() {
    let mut server = server();
    let mut host = server.racer("Teacher").await;
    let own = json!({
        "type": "create_race", "game": "24", "options": {"grade": "easy"}, "puzzle": "3 3 8 8",
    });
    let first = host.ask(own, json!({"options": {"grade": "expert"}})).await;
    finish(&mut host).await;
    server.restart();
    let mut host = server.again(&host).await;
    host.join_race(code(&first)).await;
    for (keys, grade, hands) in [
        (json!({}), "easy", 5),
        (json!({"puzzle": "3 3 8 8"}), "expert", 1),
        (json!({"puzzle": "3 3 8 8"}), "expert", 1),
        (json!({"options": {"hands": 2}}), "easy", 2),
    ] {
        let options = next_round(&mut host, keys).await["options"].take();
        assert_eq!((&options["grade"], &options["hands"]), (&json!(grade), &json!(hands)));
        finish(&mut host).await;
    }

    let options = json!({"grade": "expert", "rules": {"length": 2, "symbols": 2}});
    next_round(&mut host, json!({"game": "clues", "options": options})).await;
    let dealt = json!({"phase": "playing", "options": {"grade": "easy"}});
    host.ask(json!({"type": "start"}), dealt).await;
    finish(&mut host).await;
    assert_eq!(next_round(&mut host, json!({})).await["options"]["grade"], "expert");
}
