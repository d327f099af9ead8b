//! The request that leads into a room.

use crate::protocol::{
    Challenge, Create, CreateRace, Daily, Follow, Opponent, Queue, QueueRace, Rematch, Request,
    RoomId, TermChanges, Terms,
};
use crate::rooms::duel::TermChoices;
use crate::terminal::options::{USUAL_BOTS, today};
use crate::terminal::{Mode, NextGame, Options, RaceMode, Target};

/// None for resuming, since only the server's welcome tells which games are unfinished.
pub fn request(mode: &Mode, options: &Options) -> Option<Request> {
    let NextGame { rules, level, first, turn_seconds, sudden_death, together, head_start, .. } =
        options.next_game;
    let (rules, level, equal_turns) = (Some(rules), Some(level), Some(!sudden_death));
    let alone = Create { level, rules, first, equal_turns, turn_seconds, ..Create::default() };
    let create = |opponent| {
        let (together, head_start) = (Some(together), Some(head_start));
        Request::Create(Create { opponent, together, head_start, ..alone })
    };
    Some(match mode {
        Mode::Bot => create(Opponent::Bot),
        Mode::Solo => Request::Create(Create { opponent: Opponent::None, ..alone }),
        Mode::Friend => create(Opponent::Friend),
        Mode::Stranger => Request::Queue(Queue { rules, level, ..Queue::default() }),
        &Mode::Challenge(
            ref earlier,
            TermChoices { rules, turn_seconds, together, head_start },
        ) => {
            let room = earlier.room.to_string();
            let terms = TermChanges { rules, turn_seconds, together, head_start };
            Request::Challenge(Challenge { room, terms })
        }
        Mode::Room(target) => look_at(target),
        Mode::Race(mode) => race(mode, options),
        Mode::Resume => return None,
    })
}

fn race(mode: &RaceMode, options: &Options) -> Request {
    let (next_game, race) = (&options.next_game, options.next_game.race);
    let (game, chosen) = (race.game.name.to_owned(), Some(next_game.race_options()));
    let bots = |usual| vec![next_game.level; race.bots.unwrap_or(usual) as usize];
    let create = CreateRace {
        game: Some(game.clone()),
        options: chosen.clone(),
        puzzle: options.own_puzzle.clone(),
        seconds: race.seconds,
        ..CreateRace::default()
    };
    let sit = Some(!race.only_hosts);
    let party = CreateRace { seats: race.seats, bots: bots(0), sit, ..create.clone() };
    match mode {
        RaceMode::Party => Request::CreateRace(party),
        RaceMode::Practice => Request::CreateRace(CreateRace { seats: Some(1), ..create }),
        RaceMode::Bots => {
            let bots = bots(USUAL_BOTS);
            Request::CreateRace(CreateRace { seats: Some(bots.len() as u32 + 1), bots, ..create })
        }
        RaceMode::Strangers => {
            let level = Some(next_game.level);
            Request::QueueRace(QueueRace { game, options: chosen, level, ..QueueRace::default() })
        }
        RaceMode::Daily { game, date, .. } => {
            let date = date.map_or_else(today, |date| date.to_string());
            Request::Daily(Daily { game: game.clone(), date })
        }
        RaceMode::Again { of, is_party: false } => again(of.room),
        RaceMode::Again { of, is_party: true } => {
            let again = Some(of.room.to_string());
            Request::CreateRace(CreateRace { again, game: None, options: None, ..party })
        }
    }
}

/// It takes no new seat, so that the player can be told what is there first.
pub fn look_at(target: &Target) -> Request {
    follow(target.room, target.review || !target.watch)
}

/// As a watcher, or with `own_seat` in the player's seat if they have one there.
pub fn follow(room: RoomId, own_seat: bool) -> Request {
    Request::Watch(Follow { room: room.to_string(), own_seat })
}

pub fn join(room: RoomId) -> Request {
    Request::Join(Follow { room: room.to_string(), own_seat: false })
}

/// Of the opponent in that finished duel.
pub fn challenge(room: RoomId) -> Request {
    Request::Challenge(Challenge { room: room.to_string(), ..Challenge::default() })
}

/// A rematch under these settings.
pub fn propose(Terms { rules, turn_seconds, together, head_start }: Terms) -> Request {
    let terms = TermChanges {
        rules: Some(rules.into()),
        turn_seconds: Some(turn_seconds),
        together: Some(together),
        head_start: Some(head_start),
    };
    Request::Rematch(Rematch { terms, ..Rematch::default() })
}

/// Practice on the deal of a finished room.
pub fn again(room: RoomId) -> Request {
    let again = Some(room.to_string());
    Request::CreateRace(CreateRace { again, seats: Some(1), ..CreateRace::default() })
}
