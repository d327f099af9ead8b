//! Races, from the lobby to the next round.

use super::looks::resize;
use super::rig::{House, Screen};
use crate::terminal::{Language, Mode, Options, RaceMode};

fn race(options: Options, mode: RaceMode) -> Screen {
    Screen::new(Options { own_puzzle: Some("0427".into()), ..options }, Some(Mode::Race(mode)))
}

#[tokio::test]
async fn a_party_is_joined_raced_watched_and_listed_and_its_points_go_to_the_next_round() {
    let house = House::open().await;
    let mut mei = race(house.options("Mei"), RaceMode::Party);
    let (invite, room) = (mei.invite().await, mei.room());
    let mut jun = Screen::new(house.options("Jun"), Some(invite.clone()));
    jun.sees("A race of Bulls and Cows").await;
    resize(jun.shows(&["Players: 1 of 50", "Enter Join", "W Watch"]));
    let mut ada = Screen::new(house.options("Ada"), Some(invite));
    ada.sees("Players: 1 of 50").await;
    ada.keys("w").sees("Watching").await;
    jun.keys("\n").sees("Waiting for the host").await;
    mei.sees("Players: 2 of 50").await;
    resize(mei.shows(&["Jun"]).lacks("Ada"));

    mei.keys("\n").sees("Enter Guess").await;
    jun.sees("Enter Guess").await;
    assert!(jun.app.take_ring());
    jun.lacks("Hint").keys("0123\n").sees("1. 0 1 2 3 2A0B").await;
    mei.keys("0427\n").sees("Solved! Waiting for the others").await;
    ada.sees("Mei 1✓").await;
    ada.lacks("0427").lacks("0 4 2 7").lacks("2A0B");

    drop(jun);
    let mut jun = house.enter("Jun", &room);
    jun.sees("1. 0 1 2 3 2A0B").await;
    jun.keys("0427\n").sees("Place 2 of 2").await;
    resize(jun.shows(&["The secret: 0427", "Verified"]));
    jun.keys("v").sees("Secrets left: 5,040").await;
    jun.keys("⎋s").shows(&["Jun solved it", "2A0B"]).lacks("0123");
    ada.sees("Mei won").await;
    house.games("Jun").sees("Race Bulls and Cows Place 2 of 2").await;

    mei.sees("You won!").await;
    mei.keys("r").sees("Race, round 2").await;
    jun.sees("Race, round 2").await;
    jun.sees("Mei [1]").await;
    jun.shows(&["Jun [0]"]);
}

#[tokio::test]
async fn a_latecomer_joins_the_next_round_which_goes_by_the_first_ones_code() {
    let house = House::open().await;
    let mut mei = race(house.options("Mei"), RaceMode::Party);
    let (invite, code) = (mei.invite().await, mei.room());
    mei.keys("\n").sees("Enter Guess").await;
    mei.keys("0427\n").sees("R Next round").await;
    let mut jun = Screen::new(house.options("Jun"), Some(invite));
    jun.sees("J Join the next round").await;
    jun.keys("j").sees("The secret: 0427").await;
    mei.keys("r").sees("Race, round 2").await;
    jun.sees("Players: 2 of 50").await;
    jun.lacks("Watching");
    assert_eq!(mei.room(), code);
    mei.shows(&["Race, round 2", &format!("/r/{code}")]);
}

#[tokio::test]
async fn a_host_without_a_lane_adds_bots_removes_locks_and_ends_the_round() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.race.only_hosts = true;
    let mut host = race(options, RaceMode::Party);
    let invite = host.invite().await;
    let mut jun = Screen::join(house.options("Jun"), invite.clone()).await;
    jun.sees("Waiting for the host").await;
    host.sees("Jun").await;
    host.keys("lx").shows(&["Jun will be out"]).keys("y").loses("Jun").await;
    jun.sees("The host has removed you").await;

    host.keys("ppk").sees("Players: 2 of 50 · Locked").await;
    let mut ada = Screen::new(house.options("Ada"), Some(invite));
    ada.sees("The host has locked this race").await;
    ada.lacks("Join");
    host.keys("\n").sees("End the round").await;
    host.loses("Get ready").await;
    host.lacks("0427").keys("zy").sees("The secret: 0427").await;
}

#[tokio::test]
async fn fifty_lanes_fit_the_smallest_screen_in_chinese() {
    let house = House::open().await;
    let mut options = house.options("小明");
    (options.words.language, options.next_game.race.bots) = (Language::Traditional, Some(49));
    let mut ming = race(options, RaceMode::Bots);
    ming.sees("即時排名").await;
    ming.sees("> _").await;
    ming.keys("0427\n").sees("你贏了").await;
    ming.keys("l");
    ming.terminal.backend_mut().resize(50, 16);
    ming.keys(&"↓".repeat(49)).sees("50›").await;
}

#[tokio::test]
async fn practice_gives_hints_keeps_its_notes_and_replays_the_solvers_way() {
    let house = House::open().await;
    let mut mei = race(house.options("Mei"), RaceMode::Practice);
    mei.sees("H Hint").await;
    mei.keys("1123\n").shows(&["1 is repeated"]).keys("⌫⌫⌫⌫01\t3\t⎋");
    mei.choose("Carry on playing").sees("2 -3- 4").await;
    mei.shows(&["> 0 1 _ _"]).keys("h").sees("Try ").await;
    mei.keys("⌫⌫0427\n").sees("Solved!").await;
    mei.keys("w").sees("Step 0 of ").await;
    resize(mei.keys("→").shows(&["Step 1 of ", "0 1 2 3 2A0B"]));
    mei.keys("p").sees("0 4 2 7 4A0B").await;
    mei.keys("⎋s").shows(&["Hints used: 1", "💡"]);
}

#[tokio::test]
async fn a_move_that_was_never_sent_is_played_when_the_race_is_opened_again() {
    let house = House::open().await;
    let options = house.options("Mei");
    let mut mei = race(options.clone(), RaceMode::Practice);
    mei.sees("H Hint").await;
    // The second waits for the answer to the first, which this screen never reads.
    mei.keys("0123\n4567\n").shows(&["2. 4 5 6 7 …"]);
    drop(mei);
    let mut mei = Screen::new(options, Some(Mode::Resume));
    mei.sees("2. 4 5 6 7 1A1B").await;
    mei.shows(&["1. 0 1 2 3 2A0B"]).lacks("3. ");
}

#[tokio::test]
async fn a_shared_solo_result_opens_as_a_puzzle_to_try_with_its_answer_one_key_away() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.rules.length = Some(10);
    let mut mei = Screen::new(options, Some(Mode::Solo));
    mei.sees("Your turn").await;
    let room = mei.room();
    mei.keys("0123456789\n").sees("2. _").await;
    mei.keys("xy").sees("Not solved").await;

    let [mut jun, mut ada] = ["Jun", "Ada"].map(|it| house.enter(it, &format!("{room}#review")));
    ada.sees("W Show me the answer").await;
    ada.shows(&["Mei did not solve the puzzle"]).keys("w").sees("Watching").await;
    jun.sees("Enter Try this puzzle").await;
    jun.keys("\n").sees("Mei, ear").await;
    jun.terminal.backend_mut().resize(100, 32);
    jun.shows(&["Enter Guess", "A puzzle that was known before"]);
}

#[tokio::test]
async fn the_daily_puzzle_has_one_attempt_and_then_shows_how_the_day_went() {
    let house = House::open().await;
    let mut mei = Screen::new(house.options("Mei"), None);
    mei.choose("Daily puzzle").sees("Enter Guess").await;
    mei.lacks("Hint").keys("x").shows(&["your one attempt"]).keys("y");
    let text = mei.sees("Solved by 0 of 1").await;
    let secret = &text.split_once("The secret: ").unwrap().1[..4];
    mei.lacks("Another").keys("⎋").choose("Daily puzzle").sees("Not solved").await;

    let mut jun = Screen::new(house.options("Jun"), None);
    jun.choose("Daily puzzle").sees("Enter Guess").await;
    jun.keys(secret).keys("\n").sees("Solved by 1 of 2").await;
    jun.sees("Streak: 1 day ").await;
    jun.shows(&["The solver · Guesses: ", "The next one comes in", "› 1 ▇"]);
    jun.terminal.backend_mut().resize(50, 16);
    jun.text();
    jun.terminal.backend_mut().resize(80, 24);
    jun.keys("s").shows(&["🔴🔴🔴🔴", "/#daily/codes/20"]);
}

#[tokio::test]
async fn strangers_are_gathered_into_one_race() {
    let house = House::open().await;
    let queue = |name| Screen::new(house.options(name), Some(Mode::Race(RaceMode::Strangers)));
    let mut mei = queue("Mei");
    mei.sees("Bots fill the lanes after 0:").await;
    queue("Jun").sees("Mei").await;
    mei.sees("Jun").await;
}
