use std::io::{BufRead, BufReader, Write};

use bullpen::rules::{Code, Rules};
use bullpen::solver::advise;

use crate::{clues, command, json, refusal, run};

fn converse(flags: &str, input: &str) -> String {
    let ran = run(&mut command(&format!("solve --strategy first {flags}")), input.as_bytes());
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout
}

#[test]
fn given_clues_it_prints_the_advice() {
    let advice = advise(Rules::CLASSIC, &clues("1234=1A2B")).unwrap();
    let body = serde_json::json!({"remaining": 216, "exact": true, "guess": advice.guess});
    for clue in ["1234=1A2B", "１２３４＝1 bull 2 cows"] {
        assert_eq!(json(command("solve").arg(clue)), body);
    }
    assert_eq!(json(&mut command("solve"))["remaining"], 5040);
    let plain = run(&mut command("solve 1234=12"), b"").stdout;
    assert!(plain.contains("1234 1A2B") && plain.contains(&format!("Guess {}", advice.guess)));
}

#[test]
fn bad_clues_are_refused_with_the_cause() {
    assert!(refusal("solve 1234=3A1B").contains("3A1B is impossible"));
    assert!(refusal("solve 1234=1A2C").contains("mixes notations"));
    assert!(refusal("solve 1123=1A0B").contains("1 appears more than once"));
    assert!(refusal("solve 1234").contains("1234=1A2B"));
    assert!(!refusal("solve 12\u{1b}[2J=1A").contains('\u{1b}'));
    let clash = refusal("solve --json 0123=0A0B 8945=0A2B 4567=0A0B");
    assert!(clash.contains("cannot both hold") && clash.contains("3. 4567 0A0B"), "{clash}");
    assert!(!clash.contains("8945"));
}

#[test]
fn it_guesses_a_number_through_pipes() {
    let secret: Code = "0427".parse().unwrap();
    let mut child = command("solve").spawn().unwrap();
    let mut answers = child.stdin.take().unwrap();
    let mut last = String::new();
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        last = line.unwrap();
        if let ["Guess", _, guess, ..] = last.split(' ').collect::<Vec<_>>()[..] {
            writeln!(answers, "{}", secret.score(guess.parse().unwrap())).unwrap();
        }
    }
    assert!(child.wait().unwrap().success() && last.starts_with("Found 0427 in"), "{last}");
}

#[test]
fn a_contradiction_is_corrected_without_starting_over() {
    for correction in ["fix 2 0A2B", "4567=0A2B", "undo\n0A2B"] {
        let said = converse("", &format!("0A0B\n0A0B\n{correction}\n4A\n"));
        assert!(said.contains("clues 1 and 2 cannot both hold"), "{said}");
        assert!(said.ends_with("Found 5489 in 3 guesses.\n"), "{said}");
    }
    assert_eq!(run(&mut command("solve --strategy first"), b"0A0B\n0A0B\n").status, 2);
}

#[test]
fn a_line_that_cannot_be_used_costs_nothing() {
    let input = b"3A1B\nwhat\n\xFF\xFE\n\nfix 1 0A0B\nundo\n4A0B\r\n";
    let said = run(&mut command("solve --strategy first"), input).stdout;
    assert_eq!(said.matches("Not taken").count(), 5, "{said}");
    assert!(said.ends_with("Found 0123 in 1 guess.\n"), "{said}");
}

#[test]
fn a_lone_b_is_read_by_the_notation_in_use_and_echoed() {
    assert!(converse("", "1B\n").contains("0123 0A1B (0 in place, 1 elsewhere)"));
    assert!(converse("--notation bc", "1B\n").contains("0123 1B0C (1 in place, 0 elsewhere)"));
    assert!(converse("--notation bc", "1A2B\n").contains("0123 1B2C"));
}

#[test]
fn it_says_in_words_what_kind_of_secret_to_think_of() {
    assert!(converse("", "").starts_with("Think of 4 digits from 0 to 9, all different.\n"));
    assert!(
        converse("--symbols 12 --repeats --no-leading-zero", "")
            .starts_with("Think of 4 symbols from 0 to B, which may repeat, not starting with 0.")
    );
}

#[test]
fn an_estimate_is_shown_no_more_precisely_than_it_is_known() {
    // The truth is 1,334,961.
    let said = run(&mut command("solve --length 10 0123456789=0A10B"), b"").stdout;
    assert!(said.ends_with("(about 1,300,000 secrets fit)\n"), "{said}");
}

#[test]
fn on_a_clash_the_secret_shows_which_answer_was_wrong() {
    let said = converse("", "0A0B\n0A0B\nsecret 1123\nsecret ０１８９\nfix 1 2A0B\nsecret 0189\n");
    assert!(
        said.contains("type \"secret\"") && said.contains("1 appears more than once"),
        "{said}"
    );
    assert!(
        said.contains("For 0189:\n  1. 0123 is 2A0B, not 0A0B. Type \"fix 1 2A0B\".\n"),
        "{said}"
    );
    assert!(said.contains("0123 2A0B (2 in place, 0 elsewhere), which was 0A0B"), "{said}");
    assert!(said.ends_with("Every answer is right for 0189.\n") && !said.contains("2. 4567 is"));
}

#[test]
fn piped_answers_are_read_in_the_encoding_that_their_mark_announces() {
    let text = "\u{FEFF}0A1B\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let plain = converse("", "0A1B\n");
    assert!(plain.contains("Guess 2"));
    for input in [text.as_bytes(), &little, &big] {
        assert_eq!(run(&mut command("solve --strategy first"), input).stdout, plain);
    }
}
