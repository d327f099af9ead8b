//! Holds all that anybody was told against the logs, once every game is over.

use std::collections::BTreeMap;

use super::World;
use crate::game::duel::{self, Duel, Reason};
use crate::game::race::{self, Race, Reader};
use crate::game::{Moment, RoomId};
use crate::puzzles::codes::Board;

pub fn duels(world: &World, logs: &BTreeMap<RoomId, Vec<duel::Entry>>) {
    let scene = duel::Scene::at(Moment(0));
    let mut views = BTreeMap::new();
    for (&room, log) in logs {
        let view = Duel::replay(room, log).expect("the log replays").view(None, &scene);
        let endings = log
            .iter()
            .flat_map(|it| &it.events)
            .filter(|it| matches!(it, duel::Event::Finished(_)));
        assert_eq!(endings.count(), 1, "{room} ends exactly once");
        assert_ne!(view.result.unwrap().reason, Reason::Timeout, "an outage burnt {room}'s clock");
        for guess in &view.guesses {
            let secret = view.seats[guess.seat.other()].as_ref().unwrap().secret.unwrap();
            assert!(guess.clue().allows(secret), "{room} has wrong feedback");
        }
        views.insert(room, view);
    }
    for &(room, index, guess) in &*world.guesses_told.lock().unwrap() {
        assert_eq!(views[&room].guesses.get(index), Some(&guess), "{room} lost a guess");
    }
    for &(room, outcome) in &*world.results_told.lock().unwrap() {
        assert_eq!(views[&room].result, Some(outcome), "{room} changed its result");
    }
}

pub fn races(world: &World, logs: &BTreeMap<RoomId, Vec<race::Entry>>) {
    let scene = race::Scene::at(Moment(0), 0);
    let mut views = BTreeMap::new();
    for (&room, log) in logs {
        let events = log.iter().flat_map(|entry| &entry.events);
        let endings = events.filter(|event| matches!(event, race::Event::Finished(_)));
        assert_eq!(endings.count(), 1, "{room} ends exactly once");
        assert!(log.is_sorted_by_key(|entry| entry.at), "time went back in {room}");
        views.insert(
            room,
            Race::replay(room, log).expect("the log replays").view(Reader::default(), &scene),
        );
    }
    for (room, lane, told) in &*world.boards_told.lock().unwrap() {
        let board = views[room].lanes[*lane].board.clone();
        let stored: Board = board.map(|it| serde_json::from_value(it).unwrap()).unwrap_or_default();
        assert!(stored.guesses.starts_with(told), "{room} lost a move");
        let secret = || views[room].solution.as_ref().unwrap().parse().unwrap();
        assert!(
            told.iter().all(|guess| guess.clue().allows(secret())),
            "{room} has wrong feedback"
        );
    }
    for (room, told) in &*world.places_told.lock().unwrap() {
        let places: Vec<_> = views[room].lanes.iter().map(|lane| lane.place).collect();
        assert_eq!(&places, told, "{room} changed its result");
    }
}
