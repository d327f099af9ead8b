use bullpen::rules::{Clue, Feedback, Rules};
use bullpen::solver::{advise, review};

use crate::{clue, clues, fitting, largest_rules, random_codes, random_game};

#[test]
fn the_clues_that_clash_are_named_and_the_innocent_are_not() {
    let cause = advise(Rules::CLASSIC, &clues("0123=0A0B 8945=0A2B 4567=0A0B")).unwrap_err();
    assert_eq!(cause.conflict, [0, 2]);
    assert_eq!(cause.to_string(), "clues 1 and 3 cannot both hold");
}

#[test]
fn a_clue_that_is_impossible_by_itself_is_named_alone() {
    for wrong in ["4567=3A1B", "4567=2A3B", "45678=0A1B", "4567=255A255B"] {
        let cause = advise(Rules::CLASSIC, &clues(&format!("0123=0A0B 0124=2A0B {wrong}")));
        assert_eq!(cause.unwrap_err().conflict, [2], "{wrong}");
    }
}

#[test]
fn no_clue_of_a_conflict_can_be_left_out() {
    let mut conflicts = 0;
    for seed in 0..60 {
        let rules = Rules::new(4, 8, seed % 2 == 0, seed % 3 == 0).unwrap();
        let invented: Vec<Clue> =
            (0..6).flat_map(|i| random_game(rules, 1, seed * 6 + i)).collect();
        let Err(cause) = advise(rules, &invented) else {
            assert_ne!(fitting(rules, &invented), []);
            continue;
        };
        let without = |left_out| {
            let kept = cause.conflict.iter().filter(|&&index| Some(index) != left_out);
            fitting(rules, &kept.map(|&index| invented[index]).collect::<Vec<_>>())
        };
        assert!(cause.minimal && without(None).is_empty(), "{rules}: {invented:?}");
        assert!(cause.conflict.iter().all(|&index| !without(Some(index)).is_empty()));
        conflicts += 1;
    }
    assert!(conflicts > 30);
}

#[test]
fn one_wrong_answer_in_the_largest_game_is_among_those_named() {
    let mut game = random_game(largest_rules(), 30, 3);
    game[20].feedback.b += 1;
    assert!(advise(largest_rules(), &game).unwrap_err().conflict.contains(&20));
}

#[test]
fn a_search_that_gives_up_says_so_and_still_offers_a_new_guess() {
    // Guesses that share their symbols say nothing new about which the secret has, so prune late.
    let shuffles = random_codes(Rules::new(10, 10, false, true).unwrap(), 1);
    let feedback = Feedback { a: 2, b: 4 };
    let invented: Vec<Clue> = shuffles.take(30).map(|code| Clue { code, feedback }).collect();
    let advice = advise(largest_rules(), &invented).unwrap();
    assert!(advice.gave_up && !advice.exact, "{advice:?}");
    assert!(invented.iter().all(|clue| clue.code != advice.guess));
    assert_eq!(serde_json::to_value(advice).unwrap()["gave_up"], true);
}

#[test]
fn clues_that_break_the_rules_get_an_answer() {
    let wild = Rules::new(4, 16, true, true).unwrap();
    for seed in 0..40 {
        let rules = Rules::new(4 + seed as u8 % 2 * 3, 10, false, seed % 3 == 0).unwrap();
        let secret = random_codes(rules, seed).next().unwrap();
        let game: Vec<Clue> =
            random_codes(wild, seed).take(2).map(|code| clue(code, secret)).collect();
        match advise(rules, &game) {
            Ok(advice) => assert_eq!(advice.remaining, fitting(rules, &game).len() as u64),
            Err(cause) => assert_eq!((rules.length(), cause.conflict), (7, vec![0])),
        }
        assert!(review(rules, &game).iter().all(|verdict| verdict.after >= 1));
    }
}
