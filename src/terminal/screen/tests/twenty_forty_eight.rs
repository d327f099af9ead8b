//! 2048 on the screen.

use super::looks::resize;
use super::rig::House;
use crate::terminal::RaceMode;

#[tokio::test]
async fn arrows_merge_tiles_at_once_and_the_solver_can_be_watched() {
    let house = House::open().await;
    let puzzle = "1024 0 0 1024/0 0 0 0/0 0 0 0/0 0 0 0";
    let mut mei = house.race("2048", puzzle, RaceMode::Practice);
    mei.sees("←→ Left, right").await;
    mei.keys("↑").shows(&["Score: 0"]).lacks("No tile can move");
    resize(mei.keys("→").shows(&["Score: 2048", "You made 2048!"]));
    mei.keys("w").sees("This run counts as helped").await;
    mei.loses("Score: 2048").await;
    mei.keys("wxy").sees("Game over").await;
}
