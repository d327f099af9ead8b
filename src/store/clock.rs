use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use crate::game::Moment;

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

    pub fn resume(&self) {
        self.run(self.now(), Duration::MAX);
    }

    pub fn stop(&self) {
        self.run(self.now(), Duration::ZERO);
    }

    fn current(&self) -> MutexGuard<'_, Run> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
