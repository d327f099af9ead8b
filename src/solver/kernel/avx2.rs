//! The kernel in AVX2: a block of 32 guesses to a register.

#![allow(unsafe_code, reason = "to call AVX2 once it is detected, and to view bytes as registers")]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::{Block, Plane, Secrets, Sizes, Table};

/// Secrets scored before their scores are counted. A count must fit a byte.
const BATCH: usize = 64;
/// Answers counted in one pass over a batch.
const GROUP: usize = 5;

/// Proof that this processor has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

/// Calls the copy of a function that is compiled for the length of the block's codes.
macro_rules! unrolled {
    ($function:ident($block:ident, $($argument:ident),*)) => {
        match $block.symbols.len() {
            2 => $function::<2>($block, $($argument),*),
            3 => $function::<3>($block, $($argument),*),
            4 => $function::<4>($block, $($argument),*),
            5 => $function::<5>($block, $($argument),*),
            6 => $function::<6>($block, $($argument),*),
            7 => $function::<7>($block, $($argument),*),
            8 => $function::<8>($block, $($argument),*),
            9 => $function::<9>($block, $($argument),*),
            _ => $function::<10>($block, $($argument),*),
        }
    };
}

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    /// Does what [`super::portable::tally`] does.
    pub fn tally(self, block: Block, secrets: &Secrets, scores: &[u8], sizes: &mut [Sizes]) {
        // SAFETY: only `detect` makes an `Avx2`, and only on a processor that has it.
        unsafe { unrolled!(tally(block, secrets, scores, sizes)) }
    }

    /// Does what [`super::portable::parts`] does.
    pub fn parts(self, block: Block, secrets: &Secrets, highest: u8) -> Plane {
        // SAFETY: as in `tally`.
        unsafe { unrolled!(parts(block, secrets, highest)) }
    }
}

#[target_feature(enable = "avx2")]
fn tally<const LENGTH: usize>(block: Block, secrets: &Secrets, scores: &[u8], sizes: &mut [Sizes]) {
    let mut batch = [_mm256_setzero_si256(); BATCH];
    let symbols = from_fn(|position| register(&block.symbols[position]));
    for (index, places) in secrets.places.as_chunks::<LENGTH>().0.chunks(BATCH).enumerate() {
        for (secret, (scored, places)) in (index * BATCH..).zip(batch.iter_mut().zip(places)) {
            *scored = score(&symbols, block.earlier, places, secrets.stocks.get(secret));
        }
        for (scores, sizes) in scores.chunks(GROUP).zip(sizes.chunks_mut(GROUP)) {
            count(&batch[..places.len()], scores, sizes);
        }
    }
}

#[target_feature(enable = "avx2")]
fn count(batch: &[__m256i], scores: &[u8], sizes: &mut [Sizes]) {
    let wanted: [_; GROUP] = from_fn(|row| splat(scores[row.min(scores.len() - 1)]));
    let mut counts = [_mm256_setzero_si256(); GROUP];
    for &scored in batch {
        for (count, &wanted) in counts.iter_mut().zip(&wanted) {
            // A true comparison is -1, so subtracting it counts.
            *count = _mm256_sub_epi8(*count, _mm256_cmpeq_epi8(scored, wanted));
        }
    }
    for (sizes, count) in sizes.iter_mut().zip(counts) {
        let count = plane(count);
        *sizes = from_fn(|lane| sizes[lane] + u16::from(count[lane]));
    }
}

/// Sets a bit for each score that occurs, 16 scores to a pass, and counts the bits.
#[target_feature(enable = "avx2")]
fn parts<const LENGTH: usize>(block: Block, secrets: &Secrets, highest: u8) -> Plane {
    const BITS: [Table; 2] = [
        [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
    ];
    const ONES: Table = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

    let symbols = from_fn(|position| register(&block.symbols[position]));
    let mut parts = _mm256_setzero_si256();
    for lowest in (0..=highest).step_by(16) {
        // A look-up gives 0 from 128 on, which is where this sends the scores of other passes.
        let (shift, out_of_range) = (splat(lowest), splat(128 - 16));
        let wanted = (2u32 << (highest - lowest).min(15)) - 1;
        let mut seen = [_mm256_setzero_si256(); 2];
        for (secret, places) in secrets.places.as_chunks::<LENGTH>().0.iter().enumerate() {
            let scored = score(&symbols, block.earlier, places, secrets.stocks.get(secret));
            let index = _mm256_adds_epu8(_mm256_sub_epi8(scored, shift), out_of_range);
            seen = from_fn(|half| _mm256_or_si256(seen[half], look_up(&BITS[half], index)));
        }
        for (seen, wanted) in seen.into_iter().zip(wanted.to_le_bytes()) {
            let seen = _mm256_and_si256(seen, splat(wanted));
            for nibbles in [seen, _mm256_srli_epi16::<4>(seen)] {
                parts =
                    _mm256_add_epi8(parts, look_up(&ONES, _mm256_and_si256(nibbles, splat(15))));
            }
        }
    }
    plane(parts)
}

#[inline]
#[target_feature(enable = "avx2")]
fn score<const LENGTH: usize>(
    symbols: &[__m256i; LENGTH],
    earlier: &[Plane],
    places: &[Table; LENGTH],
    stock: Option<&Table>,
) -> __m256i {
    let mut score = _mm256_setzero_si256();
    for (table, &symbols) in places.iter().zip(symbols) {
        score = _mm256_add_epi8(score, look_up(table, symbols));
    }
    if let Some(stock) = stock {
        for (earlier, &symbols) in earlier[..LENGTH].iter().zip(symbols) {
            let matched = _mm256_cmpgt_epi8(look_up(stock, symbols), register(earlier));
            score = _mm256_sub_epi8(score, matched);
        }
    }
    score
}

#[target_feature(enable = "avx2")]
fn look_up(table: &Table, indexes: __m256i) -> __m256i {
    // SAFETY: the types have one size, and any bits are valid in both.
    let table = unsafe { transmute::<Table, __m128i>(*table) };
    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), indexes)
}

#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte.cast_signed())
}

fn register(plane: &Plane) -> __m256i {
    // SAFETY: the types have one size, and any bits are valid in both.
    unsafe { transmute(*plane) }
}

fn plane(register: __m256i) -> Plane {
    // SAFETY: the types have one size, and any bits are valid in both.
    unsafe { transmute(register) }
}
