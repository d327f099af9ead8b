//! What one line of a text is, to a [`Reader`](super::Reader).

use super::{Fault, Grid};
use crate::puzzles::reader::whole_number;
use crate::rules::typing::{fold, is_filler, starts_comment};

/// More cells than this are meant as a whole puzzle.
const MANY: usize = 30;

pub enum Line {
    Blank,
    /// Or a comment.
    Border,
    /// A title, or the names of a table's columns.
    Words {
        is_header: bool,
        /// Markup, or such as `Difficulty: Easy`, which nobody meant as a puzzle.
        is_remark: bool,
    },
    /// A number or a date alone, with so many cells.
    Heading(usize),
    Row(Row),
    Whole(Result<Grid, Fault>),
    Several(Vec<Result<Grid, Fault>>),
}

#[derive(Debug)]
pub struct Row {
    pub cells: Result<[u8; 9], Fault>,
    pub blanks: Blanks,
    /// The nine cells before an empty tenth field, which is padding if every row has it.
    pub unpadded: Option<[u8; 9]>,
}

impl Row {
    /// Whether it could as well be a border or an empty line.
    pub fn may_be_nothing(&self) -> bool {
        matches!(self.blanks, Blanks::OnlyDashes | Blanks::OnlyFields)
    }
}

/// How a row writes its empty cells.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Blanks {
    /// It is nine dashes, so it may be a border.
    OnlyDashes,
    DashesOrNone,
    /// It is nine empty fields, so it may be a spreadsheet's empty line.
    OnlyFields,
    Other,
}

impl Line {
    pub fn read(text: &str, is_in_grid: bool) -> Self {
        if let Some(grid) = plain(text) {
            return Self::Whole(Ok(grid));
        }
        let plainly =
            |typed| if matches!(typed, '‐'..='—' | '−') { '-' } else { fold(typed) };
        let folded: String = text.chars().map(plainly).collect::<String>().replace('…', "...");
        let content = without_comment(&folded);
        if let Some(cells) = fields(content) {
            return match content.chars().any(|symbol| value(symbol).is_some()) {
                true if cells.len() == 10 && content.trim_end().ends_with([',', ';']) => {
                    let (unpadded, blanks) = (cells.first_chunk().copied(), Blanks::Other);
                    Self::Row(Row { cells: Err(Fault::Row(10)), blanks, unpadded })
                }
                true => Self::of(&cells, Blanks::Other),
                false if cells.len() == 9 => Self::of(&cells, Blanks::OnlyFields),
                false => Self::Blank,
            };
        }
        if let Some(cells) = hodoku(content).or_else(|| pencil_marks(content)) {
            return Self::of(&cells, Blanks::Other);
        }
        if !is_in_grid && is_number_or_date(content) {
            return Self::Heading(content.chars().filter_map(value).count());
        }
        if content.chars().all(|symbol| is_filler(symbol) && value(symbol).is_none()) {
            return if content.len() == folded.len() { Self::Blank } else { Self::Border };
        }
        let puzzles = long_runs(content);
        if !puzzles.is_empty() {
            return Self::Several(puzzles.iter().map(|cells| whole(cells)).collect());
        }
        let mut cells: Vec<u8> = content.chars().filter_map(value).collect();
        let dashes = content.matches('-').count();
        let mut strays =
            text.chars().take(content.chars().count()).filter(|&typed| is_stray(typed));
        if let Some(stray) = strays.next() {
            let (count, others) = (cells.len() - dashes, strays.count());
            let fault = Fault::Symbol(stray);
            return match count {
                MANY.. if others < count / 4 => Self::Whole(Err(fault)),
                7.. if others < 2 => {
                    Self::Row(Row { cells: Err(fault), blanks: Blanks::Other, unpadded: None })
                }
                _ => Self::Words {
                    is_header: content.contains([',', ';', '\t']),
                    is_remark: content.trim_start().starts_with('<') || content.contains(": "),
                },
            };
        }
        let has_digit = content.contains(|symbol: char| symbol.is_ascii_digit());
        let is_ruled = content.contains(['-', '=', '─', '━', '═']) || cells.is_empty();
        if !has_digit && is_ruled {
            let may_be_row = dashes == 9 && cells.len() == 9 && !content.contains('+');
            return if may_be_row { Self::of(&cells, Blanks::OnlyDashes) } else { Self::Border };
        }
        // Beside other ways to write an empty cell, dashes only part the rows.
        let is_dashed = cells.iter().filter(|&&cell| cell == 0).count() == dashes;
        if !is_dashed {
            cells = content.chars().filter(|&symbol| symbol != '-').filter_map(value).collect();
        }
        match cells.len() {
            count @ (..7 | 12..) if count != 81 && (count > MANY || !is_in_grid) => {
                Self::Whole(Err(Fault::Cells(count)))
            }
            _ => Self::of(&cells, if is_dashed { Blanks::DashesOrNone } else { Blanks::Other }),
        }
    }

    fn of(cells: &[u8], blanks: Blanks) -> Self {
        match cells.len() {
            count @ ..=MANY => {
                let cells = cells.try_into().map_err(|_| Fault::Row(count));
                Self::Row(Row { cells, blanks, unpadded: None })
            }
            _ => Self::Whole(whole(cells)),
        }
    }
}

fn whole(cells: &[u8]) -> Result<Grid, Fault> {
    if cells.len() == 81 * 9 {
        // Each cell's nine candidates.
        let givens: Vec<_> = cells.chunks(9).map(given).collect();
        return whole(&givens);
    }
    cells.try_into().map(Grid).map_err(|_| Fault::Cells(cells.len()))
}

/// A cell with one candidate has that digit.
fn given(candidates: &[u8]) -> u8 {
    let mut digits = candidates.iter().filter(|&&digit| digit != 0);
    digits.next().filter(|_| digits.next().is_none()).map_or(0, |&digit| digit)
}

/// A row of nine cells, each written as its candidates in order.
fn pencil_marks(line: &str) -> Option<Vec<u8>> {
    let cell = |word: &str| {
        let digits: Vec<_> = word.chars().map(value).collect::<Option<_>>()?;
        (digits[0] != 0 && digits.is_sorted_by(|a, b| a < b)).then(|| given(&digits))
    };
    let words = line.split(|symbol: char| symbol.is_whitespace() || "|│:".contains(symbol));
    let cells: Vec<_> = words.filter(|word| !word.is_empty()).map(cell).collect::<Option<_>>()?;
    // A row with no choice in it says nothing about how its grid writes an empty cell.
    (matches!(cells.len(), 9 | 81) && cells.contains(&0)).then_some(cells)
}

/// HoDoKu's `:0000:x:CELLS:::`, in which `+4` is a digit that has been placed.
fn hodoku(line: &str) -> Option<Vec<u8>> {
    let rest = line.trim_start().strip_prefix(':')?;
    let cells =
        rest.split(':').nth(2).filter(|_| rest.starts_with(|it: char| it.is_ascii_digit()))?;
    cells.chars().filter(|&symbol| symbol != '+').map(value).collect()
}

/// A date's year has a 0, which a row with dots or dashes for its empty cells has not.
fn is_number_or_date(line: &str) -> bool {
    let parts: Vec<_> = line.trim_end_matches([',', ';']).trim().split(['-', '/', '.']).collect();
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20");
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    parts.iter().all(is_number)
        && match parts[..] {
            [number] => number.len() <= 6,
            [first, middle, last] => {
                let has_year =
                    is_year(first) && last.len() <= 2 || is_year(last) && first.len() <= 2;
                has_year && middle.len() <= 2
            }
            _ => false,
        }
}

/// The form that large files have, read without a branch for each cell.
fn plain(text: &str) -> Option<Grid> {
    let bytes: &[u8; 81] = text.trim_ascii_end().as_bytes().try_into().ok()?;
    let cells = bytes.map(|byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
    (cells.iter().fold(0, |highest, &cell| cell.max(highest)) <= 9).then_some(Grid(cells))
}

/// What a folded character is as a cell.
fn value(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '_' | '*' | '?' | 'X' | '-' | '。' | '·' | '・' | '•' | '□' => Some(0),
        _ => symbol.to_digit(10).map(|digit| digit as u8),
    }
}

fn is_stray(typed: char) -> bool {
    typed.is_alphanumeric() && value(fold(typed)).is_none()
}

/// A mark inside a word, as in a link, starts no comment.
fn without_comment(line: &str) -> &str {
    let starts_word = |&at: &usize| line[..at].chars().next_back().is_none_or(is_filler);
    let marks = line
        .match_indices('#')
        .filter(|&(at, _)| starts_comment(&line[at..]))
        .chain(line.match_indices("//"));
    &line[..marks.map(|(at, _)| at).filter(starts_word).min().unwrap_or(line.len())]
}

/// A row or a puzzle from a spreadsheet, where an empty field is an empty cell.
fn fields(line: &str) -> Option<Vec<u8>> {
    let cell = |field: &str| {
        let is_padding =
            |&symbol: &char| "\"'".contains(symbol) || is_filler(symbol) && value(symbol).is_none();
        let mut symbols = whole_number(field).chars().filter(|symbol| !is_padding(symbol));
        symbols.next().map_or(Some(0), value).filter(|_| symbols.next().is_none())
    };
    let mut cells: Vec<u8> = line.split([',', ';', '\t']).map(cell).collect::<Option<_>>()?;
    let has_empty_field = line.chars().filter_map(value).count() + 1 < cells.len();
    if !has_empty_field && matches!(cells.len(), 10 | 82) && line.trim_end().ends_with([',', ';']) {
        cells.pop();
    }
    (matches!(cells.len(), 9 | 81) || has_empty_field && cells.len() >= 7).then_some(cells)
}

/// The cells of each puzzle that is written without a break, whatever stands beside it.
fn long_runs(line: &str) -> Vec<Vec<u8>> {
    let is_border =
        |run: &str| run.contains('-') && !run.contains(|symbol: char| symbol.is_ascii_digit());
    let runs = |is_cell: fn(char) -> bool| -> Vec<Vec<u8>> {
        let runs = line.split(|symbol| !is_cell(symbol)).filter(|run| !is_border(run));
        let cells = runs.map(|run| run.chars().filter_map(value).collect::<Vec<_>>());
        cells.filter(|cells| cells.len() > MANY).collect()
    };
    // The `?` and `-` of a link are no cells, so the plainest reading goes first.
    let mut readings =
        [runs(|symbol| symbol == '.' || symbol.is_ascii_digit()), runs(|it| value(it).is_some())];
    // A puzzle's solution may stand beside it, and is no stand-in for one of the wrong length.
    let has_gaps = readings.iter().flatten().any(|cells| cells.contains(&0));
    readings.iter_mut().for_each(|runs| runs.retain(|cells| cells.contains(&0) == has_gaps));
    let count = |runs: &[Vec<u8>]| runs.iter().filter(|cells| whole(cells).is_ok()).count();
    let [plain, any] = readings;
    let mut runs = if count(&plain) >= count(&any).max(1) { plain } else { any };
    // A shorter run is an id beside a puzzle, or a piece of one that a stray letter broke.
    if count(&runs) > 0 || line.chars().any(is_stray) {
        runs.retain(|cells| cells.len() >= 72);
    }
    runs
}
