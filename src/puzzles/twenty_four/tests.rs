use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::deal::every_hand;
use super::*;
use crate::puzzles::Grade;

fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

fn solutions(text: &str, target: u32) -> Vec<String> {
    hand(text).solve(target).iter().map(Solution::to_string).collect()
}

fn usual_hands(highest: u32) -> impl Iterator<Item = Hand> {
    every_hand(highest).map(|cards| Hand::new(&cards).unwrap())
}

#[test]
fn the_known_numbers_of_hands_can_be_solved() {
    let count = |highest| {
        let solvable = usual_hands(highest).filter(|hand| !hand.solve(TARGET).is_empty());
        (solvable.count(), usual_hands(highest).count())
    };
    assert_eq!([count(13), count(10)], [(1362, 1820), (566, 715)]);
    assert!(solutions("1 1 1 2", TARGET).is_empty());
}

#[test]
fn sixteen_hands_need_fractions_and_all_of_them_are_expert() {
    let needs_one = |hand: &Hand| hand.solve(TARGET).first().is_some_and(Solution::has_fraction);
    let grades = usual_hands(13).filter(needs_one).map(|hand| hand.difficulty().unwrap().grade);
    assert_eq!(grades.collect::<Vec<_>>(), [Grade::Expert; 16]);
}

#[test]
fn every_solution_is_right_and_needs_each_of_its_brackets() {
    for hand in usual_hands(13) {
        for text in hand.solve(TARGET).iter().map(Solution::to_string) {
            assert_eq!(hand.check(&text, TARGET), Ok(()), "{text}");
            let mut open = Vec::new();
            for (at, bracket) in text.match_indices(['(', ')']) {
                if bracket == "(" {
                    open.push(at);
                    continue;
                }
                let from = open.pop().unwrap();
                let bare = [&text[..from], &text[from + 1..at], &text[at + 1..]].concat();
                assert!(hand.check(&bare, TARGET).is_err(), "{text} is also {bare}");
            }
        }
    }
}

#[test]
fn solutions_that_differ_only_in_order_or_idle_cards_are_given_once() {
    assert_eq!(solutions("3 3 8 8", TARGET), ["8/(3-8/3)"]);
    assert_eq!(solutions("6 6 6 6", TARGET), ["6+6+6+6", "6*6-6-6"]);
    assert_eq!(solutions("1 2 3 4", TARGET).len(), 3);
    assert_eq!(solutions("1 1 3 8", TARGET).len(), 1);
    assert_eq!(solutions("8 3 1 1", TARGET), solutions("1 3 1 8", TARGET));
}

#[test]
fn the_steps_of_a_solution_lead_from_the_cards_to_the_target() {
    let steps = hand("3 3 8 8").solve(TARGET)[0].steps();
    let steps: Vec<_> = steps.iter().map(Step::to_string).collect();
    assert_eq!(steps, ["8 ÷ 3 = 8/3", "3 − 8/3 = 1/3", "8 ÷ 1/3 = 24"]);
}

#[test]
fn other_targets_and_sizes_of_hand_are_solved() {
    assert_eq!(solutions("4 6", TARGET), ["6*4"]);
    assert_eq!(solutions("1 1 5 8", 10), ["8/(1-1/5)"]);
    assert_eq!(solutions("7 7", 0), ["7-7"]);
    assert!(!solutions("25 50 75 100 3 6", 952).is_empty());
    // The largest numbers that any step can meet, which must not overflow.
    let product = hand(&"999 ".repeat(6)).check(&["999"; 6].join("*"), TARGET);
    assert_eq!(product.unwrap_err().detail(), 999_i64.pow(6).to_string());
}

#[test]
fn whatever_random_steps_make_is_found_and_accepted() {
    use Operator::*;
    let mut rng = StdRng::seed_from_u64(24);
    let mut tried = 0;
    while tried < 150 {
        let cards: Vec<u32> =
            (0..rng.random_range(2..=5)).map(|_| rng.random_range(1..30)).collect();
        let mut parts: Vec<_> =
            cards.iter().map(|&card| (Some(Fraction::whole(card)), card.to_string())).collect();
        while parts.len() > 1 {
            let mut any = || parts.swap_remove(rng.random_range(0..parts.len()));
            let (left, right) = (any(), any());
            let operator = [Add, Subtract, Multiply, Divide][rng.random_range(0..4)];
            let value = left.0.zip(right.0).and_then(|(left, right)| operator.apply(left, right));
            parts.push((value, format!("({}{operator}{})", left.1, right.1)));
        }
        let Some(Ok(target)) = parts[0].0.map(|value| value.to_string().parse()) else { continue };
        let hand = Hand::new(&cards).unwrap();
        assert_eq!(hand.check(&parts[0].1, target), Ok(()));
        let found = hand.solve(target);
        assert!(!found.is_empty(), "{}", parts[0].1);
        assert!(found.iter().all(|it| hand.check(&it.to_string(), target).is_ok()), "{hand}");
        tried += 1;
    }
}

#[test]
fn a_hand_is_read_as_people_type_it() {
    for text in [
        "a,2,j,k",
        "A2JK",
        "[1, 2, 11, 13]",
        "１、２、１１、１３",
        "A♠️ 2♥ J♦ K♣",
        "\u{FEFF}1\t2 11  13",
    ] {
        assert_eq!(hand(text).cards(), [1, 2, 11, 13], "{text}");
    }
    let refusal = |text: &str| text.parse::<Hand>().unwrap_err();
    assert_eq!(refusal("1 2 3 4 5 6 7"), HandError::Count(7));
    for word in ["0", "-3", "+3", "1.5", "1000", "Z", "99999999999"] {
        assert_eq!(refusal(&format!("1 2 3 {word}")), HandError::Card(word.into()));
    }
    assert_eq!(refusal("1011"), HandError::Card("1011".into()));
}

#[test]
fn answers_are_worked_out_and_mistakes_are_named() {
    for (cards, answer, verdict) in [
        ("3 3 8 8", "8/(3-8/3)", "8/(3-8/3)"),
        ("3 3 8 8", "8 ÷ (3 − 8 : 3)", "8/(3-8/3)"),
        ("1 2 3 4", "(1+3)*(2+4)", "(1+3)*(2+4)"),
        ("1 2 3 4", "4×3×2×1", "4*3*2*1"),
        ("1 2 3 4", "（１＋２＋３）x４＝２４", "(1+2+3)*4"),
        ("1 2 3 4", "[1+3](2+4)", "(1+3)*(2+4)"),
        ("1 2 3 4", "24 = 4【1+2+3】", "4*(1+2+3)"),
        ("1 2 3 4", "{1+2+3}4=", "(1+2+3)*4"),
        ("1 2 3 4", "一乘二乘三乘四", "1*2*3*4"),
        ("1 2 3 4", "1✖\u{FE0F}2✖\u{FE0F}3\u{200B}*4", "1*2*3*4"),
        ("1 2 11 13", "(J+K)*(2-A)", "(11+13)*(2-1)"),
        ("1 1 5 5", "-1+5*5*1", "-1+5*5*1"),
        ("1 2 4 6", "(1-2)*4*-6", "(1-2)*4*-6"),
        ("3 8 5 5", "3*8", "unused 5, 5"),
        ("1 2 1 2", "12+12", "joined 12"),
        ("1 1 2 5", "5^2-1*1", "symbol ^"),
        ("1 1 2 5", "5**2-1*1", "missing_card 3"),
        ("4 6 5 5", "4*6/(5-5)", "division_by_zero"),
        ("4 6 5 5", "4*6+7-7", "not_held 7"),
        ("4 6 5 5", "4*6+4-4", "overused 4"),
        ("4 6 5 5", "99999999999999999999*4", "not_held 4294967295"),
        ("4 6 5 5", "4+6+5+5=24", "value 20"),
        ("3 3 8 8", "8÷(3−8÷3)=25", "misstated 24"),
        ("3 3 8 8", "25=8/(3-8/3)", "misstated 24"),
        ("4 6 5 5", "4/6-5/5", "value -1/3"),
        ("4 6 5 5", "4*6*5.5", "symbol ."),
        ("4 6 5 5", "4*6=24+5-5", "symbol ="),
        ("4 6 5 5", "4*6+5 5", "missing_operator 7"),
        ("4 6 5 5", "4*6+5-", "missing_card 7"),
        ("4 6 5 5", "", "missing_card 1"),
        ("4 6 5 5", "4*()", "missing_card 4"),
        ("4 6 5 5", "4*(6+5-5", "bracket 3"),
        ("4 6 5 5", "4*6+5-5)", "bracket 8"),
        ("4 6 5 5", "((((((((((((((((((((", "too_deep 13"),
        ("4 6 5 5", "--------------------", "too_deep 13"),
        ("8 2 1 5", "8/2(1+5)", "ambiguous 4"),
    ] {
        let found = match hand(cards).check(answer, TARGET) {
            Ok(()) => Answer::read(answer).unwrap().to_string(),
            Err(mistake) => format!("{} {}", mistake.reason(), mistake.detail()).trim().to_owned(),
        };
        assert_eq!(found, verdict, "{answer}");
    }
}

#[test]
fn a_mistake_is_told_in_plain_words() {
    let told = |cards, answer: &str| hand(cards).check(answer, TARGET).unwrap_err().to_string();
    assert_eq!(told("3 8 5 5", "3*8"), "every card must be used, and 5 and 5 are unused");
    assert_eq!(told("3 8 5 5", "3*8+5"), "every card must be used, and 5 is unused");
    assert_eq!(told("3 8 5 5", "8/3+5-5"), "it comes to 8/3");
    assert!(told("4 6 5 5", &"(".repeat(1000)).contains("nested too deeply"));
}

#[test]
fn the_grades_share_out_the_solvable_hands_and_each_has_enough_for_a_race() {
    let (mut rng, mut seen) = (StdRng::seed_from_u64(1), HashSet::new());
    for &grade in Grade::ALL {
        let hands: Vec<_> = deal(grade, 10, rng.random()).collect();
        assert!(hands.len() >= 20, "{} are {grade}", hands.len());
        for hand in hands {
            let mut cards = hand.cards().to_vec();
            cards.sort();
            assert!(cards[3] <= 10 && !hand.solve(TARGET).is_empty() && seen.insert(cards));
        }
    }
    assert_eq!(seen.len(), 566);
    assert!(deal(Grade::Easy, 13, rng.random()).any(|hand| hand.cards().contains(&13)));
}

#[test]
fn harder_hands_are_expected_to_take_longer() {
    let graded = ["1 1 4 6", "2 4 8 10", "3 3 8 8"].map(|text| hand(text).difficulty().unwrap());
    assert!(graded.is_sorted_by(|a, b| a.seconds < b.seconds && a.grade < b.grade), "{graded:?}");
    for text in ["1 1 1 2", "4 6", "1 1 1 24"] {
        assert_eq!(hand(text).difficulty(), None);
    }
}
