//! Splits lines, as people and spreadsheets write them, into hands or boards. Each game then reads
//! its own cells. A cell that has no place in a puzzle is an error, and is never dropped.

use std::fmt::Display;
use std::ops::RangeInclusive;

use csv_core::ReadRecordResult;

use super::batch::{Found, Reader};
use crate::rules::typing::{fold, is_invisible, starts_comment};

/// What may stand between fields in place of a comma.
const SEPARATORS: [char; 3] = [';', '\t', '、'];
/// What parts the cells of one field, beside spaces.
const PUNCTUATION: &str = ",[](){}|│\"'“”";

pub enum Shape {
    /// One line.
    Hand,
    /// One line, or a line for each row, with so many cells along a side.
    Board(RangeInclusive<usize>),
}

pub struct Puzzles<F> {
    shape: Shape,
    parse: F,
    csv: csv_core::Reader,
    /// The rows of the board that is being read, each with its line.
    rows: Vec<(usize, Vec<String>)>,
    /// A number alone, and its line. It may prove to be a count, or the size of a board below it.
    heading: Option<(usize, String)>,
    has_found: bool,
}

impl<P, E: Display, F: Fn(&str) -> Result<P, E>> Puzzles<F> {
    pub fn new(shape: Shape, parse: F) -> Self {
        let csv = csv_core::Reader::new();
        Self { shape, parse, csv, rows: Vec::new(), heading: None, has_found: false }
    }

    fn parse(&self, cells: &[String]) -> Result<P, String> {
        (self.parse)(&cells.join(" ")).map_err(|cause| cause.to_string())
    }

    /// The words of each field.
    fn fields(&mut self, line: &str) -> Result<Vec<Vec<String>>, String> {
        // CSV has no space before a quote, but people type one.
        let line = line.replace(SEPARATORS, ",").replace(", \"", ",\"") + "\n";
        let (mut bytes, mut ends) = (vec![0; line.len()], vec![0; line.len()]);
        self.csv.reset();
        let (result, _, _, count) = self.csv.read_record(line.as_bytes(), &mut bytes, &mut ends);
        if result != ReadRecordResult::Record && line != "\n" {
            return Err("a quote is not closed".into());
        }
        let mut start = 0;
        let words = |&end: &usize| {
            let field = String::from_utf8_lossy(&bytes[std::mem::replace(&mut start, end)..end]);
            let words = field.split(|it: char| it.is_whitespace() || PUNCTUATION.contains(it));
            words.filter(|word| !word.is_empty()).map(String::from).collect()
        };
        Ok(ends[..count].iter().map(words).collect())
    }

    /// A line's cells, without the number that it has in a list. None for an empty line.
    fn cells(&mut self, line: &str) -> Result<Vec<String>, String> {
        let line = without_list_number(line);
        // The comma after a row of JSON starts no field.
        let mut fields = self.fields(line.trim_end().strip_suffix("],").unwrap_or(line))?;
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        let has_field_of_several = fields.iter().any(|field| field.len() > 1);
        let is_board = matches!(self.shape, Shape::Board(_));
        let is_padded = is_board && filled < fields.len() && self.parse(&fields.concat()).is_ok();
        if has_field_of_several || is_padded || filled == 0 || fields.len() <= 2 {
            // These empty fields are only indentation or padding.
            fields.retain(|field| !field.is_empty());
        }
        if let [first, puzzle] = &fields[..]
            && is_number(first)
            && (puzzle.len() >= 4 || matches!(&puzzle[..], [word] if word.len() >= 4))
        {
            return Ok(puzzle.clone());
        }
        let is_whole = |count: usize| match &self.shape {
            Shape::Hand => count <= 4,
            Shape::Board(sides) => sides.clone().any(|side| [side, side * side].contains(&count)),
        };
        while !is_whole(fields.len()) && fields.pop_if(|last| last.is_empty()).is_some() {}

        for field in &mut fields {
            match (&self.shape, &field[..]) {
                (Shape::Hand, []) => return Err("a field is empty, where a card should be".into()),
                (Shape::Hand, [alone]) if has_field_of_several => {
                    return Err(format!(
                        "{alone:.20} stands apart; give each card a field, or none"
                    ));
                }
                (Shape::Board(_), []) => field.push("0".into()),
                _ => {}
            }
        }
        Ok(fields.concat())
    }

    fn is_row(&self, cells: &[String]) -> bool {
        let words = cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count();
        matches!(&self.shape, Shape::Board(sides) if sides.contains(&cells.len())) && words <= 1
    }

    fn add_row(&mut self, number: usize, cells: Vec<String>, found: &mut Vec<Found<P>>) {
        let side = cells.len();
        if self.rows.first().is_some_and(|(_, first)| first.len() != side) {
            self.end(found);
        }
        (self.heading, self.has_found) = (None, true);
        self.rows.push((number, cells));
        if self.rows.len() == side {
            let (lines, rows): (Vec<_>, Vec<_>) = self.rows.drain(..).unzip();
            found.push((lines[0], self.parse(&rows.concat())));
        }
    }
}

impl<P, E: Display, F: Fn(&str) -> Result<P, E>> Reader<P> for Puzzles<F> {
    fn line(&mut self, number: usize, text: &str, found: &mut Vec<Found<P>>) {
        let text: String = text.chars().filter(|&typed| !is_invisible(typed)).map(fold).collect();
        if starts_comment(text.trim_start()) || is_border(&text) {
            return;
        }
        let puzzle = match self.cells(&text) {
            Ok(cells) if cells.is_empty() => return self.end(found),
            Ok(cells) => match self.parse(&cells) {
                Err(_) if self.is_row(&cells) => return self.add_row(number, cells, found),
                Err(cause) if is_number(&cells) && cells[0].len() <= 4 => {
                    self.end(found);
                    self.heading = Some((number, cause));
                    return;
                }
                puzzle => puzzle,
            },
            Err(cause) => Err(cause),
        };
        // Further down a list, a number alone is a puzzle that went wrong.
        self.heading.take_if(|_| !self.has_found);
        self.end(found);
        self.has_found = true;
        found.push((number, puzzle));
    }

    fn end(&mut self, found: &mut Vec<Found<P>>) {
        let short = self.rows.first().map(|(line, first)| {
            let (side, rows) = (first.len(), self.rows.len());
            let cause = format!("a board {side} wide has {side} rows, and this has {rows}");
            (*line, cause + "; write an empty row with 0s")
        });
        self.rows.clear();
        for (line, cause) in short.into_iter().chain(self.heading.take()) {
            self.has_found = true;
            found.push((line, Err(cause)));
        }
    }
}

/// As in `7)`, `(7)`, `7. ` or `7:`.
fn without_list_number(line: &str) -> &str {
    let start = line.trim_start().trim_start_matches('(');
    let rest = start.trim_start_matches(|it: char| it.is_ascii_digit());
    let after = [")", ". ", ".\t", ":"].iter().find_map(|mark| rest.strip_prefix(mark));
    after
        .filter(|after| rest.len() < start.len() && !after.trim().is_empty())
        .map_or(line, str::trim_start)
}

fn is_number(words: &[String]) -> bool {
    matches!(words, [word] if word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_border(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
        && ["---", "───", "==="].iter().any(|it| line.contains(it))
}
