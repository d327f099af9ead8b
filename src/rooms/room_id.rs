use std::fmt;
use std::str::FromStr;

use rand::{Rng, RngExt};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rules::typing::{fold, is_filler};

/// Without 0, 1, I, L and O, which are mistaken for each other.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// A room's code, such as `K7QX2M`.
///
/// It is read in either case, with spaces, or from any text with an invite link in it:
///
/// ```
/// use bullpen::protocol::RoomId;
///
/// let typed: RoomId = "k7q x2m".parse()?;
/// assert_eq!(typed, "https://example.org/games/r/K7QX2M#review".parse()?);
/// assert_eq!(typed, "來玩嗎？(https://example.org/r/K7QX2M)。快點".parse()?);
/// # Ok::<(), bullpen::protocol::InvalidRoomId>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(with = "String"))]
pub struct RoomId([u8; 6]);

/// The text is neither a room code nor an invite link.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a room code is six letters and digits, such as K7QX2M")]
#[non_exhaustive]
pub struct InvalidRoomId;

impl RoomId {
    pub(crate) fn random(rng: &mut impl Rng) -> Self {
        Self(std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]))
    }

    /// The same code for the same number, in every version.
    pub(crate) fn numbered(number: u64) -> Self {
        let base = ALPHABET.len() as u64;
        Self(std::array::from_fn(|at| ALPHABET[(number / base.pow(at as u32) % base) as usize]))
    }

    fn typed(code: &str) -> Option<Self> {
        let letters: Option<Vec<u8>> = (code.chars().map(fold))
            .filter(|&folded| !is_filler(folded))
            .map(|folded| u8::try_from(folded).ok().filter(|byte| ALPHABET.contains(byte)))
            .collect();
        letters?.try_into().ok().map(Self)
    }

    /// The code as it is shown.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }
}

impl FromStr for RoomId {
    type Err = InvalidRoomId;

    fn from_str(text: &str) -> Result<Self, InvalidRoomId> {
        let linked = text.match_indices('/').find_map(|(slash, _)| {
            let (mark, rest) = text[slash..].split_at_checked(3)?;
            let code = rest.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
            Self::typed(code).filter(|_| mark.eq_ignore_ascii_case("/r/"))
        });
        let path = text.split(['?', '#']).next().unwrap_or_default();
        let last = path.trim_end().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        linked.or_else(|| Self::typed(last)).ok_or(InvalidRoomId)
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for RoomId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for RoomId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
