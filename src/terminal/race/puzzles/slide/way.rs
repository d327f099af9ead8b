//! A board's solution, to step through.

use ratatui::layout::Rect;

use super::{advice, count, tray};
use crate::puzzles::Invalid;
use crate::puzzles::slide::{Board, Budget, Solution};
use crate::terminal::Words;
use crate::terminal::screen::paint::Canvas;
use crate::terminal::screen::walk::{Found, Walk};

pub struct Way {
    start: Board,
    solution: Solution,
    /// How many moves the reader took over it.
    own: Option<usize>,
}

pub fn solve(typed: &str, words: Words) -> Found {
    let board: Board =
        typed.parse().map_err(|cause| words.refusal(&Invalid::from(cause).into(), None))?;
    if !board.is_solvable() {
        return Err(words.say("error.invalid_rules.tiles_unsolvable"));
    }
    Ok(Box::new(Way::of(board, None)))
}

impl Way {
    /// `start` can be solved.
    pub fn of(start: Board, own: Option<usize>) -> Self {
        let none = Solution { moves: Vec::new(), optimal: false };
        Self { start, solution: start.solve(Budget::Standard).unwrap_or(none), own }
    }

    fn board_at(&self, step: usize) -> Board {
        let mut board = self.start;
        for &tile in self.solution.moves.iter().take(step) {
            board.slide(tile).expect("a solution's moves are legal");
        }
        board
    }
}

impl Walk for Way {
    fn summary(&self, words: Words) -> Vec<String> {
        let label = if self.solution.optimal { "slide.shortest" } else { "slide.best_found" };
        let own = self.own.map(|own| count(words, "player.you", own));
        own.into_iter()
            .chain([count(words, label, self.steps()), self.solution.to_string()])
            .collect()
    }

    fn steps(&self) -> usize {
        self.solution.moves.len()
    }

    fn caption(&self, words: Words, step: usize) -> String {
        advice(words, &self.board_at(step - 1), self.solution.moves[step - 1])
    }

    fn width(&self) -> u16 {
        tray::width(self.start.size())
    }

    fn draw(&self, canvas: &mut Canvas, step: usize, area: Rect) {
        let moved = step.checked_sub(1).map(|last| self.solution.moves[last]);
        tray::draw(canvas, &self.board_at(step), moved, area);
    }

    fn puzzle(&self) -> Option<String> {
        (self.steps() > 0).then(|| self.start.to_string())
    }
}
