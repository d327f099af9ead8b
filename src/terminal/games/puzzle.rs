//! All that a race needs of a game, on the screen and in lines.

use std::time::Duration;

use ratatui::layout::Rect;
use serde_json::Value;

use crate::protocol::{RaceHint, RaceView};
use crate::terminal::Words;
use crate::terminal::saved::Notes;
use crate::terminal::ui::{Canvas, Key, Search};

/// One lane, as it is to be shown.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    /// The server's, with the moves made since played on it by [`Puzzle::after`].
    pub board: &'a Value,
    /// The moves on their way whose effect could not be foreseen, oldest first.
    pub unconfirmed: &'a [String],
    /// The moves, from 1, before which a hint was taken. They are known once the race is over.
    pub hinted: &'a [u32],
    /// For this board, until the next move.
    pub hint: Option<&'a Hint>,
    /// It takes moves now.
    pub is_live: bool,
    /// No other person has this puzzle, so giving some of it away spoils nothing.
    pub may_hint: bool,
    /// Once the race is over.
    pub solution: Option<&'a str>,
}

pub struct Hint {
    /// The server's `move`, and its `why`.
    pub answer: RaceHint,
    /// How often it has been asked for, from 1, for a game that tells more each time.
    pub times: u32,
}

/// The moves that a key or a line makes, which may be none, or why it is refused.
pub type Moves = Result<Vec<String>, String>;

/// A game under its options, for one round. It may hold what only the screen needs, such as a
/// cursor. What is to outlast the run, such as pencil marks, goes in [`Notes::own`].
///
/// The race batches the moves, sends them until they are confirmed, and keeps them over a restart.
/// A refused one is told by the text `error.invalid_move.REASON`, and takes the later ones with it.
pub trait Puzzle {
    /// The game and its options, in a line.
    fn terms(&self, words: Words) -> String;
    /// How to play, in paragraphs, for someone who never has.
    fn lesson(&self, words: Words) -> Vec<String>;
    /// Whether the lane can make no further move, solved or not.
    fn is_done(&self, board: &Value) -> bool;
    /// Rows to share, which give nothing of the puzzle away.
    fn grid(&self, words: Words, position: Position) -> Vec<String>;

    /// Its keys just now, with the keys of their labels. Each hides the race's key of that letter.
    fn keys(&self) -> Vec<(Key, &'static str)>;
    /// Is given those keys, and any that the race has no use for, also while it is not live.
    fn press(&mut self, key: &Key, position: Position, notes: &mut Notes, words: Words) -> Moves;
    /// How many columns the board would like. It gets 20 rows of 80×24 at most, and may get 8.
    fn width(&self) -> u16;
    fn draw(&self, canvas: &mut Canvas, position: Position, notes: &Notes, area: Rect);

    /// Reads a line of line mode.
    fn read(&self, line: &str, position: Position, words: Words) -> Moves;
    /// The board in lines, for a reader who has been told of its first `known` moves.
    fn tell(&self, words: Words, position: Position, known: usize) -> Vec<String>;

    /// The board after a move, if the client can know it. Such a move is then shown at once.
    fn after(&self, _board: &Value, _move: &str) -> Option<Value> {
        None
    }

    /// Whether `key` is text just now, which the race must not take for a command.
    fn is_text(&self, _key: &Key, _pad: &Notes) -> bool {
        false
    }

    /// Whether a day's players compare by their time, and not by their score.
    fn is_timed(&self) -> bool {
        false
    }

    /// Whether all that the server told on `board` is true of `solution`. Most games tell nothing.
    fn agrees(&self, _board: &Value, _solution: &str) -> bool {
        true
    }

    /// What the finish reveals, in a line or two.
    fn reveal(&self, words: Words, view: &RaceView) -> Vec<String> {
        view.solution.iter().map(|it| words.label(&words.say("race.solution"), it)).collect()
    }

    /// The solution of a finished race, to step through.
    fn replay(&self, _view: &RaceView) -> Option<Search> {
        None
    }

    /// The hint in words. [`draw`](Self::draw) finds it in the position too.
    fn hint(&self, words: Words, position: Position) -> Option<String> {
        Some(words.fill("race.hint", &[("move", &position.hint?.answer.r#move)]))
    }

    /// The pause between the solver's moves, if one can watch it play in practice.
    fn pace(&self) -> Option<Duration> {
        None
    }

    /// The solver's move while it is watched, if that takes only a moment. Else each is asked for
    /// as a hint, as the first always is, so that the server marks the run as helped.
    fn best(&self, _board: &Value) -> Option<String> {
        None
    }

    /// Its own commands of line mode, each with the key of its description.
    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Answers one of them, whose `name` is in lower case and has its slash.
    fn obey(
        &self,
        _name: &str,
        _rest: &str,
        _pad: &mut Notes,
        _words: Words,
    ) -> Option<Vec<String>> {
        None
    }
}
