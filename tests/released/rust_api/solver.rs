use bullpen::puzzles::Grade;
use bullpen::puzzles::clues::{Puzzle, PuzzleError, deal};
use bullpen::rules::{Clue, Code, Feedback, Rules};
use bullpen::solver::{
    Advice, Contradiction, Deduction, Fact, Step, Strategy, Technique, UnknownStrategy, Verdict,
    advise, deduce, review,
};

use super::{Fault, Key, Text, Wire};

type Advised = Result<Advice, Contradiction>;

#[test]
fn the_solver_is_as_released() {
    implement!(Advice => Wire + Copy + Eq);
    implement!(Verdict => Wire + Copy);
    implement!(Strategy => Key + Default + Text<UnknownStrategy>);
    implement!(Contradiction, UnknownStrategy => Fault);
    fields!(Advice { remaining: u64, exact: bool, guess: Code, gave_up: bool });
    fields!(Contradiction { conflict: Vec<usize>, minimal: bool });
    fields!(Verdict {
        before: u64,
        after: u64,
        exact: bool,
        expected_bits: f64,
        gained_bits: f64,
        best: Code,
        best_bits: f64,
        ruled_out_by: Option<u32>,
    });
    let _: fn(Rules, &[Clue]) -> Advised = advise;
    let _: fn(Strategy, Rules, &[Clue], Option<u64>) -> Advised = Strategy::advise;
    let _: fn(Rules, &[Clue]) -> Vec<Verdict> = review;

    use Strategy::{Best, Entropy, Expected, First, Minimax, Parts, Random};
    let names = "first random minimax expected entropy parts best".split(' ');
    let clues = [Clue { code: "1234".parse().unwrap(), feedback: Feedback { a: 2, b: 2 } }];
    for (strategy, name) in
        [First, Random, Minimax, Expected, Entropy, Parts, Best].into_iter().zip(names)
    {
        assert_eq!((name.parse(), strategy.to_string()), (Ok(strategy), name.into()));
        assert_eq!(strategy.advise(Rules::CLASSIC, &clues, Some(1)).unwrap().remaining, 6);
    }
    assert_eq!(review(Rules::CLASSIC, &clues)[0].after, 6);
}

#[test]
fn the_coach_and_clue_puzzles_are_as_released() {
    implement!(Deduction, Step, Fact, Technique => Wire);
    implement!(PuzzleError => Fault);
    fields!(Deduction { fits: Option<Vec<Code>>, steps: Vec<Step>, stopped_early: bool });
    fields!(Step { technique: Technique, clues: Vec<usize>, reason: String, facts: Vec<Fact> });
    fields!(Verdict { lost: Option<f64>, lost_exact: bool });
    let _: fn(Rules, Vec<Clue>) -> Result<Puzzle, PuzzleError> = Puzzle::new;
    let _: fn(&str, Rules) -> Result<Puzzle, PuzzleError> = Puzzle::read;

    let puzzle = deal(Rules::CLASSIC, Grade::Easy, 1).unwrap();
    let deduction = deduce(Rules::CLASSIC, puzzle.clues(), "en").unwrap();
    assert_eq!((deduction.fits, puzzle.grade()), (Some(vec![puzzle.solution()]), Grade::Easy));
}
