use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Twelve codes, so that random guesses often solve.
fn tiny() -> Rules {
    Rules::new(2, 4, false, true).unwrap()
}

#[derive(Debug, Clone)]
enum Step {
    Join(u8),
    Run(u8, Command),
    Wait(u64),
    Away(bool),
    BotGuesses(u64),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let code = || {
        let legal = (0..12u64).prop_map(|index| tiny().code_at(index).unwrap().to_string());
        prop_oneof![9 => legal, 1 => (0..999u32).prop_map(|number| number.to_string())]
    };
    let turn = prop::option::weighted(0.3, 0..4u32);
    let command = prop_oneof![
        40 => (code(), turn).prop_map(|(code, turn)| Command::Guess { code, turn }),
        16 => prop::option::of(code()).prop_map(Command::Secret),
        3 => Just(Command::AddBot(Level::Hard)),
        1 => Just(Command::Claim),
        1 => Just(Command::Resign),
        3 => Just(Command::Rematch(Offer::default())),
        3 => Just(Command::Hint),
        2 => (any::<bool>(), 0..3u32).prop_map(|(together, free)| {
            let choices = TermChoices { together: Some(together), head_start: Some([free, 0]), ..TermChoices::default() };
            Command::Rematch(Offer { choices, ..Offer::default() })
        }),
        1 => Just(Command::DeclineRematch),
        4 => Just(Command::React(Reaction::Wow)),
        2 => Just(Command::WithdrawRematch),
        2 => Just(Command::Rename("Kim".into())),
        1 => prop_oneof![Just(Command::Dismiss), Just(Command::Forget)],
    ];
    let step = prop_oneof![
        30 => (0..3u8, command).prop_map(|(who, command)| Step::Run(who, command)),
        3 => (0..3u8).prop_map(Step::Join),
        2 => prop_oneof![9 => 0..8u64, 1 => 0..900_000u64].prop_map(Step::Wait),
        2 => any::<bool>().prop_map(Step::Away),
        5 => (0..12u64).prop_map(Step::BotGuesses),
    ];
    prop::collection::vec(step, 0..120)
}

type Opening = (Kind, u64, bool, TermChoices);

fn openings() -> impl Strategy<Value = Opening> {
    let kind = prop::sample::select(&[Kind::Friend, Kind::Stranger, Kind::Bot, Kind::Solo][..]);
    let head_start = prop::option::of(prop::sample::select(&[[1, 0], [0, 2], [3, 0]][..]));
    let choices = (prop::option::of(Just(10)), prop::option::of(Just(true)), head_start).prop_map(
        |(clock, together, head_start)| TermChoices {
            rules: None,
            turn_seconds: Some(clock),
            together,
            head_start,
        },
    );
    (kind, any::<u64>(), prop::bool::weighted(0.7), choices)
}

fn open((kind, seed, equal_turns, choices): Opening) -> Table {
    let first = Seat::BOTH[seed as usize % 2];
    let mut table = Table::new(kind, seed, |setup| {
        let plain = Setup { rules: tiny(), first, equal_turns, ..*setup };
        let clocked = Setup { turn_seconds: choices.turn_seconds.flatten(), ..plain };
        *setup = plain.with(choices).unwrap_or(clocked);
    });
    table.situation.grace = Duration::ZERO;
    table
}

fn take(table: &mut Table, step: &Step) -> Result<(), Refusal> {
    match *step {
        Step::Join(who) => return table.join(who),
        Step::Run(who, ref command) => return table.run(who, command.clone()),
        Step::Wait(seconds) => table.wait(Duration::from_secs(seconds)),
        Step::Away(false) => table.situation.presence = [Presence::Online; 2],
        Step::Away(true) => table.situation.presence = [Presence::Away { since: Moment(0) }; 2],
        Step::BotGuesses(index) => {
            let code = tiny().code_at(index).unwrap();
            table.record(table.game.bot_guesses(code, table.game.told_seq(), &table.situation));
        }
    }
    Ok(())
}

const READERS: [Option<Seat>; 3] = [None, Some(Seat::Host), Some(Seat::Guest)];

/// Whoever follows only `guessed` has, at each step, the game that `room` shows them.
fn check_telling(before: &View, table: &Table) {
    let (mut told, view) = (before.clone(), table.view(before.you));
    if view.seq == before.seq || !table.game.has_just_guessed() {
        return assert!(view.guesses == before.guesses || view.result.is_some());
    }
    for turn in table.game.latest_turns(before.you, table.situation.now) {
        assert!(turn.seq > told.seq);
        assert!(before.you.is_none() || told.next == Some(turn.guess.seat));
        if before.you == Some(turn.guess.seat) {
            let again = table.game.played(turn.guess.seat, turn.guess.turn, table.situation.now);
            assert_eq!(again, Some(turn));
        }
        told.guesses.push(turn.guess);
        (told.seq, told.next) = (turn.seq, turn.next);
    }
    assert_eq!(told.guesses, view.guesses);
    if table.game.hidden_from(before.you).is_none() {
        assert_eq!((told.seq, told.next), (view.seq, view.next));
    }
}

fn check_invariants(before: &View, table: &Table) {
    let view = table.view(before.you);
    let secret = |seat: Seat| table.view(Some(seat)).seats[seat].as_ref().and_then(|it| it.secret);
    assert!(view.guesses.starts_with(&before.guesses), "guesses are only added");
    assert!(
        before.result.is_none() || (before.result, &before.guesses) == (view.result, &view.guesses)
    );
    assert_eq!(table.game.due().is_some(), view.result.is_none(), "every wait has an end");
    assert_eq!(view.next.is_some(), view.phase == Phase::Playing);
    for (old, new) in before.seats.iter().zip(&view.seats) {
        if let Some(commitment) = old.as_ref().and_then(|seat| seat.commitment.as_ref()) {
            assert_eq!(new.as_ref().and_then(|seat| seat.commitment.as_ref()), Some(commitment));
        }
    }
    let sides = if view.kind == Kind::Solo { 1 } else { 2 };
    let free = view.guesses.iter().take(view.head_start.iter().sum::<u32>() as usize).count();
    let (free, rounds) = view.guesses.split_at(free);
    for (turn, guess) in (1..).zip(free) {
        assert!(guess.turn == turn && turn <= view.head_start[guess.seat]);
        if guess.clue().solves() {
            assert_eq!(view.guesses.last(), Some(guess));
            assert_eq!(table.result(), Some((Some(guess.seat), Reason::Solved)));
        }
    }
    for (index, guess) in rounds.iter().enumerate() {
        let seat = if index % sides == 0 { view.first } else { view.first.other() };
        if view.together && view.result.is_some() && index % 2 == 0 && index + 1 == rounds.len() {
            break; // Either seat may have begun the round that was cut short.
        }
        let round = (guess.turn - view.head_start[seat]) as usize;
        assert_eq!((guess.seat, round), (seat, index / sides + 1));
        assert!(guess.clue().allows(secret(seat.other()).unwrap()));
        if guess.clue().solves() {
            let owed = usize::from(view.equal_turns && index % sides + 1 < sides);
            let after = rounds.len() - 1 - index;
            assert!(after <= owed && (after < owed || view.result.is_some()), "solving ends it");
            assert!(after == owed || view.result.is_none_or(|it| it.reason != Reason::Solved));
        }
    }
    let solved = Seat::BOTH.map(|seat| view.clues(seat).iter().any(|clue| clue.solves()));
    match table.result() {
        Some((winner, Reason::Solved)) => {
            assert_eq!(solved, Seat::BOTH.map(|seat| Some(seat) == winner));
        }
        Some((winner, Reason::BothSolved)) => assert_eq!((winner, solved), (None, [true; 2])),
        _ => {}
    }
}

fn seeded() -> Config {
    Config {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_commands_keep_the_invariants(opening in openings(), steps in steps()) {
        let mut table = open(opening);
        for step in &steps {
            let views = READERS.map(|reader| table.view(reader));
            let _ = take(&mut table, step);
            for before in &views {
                check_invariants(before, &table);
                check_telling(before, &table);
            }
        }
    }

    #[test]
    fn replaying_the_log_gives_the_same_game(opening in openings(), steps in steps()) {
        let mut table = open(opening);
        steps.iter().for_each(|step| drop(take(&mut table, step)));
        let mut log = Vec::new();
        for change in &table.changes {
            log.push(serde_json::from_str(&serde_json::to_string(&change.entry).unwrap()).unwrap());
            prop_assert_eq!(&Duel::replay(table.game.room(), &log).unwrap(), &change.after);
        }
    }

    /// Two worlds differ only in the host's hidden guess, which may be right, until it is shown.
    #[test]
    fn no_view_line_notice_or_refusal_depends_on_a_hidden_guess(
        clock in prop::option::of(Just(10)),
        steps in steps(),
        guesses in [0..12u64, 0..12u64],
    ) {
        let mut worlds = guesses.map(|index| {
            let choices = TermChoices { together: Some(true), turn_seconds: Some(clock), ..TermChoices::default() };
            let mut table = open((Kind::Friend, 1, true, choices));
            table.join(1).unwrap();
            (0..2).for_each(|who| table.run(who, Command::Secret(Some("01".into()))).unwrap());
            table.guess(0, &tiny().code_at(index).unwrap().to_string()).unwrap();
            table
        });
        let readable = |table: &Table| {
            let (game, now) = (&table.game, table.situation.now);
            let [.., before, latest] = &table.changes[..] else { unreachable!() };
            (
                [None, Some(Seat::Guest)].map(|reader| table.view(reader)),
                game.summary(Seat::Guest, now),
                latest.notice_for(Seat::Guest, &before.after),
                game.notice_missed_since(Seat::Guest, Moment(-1), now),
                game.reminder(Seat::Guest, now).map(|it| (it.at, it.guesses, it.notice)),
                game.bots_turn(&table.situation),
            )
        };
        for step in &steps {
            prop_assert_eq!(readable(&worlds[0]), readable(&worlds[1]));
            let [one, other] = worlds.each_mut().map(|table| take(table, step));
            let is_repeat = matches!(step, Step::Run(0, Command::Guess { .. }));
            prop_assert!(one == other || is_repeat);
            if worlds[0].game.hidden_from(None).is_none() {
                break;
            }
        }
    }

    /// Two worlds differ only in the host's secret, until some feedback tells them apart.
    #[test]
    fn no_view_or_refusal_depends_on_a_hidden_secret(
        opening in openings(),
        steps in steps(),
        secrets in [0..12u64, 0..12u64],
    ) {
        let mut worlds = secrets.map(|index| {
            let mut table = open(opening);
            let _ = table.run(0, Command::Secret(tiny().code_at(index).map(|it| it.to_string())));
            table
        });
        let readable = |table: &Table, reader| {
            let mut view = table.view(reader);
            view.seats.iter_mut().flatten().for_each(|seat| seat.commitment = None);
            view
        };
        for step in &steps {
            let [one, other] = worlds.each_mut().map(|table| take(table, step));
            let [left, right] = &worlds;
            if left.game.guesses != right.game.guesses || left.result().is_some() {
                break;
            }
            prop_assert!(one == other || matches!(step, Step::Run(0, Command::Secret(_))));
            for reader in [None, Some(Seat::Guest)] {
                prop_assert_eq!(readable(left, reader), readable(right, reader));
            }
        }
    }
}
