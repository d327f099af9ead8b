//! A grid on the screen.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::puzzles::sudoku::game::Board;
use crate::puzzles::sudoku::{Candidate, Cell, Step};
use crate::terminal::screen::paint::{BAD, Canvas, FAINT, GOOD, NEAR, PLAIN, WARM, window};

/// With five columns to a cell.
pub const WIDTH: u16 = 47;
pub const HEIGHT: u16 = 11;

/// What a cell shows, and how.
pub type Face = (String, Style);

/// Paints the grid as widely as `area` allows. In a low one, it keeps `focus` in sight.
pub fn grid(canvas: &mut Canvas, area: Rect, focus: Cell, face: impl Fn(Cell) -> Face) {
    let width = usize::from(area.width.saturating_sub(2) / 9).clamp(1, 5);
    let (mut lines, mut focused) = (Vec::<Line>::new(), 0);
    for cell in Cell::all() {
        if cell.column() == 1 {
            if matches!(cell.row(), 4 | 7) && area.height >= HEIGHT {
                lines.push(Line::styled(vec!["─".repeat(3 * width); 3].join("┼"), FAINT));
            }
            lines.push(Line::default());
        }
        let (mut text, style) = face(cell);
        if text.chars().count() > width {
            // A digit loses its closing bracket, and notes say that there are more.
            let more = (!text.contains(|it: char| it.is_ascii_digit())).then_some('⁺');
            text = text.chars().take(width - more.iter().len()).chain(more).collect();
        }
        let last = lines.len() - 1;
        lines[last].extend(matches!(cell.column(), 4 | 7).then(|| Span::styled("│", FAINT)));
        lines[last].push_span(Span::styled(format!("{text:^width$}"), style));
        focused = if cell == focus { last } else { focused };
    }
    canvas.lines(window(lines, focused, area), area);
}

/// A given, a player's digit, or the marks of an empty cell.
pub fn plain(board: &Board, cell: Cell, marks: &[u8]) -> Face {
    match board.grid.get(cell) {
        Some(digit) if board.puzzle.get(cell).is_some() => (digit.to_string(), PLAIN.bold()),
        Some(digit) => (digit.to_string(), NEAR),
        None if marks.is_empty() => ("·".into(), FAINT),
        None => (small(marks.iter().copied()), PLAIN),
    }
}

/// The same cell with a step drawn over it.
pub fn in_step(step: &Step, cell: Cell, (text, style): Face) -> Face {
    let here = |marks: &[Candidate]| {
        let marks = marks.iter().filter(|mark| mark.cell == cell);
        small(marks.map(|mark| mark.digit))
    };
    let (removed, marked) = (here(&step.removes), here(&step.marks));
    match step.places {
        Some(placed) if placed.cell == cell => {
            (format!("[{}]", placed.digit), GOOD.bold().reversed())
        }
        _ if !removed.is_empty() => (format!("×{removed}"), BAD.bold()),
        _ if !marked.is_empty() => (marked, WARM.bold().reversed()),
        _ if step.houses.iter().any(|house| house.contains(cell)) => (text, pointed(style)),
        _ => (text, style),
    }
}

pub fn pointed(style: Style) -> Style {
    style.patch(WARM).underlined().not_dim()
}

fn small(digits: impl Iterator<Item = u8>) -> String {
    digits.filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.into())).collect()
}
