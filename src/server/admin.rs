//! The host's commands. One server has a SQLite file to itself, so while it runs they go through it:
//! it leaves its address and a key beside the file, for whoever can read that folder's secrets.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};

use anyhow::{bail, ensure};
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Request, StatusCode, header};
use sha2::{Digest, Sha256};

use super::driver::Driver;
use super::http_error::{HttpError, not_found};
use super::metrics::Metrics;
use super::rooms::bearer;
use super::session::forgetting;
use super::{App, Config, Database};
use crate::http;
use crate::protocol::{ErrorCode, Message, RoomId};
use crate::store;

/// The key that lets the host's commands in, and the file in which they find it.
pub struct Key {
    file: PathBuf,
    secret: String,
}

impl Key {
    /// None for PostgreSQL, where a command is a node of its own.
    pub fn write(database: &Database, listen: SocketAddr) -> Option<Self> {
        let key =
            Self { file: key_file(database)?, secret: hex::encode(rand::random::<[u8; 32]>()) };
        let address = from_this_machine(listen);
        let written =
            (store::private().create(true).truncate(true).open(&key.file)).and_then(|mut file| {
                io::Write::write_all(&mut file, format!("{address} {}", key.secret).as_bytes())
            });
        if let Err(cause) = written {
            tracing::warn!(%cause, "`bullpen forget` will not reach this server");
        }
        Some(key)
    }

    pub fn remove(&self) {
        let _ = fs::remove_file(&self.file);
    }
}

fn key_file(database: &Database) -> Option<PathBuf> {
    Some(store::with_suffix(&fs::canonicalize(database.file()?).ok()?, "-admin"))
}

/// The address and the key that a server left beside `database`.
fn read_key_file(database: &Database) -> Option<(SocketAddr, String)> {
    let text = fs::read_to_string(key_file(database)?).ok()?;
    let (address, key) = text.split_once(' ')?;
    Some((address.parse().ok()?, key.to_owned()))
}

/// Where this machine's programs reach a server that listens on `address`.
pub fn from_this_machine(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
    }
    address
}

/// The address of the server that has this SQLite file now. A crash leaves the key, but no lock.
pub fn running_server(database: &Database) -> Option<SocketAddr> {
    let (address, _) = read_key_file(database)?;
    store::is_locked(&fs::canonicalize(database.file()?).ok()?).then_some(address)
}

/// Without the key there is no such route.
pub(super) async fn forget(
    State(app): State<Arc<App>>,
    path: Result<Path<(RoomId, usize)>, PathRejection>,
    headers: HeaderMap,
) -> Result<StatusCode, HttpError> {
    let keys = app.admin_key.as_ref().zip(bearer(&headers));
    // Hashed, so that the time of the comparison tells nothing.
    let is_host =
        keys.is_some_and(|(key, given)| Sha256::digest(&key.secret) == Sha256::digest(given));
    let Path((room, place)) = path.ok().filter(|_| is_host).ok_or_else(not_found)?;
    // A task of its own goes on if the command is interrupted.
    let done =
        tokio::spawn(async move { forgetting::forget_occupant(&app.driver, room, place).await });
    done.await.map_err(|_| store::StoreError::Unavailable)??;
    Ok(StatusCode::NO_CONTENT)
}

/// Forgets whoever has a seat or lane, whether or not a server is running.
pub async fn forget_occupant(config: &Config, room: RoomId, place: usize) -> anyhow::Result<()> {
    let database = &config.database;
    ensure!(database.file().is_none_or(|file| file.exists()), "there is no database at {database}");
    match ask_server(database, room, place).await {
        Some(Ok(())) => return Ok(()),
        Some(Err(refusal)) => bail!(refusal),
        None => {}
    }
    let driver = Driver::start(config, &Metrics::new()).await?;
    let done = forgetting::forget_occupant(&driver, room, place).await;
    driver.stop().await;
    Ok(done?)
}

/// None if no server of this database answers, as after a crash that left the file behind.
async fn ask_server(
    database: &Database,
    room: RoomId,
    place: usize,
) -> Option<Result<(), crate::protocol::Error>> {
    let (address, key) = read_key_file(database)?;
    let url = format!("http://{address}/admin/forget/{room}/{place}").parse().ok()?;
    let request = Request::post("/").header(header::AUTHORIZATION, format!("Bearer {key}"));
    let stream = http::connect(&url).await.ok()?;
    let response = http::send(stream, &url, request.body(Vec::new()).ok()?).await.ok()?;
    if response.status() == StatusCode::NO_CONTENT {
        return Some(Ok(()));
    }
    let body = http::read_start(response.into_body(), 4096).await.ok()?;
    match serde_json::from_str(str::from_utf8(&body).ok()?).ok()? {
        Message::Error(error) if error.code != ErrorCode::NotFound => Some(Err(error)),
        _ => None,
    }
}
