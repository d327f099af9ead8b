use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Twelve codes, so that random guesses often solve.
fn tiny() -> Rules {
    Rules::new(2, 4, false, true).unwrap()
}

#[derive(Debug, Clone)]
enum Action {
    Join(u8),
    Run(u8, Command),
    Play(u8, Vec<String>),
    Wait(u64),
    /// A bit for each lane.
    Online(u64),
}

fn code(index: u64) -> String {
    tiny().code_at(index).map_or("99".into(), |code| code.to_string())
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let command = prop_oneof![
        20 => Just(Command::Start),
        1 => Just(Command::Finish),
        2 => any::<bool>().prop_map(Command::Lock),
        5 => Just(Command::AddBot(Level::Hard)),
        2 => (0..6usize).prop_map(|lane| Command::Rule(lane, Measure::Remove)),
        2 => (0..6usize).prop_map(|lane| Command::Rule(lane, Measure::Rename)),
        3 => Just(Command::Rematch(None)),
        2 => Just(Command::Resign),
        3 => Just(Command::Hint),
        2 => Just(Command::Rename("Kim".into())),
        1 => prop_oneof![Just(Command::Dismiss), Just(Command::Forget)],
    ];
    let moves = prop::collection::vec((0..13u64).prop_map(code), 1..3);
    let action = prop_oneof![
        6 => (prop_oneof![Just(0), 0..4u8], command).prop_map(|(who, it)| Action::Run(who, it)),
        3 => (0..4u8).prop_map(Action::Join),
        2 => (0..32u64).prop_map(Action::Online),
        10 => (0..4u8, moves).prop_map(|(who, moves)| Action::Play(who, moves)),
        4 => prop_oneof![30 => 0..5u64, 1 => 0..700u64].prop_map(Action::Wait),
    ];
    prop::collection::vec(action, 0..80)
}

/// An hour makes it homework.
fn party(secret: &str, seconds: u32) -> Field {
    Field::new(tiny(), secret, &[], |setup| *setup = setup.clone().limited_to(Some(seconds)))
}

fn limits() -> impl Strategy<Value = u32> {
    prop_oneof![Just(600), Just(3600)]
}

fn take(field: &mut Field, action: &Action) -> Result<(), Refusal> {
    match *action {
        Action::Join(who) => field.join(who),
        Action::Run(who, ref command) => field.run(who, command.clone()),
        Action::Play(who, ref moves) => {
            field.play(who, &Vec::from_iter(moves.iter().map(String::as_str)))
        }
        Action::Wait(seconds) => {
            field.wait(Duration::from_secs(seconds));
            Ok(())
        }
        Action::Online(lanes) => {
            field.situation.online = lanes;
            take(field, &Action::Wait(0))
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn only_a_finished_race_has_no_deadline_and_the_log_replays_to_the_same_race(
        actions in actions(),
        seconds in limits(),
    ) {
        let mut field = party("01", seconds);
        for action in &actions {
            let _ = take(&mut field, action);
            prop_assert_eq!(field.race.due().is_none(), field.race.phase() == RacePhase::Finished);
        }
        let stored = |change: &Change| serde_json::to_string(&change.entry).unwrap();
        let log: Vec<Entry> = field.changes.iter().map(|it| serde_json::from_str(&stored(it)).unwrap()).collect();
        let replayed = Race::replay(field.race.room(), &log).unwrap();
        for who in 0..4 {
            prop_assert_eq!(replayed.view(racer(who), &field.situation), field.view(racer(who)));
        }
    }

    /// Two worlds differ in the secret, and in all that player 1 guesses. Until somebody hits on it,
    /// only a reader's own clues tell them apart.
    #[test]
    fn no_view_depends_on_the_secret_or_on_another_lanes_moves(
        actions in actions(),
        secrets in [0..12u64, 0..12u64],
        seconds in limits(),
    ) {
        let mut worlds = secrets.map(|secret| party(&code(secret), seconds));
        for action in &actions {
            let twin = match action {
                Action::Play(1, moves) => Action::Play(1, moves.iter().map(|it| it.chars().rev().collect()).collect()),
                same => same.clone(),
            };
            let outcomes = (take(&mut worlds[0], action), take(&mut worlds[1], &twin));
            let [left, right] = &worlds;
            let is_over = worlds.iter().any(|world| world.race.phase() == RacePhase::Finished);
            let has_solved = worlds.iter().any(|world| world.each(|lane| lane.solved).contains(&true));
            let would_have = |outcome: &_| matches!(outcome, Err(Refusal::Illegal(it)) if it.reason == "after_finish");
            // The rows of results, and so the CSV, come only with the finish, and tell no more then.
            let rows = [left, right].map(|it| it.race.round(&it.situation).results);
            prop_assert_eq!(rows[0].is_some(), left.race.phase() == RacePhase::Finished);
            let has_moved_alike = left.each(|lane| lane.moves) == right.each(|lane| lane.moves);
            prop_assert!(has_solved || !has_moved_alike || rows[0] == rows[1]);
            if is_over || has_solved || would_have(&outcomes.0) || would_have(&outcomes.1) {
                break;
            }
            prop_assert_eq!(outcomes.0, outcomes.1);
            for viewer in [Viewer::default(), Viewer { plays: false, ..racer(1) }, racer(0), racer(2)] {
                let [one, other] = [left, right].map(|it| RaceView { commitment: None, ..it.view(viewer) });
                let has_clues = one.you.is_some_and(|lane| one.lanes[lane as usize].moves > 0);
                prop_assert!(one.lanes.iter().all(|lane| lane.board.is_none()));
                prop_assert_eq!(RaceView { board: if has_clues { other.board.clone() } else { one.board.clone() }, ..one }, other);
            }
        }
    }
}
