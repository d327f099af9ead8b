//! A load generator: whole duels at a set pace, with every answer checked.

mod duel;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use hdrhistogram::Histogram;
use serde::Serialize;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};
use url::Url;

use self::duel::{Duel, Fault};

const OPENING_AT_ONCE: usize = 50;

pub struct Plan {
    /// The WebSocket URLs for seats 0 and 1.
    pub urls: [Url; 2],
    pub duels: usize,
    pub think: Duration,
    pub length: Duration,
}

/// Latencies run from sending a guess until the opponent has it.
#[derive(Serialize)]
pub struct Report {
    pub duels: usize,
    pub seconds: f64,
    pub games: u64,
    pub guesses: u64,
    pub guesses_per_second: f64,
    pub p50_ms: f64,
    pub p90_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
    pub errors: u64,
    pub error_kinds: BTreeMap<String, u64>,
}

struct Totals {
    microseconds: Histogram<u64>,
    games: u64,
    errors: BTreeMap<String, u64>,
}

struct Run {
    plan: Plan,
    totals: Mutex<Totals>,
}

/// Connects every duel, then plays for the plan's length. `progress` gets the report so far.
pub async fn run(plan: Plan, mut progress: impl FnMut(&Report)) -> anyhow::Result<Report> {
    let totals = Totals { microseconds: Histogram::new(3)?, games: 0, errors: BTreeMap::new() };
    let run = Arc::new(Run { plan, totals: Mutex::new(totals) });
    let mut opening = stream::iter(0..run.plan.duels)
        .map(|_| Duel::connect(&run.plan.urls))
        .buffer_unordered(OPENING_AT_ONCE);
    let mut duels = Vec::new();
    while let Some(duel) = opening.next().await {
        duels.push(duel.map_err(|Fault(kind)| {
            anyhow::anyhow!(
                "cannot open duel {} at {}: {kind}; a server under test needs --no-rate-limits",
                duels.len() + 1,
                run.plan.urls[0]
            )
        })?);
    }

    let started = Instant::now();
    let _playing: JoinSet<()> =
        duels.into_iter().map(|duel| run.clone().keep_playing(duel)).collect();
    while let Some(left) = run.plan.length.checked_sub(started.elapsed()) {
        sleep(left.min(Duration::from_millis(250))).await;
        progress(&run.report(started.elapsed()));
    }
    Ok(run.report(started.elapsed()))
}

impl Run {
    async fn keep_playing(self: Arc<Self>, mut duel: Duel) {
        // So that the duels neither guess nor end in step.
        sleep(self.plan.think.mul_f64(rand::random())).await;
        let mut rounds = rand::random_range(1..=duel::ROUNDS);
        loop {
            let delivered = |latency: Duration| {
                let _ = self.totals().microseconds.record(latency.as_micros() as u64);
            };
            let mut outcome = duel.play(rounds, self.plan.think, delivered).await;
            self.totals().games += u64::from(outcome.is_ok());
            while let Err(Fault(kind)) = outcome {
                *self.totals().errors.entry(kind).or_default() += 1;
                sleep(Duration::from_secs(1)).await;
                outcome = Duel::connect(&self.plan.urls).await.map(|fresh| duel = fresh);
            }
            rounds = duel::ROUNDS;
        }
    }

    fn report(&self, elapsed: Duration) -> Report {
        let totals = self.totals();
        let guesses = totals.microseconds.len();
        let milliseconds =
            |quantile| totals.microseconds.value_at_quantile(quantile) as f64 / 1000.0;
        Report {
            duels: self.plan.duels,
            seconds: elapsed.as_millis() as f64 / 1000.0,
            games: totals.games,
            guesses,
            guesses_per_second: (guesses as f64 / elapsed.as_secs_f64()).round(),
            p50_ms: milliseconds(0.5),
            p90_ms: milliseconds(0.9),
            p99_ms: milliseconds(0.99),
            max_ms: milliseconds(1.0),
            errors: totals.errors.values().sum(),
            error_kinds: totals.errors.clone(),
        }
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
