//! The computer guesses, and the player answers.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tokio::task::{JoinHandle, spawn_blocking};

use super::step::{Step, Topic};
use crate::protocol::Error;
use crate::rules::{Clue, Code, Feedback, FeedbackError, Rules};
use crate::solver::{Advice, Contradiction, advise};
use crate::terminal::Words;
use crate::terminal::net::if_any;
use crate::terminal::ui::{
    BAD, Canvas, FAINT, FAR, GOOD, Key, NEAR, PLAIN, answer, big, card, spaced, split_off, window,
    wrap,
};
use crate::terminal::words::{Format, Lesson};

const EXAMPLE: Feedback = Feedback { a: 1, b: 2 };

pub struct CodesSolver {
    rules: Rules,
    clues: Vec<Clue>,
    thought: Thought,
    /// The clue that is being corrected, or one past the last for the next answer.
    chosen: usize,
    typed: String,
    refusal: Option<String>,
    /// What is typed is the secret.
    is_confessing: bool,
    /// To show which answers were wrong. The solver is never told.
    secret: Option<Code>,
}

enum Thought {
    Pending(JoinHandle<Result<Advice, Contradiction>>),
    Advice(Advice),
    Clash(Vec<usize>),
}

impl Thought {
    fn about(rules: Rules, clues: Vec<Clue>) -> Self {
        Self::Pending(spawn_blocking(move || advise(rules, &clues)))
    }
}

impl CodesSolver {
    pub fn new(rules: Rules) -> Self {
        let thought = Thought::about(rules, Vec::new());
        Self {
            rules,
            clues: Vec::new(),
            thought,
            chosen: 0,
            typed: String::new(),
            refusal: None,
            is_confessing: false,
            secret: None,
        }
    }

    pub async fn advance(&mut self) {
        let pending =
            if let Thought::Pending(task) = &mut self.thought { Some(task) } else { None };
        self.thought = match if_any(pending).await.expect("the solver does not panic") {
            Ok(advice) => Thought::Advice(advice),
            Err(Contradiction { conflict, .. }) => {
                self.chosen = self.first_wrong().or(conflict.last().copied()).unwrap_or(0);
                Thought::Clash(conflict)
            }
        };
    }

    pub fn press(&mut self, key: &Key, words: Words) -> Step {
        self.refusal = None;
        match key.folded() {
            Key::Esc | Key::Tab if self.is_confessing => self.confess(false),
            Key::Enter if self.is_confessing => self.compare(words),
            Key::Tab if self.is_stuck() => self.confess(true),
            Key::Esc => return Step::Menu,
            Key::Char('?') => {
                return Step::Help(Topic::Codes(Lesson {
                    rules: self.rules,
                    format: Format::Solver,
                }));
            }
            Key::Vertical(by) => {
                self.chosen = self.chosen.saturating_add_signed(by).min(self.clues.len());
            }
            Key::Enter if let Some(code) = self.asked() => match self.reading(words) {
                Ok(feedback) => self.learn(Clue { code, feedback }),
                Err(refusal) => self.refusal = Some(refusal),
            },
            // Not Enter, which pressed twice would wipe the game that it had just ended.
            Key::Char('R') if self.is_done() => *self = Self::new(self.rules),
            _ => key.edit(&mut self.typed),
        }
        Step::Stay
    }

    fn confess(&mut self, is_confessing: bool) {
        (self.is_confessing, self.typed) = (is_confessing, String::new());
    }

    fn compare(&mut self, words: Words) {
        match self.rules.parse(&self.typed) {
            Ok(secret) => {
                self.secret = Some(secret);
                self.confess(false);
                self.chosen = self.first_wrong().unwrap_or(self.clues.len());
                self.refusal = self.first_wrong().is_none().then(|| words.say("solver.all_right"));
            }
            Err(cause) => self.refusal = Some(words.refusal(&Error::from(cause), Some(self.rules))),
        }
    }

    /// What the answer at `at` should have been, if the secret is known and it was another.
    fn truth(&self, at: usize) -> Option<Feedback> {
        let clue = self.clues.get(at)?;
        Some(clue.code.score(self.secret?)).filter(|truth| *truth != clue.feedback)
    }

    fn first_wrong(&self) -> Option<usize> {
        (0..self.clues.len()).find(|&at| self.truth(at).is_some())
    }

    fn is_stuck(&self) -> bool {
        matches!(self.thought, Thought::Clash(_) | Thought::Advice(Advice { gave_up: true, .. }))
    }

    fn is_done(&self) -> bool {
        self.solution().is_some() && self.asked().is_none()
    }

    fn learn(&mut self, clue: Clue) {
        match self.clues.get_mut(self.chosen) {
            Some(corrected) => *corrected = clue,
            None => self.clues.push(clue),
        }
        (self.chosen, self.typed) = (self.first_wrong().unwrap_or(self.clues.len()), String::new());
        self.thought = Thought::about(self.rules, self.clues.clone());
    }

    fn reading(&self, words: Words) -> Result<Feedback, String> {
        let read = words.notation.read(&self.typed);
        read.and_then(|it| self.rules.check_feedback(it).map(|()| it)).map_err(
            |cause| match cause {
                FeedbackError::Impossible { feedback, .. } => words
                    .fill("error.feedback.impossible", &[("feedback", &words.feedback(feedback))]),
                FeedbackError::MixedNotation => words.say("error.feedback.mixed"),
                FeedbackError::Unreadable => how_to_answer(words),
            },
        )
    }

    /// The index of the clue that found the secret, once all the others agree with it.
    fn solution(&self) -> Option<usize> {
        self.clues
            .iter()
            .position(Clue::solves)
            .filter(|_| matches!(self.thought, Thought::Advice(_)))
    }

    /// The code that awaits an answer.
    fn asked(&self) -> Option<Code> {
        match (self.clues.get(self.chosen), &self.thought) {
            (Some(clue), _) => Some(clue.code),
            (None, Thought::Advice(advice)) if self.solution().is_none() => Some(advice.guess),
            _ => None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let words = canvas.words;
        let body = canvas.page(&words.rules(self.rules), "", &self.keys());
        let (body, notice) = split_off(body, if body.height < 16 { 3 } else { 2 });
        let (body, entry) = split_off(body, 3);
        let [left, right] = body.layout(&Layout::horizontal([Fill(4), Fill(5)]));
        self.draw_question(canvas, left);
        self.draw_clues(canvas, right);

        let title = match self.clues.get(self.chosen) {
            _ if self.is_confessing => words.say("secret.yours"),
            Some(clue) => {
                let (turn, was) = (self.chosen + 1, words.feedback(clue.feedback));
                words.fill(
                    "solver.correcting",
                    &[("turn", &turn), ("code", &clue.code), ("feedback", &was)],
                )
            }
            None => words.say("solver.answer"),
        };
        let entry = canvas.within(card(&title, NEAR, !self.is_done(), entry.width), entry);
        canvas.field(&self.typed, "", entry);
        let (text, style) = self.notice(words);
        canvas.notice(&text, style, notice);
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        if self.is_confessing {
            return vec![(Key::Enter, "solver.compare"), (Key::Esc, "action.cancel")];
        }
        let mut keys = vec![
            if self.is_done() {
                (Key::Char('R'), "solver.restart")
            } else {
                (Key::Enter, "solver.send")
            },
            (Key::UP_DOWN, "solver.correct"),
        ];
        keys.extend(self.is_stuck().then_some((Key::Tab, "solver.confess")));
        keys.extend([(Key::Char('?'), "action.help"), (Key::Esc, "action.menu")]);
        keys
    }

    fn notice(&self, words: Words) -> (String, Style) {
        match (&self.refusal, self.reading(words)) {
            (Some(refusal), _) => (refusal.clone(), BAD.bold()),
            _ if self.is_done() => (String::new(), PLAIN),
            _ if self.is_confessing => (words.say("solver.confess.about"), FAINT),
            (None, Ok(feedback)) => {
                (words.fill("solver.read_as", &[("feedback", &words.feedback(feedback))]), GOOD)
            }
            _ if let Some((secret, truth)) = self.secret.zip(self.truth(self.chosen)) => {
                let truth = words.feedback(truth);
                (words.fill("solver.truth", &[("code", &secret), ("feedback", &truth)]), BAD.bold())
            }
            _ if self.is_stuck() => (words.say("solver.stuck"), PLAIN),
            (None, Err(_)) => {
                let [a, b] = words.legend();
                (format!("{} {a} {b}", how_to_answer(words)), FAINT)
            }
        }
    }

    fn draw_question(&self, canvas: &mut Canvas, area: Rect) {
        let words = canvas.words;
        let area = canvas.within(card(&words.say("mode.solver"), FAR, false, area.width), area);
        let solved = self.solution().map(|at| (self.clues[at].code, at + 1));
        let (remark, style) = match (&self.thought, solved) {
            (_, Some((code, turn))) => {
                (words.fill("solver.solved", &[("code", &code), ("turn", &turn)]), GOOD.bold())
            }
            _ if self.clues.is_empty() => {
                (words.fill("solver.opening", &[("rules", &words.rules(self.rules))]), PLAIN)
            }
            (Thought::Pending(_), _) => ("…".into(), FAINT),
            (Thought::Clash(clues), _) => {
                let key = match clues.len() {
                    1 => "solver.conflict.single",
                    2 => "solver.conflict.two",
                    _ => "solver.conflict.several",
                };
                (words.say(key), BAD.bold())
            }
            (Thought::Advice(advice), _) if advice.gave_up => (words.say("solver.gave_up"), BAD),
            (Thought::Advice(advice), _) => {
                let count = words.count(advice.remaining, advice.exact);
                (words.fill("solver.remaining", &[("count", &count)]), PLAIN)
            }
        };
        let code = self.asked().or(solved.map(|(code, _)| code));
        let code = code.map_or("?".repeat(self.rules.length().into()), |code| code.to_string());
        let remark = wrap(&remark, style, area.width);
        let is_roomy = usize::from(area.height) >= remark.len() + 4
            && usize::from(area.width) >= 3 * code.len();
        let code = match is_roomy {
            true => [big(&code, FAR.bold(), area.width), vec![Line::default()]].concat(),
            false => vec![Line::styled(code, FAR.bold())],
        };
        // Before the first answer there is a secret to choose, so the rules come first.
        let lines = match self.clues.is_empty() {
            true => [remark, vec![Line::default(); usize::from(is_roomy)], code].concat(),
            false => [code, remark].concat(),
        };
        canvas.middle(lines, area);
    }

    fn draw_clues(&self, canvas: &mut Canvas, area: Rect) {
        let words = canvas.words;
        let area = canvas.within(card(&words.say("solver.clues"), NEAR, false, area.width), area);
        let is_wide = area.width >= 20 + 2 * u16::from(self.rules.length());
        let row = |at: usize, code: Code| {
            let mark = if at == self.chosen { '›' } else { ' ' };
            let mut line = Line::from(Span::styled(format!("{mark}{:>2} ", at + 1), NEAR));
            line.extend(spaced(&format!("{code} "), usize::from(is_wide), |_| PLAIN.bold()));
            line
        };
        let mut lines = Vec::new();
        for (at, clue) in self.clues.iter().enumerate() {
            let mut line = row(at, clue.code);
            line.extend(answer(words, clue.feedback, 0));
            let is_suspect = matches!(&self.thought, Thought::Clash(clues) if clues.contains(&at));
            let remark = match self.truth(at) {
                Some(truth) => format!("→ {}", words.feedback(truth)),
                None if is_suspect && self.secret.is_none() => words.say("solver.suspect"),
                None => String::new(),
            };
            line.push_span(Span::styled(remark, BAD.bold()));
            lines.push(line);
        }
        let next = self.asked().filter(|_| self.chosen == self.clues.len());
        lines.extend(next.map(|code| row(self.chosen, code)));
        canvas.lines(window(lines, self.chosen, area), area);
    }
}

fn how_to_answer(words: Words) -> String {
    words.fill("error.feedback.unreadable", &[("example", &words.feedback(EXAMPLE))])
}
