//! A player of duels in the storm.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::storm::{Habits, Invites};
use super::world::{join, just, rules};
use crate::protocol::{Guessed, Message, Moved, Reacted};
use crate::rooms::duel::{
    Duel, Entry, Event, Guess, Outcome, Phase, Reason, Seat, Situation, View,
};
use crate::rooms::{Moment, RoomId};

const GAMES: usize = 6;

#[derive(Default)]
pub struct Duelist {
    /// The room as this connection has been told it.
    board: Option<View>,
    /// For how many requests nothing has happened.
    bored: u32,
    finished: BTreeSet<RoomId>,
    guesses_told: Vec<(RoomId, Option<Seat>, usize, Guess)>,
    results_told: Vec<(RoomId, Outcome)>,
}

impl Habits for Duelist {
    fn reconnect(&mut self) {
        self.board = None;
    }

    fn see(&mut self, message: Message) {
        match message {
            Message::Room(view) => self.see_room(*view),
            Message::Guessed(guessed) => self.see_guess(&guessed),
            Message::Moved(Moved { seq, .. }) | Message::Reacted(Reacted { seq, .. }) => {
                let board = self.board.as_mut().expect("`room` comes first");
                assert!(std::mem::replace(&mut board.seq, seq) < seq, "seq did not rise");
            }
            _ => {}
        }
    }

    fn is_playing(&self) -> bool {
        self.board.as_ref().is_some_and(|it| it.phase != Phase::Finished && it.you.is_some())
    }

    fn has_played_enough(&self) -> bool {
        self.finished.len() >= GAMES
    }

    fn begin(&mut self, invites: &mut Invites, rng: &mut StdRng) -> Value {
        let (together, mut head_start) = (rng.random_bool(0.5), [0, 0]);
        head_start[rng.random_range(0..2)] = [0, 0, 1, 3][rng.random_range(0..4)];
        let with_terms = |mut request: Value| {
            (request["together"], request["head_start"]) = (together.into(), json!(head_start));
            request
        };
        match (invites.duels.pop(), rng.random_range(0..8)) {
            (Some(room), _) => join(room),
            (_, 0) if self.board.is_some() => just("rematch"),
            (_, 6) if self.board.is_some() => with_terms(just("rematch")),
            (_, 0 | 1) => {
                with_terms(json!({"type": "create", "opponent": "bot", "turn_seconds": 150}))
            }
            (_, 2) => json!({"type": "create", "opponent": "none"}),
            (_, 3) => json!({"type": "create", "equal_turns": false}),
            (_, 7) => with_terms(just("create")),
            _ => json!({"type": "queue", "bot_after_seconds": 3}),
        }
    }

    fn next_request(&mut self, invites: &mut Invites, rng: &mut StdRng) -> Option<Value> {
        let board = self.board.as_ref()?;
        let (you, clues) = (board.you?, board.clues(board.you?));
        self.bored += 1;
        if board.phase == Phase::Waiting && self.bored == 1 {
            invites.duels.push(board.room);
        }
        Some(if !board.seats[you].as_ref()?.ready {
            just("secret")
        } else if rng.random_bool(0.05) {
            json!({"type": "react", "reaction": "wow"})
        } else if board.next == Some(you) {
            // Not always the same code for a turn, as if typed again after a reload.
            let fitting: Vec<_> =
                rules().codes().filter(|&it| clues.iter().all(|c| c.allows(it))).collect();
            let code = fitting[rng.random_range(0..fitting.len())];
            json!({"type": "guess", "code": code, "turn": clues.len() + 1})
        } else if self.bored > 12 {
            just(["add_bot", "add_bot", "add_bot", "claim", "resign"][rng.random_range(0..5)])
        } else {
            return None;
        })
    }
}

impl Duelist {
    fn see_room(&mut self, view: View) {
        match self.board.as_ref().filter(|board| board.room == view.room) {
            Some(board) => {
                assert!(view.seq >= board.seq, "seq went down");
                let was_hidden = usize::from(view.together && view.result.is_some());
                let untold =
                    view.guesses.strip_prefix(&board.guesses[..]).expect("a guess changed");
                assert!(untold.len() <= was_hidden, "a guess came without its `guessed`");
            }
            None => self.bored = 0,
        }
        for seat in Seat::BOTH.into_iter().filter(|_| view.result.is_none()) {
            let shown =
                view.seats[seat].as_ref().map_or((None, None), |it| (it.secret, it.salt.as_ref()));
            assert!(shown.1.is_none() && (shown.0.is_none() || view.you == Some(seat)), "a leak");
        }
        self.guesses_told
            .extend(view.guesses.iter().enumerate().map(|(at, &it)| (view.room, view.you, at, it)));
        if let Some(outcome) = view.result {
            self.results_told.push((view.room, outcome));
            self.finished.insert(view.room);
        }
        self.board = Some(view);
    }

    fn see_guess(&mut self, guessed: &Guessed) {
        let board = self.board.as_mut().expect("`room` comes first");
        assert_eq!(board.room, guessed.room);
        if guessed.seq <= board.seq {
            return assert!(board.guesses.contains(&guessed.guess), "a repeat is of a known guess");
        }
        assert_eq!(board.next, Some(guessed.guess.seat), "a change was not told");
        self.guesses_told.push((board.room, board.you, board.guesses.len(), guessed.guess));
        board.guesses.push(guessed.guess);
        (board.seq, board.next, self.bored) = (guessed.seq, guessed.next, 0);
    }
}

pub fn audit<'a>(duelists: impl Iterator<Item = &'a Duelist>, logs: &BTreeMap<RoomId, Vec<Entry>>) {
    let mut views = HashMap::new();
    for (&room, log) in logs {
        let duel = Duel::replay(room, log).expect("the log replays");
        let view_of = |reader| duel.view(reader, &Situation::at(Moment(0)));
        views.extend(Seat::BOTH.map(|seat| ((room, Some(seat)), view_of(Some(seat)))));
        let view = view_of(None);
        let endings =
            log.iter().flat_map(|it| &it.events).filter(|it| matches!(it, Event::Finished(_)));
        assert_eq!(endings.count(), 1, "{room} ends exactly once");
        assert_ne!(view.result.unwrap().reason, Reason::Timeout, "an outage burnt {room}'s clock");
        for guess in &view.guesses {
            let secret = view.seats[guess.seat.other()].as_ref().unwrap().secret.unwrap();
            assert!(guess.clue().allows(secret), "{room} has wrong feedback");
        }
        views.insert((room, None), view);
    }
    for duelist in duelists {
        for &(room, reader, index, guess) in &duelist.guesses_told {
            assert_eq!(
                views[&(room, reader)].guesses.get(index),
                Some(&guess),
                "{room} lost a guess"
            );
        }
        for &(room, outcome) in &duelist.results_told {
            assert_eq!(views[&(room, None)].result, Some(outcome), "{room} changed its result");
        }
    }
}
