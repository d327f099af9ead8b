//! A player is a token. Nothing about one is stored, so any node can check it.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use unicode_width::UnicodeWidthChar;

use crate::protocol::{Error, ErrorCode};
use crate::rooms::PlayerId;

const RANDOM_BYTES: usize = 24;
/// So that a mistyped or truncated token is an error, and not silently a new player.
const CHECK_BYTES: usize = 4;

/// It has no `Debug` or `Display`, so that it cannot slip into a log.
#[derive(Clone, Copy, PartialEq)]
pub struct Token([u8; RANDOM_BYTES]);

impl Token {
    pub fn random() -> Self {
        Self(rand::random())
    }

    pub fn parse(text: &str) -> Result<Self, Error> {
        let bytes = hex::decode(text).unwrap_or_default();
        (bytes.first_chunk().copied().map(Self)).filter(|token| token.reveal() == text).ok_or_else(
            || Error::new(ErrorCode::InvalidToken, "this is not a token; say hello without it"),
        )
    }

    pub fn reveal(&self) -> String {
        hex::encode(self.0) + &hex::encode(&self.hash("check")[..CHECK_BYTES])
    }

    pub fn player(&self) -> PlayerId {
        let hash = self.hash("player");
        PlayerId(std::array::from_fn(|index| hash[index]))
    }

    /// A name for a player who gives none, which is the same every time.
    pub fn default_name(&self, prefix: &str) -> Result<Arc<str>, Error> {
        let [high, low, ..] = self.hash("name");
        check_name(&format!("{prefix} {}", 100 + u16::from_be_bytes([high, low]) % 900))
    }

    fn hash(&self, purpose: &str) -> [u8; 32] {
        Sha256::new().chain_update(purpose).chain_update(self.0).finalize().into()
    }
}

/// The name without spaces around it, if it is fit to show.
pub fn check_name(name: &str) -> Result<Arc<str>, Error> {
    // Beyond the control characters proper: those that break a line or reorder the text around it.
    let controls =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let refuse = |why: &str| Err(Error::new(ErrorCode::InvalidName, why));
    match name.trim().chars().count() {
        _ if name.contains(controls) => refuse("a name cannot hold control characters"),
        1.. if !name.contains(leaves_a_mark) => refuse("this name shows as nothing"),
        1..=32 => Ok(name.trim().into()),
        _ => refuse("a name is 1 to 32 characters"),
    }
}

fn leaves_a_mark(character: char) -> bool {
    // These take up space, and are still blank: a Hangul filler, empty Braille, a null note head.
    let is_blank = matches!(character, '\u{115F}' | '\u{2800}' | '\u{1D159}');
    character.width() > Some(0) && !character.is_whitespace() && !is_blank
}
