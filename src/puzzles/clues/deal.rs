//! The solver run backwards: clues are added until one code is left, and the needless ones dropped.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::{Puzzle, PuzzleError, check_rules};
use crate::puzzles::Grade;
use crate::rules::{Clue, Rules};
use crate::solver::{MILLISECOND, leave_one_code, secrets_left};

/// What the search for a grade may spend.
const WORK: u64 = 40 * MILLISECOND;

/// A puzzle in which no clue is needless. The same arguments always give the same one.
///
/// Under rules that have few puzzles of this grade or none, it may be of the nearest grade instead.
pub fn deal(rules: Rules, grade: Grade, seed: u64) -> Result<Puzzle, PuzzleError> {
    check_rules(rules)?;
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut spent = 0;
    let mut graded = |spent: &mut u64| {
        let puzzle = any_puzzle(rules, grade, rng);
        let (found, work) = puzzle.grade_and_work();
        // Add the work of making the puzzle, which grows with the number of codes.
        *spent += work + 20_000 + 10 * rules.count();
        ((found as u8).abs_diff(grade as u8), puzzle)
    };
    let mut nearest = graded(&mut spent);
    while nearest.0 > 0 && spent < WORK {
        nearest = std::cmp::min_by_key(nearest, graded(&mut spent), |it| it.0);
    }
    Ok(nearest.1)
}

/// Whether this clue makes the grade more likely. Random clues seldom give `Easy` or `Expert`.
fn suits(grade: Grade, Clue { code, feedback }: &Clue) -> bool {
    match grade {
        Grade::Easy => feedback.b == 0,
        Grade::Medium | Grade::Hard => true,
        Grade::Expert => feedback.a == 0 && (1..code.symbols().len()).contains(&feedback.b.into()),
    }
}

fn any_puzzle(rules: Rules, grade: Grade, rng: &mut impl Rng) -> Puzzle {
    let (solution, mut clues) = (rules.random_code(rng), Vec::new());
    while !leave_one_code(rules, &clues) {
        let clue = loop {
            let code = rules.random_code(rng);
            let clue = Clue { code, feedback: code.score(solution) };
            if !clue.solves() && (suits(grade, &clue) || rng.random_ratio(1, 8)) {
                break clue;
            }
        };
        clues.push(clue);
    }
    for index in (0..clues.len()).rev() {
        let clue = clues.remove(index);
        if !secrets_left(rules, &clues).is_ok_and(|left| left.len() == 1) {
            clues.insert(index, clue);
        }
    }
    Puzzle { rules, clues, solution }
}
