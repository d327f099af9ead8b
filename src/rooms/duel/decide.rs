//! What players may do, and the entry that comes of it: opening a room, playing, and playing again.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::event::Secret;
use super::{
    Duel, Entry, Event, Kind, Level, Listing, Moment, Outcome, Phase, Player, PlayerId, Presence,
    Reaction, Reason, Refusal, RoomId, Seat, Series, Setup, Situation, TermChoices, Terms,
};
use crate::rules::Code;

const MAX_TURNS: u32 = 100;
const REACTIONS_BETWEEN_GUESSES: u8 = 3;
/// From this many entries on, a log takes no more changes of mind. Play needs under half of them.
const MAX_ENTRIES: u32 = 1000;

/// Something that a seat asks for. Codes are as typed.
#[derive(Clone)]
#[cfg_attr(test, derive(Debug))]
pub enum Command {
    Secret(Option<String>),
    Guess {
        code: String,
        turn: Option<u32>,
    },
    AddBot(Level),
    Claim,
    Resign,
    Rematch(Offer),
    WithdrawRematch,
    DeclineRematch,
    React(Reaction),
    Hint,
    Rename(Arc<str>),
    /// Ends the game, so that it can be taken off the player's lists.
    Dismiss,
    /// Ends the game, and erases the player from it.
    Forget,
}

/// A wish for another game. With no `choices` it is for whichever terms are on the table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Offer {
    pub choices: TermChoices,
    /// The `seq` of the room as its sender saw it.
    pub seen: Option<u32>,
    /// The time of day, for the new room.
    pub created: u64,
}

/// What comes of a command that is not refused: nothing, if it is already so.
pub type Decision = Option<Box<Change>>;

/// Who is in a seat when a room opens.
#[derive(Clone)]
pub enum Occupant {
    Person(Player),
    Bot(Level),
    /// A secret with nobody behind it.
    Puzzle,
    Nobody,
}

/// An entry to store, and the game as it will be once that has succeeded.
pub struct Change {
    pub entry: Entry,
    pub after: Duel,
    /// Present if the entry changes what the game is looked up by.
    pub listing: Option<Listing>,
    /// Present if the entry changes [`Duel::awaited`].
    pub awaited: Option<[Option<PlayerId>; 2]>,
    /// A player to be erased from the earlier entries.
    pub erases: Option<PlayerId>,
    /// A rematch's first change, to be stored together with this one.
    pub successor: Option<Box<Change>>,
}

/// An entry in the making. It collects events, and keeps a copy of the game up to date with them.
pub(super) struct PendingChange<'a> {
    before: &'a Duel,
    game: Duel,
    events: Vec<Event>,
}

impl Duel {
    /// Seats `player`, or gives them back the seat that they have.
    pub fn join(&self, player: &Player, now: Moment) -> Result<Decision, Refusal> {
        let mut draft = PendingChange::of(self);
        match self.seat_of(player.id) {
            Some(seat) if self.outcome.is_some() => draft.see(seat),
            Some(seat) if self.is_person(seat) => {}
            Some(seat) => draft.push(Event::Returned(seat)),
            None => {
                let seat = self.free_seat().ok_or(Refusal::RoomFull)?;
                self.require_unfinished()?;
                // Or a stranger who sets no secret could sit down again, and keep the other waiting.
                if self.setup.kind == Kind::Stranger {
                    return Err(Refusal::NotAllowed("the free seat is kept for a bot"));
                }
                draft.push(Event::Sat(seat, player.clone()));
            }
        }
        Ok(draft.conclude(now))
    }

    /// Decides a command; `None` is a watcher. The caller has dealt with [`Duel::expire`] first.
    pub fn decide(
        &self,
        player: Option<PlayerId>,
        command: &Command,
        situation: &Situation,
        rng: &mut impl Rng,
    ) -> Result<Decision, Refusal> {
        let seat = player.and_then(|player| self.seat_of(player)).ok_or(Refusal::NotSeated)?;
        let mut draft = PendingChange::of(self);
        let opponent = seat.other();
        match *command {
            Command::Guess { ref code, turn } => {
                let code = self.setup.rules.parse(code);
                if let Some(turn) = turn.filter(|&turn| turn != self.turn(seat)) {
                    let played = self.played(seat, turn, situation.now);
                    let is_repeat = played.is_some_and(|old| Ok(old.guess.code) == code);
                    return is_repeat.then_some(None).ok_or(Refusal::StaleTurn(self.turn(seat)));
                }
                self.require_play()?;
                if !self.may_guess(seat) {
                    return Err(Refusal::NotYourTurn);
                }
                draft.play(seat, code?, situation);
            }
            Command::Secret(ref typed) => {
                self.require_unfinished()?;
                let code = typed.as_ref().map(|typed| self.setup.rules.parse(typed)).transpose()?;
                match self.sides[seat].secret {
                    None if self.is_solo() => {
                        return Err(Refusal::WrongPhase("a puzzle needs no secret from you"));
                    }
                    None => draft.set_secret(seat, code, rng),
                    Some(set) if code.is_none_or(|code| code == set.code) => {}
                    Some(_) => return Err(Refusal::WrongPhase("your secret is already set")),
                }
            }
            Command::AddBot(level) => {
                self.require_unfinished()?;
                if !self.is_free(opponent) {
                    self.require_gone(opponent, situation)?;
                }
                draft.seat_bot(opponent, level, rng);
            }
            Command::Claim if self.setup.kind == Kind::Friend && self.is_playing() => {
                return Err(Refusal::NotAllowed("a friend who is away does not lose the game"));
            }
            Command::Claim => {
                self.require_unfinished()?;
                self.require_gone(opponent, situation)?;
                draft.finish(self.is_playing().then_some(seat), Reason::Abandoned, situation);
            }
            Command::Resign => {
                self.require_unfinished()?;
                let is_met = !self.is_free(opponent) && !self.is_unaccepted();
                draft.resign(seat, is_met.then_some(opponent), situation);
            }
            Command::Hint => {
                if self.is_free(opponent) || self.player_in(opponent).is_some() {
                    return Err(Refusal::NotAllowed("there are no hints against a person"));
                }
                self.require_play()?;
                if self.sides[seat].hinted_turn != self.turn(seat) {
                    draft.push(Event::Hinted(seat));
                }
            }
            Command::React(_) if self.sides[seat].reactions >= REACTIONS_BETWEEN_GUESSES => {
                return Err(Refusal::TooManyReactions);
            }
            Command::React(reaction) => {
                self.require_space()?;
                draft.push(Event::Reacted(seat, reaction));
            }
            Command::Rematch(offer) => return self.rematch(seat, offer, situation, rng),
            Command::WithdrawRematch | Command::DeclineRematch if self.rematch_room.is_some() => {
                return Err(Refusal::WrongPhase("the rematch has begun"));
            }
            Command::WithdrawRematch => {
                self.require_space()?;
                draft.withdraw_rematch(seat);
            }
            Command::DeclineRematch => {
                self.require_finished()?;
                if self.sides[opponent].wants_rematch {
                    draft.withdraw_rematch(opponent);
                    draft.push(Event::RematchDeclined(seat));
                }
            }
            Command::Rename(ref name) => {
                if !matches!(self.phase(), Phase::Waiting | Phase::Secrets) {
                    return Err(Refusal::WrongPhase("a name is fixed once play has begun"));
                }
                self.require_space()?;
                if let Some(old) = self.sides[seat].player.as_ref().filter(|it| it.name != *name) {
                    draft.push(Event::Renamed(seat, Player { name: name.clone(), ..old.clone() }));
                }
            }
            Command::Dismiss if self.is_playing() && self.player_in(opponent).is_some() => {
                return Err(Refusal::NotAllowed("resign a game against a person first"));
            }
            Command::Dismiss => {
                draft.give_up(seat, situation);
                if self.rematch_room.is_none() {
                    draft.withdraw_rematch(seat);
                }
            }
            Command::Forget => {
                draft.give_up(seat, situation);
                draft.withdraw_rematch(seat);
                draft.push(Event::Renamed(seat, Player::erased()));
            }
        }
        Ok(draft.conclude(situation.now))
    }

    /// Plays a bot's guess, unless the game has moved on since the bot saw it at `seq`.
    pub fn bot_guesses(&self, code: Code, seq: u32, situation: &Situation) -> Decision {
        let mut draft = PendingChange::of(self);
        let is_current = self.guesses.last().is_none_or(|&(_, made)| made <= seq);
        if let Some((seat, _)) = self.bot_to_move().filter(|_| is_current) {
            draft.play(seat, code, situation);
        }
        draft.conclude(situation.now)
    }

    fn require_space(&self) -> Result<(), Refusal> {
        let full = Refusal::NotAllowed("this room has been changed too often");
        (self.seq < MAX_ENTRIES).then_some(()).ok_or(full)
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        self.outcome.map_or(Ok(()), |_| Err(Refusal::WrongPhase("the game is over")))
    }

    fn require_finished(&self) -> Result<(), Refusal> {
        self.outcome.map(drop).ok_or(Refusal::WrongPhase("the game is not over"))
    }

    fn require_play(&self) -> Result<(), Refusal> {
        self.require_unfinished()?;
        self.is_playing()
            .then_some(())
            .ok_or(Refusal::WrongPhase("play starts once both secrets are set"))
    }

    /// The first change of a new room, under a random code.
    pub fn open(setup: Setup, seats: [Occupant; 2], now: Moment, rng: &mut impl Rng) -> Change {
        Self::open_as(RoomId::random(rng), setup, seats, now, rng)
    }

    fn open_as(
        room: RoomId,
        mut setup: Setup,
        seats: [Occupant; 2],
        now: Moment,
        rng: &mut impl Rng,
    ) -> Change {
        if setup.kind == Kind::Solo {
            setup.first = Seat::Host;
        }
        let empty = Duel::new(room, setup);
        let mut draft = PendingChange::of(&empty);
        draft.push(Event::Opened(setup));
        for (seat, occupant) in Seat::BOTH.into_iter().zip(seats) {
            match occupant {
                Occupant::Person(player) => draft.push(Event::Sat(seat, player)),
                Occupant::Bot(level) => draft.seat_bot(seat, level, rng),
                Occupant::Puzzle => draft.set_secret(seat, None, rng),
                Occupant::Nobody => {}
            }
        }
        draft.seal(now)
    }

    /// Whether `seat` offers a rematch. A friend may answer tomorrow, but a stranger who has left
    /// will not be back.
    pub(super) fn offers_rematch(&self, seat: Seat, situation: &Situation) -> bool {
        let has_lapsed = self.setup.kind == Kind::Stranger
            && self.rematch_room.is_none()
            && situation.presence[seat] != Presence::Online;
        self.sides[seat].wants_rematch && !has_lapsed
    }

    /// An offer of the terms that are on the table agrees to them. One of others takes their place.
    fn rematch(
        &self,
        seat: Seat,
        Offer { choices, seen, created }: Offer,
        situation: &Situation,
        rng: &mut impl Rng,
    ) -> Result<Decision, Refusal> {
        self.require_finished()?;
        let (now, other) = (situation.now, seat.other());
        let mut draft = PendingChange::of(self);
        if !self.offers_rematch(other, situation) {
            draft.withdraw_rematch(other);
        }
        let is_plain = choices == TermChoices::default();
        let on_the_table = draft.game.next_terms();
        let terms = if is_plain { on_the_table } else { self.setup.with(choices)?.terms() };
        let is_settled = terms == on_the_table || self.rematch_room.is_some();
        let is_erased = self.sides[other].player.is_some() && self.player_in(other).is_none();
        let is_unseen = |(_, made)| seen.is_some_and(|seen| seen < made);
        if self.sides[seat].wants_rematch && is_settled {
            return Ok(None);
        } else if self.is_free(other) || is_erased || self.rematch_room.is_some() {
            return Err(Refusal::NotAllowed("there is nobody to play again"));
        } else if self.is_unaccepted() {
            return Err(Refusal::NotAllowed("the challenge was not accepted"));
        } else if is_plain && draft.game.proposal.is_some_and(is_unseen) {
            return Err(Refusal::StaleOffer);
        }
        self.require_space()?;
        draft.push(Event::RematchAsked(seat));
        if terms != on_the_table {
            draft.push(Event::Proposed(seat, terms));
        }
        // A bot always agrees, but does not speak for a player who has come back.
        let is_back =
            self.player_in(other).is_some() && situation.presence[other] == Presence::Online;
        let agreed = draft.game.sides[other].wants_rematch || !(self.is_person(other) || is_back);
        let successor = agreed.then(|| Box::new(draft.game.open_rematch(now, created, rng)));
        if let Some(successor) = &successor {
            draft.push(Event::Rematched(successor.after.room));
        }
        Ok(Some(Box::new(Change { successor, ..draft.seal(now) })))
    }

    /// The terms of a rematch, as things stand.
    fn next_terms(&self) -> Terms {
        self.proposal.map_or(self.setup.terms(), |(proposal, _)| proposal.terms)
    }

    /// The next game of the series. A seat whose player did not ask for it goes to its bot, which
    /// begins a series of its own.
    fn open_rematch(&self, now: Moment, created: u64, rng: &mut impl Rng) -> Change {
        let is_replaced =
            self.sides.iter().any(|side| side.player.is_some() && !side.wants_rematch);
        let setup = Setup {
            kind: if is_replaced { Kind::Bot } else { self.setup.kind },
            first: self.setup.first.other(),
            series: if is_replaced { Series::default() } else { self.series() },
            bot_seed: rng.random(),
            created,
            challenge: false,
            ..self.setup.under(self.next_terms())
        };
        let seats = self.sides.each_ref().map(|side| match (&side.player, side.bot) {
            (Some(player), _) if side.wants_rematch => Occupant::Person(player.clone()),
            (_, Some(level)) => Occupant::Bot(level),
            _ => Occupant::Puzzle,
        });
        Self::open(setup, seats, now, rng)
    }

    /// The person whom `player` faced in this game.
    pub fn opponent_of(&self, player: PlayerId) -> Result<&Player, Refusal> {
        let seat = self.seat_of(player).ok_or(Refusal::NotSeated)?;
        let person = self.sides[seat.other()].player.as_ref().filter(|it| !it.is_erased());
        person.ok_or(Refusal::NotAllowed("no person has the other seat"))
    }

    /// A challenge has the opponent in the other seat from the start, and they accept by setting a
    /// secret. This opens `room` under this game's terms but for `choices`, for `challenger` and
    /// their opponent here. Whoever moved second here moves first there.
    pub fn challenge(
        &self,
        challenger: &Player,
        choices: TermChoices,
        (room, created): (RoomId, u64),
        now: Moment,
        rng: &mut impl Rng,
    ) -> Result<Change, Refusal> {
        let opponent = self.opponent_of(challenger.id)?;
        self.require_finished()?;
        let seat = self.seat_of(challenger.id).ok_or(Refusal::NotSeated)?;
        let setup = Setup {
            kind: Kind::Friend,
            first: if self.setup.first == seat { Seat::Guest } else { Seat::Host },
            head_start: [seat, seat.other()].map(|seat| self.setup.head_start[seat]),
            // The queue's clock was nobody's choice.
            turn_seconds: self.setup.turn_seconds.filter(|_| self.setup.kind == Kind::Friend),
            series: Series::default(),
            bot_seed: rng.random(),
            created,
            challenge: true,
            ..self.setup
        };
        let seats = [challenger, opponent].map(|player| Occupant::Person(player.clone()));
        Ok(Self::open_as(room, setup.with(choices)?, seats, now, rng))
    }

    /// Whether `player` sent this as a challenge, and did not take it back.
    pub fn is_challenge_by(&self, player: PlayerId) -> bool {
        self.setup.challenge && !self.is_withdrawn && self.player_in(Seat::Host) == Some(player)
    }

    /// Whether this is a challenge that waits for its answer, or that ended without being accepted.
    pub fn is_unaccepted(&self) -> bool {
        let challenged = &self.sides[Seat::Guest];
        self.setup.challenge && (challenged.secret.is_none() || challenged.secret_by_bot)
    }
}

impl<'a> PendingChange<'a> {
    pub fn of(before: &'a Duel) -> Self {
        Self { before, game: Duel { seq: before.seq + 1, ..before.clone() }, events: Vec::new() }
    }

    pub fn push(&mut self, event: Event) {
        self.game.absorb(&event);
        self.events.push(event);
    }

    /// Scores a guess, and ends the game if that is due. A free guess is a round by itself.
    fn play(&mut self, seat: Seat, code: Code, situation: &Situation) {
        let secret =
            self.game.sides[seat.other()].secret.expect("play starts with the secrets set");
        let feedback = code.score(secret.code);
        self.push(Event::Guessed(seat, code, feedback.a, feedback.b));

        let game = &self.game;
        let round_is_over = !game.is_in_mid_round();
        if game.setup.equal_turns && !round_is_over {
            return;
        }
        let (winner, reason) = match (game.has_solved(seat), game.has_solved(seat.other())) {
            (true, true) => (None, Reason::BothSolved),
            (true, false) => (Some(seat), Reason::Solved),
            (false, true) => (Some(seat.other()), Reason::Solved),
            _ if round_is_over && game.turn(seat) > MAX_TURNS + game.setup.head_start[seat] => {
                (None, Reason::TurnLimit)
            }
            _ => return,
        };
        self.finish(winner, reason, situation);
    }

    /// Sets a secret, at random unless `code` is given.
    fn set_secret(&mut self, seat: Seat, code: Option<Code>, rng: &mut impl Rng) {
        let code = code.unwrap_or_else(|| self.game.setup.rules.random_code(rng));
        self.push(Event::SecretSet(seat, Secret { code, salt: rng.random() }));
    }

    fn seat_bot(&mut self, seat: Seat, level: Level, rng: &mut impl Rng) {
        self.push(Event::BotSat(seat, level));
        if !self.game.is_ready(seat) {
            self.set_secret(seat, None, rng);
        }
    }

    pub fn finish(&mut self, winner: Option<Seat>, reason: Reason, situation: &Situation) {
        self.push(Event::Finished(Outcome { winner, reason }));
        let was_stood_in = self.game.guesses.iter().any(|(guess, _)| guess.stand_in);
        if was_stood_in && self.game.setup.kind == Kind::Friend {
            self.push(Event::Unscored);
        }
        for seat in Seat::BOTH {
            let is_listed = self.game.player_in(seat).is_some() && !self.game.is_untouched(seat);
            if is_listed && !self.game.is_withdrawn && situation.presence[seat] != Presence::Online
            {
                self.push(Event::Missed(seat));
            }
        }
    }

    fn resign(&mut self, seat: Seat, winner: Option<Seat>, situation: &Situation) {
        if seat == Seat::Host && self.game.is_unaccepted() {
            self.push(Event::ChallengeWithdrawn);
        }
        self.finish(winner, Reason::Resigned, situation);
    }

    fn see(&mut self, seat: Seat) {
        if self.game.sides[seat].unseen {
            self.push(Event::Seen(seat));
        }
    }

    /// Resigns a game in play. One that has not begun is closed with no winner.
    fn give_up(&mut self, seat: Seat, situation: &Situation) {
        if self.game.outcome.is_none() {
            self.resign(seat, self.game.is_playing().then_some(seat.other()), situation);
        }
        self.see(seat);
    }

    fn withdraw_rematch(&mut self, seat: Seat) {
        if self.game.sides[seat].wants_rematch {
            self.push(Event::RematchWithdrawn(seat));
        }
    }

    /// Nothing, if there were no events.
    fn conclude(self, now: Moment) -> Decision {
        (!self.events.is_empty()).then(|| Box::new(self.seal(now)))
    }

    pub fn seal(mut self, now: Moment) -> Change {
        let is_new = self.before.seq == 0;
        if is_new || self.game.wait() != self.before.wait() {
            self.game.waiting_since = now;
            self.game.due = self.game.longest_wait().map(|wait| now + wait);
        }
        let (mut listing, earlier) = (self.game.listing(), self.before.listing());
        // A finished game's line is kept for as long as its listed `seq` stays the same.
        let is_relisted = is_new || listing != earlier || listing.finished;
        listing.tally = listing.tally.filter(|_| !earlier.finished);
        let has_gone =
            |seat| self.before.player_in(seat).filter(|&it| self.game.seat_of(it).is_none());
        Change {
            erases: Seat::BOTH.into_iter().find_map(has_gone),
            entry: Entry { at: now, due: self.game.due, events: self.events },
            awaited: Some(self.game.awaited()).filter(|&awaited| awaited != self.before.awaited()),
            listing: is_relisted.then_some(listing),
            after: self.game,
            successor: None,
        }
    }
}
