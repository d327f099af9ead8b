//! What the engine asks of a database, in memory and at once, for simulations.

use std::collections::{BTreeMap, BTreeSet};

use super::row::{Logged, Row};
use super::{Alarm, ListEntry, Log, Status, Ticket, Write};
use crate::rooms::duel::Seat;
use crate::rooms::{Entry, Game, Moment, PlayerId, RoomId};

#[derive(Default)]
pub struct Memory {
    logs: BTreeMap<RoomId, Vec<Row>>,
    /// By room and node.
    pub presence: BTreeMap<(RoomId, usize), u64>,
    pub lists_in_sight: BTreeSet<(PlayerId, usize)>,
    pub tickets: Vec<(usize, Ticket)>,
    /// Each with whether it is still to be taken.
    alarms: BTreeMap<RoomId, (Alarm, bool)>,
}

impl Memory {
    /// Returns whether it was stored.
    pub fn commit(&mut self, write: &Write, is_clustered: bool) -> bool {
        let last_seq = |room| self.logs.get(room).map(|rows| rows.len() as u32);
        let is_open =
            |id: &i64| self.tickets.iter().any(|(_, it)| it.id == *id && it.room.is_none());
        if !write.appends.iter().all(|append| append.follows(last_seq(&append.room)))
            || is_clustered && !write.tickets.iter().all(is_open)
        {
            return false;
        }
        for (_, ticket) in self.tickets.iter_mut().filter(|(_, it)| write.tickets.contains(&it.id))
        {
            ticket.room = Some(write.appends[0].room);
        }
        for append in write.appends.iter() {
            self.logs.entry(append.room).or_default().push(append.row.clone());
        }
        true
    }

    pub fn load(&self, room: RoomId, known: u32, node: usize) -> Option<Log> {
        let rows = self.logs.get(&room)?[known as usize..].to_vec();
        Some(Log { known, elsewhere: self.elsewhere(room, node), ..Log::whole(room, rows) })
    }

    /// Makes a room's log unreadable.
    pub fn damage(&mut self, room: RoomId) {
        self.logs.get_mut(&room).unwrap()[0].events.push(' ');
    }

    pub fn head(&self, room: RoomId, node: usize) -> Option<Status> {
        let seq = self.logs.get(&room)?.len() as u32;
        Some(Status { room, seq, elsewhere: self.elsewhere(room, node) })
    }

    fn elsewhere(&self, room: RoomId, node: usize) -> u64 {
        let others = self.presence.range((room, 0)..=(room, usize::MAX));
        others.filter(|(at, _)| at.1 != node).fold(0, |all, (_, here)| all | here)
    }

    pub fn deadlines(&self, limit: u32) -> Vec<(Moment, RoomId)> {
        let due = self.logs.iter().filter_map(|(&room, rows)| Some((rows.last()?.due?, room)));
        due.collect::<BTreeSet<_>>().into_iter().take(limit as usize).collect()
    }

    pub fn listers(&self, room: RoomId) -> Vec<ListEntry> {
        match self.load(room, 0, 0).and_then(|log| log.replay().ok()) {
            Some(Game::Duel(duel)) => (Seat::BOTH.iter().filter_map(|&seat| duel.player_in(seat)))
                .map(|player| ListEntry { room, player, race: None })
                .collect(),
            Some(Game::Race(race)) => (race.members(race.seq()).into_iter())
                .filter(|member| member.summary.is_some())
                .map(|member| ListEntry { room, player: member.player, race: member.summary })
                .collect(),
            None => Vec::new(),
        }
    }

    pub fn unfinished_rooms(&self, player: PlayerId) -> impl Iterator<Item = RoomId> {
        let unfinished = self.deadlines(u32::MAX).into_iter().map(|(_, room)| room);
        unfinished.filter(move |&room| self.listers(room).iter().any(|it| it.player == player))
    }

    /// Returns whether any of them is new.
    pub fn post_tickets(&mut self, node: usize, mine: &[Ticket]) -> bool {
        self.tickets.retain(|(owner, old)| *owner != node || mine.iter().any(|it| it.id == old.id));
        let is_new = |ticket: &&Ticket| self.tickets.iter().all(|(_, old)| old.id != ticket.id);
        let new: Vec<_> = mine.iter().filter(is_new).map(|it| (node, it.clone())).collect();
        self.tickets.extend_from_slice(&new);
        !new.is_empty()
    }

    /// Drops all that belongs to a node's lease.
    pub fn end_lease(&mut self, node: usize) {
        self.presence.retain(|&(_, owner), _| owner != node);
        self.lists_in_sight.retain(|&(_, owner)| owner != node);
        self.tickets.retain(|&(owner, _)| owner != node);
    }

    pub fn set_alarm(&mut self, alarm: Alarm) {
        let is_settled = |&(old, is_set): &(Alarm, bool)| {
            old.guesses > alarm.guesses || old.guesses == alarm.guesses && !is_set
        };
        if !self.alarms.get(&alarm.room).is_some_and(is_settled) {
            self.alarms.insert(alarm.room, (alarm, true));
        }
    }

    pub fn take_alarm(&mut self, alarm: Alarm) -> bool {
        let found = self.alarms.get_mut(&alarm.room).filter(|it| it.0.guesses == alarm.guesses);
        found.is_some_and(|(_, is_set)| std::mem::take(is_set))
    }

    pub fn alarms(&self) -> Vec<Alarm> {
        let mut set: Vec<_> = self.alarms.values().filter(|it| it.1).map(|it| it.0).collect();
        set.sort_by_key(|alarm| alarm.at);
        set
    }

    /// The logs of one kind of game.
    pub fn logs<E: Logged>(&self) -> BTreeMap<RoomId, Vec<Entry<E>>> {
        let logs = self.logs.keys().filter_map(|&room| Some((room, self.load(room, 0, 0)?)));
        let of_kind = logs.filter(|(_, log)| log.holds::<E>());
        of_kind.map(|(room, log)| (room, log.entries().unwrap())).collect()
    }
}
