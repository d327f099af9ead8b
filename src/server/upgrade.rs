//! From an HTTP request to a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION};
use axum::response::{IntoResponse, Response};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::error::{Error as SocketError, ProtocolError};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::address::Address;
use super::http_error::HttpError;
use super::peer::{Peer, Visitor};
use super::socket::Socket;
use super::{App, lan};
use crate::protocol::{Error, ErrorCode};

pub async fn websocket(
    State(app): State<Arc<App>>,
    Extension(peer): Extension<Arc<Peer>>,
    Extension(client): Extension<Address>,
    mut request: Request,
) -> Result<Response, HttpError> {
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(cause) => return Ok(refusal(&cause, &request, &peer, &app)),
    };
    let is_local = client.is_loopback() && lan::is_direct(request.headers(), app.address.port());
    let visitor = Visitor::admit(peer, client, is_local, &app.capacity)?;
    let upgrade = hyper::upgrade::on(&mut request);
    app.connections.clone().spawn(async move {
        // Taking the bare socket out lets go of hyper's buffers.
        let Ok(Ok(parts)) = upgrade.await.map(|it| it.downcast::<TokioIo<TcpStream>>()) else {
            return;
        };
        let (stream, early) = (parts.io.into_inner(), parts.read_buf.to_vec());
        app.connections.spawn(Socket::new(app.clone(), stream, early, visitor).await.run());
    });
    Ok(response)
}

fn refusal(cause: &SocketError, request: &Request, peer: &Peer, app: &App) -> Response {
    let mut error = Error::new(ErrorCode::BadMessage, format!("this is a WebSocket: {cause}"));
    if let SocketError::Protocol(
        ProtocolError::WrongHttpVersion
        | ProtocolError::MissingConnectionUpgradeHeader
        | ProtocolError::MissingUpgradeWebSocketHeader,
    ) = cause
    {
        error.reason = Some("no_upgrade".into());
        // The key is passed on from end to end, so the client did ask for a WebSocket.
        if request.headers().contains_key(SEC_WEBSOCKET_KEY) {
            error.message = "a proxy on the way does not pass the Upgrade header on".into();
            app.warnings.no_upgrade(peer.ip);
        }
    }
    ([(SEC_WEBSOCKET_VERSION, "13")], HttpError::from(error)).into_response()
}
