use std::time::{Duration, Instant};

use super::rig::{House, Screen};
use crate::terminal::Mode;

#[tokio::test]
async fn the_menu_sets_up_a_bot_game_that_hints_play_to_its_end() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), None);
    screen.keys("\t→↓↓↓↓↓→").shows(&["Rules 3 digits", "Bot level Hard"]);
    screen.keys("\t\n").sees("Choose your secret").await;
    screen.shows(&["3 different symbols", "Hard bot"]).keys("r\n").sees("H Hint").await;
    while !screen.text().contains("Verified") {
        let guess = screen.hinted_guess().await;
        screen.keys(&guess[..3]).keys("\n");
        let is_due = |text: &str| text.contains("Your turn") || text.contains("Last chance");
        screen.until("an answer", |text| !is_due(text)).await;
        screen.until("the bot", |text| is_due(text) || text.contains("Verified")).await;
    }
    screen.shows(&["? Hints used: ", "Series: You", "R Rematch"]);
}

#[tokio::test]
async fn a_bots_instant_answer_is_held_back_for_a_beat() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.rules.length = Some(8);
    let mut screen = Screen::new(options, Some(Mode::Bot));
    screen.sees("Choose your secret").await;
    screen.keys("r\n").sees("Your turn").await;
    let now = Instant::now();
    screen.keys("01234567\n");
    for _each_guess in 0..2 {
        screen.app.advance().await.unwrap();
        assert!(screen.text_at(now).contains("Medium bot’s turn"));
    }
    assert!(screen.text_at(now + Duration::from_secs(1)).contains("Your turn"));
}

#[tokio::test]
async fn a_game_is_found_again_with_its_notes_and_quitting_says_how_to_resume() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.rules.length = Some(10);
    let mut screen = Screen::new(options, Some(Mode::Solo));
    screen.sees("Your turn").await;
    screen.keys("9876543210\n").sees("2. _").await;
    screen.keys("01\t377\t").shows(&["2 -3- 4 5 6 (7) 8", "> 0 1 _ _"]);
    screen.keys("⎋↑").shows(&["› Carry on playing"]).keys("\n").sees("-3- 4 5 6 (7)").await;
    screen.shows(&["> 0 1 _ _"]);

    screen.keys("⎋↓↓↓↓\n").sees("Invite a friend").await;
    screen.keys("⎋").choose("My games").sees("10 digits Waiting for an opponent").await;
    screen.keys("\t").sees("Solo puzzle 10 digits Your turn").await;
    screen.keys("\n").sees("-3- 4 5 6 (7)").await;
    assert!(screen.app.farewell()[0].starts_with("To resume this game: bullpen play "));
}

#[tokio::test]
async fn a_hidden_secret_is_off_the_screen_while_it_is_typed_and_played() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), Some(Mode::Bot));
    screen.sees("Choose your secret").await;
    screen.keys("s5678").shows(&["> * * * *"]).lacks("5678").keys("\n").sees("Your turn").await;
    screen.shows(&["Your secret: ????"]).keys("s").shows(&["Your secret: 5678"]);
}

#[tokio::test]
async fn the_solver_names_clues_that_clash_and_takes_a_correction() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), None);
    screen.keys("↓↓\n").sees("› 1 ").await;
    screen.keys("3A1B\n").shows(&["3A1B is impossible"]);
    screen.keys("⌫⌫⌫⌫1 bull 2 cows").shows(&["Read as 1A2B"]).keys("\n").sees("left: 216").await;
    screen.keys("↑00\n").sees("left: 360").await;
    screen.keys("00\n").sees("These two clues").await;
    screen.shows(&["0A0B Clashes"]).keys("4a\n").sees("Your secret is").await;
}

#[tokio::test]
async fn number_baseball_is_a_preset_and_has_no_zero() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), None);
    screen.keys("\t→→→→").shows(&["Number baseball", "No 0 at all"]);
    screen.keys("\t\n").sees("Choose your secret").await;
    screen.shows(&["3 different symbols from 1 to 9"]).keys("012\n").sees("Use 1 to 9").await;
    screen.keys("⌫⌫⌫789\n").sees("H Hint").await;
}
