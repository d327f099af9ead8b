//! A puzzle's solver page: type one, see its solutions, and step through them.

use ratatui::layout::Margin;

use super::step::Step;
use crate::terminal::net::if_any;
use crate::terminal::ui::{BAD, Canvas, Key, PLAIN, Solve, Stepper, inset, paragraphs, split_off};
use crate::terminal::{Game, RaceMode, Words};

/// The field has one line, so these signs stand for the line ends and tabs that are pasted into it.
const LINE_END: &str = "⏎";
const TAB: &str = "⇥";

pub struct PuzzleSolver {
    game: Game,
    solve: Solve,
    typed: String,
    refusal: Option<String>,
    /// None while the puzzle is being typed.
    stepper: Option<Stepper>,
}

impl PuzzleSolver {
    pub fn new(game: Game, solve: Solve) -> Self {
        Self { game, solve, typed: String::new(), refusal: None, stepper: None }
    }

    pub async fn advance(&mut self) {
        if_any(self.stepper.as_mut().map(Stepper::advance)).await;
        self.refusal = self.stepper.as_ref().and_then(Stepper::refusal).cloned();
        self.stepper.take_if(|_| self.refusal.is_some());
    }

    pub fn press(&mut self, key: &Key, words: Words) -> Step {
        self.refusal = None;
        let puzzle = self.puzzle();
        match (key.folded(), &mut self.stepper) {
            (Key::Esc, None) => return Step::Menu,
            (Key::Enter, None) => {
                if self.typed.trim().is_empty() {
                    self.typed = self.text("example", words);
                }
                let solve = self.solve;
                let typed = self.typed.replace(LINE_END, "\n").replace(TAB, "\t");
                self.stepper = Some(Stepper::start(Box::new(move |it| solve(&typed, it)), words));
            }
            (Key::Paste(text), None) => {
                // Terminals paste a line end as a carriage return.
                let lines = text.trim_matches(['\r', '\n']).replace("\r\n", "\n");
                let signs = lines.replace(['\r', '\n'], LINE_END).replace('\t', TAB);
                Key::Paste(signs).edit(&mut self.typed);
            }
            (_, None) => key.edit(&mut self.typed),
            (Key::Esc, Some(_)) => self.stepper = None,
            (Key::Char('N'), Some(_)) => *self = Self::new(self.game, self.solve),
            (Key::Char('T'), _) if let Some(it) = puzzle => {
                return Step::RaceOn(it, RaceMode::Practice);
            }
            (Key::Char('R'), _) if let Some(it) = puzzle => {
                return Step::RaceOn(it, RaceMode::Party);
            }
            (_, Some(stepper)) => stepper.press(key),
        }
        Step::Stay
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let words = canvas.words;
        let title = format!("{} · {}", words.game(self.game.name), words.say("mode.solver.short"));
        let area = canvas.page(&title, "", &self.keys());
        if let Some(stepper) = &mut self.stepper {
            return stepper.draw(canvas, area);
        }
        let (area, field) = split_off(inset(area), 1);
        let texts = [
            Some((self.text("solver", words), PLAIN)),
            self.refusal.clone().map(|refusal| (refusal, BAD.bold())),
            // The field shows only its end.
            (self.typed.len() + 3 > field.width.into()).then(|| (self.typed.clone(), PLAIN.bold())),
        ];
        canvas.lines(
            paragraphs(texts.into_iter().flatten(), area.width),
            area.inner(Margin::new(0, 1)),
        );
        let example = if self.typed.is_empty() { self.text("example", words) } else { "".into() };
        canvas.field(&self.typed, &example, field);
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        let Some(stepper) = &self.stepper else {
            return vec![(Key::Enter, "walk.solve"), (Key::Esc, "action.menu")];
        };
        let mut keys = stepper.keys();
        if self.puzzle().is_some() {
            keys.extend([(Key::Char('T'), "dare.play"), (Key::Char('R'), "race.with.friends.go")]);
        }
        keys.extend([(Key::Char('N'), "rematch.puzzle"), (Key::Esc, "action.change")]);
        keys
    }

    fn puzzle(&self) -> Option<String> {
        self.stepper.as_ref()?.walkthrough()?.puzzle()
    }

    fn text(&self, part: &str, words: Words) -> String {
        words.say(&format!("game.{}.{part}", self.game.name))
    }
}

#[tokio::test]
async fn pasted_rows_keep_their_lines_and_their_empty_fields() {
    let game = Game::named("slide").unwrap();
    let mut page = PuzzleSolver::new(game, game.solve.unwrap());
    for key in [Key::Paste("3\r1\t2\t3\r4\t\t6\r7\t5\t8\r".into()), Key::Enter] {
        page.press(&key, Words::default());
    }
    page.advance().await;
    assert_eq!(page.puzzle().as_deref(), Some("1 2 3 4 0 6 7 5 8"));
}
