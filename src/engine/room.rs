//! One live room of either kind. It keeps its game equal to its log: store first, tell second.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::audience::{Audience, Follower, LIST_UPDATES};
use super::connections::Place;
use super::context::{Asker, Context, Errand};
use super::duel::LiveDuel;
use super::race::LiveRace;
use super::{
    Answer, ConnectionId, FirstChange, Intent, Loaded, Now, Output, Payer, Question, Thinking,
    Thought, WriteId,
};
use crate::protocol::{Error, Request};
use crate::rooms::race::NextRound;
use crate::rooms::{Game, Moment, Player, PlayerId, RoomId};
use crate::store::{Alarm, Log, StoreError, Write};

/// How often in a row a room decides again after losing to another node, as it often does in a race.
const TRIES: u32 = 64;
/// How soon a room tries again by itself after the store has failed.
const RETRY: Duration = Duration::from_millis(500);
/// Long enough for the players of a new room to come.
const NEW_ROOMS_STAY: Duration = Duration::from_secs(1);
/// So that looking again and again does not replay it each time.
const LONG_LOGS_STAY: Duration = Duration::from_secs(10);

/// What a duel and a race each add to a room.
pub trait LiveGame: Send {
    fn seq(&self) -> u32;
    /// The game's one next deadline; none once it is over.
    fn due(&self) -> Option<Moment>;
    /// Whether someone who comes with this intent takes or has a seat, rather than watching.
    fn plays(&self, player: PlayerId, intent: Intent) -> bool;

    /// A change that nobody asked for, such as the end of a wait. The game keeps what it has decided
    /// for [`Self::adopt`].
    fn decide_unasked(&mut self, audience: &mut Audience, cx: &mut Context) -> Option<Write>;
    /// Decides the first job, and any right behind it that can share its entry.
    fn decide(&mut self, jobs: &[Job], audience: &Audience, cx: &mut Context) -> Decision;
    /// Moves on by what was last decided, which has been stored. Returns a room that it opened.
    fn adopt(&mut self, audience: &mut Audience, cx: &mut Context) -> Option<FirstChange>;
    /// Moves on by entries that were read from the log.
    fn apply(
        &mut self,
        log: &Log,
        audience: &mut Audience,
        cx: &mut Context,
    ) -> Result<(), StoreError>;
    /// Concludes a job that was not refused.
    fn answer(
        &mut self,
        task: Task,
        effect: Effect,
        audience: &mut Audience,
        cx: &mut Context,
    ) -> Result<Answer, Error>;

    /// Tells followers whatever they have not been told, as far as it is time to.
    fn show(&mut self, audience: &mut Audience, cx: &mut Context);
    /// Sends the lines of lists that have changed.
    fn update_lists(&mut self, audience: &Audience, cx: &mut Context);
    /// When there is something to show that is being held back, or that no entry will bring.
    fn alarm(&self, now: Now) -> Option<Instant>;

    fn needs_thought(&self, now: Now) -> bool;
    fn thinking(&mut self, cx: &mut Context) -> Option<Thinking>;
    /// Whether nobody is to see the game before the thinking is done.
    fn is_hidden_while_thinking(&self) -> bool;
}

/// What comes of some jobs, if the write succeeds.
pub struct Decision {
    pub verdicts: Vec<Result<Effect, Error>>,
    pub write: Option<Write>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Stored,
    Unchanged,
}

impl From<Result<Option<Write>, Error>> for Decision {
    fn from(decided: Result<Option<Write>, Error>) -> Self {
        let (verdict, write) = match decided {
            Ok(Some(write)) => (Ok(Effect::Stored), Some(write)),
            other => (other.map(|_| Effect::Unchanged), None),
        };
        Self { verdicts: vec![verdict], write }
    }
}

pub struct Job {
    pub task: Task,
    pub asker: Asker,
    pub payer: Payer,
    /// The log has been read since the job came, so no answer to it rests on an older game.
    is_checked: bool,
    /// It has waited for the game to be dealt.
    was_held: bool,
}

pub enum Task {
    Follow(ConnectionId, Player, Intent),
    Request(ConnectionId, Box<Request>),
    NextRound(ConnectionId, Box<NextRound>),
    Ask(Question),
    Thought(Thought),
    /// Only does what is overdue.
    Wake,
    /// Sends its players' lists their lines, which another node has changed.
    UpdateLists,
    /// An alarm says that a clock is nearly out.
    Ring(Alarm),
    /// Sets the alarm of a clock that runs, and notifies the player of what they have missed since
    /// their connection fell silent.
    Recall(PlayerId, Option<Moment>),
}

impl Job {
    pub fn new(task: Task, asker: Asker, payer: Payer) -> Self {
        Self { task, asker, payer, is_checked: false, was_held: false }
    }

    pub fn unasked(task: Task) -> Self {
        Self::new(task, Asker::Nobody, Payer::default())
    }

    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    /// Whether its decision rests on who is present, which no write checks.
    fn rests_on_presence(&self) -> bool {
        matches!(self.task, Task::NextRound(..))
            || matches!(&self.task, Task::Request(_, request)
            if matches!(**request, Request::Claim | Request::AddBot(_) | Request::Rematch(_)))
    }
}

pub struct Room {
    game: Box<dyn LiveGame>,
    audience: Audience,
    jobs: VecDeque<Job>,
    state: State,
    /// The log may have entries that the game lacks.
    is_in_doubt: bool,
    /// The highest `seq` that another node is known to have stored.
    newest: u32,
    conflicts: u32,
    is_thinking: bool,
    /// Who pays for the room's thinking: whoever last came to play.
    payer: Payer,
    /// After a failure, the room does nothing unasked until then.
    retry_at: Option<Instant>,
    /// Until then the room stays without followers, so that a reload resets no grace period.
    stay_until: Instant,
    is_long: bool,
    /// Its entry among the engine's timers.
    pub timer: Option<Instant>,
}

enum State {
    Free,
    /// With the verdicts of the jobs at the front that wait for the write.
    Storing(Vec<Result<Effect, Error>>),
    CatchingUp,
    Ended,
}

impl Room {
    pub fn opened(change: FirstChange, payer: Payer, cx: &mut Context) -> Self {
        let room = change.room();
        let game: Box<dyn LiveGame> = match change {
            FirstChange::Duel(change) => {
                change
                    .after
                    .notice_for_challenged()
                    .into_iter()
                    .for_each(|notice| cx.notice(notice));
                Box::new(LiveDuel::new(change.after, cx.now))
            }
            FirstChange::Race(change) => Box::new(LiveRace::opened(&change, cx.now)),
        };
        let mut room = Self { payer, ..Self::new(room, game, cx.now.instant + NEW_ROOMS_STAY) };
        room.audience.list_updates.has_news = true;
        room
    }

    pub fn loaded(room: RoomId, Loaded { game, log }: Loaded, cx: &Context) -> Self {
        let game: Box<dyn LiveGame> = match game {
            Game::Duel(duel) => Box::new(LiveDuel::new(*duel, cx.now)),
            Game::Race(race) => Box::new(LiveRace::new(*race, cx.now)),
        };
        let mut room = Self { is_long: log.is_long(), ..Self::new(room, game, cx.now.instant) };
        room.stay(Duration::ZERO, cx.now);
        (room.audience.elsewhere, room.audience.dismissed) = (log.elsewhere, log.dismissed);
        room
    }

    fn new(room: RoomId, game: Box<dyn LiveGame>, stay_until: Instant) -> Self {
        Self {
            game,
            audience: Audience::new(room),
            jobs: VecDeque::new(),
            state: State::Free,
            is_in_doubt: false,
            newest: 0,
            conflicts: 0,
            is_thinking: false,
            payer: Payer::default(),
            retry_at: None,
            stay_until,
            is_long: false,
            timer: None,
        }
    }

    pub fn id(&self) -> RoomId {
        self.audience.room
    }

    pub fn push(&mut self, job: Job) {
        if self.payer == Payer::default() {
            self.payer = job.payer;
        }
        self.jobs.push_back(job);
    }

    pub fn unfollow(&mut self, connection: ConnectionId, cx: &Context) {
        self.audience.remove(connection);
        self.stay(self.game.due().map_or(Duration::ZERO, |_| cx.settings.grace), cx.now);
    }

    fn stay(&mut self, span: Duration, now: Now) {
        self.stay_until = now.instant + if self.is_long { span.max(LONG_LOGS_STAY) } else { span };
    }

    pub fn set_hidden(&mut self, connection: ConnectionId, is_hidden: bool) {
        let own = self.audience.followers.iter_mut().filter(|it| it.connection == connection);
        own.for_each(|follower| follower.is_hidden = is_hidden);
    }

    /// Takes note of what the database has.
    pub fn hear(&mut self, seq: u32, elsewhere: Option<u64>) {
        self.newest = self.newest.max(seq);
        self.audience.elsewhere = elsewhere.unwrap_or(self.audience.elsewhere);
    }

    pub fn doubt_if(&mut self, is_in_doubt: bool) {
        self.is_in_doubt |= is_in_doubt;
    }

    /// A thought goes before other jobs, since they may be waiting for it.
    pub fn thought(&mut self, thought: Thought) {
        let being_stored =
            if let State::Storing(verdicts) = &self.state { verdicts.len() } else { 0 };
        self.jobs.insert(being_stored, Job::new(Task::Thought(thought), Asker::Nobody, self.payer));
    }

    /// After any failure the log has the last word.
    pub fn stored(&mut self, outcome: Result<(), StoreError>, cx: &mut Context) {
        let State::Storing(verdicts) = std::mem::replace(&mut self.state, State::Free) else {
            unreachable!("a room is told only of the write that it waits for")
        };
        self.is_in_doubt |= outcome.is_err();
        self.conflicts = if outcome == Err(StoreError::Conflict) { self.conflicts + 1 } else { 0 };
        match outcome {
            Ok(()) => {
                // Its followers may be sent on to the new room, which must be there first.
                let first_errand = cx.errands.len();
                if let Some(successor) = self.game.adopt(&mut self.audience, cx) {
                    cx.errands.insert(first_errand, Errand::Opened(successor, self.payer));
                }
                self.conclude(verdicts, cx);
                self.game.show(&mut self.audience, cx);
            }
            Err(StoreError::Conflict) if self.conflicts < TRIES => {}
            Err(cause) => self.give_up_for_now(&cause.into(), cx),
        }
    }

    pub fn caught_up(&mut self, log: Result<Option<Log>, StoreError>, cx: &mut Context) {
        self.state = State::Free;
        let applied = match log {
            Ok(Some(mut log)) => {
                self.audience.elsewhere = log.elsewhere;
                self.audience.dismissed = std::mem::take(&mut log.dismissed);
                self.game.apply(&log, &mut self.audience, cx)
            }
            Ok(None) => return self.end(&Error::no_such_room(), cx),
            Err(cause) => Err(cause),
        };
        match applied {
            Ok(()) => self.game.show(&mut self.audience, cx),
            Err(cause @ StoreError::Unreadable(_)) => {
                tracing::error!(room = %self.id(), %cause, "a room cannot be read");
                self.end(&cause.into(), cx);
            }
            Err(cause) => {
                self.is_in_doubt = true;
                self.give_up_for_now(&cause.into(), cx);
            }
        }
    }

    fn give_up_for_now(&mut self, error: &Error, cx: &mut Context) {
        self.retry_at = Some(cx.now.instant + RETRY);
        self.conflicts = 0;
        while let Some(job) = self.take_job() {
            cx.answer(job.asker, Err(error.clone()));
        }
    }

    /// Has every follower reconnect, because the room cannot go on.
    pub fn end(&mut self, error: &Error, cx: &mut Context) {
        self.give_up_for_now(error, cx);
        (self.state, self.is_in_doubt) = (State::Ended, true);
        self.audience.publish(0, cx);
        let followers = self.audience.followers.drain(..);
        cx.outputs.extend(followers.map(|follower| Output::Close(follower.connection)));
    }

    /// Does all that can be done without waiting. Nothing is shown while a write is under way, since
    /// that write may end the game as of an earlier time.
    pub fn advance(&mut self, cx: &mut Context) {
        self.retry_at.take_if(|at| *at <= cx.now.instant);
        while matches!(self.state, State::Free) {
            if !self.step(cx) {
                self.game.show(&mut self.audience, cx);
                // Most rooms are idle most of the time.
                self.jobs.shrink_to_fit();
                break;
            }
        }
        let has_ended = matches!(self.state, State::Ended);
        if !has_ended && self.audience.list_updates.take(LIST_UPDATES, cx.now.instant) {
            self.game.update_lists(&self.audience, cx);
        }
    }

    /// Returns whether there was anything to do.
    fn step(&mut self, cx: &mut Context) -> bool {
        if self.jobs.is_empty() && self.retry_at.is_some() {
            return false;
        }
        // Only a write finds out by itself that this node lags behind another.
        let is_unchecked = |job: &Job| !job.is_checked;
        let must_check =
            |job: &Job| cx.settings.is_clustered && is_unchecked(job) && job.rests_on_presence();
        if self.is_in_doubt
            || self.newest > self.game.seq()
            || self.jobs.front().is_some_and(must_check)
        {
            self.catch_up(cx);
            return true;
        }
        // Whoever waited for the deal gets in first, or practice would pause for lack of them.
        let was_held = self.jobs.front().is_some_and(|job| job.was_held);
        if !was_held && let Some(write) = self.game.decide_unasked(&mut self.audience, cx) {
            self.store(write, Vec::new(), cx);
            return true;
        }
        self.start_thinking(cx);
        let Some(decision) = self.decide(cx) else { return false };
        let mut decided = self.jobs.iter().take(decision.verdicts.len());
        match decision.write {
            Some(write) => self.store(write, decision.verdicts, cx),
            None if cx.settings.is_clustered && decided.any(is_unchecked) => self.catch_up(cx),
            None => self.conclude(decision.verdicts, cx),
        }
        true
    }

    fn decide(&mut self, cx: &mut Context) -> Option<Decision> {
        let has_space = match &self.jobs.front()?.task {
            Task::Thought(_) => Ok(()),
            _ if self.is_thinking && self.game.is_hidden_while_thinking() => {
                self.jobs[0].was_held = true;
                return None;
            }
            &Task::Follow(connection, ref player, intent) => {
                let seated = self.game.plays(player.id, intent).then_some(player.id);
                self.audience.check_space(connection, seated, cx)
            }
            _ => Ok(()),
        };
        Some(match has_space {
            Ok(()) => self.game.decide(self.jobs.make_contiguous(), &self.audience, cx),
            Err(error) => Err(error).into(),
        })
    }

    fn start_thinking(&mut self, cx: &mut Context) {
        if self.is_thinking || self.retry_at.is_some() || !self.game.needs_thought(cx.now) {
        } else if !cx.now.can_store {
            self.retry_at = Some(cx.now.instant + RETRY);
        } else if let Some(thinking) = self.game.thinking(cx) {
            self.is_thinking = true;
            cx.outputs.push_back(Output::Think(self.id(), self.payer, thinking));
        }
    }

    fn catch_up(&mut self, cx: &mut Context) {
        (self.state, self.is_in_doubt, self.newest) = (State::CatchingUp, false, 0);
        self.jobs.iter_mut().for_each(|job| job.is_checked = true);
        cx.outputs.push_back(Output::CatchUp(self.id(), self.game.seq()));
    }

    fn store(&mut self, write: Write, verdicts: Vec<Result<Effect, Error>>, cx: &mut Context) {
        let share = write.bytes() / verdicts.len().max(1);
        let payers = self.jobs.iter().take(verdicts.len()).map(|job| job.payer);
        cx.outputs.extend(payers.map(|payer| Output::Charge(payer, share)));
        cx.outputs.push_back(Output::Store(WriteId::Entry(self.id()), write));
        self.state = State::Storing(verdicts);
    }

    fn take_job(&mut self) -> Option<Job> {
        let job = self.jobs.pop_front()?;
        self.is_thinking &= !matches!(job.task, Task::Thought(_));
        Some(job)
    }

    fn conclude(&mut self, verdicts: Vec<Result<Effect, Error>>, cx: &mut Context) {
        for verdict in verdicts {
            // The job keeps its place until it is answered, so that a panic answers it too.
            let job = &mut self.jobs[0];
            let (task, payer) = (std::mem::replace(&mut job.task, Task::Wake), job.payer);
            self.is_thinking &= !matches!(task, Task::Thought(_));
            let outcome = verdict.and_then(|effect| self.answer(task, effect, payer, cx));
            self.take_job().inspect(|job| cx.answer(job.asker, outcome));
        }
    }

    fn answer(
        &mut self,
        task: Task,
        effect: Effect,
        payer: Payer,
        cx: &mut Context,
    ) -> Result<Answer, Error> {
        match task {
            Task::Follow(connection, ref player, intent) => {
                let is_hidden =
                    cx.connections.get(connection).ok_or_else(Error::not_in_room)?.is_hidden;
                let plays = self.game.plays(player.id, intent);
                self.payer = if plays { payer } else { self.payer };
                self.audience.add(Follower { connection, id: player.id, plays, is_hidden });
                cx.move_to(connection, Place::Room(self.id()));
            }
            Task::Ask(Question::Dismiss(player)) if !self.audience.dismissed.contains(&player) => {
                self.audience.dismissed.push(player);
            }
            Task::UpdateLists => self.audience.list_updates.has_news = true,
            _ => {}
        }
        self.game.answer(task, effect, &mut self.audience, cx)
    }

    /// When to [advance](Self::advance) although nothing has happened.
    pub fn alarm(&self, now: Now) -> Option<Instant> {
        // In a busy room the next change comes sooner, and the lines then share its write.
        let lists = self.audience.list_updates.due(now.instant).map(|at| at + LIST_UPDATES.gap);
        if !matches!(self.state, State::Free) {
            return lists;
        }
        let deadline = self.game.due().filter(|_| !self.is_thinking).map(|due| now.instant_of(due));
        let leaving = Some(self.stay_until).filter(|&at| self.is_deserted() && at > now.instant);
        let all = [lists, self.retry_at.or(deadline), leaving, self.game.alarm(now)];
        all.into_iter().flatten().min()
    }

    fn is_deserted(&self) -> bool {
        self.audience.followers.is_empty() && self.jobs.is_empty() && !self.is_thinking
    }

    pub fn may_leave(&self, now: Now) -> bool {
        let has_told_all = !self.audience.list_updates.has_news;
        match self.state {
            State::Free => self.is_deserted() && has_told_all && self.stay_until <= now.instant,
            State::Ended => true,
            _ => false,
        }
    }

    /// When the room needs to be in memory again, once it has left.
    pub fn next_need(&self, now: Now) -> Option<Instant> {
        if self.is_in_doubt {
            Some(now.instant)
        } else {
            self.game.due().map(|due| now.instant_of(due))
        }
    }
}
