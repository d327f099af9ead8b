//! Thousands of games in virtual time, through drops, duplicates, restarts and a failing store.
//! `SEED=7 cargo test --lib simulation` repeats one run exactly.

mod actor;
mod audit;
mod calls;
mod racer;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::{join, join_all};
use prometheus_client::metrics::histogram::Histogram;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tokio::time::{sleep, timeout};

use self::actor::Actor;
use self::racer::Racer;
use super::outbox::Intent;
use super::{Caller, Delivery, Hub, Meters, Payer, Pool, Session, Settings, Sight, mail};
use crate::game::duel::tests::player;
use crate::game::duel::{Event, Guess, Outcome};
use crate::game::{Entry, Moment, Player, RoomId};
use crate::protocol::{ErrorCode, Request};
use crate::puzzles::codes::Scored;
use crate::rules::Rules;
use crate::store::Store;
use crate::store::memory::Memory;

const ACTORS: u8 = 12;
const GAMES_EACH: usize = 6;
const RACERS: u8 = 8;
const RACES_EACH: usize = 4;

fn rules() -> Rules {
    Rules::new(2, 5, false, true).unwrap()
}

fn caller(player: Player) -> Caller {
    Caller { player, payer: Payer::default() }
}

fn start_hub(memory: &Arc<Memory>, is_clustered: bool, rng: &mut StdRng) -> Arc<Hub> {
    let store = Store::new(memory.connect(rng.random(), is_clustered), Histogram::new([]));
    let settings = Settings {
        rules: rules(),
        grace: Duration::from_secs(5),
        keep_finished: None,
        watchers_per_room: 9,
        connections_per_seat: 9,
        outbox_messages: 64,
    };
    let meters = Meters {
        rooms: Default::default(),
        guesses: Default::default(),
        moves: Default::default(),
        bot_seconds: Histogram::new([]),
    };
    Hub::start(store, Pool::inline(), settings, meters, StdRng::from_rng(rng))
}

/// What the actors share.
#[derive(Default)]
struct World {
    hubs: Mutex<Vec<Arc<Hub>>>,
    invites: Mutex<Vec<RoomId>>,
    parties: Mutex<Vec<RoomId>>,
    /// All that anybody was told, to be held against the log at the end.
    guesses_told: Mutex<Vec<(RoomId, usize, Guess)>>,
    results_told: Mutex<Vec<(RoomId, Outcome)>>,
    boards_told: Mutex<Vec<(RoomId, usize, Vec<Scored>)>>,
    places_told: Mutex<Vec<(RoomId, Vec<Option<u32>>)>>,
}

impl World {
    fn any_hub(&self, rng: &mut StdRng) -> Arc<Hub> {
        let hubs = self.hubs.lock().unwrap();
        hubs[rng.random_range(0..hubs.len())].clone()
    }
}

/// When each entry of each game of one kind was made.
type Course = Vec<Vec<Moment>>;

/// Outages are longer than any turn clock.
async fn make_trouble(world: &World, memory: &Arc<Memory>, rng: &mut StdRng) {
    loop {
        sleep(Duration::from_millis(rng.random_range(500..15_000))).await;
        let hubs = world.hubs.lock().unwrap().clone();
        let node = rng.random_range(0..hubs.len());
        match rng.random_range(0..4) {
            0 => {
                memory.clock.stop();
                sleep(Duration::from_secs(200)).await;
                memory.clock.resume();
            }
            1 => {
                hubs[node].stop().await;
                world.hubs.lock().unwrap()[node] = start_hub(memory, hubs.len() > 1, rng);
            }
            _ => {}
        }
    }
}

async fn simulate(seed: u64) -> [Course; 2] {
    let (memory, mut rng) = (Memory::new(seed, 0.04), StdRng::seed_from_u64(seed));
    let world = World::default();
    let nodes = 1 + seed as usize % 3;
    *world.hubs.lock().unwrap() =
        (0..nodes).map(|_| start_hub(&memory, nodes > 1, &mut rng)).collect();

    let actors = (0..ACTORS).map(|n| Actor::new(&world, player(n), rng.random()).play(GAMES_EACH));
    let actors = join_all(actors);
    let racers = (ACTORS..ACTORS + RACERS)
        .map(|n| Racer::new(&world, player(n), rng.random()).play(RACES_EACH));
    let everyone = join(actors, join_all(racers));
    tokio::select! {
        biased;
        played = timeout(Duration::from_hours(6), everyone) => {
            played.expect("every player gets through their games");
        }
        () = make_trouble(&world, &memory, &mut rng) => {}
    }
    // The trouble may have been cut short in mid-outage or mid-restart. Then all are let go.
    memory.clock.resume();
    let hubs = world.hubs.lock().unwrap().clone();
    sleep(Duration::from_mins(15)).await;
    for hub in hubs {
        assert_eq!(hub.meters.rooms.get(), 0, "rooms leave memory");
        hub.stop().await;
    }
    let last = start_hub(&memory, false, &mut rng);
    sleep(Duration::from_hours(8 * 24)).await;
    last.stop().await;

    let (duels, races) = (memory.logs(), memory.logs());
    audit::duels(&world, &duels);
    audit::races(&world, &races);
    [course(&duels), course(&races)]
}

fn course<E>(logs: &BTreeMap<RoomId, Vec<Entry<E>>>) -> Course {
    logs.values().map(|log| log.iter().map(|entry| entry.at).collect()).collect()
}

fn run(seed: u64) -> [Course; 2] {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        runtime.unwrap().block_on(simulate(seed))
    }));
    outcome.unwrap_or_else(|_| panic!("the simulation failed with SEED={seed}"))
}

#[test]
fn nothing_that_was_told_is_ever_lost_and_every_game_ends_once() {
    if let Ok(seed) = std::env::var("SEED") {
        return drop(run(seed.parse().unwrap()));
    }
    let played: Vec<_> = (0..60).map(|seed| run(seed).map(|course| course.len())).collect();
    let [duels, races] = [0, 1].map(|kind| played.iter().map(|games| games[kind]).sum::<usize>());
    assert!(duels > 3000 && races > 600, "only {duels} duels and {races} races were played");
}

#[test]
fn a_seed_repeats_its_run() {
    assert_eq!(run(2), run(2));
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panics_harms_no_other_and_loads_again() {
    let hub = start_hub(&Memory::new(0, 0.0), false, &mut StdRng::seed_from_u64(0));
    let request = |value| serde_json::from_value(value).unwrap();
    let mut sessions = [0, 1].map(|n| Session::new(hub.clone(), caller(player(n))));
    let mut rooms = Vec::new();
    for session in &mut sessions {
        session.handle(request(json!({"type": "create", "opponent": "none"}))).await.unwrap();
        session.handle(request(json!({"type": "hint"}))).await.unwrap();
        rooms.extend(hub.rooms.live().into_iter().find(|room| !rooms.contains(room)));
    }
    hub.rooms.tell(rooms[0], mail::Mail::Panic);

    let [victim, bystander] = &mut sessions;
    while victim.delivery().await != Delivery::Lost {}
    bystander.handle(request(json!({"type": "guess", "code": "01"}))).await.unwrap();
    victim.enter(rooms[0], Intent::Join).await.unwrap();
    assert!(matches!(hub.look(rooms[0], None).await, Ok(Sight::Duel(view)) if view.seq == 2));
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panicked_or_was_never_entered_still_expires() {
    let memory = Memory::new(0, 0.0);
    let hub = start_hub(&memory, false, &mut StdRng::seed_from_u64(0));
    let mut session = Session::new(hub.clone(), caller(player(0)));
    for request in [json!({"type": "create"}), json!({"type": "queue", "bot_after_seconds": 0})] {
        sleep(Duration::from_mins(1)).await;
        session.handle(serde_json::from_value(request).unwrap()).await.unwrap();
        hub.rooms.live().into_iter().for_each(|room| hub.rooms.tell(room, mail::Mail::Panic));
        sleep(Duration::from_hours(8 * 24)).await;
        assert!(memory.logs::<Event>().values().all(|log| log.last().unwrap().due.is_none()));
    }
    assert_eq!(memory.logs::<Event>().len(), 2);
}

#[tokio::test(start_paused = true)]
async fn leaving_the_queue_is_refused_until_the_ticket_is_withdrawn() {
    let memory = Memory::new(0, 0.0);
    let hub = start_hub(&memory, true, &mut StdRng::seed_from_u64(0));
    let mut session = Session::new(hub, caller(player(0)));
    session.handle(serde_json::from_value(json!({"type": "queue"})).unwrap()).await.unwrap();
    sleep(Duration::from_secs(1)).await;
    memory.clock.stop();
    for _ in 0..2 {
        assert_eq!(session.handle(Request::Leave).await.unwrap_err().code, ErrorCode::Unavailable);
    }
    memory.clock.resume();
    session.handle(Request::Leave).await.unwrap();
}
