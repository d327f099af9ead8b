//! How long a person takes over a hand.
//!
//! Each way to 24 has a cost, a weighted sum of its [`Features`], and is found at a rate of
//! e^−cost. The rates add up, so a hand is as hard as a soft minimum of its costs.

use super::{Fraction, Hand, Operator, Solution, Step, TARGET};
use crate::puzzles::Grade;

const FRACTION: usize = 0;

/// How hard a hand is for a person.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// It follows `seconds`, but a hand that needs fractions is always expert.
    pub grade: Grade,
    /// The time that someone who plays often is expected to take.
    pub seconds: f64,
}

impl Hand {
    /// `None` unless this is a [usual](Self::is_usual) hand that can make 24.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let ways = self.is_usual().then(|| Features::of_ways(self)).filter(|it| !it.is_empty())?;
        let seconds = (FITTED.seconds(&ways) * 10.0).round() / 10.0;
        let grade = match seconds {
            _ if ways.iter().all(|way| way.0[FRACTION] > 0.0) => Grade::Expert,
            ..7.0 => Grade::Easy,
            ..10.0 => Grade::Medium,
            ..18.0 => Grade::Hard,
            _ => Grade::Expert,
        };
        Some(Difficulty { grade, seconds })
    }
}

/// What each feature counts, in order.
pub const NAMES: [&str; 10] = [
    "a fraction on the way",
    "divisions",
    "multiplications",
    "subtractions in the middle",
    "additions and subtractions of 1",
    "results that do not go into 24",
    "log of each sum and difference",
    "log of the largest result",
    "different cards",
    "log of the cards' total",
];

/// What makes one way hard to see.
pub struct Features(pub [f64; NAMES.len()]);

impl Features {
    /// Those of every way in which `hand` makes 24.
    pub fn of_ways(hand: &Hand) -> Vec<Self> {
        hand.ways(TARGET).iter().map(|way| Self::of(hand, way)).collect()
    }

    pub fn of(hand: &Hand, way: &Solution) -> Self {
        use Operator::{Divide, Multiply, Subtract};

        let mut steps = Vec::new();
        way.each_step(&mut |step, cards| steps.push((step, cards)));
        let count = |counts: &dyn Fn(&Step, usize) -> bool| {
            steps.iter().filter(|(step, cards)| counts(step, *cards)).count() as f64
        };
        let size = |(step, _): &(Step, usize)| step.result.roughly().ln_1p();
        let is_sum = |step: &Step| !step.operator.scales();
        let cards = hand.cards();
        Self([
            f64::from(way.has_fraction()),
            count(&|step, _| step.operator == Divide && is_work(step)),
            count(&|step, _| step.operator == Multiply && is_work(step)),
            count(&|step, cards| {
                step.operator == Subtract && is_work(step) && cards > 2 && step.result != way.value
            }),
            count(&|step, _| is_sum(step) && [step.left, step.right].contains(&Fraction::ONE)),
            count(&|step, _| Divide.apply(way.value, step.result).is_some_and(|it| !it.is_whole())),
            steps.iter().filter(|(step, _)| is_sum(step) && is_work(step)).map(size).sum(),
            steps.iter().map(size).fold(0.0, f64::max),
            (0..cards.len()).filter(|&at| !cards[..at].contains(&cards[at])).count() as f64,
            f64::from(cards.iter().sum::<u32>()).ln(),
        ])
    }
}

/// Whether a step takes any working out, as ×1, +0, x − x and x ÷ x do not.
fn is_work(&Step { left, operator, right, .. }: &Step) -> bool {
    let idle = operator.identity();
    right != idle && left != if operator.inverts() { right } else { idle }
}

/// seconds = floor + scale × (Σ e^−cost)^−power
#[derive(Debug, Clone, Copy)]
pub struct Model {
    /// The time to read the cards and enter an answer.
    pub floor: f64,
    /// The time spent searching, at a rate of 1.
    pub scale: f64,
    /// How steeply that time grows as the rate falls.
    pub power: f64,
    /// The cost of each feature.
    pub weights: [f64; NAMES.len()],
}

/// As `fit.rs` prints it.
pub const FITTED: Model = Model {
    floor: 4.945,
    scale: 0.607,
    power: 0.666,
    weights: [2.919, 1.504, 0.364, 0.465, -1.183, 0.411, 0.281, 0.765, 0.880, -0.916],
};

impl Model {
    /// The time for a hand with these ways.
    pub fn seconds(&self, ways: &[Features]) -> f64 {
        let rate: f64 = ways.iter().map(|way| self.ease(way)).sum();
        self.floor + self.scale * rate.powf(-self.power)
    }

    /// The rate at which a way is found.
    pub fn ease(&self, way: &Features) -> f64 {
        let cost: f64 = self.weights.iter().zip(way.0).map(|(weight, count)| weight * count).sum();
        (-cost).exp()
    }
}
