//! Wakes rooms that are not in memory when a deadline or a reminder of theirs has come.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::context::{Context, Errand};
use super::room::{Job, Task};
use super::{Due, Output};
use crate::protocol::{Error, ErrorCode};
use crate::rooms::RoomId;
use crate::store::{Alarm, StoreError};

const BATCH: u32 = 64;
/// The least time between two looks, unless the first found work.
const PACE: Duration = Duration::from_secs(1);
/// The pause between batches, which leaves the database to the players.
const BREATH: Duration = Duration::from_millis(20);

pub struct Sweeper {
    /// When something may be due. Alone on its database, a node knows of every deadline, and so an
    /// idle one never looks.
    look_at: Option<Instant>,
    not_before: Instant,
    is_looking: bool,
    /// Their deadlines stay overdue for good, and must not hide others'.
    unreadable: HashSet<RoomId>,
}

impl Sweeper {
    pub fn new(now: Instant) -> Self {
        Self { look_at: Some(now), not_before: now, is_looking: false, unreadable: HashSet::new() }
    }

    pub fn expect(&mut self, at: Instant) {
        self.look_at = Some(self.look_at.map_or(at, |earlier| earlier.min(at)));
    }

    pub fn alarm(&self) -> Option<Instant> {
        self.look_at.filter(|_| !self.is_looking).map(|at| at.max(self.not_before))
    }

    pub fn tick(&mut self, cx: &mut Context) {
        let now = cx.now.instant;
        if self.alarm().is_some_and(|at| at <= now) {
            self.not_before = now + PACE;
            if cx.now.can_store {
                (self.look_at, self.is_looking) = (None, true);
                cx.outputs.push_back(Output::FindDue(BATCH + self.unreadable.len() as u32));
            }
        }
    }

    pub fn could_not_load(&mut self, room: RoomId, error: &Error, cx: &Context) {
        if error.is_unreadable() {
            self.unreadable.insert(room);
        } else if error.code == ErrorCode::Unavailable {
            self.not_before = cx.now.instant + PACE;
        }
    }

    /// A room that is in memory minds its own deadline.
    pub fn found(
        &mut self,
        found: Result<Due, StoreError>,
        is_live: impl Fn(RoomId) -> bool,
        cx: &mut Context,
    ) {
        let now = cx.now;
        self.is_looking = false;
        let Ok(Due { mut deadlines, mut alarms }) = found else { return self.expect(now.instant) };
        deadlines.retain(|(_, room)| !self.unreadable.contains(room));
        alarms.retain(|alarm| !self.unreadable.contains(&alarm.room));

        let mut woken = 0;
        for &(_, room) in deadlines.iter().filter(|&&(due, room)| due <= now.game && !is_live(room))
        {
            cx.errands.push_back(Errand::Post(room, Job::unasked(Task::Wake)));
            woken += 1;
        }
        for &alarm @ Alarm { room, .. } in alarms.iter().filter(|alarm| alarm.at <= now.game) {
            cx.errands.push_back(Errand::Post(room, Job::unasked(Task::Ring(alarm))));
            woken += 1;
        }
        if woken >= BATCH / 2 {
            self.not_before = now.instant + BREATH;
        }
        let earliest = [deadlines.first().map(|it| it.0), alarms.first().map(|it| it.at)];
        earliest.into_iter().flatten().for_each(|at| self.expect(now.instant_of(at)));
        // Another node may die before a deadline that only it knows of.
        if cx.settings.is_clustered {
            self.expect(now.instant);
        }
    }
}
