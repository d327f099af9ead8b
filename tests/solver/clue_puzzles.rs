use bullpen::puzzles::Grade;
use bullpen::puzzles::clues::{Puzzle, PuzzleError, deal};
use bullpen::rules::Rules;
use bullpen::solver::{Technique, deduce};

use crate::{command, fitting, json, largest_rules, refusal, run};

const LOCK: &str = "682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B";

#[test]
fn a_dealt_puzzle_has_one_code_and_no_needless_clue_under_any_rules() {
    let new = |length, symbols, repeats, zero| Rules::new(length, symbols, repeats, zero).unwrap();
    for rules in
        [Rules::CLASSIC, new(3, 10, false, false), new(4, 6, true, true), new(2, 2, false, true)]
    {
        for (seed, &grade) in (0..8).zip(Grade::ALL.iter().cycle()) {
            let puzzle = deal(rules, grade, seed).unwrap();
            assert_eq!(fitting(rules, puzzle.clues()), [puzzle.solution()]);
            for index in 0..puzzle.clues().len() {
                let mut others = puzzle.clues().to_vec();
                assert!(!others.remove(index).solves());
                assert!(fitting(rules, &others).len() > 1, "{puzzle}");
            }
            assert_eq!(Puzzle::read(&puzzle.to_string(), rules), Ok(puzzle));
        }
    }
    assert!(matches!(deal(largest_rules(), Grade::Easy, 0), Err(PuzzleError::Rules(_))));
}

#[test]
fn the_grade_is_the_hardest_reasoning_that_the_steps_need() {
    for (seed, &grade) in (0..24).zip(Grade::ALL.iter().cycle()) {
        let puzzle = deal(Rules::CLASSIC, grade, seed).unwrap();
        let steps = deduce(Rules::CLASSIC, puzzle.clues(), "en").unwrap().steps;
        let need = |step: &bullpen::solver::Step| match (step.technique, step.clues.len()) {
            (Technique::Cases, _) | (Technique::Supposition, 3) => Grade::Expert,
            (Technique::Supposition, 2) => Grade::Hard,
            (Technique::Supposition, _) | (_, 2..) => Grade::Medium,
            _ => Grade::Easy,
        };
        assert_eq!(
            (steps.iter().map(need).max(), puzzle.grade()),
            (Some(grade), grade),
            "{puzzle}"
        );
    }
}

#[test]
fn clues_are_read_in_any_notation_and_refused_with_the_cause() {
    let read = |text| Puzzle::read(text, Rules::new(3, 10, false, true).unwrap());
    let typed = "682 = 1 bull, ６１４＝1B,206=0S2B 738=nothing\n780=0 1";
    assert_eq!(read(typed).unwrap().to_string(), LOCK);
    for (text, cause) in [
        ("682=1A0B 614=0A1B", "codes fit these clues"),
        ("682=0A0B 682=1A0B", "clues 1 and 2 cannot both hold"),
        ("682=1A0B 6144=0A1B", "clue 2: a code has 3 symbols"),
        ("682=2A1B", "clue 1: 2A1B is impossible"),
        ("682=1A0B=", "as in 682=1A0B"),
        ("", "1 to 30 clues"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_commands_deal_and_grade() {
    let graded = json(&mut command(&format!("clues grade {LOCK}")));
    assert_eq!(graded, serde_json::json!({"grade": "easy", "solution": "042"}));
    let rules = "--length 3 --symbols 9 --from-one";
    let deal =
        || run(&mut command(&format!("clues deal {rules} --grade hard --count 3 --seed 5")), b"");
    let dealt = deal().stdout;
    assert!(dealt == deal().stdout && !dealt.contains("0="));
    let grades = run(&mut command(&format!("clues grade {rules}")), dealt.as_bytes()).stdout;
    assert_eq!(Vec::from_iter(grades.lines().map(|line| &line[..5])), ["hard "; 3]);
    assert!(refusal("clues deal --length 6").contains("65,536"));
    assert!(refusal("clues deal --length 2 --symbols 2 --grade expert").contains("few expert"));
}
