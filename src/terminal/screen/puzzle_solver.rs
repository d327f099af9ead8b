//! A puzzle's solver page: type one, see its solutions, and step through them.

use ratatui::text::Line;

use crate::terminal::net::if_any;
use crate::terminal::screen::step::Step;
use crate::terminal::ui::{BAD, Canvas, Key, PLAIN, Solve, Walker, inset, split_off, wrap};
use crate::terminal::{Game, RaceMode, Words};

pub struct PuzzleSolver {
    game: Game,
    solve: Solve,
    typed: String,
    refusal: Option<String>,
    /// None while the puzzle is being typed.
    walker: Option<Walker>,
}

impl PuzzleSolver {
    pub fn new(game: Game, solve: Solve) -> Self {
        Self { game, solve, typed: String::new(), refusal: None, walker: None }
    }

    pub async fn advance(&mut self) {
        if_any(self.walker.as_mut().map(Walker::advance)).await;
        self.refusal = self.walker.as_ref().and_then(Walker::refusal).cloned();
        self.walker.take_if(|_| self.refusal.is_some());
    }

    pub fn press(&mut self, key: &Key, words: Words) -> Step {
        self.refusal = None;
        let puzzle = self.puzzle();
        match (key.folded(), &mut self.walker) {
            (Key::Esc, None) => return Step::Menu,
            (Key::Enter, None) => {
                if self.typed.trim().is_empty() {
                    self.typed = self.text("example", words);
                }
                let (solve, typed) = (self.solve, self.typed.clone());
                self.walker = Some(Walker::start(Box::new(move |it| solve(&typed, it)), words));
            }
            (_, None) => key.edit(&mut self.typed),
            (Key::Esc, Some(_)) => self.walker = None,
            (Key::Char('N'), Some(_)) => *self = Self::new(self.game, self.solve),
            (Key::Char('T'), _) if let Some(it) = puzzle => {
                return Step::RaceOn(it, RaceMode::Practice);
            }
            (Key::Char('R'), _) if let Some(it) = puzzle => {
                return Step::RaceOn(it, RaceMode::Party);
            }
            (_, Some(walker)) => walker.press(key),
        }
        Step::Stay
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let words = canvas.words;
        let title = format!("{} · {}", words.game(self.game.name), words.say("mode.solver.short"));
        let area = canvas.page(&title, "", &self.keys());
        if let Some(walker) = &mut self.walker {
            return walker.draw(canvas, area);
        }
        let (area, field) = split_off(inset(area), 1);
        let mut lines = vec![Line::default()];
        let mut say = |text: &str, style| {
            lines.extend(wrap(text, style, area.width).into_iter().chain([Line::default()]));
        };
        say(&self.text("solver", words), PLAIN);
        self.refusal.iter().for_each(|refusal| say(refusal, BAD.bold()));
        // The field shows only its end.
        if self.typed.len() + 3 > field.width.into() {
            say(&self.typed, PLAIN.bold());
        }
        canvas.lines(lines, area);
        let example = if self.typed.is_empty() { self.text("example", words) } else { "".into() };
        canvas.field(&self.typed, &example, field);
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        let Some(walker) = &self.walker else {
            return vec![(Key::Enter, "walk.solve"), (Key::Esc, "action.menu")];
        };
        let mut keys = walker.keys();
        if self.puzzle().is_some() {
            keys.extend([(Key::Char('T'), "dare.play"), (Key::Char('R'), "race.with.friends.go")]);
        }
        keys.extend([(Key::Char('N'), "rematch.puzzle"), (Key::Esc, "action.change")]);
        keys
    }

    fn puzzle(&self) -> Option<String> {
        self.walker.as_ref()?.walk()?.puzzle()
    }

    fn text(&self, part: &str, words: Words) -> String {
        words.say(&format!("game.{}.{part}", self.game.name))
    }
}
