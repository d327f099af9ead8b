//! What a race needs of a game. Each game's folder has its `impl` in `game.rs`.

use std::fmt::Display;
use std::time::Duration;

use rand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Level, Options};
use crate::rules::{CodeError, Rules};

/// A game under some options, which are the fields of the type. Their serde form is stored: add to
/// it, but change nothing.
pub trait Game: Copy + Send + Sync + 'static {
    /// The part of a deal that players may not see. Bots and hints are never given it.
    type Secret: Clone + Send + Sync;
    /// All that a lane's player may know.
    type Board: Clone + Send + Sync;
    /// It is written in the one form that is stored, which [`read_move`](Self::read_move) reads.
    type Move: Display;

    /// How long a race lasts unless its host says otherwise.
    const SECONDS: u32 = 600;
    /// A lane is over after so many moves.
    const MOST_MOVES: u32;
    /// Whether it has no solution, and is played for points until no move is left.
    const IS_ENDLESS: bool = false;
    /// Whether the solver reviews its moves.
    const HAS_REVIEW: bool = false;

    /// Reads what a player asked for, and deals their own puzzle if they gave one. `rules` are the
    /// server's.
    fn read(asked: &Asked, rules: Rules) -> Result<(Self, Option<Deal>), Invalid>;

    /// Whether dealing, or a bot's move, takes a search.
    fn is_heavy(self) -> bool {
        false
    }

    fn deal(self, rng: &mut dyn Rng) -> Deal;

    /// The options that are true of `deal`, for a dealer that cannot always meet those asked for.
    fn as_dealt(self, _deal: &Deal) -> Option<Options> {
        None
    }

    /// `None` if this is no deal of this game.
    fn start(self, deal: &Deal) -> Option<(Self::Secret, Self::Board)>;

    /// Reads a move as typed. The board has no say in this.
    fn read_move(self, typed: &str) -> Result<Self::Move, Illegal>;

    fn play(
        secret: &Self::Secret,
        board: &mut Self::Board,
        made: &Self::Move,
    ) -> Result<(), Illegal>;

    fn standing(board: &Self::Board) -> Standing;

    /// How a lane stands once the race is over, when the secret can no longer be given away.
    fn final_standing(_secret: &Self::Secret, board: &Self::Board) -> Standing {
        Self::standing(board)
    }

    /// A board as messages give it.
    fn describe(board: &Self::Board) -> impl Serialize;

    fn bot(self, level: Level, seed: u64) -> impl Bot<Self>;

    /// Whether two bots of this level may choose different moves.
    fn bots_vary(_level: Level) -> bool {
        true
    }

    /// The move to suggest to a person, with anything that explains it.
    fn hint(self, board: &Self::Board) -> Option<(Self::Move, Option<Value>)> {
        self.bot(Level::Master, 0)(board).map(|(best, _)| (best, None))
    }

    /// Reads a puzzle for the game's solver page, if it has one. That must be quick.
    fn solver_page(_asked: &Asked) -> Option<Result<SolverSteps, Invalid>> {
        None
    }
}

/// Gives the next move, and how long a person who plays this well would usually take over it.
pub trait Bot<G: Game>: FnMut(&G::Board) -> Option<(G::Move, Duration)> + Send + 'static {}

impl<G: Game, F> Bot<G> for F where
    F: FnMut(&G::Board) -> Option<(G::Move, Duration)> + Send + 'static
{
}

/// The work behind a solver page. Each call does a bounded step, and the last gives the answer.
pub type SolverSteps = Box<dyn FnMut() -> Option<Value> + Send>;

/// The puzzle itself rather than a seed, since a generator's stream may change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Deal {
    /// As a host would type it.
    pub puzzle: String,
    pub solution: Option<String>,
}

/// How a lane is doing. Everyone is shown the first three, so they must give nothing away.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Standing {
    pub score: u64,
    pub solved: bool,
    /// No further move can be made.
    pub is_over: bool,
    /// Among lanes that are alike in `solved`, more is better.
    pub merit: i64,
    /// Whether the earlier of two lanes with equal merit is ahead.
    pub is_timed: bool,
    /// How many of its latest moves only gave something up. They do not count towards its time, or
    /// it would pay to keep everyone waiting instead.
    pub passes: u8,
}

/// A request's `options` and `puzzle`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    pub options: Map<String, Value>,
    pub puzzle: Option<String>,
}

impl Asked {
    pub fn choices<T: DeserializeOwned>(&self) -> Result<T, Invalid> {
        T::deserialize(&self.options).map_err(|cause| Invalid::Options(cause.to_string()))
    }
}

/// Why no race can be held as asked.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Invalid {
    #[error("there is no such game; the games are {}", Options::GAMES.join(", "))]
    Game,
    #[error("in options: {0}")]
    Options(String),
    #[error("in the puzzle: {0}")]
    Puzzle(Illegal),
}

/// Why a move cannot be made.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Illegal {
    /// For a client to translate.
    pub reason: &'static str,
    /// The character that `reason` is about.
    pub symbol: Option<char>,
    /// Whatever else a translation needs.
    pub facts: Option<Box<Value>>,
    pub message: String,
}

impl Illegal {
    pub fn new(reason: &'static str, message: impl Into<String>) -> Self {
        Self { reason, symbol: None, facts: None, message: message.into() }
    }

    pub fn with(self, facts: Value) -> Self {
        Self { facts: Some(Box::new(facts)), ..self }
    }
}

impl From<CodeError> for Illegal {
    fn from(cause: CodeError) -> Self {
        let (reason, symbol) = match cause {
            CodeError::WrongLength { .. } => ("wrong_length", None),
            CodeError::UnknownSymbol { found, .. }
            | CodeError::UnknownSymbolFromOne { found, .. } => ("unknown_symbol", Some(found)),
            CodeError::RepeatedSymbol(symbol) => ("repeated_symbol", Some(symbol)),
            CodeError::LeadingZero => ("leading_zero", None),
        };
        Self { symbol, ..Self::new(reason, cause.to_string()) }
    }
}
