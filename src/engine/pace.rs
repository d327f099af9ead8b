//! Holds back news that would otherwise flood a connection. The latest always goes out in the end.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Rate {
    pub gap: Duration,
    /// How many more may go at once after a quiet time.
    pub burst: u32,
}

#[derive(Default)]
pub struct Pace {
    not_before: Option<Instant>,
    pub has_news: bool,
}

impl Pace {
    /// Whether there is news that may be told now. It then counts as told.
    pub fn take(&mut self, Rate { gap, burst }: Rate, now: Instant) -> bool {
        let is_due = self.due(now).is_some_and(|due| due <= now);
        if is_due {
            let rested = now.checked_sub(gap * burst).unwrap_or(now);
            self.not_before = Some(self.not_before.map_or(rested, |at| at.max(rested)) + gap);
            self.has_news = false;
        }
        is_due
    }

    /// When the news that is held back may be told.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        self.has_news.then(|| self.not_before.unwrap_or(now))
    }
}
