//! A racer on a bad connection, who checks all that they are told.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::{World, caller, rules};
use crate::game::{Player, RoomId};
use crate::hub::outbox::Intent;
use crate::hub::{Delivery, Hub, Session};
use crate::protocol::{Error, ErrorCode, Message, RacePhase, RaceView};
use crate::puzzles::codes::{Board, Scored};

pub struct Racer<'a> {
    world: &'a World,
    player: Player,
    rng: StdRng,
    /// The race as this connection has been told it.
    race: Option<RaceView>,
    finished: Vec<RoomId>,
}

impl<'a> Racer<'a> {
    pub fn new(world: &'a World, player: Player, seed: u64) -> Self {
        Self { world, player, rng: StdRng::seed_from_u64(seed), race: None, finished: Vec::new() }
    }

    pub async fn play(mut self, races: usize) {
        while self.finished.len() < races {
            let hub = self.world.any_hub(&mut self.rng);
            // The connection is cut at any point, even in the middle of a request.
            let lifetime = Duration::from_millis(self.rng.random_range(0..30_000));
            let _ =
                timeout(lifetime, hub.stopped.run_until_cancelled(self.connect(&hub, races))).await;
            sleep(Duration::from_millis(self.rng.random_range(10..5000))).await;
        }
    }

    async fn connect(&mut self, hub: &Arc<Hub>, races: usize) -> Result<(), Error> {
        let mut session = Session::new(hub.clone(), caller(self.player.clone()));
        self.race = None;
        loop {
            let unfinished = self.race.as_ref().filter(|race| race.phase != RacePhase::Finished);
            if let Some(request) = unfinished.cloned().map(|race| self.next_request(&race)) {
                for _ in 0..self.rng.random_range(1..=2) {
                    let done =
                        session.handle(serde_json::from_value(request.clone()).unwrap()).await;
                    assert_ne!(done.err().map(|error| error.code), Some(ErrorCode::InvalidMove));
                    self.read_waiting(&mut session).await?;
                }
            } else if let Some(&room) =
                hub.store.unfinished_races_of(self.player.id, 1).await?.first()
            {
                session.enter(room, Intent::Resume).await?;
            } else if self.finished.len() < races {
                session.handle(serde_json::from_value(self.first_request()).unwrap()).await?;
                sleep(Duration::from_secs(4)).await;
            } else {
                return Ok(());
            }
            sleep(Duration::from_millis(self.rng.random_range(1..700))).await;
            self.read_waiting(&mut session).await?;
        }
    }

    fn first_request(&mut self) -> Value {
        let invite = self.world.parties.lock().unwrap().pop();
        match (invite, self.rng.random_range(0..6), self.finished.last()) {
            (Some(room), ..) => json!({"type": "join", "room": room}),
            (_, 0, _) if self.race.is_some() => json!({"type": "rematch"}),
            (_, 1, Some(room)) => json!({"type": "create_race", "again": room, "seats": 1}),
            (_, 0..=3, _) => {
                json!({"type": "create_race", "game": "codes", "bots": ["hard"], "seconds": 150})
            }
            _ => json!({"type": "queue_race", "game": "codes", "bot_after_seconds": 3}),
        }
    }

    fn next_request(&mut self, race: &RaceView) -> Value {
        let Some(board) = race.board.clone() else {
            if race.host && self.rng.random_bool(0.3) {
                self.world.parties.lock().unwrap().push(race.room);
            }
            return json!({"type": if self.rng.random_bool(0.1) { "start" } else { "ping" }});
        };
        // Not always the same codes for a turn, as if typed again after a reload.
        let guesses = serde_json::from_value::<Board>(board).unwrap().guesses;
        let fits = |&code: &_| guesses.iter().all(|guess| guess.clue().allows(code));
        let fitting: Vec<_> = rules().codes().filter(fits).collect();
        let code = fitting[self.rng.random_range(0..fitting.len())];
        let known_miss =
            guesses.first().filter(|it| !it.clue().solves() && self.rng.random_bool(0.3));
        let moves: Vec<_> = known_miss.map(|guess| guess.code).into_iter().chain([code]).collect();
        json!({"type": "play", "room": race.room, "from": guesses.len(), "moves": moves})
    }

    async fn read_waiting(&mut self, session: &mut Session) -> Result<(), Error> {
        while let Some(delivery) = session.delivery().now_or_never() {
            match delivery {
                Delivery::Enter(room, intent) => session.enter(room, intent).await?,
                Delivery::Send(text) => self.see(serde_json::from_str(&text).unwrap()),
                Delivery::Share(start, end) => {
                    self.see(serde_json::from_str(&(start + &end)).unwrap())
                }
                _ => return Err(Error::not_in_room()),
            }
        }
        Ok(())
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
        let guesses = |race: &RaceView| -> Vec<Scored> {
            race.board
                .clone()
                .map_or(vec![], |it| serde_json::from_value::<Board>(it).unwrap().guesses)
        };
        if let Some(known) = self.race.as_ref().filter(|known| known.room == race.room) {
            assert!(race.seq >= known.seq, "seq went down");
            assert!(guesses(&race).starts_with(&guesses(known)), "a move was taken back");
        }
        if race.phase == RacePhase::Finished {
            let places = race.lanes.iter().map(|lane| lane.place).collect();
            self.world.places_told.lock().unwrap().push((race.room, places));
            self.finished.extend(Some(race.room).filter(|room| !self.finished.contains(room)));
        } else {
            assert!(
                race.solution.is_none() && race.lanes.iter().all(|it| it.board.is_none()),
                "a leak"
            );
        }
        let told = race.you.map(|lane| (race.room, lane as usize, guesses(&race)));
        self.world.boards_told.lock().unwrap().extend(told);
        self.race = Some(race);
    }
}
