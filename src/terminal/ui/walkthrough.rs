//! A solution that is stepped through, on a solver page or after a race.

use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Instant, sleep_until};

use super::{BAD, Canvas, Key, NEAR, PLAIN, Scroll, card, inset, offered, wrap};
use crate::terminal::Words;
use crate::terminal::net::if_any;

/// Between steps, while they play by themselves.
const PACE: Duration = Duration::from_millis(400);
const NARROWEST_TEXT: u16 = 16;

/// A puzzle and what the solver found. Step 0 is the puzzle itself.
pub trait Walkthrough: Send {
    /// The verdict, and any list of solutions.
    fn summary(&self, words: Words) -> Vec<String>;
    /// The number of the last step.
    fn steps(&self) -> usize;
    /// What is done at a step, from 1.
    fn caption(&self, words: Words, step: usize) -> String;
    fn width(&self) -> u16;
    fn draw(&self, canvas: &mut Canvas, step: usize, area: Rect);

    /// All of it, for line mode.
    fn in_lines(&self, words: Words) -> Vec<String> {
        let steps = (1..=self.steps()).map(|step| format!("{step}. {}", self.caption(words, step)));
        self.summary(words).into_iter().chain(steps).collect()
    }

    /// The puzzle as `create_race` takes it, if it can be raced on.
    fn puzzle(&self) -> Option<String> {
        None
    }
}

/// A walkthrough, or why the puzzle cannot be read.
pub type Found = Result<Box<dyn Walkthrough>, String>;
/// Reads a puzzle as it was typed or pasted. It runs on a thread of its own, and bounds its work.
pub type Solve = fn(&str, Words) -> Found;
/// The same, for a puzzle that is known already.
pub type Search = Box<dyn FnOnce(Words) -> Found + Send>;

pub struct Stepper {
    search: Option<JoinHandle<Found>>,
    found: Option<Found>,
    step: usize,
    /// When the next step is due, while they play by themselves.
    next: Option<Instant>,
    scroll: Scroll,
}

impl Stepper {
    pub fn start(search: Search, words: Words) -> Self {
        let search = Some(spawn_blocking(move || search(words)));
        Self { search, found: None, step: 0, next: None, scroll: Scroll::default() }
    }

    pub fn walkthrough(&self) -> Option<&dyn Walkthrough> {
        self.found.as_ref()?.as_deref().ok()
    }

    pub fn refusal(&self) -> Option<&String> {
        self.found.as_ref()?.as_ref().err()
    }

    /// Waits for the solver, or for the next step. Cancelling loses nothing.
    pub async fn advance(&mut self) {
        if let Some(search) = &mut self.search {
            self.found = Some(search.await.unwrap_or_else(|cause| Err(cause.to_string())));
            return self.search = None;
        }
        if_any(self.next.map(sleep_until)).await;
        self.step += 1;
        self.next = (self.step < self.steps()).then(|| Instant::now() + PACE);
    }

    pub fn keys(&self) -> Vec<(Key, &'static str)> {
        let play = if self.next.is_some() { "walk.pause" } else { "walk.play" };
        offered([
            (self.steps() > 0, (Key::LEFT_RIGHT, "walk.step")),
            (self.steps() > 0, (Key::Char('P'), play)),
            (self.walkthrough().is_some(), (Key::UP_DOWN, "action.scroll")),
        ])
    }

    pub fn press(&mut self, key: &Key) {
        match key.folded() {
            Key::Vertical(by) => self.scroll.by(by),
            Key::Horizontal(by) => {
                self.step = self.step.saturating_add_signed(by).min(self.steps());
                (self.next, self.scroll) = Default::default();
            }
            Key::Char('P' | ' ') if self.next.take().is_none() && self.steps() > 0 => {
                self.step %= self.steps();
                self.next = Some(Instant::now() + PACE);
            }
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let words = canvas.words;
        let walkthrough = match &self.found {
            Some(Ok(walkthrough)) => walkthrough,
            Some(Err(refusal)) => return canvas.middle(wrap(refusal, BAD, area.width), area),
            None => return canvas.remark(&words.say("walk.busy"), area),
        };
        let width = (walkthrough.width() + 4).min(area.width - NARROWEST_TEXT);
        let [board, side] = area.layout(&Layout::horizontal([Length(width), Fill(1)]));
        let title = words.fill("walk.at", &[("step", &self.step), ("steps", &walkthrough.steps())]);
        let inside = canvas.within(card(&title, NEAR, false, width), board);
        walkthrough.draw(canvas, self.step, inside);

        let width = inset(side).width;
        let mut lines = Vec::new();
        if self.step > 0 {
            lines = wrap(&walkthrough.caption(words, self.step), NEAR.bold(), width);
            lines.push(Line::default());
        }
        lines.extend(walkthrough.summary(words).iter().flat_map(|it| wrap(it, PLAIN, width)));
        canvas.reading(lines, &self.scroll, side);
    }

    fn steps(&self) -> usize {
        self.walkthrough().map_or(0, Walkthrough::steps)
    }
}
