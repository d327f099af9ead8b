//! Randomness that repeats.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::rules::Clue;

/// A generator that depends on the seed and the clues, and on nothing else.
pub fn rng(seed: u64, clues: &[Clue]) -> Xoshiro256PlusPlus {
    let words = clues.iter().map(|Clue { code, feedback }| {
        code.packed() << 16 | u64::from(feedback.a) << 8 | u64::from(feedback.b)
    });
    Xoshiro256PlusPlus::seed_from_u64((fingerprint(words) >> 64) as u64 ^ seed)
}

/// A hash of a sequence, wide enough to stand for it.
pub fn fingerprint(words: impl Iterator<Item = u64>) -> u128 {
    const ODD: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
    words.fold(ODD, |hash, word| (hash.rotate_left(61) ^ u128::from(word)).wrapping_mul(ODD))
}
