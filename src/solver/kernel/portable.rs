//! The kernel in plain Rust.

use super::{Block, LANES, Plane, Secrets, Sizes};

/// Adds each secret to `sizes`, in the row where `scores` has its score against each guess.
pub fn tally(block: Block, secrets: &Secrets, scores: &[u8], sizes: &mut [Sizes]) {
    let mut rows = [0u8; 256];
    (0..).zip(scores).for_each(|(row, &score)| rows[usize::from(score)] = row);
    for scored in score(block, secrets) {
        for (lane, score) in scored.into_iter().enumerate() {
            sizes[usize::from(rows[usize::from(score)])][lane] += 1;
        }
    }
}

/// How many different scores up to `highest` each guess gets.
pub fn parts(block: Block, secrets: &Secrets, highest: u8) -> Plane {
    let mut seen = [0u128; LANES];
    for scored in score(block, secrets) {
        seen.iter_mut().zip(scored).for_each(|(seen, score)| *seen |= 1 << score);
    }
    seen.map(|seen| (seen << (127 - highest)).count_ones() as u8)
}

/// For each secret, its score against each guess.
fn score(block: Block, secrets: &Secrets) -> impl Iterator<Item = Plane> {
    secrets.places.chunks(block.symbols.len()).enumerate().map(move |(secret, places)| {
        let mut scored = [0; LANES];
        for (table, plane) in places.iter().zip(block.symbols) {
            for (score, symbol) in scored.iter_mut().zip(plane) {
                *score += table[usize::from(symbol & 15)];
            }
        }
        for (plane, earlier) in block.symbols.iter().zip(block.earlier) {
            let stock = &secrets.stocks[secret];
            for ((score, symbol), &earlier) in scored.iter_mut().zip(plane).zip(earlier) {
                *score += u8::from(stock[usize::from(symbol & 15)] > earlier);
            }
        }
        scored
    })
}
