//! Plays the bot, always guessing the lowest code that fits the clues so far.

use bullpen::rules::{Code, Rules};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};

/// Plays one game, and returns its result.
pub async fn play(url: &str) -> anyhow::Result<Value> {
    let (mut socket, _) = tokio_tungstenite::connect_async(url).await?;
    for request in [
        json!({"type": "hello", "name": "Example"}),
        json!({"type": "create", "opponent": "bot", "rules": Rules::CLASSIC}),
        json!({"type": "secret"}),
    ] {
        socket.send(request.to_string().into()).await?;
    }

    let mut fitting: Vec<Code> = Rules::CLASSIC.codes().collect();
    let mut turn = 1;
    while let Some(frame) = socket.next().await.transpose()? {
        let Ok(message) = serde_json::from_slice::<Value>(&frame.into_data()) else { continue };
        match message["type"].as_str() {
            Some("error") => anyhow::bail!("{}", message["message"]),
            Some("room") if message["phase"] == "finished" => return Ok(message["result"].clone()),
            Some("guessed") if message["seat"] == 0 => {
                let guess = fitting[0];
                println!("{guess} {}A{}B", message["a"], message["b"]);
                fitting.retain(|&secret| {
                    let feedback = guess.score(secret);
                    message["a"] == feedback.a && message["b"] == feedback.b
                });
                turn += 1;
            }
            _ => {}
        }
        if message["next"] == 0 {
            let guess = json!({"type": "guess", "code": fitting[0], "turn": turn});
            socket.send(guess.to_string().into()).await?;
        }
    }
    anyhow::bail!("the server closed the connection")
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let url = std::env::args().nth(1).unwrap_or("ws://127.0.0.1:8080/ws".into());
    println!("{}", play(&url).await?);
    Ok(())
}
