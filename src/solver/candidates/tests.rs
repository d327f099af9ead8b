use rand::RngExt;

use super::*;

/// Small rules with a few clues from one secret, of which about one in ten is then falsified.
fn positions() -> impl Iterator<Item = (Rules, Vec<Clue>, Vec<Code>)> {
    (0..600).filter_map(|seed| {
        let rng = &mut chance::rng(seed, &[]);
        let (length, symbols) = (rng.random_range(2..=7), rng.random_range(2..=16));
        let rules = Rules::new(length, symbols, rng.random(), rng.random()).ok()?;
        let secret = (rules.count() <= 20_000).then(|| rules.random_code(rng))?;
        let clue = |_| {
            let code = rules.random_code(rng);
            let told = if rng.random_bool(0.1) { rules.random_code(rng) } else { secret };
            Clue { code, feedback: code.score(told) }
        };
        let clues: Vec<Clue> = (0..seed % 5).map(clue).collect();
        let fitting = rules.codes().filter(|&code| clues.iter().all(|clue| clue.allows(code)));
        let fitting = fitting.collect();
        Some((rules, clues, fitting))
    })
}

#[test]
fn both_walks_find_exactly_the_codes_that_fit() {
    for (rules, clues, fitting) in positions() {
        let tree = Tree::new(rules, &clues);
        let mut walked = Vec::new();
        let keep = |code| {
            walked.push(code);
            u64::MAX
        };
        walk::exhaust(&tree, &Budget::unlimited(), keep).unwrap();
        let mut sampled = walk::sample(&tree, usize::MAX, &mut chance::rng(0, &[])).codes;
        walked.sort();
        sampled.sort();
        assert_eq!(walked, fitting, "{rules}: {clues:?}");
        assert_eq!(sampled, fitting, "{rules}: {clues:?}");
    }
}

#[test]
fn a_narrow_sample_estimates_the_count() {
    for (rules, clues, fitting) in positions().filter(|position| position.2.len() > 1000) {
        let candidates = walk::sample(&Tree::new(rules, &clues), 500, &mut chance::rng(0, &[]));
        let ratio = candidates.count as f64 / fitting.len() as f64;
        assert!(!candidates.exact && (0.85..1.15).contains(&ratio), "{rules}: {clues:?}: {ratio}");
    }
}

#[test]
fn clues_beyond_those_that_prune_still_count() {
    let rules = Rules::new(7, 10, false, true).unwrap();
    let secret = rules.parse("9876543").unwrap();
    let early = rules.codes().take(140).chain(["3456789", "9876534"].map(|c| c.parse().unwrap()));
    let clues: Vec<Clue> = early.map(|code| Clue { code, feedback: code.score(secret) }).collect();
    let fits = |code: &Code| clues.iter().all(|clue| clue.allows(*code));
    let fitting: Vec<Code> = rules.codes().filter(fits).collect();
    assert_eq!(Candidates::find(rules, &clues, WORK).codes, fitting);
}
