//! Players who come and go.

use super::*;
use crate::rooms::{Occasion, RecordItem};

const GRACE: Duration = Duration::from_secs(60);

fn leave(table: &mut Table, seat: Seat) {
    table.situation.presence[seat] = Presence::Away { since: table.situation.now };
}

fn seat(table: &Table, seat: Seat) -> SeatView {
    table.view(None).seats[seat].clone().unwrap()
}

fn assert_safe(table: &mut Table, absent: Seat) {
    for command in [Command::Claim, Command::AddBot(Level::Easy)] {
        assert!(matches!(table.run(absent.other().into(), command), Err(Refusal::NotAllowed(_))));
    }
}

/// A bot has taken over from the guest, who left on their own turn.
fn stood_in() -> Table {
    let mut table = Table::playing(0, |setup| setup.series.wins = [2, 3]);
    table.guess(0, "0123").unwrap();
    leave(&mut table, Seat::Guest);
    table.wait(GRACE);
    table.run(0, Command::AddBot(Level::Easy)).unwrap();
    table
}

#[test]
fn grace_counts_from_the_later_of_leaving_and_being_waited_for() {
    let mut table = Table::playing(0, |_| {});
    leave(&mut table, Seat::Guest);
    table.wait(10 * GRACE);
    assert_eq!(seat(&table, Seat::Guest).grace_ms, None);
    assert_safe(&mut table, Seat::Guest);

    table.guess(0, "0123").unwrap();
    table.wait(GRACE - Duration::from_secs(1));
    assert_eq!(seat(&table, Seat::Guest).grace_ms, Some(1000));
    assert_safe(&mut table, Seat::Guest);
    leave(&mut table, Seat::Guest);
    assert_eq!(seat(&table, Seat::Guest).grace_ms, Some(60_000));
    table.wait(GRACE);
    table.run(0, Command::AddBot(Level::Easy)).unwrap();
}

#[test]
fn a_game_can_be_claimed_from_a_stranger_but_never_from_a_friend() {
    for (kind, clock) in
        [(Kind::Friend, None), (Kind::Friend, Some(600)), (Kind::Stranger, Some(600))]
    {
        let mut table = Table::playing(0, |setup| setup.turn_seconds = clock);
        table.game.setup.kind = kind;
        leave(&mut table, Seat::Host);
        table.wait(3 * GRACE);
        assert_eq!(table.run(1, Command::Claim).is_ok(), kind == Kind::Stranger);
        assert_eq!(table.result().is_some(), kind == Kind::Stranger);
    }
}

#[test]
fn no_bot_stands_in_for_a_friend_who_has_one_code_left() {
    let mut table = Table::playing(0, |_| {});
    leave(&mut table, Seat::Host);
    for (code, is_last) in [("1243", false), ("2134", true)] {
        table.guess(0, code).unwrap();
        table.guess(1, "0912").unwrap();
        assert_eq!(seat(&table, Seat::Host).grace_ms.is_none(), is_last);
        if !is_last {
            table.guess(0, "1324").unwrap();
            table.guess(1, "0912").unwrap();
        }
    }
    table.wait(GRACE);
    let refusal = table.run(1, Command::AddBot(Level::Easy));
    assert!(matches!(refusal, Err(Refusal::Barred("one_code_left", _))));
}

#[test]
fn a_duel_in_which_a_stand_in_guessed_counts_in_no_score_between_friends() {
    for has_guessed in [false, true] {
        let mut table = stood_in();
        if has_guessed {
            table.record(table.game.bot_guesses("0123".parse().unwrap(), 9, &table.situation));
        }
        table.join(1).unwrap();
        table.run(1, Command::Resign).unwrap();
        assert_eq!(table.view(None).series.wins, if has_guessed { [2, 3] } else { [3, 3] });
        for seat in Seat::BOTH {
            let items = table.game.record_items(seat).unwrap().items;
            assert_eq!(
                items.iter().any(|it| matches!(it, RecordItem::Opponent { .. })),
                !has_guessed
            );
        }
    }
}

#[test]
fn a_result_waits_only_for_whoever_was_away_and_calls_them_once() {
    let mut table = Table::playing(0, |_| {});
    table.run(0, Command::Resign).unwrap();
    assert!(table.changes.iter().all(|change| change.awaited.is_none()));

    let mut table = Table::playing(0, |setup| setup.turn_seconds = Some(3600));
    leave(&mut table, Seat::Host);
    let before = table.game.clone();
    table.wait(Duration::from_hours(1));
    let change = table.changes.last().unwrap();
    assert_eq!(change.awaited, Some([Some(player(0).id), None]));
    let notice = change.notice_for(Seat::Host, &before).unwrap();
    assert_eq!(notice.occasion, Occasion::Ended(Some(player(1).name)));

    let before = table.game.clone();
    table.join(0).unwrap();
    let change = table.changes.last().unwrap();
    assert_eq!((change.awaited, change.notice_for(Seat::Guest, &before)), (Some([None; 2]), None));
}

#[test]
fn an_older_log_withdraws_an_offer_by_sitting_down_again() {
    let mut table = Table::playing(0, |_| {});
    table.run(0, Command::Resign).unwrap();
    table.run(0, Command::Rematch(Offer::default())).unwrap();
    let events = vec![Event::Sat(Seat::Host, player(0))];
    table.game.apply(&Entry { at: Moment(0), due: None, events }).unwrap();
    assert!(!seat(&table, Seat::Host).rematch);
}

#[test]
fn a_clock_of_an_hour_alone_decides() {
    let mut table = Table::playing(0, |setup| setup.turn_seconds = Some(3600));
    leave(&mut table, Seat::Host);
    table.wait(Duration::from_mins(59));
    assert_eq!(seat(&table, Seat::Host).grace_ms, None);
    assert_safe(&mut table, Seat::Host);
    table.wait(Duration::from_mins(1));
    assert_eq!(table.result(), Some((Some(Seat::Guest), Reason::Timeout)));
}

#[test]
fn before_play_a_claim_only_closes_the_room_of_a_host_who_set_no_secret() {
    for has_secret in [true, false] {
        let mut table = Table::new(Kind::Friend, 0, |_| {});
        if has_secret {
            table.run(0, Command::Secret(None)).unwrap();
        }
        leave(&mut table, Seat::Host);
        table.wait(10 * GRACE);
        table.join(1).unwrap();
        assert_safe(&mut table, Seat::Host);
        table.wait(GRACE);
        assert_eq!(table.run(1, Command::Claim).is_err(), has_secret);
        assert_eq!(table.result(), (!has_secret).then_some((None, Reason::Abandoned)));
        assert_eq!(table.view(None).series, Series::default());
    }
}

#[test]
fn what_a_stand_in_did_is_marked() {
    let mut table = Table::new(Kind::Friend, 0, |_| {});
    table.join(1).unwrap();
    table.run(1, Command::Secret(Some("1234".into()))).unwrap();
    leave(&mut table, Seat::Host);
    table.wait(GRACE);
    table.run(1, Command::AddBot(Level::Easy)).unwrap();
    table.record(table.game.bot_guesses("0123".parse().unwrap(), 9, &table.situation));
    table.join(0).unwrap();
    table.guess(1, "0987").unwrap();
    table.guess(0, "4567").unwrap();
    let items: Vec<_> = table.view(None).guesses.iter().map(|guess| guess.stand_in).collect();
    assert_eq!(items, [true, false, false]);
    assert_eq!(Seat::BOTH.map(|it| seat(&table, it).secret_by_bot), [true, false]);
}

#[test]
fn a_stand_in_begins_a_series_of_its_own_unless_its_player_is_back() {
    let mut table = stood_in();
    table.run(0, Command::Resign).unwrap();
    let summary = table.game.summary(Seat::Host, table.situation.now);
    assert_eq!((summary.opponent.as_deref(), summary.stand_in), (Some("Player 1"), true));
    table.run(0, Command::Rematch(Offer::default())).unwrap();
    let next = &table.changes.last().unwrap().successor.as_ref().unwrap().after;
    let next = next.view(None, &table.situation);
    assert_eq!((next.kind, next.series), (Kind::Bot, Series::default()));

    let mut table = stood_in();
    table.run(0, Command::Resign).unwrap();
    table.situation.presence[Seat::Guest] = Presence::Online;
    table.run(0, Command::Rematch(Offer::default())).unwrap();
    assert_eq!(table.game.rematch_room(), None);
}

#[test]
fn an_offer_waits_for_a_friend_until_it_is_withdrawn() {
    for withdraws in [false, true] {
        let mut table = Table::playing(0, |_| {});
        table.run(0, Command::Resign).unwrap();
        table.run(0, Command::Rematch(Offer::default())).unwrap();
        if withdraws {
            table.run(0, Command::WithdrawRematch).unwrap();
        }
        leave(&mut table, Seat::Host);
        assert_eq!(table.game.summary(Seat::Guest, table.situation.now).your_move, !withdraws);
        table.run(1, Command::Rematch(Offer::default())).unwrap();
        assert_eq!(table.game.rematch_room().is_none(), withdraws);
    }
}

#[test]
fn a_strangers_offer_leaves_with_them() {
    let mut table = Table::new(Kind::Stranger, 0, |_| {});
    table.run(0, Command::Resign).unwrap();
    table.run(0, Command::Rematch(Offer::default())).unwrap();
    leave(&mut table, Seat::Host);
    assert!(!seat(&table, Seat::Host).rematch);
    table.run(1, Command::Rematch(Offer::default())).unwrap();
    assert_eq!(table.game.rematch_room(), None);

    table.situation.presence[Seat::Host] = Presence::Online;
    assert_eq!(Seat::BOTH.map(|it| seat(&table, it).rematch), [false, true]);
    table.run(0, Command::Rematch(Offer::default())).unwrap();
    assert!(table.game.rematch_room().is_some());
}

#[test]
fn a_game_is_tallied_once_even_if_its_player_is_erased_later() {
    let mut table = Table::new(Kind::Bot, 0, |_| {});
    table.run(0, Command::Secret(None)).unwrap();
    table.guess(0, "0123").unwrap();
    table.run(0, Command::Resign).unwrap();
    table.run(0, Command::Forget).unwrap();
    assert_eq!(table.changes.iter().filter_map(|change| change.listing?.tally).count(), 1);
    assert_eq!(table.changes.last().unwrap().listing.unwrap().players, [None; 2]);
}
