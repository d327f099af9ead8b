//! A room as someone outside it is told of it, before any seat is taken. It gives no puzzle away.

use std::ops::Deref;

use super::{AnyRoom, Duel, Race, Room, entry};
use crate::protocol::{Daily, Error, ErrorCode, Kind, Request, Seat};
use crate::terminal::Words;

pub struct Preview(pub Room);

/// What the reader can do there, other than watch.
pub enum Chance {
    Seat,
    /// Play the same puzzle, in a room of their own.
    Try(Request),
    /// The invitation has run out, but they can send one for the same game.
    Expired(Request),
    /// Nothing, for the reason that the server would give.
    Barred(Error),
}

impl Deref for Preview {
    type Target = Room;

    fn deref(&self) -> &Room {
        &self.0
    }
}

impl Preview {
    pub fn chance(&self) -> Chance {
        let barred = |code, reason| Chance::Barred(Error::new(code, "").because(reason));
        match &self.0 {
            Room::Duel(duel) => match duel.seats.contains(&None) {
                _ if duel.kind == Kind::Solo && duel.is_over() => {
                    Chance::Try(entry::again(duel.room))
                }
                _ if duel.has_expired() => Chance::Expired(duel.new_invitation()),
                true if duel.is_over() => barred(ErrorCode::WrongPhase, "closed"),
                true => Chance::Seat,
                false => Chance::Barred(Error::new(ErrorCode::RoomFull, "")),
            },
            Room::Race(race) => match race.daily.clone() {
                Some(date) => Chance::Try(Request::Daily(Daily { game: race.game.clone(), date })),
                None if race.removed => barred(ErrorCode::NotAllowed, "removed"),
                None if race.was_run() => Chance::Try(entry::again(race.room)),
                None if race.is_over() => barred(ErrorCode::WrongPhase, "closed"),
                None if race.admits() => Chance::Seat,
                None if race.locked => barred(ErrorCode::NotAllowed, "locked"),
                None => barred(ErrorCode::RoomFull, "race"),
            },
        }
    }

    /// Whether going in would show the answer of a puzzle that the reader could still try.
    pub fn would_spoil(&self) -> bool {
        matches!(self.chance(), Chance::Try(_))
    }

    /// A title, and then the facts.
    pub fn describe(&self, words: Words) -> Vec<String> {
        match &self.0 {
            Room::Duel(duel) => describe_duel(duel, words),
            Room::Race(race) => describe_race(race, words),
        }
    }
}

fn describe_duel(duel: &Duel, words: Words) -> Vec<String> {
    let [host, guest] = Seat::BOTH.map(|seat| duel.name(words, seat));
    let mut facts = vec![words.say("app.game"), duel.terms(words)];
    let title = match duel.versus(words) {
        Some(versus) => versus,
        None if duel.kind == Kind::Solo && duel.is_over() => {
            facts.push(words.fill("shared.guesses", &[("count", &duel.guesses.len())]));
            words.attempt(&host, duel.guesses.last().is_some_and(|it| it.clue().solves()))
        }
        None if duel.kind == Kind::Solo => {
            words.fill("invite.versus", &[("name", &host), ("other", &guest)])
        }
        None if duel.has_expired() => words.say("expiry.over"),
        None if duel.is_over() => words.say("reason.closed"),
        None => {
            let present = if duel.seats[Seat::Host].is_some() { host } else { guest };
            words.fill("invite.from", &[("name", &present)])
        }
    };
    [vec![title], facts].concat()
}

fn describe_race(race: &Race, words: Words) -> Vec<String> {
    let (game, terms) = (&race.game, race.terms(words));
    match race.field().find(|(_, lane)| !lane.ghost) {
        Some((at, lane)) if race.is_lone() && race.is_over() => {
            let name = &race.names(words)[at];
            let title = match words.is_endless(game) {
                true => words.label(name, words.unsolved(game)),
                false => words.attempt(name, lane.solved),
            };
            vec![title, terms, words.score(game, lane.score)]
        }
        first => {
            let title = words.fill("race.of", &[("game", &words.game(game))]);
            let stage = format!("{} · {}", words.race_phase(race.phase), race.headcount(words));
            let clock =
                (race.homework && !race.is_over()).then(|| words.say("race.homework.clock"));
            let names = first.map(|_| race.roll_call(words));
            [title, terms, stage].into_iter().chain(clock).chain(names).collect()
        }
    }
}
