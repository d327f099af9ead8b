//! Holds ratings and predicted times against outside data, and fits the time's weights. Each file
//! is CSV with a heading, and has the puzzles in its first column.

use std::{env, fs};

use anyhow::{Context, Result};

use super::Grid;
use super::rating::{WEIGHTS, features};
use crate::puzzles::spearman::spearman;

const FOLDS: usize = 10;

#[test]
#[ignore = "needs a file of rated puzzles"]
fn ratings_are_in_the_order_of_sudoku_explainers() -> Result<()> {
    let (puzzles, theirs) = table("RATED", "se_rating")?;
    let ours: Option<Vec<_>> = puzzles.iter().map(|it| Some(it.rate()?.rating)).collect();
    let rho = spearman(&ours.context("a puzzle is improper")?, &theirs);
    println!("rating: Spearman {rho:.3}");
    assert!(rho > 0.99);
    Ok(())
}

#[test]
#[ignore = "needs a file of people's times"]
fn the_built_in_weights_are_the_fitted_ones() -> Result<()> {
    let (puzzles, seconds) = table("TIMES", "mean_seconds")?;
    let of = |puzzle: &Grid| Some(features(puzzle, &puzzle.steps()?.collect::<Vec<_>>()));
    let features: Option<Vec<_>> = puzzles.iter().map(of).collect();
    let logs = seconds.iter().map(|it| it.ln());
    let rows: Vec<_> = features.context("a puzzle is improper")?.into_iter().zip(logs).collect();
    let held_out = |at: usize| {
        let others = rows.iter().enumerate().filter(|(other, _)| other % FOLDS != at % FOLDS);
        fit(others.map(|(_, row)| row)).iter().zip(rows[at].0).map(|(weight, x)| weight * x).sum()
    };
    let predicted: Vec<_> = (0..rows.len()).map(held_out).collect();
    println!("seconds: cross-validated Spearman {:.3}", spearman(&predicted, &seconds));
    let weights = fit(rows.iter());
    println!("weights: {weights:.3?}");
    let is_built_in = weights.iter().zip(WEIGHTS).all(|(new, old)| (new - old).abs() < 0.02);
    assert!(is_built_in, "these times give other weights than WEIGHTS");
    Ok(())
}

/// The puzzles in the file that `variable` names, and the numbers in one of its columns.
fn table(variable: &str, column: &str) -> Result<(Vec<Grid>, Vec<f64>)> {
    let path = env::var(variable).with_context(|| format!("set {variable} to a file's path"))?;
    let text = fs::read_to_string(&path).with_context(|| path.clone())?;
    let mut rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let at = rows.next().and_then(|names| names.iter().position(|name| *name == column));
    let at = at.with_context(|| format!("{path} has no column {column}"))?;
    rows.map(|row| Ok((row[0].parse::<Grid>()?, row.get(at).unwrap_or(&"").parse::<f64>()?)))
        .collect()
}

/// Least squares, by elimination on the normal equations.
fn fit<'a>(rows: impl Iterator<Item = &'a ([f64; 4], f64)>) -> [f64; 4] {
    let mut system = [[0.0; 5]; 4];
    for (features, target) in rows {
        for (equation, feature) in system.iter_mut().zip(features) {
            let terms = equation.iter_mut().zip(features.iter().chain([target]));
            terms.for_each(|(sum, other)| *sum += feature * other);
        }
    }
    for at in 0..4 {
        let pivot = system[at].map(|term| term / system[at][at]);
        system = system.map(|row| std::array::from_fn(|term| row[term] - row[at] * pivot[term]));
        system[at] = pivot;
    }
    system.map(|equation| equation[4])
}
