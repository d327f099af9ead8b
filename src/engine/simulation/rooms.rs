//! Clocks, lists and failures, one case at a time.

use std::time::Duration;

use serde_json::json;

use super::world::{GRACE, join, just};
use super::{JUN, MEI, Pair, guess, listen};
use crate::engine::{Input, WriteId};
use crate::protocol::ErrorCode;
use crate::rooms::duel::Event;

const WEEK: u64 = 7 * 24 * 3600;

#[test]
fn a_guess_that_arrives_as_the_clock_runs_out_has_exactly_one_outcome() {
    let mut outcomes = Vec::new();
    for (nodes, late_ms) in (1..=2).flat_map(|nodes| (-30..30).map(move |ms| (nodes, ms))) {
        let mut pair = Pair::on(nodes);
        let room = pair.duel(Some(5));
        let due = pair.world.database.deadlines(1)[0].0;
        let left = pair.world.now.game.until(due).as_millis() as i64;
        pair.world.wait(Duration::from_millis((left + late_ms) as u64));
        let was_played = pair.ask(MEI, guess("01")).is_ok();
        // Either way somebody then runs out of time.
        pair.wait(5);
        let end = pair.latest(JUN, "room");
        assert_eq!(end["room"], json!(room));
        assert_eq!(end["result"], json!({"winner": u8::from(!was_played), "reason": "timeout"}));
        assert_eq!(end["guesses"].as_array().unwrap().len(), usize::from(was_played));
        outcomes.push(was_played);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_clock_runs_out_with_the_room_out_of_memory() {
    let mut pair = Pair::on(1);
    pair.duel(Some(600));
    [MEI, JUN].into_iter().for_each(|who| pair.reconnect(who));
    pair.wait(GRACE.as_secs() + 1);
    assert_eq!(pair.world.live_rooms(), 0);
    pair.wait(580);
    assert_eq!(pair.world.database.deadlines(1).len(), 1);
    pair.wait(20);
    assert_eq!(pair.world.database.deadlines(1), []);
}

#[test]
fn an_outage_longer_than_the_clock_is_not_charged_to_it() {
    let mut pair = Pair::on(1);
    pair.duel(Some(6));
    pair.world.now.can_store = false;
    pair.wait(600);
    assert_eq!(pair.ask(MEI, guess("01")).unwrap_err().code, ErrorCode::Unavailable);
    pair.world.now.can_store = true;
    pair.ask(MEI, guess("01")).unwrap();
}

#[test]
fn friends_who_are_away_for_days_lose_nothing() {
    let mut pair = Pair::on(1);
    let room = pair.open(json!({"type": "create", "first": "me"}));
    pair.ask(MEI, json!({"type": "secret", "code": "34"})).unwrap();
    pair.reconnect(MEI);
    pair.wait(WEEK - 60);
    pair.ask(JUN, join(room)).unwrap();
    let host = &pair.latest(JUN, "room")["seats"][0];
    assert_eq!((&host["online"], host.get("grace_ms")), (&json!(false), None));
    pair.ask(JUN, json!({"type": "secret", "code": "34"})).unwrap();
    for (who, code) in [(MEI, "01"), (JUN, "01"), (MEI, "34"), (JUN, "02")] {
        pair.wait(WEEK - 60);
        assert_eq!(pair.ask(1 - who, just("claim")).unwrap_err().code, ErrorCode::NotAllowed);
        pair.reconnect(1 - who);
        pair.ask(who, join(room)).unwrap();
        pair.ask(who, guess(code)).unwrap();
    }
    assert_eq!(pair.latest(JUN, "room")["result"], json!({"winner": 0, "reason": "solved"}));
}

#[test]
fn a_lists_line_leaves_with_the_guess_and_reads_no_log() {
    let mut pair = Pair::on(1);
    [MEI, JUN].into_iter().for_each(|who| pair.ask(who, listen()).unwrap());
    pair.duel(None);
    pair.take(JUN, "");
    pair.send(MEI, guess("01"));
    while pair.world.link(pair.connections[JUN]).inbox.is_empty() {
        pair.world.wait(Duration::from_millis(1));
    }
    let inbox = &pair.world.link(pair.connections[JUN]).inbox;
    assert_eq!(
        (&inbox[0]["type"], &inbox[1]["game"]["your_move"]),
        (&json!("guessed"), &json!(true))
    );
    assert_eq!(pair.world.reads, 0);
}

#[test]
fn lists_follow_a_room_that_only_another_node_has_open() {
    let mut pair = Pair::on(2);
    let room = pair.duel(None);
    pair.reconnect(JUN);
    pair.ask(JUN, listen()).unwrap();
    pair.wait(60);
    assert_eq!(pair.world.live_rooms(), 1);
    pair.ask(MEI, guess("01")).unwrap();
    let line = pair.latest(JUN, "history_changed")["game"].clone();
    assert_eq!((&line["room"], &line["your_move"]), (&json!(room), &json!(true)));

    let race = pair.open(json!({"type": "create_race", "game": "codes"}));
    pair.ask(JUN, join(race)).unwrap();
    pair.ask(JUN, just("leave")).unwrap();
    pair.wait(60);
    pair.ask(MEI, just("finish")).unwrap();
    assert_eq!(pair.latest(JUN, "history_changed")["race"]["phase"], "finished");
}

#[test]
fn a_busy_room_is_told_of_five_times_a_second_and_its_last_change_is_not_lost() {
    let mut pair = Pair::on(1);
    pair.ask(JUN, listen()).unwrap();
    pair.duel(None);
    pair.take(JUN, "");
    for turn in 0..100 {
        pair.send(turn % 2, guess("01"));
        pair.world.wait(Duration::from_millis(20));
    }
    pair.wait(1);
    let lines = pair.take(JUN, "history_changed");
    assert!(lines.len() <= 5 + 2 * 5 + 1, "{} lines in two seconds", lines.len());
    assert_eq!(lines.last().unwrap()["game"]["turns"], 50);
}

#[test]
fn a_room_that_panics_harms_no_other_and_loads_again() {
    let mut pair = Pair::on(1);
    let room = pair.open(json!({"type": "create", "opponent": "none"}));
    pair.ask(MEI, guess("01")).unwrap();
    let seq = pair.latest(MEI, "guessed")["seq"].clone();
    pair.ask(JUN, json!({"type": "create", "opponent": "none"})).unwrap();
    // No room expects to hear of a write that it has not asked for.
    pair.world.feed(0, Input::Stored(WriteId::Entry(room), Ok(())));
    assert!(pair.world.link(pair.connections[MEI]).is_closed);
    pair.ask(JUN, guess("01")).unwrap();
    pair.reconnect(MEI);
    pair.ask(MEI, join(room)).unwrap();
    assert_eq!(pair.latest(MEI, "room")["seq"], seq);
}

#[test]
fn a_room_that_panicked_or_was_never_entered_still_expires_beside_an_unreadable_one() {
    let mut pair = Pair::on(1);
    let damaged = pair.open(just("create"));
    let panicked = pair.open(just("create"));
    pair.world.feed(0, Input::Stored(WriteId::Entry(panicked), Ok(())));
    pair.send(JUN, just("create"));
    pair.reconnect(JUN);
    pair.wait(60);
    assert_eq!(pair.world.database.logs::<Event>().len(), 3);
    pair.world.database.damage(damaged);
    pair.wait(WEEK);
    assert_eq!(
        pair.world.database.deadlines(9).iter().map(|it| it.1).collect::<Vec<_>>(),
        [damaged]
    );
    let reads = pair.world.reads;
    pair.wait(WEEK);
    assert_eq!(pair.world.reads, reads, "the unreadable room is left alone");
}

#[test]
fn leaving_the_queue_is_refused_until_the_ticket_is_withdrawn() {
    let mut pair = Pair::on(2);
    pair.ask(MEI, just("queue")).unwrap();
    pair.world.now.can_store = false;
    for _ in 0..2 {
        assert_eq!(pair.ask(MEI, just("leave")).unwrap_err().code, ErrorCode::Unavailable);
    }
    pair.world.now.can_store = true;
    pair.ask(MEI, just("leave")).unwrap();
    assert!(pair.world.database.tickets.is_empty());
}

#[test]
fn nobody_hears_of_the_old_room_once_they_are_in_its_rematch() {
    for nodes in 1..=2 {
        let mut pair = Pair::on(nodes);
        let old = json!(pair.duel(None));
        pair.ask(MEI, just("resign")).unwrap();
        [MEI, JUN].into_iter().for_each(|who| pair.ask(who, just("rematch")).unwrap());
        for who in [MEI, JUN] {
            let rooms = pair.take(who, "room");
            let new: Vec<_> = rooms.iter().skip_while(|it| it["room"] == old).collect();
            assert!(new.iter().all(|it| it["room"] != old));
            assert!(
                new.last().unwrap()["seats"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|it| it["online"] == true)
            );
        }
    }
}

#[test]
fn a_quick_race_gets_its_result_although_the_one_who_is_done_has_left_too() {
    for order in [[MEI, JUN], [JUN, MEI]] {
        let mut pair = Pair::on(1);
        for who in [MEI, JUN] {
            pair.ask(who, json!({"type": "queue_race", "game": "codes"})).unwrap();
        }
        pair.wait(10);
        pair.ask(MEI, listen()).unwrap();
        pair.ask(MEI, just("resign")).unwrap();
        order.into_iter().for_each(|who| pair.ask(who, just("leave")).unwrap());
        pair.wait(GRACE.as_secs() + 1);
        assert_eq!(pair.latest(MEI, "history_changed")["race"]["phase"], "finished");
    }
}

#[test]
fn a_stranger_who_leaves_a_race_is_waited_for_only_during_the_grace_period() {
    for (nodes, comes_back) in [(1, false), (2, false), (2, true)] {
        let mut pair = Pair::on(nodes);
        for who in [MEI, JUN] {
            pair.ask(who, json!({"type": "queue_race", "game": "codes"})).unwrap();
        }
        pair.wait(10);
        let room = pair.latest(MEI, "race")["room"].as_str().unwrap().parse().unwrap();
        pair.ask(JUN, just("leave")).unwrap();
        if comes_back {
            pair.wait(GRACE.as_secs() + 1);
            pair.ask(JUN, join(room)).unwrap();
        }
        pair.ask(MEI, just("resign")).unwrap();
        assert_eq!(pair.latest(MEI, "race")["phase"], "playing");
        pair.wait(GRACE.as_secs());
        let has_ended = pair.take(MEI, "race").iter().any(|race| race["phase"] == "finished");
        assert_eq!(has_ended, !comes_back, "on {nodes} nodes");
    }
}
