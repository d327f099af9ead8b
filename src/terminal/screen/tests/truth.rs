//! What the result, the review and the shared text claim.

use super::rig::{House, Screen};
use crate::terminal::Mode;

#[tokio::test]
async fn each_reader_is_told_only_what_they_could_check() {
    let house = House::open().await;
    let (mut mei, mut jun) = house.duel(house.options("Mei")).await;
    let room = format!("{}#watch", mei.room());
    mei.keys("1243\n").sees("2A2B").await;
    let mut late = house.enter("Ada", &room);
    late.sees("2A2B").await;
    jun.keys("xy");
    mei.sees("Verified: no secret changed during the game").await;
    late.sees("No secret changed after guess 1").await;

    let mut after = house.enter("Bo", &room);
    after.sees("Every clue matches. Only someone who saw").await;
    after.lacks("Verified");
}

#[tokio::test]
async fn the_loser_shares_their_own_result_and_a_thrown_last_chance_is_named() {
    let house = House::open().await;
    let (_mei, mut jun) = house.won_duel("0456").await;
    jun.keys("s").shows(&["Jun lost to Mei · Guesses: 2", "0A0B", "0A2B"]).lacks("4A0B");
    jun.terminal.backend_mut().resize(100, 32);
    jun.keys("⎋v").sees("On a last chance only a win counts, and guess 1 had ruled this out").await;
}

#[tokio::test]
async fn a_puzzle_played_from_hints_claims_no_skill_and_is_shared_with_them() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.rules.length = Some(3);
    let mut screen = Screen::new(options, Some(Mode::Solo));
    screen.sees("H Hint").await;
    screen.keys("h").sees("Try ").await;
    screen.keys("⎋↑\n").sees("Try ").await;
    while !screen.text().contains("Solved!") {
        let guess = screen.hinted_guess().await;
        screen.keys(&guess[..3]).keys("\n").loses("Try ").await;
        screen.until("an answer", |text| !text.contains("3A0B") || text.contains("Solved!")).await;
    }
    screen.keys("s").shows(&["Mei solved it", "Hints used: ", "💡"]);
    screen.keys("⎋v").sees("With a hint").await;
    screen.shows(&["You · Hints used: "]).lacks("Guesses lost: ");
}
