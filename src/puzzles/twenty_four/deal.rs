//! Hands that can be solved, by grade.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::Hand;
use super::hand::KING;
use crate::puzzles::Grade;

/// Every hand of `grade` whose cards go up to `highest` (13 at most), once each, in a random order.
///
/// Hands are graded as they are asked for, so taking a few is quick.
/// A seed repeats its order only within one version of this crate.
pub fn deal(grade: Grade, highest: u32, seed: u64) -> impl Iterator<Item = Hand> {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut hands: Vec<_> = every_hand(highest.min(KING)).collect();
    hands.shuffle(rng);
    hands.iter_mut().for_each(|cards| cards.shuffle(rng));
    (hands.into_iter().filter_map(|cards| Hand::new(&cards).ok()))
        .filter(move |hand| hand.difficulty().is_some_and(|it| it.grade == grade))
}

pub(super) fn every_hand(highest: u32) -> impl Iterator<Item = [u32; 4]> {
    let pairs =
        move |lowest| (lowest..=highest).flat_map(move |a| (a..=highest).map(move |b| (a, b)));
    pairs(1).flat_map(move |(a, b)| pairs(b).map(move |(c, d)| [a, b, c, d]))
}
