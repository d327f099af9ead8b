//! A server with no settings, asked from loopback with the headers that each tunnel sends.
//! `tests/browser/push.spec.js` plays through a stand-in for each.

use crate::support::Server;

/// The headers that each tunnel adds for a visitor who claims to be at 127.0.0.1.
fn tunnels(visitor: &str) -> [String; 2] {
    [
        format!(
            "x-forwarded-for: {visitor}\r\nx-forwarded-host: laptop.pango-lin.ts.net\r\n\
             x-forwarded-proto: https\r\ntailscale-funnel-request: ?1\r\n"
        ),
        format!(
            "x-forwarded-for: 127.0.0.1,{visitor}\r\ncf-connecting-ip: {visitor}\r\n\
             x-forwarded-proto: https\r\ncdn-loop: cloudflare\r\n"
        ),
    ]
}

#[tokio::test]
async fn each_visitor_has_limits_of_their_own_and_the_log_asks_for_no_setting() {
    for tunnel in 0..2 {
        let server = Server::with("[limits]\nlookups_per_minute = 1");
        let from = async |ip| server.http("GET /api/stats", &tunnels(ip)[tunnel], "").await.status;
        assert_eq!([from("192.0.2.1").await, from("192.0.2.1").await], [200, 429]);
        assert_eq!([from("192.0.2.2").await, from("2001:db8::1").await], [200, 200]);
        assert_eq!(server.get("/api/stats").await.status, 200);
        assert!(!server.log().contains("trusted_proxies"));
    }
}

#[tokio::test]
async fn a_visitor_reaches_neither_the_metrics_nor_the_hosts_commands() {
    let server = Server::with("");
    let room = server.player("Mei").await.create(serde_json::json!({})).await;
    for headers in tunnels("192.0.2.1") {
        for request in ["GET /metrics", &format!("POST /admin/forget/{room}/0")] {
            assert_eq!(server.http(request, &headers, "").await.status, 404, "{request}");
        }
    }
    assert_eq!(server.get("/metrics").await.status, 200);
}
