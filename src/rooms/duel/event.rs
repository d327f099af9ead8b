//! What is stored. The serde form of these types is the database's format: add to it, but change
//! nothing. That goes for the wire types inside them too (`Kind`, `Level`, `Outcome`, `Reaction`,
//! `Rules`, `Series`, `Terms`), where a new field needs a default.
//!
//! They hold secrets, so outside tests they have no `Debug` to reach a log by.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::terms::is_level;
use super::{Kind, Level, Outcome, Player, Reaction, RoomId, Seat, Series, Terms, log};
use crate::rules::{Code, Rules};

pub type Entry = log::Entry<Event>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Opened(Setup),
    /// In logs from before 0.3.0 it also stands for `Renamed` and `RematchWithdrawn`.
    Sat(Seat, Player),
    /// The seat's player took another name, or was erased.
    Renamed(Seat, Player),
    /// A bot took a free seat, or stands in for the seat's player.
    BotSat(Seat, Level),
    /// The player took their seat back from a bot.
    Returned(Seat),
    Vacated(Seat),
    SecretSet(Seat, Secret),
    /// The code, then `a` and `b`.
    Guessed(Seat, Code, u8, u8),
    Hinted(Seat),
    Reacted(Seat, Reaction),
    /// The challenger took their challenge back before it was accepted.
    ChallengeWithdrawn,
    Finished(Outcome),
    /// The result counts in no score between the two players.
    Unscored,
    /// The game finished while the seat's player was away.
    Missed(Seat),
    /// They have come back to it since.
    Seen(Seat),
    RematchAsked(Seat),
    /// The seat's offer is of these terms, and takes the place of the other's.
    Proposed(Seat, Terms),
    RematchWithdrawn(Seat),
    /// By this seat. The other's offer is withdrawn in the same entry.
    RematchDeclined(Seat),
    Rematched(RoomId),
}

/// What is settled when a room opens.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Setup {
    pub kind: Kind,
    pub rules: Rules,
    pub first: Seat,
    pub equal_turns: bool,
    pub turn_seconds: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub together: bool,
    #[serde(default, skip_serializing_if = "is_level")]
    pub head_start: [u32; 2],
    /// The score before this game.
    pub series: Series,
    /// Makes a bot's play the same on every node, and different in every game.
    pub bot_seed: u64,
    /// Seconds since 1970.
    pub created: u64,
    /// Whether seat 1 was filled without asking its player.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub challenge: bool,
}

impl Setup {
    /// Equal turns and a random starter. Only strangers get a clock, since they cannot be nudged.
    pub fn new(kind: Kind, rules: Rules, created: u64, rng: &mut impl Rng) -> Self {
        Self {
            kind,
            rules,
            first: Seat::BOTH[rng.random_range(0..2usize)],
            equal_turns: true,
            turn_seconds: (kind == Kind::Stranger).then_some(180),
            together: false,
            head_start: [0, 0],
            series: Series::default(),
            bot_seed: rng.random(),
            created,
            challenge: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug))]
pub struct Secret {
    pub code: Code,
    #[serde(with = "hex")]
    pub salt: [u8; 16],
}
