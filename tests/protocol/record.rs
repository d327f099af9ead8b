use serde_json::{Value, json};

use crate::support::{Client, Server, date, duel, duel_between, eventually, race, stored};
use crate::{server, server_with};

pub async fn record(player: &mut Client, mut keys: Value) -> Value {
    keys["type"] = "record".into();
    player.ask(keys, json!({"type": "record"})).await
}

/// Each opponent's name, with the games won, lost and drawn.
async fn scores(player: &mut Client) -> Value {
    let brief = |it: &Value| json!([it["name"], it["won"], it["lost"], it["drawn"]]);
    record(player, json!({})).await["opponents"].as_array().unwrap().iter().map(brief).collect()
}

/// A new duel, which the guest resigns.
pub async fn beat(host: &mut Client, guest: &mut Client) -> String {
    let room = host.create(json!({})).await;
    guest.join(&room).await;
    guest.send(json!({"type": "resign"})).await;
    for player in [guest, host] {
        player.expect(json!({"room": room, "phase": "finished"})).await;
    }
    room
}

/// Opens a solo puzzle with two secrets, and returns the guesses that it took.
async fn solve_tiny(player: &mut Client, hinted: bool) -> u32 {
    player.create(json!({"opponent": "none", "rules": {"length": 2, "symbols": 2}})).await;
    if hinted {
        player.ask(json!({"type": "hint"}), json!({"type": "hint"})).await;
    }
    let missed = player.guess("01", 1).await["a"] != 2;
    if missed {
        player.guess("10", 2).await;
    }
    player.finished().await;
    1 + u32::from(missed)
}

#[tokio::test]
async fn the_score_against_a_friend_adds_up_over_rooms_and_shows_no_id() {
    let mut server = server();
    let (mut mei, mut jun, _) = duel(&server, json!({})).await;
    mei.guess("1234", 1).await;
    jun.guess("5678", 1).await;
    beat(&mut mei, &mut jun).await;
    assert_eq!(scores(&mut mei).await, json!([["Jun", 1, 0, 1]]));
    let room = beat(&mut jun, &mut mei).await;
    beat(&mut mei, &mut server.player("Jun").await).await;
    mei.create(json!({})).await;
    mei.send(json!({"type": "resign"})).await;
    mei.finished().await;

    server.restart();
    let (mut mei, jun) = (server.again(&mei).await, server.again(&jun).await);
    assert_eq!(scores(&mut mei).await, json!([["Jun", 1, 0, 0], ["Jun", 1, 1, 1]]));
    let one = record(&mut mei, json!({"room": room})).await["opponents"].clone();
    assert_eq!((one.as_array().unwrap().len(), &one[0]["room"]), (1, &json!(room)));
    let history = mei.ask(json!({"type": "history"}), json!({"type": "history"})).await;
    assert_eq!(history["finished"][2]["opponent_id"], one[0]["opponent_id"]);
    assert_ne!(history["finished"][1]["opponent_id"], one[0]["opponent_id"]);
    assert!(!json!(mei.seen).to_string().contains(jun.welcome["player"]["id"].as_str().unwrap()));
    let mut ada = server.player("Ada").await;
    ada.refused(json!({"type": "record", "room": room}), "not_seated").await;
}

#[tokio::test]
async fn hinted_games_are_counted_apart() {
    let server = server();
    let mei = &mut server.player("Mei").await;
    let own = solve_tiny(mei, false).await + solve_tiny(mei, false).await;
    let helped = solve_tiny(mei, true).await;
    for hinted in [false, false, true] {
        mei.create(json!({"opponent": "bot", "level": "easy", "first": "me"})).await;
        mei.ask(json!({"type": "secret"}), json!({"phase": "playing"})).await;
        if hinted {
            mei.ask(json!({"type": "hint"}), json!({"type": "hint"})).await;
        }
        mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    }
    let expected = json!({
        "opponents": [],
        "bots": [{"level": "easy", "hinted": true, "lost": 1}, {"hinted": false, "lost": 2}],
        "guesses": [
            {"hinted": true, "solved": 1, "mean": f64::from(helped), "optimum": null},
            {"hinted": false, "solved": 2, "mean": f64::from(own) / 2.0},
        ],
    });
    mei.ask(json!({"type": "record"}), expected).await;
}

#[tokio::test]
async fn skill_is_that_of_each_games_review() {
    let server = server();
    let small = json!({"rules": {"length": 2, "symbols": 5}});
    let (mut mei, mut jun, room) = duel_between([&server; 2], ["23", "12"], small).await;
    for (turn, [own, other]) in (1..).zip([["01", "40"], ["01", "40"], ["12", "23"]]) {
        mei.guess(own, turn).await;
        jun.guess(other, turn).await;
    }
    let review = server.get(&format!("/api/games/{room}/review")).await.json();
    for (seat, player) in [&mut mei, &mut jun].into_iter().enumerate() {
        let own = review["guesses"].as_array().unwrap().iter().skip(seat).step_by(2);
        let lost: f64 = own.clone().map(|guess| guess["lost"].as_f64().unwrap()).sum();
        let skill = own.map(|guess| guess["skill"].as_f64().unwrap()).sum::<f64>() / 3.0;
        for _ in 0..2 {
            let told = record(player, json!({"skill": true})).await["skill"][0].take();
            assert!(skill < 0.7 && (told["skill"].as_f64().unwrap() - skill).abs() < 1e-9);
            assert!(lost >= 1.0 && (told["lost"].as_f64().unwrap() - lost).abs() < 1e-9);
        }
    }
}

#[tokio::test]
async fn a_certain_answer_that_was_missed_is_kept_as_a_puzzle() {
    let server = server();
    let (mut mei, mut jun, _) = duel(&server, json!({})).await;
    for (turn, code) in (1..).zip(["1243", "1324", "2134", "4321", "1234"]) {
        mei.guess(code, turn).await;
        jun.guess("9012", turn).await;
    }
    let missed = json!({"rules": {"length": 4}, "puzzle": "1243=2A2B 1324=2A2B 2134=2A2B"});
    let missed = json!({"skill": [{"missed": missed}]});
    for _ in 0..2 {
        mei.ask(json!({"type": "record", "skill": true}), missed.clone()).await;
    }
}

#[tokio::test]
async fn the_mean_stands_beside_the_optimum() {
    let server = server();
    let (mut mei, mut jun, _) = duel(&server, json!({})).await;
    mei.guess("1234", 1).await;
    jun.guess("9012", 1).await;
    let guesses = record(&mut mei, json!({})).await["guesses"][0].clone();
    assert_eq!(guesses["mean"], 1.0);
    assert!((guesses["optimum"].as_f64().unwrap() - 5.213).abs() < 0.001);
}

#[tokio::test]
async fn reviews_are_spread_over_requests() {
    let server = server();
    let mut mei = server.player("Mei").await;
    let mut reviewed = 0;
    while reviewed < 3 {
        reviewed += solve_tiny(&mut mei, false).await - 1;
    }
    for (games, incomplete) in [(2, json!(true)), (3, Value::Null)] {
        let record = record(&mut mei, json!({"skill": true})).await;
        assert_eq!(record["skill"].as_array().unwrap().len(), games);
        assert_eq!(record["incomplete"], incomplete);
    }
}

/// Solves the puzzle of that day after so many wrong guesses.
async fn solve_daily(server: &Server, player: &mut Client, days: i32, misses: usize) -> Value {
    let (ask, race) = (
        json!({"type": "daily", "game": "codes", "date": date(days)}),
        json!({"daily": date(days)}),
    );
    let mut scout = server.racer("Scout").await;
    scout.ask(ask.clone(), race.clone()).await;
    let over = scout.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    let secret = over["solution"].as_str().unwrap();
    let room = player.ask(ask, race).await["room"].clone();
    let wrong: String = secret.chars().rev().collect();
    player.play(room.as_str().unwrap(), 0, &[vec![&*wrong; misses], vec![secret]].concat()).await;
    player.phase("finished").await;
    room
}

#[tokio::test]
async fn a_race_that_nobody_solved_is_won_by_nobody() {
    let server = server();
    for (guess, won) in [("1234", 0), ("0427", 1)] {
        let ([mut host, mut guest], room) = race([&server; 2], json!({})).await;
        guest.play(&room, 0, &[guess]).await;
        let end = json!({"phase": "finished", "lanes": [{}, {"place": 1}]});
        host.ask(json!({"type": "finish"}), end).await;
        guest.ask(json!({"type": "record"}), json!({"races": [{"played": 1, "won": won}]})).await;
    }
}

#[tokio::test]
async fn the_best_race_is_the_best_that_had_no_help() {
    let server = server_with("[rules]\nsymbols = 5");
    let mut mei = server.racer("Mei").await;
    let room = mei.create_race(json!({"seats": 1, "puzzle": "0423"})).await;
    mei.play(&room, 0, &["0423"]).await;
    mei.phase("finished").await;
    let room = mei
        .create_race(json!({"seats": 1, "options": {"rules": {"length": 10, "symbols": 10}}}))
        .await;
    mei.play(&room, 0, &["0123456789"]).await;
    mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    let races = json!([{"solved": 0, "best": null}, {"solved": 1, "best": null}]);
    mei.ask(json!({"type": "record"}), json!({"races": races})).await;
    solve_daily(&server, &mut mei, -3, 3).await;
    let best = solve_daily(&server, &mut mei, -4, 1).await;
    solve_daily(&server, &mut mei, -5, 2).await;
    let results = json!({"game": "codes", "played": 4, "solved": 4, "won": 0, "best": {"room": best, "score": 2}});
    let ask = json!({"type": "record", "skill": true});
    mei.ask(ask, json!({"races": [results], "skill": [{"room": best}, {}]})).await;
}

#[tokio::test]
async fn a_streak_runs_to_the_players_own_today_and_a_late_day_mends_none() {
    let mut server = server();
    let mut mei = server.racer("Mei").await;
    let streak = async |player: &mut Client| {
        record(player, json!({"date": date(0)})).await["streaks"]["codes"].clone()
    };
    for days in [-2, -3, -4, -5] {
        solve_daily(&server, &mut mei, days, 0).await;
    }
    assert_eq!(streak(&mut mei).await, 0);
    // Every attempt moves a day on, and all but the third are taken to have been made on their day.
    stored(
        &mut server,
        "UPDATE attempts SET day = day + 1000, on_time = CASE
             WHEN day = (SELECT min(day) + 1 FROM attempts) THEN 0 ELSE 1 END;
         UPDATE attempts SET day = day - 999",
    );
    let mut mei = server.again(&mei).await;
    assert_eq!(streak(&mut mei).await, 2);
    solve_daily(&server, &mut mei, 0, 0).await;
    assert_eq!(streak(&mut mei).await, 3);
    assert_eq!(record(&mut mei, json!({})).await["streaks"]["codes"], 3);
    stored(
        &mut server,
        "UPDATE attempts SET day = day - 1000; UPDATE attempts SET day = day + 1001",
    );
    let mut mei = server.again(&mei).await;
    assert_eq!(streak(&mut mei).await, 2, "tomorrow's puzzle does not count yet");
    stored(
        &mut server,
        "UPDATE attempts SET day = day - 1000; UPDATE attempts SET day = day + 997",
    );
    let mut mei = server.again(&mei).await;
    assert_eq!(streak(&mut mei).await, 0);
    mei.refused(json!({"type": "record", "date": "today"}), "bad_message").await;
}

#[tokio::test]
async fn a_forgotten_player_leaves_no_record_and_is_on_nobody_elses() {
    let mut server = server();
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    beat(&mut mei, &mut server.player("Ada").await).await;
    beat(&mut mei, &mut jun).await;
    for _ in 0..2 {
        assert_eq!(scores(&mut mei).await, json!([["Jun", 1, 0, 0], ["Ada", 1, 0, 0]]));
        assert_eq!(scores(&mut jun).await, json!([["Mei", 0, 1, 0]]));
    }
    jun.ask(json!({"type": "forget"}), json!({"type": "forgotten"})).await;
    let id = jun.welcome["player"]["id"].as_str().unwrap();
    let traces = format!(
        "SELECT (SELECT count(*) FROM results WHERE line LIKE '%Jun%')
              + (SELECT count(*) FROM record_items WHERE detail LIKE '%Jun%' OR detail LIKE '%Mei%')
              + (SELECT count(*) FROM record_sums WHERE topic LIKE '%{id}%')
              + (SELECT count(*) - 1 FROM recorded)"
    );
    assert_eq!(stored(&mut server, &traces), "0");
    let (mut mei, mut jun) = (server.again(&mei).await, server.again(&jun).await);
    assert_eq!(scores(&mut jun).await, json!([]));
    assert_eq!(scores(&mut mei).await, json!([["Ada", 1, 0, 0]]));
    mei.ask(json!({"type": "history"}), json!({"finished": [{"opponent_erased": true}]})).await;
}

#[tokio::test]
async fn a_purged_game_leaves_the_record() {
    let mut server = server_with("keep_finished_days = 1");
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    let old = beat(&mut mei, &mut jun).await;
    beat(&mut jun, &mut mei).await;
    assert_eq!(scores(&mut mei).await, json!([["Jun", 1, 1, 0]]));
    stored(&mut server, &format!("UPDATE rooms SET finished_at = 1 WHERE code = '{old}'"));
    let mut mei = server.again(&mei).await;
    eventually("one game is left", async || scores(&mut mei).await == json!([["Jun", 0, 1, 0]]))
        .await;
}

#[tokio::test]
async fn a_kept_line_gives_way_to_a_later_change() {
    let server = server();
    let (mut mei, mut jun) = (server.player("Mei").await, server.player("Jun").await);
    beat(&mut mei, &mut jun).await;
    for (request, offered) in [("rematch", json!(true)), ("withdraw_rematch", Value::Null)] {
        record(&mut mei, json!({})).await;
        jun.send(json!({"type": request})).await;
        jun.drain().await;
        let history = mei.ask(json!({"type": "history"}), json!({"type": "history"})).await;
        assert_eq!(history["finished"][0]["rematch_offered"], offered);
    }
}
