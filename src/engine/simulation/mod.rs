//! The engine's tests. They drive it directly, so no test waits for real time.

mod duelist;
mod notifications;
mod racer;
mod rooms;
mod storm;
mod world;

use std::time::Duration;

use serde_json::{Value, json};

use self::world::{World, join};
use super::ConnectionId;
use crate::protocol::Error;
use crate::rooms::RoomId;
use crate::rooms::duel::tests::player;

const MEI: usize = 0;
const JUN: usize = 1;

/// Two players, on one node or on one each, with a database that never fails by itself.
struct Pair {
    world: World,
    connections: [ConnectionId; 2],
}

impl Pair {
    fn on(nodes: usize) -> Self {
        let mut world = World::new(0, nodes, 0.0);
        let connections = [MEI, JUN].map(|who| world.connect(who % nodes, player(who as u8)));
        Self { world, connections }
    }

    /// Ends a connection, and gives its player another on the last node.
    fn reconnect(&mut self, who: usize) {
        self.world.disconnect(self.connections[who], None);
        self.connections[who] = self.world.connect(self.world.nodes() - 1, player(who as u8));
    }

    fn send(&mut self, who: usize, request: Value) {
        self.world.send(self.connections[who], &player(who as u8), &request);
    }

    /// It takes a second.
    fn ask(&mut self, who: usize, request: Value) -> Result<(), Error> {
        self.send(who, request);
        self.wait(1);
        self.outcome(who)
    }

    fn outcome(&mut self, who: usize) -> Result<(), Error> {
        self.world.link(self.connections[who]).outcome.clone().expect("it has been answered")
    }

    fn wait(&mut self, seconds: u64) {
        self.world.wait(Duration::from_secs(seconds));
    }

    /// Takes the messages of one type that have come, and drops the others.
    fn take(&mut self, who: usize, kind: &str) -> Vec<Value> {
        let inbox = &mut self.world.link(self.connections[who]).inbox;
        inbox.drain(..).filter(|message| message["type"] == kind).collect()
    }

    fn latest(&mut self, who: usize, kind: &str) -> Value {
        self.take(who, kind).pop().unwrap_or_else(|| panic!("no {kind} has come"))
    }

    fn open(&mut self, request: Value) -> RoomId {
        self.ask(MEI, request).unwrap();
        let inbox = &self.world.link(self.connections[MEI]).inbox;
        inbox.iter().rev().find_map(|it| it["room"].as_str()).unwrap().parse().unwrap()
    }

    /// Mei is to move, and nobody's secret is among `01`, `02` and `03`.
    fn duel(&mut self, turn_seconds: Option<u32>) -> RoomId {
        let room =
            self.open(json!({"type": "create", "first": "me", "turn_seconds": turn_seconds}));
        self.ask(JUN, join(room)).unwrap();
        for who in [MEI, JUN] {
            self.ask(who, json!({"type": "secret", "code": "34"})).unwrap();
        }
        room
    }
}

fn guess(code: &str) -> Value {
    json!({"type": "guess", "code": code})
}

fn listen() -> Value {
    json!({"type": "history", "live": true})
}
