//! A stream of bytes to a server, under TLS if its address asks for that.

use std::sync::Arc;

use anyhow::Context;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::MaybeTlsStream;

use crate::terminal::Base;

pub type Stream = MaybeTlsStream<TcpStream>;

pub async fn dial(base: &Base) -> anyhow::Result<Stream> {
    let stream = TcpStream::connect((base.host(), base.port())).await?;
    stream.set_nodelay(true)?;
    if !base.is_secure() {
        return Ok(MaybeTlsStream::Plain(stream));
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "`ring` is the only provider that is built in")]
    let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
    let host = ServerName::try_from(base.host().to_owned())?;
    let secured = TlsConnector::from(Arc::new(config)).connect(host, stream).await;
    Ok(MaybeTlsStream::Rustls(secured.context("TLS")?))
}
