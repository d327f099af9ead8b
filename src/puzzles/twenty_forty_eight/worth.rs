//! How good a board is, without a search.

use std::io::Read;
use std::sync::LazyLock;

use flate2::read::GzDecoder;

use super::packed::Packed;
use super::patterns::{PATTERNS, patterns};

/// Written by `examples/learn_2048.rs`.
static WEIGHTS: LazyLock<Box<[i16; PATTERNS]>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    let file = &include_bytes!("weights.gz")[..];
    GzDecoder::new(file).read_to_end(&mut bytes).expect("the weights are whole");
    let weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
    weights.collect::<Vec<_>>().try_into().expect("a weight for each pattern")
});

/// How likely a game is to last, from a board that awaits its new tile: 4,000 if it is certain to
/// outlast the next thousands of moves, and 0 if it is lost.
#[inline]
pub fn worth(slid: Packed) -> f32 {
    let weights = &**WEIGHTS;
    let mut sum = 0;
    for side in slid.rotations() {
        for pattern in patterns(side) {
            sum += i32::from(weights[pattern]);
        }
    }
    sum.max(0) as f32
}
