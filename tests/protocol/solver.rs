use serde_json::json;

use crate::server;
use crate::support::duel;

#[tokio::test]
async fn a_finished_game_is_reviewed_guess_by_guess() {
    let server = server();
    let (mut host, mut guest, room) = duel(&server, json!({})).await;
    let path = format!("/api/games/{room}/review");
    host.guess("1329", 1).await;
    guest.guess("0123", 1).await;
    let early = server.get(&path).await;
    assert_eq!((early.status, &early.json()["code"]), (409, &json!("wrong_phase")));
    host.guess("1234", 2).await;
    guest.guess("0456", 2).await;

    let review = server.get(&path).await.json();
    let column = |key: &str| json!(Vec::from_iter((0..3).map(|row| &review["guesses"][row][key])));
    assert_eq!(column("seat"), json!([0, 1, 0]));
    assert_eq!(column("before"), json!([5040, 5040, 216]));
    assert_eq!(column("after"), json!([216, 360, 1]));
    assert_eq!(
        (&column("lost")[0], &column("lost_exact")),
        (&json!(0.0), &json!([true, true, true]))
    );
    assert_eq!(review["guesses"][3]["ruled_out_by"], 1);
}

#[tokio::test]
async fn solving_counts_the_secrets_left_or_names_the_clues_at_fault() {
    let server = server();
    let solve = async |body| {
        let response = server.post("/api/solve", body).await;
        (response.status, response.json())
    };
    let clue = |code, a, b| json!({"code": code, "a": a, "b": b});
    let (status, advice) = solve(json!({"clues": [clue("1 2 3 4", 1, 2)]})).await;
    assert_eq!((status, &advice["remaining"], &advice["exact"]), (200, &json!(216), &json!(true)));

    assert!(advice.get("steps").is_none() && advice.get("fits").is_none());

    let clues = json!([clue("1234", 2, 2), clue("1256", 2, 0)]);
    let (_, solved) = solve(json!({"clues": clues, "steps": true, "language": "zh-Hans"})).await;
    assert_eq!((&solved["remaining"], &solved["fits"]), (&json!(1), &json!(["1243"])));
    let step = &solved["steps"][0];
    assert_eq!((&step["technique"], &step["clues"]), (&json!("all_present"), &json!([0])));
    assert_eq!(step["facts"][0], json!({"symbol": "1", "holds": true}));
    assert!(step["reason"].as_str().unwrap().starts_with("第 1 次猜测"));

    for (clues, conflict) in [
        (json!([clue("0123", 0, 0), clue("4589", 0, 2), clue("4567", 0, 0)]), json!([0, 2])),
        (json!([clue("0123", 0, 0), clue("4567", 3, 1)]), json!([1])),
    ] {
        let (status, error) = solve(json!({"clues": clues})).await;
        assert_eq!(
            (status, &error["code"], &error["conflict"]),
            (422, &json!("contradiction"), &conflict)
        );
    }
    for (body, code) in [
        (json!({"clues": [clue("1123", 0, 0)]}), "invalid_code"),
        (json!({"rules": {"digits": 4}}), "invalid_rules"),
        (json!({"clues": vec![clue("0123", 0, 0); 101]}), "bad_message"),
        (json!("1234"), "bad_message"),
    ] {
        let (status, error) = solve(body).await;
        assert_eq!((status, &error["type"], &error["code"]), (400, &json!("error"), &json!(code)));
    }
}
