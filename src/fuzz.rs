//! What must hold of each parser for any input. `tests/fuzz` drives these; the parsers are private.

use crate::protocol::{Message, Request, RoomId, Solve};
use crate::puzzles::clues::Puzzle;
use crate::puzzles::twenty_four::{Answer, Hand, Mistake, TARGET};
use crate::rules::{Notation, Rules};
use crate::solver::book::Book;

/// A request reads the same once written out again, and a refusal can be sent.
pub fn messages(bytes: &[u8]) {
    if let Ok(asked) = Solve::parse(bytes, Rules::CLASSIC) {
        assert!(asked.clues.iter().all(|clue| asked.rules.check(clue.code).is_ok()));
    }
    let Ok(text) = str::from_utf8(bytes) else { return };
    match Request::parse(text) {
        Ok(request) => {
            let written = serde_json::to_string(&request).expect("requests are plain data");
            let again = Request::parse(&written).expect("our own request is readable");
            assert_eq!(std::mem::discriminant(&again), std::mem::discriminant(&request));
        }
        Err(error) => {
            assert!(Message::Error(error.answering(text)).to_json().contains("\"message\""))
        }
    }
}

/// Whatever is accepted is legal, and reads the same as it is shown. No refusal holds a control
/// character, since it may reach a terminal.
pub fn typing(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let is_harmless = |refusal: String| !refusal.contains(char::is_control);
    let widest = Rules::new(10, 16, true, false).expect("these rules are legal");
    for rules in [Rules::CLASSIC, widest] {
        match rules.parse(&text) {
            Ok(code) => assert_eq!(rules.parse(&code.to_string()), Ok(code)),
            Err(cause) => assert!(is_harmless(cause.to_string())),
        }
    }
    for notation in [Notation::Ab, Notation::StrikeBall, Notation::HitBlow, Notation::BullCow] {
        match notation.read(&text) {
            Ok(feedback) => {
                assert_eq!(notation.read(&notation.write(feedback)), Ok(feedback));
                assert!(widest.check_feedback(feedback).is_err() || feedback.a + feedback.b <= 10);
            }
            Err(cause) => assert!(is_harmless(cause.to_string())),
        }
    }
    if let Ok(room) = text.parse::<RoomId>() {
        assert_eq!(room.as_str().parse(), Ok(room));
    }
}

/// A book that can be read is the same once written and read again.
pub fn books(bytes: &[u8]) {
    if let Ok(book) = String::from_utf8_lossy(bytes).parse::<Book>() {
        assert_eq!(book.to_string().parse::<Book>().ok(), Some(book));
    }
}

/// A board reads the same as it is shown, and its solution solves it. A refusal is harmless.
pub fn slide(bytes: &[u8]) {
    use crate::puzzles::slide::{Board, Budget};
    match String::from_utf8_lossy(bytes).parse::<Board>() {
        Ok(mut board) => {
            assert_eq!(board.to_string().parse(), Ok(board));
            let moves = board.solve(Budget::Small).map(|solution| solution.moves);
            assert!(moves.iter().flatten().all(|&tile| board.slide(tile).is_ok()));
            assert_eq!(board.is_solved(), moves.is_some());
        }
        Err(cause) => assert!(!cause.to_string().contains(char::is_control)),
    }
}

/// A hand and an answer, with `;` between them. The answer fares the same in the form that is stored,
/// one that is accepted has a solution behind it, and no refusal holds a control character.
pub fn twenty_four(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (cards, answer) = text.split_once(';').unwrap_or(("1 2 3 4", &text));
    let hand = match cards.parse::<Hand>() {
        Ok(hand) => hand,
        Err(cause) => return assert!(!cause.to_string().contains(char::is_control)),
    };
    assert_eq!(hand.to_string().parse().as_ref(), Ok(&hand));
    let verdict = hand.check(answer, TARGET);
    let tidy = |text: &str| Answer::read(text).map(|it| it.to_string());
    if let Ok(stored) = tidy(answer) {
        assert_eq!(tidy(&stored).as_ref(), Ok(&stored));
        // What it is said to equal is not stored.
        let is_misstated = matches!(verdict, Err(Mistake::Misstated(_)));
        assert_eq!(
            hand.check(&stored, TARGET),
            if is_misstated { Ok(()) } else { verdict.clone() }
        );
    }
    match verdict {
        Ok(()) => assert!(hand.cards().len() > 4 || !hand.solve(TARGET).is_empty()),
        Err(cause) => assert!(!(cause.to_string() + &cause.detail()).contains(char::is_control)),
    }
}

/// A board of 2048 reads the same as it is shown, and has a legal best move unless it is stuck.
pub fn boards_2048(bytes: &[u8]) {
    use crate::puzzles::twenty_forty_eight::{Board, Solver, Strategy};
    match String::from_utf8_lossy(bytes).parse::<Board>() {
        Ok(board) => {
            assert_eq!(board.to_string().parse(), Ok(board));
            for best in Strategy::ALL.map(|strategy| Solver::new(strategy, 1).best(board)) {
                assert_eq!(best.and_then(|best| board.slide(best)).is_none(), board.is_stuck());
            }
        }
        Err(cause) => assert!(!cause.to_string().contains(char::is_control)),
    }
}

/// A Sudoku that is read is the same once written in either form, and a solution keeps its givens.
pub fn sudoku(bytes: &[u8]) {
    use crate::puzzles::sudoku::{Cell, Grid, Solutions};
    let puzzle = match String::from_utf8_lossy(bytes).parse::<Grid>() {
        Ok(puzzle) => puzzle,
        Err(cause) => return assert!(!cause.to_string().contains(char::is_control)),
    };
    assert_eq!(
        (puzzle.to_string().parse(), format!("{puzzle:#}").parse()),
        (Ok(puzzle), Ok(puzzle))
    );
    if let Some(Solutions::One(full) | Solutions::Many(_, full)) = puzzle.solve_within(1000) {
        assert_eq!((full.filled(), full.clashes().next()), (81, None));
        assert!(
            Cell::all().all(|cell| puzzle.get(cell).is_none_or(|it| full.get(cell) == Some(it)))
        );
    }
}

/// A clue puzzle that is taken has a code that fits, and reads the same once written out again.
pub fn clues(bytes: &[u8]) {
    if let Ok(puzzle) = Puzzle::read(&String::from_utf8_lossy(bytes), Rules::CLASSIC) {
        assert!(puzzle.clues().iter().all(|clue| clue.allows(puzzle.solution())));
        assert_eq!(Puzzle::read(&puzzle.to_string(), Rules::CLASSIC), Ok(puzzle));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_seed_and_every_input_that_once_failed_passes() {
        type Check = fn(&[u8]);
        let parsers: &[(_, Check)] = &[
            ("twenty_four", super::twenty_four),
            ("slide", super::slide),
            ("messages", super::messages),
            ("typing", super::typing),
            ("books", super::books),
            ("boards_2048", super::boards_2048),
            ("sudoku", super::sudoku),
            ("clues", super::clues),
        ];
        for (name, check) in parsers {
            let folder = format!("{}/tests/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
            let seeds = std::fs::read_dir(folder).unwrap();
            let checked = seeds.map(|seed| check(&std::fs::read(seed.unwrap().path()).unwrap()));
            assert!(checked.count() > 0, "{name} has no seeds");
        }
    }
}
