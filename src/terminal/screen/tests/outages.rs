//! Moves that are made with no connection.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tokio::time::timeout;

use super::rig::{House, Screen, Wire};
use crate::protocol::RoomId;
use crate::rules::Rules;
use crate::terminal::net::get;
use crate::terminal::saved::Edit;
use crate::terminal::{Game, Mode, Options, RaceMode, Saved, Trouble};

/// Up and down are always legal in turn, and never solve it.
const TILES: &str = "2 3 1/4 5 6/7 8 0";

fn mei(house: &House, wire: &Wire) -> Options {
    Options { server: Some(wire.address.into()), ..house.options("Mei") }
}

async fn sliding(mut options: Options) -> Screen {
    options.next_game.race.game = Game::named("slide").unwrap();
    options.own_puzzle = Some(TILES.into());
    let mut screen = Screen::new(options, Some(Mode::Race(RaceMode::Practice)));
    screen.sees("Esc Pause").await;
    screen
}

/// Lets `screen` run until the saved file holds nothing unsent.
async fn until_sent(screen: &mut Screen, saved: &Saved) {
    screen.until("all to be sent", |_| saved.unsent().is_empty()).await;
}

async fn lane(house: &House, room: &str) -> Value {
    let race: Value = get(house.base(), format!("api/races/{room}"), None).await.unwrap();
    race["lanes"][0].clone()
}

#[tokio::test]
async fn two_terminals_keep_each_others_moves_and_the_menu_sends_them_before_giving_up() {
    let house = House::open().await;
    let wire = Wire::to(&house).await;
    let (first, second) = (mei(&house, &wire), mei(&house, &wire));
    let mut one = sliding(first.clone()).await;
    first.saved.settle().await;
    let (room, mut two) = (one.room(), Screen::new(second.clone(), Some(Mode::Resume)));
    two.sees("Esc Pause").await;

    wire.cut();
    one.sees("Reconnecting").await;
    two.sees("Reconnecting").await;
    one.keys(&"↓↑".repeat(75));
    first.saved.settle().await;
    two.keys("↓xy↑");
    assert!(two.app.farewell()[0].starts_with("What has not been sent is saved"));
    drop(one);
    second.saved.settle().await;

    wire.mend();
    let options = mei(&house, &wire);
    until_sent(&mut Screen::new(options.clone(), None), &options.saved).await;
    let lane = lane(&house, &room).await;
    assert_eq!((&lane["moves"], &lane["done"]), (&151.into(), &true.into()));
}

#[tokio::test]
async fn a_guess_is_not_overtaken_by_resigning_and_is_sent_from_the_menu() {
    let house = House::open().await;
    let wire = Wire::to(&house).await;
    let mut options = Options { usual_server: wire.address.into(), ..house.options("Mei") };
    options.next_game.sudden_death = true;
    let (mut mei, mut jun) = house.duel(options.clone()).await;
    wire.cut();
    mei.sees("Reconnecting").await;
    mei.keys("1234\nxy⎋");
    wire.mend();
    until_sent(&mut mei, &options.saved).await;
    jun.sees("Mei cracked it on guess 1").await;
}

#[tokio::test]
async fn moves_that_another_device_overtook_are_counted_out_exactly() {
    let (house, elsewhere) = (House::open().await, tempfile::tempdir().unwrap());
    for leaves in ["", "⎋"] {
        let wire = Wire::to(&house).await;
        let options = mei(&house, &wire);
        let mut here = sliding(options.clone()).await;
        let (room, saved) = (here.room(), Saved::in_folder(elsewhere.path().join(leaves)));
        let other = Options { saved, server: Some(house.base()), ..house.options("Mei") };
        let token = options.saved.token(&options.lone_player()).unwrap();
        other.saved.keep(Edit::Token { player: other.lone_player(), old: None, new: token });
        let mut there =
            Screen::new(other.clone(), Some(Mode::Room(room.parse::<RoomId>().unwrap().into())));
        there.sees("Esc Pause").await;

        wire.cut();
        here.sees("Reconnecting").await;
        here.keys(&"↓↑".repeat(7)).keys(leaves);
        // Its first four moves are the same.
        until_sent(there.keys("↓↑↓↑").keys(&"→←".repeat(10)), &other.saved).await;
        wire.mend();
        here.sees("Your last 10 moves did not count.").await;
        assert_eq!(
            (options.saved.unsent().len(), &lane(&house, &room).await["moves"]),
            (0, &24.into())
        );
    }
}

#[tokio::test]
async fn no_order_of_two_terminals_restarts_and_outages_loses_or_reorders_a_guess() {
    let house = House::open().await;
    for seed in 0..4 {
        let (mut rng, wire) = (StdRng::seed_from_u64(seed), Wire::to(&house).await);
        let open = |mode| {
            let options = Options { own_puzzle: Some("9876".into()), ..mei(&house, &wire) };
            (Screen::new(options.clone(), Some(mode)), options.saved)
        };
        let mut terminals = vec![open(Mode::Race(RaceMode::Practice))];
        terminals[0].0.sees("Enter Guess").await;
        terminals[0].1.settle().await;
        let (room, mut guesses) = (terminals[0].0.room(), Vec::new());
        for _outage in 0..3 {
            terminals.resize_with(2, || open(Mode::Resume));
            let last = if guesses.is_empty() {
                "Enter Guess".into()
            } else {
                format!("{}. ", guesses.len())
            };
            for (screen, saved) in &mut terminals {
                screen.sees(&last).await;
                screen.loses("Reconnecting").await;
                screen.loses("… ┃").await;
                saved.settle().await;
            }
            wire.cut();
            for (screen, _) in &mut terminals {
                screen.sees("Reconnecting").await;
            }
            for _guess in 0..rng.random_range(1..6) {
                let (screen, saved) = &mut terminals[rng.random_range(0..2)];
                guesses.push(Rules::CLASSIC.code_at(guesses.len() as u64).unwrap().to_string());
                screen.keys(&guesses[guesses.len() - 1]).keys("\n");
                saved.settle().await;
            }
            terminals.retain(|_| rng.random_bool(0.5));
            wire.mend();
        }
        terminals.clear();
        let (mut screen, _) = open(Mode::Resume);
        screen.sees(&format!("{}. ", guesses.len())).await;
        screen.keys("xy").sees("Not solved").await;
        screen.lacks("did not count");
        let lane = lane(&house, &room).await;
        let stored =
            lane["board"]["guesses"].as_array().unwrap().iter().map(|it| it["code"].clone());
        assert_eq!(Vec::from_iter(stored), guesses, "seed {seed}");
    }
}

#[tokio::test]
async fn a_second_terminal_does_not_bring_back_a_player_who_was_forgotten() {
    let house = House::open().await;
    let wire = Wire::to(&house).await;
    let (first, second) = (mei(&house, &wire), mei(&house, &wire));
    let mut playing = sliding(first.clone()).await;
    let mut menu = Screen::new(second.clone(), None);
    menu.choose("Forget me").sees("Y Forget me").await;
    menu.keys("y").sees("Forgotten: Mei").await;
    second.saved.settle().await;

    playing.keys("↓h");
    wire.cut();
    let ended = async { while playing.app.advance().await != Err(Trouble::Forgotten) {} };
    timeout(Duration::from_secs(60), ended).await.unwrap();
    first.saved.settle().await;
    let file = std::fs::read_to_string(house.saved_file()).unwrap();
    assert!(!file.contains("Mei"), "{file}");
}
