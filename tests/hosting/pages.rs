use serde_json::json;

use crate::support::{Server, duel};

#[tokio::test]
async fn the_page_leads_back_to_the_root_from_any_depth_under_a_strict_policy() {
    let server = Server::start();
    for (path, base) in [("/", "./"), ("/r/K7QX2M", "../"), ("/r/K7QX2M/?from=chat", "../../")] {
        let page = server.get(path).await;
        assert!(page.body.contains(&format!(r#"<base href="{base}""#)), "{path}");
        assert_eq!(page.header("content-type"), Some("text/html; charset=utf-8"));
        assert!(page.header("content-security-policy").unwrap().contains("default-src 'none'"));
        assert_eq!(page.header("x-content-type-options"), Some("nosniff"));
    }
}

#[tokio::test]
async fn the_policy_names_the_host_of_the_websocket_even_when_the_page_is_cached() {
    let server = Server::start();
    let sockets = async |headers: &str| {
        let page = server.http("GET /", headers, "").await;
        let policy = page.header("content-security-policy").unwrap();
        let sources = policy.split("; ").find_map(|rule| rule.strip_prefix("connect-src 'self' "));
        (page.status, sources.unwrap().to_owned())
    };
    let own = "ws://test:* wss://test:*";
    let tag = server.get("/").await.header("etag").unwrap().to_owned();
    assert_eq!(sockets(&format!("if-none-match: {tag}\r\n")).await, (304, own.into()));
    for (forwarded, named) in [
        ("games.test:8443, inner.test", "ws://games.test:8443 wss://games.test:8443"),
        ("[::1]:8080", "ws: wss:"),
        ("games.test; script-src *", "ws: wss:"),
    ] {
        let headers = format!("x-forwarded-host: {forwarded}\r\n");
        assert_eq!(sockets(&headers).await, (200, format!("{own} {named}")));
    }
}

#[tokio::test]
async fn files_are_compressed_on_request_and_revalidated() {
    let server = Server::start();
    let get = async |headers: &str| server.http("GET /assets/manifest.json", headers, "").await;
    let (plain, packed) =
        (get("accept-encoding: gzip;q=0\r\n").await, get("accept-encoding: br, gzip\r\n").await);
    assert_eq!(
        [plain.header("content-encoding"), packed.header("content-encoding")],
        [None, Some("gzip")]
    );
    assert_eq!(plain.json(), packed.json());
    assert_eq!(
        get(&format!("if-none-match: {}\r\n", plain.header("etag").unwrap())).await.status,
        304
    );
    assert_eq!(get("if-none-match: \"stale\"\r\n").await.status, 200);
}

#[tokio::test]
async fn code_is_served_only_under_its_version_and_is_cached_for_good() {
    let server = Server::start();
    let page = server.get("/").await;
    assert_eq!(page.header("cache-control"), Some("no-cache"));
    let named = page.body.split('"').filter(|text| text.starts_with("assets/"));
    let paths: Vec<_> = named.map(|path| format!("/{path}")).collect();
    assert!(paths.iter().any(|path| path.ends_with("/home/screen.js")), "{paths:?}");
    for path in &paths {
        let file = server.get(path).await;
        let caching = file.header("cache-control");
        assert_eq!((file.status, caching), (200, Some("max-age=31536000, immutable")), "{path}");
    }
    for path in ["/assets/main.js", "/assets/0123456789abcdef/main.js", "/assets/locales/en.json"] {
        assert_eq!(server.get(path).await.status, 404, "{path}");
    }
    // Subscriptions to notifications belong to the worker at this address.
    let worker = server.get("/assets/push/worker.js").await;
    assert_eq!((worker.status, worker.header("cache-control")), (200, Some("no-cache")));
}

#[tokio::test]
async fn every_http_error_has_the_body_of_a_socket_error() {
    let server = Server::start();
    for (request, status) in [
        ("GET /nowhere", 404),
        ("GET /assets/../Cargo.toml", 404),
        ("GET /api/games/ZZZZZZ", 404),
        ("GET /api/games/%FF", 404),
        ("GET /api/solve", 405),
        ("GET /ws", 400),
        ("GET /api/qr?link=https://example.org/", 400),
    ] {
        let response = server.http(request, "", "").await;
        assert_eq!(
            (response.status, &response.json()["type"]),
            (status, &json!("error")),
            "{request}"
        );
    }
}

#[tokio::test]
async fn an_invite_link_becomes_a_qr_code() {
    let image = Server::start().get("/api/qr?link=https%3A%2F%2Fexample.org%2Fr%2FK7QX2M").await;
    assert_eq!(image.header("content-type"), Some("image/svg+xml"));
    assert!(image.body.contains("<svg"));
}

#[tokio::test]
async fn a_players_link_becomes_a_qr_code_that_nobody_keeps() {
    let server = Server::start();
    let token = server.player("Mei").await.identity()["token"].as_str().unwrap().to_owned();
    let link = format!("https://example.org/#me={token}");
    let answer = server.post("/api/qr", json!({"link": link})).await;
    assert_eq!(answer.header("cache-control"), Some("no-store"));
    let rows: Vec<String> = serde_json::from_value(answer.json()["rows"].clone()).unwrap();
    assert!(rows.iter().all(|row| row.len() == rows.len()));
    assert!(rows[0].starts_with("11111110") && rows[1].ends_with("01000001"));

    for bad in [json!({"link": link[..link.len() - 1]}), json!(link), json!({"link": 1})] {
        let refusal = server.post("/api/qr", bad).await;
        assert_eq!(refusal.status, 400);
        assert!(!refusal.body.contains(&token[..16]));
    }
    assert!(!server.log().contains(&token[..16]));
}

#[tokio::test]
async fn metrics_count_what_happens() {
    let server = Server::start();
    let (mut host, _guest, _) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    for (name, value) in [("connections", 2.0), ("rooms", 1.0), ("guesses_total", 1.0)] {
        assert_eq!(server.metric(&format!("bullpen_{name}")).await, value, "{name}");
    }
    assert!(server.metric("bullpen_commit_seconds_count").await >= 4.0);
    host.create(json!({"opponent": "bot", "first": "opponent"})).await;
    host.ask(json!({"type": "secret"}), json!({"type": "guessed"})).await;
    assert_eq!(server.metric("bullpen_bot_seconds_count").await, 1.0);
}
