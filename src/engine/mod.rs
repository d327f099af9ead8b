//! Every live room, list, queue and deadline of one node. It has no I/O, task, lock or clock.
//!
//! Its driver gives it each [`Input`] with the time, carries out each [`Output`], and comes back
//! with [`Input::Tick`] at [`Engine::next_deadline`].

mod audience;
mod connections;
mod context;
mod duel;
mod messages;
mod other_nodes;
mod pace;
mod queue;
mod race;
mod requests;
mod room;
#[cfg(test)]
mod simulation;
mod sweeper;

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

pub use context::{Meters, Settings};
pub use messages::*;
use rand::rngs::StdRng;

use self::context::{Asker, Context, Errand, Opener, Opening};
use self::other_nodes::OtherNodes;
use self::queue::Queue;
use self::room::{Job, Room, Task};
use self::sweeper::Sweeper;
use crate::protocol::{Error, ErrorCode};
use crate::rooms::{PlayerId, RoomId};
use crate::store::{News, StoreError};

pub struct Engine {
    cx: Context,
    rooms: HashMap<RoomId, Box<Room>>,
    loading: HashMap<RoomId, Loading>,
    /// When to look at each room again. A room whose need has moved later is merely woken early.
    timers: BTreeSet<(Instant, RoomId)>,
    queue: Queue,
    sweeper: Sweeper,
    other_nodes: OtherNodes,
}

/// A room whose log is being read.
#[derive(Default)]
struct Loading {
    jobs: Vec<Job>,
    /// Word of a change has come since the reading began.
    is_behind: bool,
}

impl Engine {
    /// `rng` is the source of every secret, salt and room code.
    pub fn new(settings: Settings, meters: Meters, rng: StdRng, now: Now) -> Self {
        Self {
            other_nodes: OtherNodes::new(settings.is_clustered, now.instant),
            cx: Context::new(settings, meters, rng, now),
            rooms: HashMap::new(),
            loading: HashMap::new(),
            timers: BTreeSet::new(),
            queue: Queue::default(),
            sweeper: Sweeper::new(now.instant),
        }
    }

    pub fn handle(&mut self, now: Now, input: Input) {
        self.cx.now = now;
        self.take(input);
        loop {
            while let Some(errand) = self.cx.errands.pop_front() {
                self.run(errand);
            }
            self.queue.advance(&mut self.cx);
            if self.cx.errands.is_empty() {
                return;
            }
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.cx.outputs.pop_front()
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        let room = self.timers.first().map(|&(at, _)| at);
        let all = [room, self.queue.alarm(), self.sweeper.alarm(), self.other_nodes.alarm()];
        all.into_iter().flatten().min()
    }

    pub fn has_lists_in_sight(&self, player: PlayerId) -> bool {
        self.cx.connections.has_lists_in_sight(player)
    }

    fn take(&mut self, input: Input) {
        let cx = &mut self.cx;
        match input {
            Input::Hello(connection, caller) => cx.connections.greet(connection, caller),
            Input::Act(reply, connection, action) => self.accept(connection, reply, action),
            Input::Disconnected { connection, silent_since } => {
                self.disconnect(connection, silent_since);
            }
            Input::Ask { reply, room, payer, question } => {
                self.post(room, Job::new(Task::Ask(question), Asker::Server(reply), payer));
            }
            Input::Open { reply, payer, change } => cx.open(change, Opener::Server(reply), payer),
            Input::Tell { connection, room, message } => {
                cx.tell(connection, room, (&message).into())
            }
            Input::Dismissed(connection) => cx.announce_dismissal(connection),
            Input::Forgetting(player) => self.queue.forget(player, cx),
            Input::Forgotten { player, asker } => cx.announce_forgotten(player, asker),
            Input::Recall { room, player, silent_since } => {
                self.post(room, Job::unasked(Task::Recall(player, silent_since)));
            }
            Input::Stored(WriteId::Entry(room), outcome) => {
                self.with_room(room, |room, cx| room.stored(outcome, cx));
            }
            Input::Stored(WriteId::Opening(number), outcome) => self.opened(number, outcome),
            Input::Loaded(room, loaded) => self.loaded(room, loaded),
            Input::CaughtUp(room, log) => self.with_room(room, |room, cx| room.caught_up(log, cx)),
            Input::Thought(room, thought) => self.with_room(room, |room, _| room.thought(thought)),
            Input::Due(found) => self.sweeper.found(found, |it| self.rooms.contains_key(&it), cx),
            Input::AlarmSet(at) => self.sweeper.expect(cx.now.instant_of(at)),
            Input::Tickets(tickets) => self.queue.exchanged(tickets, cx),
            Input::News(news) => self.hear(news),
            Input::Heads(heads) => {
                for head in heads {
                    self.with_room(head.room, |room, _| room.hear(head.seq, Some(head.elsewhere)));
                }
            }
            Input::HeadsChecked => self.other_nodes.checked(),
            Input::Listers(found) => self.other_nodes.listed(found, cx),
            Input::Tick => self.tick(),
        }
    }

    fn run(&mut self, errand: Errand) {
        match errand {
            Errand::Post(room, job) => self.post(room, job),
            Errand::Done(connection, outcome) => self.finish(connection, outcome),
            Errand::SendOn { connection, from, room, intent } => {
                self.send_on(connection, from, room, intent);
            }
            Errand::Unfollow(connection, room) => {
                self.with_room(room, |room, cx| room.unfollow(connection, cx));
            }
            Errand::Withdraw(connection) => self.queue.withdraw(connection, &self.cx),
            Errand::Opened(change, payer) => self.admit_new(change, payer),
        }
    }

    fn tick(&mut self) {
        let now = self.cx.now.instant;
        let due: Vec<_> = self.timers.iter().take_while(|it| it.0 <= now).copied().collect();
        for timer @ (_, room) in due {
            self.timers.remove(&timer);
            self.with_room(room, |room, _| room.timer = None);
        }
        self.sweeper.tick(&mut self.cx);
        self.other_nodes.tick(self.rooms.keys().copied(), &mut self.cx);
    }

    /// Gives a room a job, and has its log read first if it is not in memory.
    fn post(&mut self, room: RoomId, job: Job) {
        if self.rooms.contains_key(&room) {
            return self.with_room(room, |room, _| room.push(job));
        }
        let loading = self.loading.entry(room).or_default();
        // The reading is as good as a check for the job that sets it off.
        let is_first = loading.jobs.is_empty();
        if is_first {
            self.cx.outputs.push_back(Output::Load(room, job.payer));
        }
        loading.jobs.push(if is_first { job.checked() } else { job });
    }

    /// A failed load is an error for whoever asked, never an empty room.
    fn loaded(&mut self, room: RoomId, loaded: Result<Loaded, Error>) {
        match loaded {
            _ if !self.loading.contains_key(&room) => {}
            Ok(loaded) => self.admit(Room::loaded(room, loaded, &self.cx)),
            Err(error) => {
                self.sweeper.could_not_load(room, &error, &self.cx);
                for job in self.loading.remove(&room).unwrap_or_default().jobs {
                    self.cx.answer(job.asker, Err(error.clone()));
                }
            }
        }
    }

    fn admit_new(&mut self, change: FirstChange, payer: Payer) {
        let room = Room::opened(change, payer, &mut self.cx);
        self.admit(room);
    }

    /// Takes a room into memory, unless it is there, and gives it the jobs that have waited for it.
    fn admit(&mut self, room: Room) {
        let id = room.id();
        let Loading { jobs, is_behind } = self.loading.remove(&id).unwrap_or_default();
        self.rooms.entry(id).or_insert_with(|| Box::new(room));
        self.cx.meters.rooms.set(self.rooms.len() as i64);
        self.with_room(id, |room, _| {
            room.doubt_if(is_behind);
            jobs.into_iter().for_each(|job| room.push(job));
        });
    }

    fn opened(&mut self, number: u64, outcome: Result<(), StoreError>) {
        let Some(Opening { change, opener, payer }) = self.cx.openings.remove(&number) else {
            return;
        };
        let room = change.room();
        match &outcome {
            Ok(()) => self.admit_new(change, payer),
            Err(StoreError::Conflict) => {}
            // It may have been stored all the same.
            Err(_) => {
                self.sweeper.expect(self.cx.now.instant);
                self.other_nodes.note_change(room, 1, &self.cx);
            }
        }
        match (opener, outcome) {
            (Opener::Queue(tickets), outcome) => {
                self.queue.opened(&tickets, outcome.map(|()| room), &mut self.cx);
            }
            (Opener::Server(reply), Err(StoreError::Conflict)) => {
                self.cx.answer(Asker::Server(reply), Ok(Answer::CodeTaken));
            }
            (Opener::Server(reply), outcome) => {
                let answer = outcome.map(|()| Answer::Done).map_err(Error::from);
                self.cx.answer(Asker::Server(reply), answer);
            }
            (Opener::Connection(id, _), Ok(())) => self.follow(id, room, Intent::Resume, true),
            // The random code is taken, so another is drawn.
            (Opener::Connection(id, action), Err(StoreError::Conflict)) => self.begin(id, action),
            (Opener::Connection(id, _), Err(cause)) => self.finish(id, Err(cause.into())),
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Rooms(rooms) => rooms.into_iter().for_each(|(room, seq)| self.hear_of(room, seq)),
            News::Queue => self.queue.look_again(&self.cx),
            News::Gap => {
                self.cx.announce_gap();
                self.other_nodes.check_all_now(&self.cx);
            }
        }
    }

    /// `seq` is 0 where only presence has changed.
    fn hear_of(&mut self, room: RoomId, seq: u32) {
        match (self.loading.get_mut(&room), self.rooms.contains_key(&room), seq) {
            (Some(loading), ..) => loading.is_behind = true,
            (None, true, 0) => self.other_nodes.check_soon(room, &self.cx),
            (None, true, _) => self.with_room(room, |room, _| room.hear(seq, None)),
            (None, false, 0) => {}
            (None, false, _) => self.other_nodes.note_change(room, seq, &self.cx),
        }
    }

    /// Lets a room that is in memory take an event and do all that it then can. A panic ends that
    /// room alone, and the next request reads its log afresh.
    fn with_room(&mut self, id: RoomId, event: impl FnOnce(&mut Room, &mut Context)) {
        let (cx, Some(room)) = (&mut self.cx, self.rooms.get_mut(&id)) else { return };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            event(room, cx);
            room.advance(cx);
            room.alarm(cx.now)
        }));
        let alarm = outcome.unwrap_or_else(|_| {
            room.end(&Error::new(ErrorCode::Unavailable, "the room failed; try again"), cx);
            None
        });
        let leaves = room.may_leave(cx.now);
        if leaves || alarm.is_some_and(|at| room.timer.is_none_or(|set| at < set)) {
            let earlier = std::mem::replace(&mut room.timer, alarm.filter(|_| !leaves));
            earlier.inspect(|&at| _ = self.timers.remove(&(at, id)));
            self.timers.extend(room.timer.map(|at| (at, id)));
        }
        if leaves {
            room.next_need(cx.now).inspect(|&at| self.sweeper.expect(at));
            self.rooms.remove(&id);
            cx.meters.rooms.set(self.rooms.len() as i64);
        }
    }
}

impl From<StoreError> for Error {
    fn from(cause: StoreError) -> Self {
        match cause {
            StoreError::Unreadable(_) => Error::unreadable(),
            _ => Error::new(ErrorCode::Unavailable, "the server cannot store just now; try again"),
        }
    }
}
