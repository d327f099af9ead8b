//! Solver work, kept off the socket threads and below them in priority.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::protocol::{Error, ErrorCode};
use crate::rules::Rules;

/// Above this many codes every move is a search; below it, most are looked up or quick.
const LARGE_GAME: u64 = 65_536;

/// Bots have threads of their own, so that a move never waits for a long review. So do bots in
/// large games, so that no number of those can hold up the usual ones.
pub struct Pool {
    /// `None` runs the work on the spot, for tests in virtual time.
    bots: Option<ThreadPool>,
    large_bots: Option<ThreadPool>,
    analysis: Option<ThreadPool>,
    places: Arc<Semaphore>,
}

/// A place in the queue for hints, reviews and API calls.
pub struct Reservation<'a>(&'a Pool, OwnedSemaphorePermit);

impl Pool {
    /// `places` bounds the analysis that may wait. Bots' moves are bounded by their rooms.
    pub fn new(places: usize) -> anyhow::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            bots: Some(threads("bot", (cores - 1).clamp(1, 8), 5)?),
            large_bots: Some(threads("large-bot", (cores / 2).clamp(1, 8), 8)?),
            analysis: Some(threads("analysis", (cores / 2).clamp(1, 4), 10)?),
            places: Arc::new(Semaphore::new(places)),
        })
    }

    #[cfg(test)]
    pub fn inline() -> Self {
        Self { bots: None, large_bots: None, analysis: None, places: Arc::new(Semaphore::new(1)) }
    }

    pub fn think<T: Send + 'static>(
        &self,
        rules: Rules,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let pool = if rules.count() > LARGE_GAME { &self.large_bots } else { &self.bots };
        submit(pool.as_ref(), work)
    }

    pub fn reserve(&self) -> Result<Reservation<'_>, Error> {
        let busy = |_| Error::new(ErrorCode::RateLimited, "the solver is busy; try again shortly");
        Ok(Reservation(self, self.places.clone().try_acquire_owned().map_err(busy)?))
    }
}

impl Reservation<'_> {
    pub async fn analyse<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let Self(pool, place) = self;
        let done = submit(pool.analysis.as_ref(), move || (work(), place)).await;
        done.map(|(value, _)| value)
            .map_err(|_| Error::new(ErrorCode::Unavailable, "the solver failed"))
    }
}

/// Work that nobody waits for any more is skipped. If it panics, the receiver gets an error.
fn submit<T: Send + 'static>(
    pool: Option<&ThreadPool>,
    work: impl FnOnce() -> T + Send + 'static,
) -> oneshot::Receiver<T> {
    let (sender, receiver) = oneshot::channel();
    let job = move || {
        if !sender.is_closed() {
            let _ = sender.send(work());
        }
    };
    match pool {
        Some(pool) => pool.spawn_fifo(job),
        None => job(),
    }
    receiver
}

fn threads(name: &'static str, count: usize, niceness: i32) -> anyhow::Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new()
        .num_threads(count)
        .thread_name(move |_| name.to_owned())
        .start_handler(move |_| lower_priority(niceness))
        .panic_handler(move |_| tracing::error!(pool = name, "solver work panicked"));
    Ok(builder.build()?)
}

/// Only on Linux is niceness a thread's own; elsewhere it would slow the whole server.
fn lower_priority(_niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
