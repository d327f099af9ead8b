//! Text measured in a terminal's columns, of which a Chinese character takes two.

use ratatui::style::Style;
use ratatui::text::Line;
use unicode_linebreak::linebreaks;
use unicode_width::UnicodeWidthStr;

use super::{PLAIN, WARM};

/// Breaks between words, and between Chinese or Japanese characters.
pub fn wrap(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let (mut lines, mut start, mut last) = (Vec::new(), 0, 0);
    for (end, _) in linebreaks(text).filter(|(at, _)| !is_within_word(text, *at)) {
        if text[start..end].trim_end().width() > width.into() && last > start {
            lines.push(&text[start..last]);
            start = last;
        }
        last = end;
    }
    lines.push(&text[start..]);
    let pieces = lines.into_iter().flat_map(|line| chop(line.trim_end(), width.into()));
    pieces.map(|piece| Line::styled(piece.to_owned(), style)).collect()
}

/// Each text wrapped in its style, with an empty line between them.
pub fn paragraphs(
    texts: impl IntoIterator<Item = (String, Style)>,
    width: u16,
) -> Vec<Line<'static>> {
    let wrapped = texts.into_iter().map(|(text, style)| wrap(&text, style, width));
    wrapped.collect::<Vec<_>>().join(&Line::default())
}

/// Each sentence, with the command that it leads to on a line of its own.
pub fn commands(advice: Vec<(String, String)>, width: u16) -> Vec<Line<'static>> {
    let styled = advice.into_iter().flat_map(|(why, command)| [(why, WARM), (command, PLAIN)]);
    styled.flat_map(|(text, style)| wrap(&text, style, width)).collect()
}

/// Unicode allows a break inside a flag, a path or a Korean word.
fn is_within_word(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let is_hangul = |c| ('가'..='힣').contains(&c);
    let is_joined = before.ends_with(['-', '/'])
        || before.ends_with(is_hangul)
        || after.starts_with(is_hangul) && !before.ends_with(char::is_whitespace);
    is_joined && !after.is_empty()
}

/// For a word that is longer than a line, as a link can be.
fn chop(mut text: &str, width: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while text.width() > width.max(2) {
        let piece = head(text, width.max(2));
        pieces.push(piece);
        text = &text[piece.len().max(text.ceil_char_boundary(1))..];
    }
    pieces.push(text);
    pieces
}

fn head(text: &str, width: usize) -> &str {
    let heads = text.char_indices().map(|(at, _)| &text[..at]).chain([text]);
    heads.take_while(|head| head.width() <= width).last().unwrap_or_default()
}

/// The end of `text`, as much as fits.
pub fn tail(text: &str, width: usize) -> &str {
    let mut tails = text.char_indices().map(|(at, _)| &text[at..]);
    tails.find(|tail| tail.width() <= width).unwrap_or_default()
}

/// Ends in an ellipsis if it does not fit.
pub fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        text.into()
    } else {
        format!("{}…", head(text, width.saturating_sub(1)))
    }
}

/// Clipped or filled to exactly `width`.
pub fn pad(text: &str, width: usize) -> String {
    let text = clip(text, width);
    let gap = width.saturating_sub(text.width());
    text + &" ".repeat(gap)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_characters_but_keep_flags_and_full_stops_attached() {
        let lines = |text, width| {
            wrap(text, Style::new(), width).iter().map(Line::to_string).collect::<Vec<_>>()
        };
        assert_eq!(lines("use another --name", 15), ["use another", "--name"]);
        assert_eq!(lines("輪到你了。", 8), ["輪到你", "了。"]);
        assert_eq!(lines("다시 Enter를 누르세요", 10), ["다시", "Enter를", "누르세요"]);
        assert_eq!(lines("http://example", 8), ["http://e", "xample"]);
    }

    #[test]
    fn a_wide_character_is_never_cut_in_half() {
        assert_eq!((pad("小明同學", 6).as_str(), tail("小明同學", 5)), ("小明… ", "同學"));
    }
}
