//! A [`Game`] with its types erased, so that one race can hold any. Only here are moves text and
//! boards JSON.

use std::time::Duration;

use rand::Rng;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::{Deal, Game, Illegal, Level, Options, Standing};

/// The methods are those of [`Game`].
pub trait AnyGame {
    fn seconds(&self) -> u32;
    fn is_endless(&self) -> bool;
    fn has_review(&self) -> bool;
    fn is_heavy(&self) -> bool;
    fn bots_vary(&self, level: Level) -> bool;
    fn deal(&self, rng: &mut dyn Rng) -> Deal;
    fn as_dealt(&self, deal: &Deal) -> Option<Options>;
    fn start(&self, deal: &Deal) -> Option<Box<dyn Position>>;
}

/// One lane's way through a puzzle. It depends only on the deal and on the moves played.
pub trait Position: Send + Sync {
    /// A move as typed, in the form that is stored.
    fn spell(&self, typed: &str) -> Option<String>;
    /// Plays a move as typed, and gives the form to store.
    fn play(&mut self, typed: &str) -> Result<String, Illegal>;
    /// Plays a move that was stored. `None` if it cannot be played here.
    fn replay(&mut self, stored: &str) -> Option<()>;
    fn standing(&self) -> Standing;
    fn final_standing(&self) -> Standing;
    fn board(&self) -> Value;
    /// The same as text, which is much cheaper to make.
    fn board_json(&self) -> Box<RawValue>;
    fn hint(&self) -> Option<(String, Option<Value>)>;
    /// What a bot would play from here to the end, worked out a move at a time.
    fn bot_moves(&self, level: Level, seed: u64) -> Box<dyn Iterator<Item = BotMove> + Send>;
    fn copy(&self) -> Box<dyn Position>;
}

pub struct BotMove {
    pub text: String,
    /// How long a person would usually take over it.
    pub usual: Duration,
    /// The score after it.
    pub score: u64,
}

impl Clone for Box<dyn Position> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

impl<G: Game> AnyGame for G {
    fn seconds(&self) -> u32 {
        G::SECONDS
    }

    fn is_endless(&self) -> bool {
        G::IS_ENDLESS
    }

    fn has_review(&self) -> bool {
        G::HAS_REVIEW
    }

    fn is_heavy(&self) -> bool {
        G::is_heavy(*self)
    }

    fn bots_vary(&self, level: Level) -> bool {
        G::bots_vary(level)
    }

    fn deal(&self, rng: &mut dyn Rng) -> Deal {
        G::deal(*self, rng)
    }

    fn as_dealt(&self, deal: &Deal) -> Option<Options> {
        G::as_dealt(*self, deal)
    }

    fn start(&self, deal: &Deal) -> Option<Box<dyn Position>> {
        let (secret, board) = G::start(*self, deal)?;
        Some(Box::new(Typed { game: *self, secret, board, moves: 0 }))
    }
}

#[derive(Clone)]
struct Typed<G: Game> {
    game: G,
    secret: G::Secret,
    board: G::Board,
    moves: u32,
}

impl<G: Game> Typed<G> {
    fn make(&mut self, made: &G::Move) -> Result<(), Illegal> {
        G::play(&self.secret, &mut self.board, made)?;
        self.moves += 1;
        Ok(())
    }

    fn bounded(&self, standing: Standing) -> Standing {
        Standing { is_over: standing.is_over || self.moves >= G::MOST_MOVES, ..standing }
    }
}

impl<G: Game> Position for Typed<G> {
    fn spell(&self, typed: &str) -> Option<String> {
        Some(self.game.read_move(typed).ok()?.to_string())
    }

    fn play(&mut self, typed: &str) -> Result<String, Illegal> {
        if self.standing().is_over {
            return Err(Illegal::new("after_finish", "the lane is finished before this move"));
        }
        let made = self.game.read_move(typed)?;
        self.make(&made).map(|()| made.to_string())
    }

    fn replay(&mut self, stored: &str) -> Option<()> {
        self.make(&self.game.read_move(stored).ok()?).ok()
    }

    fn standing(&self) -> Standing {
        self.bounded(G::standing(&self.board))
    }

    fn final_standing(&self) -> Standing {
        self.bounded(G::final_standing(&self.secret, &self.board))
    }

    fn board(&self) -> Value {
        json!(G::describe(&self.board))
    }

    fn board_json(&self) -> Box<RawValue> {
        to_raw_value(&G::describe(&self.board)).expect("a board is plain data")
    }

    fn hint(&self) -> Option<(String, Option<Value>)> {
        self.game.hint(&self.board).map(|(best, why)| (best.to_string(), why))
    }

    fn bot_moves(&self, level: Level, seed: u64) -> Box<dyn Iterator<Item = BotMove> + Send> {
        let (mut position, mut bot) = (self.clone(), self.game.bot(level, seed));
        Box::new(std::iter::from_fn(move || {
            if position.standing().is_over {
                return None;
            }
            let (made, usual) = bot(&position.board)?;
            position.make(&made).ok()?;
            Some(BotMove { text: made.to_string(), usual, score: position.standing().score })
        }))
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}
