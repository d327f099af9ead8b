//! The figures in docs/solver.md: `cargo bench --bench coach -- [steps] [reviews] [deals]`.

use std::collections::BTreeMap;
use std::time::Duration;

use bullpen::puzzles::{Grade, clues};
use bullpen::rules::{Clue, Code, Rules};
use bullpen::solver::{Strategy, Technique, deduce, review};
use cpu_time::ThreadTime;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let wants = |part: &str| asked.is_empty() || asked.iter().any(|it| it == part);
    let rules = |length, symbols, repeats| Rules::new(length, symbols, repeats, true).unwrap();
    if wants("steps") {
        steps(Rules::CLASSIC, Strategy::Random, 500);
        steps(Rules::CLASSIC, Strategy::Best, 200);
        steps(rules(4, 6, true), Strategy::Random, 200);
        steps(rules(6, 10, false), Strategy::Random, 20);
        steps(rules(10, 16, true), Strategy::Random, 3);
    }
    if wants("reviews") {
        reviews(Strategy::Random, 200);
        reviews(Strategy::First, 100);
    }
    if wants("deals") {
        deals(Rules::CLASSIC, 200);
        deals(rules(3, 10, false), 100);
        deals(rules(4, 6, true), 50);
        deals(rules(5, 10, false), 50);
        deals(rules(4, 16, true), 20);
        deals(rules(8, 4, true), 20);
    }
}

/// The clues of a game against a random secret.
fn game(rules: Rules, strategy: Strategy, seed: u64) -> Vec<Clue> {
    let index = Xoshiro256PlusPlus::seed_from_u64(seed).random_range(0..rules.count());
    let (secret, mut clues): (Code, Vec<Clue>) = (rules.code_at(index).unwrap(), Vec::new());
    while !clues.last().is_some_and(Clue::solves) {
        let code = strategy.advise(rules, &clues, Some(seed)).unwrap().guess;
        clues.push(Clue { code, feedback: code.score(secret) });
    }
    clues
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let started = ThreadTime::now();
    let result = work();
    times.push(started.elapsed());
    result
}

fn cpu(times: &[Duration]) -> String {
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    format!("CPU: mean {mean:.1?}, most {:.1?}", times.iter().max().unwrap())
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}

/// Explains the position before each guess but the first.
fn steps(rules: Rules, strategy: Strategy, games: u64) {
    let (mut times, mut whole, mut short) = (Vec::new(), 0, 0);
    let mut used: BTreeMap<Technique, usize> = BTreeMap::new();
    for clues in (0..games).map(|seed| game(rules, strategy, seed)) {
        for turns in 1..clues.len() {
            let deduction = timed(&mut times, || deduce(rules, &clues[..turns], "en").unwrap());
            whole += usize::from(!deduction.stopped_early);
            short += usize::from(deduction.steps.iter().all(|step| step.clues.len() <= 3));
            deduction.steps.iter().for_each(|step| *used.entry(step.technique).or_default() += 1);
        }
    }
    let (positions, steps) = (times.len(), used.values().sum());
    let named = used.range(..Technique::Supposition).map(|it| it.1).sum();
    println!("{rules}, {strategy}: {positions} positions, {steps} steps. {}", cpu(&times));
    println!("  all found: {}", percent(whole, positions));
    println!("  no step over three clues: {}", percent(short, positions));
    println!("  named steps: {}\n  {used:?}", percent(named, steps));
}

/// Reviews classic games played alone. A duel's review is two of these.
fn reviews(strategy: Strategy, games: u64) {
    let (mut times, mut verdicts) = (Vec::new(), Vec::new());
    for clues in (0..games).map(|seed| game(Rules::CLASSIC, strategy, seed)) {
        verdicts.extend(timed(&mut times, || review(Rules::CLASSIC, &clues)));
    }
    let exact = verdicts.iter().filter(|verdict| verdict.lost_exact).count();
    let lost = verdicts.iter().filter_map(|verdict| verdict.lost).sum::<f64>() / games as f64;
    println!("{strategy}: {games} reviews. {}", cpu(&times));
    println!("  lost: {lost:.3} a game, exact in {} of guesses", percent(exact, verdicts.len()));
}

fn deals(rules: Rules, count: u64) {
    for &grade in Grade::ALL {
        let mut times = Vec::new();
        let deal = |seed| timed(&mut times, || clues::deal(rules, grade, seed).unwrap());
        let puzzles: Vec<_> = (0..count).map(deal).collect();
        let right = percent(puzzles.iter().filter(|it| it.grade() == grade).count(), puzzles.len());
        let clues = puzzles.iter().map(|it| it.clues().len()).sum::<usize>() as f64 / count as f64;
        println!("{rules}, {grade}: {right} of that grade, {clues:.1} clues. {}", cpu(&times));
    }
}
