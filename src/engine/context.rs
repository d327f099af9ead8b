//! What a room or the queue may use of the rest of the engine.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use rand::rngs::StdRng;

use super::connections::{Connections, Place};
use super::room::Job;
use super::{
    Action, Answer, ConnectionId, FirstChange, Intent, Now, Output, Payer, Push, ReplyId, Text,
    WriteId,
};
use crate::protocol::{Error, Message};
use crate::rooms::{Notice, PlayerId, RoomId};
use crate::rules::Rules;
use crate::store::Write;

#[derive(Clone, Copy)]
pub struct Settings {
    /// What a request's rules are changes to.
    pub rules: Rules,
    pub grace: Duration,
    pub watchers_per_room: usize,
    pub connections_per_seat: usize,
    /// Whether other nodes may write to the same database.
    pub is_clustered: bool,
}

#[derive(Clone, Default)]
pub struct Meters {
    pub rooms: Gauge,
    pub guesses: Counter,
    pub moves: Counter,
}

pub struct Context {
    pub now: Now,
    pub settings: Settings,
    pub meters: Meters,
    pub rng: StdRng,
    pub connections: Connections,
    pub outputs: VecDeque<Output>,
    pub errands: VecDeque<Errand>,
    /// New rooms whose first entries are being stored, by number.
    pub openings: HashMap<u64, Opening>,
    openings_begun: u64,
}

/// Work for another part of the engine, which is done before [`handle`](super::Engine::handle)
/// returns.
pub enum Errand {
    Post(RoomId, Job),
    /// What the connection was doing is done.
    Done(ConnectionId, Result<Answer, Error>),
    SendOn {
        connection: ConnectionId,
        from: Place,
        room: RoomId,
        intent: Intent,
    },
    Unfollow(ConnectionId, RoomId),
    Withdraw(ConnectionId),
    /// A rematch has been stored.
    Opened(FirstChange, Payer),
}

/// Who waits for a job's outcome.
#[derive(Clone, Copy)]
pub enum Asker {
    Connection(ConnectionId),
    Server(ReplyId),
    Nobody,
}

pub struct Opening {
    pub change: FirstChange,
    pub opener: Opener,
    pub payer: Payer,
}

pub enum Opener {
    /// With what it asked for, to be tried again if the code is taken.
    Connection(ConnectionId, Action),
    Server(ReplyId),
    /// With the tickets that the room is for.
    Queue(Vec<i64>),
}

impl Context {
    pub fn new(settings: Settings, meters: Meters, rng: StdRng, now: Now) -> Self {
        let (connections, outputs, errands, openings, openings_begun) = Default::default();
        Self { now, settings, meters, rng, connections, outputs, errands, openings, openings_begun }
    }

    pub fn answer(&mut self, asker: Asker, outcome: Result<Answer, Error>) {
        match asker {
            Asker::Connection(id) => self.errands.push_back(Errand::Done(id, outcome)),
            Asker::Server(reply) => self.outputs.push_back(Output::Answer(reply, outcome)),
            Asker::Nobody => {}
        }
    }

    pub fn say(&mut self, connection: ConnectionId, message: &Message) {
        self.outputs.push_back(Output::Send(connection, message.into()));
    }

    /// Sends news of a room, which a connection that has just moved on must not get.
    pub fn tell(&mut self, connection: ConnectionId, room: RoomId, text: Text) {
        if self.connections.get(connection).is_some_and(|it| it.place == Place::Room(room)) {
            self.outputs.push_back(Output::Send(connection, text));
        }
    }

    /// Tells the player's connections that have live lists.
    pub fn tell_lists(&mut self, player: PlayerId, message: &Message) {
        let own = self.connections.listeners_of(player).iter();
        self.outputs.extend(own.map(|&id| Output::Send(id, message.into())));
    }

    pub fn announce_dismissal(&mut self, asker: ConnectionId) {
        if let Some(player) = self.connections.get(asker).map(|it| it.caller.player.id) {
            self.announce(player, Some(asker), &Message::HistoryChanged(Box::default()));
        }
    }

    pub fn announce_forgotten(&mut self, player: PlayerId, asker: Option<ConnectionId>) {
        asker.inspect(|&id| self.move_to(id, Place::Nowhere));
        self.announce(player, asker, &Message::Forgotten);
    }

    /// Tells the player's lists and whoever asked, each once.
    fn announce(&mut self, player: PlayerId, asker: Option<ConnectionId>, message: &Message) {
        self.tell_lists(player, message);
        if let Some(id) = asker.filter(|id| !self.connections.listeners_of(player).contains(id)) {
            self.say(id, message);
        }
    }

    /// Has every connection with live lists ask for them again.
    pub fn announce_gap(&mut self) {
        let again = Text::from(&Message::HistoryChanged(Box::default()));
        self.outputs.extend(self.connections.listeners().map(|id| Output::Send(id, again.clone())));
    }

    /// Follows every change to whether one of the player's connections has live lists in sight.
    pub fn report_sight(&mut self, player: PlayerId) {
        if self.settings.is_clustered {
            let is_in_sight = self.connections.has_lists_in_sight(player);
            self.outputs.push_back(Output::SetListsInSight(player, is_in_sight));
        }
    }

    /// Live lists that are in sight tell their player, who then needs no notification.
    pub fn unless_lists_tell(&self, notice: Notice) -> Option<Notice> {
        (!self.connections.has_lists_in_sight(notice.player)).then_some(notice)
    }

    /// For the node that stored the change, which is what makes it one call on any number of nodes.
    pub fn notice(&mut self, notice: Notice) {
        self.outputs.extend(self.unless_lists_tell(notice).map(Push::Notice).map(Output::Push));
    }

    pub fn move_to(&mut self, id: ConnectionId, place: Place) {
        let Some(connection) = self.connections.get_mut(id) else { return };
        match std::mem::replace(&mut connection.place, place) {
            same if same == place => {}
            Place::Room(room) => self.errands.push_back(Errand::Unfollow(id, room)),
            Place::Queue => self.errands.push_back(Errand::Withdraw(id)),
            Place::Nowhere => {}
        }
    }

    pub fn open(&mut self, change: FirstChange, opener: Opener, payer: Payer) {
        let mut write = match &change {
            FirstChange::Duel(change) => Write::from(&**change),
            FirstChange::Race(change) => Write::from(&**change),
        };
        if let Opener::Queue(tickets) = &opener {
            write = write.claiming(tickets.clone());
        }
        self.openings_begun += 1;
        self.openings.insert(self.openings_begun, Opening { change, opener, payer });
        self.outputs.push_back(Output::Charge(payer, write.bytes()));
        self.outputs.push_back(Output::Store(WriteId::Opening(self.openings_begun), write));
    }
}
