#[allow(dead_code, reason = "its main reads the command line")]
#[path = "../../examples/client.rs"]
mod client;

#[tokio::test]
async fn the_example_client_plays_a_game_to_the_end() {
    let server = crate::server();
    let result = client::play(&format!("ws://{}/ws", server.address)).await.unwrap();
    assert!(result["reason"] == "solved" || result["reason"] == "both_solved", "{result}");
}

#[test]
#[ignore = "needs Python with websockets 13 or later"]
fn the_python_bot_plays_a_duel_and_a_race() {
    let server = crate::server();
    let bot = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py");
    let url = format!("ws://{}/ws", server.address);
    let ran = std::process::Command::new("python3").args(["-B", bot, &url]).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let said = String::from_utf8(ran.stdout).unwrap();
    let (duel, race) = said.split_once('\n').unwrap();
    assert!(duel.contains("solved"), "{duel}");
    assert!(race.contains(r#""solved": true"#) && race.contains(r#""program": true"#), "{race}");
}
