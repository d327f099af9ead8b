use bullpen::rules::Rules;
use bullpen::solver::advise;

use crate::{fitting, largest_rules, mean, play, random_codes, random_game};

#[test]
fn best_finishes_at_the_corners_of_the_rules() {
    for (length, symbols) in [(2, 3), (4, 16), (6, 6), (10, 3), (10, 10), (10, 16)] {
        for (repeats, leading_zero) in [(false, true), (true, false)] {
            let Ok(rules) = Rules::new(length, symbols, repeats, leading_zero) else { continue };
            let secret = random_codes(rules, 4).next().unwrap();
            let game = play(rules, secret, |clues| {
                let advice = advise(rules, clues).unwrap();
                assert!(!advice.gave_up && advice.remaining > 0, "{rules}: {clues:?}");
                advice.guess
            });
            assert!(game.len() <= 16, "{rules}: {game:?}");
        }
    }
}

#[test]
fn best_beats_guessing_any_code_that_fits() {
    let [best, random] =
        ["best", "random"].map(|s| mean(&format!("--length 7 --sample 60 --strategy {s}")));
    assert!(best < 7.5 && best < random, "{best} against {random}");
}

#[test]
fn a_count_is_the_truth_or_says_that_it_is_a_close_estimate() {
    let rules = Rules::new(8, 10, false, true).unwrap();
    let game = random_game(rules, 5, 6);
    let mut secrets = fitting(rules, &[]);
    let mut exact = Vec::new();
    for turn in 0..game.len() {
        let advice = advise(rules, &game[..turn]).unwrap();
        let error = (advice.remaining as f64 / secrets.len() as f64 - 1.0).abs();
        assert!(if advice.exact { error == 0.0 } else { error < 0.05 }, "{turn}: {error}");
        exact.push(advice.exact);
        secrets.retain(|&secret| game[turn].allows(secret));
    }
    assert_eq!([exact[0], exact[1], exact[4]], [true, false, true]);
}

#[test]
fn a_hundred_random_guesses_pin_down_the_largest_secret() {
    let advice = advise(largest_rules(), &random_game(largest_rules(), 100, 8)).unwrap();
    assert_eq!((advice.remaining, advice.exact), (1, true));
    assert_eq!(Some(advice.guess), random_codes(largest_rules(), 8).next());
}
