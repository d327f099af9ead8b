//! Keeps this node's rooms and lists up with what other nodes store. Their news is only a hint, since
//! some may never come.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::time::{Duration, Instant};

use super::Output;
use super::audience::LIST_UPDATES;
use super::context::{Context, Errand};
use super::room::{Job, Task};
use crate::protocol::{HistoryChanged, Message};
use crate::rooms::RoomId;
use crate::store::{ListEntry, StoreError};

/// Every live room is checked this often.
const POLL: Duration = Duration::from_secs(2);

pub struct OtherNodes {
    /// None on a node that has the database to itself.
    poll_at: Option<Instant>,
    /// Live rooms whose presence has changed, and since when.
    unsure: Option<(Instant, BTreeSet<RoomId>)>,
    /// One check at a time, so that no room hears an older answer after a newer.
    is_checking: bool,
    /// Rooms that have changed while not in memory here, each with its first `seq` not yet told of.
    changed: BTreeMap<RoomId, u32>,
    /// Those of them whose listers are being looked up.
    looked_up: BTreeMap<RoomId, u32>,
    look_up_at: Instant,
}

impl OtherNodes {
    pub fn new(is_clustered: bool, now: Instant) -> Self {
        let (unsure, is_checking, changed, looked_up) = Default::default();
        let poll_at = is_clustered.then(|| now + POLL);
        Self { poll_at, unsure, is_checking, changed, looked_up, look_up_at: now }
    }

    pub fn check_soon(&mut self, room: RoomId, cx: &Context) {
        self.unsure.get_or_insert((cx.now.instant, BTreeSet::new())).1.insert(room);
    }

    pub fn check_all_now(&mut self, cx: &Context) {
        self.poll_at = self.poll_at.and(Some(cx.now.instant));
    }

    pub fn checked(&mut self) {
        self.is_checking = false;
    }

    pub fn note_change(&mut self, room: RoomId, seq: u32, cx: &Context) {
        if cx.connections.has_listeners() {
            self.changed.entry(room).and_modify(|first| *first = seq.min(*first)).or_insert(seq);
        }
    }

    fn check_at(&self) -> Option<Instant> {
        self.unsure.as_ref().map(|&(since, _)| since).or(self.poll_at).filter(|_| !self.is_checking)
    }

    fn look_up_at(&self) -> Option<Instant> {
        (!self.changed.is_empty() && self.looked_up.is_empty()).then_some(self.look_up_at)
    }

    pub fn alarm(&self) -> Option<Instant> {
        self.check_at().into_iter().chain(self.look_up_at()).min()
    }

    pub fn tick(&mut self, live: impl Iterator<Item = RoomId>, cx: &mut Context) {
        let now = cx.now.instant;
        if self.check_at().is_some_and(|at| at <= now) {
            let mut rooms = self.unsure.take().map(|(_, rooms)| rooms).unwrap_or_default();
            if let Some(poll_at) = self.poll_at.as_mut().filter(|at| **at <= now) {
                *poll_at = now + POLL;
                rooms.extend(live);
            }
            self.is_checking = !rooms.is_empty();
            cx.outputs.extend(self.is_checking.then(|| Output::CheckHeads(Vec::from_iter(rooms))));
        }
        if self.look_up_at().is_some_and(|at| at <= now) {
            (self.looked_up, self.look_up_at) = (take(&mut self.changed), now + LIST_UPDATES.gap);
            cx.outputs.push_back(Output::FindListers(self.looked_up.keys().copied().collect()));
        }
    }

    /// A race's line is stored. A duel's comes from its game, which is read for that.
    pub fn listed(&mut self, found: Result<Vec<ListEntry>, StoreError>, cx: &mut Context) {
        let since = take(&mut self.looked_up);
        let listers = match found {
            Ok(listers) => listers,
            Err(StoreError::Unreadable(_)) => return,
            Err(_) => {
                return since.into_iter().for_each(|(room, seq)| self.note_change(room, seq, cx));
            }
        };
        let mut duels = BTreeSet::new();
        for ListEntry { room, player, race } in listers {
            match race {
                _ if cx.connections.listeners_of(player).is_empty() => {}
                None => _ = duels.insert(room),
                Some(race) if Some(&race.seq) < since.get(&room) => {}
                race => {
                    let change = Box::new(HistoryChanged { game: None, race });
                    cx.tell_lists(player, &Message::HistoryChanged(change));
                }
            }
        }
        let update = |room| Errand::Post(room, Job::unasked(Task::UpdateLists));
        cx.errands.extend(duels.into_iter().map(update));
    }
}
