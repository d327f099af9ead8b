//! The web client's files. Its code, styles and texts are served under `assets/VERSION/`, where the
//! version is a hash of them all. So they can be cached for good, and no page mixes two versions.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
    IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

use super::http_error::{HttpError, not_found};
use super::{App, bundles, policy};
use crate::client::Client;
use crate::protocol::{Error, ErrorCode};

pub const PREVIEW_IMAGE: &str = "icons/preview.png";

/// The client as it was last built, which is when it was first asked for.
#[derive(Default)]
pub struct Assets(Mutex<Option<Arc<Build>>>);

impl Assets {
    /// For a new page. A debug build reads `client/` again, so that a reload shows an edit.
    pub fn latest(&self) -> anyhow::Result<Arc<Build>> {
        self.build(cfg!(debug_assertions))
    }

    fn build(&self, may_have_changed: bool) -> anyhow::Result<Arc<Build>> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(build) = last.as_ref().filter(|_| !may_have_changed) {
            return Ok(build.clone());
        }
        let sources: BTreeMap<_, _> = Client::iter()
            .filter(|path| !path.contains("node_modules"))
            .filter_map(|path| Some((path.to_string(), Asset::embedded(&path)?)))
            .collect();
        if let Some(build) = last.as_ref().filter(|it| it.source_hash == hash_of(&sources)) {
            return Ok(build.clone());
        }
        Ok(last.insert(Arc::new(Build::new(sources)?)).clone())
    }
}

/// The answer while a module has a form that `bundles` cannot read.
pub fn unlinkable(cause: anyhow::Error) -> HttpError {
    Error::new(ErrorCode::Unavailable, format!("the web client cannot be linked: {cause:#}")).into()
}

pub struct Build {
    pub version: String,
    source_hash: String,
    /// The files of `client/`, with bundles in place of its modules.
    files: BTreeMap<String, Asset>,
}

impl Build {
    fn new(mut files: BTreeMap<String, Asset>) -> anyhow::Result<Self> {
        let source_hash = hash_of(&files);
        let bundles = bundles::link(&|path| Some(files.get(path)?.text().into_owned()))?;
        files.retain(|path, _| !path.ends_with(".js") || has_lasting_address(path));
        for (path, code) in bundles {
            files.insert(path, Asset::new("text/javascript", code));
        }
        Ok(Self { version: hash_of(&files), source_hash, files })
    }

    pub fn get(&self, path: &str) -> Option<&Asset> {
        self.files.get(path)
    }
}

fn hash_of(files: &BTreeMap<String, Asset>) -> String {
    let mut hash = Sha256::new();
    for (path, file) in files {
        hash.update(path);
        hash.update(file.hash);
    }
    hex::encode(&hash.finalize()[..8])
}

/// Browsers, chat apps and programs keep the addresses of these, so they are also served with no version.
fn has_lasting_address(path: &str) -> bool {
    path.starts_with("icon")
        || ["manifest.json", "kit/bullpen.js"].contains(&path)
        || is_worker(path)
}

fn is_worker(path: &str) -> bool {
    path.ends_with("/worker.js")
}

pub async fn file(
    State(app): State<Arc<App>>,
    uri: Uri,
    request: HeaderMap,
) -> Result<Response, HttpError> {
    let build = app.assets.build(false).map_err(unlinkable)?;
    let asked = uri.path().trim_start_matches("/assets/");
    let (path, caching) = match asked.split_once('/') {
        Some((version, path)) if version == build.version => (path, "max-age=31536000, immutable"),
        _ if has_lasting_address(asked) => (asked, "no-cache"),
        _ => return Err(not_found()),
    };
    let response = build.get(path).ok_or_else(not_found)?.respond(&request);
    let response = ([(CACHE_CONTROL, caching)], response);
    Ok(if path == PREVIEW_IMAGE {
        // Chat apps on the web show it in pages of their own.
        ([("cross-origin-resource-policy", "cross-origin")], response).into_response()
    } else if is_worker(path) {
        // The worker that serves pages offline has the page's root as its scope.
        let scope = [("service-worker-allowed", "../../")];
        (scope, [(CONTENT_SECURITY_POLICY, policy::OF_WORKER)], response).into_response()
    } else {
        response.into_response()
    })
}

pub fn read(path: &str) -> Option<Cow<'static, [u8]>> {
    Client::get(path).map(|file| file.data)
}

pub struct Asset {
    mimetype: String,
    content: Bytes,
    hash: [u8; 32],
    /// Made when it is first asked for.
    gzip: OnceLock<Bytes>,
}

impl Asset {
    pub fn new(mimetype: &str, text: String) -> Self {
        let hash = Sha256::digest(&text).into();
        Self { mimetype: mimetype.into(), content: text.into(), hash, gzip: OnceLock::new() }
    }

    fn embedded(path: &str) -> Option<Self> {
        let file = Client::get(path)?;
        // The tests of an upgrade make a second build of the client by laying a folder over it.
        if cfg!(debug_assertions)
            && let Some(folder) = std::env::var_os("CLIENT_OVERLAY")
            && let Ok(text) = std::fs::read_to_string(std::path::Path::new(&folder).join(path))
        {
            return Some(Self::new(file.metadata.mimetype(), text));
        }
        let (mimetype, hash) = (file.metadata.mimetype().into(), file.metadata.sha256_hash());
        Some(Self { mimetype, content: Bytes::from_owner(file.data), hash, gzip: OnceLock::new() })
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.content)
    }

    /// An answer that a browser may keep, but must ask about before each use.
    pub fn respond(&self, request: &HeaderMap) -> Response {
        let tag = format!("\"{}\"", hex::encode(&self.hash[..8]));
        let values = |name| {
            let lines = request.get_all(name).iter().filter_map(|line| line.to_str().ok());
            lines.flat_map(|line| line.split(',')).map(str::trim)
        };
        // The tag is weak because both encodings share it.
        let validators = [
            (ETAG, format!("W/{tag}")),
            (CACHE_CONTROL, "no-cache".into()),
            (VARY, "accept-encoding".into()),
        ];
        if values(IF_NONE_MATCH).any(|known| known.trim_start_matches("W/") == tag) {
            return (StatusCode::NOT_MODIFIED, validators).into_response();
        }

        let kind = match self.mimetype.as_str() {
            text if text.starts_with("text/") => [(CONTENT_TYPE, format!("{text}; charset=utf-8"))],
            other => [(CONTENT_TYPE, other.to_owned())],
        };
        if !values(ACCEPT_ENCODING).any(allows_gzip) {
            return (validators, kind, self.content.clone()).into_response();
        }
        let packed = self.gzip.get_or_init(|| gzip(&self.content)).clone();
        (validators, kind, [(CONTENT_ENCODING, "gzip")], packed).into_response()
    }
}

fn allows_gzip(coding: &str) -> bool {
    let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
    name.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}

fn gzip(content: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let packed = encoder.write_all(content).and_then(|()| encoder.finish());
    packed.expect("writing to memory does not fail").into()
}
