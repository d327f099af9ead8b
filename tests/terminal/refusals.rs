use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::net::TcpListener;
use tokio_tungstenite::accept_async;

use crate::machine::{Machine, link, url};
use crate::support::{Server, duel};

#[tokio::test]
async fn what_cannot_be_played_gets_one_sentence_and_a_failing_status() {
    let (server, mut stopped, machine) = (Server::start(), Server::start(), Machine::new());
    stopped.kill();
    let (_mei, _jun, full) = duel(&server, json!({})).await;
    let cases: [(&[&str], i32, &str); 8] = [
        (&["--server", &url(&stopped)], 1, "No server answers at"),
        (&["--server", &link(&server, "nothing/here")], 1, "404"),
        (&["--server", "ftp://127.0.0.1"], 2, "address looks like"),
        (&[&url(&server)], 2, "neither an invite link nor a room code"),
        (&[&link(&server, "K7QX2M")], 2, "There is no room with this code."),
        (&[&link(&server, &full)], 1, "--watch"),
        (&["--solo", "--length", "11"], 2, "length must be 2 to 10"),
        (&["--solo", "--name", "\x1b[31m"], 2, "no control characters"),
    ];
    for (arguments, status, cause) in cases {
        let ended = machine.run(arguments, "").await;
        assert!(ended.err.contains(cause), "{ended:?}");
        assert_eq!((ended.status, ended.err.lines().count(), &*ended.out), (status, 1, ""));
    }
}

#[tokio::test]
async fn a_server_can_neither_steer_the_terminal_nor_swap_a_secret_unnoticed() {
    let server = Server::start();
    let (mut mei, _jun, room) = duel(&server, json!({})).await;
    let mut playing = mei.join(&room).await;
    let mut finished = mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    let hostile = "\x1b]0;title\x07\u{9b}2J\r\nYou won!";
    playing["seats"][1]["name"] = hostile.into();
    // Sound in itself, but not what was promised during play.
    finished["seats"][1] = finished["seats"][0].clone();
    let error = json!({"type": "error", "code": "of_a_later_server", "message": hostile});
    let script = [mei.welcome.clone(), playing, json!({"type": "novel"}), error, finished];

    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let machine = Machine::new();
    let mut game = machine.start(&[&room, "--server", &listener.local_addr().unwrap().to_string()]);
    let mut socket = accept_async(listener.accept().await.unwrap().0).await.unwrap();
    socket.next().await.unwrap().unwrap();
    for message in script {
        socket.send(message.to_string().into()).await.unwrap();
    }
    game.sees("Warning: a secret does not match").await;
    let ended = game.end().await;
    ended.printed(&["Mei vs \u{FFFD}]0;title", "The server refused: \u{FFFD}]0;title"]);
    assert!(ended.after("You won!").is_empty());
}
