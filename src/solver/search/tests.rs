use rand::seq::IteratorRandom;

use super::*;
use crate::rules::Clue;
use crate::solver::chance;

/// The definition, with no bound, symmetry or memory.
fn least_total(rules: Rules, secrets: &[Code]) -> u32 {
    let after = |guess| {
        let parts = split(secrets, guess);
        let splits = parts.iter().all(|part| part.len() < secrets.len());
        splits.then(|| parts.iter().map(|part| least_total(rules, part)).sum::<u32>())
    };
    match secrets.len() as u32 {
        size @ ..=2 => 2 * size - 1,
        size => size + rules.codes().filter_map(after).min().unwrap(),
    }
}

#[test]
fn the_exact_search_agrees_with_trying_everything() {
    let small =
        [(2, 6, false, true), (3, 4, false, false), (3, 3, true, false), (5, 2, true, true)];
    for (length, symbols, repeats, leading_zero) in small {
        let rules = Rules::new(length, symbols, repeats, leading_zero).unwrap();
        let search = Search::new(rules, rules.count() as usize, EXACT, Budget::unlimited());
        for seed in 0..12 {
            let rng = &mut chance::rng(seed, &[]);
            let [code, secret] = [(); 2].map(|()| rules.codes().choose(rng).unwrap());
            let clue = Clue { code, feedback: code.score(secret) };
            let secrets: Vec<Code> = rules.codes().filter(|&code| clue.allows(code)).collect();
            let plan = search.solve(&secrets, &[code], u32::MAX).unwrap().unwrap();
            assert_eq!(plan.total, least_total(rules, &secrets), "{rules}: {clue:?}");
        }
    }
}

#[test]
fn a_search_stops_when_its_budget_is_spent() {
    let secrets: Vec<Code> = Rules::CLASSIC.codes().collect();
    let search = Search::new(Rules::CLASSIC, secrets.len(), EXACT, Budget::new(50_000_000));
    assert_eq!(search.solve(&secrets, &[], u32::MAX), Err(Spent));
}
