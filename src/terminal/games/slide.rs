//! The sliding puzzle.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};
use serde::Deserialize;
use serde_json::Value;

use super::{Choice, Game, Moves, Position, Puzzle};
use crate::protocol::RaceView;
use crate::puzzles::Invalid;
use crate::puzzles::slide::game::{Options, board_in, describe, reader};
use crate::puzzles::slide::{Board, Budget, Direction, MoveError, Size, Solution, read_tile};
use crate::rules::typing::{fold, is_filler};
use crate::terminal::Words;
use crate::terminal::saved::Notes;
use crate::terminal::ui::{Canvas, FAINT, Found, GOOD, Key, PLAIN, Search, WARM, Walkthrough};

const WAYS: [(Direction, char, char); 4] = [
    (Direction::Up, 'U', '↑'),
    (Direction::Down, 'D', '↓'),
    (Direction::Left, 'L', '←'),
    (Direction::Right, 'R', '→'),
];

pub const GAME: Game = Game {
    name: "slide",
    choices: &[Choice::Size],
    open: |options| Some(Box::new(Slide { size: Options::deserialize(options).ok()?.size })),
    solve: Some(solve),
};

struct Slide {
    size: Size,
}

impl Slide {
    fn board(&self, position: Position) -> Board {
        board_in(position.board).unwrap_or(Board::solved(self.size))
    }
}

fn hinted(position: Position) -> Option<u8> {
    read_tile(&position.hint?.answer.r#move)
}

/// "Slide 8.", and the arrow key that does so.
fn advice(words: Words, board: &Board, tile: u8) -> String {
    let way = WAYS.iter().find(|(way, ..)| board.tile_going(*way) == Some(tile));
    let text = words.fill("slide.hint", &[("tile", &tile)]);
    way.map_or(text.clone(), |(.., arrow)| format!("{text} {arrow}"))
}

fn count(words: Words, label: &str, moves: usize) -> String {
    words.label(&words.say(label), words.fill("slide.moves", &[("count", &moves)]))
}

/// Plays a tile's number or a direction, and returns the tiles that moved.
fn play(board: &mut Board, word: &str, words: Words) -> Result<Vec<u8>, String> {
    let way = WAYS.iter().find(|(_, letter, arrow)| word.starts_with([*letter, *arrow]));
    let tile = match way {
        Some((way, ..)) => board.tile_going(*way).ok_or_else(|| words.say("slide.line.edge"))?,
        None => read_tile(word).ok_or_else(|| words.say("slide.line.how"))?,
    };
    board.slide(tile).map_err(|cause| match cause {
        MoveError::NoSuchTile(_) => words.say("error.invalid_move.no_such_tile"),
        MoveError::Blocked(_) => words.fill("error.invalid_move.tile_blocked", &[("tile", &tile)]),
    })
}

/// A line's tile numbers and directions. Letters and arrows need nothing between them.
fn split(line: &str) -> Vec<String> {
    let is_way = |c: char| WAYS.iter().any(|way| c == way.1 || c == way.2);
    let line: String = line.chars().map(fold).collect();
    let pieces = |word: &str| match word {
        "UP" | "DOWN" | "LEFT" | "RIGHT" => vec![word[..1].to_owned()],
        _ if word.chars().all(is_way) => word.chars().map(String::from).collect(),
        _ if read_tile(word).is_some() => vec![word.to_owned()],
        _ => vec![String::new()],
    };
    line.split(is_filler).flat_map(pieces).collect()
}

impl Puzzle for Slide {
    fn terms(&self, words: Words) -> String {
        format!("{} · {1}×{1}", words.game("slide"), self.size.side())
    }

    fn lesson(&self, words: Words) -> Vec<String> {
        ["slide.line.goal", "slide.line.how", "slide.how.tip"].map(|key| words.say(key)).into()
    }

    fn is_done(&self, board: &Value) -> bool {
        board_in(board).is_some_and(|board| board.is_solved())
    }

    fn is_timed(&self) -> bool {
        true
    }

    fn grid(&self, _: Words, position: Position) -> Vec<String> {
        let mark = |(&tile, wanted): (&u8, u8)| match tile {
            0 => '⬜',
            _ if tile == wanted => '🟩',
            _ => '🟨',
        };
        let marks: Vec<_> = self.board(position).tiles().iter().zip(1..).map(mark).collect();
        marks.chunks(self.size.side()).map(String::from_iter).collect()
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        vec![(Key::LEFT_RIGHT, "slide.key"), (Key::UP_DOWN, "slide.key")]
    }

    fn press(&mut self, key: &Key, position: Position, _: &mut Notes, _: Words) -> Moves {
        let way = match key {
            Key::Vertical(-1) => Direction::Up,
            Key::Vertical(1) => Direction::Down,
            Key::Horizontal(-1) => Direction::Left,
            Key::Horizontal(1) => Direction::Right,
            _ => return Ok(Vec::new()),
        };
        let tile = self.board(position).tile_going(way).filter(|_| position.is_live);
        Ok(tile.iter().map(u8::to_string).collect())
    }

    fn width(&self) -> u16 {
        board_width(self.size)
    }

    fn draw(&self, canvas: &mut Canvas, position: Position, _: &Notes, area: Rect) {
        draw_board(canvas, &self.board(position), hinted(position), area);
    }

    /// A row goes tile by tile, so that the lane's moves can be compared with the shortest solution.
    fn read(&self, line: &str, position: Position, words: Words) -> Moves {
        let (mut board, mut moved) = (self.board(position), Vec::new());
        for word in split(line) {
            if !board.is_solved() {
                moved.extend(play(&mut board, &word, words)?);
            }
        }
        Ok(moved.iter().map(u8::to_string).collect())
    }

    fn tell(&self, _: Words, position: Position, _: usize) -> Vec<String> {
        format!("{:#}", self.board(position)).lines().map(Into::into).collect()
    }

    fn after(&self, board: &Value, tile: &str) -> Option<Value> {
        let mut board = board_in(board)?;
        board.slide(read_tile(tile)?).ok()?;
        Some(describe(&board))
    }

    fn hint(&self, words: Words, position: Position) -> Option<String> {
        Some(advice(words, &self.board(position), hinted(position)?))
    }

    /// The race's own solution was found in haste, and is surely the shortest only for 3×3.
    fn reveal(&self, words: Words, view: &RaceView) -> Vec<String> {
        let label = if self.size == Size::Three { "slide.shortest" } else { "slide.first_found" };
        let best = view.solution.iter().map(|it| count(words, label, it.split(' ').count()));
        own_moves(view).map(|own| count(words, "player.you", own)).into_iter().chain(best).collect()
    }

    fn replay(&self, view: &RaceView) -> Option<Search> {
        let (board, own) = (view.puzzle.as_ref()?.parse().ok()?, own_moves(view));
        Some(Box::new(move |_| Ok(Box::new(Way::of(board, own)))))
    }
}

fn own_moves(view: &RaceView) -> Option<usize> {
    let lane = view.lanes.get(view.you? as usize)?;
    lane.solved.then_some(lane.moves as usize)
}

const FRAMED: (u16, u16) = (6, 3);
/// For a window that has no room for a frame around each tile.
const BARE: (u16, u16) = (4, 1);

fn board_width(size: Size) -> u16 {
    FRAMED.0 * size.side() as u16
}

fn draw_board(canvas: &mut Canvas, board: &Board, marked: Option<u8>, area: Rect) {
    let side = board.size().side() as u16;
    let is_framed = area.width >= FRAMED.0 * side && area.height >= FRAMED.1 * side;
    let (width, height) = if is_framed { FRAMED } else { BARE };
    let area = area.centered(Constraint::Length(width * side), Constraint::Length(height * side));
    for (&tile, cell) in board.tiles().iter().zip(0..) {
        let (x, y) = (area.x + cell % side * width, area.y + cell / side * height);
        let mut place = Rect { x, y, width, height }.intersection(area);
        let style = match tile {
            _ if marked == Some(tile) => WARM.reversed(),
            _ if u16::from(tile) == cell + 1 => GOOD,
            _ => PLAIN,
        };
        if is_framed && tile != 0 {
            let frame = Block::bordered().border_type(BorderType::Rounded);
            place = canvas.within(frame.border_style(style.not_reversed()), place);
        }
        match tile {
            0 if is_framed => {}
            0 => canvas.put(Line::styled("  ·", FAINT), place),
            _ => canvas.put(Line::styled(format!("{tile:3} "), style.bold()), place),
        }
    }
}

/// A board's solution, to step through.
struct Way {
    start: Board,
    solution: Solution,
    /// How many moves the reader took over it.
    own: Option<usize>,
}

fn solve(typed: &str, words: Words) -> Found {
    let board = reader().only(typed);
    let board = board.map_err(|cause| words.refusal(&Invalid::Puzzle(cause).into(), None))?;
    if !board.is_solvable() {
        return Err(words.say("error.invalid_rules.tiles_unsolvable"));
    }
    Ok(Box::new(Way::of(board, None)))
}

impl Way {
    /// `start` can be solved.
    fn of(start: Board, own: Option<usize>) -> Self {
        let none = Solution { moves: Vec::new(), optimal: false };
        Self { start, solution: start.solve(Budget::Standard).unwrap_or(none), own }
    }

    fn board_at(&self, step: usize) -> Board {
        let mut board = self.start;
        for &tile in self.solution.moves.iter().take(step) {
            board.slide(tile).expect("a solution's moves are legal");
        }
        board
    }
}

impl Walkthrough for Way {
    fn summary(&self, words: Words) -> Vec<String> {
        let label = if self.solution.optimal { "slide.shortest" } else { "slide.best_found" };
        let own = self.own.map(|own| count(words, "player.you", own));
        own.into_iter()
            .chain([count(words, label, self.steps()), self.solution.to_string()])
            .collect()
    }

    fn steps(&self) -> usize {
        self.solution.moves.len()
    }

    fn caption(&self, words: Words, step: usize) -> String {
        advice(words, &self.board_at(step - 1), self.solution.moves[step - 1])
    }

    fn width(&self) -> u16 {
        board_width(self.start.size())
    }

    fn draw(&self, canvas: &mut Canvas, step: usize, area: Rect) {
        let moved = step.checked_sub(1).map(|last| self.solution.moves[last]);
        draw_board(canvas, &self.board_at(step), moved, area);
    }

    fn puzzle(&self) -> Option<String> {
        (self.steps() > 0).then(|| self.start.to_string())
    }
}
