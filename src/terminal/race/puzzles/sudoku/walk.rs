//! The solver page.

use ratatui::layout::Rect;

use super::paint;
use crate::puzzles::sudoku::game::{Board, MOST_GUESSES, puzzle_in};
use crate::puzzles::sudoku::{Cell, Grid, Rating, Solutions, Step, Steps};
use crate::terminal::Words;
use crate::terminal::screen::paint::Canvas;
use crate::terminal::screen::walk::{Found, Walk};

struct Solved {
    puzzle: Grid,
    solutions: Option<Solutions>,
    steps: Vec<Step>,
    rating: Option<Rating>,
}

pub fn solve(text: &str, words: Words) -> Found {
    let puzzle = puzzle_in(text).map_err(|cause| words.refusal(&cause.into(), None))?;
    let solutions = puzzle.solve_within(MOST_GUESSES);
    let solution = solutions.and_then(Solutions::unique);
    let steps: Vec<_> = solution.into_iter().flat_map(|it| Steps::new(&puzzle, it)).collect();
    let rating = solution.map(|_| Rating::of(&puzzle, &steps));
    Ok(Box::new(Solved { puzzle, solutions, steps, rating }))
}

impl Walk for Solved {
    fn summary(&self, words: Words) -> Vec<String> {
        let verdict = words.sudoku_verdict(&self.puzzle, self.solutions);
        let rating = self.rating.map(|rating| words.sudoku_rating(rating));
        [verdict].into_iter().chain(rating).collect()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn caption(&self, words: Words, step: usize) -> String {
        words.sudoku_step(&self.steps[step - 1])
    }

    fn width(&self) -> u16 {
        paint::WIDTH - 9
    }

    fn draw(&self, canvas: &mut Canvas, step: usize, area: Rect) {
        let (mut board, taken) =
            (Board { puzzle: self.puzzle, grid: self.puzzle }, &self.steps[..step]);
        for placed in taken.iter().filter_map(|step| step.places) {
            board.grid.set(placed.cell, Some(placed.digit));
        }
        let focus = taken.last().map_or(Cell::FIRST, |step| step.marks[0].cell);
        paint::grid(canvas, area, focus, |cell| {
            let face = paint::plain(&board, cell, &[]);
            taken.last().into_iter().fold(face, |face, step| paint::in_step(step, cell, face))
        });
    }

    fn puzzle(&self) -> Option<String> {
        (!self.steps.is_empty()).then(|| self.puzzle.to_string())
    }
}
