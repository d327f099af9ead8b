//! From how far away a link can be opened. `client/reach.js` is its twin.

use std::net::IpAddr;

use url::{Host, Url};

/// The last labels of names that no public DNS server knows.
const PRIVATE_ENDINGS: [&str; 7] = ["local", "internal", "lan", "home", "arpa", "test", "invalid"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    Machine,
    /// A Wi-Fi, an office or a VPN.
    Network,
    Internet,
}

impl Reach {
    pub fn of(link: &Url) -> Self {
        match link.host() {
            Some(Host::Ipv4(ip)) => Self::of_address(ip.into()),
            Some(Host::Ipv6(ip)) => Self::of_address(ip.into()),
            Some(Host::Domain(name)) => Self::of_name(name.trim_end_matches('.')),
            None => Self::Machine,
        }
    }

    fn of_address(ip: IpAddr) -> Self {
        let is_private = match ip {
            // 100.64.0.0/10 is shared by carriers and by VPNs such as Tailscale.
            IpAddr::V4(ip) => {
                ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
            }
            IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
        };
        match is_private {
            _ if ip.is_loopback() || ip.is_unspecified() => Self::Machine,
            true => Self::Network,
            false => Self::Internet,
        }
    }

    fn of_name(name: &str) -> Self {
        match name.rsplit('.').next().unwrap_or_default() {
            "localhost" => Self::Machine,
            ending if ending == name || PRIVATE_ENDINGS.contains(&ending) => Self::Network,
            _ => Self::Internet,
        }
    }
}

#[test]
fn each_host_has_the_reach_that_the_page_gives_it() {
    let hosts: std::collections::HashMap<&str, Vec<&str>> =
        serde_json::from_str(include_str!("../tests/fixtures/reach.json")).unwrap();
    for (reach, hosts) in hosts {
        for host in hosts {
            let found = Reach::of(&format!("http://{host}:8080/").parse().unwrap());
            assert_eq!(format!("{found:?}").to_lowercase(), reach, "{host}");
        }
    }
}
