//! The clock of practice.

use super::*;

const MINUTE: Duration = Duration::from_secs(60);

fn alone(kind: RaceKind, seconds: Option<u32>) -> Field {
    let mut field = Field::new(Rules::CLASSIC, "0427", &[], |setup| {
        (setup.kind, setup.seats, setup.seconds) = (kind, 1, seconds);
    });
    field.wait(Duration::ZERO);
    field
}

fn set_online(field: &mut Field, is_online: bool) {
    (field.situation.online, field.situation.last_online) =
        (is_online.into(), Some(field.situation.now));
    field.wait(Duration::ZERO);
}

fn seconds(field: &Field) -> u64 {
    field.view(racer(0)).elapsed_ms.unwrap() / 1000
}

#[test]
fn it_stands_while_the_player_is_away_unless_there_is_a_limit_or_it_is_the_daily() {
    for (kind, limit, expected) in [
        (RaceKind::Practice, None, 88),
        (RaceKind::Practice, Some(600), 388),
        (RaceKind::Daily, None, 388),
    ] {
        let mut field = alone(kind, limit);
        field.wait(Duration::from_secs(88));
        set_online(&mut field, false);
        field.wait(5 * MINUTE);
        set_online(&mut field, true);
        assert_eq!((seconds(&field), field.view(racer(0)).pauses), (expected, expected == 88));
        field.wait(MINUTE);
        field.play(0, &["0427"]).unwrap();
        assert_eq!(field.each(|lane| lane.time_ms), [Some((expected + 60) * 1000)]);
    }
}

#[test]
fn after_a_crash_it_has_run_until_the_player_was_last_known_to_be_there() {
    let mut field = alone(RaceKind::Practice, None);
    (0..600).for_each(|_| field.wait(Duration::from_secs(1)));
    field.situation = Situation::at(field.situation.now, 0);
    field.wait(60 * MINUTE);
    assert!((480..=600).contains(&seconds(&field)), "{}", seconds(&field));
}

#[test]
fn a_page_that_is_left_open_adds_few_entries_and_closes_after_a_week() {
    let mut field = alone(RaceKind::Practice, None);
    while let Some(due) = field.race.due() {
        field.wait(field.situation.now.until(due));
    }
    assert!(field.changes.len() < 60 && seconds(&field) == 7 * 24 * 3600);
}
