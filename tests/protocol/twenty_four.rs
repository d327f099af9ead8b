use std::collections::HashSet;

use bullpen::puzzles::Grade;
use bullpen::puzzles::twenty_four::Hand;
use serde_json::{Value, json};

use crate::server;

fn create(mut keys: Value) -> Value {
    (keys["type"], keys["game"]) = ("create_race".into(), "24".into());
    keys
}

#[tokio::test]
async fn the_most_hands_win_and_a_late_skip_costs_no_place() {
    let server = server();
    let (mut one, mut two) = (server.racer("Mei").await, server.racer("Jun").await);
    let options = json!({"options": {"grade": "expert", "hands": 2, "highest": 13}});
    let race = one.ask(create(json!({"puzzle": "3 3 8 8；a,2,j,k;"})), options).await;
    let room = race["room"].as_str().unwrap();
    two.join_race(room).await;
    one.send(json!({"type": "start"})).await;
    let board = json!({"hand": 0, "hands": 2, "cards": [3, 3, 8, 8]});
    assert_eq!(one.phase("playing").await["board"], board);

    let wrong = json!({"type": "play", "room": room, "from": 0, "moves": ["3*8"]});
    let why = json!({"code": "invalid_move", "reason": "unused", "facts": {"detail": "3, 8"}});
    one.ask(wrong, why).await;
    let misstated = json!({"type": "play", "room": room, "from": 0, "moves": ["8÷(3−8÷3)=25"]});
    one.ask(misstated, json!({"reason": "misstated", "facts": {"detail": "24"}})).await;
    let played = one.play(room, 0, &["８ ÷ [3 − 8/3] = 24"]).await;
    assert_eq!(played["board"]["past"], json!([{"cards": [3, 3, 8, 8], "answer": "8/(3-8/3)"}]));
    two.play(room, 0, &[" Skip", "(J+K)(2-A)"]).await;
    assert!(!json!(two.seen).to_string().contains("8/3"), "a skip gave a solution away");

    one.play(room, 1, &["skip"]).await;
    let lanes = json!([{"place": 1, "score": 1}, {"place": 2, "score": 1}]);
    let end = one.expect(json!({"phase": "finished", "lanes": lanes})).await;
    assert_eq!(end["puzzle"], "3 3 8 8; 1 2 11 13");
    assert!(end["solution"].as_str().unwrap().starts_with("8/(3-8/3); "));
}

#[tokio::test]
async fn practice_deals_different_hands_of_the_grade_and_hints_solve_them() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    let options = json!({"grade": "expert", "hands": 20, "highest": 10});
    mei.send(create(json!({"seats": 1, "options": options}))).await;
    let race = mei.phase("playing").await;
    let (room, mut board) = (race["room"].as_str().unwrap(), race["board"].clone());
    let mut seen = HashSet::new();
    for made in 0..20 {
        let mut cards: Vec<u32> = serde_json::from_value(board["cards"].clone()).unwrap();
        cards.sort();
        assert_eq!(Hand::new(&cards).unwrap().difficulty().unwrap().grade, Grade::Expert);
        assert!(cards[3] <= 10 && seen.insert(cards));
        let hint =
            mei.ask(json!({"type": "hint", "room": room}), json!({"type": "race_hint"})).await;
        assert!(hint["why"]["steps"][2].as_str().unwrap().ends_with("= 24"));
        board = mei.play(room, made, &[hint["move"].as_str().unwrap()]).await["board"].take();
    }
    mei.expect(json!({"phase": "finished", "lanes": [{"solved": true, "score": 20}]})).await;
}

#[tokio::test]
async fn a_race_that_cannot_be_held_is_refused_with_the_cause() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    for (keys, reason) in [
        (json!({"puzzle": "1 2 3 4; 1 1 1 2"}), "unsolvable"),
        (json!({"puzzle": "4 6"}), "cards"),
        (json!({"puzzle": "1 2 3 x"}), "cards"),
        (json!({"puzzle": " ; "}), "hands"),
        (json!({"puzzle": "1 2 3 4;".repeat(21)}), "hands"),
        (json!({"options": {"hands": 0}}), "options"),
        (json!({"options": {"highest": 12}}), "options"),
    ] {
        mei.ask(create(keys), json!({"code": "invalid_rules", "reason": reason})).await;
    }
}

#[tokio::test]
async fn the_solver_route_takes_a_target_and_up_to_five_cards() {
    let server = server();
    let ask = async |body: Value| server.post("/api/solve/24", body).await.json();
    let found = ask(json!({"puzzle": "3388"})).await;
    assert_eq!((&found["solutions"], &found["grade"]), (&json!(["8/(3-8/3)"]), &json!("expert")));
    let found = ask(json!({"puzzle": "1 1 5 8", "options": {"target": 10}})).await;
    assert_eq!((&found["solutions"], &found["grade"]), (&json!(["8/(1-1/5)"]), &Value::Null));
    assert!(ask(json!({"puzzle": "1 2 3 4 5 6"})).await.to_string().contains("up to 5 cards"));
    for listed in ["7) 1 1 1 3", "7,1 1 1 3", "1;1;1;3"] {
        assert_eq!(ask(json!({"puzzle": listed})).await["cards"], json!([1, 1, 1, 3]));
    }
    assert_eq!(ask(json!({"puzzle": "3,,8,8"})).await["reason"], "empty_field");
    assert_eq!(ask(json!({"puzzle": "3 3\n8 8"})).await["reason"], "several");
}
