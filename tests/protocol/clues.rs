use bullpen::puzzles::Grade;
use bullpen::puzzles::clues::Puzzle;
use bullpen::rules::Rules;
use serde_json::{Value, json};

use crate::server;

const LOCK: &str = "682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B";
/// Its code is 213.
const SWAP: &str = "123=1A2B\n132=0A3B\n413=2A0B";

fn create(mut keys: Value) -> Value {
    (keys["type"], keys["game"]) = ("create_race".into(), "clues".into());
    keys
}

#[tokio::test]
async fn a_code_ends_its_puzzle_right_or_wrong_and_the_most_solved_win() {
    let server = server();
    let (mut one, mut two) = (server.racer("Mei").await, server.racer("Jun").await);
    let options = json!({"options": {"grade": "easy", "puzzles": 2, "rules": {"length": 3}}});
    let race = one.ask(create(json!({"puzzle": format!("{LOCK}\n{SWAP}")})), options).await;
    let room = race["room"].as_str().unwrap();
    two.join_race(room).await;
    one.send(json!({"type": "start"})).await;
    let board = one.phase("playing").await["board"].take();
    assert_eq!((&board["puzzle"], &board["puzzles"]), (&json!(0), &json!(2)));
    assert_eq!(board["clues"][0], json!({"code": "682", "a": 1, "b": 0}));

    let illegal = json!({"type": "play", "room": room, "from": 0, "moves": ["0422"]});
    one.ask(illegal, json!({"code": "invalid_move", "reason": "wrong_length"})).await;
    let played = two.play(room, 0, &["052"]).await;
    assert_eq!(
        (&played["board"]["puzzle"], &played["board"]["past"][0]["right"]),
        (&json!(1), &json!(false))
    );
    one.play(room, 0, &["０ ４ ２", "213"]).await;
    assert!(!json!(two.seen).to_string().contains("\"042"), "a code was given away");

    two.play(room, 1, &["Skip"]).await;
    let lanes = json!([{"place": 1, "score": 2, "solved": true}, {"place": 2, "score": 0}]);
    let end = one.expect(json!({"phase": "finished", "lanes": lanes})).await;
    assert_eq!(end["solution"], "042; 213");
}

#[tokio::test]
async fn practice_deals_puzzles_of_the_grade_and_hints_explain_them() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    mei.send(create(json!({"seats": 1, "options": {"grade": "hard"}}))).await;
    let race = mei.phase("playing").await;
    let (room, mut board) = (race["room"].as_str().unwrap(), race["board"].clone());
    for made in 0..3 {
        let written =
            |it: &Value| format!("{}={} {} ", it["code"].as_str().unwrap(), it["a"], it["b"]);
        let text: String = board["clues"].as_array().unwrap().iter().map(written).collect();
        let puzzle = Puzzle::read(&text, Rules::CLASSIC).unwrap();
        assert_eq!(puzzle.grade(), Grade::Hard);
        let solution = json!({"type": "race_hint", "move": puzzle.solution()});
        let hint = mei.ask(json!({"type": "hint", "room": room}), solution).await;
        assert!(hint["why"]["steps"][0]["reason"].is_string());
        board = mei.play(room, made, &[hint["move"].as_str().unwrap()]).await["board"].take();
    }
    mei.expect(json!({"phase": "finished", "lanes": [{"solved": true, "score": 3}]})).await;
}

#[tokio::test]
async fn a_race_that_cannot_be_held_is_refused_with_the_cause() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    for (keys, reason) in [
        (json!({"puzzle": format!("{LOCK}; 682=1A0B")}), "several_codes"),
        (json!({"puzzle": format!("{LOCK} 042=0A0B")}), "no_code"),
        (json!({"puzzle": format!("{LOCK}; 1234=0A0B")}), "clues"),
        (json!({"puzzle": "682"}), "clues"),
        (json!({"puzzle": " ; "}), "puzzles"),
        (json!({"options": {"puzzles": 21}}), "options"),
        (json!({"options": {"rules": {"length": 6}}}), "options"),
    ] {
        mei.ask(create(keys), json!({"code": "invalid_rules", "reason": reason})).await;
    }
}

#[tokio::test]
async fn rules_that_lack_a_grade_state_the_one_that_was_dealt() {
    let server = server();
    let mut mei = server.racer("Mei").await;
    let options = json!({"grade": "expert", "rules": {"length": 2, "symbols": 2}});
    let dealt = json!({"phase": "playing", "options": {"grade": "easy"}});
    mei.ask(create(json!({"options": options, "seats": 1})), dealt).await;
}
