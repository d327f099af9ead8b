//! Sudoku.

mod hint;
mod paint;
mod pencil;
mod walk;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use serde::Deserialize;
use serde_json::{Value, json};

use self::hint::Shown;
use self::pencil::Pencil;
pub use self::walk::solve;
use super::{Moves, Position, Puzzle};
use crate::protocol::{Error, ErrorCode, RaceView};
use crate::puzzles::Grade;
use crate::puzzles::Illegal;
use crate::puzzles::sudoku::game::{Board, Move, Options};
use crate::puzzles::sudoku::{Cell, Grid, House};
use crate::rules::typing::fold;
use crate::terminal::Words;
use crate::terminal::pad::Pad;
use crate::terminal::screen::key::{Key, turn};
use crate::terminal::screen::paint::{BAD, Canvas, FAINT, PLAIN, WARM, wrap};
use crate::terminal::screen::walk::Search;

pub struct Sudoku {
    grade: Grade,
    cursor: Cell,
    takes_notes: bool,
}

fn board_of(board: &Value) -> Board {
    Board::deserialize(board).unwrap_or(Board { puzzle: Grid::EMPTY, grid: Grid::EMPTY })
}

fn refusal(illegal: Illegal, words: Words) -> String {
    words.refusal(&Error::illegal(ErrorCode::InvalidMove, illegal), None)
}

/// That the grid is full but wrong, or else its first clash.
fn trouble(grid: &Grid, words: Words) -> Option<String> {
    let clash = words.sudoku_clash(grid.clashes().next()?);
    Some(if grid.filled() == 81 { words.fill("sudoku.wrong", &[("clash", &clash)]) } else { clash })
}

impl Sudoku {
    pub fn new(options: &Value) -> Option<Self> {
        let Options { grade } = Options::deserialize(options).ok()?;
        Some(Self { grade, cursor: Cell::FIRST, takes_notes: false })
    }

    fn step(&mut self, down: isize, right: isize) {
        let moved = |at: u8, by| turn(usize::from(at - 1), by, 9) as u8 + 1;
        let cell = Cell::new(moved(self.cursor.row(), down), moved(self.cursor.column(), right));
        self.cursor = cell.unwrap_or(self.cursor);
    }

    /// What a key does to the cell at the cursor, and to the marks.
    fn edit(
        &mut self,
        key: Key,
        position: Position,
        pencil: &mut Pencil,
    ) -> Result<Option<Move>, Illegal> {
        let (board, cell) = (board_of(position.board), self.cursor);
        let is_hinted = position.hint.and_then(Shown::of).is_some_and(|shown| shown.is_complete());
        let change = match key {
            Key::Char('U') => return Ok(pencil.undo()),
            Key::Enter if let Some(hint) = position.hint.filter(|_| is_hinted) => {
                hint.answer.r#move.parse()?
            }
            Key::Char(typed @ '1'..='9') => Move { cell, digit: Some(typed as u8 - b'0') },
            Key::Char('0' | '.' | ' ') | Key::Backspace => Move { cell, digit: None },
            _ => return Ok(None),
        };
        { board }.play(change)?;
        let marks = match (board.grid.get(change.cell), change.digit) {
            (None, None) => pencil.digits(cell),
            (None, Some(digit)) if self.takes_notes && key != Key::Enter => vec![digit],
            (Some(_), Some(_)) if self.takes_notes => vec![],
            (was, digit) if was == digit => vec![],
            _ => {
                pencil.write(&board.grid, change);
                return Ok(Some(change));
            }
        };
        if !marks.is_empty() {
            pencil.mark(&board.grid, cell, marks);
        }
        Ok(None)
    }

    /// Where the cursor is and its marks, the digits with the finished ones dimmed, and any trouble.
    fn footer(&self, grid: &Grid, pencil: &Pencil, words: Words, width: u16) -> Vec<Line<'static>> {
        let mut place = Line::from(Span::styled(format!("{} ", self.cursor), FAINT));
        place.extend((1..10).map(|digit| {
            let is_done = Cell::all().filter(|&cell| grid.get(cell) == Some(digit)).count() >= 9;
            if is_done {
                Span::styled(" ✓", FAINT)
            } else {
                Span::styled(format!(" {digit}"), PLAIN)
            }
        }));
        let marks: String =
            pencil.digits(self.cursor).iter().map(|digit| format!("{digit} ")).collect();
        let has_notes = self.takes_notes || !marks.is_empty() && grid.get(self.cursor).is_none();
        let style = if self.takes_notes { WARM.reversed() } else { PLAIN };
        let notes =
            has_notes.then(|| Line::styled(words.label(&words.say("action.notes"), marks), style));
        let trouble = trouble(grid, words).map_or(Vec::new(), |text| wrap(&text, BAD, width));
        trouble.into_iter().chain(notes).chain([place]).collect()
    }
}

impl Puzzle for Sudoku {
    fn terms(&self, words: Words) -> String {
        format!("{} · {}", words.game("sudoku"), words.grade(self.grade))
    }

    fn lesson(&self, words: Words) -> Vec<String> {
        let keys = [
            "sudoku.how.goal",
            "sudoku.how.start",
            "sudoku.how.clash",
            "sudoku.how.names",
            "sudoku.how.terminal",
        ];
        keys.map(|key| words.say(key)).into()
    }

    fn is_done(&self, board: &Value) -> bool {
        board_of(board).is_solved()
    }

    fn is_timed(&self) -> bool {
        true
    }

    fn grid(&self, _: Words, position: Position) -> Vec<String> {
        let Board { grid, .. } = board_of(position.board);
        let square = |number| {
            let mut cells = Cell::all().filter(|&cell| House::Box(number).contains(cell));
            if cells.all(|cell| grid.get(cell).is_some()) { '🟩' } else { '⬜' }
        };
        [1, 4, 7].map(|first| (first..first + 3).map(square).collect()).into()
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        let notes = if self.takes_notes { "notes.done" } else { "action.notes" };
        vec![(Key::Tab, notes), (Key::Char('0'), "entry.erase"), (Key::Char('U'), "notes.undo")]
    }

    fn press(&mut self, key: &Key, position: Position, pad: &mut Pad, words: Words) -> Moves {
        match key.folded() {
            Key::Vertical(by) => self.step(by, 0),
            Key::Horizontal(by) => self.step(0, by),
            _ if !position.is_live => {}
            Key::Tab | Key::Char('N') => self.takes_notes = !self.takes_notes,
            key => {
                let mut pencil = Pencil::of(pad);
                let change =
                    self.edit(key, position, &mut pencil).map_err(|it| refusal(it, words))?;
                pencil.save(pad);
                self.cursor = change.map_or(self.cursor, |change| change.cell);
                let is_new = |it: &Move| board_of(position.board).grid.get(it.cell) != it.digit;
                return Ok(change.filter(is_new).iter().map(Move::to_string).collect());
            }
        }
        Ok(Vec::new())
    }

    fn width(&self) -> u16 {
        paint::WIDTH
    }

    fn draw(&mut self, canvas: &mut Canvas, position: Position, pad: &Pad, area: Rect) {
        let (board, pencil) = (board_of(position.board), Pencil::of(pad));
        let clashing: Vec<_> = board.grid.clashes().flat_map(|clash| clash.cells).collect();
        let (shown, chosen) = (position.hint.and_then(Shown::of), board.grid.get(self.cursor));
        let [square, row, column] = self.cursor.houses();
        paint::grid(canvas, area, self.cursor, |cell| {
            let (mut text, mut style) = paint::plain(&board, cell, &pencil.digits(cell));
            if clashing.contains(&cell) {
                (text, style) = (format!("!{text}!"), BAD.bold());
            } else if position.is_live && chosen.is_some() && board.grid.get(cell) == chosen {
                style = style.patch(WARM).underlined();
            } else if position.is_live
                && text == "·"
                && [square, row, column].iter().any(|it| it.contains(cell))
            {
                (text, style) = ("•".into(), PLAIN);
            }
            let (text, style) = shown.iter().fold((text, style), |face, it| it.over(cell, face));
            (text, if position.is_live && cell == self.cursor { style.reversed() } else { style })
        });
        if position.is_live {
            let top = (paint::HEIGHT + u16::from(area.height > 14)).min(area.height);
            let under = Rect { y: area.y + top, height: area.height - top, ..area };
            canvas.lines(self.footer(&board.grid, &pencil, canvas.words, area.width), under);
        }
    }

    /// Takes several moves, each as `r3c4=5` or as three digits.
    fn read(&self, line: &str, position: Position, words: Words) -> Moves {
        let symbols: Vec<_> = line
            .chars()
            .map(fold)
            .filter(|it| it.is_alphanumeric() && !"RC".contains(*it))
            .collect();
        let mut board = board_of(position.board);
        let play = |symbols: &[char]| {
            let change: Move = match symbols {
                [row, column, digit] => format!("r{row}c{column}={digit}").parse(),
                _ => "".parse(),
            }?;
            board.play(change).map(|()| change.to_string())
        };
        let moves = if symbols.is_empty() { vec![&[][..]] } else { symbols.chunks(3).collect() };
        moves.into_iter().map(play).collect::<Result<_, _>>().map_err(|it| refusal(it, words))
    }

    fn tell(&self, words: Words, position: Position, _: usize) -> Vec<String> {
        let Board { grid, .. } = board_of(position.board);
        let cells: Vec<_> = grid.to_string().chars().map(String::from).collect();
        let rows = (1..).zip(cells.chunks(9)).map(|(number, row)| {
            let thirds: Vec<_> = row.chunks(3).map(|third| third.join(" ")).collect();
            format!("r{number}  {}", thirds.join(" | "))
        });
        rows.chain(trouble(&grid, words)).collect()
    }

    fn after(&self, board: &Value, text: &str) -> Option<Value> {
        let mut board = Board::deserialize(board).ok()?;
        board.play(text.parse().ok()?).ok()?;
        Some(json!(board))
    }

    fn agrees(&self, board: &Value, solution: &str) -> bool {
        solution.parse().is_ok_and(|grid: Grid| {
            let Board { puzzle, .. } = board_of(board);
            let keeps = |cell| puzzle.get(cell).is_none_or(|given| grid.get(cell) == Some(given));
            Board { puzzle, grid }.is_solved() && Cell::all().all(keeps)
        })
    }

    fn replay(&self, view: &RaceView) -> Option<Search> {
        let puzzle = view.puzzle.clone()?;
        Some(Box::new(move |words| solve(&puzzle, words)))
    }

    fn reveal(&self, words: Words, view: &RaceView) -> Vec<String> {
        let rows = |solution: &String| {
            let cells: Vec<_> = solution.chars().collect();
            cells.chunks(9).map(String::from_iter).collect::<Vec<_>>().join(" ")
        };
        view.solution.iter().map(|it| words.label(&words.say("race.solution"), rows(it))).collect()
    }

    fn hint(&self, words: Words, position: Position) -> Option<String> {
        Some(Shown::of(position.hint?)?.text(words))
    }
}
