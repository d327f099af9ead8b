//! A push service on loopback, and the one browser behind it. It checks what a real one checks.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use data_encoding::BASE64URL_NOPAD;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::http::request::Parts;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use rcgen::{CertifiedKey, generate_simple_self_signed};
use rustls::ServerConfig;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_rustls::TlsAcceptor;
use web_push_native::p256::SecretKey;
use web_push_native::p256::ecdsa::signature::Verifier;
use web_push_native::p256::ecdsa::{Signature, VerifyingKey};
use web_push_native::p256::elliptic_curve::sec1::ToEncodedPoint;

use super::{Client, PATIENCE, Server};

const AUTH: [u8; 16] = [7; 16];

/// `None` never answers.
type Script = Arc<Mutex<VecDeque<Option<Response<String>>>>>;

pub struct PushService {
    /// Such as `127.0.0.1:41234`.
    pub address: String,
    certificate: String,
    script: Script,
    posts: mpsc::UnboundedReceiver<(Parts, Vec<u8>, Instant)>,
}

#[derive(Debug)]
pub struct Push {
    pub path: String,
    pub headers: hyper::HeaderMap,
    /// The key that signed it, and what it signed.
    pub key: String,
    pub claims: Value,
    pub message: Value,
    pub at: Instant,
}

fn browser_key() -> SecretKey {
    SecretKey::from_slice(&[42; 32]).unwrap()
}

impl PushService {
    pub async fn start() -> Self {
        let CertifiedKey { cert, signing_key } =
            generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        #[allow(deprecated, reason = "`ring` is the only provider that is built in")]
        let config = (ServerConfig::builder().with_no_client_auth())
            .with_single_cert(vec![cert.der().clone()], signing_key.into());
        let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (script, (inbox, posts)) = (Script::default(), mpsc::unbounded_channel());
        let answers = script.clone();
        let answer = service_fn(move |request: Request<Incoming>| {
            let (inbox, scripted) = (inbox.clone(), answers.lock().unwrap().pop_front());
            async move {
                let (head, body) = request.into_parts();
                let body = body.collect().await.unwrap().to_bytes().into();
                let _ = inbox.send((head, body, Instant::now()));
                match scripted.unwrap_or(Some(response(201, &[]))) {
                    Some(response) => Ok::<_, Infallible>(response),
                    None => std::future::pending().await,
                }
            }
        });
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let (secured, answer) = (acceptor.accept(stream), answer.clone());
                tokio::spawn(async move {
                    let http = hyper::server::conn::http1::Builder::new();
                    http.serve_connection(TokioIo::new(secured.await.ok()?), answer).await.ok()
                });
            }
        });
        Self { address, certificate: cert.pem(), script, posts }
    }

    /// A server that may send here alone, and trusts no other certificate.
    pub fn server(&self, database: Option<&str>) -> Server {
        let mut server = self.prepare(database, "");
        server.launch();
        server
    }

    /// The same with further settings, and not yet launched.
    pub fn prepare(&self, database: Option<&str>, settings: &str) -> Server {
        let settings =
            format!("rate_limits = false\npush_hosts = [{:?}]\n{settings}", self.address);
        let mut server = Server::prepare(database, &settings);
        std::fs::write(server.path("roots.pem"), &self.certificate).unwrap();
        server.variables = vec![
            ("SSL_CERT_FILE", server.path("roots.pem")),
            ("SSL_CERT_DIR", server.path("no-roots")),
        ];
        server
    }

    pub fn endpoint(&self, path: &str) -> String {
        format!("https://{}{path}", self.address)
    }

    /// The request that subscribes the browser, at `path`.
    pub fn subscription(&self, path: &str) -> Value {
        let point = browser_key().public_key().to_encoded_point(false);
        let [p256dh, auth] = [point.as_bytes(), &AUTH].map(|it| BASE64URL_NOPAD.encode(it));
        let keys = json!({"p256dh": p256dh, "auth": auth});
        json!({"type": "subscribe", "endpoint": self.endpoint(path), "keys": keys})
    }

    /// Subscribes the player on another connection, which then ends.
    pub async fn subscribe(&self, server: &Server, player: &Client, path: &str) {
        let mut own = server.again(player).await;
        own.ask(self.subscription(path), json!({"type": "subscribed"})).await;
    }

    /// Queues an answer other than 201.
    pub fn answer(&self, status: u16, headers: &[(&str, &str)]) {
        self.script.lock().unwrap().push_back(Some(response(status, headers)));
    }

    /// Queues a 403 with this body.
    pub fn refuse(&self, body: &str) {
        self.script.lock().unwrap().push_back(Some(response(403, &[]).map(|_| body.into())));
    }

    pub fn hang(&self) {
        self.script.lock().unwrap().push_back(None);
    }

    pub fn is_empty(&self) -> bool {
        self.posts.is_empty()
    }

    /// The next message, which must be properly signed and encrypted.
    pub async fn next(&mut self) -> Push {
        let post = timeout(PATIENCE, self.posts.recv()).await.expect("nothing was pushed");
        let (Parts { method, uri, headers, .. }, body, at) = post.unwrap();
        assert_eq!(method, "POST");
        assert_eq!(headers["host"], self.address);
        assert_eq!(headers["content-encoding"], "aes128gcm");
        let (key, claims) = verify(headers["authorization"].to_str().unwrap());
        assert_eq!(claims["aud"], self.endpoint(""));
        let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
        assert!((now..now + 86_400).contains(&claims["exp"].as_u64().unwrap()));
        let record_size = u32::from_be_bytes(body[16..20].try_into().unwrap());
        assert!(record_size as usize > body.len() - 86, "RFC 8291 §4");
        assert_ne!(headers["ttl"], "0");
        let plain = web_push_native::decrypt(body, &browser_key(), &AUTH.into()).unwrap();
        let message = serde_json::from_slice(&plain).unwrap();
        Push { path: uri.to_string(), headers, key, claims, message, at }
    }
}

fn response(status: u16, headers: &[(&str, &str)]) -> Response<String> {
    let start = Response::builder().status(status);
    let head = headers.iter().fold(start, |head, &(name, value)| head.header(name, value));
    head.body(String::new()).unwrap()
}

fn verify(authorization: &str) -> (String, Value) {
    let bytes = |text: &str| BASE64URL_NOPAD.decode(text.as_bytes()).unwrap();
    let json = |text| serde_json::from_slice::<Value>(&bytes(text)).unwrap();
    let (token, key) = authorization.strip_prefix("vapid t=").unwrap().split_once(", k=").unwrap();
    let (signed, signature) = token.rsplit_once('.').unwrap();
    let signature = Signature::from_slice(&bytes(signature)).unwrap();
    let signer = VerifyingKey::from_sec1_bytes(&bytes(key)).unwrap();
    signer.verify(signed.as_bytes(), &signature).unwrap();
    let (header, claims) = signed.split_once('.').unwrap();
    assert_eq!(json(header), json!({"typ": "JWT", "alg": "ES256"}));
    (key.to_owned(), json(claims))
}
