//! A notification as one browser gets it: in its language, and encrypted for it alone (RFC 8291).

use std::time::Duration;

use anyhow::Result;
use data_encoding::BASE64URL_NOPAD;
use hyper::header::AUTHORIZATION;
use hyper::{Request, Uri};
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::time::Instant;
use url::Url;
use web_push_native::p256::PublicKey;
use web_push_native::{Auth, WebPushBuilder};

use super::vapid::Vapid;
use crate::rooms::{Notice, Occasion};
use crate::server::texts::Texts;
use crate::store::Subscription;

/// How long one is worth delivering if no clock runs.
const LIFE: Duration = Duration::from_hours(24);
/// RFC 8291 §4 asks for a size above that of the message's one record, and services take up to this.
const RECORD_SIZE: u32 = 4096;

#[derive(Clone)]
pub struct Notification {
    pub notice: Notice,
    pub to: Subscription,
    /// The endpoint, and the index of the host that allows it.
    pub url: Url,
    pub service: usize,
    expires: Instant,
}

/// A browser's keys, or which of them is wrong.
pub fn read_keys(p256dh: &str, auth: &str) -> Result<(PublicKey, Auth), &'static str> {
    let bytes = |text: &str| BASE64URL_NOPAD.decode(text.trim_end_matches('=').as_bytes()).ok();
    let point = bytes(p256dh).and_then(|bytes| PublicKey::from_sec1_bytes(&bytes).ok());
    Ok((
        point.ok_or("p256dh is not a point on P-256 in base64url")?,
        bytes(auth).and_then(Auth::from_exact_iter).ok_or("auth is not 16 bytes in base64url")?,
    ))
}

impl Notification {
    pub fn new(notice: Notice, to: Subscription, (url, service): (Url, usize)) -> Self {
        Self { expires: Instant::now() + notice.within.unwrap_or(LIFE), notice, to, url, service }
    }

    pub fn time_left(&self) -> Duration {
        self.expires.saturating_duration_since(Instant::now())
    }

    pub fn encrypt(&self, vapid: &Vapid, public_url: Option<&str>) -> Result<Request<Vec<u8>>> {
        let Self { notice, to, url, .. } = self;
        let (key, auth) = read_keys(&to.p256dh, &to.auth).map_err(anyhow::Error::msg)?;
        // Microsoft's service refuses a time to live of 0.
        let mut request = WebPushBuilder::new(Uri::default(), key, auth)
            .with_valid_duration(self.time_left().max(Duration::from_secs(1)))
            .build(self.text())?;
        // The library gives the record's own length. The size follows the 16 bytes of salt, and is
        // no part of what is encrypted or authenticated (RFC 8188 §2.1).
        request.body_mut()[16..20].copy_from_slice(&RECORD_SIZE.to_be_bytes());
        // A service keeps only the latest message on a topic, and is not to learn the room from it.
        let topic = Sha256::new().chain_update(auth).chain_update(notice.room.as_str()).finalize();
        let sites = [public_url, to.site.as_deref()];
        let headers = request.headers_mut();
        headers.insert(AUTHORIZATION, vapid.authorization(url, sites).parse()?);
        headers.insert("topic", BASE64URL_NOPAD.encode(&topic[..24]).parse()?);
        // Anything less waits until a sleeping phone wakes.
        headers.insert("urgency", "high".parse()?);
        Ok(request)
    }

    /// What `client/push/worker.js` reads.
    fn text(&self) -> String {
        let texts = Texts::load("locales/calls", Some(&self.to.language));
        let (key, name) = match &self.notice.occasion {
            Occasion::Joined(name) => ("joined", &**name),
            Occasion::Turn(name) => ("turn", &**name),
            Occasion::Challenge(name) => ("challenge", &**name),
            Occasion::Rematch(name) => ("rematch", &**name),
            Occasion::Clock => ("clock", ""),
            Occasion::Ended(Some(name)) => ("ended", &**name),
            Occasion::Ended(None) => ("over", ""),
        };
        let (about, count) = match (&self.notice.occasion, self.time_left().as_secs()) {
            (Occasion::Clock, seconds @ ..120) => ("seconds", seconds),
            (Occasion::Clock, seconds @ ..7200) => ("minutes", (seconds + 30) / 60),
            (Occasion::Clock, seconds) => ("hours", (seconds + 1800) / 3600),
            _ => ("about", 0),
        };
        let values = [("name", name), ("count", &count.to_string())];
        let title = texts.fill(&format!("call.{key}"), &values);
        let body = texts.fill(&format!("call.{key}.{about}"), &values);
        json!({"room": self.notice.room, "title": title, "body": body, "lang": self.to.language})
            .to_string()
    }
}

#[test]
fn with_under_a_second_left_the_time_to_live_is_one() {
    use crate::rooms::{PlayerId, RoomId};

    let vapid = Vapid::from_bytes(&[1; 32]).unwrap();
    let (room, within) = (RoomId::random(&mut rand::rng()), Some(Duration::from_millis(900)));
    let notice = Notice { player: PlayerId([0; 16]), room, occasion: Occasion::Clock, within };
    let (endpoint, language) = ("https://push.example/1".to_owned(), "en".into());
    let place = (endpoint.parse().unwrap(), 0);
    let (p256dh, auth) = (vapid.public_key(), "A".repeat(22));
    let to = Subscription { endpoint, p256dh, auth, language, site: None };
    let request = Notification::new(notice, to, place).encrypt(&vapid, None).unwrap();
    assert_eq!(request.headers()["ttl"], "1");
}
