//! Codes, their answers, and what is noted and said of them.

use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::{FAINT, GOOD, PLAIN, WARM, pad, wrap};
use crate::rules::{Clue, Feedback, Rules};
use crate::terminal::saved::{Mark, Notes};
use crate::terminal::words::{Report, Words, has_pegs};

/// How a row of guesses uses its width.
#[derive(Clone, Copy)]
pub struct Columns {
    length: usize,
    gap: usize,
    pegs: usize,
}

impl Columns {
    pub fn fitting(length: usize, width: u16) -> Self {
        let choices =
            [(2, length), (1, length), (1, 0)].map(|(gap, pegs)| Self { length, gap, pegs });
        let fitting = choices.into_iter().find(|it| it.width() <= width);
        fitting.unwrap_or(Self { length, gap: 0, pegs: 0 })
    }

    /// The turn, the code, the feedback and the pegs.
    pub fn width(self) -> u16 {
        (5 + self.length * (1 + self.gap) + 7 + self.pegs) as u16
    }

    pub fn row(
        self,
        turn: usize,
        sign: char,
        code: &str,
        style: impl Fn(char) -> Style,
    ) -> Line<'static> {
        let mut line = Line::from(Span::styled(
            format!("{turn:>2}{sign} "),
            if sign == '.' { FAINT } else { WARM.bold() },
        ));
        line.push_span(if self.gap > 0 { " " } else { "" });
        line.extend(spaced(code, self.gap, style));
        line.push_span(" ");
        line
    }

    /// The same with its feedback. The code that solves it stands out.
    pub fn scored(
        self,
        words: Words,
        turn: usize,
        sign: char,
        clue: Clue,
        style: impl Fn(char) -> Style,
    ) -> Line<'static> {
        let style = |symbol| if clue.solves() { GOOD.bold() } else { style(symbol) };
        let mut line = self.row(turn, sign, &clue.code.to_string(), style);
        line.extend(answer(words, clue.feedback, self.pegs));
        line
    }
}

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

/// How a symbol looks under the player's notes.
fn marked(mark: Option<Mark>) -> Style {
    match mark {
        None => PLAIN.bold(),
        Some(Mark::Out) => FAINT.crossed_out(),
        Some(Mark::In) => GOOD.bold().underlined(),
    }
}

/// The same in a row of guesses, where a game of pegs gives each symbol a colour.
pub fn guessed(rules: Rules, symbol: char, mark: Option<Mark>) -> Style {
    const PEGS: [Color; 6] = [
        Color::LightMagenta,
        Color::LightRed,
        Color::LightBlue,
        Color::LightGreen,
        Color::LightYellow,
        Color::Gray,
    ];
    match symbol.to_digit(10).filter(|_| has_pegs(rules) && mark != Some(Mark::Out)) {
        Some(peg) => marked(mark).black().bg(PEGS[peg as usize % PEGS.len()]),
        None => marked(mark),
    }
}

/// A symbol in the player's notes, three columns wide.
pub fn noted(symbol: char, mark: Option<Mark>) -> Span<'static> {
    let text = match mark {
        None => format!(" {symbol} "),
        Some(Mark::Out) => format!("-{symbol}-"),
        Some(Mark::In) => format!("({symbol})"),
    };
    Span::styled(text, marked(mark))
}

/// Every symbol in play with its mark, in rows of equal length.
pub fn note_rows(notes: &Notes, rules: Rules, width: u16) -> Vec<Line<'static>> {
    let symbols: Vec<_> = notes.symbols(rules).map(|(symbol, mark)| noted(symbol, mark)).collect();
    let rows = symbols.len().div_ceil(usize::from(width / 3).max(1));
    symbols.chunks(symbols.len().div_ceil(rows)).map(|row| row.to_vec().into()).collect()
}

/// One player's part of a review.
pub fn report(report: Report, style: Style, width: u16) -> Vec<Line<'static>> {
    let mut lines = wrap(&report.heading, style.bold(), width);
    let column = report.rows.iter().map(|row| row.guess.len() + 3).max().unwrap_or(0);
    for row in report.rows {
        let rest = width.saturating_sub(column as u16);
        let mut texts = wrap(&row.facts, PLAIN, rest);
        texts.extend(wrap(&row.remark, FAINT, rest).into_iter().filter(|it| it.width() > 0));
        let heads = [row.guess.as_str()].into_iter().chain(std::iter::repeat(""));
        lines.extend(heads.zip(texts).map(|(head, text)| {
            Line::from(vec![pad(head, column).bold(), Span::styled(text.to_string(), text.style)])
        }));
    }
    lines
}
