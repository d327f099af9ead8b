//! Who is notified and when, with each player on a node of their own.

use std::sync::Arc;

use serde_json::{Value, json};

use super::world::{join, just};
use super::{JUN, MEI, Pair, guess, listen};
use crate::rooms::Occasion;
use crate::rooms::duel::tests::player;

type Calls = Vec<(usize, Occasion)>;

fn name(who: usize) -> Arc<str> {
    player(who as u8).name
}

fn hidden(is: bool) -> Value {
    json!({"type": "visibility", "hidden": is})
}

impl Pair {
    fn subscribed() -> Self {
        let mut pair = Self::on(2);
        [MEI, JUN].into_iter().for_each(|who| pair.world.subscribe(who, player(who as u8).id));
        pair
    }

    fn calls_within(&mut self, seconds: u64) -> Calls {
        self.wait(seconds);
        let who = |id| usize::from(id != player(0).id);
        self.world.notices.drain(..).map(|notice| (who(notice.player), notice.occasion)).collect()
    }

    fn calls_after(&mut self, who: usize, request: Value) -> Calls {
        self.ask(who, request).unwrap();
        self.calls_within(0)
    }

    fn quietly(&mut self, who: usize, request: Value) {
        assert_eq!(self.calls_after(who, request.clone()), [], "after {request}");
    }
}

#[test]
fn guesses_between_present_players_call_nobody_and_ask_the_store_nothing() {
    let mut pair = Pair::subscribed();
    pair.duel(Some(3600));
    let before = pair.world.push_errands;
    for (who, code) in [(MEI, "01"), (JUN, "01"), (MEI, "02"), (JUN, "02")] {
        pair.quietly(who, guess(code));
    }
    assert_eq!(pair.world.push_errands, before);
    pair.quietly(JUN, just("leave"));
    assert_eq!(pair.calls_after(MEI, guess("03")), [(JUN, Occasion::Turn(name(MEI)))]);
    assert!(pair.world.push_errands > before);
}

#[test]
fn a_hidden_page_is_away_and_lists_in_sight_are_not() {
    let mut pair = Pair::subscribed();
    pair.duel(None);
    pair.quietly(JUN, listen());
    pair.quietly(JUN, hidden(true));
    let first = json!({"type": "guess", "code": "01", "turn": 1});
    assert_eq!(pair.calls_after(MEI, first.clone()), [(JUN, Occasion::Turn(name(MEI)))]);
    pair.quietly(MEI, first);

    pair.quietly(JUN, hidden(false));
    pair.quietly(JUN, guess("01"));
    pair.quietly(JUN, just("leave"));
    pair.quietly(MEI, guess("02"));
}

#[test]
fn a_turn_that_came_while_a_connection_was_dead_is_called_once_when_it_times_out() {
    for (follows, has_lists) in [(true, false), (false, true), (true, true)] {
        let mut pair = Pair::subscribed();
        pair.duel(None);
        has_lists.then(|| pair.quietly(JUN, listen()));
        (!follows).then(|| pair.quietly(JUN, just("leave")));
        let last_heard = pair.world.now.game;
        pair.wait(40);
        pair.quietly(MEI, guess("01"));
        pair.world.disconnect(pair.connections[JUN], Some(last_heard));
        assert_eq!(pair.calls_within(3600), [(JUN, Occasion::Turn(name(MEI)))]);
    }
}

#[test]
fn a_connection_that_dies_calls_nobody_who_saw_their_turn_or_was_called_already() {
    for is_hidden in [false, true] {
        let mut pair = Pair::subscribed();
        pair.duel(None);
        pair.quietly(JUN, listen());
        pair.quietly(JUN, hidden(is_hidden));
        let before = pair.world.now.game;
        pair.wait(1);
        assert_eq!(pair.calls_after(MEI, guess("01")).len(), usize::from(is_hidden));
        let last_heard = if is_hidden { before } else { pair.world.now.game };
        pair.world.disconnect(pair.connections[JUN], Some(last_heard));
        assert_eq!(pair.calls_within(3600), []);
    }
}

#[test]
fn a_host_hears_of_the_friend_the_first_turn_the_end_and_a_rematch_once_each() {
    let mut pair = Pair::subscribed();
    let room = pair.open(json!({"type": "create", "first": "me"}));
    pair.quietly(MEI, just("secret"));
    pair.quietly(MEI, just("leave"));
    assert_eq!(pair.calls_after(JUN, join(room)), [(MEI, Occasion::Joined(name(JUN)))]);
    pair.quietly(JUN, join(room));
    assert_eq!(pair.calls_after(JUN, just("secret")), [(MEI, Occasion::Turn(name(JUN)))]);
    assert_eq!(pair.calls_after(JUN, just("resign")), [(MEI, Occasion::Ended(Some(name(JUN))))]);
    assert_eq!(pair.calls_after(JUN, just("rematch")), [(MEI, Occasion::Rematch(name(JUN)))]);
    for request in ["withdraw_rematch", "rematch", "leave"] {
        pair.quietly(JUN, just(request));
    }
    pair.quietly(MEI, join(room));
    assert_eq!(pair.calls_after(MEI, just("rematch")), [(JUN, Occasion::Joined(name(MEI)))]);
}

#[test]
fn a_bots_move_calls_nobody() {
    let mut pair = Pair::subscribed();
    pair.open(json!({"type": "create", "opponent": "bot", "first": "opponent"}));
    pair.quietly(MEI, hidden(true));
    pair.quietly(MEI, just("secret"));
    assert_eq!(pair.take(MEI, "guessed").len(), 1);
}

#[test]
fn the_host_of_a_race_hears_of_its_first_guest_alone() {
    let mut pair = Pair::subscribed();
    let room = pair.open(json!({"type": "create_race", "game": "codes"}));
    pair.quietly(MEI, hidden(true));
    assert_eq!(pair.calls_after(JUN, join(room)), [(MEI, Occasion::Joined(name(JUN)))]);
    pair.connections[JUN] = pair.world.connect(JUN, player(2));
    pair.quietly(JUN, join(room));
}

#[test]
fn a_clock_warns_once_with_a_quarter_left_even_if_its_node_has_died() {
    let mut pair = Pair::subscribed();
    let room = pair.duel(Some(3600));
    for who in [JUN, MEI] {
        pair.quietly(who, just("leave"));
    }
    pair.world.restart(MEI);
    assert_eq!(pair.calls_within(2680), []);
    assert_eq!(pair.calls_within(30), [(MEI, Occasion::Clock)]);
    pair.reconnect(MEI);
    pair.quietly(MEI, join(room));
    pair.quietly(MEI, just("leave"));
    assert_eq!(pair.calls_within(880), []);
    let mut ended = pair.calls_within(3600);
    ended.sort_by_key(|&(who, _)| who);
    assert_eq!(ended, [MEI, JUN].map(|who| (who, Occasion::Ended(Some(name(1 - who))))));
}

#[test]
fn a_clock_warns_nobody_who_has_moved_or_is_looking_and_stands_still_in_an_outage() {
    let mut pair = Pair::subscribed();
    pair.duel(Some(3600));
    for request in [hidden(true), hidden(false)] {
        pair.quietly(MEI, request);
    }
    assert_eq!(pair.calls_within(3000), []);
    pair.quietly(MEI, guess("01"));
    for request in [hidden(true), guess("01")] {
        pair.quietly(JUN, request);
    }
    assert_eq!(pair.calls_within(3000), []);

    assert_eq!(pair.calls_after(MEI, guess("02")), [(JUN, Occasion::Turn(name(MEI)))]);
    pair.world.now.can_store = false;
    assert_eq!(pair.calls_within(5000), []);
    pair.world.now.can_store = true;
    assert_eq!(pair.calls_within(2680), []);
    assert_eq!(pair.calls_within(30), [(JUN, Occasion::Clock)]);
}

#[test]
fn subscribing_covers_a_clock_that_already_runs() {
    let mut pair = Pair::on(2);
    pair.duel(Some(600));
    pair.quietly(MEI, just("leave"));
    pair.world.subscribe(MEI, player(0).id);
    assert_eq!(pair.calls_within(430), []);
    assert_eq!(pair.calls_within(30), [(MEI, Occasion::Clock)]);
}

#[test]
fn together_a_new_round_calls_whoever_waited_for_it_and_one_alarm_warns_both() {
    let mut pair = Pair::subscribed();
    let room = pair.open(json!({"type": "create", "together": true, "turn_seconds": 3600}));
    pair.quietly(JUN, join(room));
    for who in [MEI, JUN] {
        pair.quietly(who, json!({"type": "secret", "code": "34"}));
    }
    for who in [MEI, JUN] {
        pair.quietly(who, hidden(true));
    }
    pair.quietly(MEI, guess("01"));
    assert_eq!(pair.calls_after(JUN, guess("01")), [(MEI, Occasion::Turn(name(JUN)))]);
    assert_eq!(pair.calls_within(2720), [(MEI, Occasion::Clock), (JUN, Occasion::Clock)]);

    pair.quietly(JUN, guess("02"));
    assert_eq!(pair.calls_after(MEI, guess("02")), [(JUN, Occasion::Turn(name(MEI)))]);
    assert_eq!(pair.calls_within(1000), []);
    pair.quietly(MEI, guess("34"));
    assert_eq!(pair.calls_within(1720), [(JUN, Occasion::Clock)]);
}

#[test]
fn a_counter_proposal_calls_but_a_change_of_ones_own_mind_does_not() {
    let mut pair = Pair::subscribed();
    pair.duel(None);
    pair.quietly(MEI, just("resign"));
    for who in [MEI, JUN] {
        pair.quietly(who, hidden(true));
    }
    let propose = |free: u32| json!({"type": "rematch", "head_start": [free, 0]});
    assert_eq!(pair.calls_after(MEI, propose(3)), [(JUN, Occasion::Rematch(name(MEI)))]);
    pair.quietly(MEI, propose(2));
    assert_eq!(pair.calls_after(JUN, propose(1)), [(MEI, Occasion::Rematch(name(JUN)))]);
    assert_eq!(pair.calls_after(MEI, propose(2)), [(JUN, Occasion::Rematch(name(MEI)))]);
    pair.quietly(JUN, just("decline_rematch"));
    pair.quietly(MEI, propose(1));
}

#[test]
fn the_close_of_homework_calls_those_who_are_away_and_that_of_a_quick_round_nobody() {
    for (seconds, calls) in [(3600, vec![(JUN, Occasion::Ended(None))]), (600, vec![])] {
        let mut pair = Pair::subscribed();
        let room = pair.open(json!({"type": "create_race", "seconds": seconds}));
        pair.quietly(MEI, listen());
        pair.quietly(JUN, join(room));
        pair.quietly(MEI, just("start"));
        pair.quietly(JUN, just("leave"));
        assert_eq!(pair.calls_within(seconds + 10), calls);
    }
}

#[test]
fn a_connection_that_was_dead_when_homework_closed_is_called_once_that_is_known() {
    let mut pair = Pair::on(1);
    pair.world.subscribe(0, player(JUN as u8).id);
    let room = pair.open(json!({"type": "create_race", "seconds": 3600}));
    pair.quietly(JUN, join(room));
    pair.quietly(MEI, just("start"));
    pair.wait(5);
    let silent_since = pair.world.now.game;
    pair.quietly(MEI, just("finish"));
    pair.world.disconnect(pair.connections[JUN], Some(silent_since));
    assert_eq!(pair.calls_within(1), [(JUN, Occasion::Ended(None))]);
}
