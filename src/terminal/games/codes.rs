//! Bulls and Cows.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use serde::Deserialize;
use serde_json::Value;

use super::{Game, Moves, Position, Puzzle, before_a_guess};
use crate::protocol::RaceView;
use crate::puzzles::codes::{Board, Options, Scored};
use crate::rules::typing::{fold, is_filler};
use crate::rules::{Clue, Code, Rules};
use crate::solver::advise;
use crate::terminal::Words;
use crate::terminal::saved::Notes;
use crate::terminal::ui::{
    Canvas, Columns, Key, PLAIN, Scroll, Search, WARM, Walkthrough, answer, guessed, note_rows,
    spaced, split_off,
};
use crate::terminal::words::{Format, Lesson};

pub const GAME: Game = Game { name: "codes", choices: &[], open: Codes::open, solve: None };

struct Codes {
    rules: Rules,
    takes_notes: bool,
    /// The draft is an earlier guess, and the player has been told.
    is_repeating: bool,
    /// Rows back from the latest guess.
    scroll: Scroll,
}

fn guesses(board: &Value) -> Vec<Scored> {
    Board::deserialize(board).unwrap_or_default().guesses
}

impl Codes {
    fn open(options: &Value) -> Option<Box<dyn Puzzle>> {
        let Options { rules } = Options::deserialize(options).ok()?;
        Some(Box::new(Self {
            rules,
            takes_notes: false,
            is_repeating: false,
            scroll: Scroll::default(),
        }))
    }

    /// An earlier guess can tell nothing new, so it takes a second Enter.
    fn submit(&mut self, position: Position, notes: &mut Notes, words: Words) -> Moves {
        let moves = self.read(&notes.draft, position, words)?;
        let made = guesses(position.board).into_iter().map(|guess| guess.code.to_string());
        let earlier = made.chain(position.unconfirmed.to_vec()).position(|it| it == moves[0]);
        if let Some(at) = earlier.filter(|_| !self.is_repeating) {
            self.is_repeating = true;
            return Err(words.fill("entry.repeat", &[("turn", &(at + 1))]));
        }
        notes.draft.clear();
        self.scroll = Scroll::default();
        Ok(moves)
    }

    fn rows(
        &self,
        words: Words,
        position: Position,
        notes: &Notes,
        width: u16,
    ) -> Vec<Line<'static>> {
        let columns = Columns::fitting(self.rules.length().into(), width);
        let sign = |turn: usize| if position.hinted.contains(&(turn as u32)) { '?' } else { '.' };
        let style = |symbol| guessed(self.rules, symbol, notes.mark_of(symbol));
        let scored = (1..).zip(guesses(position.board));
        let mut rows: Vec<_> = scored
            .map(|(turn, it)| columns.scored(words, turn, sign(turn), it.clue(), style))
            .collect();
        for code in position.unconfirmed {
            rows.push(columns.row(rows.len() + 1, '.', code, style) + Span::raw("…"));
        }
        rows
    }
}

impl Puzzle for Codes {
    fn terms(&self, words: Words) -> String {
        words.rules(self.rules)
    }

    fn lesson(&self, words: Words) -> Vec<String> {
        let lesson = Lesson { rules: self.rules, format: Format::Solo };
        let [secret, guess] = lesson.example();
        let scored = format!("{guess} {}", words.feedback(guess.score(secret)));
        let example = [
            words.label(&words.say("how.example.secret"), secret),
            words.label(&words.say("how.example.guess"), scored),
            Lesson::reasons(words, [secret, guess]),
        ];
        [lesson.paragraphs(words), words.legend().into(), vec![example.join(" · ")]].concat()
    }

    fn is_done(&self, board: &Value) -> bool {
        guesses(board).last().is_some_and(|guess| guess.clue().solves())
    }

    fn agrees(&self, board: &Value, solution: &str) -> bool {
        let fits = |secret| guesses(board).iter().all(|guess| guess.clue().allows(secret));
        self.rules.parse(solution).is_ok_and(fits)
    }

    fn reveal(&self, words: Words, view: &RaceView) -> Vec<String> {
        view.solution.iter().map(|it| words.label(&words.say("codes.secret"), it)).collect()
    }

    fn replay(&self, view: &RaceView) -> Option<Search> {
        let (rules, secret) = (self.rules, self.rules.parse(view.solution.as_ref()?).ok()?);
        Some(Box::new(move |_| Ok(Box::new(Cracking::of(rules, secret)))))
    }

    fn grid(&self, words: Words, position: Position) -> Vec<String> {
        let help = |turn| if position.hinted.contains(&turn) { " 💡" } else { "" };
        let rows = (1..).zip(guesses(position.board));
        rows.map(|(turn, guess)| words.pegs(guess.clue()) + help(turn)).collect()
    }

    fn hint(&self, words: Words, position: Position) -> Option<String> {
        let hint = position.hint?;
        let clues = Vec::from_iter(guesses(position.board).iter().map(Scored::clue));
        let stage = before_a_guess(words, self.rules, &clues, hint.times);
        stage.or_else(|| Some(words.fill("race.hint", &[("move", &hint.answer.r#move)])))
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        match self.takes_notes {
            true => vec![(Key::Tab, "action.done"), (Key::Esc, "action.back")],
            false => vec![(Key::Enter, "action.guess"), (Key::Tab, "action.notes")],
        }
    }

    fn press(&mut self, key: &Key, position: Position, notes: &mut Notes, words: Words) -> Moves {
        self.is_repeating &= *key == Key::Enter;
        match key {
            Key::Vertical(by) => self.scroll.by(-by),
            _ if !position.is_live => {}
            Key::Tab | Key::Esc => self.takes_notes = !self.takes_notes,
            Key::Char(symbol) if self.takes_notes => notes.note(*symbol, self.rules),
            _ if self.takes_notes => {}
            Key::Enter if !notes.draft.is_empty() => return self.submit(position, notes, words),
            _ => {
                key.edit(&mut notes.draft);
                notes.draft = notes.draft.chars().map(fold).filter(|it| !is_filler(*it)).collect();
            }
        }
        Ok(Vec::new())
    }

    fn width(&self) -> u16 {
        (12 + 3 * u16::from(self.rules.length())).max(3 * u16::from(self.rules.symbols()))
    }

    fn draw(&self, canvas: &mut Canvas, position: Position, notes: &Notes, mut area: Rect) {
        let words = canvas.words;
        if position.is_live {
            let marks = note_rows(notes, self.rules, area.width);
            let (rest, field) = split_off(area, 1);
            let (rest, above) = split_off(rest, marks.len() as u16);
            canvas.lines(marks, above);
            match self.takes_notes {
                true => canvas.put(Span::styled(words.say("race.notes"), WARM), field),
                false => canvas.code_field(&notes.draft, self.rules, field),
            }
            area = rest;
        }
        let mut rows = self.rows(words, position, notes, area.width);
        let hidden = rows.len().saturating_sub(area.height.into());
        canvas.lines(rows.split_off(hidden - self.scroll.at_most(hidden)), area);
    }

    fn read(&self, line: &str, _: Position, words: Words) -> Moves {
        match self.rules.parse(line) {
            Ok(code) => Ok(vec![code.to_string()]),
            Err(cause) => Err(words.refusal(&cause.into(), Some(self.rules))),
        }
    }

    fn tell(&self, words: Words, position: Position, known: usize) -> Vec<String> {
        let told = (1..).zip(guesses(position.board)).skip(known).map(|(turn, guess)| {
            words.label(&words.fill("turn.number", &[("turn", &turn)]), words.clue(guess.clue()))
        });
        told.collect()
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[("/note 0123", "notes.tip")]
    }

    fn obey(&self, name: &str, rest: &str, notes: &mut Notes, words: Words) -> Option<Vec<String>> {
        (name == "/note").then(|| notes.note_all(rest, self.rules, words))
    }
}

/// More than the solver needs under any rules.
const MOST_GUESSES: usize = 40;

/// How the solver would have found a secret.
struct Cracking {
    rules: Rules,
    clues: Vec<Clue>,
}

impl Cracking {
    fn of(rules: Rules, secret: Code) -> Self {
        let mut clues: Vec<Clue> = Vec::new();
        while clues.len() < MOST_GUESSES
            && !clues.last().is_some_and(Clue::solves)
            && let Ok(advice) = advise(rules, &clues)
        {
            clues.push(Clue { code: advice.guess, feedback: advice.guess.score(secret) });
        }
        Self { rules, clues }
    }
}

impl Walkthrough for Cracking {
    fn summary(&self, words: Words) -> Vec<String> {
        let guesses = words.fill("count.guesses", &[("count", &self.clues.len())]);
        vec![words.label(&words.say("daily.par"), guesses)]
    }

    fn steps(&self) -> usize {
        self.clues.len()
    }

    fn caption(&self, words: Words, step: usize) -> String {
        words.clue(self.clues[step - 1])
    }

    fn width(&self) -> u16 {
        8 + 3 * u16::from(self.rules.length())
    }

    fn draw(&self, canvas: &mut Canvas, step: usize, area: Rect) {
        let shown = &self.clues[step.saturating_sub(area.height.into())..step];
        let rows = shown.iter().map(|clue| {
            let mut line = Line::from(spaced(&clue.code.to_string(), 1, |_| PLAIN.bold()));
            line.push_span(" ");
            line.extend(answer(canvas.words, clue.feedback, self.rules.length().into()));
            line
        });
        canvas.lines(rows.collect(), area);
    }
}
