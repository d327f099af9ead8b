use super::*;
use Seat::{Guest, Host};

fn together(turn_seconds: Option<u32>) -> Table {
    Table::playing(0, |setup| *setup = Setup { together: true, turn_seconds, ..*setup })
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[test]
fn both_clocks_run_from_the_start_of_the_round() {
    let mut table = together(Some(60));
    table.wait(seconds(50));
    table.guess(1, "9012").unwrap();
    assert_eq!(table.guess(1, "9013"), Err(Refusal::NotYourTurn));
    assert_eq!(table.view(Some(Host)).remaining_ms, Some(10_000));
    table.guess(0, "9012").unwrap();
    assert_eq!(table.view(Some(Guest)).remaining_ms, Some(60_000));
    table.wait(seconds(60));
    assert_eq!(table.result(), Some((None, Reason::Timeout)));
    assert_eq!(table.view(None).series, Series::default());
}

#[test]
fn whoever_solved_wins_if_the_other_never_guesses_and_the_finish_shows_it() {
    for (clock, reason) in [(Some(60), Reason::Timeout), (None, Reason::Abandoned)] {
        let mut table = together(clock);
        table.guess(1, "5678").unwrap();
        assert!(table.view(None).guesses.is_empty() && !table.view(Some(Guest)).last_chance());
        table.wait(Duration::from_hours(7 * 24));
        assert_eq!(table.result(), Some((Some(Guest), reason)));
        assert_eq!(table.view(Some(Host)).guesses.len(), 1);
    }
}

#[test]
fn a_bot_guesses_after_the_person_without_seeing_their_guess_and_never_runs_out_of_time() {
    let mut table = Table::new(Kind::Bot, 0, |setup| {
        *setup = Setup { together: true, turn_seconds: Some(60), first: Guest, ..*setup };
    });
    table.run(0, Command::Secret(Some("5678".into()))).unwrap();
    assert_eq!(table.game.bot_to_move(), None);
    table.guess(0, "9012").unwrap();
    let (view, ..) = table.game.bots_turn(&table.situation).unwrap();
    assert!(view.guesses.is_empty());
    table.record(table.game.bot_guesses("9012".parse().unwrap(), view.seq, &table.situation));
    table.wait(seconds(60));
    assert_eq!(table.result(), Some((Some(Guest), Reason::Timeout)));
}

#[test]
fn a_stand_in_sits_only_for_a_friend_who_has_yet_to_guess() {
    let mut table = together(None);
    table.guess(1, "9012").unwrap();
    table.situation.presence[Guest] = Presence::Away { since: Moment(0) };
    table.wait(seconds(100));
    assert!(table.run(0, Command::AddBot(Level::Easy)).is_err());
    table.guess(0, "9012").unwrap();
    table.wait(seconds(30));
    table.guess(0, "9013").unwrap();
    table.wait(seconds(30));
    table.run(0, Command::AddBot(Level::Easy)).unwrap();
    assert_eq!(table.game.bot_to_move(), Some((Guest, Level::Easy)));
}
