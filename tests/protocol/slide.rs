use bullpen::puzzles::slide::Board;
use serde_json::{Value, json};

use crate::server;

fn create(mut keys: Value) -> Value {
    (keys["type"], keys["game"]) = ("create_race".into(), "slide".into());
    keys
}

#[tokio::test]
async fn whole_rows_slide_and_the_unsolved_follow_by_tiles_in_place() {
    let server = server();
    let (mut one, mut two) = (server.racer("Mei").await, server.racer("Jun").await);
    let opened = json!({"type": "race", "options": {"size": 3}, "board": null});
    let race = one.ask(create(json!({"puzzle": "1 2 3/0 5 6/4 7 8"})), opened).await;
    let room = race["room"].as_str().unwrap();
    let mut three = server.racer("Ada").await;
    two.join_race(room).await;
    three.join_race(room).await;
    one.send(json!({"type": "start"})).await;
    let board = one.phase("playing").await["board"].take();
    assert_eq!(board, json!({"size": 3, "tiles": [1, 2, 3, 0, 5, 6, 4, 7, 8]}));

    for (tile, reason) in [("2", "tile_blocked"), ("0", "no_such_tile"), ("up", "no_such_tile")] {
        let play = json!({"type": "play", "room": room, "from": 0, "moves": [tile]});
        assert_eq!(one.refused(play, "invalid_move").await["reason"], reason);
    }
    let played = two.play(room, 0, &["４", " 8"]).await;
    assert_eq!(played["board"]["tiles"], json!([1, 2, 3, 4, 5, 6, 7, 8, 0]));
    three.play(room, 0, &["4"]).await;
    let lanes =
        [(5, 3), (8, 1), (6, 2)].map(|(score, place)| json!({"score": score, "place": place}));
    let end = json!({"phase": "finished", "solution": "4 7 8", "lanes": lanes});
    one.ask(json!({"type": "finish"}), end).await;
}

#[tokio::test]
async fn hints_solve_a_dealt_board_and_so_does_its_solution() {
    let server = server();
    let mut player = server.racer("Mei").await;
    let playing = json!({"phase": "playing", "options": {"size": 4}});
    let race = player.ask(create(json!({"seats": 1})), playing).await;
    let room = race["room"].as_str().unwrap();
    let (mut board, mut made) = (race["board"].clone(), 0);
    while board["tiles"] != json!([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]) {
        let hint = player.ask(json!({"type": "hint"}), json!({"type": "race_hint"})).await;
        board = player.play(room, made, &[hint["move"].as_str().unwrap()]).await["board"].take();
        made += 1;
        assert!(made < 120);
    }
    let end = player.phase("finished").await;
    let mut board: Board = end["puzzle"].as_str().unwrap().parse().unwrap();
    assert_eq!(json!(board.tiles()), race["board"]["tiles"]);
    for tile in end["solution"].as_str().unwrap().split(' ') {
        board.slide(tile.parse().unwrap()).unwrap();
    }
    assert!(board.is_solved());
}

#[tokio::test]
async fn a_board_that_cannot_be_raced_is_refused_with_the_cause() {
    let server = server();
    let mut host = server.racer("Mei").await;
    for (keys, reason, facts) in [
        (json!({"puzzle": "2 1 3 4 5 6 7 8 0"}), "tiles_unsolvable", Value::Null),
        (json!({"puzzle": "1 2 3 4 5 6 7 8 0"}), "tiles_in_order", Value::Null),
        (json!({"puzzle": "1 2 3 4 5 5 7 8 0"}), "tile_doubled", json!({"tile": 5})),
        (json!({"puzzle": "1 2 3 4 5 7 8 0"}), "tile_missing", json!({"tile": 6})),
        (json!({"options": {"size": 6}}), "options", Value::Null),
    ] {
        let error = host.refused(create(keys), "invalid_rules").await;
        assert_eq!((&error["reason"], &error["facts"]), (&json!(reason), &facts));
    }
}

#[tokio::test]
async fn the_solver_route_gives_the_shortest_solution_or_says_that_there_is_none() {
    let server = server();
    let solve =
        async |puzzle: &str| server.post("/api/solve/slide", json!({"puzzle": puzzle})).await;
    for _ in 0..2 {
        let found = solve("0 8 7/6 5 4/3 2 1").await.json();
        assert_eq!(
            (found["moves"].as_array().unwrap().len(), &found["optimal"]),
            (28, &json!(true))
        );
    }
    assert_eq!(solve("2 1 3 4 5 6 7 8 0").await.json()["solvable"], false);
    for text in ["3\r\n1,2,3\r\n4,,6\r\n7,5,8", "1\t1 2 3 4 0 6 7 5 8"] {
        assert_eq!(solve(text).await.json()["moves"], json!([5, 8]), "{text}");
    }
    for (text, reason) in
        [("1 2 3", "tile_count"), ("1 2 3\n4 0 6", "rows"), ("123406758\n123406758", "several")]
    {
        let refusal = solve(text).await;
        assert_eq!((refusal.status, &refusal.json()["reason"]), (400, &json!(reason)));
    }
}
