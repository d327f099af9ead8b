//! The real binary on port 0, and a tiny client that speaks literal JSON to it.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part of this")]

mod client;
pub mod fixture;
mod marathon;
pub mod postgres;
pub mod push;
mod race;
mod server;
mod stored;

use std::time::Duration;

pub use client::{Client, duel, duel_between};
pub use marathon::{Marathon, rounds};
pub use race::race;
pub use server::{Response, Server, bullpen};
pub use stored::stored;

/// Only ever waited out by a failing test, so it is generous to slow machines.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Waits until `holds` does.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !holds().await {
            pause(0.05).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.unwrap_or_else(|_| panic!("never true: {what}"));
}

pub async fn pause(seconds: f64) {
    tokio::time::sleep(Duration::from_secs_f64(seconds)).await;
}

/// The date in UTC so many days from now.
pub fn date(days: i32) -> String {
    let today = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 86_400;
    chrono::NaiveDate::from_epoch_days(today as i32 + days).unwrap().to_string()
}
