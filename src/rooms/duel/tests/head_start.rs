use super::*;
use crate::rooms::duel::bot;
use Seat::{Guest, Host};

#[test]
fn free_guesses_come_first_and_count_for_neither_equal_turns_nor_the_limit() {
    let mut table = Table::playing(0, |setup| setup.head_start = [0, 2]);
    for _ in 0..2 {
        assert_eq!(table.guess(0, "9012"), Err(Refusal::NotYourTurn));
        table.guess(1, "9012").unwrap();
    }
    for who in [0, 1].repeat(100) {
        table.guess(who, "9012").unwrap();
    }
    assert_eq!(table.result(), Some((None, Reason::TurnLimit)));
}

/// The host, who plays as `level` would, against master. Each starts every other game.
fn winner(level: Level, free: u32, seed: u64) -> Option<Seat> {
    let mut table = Table::new(Kind::Bot, seed, |setup| {
        *setup = Setup { head_start: [free, 0], first: Seat::BOTH[seed as usize % 2], ..*setup };
    });
    table.run(0, Command::Secret(None)).unwrap();
    while let Some(seat) = table.game.next(None) {
        let view = table.view(Some(seat));
        if seat == Host {
            table.guess(0, &bot::guess(&view, level, seed).to_string()).unwrap();
        } else {
            let code = bot::guess(&view, Level::Master, table.game.setup.bot_seed);
            table.record(table.game.bot_guesses(code, view.seq, &table.situation));
        }
    }
    table.result().unwrap().0
}

/// With `GAMES`, this prints the table of `docs/solver.md`.
#[test]
fn each_free_guess_wins_more_games_against_master() {
    let asked = std::env::var("GAMES").ok().map(|games| games.parse().unwrap());
    let (games, levels) = asked.map_or((60, &[Level::Medium][..]), |games| (games, &Level::ALL));
    for &level in levels {
        let shares = [0, 1, 2, 3].map(|free| {
            let winners: Vec<_> = (0..games).map(|seed| winner(level, free, seed)).collect();
            let count = |winner| winners.iter().filter(|&&it| it == winner).count();
            [Some(Host), None, Some(Guest)].map(|it| 100.0 * count(it) as f64 / games as f64)
        });
        let cells = shares.map(|[won, drawn, lost]| format!("{won:.0} / {drawn:.0} / {lost:.0}"));
        println!("| `{level}` | {} |", cells.join(" | "));
        assert!(shares.is_sorted_by(|less, more| less[0] < more[0]), "{shares:?}");
    }
}
