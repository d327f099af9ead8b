//! A player of races in the storm.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::rngs::StdRng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::storm::{Habits, Invites};
use super::world::{join, just, rules};
use crate::protocol::{Message, RacePhase, RaceView};
use crate::rooms::race::{Entry, Event, Race, Situation, Viewer};
use crate::rooms::{Moment, RoomId};
use crate::rules::{Clue, Code, Feedback};

const RACES: usize = 4;

#[derive(Default)]
pub struct Racer {
    /// The race as this connection has been told it.
    race: Option<RaceView>,
    finished: BTreeSet<RoomId>,
    boards_told: Vec<(RoomId, usize, Vec<Clue>)>,
    places_told: Vec<(RoomId, Vec<Option<u32>>)>,
}

fn clues(board: Option<&Value>) -> Vec<Clue> {
    let clue = |it: &Value| Clue {
        code: Code::deserialize(&it["code"]).unwrap(),
        feedback: Feedback {
            a: it["a"].as_u64().unwrap() as u8,
            b: it["b"].as_u64().unwrap() as u8,
        },
    };
    board.map_or(vec![], |board| board["guesses"].as_array().unwrap().iter().map(clue).collect())
}

impl Habits for Racer {
    fn reconnect(&mut self) {
        self.race = None;
    }

    fn see(&mut self, message: Message) {
        let race = match (message, self.race.clone()) {
            (Message::Race(race), _) => *race,
            (Message::Played(it), Some(race)) => {
                RaceView { room: it.room, seq: it.seq, board: Some(it.board), ..race }
            }
            (Message::Standings(it), Some(race)) => {
                RaceView { room: it.room, seq: it.seq, lanes: it.lanes, ..race }
            }
            (Message::Played(_) | Message::Standings(_), None) => panic!("`race` comes first"),
            _ => return,
        };
        let own = clues(race.board.as_ref());
        if let Some(known) = self.race.as_ref().filter(|known| known.room == race.room) {
            assert!(race.seq >= known.seq, "seq went down");
            assert!(own.starts_with(&clues(known.board.as_ref())), "a move was taken back");
        }
        if race.phase == RacePhase::Finished {
            self.places_told.push((race.room, race.lanes.iter().map(|lane| lane.place).collect()));
            self.finished.insert(race.room);
        } else {
            assert!(
                race.solution.is_none() && race.lanes.iter().all(|it| it.board.is_none()),
                "a leak"
            );
        }
        self.boards_told.extend(race.you.map(|lane| (race.room, lane as usize, own)));
        self.race = Some(race);
    }

    fn is_playing(&self) -> bool {
        self.race.as_ref().is_some_and(|race| race.phase != RacePhase::Finished)
    }

    fn has_played_enough(&self) -> bool {
        self.finished.len() >= RACES
    }

    fn begin(&mut self, invites: &mut Invites, rng: &mut StdRng) -> Value {
        match (invites.parties.pop(), rng.random_range(0..6)) {
            (Some(room), _) => join(room),
            (_, 0) if self.race.is_some() => just("rematch"),
            (_, 1) => json!({"type": "create_race", "game": "codes", "seats": 1}),
            (_, 0..=3) => json!({"type": "create_race", "game": "codes"}),
            _ => json!({"type": "queue_race", "game": "codes", "bot_after_seconds": 3}),
        }
    }

    fn next_request(&mut self, invites: &mut Invites, rng: &mut StdRng) -> Option<Value> {
        let race = self.race.as_ref()?;
        if race.board.is_none() {
            if race.host && rng.random_bool(0.3) {
                invites.parties.push(race.room);
            }
            return rng.random_bool(0.1).then(|| just("start"));
        }
        // Not always the same codes for a turn, as if typed again after a reload.
        let clues = clues(race.board.as_ref());
        let fitting: Vec<_> =
            rules().codes().filter(|&it| clues.iter().all(|c| c.allows(it))).collect();
        let code = fitting[rng.random_range(0..fitting.len())];
        let known_miss = clues.first().filter(|it| !it.solves() && rng.random_bool(0.3));
        let moves: Vec<_> = known_miss.map(|clue| clue.code).into_iter().chain([code]).collect();
        Some(json!({"type": "play", "room": race.room, "from": clues.len(), "moves": moves}))
    }
}

pub fn audit<'a>(racers: impl Iterator<Item = &'a Racer>, logs: &BTreeMap<RoomId, Vec<Entry>>) {
    let mut views = BTreeMap::new();
    for (&room, log) in logs {
        let endings =
            log.iter().flat_map(|it| &it.events).filter(|it| matches!(it, Event::Finished(_)));
        assert_eq!(endings.count(), 1, "{room} ends exactly once");
        assert!(log.is_sorted_by_key(|entry| entry.at), "time went back in {room}");
        let race = Race::replay(room, log).expect("the log replays");
        views.insert(room, race.view(Viewer::default(), &Situation::at(Moment(0), 0)));
    }
    for racer in racers {
        for (room, lane, told) in &racer.boards_told {
            assert!(
                clues(views[room].lanes[*lane].board.as_ref()).starts_with(told),
                "{room} lost a move"
            );
            let secret = || views[room].solution.as_ref().unwrap().parse().unwrap();
            assert!(told.iter().all(|clue| clue.allows(secret())), "{room} has wrong feedback");
        }
        for (room, told) in &racer.places_told {
            let places: Vec<_> = views[room].lanes.iter().map(|lane| lane.place).collect();
            assert_eq!(&places, told, "{room} changed its result");
        }
    }
}
