use crate::puzzles::Illegal;
use crate::rules::{CodeError, RulesError};

/// Why a game turns a command down.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    InvalidCode(#[from] CodeError),
    #[error(transparent)]
    InvalidRules(#[from] RulesError),
    #[error("{0}")]
    InvalidTerms(&'static str),
    #[error("you are only watching; join to play")]
    NotSeated,
    #[error("both seats are taken; you can watch")]
    RoomFull,
    #[error("{0}")]
    WrongPhase(&'static str),
    #[error("it is your opponent's turn")]
    NotYourTurn,
    #[error("your next guess is turn {0}")]
    StaleTurn(u32),
    #[error("other settings have been proposed since; look at them first")]
    StaleOffer,
    #[error("a seat has three reactions between its guesses")]
    TooManyReactions,
    #[error("{0}")]
    NotAllowed(&'static str),
    /// Not allowed, with a reason that a client can translate and then the cause in English.
    #[error("{1}")]
    Barred(&'static str, &'static str),
    #[error("every lane is taken; you can watch")]
    RaceFull,
    #[error("your lane has made {0} moves; send that as `from`")]
    StaleMove(usize),
    #[error(transparent)]
    Illegal(Illegal),
}
