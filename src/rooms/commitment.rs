use std::fmt::Display;

use sha2::{Digest, Sha256};

/// What is shown in place of a secret, so that it can be checked once the salt is shown too.
pub fn commitment(salt: &str, secret: impl Display) -> String {
    hex::encode(Sha256::digest(format!("{salt}:{secret}")))
}
