//! Thousands of games through drops, duplicates, kills and a failing database. All that anybody was
//! told is then held against the logs. `SEED=7 cargo test --lib storm` repeats one run exactly.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::Value;

use super::duelist::{self, Duelist};
use super::racer::{self, Racer};
use super::world::World;
use crate::engine::ConnectionId;
use crate::protocol::{ErrorCode, Message};
use crate::rooms::duel::tests::player;
use crate::rooms::{Entry, Moment, Player, RoomId};

const DUELISTS: u8 = 12;
const RACERS: u8 = 8;

/// How one player plays, and what they check of all that they are told.
pub trait Habits {
    /// A new connection knows nothing.
    fn reconnect(&mut self);
    fn see(&mut self, message: Message);
    /// Whether they follow a game of theirs that is not over.
    fn is_playing(&self) -> bool;
    fn has_played_enough(&self) -> bool;
    /// A request that leads into a new game.
    fn begin(&mut self, invites: &mut Invites, rng: &mut StdRng) -> Value;
    fn next_request(&mut self, invites: &mut Invites, rng: &mut StdRng) -> Option<Value>;
}

#[derive(Default)]
pub struct Invites {
    pub duels: Vec<RoomId>,
    pub parties: Vec<RoomId>,
}

/// A player on a bad connection.
struct Client<H> {
    player: Player,
    habits: H,
    /// With when it is cut, which may be in the middle of a request.
    connection: Option<(ConnectionId, Instant)>,
    rests_until: Instant,
    /// A request that is about to be sent a second time.
    duplicate: Option<Value>,
    is_done: bool,
}

impl<H: Habits> Client<H> {
    fn new(number: u8, habits: H, world: &World) -> Self {
        let rests_until = world.now.instant;
        Self {
            player: player(number),
            habits,
            connection: None,
            rests_until,
            duplicate: None,
            is_done: false,
        }
    }

    /// Does what is due, and returns whether the player has more to do.
    fn step(&mut self, world: &mut World, invites: &mut Invites) -> bool {
        if self.is_done {
            return false;
        }
        let now = world.now.instant;
        let after = |world: &mut World, most_ms| {
            now + Duration::from_millis(world.rng.random_range(1..most_ms))
        };
        let Some((id, cut_at)) = self.connection else {
            if self.rests_until > now {
                return true;
            }
            let has_game = world.database.unfinished_rooms(self.player.id).next().is_some();
            self.is_done = self.habits.has_played_enough() && !has_game;
            if !self.is_done {
                let node = world.nodes();
                let node = world.rng.random_range(0..node);
                self.connection =
                    Some((world.connect(node, self.player.clone()), after(world, 30_000)));
                self.habits.reconnect();
            }
            return !self.is_done;
        };
        let link = world.link(id);
        link.inbox.drain(..).for_each(|it| self.habits.see(serde_json::from_value(it).unwrap()));
        let refusal = link.outcome.as_ref().and_then(|it| it.as_ref().err()).map(|it| it.code);
        assert!(!matches!(refusal, Some(ErrorCode::InvalidCode | ErrorCode::InvalidMove)));
        if link.is_closed || cut_at <= now {
            world.disconnect(id, None);
            (self.connection, self.duplicate, self.rests_until) = (None, None, after(world, 9000));
        } else if link.outcome.is_none() {
        } else if let Some(request) = self.duplicate.take() {
            world.send(id, &self.player, &request);
        } else if self.rests_until <= now {
            self.rests_until = after(world, 700);
            self.next_request(world, invites)
                .inspect(|request| world.send(id, &self.player, request));
        }
        true
    }

    fn next_request(&mut self, world: &mut World, invites: &mut Invites) -> Option<Value> {
        if self.habits.is_playing() {
            let request = self.habits.next_request(invites, &mut world.rng)?;
            self.duplicate = world.rng.random_bool(0.5).then(|| request.clone());
            return Some(request);
        }
        // A room that was opened with its answer lost is found here too.
        if let Some(room) = world.database.unfinished_rooms(self.player.id).next() {
            return Some(serde_json::json!({"type": "watch", "room": room, "own_seat": true}));
        }
        self.rests_until += Duration::from_secs(4);
        (!self.habits.has_played_enough()).then(|| self.habits.begin(invites, &mut world.rng))
    }
}

/// When each entry of each game of one kind was made.
type Course = Vec<Vec<Moment>>;

fn simulate(seed: u64) -> [Course; 2] {
    let (mut world, mut invites) =
        (World::new(seed, 1 + seed as usize % 3, 0.04), Invites::default());
    let mut duelists: Vec<_> =
        (0..DUELISTS).map(|n| Client::new(n, Duelist::default(), &world)).collect();
    let mut racers: Vec<_> =
        (0..RACERS).map(|n| Client::new(DUELISTS + n, Racer::default(), &world)).collect();
    let (start, mut trouble_at) = (world.now.instant, world.now.instant);
    loop {
        let mut is_busy = false;
        duelists.iter_mut().for_each(|it| is_busy |= it.step(&mut world, &mut invites));
        racers.iter_mut().for_each(|it| is_busy |= it.step(&mut world, &mut invites));
        if !is_busy {
            break;
        } else if trouble_at <= world.now.instant {
            trouble_at = world.now.instant + make_trouble(&mut world);
        }
        let pause = world.rng.random_range(1..if world.now.can_store { 60 } else { 3000 });
        world.wait(Duration::from_millis(pause));
        assert!(world.now.instant < start + Duration::from_hours(6), "a player is stuck");
    }
    world.now.can_store = true;
    world.wait(Duration::from_mins(15));
    assert_eq!(world.live_rooms(), 0, "rooms leave memory");
    world.end_cluster();
    world.wait(Duration::from_hours(8 * 24));

    let (duels, races) = (world.database.logs(), world.database.logs());
    duelist::audit(duelists.iter().map(|it| &it.habits), &duels);
    racer::audit(racers.iter().map(|it| &it.habits), &races);
    [course(&duels), course(&races)]
}

/// Returns the time until the next. Outages are longer than any turn clock.
fn make_trouble(world: &mut World) -> Duration {
    match (world.now.can_store, world.rng.random_range(0..4)) {
        (false, _) => world.now.can_store = true,
        (_, 0) => {
            world.now.can_store = false;
            return Duration::from_secs(200);
        }
        (_, 1) => {
            let nodes = world.nodes();
            let node = world.rng.random_range(0..nodes);
            world.restart(node);
        }
        _ => {}
    }
    Duration::from_millis(world.rng.random_range(500..15_000))
}

fn course<E>(logs: &BTreeMap<RoomId, Vec<Entry<E>>>) -> Course {
    logs.values().map(|log| log.iter().map(|entry| entry.at).collect()).collect()
}

fn run(seed: u64) -> [Course; 2] {
    let outcome = std::panic::catch_unwind(|| simulate(seed));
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
