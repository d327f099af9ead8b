use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use crate::rooms::Moment;

/// Game time. It runs only while the database is known to work, so no outage burns a turn clock.
pub struct Clock(Mutex<Run>);

struct Run {
    from: Moment,
    since: Instant,
    lasts: Duration,
}

impl Clock {
    pub fn stopped_at(from: Moment) -> Self {
        Self(Mutex::new(Run { from, since: Instant::now(), lasts: Duration::ZERO }))
    }

    pub fn now(&self) -> Moment {
        let run = self.current();
        run.from + run.since.elapsed().min(run.lasts)
    }

    pub fn is_running(&self) -> bool {
        let run = self.current();
        run.since.elapsed() < run.lasts
    }

    /// Sets the clock, and lets it run until `lasts` has passed.
    pub fn run(&self, from: Moment, lasts: Duration) {
        *self.current() = Run { from, since: Instant::now(), lasts };
    }

    /// Lets it run for good.
    pub fn resume(&self) {
        let mut run = self.current();
        if run.since.elapsed() >= run.lasts {
            (run.from, run.since) = (run.from + run.lasts, Instant::now());
        }
        run.lasts = Duration::MAX;
    }

    /// Makes the clock stop after `span`, unless it is resumed first. Returns whether it is
    /// running.
    pub fn stop_after(&self, span: Duration) -> bool {
        let mut run = self.current();
        let elapsed = run.since.elapsed();
        let is_running = elapsed < run.lasts;
        if is_running {
            run.lasts = elapsed + span;
        }
        is_running
    }

    pub fn stop(&self) {
        self.run(self.now(), Duration::ZERO);
    }

    fn current(&self) -> MutexGuard<'_, Run> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
