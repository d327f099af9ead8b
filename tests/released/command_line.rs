//! Each release's flags, settings and files.

use std::process::Output;

use serde_json::{Value, json};

use crate::SUDOKU;
use crate::release::{FIRST, Release};
use crate::support::bullpen;

const RULES: &str = "--length 3 --symbols 6 --repeats --no-leading-zero";

fn run(line: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let book = "3-of-6.book";
    std::fs::copy(Release::named(FIRST).path(book), folder.path().join(book)).unwrap();
    bullpen().current_dir(&folder).args(line.split(' ')).output().unwrap()
}

fn printed(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// `--help` comes last, so that all before it is parsed and nothing is done.
#[test]
fn every_flag_is_still_taken() {
    let mut lines = [
        "serve --listen localhost:80 --database x --config x --print-config --grace-seconds 1",
        "serve --no-rate-limits",
        "play K7QX2M --watch --server localhost:8080 --name Mei --plain --hide-secret",
        "play --friend --turn-seconds 5 --no-equal-turns --random-secret --level easy",
        "play --bot",
        "play --solo",
        "play --queue",
        "play --resume",
        "play --games",
        "solve 1234=1A2B --seed 1 --json",
        "eval --sample 1 --seed 1 --json --trace x",
        "eval --book x",
        "book --out x --width 1 --json",
        "book --out x --exact",
        "load localhost:1 --guest-url localhost:2 --duels 1 --think-ms 0 --seconds 1 --json",
        "backup x --database x --config x",
        "import x --database x --config x",
        // From 0.2.0.
        "play --daily --no-bell",
        "play --daily 2026-12-25",
        "play --again K7QX2M",
        "play --record",
        "play --challenge K7QX2M",
        "play --dismiss K7QX2M",
        "play --forget",
        "play --device-link",
        "play --race --no-lane --seats 2 --bots 1 --seconds 1 --puzzle x",
        "play --size 3 --hands 1 --highest 10",
        "eval --program x --move-seconds 1",
        "book --out x --exact-up-to 1",
        "load localhost:1 --races 1 --lanes 2 --move-ms 1",
        "restore x --database x --config x",
        "forget K7QX2M --seat 0 --database x --config x",
        "forget K7QX2M --lane 0",
        "24 solve x --json --target 10",
        "24 grade x --json",
        "24 deal --highest 10 --count 1 --seed 1",
        "sudoku solve x --json --steps --language en",
        "sudoku grade x --json --steps --language en",
        "sudoku deal --count 1 --seed 1",
        "slide solve x --json --optimal",
        "slide deal --size 3 --count 1 --seed 1",
        "2048 best x --json --effort 1",
        "2048 eval --effort 1 --games 1 --seed 1 --json",
        // From 0.3.0.
        "play --friend --together --head-start 1",
        "play --bot --give-head-start 1",
        "play --game clues",
        "solve 1234=1A2B --steps --language en",
        "clues deal --grade expert --count 1 --seed 1 --length 3",
        "clues grade x --json --length 3",
    ]
    .map(String::from)
    .to_vec();
    for (start, values) in [
        ("play --bot", "easy medium hard master"),
        ("play --first", "random me opponent"),
        ("play --language", "en zh-Hant zh-Hans"),
        ("play --notation", "ab bc sb hb"),
        ("solve --notation", "ab bc sb hb"),
        ("solve --strategy", "first random minimax expected entropy parts best"),
        ("eval --strategy", "first random minimax expected entropy parts best"),
        ("eval --level", "easy medium hard master"),
        ("completions", "bash elvish fish powershell zsh"),
        // From 0.2.0.
        ("play --language", "ko ja ru"),
        ("play --notation", "bk"),
        ("solve --notation", "bk"),
        ("play --game", "codes 24 sudoku slide 2048"),
        ("play --grade", "easy medium hard expert"),
        ("24 deal --grade", "easy medium hard expert"),
        ("sudoku deal --grade", "easy medium hard expert"),
        ("2048 best --strategy", "expectimax mcts"),
        ("2048 eval --strategy", "expectimax mcts"),
    ] {
        lines.extend(values.split(' ').map(|value| format!("{start} {value}")));
    }
    for rules in [RULES, "--from-one"] {
        lines.extend(["play", "solve", "eval", "book"].map(|command| format!("{command} {rules}")));
    }
    for line in lines {
        printed(&format!("{line} --help"));
    }
    for unknown in ["play --later --help", "play --first later --help"] {
        assert_eq!(run(unknown).status.code(), Some(2), "{unknown}");
    }
}

#[test]
fn every_setting_is_read_from_a_file_and_from_variables() {
    Release::all().iter().for_each(read_settings);
}

fn read_settings(release: &Release) {
    let all: toml::Table = release.text("bullpen.toml").parse().unwrap();
    let mut keys = Vec::new();
    for (key, value) in &all {
        match value.as_table() {
            Some(table) => keys.extend(table.iter().map(|(inner, it)| (vec![key, inner], it))),
            None => keys.push((vec![key], value)),
        }
    }
    let variables = keys.iter().map(|(path, value)| {
        let name = path.iter().fold("BULLPEN".to_owned(), |name, key| format!("{name}_{key}"));
        (name.to_uppercase(), value.to_string().replace(['"', '[', ']'], ""))
    });
    let (print, file) = (["serve", "--print-config"], release.path("bullpen.toml"));
    for output in [
        bullpen().args(print).arg("--config").arg(file).output(),
        bullpen().args(print).envs(variables).output(),
    ] {
        let text = String::from_utf8(output.unwrap().stdout).unwrap();
        let in_force: toml::Value = toml::from_str(&text).unwrap();
        for (path, value) in &keys {
            assert_eq!(path.iter().fold(&in_force, |table, key| &table[key]), *value, "{path:?}");
        }
    }
}

#[test]
fn a_book_is_read_and_json_output_keeps_its_keys() {
    let answer = |line| serde_json::from_str::<Value>(&printed(line)).unwrap();
    let book = answer("book --length 3 --symbols 6 --out new.book --json");
    assert_eq!((&book["games"], &book["exact"]), (&json!(120), &json!(true)));
    let replayed = answer("eval --book 3-of-6.book --json");
    for key in ["games", "total", "mean", "worst"] {
        assert!(book[key].is_number() && replayed[key] == book[key], "{key} of {replayed}");
    }
    let advice = answer("solve 1234=1A2B --json");
    assert_eq!(advice["remaining"], 216);
    crate::schema::check("Advice", &[advice]);
}

#[test]
fn the_puzzles_json_output_keeps_its_keys() {
    for (line, keys) in [
        ("24 solve 3 3 8 8", "cards solutions"),
        ("24 grade 3 3 8 8", "cards grade seconds"),
        (&format!("sudoku solve {SUDOKU} --steps"), "solutions solution steps"),
        (&format!("sudoku grade {SUDOKU}"), "solutions grade rating hardest seconds"),
        ("solve 1234=2A2B --steps", "fits steps"),
        ("clues grade 682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B", "grade solution"),
        ("slide solve 1 2 3 4 5 6 0 7 8", "moves optimal solvable"),
        ("2048 best 2 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0", "move"),
    ] {
        let answer: Value = serde_json::from_str(&printed(&format!("{line} --json"))).unwrap();
        assert!(keys.split(' ').all(|key| !answer[key].is_null()), "{line}: {answer}");
    }
}
