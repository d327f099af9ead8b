use std::time::{Duration, Instant};

use super::rig::{House, Screen};
use crate::terminal::ui::Key;
use crate::terminal::{Mode, Target, qr};

#[tokio::test]
async fn two_screens_duel_to_the_result_the_review_and_a_rematch() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    mei.shows(&["Your turn", "Your secret: 5678", "Jun’s secret: ????", "Online"]).lacks("Hint");
    assert_eq!((&*mei.app.title(), &*jun.app.title()), ("Your turn · bullpen", "bullpen"));

    jun.keys("0185\n").shows(&["not your turn", "> 0 1 8 5"]);
    mei.keys("1243\n").sees("1. 1 2 4 3 2A2B ●●○○").await;
    jun.sees("Your turn").await;
    jun.keys("\n").sees("1. 0 1 8 5 0A2B ○○··").await;
    mei.sees("1. 0 1 8 5 0A2B").await;
    mei.keys("1234\n").sees("Jun has one last chance").await;
    jun.sees("Last chance!").await;
    jun.keys("5687\n").sees("You lost").await;
    mei.sees("You won!").await;
    mei.shows(&["Cracked on guess 2", "Jun’s secret: 1234", "Verified", "You 1 – 0 Jun"]);

    mei.keys("v").sees("Secrets left after each guess").await;
    mei.shows(&["▇ 0 ▇", "6 ▇▇▇▇▇▇▇ 1 ▇", "▇ 1,260", "You · Guesses lost: ", "5,040 → 6", "Lucky"]);
    mei.keys("⎋s").shows(&["Mei beat Jun · Guesses: 2", "2A2B"]).lacks("1243");

    mei.keys("⎋r").sees("Waiting for Jun to accept").await;
    jun.sees("Mei wants a rematch").await;
    jun.keys("r").sees("Choose your secret").await;
    mei.sees("Choose your secret").await;
}

#[tokio::test]
async fn the_invite_shows_its_whole_qr_code_and_tells_its_owner_how_to_be_the_guest() {
    let house = House::open().await;
    let mut host = Screen::new(house.options("Mei"), Some(Mode::Friend));
    let listen = format!("--listen 0.0.0.0:{}", house.base().port());
    let link = host.word("http://").await;
    let text = host.shows(&["Room code: ", "expires in 7 days", &listen, "P Add a bot"]).text();
    host.shows(&[&format!("tailscale funnel {}", house.base().port())]);
    assert!(qr::text(&link, false).lines().all(|line| text.contains(line)), "{text}");

    let mut again = Screen::new(house.options("Mei"), Some(host.invite().await));
    again.sees("your own invite").await;
    again.shows(&["--name", &listen]).keys("p").sees("Medium bot").await;
}

#[tokio::test]
async fn a_wrong_code_is_refused_with_its_cause_and_stays_to_be_mended() {
    let house = House::open().await;
    let (mut mei, _jun) = house.duel(house.options("Mei")).await;
    mei.keys("1123\n").shows(&["1 is repeated", "> 1 1 2 3"]);
    mei.keys("⌫⌫⌫⌫O123\n").shows(&["“O” is not allowed", "> O 1 2 3"]);
    mei.keys("⌫⌫⌫⌫七８");
    mei.app.press(Key::Paste("9,\u{200B}0\r\n".into()));
    mei.shows(&["> 7 8 9 0"]).keys("\n").sees("1. 7 8 9 0 0A0B").await;
    mei.app.press(Key::Paste("x\x1b[2J".into()));
    mei.shows(&["> x \u{FFFD} [ 2 J"]);
}

#[tokio::test]
async fn an_absent_friend_can_be_replaced_but_not_claimed_against() {
    let house = House::open().await;
    let (mut mei, jun) = house.duel(house.options("Mei")).await;
    mei.keys("1243\n").sees("2A2B").await;
    drop(jun);
    mei.sees("P Let a bot play on").await;
    mei.shows(&["Away", "L Remind them", "The game waits for up to a week"]).lacks("Claim");
    mei.keys("p").sees("Bot for Jun").await;
}

#[tokio::test]
async fn an_absent_stranger_can_be_claimed_against_and_was_warned_of_that() {
    let house = House::open().await;
    let [mut mei, mut jun] =
        ["Mei", "Jun"].map(|it| Screen::new(house.options(it), Some(Mode::Stranger)));
    tokio::join!(mei.sees("Choose your secret"), jun.sees("Choose your secret"));
    mei.keys("5678\n");
    jun.keys("1234\n").sees("Tab").await;
    mei.sees("Tab").await;
    let (mover, mut other) = if mei.text().contains("Your turn") { (mei, jun) } else { (jun, mei) };
    assert!(mover.app.farewell()[0].contains("your opponent may claim the win"));
    other.sees("has not come back").await;
    other.shows(&["W Claim the win"]).keys("w").sees("You won!").await;
}

#[tokio::test]
async fn the_clock_runs_down_between_messages() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.turn_seconds = Some(7200);
    let (mut mei, _jun) = house.duel(options).await;
    assert!(mei.text_at(Instant::now() + Duration::from_secs(1260)).contains(" 1:3"));
    assert!(mei.app.is_ticking(Instant::now()));
}

#[tokio::test]
async fn a_full_room_is_refused_at_the_door_and_can_be_watched_without_its_secrets() {
    let house = House::open().await;
    let (mut mei, _jun) = house.duel(house.options("Mei")).await;
    let room = mei.room().to_lowercase();
    let mut ada = Screen::new(house.options("Ada"), None);
    ada.app.press(Key::Paste(room.clone()));
    ada.keys("\n").sees("Both seats are taken").await;
    ada.shows(&["Mei vs Jun", "If you joined on another device"]).keys("⎋");
    ada.keys(&format!("↓\n{room}\n")).sees("Watching").await;
    ada.shows(&["Mei’s turn", "Mei’s secret: ????", "Jun’s secret: ????"]).lacks("Resign");

    mei.keys("1243\n").sees("2A2B").await;
    mei.keys("x").shows(&["ends the game as a loss"]).keys("⎋").lacks("as a loss").keys("xy");
    mei.sees("You lost").await;
    ada.sees("Jun won").await;
    let link = Target { review: true, watch: true, ..Target::parse(&room).unwrap() };
    Screen::new(house.options("Ada"), Some(Mode::Room(link))).sees("Mei · Guesses lost").await;
}

#[tokio::test]
async fn strangers_meet_in_the_queue() {
    let house = House::open().await;
    let mut mei = Screen::new(house.options("Mei"), Some(Mode::Stranger));
    mei.sees("A bot steps in after 0:").await;
    Screen::new(house.options("Jun"), Some(Mode::Stranger)).sees("Mei’s secret").await;
    mei.sees("Jun’s secret").await;
}

#[tokio::test]
async fn an_earlier_guess_is_sent_again_only_after_a_warning() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    mei.keys("1243\n");
    jun.sees("Your turn").await;
    jun.keys("1243\n").lacks("That was guess");
    mei.sees("2. _").await;
    mei.keys("1243\n").shows(&["That was guess 1", "> 1 2 4 3"]).keys("⌫3\n").shows(&["That was"]);
    mei.keys("\n").sees("2. 1 2 4 3 2A2B").await;
}

#[tokio::test]
async fn a_resignation_is_not_dropped_behind_a_guess_that_is_still_on_its_way() {
    let house = House::open().await;
    let (mut mei, _jun) = house.duel(house.options("Mei")).await;
    mei.keys("1243\n0123\n").shows(&["still on its way"]).keys("xy").sees("You lost").await;
}

#[tokio::test]
async fn two_screens_guess_at_once_react_and_decline_a_rematch() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    (options.next_game.together, options.next_game.head_start) = (true, [1, 0]);
    let (mut mei, mut jun) = house.duel(options).await;
    jun.shows(&["Both at once", "Mei’s turn · Free guess 1 of 1"]);
    mei.keys("9012\n");
    jun.sees("Your turn").await;
    jun.keys("5687\n").sees("2A2B").await;
    jun.keys("t").shows(&["1 Hello!", "6 Good game"]).keys("3");
    mei.sees("“So close!”").await;
    mei.shows(&["Your turn · Jun has guessed", "1. * * * *"]).lacks("5 6 8 7");
    mei.keys("1243\n").sees("1. 5 6 8 7 2A2B").await;
    mei.shows(&["So close!"]).lacks("has guessed");

    mei.keys("tm").lacks("So close!").keys("t").shows(&["M Show their reactions"]).keys("⎋");

    mei.keys("xy").sees("You lost").await;
    mei.keys("r");
    jun.sees("R Accept").await;
    jun.keys("x").sees("You declined").await;
    mei.sees("Jun declined the rematch").await;
}

#[tokio::test]
async fn a_proposal_is_countered_and_the_counter_accepted() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.won_duel("0124").await;
    jun.keys("p1").shows(&["You propose: 5 different symbols"]).keys("\n");
    mei.sees("Jun proposes a rematch: 5 different symbols").await;
    mei.keys("p4\n");
    jun.sees("Both at once").await;
    jun.keys("r").sees("Choose your secret").await;
    jun.shows(&["5 different symbols"]).keys("?").shows(&["in each round"]);
}

#[tokio::test]
async fn a_row_of_the_review_is_opened_and_played_on_from() {
    let house = House::open().await;
    let (_mei, mut jun) = house.won_duel("0456").await;
    jun.terminal.backend_mut().resize(100, 32);
    jun.keys("v").sees("Enter Look closer").await;
    jun.keys("\n→").shows(&["2. 0456 0A2B", "Secrets left: 360", "0, 1, 2 and 3 are out"]);
    jun.keys("55\n").shows(&["> 5 5"]).keys("⌫687\n").shows(&["2. 5687 2A2B"]).lacks("0456");
    jun.keys("5678\n").shows(&["Cracked it on guess 3"]).keys("⎋⎋").shows(&["You lost"]);
}
