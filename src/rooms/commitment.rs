use std::fmt::Display;

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

/// What is shown in place of a secret, so that it can be checked once the salt is shown too.
pub fn commitment(salt: &str, secret: impl Display) -> String {
    HEXLOWER.encode(&Sha256::digest(format!("{salt}:{secret}")))
}
