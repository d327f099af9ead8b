//! RFC 6455's corners, in raw bytes.

use serde_json::json;
use tokio::io::AsyncWriteExt;

use crate::support::{Client, Server};

const TEXT: u8 = 0x1;
const CONTINUATION: u8 = 0x0;
const CLOSE: u8 = 0x8;
const PING: u8 = 0x9;
const FINAL: u8 = 0x80;

/// A client's frame, with a mask of zeros.
fn frame(first_byte: u8, payload: &[u8]) -> Vec<u8> {
    let length = match payload.len() {
        short @ 0..126 => vec![0x80 | short as u8],
        long => [&[0x80 | 126][..], &(long as u16).to_be_bytes()].concat(),
    };
    [&[first_byte][..], &length, &[0; 4], payload].concat()
}

async fn after(server: &Server, frames: &[Vec<u8>]) -> Client {
    let mut client = server.player("Mei").await;
    client.socket.get_mut().write_all(&frames.concat()).await.unwrap();
    client
}

#[tokio::test]
async fn a_message_may_be_split_anywhere_with_pings_between() {
    use futures_util::StreamExt;
    let server = Server::start();
    let text = r#"{"type":"hello","name":"美"}"#.as_bytes();
    let (start, end) = text.split_at(text.len() - 3);
    let frames = [
        frame(TEXT, start),
        frame(FINAL | PING, b"there?"),
        frame(CONTINUATION, b""),
        frame(FINAL, end),
    ];
    let mut client = after(&server, &frames).await;
    let first_two =
        [client.socket.next().await, client.socket.next().await].map(|it| it.unwrap().unwrap());
    assert!(first_two.iter().any(|it| it.is_pong() && it.clone().into_data() == "there?"));
    assert!(first_two.iter().any(|it| it.is_text() && it.to_text().unwrap().contains("美")));
}

#[tokio::test]
async fn each_way_to_end_a_connection_gets_its_close_code() {
    let server = Server::start();
    let half = [b' '; 2049];
    for (frames, code) in [
        (vec![frame(FINAL | CLOSE, &1000u16.to_be_bytes())], 1000),
        (vec![frame(FINAL | CLOSE, &4321u16.to_be_bytes())], 4321),
        (vec![frame(FINAL | CLOSE, &1005u16.to_be_bytes())], 1002),
        (vec![frame(FINAL | CLOSE, b"x")], 1002),
        (vec![frame(FINAL | TEXT, b"\"\xFF\"")], 1007),
        (vec![frame(TEXT, b"\xE7"), frame(FINAL, b"a")], 1007),
        (vec![frame(FINAL | TEXT, &[b' '; 4097])], 1009),
        (vec![frame(FINAL | TEXT, &[b' '; 60_000])], 1009),
        (vec![frame(TEXT, &half), frame(FINAL, &half)], 1009),
        (vec![vec![FINAL | TEXT, 2, b'{', b'}']], 1002),
        (vec![frame(FINAL | 0x40 | TEXT, b"{}")], 1002),
        (vec![frame(FINAL | 0x3, b"")], 1002),
        (vec![frame(FINAL, b"{}")], 1002),
        (vec![frame(TEXT, b"{"), frame(FINAL | TEXT, b"}")], 1002),
        (vec![frame(PING, b"")], 1002),
        (vec![frame(FINAL | PING, &[0; 126])], 1002),
    ] {
        assert_eq!(
            after(&server, &frames).await.closed().await,
            Some(code),
            "{:x?}",
            &frames[0][..2]
        );
    }
}

#[tokio::test]
async fn a_message_of_exactly_the_limit_is_read() {
    let server = Server::start();
    let padded = format!("{:4096}", r#"{"type":"ping"}"#);
    after(&server, &[frame(FINAL | TEXT, padded.as_bytes())])
        .await
        .expect(json!({"type": "pong"}))
        .await;
}
