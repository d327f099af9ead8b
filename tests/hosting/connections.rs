//! How many connections are let in, and how long an idle one is kept.

use futures_util::future::join_all;
use http_body_util::{BodyExt, Empty};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::net::TcpStream;

use crate::support::{Server, duel, eventually, pause};

/// One of a browser's connections, which it keeps for its next request.
struct KeptAlive(SendRequest<Empty<Bytes>>);

impl KeptAlive {
    async fn open(server: &Server) -> Self {
        let stream = TcpStream::connect(&server.address).await.unwrap();
        let (sender, connection) = handshake(TokioIo::new(stream)).await.unwrap();
        tokio::spawn(connection);
        let mut kept = Self(sender);
        assert_eq!(kept.get("/assets/icon.svg").await, 200);
        kept
    }

    async fn get(&mut self, path: &str) -> u16 {
        self.0.ready().await.unwrap();
        let request = hyper::Request::get(path).header("host", "test").body(Empty::new());
        let response = self.0.send_request(request.unwrap()).await.unwrap();
        let status = response.status().as_u16();
        response.collect().await.unwrap();
        status
    }
}

#[tokio::test]
async fn a_hundred_browsers_behind_one_address_all_get_the_page_and_a_socket() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = Server::with("");
    let browser = async |_| {
        let mut kept = join_all((0..6).map(|_| KeptAlive::open(&server))).await;
        assert_eq!(kept[0].get("/").await, 200);
        let mut player = server.player("Mei").await;
        player.ask(json!({"type": "history"}), json!({"type": "history"})).await;
        (kept, player)
    };
    let _all_open = join_all((0..100).map(browser)).await;
    assert_eq!(server.metric("bullpen_connections").await, 100.0);
}

#[tokio::test]
async fn past_a_limit_only_probes_are_answered_until_a_connection_closes() {
    for (limit, status) in [("connections = 2", 503), ("connections_per_address = 2", 429)] {
        let server = Server::with(&format!("trusted_proxies = []\n[limits]\n{limit}"));
        let (mut host, guest, _) = duel(&server, json!({})).await;
        for refusal in [server.get("/").await, server.post("/api/solve", json!({})).await] {
            assert_eq!((refusal.status, &refusal.json()["type"]), (status, &json!("error")));
            assert_eq!(refusal.header("retry-after"), Some("5"));
        }
        let _silent = join_all((0..100).map(|_| TcpStream::connect(&server.address))).await;
        for probe in ["/healthz", "/readyz", "/metrics"] {
            assert_eq!(server.get(probe).await.status, 200, "{probe}");
        }
        host.guess("0123", 1).await;
        drop(guest);
        eventually("there is room", async || server.get("/").await.status == 200).await;
    }
}

#[tokio::test]
async fn an_idle_connection_outlasts_the_time_for_headers_but_not_keep_alive() {
    let patient = Server::with("[limits]\nheader_seconds = 1");
    let hasty = Server::with("[limits]\nheader_seconds = 1\nkeep_alive_seconds = 2");
    let (mut kept, dropped) = (KeptAlive::open(&patient).await, KeptAlive::open(&hasty).await);
    pause(3.0).await;
    assert_eq!(kept.get("/").await, 200);
    eventually("it is closed", async || dropped.0.is_closed()).await;
}

#[tokio::test]
async fn idle_connections_make_way_when_slots_are_short_but_not_a_balancers() {
    let limited = |proxies, limit| {
        Server::with(&format!(
            "trusted_proxies = [{proxies}]\n[limits]\nheader_seconds = 1\n{limit}"
        ))
    };
    let balanced = limited("'127.0.0.1'", "connections = 1");
    let mut balancer = KeptAlive::open(&balanced).await;
    for limit in ["connections = 1", "connections_per_address = 1"] {
        let server = limited("", limit);
        let idle = KeptAlive::open(&server).await;
        eventually("it is closed", async || idle.0.is_closed()).await;
    }
    assert_eq!(balancer.get("/").await, 200);
}
