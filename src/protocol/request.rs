//! Client to server.

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::{Error, ErrorCode, Level};
use crate::rules::RuleChoices;

/// What a client asks. In JSON it may also carry an `id`, which an error repeats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Comes first, and is answered by `welcome`.
    Hello(Hello),
    /// Opens a room with the caller in seat 0.
    Create(Create),
    /// Takes the free seat, or returns to the caller's own.
    Join(Follow),
    /// Follows a room without a seat.
    Watch(Follow),
    /// Waits for a stranger who wants the same rules.
    Queue(Queue),
    /// Leaves the queue, or stops following the room. It does not resign.
    Leave,
    /// Sets the caller's secret.
    Secret(SetSecret),
    /// Plays a turn.
    Guess(MakeGuess),
    /// Seats a bot in the free seat, or in that of an opponent who has been away too long.
    AddBot(AddBot),
    /// Wins against an opponent who has been away too long.
    Claim,
    /// Loses the game.
    Resign,
    /// Asks for another game, or agrees to one.
    Rematch,
    /// Asks the solver for a guess.
    Hint,
    /// Asks for the caller's games.
    History(HistoryPage),
    /// Answered by `pong`.
    Ping,
}

/// The keys of `hello`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hello {
    /// 1 to 32 characters, none of them a control character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The token of an earlier `welcome`, to be the same player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

/// The keys of `create`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Create {
    /// Who takes seat 1.
    pub opponent: Opponent,
    /// The bot's level, if the opponent is one.
    pub level: Option<Level>,
    /// Changes to the server's default rules.
    #[serde(deserialize_with = "rules_object")]
    pub rules: Option<RuleChoices>,
    /// Who guesses first.
    pub first: First,
    /// Whether both seats get the same number of guesses; true if left out.
    pub equal_turns: Option<bool>,
    /// The time allowed for each guess: 5 seconds to a week.
    pub turn_seconds: Option<u32>,
}

/// Who takes seat 1 of a new room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opponent {
    /// Whoever joins.
    #[default]
    Friend,
    /// A bot.
    Bot,
    /// Nobody: a solo puzzle.
    None,
}

/// Who guesses first in a new room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum First {
    /// A coin decides.
    #[default]
    Random,
    /// The caller.
    Me,
    /// The other seat.
    Opponent,
}

/// The keys of `join` and `watch`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Follow {
    /// A room code as typed, or a whole invite link.
    pub room: String,
}

/// The keys of `queue`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Queue {
    /// Changes to the server's default rules.
    #[serde(deserialize_with = "rules_object")]
    pub rules: Option<RuleChoices>,
    /// The bot's level, if no person comes.
    pub level: Option<Level>,
    /// How long to wait for a person; null waits for as long as it takes.
    pub bot_after_seconds: Option<f64>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { rules: None, level: None, bot_after_seconds: Some(15.0) }
    }
}

/// The keys of `secret`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SetSecret {
    /// The secret as typed; a random one if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
}

/// The keys of `guess`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MakeGuess {
    /// The guess as typed.
    pub code: String,
    /// Which of the caller's guesses this is, from 1. With it, sending twice plays once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
}

/// The keys of `add_bot`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AddBot {
    /// The bot's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
}

/// The keys of `history`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct HistoryPage {
    /// How many of the newest finished games to pass over.
    pub offset: u32,
}

/// Serde would also fill a struct from an array, and so start a game that nobody asked for.
pub(super) fn rules_object<'de, D>(deserializer: D) -> Result<Option<RuleChoices>, D::Error>
where
    D: Deserializer<'de>,
{
    let object = Option::<Map<String, Value>>::deserialize(deserializer)?;
    object.map(|keys| RuleChoices::deserialize(keys).map_err(de::Error::custom)).transpose()
}

impl Request {
    pub(crate) fn parse(frame: &str) -> Result<Self, Error> {
        parse_object(frame.as_bytes())
    }
}

/// Reads a request's JSON, or works out which error it deserves.
pub(super) fn parse_object<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    let bad = |why| Error::new(ErrorCode::BadMessage, why);
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(bad("expected one JSON object".into()));
    }
    serde_json::from_slice(body).map_err(|cause| {
        let Ok(mut keys) = serde_json::from_slice::<Map<String, Value>>(body) else {
            return bad(format!("expected one JSON object: {cause}"));
        };
        match keys.remove("rules").map(rules_object) {
            Some(Err(cause)) => Error::new(ErrorCode::InvalidRules, format!("in rules: {cause}")),
            _ => bad(cause.to_string()),
        }
    })
}
