//! Puzzles in text, as people save and paste them.

use std::mem::take;
use std::str::FromStr;

use super::Grid;
use super::line::{Blanks, Line, Row};

/// Why some text is no puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
#[non_exhaustive]
pub struct ReadError {
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A puzzle on one line has this many cells.
    #[error("a puzzle has 81 cells, and this has {0}")]
    Cells(usize),
    /// A row has this many cells.
    #[error("a row has 9 cells, and this has {0}")]
    Row(usize),
    /// The grid that starts here has this many rows.
    #[error("a grid has 9 rows, and this has {0}")]
    Rows(usize),
    /// This stands among the cells.
    #[error("{0:?} is not a cell; write 1 to 9, and . or 0 for an empty one")]
    Symbol(char),
    /// There are only words, or nothing.
    #[error("there is no puzzle; write 81 cells, with . or 0 for an empty one")]
    Missing,
    /// One puzzle was wanted.
    #[error("there is more than one puzzle")]
    Several,
}

/// Finds the puzzles in a text, a line at a time.
///
/// A puzzle is 81 cells on one line, perhaps in a link or beside other columns, or nine lines of
/// nine. An empty cell is any of `. 0 _ * ? x -`, or an empty field between commas, semicolons or
/// tabs. Borders, titles and comments after `#` are passed over. A line may hold several puzzles, and
/// among pencil marks a single digit is a given. End the text with an empty line, since a grid that
/// begins with a row of empty fields may wait to see whether a tenth row follows.
///
/// ```
/// use bullpen::puzzles::sudoku::{Grid, Reader};
///
/// let mut reader = Reader::default();
/// let text = format!("Grid 01\n{}", "... | ... | ...\n".repeat(9));
/// let found: Vec<_> = (1..).zip(text.lines()).flat_map(|(n, line)| reader.line(n, line)).collect();
/// assert_eq!(found, [Ok(Grid::EMPTY)]);
/// assert_eq!(reader.finish(), None);
/// ```
#[derive(Debug, Default)]
pub struct Reader {
    /// Of the grid being read, each with its line.
    rows: Vec<(usize, Row)>,
    is_double_spaced: bool,
    /// A title that no puzzle has followed yet, as the error that it is if none does.
    title: Option<ReadError>,
    /// The last puzzle was a line with no title, so a line of words is a mistake in a list.
    is_list: bool,
    /// A table's, which comes again where two files were joined.
    header: Option<String>,
    has_found: bool,
}

impl Reader {
    /// Takes the next line, with its number. It may end a short grid, and be a puzzle too.
    pub fn line(
        &mut self,
        line: usize,
        text: &str,
    ) -> impl Iterator<Item = Result<Grid, ReadError>> + use<> {
        let error = |fault| ReadError { line, fault };
        let mut several = Vec::new();
        let found = match Line::read(text, self.rows.iter().any(|(_, row)| !row.may_be_nothing())) {
            Line::Border => [None, None],
            Line::Blank => {
                self.is_double_spaced |= self.rows.len() == 1;
                let goes_on = self.is_double_spaced || self.rows.len().is_multiple_of(3);
                [if goes_on && self.rows.len() < 9 { None } else { self.end_grid() }, None]
            }
            Line::Words { .. } if self.header.as_deref() == Some(text) => [None, None],
            Line::Words { is_remark, .. } if self.is_list => {
                [None, (!is_remark).then_some(Err(error(Fault::Missing)))]
            }
            Line::Words { is_header, .. } => {
                let ended = self.end_grid();
                self.title = (!is_header).then_some(error(Fault::Missing));
                self.header = is_header.then(|| text.to_owned());
                [ended, None]
            }
            Line::Heading(cells) if self.is_list => [None, Some(Err(error(Fault::Cells(cells))))],
            Line::Heading(cells) => {
                let earlier = self.title.replace(error(Fault::Cells(cells)));
                [earlier.filter(|title| title.fault != Fault::Missing).map(Err), None]
            }
            Line::Row(row) => [None, self.add(line, row)],
            Line::Whole(whole) => [self.end_before_whole(), Some(whole.map_err(error))],
            Line::Several(all) => {
                several = all.into_iter().map(|whole| whole.map_err(error)).collect();
                [self.end_before_whole(), None]
            }
        };
        self.has_found |= found.iter().any(Option::is_some) || !several.is_empty();
        found.into_iter().flatten().chain(several)
    }

    /// Ends the text. That is an error in the middle of a grid, or after nothing but words.
    pub fn finish(&mut self) -> Option<ReadError> {
        let title = self.title.take().filter(|it| !self.has_found || it.fault != Fault::Missing);
        let unsure = self.rows.first().map(|&(line, _)| ReadError { line, fault: Fault::Rows(8) });
        self.end_grid().and_then(|ended| ended.err().or(unsure)).or(title)
    }

    fn add(&mut self, line: usize, row: Row) -> Option<Result<Grid, ReadError>> {
        self.is_list &= row.may_be_nothing();
        if self.rows.len() == 9 {
            // The empty fields that came first were no row after all.
            self.rows.remove(0);
        }
        self.rows.push((line, row));
        // Nine dashes are an empty row only in a grid that writes its empty cells so.
        if self.rows.iter().any(|(_, row)| row.blanks == Blanks::Other) {
            self.rows.retain(|(_, row)| row.blanks != Blanks::OnlyDashes);
        }
        let grid = (self.rows.len() == 9).then(|| self.grid())?;
        let is_proper = || grid.is_ok_and(|grid| grid.solve().count() == 1);
        (self.rows[0].1.blanks != Blanks::OnlyFields || is_proper()).then(|| self.end_grid())?
    }

    fn grid(&self) -> Result<Grid, ReadError> {
        let mut grid = Grid::EMPTY;
        // If the first column is empty too, either could be the padding.
        let is_padded = self.rows.iter().all(|(_, row)| row.unpadded.is_some())
            && self.rows.iter().any(|(_, row)| row.unpadded.is_some_and(|cells| cells[0] != 0));
        for (cells, &(line, ref row)) in grid.0.chunks_mut(9).zip(&self.rows) {
            let read = row.unpadded.filter(|_| is_padded).map_or(row.cells, Ok);
            cells.copy_from_slice(&read.map_err(|fault| ReadError { line, fault })?);
        }
        Ok(grid)
    }

    /// The rows so far, as a grid or as one that is cut short.
    fn end_grid(&mut self) -> Option<Result<Grid, ReadError>> {
        self.is_double_spaced = false;
        let is_padding = self.rows.iter().all(|(_, row)| row.blanks == Blanks::OnlyFields);
        let whole = (self.rows.len() == 9 && !is_padding).then(|| self.grid());
        let rows = take(&mut self.rows);
        if whole.is_some() {
            self.title = None;
            return whole;
        }
        let &(line, ref first) = rows.iter().find(|(_, row)| !row.may_be_nothing())?;
        Some(Err(ReadError { line, fault: first.cells.err().unwrap_or(Fault::Rows(rows.len())) }))
    }

    fn end_before_whole(&mut self) -> Option<Result<Grid, ReadError>> {
        let ended = self.end_grid();
        self.is_list = self.title.take().is_none();
        ended
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads a text that holds one puzzle.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (mut reader, mut only) = (Reader::default(), None);
        for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r')).chain([""])) {
            // Words around one puzzle are the message that it came in.
            reader.is_list = false;
            for found in reader.line(line, text) {
                if only.replace(found?).is_some() {
                    return Err(ReadError { line, fault: Fault::Several });
                }
            }
        }
        let missing = ReadError { line: 1, fault: Fault::Missing };
        reader.finish().map_or(only.ok_or(missing), Err)
    }
}
