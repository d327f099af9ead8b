use serde_json::{Value, json};

use super::{Client, Server};

impl Server {
    /// A new player.
    pub async fn racer(&self, name: &str) -> Client {
        self.player(name).await
    }
}

impl Client {
    /// Opens a race of `codes` with these keys, and returns its code.
    pub async fn create_race(&mut self, mut keys: Value) -> String {
        (keys["type"], keys["game"]) = ("create_race".into(), "codes".into());
        let known = self.seen.last().map(|message| message["room"].clone());
        self.send(keys).await;
        loop {
            let room = self.expect(json!({"type": "race"})).await["room"].clone();
            if Some(&room) != known.as_ref() {
                return room.as_str().unwrap().to_owned();
            }
        }
    }

    pub async fn join_race(&mut self, room: &str) -> Value {
        self.ask(json!({"type": "join", "room": room}), json!({"type": "race", "room": room})).await
    }

    /// Makes moves after the lane's first `from`, and returns their `played`.
    pub async fn play(&mut self, room: &str, from: usize, moves: &[&str]) -> Value {
        let request = json!({"type": "play", "room": room, "from": from, "moves": moves});
        self.ask(request, json!({"type": "played", "moves": from + moves.len()})).await
    }

    /// Reads up to the race in this phase.
    pub async fn phase(&mut self, phase: &str) -> Value {
        self.expect(json!({"type": "race", "phase": phase})).await
    }
}

/// P0, P1 and so on in play after the secret 0427, each on the server in their place. P0 hosts.
pub async fn race<const N: usize>(servers: [&Server; N], mut keys: Value) -> ([Client; N], String) {
    let mut racers = Vec::new();
    for (lane, server) in servers.iter().enumerate() {
        racers.push(server.racer(&format!("P{lane}")).await);
    }
    keys["puzzle"] = "0427".into();
    let room = racers[0].create_race(keys).await;
    for guest in &mut racers[1..] {
        guest.join_race(&room).await;
    }
    racers[0].send(json!({"type": "start"})).await;
    for racer in &mut racers {
        racer.phase("playing").await;
    }
    (racers.try_into().ok().unwrap(), room)
}
