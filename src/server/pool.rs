//! Solver work, kept off the socket threads and below them in priority.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cpu_time::ThreadTime;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;

use super::budgets::{Budgets, Cost};
use super::fair_queue::FairQueue;
use crate::engine::Payer;
use crate::protocol::{Error, ErrorCode};

/// How many calls of one address may wait: enough for a school.
const CALLS_PER_ADDRESS: usize = 1024;
/// Which leaves the others at that address room.
const CALLS_PER_PLAYER: usize = 512;

/// Bots have threads of their own, so that a move never waits for a review. So does heavy thinking,
/// so that the usual move waits for no long one. Each set of threads shares its time between payers.
pub struct Pool {
    light: Workers,
    heavy: Workers,
    analysis: Workers,
    most_addresses: usize,
}

#[derive(Clone, Copy)]
pub enum Weight {
    /// Mostly looked up, or quick.
    Light,
    /// A search.
    Heavy,
}

/// Does one step of a job, and gives back the rest of it if there is any.
struct Job(Box<dyn FnOnce() -> Option<Job> + Send>);

struct Workers {
    threads: ThreadPool,
    queue: Arc<Mutex<FairQueue<Job>>>,
    budgets: Arc<Budgets>,
}

impl Pool {
    /// `most_addresses` bounds the analysis that may wait. Thinking is bounded by its rooms.
    pub fn new(most_addresses: usize, budgets: Arc<Budgets>) -> anyhow::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers =
            |threads| Workers { threads, queue: Arc::default(), budgets: budgets.clone() };
        Ok(Self {
            light: workers(threads("bot", (cores - 1).clamp(1, 8), 5)?),
            heavy: workers(threads("large-bot", (cores / 2).clamp(1, 8), 8)?),
            analysis: workers(threads("analysis", (cores / 2).clamp(1, 4), 10)?),
            most_addresses,
        })
    }

    /// Work that a room needs in order to go on.
    pub fn think<T: Send + 'static>(
        &self,
        payer: Payer,
        weight: Weight,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        self.think_in_steps(payer, weight, work, |work| ControlFlow::Break(work()))
    }

    /// The same for work that is longer than a move. Other payers get their turns between its steps.
    pub fn think_in_steps<S: Send + 'static, T: Send + 'static>(
        &self,
        payer: Payer,
        weight: Weight,
        start: S,
        step: fn(S) -> ControlFlow<T, S>,
    ) -> oneshot::Receiver<T> {
        let workers = if let Weight::Heavy = weight { &self.heavy } else { &self.light };
        workers.submit(payer, start, step)
    }

    /// Whether there is a place in the queue for a hint, a review or an API call.
    pub fn admit(&self, payer: Payer) -> Result<(), Error> {
        let queue = lock(&self.analysis.queue);
        let cause = match queue.jobs_of(payer) {
            (0, _) if queue.addresses() >= self.most_addresses => "the solver is busy",
            (CALLS_PER_ADDRESS.., _) | (_, CALLS_PER_PLAYER..) => {
                "the solver is busy with other calls from your address"
            }
            _ => return Ok(()),
        };
        Err(Error::crowded("solver_queue", cause))
    }

    /// Work that has been [admitted](Self::admit), and takes about as long as a move at most.
    pub fn analyse<T: Send + 'static, W: FnOnce() -> T + Send + 'static>(
        &self,
        payer: Payer,
        work: W,
    ) -> impl Future<Output = Result<T, Error>> + use<T, W> {
        answer(self.analysis.submit(payer, work, |work| ControlFlow::Break(work())))
    }

    /// The same for longer work. Other payers get their turns between its steps.
    pub async fn analyse_in_steps<S: Send + 'static, T: Send + 'static>(
        &self,
        payer: Payer,
        start: S,
        step: fn(S) -> ControlFlow<T, S>,
    ) -> Result<T, Error> {
        answer(self.analysis.submit(payer, start, step)).await
    }
}

async fn answer<T>(done: oneshot::Receiver<T>) -> Result<T, Error> {
    done.await.map_err(|_| Error::new(ErrorCode::Unavailable, "the solver failed"))
}

impl Workers {
    /// If the work panics, the receiver gets an error.
    fn submit<S: Send + 'static, T: Send + 'static>(
        &self,
        payer: Payer,
        start: S,
        step: fn(S) -> ControlFlow<T, S>,
    ) -> oneshot::Receiver<T> {
        let (sender, receiver) = oneshot::channel();
        lock(&self.queue).push(payer, Job::new(start, step, sender));
        let (queue, budgets) = (self.queue.clone(), self.budgets.clone());
        self.threads.spawn(move || finish_one(&queue, &budgets));
        receiver
    }
}

impl Job {
    /// Work that nobody waits for any more is dropped.
    fn new<S: Send + 'static, T: Send + 'static>(
        state: S,
        step: fn(S) -> ControlFlow<T, S>,
        sender: oneshot::Sender<T>,
    ) -> Self {
        Self(Box::new(move || match (!sender.is_closed()).then(|| step(state))? {
            ControlFlow::Continue(state) => Some(Self::new(state, step, sender)),
            ControlFlow::Break(value) => {
                let _ = sender.send(value);
                None
            }
        }))
    }
}

/// Runs steps, whoever's they are, until a job is done. It is called once for each job.
fn finish_one(queue: &Mutex<FairQueue<Job>>, budgets: &Budgets) {
    loop {
        let Some((payer, Job(step))) = lock(queue).take() else { return };
        let started = ThreadTime::now();
        let rest = catch_unwind(AssertUnwindSafe(step)).unwrap_or_else(|_| {
            tracing::error!("solver work panicked");
            None
        });
        let (is_done, used) = (rest.is_none(), started.elapsed());
        budgets.charge(payer, Cost::SolverMicroseconds, used.as_micros() as u64);
        lock(queue).settle(payer, used, rest);
        if is_done {
            return;
        }
    }
}

fn lock(queue: &Mutex<FairQueue<Job>>) -> MutexGuard<'_, FairQueue<Job>> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn threads(name: &'static str, count: usize, niceness: i32) -> anyhow::Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new()
        .num_threads(count)
        .thread_name(move |_| name.to_owned())
        .start_handler(move |_| lower_priority(niceness));
    Ok(builder.build()?)
}

/// Only on Linux is niceness a thread's own; elsewhere it would slow the whole server.
fn lower_priority(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
