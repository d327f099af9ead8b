//! The solver through its library interface, and through `solve`, `eval` and `book`.

mod books;
mod clue_puzzles;
mod contradictions;
mod deduction;
mod eval_command;
mod files;
mod from_one;
mod large_games;
mod levels;
#[cfg(unix)]
mod programs;
mod review;
mod slide_command;
mod solve_command;
mod strategies;
mod sudoku;
mod twenty_forty_eight;
mod twenty_four;

use std::io::Write;
use std::process::{Command, Stdio};

use bullpen::rules::{Clue, Code, Rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

/// The binary with the words of `line`, and every stream a pipe.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bullpen"));
    command.args(line.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

fn json(command: &mut Command) -> Value {
    let ran = run(command.arg("--json"), b"");
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

fn eval(flags: &str) -> Value {
    json(&mut command(&format!("eval {flags}")))
}

fn mean(flags: &str) -> f64 {
    eval(flags)["mean"].as_f64().unwrap()
}

/// What the command says as it refuses bad input.
fn refusal(line: &str) -> String {
    let ran = run(&mut command(line), b"");
    assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{line}");
    ran.stderr
}

/// Reads clues written as `0123=1A2B 4567=0A1B`.
fn clues(text: &str) -> Vec<Clue> {
    let clue = |text: &str| {
        let (code, feedback) = text.split_once('=').unwrap();
        Clue { code: code.parse().unwrap(), feedback: feedback.parse().unwrap() }
    };
    text.split_whitespace().map(clue).collect()
}

fn clue(code: Code, secret: Code) -> Clue {
    Clue { code, feedback: code.score(secret) }
}

fn fits(clues: &[Clue], code: Code) -> bool {
    clues.iter().all(|clue| clue.allows(code))
}

fn fitting(rules: Rules, clues: &[Clue]) -> Vec<Code> {
    rules.codes().filter(|&code| fits(clues, code)).collect()
}

fn random_codes(rules: Rules, seed: u64) -> impl Iterator<Item = Code> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    std::iter::from_fn(move || rules.code_at(rng.random_range(0..rules.count())))
}

/// The clues of someone who guesses at random.
fn random_game(rules: Rules, guesses: usize, seed: u64) -> Vec<Clue> {
    let mut codes = random_codes(rules, seed);
    let secret = codes.next().unwrap();
    codes.take(guesses).map(|code| clue(code, secret)).collect()
}

/// The clues of a whole game, in which every guess must be legal.
fn play(rules: Rules, secret: Code, mut guess: impl FnMut(&[Clue]) -> Code) -> Vec<Clue> {
    let mut clues = Vec::new();
    while !clues.last().is_some_and(Clue::solves) {
        let code = guess(&clues);
        assert!(rules.check(code).is_ok() && clues.len() < 40, "{rules}: {code} after {clues:?}");
        clues.push(clue(code, secret));
    }
    clues
}

fn largest_rules() -> Rules {
    Rules::new(10, 16, true, true).unwrap()
}
