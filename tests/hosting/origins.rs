//! What pages of other origins may ask, and the player's cookie, which they may not.

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

use crate::support::{Client, Response, Server};

const ELSEWHERE: &str = "origin: https://elsewhere.test\r\n";

/// Asks `/api/me` and follows its redirect, as a browser does.
async fn me(server: &Server, method: &str, headers: &str, token: &Value) -> Response {
    let body = if method == "PUT" { json!({"token": token}).to_string() } else { String::new() };
    let first = server.http(&format!("{method} /api/me"), headers, &body).await;
    let Some(next) = first.header("location") else { return first };
    assert_eq!((first.status, first.header("set-cookie")), (307, None));
    server.http(&format!("{method} /api/{next}"), headers, &body).await
}

/// A new player's token, and the header that a browser sends once it has their cookie.
async fn with_cookie(server: &Server) -> (Value, String) {
    let token = server.player("Mei").await.welcome["token"].clone();
    let set = me(server, "PUT", "origin: http://test\r\n", &token).await;
    assert_eq!(set.status, 204);
    let pair = set.header("set-cookie").unwrap().split(';').next().unwrap();
    (token, format!("cookie: other=é; {pair}\r\n"))
}

#[tokio::test]
async fn the_cookie_gives_its_token_back_and_is_renewed_until_it_is_cleared() {
    let server = Server::start();
    let (token, cookie) = with_cookie(&server).await;
    let got = me(&server, "GET", &cookie, &token).await;
    assert_eq!(got.json(), json!({"token": token}));
    assert_eq!(got.header("cache-control"), Some("no-store"));
    let pair = format!("bullpen_token={}", token.as_str().unwrap());
    let renewed = format!("{pair}; Max-Age=34560000; HttpOnly; SameSite=Strict");
    assert_eq!(got.header("set-cookie"), Some(&*renewed));

    let cleared = me(&server, "DELETE", &cookie, &token).await;
    assert!(cleared.header("set-cookie").unwrap().starts_with("bullpen_token=; Max-Age=0;"));
    for headers in ["", "cookie: bullpen_token=nonsense\r\n"] {
        let got = me(&server, "GET", headers, &token).await;
        assert_eq!((got.json(), got.header("set-cookie")), (json!({"token": null}), None));
    }
}

#[tokio::test]
async fn only_a_token_is_put_in_the_cookie() {
    let server = Server::start();
    for token in [json!(null), json!(7), json!("a; Path=/"), json!("0".repeat(56))] {
        let refusal = me(&server, "PUT", "", &token).await;
        assert_eq!(refusal.json()["code"], "invalid_token");
        assert_eq!((refusal.status, refusal.header("set-cookie")), (400, None));
    }
}

#[tokio::test]
async fn the_cookie_is_secure_on_https() {
    for (settings, headers) in [
        ("public_url = 'https://games.test/ab/'", "origin: https://games.test\r\n"),
        ("trusted_proxies = ['127.0.0.1']", "x-forwarded-proto: https\r\n"),
    ] {
        let server = Server::with(settings);
        let token = &server.player("Mei").await.welcome["token"];
        let set = me(&server, "PUT", headers, token).await;
        assert!(set.header("set-cookie").unwrap().ends_with("; Secure"));
    }
}

#[tokio::test]
async fn another_origin_can_neither_read_nor_set_nor_clear_the_cookie() {
    let server = Server::start();
    let (token, cookie) = with_cookie(&server).await;
    let body = json!({"token": token}).to_string();
    for from in [
        ELSEWHERE,
        "origin: http://test:8081\r\n",
        "origin: null\r\n",
        "sec-fetch-site: same-site\r\n",
        "sec-fetch-site: cross-site\r\n",
    ] {
        for method in ["GET", "PUT", "DELETE", "POST", "OPTIONS"] {
            for path in ["/api/me", "/api/me/cookie"] {
                let request = format!("{method} {path}");
                let refusal = server.http(&request, &format!("{from}{cookie}"), &body).await;
                assert_eq!(refusal.status, 403, "{request} {from}");
                assert_eq!(refusal.header("set-cookie"), None);
                assert_eq!(refusal.header("access-control-allow-origin"), None);
            }
        }
    }
}

#[tokio::test]
async fn the_cookie_makes_a_socket_nobody() {
    let server = Server::start();
    let (token, _) = with_cookie(&server).await;
    let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
    let cookie = format!("bullpen_token={}", token.as_str().unwrap());
    request.headers_mut().insert("cookie", cookie.parse().unwrap());
    let (socket, _) = tokio_tungstenite::connect_async(request).await.unwrap();
    let client = Client { socket, welcome: Value::Null, seen: Vec::new() };
    assert_ne!(client.hello(json!({})).await.welcome["token"], token);
}

#[tokio::test]
async fn the_rest_of_the_api_answers_any_origin_and_nothing_else_does() {
    let server = Server::start();
    for (request, body, status, allowed) in [
        ("GET /api/stats", "", 200, Some("*")),
        ("POST /api/solve", r#"{"clues":[]}"#, 200, Some("*")),
        ("GET /api/games/ZZZZZZ", "", 404, Some("*")),
        ("OPTIONS /api/solve", "", 204, Some("*")),
        ("GET /metrics", "", 200, None),
        ("OPTIONS /admin/forget/ZZZZZZ/0", "", 405, None),
    ] {
        let answer = server.http(request, ELSEWHERE, body).await;
        let got = (answer.status, answer.header("access-control-allow-origin"));
        assert_eq!(got, (status, allowed), "{request}");
        assert_eq!(answer.header("access-control-allow-credentials"), None);
    }
    let preflight = server.http("OPTIONS /api/solve", ELSEWHERE, "").await;
    assert!(preflight.header("access-control-allow-headers").unwrap().contains("content-type"));
}
