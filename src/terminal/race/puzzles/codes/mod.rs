//! Bulls and Cows.

mod cracking;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use serde::Deserialize;
use serde_json::Value;

use self::cracking::Cracking;
use super::{Moves, Position, Puzzle};
use crate::protocol::{LaneView, RaceView, Review};
use crate::puzzles::codes::{Board, Options, Scored};
use crate::rules::Rules;
use crate::rules::typing::{fold, is_filler};
use crate::terminal::Words;
use crate::terminal::pad::Pad;
use crate::terminal::screen::key::Key;
use crate::terminal::screen::paint::{
    Canvas, FAINT, GOOD, WARM, answer, guessed, notes, spaced, split_off,
};
use crate::terminal::screen::walk::Search;
use crate::terminal::words::{Format, Lesson, Report};

pub struct Codes {
    rules: Rules,
    takes_notes: bool,
    /// The draft is an earlier guess, and the player has been told.
    is_repeating: bool,
    /// Rows back from the latest guess. Painting bounds it.
    scroll: usize,
}

fn guesses(board: &Value) -> Vec<Scored> {
    Board::deserialize(board).unwrap_or_default().guesses
}

impl Codes {
    pub fn new(options: &Value) -> Option<Self> {
        let Options { rules } = Options::deserialize(options).ok()?;
        Some(Self { rules, takes_notes: false, is_repeating: false, scroll: 0 })
    }

    /// An earlier guess can tell nothing new, so it takes a second Enter.
    fn submit(&mut self, position: Position, pad: &mut Pad, words: Words) -> Moves {
        let moves = self.read(&pad.draft, position, words)?;
        let made = guesses(position.board).into_iter().map(|guess| guess.code.to_string());
        let earlier = made.chain(position.unconfirmed.to_vec()).position(|it| it == moves[0]);
        if let Some(at) = earlier.filter(|_| !self.is_repeating) {
            self.is_repeating = true;
            return Err(words.fill("entry.repeat", &[("turn", &(at + 1))]));
        }
        pad.draft.clear();
        self.scroll = 0;
        Ok(moves)
    }

    fn rows(&self, words: Words, position: Position, pad: &Pad, width: u16) -> Vec<Line<'static>> {
        let length = usize::from(self.rules.length());
        let gap = usize::from(usize::from(width) >= 11 + 2 * length);
        let pegs = if usize::from(width) >= 11 + 3 * length { length } else { 0 };
        let scored = guesses(position.board).into_iter();
        let scored = scored.map(|it| (it.code.to_string(), Some(it.clue())));
        let rows = scored.chain(position.unconfirmed.iter().map(|code| (code.clone(), None)));
        let rows = (1..).zip(rows).map(|(turn, (code, clue))| {
            let mut line = Line::from(match position.hinted.contains(&turn) {
                true => Span::styled(format!("{turn:>2}? "), WARM.bold()),
                false => Span::styled(format!("{turn:>2}. "), FAINT),
            });
            let solves = clue.is_some_and(|clue| clue.solves());
            let style = |symbol| {
                if solves { GOOD.bold() } else { guessed(self.rules, symbol, pad.mark_of(symbol)) }
            };
            line.extend(spaced(&code, gap, style));
            line.push_span(" ");
            line.extend(clue.map_or(vec!["…".into()], |it| answer(words, it.feedback, pegs)));
            line
        });
        rows.collect()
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
            words.reasons([secret, guess]),
        ];
        [words.lesson(lesson), words.legend().into(), vec![example.join(" · ")]].concat()
    }

    fn rank(&self, lane: &LaneView) -> i64 {
        if lane.solved { lane.score as i64 } else { i64::MAX }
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

    fn keys(&self) -> Vec<(Key, &'static str)> {
        match self.takes_notes {
            true => vec![(Key::Tab, "action.done"), (Key::Esc, "action.back")],
            false => vec![(Key::Enter, "action.guess"), (Key::Tab, "action.notes")],
        }
    }

    fn press(&mut self, key: &Key, position: Position, pad: &mut Pad, words: Words) -> Moves {
        self.is_repeating &= *key == Key::Enter;
        match key {
            Key::Vertical(by) => self.scroll = self.scroll.saturating_add_signed(-by),
            _ if !position.is_live => {}
            Key::Tab | Key::Esc => self.takes_notes = !self.takes_notes,
            Key::Char(symbol) if self.takes_notes => pad.note(*symbol, self.rules),
            _ if self.takes_notes => {}
            Key::Enter if !pad.draft.is_empty() => return self.submit(position, pad, words),
            _ => {
                key.edit(&mut pad.draft);
                pad.draft = pad.draft.chars().map(fold).filter(|it| !is_filler(*it)).collect();
            }
        }
        Ok(Vec::new())
    }

    fn width(&self) -> u16 {
        (11 + 3 * u16::from(self.rules.length())).max(3 * u16::from(self.rules.symbols()))
    }

    fn draw(&mut self, canvas: &mut Canvas, position: Position, pad: &Pad, mut area: Rect) {
        let words = canvas.words;
        if position.is_live {
            let marks = notes(pad, self.rules, area.width);
            let (rest, field) = split_off(area, 1);
            let (rest, above) = split_off(rest, marks.len() as u16);
            canvas.lines(marks, above);
            let blanks = usize::from(self.rules.length()).saturating_sub(pad.draft.chars().count());
            let typed: String = pad.draft.chars().flat_map(|it| [it, ' ']).collect();
            match self.takes_notes {
                true => canvas.put(Span::styled(words.say("race.notes"), WARM), field),
                false => canvas.field(&typed, &"_ ".repeat(blanks), field),
            }
            area = rest;
        }
        let mut rows = self.rows(words, position, pad, area.width);
        let hidden = rows.len().saturating_sub(area.height.into());
        self.scroll = self.scroll.min(hidden);
        canvas.lines(rows.split_off(hidden - self.scroll), area);
    }

    fn read(&self, line: &str, _: Position, words: Words) -> Moves {
        match self.rules.parse(line) {
            Ok(code) => Ok(vec![code.to_string()]),
            Err(cause) => Err(words.refusal(&cause.into(), Some(self.rules))),
        }
    }

    fn tell(&self, words: Words, position: Position, known: usize) -> Vec<String> {
        let told = (1..).zip(guesses(position.board)).skip(known).map(|(turn, guess)| {
            let scored = format!("{} {}", guess.code, words.feedback(guess.clue().feedback));
            words.label(&words.fill("turn.number", &[("turn", &turn)]), scored)
        });
        told.collect()
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[("/note 0123", "notes.tip")]
    }

    fn obey(&self, name: &str, rest: &str, pad: &mut Pad, words: Words) -> Option<Vec<String>> {
        (name == "NOTE").then(|| {
            rest.chars().for_each(|symbol| pad.note(symbol, self.rules));
            pad.in_words(self.rules, words)
        })
    }

    fn has_review(&self) -> bool {
        true
    }

    fn report(&self, words: Words, review: &Value, lane: &LaneView) -> Option<Report> {
        let review = Review::deserialize(review).ok()?;
        let guesses: Vec<_> = review.guesses.iter().collect();
        words.report_on(words.say("player.you"), lane.hints.unwrap_or(0), &guesses)
    }
}
