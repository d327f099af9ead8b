//! Symbols three lines tall.

use ratatui::style::Style;
use ratatui::text::Line;

const SYMBOLS: &str = "0123456789ABCDEF?_";
const FONT: [&str; 3] = [
    "╭─╮╶╮ ╭─╮╭─╮╷ ╷┌─╴╭─╴╶─┐╭─╮╭─╮╭─╮┬─╮╭─╴┬─╮┌─╴┌─╴╭─╮   ",
    "│ │ │ ╭─╯ ─┤╰─┤└─╮├─╮  │├─┤╰─┤├─┤├─┤│  │ │├─ ├─  ╭╯   ",
    "╰─╯╶┴╴└─╴╰─╯  ╵╰─╯╰─╯  ╵╰─╯╶─╯╵ ╵┴─╯╰─╴┴─╯└─╴╵   · ───",
];

/// `text` with its symbols as far apart as `width` allows. Any other character becomes `?`.
pub fn big(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let gap = " ".repeat((usize::from(width) / text.chars().count().max(1)).clamp(3, 5) - 3);
    let slice = |row: &str, symbol| -> String {
        let at = SYMBOLS.find(symbol).or(SYMBOLS.find('?')).unwrap_or_default();
        row.chars().skip(3 * at).take(3).collect()
    };
    let row = |row| text.chars().map(|symbol| slice(row, symbol)).collect::<Vec<_>>().join(&gap);
    FONT.into_iter().map(|it| Line::styled(row(it), style).centered()).collect()
}
