//! Who is connected to this node, where each connection is, and which have live lists.

use std::collections::{HashMap, VecDeque};

use super::{Action, Caller, ConnectionId, Intent, ReplyId};
use crate::rooms::{PlayerId, RoomId};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    Nowhere,
    Queue,
    Room(RoomId),
}

pub struct Connection {
    pub caller: Caller,
    pub place: Place,
    /// Nobody is looking at what it is sent, as in a tab in the background.
    pub is_hidden: bool,
    /// It has queued, and no `leave` has made sure since that other nodes know it has gone.
    pub may_have_ticket: bool,
    pub doing: Option<Cause>,
    /// What is to be done next, in order.
    pub waiting: VecDeque<(Cause, Action)>,
}

/// Why a connection does something.
#[derive(Clone, Copy)]
pub enum Cause {
    Asked(ReplyId),
    /// A pairing or a rematch sends it on from this place, unless it has left there by itself.
    SentOn(Place),
}

#[derive(Default)]
pub struct Connections {
    all: HashMap<ConnectionId, Connection>,
    listeners: HashMap<PlayerId, Vec<ConnectionId>>,
}

impl Connections {
    pub fn greet(&mut self, id: ConnectionId, caller: Caller) {
        let new = || Connection {
            caller: caller.clone(),
            place: Place::Nowhere,
            is_hidden: false,
            may_have_ticket: false,
            doing: None,
            waiting: VecDeque::new(),
        };
        self.all.entry(id).or_insert_with(new).caller = caller.clone();
    }

    pub fn get(&self, id: ConnectionId) -> Option<&Connection> {
        self.all.get(&id)
    }

    pub fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.all.get_mut(&id)
    }

    pub fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        let connection = self.all.remove(&id)?;
        let player = connection.caller.player.id;
        if let Some(own) = self.listeners.get_mut(&player) {
            own.retain(|&other| other != id);
            if own.is_empty() {
                self.listeners.remove(&player);
            }
        }
        Some(connection)
    }

    pub fn listen(&mut self, id: ConnectionId, player: PlayerId) {
        let own = self.listeners.entry(player).or_default();
        if !own.contains(&id) {
            own.push(id);
        }
    }

    /// The player's connections that have live lists.
    pub fn listeners_of(&self, player: PlayerId) -> &[ConnectionId] {
        self.listeners.get(&player).map_or(&[], Vec::as_slice)
    }

    pub fn listeners(&self) -> impl Iterator<Item = ConnectionId> {
        self.listeners.values().flatten().copied()
    }

    pub fn has_listeners(&self) -> bool {
        !self.listeners.is_empty()
    }

    pub fn has_lists_in_sight(&self, player: PlayerId) -> bool {
        self.listeners_of(player).iter().any(|id| !self.all[id].is_hidden)
    }
}

impl Connection {
    pub fn send_on(&mut self, from: Place, room: RoomId, intent: Intent) {
        self.waiting.push_back((Cause::SentOn(from), Action::Enter(room, intent)));
    }

    /// The next thing to do, if the connection is free and has one.
    pub fn next_action(&mut self) -> Option<Action> {
        while self.doing.is_none() {
            let (cause, action) = self.waiting.pop_front()?;
            if !matches!(cause, Cause::SentOn(from) if from != self.place) {
                self.doing = Some(cause);
                return Some(action);
            }
        }
        None
    }
}
