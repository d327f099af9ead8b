//! Splits text, as people and spreadsheets write it, into puzzles, for the commands and the solver
//! pages alike. Each game then reads its own cells. A cell that has no place in a puzzle is an
//! error, and is never dropped.

use std::ops::RangeInclusive;

use csv_core::ReadRecordResult;
use serde_json::json;

use super::Illegal;
use crate::rules::typing::{fold, is_invisible, starts_comment};

/// What may stand between fields in place of a comma.
const SEPARATORS: [char; 3] = [';', '\t', '、'];
/// What parts the cells of one field, beside spaces.
const PUNCTUATION: &str = ",[](){}|│\"'“”";
/// What people and programs call a column of row numbers, once [folded](fold).
const NUMBERS_COLUMN: [&str; 16] = [
    "", "#", "ID", "NO", "NO.", "INDEX", "NUMBER", "ROW", "RANK", "序号", "序號", "编号", "編號",
    "番号", "번호", "№",
];

/// A puzzle, or why it cannot be read, with the line on which it begins.
pub type Found<P> = (usize, Result<P, Illegal>);

/// Finds the puzzles in a text, a line at a time.
pub trait Reader<P>: Sized {
    fn line(&mut self, number: usize, text: &str, found: &mut Vec<Found<P>>);

    /// Accounts for a puzzle that has begun, and gets no more lines.
    fn end(&mut self, found: &mut Vec<Found<P>>);

    fn all(mut self, text: &str) -> impl Iterator<Item = Result<P, Illegal>> {
        let mut found = Vec::new();
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            self.line(number, line, &mut found);
        }
        self.end(&mut found);
        found.into_iter().map(|(_, puzzle)| puzzle)
    }
}

pub enum Shape {
    /// One line.
    Hand,
    /// One line, or a line for each row, with so many cells along a side.
    Board(RangeInclusive<usize>),
}

/// Reads hands or boards.
pub struct Puzzles<P> {
    shape: Shape,
    /// Is given the cells with a space between them.
    parse: fn(&str) -> Result<P, Illegal>,
    csv: csv_core::Reader,
    /// The rows of the board that is being read, each with its line.
    rows: Vec<(usize, Vec<String>)>,
    /// A number alone, and its line. It may prove to be a count, or the size of a board below it.
    heading: Option<(usize, Illegal)>,
    /// How many fields a row has, in a table whose first column only numbers the rows.
    numbered_width: Option<usize>,
    has_found: bool,
}

impl<P> Puzzles<P> {
    pub fn new(shape: Shape, parse: fn(&str) -> Result<P, Illegal>) -> Self {
        let csv = csv_core::Reader::new();
        Self {
            shape,
            parse,
            csv,
            rows: Vec::new(),
            heading: None,
            numbered_width: None,
            has_found: false,
        }
    }

    /// Reads a text that is to hold one puzzle.
    pub fn only(self, text: &str) -> Result<P, Illegal> {
        let parse = self.parse;
        let mut puzzles = self.all(text).collect::<Result<Vec<_>, _>>()?;
        match puzzles.len() {
            0 => parse(""),
            1 => Ok(puzzles.remove(0)),
            _ => Err(Illegal::new("several", "there is more than one puzzle")),
        }
    }

    /// An empty cell is 0.
    fn parse(&self, cells: &[String]) -> Result<P, Illegal> {
        let cells = cells.iter().map(|cell| if cell.is_empty() { "0" } else { cell });
        (self.parse)(&Vec::from_iter(cells).join(" "))
    }

    /// The words of each field.
    fn fields(&mut self, line: &str) -> Result<Vec<Vec<String>>, Illegal> {
        // CSV has no space before a quote, but people type one.
        let line = line.replace(SEPARATORS, ",").replace(", \"", ",\"") + "\n";
        let (mut bytes, mut ends) = (vec![0; line.len()], vec![0; line.len()]);
        self.csv.reset();
        let (result, _, _, count) = self.csv.read_record(line.as_bytes(), &mut bytes, &mut ends);
        if result != ReadRecordResult::Record && line != "\n" {
            return Err(Illegal::new("open_quote", "a quote is not closed"));
        }
        let mut start = 0;
        let words = |&end: &usize| {
            let field = String::from_utf8_lossy(&bytes[std::mem::replace(&mut start, end)..end]);
            let words = field.split(|it: char| it.is_whitespace() || PUNCTUATION.contains(it));
            words.filter(|word| !word.is_empty()).map(|word| whole_number(word).into()).collect()
        };
        Ok(ends[..count].iter().map(words).collect())
    }

    /// A line's cells, without a first field that numbers it. None for an empty line.
    fn cells(&mut self, line: &str) -> Result<Vec<String>, Illegal> {
        // The comma after a row of JSON starts no field.
        let mut fields = self.fields(line.trim_end().strip_suffix("],").unwrap_or(line))?;
        if Some(fields.len()) == self.numbered_width && is_number(&fields[0]) {
            fields.remove(0);
        }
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
                (Shape::Hand, []) => {
                    return Err(Illegal::new(
                        "empty_field",
                        "a field is empty, where a card should be",
                    ));
                }
                (Shape::Hand, [alone]) if has_field_of_several => {
                    let word = format!("{alone:.20}");
                    let cause = format!("{word} stands apart; give each card a field, or none");
                    return Err(Illegal::new("apart", cause).with(json!({"word": word})));
                }
                (Shape::Board(_), []) => field.push(String::new()),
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
        // A smaller board ends sooner, if its rows are padded with empty fields.
        let height = self.rows.len();
        let rows = self.rows.iter().map(|(_, row)| row.split_at(height));
        let (square, rest): (Vec<_>, Vec<_>) = rows.unzip();
        if rest.concat().iter().all(String::is_empty) {
            let board = self.parse(&square.concat());
            if board.is_ok() || height == side {
                found.push((self.rows[0].0, board));
                self.rows.clear();
            }
        }
    }
}

impl<P> Reader<P> for Puzzles<P> {
    fn line(&mut self, number: usize, text: &str, found: &mut Vec<Found<P>>) {
        let Some(text) = content(text, self.has_found) else { return };
        let cells = self.cells(&text);
        let is_puzzle = || cells.as_ref().is_ok_and(|cells| self.parse(cells).is_ok());
        if !self.has_found && is_header(&text) && !is_puzzle() {
            let names = names(&text);
            self.numbered_width = has_row_numbers(&names).then_some(names.len());
            return;
        }
        let puzzle = match cells {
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
            // One row may as well be the start of a board on one line.
            if let (1, Err(cause)) = (rows, self.parse(first)) {
                return (*line, cause);
            }
            let cause = format!(
                "a board {side} wide has {side} rows, and this has {rows}; write an empty row with 0s"
            );
            (*line, Illegal::new("rows", cause).with(json!({"side": side, "rows": rows})))
        });
        self.rows.clear();
        for (line, cause) in short.into_iter().chain(self.heading.take()) {
            self.has_found = true;
            found.push((line, Err(cause)));
        }
    }
}

/// A line, [folded](fold), without the number that it has in a list. None if it only frames the
/// puzzles: a comment, a border, a chat's code fence, or Excel's `sep=;`.
pub fn content(line: &str, has_found: bool) -> Option<String> {
    let line: String = line.chars().filter(|&typed| !is_invisible(typed)).map(fold).collect();
    let start = line.trim_start();
    let is_numbers_column = !has_found && names(start)[0] == "#" && is_header(start);
    let is_frame = starts_comment(start) && !is_numbers_column
        || is_border(start)
        || start.starts_with("```")
        || !has_found && start.starts_with("SEP=");
    (!is_frame).then(|| without_list_number(&line).to_owned())
}

/// The fields of a line that may be a header.
fn names(line: &str) -> Vec<&str> {
    let is_between = |it| it == ',' || SEPARATORS.contains(&it);
    line.split(is_between).map(|name| name.trim_matches([' ', '"'])).collect()
}

/// Whether a line of several fields may name a table's columns. It needs a word for that, since two
/// letters may be a card. Columns that have no names come from pandas as `,0,1,2,3`.
pub fn is_header(line: &str) -> bool {
    let letters = |name: &str| -> usize {
        name.chars().take_while(|it| it.is_alphabetic()).map(char::len_utf8).sum()
    };
    let is_name = |name: &&str| letters(name) > 0 && !name.contains('=');
    let is_word = |name: &&str| letters(name) > 2;
    match &names(line)[..] {
        [_] => false,
        ["", "0", "1", "2", "3"] => true,
        [first, rest @ ..] if NUMBERS_COLUMN.contains(first) && rest.iter().all(is_name) => {
            !first.is_empty() || rest.iter().any(is_word)
        }
        all => all.iter().all(|it| it.is_empty() || is_name(it)) && all.iter().any(is_word),
    }
}

/// Whether the first column numbers the rows, by its name or as the odd one out in `hand,card1,card2`.
fn has_row_numbers(names: &[&str]) -> bool {
    let is_counted = |name: &&str| name.ends_with(|it: char| it.is_ascii_digit());
    let [first, rest @ ..] = names else { return false };
    NUMBERS_COLUMN.contains(first) && !rest.contains(&"")
        || !is_counted(first) && rest.iter().all(is_counted)
}

/// Without the `.0` that a column of numbers gets from pandas once one of its cells is empty.
pub fn whole_number(word: &str) -> &str {
    let is_number = |it: &&str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
    word.strip_suffix(".0").filter(is_number).unwrap_or(word)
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
