//! What players may do, and what comes of it.

use std::sync::Arc;

use rand::Rng;

use super::draft::Draft;
use super::{
    Change, Duel, Event, Kind, Level, Moment, Phase, Player, PlayerId, Reason, Refusal, Scene, Seat,
};
use crate::rules::Code;

const MAX_TURNS: u32 = 100;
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
    /// `created` is the time of day, for the new room.
    Rematch {
        created: u64,
    },
    WithdrawRematch,
    Hint,
    Rename(Arc<str>),
    /// Ends the game, so that it can be taken off the player's lists.
    Dismiss,
    /// Ends the game, and erases the player from it.
    Forget,
}

/// What comes of a command that is not refused: nothing, if it is already so.
pub type Decision = Option<Box<Change>>;

impl Duel {
    /// Seats `player`, or gives them back the seat that they have.
    pub fn join(&self, player: &Player, now: Moment) -> Result<Decision, Refusal> {
        let mut draft = Draft::of(self);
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
        Ok(conclude(draft, now))
    }

    /// Decides a command; `None` is a watcher. The caller has dealt with [`Duel::expire`] first.
    pub fn decide(
        &self,
        player: Option<PlayerId>,
        command: &Command,
        scene: &Scene,
        rng: &mut impl Rng,
    ) -> Result<Decision, Refusal> {
        let seat = player.and_then(|player| self.seat_of(player)).ok_or(Refusal::NotSeated)?;
        let mut draft = Draft::of(self);
        let opponent = seat.other();
        match *command {
            Command::Guess { ref code, turn } => {
                let code = self.setup.rules.parse(code);
                if let Some(turn) = turn.filter(|&turn| turn != self.turn(seat)) {
                    let played = self.played(seat, turn, scene.now);
                    let is_repeat = played.is_some_and(|old| Ok(old.guess.code) == code);
                    return is_repeat.then_some(None).ok_or(Refusal::StaleTurn(self.turn(seat)));
                }
                self.require_play()?;
                if self.next() != Some(seat) {
                    return Err(Refusal::NotYourTurn);
                }
                play(&mut draft, seat, code?, scene);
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
                    self.require_gone(opponent, scene)?;
                }
                draft.seat_bot(opponent, level, rng);
            }
            Command::Claim if self.setup.kind == Kind::Friend && self.next().is_some() => {
                return Err(Refusal::NotAllowed("a friend who is away does not lose the game"));
            }
            Command::Claim => {
                self.require_unfinished()?;
                self.require_gone(opponent, scene)?;
                draft.finish(self.next().map(|_| seat), Reason::Abandoned, scene);
            }
            Command::Resign => {
                self.require_unfinished()?;
                let is_met = !self.is_free(opponent) && !self.is_unaccepted();
                draft.finish(is_met.then_some(opponent), Reason::Resigned, scene);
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
            Command::Rematch { created } => return self.rematch(seat, scene, created, rng),
            Command::WithdrawRematch if self.rematch_room.is_some() => {
                return Err(Refusal::WrongPhase("the rematch has begun"));
            }
            Command::WithdrawRematch => {
                self.require_space()?;
                draft.withdraw_rematch(seat);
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
            Command::Dismiss if self.next().is_some() && self.player_in(opponent).is_some() => {
                return Err(Refusal::NotAllowed("resign a game against a person first"));
            }
            Command::Dismiss => {
                draft.give_up(seat, scene);
                if self.rematch_room.is_none() {
                    draft.withdraw_rematch(seat);
                }
            }
            Command::Forget => {
                draft.give_up(seat, scene);
                draft.withdraw_rematch(seat);
                draft.push(Event::Renamed(seat, Player::erased()));
            }
        }
        Ok(conclude(draft, scene.now))
    }

    /// Plays a bot's guess, unless the game has moved on since the bot saw it at `seq`.
    pub fn bot_guesses(&self, code: Code, seq: u32, scene: &Scene) -> Decision {
        let mut draft = Draft::of(self);
        let is_current = self.guesses.last().is_none_or(|&(_, made)| made <= seq);
        if let Some((seat, _)) = self.bot_to_move().filter(|_| is_current) {
            play(&mut draft, seat, code, scene);
        }
        conclude(draft, scene.now)
    }

    pub(super) fn require_space(&self) -> Result<(), Refusal> {
        let full = Refusal::NotAllowed("this room has been changed too often");
        (self.seq < MAX_ENTRIES).then_some(()).ok_or(full)
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        self.outcome.map_or(Ok(()), |_| Err(Refusal::WrongPhase("the game is over")))
    }

    fn require_play(&self) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let started = self.phase() == Phase::Playing;
        started.then_some(()).ok_or(Refusal::WrongPhase("play starts once both secrets are set"))
    }
}

fn conclude(draft: Draft<'_>, now: Moment) -> Decision {
    (!draft.is_empty()).then(|| Box::new(draft.seal(now)))
}

/// Scores a guess by the seat to move, and ends the game if that is due.
fn play(draft: &mut Draft<'_>, seat: Seat, code: Code, scene: &Scene) {
    let secret = draft.game.sides[seat.other()].secret.expect("play starts with the secrets set");
    let feedback = code.score(secret.code);
    draft.push(Event::Guessed(seat, code, feedback.a, feedback.b));

    let game = &draft.game;
    let round_is_over = game.follows(seat) == game.setup.first;
    if game.setup.equal_turns && !round_is_over {
        return;
    }
    let (winner, reason) = match (game.has_solved(seat), game.has_solved(seat.other())) {
        (true, true) => (None, Reason::BothSolved),
        (true, false) => (Some(seat), Reason::Solved),
        (false, true) => (Some(seat.other()), Reason::Solved),
        _ if round_is_over && game.turn(seat) > MAX_TURNS => (None, Reason::TurnLimit),
        _ => return,
    };
    draft.finish(winner, reason, scene);
}
