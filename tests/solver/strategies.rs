use std::collections::HashMap;

use bullpen::rules::{Code, Feedback, Rules};
use bullpen::solver::{Strategy, advise};

use crate::{clues, eval, fits, fitting, largest_rules, play, random_codes, random_game};

const ALL: [&str; 7] = ["first", "random", "minimax", "expected", "entropy", "parts", "best"];

fn parts(secrets: &[Code], guess: Code) -> HashMap<Feedback, Vec<Code>> {
    let mut parts: HashMap<_, Vec<_>> = HashMap::new();
    secrets.iter().for_each(|&secret| parts.entry(guess.score(secret)).or_default().push(secret));
    parts
}

#[test]
fn mastermind_totals_are_the_published_ones() {
    let total = |name| eval(&format!("--symbols 6 --repeats --strategy {name}"))["total"].clone();
    assert_eq!(["minimax", "expected", "parts", "first"].map(total), [5801, 5696, 5668, 7471]);
}

#[test]
fn one_step_strategies_weigh_every_guess_and_prefer_the_lowest_that_fits() {
    let cost = |strategy, sizes: Vec<f64>| match strategy {
        Strategy::Minimax => sizes.into_iter().fold(0.0, f64::max),
        Strategy::Expected => sizes.iter().map(|size| size * size).sum(),
        Strategy::Entropy => sizes.iter().map(|size| size * size.log2()).sum(),
        _ => -(sizes.len() as f64),
    };
    for seed in 0..12 {
        let rules = Rules::new(4, 6, seed % 2 == 0, seed % 3 == 0).unwrap();
        let clues = random_game(rules, 1 + seed as usize / 6, seed);
        let secrets = fitting(rules, &clues);
        for strategy in [Strategy::Minimax, Strategy::Expected, Strategy::Entropy, Strategy::Parts]
        {
            let expected = rules.codes().min_by_key(|&guess| {
                let sizes = parts(&secrets, guess).values().map(|part| part.len() as f64).collect();
                ((cost(strategy, sizes) * 1e4).round() as i64, !fits(&clues, guess))
            });
            let advice = strategy.advise(rules, &clues, None).unwrap();
            assert_eq!(Some(advice.guess), expected, "{strategy}, {rules}: {clues:?}");
        }
    }
}

#[test]
fn first_plays_the_lowest_code_that_fits_also_where_codes_are_not_listed() {
    for (rules, guesses) in [(Rules::CLASSIC, 2), (Rules::new(8, 10, false, false).unwrap(), 2)] {
        let clues = random_game(rules, guesses, 1);
        let lowest = rules.codes().find(|&code| fits(&clues, code));
        assert_eq!(Some(Strategy::First.advise(rules, &clues, None).unwrap().guess), lowest);
    }
    let advice = Strategy::First.advise(largest_rules(), &clues("0000000000=2A0B"), None).unwrap();
    assert_eq!(advice.guess.to_string(), "0011111111");
}

#[test]
fn every_strategy_finishes_under_odd_rules() {
    let odd =
        [(2, 2, false, false), (2, 16, true, true), (10, 2, true, false), (7, 9, false, false)];
    for (length, symbols, repeats, leading_zero) in odd {
        let rules = Rules::new(length, symbols, repeats, leading_zero).unwrap();
        for (name, secret) in ALL.into_iter().zip(random_codes(rules, 2)) {
            let strategy: Strategy = name.parse().unwrap();
            assert_eq!(strategy.to_string(), name);
            play(rules, secret, |clues| strategy.advise(rules, clues, Some(3)).unwrap().guess);
        }
    }
}

#[test]
fn off_the_book_best_needs_fewer_guesses_than_entropy() {
    let rules = Rules::CLASSIC;
    fn total(strategy: Strategy, clues: &[bullpen::rules::Clue], secrets: &[Code]) -> usize {
        let code = strategy.advise(Rules::CLASSIC, clues, None).unwrap().guess;
        let mut parts = parts(secrets, code);
        parts.retain(|_, part| part[0] != code);
        let after = |part: &Vec<Code>| {
            total(strategy, &[clues, &[crate::clue(code, part[0])]].concat(), part)
        };
        secrets.len() + parts.values().map(after).sum::<usize>()
    }
    let clues = clues("1234=0A2B 5612=0A2B");
    let secrets = fitting(rules, &clues);
    assert_eq!(advise(rules, &clues).unwrap().remaining, secrets.len() as u64);
    assert!(total(Strategy::Best, &clues, &secrets) < total(Strategy::Entropy, &clues, &secrets));
}
