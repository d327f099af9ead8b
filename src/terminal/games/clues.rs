//! Clue puzzles.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use serde::Deserialize;
use serde_json::Value;

use super::hint::before_the_code;
use super::{Choice, Game, Moves, Position, Puzzle};
use crate::puzzles::clues::game::{Board, MOST_PUZZLES, Options, Past};
use crate::puzzles::codes::Scored;
use crate::puzzles::twenty_four::game::{SKIP, is_skip};
use crate::rules::Clue;
use crate::rules::typing::{fold, is_filler};
use crate::terminal::Words;
use crate::terminal::saved::Notes;
use crate::terminal::ui::{
    Canvas, Columns, FAINT, Key, PLAIN, Scroll, WARM, guessed, note_rows, split_off, wrap,
};

pub const GAME: Game =
    Game { name: "clues", choices: &[Choice::Grade], open: Clues::open, solve: None };

struct Clues {
    options: Options,
    takes_notes: bool,
    scroll: Scroll,
}

fn board(board: &Value) -> Board {
    Board::deserialize(board).unwrap_or_default()
}

/// A wrong code is told with the first clue that it breaks.
fn outcome(words: Words, Past { clues, answer, .. }: &Past) -> String {
    let Some(code) = answer else { return words.say("clues.skipped") };
    let Some(broken) = clues.iter().map(Scored::clue).find(|clue| !clue.allows(*code)) else {
        return words.fill("clues.right", &[("code", code)]);
    };
    let [would, was] = [broken.code.score(*code), broken.feedback].map(|it| words.feedback(it));
    words.fill(
        "clues.wrong",
        &[("code", code), ("guess", &broken.code), ("would", &would), ("was", &was)],
    )
}

fn count(words: Words, board: &Board) -> String {
    words.fill("clues.puzzle", &[("puzzle", &(board.puzzle + 1)), ("puzzles", &board.puzzles)])
}

impl Clues {
    fn open(options: &Value) -> Option<Box<dyn Puzzle>> {
        let options = Options::deserialize(options).ok()?;
        Some(Box::new(Self { options, takes_notes: false, scroll: Scroll::default() }))
    }
}

impl Puzzle for Clues {
    fn terms(&self, words: Words) -> String {
        let Options { grade, puzzles, rules } = self.options;
        let puzzles = words.fill("clues.puzzles", &[("count", &puzzles)]);
        [words.say("game.clues"), words.grade(grade), puzzles, words.preset(rules)].join(" · ")
    }

    fn lesson(&self, words: Words) -> Vec<String> {
        let code = words.fill("how.code", &[("rules", &words.rules(self.options.rules))]);
        let [placed, misplaced] = words.legend();
        vec![words.say("clues.how.goal"), placed, misplaced, code, words.say("clues.how.once")]
    }

    fn is_done(&self, board: &Value) -> bool {
        self::board(board).clues.is_empty()
    }

    fn is_timed(&self) -> bool {
        true
    }

    fn grid(&self, _: Words, position: Position) -> Vec<String> {
        let Board { puzzles, past, .. } = board(position.board);
        let mark = |at: usize| match past.get(at).is_some_and(|it| it.right) {
            false => '⬜',
            true if position.hinted.contains(&(at as u32 + 1)) => '💡',
            true => '🟩',
        };
        vec![(0..puzzles.min(MOST_PUZZLES)).map(mark).collect()]
    }

    fn hint(&self, words: Words, position: Position) -> Option<String> {
        let (hint, clues) = (position.hint?, board(position.board).clues);
        let clues: Vec<Clue> = clues.iter().map(Scored::clue).collect();
        let stage = before_the_code(words, self.options.rules, &clues, hint.times);
        stage.or_else(|| Some(words.fill("clues.hint", &[("code", &hint.answer.r#move)])))
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        match self.takes_notes {
            true => vec![(Key::Tab, "action.done"), (Key::Esc, "action.back")],
            false => vec![
                (Key::Enter, "clues.open"),
                (Key::Tab, "action.notes"),
                (Key::Char('K'), "clues.skip"),
            ],
        }
    }

    fn press(&mut self, key: &Key, position: Position, notes: &mut Notes, words: Words) -> Moves {
        // A move made while another is on its way would be played on a puzzle not yet seen.
        let may_move = position.unconfirmed.is_empty();
        let mut moves = Vec::new();
        match key.folded() {
            Key::Vertical(by) => self.scroll.by(by),
            _ if !position.is_live => {}
            Key::Tab | Key::Esc => self.takes_notes = !self.takes_notes,
            Key::Char(symbol) if self.takes_notes => notes.note(symbol, self.options.rules),
            _ if self.takes_notes => {}
            Key::Char('K') => moves.extend(may_move.then(|| SKIP.into())),
            Key::Enter if may_move && !notes.draft.is_empty() => {
                moves = self.read(&notes.draft, position, words)?;
            }
            _ => {
                key.edit(&mut notes.draft);
                notes.draft = notes.draft.chars().map(fold).filter(|it| !is_filler(*it)).collect();
            }
        }
        if !moves.is_empty() {
            (notes.draft, self.scroll) = Default::default();
            notes.clear_marks();
        }
        Ok(moves)
    }

    fn width(&self) -> u16 {
        let rules = self.options.rules;
        (12 + 4 * u16::from(rules.length())).max(3 * u16::from(rules.symbols())).max(34)
    }

    fn draw(&self, canvas: &mut Canvas, position: Position, notes: &Notes, mut area: Rect) {
        let (words, board, rules) = (canvas.words, board(position.board), self.options.rules);
        let mut lines = Vec::new();
        if position.is_live {
            let marks = note_rows(notes, rules, area.width);
            let (rest, field) = split_off(area, 1);
            let (rest, above) = split_off(rest, marks.len() as u16);
            canvas.lines(marks, above);
            match self.takes_notes {
                true => canvas.put(Span::styled(words.say("race.notes"), WARM), field),
                false => canvas.code_field(&notes.draft, rules, field),
            }
            area = rest;
            let columns = Columns::fitting(rules.length().into(), area.width);
            let style = |symbol| guessed(rules, symbol, notes.mark_of(symbol));
            let row =
                |(turn, it): (usize, &Scored)| columns.scored(words, turn, '.', it.clue(), style);
            lines.push(Line::styled(count(words, &board), PLAIN.bold()));
            lines.extend((1..).zip(&board.clues).map(row));
        }
        let told = if position.is_live { board.past.len().saturating_sub(1) } else { 0 };
        let past = board.past[told..].iter();
        lines.extend(past.flat_map(|past| wrap(&outcome(words, past), FAINT, area.width)));
        let hidden = lines.len().saturating_sub(area.height.into());
        canvas.lines(lines.split_off(self.scroll.at_most(hidden)), area);
    }

    fn read(&self, line: &str, _: Position, words: Words) -> Moves {
        match self.options.rules.parse(line) {
            Ok(code) => Ok(vec![code.to_string()]),
            Err(_) if is_skip(line) => Ok(vec![SKIP.into()]),
            Err(cause) => Err(words.refusal(&cause.into(), Some(self.options.rules))),
        }
    }

    fn tell(&self, words: Words, position: Position, known: usize) -> Vec<String> {
        let board = board(position.board);
        let mut lines = Vec::from_iter(board.past.iter().skip(known).map(|it| outcome(words, it)));
        if position.is_live {
            let row = |(turn, it): (usize, &Scored)| format!("{turn}. {}", words.clue(it.clue()));
            lines.push(count(words, &board));
            lines.extend((1..).zip(&board.clues).map(row));
        }
        lines
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[(SKIP, "clues.skip")]
    }
}
