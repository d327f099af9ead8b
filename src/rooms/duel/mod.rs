//! The duel: two secrets, and turns at guessing them.

pub mod bot;
mod decide;
mod event;
mod seat;
mod summary;
mod terms;
#[cfg(test)]
pub mod tests;
mod turns;
mod view;
mod waits;

pub use decide::{Change, Command, Occupant, Offer};
use event::Secret;
pub use event::{Entry, Event, Setup};
pub use seat::Seat;
pub use summary::{GameLength, GameSummary, Listing, Reminder, Tally};
pub use terms::{TermChoices, Terms};
pub use turns::Turn;
pub use view::{Guess, Kind, Outcome, Phase, Proposal, Reaction, Reason, SeatView, Series, View};
pub use waits::{Presence, Situation};

use super::{BrokenLog, Level, Moment, Player, PlayerId, Refusal, RoomId, commitment, log};
use crate::rules::Rules;

/// One room's game. It cannot be serialised: only [`Duel::view`] reads the seats.
#[derive(Clone, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub struct Duel {
    room: RoomId,
    setup: Setup,
    seq: u32,
    due: Option<Moment>,
    /// When the present wait began.
    waiting_since: Moment,
    sides: [Side; 2],
    /// Each guess, in the order played, with the [`Duel::told_seq`] that it made.
    guesses: Vec<(Guess, u32)>,
    outcome: Option<Outcome>,
    /// The [`Duel::told_seq`] of the entry that finished the game.
    finished_seq: Option<u32>,
    /// Whether the result counts in the series and in the score between the two players.
    is_scored: bool,
    /// Whether it was a challenge that its sender took back.
    is_withdrawn: bool,
    /// With the [`Duel::told_seq`] that it made. It goes with its seat's offer of a rematch.
    proposal: Option<(Proposal, u32)>,
    rematch_room: Option<RoomId>,
}

/// A seat's state. With both a player and a bot, the bot stands in.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(test, derive(Debug))]
struct Side {
    pub player: Option<Player>,
    pub bot: Option<Level>,
    pub secret: Option<Secret>,
    pub secret_by_bot: bool,
    pub hints: u32,
    pub hinted_turn: u32,
    pub wants_rematch: bool,
    /// Stays set when the offer is withdrawn or declined.
    pub has_offered_rematch: bool,
    /// It has declined the other's offer, and there has been none since.
    pub declined: bool,
    /// The latest since its last guess, with the `seq` that it made.
    pub reaction: Option<(Reaction, u32)>,
    /// How many there have been since that guess.
    pub reactions: u8,
    /// The game finished while its player was away, and they have not been back.
    pub unseen: bool,
}

impl Duel {
    fn new(room: RoomId, setup: Setup) -> Self {
        Self {
            room,
            setup,
            seq: 0,
            due: None,
            waiting_since: Moment::default(),
            sides: Default::default(),
            guesses: Vec::new(),
            outcome: None,
            finished_seq: None,
            is_scored: true,
            is_withdrawn: false,
            proposal: None,
            rematch_room: None,
        }
    }

    /// Rebuilds a game from its whole log.
    pub fn replay(room: RoomId, log: &[Entry]) -> Result<Self, BrokenLog> {
        let Some(Event::Opened(setup)) = log.first().and_then(|entry| entry.events.first()) else {
            return Err(BrokenLog(1));
        };
        let mut game = Self::new(room, *setup);
        log.iter().try_for_each(|entry| game.apply(entry))?;
        Ok(game)
    }

    /// Adds the next entry of the log.
    pub fn apply(&mut self, entry: &Entry) -> Result<(), BrokenLog> {
        let wait = self.wait();
        self.seq += 1;
        self.due = entry.due;
        for event in &entry.events {
            if matches!(event, Event::Guessed(seat, ..) if !self.may_guess(*seat)) {
                return Err(BrokenLog(self.seq));
            }
            self.absorb(event);
        }
        if self.seq == 1 || self.wait() != wait {
            self.waiting_since = entry.at;
        }
        Ok(())
    }

    fn absorb(&mut self, event: &Event) {
        match *event {
            Event::Opened(_) => {}
            Event::Sat(seat, ref player) => {
                self.sides[seat].player = Some(player.clone());
                self.sides[seat].wants_rematch = false;
            }
            Event::Renamed(seat, ref player) => self.sides[seat].player = Some(player.clone()),
            Event::BotSat(seat, level) => self.sides[seat].bot = Some(level),
            Event::Returned(seat) => self.sides[seat].bot = None,
            Event::Vacated(seat) => self.sides[seat] = Side::default(),
            Event::SecretSet(seat, secret) => {
                self.sides[seat].secret = Some(secret);
                self.sides[seat].secret_by_bot = self.has_stand_in(seat);
            }
            Event::Guessed(seat, code, a, b) => {
                let (turn, stand_in) = (self.turn(seat), self.has_stand_in(seat));
                let hinted = self.sides[seat].hinted_turn == turn;
                let (guess, index) =
                    (Guess { seat, turn, code, a, b, stand_in, hinted }, self.guesses.len());
                self.guesses.push((guess, 0));
                self.guesses[index].1 = self.told_seq();
                (self.sides[seat].reaction, self.sides[seat].reactions) = (None, 0);
            }
            Event::Reacted(seat, reaction) => {
                self.sides[seat].reaction = Some((reaction, self.seq));
                self.sides[seat].reactions += 1;
            }
            Event::Hinted(seat) => {
                self.sides[seat].hinted_turn = self.turn(seat);
                self.sides[seat].hints += 1;
            }
            Event::ChallengeWithdrawn => self.is_withdrawn = true,
            Event::Finished(outcome) => {
                self.outcome = Some(outcome);
                self.finished_seq = Some(self.told_seq());
            }
            Event::Unscored => self.is_scored = false,
            Event::Missed(seat) => self.sides[seat].unseen = true,
            Event::Seen(seat) => self.sides[seat].unseen = false,
            Event::RematchAsked(seat) => {
                self.sides[seat].wants_rematch = true;
                self.sides[seat].has_offered_rematch = true;
                self.sides.iter_mut().for_each(|side| side.declined = false);
            }
            Event::Proposed(seat, terms) => {
                self.proposal = Some((Proposal { seat, terms }, self.told_seq()));
                self.sides[seat.other()].wants_rematch = false;
                self.sides[seat.other()].has_offered_rematch = false;
            }
            Event::RematchWithdrawn(seat) => {
                self.sides[seat].wants_rematch = false;
                self.proposal = None;
            }
            Event::RematchDeclined(seat) => self.sides[seat].declined = true,
            Event::Rematched(room) => self.rematch_room = Some(room),
        }
    }

    pub fn room(&self) -> RoomId {
        self.room
    }

    /// How many entries the log has.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// The room's one next deadline: a clock, a bot's move, or expiry.
    pub fn due(&self) -> Option<Moment> {
        self.due
    }

    pub fn rematch_room(&self) -> Option<RoomId> {
        self.rematch_room
    }

    /// The rematch, if there is one that `seat` asked for.
    pub fn rematch_for(&self, seat: Seat) -> Option<RoomId> {
        self.rematch_room.filter(|_| self.sides[seat].wants_rematch)
    }

    /// The player, if the log has them away: a bot plays for them, or they have missed the finish.
    /// Should they be here after all, [`Duel::join`] sets that right.
    pub fn replaced(&self, player: PlayerId) -> Option<Player> {
        let side = &self.sides[self.seat_of(player)?];
        side.player.clone().filter(|_| side.unseen || side.bot.is_some() && self.outcome.is_none())
    }

    pub fn rules(&self) -> Rules {
        self.setup.rules
    }

    pub fn phase(&self) -> Phase {
        if self.outcome.is_some() {
            Phase::Finished
        } else if self.free_seat().is_some() {
            Phase::Waiting
        } else if Seat::BOTH.into_iter().all(|seat| self.is_ready(seat)) {
            Phase::Playing
        } else {
            Phase::Secrets
        }
    }

    /// The reaction of the latest entry, if it holds one.
    pub fn latest_reaction(&self) -> Option<(Seat, Reaction)> {
        Seat::BOTH.into_iter().find_map(|seat| {
            let (reaction, seq) = self.sides[seat].reaction?;
            (seq == self.seq).then_some((seat, reaction))
        })
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.player_in(seat) == Some(player))
    }

    /// The person whose seat it is, unless they have been erased.
    pub fn player_in(&self, seat: Seat) -> Option<PlayerId> {
        self.sides[seat].player.as_ref()?.known_id()
    }

    fn series(&self) -> Series {
        let mut series = self.setup.series;
        match self.outcome.filter(|_| self.is_scored) {
            Some(Outcome { winner: Some(seat), .. }) => series.wins[seat] += 1,
            Some(Outcome { reason: Reason::BothSolved | Reason::TurnLimit, .. }) => {
                series.draws += 1
            }
            _ => {}
        }
        series
    }

    /// The number of the next guess by `seat`, from 1.
    fn turn(&self, seat: Seat) -> u32 {
        self.guesses_by(seat).next_back().map_or(1, |last| last.turn + 1)
    }

    fn guesses_by(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Guess> {
        self.guesses.iter().map(|(guess, _)| guess).filter(move |guess| guess.seat == seat)
    }

    fn has_solved(&self, seat: Seat) -> bool {
        self.guesses_by(seat).next_back().is_some_and(|last| last.clue().solves())
    }

    fn is_playing(&self) -> bool {
        self.phase() == Phase::Playing
    }

    fn is_solo(&self) -> bool {
        self.setup.kind == Kind::Solo
    }

    fn is_free(&self, seat: Seat) -> bool {
        !self.is_solo() && self.sides[seat].player.is_none() && self.sides[seat].bot.is_none()
    }

    fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.is_free(seat))
    }

    /// Whether a person, and no bot, plays the seat just now.
    fn is_person(&self, seat: Seat) -> bool {
        self.sides[seat].player.is_some() && self.sides[seat].bot.is_none()
    }

    fn has_stand_in(&self, seat: Seat) -> bool {
        self.sides[seat].player.is_some() && self.sides[seat].bot.is_some()
    }

    fn is_ready(&self, seat: Seat) -> bool {
        self.sides[seat].secret.is_some() || self.is_solo()
    }
}
