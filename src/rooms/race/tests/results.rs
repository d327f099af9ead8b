use super::*;

const SECOND: Duration = Duration::from_secs(1);

fn places(field: &Field) -> Vec<u32> {
    field.each(|lane| lane.place.unwrap_or(0))
}

#[test]
fn the_fewest_guesses_win_then_the_earliest_and_the_rest_share_the_last_place() {
    let mut field = Field::playing(5, &[]);
    field.play(2, &["1234", "0427"]).unwrap();
    field.play(0, &["5678", "0427"]).unwrap();
    field.wait(SECOND);
    field.play(1, &["0427"]).unwrap();
    field.play(3, &["1234"]).unwrap();
    assert_eq!(field.each(|lane| lane.rank), [Some(2), Some(1), Some(2), None, None]);
    field.wait(598 * SECOND);
    assert_eq!(field.view(racer(3)).remaining_ms, Some(1000));
    field.wait(SECOND);
    assert_eq!(places(&field), [3, 1, 2, 4, 4]);
    assert_eq!(field.each(|lane| lane.points), [2, 4, 3, 0, 0]);
}

#[test]
fn game_time_that_steps_back_makes_no_move_earlier() {
    let mut field = Field::playing(2, &[]);
    field.wait(9 * SECOND);
    field.play(1, &["0427"]).unwrap();
    field.situation.now = Moment(field.situation.now.0 - 3000);
    field.play(0, &["0427"]).unwrap();
    assert_eq!(places(&field), [2, 1]);
}

#[test]
fn a_bot_moves_at_a_human_pace_and_plays_on_unless_the_host_ends_the_race() {
    for is_cut_short in [false, true] {
        let mut field = Field::playing(1, &[Level::Master]);
        field.wait(SECOND);
        assert_eq!(field.each(|lane| lane.moves), [0, 0]);
        field.wait(7 * SECOND);
        assert!((1..=2).contains(&field.each(|lane| lane.moves)[1]));
        assert_eq!(field.each(|lane| lane.rank), [None, None], "a rank foretells nothing");
        field.run(0, if is_cut_short { Command::Finish } else { Command::Resign }).unwrap();
        assert_eq!(places(&field), if is_cut_short { [1, 1] } else { [2, 1] });
    }
}

#[test]
fn a_removed_or_forgotten_player_is_neither_named_nor_waited_for() {
    let mut field = Field::playing(2, &[Level::Hard]);
    field.situation.online = 0;
    field.run(0, Command::Rule(1, Measure::Remove)).unwrap();
    field.run(0, Command::Forget).unwrap();
    assert_eq!(field.race.phase(), RacePhase::Finished);
    assert_eq!(field.each(|lane| lane.name.clone()), ["(removed)", "", "Bot"]);
}

#[test]
fn points_add_up_and_a_round_waits_only_a_minute_for_those_who_are_away() {
    let mut field = Field::playing(4, &[]);
    field.run(0, Command::Rule(1, Measure::Remove)).unwrap();
    field.play(3, &["0427"]).unwrap();
    field.run(0, Command::Finish).unwrap();
    field.situation.online = 1;
    let mut field = field.next_round();
    assert_eq!(field.each(|lane| (lane.points, lane.sits_out)), [(0, false), (0, true), (2, true)]);
    assert!(matches!(field.join(1), Err(Refusal::Barred("removed", _))));
    field.join(3).unwrap();
    field.run(0, Command::Start).unwrap();
    field.wait(3 * SECOND);
    field.run(0, Command::Resign).unwrap();
    let secret = field.race.dealt.as_ref().unwrap().deal.puzzle.clone();
    field.play(3, &[&secret]).unwrap();
    field.wait(59 * SECOND);
    assert_eq!(field.race.phase(), RacePhase::Playing);
    field.wait(SECOND);
    assert_eq!((field.view(racer(0)).round, field.each(|lane| lane.points)), (2, vec![0, 0, 4]));
}

#[test]
fn a_race_has_fifty_lanes_however_many_were_removed() {
    let mut field = Field::new(Rules::CLASSIC, "0427", &[], |_| {});
    for who in 1..=30 {
        field.join(who).unwrap();
        field.run(0, Command::Rule(who.into(), Measure::Remove)).unwrap();
    }
    (101..150).for_each(|who| field.join(who).unwrap());
    assert_eq!(field.join(200), Err(Refusal::RaceFull));
    assert_eq!(field.each(|lane| lane.vacant).len(), 64);
}

#[test]
fn a_lane_is_done_after_two_hundred_guesses() {
    let mut field = Field::playing(2, &[]);
    (0..3).for_each(|_| field.play(0, &["1234"; 64]).unwrap());
    assert!(
        matches!(field.play(0, &["1234"; 9]), Err(Refusal::Illegal(it)) if it.reason == "after_finish")
    );
    field.play(0, &["1234"; 8]).unwrap();
    assert_eq!(field.each(|lane| (lane.done, lane.solved)), [(true, false), (false, false)]);
}

#[test]
fn a_date_lasts_from_its_first_midnight_on_earth_to_its_last() {
    let (day, midnight_utc): (Day, u64) = ("2026-12-25".parse().unwrap(), 1_798_156_800);
    let (first, last) = (midnight_utc - 14 * 3600, midnight_utc + 36 * 3600);
    assert_eq!([first - 1, first].map(|at| day.has_begun(at)), [false, true]);
    assert_eq!([last - 1, last].map(|at| day.has_ended(at)), [false, true]);
}

#[test]
fn an_attempt_belongs_to_the_day_on_which_it_began_and_is_private_until_that_ends() {
    let (day, last_minute_ms) =
        ("2026-12-25".parse().ok(), (1_798_156_800 + 36 * 3600 - 60) * 1000);
    let mut field = Field::new(Rules::CLASSIC, "0427", &[], |setup| {
        (setup.kind, setup.daily, setup.created_ms) = (RaceKind::Daily, day, last_minute_ms);
    });
    field.situation.unix_ms = last_minute_ms;
    field.wait(Duration::ZERO);
    assert!(matches!(field.run(0, Command::Hint), Err(Refusal::Barred("daily", _))));
    field.play(0, &["0427"]).unwrap();
    let attempt = field.changes.last().unwrap().listing.as_ref().unwrap().attempt.clone().unwrap();
    assert_eq!((Some(attempt.day), attempt.is_on_time, attempt.solved), (day, true, Some((1, 0))));

    let shown = |field: &Field, who| serde_json::to_string(&field.view(racer(who))).unwrap();
    assert!(shown(&field, 0).contains("\"0427\"") && !shown(&field, 1).contains("\"0427\""));
    field.situation.unix_ms += 120_000;
    assert!(shown(&field, 1).contains("\"0427\""));
}

#[test]
fn however_long_a_race_is_its_bots_are_cheap_to_store() {
    let (options, _) = Options::read("2048", &Default::default(), Rules::CLASSIC).unwrap();
    let bots = vec![Entrant::Bot(Level::Hard); 49];
    let mut field = Field::new(Rules::CLASSIC, "0427", &bots, |setup| {
        (setup.options, setup.given, setup.seconds) = (options, None, Some(604_800));
    });
    field.run(0, Command::Start).unwrap();
    field.wait(3 * SECOND);
    field.wait(3600 * SECOND);
    assert_eq!(field.each(|lane| lane.moves).into_iter().max().map(|most| most > 1000), Some(true));
    let stored = field.changes.iter().map(|it| serde_json::to_string(&it.entry).unwrap().len());
    assert!(stored.sum::<usize>() < 250_000);
}

#[test]
fn a_daily_puzzle_that_is_left_until_its_answer_is_public_is_not_on_time() {
    // Begun a minute before its date ends in the last place on Earth.
    let begun_ms = (36 * 3600 - 60) * 1000;
    for (minutes, is_on_time) in [(2, true), (3 * 24 * 60, false)] {
        let mut field = Field::new(Rules::CLASSIC, "0427", &[], |setup| {
            let given = setup.given.take();
            *setup = Setup::new(setup.options, RaceKind::Daily, 10_957 * 86_400_000 + begun_ms);
            (setup.given, setup.daily) = (given, "2000-01-01".parse().ok());
        });
        field.wait(Duration::ZERO);
        field.wait(minutes * 60 * SECOND);
        field.play(0, &["0427"]).unwrap();
        let last = field.changes.iter().rev().find_map(|it| it.listing.as_ref()?.attempt.as_ref());
        assert_eq!(last.map(|it| (it.solved.is_some(), it.is_on_time)), Some((true, is_on_time)));
    }
}

#[test]
fn a_watcher_cannot_dismiss_a_race() {
    let mut field = Field::playing(1, &[]);
    field.play(0, &["0427"]).unwrap();
    assert_eq!(field.run(3, Command::Dismiss), Err(Refusal::NotSeated));
}

#[test]
fn a_place_counts_only_for_a_lane_that_solved_or_beat_another_or_played_for_points() {
    let hands = "1 2 3 4; 3 3 8 8";
    let board = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0";
    for (game, puzzle, moves, placed) in [
        ("codes", "0427", ["1234", "5678"], [None, None]),
        ("codes", "0427", ["0427", "5678"], [Some(2), None]),
        ("24", hands, ["1*2*3*4", "skip"], [Some(2), None]),
        ("24", "1 2 3 4", ["1*2*3*4", "1*2*3*4"], [Some(2), Some(2)]),
        ("2048", board, ["L", "D"], [Some(2), Some(2)]),
    ] {
        let asked = Asked { puzzle: Some(puzzle.into()), ..Default::default() };
        let mut field = Field::new(Rules::CLASSIC, "0427", &[Entrant::Person(player(1))], |it| {
            (it.options, it.given) = Options::read(game, &asked, Rules::CLASSIC).unwrap();
        });
        field.run(0, Command::Start).unwrap();
        field.wait(3 * SECOND);
        (0..).zip(moves).for_each(|(who, text)| field.play(who, &[text]).unwrap());
        field.wait(600 * SECOND);
        let summaries = field.race.members(0).into_iter().map(|it| it.summary.unwrap().placed);
        assert_eq!(Vec::from_iter(summaries), placed, "{game}: {moves:?}");
    }
}

#[test]
fn bots_that_share_a_run_each_play_it_at_their_own_pace() {
    let mut field = Field::playing(1, &[Level::Hard; 7]);
    field.run(0, Command::Resign).unwrap();
    let bots = field.view(racer(0)).lanes.split_off(1);
    assert!(bots.iter().all(|bot| bot.solved));
    assert!(bots[0].board == bots[3].board && bots[0].board != bots[1].board);
    assert_ne!(bots[0].time_ms, bots[3].time_ms);
}

#[test]
fn removing_a_lane_after_the_finish_changes_only_its_name() {
    let mut field = Field::playing(3, &[]);
    (0..3).rev().for_each(|who| field.play(who, &["0427"]).unwrap());
    let results = |field: &Field| {
        let items = [0, 1, 2].map(|who| field.race.record_items(player(who).id).unwrap().items);
        let won = items.map(|it| matches!(it[0], crate::rooms::RecordItem::Race { won: true, .. }));
        (field.each(|lane| (lane.place, lane.points, lane.score)), won)
    };
    let before = results(&field);
    field.run(0, Command::Rule(2, Measure::Remove)).unwrap();
    assert_eq!((results(&field), before.1), (before.clone(), [false, false, true]));
    assert_eq!(field.each(|lane| lane.name.clone()), ["Player 0", "Player 1", "(removed)"]);
    let ghost = Rerun::of_race(&field.race, None, &field.situation).unwrap().ghost;
    assert!(matches!(ghost, Some(Entrant::Ghost(player, _)) if player.is_erased()));

    let mut field = field.next_round();
    assert_eq!(field.each(|lane| lane.points), [0, 1]);
    assert!(matches!(field.join(2), Err(Refusal::Barred("removed", _))));
}

#[test]
fn sudoku_is_placed_by_right_digits_but_an_older_log_keeps_its_places() {
    let puzzle =
        "..7..3..9.......8..63.7..4.4.9..7.....89.13.....8..9.4.9..3.41..8.......2..5..8..";
    let asked = Asked { puzzle: Some(puzzle.into()), ..Default::default() };
    let mut field = Field::new(Rules::CLASSIC, "0427", &[Entrant::Person(player(1))], |it| {
        (it.options, it.given) = Options::read("sudoku", &asked, Rules::CLASSIC).unwrap();
    });
    field.run(0, Command::Start).unwrap();
    field.wait(3 * SECOND);
    let solution = field.race.setup.given.clone().unwrap().solution.unwrap();
    for (index, (at, _)) in puzzle.match_indices('.').enumerate() {
        let write = |digit: &str| format!("r{}c{}={digit}", at / 9 + 1, at % 9 + 1);
        field.play(0, &[&write("1")]).unwrap();
        if index >= 3 {
            field.play(1, &[&write(&solution[at..=at])]).unwrap();
        }
    }
    assert_eq!(field.each(|lane| lane.score), [81, 78]);
    field.run(0, Command::Finish).unwrap();
    let right_ones = puzzle.replace('.', "").len() as u64 + 7;
    assert_eq!(field.each(|lane| (lane.score, lane.place)), [(right_ones, Some(2)), (78, Some(1))]);

    let mut log: Vec<_> = field.changes.iter().map(|change| change.entry.clone()).collect();
    log.last_mut().unwrap().events.retain(|event| *event != Event::Judged);
    field.race = Race::replay(field.race.room(), &log).unwrap();
    assert_eq!(field.each(|lane| (lane.score, lane.place)), [(81, Some(1)), (78, Some(2))]);
}
