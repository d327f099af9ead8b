//! What a duel comes to outside its room: a line in lists, what it is looked up and counted by,
//! its part in players' records, and notifications.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::terms::is_level;
use super::{
    Change, Duel, Kind, Level, Moment, Outcome, Phase, PlayerId, Proposal, Reaction, Reason,
    RoomId, Seat, Situation,
};
use crate::rooms::{Ending, Notice, Occasion, RecordItem, RecordItems};
use crate::rules::Rules;

/// A clock is nearly out with a quarter of it left, or with this much if that is less.
const LONGEST_WARNING: Duration = Duration::from_hours(3);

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
    /// As in `room`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub together: bool,
    /// As in `room`.
    #[serde(default, skip_serializing_if = "is_level")]
    pub head_start: [u32; 2],
    /// As in `room`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposal: Option<Proposal>,
    /// Whether the opponent has declined the caller's offer of a rematch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub declined: bool,
    /// The opponent's latest reaction, until their next guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reaction: Option<Reaction>,
}

/// Changes only when someone sits or leaves, and when the game ends: never for a mere guess.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listing {
    pub players: [Option<PlayerId>; 2],
    pub finished: bool,
    /// Present once a game between a person and a bot, with no head start, has been played out.
    pub tally: Option<Tally>,
    /// Present with the tally, unless a hint was taken.
    pub length: Option<GameLength>,
}

/// How many guesses a person made against a bot before solving, or before the game ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GameLength {
    pub guesses: u32,
    pub solved: bool,
}

/// How people fared against one bot level under one rule set: in one game, or summed over many.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tally {
    pub level: Level,
    pub rules: Rules,
    pub games: i64,
    pub people_won: i64,
    pub bot_won: i64,
    pub people_solved: i64,
    /// Summed over the games in which the person solved.
    pub solving_guesses: i64,
    pub hinted: i64,
}

/// When to tell a player who may guess that their clock is nearly out.
pub struct Reminder {
    pub seat: Seat,
    /// How many guesses are shown to all, which tells one turn from the next.
    pub guesses: u32,
    pub at: Moment,
    pub notice: Notice,
}

impl Duel {
    pub fn summary(&self, you: Seat, now: Moment) -> GameSummary {
        let view = self.view_without_commitments(Some(you), &Situation::at(now));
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
            seq: view.seq,
            your_move: self.waits_for(you) || rematch_offered,
            rematch_offered,
            unseen: self.sides[you].unseen,
            stand_in: self.has_stand_in(you.other()),
            opponent_id: (self.player_in(you.other()).zip(self.player_in(you)))
                .map(|(other, own)| other.as_known_to(own)),
            opponent_erased: opponent.is_some_and(|seat| seat.erased),
            remaining_ms: view.remaining_ms,
            challenge: view.challenge,
            together: view.together,
            head_start: view.head_start,
            proposal: view.proposal.filter(|_| view.kind != Kind::Stranger),
            declined: opponent.is_some_and(|seat| seat.declined),
            reaction: opponent.and_then(|seat| seat.reaction),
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

    pub(super) fn listing(&self) -> Listing {
        let tally = self.tally();
        Listing {
            players: Seat::BOTH.map(|seat| self.player_in(seat)),
            finished: self.outcome.is_some(),
            tally,
            length: tally.and(self.length()),
        }
    }

    fn length(&self) -> Option<GameLength> {
        let person = Seat::BOTH.into_iter().find(|&seat| self.sides[seat].player.is_some())?;
        let length = GameLength { guesses: self.turn(person) - 1, solved: self.has_solved(person) };
        (self.sides[person].hints == 0).then_some(length)
    }

    fn tally(&self) -> Option<Tally> {
        let outcome = self.outcome.filter(|outcome| outcome.reason != Reason::Abandoned)?;
        is_level(&self.setup.head_start).then_some(())?;
        let bot = Seat::BOTH.into_iter().find(|&seat| self.sides[seat].player.is_none())?;
        let person = Some(bot.other())
            .filter(|&seat| self.sides[seat].player.as_ref().is_none_or(|it| !it.program))?;
        let guesses = self.guesses_by(person).next_back()?.turn;
        let solved = self.has_solved(person);
        Some(Tally {
            level: self.sides[bot].bot?,
            // Counting from one changes nothing about the game.
            rules: self.setup.rules.lowered(),
            games: 1,
            people_won: (outcome.winner == Some(person)).into(),
            bot_won: (outcome.winner == Some(bot)).into(),
            people_solved: solved.into(),
            solving_guesses: if solved { guesses.into() } else { 0 },
            hinted: (self.sides[person].hints > 0).into(),
        })
    }

    pub fn record_items(&self, you: Seat) -> Option<RecordItems> {
        let ending = self.ending(you, self.outcome?);
        let (other, hinted) = (&self.sides[you.other()], self.sides[you].hints > 0);
        let [own, theirs] = [you, you.other()].map(|seat| self.setup.head_start[seat] as i32);
        let head_start = own - theirs;
        let score = ending.and_then(|ending| match &other.player {
            Some(_) if !self.is_scored => None,
            Some(player) => Some(RecordItem::Opponent {
                id: player.known_id()?,
                name: player.name.clone(),
                had_head_start: head_start != 0,
                ending,
            }),
            None => Some(RecordItem::Bot { level: other.bot?, hinted, head_start, ending }),
        });
        let is_own_work = self.guesses_by(you).all(|guess| !guess.stand_in);
        let (rules, guesses) = (self.setup.rules, self.turn(you) - 1);
        let solved = (is_own_work && self.has_solved(you)).then_some(RecordItem::Solved {
            rules,
            hinted,
            guesses,
        });
        let is_reviewed = is_own_work && !hinted && guesses as usize >= RecordItem::FEWEST_REVIEWED;
        let items = [score, solved, is_reviewed.then_some(RecordItem::Reviewed)];
        let items = items.into_iter().flatten().collect();
        Some(RecordItems { created: self.setup.created, ended: self.waiting_since, items })
    }

    /// None for a game that nobody finished. Some stored logs have a challenger win one that was
    /// never accepted, which counts for nothing either.
    fn ending(&self, you: Seat, outcome: Outcome) -> Option<Ending> {
        match (outcome.winner, outcome.reason) {
            _ if self.is_unaccepted() => None,
            (Some(winner), _) => Some(if winner == you { Ending::Won } else { Ending::Lost }),
            (None, Reason::BothSolved | Reason::TurnLimit) => Some(Ending::Drawn),
            (None, _) => None,
        }
    }

    /// What has happened for `seat` after `since`, while a dead connection made them seem present.
    pub fn notice_missed_since(&self, seat: Seat, since: Moment, now: Moment) -> Option<Notice> {
        let player = self.player_in(seat).filter(|_| self.waiting_since > since)?;
        let opponent =
            self.sides[seat.other()].player.as_ref().filter(|_| self.is_person(seat.other()));
        let name = || opponent.map(|it| it.name.clone());
        let occasion = match self.phase() {
            Phase::Finished => return self.notice_of_finish(seat),
            _ if !self.is_person(seat) || !self.waits_for(seat) => return None,
            Phase::Playing => Occasion::Turn(name()?),
            _ if self.is_unaccepted() => {
                return self.notice_for_challenged().filter(|it| it.player == player);
            }
            _ => Occasion::Joined(name()?),
        };
        let within = self.remaining_ms(now).map(Duration::from_millis);
        Some(Notice { player, room: self.room, occasion, within })
    }

    /// Present for a challenge that waits for its answer.
    pub fn notice_for_challenged(&self) -> Option<Notice> {
        self.is_unaccepted().then_some(())?;
        let occasion = Occasion::Challenge(self.sides[Seat::Host].player.as_ref()?.name.clone());
        Some(Notice {
            player: self.player_in(Seat::Guest)?,
            room: self.room,
            occasion,
            within: None,
        })
    }

    /// A game against a person, or one that the clock has ended, unless `seat` itself gave it up.
    fn notice_of_finish(&self, seat: Seat) -> Option<Notice> {
        let (reason, opponent) = (self.outcome?.reason, self.sides[seat.other()].player.as_ref());
        let is_news = match reason {
            Reason::Resigned => self.sides[seat].unseen || self.outcome?.winner == Some(seat),
            Reason::Timeout => !self.is_untouched(seat),
            _ => opponent.is_some(),
        };
        let name = opponent.filter(|it| !it.is_erased()).map(|it| it.name.clone());
        let player = self.player_in(seat).filter(|_| is_news)?;
        Some(Notice { player, room: self.room, occasion: Occasion::Ended(name), within: None })
    }

    /// Present while the turn clock of a person in `seat` runs.
    pub fn reminder(&self, seat: Seat, now: Moment) -> Option<Reminder> {
        let clock = Duration::from_secs(self.setup.turn_seconds?.into());
        let due = self.due.filter(|_| self.is_on_the_clock(seat))?;
        let warning = (clock / 4).min(LONGEST_WARNING);
        Some(Reminder {
            seat,
            guesses: self.count_shown_to(None) as u32,
            at: Moment(due.0 - warning.as_millis() as i64),
            notice: Notice {
                player: self.player_in(seat)?,
                room: self.room,
                occasion: Occasion::Clock,
                within: Some(now.until(due)),
            },
        })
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

impl Change {
    /// What this change of `before` means to the player in `seat`. Only a person's doing counts,
    /// since a bot answers at once and does not mind waiting.
    pub fn notice_for(&self, seat: Seat, before: &Duel) -> Option<Notice> {
        if before.outcome.is_none() && self.after.outcome.is_some() {
            return self.after.notice_of_finish(seat);
        }
        let (game, other) = (self.successor.as_deref().unwrap_or(self), seat.other());
        let Change { after, entry, .. } = game;
        let is_person = |seat| after.is_person(seat);
        let name = after.sides[other].player.as_ref().filter(|_| is_person(other))?.name.clone();
        let occasion = if self.successor.is_some() {
            before.sides[seat].wants_rematch.then_some(Occasion::Joined(name))?
        } else if before.is_free(other) {
            Occasion::Joined(name)
        } else if after.may_guess(seat) && !before.may_guess(seat) {
            Occasion::Turn(name)
        } else if before.is_unaccepted() && !after.is_unaccepted() && seat == Seat::Host {
            Occasion::Joined(name)
        } else {
            // Taking an offer back and making it again notifies nobody twice.
            let is_first_offer =
                after.sides[other].wants_rematch && !before.sides[other].has_offered_rematch;
            (is_first_offer && after.setup.kind == Kind::Friend)
                .then_some(Occasion::Rematch(name))?
        };
        let player = after.player_in(seat).filter(|_| is_person(seat))?;
        let clock = after.remaining_ms(entry.at).filter(|_| after.waits_for(seat));
        Some(Notice {
            player,
            room: after.room,
            occasion,
            within: clock.map(Duration::from_millis),
        })
    }
}
