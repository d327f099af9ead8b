use serde_json::json;

use super::{Guess, Level, Seat, View};
use crate::rooms::duel::bot::guess;
use crate::rules::{Clue, Code};

/// The view from seat 1, which moves next and has these clues.
fn view(clues: &[Clue], opponent_has_solved: bool) -> View {
    let guess = |seat, turn, Clue { code, feedback }: Clue| Guess {
        seat,
        turn,
        code,
        a: feedback.a,
        b: feedback.b,
        stand_in: false,
        hinted: false,
    };
    let mut guesses: Vec<_> =
        (1..).zip(clues).map(|(turn, &c)| guess(Seat::Guest, turn, c)).collect();
    let latest = clue("0123", if opponent_has_solved { "0123" } else { "4567" });
    guesses.push(guess(Seat::Host, clues.len() as u32 + 1, latest));
    serde_json::from_value(json!({
        "room": "K7QX2M", "seq": 9, "phase": "playing", "kind": "bot", "rules": {},
        "equal_turns": true, "you": 1, "first": 0, "next": 1, "seats": [null, null],
        "guesses": guesses, "series": {"wins": [0, 0], "draws": 0},
    }))
    .unwrap()
}

fn clue(guess: &str, secret: &str) -> Clue {
    let code: Code = guess.parse().unwrap();
    Clue { code, feedback: code.score(secret.parse().unwrap()) }
}

#[test]
fn master_probes_but_on_its_last_chance_guesses_a_code_that_can_win() {
    // Six secrets differ in their last digit alone, so a code that fits tests only one of them.
    let clues =
        [clue("0123", "0129"), clue("0132", "0129"), clue("3120", "0129"), clue("0321", "0129")];
    let fits = |code| clues.iter().all(|clue| clue.allows(code));
    for seed in 0..20 {
        assert!(!fits(guess(&view(&clues, false), Level::Master, seed)));
        assert!(fits(guess(&view(&clues, true), Level::Master, seed)));
    }
}

#[test]
fn master_does_not_probe_when_the_opponent_has_one_code_left() {
    let own = ["0123", "0132", "3120", "0321"].map(|code| clue(code, "0129"));
    let others = ["1243", "1324", "2134"].map(|code| clue(code, "1234"));
    let mut view = view(&own, false);
    let last = view.guesses.pop().unwrap();
    let scored = |it: Clue| Guess { code: it.code, a: it.feedback.a, b: it.feedback.b, ..last };
    view.guesses.extend(others.map(scored));
    for seed in 0..20 {
        let code = guess(&view, Level::Master, seed);
        assert!(own.iter().all(|clue| clue.allows(code)));
    }
}

#[test]
fn every_level_finishes_a_game_that_a_careless_person_began() {
    let secret = "9427";
    for level in Level::ALL {
        let mut clues = ["1234", "1234", "4321", "1235"].map(|code| clue(code, secret)).to_vec();
        while !clues.iter().any(Clue::solves) {
            let code = guess(&view(&clues, false), level, 7);
            assert!(clues.len() < 20 && clues.iter().all(|clue| clue.code != code), "{level}");
            clues.push(clue(&code.to_string(), secret));
        }
    }
}
