//! The one HTTP client. A connection carries one request, and no redirect is followed. Callers
//! bound the time.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use axum::body::Body;
use futures_util::TryStreamExt;
use hyper::client::conn::http1;
use hyper::header::HOST;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::MaybeTlsStream;
use url::{Position, Url};

const LONGEST_HEAD: usize = 16 * 1024;

pub type Stream = MaybeTlsStream<TcpStream>;

/// A stream of bytes to the host of `url`, under TLS if that is https.
pub async fn connect(url: &Url) -> Result<Stream> {
    static TLS: OnceCell<TlsConnector> = OnceCell::const_new();
    let host = url.host_str().context("no host")?.trim_matches(['[', ']']);
    let port = url.port_or_known_default().context("no port")?;
    let stream = TcpStream::connect((host, port)).await?;
    stream.set_nodelay(true)?;
    if url.scheme() != "https" {
        return Ok(MaybeTlsStream::Plain(stream));
    }
    let tls = TLS.get_or_try_init(async || spawn_blocking(trusting_the_system).await?).await?;
    let secured = tls.connect(ServerName::try_from(host.to_owned())?, stream).await;
    Ok(MaybeTlsStream::Rustls(secured.context("TLS")?))
}

fn trusting_the_system() -> Result<TlsConnector> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    ensure!(!roots.is_empty(), "this system has no CA certificates");
    #[allow(deprecated, reason = "`ring` is the only provider that is built in")]
    let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    Ok(Arc::new(config).into())
}

/// Addresses `request` to `url` and sends it. The connection ends when the answer is dropped.
pub async fn send(
    stream: Stream,
    url: &Url,
    mut request: Request<Vec<u8>>,
) -> Result<Response<Body>> {
    *request.uri_mut() = url[Position::BeforePath..Position::AfterQuery].parse()?;
    request.headers_mut().insert(HOST, url[Position::BeforeHost..Position::AfterPort].parse()?);
    let (mut sender, connection) =
        http1::Builder::new().max_buf_size(LONGEST_HEAD).handshake(TokioIo::new(stream)).await?;
    tokio::spawn(connection);
    Ok(sender.send_request(request.map(Body::from)).await?.map(Body::new))
}

/// The start of a body, up to `most` bytes.
pub async fn read_start(body: Body, most: usize) -> Result<Vec<u8>> {
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while bytes.len() < most
        && let Some(chunk) = chunks.try_next().await?
    {
        bytes.extend(chunk.iter().take(most - bytes.len()));
    }
    Ok(bytes)
}
