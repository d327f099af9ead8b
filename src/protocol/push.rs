//! Asking to be called back by Web Push.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The keys of `subscribe`: a browser's `PushSubscription` as JSON, and how to address it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Subscribe {
    /// An https URL at one of the push services that the server allows.
    pub endpoint: String,
    /// What messages are encrypted for.
    pub keys: PushKeys,
    /// A tag such as `zh-Hant`. Messages are in English if the server has no texts for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The page's address. Unless the host has set a public one, it names the sender to the service.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    /// The browser had this subscription before. If the server has dropped it, that is refused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub renew: bool,
}

/// A browser's keys, in base64url.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PushKeys {
    /// A point on the curve P-256.
    pub p256dh: String,
    /// 16 bytes.
    pub auth: String,
}

/// The keys of `unsubscribe`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unsubscribe {
    /// As in `subscribe`.
    pub endpoint: String,
}

/// The keys of `visibility`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Visibility {
    /// Whether the player cannot see what this connection is sent.
    pub hidden: bool,
}

/// The answer of `GET /api/push`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PushInfo {
    /// The `applicationServerKey` to subscribe with, in base64url; null if the server sends nothing.
    pub key: Option<String>,
}

// Whoever knows an endpoint can take it over, so none is ever printed.

impl fmt::Debug for Subscribe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscribe").field("language", &self.language).finish_non_exhaustive()
    }
}

impl fmt::Debug for Unsubscribe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unsubscribe").finish_non_exhaustive()
    }
}
