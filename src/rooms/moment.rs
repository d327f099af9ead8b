use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A point in game time, in milliseconds. Game time stands still while the server cannot store.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i64);

impl Moment {
    /// How long it is until `later`; zero if that has passed.
    pub fn until(self, later: Moment) -> Duration {
        Duration::from_millis(later.0.saturating_sub(self.0).max(0) as u64)
    }
}

impl Add<Duration> for Moment {
    type Output = Moment;

    fn add(self, span: Duration) -> Moment {
        Moment(self.0.saturating_add(span.as_millis().try_into().unwrap_or(i64::MAX)))
    }
}
