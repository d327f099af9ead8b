//! What one reader may know of a duel. [`Duel::view`] is the only way for a secret to leave it.

use serde::{Deserialize, Serialize};

use super::terms::is_level;
use super::{Duel, Level, Player, Presence, RoomId, Seat, Situation, Terms, commitment};
use crate::rules::{Clue, Code, Feedback, Rules};

/// A room as one reader sees it: the body of the `room` message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// The room's code.
    pub room: RoomId,
    /// Rises with each change that the room stores. A change of presence does not count.
    pub seq: u32,
    /// How far the game has come.
    pub phase: Phase,
    /// How the room came to be.
    pub kind: Kind,
    /// Which codes are legal.
    pub rules: Rules,
    /// Whether the other seat gets its guess of the round in which the starter solves.
    pub equal_turns: bool,
    /// The time allowed for each guess.
    pub turn_seconds: Option<u32>,
    /// Whether both seats guess in each round, in either order.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub together: bool,
    /// Free guesses, by seat.
    #[serde(default, skip_serializing_if = "is_level")]
    pub head_start: [u32; 2],
    /// The reader's seat; none for a watcher.
    pub you: Option<Seat>,
    /// The seat that begins each round. With `together`, a player is shown their own.
    pub first: Seat,
    /// The seat to move; none outside play.
    pub next: Option<Seat>,
    /// Time left on the running clock.
    pub remaining_ms: Option<u64>,
    /// While a seat is free: the time until the room closes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_ms: Option<u64>,
    /// The two seats; a free one is null.
    pub seats: [Option<SeatView>; 2],
    /// Both seats' guesses: any free ones, then round by round, beginning with that of `first`.
    pub guesses: Vec<Guess>,
    /// How the game ended.
    pub result: Option<Outcome>,
    /// The score over this game, once finished, and the games that it is a rematch of.
    pub series: Series,
    /// The settings of a rematch that is on offer, if they were proposed anew.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposal: Option<Proposal>,
    /// The room of the rematch, once both have agreed to one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rematch_room: Option<RoomId>,
    /// Whether seat 0 has challenged seat 1, who has not accepted by setting a secret.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub challenge: bool,
}

/// A taken seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SeatView {
    /// The player's name. It is their own text: never treat it as markup.
    pub name: String,
    /// The level of the bot that plays this seat, if one does.
    pub bot: Option<Level>,
    /// Whether that bot only keeps the seat for a player who left.
    pub stand_in: bool,
    /// Whether the player has been forgotten, so that `name` is only a placeholder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub erased: bool,
    /// Whether the player said in `hello` that a program plays.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub program: bool,
    /// Whether the player has a connection that follows the room. A bot always has.
    pub online: bool,
    /// While the game waits for an absent player: the time until the opponent may hand the seat to
    /// a bot, or claim the game from a stranger.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grace_ms: Option<u64>,
    /// Whether the seat needs no secret any more.
    pub ready: bool,
    /// Whether a stand-in chose the secret.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret_by_bot: bool,
    /// On how many turns the player asked for a hint.
    pub hints: u32,
    /// Whether the player has asked for a rematch.
    pub rematch: bool,
    /// Whether the player has declined the other's offer, and there has been none since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub declined: bool,
    /// Whether the seat has made a guess that is still hidden from the reader.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moved: bool,
    /// The player's latest reaction, until the seat's next guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reaction: Option<Reaction>,
    /// The lower-case hex SHA-256 of `salt + ":" + secret`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commitment: Option<String>,
    /// Shown to its owner, and to everyone once a game with both seats taken is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<Code>,
    /// Shown with the secret once the game is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub salt: Option<String>,
}

/// An offer of a rematch under settings of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Proposal {
    /// Who made it.
    pub seat: Seat,
    /// What they propose.
    #[serde(flatten)]
    pub terms: Terms,
}

/// All that a player can say. Clients put it in their reader's language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reaction {
    /// A greeting.
    Hello,
    /// Admiration.
    Wow,
    /// That was close.
    Close,
    /// A slip.
    Oops,
    /// A plea for patience.
    Thinking,
    /// Thanks for the game.
    GoodGame,
}

impl Reaction {
    /// All six, in the order in which clients offer them.
    pub const ALL: [Self; 6] =
        [Self::Hello, Self::Wow, Self::Close, Self::Oops, Self::Thinking, Self::GoodGame];
}

/// One scored guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Guess {
    /// Who guessed.
    pub seat: Seat,
    /// Which of that seat's guesses this is, from 1.
    pub turn: u32,
    /// What was guessed.
    pub code: Code,
    /// Right symbols in the right place.
    pub a: u8,
    /// Further matches in a wrong place.
    pub b: u8,
    /// Whether a bot made it while it kept the seat for a player.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stand_in: bool,
    /// Whether a hint was taken on this turn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
}

/// How far a game has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// A seat is free.
    Waiting,
    /// A secret is still to be set.
    Secrets,
    /// Guesses are being made.
    Playing,
    /// There is a result.
    Finished,
}

/// How a room came to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Opened for whoever has the link.
    Friend,
    /// Two people paired by the queue.
    Stranger,
    /// Opened against a bot.
    Bot,
    /// A puzzle: seat 1 holds a secret and never guesses.
    Solo,
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// None for a draw, or for a game that nobody finished.
    pub winner: Option<Seat>,
    /// What ended it.
    pub reason: Reason,
}

/// What ended a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// One seat found the secret.
    Solved,
    /// Both did, in the same round.
    BothSolved,
    /// A player gave up.
    Resigned,
    /// A turn clock ran out.
    Timeout,
    /// A player claimed the win from one who left, or the room expired.
    Abandoned,
    /// Both seats used all their guesses.
    TurnLimit,
}

/// The running score of a game and its rematches. Players keep their seats throughout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Series {
    /// Games won by each seat.
    pub wins: [u32; 2],
    /// Games drawn.
    pub draws: u32,
}

impl Guess {
    /// The guess as evidence about the secret.
    pub fn clue(&self) -> Clue {
        Clue { code: self.code, feedback: Feedback { a: self.a, b: self.b } }
    }
}

impl View {
    /// What `seat` has learnt about its opponent's secret, oldest first.
    pub fn clues(&self, seat: Seat) -> Vec<Clue> {
        self.guesses.iter().filter(|guess| guess.seat == seat).map(Guess::clue).collect()
    }

    /// Whether the starter has solved, so that the seat to move must solve now to draw.
    pub fn last_chance(&self) -> bool {
        let has_solved = self.guesses.last().is_some_and(|guess| guess.clue().solves());
        has_solved && self.next.is_some() && !self.together
    }
}

impl Duel {
    /// The game as `reader` may see it; `None` is a watcher.
    pub fn view(&self, reader: Option<Seat>, situation: &Situation) -> View {
        let mut view = self.view_without_commitments(reader, situation);
        for (shown, side) in view.seats.iter_mut().zip(&self.sides) {
            if let Some((shown, set)) = shown.as_mut().zip(side.secret) {
                shown.commitment = Some(commitment(&hex::encode(set.salt), set.code));
            }
        }
        view
    }

    /// Hashing is most of a view's cost, and a list's line is made from one after every guess.
    pub(super) fn view_without_commitments(
        &self,
        reader: Option<Seat>,
        situation: &Situation,
    ) -> View {
        View {
            room: self.room,
            seq: self.told_seq(),
            phase: self.phase(),
            kind: self.setup.kind,
            rules: self.setup.rules,
            equal_turns: self.setup.equal_turns,
            turn_seconds: self.setup.turn_seconds,
            together: self.setup.together,
            head_start: self.setup.head_start,
            you: reader,
            first: self.starter(reader),
            next: self.next(reader),
            remaining_ms: self.remaining_ms(situation.now),
            expires_ms: (self.due.filter(|_| self.phase() == Phase::Waiting))
                .map(|due| situation.now.until(due).as_millis() as u64),
            seats: Seat::BOTH
                .map(|seat| (!self.is_free(seat)).then(|| self.seat_view(seat, reader, situation))),
            guesses: self.guesses_shown_to(reader),
            result: self.outcome,
            series: self.series(),
            proposal: self.proposal.map(|(proposal, _)| proposal).filter(|proposal| {
                self.rematch_room.is_none() && self.offers_rematch(proposal.seat, situation)
            }),
            rematch_room: self.rematch_room,
            challenge: self.is_unaccepted(),
        }
    }

    fn seat_view(&self, seat: Seat, reader: Option<Seat>, situation: &Situation) -> SeatView {
        let side = &self.sides[seat];
        let is_owner = reader == Some(seat);
        // With no opponent there is nothing to verify, and people use a favourite secret again.
        let is_revealed = self.outcome.is_some() && (is_owner || self.free_seat().is_none());
        let name = match (&side.player, side.bot) {
            (Some(player), _) => &player.name,
            (None, Some(_)) => "Bot",
            (None, None) => "Puzzle",
        };
        SeatView {
            name: name.to_owned(),
            bot: side.bot,
            stand_in: self.has_stand_in(seat),
            erased: side.player.as_ref().is_some_and(Player::is_erased),
            program: side.player.as_ref().is_some_and(|player| player.program),
            online: situation.presence[seat] == Presence::Online || !self.is_person(seat),
            grace_ms: (self.grace_ends(seat, situation).ok())
                .map(|ends| situation.now.until(ends).as_millis() as u64),
            secret_by_bot: side.secret_by_bot,
            ready: self.is_ready(seat),
            hints: side.hints,
            rematch: self.offers_rematch(seat, situation),
            declined: side.declined,
            moved: self.hidden_from(reader) == Some(seat),
            reaction: side.reaction.map(|(reaction, _)| reaction),
            commitment: None,
            secret: side.secret.filter(|_| is_revealed || is_owner).map(|set| set.code),
            salt: side.secret.filter(|_| is_revealed).map(|set| hex::encode(set.salt)),
        }
    }

    /// All that the bot whose turn it is may know: its seat's view, its level and its seed.
    pub fn bots_turn(&self, situation: &Situation) -> Option<(View, Level, u64)> {
        let (seat, level) = self.bot_to_move()?;
        Some((self.view(Some(seat), situation), level, self.setup.bot_seed))
    }
}

impl SeatView {
    /// The secret, if it and the salt are shown, and are what `promised` was made of.
    pub(crate) fn secret_behind(&self, promised: &str) -> Option<Code> {
        let salt = self.salt.as_ref()?;
        self.secret.filter(|&secret| commitment(salt, secret) == promised)
    }
}
