//! Who is called and when, on two nodes and in virtual time.

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::{caller, start_hub};
use crate::game::duel::tests::player;
use crate::game::{Call, Occasion, RoomId};
use crate::hub::{Hub, Session};
use crate::store::Subscription;
use crate::store::memory::Memory;

const MEI: usize = 0;
const JUN: usize = 1;

/// Two players, each on a node of their own.
struct Pair {
    memory: Arc<Memory>,
    hubs: [Arc<Hub>; 2],
    calls: [mpsc::Receiver<(Call, Subscription)>; 2],
    sessions: [Session; 2],
}

fn name(who: usize) -> Arc<str> {
    player(who as u8).name
}

impl Pair {
    fn unsubscribed() -> Self {
        let (memory, mut rng) = (Memory::new(0, 0.0), StdRng::seed_from_u64(0));
        let hubs = [(); 2].map(|()| start_hub(&memory, true, &mut rng));
        let calls = hubs.each_ref().map(|hub| hub.start_calling(Default::default()));
        let sessions = [0, 1].map(|n| Session::new(hubs[n].clone(), caller(player(n as u8))));
        Self { memory, hubs, calls, sessions }
    }

    async fn new() -> Self {
        let pair = Self::unsubscribed();
        pair.subscribe(MEI).await;
        pair.subscribe(JUN).await;
        pair
    }

    async fn subscribe(&self, who: usize) {
        let [p256dh, auth, language] = Default::default();
        let browser =
            Subscription { endpoint: who.to_string(), p256dh, auth, language, site: None };
        self.sessions[who].subscribe(browser).await.unwrap();
    }

    /// Returns the calls that follow.
    async fn ask(&mut self, who: usize, request: Value) -> Vec<(usize, Occasion)> {
        self.sessions[who].handle(serde_json::from_value(request).unwrap()).await.unwrap();
        self.wait(1).await
    }

    async fn quietly(&mut self, who: usize, request: Value) {
        assert_eq!(self.ask(who, request.clone()).await, [], "after {request}");
    }

    async fn wait(&mut self, seconds: u64) -> Vec<(usize, Occasion)> {
        sleep(Duration::from_secs(seconds)).await;
        let all = self.calls.iter_mut().flat_map(|it| std::iter::from_fn(|| it.try_recv().ok()));
        all.map(|(call, browser)| (browser.endpoint.parse().unwrap(), call.occasion)).collect()
    }

    async fn open(&mut self, request: Value) -> RoomId {
        self.quietly(MEI, request).await;
        self.hubs[MEI].rooms.live()[0]
    }

    /// Mei is to move, and nobody's secret is among `01`, `02` and `03`.
    async fn duel(&mut self, turn_seconds: Option<u32>) -> RoomId {
        let create = json!({"type": "create", "first": "me", "turn_seconds": turn_seconds});
        let room = self.open(create).await;
        self.quietly(JUN, join(room)).await;
        for who in [MEI, JUN] {
            self.quietly(who, json!({"type": "secret", "code": "34"})).await;
        }
        room
    }
}

fn join(room: RoomId) -> Value {
    json!({"type": "join", "room": room})
}

fn guess(code: &str) -> Value {
    json!({"type": "guess", "code": code})
}

fn hidden(is: bool) -> Value {
    json!({"type": "visibility", "hidden": is})
}

fn just(kind: &str) -> Value {
    json!({"type": kind})
}

#[tokio::test(start_paused = true)]
async fn guesses_between_present_players_call_nobody_and_ask_the_store_nothing() {
    let mut pair = Pair::new().await;
    pair.duel(Some(3600)).await;
    pair.wait(3).await;
    let before = pair.memory.statements_about("subscriptions");
    for (who, code) in [(MEI, "01"), (JUN, "01"), (MEI, "02"), (JUN, "02")] {
        pair.quietly(who, guess(code)).await;
    }
    assert_eq!(pair.memory.statements_about("subscriptions"), before);
    pair.quietly(JUN, just("leave")).await;
    assert_eq!(pair.ask(MEI, guess("03")).await, [(JUN, Occasion::Turn(name(MEI)))]);
    assert!(pair.memory.statements_about("subscriptions") > before);
}

#[tokio::test(start_paused = true)]
async fn a_hidden_page_is_away_and_lists_in_sight_are_not() {
    let mut pair = Pair::new().await;
    pair.duel(None).await;
    pair.quietly(JUN, json!({"type": "history", "live": true})).await;
    pair.quietly(JUN, hidden(true)).await;
    let first = json!({"type": "guess", "code": "01", "turn": 1});
    assert_eq!(pair.ask(MEI, first.clone()).await, [(JUN, Occasion::Turn(name(MEI)))]);
    pair.quietly(MEI, first).await;

    pair.quietly(JUN, hidden(false)).await;
    pair.quietly(JUN, guess("01")).await;
    pair.quietly(JUN, just("leave")).await;
    pair.quietly(MEI, guess("02")).await;
}

#[tokio::test(start_paused = true)]
async fn a_host_hears_of_the_friend_the_first_turn_and_a_rematch_once_each() {
    let mut pair = Pair::new().await;
    let room = pair.open(json!({"type": "create", "first": "me"})).await;
    pair.quietly(MEI, just("secret")).await;
    pair.quietly(MEI, just("leave")).await;
    assert_eq!(pair.ask(JUN, join(room)).await, [(MEI, Occasion::Joined(name(JUN)))]);
    pair.quietly(JUN, join(room)).await;
    assert_eq!(pair.ask(JUN, just("secret")).await, [(MEI, Occasion::Turn(name(JUN)))]);
    assert_eq!(pair.ask(JUN, just("resign")).await, [(MEI, Occasion::Ended(Some(name(JUN))))]);
    assert_eq!(pair.ask(JUN, just("rematch")).await, [(MEI, Occasion::Rematch(name(JUN)))]);
    for request in ["withdraw_rematch", "rematch", "leave"] {
        pair.quietly(JUN, just(request)).await;
    }
    pair.quietly(MEI, join(room)).await;
    assert_eq!(pair.ask(MEI, just("rematch")).await, [(JUN, Occasion::Joined(name(MEI)))]);
}

#[tokio::test(start_paused = true)]
async fn a_bots_move_calls_nobody() {
    let mut pair = Pair::new().await;
    pair.open(json!({"type": "create", "opponent": "bot", "first": "opponent"})).await;
    pair.quietly(MEI, hidden(true)).await;
    pair.quietly(MEI, just("secret")).await;
    pair.quietly(MEI, guess("01")).await;
}

#[tokio::test(start_paused = true)]
async fn the_host_of_a_race_hears_of_its_first_guest_alone() {
    let mut pair = Pair::new().await;
    let room = pair.open(json!({"type": "create_race", "game": "codes"})).await;
    pair.quietly(MEI, hidden(true)).await;
    assert_eq!(pair.ask(JUN, join(room)).await, [(MEI, Occasion::Joined(name(JUN)))]);
    pair.sessions[JUN] = Session::new(pair.hubs[JUN].clone(), caller(player(2)));
    pair.quietly(JUN, join(room)).await;
}

#[tokio::test(start_paused = true)]
async fn a_clock_warns_once_with_a_quarter_left_even_if_its_node_has_died() {
    let mut pair = Pair::new().await;
    let room = pair.duel(Some(3600)).await;
    for who in [JUN, MEI] {
        pair.quietly(who, just("leave")).await;
    }
    pair.hubs[MEI].stop().await;
    assert_eq!(pair.wait(2680).await, []);
    assert_eq!(pair.wait(30).await, [(MEI, Occasion::Clock)]);
    pair.sessions[MEI] = Session::new(pair.hubs[JUN].clone(), caller(player(0)));
    pair.quietly(MEI, join(room)).await;
    pair.quietly(MEI, just("leave")).await;
    assert_eq!(pair.wait(880).await, []);
    let ended = [(MEI, Occasion::Ended(Some(name(JUN)))), (JUN, Occasion::Ended(Some(name(MEI))))];
    assert_eq!([pair.wait(3600).await, pair.wait(1).await].concat(), ended);
}

#[tokio::test(start_paused = true)]
async fn a_clock_warns_nobody_who_has_moved_or_is_looking_and_stands_still_in_an_outage() {
    let mut pair = Pair::new().await;
    pair.duel(Some(3600)).await;
    for request in [hidden(true), hidden(false)] {
        pair.quietly(MEI, request).await;
    }
    assert_eq!(pair.wait(3000).await, []);
    pair.quietly(MEI, guess("01")).await;
    for request in [hidden(true), guess("01")] {
        pair.quietly(JUN, request).await;
    }
    assert_eq!(pair.wait(3000).await, []);

    assert_eq!(pair.ask(MEI, guess("02")).await, [(JUN, Occasion::Turn(name(MEI)))]);
    pair.memory.clock.stop();
    assert_eq!(pair.wait(5000).await, []);
    pair.memory.clock.resume();
    assert_eq!(pair.wait(2680).await, []);
    assert_eq!(pair.wait(30).await, [(JUN, Occasion::Clock)]);
}

#[tokio::test(start_paused = true)]
async fn subscribing_covers_a_clock_that_already_runs() {
    let mut pair = Pair::unsubscribed();
    pair.duel(Some(600)).await;
    pair.quietly(MEI, just("leave")).await;
    pair.subscribe(MEI).await;
    assert_eq!(pair.wait(430).await, []);
    assert_eq!(pair.wait(30).await, [(MEI, Occasion::Clock)]);
}
