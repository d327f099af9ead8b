use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::puzzles::{Illegal, Invalid};
use crate::rooms::{InvalidRoomId, Refusal};
use crate::rules::{CodeError, RulesError};
use crate::solver::Contradiction;

/// A refusal: the keys of `error`, on the socket and over HTTP alike.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// The kind of refusal.
    pub code: ErrorCode,
    /// A finer cause that a client can translate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Box<str>>,
    /// The character that `reason` is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symbol: Option<char>,
    /// Whatever else a translation of `reason` needs, as an object.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facts: Option<Box<Value>>,
    /// For `rate_limited`: how long to wait before trying again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_ms: Option<u32>,
    /// For `contradiction`: the indexes of a minimal set of clues that cannot all hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conflict: Vec<usize>,
    /// The cause in English.
    pub message: String,
    /// The `id` of the refused request.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
}

/// The kind of a refusal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// Not JSON, an unknown type, or a key with a wrong value.
    BadMessage,
    /// `hello` must come first.
    HelloRequired,
    /// No server made this token.
    InvalidToken,
    /// The name is empty, too long, or has a control character.
    InvalidName,
    /// No game can be played with these settings.
    InvalidRules,
    /// The code is not legal under the room's rules.
    InvalidCode,
    /// There is no room with this code.
    NoSuchRoom,
    /// Every seat or lane is taken.
    RoomFull,
    /// The connection follows no room.
    NotInRoom,
    /// The connection only watches.
    NotSeated,
    /// It is too early or too late for this.
    WrongPhase,
    /// The other seat is to move.
    NotYourTurn,
    /// `turn` is neither the next one nor a repeat.
    StaleTurn,
    /// The game does not permit this.
    NotAllowed,
    /// A limit was reached; try again later.
    RateLimited,
    /// The request may or may not have been stored. Sending it again is safe.
    Unavailable,
    /// Over HTTP: no secret fits the clues.
    Contradiction,
    /// Over HTTP: there is no such route.
    NotFound,
    /// Over HTTP: the route is for the other kind of room.
    UnsupportedGame,
    /// The move cannot be made on the lane's board.
    InvalidMove,
    /// A code of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

impl ErrorCode {
    /// The code as the wire spells it.
    pub(crate) fn name(self) -> String {
        serde_json::to_value(self).unwrap_or_default().as_str().unwrap_or_default().to_owned()
    }
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            code,
            reason: None,
            symbol: None,
            facts: None,
            retry_ms: None,
            conflict: Vec::new(),
            message,
            id: None,
        }
    }

    /// `limit` is its key in the settings.
    pub(crate) fn limited(limit: &str, cause: &str, wait: Duration) -> Self {
        let retry_ms = u32::try_from(wait.as_millis() + 1).unwrap_or(u32::MAX);
        let message = format!("{cause} ({limit}); try again in {} s", retry_ms.div_ceil(1000));
        Self {
            retry_ms: Some(retry_ms),
            ..Self::new(ErrorCode::RateLimited, message).because(limit)
        }
    }

    /// A limit on what there is at once, so that the wait is only a suggestion.
    pub(crate) fn crowded(limit: &str, cause: &str) -> Self {
        Self::limited(limit, cause, Duration::from_millis(4999))
    }

    pub(crate) fn no_such_room() -> Self {
        Self::new(ErrorCode::NoSuchRoom, "there is no room with this code")
    }

    pub(crate) fn not_in_room() -> Self {
        Self::new(ErrorCode::NotInRoom, "create or join a room first")
    }

    pub(crate) fn illegal(
        code: ErrorCode,
        Illegal { reason, symbol, facts, message }: Illegal,
    ) -> Self {
        Self { symbol, facts, ..Self::new(code, message).because(reason) }
    }

    pub(crate) fn unreadable() -> Self {
        Self::new(ErrorCode::Unavailable, "the stored game cannot be read").because("unreadable")
    }

    pub(crate) fn is_unreadable(&self) -> bool {
        self.reason.as_deref() == Some("unreadable")
    }

    /// Whether the room is gone or damaged, so that asking again is no use.
    pub(crate) fn is_room_lost(&self) -> bool {
        self.code == ErrorCode::NoSuchRoom || self.is_unreadable()
    }

    pub(crate) fn because(self, reason: &str) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }

    /// Adds the `id` of the request in this frame, if it has one.
    pub(crate) fn answering(self, frame: &str) -> Self {
        Self { id: id_in(frame), ..self }
    }
}

pub(crate) fn id_in(frame: &str) -> Option<Value> {
    serde_json::from_str::<Map<String, Value>>(frame).ok()?.remove("id")
}

impl From<CodeError> for Error {
    fn from(cause: CodeError) -> Self {
        Self::illegal(ErrorCode::InvalidCode, cause.into())
    }
}

impl From<Invalid> for Error {
    fn from(cause: Invalid) -> Self {
        let message = cause.to_string();
        let illegal = match cause {
            Invalid::Game => Illegal::new("unknown_game", message),
            Invalid::Options(_) => Illegal::new("options", message),
            Invalid::Puzzle(illegal) => Illegal { message, ..illegal },
        };
        Self::illegal(ErrorCode::InvalidRules, illegal)
    }
}

impl From<RulesError> for Error {
    fn from(cause: RulesError) -> Self {
        Self::new(ErrorCode::InvalidRules, cause.to_string())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::InvalidCode(cause) => return cause.into(),
            Refusal::InvalidRules(_) | Refusal::InvalidTerms(_) => ErrorCode::InvalidRules,
            Refusal::StaleOffer => {
                return Self::new(ErrorCode::StaleTurn, refusal.to_string()).because("proposal");
            }
            Refusal::TooManyReactions => {
                return Self::new(ErrorCode::RateLimited, refusal.to_string()).because("reactions");
            }
            Refusal::Illegal(cause) => return Self::illegal(ErrorCode::InvalidMove, cause),
            Refusal::Barred(reason, cause) => {
                return Self::new(ErrorCode::NotAllowed, cause).because(reason);
            }
            Refusal::NotSeated => ErrorCode::NotSeated,
            Refusal::RoomFull | Refusal::RaceFull => ErrorCode::RoomFull,
            Refusal::WrongPhase(_) => ErrorCode::WrongPhase,
            Refusal::NotYourTurn => ErrorCode::NotYourTurn,
            Refusal::StaleTurn(_) | Refusal::StaleMove(_) => ErrorCode::StaleTurn,
            Refusal::NotAllowed(_) => ErrorCode::NotAllowed,
        };
        Self::new(code, refusal.to_string())
    }
}

impl From<InvalidRoomId> for Error {
    fn from(cause: InvalidRoomId) -> Self {
        Self::new(ErrorCode::NoSuchRoom, cause.to_string())
    }
}

impl From<Contradiction> for Error {
    fn from(cause: Contradiction) -> Self {
        let error = Self::new(ErrorCode::Contradiction, cause.to_string());
        Self { conflict: cause.conflict, ..error }
    }
}
