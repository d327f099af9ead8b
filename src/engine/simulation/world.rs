//! Engines around one database, on a clock of the test's own. It does what the server's driver does,
//! with seeded delays and faults.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::engine::*;
use crate::protocol::{Error, Request};
use crate::puzzles::Asked;
use crate::rooms::race::{Entrant, Options, RaceKind, Setup};
use crate::rooms::{Level, Moment, Notice, Player, PlayerId, RoomId};
use crate::rules::Rules;
use crate::store::memory::Memory;
use crate::store::{News, StoreError};

pub const GRACE: Duration = Duration::from_secs(5);

pub fn rules() -> Rules {
    Rules::new(2, 5, false, true).unwrap()
}

type Event = Box<dyn FnOnce(&mut World)>;

pub struct World {
    pub rng: StdRng,
    pub database: Memory,
    /// The share of calls to the database that fail, half of them after taking effect, and of news
    /// that is lost.
    faults: f64,
    pub now: Now,
    nodes: Vec<Node>,
    events: BTreeMap<(Instant, u64), Event>,
    last_id: u64,
    links: HashMap<ConnectionId, Link>,
    /// The players who can be notified, and the notifications that they have been sent.
    pub subscribers: BTreeSet<PlayerId>,
    pub notices: Vec<Notice>,
    /// How often a log, or the end of one, has been read.
    pub reads: usize,
    /// How much work towards notifications the engines have asked for.
    pub push_errands: usize,
}

struct Node {
    engine: Engine,
    meters: Meters,
    /// Differs after each restart.
    run: u64,
}

/// The client's end of a connection.
pub struct Link {
    node: usize,
    pub inbox: VecDeque<Value>,
    /// `None` while a request waits for its answer.
    pub outcome: Option<Result<(), Error>>,
    pub is_closed: bool,
}

impl World {
    pub fn new(seed: u64, nodes: usize, faults: f64) -> Self {
        let unix_ms = 1_800_000_000_000;
        let now = Now { instant: Instant::now(), game: Moment(0), unix_ms, can_store: true };
        let (database, events, last_id, links, subscribers, notices, reads, push_errands) =
            Default::default();
        let rng = StdRng::seed_from_u64(seed);
        let mut world = Self {
            rng,
            database,
            faults,
            now,
            nodes: vec![],
            events,
            last_id,
            links,
            subscribers,
            notices,
            reads,
            push_errands,
        };
        world.nodes = (0..nodes).map(|_| world.start_node(nodes > 1)).collect();
        world
    }

    fn start_node(&mut self, is_clustered: bool) -> Node {
        let (rules, meters) = (rules(), Meters::default());
        let settings = Settings {
            rules,
            grace: GRACE,
            watchers_per_room: 9,
            connections_per_seat: 9,
            is_clustered,
        };
        let engine =
            Engine::new(settings, meters.clone(), StdRng::from_rng(&mut self.rng), self.now);
        Node { engine, meters, run: self.new_id() }
    }

    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub fn live_rooms(&self) -> i64 {
        self.nodes.iter().map(|node| node.meters.rooms.get()).sum()
    }

    /// Kills a node, with all that it was doing, and starts another in its place.
    pub fn restart(&mut self, node: usize) {
        self.links.values_mut().filter(|it| it.node == node).for_each(|it| it.is_closed = true);
        self.database.end_lease(node);
        self.nodes[node] = self.start_node(self.nodes.len() > 1);
    }

    /// Leaves one node, alone on the database.
    pub fn end_cluster(&mut self) {
        self.events.clear();
        (0..self.nodes.len()).for_each(|node| self.restart(node));
        self.nodes = vec![self.start_node(false)];
    }

    /// Lets time pass. Game time passes with it while the database works.
    pub fn wait(&mut self, span: Duration) {
        let end = self.now.instant + span;
        loop {
            let event = self.events.first_key_value().map(|(&(at, _), _)| (at, None));
            let timers = self.nodes.iter().enumerate();
            let timers =
                timers.filter_map(|(node, it)| Some((it.engine.next_deadline()?, Some(node))));
            let next = timers.chain(event).min().filter(|&(at, _)| at <= end);
            let passed = next.map_or(end, |(at, _)| at).saturating_duration_since(self.now.instant);
            self.now.instant += passed;
            self.now.unix_ms += passed.as_millis() as u64;
            self.now.game =
                self.now.game + if self.now.can_store { passed } else { Duration::ZERO };
            match next {
                Some((_, Some(node))) => self.feed(node, Input::Tick),
                Some((_, None)) => self.events.pop_first().unwrap().1(self),
                None => return,
            }
        }
    }

    pub fn connect(&mut self, node: usize, player: Player) -> ConnectionId {
        let id = ConnectionId(self.new_id());
        self.links.insert(
            id,
            Link { node, inbox: VecDeque::new(), outcome: Some(Ok(())), is_closed: false },
        );
        self.feed(node, Input::Hello(id, Caller { player, payer: Payer::default() }));
        id
    }

    pub fn link(&mut self, id: ConnectionId) -> &mut Link {
        self.links.get_mut(&id).unwrap()
    }

    pub fn disconnect(&mut self, connection: ConnectionId, silent_since: Option<Moment>) {
        let node = self.links.remove(&connection).unwrap().node;
        self.feed(node, Input::Disconnected { connection, silent_since });
    }

    /// Sends a request. `create_race` takes only `seats` and `seconds`, and is of Bulls and Cows against one bot.
    pub fn send(&mut self, id: ConnectionId, player: &Player, request: &Value) {
        let action = match Request::parse(&request.to_string()).unwrap() {
            Request::Join(join) => Action::Enter(join.room.parse().unwrap(), Intent::Join),
            Request::Watch(watch) => {
                let intent = if watch.own_seat { Intent::Resume } else { Intent::Watch };
                Action::Enter(watch.room.parse().unwrap(), intent)
            }
            Request::History(_) => Action::Listen,
            Request::CreateRace(create) => {
                let (options, _) = Options::read("codes", &Asked::default(), rules()).unwrap();
                let mut entrants = vec![Entrant::Person(player.clone())];
                let mut setup = Setup::new(options, RaceKind::Practice, self.now.unix_ms);
                if create.seats != Some(1) {
                    setup = Setup::new(options, RaceKind::Party, self.now.unix_ms)
                        .limited_to(create.seconds.or(Some(150)));
                    entrants.push(Entrant::Bot(Level::Hard));
                }
                Action::OpenRace(Box::new(setup), entrants)
            }
            request => Action::Request(Box::new(request)),
        };
        let link = self.link(id);
        link.outcome = None;
        let node = link.node;
        self.feed(node, Input::Act(ReplyId(id.0), id, action));
    }

    pub fn subscribe(&mut self, node: usize, player: PlayerId) {
        self.subscribers.insert(player);
        self.push(node, Push::Recall { player, silent_since: None, except: None });
    }

    pub fn feed(&mut self, node: usize, input: Input) {
        self.nodes[node].engine.handle(self.now, input);
        while let Some(output) = self.nodes[node].engine.poll_output() {
            self.carry_out(node, output);
        }
    }

    /// Does something in a few milliseconds, unless the node has been killed by then.
    fn soon(&mut self, node: usize, event: impl FnOnce(&mut Self) + 'static) {
        let at = self.now.instant + Duration::from_millis(self.rng.random_range(0..10));
        let (key, run) = ((at, self.new_id()), self.nodes[node].run);
        let if_alive = move |world: &mut Self| {
            if world.nodes[node].run == run {
                event(world);
            }
        };
        self.events.insert(key, Box::new(if_alive));
    }

    /// Does `work` between two delays, either of which may end in a failure.
    fn remotely<T: 'static>(
        &mut self,
        node: usize,
        work: impl FnOnce(&mut Self) -> T + 'static,
        then: impl FnOnce(Result<T, StoreError>) -> Input + 'static,
    ) {
        let travel = |world: &mut Self| {
            let fails = world.rng.random_bool(world.faults / 2.0) || !world.now.can_store;
            if fails { Err(StoreError::Unavailable) } else { Ok(()) }
        };
        self.soon(node, move |world| {
            let done = travel(world).map(|()| work(world));
            world.soon(node, move |world| {
                let outcome = travel(world).and(done);
                world.feed(node, then(outcome));
            });
        });
    }

    fn announce(&mut self, news: News) {
        for node in (0..self.nodes.len()).filter(|_| self.nodes.len() > 1).collect::<Vec<_>>() {
            if !self.rng.random_bool(self.faults) {
                let news = news.clone();
                self.soon(node, move |world| world.feed(node, Input::News(news)));
            }
        }
    }

    fn carry_out(&mut self, node: usize, output: Output) {
        match output {
            Output::Send(id, text) => {
                let message = serde_json::from_str(&text.json()).unwrap();
                self.links
                    .get_mut(&id)
                    .into_iter()
                    .for_each(|it| it.inbox.push_back(Value::clone(&message)));
            }
            Output::Close(id) => {
                self.links.get_mut(&id).into_iter().for_each(|it| it.is_closed = true)
            }
            Output::Answer(ReplyId(id), outcome) => {
                if let Some(link) = self.links.get_mut(&ConnectionId(id)) {
                    link.outcome = Some(outcome.map(drop));
                }
            }
            Output::Store(id, write) => {
                let commit = move |world: &mut Self| {
                    if !world.database.commit(&write, world.nodes.len() > 1) {
                        return Err(StoreError::Conflict);
                    }
                    world.announce(News::Rooms(
                        write.appends.iter().map(|it| (it.room, it.row.seq)).collect(),
                    ));
                    Ok(())
                };
                self.remotely(node, commit, move |outcome| Input::Stored(id, outcome.flatten()));
            }
            Output::Charge(..) => {}
            Output::Load(room, _) => {
                self.reads += 1;
                self.remotely(
                    node,
                    move |world| world.database.load(room, 0, node),
                    move |log| {
                        let replay = || {
                            let log = log?.ok_or_else(Error::no_such_room)?;
                            Ok(Loaded::replay(log)?)
                        };
                        Input::Loaded(room, replay())
                    },
                );
            }
            Output::CatchUp(room, known) => {
                self.reads += 1;
                let read = move |world: &mut Self| world.database.load(room, known, node);
                self.remotely(node, read, move |log| Input::CaughtUp(room, log));
            }
            Output::Think(room, _, thinking) => self.think(node, room, thinking),
            Output::FindDue(limit) => {
                let find = move |world: &mut Self| Due {
                    deadlines: world.database.deadlines(limit),
                    alarms: world.database.alarms(),
                };
                self.remotely(node, find, Input::Due);
            }
            Output::Push(errand) => {
                self.push_errands += 1;
                self.soon(node, move |world| world.push(node, errand));
            }
            Output::SetPresent(room, here) => {
                self.database.presence.insert((room, node), here);
                self.announce(News::Rooms(vec![(room, 0)]));
            }
            Output::SetListsInSight(player, true) => {
                _ = self.database.lists_in_sight.insert((player, node))
            }
            Output::SetListsInSight(player, false) => {
                _ = self.database.lists_in_sight.remove(&(player, node))
            }
            Output::ExchangeTickets(mine) => {
                let exchange = move |world: &mut Self| {
                    if world.database.post_tickets(node, &mine) {
                        world.announce(News::Queue);
                    }
                    world.database.tickets.iter().map(|(_, ticket)| ticket.clone()).collect()
                };
                self.remotely(node, exchange, Input::Tickets);
            }
            Output::CheckHeads(rooms) => self.soon(node, move |world| {
                let heads = rooms.iter().filter_map(|&room| world.database.head(room, node));
                let heads = heads.filter(|_| world.now.can_store).collect();
                world.feed(node, Input::Heads(heads));
                world.feed(node, Input::HeadsChecked);
            }),
            Output::FindListers(rooms) => {
                let find = move |world: &mut Self| {
                    rooms.iter().flat_map(|&it| world.database.listers(it)).collect()
                };
                self.remotely(node, find, Input::Listers);
            }
        }
    }

    fn think(&mut self, node: usize, room: RoomId, mut thinking: Thinking) {
        let thought = loop {
            match thinking.step() {
                ControlFlow::Continue(rest) => thinking = rest,
                ControlFlow::Break(thought) => break thought,
            }
        };
        self.soon(node, move |world| world.feed(node, Input::Thought(room, thought)));
    }

    fn push(&mut self, node: usize, errand: Push) {
        let notices = match errand {
            Push::Notice(notice) => vec![notice],
            Push::TakeAlarm(alarm, notices) if self.database.take_alarm(alarm) => notices,
            Push::TakeAlarm(..) => return,
            Push::SetAlarm(player, _) | Push::Recall { player, .. }
                if !self.subscribers.contains(&player) =>
            {
                return;
            }
            Push::SetAlarm(_, alarm) | Push::PutOffAlarm(alarm) => {
                self.database.set_alarm(alarm);
                return self.feed(node, Input::AlarmSet(alarm.at));
            }
            Push::Recall { player, silent_since, except } => {
                let rooms: Vec<_> = self
                    .database
                    .unfinished_rooms(player)
                    .filter(|&it| Some(it) != except)
                    .collect();
                return rooms.into_iter().for_each(|room| {
                    self.feed(node, Input::Recall { room, player, silent_since })
                });
            }
        };
        let is_in_sight = |player| self.database.lists_in_sight.iter().any(|it| it.0 == player);
        self.notices.extend(
            notices
                .into_iter()
                .filter(|it| self.subscribers.contains(&it.player) && !is_in_sight(it.player)),
        );
    }
}

pub fn just(kind: &str) -> Value {
    json!({"type": kind})
}

pub fn join(room: RoomId) -> Value {
    json!({"type": "join", "room": room})
}
