//! How the local network reaches this machine, and who needs to be told.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use if_addrs::{IfAddr, Interface};
use url::Url;

use super::address::is_forwarded;
use crate::reach::Reach;

/// How adapters of containers, virtual machines and VPNs are named on Linux, macOS and Windows.
const VIRTUAL_NAMES: &str = "docker br- veth virbr lxc lxd incus podman cni flannel cali bridge1 \
    vmnet vmware vmenet vnic vboxnet virtualbox tun utun tap ppp wg wireguard tailscale zt feth \
    zerotier nordlynx openvpn hamachi radmin";

/// The base URLs at which the local network may reach a server on `listen`, the likeliest first.
pub fn urls(listen: SocketAddr) -> Vec<String> {
    let ips = match listen.ip() {
        ip if ip.is_loopback() => Vec::new(),
        ip if ip.is_unspecified() => {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            ranked(interfaces.into_iter().filter_map(Adapter::usable).collect())
        }
        ip => vec![ip],
    };
    ips.into_iter().map(|ip| format!("http://{}/", SocketAddr::new(ip, listen.port()))).collect()
}

struct Adapter {
    name: String,
    ip: Ipv4Addr,
    netmask: Ipv4Addr,
    is_down: bool,
    is_tunnel: bool,
}

impl Adapter {
    fn usable(interface: Interface) -> Option<Self> {
        let IfAddr::V4(address) = &interface.addr else { return None };
        (!interface.is_loopback() && !interface.is_link_local()).then(|| Self {
            name: interface.name.to_lowercase(),
            ip: address.ip,
            netmask: address.netmask,
            is_down: !interface.is_oper_up(),
            is_tunnel: interface.is_p2p(),
        })
    }

    /// Lower is better. Names can be changed and are translated, so the address is asked too.
    fn rank(&self) -> impl Ord + use<> {
        let is_named_virtual = VIRTUAL_NAMES.split(' ').any(|start| self.name.starts_with(start));
        // A real network's first address is its router's, and a virtual network's is the host's.
        let is_first = (self.ip & !self.netmask).to_bits() == 1;
        let is_home = self.ip.octets().starts_with(&[192, 168]);
        let signs = [self.is_tunnel, is_named_virtual, is_first, !self.ip.is_private()];
        (self.is_down, signs.into_iter().filter(|&sign| sign).count(), !is_home)
    }
}

fn ranked(mut adapters: Vec<Adapter>) -> Vec<IpAddr> {
    adapters.sort_by_key(Adapter::rank);
    adapters.into_iter().map(|adapter| adapter.ip.into()).collect()
}

/// Whether a request from loopback was aimed at this server's own port there. One that a tunnel or
/// a local proxy brought comes from loopback too, but its sender has a better address to share.
pub fn is_direct(request: &HeaderMap, port: u16) -> bool {
    let is_own = |url: &str| {
        Url::parse(url).is_ok_and(|url| {
            url.port_or_known_default() == Some(port) && Reach::of(&url) == Reach::Machine
        })
    };
    let text = |name| request.get(name).map(|value| value.to_str().unwrap_or_default());
    !is_forwarded(request)
        && text(HOST).is_some_and(|host| is_own(&format!("http://{host}")))
        && text(ORIGIN).is_none_or(is_own)
}

#[cfg(test)]
mod tests {
    use ipnet::Ipv4Net;

    use super::*;

    fn adapter((name, network): (&str, &str)) -> Adapter {
        let network: Ipv4Net = network.parse().unwrap();
        let (ip, netmask) = (network.addr(), network.netmask());
        Adapter { name: name.to_lowercase(), ip, netmask, is_down: false, is_tunnel: false }
    }

    #[test]
    fn a_real_adapter_comes_before_any_virtual_one() {
        for real in [("Wi-Fi", "10.20.3.7/16"), ("en0", "172.20.10.2/28"), ("br0", "10.0.0.5/8")] {
            for other in [
                ("docker0", "172.17.0.1/16"),
                ("vEthernet (WSL)", "192.168.112.1/20"),
                ("VMware Network Adapter VMnet8", "192.168.80.1/24"),
                ("乙太網路 2", "192.168.56.1/24"),
                ("bridge100", "192.168.64.1/24"),
                ("tailscale0", "100.101.102.103/32"),
                ("wg0", "192.168.2.7/24"),
                ("Meta", "198.18.0.1/30"),
            ] {
                let best = ranked(vec![adapter(other), adapter(real)])[0];
                assert_eq!(best, adapter(real).ip, "{other:?}");
            }
        }
    }

    #[test]
    fn any_sign_of_a_tunnel_or_a_proxy_makes_a_request_indirect() {
        let direct = |name: &'static str, value: &str| {
            let mut request = HeaderMap::new();
            request.insert(HOST, "127.0.0.1:8080".parse().unwrap());
            request.insert(name, value.parse().unwrap());
            is_direct(&request, 8080)
        };
        for host in ["localhost:8080", "[::1]:8080", "0.0.0.0:8080"] {
            assert!(direct("host", host) && direct("origin", &format!("http://{host}")), "{host}");
        }
        for (name, value) in [
            ("host", "play.example.org"),
            ("host", "localhost:9000"),
            ("origin", "https://play.example.org"),
            ("x-forwarded-for", "192.0.2.1"),
            ("forwarded", "for=192.0.2.1"),
        ] {
            assert!(!direct(name, value), "{name}: {value}");
        }
    }

    #[test]
    fn a_hotspot_comes_before_a_bridge_a_tunnel_and_an_unplugged_cable() {
        let hotspot = ("wlan0", "10.42.0.1/24");
        let adapters = vec![
            adapter(("virbr0", "192.168.122.1/24")),
            Adapter { is_tunnel: true, ..adapter(("work", "100.64.0.9/32")) },
            Adapter { is_down: true, ..adapter(("eth0", "192.168.1.9/24")) },
            adapter(hotspot),
        ];
        assert_eq!(ranked(adapters)[0], adapter(hotspot).ip);
    }
}
