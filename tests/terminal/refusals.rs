use std::time::Instant;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::{WebSocketStream, accept_async};

use crate::machine::{Machine, Terminal, link, url};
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
    // Between friends the client would wait for their all-time score.
    finished["kind"] = "stranger".into();
    let honest = finished.clone();
    let hostile = "\x1b]0;title\x07\u{9b}2J\r\nYou won!";
    playing["seats"][1]["name"] = hostile.into();
    // Sound in itself, but not what was promised during play.
    finished["seats"][1] = finished["seats"][0].clone();
    let error = json!({"type": "error", "code": "of_a_later_server", "message": hostile});

    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let machine = Machine::new();
    let arguments = [&room, "--server", &listener.local_addr().unwrap().to_string()];
    let serve = async |script: &[&Value]| {
        let game = machine.start(&arguments);
        let mut socket = accept_async(listener.accept().await.unwrap().0).await.unwrap();
        socket.next().await.unwrap().unwrap();
        for message in [&mei.welcome].iter().chain(script) {
            socket.send(message.to_string().into()).await.unwrap();
        }
        (game, socket)
    };
    let (mut game, _socket) =
        serve(&[&playing, &json!({"type": "novel"}), &error, &finished]).await;
    game.sees("Warning: a secret does not match").await;
    let ended = game.end().await;
    ended.printed(&["Mei vs \u{FFFD}]0;title", "The server refused: \u{FFFD}]0;title"]);
    assert!(ended.after("You won!").is_empty());

    for later in [&finished, &finished, &honest] {
        let (game, _socket) = serve(&[later]).await;
        game.end().await.printed(&["Warning: a secret does not match"]);
    }
}

#[tokio::test]
async fn a_proxy_that_drops_the_upgrade_header_is_named_as_the_cause() {
    let (server, proxy) = (Server::start(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (address, upstream) = (proxy.local_addr().unwrap().to_string(), server.address.clone());
    tokio::spawn(async move {
        let (mut near, mut request) = (proxy.accept().await.unwrap().0, Vec::new());
        while !request.ends_with(b"\r\n\r\n") {
            request.push(near.read_u8().await.unwrap());
        }
        let request = String::from_utf8(request).unwrap();
        let kept =
            request.split_inclusive('\n').filter(|it| !it.to_lowercase().contains("upgrade"));
        let mut far = TcpStream::connect(upstream).await.unwrap();
        far.write_all(kept.collect::<String>().as_bytes()).await.unwrap();
        let _ = copy_bidirectional(&mut near, &mut far).await;
    });
    let ended = Machine::new().run(&["--server", &address], "").await;
    assert!(
        ended.status == 1 && ended.err.contains("does not pass the Upgrade header"),
        "{ended:?}"
    );
}

/// Runs a client against a server of the test's own, which has welcomed it.
async fn with_mock(
    welcome: &Value,
    arguments: &[&str],
) -> (Machine, Terminal, WebSocketStream<TcpStream>) {
    let (listener, machine) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Machine::new());
    let address = listener.local_addr().unwrap().to_string();
    let terminal = machine.start(&[arguments, &["--server", &address]].concat());
    let mut socket = accept_async(listener.accept().await.unwrap().0).await.unwrap();
    answer(&mut socket, welcome).await;
    (machine, terminal, socket)
}

/// Returns the request that it has answered.
async fn answer(socket: &mut WebSocketStream<TcpStream>, message: &Value) -> Value {
    let request = socket.next().await.unwrap().unwrap();
    socket.send(message.to_string().into()).await.unwrap();
    serde_json::from_str(request.to_text().unwrap()).unwrap()
}

#[tokio::test]
async fn an_expired_invitation_says_so_and_offers_its_owner_and_its_guest_a_way_on() {
    let server = Server::start();
    let mut mei = server.player("Mei").await;
    let room = mei.create(json!({"turn_seconds": 600})).await;
    let waiting = mei.join(&room).await;
    let mut expired = mei.ask(json!({"type": "resign"}), json!({"phase": "finished"})).await;
    expired["result"]["reason"] = "abandoned".into();

    let (_home, mut owner, mut socket) = with_mock(&mei.welcome, &[&room]).await;
    answer(&mut socket, &expired).await;
    owner.sees("This invitation has expired").await;
    owner.sees("Type /rematch for a new invitation").await;
    owner.type_in("/rematch\n").await;
    let request = answer(&mut socket, &waiting).await;
    assert_eq!((&request["type"], &request["turn_seconds"]), (&json!("create"), &json!(600)));

    expired["you"] = Value::Null;
    let (_home, guest, mut socket) = with_mock(&mei.welcome, &[&room]).await;
    answer(&mut socket, &expired).await;
    let ended = guest.end().await;
    assert!(
        ended.err.contains("has expired. To start a game of your own: bullpen play"),
        "{ended:?}"
    );
    assert!(ended.err.trim_end().ends_with("--friend") && ended.status == 1, "{ended:?}");
}

#[tokio::test]
async fn a_rate_limit_is_waited_out_for_as_long_as_the_server_says() {
    let server = Server::start();
    let mei = server.player("Mei").await;
    let limited = json!({"type": "error", "code": "rate_limited", "retry_ms": 2100, "message": ""});
    let (_home, mut game, mut socket) = with_mock(&mei.welcome, &["--solo"]).await;
    let since = Instant::now();
    let first = answer(&mut socket, &limited).await;
    game.sees("Trying again in 0:03").await;
    assert_eq!(answer(&mut socket, &limited).await, first);
    assert!(since.elapsed().as_millis() >= 2100);
}
