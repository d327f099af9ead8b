use super::rig::{House, Screen};
use crate::terminal::RaceMode;

/// Its empty cells are r1c1=5, r1c2=3 and r9c9=7.
const PUZZLE: &str =
    "..648172949256781318732946592185637485427369167391458274569213821873594636914825.";

async fn practice(house: &House) -> Screen {
    let mut screen = house.race("sudoku", PUZZLE, RaceMode::Practice);
    screen.sees("r1c1").await;
    screen
}

#[tokio::test]
async fn a_sudoku_is_played_with_notes_undo_and_a_hint() {
    let house = House::open().await;
    let mut screen = practice(&house).await;

    screen.keys("\t35\t").shows(&["³⁵"]);
    screen.keys("→5").shows(&["!5!", "There are two 5s in column 2"]).lacks("³⁵");
    screen.keys("u").shows(&["³⁵"]).lacks("!5!");
    screen.keys("5").lacks("³⁵").keys("0").shows(&["³⁵"]);
    screen.keys("→1").shows(&["r1c3 is a given"]);

    screen.keys("h").sees("Look at box 9.").await;
    screen.keys("h").sees("Last cell").await;
    screen.keys("h").sees("[7]").await;
    screen.keys("\n↓→5→5").shows(&["The grid is full, but not right."]);
    screen.keys("3").sees("Solved").await;
    screen.keys("w").sees("This puzzle has one solution.").await;
    screen.keys("→").shows(&["[7]"]);
}

#[tokio::test]
async fn wrong_digits_are_marked_once_the_race_is_over() {
    let house = House::open().await;
    let mut screen = practice(&house).await;
    screen.keys("5→9").lacks("×").keys("xy").sees("Wrong digits: 1 (r1c2)").await;
    screen.shows(&["×9", "fits every clue"]).lacks("×5").lacks("every board");
}
