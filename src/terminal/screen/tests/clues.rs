use super::rig::{House, Screen};
use crate::terminal::{Game, Mode, RaceMode};

#[tokio::test]
async fn a_clue_puzzle_is_hinted_in_stages_and_has_one_try() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    options.next_game.race.game = Game::named("clues").unwrap();
    options.own_puzzle = Some("682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B;".repeat(3));
    let mut mei = Screen::new(options, Some(Mode::Race(RaceMode::Practice)));
    mei.sees("Puzzle 1 of 3").await;
    mei.keys("h").sees("Look at guess 4.").await;
    mei.keys("h").sees("so 3, 7 and 8 are out.").await;
    mei.keys("052\n").sees("Puzzle 2 of 3").await;
    mei.shows(&["Not 052"]);
    mei.keys("k").sees("Puzzle 3 of 3").await;
    mei.keys("042\n").sees("Solution: 042; 042; 042").await;
}
