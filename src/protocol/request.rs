//! Client to server.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::parse::{even_null, rules_object};
use super::{
    Challenge, CreateRace, Daily, Level, Lock, Play, QueueRace, Reaction, RecordQuery, Remove,
    RenameLane, Subscribe, Unsubscribe, Visibility,
};
use crate::rooms::duel::TermChoices;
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
    /// Asks for another game, proposes other settings for it, or agrees to one. In a race it opens
    /// the next round.
    Rematch(Rematch),
    /// Asks the solver for a guess.
    Hint,
    /// Asks for the caller's games.
    History(HistoryPage),
    /// Answered by `pong`.
    Ping,
    /// Changes the caller's name, also in the followed room until play begins.
    Rename(Rename),
    /// Takes back the caller's offer of a rematch.
    WithdrawRematch,
    /// Turns down the opponent's offer of a rematch.
    DeclineRematch,
    /// Says one of six things to everyone in a duel.
    React(React),
    /// Takes a game off the caller's lists.
    Dismiss(Dismiss),
    /// Erases the caller from the server.
    Forget,
    /// Asks for the caller's record.
    Record(RecordQuery),
    /// Opens a duel with an earlier opponent in seat 1, or returns to one that waits for its answer.
    Challenge(Challenge),
    /// Opens a race with the caller as its host.
    CreateRace(CreateRace),
    /// Waits for strangers who want the same race.
    QueueRace(QueueRace),
    /// Begins the caller's one attempt at a day's puzzle, or returns to it.
    Daily(Daily),
    /// The host's: begins the countdown.
    Start,
    /// The host's: ends the race now.
    Finish,
    /// The host's: admits nobody new.
    Lock(Lock),
    /// The host's: empties a lane, and keeps its player out.
    Remove(Remove),
    /// The host's: gives a lane a made-up name, which its player cannot change in this party.
    RenameLane(RenameLane),
    /// Makes moves in a race.
    Play(Play),
    /// Has a browser notified while the caller is away. Answered by `subscribed`.
    Subscribe(Box<Subscribe>),
    /// Ends that. Answered by `unsubscribed`.
    Unsubscribe(Unsubscribe),
    /// Says whether the player has this connection's page in sight. It is not answered.
    Visibility(Visibility),
}

/// The keys of `hello`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hello {
    /// 1 to 32 characters, none of them a control character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The token of an earlier `welcome`, to be the same player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// Not needed: the server passes over it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub protocol: Option<u32>,
    /// What stands for "Player" in the name of a player who gives none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_prefix: Option<String>,
    /// A program plays. It is never queued with a person, and is left out of people's figures.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
}

impl fmt::Debug for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, token, protocol, name_prefix, bot } = self;
        (f.debug_struct("Hello").field("name", name).field("token", &token.as_ref().map(|_| "***")))
            .field("protocol", protocol)
            .field("name_prefix", name_prefix)
            .field("bot", bot)
            .finish()
    }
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
    /// Whether both seats guess in each round, in either order; false if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub together: Option<bool>,
    /// Free guesses by seat: 0 to 3, for one seat at most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head_start: Option<[u32; 2]>,
}

impl Create {
    pub(crate) fn choices(&self) -> TermChoices {
        let Self { rules, turn_seconds, together, head_start, .. } = *self;
        TermChoices { rules, turn_seconds: Some(turn_seconds), together, head_start }
    }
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
    /// Makes `watch` a `join` if the caller has a seat in the room already.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_seat: bool,
}

/// The keys of `dismiss`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Dismiss {
    /// The room's code.
    pub room: String,
}

/// The keys of `rename`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rename {
    /// As in `hello`.
    pub name: String,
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

/// The keys of `rematch`. A setting that is left out stays as in the finished game. With none, it
/// agrees to whatever is on offer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rematch {
    /// In a duel.
    #[serde(flatten)]
    pub terms: TermChanges,
    /// The `seq` of the duel as the caller saw it, so as to agree to no proposal that came later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seq: Option<u32>,
    /// In a race: the next round's game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// Changes to this round's options, or with another game or a `puzzle`, to the default ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Map<String, Value>>,
    /// The host's own puzzle for the next round, as in `create_race`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// The next round's time limit. If it is left out, a game's usual limit becomes the next game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
}

impl Rematch {
    pub(crate) fn chooses_round(&self) -> bool {
        let Self { game, options, puzzle, seconds, .. } = self;
        game.is_some() || options.is_some() || puzzle.is_some() || seconds.is_some()
    }
}

/// The keys that `rematch` and `challenge` share. What is left out stays as in the finished duel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TermChanges {
    /// Changes to the finished duel's rules.
    #[serde(default, deserialize_with = "rules_object", skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleChoices>,
    /// Another clock, or null for none.
    #[serde(default, deserialize_with = "even_null", skip_serializing_if = "Option::is_none")]
    pub turn_seconds: Option<Option<u32>>,
    /// Whether both seats guess in each round, in either order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub together: Option<bool>,
    /// Free guesses, by the new room's seats. In a challenge the caller has seat 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head_start: Option<[u32; 2]>,
}

impl TermChanges {
    pub(crate) fn choices(self) -> TermChoices {
        let Self { rules, turn_seconds, together, head_start } = self;
        TermChoices { rules, turn_seconds, together, head_start }
    }
}

/// The keys of `react`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct React {
    /// What to say.
    pub reaction: Reaction,
}

impl From<Reaction> for React {
    fn from(reaction: Reaction) -> Self {
        Self { reaction }
    }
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
    /// How many of the newest unfinished games to pass over.
    pub unfinished_offset: u32,
    /// How many of the newest races to pass over.
    pub race_offset: u32,
    /// Whether to be sent `history_changed` from now on.
    pub live: bool,
}
