//! How to play, over the page from which it was asked.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::step::{Step, Topic};
use crate::rules::{Code, Notation};
use crate::terminal::room::AnyRoom;
use crate::terminal::ui::{
    Canvas, Key, NEAR, PLAIN, Scroll, answer, cycle, inset, pad, paragraphs, spaced, wrap,
};
use crate::terminal::words::{Format, Lesson};
use crate::terminal::{Options, Words};

pub struct Help {
    topic: Topic,
    scroll: Scroll,
}

impl Help {
    pub fn new(topic: Topic) -> Self {
        Self { topic, scroll: Scroll::default() }
    }

    pub fn press(&mut self, key: &Key, options: &mut Options) -> Step {
        let words = &mut options.words;
        match key.folded() {
            Key::Esc | Key::Char('?') => return Step::Back,
            Key::Char('Q') => return Step::Quit,
            Key::Char('N') => words.notation = cycle(&Notation::ALL, words.notation, 1),
            Key::Char('L') => *words = words.translated(1),
            Key::Char('B') => options.toggle_bell(),
            Key::Vertical(by) => self.scroll.by(by),
            _ => {}
        }
        Step::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, options: &Options) {
        let keys = [
            (Key::Char('N'), "notation.title"),
            (Key::Char('L'), "settings.language"),
            (Key::Char('B'), if options.has_bell { "bell.mute" } else { "bell.unmute" }),
            (Key::UP_DOWN, "action.scroll"),
            (Key::Esc, "action.back"),
        ];
        let (words, width) = (canvas.words, inset(canvas.area).width);
        let spaced =
            |texts: Vec<String>| paragraphs(texts.into_iter().map(|it| (it, PLAIN)), width);
        let (title, lines) = match &self.topic {
            Topic::Codes(lesson) => {
                (words.preset(lesson.rules), Self::codes(*lesson, words, width))
            }
            Topic::Puzzle(puzzle) => (puzzle.terms(words), spaced(puzzle.lesson(words))),
            Topic::Race(race) => {
                let texts = [race.lesson(words), vec![words.say("race.help.marks")]].concat();
                (race.terms(words), spaced(texts))
            }
        };
        let area = canvas.page(&title, "", &keys);
        canvas.reading(lines, &self.scroll, area);
    }

    fn codes(lesson: Lesson, words: Words, width: u16) -> Vec<Line<'static>> {
        let paragraph = |texts: &[String]| -> Vec<_> {
            texts.iter().flat_map(|text| wrap(text, PLAIN, width)).collect()
        };
        let [secret, guess] = lesson.example();
        let row = |key, code: Code| {
            let mut line = Line::from(format!("  {}", pad(&words.say(key), 8)).dim());
            let gap = if code.symbols().len() > 5 { 1 } else { 2 };
            line.extend(spaced(&code.to_string(), gap, |_| PLAIN.bold()));
            line
        };
        let mut scored = row("how.example.guess", guess);
        scored.extend(answer(words, guess.score(secret), guess.symbols().len()));
        let mut example = vec![row("how.example.secret", secret), scored];
        example.extend(paragraph(&[Lesson::reasons(words, [secret, guess])]));
        let keys = match lesson.format {
            Format::Solver => vec![words.say("help.keys.solver")],
            Format::Duel { .. } | Format::Together => {
                ["help.keys", "help.leaving", "notes.tip"].map(|it| words.say(it)).into()
            }
            _ => vec![words.say("help.keys"), words.say("notes.tip")],
        };
        let parts = [
            [
                wrap(&words.say("how.title"), NEAR.bold(), width),
                paragraph(&lesson.paragraphs(words)),
            ]
            .concat(),
            paragraph(&words.legend()),
            example,
            paragraph(&keys),
        ];
        parts.join(&Line::default())
    }
}
