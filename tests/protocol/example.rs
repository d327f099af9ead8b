#[allow(dead_code, reason = "its main reads the command line")]
#[path = "../../examples/client.rs"]
mod client;

#[tokio::test]
async fn the_client_in_the_docs_plays_a_game_to_the_end() {
    let server = crate::server();
    let result = client::play(&format!("ws://{}/ws", server.address)).await.unwrap();
    assert!(result["reason"] == "solved" || result["reason"] == "both_solved", "{result}");
}

#[test]
fn the_docs_show_that_very_client() {
    let lines = |text: &str| text.replace('\r', "");
    let (docs, source) =
        (include_str!("../../docs/protocol.md"), include_str!("../../examples/client.rs"));
    assert!(lines(docs).contains(&lines(source)));
}
