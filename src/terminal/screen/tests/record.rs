//! The record, and challenging from it and from the end of a duel.

use super::rig::{House, Screen};
use crate::terminal::Start;
use crate::terminal::screen::app::App;

fn record(house: &House, name: &str) -> Screen {
    Screen::of(App::new(house.options(name), Start::Record, true).unwrap())
}

#[tokio::test]
async fn a_challenge_from_the_record_calls_the_friend_and_adds_to_their_score() {
    let house = House::open().await;
    let (_mei, mut jun) = house.won_duel("0124").await;
    jun.sees("All your games against Mei: Won 0, lost 1, drawn 0").await;

    let (mut list, mut mei) = (house.games("Jun"), record(&house, "Mei"));
    list.sees("You lost").await;
    mei.sees("Your last 1 game").await;
    mei.shows(&[
        "Jun Won 1, lost 0, drawn 0",
        "Your last 1 game 0.00",
        "Classic 2.00 · Best play: 5.21",
    ]);
    mei.keys("\n").sees("Choose your secret").await;
    mei.keys("5678\n").sees("Waiting for Jun").await;
    list.sees("Mei Classic ● Challenges you").await;
    list.keys("\n").sees("Mei challenges you").await;
    list.keys("1234\n").sees("Tab").await;
    mei.sees("Tab").await;
    mei.keys("xy").sees("All your games against Jun: Won 1, lost 1, drawn 0").await;
}

#[tokio::test]
async fn a_declined_challenge_counts_for_nobody_and_is_not_sent_again() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    let earlier = mei.room();
    jun.keys("xy").sees("You lost").await;
    mei.sees("Challenge again").await;
    mei.keys("n").sees("Choose your secret").await;
    let mut jun = house.enter("Jun", &mei.room());
    jun.sees("X Decline").await;
    jun.keys("xy").sees("The challenge was not accepted").await;
    mei.sees("Won 1, lost 0, drawn 0").await;
    mei.shows(&["The challenge was not accepted"]).lacks("Rematch");

    let mut mei = house.enter("Mei", &earlier);
    mei.sees("Challenge again").await;
    mei.keys("n").sees("Try tomorrow").await;
    mei.shows(&["Jun resigned"]);
}
