use std::fs;
use std::sync::Arc;

use rcgen::{CertifiedKey, generate_simple_self_signed};
use rustls::ServerConfig;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

use crate::machine::Machine;
use crate::support::Server;

/// Serves `server` over https under `/games/ab/` alone. Returns that URL and the certificate.
async fn proxy(server: &Server) -> (String, String) {
    let CertifiedKey { cert, signing_key } =
        generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    #[allow(deprecated, reason = "`ring` is the only provider that is built in")]
    let config = (ServerConfig::builder().with_no_client_auth())
        .with_single_cert(vec![cert.der().clone()], signing_key.into());
    let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("https://{}/games/ab/", listener.local_addr().unwrap());
    let upstream = server.address.clone();
    tokio::spawn(async move {
        while let Ok((near, _)) = listener.accept().await {
            tokio::spawn(relay(acceptor.clone(), near, upstream.clone()));
        }
    });
    (url, cert.pem())
}

async fn relay(acceptor: TlsAcceptor, near: TcpStream, upstream: String) -> std::io::Result<()> {
    let mut near = BufReader::new(acceptor.accept(near).await?);
    let mut request = String::new();
    near.read_line(&mut request).await?;
    if let Some(rest) = request.strip_prefix("GET /games/ab/") {
        let mut far = TcpStream::connect(upstream).await?;
        far.write_all(format!("GET /{rest}").as_bytes()).await?;
        copy_bidirectional(&mut near, &mut far).await?;
    }
    Ok(())
}

#[tokio::test]
async fn an_https_link_under_a_sub_path_is_played_and_reviewed() {
    let (server, mut machine) = (Server::start(), Machine::new());
    let (url, certificate) = proxy(&server).await;
    let trusted = machine.home.path().join("trusted.pem");
    fs::write(&trusted, certificate).unwrap();
    machine.variables.push(("SSL_CERT_FILE", trusted.display().to_string()));
    let mut jun = server.player("Jun").await;
    let room = jun.create(json!({"first": "opponent", "equal_turns": false})).await;
    jun.ask(json!({"type": "secret", "code": "1234"}), json!({"type": "room"})).await;

    let link = format!("{url}r/{room}");
    let game = machine.run(&[&link], "5678\n1234\n/review\n").await;
    game.printed(&["You: 1234 4A0B", "You won!", "5,040 → 1", &format!("{link}#review")]);
}

#[tokio::test]
async fn a_certificate_that_is_not_trusted_is_refused() {
    let server = Server::start();
    let (url, _) = proxy(&server).await;
    let ended = Machine::new().run(&["--solo", "--server", &url], "").await;
    assert!(ended.err.contains("certificate"), "{ended:?}");
    assert_eq!((ended.status, ended.err.lines().count()), (1, 1));
}
