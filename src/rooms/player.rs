use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Who a player is. Knowing it grants nothing: it is a hash of their token.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(#[serde(with = "hex")] pub [u8; 16]);

impl PlayerId {
    /// What stands for this player in messages to `reader`. No two readers can match theirs up.
    pub fn as_known_to(self, reader: PlayerId) -> String {
        hex::encode(&Sha256::digest([reader.0, self.0].as_flattened())[..8])
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A person, under the name that they go by for now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: Arc<str>,
    /// They said that a program plays for them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub program: bool,
}

impl Player {
    /// What is left of a player who has been forgotten. No token leads to this id.
    pub fn erased() -> Self {
        Self { id: PlayerId([0xFF; 16]), name: "(removed)".into(), program: false }
    }

    pub fn is_erased(&self) -> bool {
        self.known_id().is_none()
    }

    pub fn known_id(&self) -> Option<PlayerId> {
        (self.id.0 != [0xFF; 16]).then_some(self.id)
    }
}
