use super::*;

const MILLISECOND: Duration = Duration::from_millis(1);

/// Asserts that the present wait lasts exactly `span`.
fn outwait(table: &mut Table, span: Duration) {
    let seq = table.game.seq();
    table.wait(span - MILLISECOND);
    assert_eq!(table.game.seq(), seq, "the wait ended early");
    table.wait(MILLISECOND);
    assert_eq!(table.game.seq(), seq + 1, "the wait did not end");
}

#[test]
fn a_room_that_nobody_joins_expires_after_a_week_and_keeps_its_secret() {
    let mut table = Table::new(Kind::Friend, 0, |setup| setup.turn_seconds = Some(5));
    table.wait(Duration::from_hours(25));
    table.run(0, Command::Secret(Some("5678".into()))).unwrap();
    assert_eq!(table.view(None).expires_ms, Some((7 * 24 - 25) * 3_600_000));
    outwait(&mut table, Duration::from_hours(7 * 24 - 25));
    let shown =
        |reader| table.view(reader).seats[0].clone().map(|it| (it.secret, it.salt.is_some()));
    assert_eq!(shown(None), Some((None, false)));
    assert_eq!(shown(Some(Seat::Host)), Some(("5678".parse().ok(), true)));
    assert_eq!(table.result(), Some((None, Reason::Abandoned)));
    assert!(matches!(table.join(1), Err(Refusal::WrongPhase(_))));
}

#[test]
fn friends_without_a_clock_may_rest_for_a_week_after_each_guess() {
    let mut table = Table::playing(0, |_| {});
    table.wait(Duration::from_hours(6 * 24));
    table.guess(0, "0987").unwrap();
    outwait(&mut table, Duration::from_hours(7 * 24));
    assert_eq!(table.result(), Some((None, Reason::Abandoned)));
    assert_eq!(table.view(None).series, Series::default());
}

#[test]
fn whoever_has_solved_cannot_lose_by_leaving() {
    let mut table = Table::playing(0, |_| {});
    table.guess(0, "1234").unwrap();
    table.situation.presence[Seat::Host] = Presence::Away { since: Moment(0) };
    assert!(matches!(table.run(1, Command::Claim), Err(Refusal::NotAllowed(_))));
    outwait(&mut table, Duration::from_hours(7 * 24));
    assert_eq!(table.result(), Some((Some(Seat::Host), Reason::Abandoned)));
}

#[test]
fn a_stranger_who_sets_no_secret_loses_the_seat_and_the_other_loses_nothing() {
    let stood_up = || {
        let mut table = Table::new(Kind::Stranger, 0, |_| {});
        table.run(1, Command::Secret(Some("1234".into()))).unwrap();
        outwait(&mut table, Duration::from_secs(60));
        table
    };
    let mut table = stood_up();
    assert_eq!(table.game.phase(), Phase::Waiting);
    assert_eq!(table.guess(0, "1234"), Err(Refusal::NotSeated));
    assert!(matches!(table.join(0), Err(Refusal::NotAllowed(_))));
    table.run(1, Command::AddBot(Level::Hard)).unwrap();
    let view = table.view(Some(Seat::Guest));
    assert_eq!(view.phase, Phase::Playing);
    assert_eq!(view.seats[1].as_ref().unwrap().secret, "1234".parse().ok());

    let mut table = stood_up();
    table.run(1, Command::Resign).unwrap();
    assert_eq!(table.result(), Some((None, Reason::Resigned)));
    let mut table = stood_up();
    outwait(&mut table, Duration::from_mins(10));
    assert_eq!(table.result(), Some((None, Reason::Abandoned)));
}

#[test]
fn strangers_who_both_set_no_secret_end_without_a_winner() {
    let mut table = Table::new(Kind::Stranger, 0, |_| {});
    outwait(&mut table, Duration::from_secs(60));
    assert_eq!(table.result(), Some((None, Reason::Abandoned)));
}

#[test]
fn a_hint_does_not_reset_the_clock() {
    let mut table = Table::new(Kind::Solo, 0, |setup| setup.turn_seconds = Some(10));
    table.wait(Duration::from_secs(4));
    table.run(0, Command::Hint).unwrap();
    assert_eq!(table.view(None).remaining_ms, Some(6000));
    outwait(&mut table, Duration::from_secs(6));
    assert_eq!(table.result(), Some((Some(Seat::Guest), Reason::Timeout)));
}

#[test]
fn a_bot_never_loses_on_time() {
    let mut table = Table::new(Kind::Bot, 0, |setup| {
        (setup.first, setup.turn_seconds) = (Seat::Guest, Some(5));
    });
    table.run(0, Command::Secret(None)).unwrap();
    table.wait(Duration::from_hours(1));
    assert_eq!(table.game.next(None), Some(Seat::Guest));
}

#[test]
fn a_hundred_guesses_each_is_a_draw() {
    let mut table = Table::playing(0, |_| {});
    for who in [0, 1].repeat(100) {
        table.guess(who, "0912").unwrap();
    }
    assert_eq!(table.result(), Some((None, Reason::TurnLimit)));
}
