use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
/// A date begins first at UTC+14, and ends last at UTC-12.
const EARLIEST_ZONE: i64 = 14 * HOUR;
const LATEST_ZONE: i64 = -12 * HOUR;

/// A date in a player's own calendar, such as `2026-12-25`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(NaiveDate);

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("a date is written like 2026-12-25, and is in the year 2000 or later")]
pub struct InvalidDay;

impl Day {
    /// Days since 1970.
    pub fn number(self) -> i64 {
        self.0.to_epoch_days().into()
    }

    /// The number of the earliest date that is still today somewhere at `unix_seconds`.
    pub fn oldest_number(unix_seconds: u64) -> i64 {
        (unix_seconds as i64 + LATEST_ZONE).div_euclid(DAY)
    }

    pub fn has_begun(self, unix_seconds: u64) -> bool {
        self.number() * DAY <= unix_seconds as i64 + EARLIEST_ZONE
    }

    pub fn has_ended(self, unix_seconds: u64) -> bool {
        self.number() < Self::oldest_number(unix_seconds)
    }
}

impl FromStr for Day {
    type Err = InvalidDay;

    fn from_str(text: &str) -> Result<Self, InvalidDay> {
        text.parse().ok().filter(|date: &NaiveDate| date.year() >= 2000).map(Self).ok_or(InvalidDay)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
