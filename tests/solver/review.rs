use bullpen::rules::{Code, Rules};
use bullpen::solver::{Strategy, advise, review};

use crate::{clue, clues, command, fitting, json, largest_rules, play, random_codes, random_game};

#[test]
fn a_review_counts_the_secrets_and_tells_skill_from_luck() {
    let game = clues("1234=0A2B 1256=0A2B 1234=0A2B 7812=1A1B");
    let verdicts = review(Rules::CLASSIC, &game);
    for (turn, verdict) in verdicts.iter().enumerate() {
        let count = |turns| fitting(Rules::CLASSIC, &game[..turns]).len() as u64;
        assert_eq!(
            (verdict.before, verdict.after, verdict.exact),
            (count(turn), count(turn + 1), true)
        );
    }
    assert!((verdicts[0].expected_bits - 2.771).abs() < 0.001);
    assert_eq!(verdicts[0].gained_bits, 2.0);
    let repeat = verdicts[2];
    assert!(repeat.expected_bits < 1e-9 && repeat.gained_bits == 0.0 && repeat.best_bits > 2.5);
    assert_eq!(repeat.best, advise(Rules::CLASSIC, &game[..2]).unwrap().guess);
}

#[test]
fn a_guess_that_could_not_win_names_the_earliest_clue_against_it() {
    let verdicts =
        review(Rules::CLASSIC, &clues("1234=0A1B 5678=0A2B 0567=1A1B 5610=0A2B 1235=0A1B"));
    let ruled_out: Vec<_> = verdicts.iter().map(|verdict| verdict.ruled_out_by).collect();
    assert_eq!(ruled_out, [None, Some(1), Some(1), Some(2), Some(1)]);
}

#[test]
fn a_guess_as_good_as_the_best_is_called_the_best() {
    let rules = Rules::CLASSIC;
    for (seed, secret) in (0..8).zip(random_codes(rules, 1)) {
        let master = |clues: &[_]| Strategy::Best.advise(rules, clues, Some(seed)).unwrap().guess;
        let game = play(rules, secret, master);
        assert!(
            review(rules, &game).iter().zip(&game).all(|(v, clue)| v.best == clue.code),
            "{game:?}"
        );
    }
    let ten = Rules::new(10, 10, false, true).unwrap();
    let opening = random_game(ten, 1, 1);
    assert_eq!(review(ten, &opening)[0].best, opening[0].code);
}

#[test]
fn estimated_counts_still_fall_steadily_to_one() {
    let rules = largest_rules();
    let secret = random_codes(rules, 9).next().unwrap();
    let mut game = random_game(rules, 98, 9);
    game.insert(3, game[1]);
    game.push(clue(secret, secret));
    let verdicts = review(rules, &game);
    assert_eq!((verdicts.len(), verdicts[0].before, verdicts[99].after), (100, rules.count(), 1));
    assert!(!verdicts[0].exact && verdicts[99].exact && verdicts[3].gained_bits == 0.0);
    assert!(verdicts.windows(2).all(|pair| pair[0].after == pair[1].before));
    assert!(verdicts.iter().all(|verdict| verdict.after <= verdict.before));
    let gained: f64 = verdicts.iter().map(|verdict| verdict.gained_bits).sum();
    assert!((gained - 40.0).abs() < 1e-6);
}

/// The mean guesses of the games that `eval` plays with these flags, the mean sum of what they lost,
/// and whether all of that was exact.
fn guesses_and_lost(rules: Rules, flags: &str) -> (f64, f64, bool) {
    let trace = tempfile::NamedTempFile::new().unwrap();
    let summary = json(command(&format!("eval {flags} --trace")).arg(trace.path()));
    let (text, mut verdicts) = (std::fs::read_to_string(trace).unwrap(), Vec::new());
    for line in text.lines() {
        let codes: Vec<Code> = line.split(' ').map(|code| code.parse().unwrap()).collect();
        let game: Vec<_> = codes[1..].iter().map(|&code| clue(code, codes[0])).collect();
        verdicts.extend(review(rules, &game));
    }
    let lost: f64 = verdicts.iter().map(|verdict| verdict.lost.unwrap()).sum();
    let is_exact = verdicts.iter().all(|verdict| verdict.lost_exact);
    (summary["mean"].as_f64().unwrap(), lost / text.lines().count() as f64, is_exact)
}

#[test]
fn over_every_secret_the_guesses_lost_are_exactly_a_levels_distance_from_the_optimum() {
    let rules = Rules::new(3, 6, false, true).unwrap();
    let play = |level| guesses_and_lost(rules, &format!("--length 3 --symbols 6 --level {level}"));
    let (optimum, nothing, _) = play("master");
    assert_eq!(nothing, 0.0);
    for level in ["easy", "medium", "hard"] {
        let (guesses, lost, is_exact) = play(level);
        assert!(
            is_exact && lost > 0.0 && (guesses - optimum - lost).abs() < 1e-9,
            "{level}: {lost}"
        );
    }
}

#[test]
fn over_many_classic_games_the_guesses_lost_are_a_levels_distance_from_the_optimum() {
    // What is left is the luck of 100 secrets, with a standard error of about 0.09.
    for level in ["easy", "medium", "hard", "master"] {
        let (guesses, lost, _) =
            guesses_and_lost(Rules::CLASSIC, &format!("--level {level} --sample 100"));
        let distance = guesses - 26274.0 / 5040.0;
        assert!((distance - lost).abs() < 0.25, "{level}: {lost} lost, {distance} behind");
    }
}

#[test]
fn a_guess_loses_nothing_if_it_is_the_best_and_a_whole_guess_if_it_tells_nothing() {
    let game = clues("1234=2A2B 1234=2A2B 1324=1A3B 5214=1A2B 1256=2A0B 1243=4A0B");
    let verdicts = review(Rules::CLASSIC, &game);
    assert!(verdicts.iter().all(|verdict| verdict.lost_exact));
    let lost = |turn: usize| verdicts[turn].lost.unwrap();
    assert_eq!([lost(0), lost(1), lost(5)], [0.0, 1.0, 0.0]);
    for (verdict, clue) in verdicts.iter().zip(&game) {
        assert_eq!(verdict.best == clue.code, verdict.lost == Some(0.0));
    }
    let large = review(largest_rules(), &random_game(largest_rules(), 2, 1))[1];
    assert!(!large.lost_exact && (0.0..1.0).contains(&large.lost.unwrap()));
}
