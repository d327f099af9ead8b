//! Runs the engine: tells it the time, and carries its outputs to the sockets, the store, the
//! solver's threads and the push services.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use futures_util::future::{BoxFuture, OptionFuture};
use prometheus_client::metrics::histogram::Histogram;
use tokio::runtime::Handle;
use tokio::sync::{Notify, oneshot};
use tokio::time::{sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::budgets::{Budgets, Cost};
use super::metrics::Metrics;
use super::outbox::{End, Outbox};
use super::pool::{Pool, Weight};
use super::push::Dispatch;
use super::{Config, nap};
use crate::engine::{
    Answer, ConnectionId, Due, Engine, Input, Loaded, Now, Output, Payer, Push, Question, ReplyId,
    RoomView, Thinking, Thought, WriteId,
};
use crate::protocol::Error;
use crate::rooms::{Moment, PlayerId, RoomId};
use crate::rules::Rules;
use crate::store::{Cluster, ROOMS_AT_ONCE, Store, StoreError, Write, unix_ms};

/// Each write in a batch puts the next commit off by this much, up to the slowest pace. So a lone
/// write goes at once, and under load the cost of a commit is spread over many guesses.
const PACE_PER_WRITE: Duration = Duration::from_millis(1);
const SLOWEST_PACE: Duration = Duration::from_millis(5);
/// In a cluster, a write that waits is the likelier to lose to another node's.
const SLOWEST_CLUSTER_PACE: Duration = Duration::from_millis(2);
/// The runtime's timers may be this late. A nap that ended sooner would be followed by another wait.
const TIMER_GRAIN: Duration = Duration::from_millis(1);
/// Keeps a batch's notification well under PostgreSQL's 8,000 bytes.
const LARGEST_BATCH: usize = 256;
/// Few enough that guesses get a turn between two queries.
const HEADS_AT_ONCE: usize = 100;
const PURGED_AT_ONCE: u32 = 64;
/// The pause between batches of a chore, which leaves the database to the players.
const BREATH: Duration = Duration::from_millis(20);

pub struct Driver {
    pub store: Store,
    pub pool: Pool,
    pub budgets: Arc<Budgets>,
    /// What a request's rules are changes to.
    pub rules: Rules,
    /// Unset on a node that notifies nobody.
    pub push: OnceLock<Dispatch>,
    state: Mutex<State>,
    has_writes: Notify,
    timer_moved: Notify,
    bot_seconds: Histogram,
    runtime: Handle,
    stopped: CancellationToken,
    has_committed_all: CancellationToken,
}

struct State {
    engine: Engine,
    outboxes: HashMap<ConnectionId, Arc<Outbox>>,
    replies: HashMap<ReplyId, oneshot::Sender<Result<Answer, Error>>>,
    /// The latest number that a connection or a reply was given.
    last_id: u64,
    /// They need no bound of their own, since each room and connection waits for one at a time.
    writes: Vec<(WriteId, Write)>,
    /// When the engine will next be woken.
    timer: Option<Instant>,
    is_closing: bool,
}

impl Driver {
    /// Opens the database, creating or migrating it as needed.
    pub async fn start(config: &Config, metrics: &Metrics) -> anyhow::Result<Arc<Self>> {
        let budgets = Arc::new(Budgets::new(config.rate_limits.then(|| config.limits.clone())));
        let pool = Pool::new(config.limits.solver_queue.get() as usize, budgets.clone())?;
        let store = Store::open(&config.database).await?;
        let settings = config.engine_settings(store.cluster().is_some());
        let engine = Engine::new(settings, metrics.engine.clone(), rand::make_rng(), now(&store));
        let (outboxes, replies, last_id, writes, timer, is_closing) = Default::default();
        let driver = Arc::new(Self {
            store,
            pool,
            budgets,
            rules: config.rules,
            push: OnceLock::new(),
            state: Mutex::new(State {
                engine,
                outboxes,
                replies,
                last_id,
                writes,
                timer,
                is_closing,
            }),
            has_writes: Notify::new(),
            timer_moved: Notify::new(),
            bot_seconds: metrics.bot_seconds.clone(),
            runtime: Handle::current(),
            stopped: CancellationToken::new(),
            has_committed_all: CancellationToken::new(),
        });
        tokio::spawn(driver.clone().commit_writes(metrics.commit_seconds.clone()));
        driver.spawn(driver.clone().keep_time());
        driver.spawn(driver.clone().pass_news_on());
        Ok(driver)
    }

    /// Ends every task, commits what is waiting, and lets go of the database.
    pub async fn stop(&self) {
        self.stopped.cancel();
        self.has_writes.notify_one();
        self.has_committed_all.cancelled().await;
        self.store.close().await;
    }

    /// Runs a task until the driver stops.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        // Boxed, so that the runtime's machinery is compiled once rather than for each kind of task.
        let task: BoxFuture<()> = Box::pin(task);
        self.runtime.spawn(self.stopped.clone().run_until_cancelled_owned(task));
    }

    pub fn connect(&self, outbox: Arc<Outbox>) -> ConnectionId {
        let mut state = self.state();
        if state.is_closing {
            outbox.close(End::RESTART);
        }
        let id = ConnectionId(state.new_id());
        state.outboxes.insert(id, outbox);
        id
    }

    pub fn disconnect(self: &Arc<Self>, connection: ConnectionId, silent_since: Option<Moment>) {
        let mut state = self.state();
        if state.outboxes.remove(&connection).is_some() {
            self.run(state, [Input::Disconnected { connection, silent_since }]);
        }
    }

    /// Has every connection close, and any that still comes.
    pub fn close_connections(&self) {
        let mut state = self.state();
        state.is_closing = true;
        state.outboxes.values().for_each(|outbox| outbox.close(End::RESTART));
    }

    pub fn tell(self: &Arc<Self>, input: Input) {
        self.run(self.state(), [input]);
    }

    /// Gives the engine an input that it answers. By then, whatever that caused has been sent.
    pub async fn ask(
        self: &Arc<Self>,
        input: impl FnOnce(ReplyId) -> Input,
    ) -> Result<Answer, Error> {
        let (sender, answer) = oneshot::channel();
        {
            let mut state = self.state();
            let reply = ReplyId(state.new_id());
            state.replies.insert(reply, sender);
            self.run(state, [input(reply)]);
        }
        answer.await.map_err(|_| StoreError::Unavailable)?
    }

    pub async fn ask_room(
        self: &Arc<Self>,
        room: RoomId,
        payer: Payer,
        question: Question,
    ) -> Result<Answer, Error> {
        self.ask(|reply| Input::Ask { reply, room, payer, question }).await
    }

    /// The room as `reader` sees it; as a watcher, if they have no seat in it.
    pub async fn look(
        self: &Arc<Self>,
        room: RoomId,
        payer: Payer,
        reader: Option<PlayerId>,
    ) -> Result<RoomView, Error> {
        match self.ask_room(room, payer, Question::Look(reader)).await? {
            Answer::View(view) => Ok(view),
            _ => unreachable!("a look is answered by a view"),
        }
    }

    pub fn dispatch(&self, errand: Push) {
        if let Some(dispatch) = self.push.get() {
            dispatch.send(errand);
        }
    }

    pub fn has_lists_in_sight(&self, player: PlayerId) -> bool {
        self.state().engine.has_lists_in_sight(player)
    }

    /// Reads a game from the store. A long one is replayed away from the sockets.
    pub async fn load(&self, room: RoomId, payer: Payer) -> Result<Loaded, Error> {
        let load = async {
            let Some(log) = self.store.load(room, 0).await? else { return Ok(None) };
            self.budgets.charge(payer, Cost::BytesLoaded, log.bytes() as u64);
            if !log.is_long() {
                return Loaded::replay(log).map(Some);
            }
            let replayed = self.pool.think(payer, Weight::Heavy, move || Loaded::replay(log));
            replayed.await.or(Err(StoreError::Unavailable))?.map(Some)
        };
        self.budgets.spend(payer, &[Cost::BytesLoaded])?;
        let loaded = load.await.inspect_err(|cause| {
            if matches!(cause, StoreError::Unreadable(_)) {
                tracing::error!(%room, %cause, "a room cannot be read");
            }
        });
        loaded?.ok_or_else(Error::no_such_room)
    }

    /// Sockets are written to once the engine is free again, each once for all of these inputs.
    fn run(
        self: &Arc<Self>,
        mut state: MutexGuard<'_, State>,
        inputs: impl IntoIterator<Item = Input>,
    ) {
        let (now, mut unflushed) = (now(&self.store), Vec::new());
        for input in inputs {
            state.engine.handle(now, input);
            while let Some(output) = state.engine.poll_output() {
                unflushed.extend(self.carry_out(output, &mut state));
            }
        }
        let deadline = state.engine.next_deadline();
        if deadline.is_some_and(|at| state.timer.is_none_or(|set| at < set)) {
            state.timer = deadline;
            self.timer_moved.notify_one();
        }
        drop(state);
        // With several threads, each socket's own task does its writing, on whichever is free.
        let is_spread = self.runtime.metrics().num_workers() > 1;
        unflushed.iter().for_each(|outbox| if is_spread { outbox.wake() } else { outbox.flush() });
    }

    /// Returns an outbox that now has to be flushed.
    fn carry_out(self: &Arc<Self>, output: Output, state: &mut State) -> Option<Arc<Outbox>> {
        match output {
            Output::Send(id, text) => {
                return state.outboxes.get(&id).filter(|it| it.push(text)).cloned();
            }
            Output::Close(id) => state.outboxes.get(&id)?.close(End::ROOM_LOST),
            Output::Answer(reply, answer) => drop(state.replies.remove(&reply)?.send(answer)),
            Output::Store(id, write) => {
                state.writes.push((id, write));
                if state.writes.len() == 1 {
                    self.has_writes.notify_one();
                }
            }
            Output::Charge(payer, bytes) => {
                self.budgets.charge(payer, Cost::BytesStored, bytes as u64)
            }
            Output::Load(room, payer) => {
                self.fetch(
                    move |it| async move { Input::Loaded(room, it.load(room, payer).await) },
                );
            }
            Output::CatchUp(room, known) => self.fetch(move |it| async move {
                Input::CaughtUp(room, it.store.load(room, known).await)
            }),
            Output::Think(room, payer, thinking) => self.fetch(move |it| async move {
                Input::Thought(room, it.think(payer, thinking).await)
            }),
            Output::FindDue(limit) => {
                self.fetch(move |it| async move { Input::Due(it.find_due(limit).await) });
            }
            Output::FindListers(rooms) => self.fetch(move |it| async move {
                let mut found = Vec::new();
                for some in rooms.chunks(ROOMS_AT_ONCE) {
                    match it.store.lists().entries_for(some).await {
                        Ok(listers) => found.extend(listers),
                        Err(cause) => return Input::Listers(Err(cause)),
                    }
                }
                Input::Listers(Ok(found))
            }),
            Output::Push(errand) => self.dispatch(errand),
            Output::SetPresent(room, here) => self.cluster().set_present(room, here),
            Output::SetListsInSight(player, is_in_sight) => {
                self.cluster().set_lists_in_sight(player, is_in_sight)
            }
            Output::ExchangeTickets(mine) => self.fetch(move |it| async move {
                Input::Tickets(it.cluster().exchange_tickets(&mine).await)
            }),
            Output::CheckHeads(rooms) => self.fetch(move |it| async move {
                for some in rooms.chunks(HEADS_AT_ONCE) {
                    it.tell(Input::Heads(it.cluster().heads(some).await.unwrap_or_default()));
                }
                Input::HeadsChecked
            }),
        }
        None
    }

    /// Does some I/O beside the engine, and gives it the result.
    fn fetch<F>(self: &Arc<Self>, work: impl FnOnce(Arc<Self>) -> F)
    where
        F: Future<Output = Input> + Send + 'static,
    {
        let (driver, work) = (self.clone(), work(self.clone()));
        self.spawn(async move { driver.tell(work.await) });
    }

    fn cluster(&self) -> &dyn Cluster {
        self.store.cluster().expect("the engine speaks to other nodes only if there can be any")
    }

    async fn think(&self, payer: Payer, thinking: Thinking) -> Thought {
        let weight = if thinking.is_heavy() { Weight::Heavy } else { Weight::Light };
        let step = |(thinking, bot_seconds): (Thinking, Histogram)| {
            let (started, is_guess) = (Instant::now(), matches!(thinking, Thinking::Guess(..)));
            let next = thinking.step();
            if is_guess {
                bot_seconds.observe(started.elapsed().as_secs_f64());
            }
            next.map_continue(|rest| (rest, bot_seconds))
        };
        let thought =
            self.pool.think_in_steps(payer, weight, (thinking, self.bot_seconds.clone()), step);
        thought.await.unwrap_or(Thought::Failed)
    }

    /// A node that notifies nobody leaves the alarms to those that do.
    async fn find_due(&self, limit: u32) -> Result<Due, StoreError> {
        let alarms =
            OptionFuture::from(self.push.get().map(|_| self.store.reminders().earliest(limit)))
                .await;
        let alarms = alarms.transpose()?.unwrap_or_default();
        Ok(Due { deadlines: self.store.deadlines(limit).await?, alarms })
    }

    /// Commits many rooms' writes in each transaction.
    async fn commit_writes(self: Arc<Self>, latency: Histogram) {
        let _done = self.has_committed_all.clone().drop_guard();
        let slowest = self.store.cluster().map_or(SLOWEST_PACE, |_| SLOWEST_CLUSTER_PACE);
        loop {
            let (ids, batch): (Vec<_>, Vec<_>) = {
                let writes = &mut self.state().writes;
                writes.drain(..writes.len().min(LARGEST_BATCH)).unzip()
            };
            if batch.is_empty() && self.stopped.is_cancelled() {
                return;
            } else if batch.is_empty() {
                self.has_writes.notified().await;
                continue;
            }
            let started = tokio::time::Instant::now();
            let pace = slowest.min(PACE_PER_WRITE * batch.len() as u32);
            let outcomes = self.store.commit(batch).await;
            if outcomes.iter().any(Result::is_ok) {
                latency.observe(started.elapsed().as_secs_f64());
            }
            let stored =
                ids.into_iter().zip(outcomes).map(|(id, outcome)| Input::Stored(id, outcome));
            self.run(self.state(), stored);
            if !pace.is_zero() && self.state().writes.len() < LARGEST_BATCH {
                if pace == SLOWEST_PACE {
                    nap::allow_until((started + pace + TIMER_GRAIN).into_std());
                }
                sleep_until(started + pace).await;
            }
        }
    }

    async fn keep_time(self: Arc<Self>) {
        loop {
            let deadline = {
                let mut state = self.state();
                state.timer = state.engine.next_deadline();
                state.timer
            };
            tokio::select! {
                () = self.timer_moved.notified() => {}
                Some(()) = OptionFuture::from(deadline.map(|at| sleep_until(at.into()))) => {
                    self.tell(Input::Tick);
                }
            }
        }
    }

    async fn pass_news_on(self: Arc<Self>) {
        while let Some(cluster) = self.store.cluster() {
            self.tell(Input::News(cluster.news().await));
        }
    }

    /// Deletes games that finished over `age` ago, now and then.
    pub async fn purge_old_games(self: Arc<Self>, age: Duration) {
        loop {
            while self.store.purge(age, PURGED_AT_ONCE).await == Ok(PURGED_AT_ONCE as usize) {
                sleep(BREATH).await;
            }
            sleep((age / 10).clamp(Duration::from_secs(1), Duration::from_hours(1))).await;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }
}

fn now(store: &Store) -> Now {
    Now {
        instant: Instant::now(),
        game: store.now(),
        unix_ms: unix_ms(),
        can_store: store.is_ready(),
    }
}
