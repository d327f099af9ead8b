//! The other end of a connection.

use std::net::IpAddr;
use std::sync::Arc;

use ipnet::IpNet;
use tokio::io::{AsyncRead, AsyncReadExt, copy, sink};
use tokio::sync::OwnedSemaphorePermit;

use super::address::{self, Address};
use super::capacity::{AddressSlot, Capacity};
use crate::protocol::Error;

/// A connection's claim on the limits, held for as long as it or its WebSocket lives.
pub struct Peer {
    pub ip: IpAddr,
    pub is_proxy: bool,
    _slot: OwnedSemaphorePermit,
    /// A proxy has none: its WebSockets are counted under their forwarded addresses.
    address_slot: Option<AddressSlot>,
}

/// Who has a WebSocket open: the peer itself, or someone behind it if it is a proxy.
pub struct Visitor {
    pub address: Address,
    /// Whether they sit at the server's own machine.
    pub is_local: bool,
    _peer: Arc<Peer>,
    _forwarded_slot: Option<AddressSlot>,
}

impl Peer {
    pub fn admit(ip: IpAddr, capacity: &Arc<Capacity>, proxies: &[IpNet]) -> Result<Self, Error> {
        let is_proxy = address::is_trusted(ip, proxies);
        let address_slot = if is_proxy { None } else { capacity.admit_from(ip.into())? };
        Ok(Self { ip, is_proxy, _slot: capacity.admit()?, address_slot })
    }
}

impl Visitor {
    pub fn admit(
        peer: Arc<Peer>,
        address: Address,
        is_local: bool,
        capacity: &Arc<Capacity>,
    ) -> Result<Self, Error> {
        let forwarded_slot = match peer.address_slot {
            Some(_) => None,
            None => capacity.admit_from(address)?,
        };
        Ok(Self { address, is_local, _peer: peer, _forwarded_slot: forwarded_slot })
    }
}

/// Closing with input unread would reset the connection, and could wipe out our last words.
pub async fn read_to_end(stream: impl AsyncRead + Unpin) {
    let _ = copy(&mut stream.take(4 << 20), &mut sink()).await;
}
