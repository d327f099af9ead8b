//! Where one clue puzzle ends and the next begins.

use super::read_clues;
use crate::puzzles::Illegal;
use crate::puzzles::reader::{Found, Reader, content, is_header};
use crate::rules::Clue;

/// A puzzle is a line of clues, or a clue on each line. A `;` or an empty line ends it.
pub struct Lists<F> {
    /// Is given one puzzle's clues, as [`read_clues`] takes them.
    parse: F,
    /// The clues so far, and the line of the first.
    open: Option<(usize, String)>,
    has_found: bool,
}

impl<F> Lists<F> {
    pub fn new(parse: F) -> Self {
        Self { parse, open: None, has_found: false }
    }
}

impl<P, F: Fn(&str) -> Result<P, Illegal>> Reader<P> for Lists<F> {
    fn line(&mut self, number: usize, text: &str, found: &mut Vec<Found<P>>) {
        let Some(text) = content(text, self.has_found) else { return };
        if !self.has_found && is_header(&text) {
            return;
        }
        let mut text = text.replace('"', " ");
        if text.matches('=').count() > 1 && text.split(';').all(|it| is_blank(it) || is_part(it)) {
            // A spreadsheet's row, with a clue in each field.
            text = text.replace(';', ",");
        }
        for (index, piece) in text.split(';').enumerate() {
            if index > 0 || !is_part(piece) {
                self.end(found);
            }
            if is_part(piece) {
                self.open.get_or_insert_with(|| (number, String::new())).1.extend([piece, " "]);
            } else if !is_blank(piece) {
                found.push((number, (self.parse)(piece)));
            }
            self.has_found |= !is_blank(piece);
        }
    }

    fn end(&mut self, found: &mut Vec<Found<P>>) {
        found.extend(self.open.take().map(|(number, clues)| (number, (self.parse)(&clues))));
    }
}

fn is_blank(piece: &str) -> bool {
    piece.chars().all(|it| it.is_whitespace() || it == ',')
}

/// One clue, which does not give the code away.
fn is_part(piece: &str) -> bool {
    piece.matches('=').count() == 1
        && !read_clues(piece).is_ok_and(|clues| clues.iter().any(Clue::solves))
}
