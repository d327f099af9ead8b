//! Fits the model of how long people take over a hand, and cross-validates it.
//!
//! The file named by `TIMES` has a heading, and then lines that begin like `3 3 8 8,71.2`: a hand
//! and its seconds.

use anyhow::{Context, ensure};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::difficulty::{FITTED, Features, Model, NAMES};
use crate::puzzles::spearman::spearman;

const FOLDS: usize = 10;
const ROUNDS: usize = 600;

struct Sample {
    ways: Vec<Features>,
    seconds: f64,
}

#[test]
#[ignore = "needs a file of people's times"]
fn the_built_in_model_is_the_fitted_one() -> anyhow::Result<()> {
    let path = std::env::var("TIMES").context("set TIMES to the path of a file of times")?;
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
    let lines = (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.trim().is_empty());
    let samples = lines.map(|(at, line)| sample(line).with_context(|| format!("line {at}")));
    let mut samples = samples.collect::<Result<Vec<_>, _>>()?;
    ensure!(samples.len() >= FOLDS, "{FOLDS} folds need as many hands");
    samples.shuffle(&mut StdRng::seed_from_u64(24));

    // Each fold's model starts from nothing and never sees the hands that it is asked about.
    let without = |fold| samples.iter().enumerate().filter(move |(at, _)| at % FOLDS != fold);
    let models: Vec<_> =
        (0..FOLDS).map(|fold| fit(&without(fold).map(|(_, it)| it).collect::<Vec<_>>())).collect();
    println!("{} hands", samples.len());
    report("cross-validated", &samples, &models);
    report("as built in", &samples, &[FITTED]);

    let model = fit(&samples.iter().collect::<Vec<_>>());
    println!("\nfitted to them all: {model:.3?}");
    for (name, weight) in NAMES.iter().zip(model.weights) {
        println!("{weight:6.2}  {name}");
    }
    let gap = |it: &Sample| (model.seconds(&it.ways) / FITTED.seconds(&it.ways)).ln().abs();
    let mean_gap = samples.iter().map(gap).sum::<f64>() / samples.len() as f64;
    assert!(mean_gap < 0.02, "these times give another model than FITTED");
    Ok(())
}

fn sample(line: &str) -> anyhow::Result<Sample> {
    let mut fields = line.split(',');
    let ways = Features::of_ways(&fields.next().unwrap_or_default().parse()?);
    let seconds: f64 = fields.next().context("there is no time")?.trim().parse()?;
    ensure!(!ways.is_empty(), "the hand has no solution");
    ensure!(seconds.is_finite() && seconds > 0.0, "the time is not above zero");
    Ok(Sample { ways, seconds })
}

/// Judges `models`, which take turns at the samples.
fn report(title: &str, samples: &[Sample], models: &[Model]) {
    let turns = samples.iter().zip(models.iter().cycle());
    let predicted: Vec<_> = turns.map(|(sample, model)| model.seconds(&sample.ways)).collect();
    let real: Vec<_> = samples.iter().map(|sample| sample.seconds).collect();
    let mut errors: Vec<_> =
        predicted.iter().zip(&real).map(|(a, b)| (a / b - 1.0).abs()).collect();
    errors.sort_by(f64::total_cmp);
    let (rho, error) = (spearman(&predicted, &real), 100.0 * errors[errors.len() / 2]);
    println!("{title}: Spearman {rho:.3}, median error {error:.0}%");
}

/// The logarithms of the floor and the scale, the power, and then the weights.
type Point = [f64; 3 + NAMES.len()];

fn model_at([floor, scale, power, weights @ ..]: Point) -> Model {
    Model { floor: floor.exp(), scale: scale.exp(), power, weights }
}

/// Descends by Adam's rule, on numerical slopes, so that the model is written down only once.
fn fit(samples: &[&Sample]) -> Model {
    let [mut point, mut drift, mut spread] = [Point::default(); 3];
    point[2] = 1.0;
    for round in 1..=ROUNDS {
        let (from, here) = (point, loss(point, samples));
        let stride = 0.2 * (1.0 - round as f64 / ROUNDS as f64);
        for axis in 0..point.len() {
            let mut nudged = from;
            nudged[axis] += 1e-6;
            let slope = (loss(nudged, samples) - here) / 1e-6;
            drift[axis] = 0.9 * drift[axis] + 0.1 * slope;
            spread[axis] = 0.95 * spread[axis] + 0.05 * slope * slope;
            point[axis] -= stride * drift[axis] / (spread[axis].sqrt() + 1e-9);
        }
    }
    model_at(point)
}

/// Nearly the absolute error in log time, so that a few very slow hands do not rule the fit.
fn loss(point: Point, samples: &[&Sample]) -> f64 {
    let model = model_at(point);
    let error = |sample: &&Sample| (model.seconds(&sample.ways) / sample.seconds).ln().hypot(0.1);
    samples.iter().map(error).sum()
}
