//! Who follows a room, and who has it on a list.

use std::time::Duration;

use super::connections::Place;
use super::context::{Context, Errand};
use super::pace::{Pace, Rate};
use super::{ConnectionId, Intent, Output, Text};
use crate::protocol::Error;
use crate::rooms::{PlayerId, RoomId};

/// The burst lets the lines of a game's first moments leave in the same writes as its `room`s.
pub const LIST_UPDATES: Rate = Rate { gap: Duration::from_millis(200), burst: 4 };

#[derive(Clone, Copy)]
pub struct Follower {
    pub connection: ConnectionId,
    pub id: PlayerId,
    /// False for a watcher, who may still have a seat, or be the host.
    pub plays: bool,
    pub is_hidden: bool,
}

impl Follower {
    /// `None` for a watcher.
    pub fn player(&self) -> Option<PlayerId> {
        self.plays.then_some(self.id)
    }
}

pub struct Audience {
    pub room: RoomId,
    /// Those on this node.
    pub followers: Vec<Follower>,
    /// Set when someone comes or goes, for whoever counts them to clear.
    pub has_changed: bool,
    /// A bit for each seat or lane that has a connection on another node.
    pub elsewhere: u64,
    /// The same for this node, as the others have been told it.
    published: u64,
    /// Players who have taken the room off their lists.
    pub dismissed: Vec<PlayerId>,
    pub list_updates: Pace,
}

impl Audience {
    pub fn new(room: RoomId) -> Self {
        let (followers, elsewhere, published, dismissed, list_updates) = Default::default();
        Self { room, followers, has_changed: true, elsewhere, published, dismissed, list_updates }
    }

    pub fn find(&self, connection: ConnectionId) -> Result<Follower, Error> {
        let found = self.followers.iter().find(|follower| follower.connection == connection);
        found.copied().ok_or_else(Error::not_in_room)
    }

    /// Whether the room can take another connection of `player`, or with `None` another watcher.
    pub fn check_space(
        &self,
        connection: ConnectionId,
        player: Option<PlayerId>,
        cx: &Context,
    ) -> Result<(), Error> {
        let is_alike = |it: &&Follower| it.player() == player && it.connection != connection;
        let (most, limit, cause) = match player {
            Some(_) => (
                cx.settings.connections_per_seat,
                "connections_per_seat",
                "this seat has too many connections",
            ),
            None => (
                cx.settings.watchers_per_room,
                "watchers_per_room",
                "this room has too many watchers",
            ),
        };
        let has_space = self.followers.iter().filter(is_alike).count() < most;
        has_space.then_some(()).ok_or_else(|| Error::crowded(limit, cause))
    }

    pub fn add(&mut self, follower: Follower) {
        self.remove(follower.connection);
        self.followers.push(follower);
    }

    pub fn remove(&mut self, connection: ConnectionId) {
        self.has_changed = true;
        self.followers.retain(|follower| follower.connection != connection);
    }

    pub fn tell(&self, follower: Follower, text: Text, cx: &mut Context) {
        cx.tell(follower.connection, self.room, text);
    }

    pub fn tell_all(&self, text: &Text, cx: &mut Context) {
        self.followers.iter().for_each(|&follower| self.tell(follower, text.clone(), cx));
    }

    /// Has a follower go on to a rematch or the next round.
    pub fn send_on(&self, follower: Follower, room: RoomId, intent: Intent, cx: &mut Context) {
        let (connection, from) = (follower.connection, Place::Room(self.room));
        cx.errands.push_back(Errand::SendOn { connection, from, room, intent });
    }

    /// Tells the other nodes which seats or lanes have a connection on this one.
    pub fn publish(&mut self, here: u64, cx: &mut Context) {
        if std::mem::replace(&mut self.published, here) != here && cx.settings.is_clustered {
            cx.outputs.push_back(Output::SetPresent(self.room, here));
        }
    }

    /// Whether `player` is to be told of changes to their line for this room.
    pub fn is_listed_by(&self, player: PlayerId, cx: &Context) -> bool {
        !cx.connections.listeners_of(player).is_empty() && !self.dismissed.contains(&player)
    }
}
