//! Whose connection it is.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use crate::engine::Payer;
use crate::rooms::PlayerId;

pub const FORWARDED_FOR: &str = "x-forwarded-for";

/// What limits are counted by: an IPv4 address, or an IPv6 /64, which one subscriber has whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }

    pub fn payer(self, player: PlayerId) -> Payer {
        Payer { player: hash(player), ..self.into() }
    }
}

/// Those at an address who do not say who they are count as one player.
impl From<Address> for Payer {
    fn from(address: Address) -> Self {
        Self { address: hash(address), player: 0 }
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from(ip.to_bits() >> 64 << 64).into(),
            other => other,
        })
    }
}

pub fn is_trusted(ip: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|network| network.contains(&ip.to_canonical()))
}

/// Whether a proxy or a tunnel says that it brought this request, trusted or not.
pub fn is_forwarded(request: &HeaderMap) -> bool {
    [FORWARDED_FOR, "forwarded", "x-real-ip", "via"].iter().any(|&name| request.contains_key(name))
}

/// The client behind `peer`. Each trusted proxy vouches for the one hop before it; whatever stands
/// further left in `X-Forwarded-For` is the client's own claim.
pub fn client(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Address {
    let lines = headers.get_all(FORWARDED_FOR).iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
    });
    let mut client = peer;
    while is_trusted(client, proxies)
        && let Some(Some(hop)) = hops.next()
    {
        client = hop;
    }
    client.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn behind(peer: &str, forwarded: &str) -> Address {
        let headers = [("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())];
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        client(peer.parse().unwrap(), &headers.into_iter().collect(), &proxies)
    }

    fn address(ip: &str) -> Address {
        ip.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_about_its_own_peer() {
        assert_eq!(behind("192.0.2.1", "192.0.2.9"), address("192.0.2.1"));
        assert_eq!(behind("10.0.0.1", "192.0.2.8, 192.0.2.9"), address("192.0.2.9"));
        assert_eq!(behind("::ffff:10.0.0.1", "192.0.2.9:443, 10.0.0.2"), address("192.0.2.9"));
        assert_eq!(behind("10.0.0.1", "192.0.2.9, nonsense"), address("10.0.0.1"));
    }

    #[test]
    fn an_ipv6_subscriber_counts_once() {
        assert_eq!(address("2001:db8:0:1::1"), address("2001:db8:0:1:ffff::2"));
        assert_ne!(address("2001:db8:0:1::1"), address("2001:db8:0:2::1"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
    }
}
