//! Limits on work. Counting work rather than time makes every result repeatable.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The work that takes one core about a millisecond.
pub const MILLISECOND: u64 = 1_000_000;

/// Work that may still be done. Only an unlimited budget is shared between threads.
pub struct Budget(AtomicU64);

/// The budget ran out before the answer was known.
#[derive(Debug, PartialEq, Eq)]
pub struct Spent;

impl Budget {
    pub fn new(work: u64) -> Self {
        Self(AtomicU64::new(work))
    }

    pub fn left(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// Takes `work` out, or takes nothing if there is not that much.
    pub fn spend(&self, work: u64) -> Result<(), Spent> {
        let left = self.left();
        if left != u64::MAX {
            self.0.store(left.checked_sub(work).ok_or(Spent)?, Relaxed);
        }
        Ok(())
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }
}
