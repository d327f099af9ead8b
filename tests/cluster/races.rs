use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Server, bullpen, date, duel_between, eventually, postgres, race};
use crate::{INSTANCE, node, two_nodes};

/// The bot has lane 1.
const PEOPLE: [usize; 6] = [0, 2, 3, 4, 5, 6];

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn lanes_on_two_nodes_move_at_once_and_outlive_one_of_them() {
    let (mut one, two, _instance) = two_nodes().await;
    let (mut racers, room) =
        race([&two, &one, &two, &one, &two, &one], json!({"bots": ["easy"]})).await;
    join_all(racers.iter_mut().map(async |racer| {
        for made in 0..15 {
            racer.play(&room, made, &["1234"]).await;
        }
    }))
    .await;
    crate::support::eventually("both nodes agree", async || {
        let lanes = one.get(&format!("/api/races/{room}")).await.json()["lanes"].clone();
        PEOPLE.iter().all(|&lane| lanes[lane]["moves"] == 15 && lanes[lane]["online"] == true)
    })
    .await;

    one.kill();
    for racer in &mut racers {
        *racer = two.again(racer).await;
        racer.join_race(&room).await;
        racer.play(&room, 14, &["1234"]).await;
        racer.play(&room, 15, &["0427"]).await;
    }
    let end = racers[0].phase("finished").await;
    let places = PEOPLE.map(|lane| end["lanes"][lane]["place"].as_u64().unwrap());
    assert!(places.is_sorted_by(|one, next| one < next), "{end}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_race_queue_and_the_daily_puzzle_span_nodes() {
    let (one, two, _instance) = two_nodes().await;
    let (mut mei, mut jun) = (one.racer("Mei").await, two.racer("Jun").await);
    for racer in [&mut mei, &mut jun] {
        racer.send(json!({"type": "queue_race", "game": "codes", "bot_after_seconds": null})).await;
    }
    let race = mei.phase("playing").await;
    assert_eq!(
        (&jun.phase("playing").await["room"], race["lanes"].as_array().unwrap().len()),
        (&race["room"], 2)
    );

    let daily = json!({"type": "daily", "game": "codes", "date": date(0)});
    let mut tabs = [one.again(&mei).await, two.again(&mei).await];
    let asked =
        join_all(tabs.iter_mut().map(|tab| tab.ask(daily.clone(), json!({"phase": "playing"}))))
            .await;
    assert_eq!(
        (&asked[0]["room"], &asked[0]["commitment"]),
        (&asked[1]["room"], &asked[1]["commitment"])
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_live_list_and_a_forgotten_name_reach_the_other_node() {
    let (one, two, _instance) = two_nodes().await;
    let (mut mei, mut jun, room) = duel_between([&one, &two], ["5678", "1234"], json!({})).await;
    mei.guess("0123", 1).await;
    mei.send(json!({"type": "leave"})).await;
    mei.ask(json!({"type": "history", "live": true}), json!({"type": "history"})).await;
    jun.guess("9012", 1).await;
    mei.expect(json!({"game": {"room": room, "your_move": true}})).await;
    mei.ask(json!({"type": "forget"}), json!({"type": "forgotten"})).await;
    jun.expect(json!({"phase": "finished", "seats": [{"name": "(removed)"}]})).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_backup_and_an_import_keep_races_lists_and_the_daily_puzzle() {
    let (_instance, old) = (INSTANCE.read().await, Server::start());
    let ([mut one, _two], room) = race([&old; 2], json!({"bots": ["hard"]})).await;
    let board = one.play(&room, 0, &["1234"]).await["board"].clone();
    let dismissed = one.create(json!({})).await;
    one.ask(json!({"type": "dismiss", "room": dismissed}), json!({"type": "history_changed"}))
        .await;
    let daily = json!({"type": "daily", "game": "codes", "date": date(0)});
    one.ask(daily.clone(), json!({"kind": "daily"})).await;
    let attempt = one.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    let history = one.ask(json!({"type": "history"}), json!({"finished": []})).await;

    let (copy, database) = (old.path("copy.db"), postgres::new_database());
    drop(node(&database));
    postgres::sql(&database, "UPDATE clock SET game_time = 99000000");
    for (command, database) in [("backup", &old.database), ("import", &database)] {
        assert!(
            bullpen()
                .arg(command)
                .arg(&copy)
                .args(["--database", database])
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    let new = node(&database);
    let mut one = new.again(&one).await;
    one.ask(json!({"type": "history"}), history).await;
    let resumed = one.join_race(&room).await;
    assert!(
        resumed["board"] == board && resumed["remaining_ms"].as_u64() > Some(500_000),
        "{resumed}"
    );
    one.play(&room, 1, &["0427"]).await;
    one.ask(daily.clone(), json!({"room": attempt["room"], "phase": "finished"})).await;
    let mut other = new.racer("Ada").await;
    other.ask(daily, json!({"phase": "playing"})).await;
    other.ask(json!({"type": "resign"}), json!({"solution": attempt["solution"]})).await;
    assert_eq!(new.get(&format!("/api/daily/codes/{}", date(0))).await.json()["players"], 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_clock_of_practice_runs_while_any_node_has_its_player_and_stops_when_that_dies() {
    let (mut one, two, _instance) = two_nodes().await;
    let mut mei = one.racer("Mei").await;
    let room = mei.create_race(json!({"seats": 1})).await;
    let look = async || two.get(&format!("/api/races/{room}")).await.json();
    let stands = async || {
        let before = look().await;
        let later = join_all((0..20).map(|_| look())).await;
        let is_same = later.iter().all(|view| view["elapsed_ms"] == before["elapsed_ms"]);
        before["lanes"][0]["online"] == false && is_same
    };
    eventually("it runs", async || look().await["elapsed_ms"].as_u64() > Some(500)).await;
    mei.send(json!({"type": "leave"})).await;
    eventually("it stands", stands).await;

    let paused = look().await["elapsed_ms"].as_u64().unwrap();
    mei.join_race(&room).await;
    eventually("it runs on", async || look().await["elapsed_ms"].as_u64() > Some(paused + 500))
        .await;
    one.kill();
    eventually("it stands again", stands).await;
    assert!(look().await["elapsed_ms"].as_u64() >= Some(paused));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_partys_rounds_rulings_and_results_span_nodes_and_outlive_one() {
    let (mut one, two, _instance) = two_nodes().await;
    let ([mut host, mut jun, _rude], first) = race([&one, &two, &two], json!({})).await;
    jun.play(&first, 0, &["0427"]).await;
    host.ask(json!({"type": "finish"}), json!({"phase": "finished"})).await;
    let homework = json!({"type": "rematch", "game": "24", "puzzle": "1 2 3 4", "seconds": 3600});
    let second = host.ask(homework, json!({"round": 2})).await["room"].as_str().unwrap().to_owned();
    host.send(json!({"type": "remove", "lane": 2})).await;
    host.send(json!({"type": "start"})).await;
    jun.expect(json!({"room": second, "board": {"hand": 0}})).await;

    one.kill();
    let mut late = two.racer("Ada").await;
    late.ask(json!({"type": "join", "room": first}), json!({"room": second, "board": {"hand": 0}}))
        .await;
    late.play(&second, 0, &["1*2*3*4"]).await;
    let mut host = two.again(&host).await;
    host.join_race(&second).await;
    host.ask(json!({"type": "finish"}), json!({"phase": "finished"})).await;
    let results = two.get(&format!("/api/races/{second}/results")).await.json();
    let rows = results["rows"].as_array().unwrap().iter();
    assert_eq!(
        json!(Vec::from_iter(rows.map(|row| [&row["name"], &row["points"]]))),
        json!([["P1", 2], ["P0", 0], ["(removed)", 0], ["Ada", 2], ["P0", 0], ["P1", 2]])
    );
}
