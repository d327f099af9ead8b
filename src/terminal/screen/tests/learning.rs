//! The menu's settings, the help and the solver.

use super::rig::{House, Screen};

#[tokio::test]
async fn each_way_to_play_shows_and_keeps_settings_of_its_own() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), None);
    screen
        .keys("\t→↓↓↓↓↓↓→\t")
        .shows(&["Medium bot · 3 different symbols from 0 to 9 · 0:15 a guess"]);
    screen.keys("↓").shows(&["4 different symbols from 0 to 9 · No clock", "At your own pace"]);
    screen.lacks("Bot level").keys("\n").sees("Your turn").await;
    screen.shows(&["4 different"]).lacks("a guess");

    screen.keys("⎋↓\t→→\t\n").sees("Think of a secret: 5 different").await;
    screen.keys("⎋↓").shows(&["Rules Classic"]).keys("↓").lacks("Time for each guess");
    screen.keys("\n").sees("Looking for an opponent").await;
    screen.shows(&["4 different"]).keys("⎋↑↑↑↑").shows(&["Rules 3 digits", "0:15"]);
}

#[tokio::test]
async fn the_help_fits_the_page_and_the_rules_from_which_it_is_opened() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), None);
    screen.keys("?").shows(&[
        "A code is 4 different symbols",
        "4A0B cracks it",
        "a last chance to",
    ]);
    screen.keys("⎋\t↓↓↓↓↓↓↓↓→\t?").shows(&["wins at once"]).lacks("to draw");

    screen.keys("⎋↓\t→\t\n").sees("Your turn").await;
    screen.keys("?").shows(&["A code is 3 different", "3A0B solves it"]).lacks("turns");
    screen.keys("⎋⎋↓\n?").shows(&["You think of a code"]).lacks("turns").lacks("Notes");
}

#[tokio::test]
async fn on_a_clash_the_secret_shows_which_answer_was_wrong_and_a_double_enter_erases_nothing() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), None);
    screen.keys("↓↓\n").sees("› 1 0 1 2 3").await;
    screen.keys("00\n").sees("left: 360").await;
    screen.keys("00\n").sees("0A0B Clashes").await;
    screen.shows(&["Change answer 2: "]).keys("\t0189\n");
    screen.shows(&[
        "0A0B → 2A0B",
        "Change answer 1: 0123 was 0A0B",
        "For 0189, this answer is 2A0B",
    ]);
    screen.lacks("Clashes").keys("20\n").sees("left: ").await;
    screen.keys("⎋\n").sees("› 1 0 1 2 3").await;
    screen.keys("4a\n").sees("Your secret is 0123").await;
    screen.keys("\n").shows(&["Got it"]).keys("r").shows(&["Think of a secret"]);
}
