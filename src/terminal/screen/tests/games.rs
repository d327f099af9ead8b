//! The list of games, the badge and the bell.

use super::rig::{House, Screen};
use crate::terminal::{Mode, Saved};

#[tokio::test]
async fn the_list_follows_a_friend_who_joins_moves_wins_and_offers_a_rematch() {
    let house = House::open().await;
    let mut mei = Screen::new(house.options("Mei"), Some(Mode::Friend));
    let invite = mei.invite().await;
    let mut list = house.games("Mei");
    list.sees("— Classic Waiting for an opponent").await;
    let mut jun = Screen::join(house.options("Jun"), invite).await;
    list.sees("Jun Classic ● Choose your secret").await;
    jun.sees("Choose your secret").await;
    jun.keys("1234\n");
    mei.keys("5678\n").sees("Tab").await;
    list.sees("Jun Classic ● Your turn").await;
    list.keys("xy").sees("Resign it first").await;
    mei.keys("xy");
    list.sees("Jun Classic You lost").await;
    jun.sees("You won").await;
    jun.keys("r");
    list.sees("● Wants a rematch").await;
}

#[tokio::test]
async fn a_move_in_another_game_shows_a_badge_and_rings_unless_the_bell_is_off() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    jun.app.take_ring();
    mei.keys("1243\n");
    jun.sees("Your turn").await;
    assert!(jun.app.take_ring());
    jun.lacks("elsewhere").keys("0123\n");
    mei.sees("2. _").await;

    jun.keys("⎋↓\n").sees("The puzzle").await;
    jun.loses("elsewhere").await;
    jun.app.take_ring();
    mei.keys("1324\n");
    jun.sees("Your turn elsewhere: 1").await;
    assert!(jun.app.take_ring() && jun.app.title().contains("elsewhere: 1"));
    jun.keys("?b⎋g").sees("Mei Classic ● Your turn").await;
    jun.keys("\n").sees("2. _").await;
    jun.keys("0124\n").sees("2. 0 1 2 4").await;
    mei.sees("3. _").await;
    mei.keys("2134\n");
    jun.sees("2 1 3 4").await;
    assert!(!jun.app.take_ring());
}

#[tokio::test]
async fn every_game_past_the_twentieth_can_be_reached_and_dismissed() {
    let house = House::open().await;
    let (options, mut rooms) = (house.options("Mei"), Vec::new());
    for at in 0..44 {
        let mut mei = Screen::new(options.clone(), Some(Mode::Friend));
        mei.sees("Invite a friend").await;
        rooms.push(mei.room());
        if at % 2 == 0 {
            mei.keys("xy").sees("No winner").await;
        }
    }
    let mut list = house.games("Mei");
    list.terminal.backend_mut().resize(80, 32);
    list.until("22 open games", |text| text.matches("Waiting for an").count() == 22).await;
    let top = list.text();
    list.keys(&"↓".repeat(50)).loses("Show older").await;
    let both = top + &list.keys("↓↓").text();
    assert!(rooms.iter().all(|room| both.contains(room)), "{both}");

    let room = list.keys(&"↑".repeat(50)).text().split_once("› ").unwrap().1[..6].to_owned();
    list.keys("x").shows(&[&format!("Give up {room}")]).keys("⎋").lacks("Give up").keys("xy");
    list.loses(&room).await;
}

#[tokio::test]
async fn two_kims_are_told_apart_and_a_game_that_a_bot_finished_keeps_its_persons_name() {
    let (house, elsewhere) = (House::open().await, tempfile::tempdir().unwrap());
    let mut other_kim = house.options("Kim");
    other_kim.saved = Saved::in_folder(elsewhere.path().into());
    let mut kim = Screen::new(house.options("Kim"), Some(Mode::Friend));
    let mut guest = Screen::join(other_kim.clone(), kim.invite().await).await;
    guest.sees("Kim (1)’s secret").await;
    let mut ada = house.enter("Ada", &format!("{}#watch", kim.room()));
    ada.sees("Kim (1)’s secret").await;
    ada.shows(&["Kim (2)’s secret"]);

    drop(house.duel(house.options("Kim")).await);
    let (mut kim, jun) = house.duel(other_kim).await;
    drop(jun);
    kim.keys("1243\n").sees("P Let a bot play on").await;
    kim.keys("p").sees("Bot for Jun").await;
    let text =
        house.games("Jun").until("two Kims", |text| text.matches("Kim #").count() == 2).await;
    let tags: Vec<_> = text.split("Kim #").skip(1).map(|rest| &rest[..4]).collect();
    assert_ne!(tags[0], tags[1]);
    kim.keys("xy").sees("You lost").await;
    kim.keys("⎋").choose("My games").sees("Jun (bot)").await;
}

#[tokio::test]
async fn forgetting_takes_a_yes_and_erases_the_name_from_the_opponents_screen() {
    let house = House::open().await;
    let options = house.options("Mei");
    let (mut mei, mut jun) = house.duel(options.clone()).await;
    mei.keys("⎋").choose("Forget me").sees("Forget this player: Mei · 127.0.0.1").await;
    mei.shows(&["cannot be undone"]).keys("\n⎋");
    assert_eq!(options.players().len(), 1);

    mei.keys("\n").sees("Y Forget me").await;
    mei.keys("y").sees("Forgotten: Mei").await;
    assert_eq!(options.players(), []);
    jun.sees("Former player").await;
    jun.lacks("Mei");
    mei.lacks("Your name Mei").choose("Solo puzzle").sees("Your turn").await;
    options.saved.settle().await;
    assert!(options.saved.players().iter().all(|it| it.name.as_deref() != Some("Mei")));
}
