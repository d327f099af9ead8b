use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The `[limits]` table. The defaults leave room for a school behind one address;
/// `docs/settings.md` says what each one bounds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub message_bytes: NonZeroU32,
    pub body_bytes: NonZeroU32,
    pub messages_per_second: NonZeroU32,
    pub connections: NonZeroU32,
    pub connections_per_address: NonZeroU32,
    pub rooms_per_minute: NonZeroU32,
    pub failed_joins_per_minute: NonZeroU32,
    pub solver_calls_per_minute: NonZeroU32,
    pub lookups_per_minute: NonZeroU32,
    pub hellos_per_minute: NonZeroU32,
    pub solver_seconds_per_minute: NonZeroU32,
    pub stored_megabytes_per_minute: NonZeroU32,
    pub loaded_megabytes_per_minute: NonZeroU32,
    pub solver_queue: NonZeroU32,
    pub watchers_per_room: NonZeroU32,
    pub connections_per_seat: NonZeroU32,
    pub outbox_messages: NonZeroU32,
    pub header_seconds: NonZeroU32,
    pub keep_alive_seconds: NonZeroU32,
    pub hello_seconds: NonZeroU32,
    pub send_seconds: NonZeroU32,
    pub heartbeat_seconds: NonZeroU32,
}

impl Default for Limits {
    fn default() -> Self {
        let n = |value| NonZeroU32::new(value).expect("no default is zero");
        Self {
            message_bytes: n(4096),
            body_bytes: n(16 * 1024),
            messages_per_second: n(20),
            connections: n(50_000),
            connections_per_address: n(1500),
            rooms_per_minute: n(1500),
            failed_joins_per_minute: n(200),
            solver_calls_per_minute: n(3000),
            lookups_per_minute: n(6000),
            hellos_per_minute: n(3000),
            solver_seconds_per_minute: n(60),
            stored_megabytes_per_minute: n(10),
            loaded_megabytes_per_minute: n(60),
            solver_queue: n(64),
            watchers_per_room: n(200),
            connections_per_seat: n(32),
            outbox_messages: n(256),
            header_seconds: n(10),
            keep_alive_seconds: n(75),
            hello_seconds: n(10),
            send_seconds: n(10),
            heartbeat_seconds: n(25),
        }
    }
}

pub fn seconds(limit: NonZeroU32) -> Duration {
    Duration::from_secs(limit.get().into())
}
