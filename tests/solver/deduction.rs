use bullpen::rules::{Clue, Code, RuleChoices, Rules};
use bullpen::solver::{Deduction, Strategy, Technique, deduce};
use serde_json::json;

use crate::{
    clues, command, fits, fitting, json, largest_rules, play, random_codes, random_game, run,
};

const LANGUAGES: [&str; 6] = ["en", "zh-Hans", "zh-Hant", "ja", "ko", "ru"];

fn from_one(rules: Rules) -> Rules {
    let mut choices = RuleChoices::default();
    choices.from_one = Some(true);
    rules.with(choices).unwrap()
}

/// What all of `codes` agree on: which symbols are in each place, and which are in all of them and in any.
fn certain(codes: &[Code]) -> (Vec<u16>, u16, u16) {
    let set = |code: &Code| code.symbols().iter().fold(0u16, |set, symbol| set | 1 << symbol);
    let at = |place| codes.iter().fold(0, |set, code| set | 1u16 << code.symbols()[place]);
    let (all, any) = codes.iter().map(set).fold((!0, 0), |(all, any), set| (all & set, any | set));
    ((0..codes[0].symbols().len()).map(at).collect(), all, any)
}

/// Checks against every code that each step follows from what it cites, and that none is missing.
fn check(rules: Rules, clues: &[Clue]) -> Deduction {
    let deduction = deduce(rules, clues, "en").unwrap();
    let mut noted: Vec<Code> = rules.codes().collect();
    for step in &deduction.steps {
        let cited: Vec<Clue> = step.clues.iter().map(|&index| clues[index]).collect();
        let holds = |code: Code| step.facts.iter().all(|fact| fact.allows(code));
        let against = noted.iter().find(|&&code| fits(&cited, code) && !holds(code));
        assert_eq!(against, None, "{rules}, {clues:?}: {step:?}");
        assert!(!step.facts.is_empty());
        noted.retain(|&code| holds(code));
    }
    let secrets = fitting(rules, clues);
    assert_eq!(certain(&noted), certain(&secrets), "{rules}, {clues:?}");
    assert_eq!(deduction.fits, (secrets.len() <= 100).then_some(secrets));
    assert!(!deduction.stopped_early);
    deduction
}

#[test]
fn every_step_follows_from_what_it_cites_under_any_rules_and_has_words_in_every_language() {
    let new = |length, symbols, repeats, zero| Rules::new(length, symbols, repeats, zero).unwrap();
    let all = [
        new(4, 7, false, true),
        new(3, 10, false, false),
        new(5, 5, false, true),
        new(2, 2, true, false),
        new(3, 12, false, true),
        new(4, 5, true, true),
        new(5, 3, true, false),
        from_one(new(3, 9, false, true)),
        from_one(new(4, 4, true, true)),
    ];
    for (rules, seed) in all.into_iter().flat_map(|rules| (0..60).map(move |seed| (rules, seed))) {
        let game = random_game(rules, seed as usize % 6, seed);
        check(rules, &game);
        for step in deduce(rules, &game, LANGUAGES[seed as usize / 10]).unwrap().steps {
            assert!(!step.reason.contains(['{', '}']) && !step.reason.contains("  "), "{step:?}");
            assert_eq!(step.reason.replace('’', "").is_ascii(), seed < 10, "{step:?}");
        }
    }
}

#[test]
fn classic_games_are_explained_in_full_and_mostly_from_three_clues() {
    let (rules, mut positions, mut short) = (Rules::CLASSIC, 0, 0);
    for (seed, secret) in (0..25).zip(random_codes(rules, 3)) {
        let guess = |clues: &[_]| Strategy::Random.advise(rules, clues, Some(seed)).unwrap().guess;
        let game = play(rules, secret, guess);
        for turns in 1..game.len() {
            let steps = check(rules, &game[..turns]).steps;
            positions += 1;
            short += usize::from(steps.iter().all(|step| step.clues.len() <= 3));
        }
    }
    assert!(short * 10 >= positions * 9, "{short} of {positions}");
}

#[test]
fn the_usual_patterns_are_named_and_say_why() {
    for (given, technique, reason) in [
        (
            "1234=0A0B",
            Technique::NonePresent,
            "Guess 1 (1234) has no right digit, so 1, 2, 3 and 4 are out.",
        ),
        (
            "1234=1A1B 5678=1A1B",
            Technique::Cover,
            "Guesses 1 and 2 hold all 4 digits between them, so 0 and 9 are out.",
        ),
        (
            "1234=1A1B 2135=1A2B",
            Technique::Difference,
            "Guess 2 has the digits of guess 1, but with 5 instead of 4, and the count of right digits goes from 2 to 3, \
             so 5 is in, and 4 is out.",
        ),
    ] {
        let step = &check(Rules::CLASSIC, &clues(given)).steps[0];
        assert_eq!((step.technique, step.reason.as_str()), (technique, reason));
    }
}

#[test]
fn a_large_game_gets_true_facts_and_says_when_more_may_be_certain() {
    let rules = largest_rules();
    let secret = random_codes(rules, 4).next().unwrap();
    let explain = |guesses| {
        let deduction = deduce(rules, &random_game(rules, guesses, 4), "en").unwrap();
        assert!(deduction.steps.iter().flat_map(|step| &step.facts).all(|it| it.allows(secret)));
        deduction
    };
    let all = [0, 3, 4, 5, 6, 7, 100].map(explain);
    assert!(!all[0].stopped_early && all.iter().any(|deduction| deduction.stopped_early));
    assert_eq!((&all[6].fits, all[6].stopped_early), (&Some(vec![secret]), false));
}

#[test]
fn clues_that_cannot_all_hold_are_named() {
    let error = deduce(Rules::CLASSIC, &clues("0123=0A0B 4589=0A2B 4567=0A0B"), "en").unwrap_err();
    assert_eq!(error.conflict, [0, 2]);
    assert!(deduce(Rules::CLASSIC, &clues("012=0A0B"), "en").is_err());
}

#[test]
fn the_command_prints_the_steps() {
    let answer = json(&mut command("solve 1234=1A1B 5678=1A1B --steps"));
    let facts = json!([{"symbol": "0", "holds": false}, {"symbol": "9", "holds": false}]);
    assert_eq!(
        (&answer["steps"][0]["facts"], &answer["steps"][0]["clues"]),
        (&facts, &json!([0, 1]))
    );
    assert_eq!(
        answer["fits"].as_array().map(Vec::len),
        answer["remaining"].as_u64().map(|n| n as usize)
    );
    let printed = run(&mut command("solve 1234=0A0B --steps --language ru"), b"").stdout;
    assert!(printed.contains("- В ходе 1 (1234) нет ни одной верной цифры"), "{printed}");
}
