use super::*;
use crate::rooms::RecordItem;

const SECOND: Duration = Duration::from_secs(1);

impl Field {
    fn start(&mut self) {
        self.run(0, Command::Start).unwrap();
        self.wait(3 * SECOND);
    }

    fn solve(&mut self, who: u8) {
        let secret = self.race.dealt.as_ref().unwrap().deal.puzzle.clone();
        self.play(who, &[&secret]).unwrap();
    }

    /// The next round, after this one has been started if need be, and cut short.
    fn skip_round(mut self) -> Self {
        if self.race.phase() == RacePhase::Waiting {
            self.start();
        }
        self.run(0, Command::Finish).unwrap();
        self.next_round()
    }

    /// The host has dropped their lane, so guests get the lanes from 1.
    fn taught(seconds: u32) -> Self {
        let limit = |setup: &mut Setup| *setup = setup.clone().limited_to(Some(seconds));
        let mut field = Self::new(Rules::CLASSIC, "0427", &[], limit);
        field.situation.online = 0;
        field.run(0, Command::Rule(0, Measure::Remove)).unwrap();
        field
    }
}

#[test]
fn a_round_waits_to_its_limit_while_every_phone_sleeps() {
    let mut field = Field::taught(600);
    (1..=2).for_each(|who| field.join(who).unwrap());
    let mut field = field.skip_round();
    field.start();
    field.wait(599 * SECOND);
    assert_eq!(field.each(|lane| (lane.sits_out, lane.place)), [(true, None); 2]);
    field.join(2).unwrap();
    field.solve(2);
    assert_eq!(field.each(|lane| lane.points), [0, 1]);
}

#[test]
fn leaving_a_later_lobby_loses_no_points_and_skips_only_that_round() {
    let mut field = Field::playing(3, &[]);
    [1, 0].into_iter().for_each(|who| field.solve(who));
    let mut field = field.skip_round();
    field.run(1, Command::Resign).unwrap();
    field.join(1).unwrap();
    assert_eq!(field.each(|lane| lane.points), [1, 0, 0, 2]);

    field.run(1, Command::Resign).unwrap();
    field.run(0, Command::Rule(0, Measure::Remove)).unwrap();
    field.join(7).unwrap();
    field.run(7, Command::Resign).unwrap();
    let mut field = field.skip_round().skip_round();
    assert_eq!(field.view(racer(0)).you, None, "a host who dropped their lane is not called");
    assert_eq!(field.view(racer(7)).you, None, "nor is someone who never played");
    field.join(0).unwrap();
    let own = |who| field.view(racer(who)).you.map(|lane| field.race.lanes[lane as usize].clone());
    assert_eq!(
        [0, 1].map(|who| own(who).map(|it| (it.entrant, it.points))),
        [Some((1, 1)), Some((2, 2))]
    );
}

#[test]
fn points_outlast_rounds_that_have_no_seat_for_their_owner() {
    let guests = [1, 2].map(|who| Entrant::Person(player(who)));
    let mut field = Field::new(Rules::CLASSIC, "0427", &guests, |setup| setup.seats = 3);
    field.start();
    [1, 0].into_iter().for_each(|who| field.solve(who));
    let mut field = field.skip_round();
    field.run(1, Command::Resign).unwrap();
    field.run(0, Command::Rule(0, Measure::Remove)).unwrap();
    (3..=4).for_each(|who| field.join(who).unwrap());
    let mut field = field.skip_round().skip_round();
    assert!(matches!(field.join(1), Err(Refusal::RaceFull)));
    (3..=4).for_each(|who| field.run(who, Command::Resign).unwrap());
    (0..=1).for_each(|who| field.join(who).unwrap());
    let tallies = Vec::from_iter(field.race.lanes[3..].iter().map(|it| (it.entrant, it.points)));
    assert_eq!(tallies, [(1, 1), (2, 2)]);
}

#[test]
fn a_full_party_keeps_the_points_of_those_who_left_last() {
    let mut field = Field::new(Rules::CLASSIC, "0427", &[], |setup| setup.seats = 2);
    field.join(1).unwrap();
    let last = party::MOST_KEPT as u8 + 2;
    for who in 2..=last {
        field.run(0, Command::Finish).unwrap();
        field = field.next_round();
        field.run(who - 1, Command::Resign).unwrap();
        field.join(who).unwrap();
    }
    let race = field.skip_round().race;
    let kept = race.people.iter().filter(|it| it.kept.is_some()).map(|it| it.player.id);
    assert!(kept.eq((2..last).rev().map(|who| player(who).id)));
}

#[test]
fn a_made_up_name_outlasts_leaving_and_rounds() {
    let mut field = Field::taught(600);
    field.join(1).unwrap();
    field.run(0, Command::Rule(1, Measure::Rename)).unwrap();
    field.run(1, Command::Resign).unwrap();
    field.join(2).unwrap();
    let mut field = field.skip_round();
    field.join(1).unwrap();
    assert_eq!(field.each(|lane| lane.name.clone()), ["Player 2", "Zebra 2"]);
    let renaming = field.run(1, Command::Rename("Rude".into()));
    assert!(matches!(renaming, Err(Refusal::Barred("renamed", _))));
}

#[test]
fn homework_times_each_lane_from_its_first_sight_of_the_board() {
    let mut field = Field::taught(86_400);
    field.join(1).unwrap();
    field.start();
    field.wait(1000 * SECOND);
    assert_eq!(field.view(racer(1)).board, None, "they have not come back since the start");
    field.join(1).unwrap();
    assert!(matches!(field.run(1, Command::Hint), Err(Refusal::NotAllowed(_))));
    field.wait(50 * SECOND);
    field.solve(1);

    field.wait(9000 * SECOND);
    field.join(2).unwrap();
    field.wait(10 * SECOND);
    field.join(2).unwrap();
    field.wait(10 * SECOND);
    assert_eq!(field.view(racer(2)).own_ms, Some(20_000));
    field.solve(2);
    assert_eq!(field.view(racer(1)).solution, None);
    field.wait(86_400 * SECOND);
    let results = field.each(|lane| (lane.time_ms, lane.place));
    assert_eq!(results[1..], [(Some(50_000), Some(2)), (Some(20_000), Some(1))]);
}

#[test]
fn a_long_party_of_an_older_log_keeps_its_one_clock_and_ends_when_all_are_done() {
    let mut field = Field::new(Rules::CLASSIC, "0427", &[], |setup| setup.seconds = Some(86_400));
    field.start();
    field.wait(9 * SECOND);
    field.join(1).unwrap();
    (0..2).for_each(|who| field.solve(who));
    assert_eq!(field.each(|lane| (lane.time_ms, lane.place))[1], (Some(9000), Some(2)));
}

#[test]
fn a_win_counts_on_the_record_unless_the_winner_may_have_known_the_answer() {
    for (own_puzzle, again, winner, counts) in [
        (false, false, 0, true),
        (true, false, 0, false),
        (true, false, 1, true),
        (false, true, 0, false),
    ] {
        let mut field = Field::new(Rules::CLASSIC, "0427", &[Entrant::Person(player(1))], |it| {
            (it.host_knows, it.again) = (own_puzzle, again);
        });
        field.start();
        [winner, 1 - winner].into_iter().for_each(|who| field.solve(who));
        let items = field.race.record_items(player(winner).id).unwrap().items;
        assert!(matches!(items[0], RecordItem::Race { won, .. } if won == counts));
    }
}
