//! Friends who are seldom there at the same time.

use super::rig::{House, Screen};
use crate::terminal::{Mode, Options};

#[tokio::test]
async fn on_a_slow_clock_a_friend_who_is_away_can_be_reminded_and_not_claimed_against() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.turn_seconds = Some(86_400);
    let (mut mei, jun) = house.duel(options).await;
    drop(jun);
    mei.sees("Away").await;
    mei.lacks("Remind").keys("1243\n").sees("Jun is away, and their clock is running").await;
    let link = format!("/r/{}", mei.room());
    mei.lacks("Claim").lacks("Let a bot").keys("l").shows(&["Jun, I am waiting for you", &link]);
}

#[tokio::test]
async fn with_a_clock_the_host_is_not_told_that_they_may_leave() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.turn_seconds = Some(600);
    let mut mei = Screen::new(options, Some(Mode::Friend));
    mei.sees("Choose your secret").await;
    mei.keys("5678\n").sees("the clock starts, even if you are away").await;
    mei.lacks("You may leave");
    assert_eq!(mei.app.farewell()[0], "The clock runs on while you are away.");
}

#[tokio::test]
async fn a_result_that_came_while_the_player_was_away_is_new_until_they_look() {
    let house = House::open().await;
    let (mut mei, jun) = house.duel(house.options("Mei")).await;
    drop(jun);
    mei.sees("Away").await;
    mei.keys("xy").sees("You lost").await;
    let mut list = house.games("Jun");
    list.sees("● You won! · New").await;
    list.keys("\n").sees("Mei resigned").await;
    list.keys("⎋").choose("My games").sees("You won!").await;
    list.loses("· New").await;
}

#[tokio::test]
async fn a_claim_before_play_is_offered_as_closing_the_room() {
    let house = House::open().await;
    let mut mei = Screen::new(house.options("Mei"), Some(Mode::Friend));
    let mut jun = Screen::join(house.options("Jun"), mei.invite().await).await;
    jun.sees("Mei’s secret").await;
    drop(mei);
    jun.keys("1234\n").sees("W Close this room").await;
    jun.lacks("Claim").keys("w").sees("No winner").await;
}

#[tokio::test]
async fn a_host_sets_a_name_and_a_secret_and_leaves_and_the_friend_starts_without_them() {
    let house = House::open().await;
    let mut options = Options { name: None, ..house.options("") };
    options.next_game.first = crate::protocol::First::Opponent;
    let mut mei = Screen::new(options.clone(), Some(Mode::Friend));
    let invite = mei.invite().await;
    mei.shows(&["Your name: Player "]).keys("nMei Lin\n").sees("Your name: Mei Lin").await;
    mei.keys("5678\n").sees("You may leave").await;
    drop(mei);

    let mut jun = Screen::join(house.options("Jun"), invite).await;
    jun.sees("Mei Lin’s secret").await;
    jun.keys("1234\n").sees("Your turn").await;
    Screen::new(options, Some(Mode::Friend)).sees("Your name: Mei Lin").await;
}

#[tokio::test]
async fn a_rematch_can_be_withdrawn_and_one_who_has_gone_is_said_to_have() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    mei.keys("xy").sees("You lost").await;
    mei.keys("r").sees("U Withdraw").await;
    jun.sees("Mei wants a rematch").await;
    mei.keys("u").sees("R Rematch").await;
    jun.loses("wants a rematch").await;

    mei.lacks("Find another");
    drop(jun);
    mei.sees("Jun has gone.").await;
    mei.keys("r").sees("Your offer of a rematch stands").await;
    mei.shows(&["L Remind them"]).keys("m").sees("Looking for an opponent").await;
}

#[tokio::test]
async fn whoever_asked_for_a_rematch_and_left_finds_their_seat_in_it() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    let first = mei.room();
    mei.keys("xy").sees("You lost").await;
    mei.keys("r").sees("U Withdraw").await;
    mei.keys("⎋");
    jun.sees("Away").await;
    jun.keys("r").sees("Choose your secret").await;
    mei.sees("Your turn elsewhere: 1").await;

    let mut mei = house.enter("Mei", &first);
    mei.sees("R Go to the rematch").await;
    mei.keys("r").sees("Choose your secret").await;
    house.enter("Mei", &format!("{first}#review")).sees("See the result").await;
}

#[tokio::test]
async fn a_player_is_told_what_a_stand_in_did_and_finds_what_they_had_typed() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    let room = mei.room();
    jun.keys("018⎋");
    mei.keys("1243\n").sees("P Let a bot play on").await;
    mei.keys("p").sees("2. _").await;

    jun.keys("↑\n");
    jun.sees("While you were away, a bot made 1 of your guesses").await;
    assert_eq!(jun.shows(&["1* ", "* By a bot", "> 0 1 8 _"]).room(), room);
}
