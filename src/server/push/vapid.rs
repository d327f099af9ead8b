//! The server's key, with which it proves to a push service that a message is its own (RFC 8292).

use data_encoding::BASE64URL_NOPAD;
use serde_json::json;
use url::Url;
use web_push_native::p256::ecdsa::signature::Signer;
use web_push_native::p256::ecdsa::{Signature, SigningKey};

use crate::reach::Reach;
use crate::store::{Store, StoreError, unix_seconds};

/// Apple asks for a new token no more than hourly, and nobody takes one that lasts over a day.
/// Signing is deterministic, so all nodes give the same token throughout a shift.
const SHIFT_SECONDS: u64 = 6 * 3600;

/// Apple refuses a token with no contact, or with one at a name such as `localhost`. This domain
/// exists, and is reserved, so the address is nobody's.
const NO_CONTACT: &str = "mailto:bullpen@example.com";

#[derive(Clone)]
pub struct Vapid(SigningKey);

impl Vapid {
    /// Makes the key if the database has none.
    pub async fn load(store: &Store) -> Result<Self, StoreError> {
        let is_key = |bytes: &[u8; 32]| Self::from_bytes(bytes).is_some();
        let draw = async {
            let key = std::iter::repeat_with(rand::random).find(is_key);
            Ok::<_, StoreError>(hex::encode(key.expect("the draws do not end")))
        };
        let bytes =
            hex::decode(store.drawn_values().get_or_draw("vapid", draw).await?).unwrap_or_default();
        let damaged = || StoreError::Unreadable("the key for notifications is damaged".into());
        Self::from_bytes(&bytes).ok_or_else(damaged)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        SigningKey::from_slice(bytes).ok().map(Self)
    }

    pub fn public_key(&self) -> String {
        BASE64URL_NOPAD.encode(self.0.verifying_key().to_encoded_point(false).as_bytes())
    }

    /// The `Authorization` header for `endpoint`. The first public one of `sites` is our contact.
    pub fn authorization(&self, endpoint: &Url, sites: [Option<&str>; 2]) -> String {
        let claims = json!({
            "aud": endpoint.origin().ascii_serialization(),
            "exp": (unix_seconds() / SHIFT_SECONDS + 2) * SHIFT_SECONDS,
            "sub": sites.into_iter().flatten().find(|site| is_public(site)).unwrap_or(NO_CONTACT),
        });
        let signed = [json!({"typ": "JWT", "alg": "ES256"}), claims]
            .map(|part| BASE64URL_NOPAD.encode(part.to_string().as_bytes()))
            .join(".");
        let signature: Signature = self.0.sign(signed.as_bytes());
        let signature = BASE64URL_NOPAD.encode(&signature.to_bytes());
        format!("vapid t={signed}.{signature}, k={}", self.public_key())
    }
}

fn is_public(site: &str) -> bool {
    Url::parse(site).is_ok_and(|url| {
        url.scheme() == "https" && url.domain().is_some() && Reach::of(&url) == Reach::Internet
    })
}
