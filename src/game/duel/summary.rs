//! A duel as a line in a player's list.

use serde::{Deserialize, Serialize};

use super::{Duel, Kind, Level, Moment, Outcome, Phase, PlayerId, RoomId, Scene, Seat};
use crate::rules::Rules;

/// One of the caller's games, in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameSummary {
    /// The room's code.
    pub room: RoomId,
    /// When the room was opened, in seconds since 1970.
    pub created: u64,
    /// How the room came to be.
    pub kind: Kind,
    /// How far the game has come.
    pub phase: Phase,
    /// Which codes are legal.
    pub rules: Rules,
    /// The caller's seat.
    pub you: Seat,
    /// The seat to move.
    pub next: Option<Seat>,
    /// The name in the other seat; null while it is free.
    pub opponent: Option<String>,
    /// The level of the bot in the other seat.
    pub bot: Option<Level>,
    /// How many guesses the caller has made.
    pub turns: u32,
    /// How the game ended.
    pub result: Option<Outcome>,
    /// The room's `seq`.
    #[serde(default)]
    pub seq: u32,
    /// Whether the game waits for the caller's secret, guess, or answer to an offer of a rematch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub your_move: bool,
    /// Whether a friend offers a rematch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rematch_offered: bool,
    /// Whether it finished while the caller was away, and they have not followed it since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
    /// Whether `bot` only keeps the seat of the person named in `opponent`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stand_in: bool,
    /// Stands for the person in the other seat, in all of the caller's games and in nobody else's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent_id: Option<String>,
    /// Whether that person has been forgotten, so that `opponent` is only a placeholder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub opponent_erased: bool,
    /// Time left on the running clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remaining_ms: Option<u64>,
    /// As in `room`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub challenge: bool,
}

impl Duel {
    pub fn summary(&self, you: Seat, now: Moment) -> GameSummary {
        let view = self.view(Some(you), &Scene::at(now));
        let opponent = view.seats[you.other()].as_ref();
        let rematch_offered = self.is_offered_rematch(you);
        GameSummary {
            room: self.room,
            created: self.setup.created,
            kind: view.kind,
            phase: view.phase,
            rules: view.rules,
            you,
            next: view.next,
            opponent: opponent.map(|seat| seat.name.clone()),
            bot: opponent.and_then(|seat| seat.bot),
            turns: self.turn(you) - 1,
            result: view.result,
            seq: self.seq,
            your_move: self.waits_for(you) || rematch_offered,
            rematch_offered,
            unseen: self.sides[you].unseen,
            stand_in: self.has_stand_in(you.other()),
            opponent_id: (self.player_in(you.other()).zip(self.player_in(you)))
                .map(|(other, own)| other.as_known_to(own)),
            opponent_erased: opponent.is_some_and(|seat| seat.erased),
            remaining_ms: view.remaining_ms,
            challenge: view.challenge,
        }
    }

    /// By seat, the players for whom this finished game holds an unseen result or an offer.
    pub fn awaited(&self) -> [Option<PlayerId>; 2] {
        let has_news = |seat: Seat| self.sides[seat].unseen || self.is_offered_rematch(seat);
        Seat::BOTH.map(|seat: Seat| self.player_in(seat).filter(|_| has_news(seat)))
    }

    /// A stranger's offer lasts only while they stay, which no list can follow.
    fn is_offered_rematch(&self, seat: Seat) -> bool {
        self.sides[seat.other()].wants_rematch
            && self.rematch_room.is_none()
            && self.setup.kind != Kind::Stranger
    }

    pub fn is_untouched(&self, seat: Seat) -> bool {
        is_untouched(self.setup.kind, self.turn(seat) - 1)
    }
}

impl GameSummary {
    /// Whether this is a puzzle or a bot's game that the player only looked at.
    pub(crate) fn is_untouched(&self) -> bool {
        is_untouched(self.kind, self.turns)
    }
}

fn is_untouched(kind: Kind, turns: u32) -> bool {
    turns == 0 && matches!(kind, Kind::Solo | Kind::Bot)
}
