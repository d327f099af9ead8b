use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::solver::chance;

#[test]
fn each_embedded_book_is_found_by_its_rules_and_written_back_as_it_was() {
    for text in EMBEDDED {
        let rules = text.parse::<Book>().unwrap().rules();
        assert_eq!(Book::embedded(rules).unwrap().to_string(), text.replace('\r', ""));
    }
}

#[test]
fn a_damaged_book_is_refused_or_still_finds_every_secret() {
    let rules = Rules::new(3, 5, false, true).unwrap();
    let sound = make(rules, None, |_| {}).unwrap();
    let pieces = ["", " ", "\n", "0", "4", "9", "012 ", "true", "{", "\u{0}", "七", "é"];
    let mut refused = 0;
    for seed in 0..2000 {
        let rng = &mut chance::rng(seed, &[]);
        let mut text = sound.to_string();
        let start = rng.random_range(0..text.len());
        let end = text.len().min(start + rng.random_range(0..6));
        text.replace_range(start..end, pieces.choose(rng).unwrap());
        match text.parse::<Book>() {
            Ok(book) => assert!(book.rules() != rules || book.total() >= sound.total(), "{text}"),
            Err(_) => refused += 1,
        }
    }
    assert!((1000..2000).contains(&refused), "{refused}");
}

#[test]
fn a_book_that_repeats_one_guess_for_ever_is_refused() {
    let text = format!("{}\n{}", text::heading(Rules::CLASSIC), "0123 ".repeat(5000));
    assert!(matches!(text.parse::<Book>(), Err(text::BookError::TooDeep)));
}
