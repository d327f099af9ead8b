//! Sudoku.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Choice, Game, Hint, Moves, Position, Puzzle};
use crate::protocol::{Error, ErrorCode, RaceView};
use crate::puzzles::sudoku::game::{Board, MOST_GUESSES, Move, Options, Why, puzzle_in};
use crate::puzzles::sudoku::{
    Candidate, Cell, Clash, Grid, House, Rating, Solutions, Step, Steps, Technique,
};
use crate::puzzles::{Grade, Illegal};
use crate::rules::typing::fold;
use crate::terminal::Words;
use crate::terminal::saved::Notes;
use crate::terminal::ui::{
    BAD, Canvas, FAINT, Found, GOOD, Key, NEAR, PLAIN, Search, WARM, Walkthrough, turn, window,
    wrap,
};

/// Of the wrong cells of a finished grid.
const MOST_NAMED: usize = 8;

pub const GAME: Game =
    Game { name: "sudoku", choices: &[Choice::Grade], open: Sudoku::open, solve: Some(solve) };

struct Sudoku {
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

/// The cells that hold another digit than the solution does, once that is known.
fn wrong_cells(grid: &Grid, solution: Option<&str>) -> Vec<Cell> {
    let Some(Ok(solution)) = solution.map(str::parse::<Grid>) else { return Vec::new() };
    Cell::all().filter(|&it| grid.get(it).is_some() && grid.get(it) != solution.get(it)).collect()
}

/// That the grid is full but wrong, or else its first clash.
fn trouble(grid: &Grid, words: Words) -> Option<String> {
    let clash = words.sudoku_clash(grid.clashes().next()?);
    Some(if grid.filled() == 81 { words.fill("sudoku.wrong", &[("clash", &clash)]) } else { clash })
}

impl Sudoku {
    fn open(options: &Value) -> Option<Box<dyn Puzzle>> {
        let Options { grade } = Options::deserialize(options).ok()?;
        Some(Box::new(Self { grade, cursor: Cell::FIRST, takes_notes: false }))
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
                pencil.mark(&board.grid, change.cell, []);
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

    fn press(&mut self, key: &Key, position: Position, notes: &mut Notes, words: Words) -> Moves {
        match key.folded() {
            Key::Vertical(by) => self.step(by, 0),
            Key::Horizontal(by) => self.step(0, by),
            _ if !position.is_live => {}
            Key::Tab | Key::Char('N') => self.takes_notes = !self.takes_notes,
            key => {
                let mut pencil = Pencil::of(notes);
                let change =
                    self.edit(key, position, &mut pencil).map_err(|it| refusal(it, words))?;
                pencil.save(notes);
                self.cursor = change.map_or(self.cursor, |change| change.cell);
                let is_new = |it: &Move| board_of(position.board).grid.get(it.cell) != it.digit;
                return Ok(change.filter(is_new).iter().map(Move::to_string).collect());
            }
        }
        Ok(Vec::new())
    }

    fn width(&self) -> u16 {
        WIDTH
    }

    fn draw(&self, canvas: &mut Canvas, position: Position, notes: &Notes, area: Rect) {
        let (board, pencil) = (board_of(position.board), Pencil::of(notes));
        let clashing: Vec<_> = board.grid.clashes().flat_map(|clash| clash.cells).collect();
        let wrong = wrong_cells(&board.grid, position.solution);
        let (shown, chosen) = (position.hint.and_then(Shown::of), board.grid.get(self.cursor));
        let [square, row, column] = self.cursor.houses();
        draw_grid(canvas, area, self.cursor, |cell| {
            let (mut text, mut style) = plain(&board, cell, &pencil.open_digits(&board, cell));
            if wrong.contains(&cell) {
                (text, style) = (format!("×{text}"), BAD.bold());
            } else if clashing.contains(&cell) {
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
            let top = (HEIGHT + u16::from(area.height > 14)).min(area.height);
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
        let solution =
            view.solution.iter().map(|it| words.label(&words.say("race.solution"), rows(it)));
        let grid = view.board.as_ref().map_or(Grid::EMPTY, |board| board_of(board).grid);
        let wrong = Some(wrong_cells(&grid, view.solution.as_deref())).filter(|it| !it.is_empty());
        // A long list would leave the grid, where they are marked too, no room.
        let wrong = wrong.map(|cells| {
            let more = if cells.len() > MOST_NAMED { "…" } else { "" };
            let named = words.sudoku_list(cells.iter().take(MOST_NAMED)) + more;
            words.fill("race.wrong_digits", &[("count", &cells.len()), ("cells", &named)])
        });
        solution.chain(wrong).collect()
    }

    fn hint(&self, words: Words, position: Position) -> Option<String> {
        Some(Shown::of(position.hint?)?.text(words))
    }
}

const MOST_UNDONE: usize = 200;

/// The player's pencil marks, and the way back through their changes.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Pencil {
    marks: BTreeMap<Cell, BTreeSet<u8>>,
    changes: Vec<Change>,
}

/// What undoes one key.
#[derive(Serialize, Deserialize)]
struct Change {
    cell: Cell,
    was: Option<u8>,
    toggled: Vec<Candidate>,
}

impl Pencil {
    fn of(notes: &Notes) -> Self {
        Self::deserialize(&notes.own).unwrap_or_default()
    }

    fn save(&self, notes: &mut Notes) {
        notes.own = json!(self);
    }

    fn digits(&self, cell: Cell) -> Vec<u8> {
        self.marks.get(&cell).into_iter().flatten().copied().collect()
    }

    fn mark(&mut self, grid: &Grid, cell: Cell, digits: impl IntoIterator<Item = u8>) {
        let toggled = digits.into_iter().map(|digit| Candidate { cell, digit }).collect();
        self.record(Change { cell, was: grid.get(cell), toggled });
    }

    /// A digit that the player writes hides itself in the marks of its row, column and box. It
    /// erases none, so they are back when it goes.
    fn open_digits(&self, board: &Board, cell: Cell) -> Vec<u8> {
        let is_near = |other: Cell| cell.houses().iter().any(|house| house.contains(other));
        let written = Cell::all().filter(|&it| is_near(it) && board.puzzle.get(it).is_none());
        let written: Vec<_> = written.filter_map(|it| board.grid.get(it)).collect();
        self.digits(cell).into_iter().filter(|digit| !written.contains(digit)).collect()
    }

    /// Restores the marks, and returns what the changed cell held.
    fn undo(&mut self) -> Option<Move> {
        let Change { cell, was, toggled } = self.changes.pop()?;
        self.toggle(&toggled);
        Some(Move { cell, digit: was })
    }

    fn record(&mut self, change: Change) {
        self.toggle(&change.toggled);
        self.changes.push(change);
        self.changes.drain(..self.changes.len().saturating_sub(MOST_UNDONE));
    }

    fn toggle(&mut self, marks: &[Candidate]) {
        for &Candidate { cell, digit } in marks {
            let digits = self.marks.entry(cell).or_default();
            if !digits.remove(&digit) {
                digits.insert(digit);
            }
        }
    }
}

/// A hint first points, then names the technique, and then shows each step.
enum Shown {
    Place(House),
    Name(House, Technique),
    Step { step: Step, is_last: bool },
    MistakeIn(House),
    Mistake(Cell),
}

impl Shown {
    fn of(hint: &Hint) -> Option<Self> {
        let steps = match Why::deserialize(hint.answer.why.as_ref()?).ok()? {
            Why::Mistake(cell) if hint.times == 1 => {
                return Some(Self::MistakeIn(cell.houses()[0]));
            }
            Why::Mistake(cell) => return Some(Self::Mistake(cell)),
            Why::Steps(steps) => steps,
        };
        let first = steps.first()?;
        let house =
            first.houses.first().copied().or(Some(first.marks.first()?.cell.houses()[0]))?;
        Some(match hint.times as usize {
            ..=1 => Self::Place(house),
            2 => Self::Name(house, first.technique),
            times => {
                let at = (times - 3).min(steps.len() - 1);
                Self::Step { step: steps[at].clone(), is_last: at + 1 == steps.len() }
            }
        })
    }

    /// Whether it has given its move away.
    fn is_complete(&self) -> bool {
        matches!(self, Self::Mistake(_) | Self::Step { is_last: true, .. })
    }

    fn text(&self, words: Words) -> String {
        let about = |key, house| words.fill(key, &[("house", &words.sudoku_house(house))]);
        let text = match *self {
            Self::Place(house) => about("sudoku.hint.place", house),
            Self::MistakeIn(house) => about("sudoku.hint.mistake_in", house),
            Self::Mistake(cell) => words.fill("sudoku.hint.mistake", &[("cell", &cell)]),
            Self::Name(house, technique) => {
                let (house, technique) =
                    (words.sudoku_house(house), words.sudoku_technique(technique));
                words.fill("sudoku.hint.name", &[("house", &house), ("technique", &technique)])
            }
            Self::Step { ref step, .. } => words.sudoku_step(step),
        };
        if self.is_complete() { text } else { words.fill("sudoku.hint.again", &[("hint", &text)]) }
    }

    fn over(&self, cell: Cell, (text, style): Face) -> Face {
        match self {
            Self::Step { step, .. } => in_step(step, cell, (text, style)),
            Self::Mistake(wrong) if *wrong == cell => (format!("×{text}"), BAD.bold()),
            Self::Place(house) | Self::Name(house, _) | Self::MistakeIn(house)
                if house.contains(cell) =>
            {
                (text, pointed(style))
            }
            _ => (text, style),
        }
    }
}

/// With five columns to a cell.
const WIDTH: u16 = 47;
const HEIGHT: u16 = 11;

/// What a cell shows, and how.
type Face = (String, Style);

/// Paints the grid as widely as `area` allows. In a low one, it keeps `focus` in sight.
fn draw_grid(canvas: &mut Canvas, area: Rect, focus: Cell, face: impl Fn(Cell) -> Face) {
    let width = usize::from(area.width.saturating_sub(2) / 9).clamp(1, 5);
    let (mut lines, mut focused) = (Vec::<Line>::new(), 0);
    for cell in Cell::all() {
        if cell.column() == 1 {
            if matches!(cell.row(), 4 | 7) && area.height >= HEIGHT {
                lines.push(Line::styled(vec!["─".repeat(3 * width); 3].join("┼"), FAINT));
            }
            lines.push(Line::default());
        }
        let (mut text, style) = face(cell);
        if text.chars().count() > width {
            // A digit loses its closing bracket, and notes say that there are more.
            let more = (!text.contains(|it: char| it.is_ascii_digit())).then_some('⁺');
            text = text.chars().take(width - more.iter().len()).chain(more).collect();
        }
        let last = lines.len() - 1;
        lines[last].extend(matches!(cell.column(), 4 | 7).then(|| Span::styled("│", FAINT)));
        lines[last].push_span(Span::styled(format!("{text:^width$}"), style));
        focused = if cell == focus { last } else { focused };
    }
    canvas.lines(window(lines, focused, area), area);
}

/// A given, a player's digit, or the marks of an empty cell.
fn plain(board: &Board, cell: Cell, marks: &[u8]) -> Face {
    match board.grid.get(cell) {
        Some(digit) if board.puzzle.get(cell).is_some() => (digit.to_string(), PLAIN.bold()),
        Some(digit) => (digit.to_string(), NEAR),
        None if marks.is_empty() => ("·".into(), FAINT),
        None => (small(marks.iter().copied()), PLAIN),
    }
}

/// The same cell with a step drawn over it.
fn in_step(step: &Step, cell: Cell, (text, style): Face) -> Face {
    let here = |marks: &[Candidate]| {
        let marks = marks.iter().filter(|mark| mark.cell == cell);
        small(marks.map(|mark| mark.digit))
    };
    let (removed, marked) = (here(&step.removes), here(&step.marks));
    match step.places {
        Some(placed) if placed.cell == cell => {
            (format!("[{}]", placed.digit), GOOD.bold().reversed())
        }
        _ if !removed.is_empty() => (format!("×{removed}"), BAD.bold()),
        _ if !marked.is_empty() => (marked, WARM.bold().reversed()),
        _ if step.houses.iter().any(|house| house.contains(cell)) => (text, pointed(style)),
        _ => (text, style),
    }
}

fn pointed(style: Style) -> Style {
    style.patch(WARM).underlined().not_dim()
}

fn small(digits: impl Iterator<Item = u8>) -> String {
    digits.filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.into())).collect()
}

/// The solver page.
struct Solved {
    puzzle: Grid,
    solutions: Option<Solutions>,
    steps: Vec<Step>,
    rating: Option<Rating>,
}

fn solve(text: &str, words: Words) -> Found {
    let puzzle = puzzle_in(text).map_err(|cause| words.refusal(&cause.into(), None))?;
    let solutions = puzzle.solve_within(MOST_GUESSES);
    let solution = solutions.and_then(Solutions::unique);
    let steps: Vec<_> = solution.into_iter().flat_map(|it| Steps::new(&puzzle, it)).collect();
    let rating = solution.map(|_| Rating::of(&puzzle, &steps));
    Ok(Box::new(Solved { puzzle, solutions, steps, rating }))
}

impl Walkthrough for Solved {
    fn summary(&self, words: Words) -> Vec<String> {
        let verdict = words.sudoku_verdict(&self.puzzle, self.solutions);
        let rating = self.rating.map(|rating| words.sudoku_rating(rating));
        [verdict].into_iter().chain(rating).collect()
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn caption(&self, words: Words, step: usize) -> String {
        words.sudoku_step(&self.steps[step - 1])
    }

    fn width(&self) -> u16 {
        WIDTH - 9
    }

    fn draw(&self, canvas: &mut Canvas, step: usize, area: Rect) {
        let (mut board, taken) =
            (Board { puzzle: self.puzzle, grid: self.puzzle }, &self.steps[..step]);
        for placed in taken.iter().filter_map(|step| step.places) {
            board.grid.set(placed.cell, Some(placed.digit));
        }
        let focus = taken.last().map_or(Cell::FIRST, |step| step.marks[0].cell);
        draw_grid(canvas, area, focus, |cell| {
            let face = plain(&board, cell, &[]);
            taken.last().into_iter().fold(face, |face, step| in_step(step, cell, face))
        });
    }

    fn puzzle(&self) -> Option<String> {
        (!self.steps.is_empty()).then(|| self.puzzle.to_string())
    }
}

/// Steps and verdicts, which `bullpen sudoku` prints too. `client/games/sudoku/words.js` is the twin.
impl Words {
    pub fn sudoku_house(self, house: House) -> String {
        let (key, number) = match house {
            House::Box(number) => ("sudoku.box", number),
            House::Row(number) => ("sudoku.row", number),
            House::Column(number) => ("sudoku.column", number),
        };
        self.fill(key, &[("number", &number)])
    }

    pub fn sudoku_technique(self, technique: Technique) -> String {
        self.say(&format!("sudoku.technique.{technique}"))
    }

    /// Its technique, its reason and what follows.
    pub fn sudoku_step(self, step: &Step) -> String {
        let Step { technique, digits, cells, marks, .. } = step;
        let houses: Vec<_> = step.houses.iter().map(|&house| self.sudoku_house(house)).collect();
        let (bases, covers) = houses.split_at(houses.len().div_ceil(2));
        let is_net = *technique == Technique::ForcingNet;
        let links = marks.iter().enumerate().map(|(place, mark)| {
            let sign = if is_net || place % 2 == 1 { '=' } else { '≠' };
            format!("{}{sign}{}", mark.cell, mark.digit)
        });
        let key = match technique {
            Technique::NakedPair | Technique::NakedTriple | Technique::NakedQuad => {
                "naked_set".into()
            }
            Technique::HiddenPair | Technique::HiddenTriple | Technique::HiddenQuad => {
                "hidden_set".into()
            }
            Technique::Pointing | Technique::Claiming => "locked".into(),
            Technique::XWing | Technique::Swordfish | Technique::Jellyfish => "fish".into(),
            Technique::Skyscraper | Technique::Kite | Technique::EmptyRectangle => "links".into(),
            Technique::XChain => "chain".into(),
            Technique::ForcingNet if cells.is_empty() => "forcing_net.house".into(),
            other => other.to_string(),
        };
        let reason = self.fill(
            &format!("sudoku.reason.{key}"),
            &[
                ("digit", &self.sudoku_list(digits.last())),
                ("digits", &self.sudoku_list(digits.iter().collect::<BTreeSet<_>>())),
                ("cell", &self.sudoku_list(cells.first())),
                ("cells", &self.sudoku_list(cells)),
                ("tips", &self.sudoku_list(cells.iter().skip(1))),
                ("house", &self.sudoku_list(bases)),
                ("other", &self.sudoku_list(covers)),
                ("chain", &links.collect::<Vec<_>>().join(" → ")),
            ],
        );
        self.fill(
            if step.removes.is_empty() { "sudoku.step" } else { "sudoku.step.removes" },
            &[
                ("technique", &self.sudoku_technique(*technique)),
                ("reason", &reason),
                ("removes", &self.sudoku_list(&step.removes)),
            ],
        )
    }

    pub fn sudoku_clash(self, Clash { digit, house, cells }: Clash) -> String {
        let (house, cells) = (self.sudoku_house(house), self.sudoku_list(cells));
        self.fill("sudoku.clash", &[("digit", &digit), ("house", &house), ("cells", &cells)])
    }

    /// `solutions` is `None` if the search gave up.
    pub fn sudoku_verdict(self, puzzle: &Grid, solutions: Option<Solutions>) -> String {
        let key = match solutions {
            Some(Solutions::None) if let Some(clash) = puzzle.clashes().next() => {
                return self.fill("sudoku.verdict.clash", &[("clash", &self.sudoku_clash(clash))]);
            }
            Some(Solutions::None) => "error.invalid_rules.sudoku_none",
            Some(Solutions::One(_)) => "sudoku.verdict.unique",
            Some(Solutions::Many(..)) => "error.invalid_rules.sudoku_many",
            None => "error.invalid_rules.sudoku_open",
        };
        self.say(key)
    }

    pub fn sudoku_rating(self, Rating { grade, rating, hardest, seconds }: Rating) -> String {
        let Some(hardest) = hardest else { return self.say("error.invalid_rules.sudoku_full") };
        self.fill(
            "sudoku.rating",
            &[
                ("grade", &self.grade(grade)),
                ("rating", &format!("{rating:.1}")),
                ("technique", &self.sudoku_technique(hardest)),
                ("minutes", &seconds.div_ceil(60)),
            ],
        )
    }

    fn sudoku_list(self, items: impl IntoIterator<Item: Display>) -> String {
        let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
        items.join(&self.say("sudoku.comma"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn marks_that_a_release_saved_are_read_and_can_be_undone() {
        let file = include_str!("../../../tests/terminal/fixtures/play-0.2.0.json");
        let file: Value = serde_json::from_str(file).unwrap();
        let mut pencil = Pencil::of(&Notes::deserialize(&file["games"][1]["pad"]).unwrap());
        assert_eq!(pencil.marks[&Cell::FIRST], [4, 6].into());
        pencil.undo().unwrap();
        assert_eq!(pencil.marks[&Cell::FIRST], [4].into());
    }
}
