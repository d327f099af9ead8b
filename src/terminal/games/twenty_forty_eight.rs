//! 2048.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use serde_json::Value;

use super::{Game, Moves, Position, Puzzle};
use crate::puzzles::twenty_forty_eight::game::{board_of, game_of};
use crate::puzzles::twenty_forty_eight::{Direction, Game as Run, Solver};
use crate::terminal::Words;
use crate::terminal::saved::Notes;
use crate::terminal::ui::{Canvas, FAINT, GOOD, Key, PLAIN};

/// Columns for a tile, which may have six digits.
const TILE: usize = 7;
/// The background of each power of two, from 2 on.
const FILLS: [u8; 12] = [231, 229, 223, 215, 209, 203, 152, 80, 37, 111, 220, 177];

pub const GAME: Game =
    Game { name: "2048", choices: &[], open: |_| Some(Box::new(TwentyFortyEight)), solve: None };

struct TwentyFortyEight;

fn game(board: &Value) -> Run {
    game_of(board).unwrap_or_else(|| Run::resume(Default::default(), 0, 0))
}

fn number(tile: u32) -> String {
    if tile == 0 { "·".into() } else { tile.to_string() }
}

fn style(tile: u32) -> Style {
    let fill = |power: u32| FILLS[(power as usize).min(FILLS.len()) - 1];
    let filled = |power| PLAIN.fg(Color::Indexed(16)).bg(Color::Indexed(fill(power))).bold();
    tile.checked_ilog2().map_or(FAINT, filled)
}

/// What there is to say of a board beyond its tiles and its score.
fn news(words: Words, game: Run) -> Option<String> {
    match game.board().highest() {
        _ if game.board().is_stuck() => Some(words.say("2048.stuck")),
        tile @ 2048.. => Some(words.fill("2048.made", &[("tile", &tile)])),
        _ => None,
    }
}

/// A word is a direction, or a run of their letters.
fn directions(word: &str) -> Option<Vec<Direction>> {
    let letters = || word.chars().map(|it| Direction::read(&it.to_string())).collect();
    Direction::read(word).map(|whole| vec![whole]).or_else(letters)
}

impl Puzzle for TwentyFortyEight {
    fn terms(&self, words: Words) -> String {
        words.say("game.2048")
    }

    fn lesson(&self, words: Words) -> Vec<String> {
        ["2048.how.keys", "2048.how.merge", "2048.how.goal"].map(|key| words.say(key)).into()
    }

    fn is_done(&self, board: &Value) -> bool {
        game(board).board().is_stuck()
    }

    fn grid(&self, words: Words, position: Position) -> Vec<String> {
        vec![words.fill("2048.highest", &[("tile", &game(position.board).board().highest())])]
    }

    fn keys(&self) -> Vec<(Key, &'static str)> {
        vec![(Key::LEFT_RIGHT, "2048.across"), (Key::UP_DOWN, "2048.along")]
    }

    /// A key that moves nothing is no mistake in so quick a game.
    fn press(&mut self, key: &Key, position: Position, _: &mut Notes, _: Words) -> Moves {
        let direction = match key {
            Key::Vertical(-1) => Direction::Up,
            Key::Vertical(1) => Direction::Down,
            Key::Horizontal(-1) => Direction::Left,
            Key::Horizontal(1) => Direction::Right,
            _ => return Ok(Vec::new()),
        };
        let moves = position.is_live && game(position.board).play(direction).is_some();
        Ok(Vec::from_iter(moves.then(|| direction.to_string())))
    }

    fn width(&self) -> u16 {
        4 * (TILE as u16 + 1)
    }

    fn draw(&self, canvas: &mut Canvas, position: Position, _: &Notes, area: Rect) {
        let (words, game) = (canvas.words, game(position.board));
        let mut lines = vec![Line::from(words.label(&words.say("2048.score"), game.score()))];
        let shape: &[bool] = if area.height >= 14 { &[false, true, false] } else { &[true] };
        for row in game.board().cells().chunks(4) {
            lines.extend(shape.iter().map(|&has_numbers| {
                let tile = |&tile| {
                    let text = if has_numbers { number(tile) } else { String::new() };
                    [Span::styled(format!("{text:^TILE$}"), style(tile)), " ".into()]
                };
                Line::from_iter(row.iter().flat_map(tile))
            }));
        }
        let news = news(words, game).filter(|_| position.is_live);
        lines.push(Line::styled(news.unwrap_or_default(), GOOD));
        canvas.middle(lines, area);
    }

    fn read(&self, line: &str, position: Position, words: Words) -> Moves {
        let typed = line.split(|it: char| it.is_whitespace() || ",，".contains(it));
        let typed: Option<Vec<_>> = typed.map(directions).collect();
        let typed = typed.ok_or_else(|| words.say("error.invalid_move.no_direction"))?.concat();
        let mut game = game(position.board);
        let mut moves = Vec::new();
        for direction in typed {
            moves.extend(game.play(direction).map(|_| direction.to_string()));
        }
        if moves.is_empty() {
            Err(words.say("error.invalid_move.nothing_moves"))
        } else {
            Ok(moves)
        }
    }

    fn tell(&self, words: Words, position: Position, _: usize) -> Vec<String> {
        let game = game(position.board);
        let width = game.board().highest().to_string().len();
        let cells = game.board().cells().map(|tile| format!("{tile:>width$}"));
        let rows = cells.chunks(4).map(|row| row.join(" "));
        let score = words.label(&words.say("2048.score"), game.score());
        rows.chain([score]).chain(news(words, game)).collect()
    }

    fn after(&self, board: &Value, r#move: &str) -> Option<Value> {
        let mut game = game_of(board)?;
        game.play(Direction::read(r#move)?).map(|_| board_of(game))
    }

    fn hint(&self, words: Words, position: Position) -> Option<String> {
        let direction = Direction::read(&position.hint?.answer.r#move)?;
        Some(words.say(&format!("2048.hint.{direction}")))
    }

    fn pace(&self) -> Option<Duration> {
        Some(Duration::from_millis(160))
    }

    fn best(&self, board: &Value) -> Option<String> {
        Some(Solver::default().best(game_of(board)?.board())?.to_string())
    }
}
