use super::rig::{House, Screen};
use crate::terminal::RaceMode;

#[tokio::test]
async fn a_hand_of_24_is_typed_corrected_and_skipped_on_the_screen() {
    let house = House::open().await;
    let mut mei = house.race("24", "1 2 3 4; 3 3 8 8; 6 6 6 6", RaceMode::Practice);
    mei.sees("Hand 1 of 3").await;
    // Between cards, x multiplies and does not give up.
    mei.keys("1x2x3+4\n").shows(&["That makes 10, not 24.", "> 1x2x3+4"]);
    mei.keys("⌫⌫x4\n").sees("Right: 1×2×3×4 = 24").await;
    // The second press comes before the next hand does.
    mei.keys("\t\t").sees("Hand 3 of 3").await;
    mei.shows(&["8÷(3−8÷3)"]);
    mei.keys("6+6+6+6\n").sees("Solution: 8÷(3−8÷3)").await;
}

#[tokio::test]
async fn a_winner_who_skipped_a_hand_has_a_place_and_whoever_beat_nobody_has_none() {
    let house = House::open().await;
    let mut mei = house.race("24", "1 2 3 4; 3 3 8 8", RaceMode::Party);
    let mut jun = Screen::join(house.options("Jun"), mei.invite().await).await;
    jun.sees("Waiting for the host").await;
    mei.sees("Players: 2 of 50").await;
    mei.keys("\n").sees("Hand 1 of 2").await;
    mei.keys("1x2x3x4\n").sees("Hand 2 of 2").await;
    mei.keys("\t").sees("Waiting for the others").await;
    jun.sees("Hand 1 of 2").await;
    jun.keys("\t").sees("Hand 2 of 2").await;
    jun.keys("\t").sees("Not solved").await;
    jun.shows(&["1 Mei"]).lacks("2›Jun").lacks("Place").keys("s").lacks("Place");
    house.games("Mei").sees("Place 1 of 2").await;
    house.games("Jun").sees("Not solved").await;
}
