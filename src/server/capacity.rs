//! Counts open connections against the limits.

use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::address::Address;
use super::config::Config;
use crate::protocol::{Error, ErrorCode};

/// Descriptors that connections may not take: the database's, and those for turning others away.
const SPARE_DESCRIPTORS: u64 = 128;

pub struct Capacity {
    slots: Arc<Semaphore>,
    total: usize,
    /// `None` with `--no-rate-limits`.
    per_address: Option<u32>,
    open: DashMap<Address, u32>,
}

/// One of an address's connections.
pub struct AddressSlot(Arc<Capacity>, Address);

impl Capacity {
    pub fn new(config: &Config) -> Self {
        let limits = &config.limits;
        let wanted = u64::from(limits.connections.get());
        let allowed = rlimit::increase_nofile_limit(wanted + SPARE_DESCRIPTORS)
            .map_or(wanted, |descriptors| descriptors.saturating_sub(SPARE_DESCRIPTORS).max(1));
        if allowed < wanted {
            tracing::info!(connections = allowed, "the limit on open files bounds connections");
        }
        let total = allowed.min(wanted) as usize;
        Self {
            slots: Arc::new(Semaphore::new(total)),
            total,
            per_address: config.rate_limits.then_some(limits.connections_per_address.get()),
            open: DashMap::new(),
        }
    }

    pub fn admit(&self) -> Result<OwnedSemaphorePermit, Error> {
        let full = |_| Error::new(ErrorCode::Unavailable, "the server is full; try again later");
        self.slots.clone().try_acquire_owned().map_err(full)
    }

    pub fn admit_from(self: &Arc<Self>, address: Address) -> Result<Option<AddressSlot>, Error> {
        let Some(most) = self.per_address else { return Ok(None) };
        let mut open = self.open.entry(address).or_default();
        if *open >= most {
            return Err(Error::crowded(
                "connections_per_address",
                "too many connections from your address",
            ));
        }
        *open += 1;
        Ok(Some(AddressSlot(self.clone(), address)))
    }

    /// Whether over half of all slots, or of this address's, are taken.
    pub fn is_crowded(&self, address: Address) -> bool {
        let open = self.open.get(&address).map_or(0, |open| *open);
        self.slots.available_permits() < self.total.div_ceil(2)
            || self.per_address.is_some_and(|most| open > most / 2)
    }
}

impl Drop for AddressSlot {
    fn drop(&mut self) {
        self.0.open.remove_if_mut(&self.1, |_, open| {
            *open -= 1;
            *open == 0
        });
    }
}
