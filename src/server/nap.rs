//! Under load, a guess that arrives between two commits waits for the next in any case. So the
//! server's thread sleeps until then and reads them all at once, rather than waking for each packet.

use std::cell::Cell;
use std::time::Instant;

thread_local! {
    static NEXT_COMMIT: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Lets this thread sleep until `next_commit`, once it has nothing else to do.
pub(super) fn allow_until(next_commit: Instant) {
    NEXT_COMMIT.set(Some(next_commit));
}

/// For `on_thread_park` of a runtime that runs only a server, on one thread.
pub fn take() {
    if let Some(next_commit) = NEXT_COMMIT.take() {
        std::thread::sleep(next_commit.saturating_duration_since(Instant::now()));
    }
}
