//! Two ways through the tree: all of it, depth first, or a fair sample, level by level.

use rand::{Rng, RngExt};

use super::Candidates;
use super::tree::{Node, Tree, members};
use crate::rules::Code;
use crate::solver::budget::{Budget, Spent};

/// The work of visiting one node.
const VISIT: u64 = 65;

/// Calls `found` with every code that fits. `found` returns the packed code at which to stop
/// looking: `u64::MAX` to see them all, or 0 to stop now.
pub fn exhaust(
    tree: &Tree,
    budget: &Budget,
    mut found: impl FnMut(Code) -> u64,
) -> Result<(), Spent> {
    descend(tree, &tree.root(), budget, &mut { u64::MAX }, &mut found)
}

fn descend(
    tree: &Tree,
    node: &Node,
    budget: &Budget,
    ceiling: &mut u64,
    found: &mut impl FnMut(Code) -> u64,
) -> Result<(), Spent> {
    if let Some(code) = tree.code(node) {
        *ceiling = found(code);
    }
    for symbol in members(tree.choices(node)) {
        if node.prefix >= *ceiling {
            break;
        }
        budget.spend(VISIT)?;
        if let Some(next) = tree.step(node, symbol) {
            descend(tree, &next, budget, ceiling, found)?;
        }
    }
    Ok(())
}

/// Keeps up to `width` nodes of each level, each weighted with the codes that it stands for. A
/// dropped node's weight goes to those kept, so that the final weights estimate the count.
pub fn sample(tree: &Tree, width: usize, rng: &mut impl Rng) -> Candidates {
    let mut level = vec![(tree.root(), tree.span())];
    let (mut next, mut steps) = (Vec::new(), Vec::new());
    let mut exact = true;
    for _ in 0..tree.height() {
        for (parent, (node, weight)) in level.iter().enumerate() {
            let step = |symbol| (parent as u32, symbol as u8, weight * tree.share(node, symbol));
            steps.extend(members(tree.choices(node)).map(step));
        }
        if steps.len() > width {
            exact = false;
            thin(&mut steps, width, rng);
        }
        next.extend(steps.drain(..).filter_map(|(parent, symbol, weight)| {
            Some((tree.step(&level[parent as usize].0, symbol.into())?, weight))
        }));
        std::mem::swap(&mut level, &mut next);
        next.clear();
    }
    let (codes, weights): (Vec<Code>, Vec<f64>) =
        level.iter().filter_map(|(node, weight)| Some((tree.code(node)?, weight))).unzip();
    let estimate = weights.iter().sum::<f64>().round() as u64;
    Candidates { count: if exact { codes.len() as u64 } else { estimate }, exact, codes }
}

/// Keeps each step with a chance in proportion to its weight. The steps are in the tree's order,
/// so one draw from each stretch of equal weight spreads the sample over the whole level.
fn thin(steps: &mut Vec<(u32, u8, f64)>, width: usize, rng: &mut impl Rng) {
    let stretch = steps.iter().map(|step| step.2).sum::<f64>() / width as f64;
    let (mut passed, mut stretches) = (0.0, 0.0);
    let mut draw = rng.random::<f64>() * stretch;
    steps.retain_mut(|(_, _, weight)| {
        if *weight >= stretch {
            return true;
        }
        passed += std::mem::replace(weight, 0.0);
        while draw < passed {
            *weight += stretch;
            stretches += 1.0;
            draw = (stretches + rng.random::<f64>()) * stretch;
        }
        *weight > 0.0
    });
}
