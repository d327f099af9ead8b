use std::collections::HashMap;
use std::fs;

use bullpen::rules::Code;

use crate::{command, eval, json, refusal, run};

#[test]
fn the_trace_bears_out_the_summary_and_the_same_clues_get_the_same_guess() {
    let folder = tempfile::tempdir().unwrap();
    let summary = json(command("eval --length 3 --level easy --trace games").current_dir(&folder));
    let trace = fs::read_to_string(folder.path().join("games")).unwrap();
    let (mut histogram, mut replies) = (HashMap::<_, u64>::new(), HashMap::new());
    for line in trace.lines() {
        let codes: Vec<Code> = line.split(' ').map(|code| code.parse().unwrap()).collect();
        let (secret, guesses) = (codes[0], &codes[1..]);
        assert_eq!(guesses.iter().position(|&guess| guess == secret), Some(guesses.len() - 1));
        *histogram.entry(guesses.len().to_string()).or_default() += 1;
        for (turn, &guess) in guesses.iter().enumerate() {
            let answers: Vec<_> = guesses[..turn].iter().map(|code| code.score(secret)).collect();
            assert_eq!(*replies.entry(answers).or_insert(guess), guess);
        }
    }
    assert_eq!(summary["histogram"], serde_json::json!(histogram));
    assert_eq!(summary["games"], 720);
    assert_eq!(summary["total"], trace.split_whitespace().count() - 720);
    assert!(summary["slowest_move_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_seed_repeats_a_run_and_another_changes_it() {
    let run =
        |seed| eval(&format!("--strategy random --sample 100 --seed {seed}"))["histogram"].clone();
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn without_json_it_draws_a_histogram() {
    let chart = run(&mut command("eval --length 3"), b"").stdout;
    assert!(
        chart.contains("      1       1 █\n") && chart.contains("3575 guesses, mean 4.965"),
        "{chart}"
    );
}

#[test]
fn what_cannot_be_evaluated_is_bad_input() {
    assert!(refusal("eval --length 10 --symbols 16").contains("--sample"));
    assert!(refusal("eval --sample 0").contains("--sample"));
    assert!(refusal("eval --strategy clever").contains("minimax"));
    assert!(refusal("eval --strategy best --level easy").contains("cannot be used with"));
    assert!(refusal("eval --book Cargo.toml").contains("is not a book"));
    assert!(refusal("eval --book Cargo.toml --length 3").contains("cannot be used with"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for line in ["eval --length 3", "solve 1234=1A2B", "solve"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = run(command(line).stdout(writer), b"");
        assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{line}");
    }
}
