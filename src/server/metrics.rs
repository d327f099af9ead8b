use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use super::push::Fate;
use crate::engine::Meters;
use crate::protocol::Error;

pub struct Metrics {
    registry: Registry,
    pub connections: Gauge,
    pub commit_seconds: Histogram,
    pub bot_seconds: Histogram,
    pub engine: Meters,
    refusals: Family<[(&'static str, String); 1], Counter>,
    pushes: Family<[(&'static str, String); 1], Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let seconds = || Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        let mut registry = Registry::with_prefix("bullpen");
        let r = &mut registry;
        Self {
            connections: add(r, "connections", "Open WebSockets", Gauge::default()),
            commit_seconds: add(r, "commit_seconds", "Time to commit a batch", seconds()),
            bot_seconds: add(r, "bot_seconds", "Time that a bot thinks for a move", seconds()),
            engine: Meters {
                rooms: add(r, "rooms", "Rooms in memory", Gauge::default()),
                guesses: add(r, "guesses", "Guesses stored", Counter::default()),
                moves: add(r, "moves", "Moves stored in races", Counter::default()),
            },
            refusals: add(r, "refusals", "Errors sent, by code", Family::default()),
            pushes: add(r, "pushes", "Tries at notifications, by result", Family::default()),
            registry,
        }
    }

    /// Counts and logs an error. Only its code is safe to log: its message may quote a secret.
    pub fn refused(&self, error: &Error) {
        let code = error.code.name();
        tracing::debug!(code, "refused a request");
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    pub fn pushes(&self, fate: Fate) -> Counter {
        self.pushes.get_or_create(&[("result", format!("{fate:?}").to_lowercase())]).clone()
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        let _ = prometheus_client::encoding::prometheus_text::encode(&mut text, &self.registry);
        text
    }
}
