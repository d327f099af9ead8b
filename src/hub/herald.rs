//! Tells players about changes to the games on their lists, wherever they are.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;

use super::Hub;
use super::outbox::{Delivery, Outbox};
use crate::game::{PlayerId, RoomId};
use crate::protocol::{Error, HistoryChanged, Message};
use crate::store::{Cluster, Lister, ROOMS_AT_ONCE};

/// A room that changes more often than this is told of once for all those changes.
const PACE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Herald {
    state: Mutex<State>,
    has_news: Notify,
}

#[derive(Default)]
struct State {
    listeners: HashMap<PlayerId, Vec<Arc<Outbox>>>,
    /// With each, the first `seq` that has not been told of.
    changed: BTreeMap<RoomId, u32>,
}

impl State {
    fn is_heeded_by(&self, player: PlayerId) -> bool {
        self.listeners.get(&player).is_some_and(|own| own.iter().any(|it| !it.is_hidden()))
    }
}

impl Herald {
    pub fn listen(&self, player: PlayerId, outbox: &Arc<Outbox>) {
        self.stop_listening(player, outbox);
        self.state().listeners.entry(player).or_default().push(outbox.clone());
    }

    pub fn stop_listening(&self, player: PlayerId, outbox: &Arc<Outbox>) {
        let listeners = &mut self.state().listeners;
        if let Some(own) = listeners.get_mut(&player) {
            own.retain(|other| !Arc::ptr_eq(other, outbox));
            if own.is_empty() {
                listeners.remove(&player);
            }
        }
    }

    pub fn is_listening(&self, player: PlayerId, outbox: &Arc<Outbox>) -> bool {
        let is_it = |other: &Arc<Outbox>| Arc::ptr_eq(other, outbox);
        self.state().listeners.get(&player).is_some_and(|own| own.iter().any(is_it))
    }

    /// Whether the player listens on this node, on a page that is in sight.
    pub fn is_heeded_by(&self, player: PlayerId) -> bool {
        self.state().is_heeded_by(player)
    }

    /// Tells the other nodes that. The lock is held meanwhile, so that the last word is the latest.
    pub fn report_heed(&self, player: PlayerId, cluster: &dyn Cluster) {
        let state = self.state();
        cluster.set_heeding(player, state.is_heeded_by(player));
    }

    /// Notes that the entry `seq` has been stored, here or on another node.
    pub fn note(&self, room: RoomId, seq: u32) {
        let mut state = self.state();
        if !state.listeners.is_empty() {
            state.changed.entry(room).and_modify(|first| *first = seq.min(*first)).or_insert(seq);
            self.has_news.notify_one();
        }
    }

    /// Tells the player's connections that listen on this node.
    pub fn tell(&self, player: PlayerId, message: &Message) {
        let state = self.state();
        let own = state.listeners.get(&player).into_iter().flatten();
        own.for_each(|outbox| outbox.push(None, message.into()));
    }

    /// Has every listener ask for its lists again.
    pub fn tell_of_gap(&self) {
        let again = Delivery::from(&Message::HistoryChanged(Box::default()));
        self.state().listeners.values().flatten().for_each(|it| it.push(None, again.clone()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn run(hub: Arc<Hub>) {
    loop {
        hub.herald.has_news.notified().await;
        let changed = std::mem::take(&mut hub.herald.state().changed);
        for rooms in changed.keys().copied().collect::<Vec<_>>().chunks(ROOMS_AT_ONCE) {
            if announce(&hub, rooms, &changed).await.is_err_and(|error| !error.is_unreadable()) {
                rooms.iter().for_each(|&room| hub.herald.note(room, changed[&room]));
            }
        }
        tokio::time::sleep(PACE).await;
    }
}

async fn announce(hub: &Hub, rooms: &[RoomId], since: &BTreeMap<RoomId, u32>) -> Result<(), Error> {
    let mut changes = Vec::new();
    for Lister { room, player, race } in hub.store.listers(rooms).await? {
        if !hub.herald.state().listeners.contains_key(&player) {
            continue;
        }
        let change = match race {
            Some(race) if Some(&race.seq) < since.get(&room) => continue,
            Some(race) => HistoryChanged { game: None, race: Some(race) },
            None => match hub.summary(player, room).await?.filter(|game| !game.is_untouched()) {
                Some(game) => HistoryChanged { game: Some(game), race: None },
                None => continue,
            },
        };
        changes.push((room, player, change));
    }
    // A game is given up just before it is dismissed, and must not come back with that news.
    if !changes.is_empty() {
        let listers = hub.store.listers(rooms).await?;
        changes.retain(|&(room, player, ..)| {
            listers.iter().any(|it| (it.room, it.player) == (room, player))
        });
    }
    for (_, player, change) in changes {
        hub.herald.tell(player, &Message::HistoryChanged(Box::new(change)));
    }
    Ok(())
}
