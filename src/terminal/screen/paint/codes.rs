//! Codes and their answers.

use ratatui::style::Style;
use ratatui::text::Span;

use super::{FAINT, GOOD, WARM};
use crate::rules::Feedback;
use crate::terminal::Words;

/// Each symbol in the style that `style` gives it, and followed by `gap` spaces.
pub fn spaced(code: &str, gap: usize, style: impl Fn(char) -> Style) -> Vec<Span<'static>> {
    let cell = |symbol| [Span::styled(String::from(symbol), style(symbol)), " ".repeat(gap).into()];
    code.chars().flat_map(cell).collect()
}

/// The feedback in letters, and then as a row of `pegs` pegs.
pub fn answer(words: Words, feedback: Feedback, pegs: usize) -> Vec<Span<'static>> {
    let (a, b) = (usize::from(feedback.a), usize::from(feedback.b));
    let [a_letter, b_letter] = words.letters();
    let lit = |count, style: Style| if count > 0 { style.bold() } else { FAINT };
    let mut spans = vec![
        Span::styled(format!("{a}{a_letter}"), lit(a, GOOD)),
        Span::styled(format!("{b}{b_letter}"), lit(b, WARM)),
        "  ".into(),
    ];
    spans.extend((0..pegs).map(|peg| match peg {
        _ if peg < a => Span::styled("●", GOOD),
        _ if peg < a + b => Span::styled("○", WARM),
        _ => Span::styled("·", FAINT),
    }));
    spans
}
