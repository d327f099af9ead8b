use ratatui::style::Color;

use super::rig::{House, Screen};
use crate::terminal::screen::app::App;
use crate::terminal::{Language, Mode, Start};

/// Draws at sizes from nothing to huge, and is then as it was.
pub fn resize(screen: &mut Screen) {
    let now = std::time::Instant::now();
    let before = screen.text_at(now);
    for (width, height) in [(0, 0), (1, 1), (49, 40), (50, 16), (51, 23), (79, 17), (250, 70)] {
        screen.terminal.backend_mut().resize(width, height);
        if width == 0 {
            screen
                .terminal
                .draw(|frame| screen.app.draw(frame, std::time::Instant::now()))
                .unwrap();
        } else {
            assert_eq!(screen.text().contains("enlarge the window."), width == 49);
        }
    }
    screen.terminal.backend_mut().resize(80, 24);
    assert_eq!(screen.text_at(now), before);
}

#[tokio::test]
async fn every_page_survives_any_size() {
    let house = House::open().await;
    let mut screen = Screen::new(house.options("Mei"), None);
    for (keys, sign) in [
        ("", "Play the bot"),
        ("↓↓\n", "› 1 "),
        ("⎋↓\n", "Invite a friend"),
        ("p", "Medium bot"),
        ("r\n", "Your turn"),
        ("?", "How to play"),
        ("⎋xy", "You lost"),
    ] {
        screen.keys(keys).sees(sign).await;
        resize(&mut screen);
    }
    for (item, keys, sign) in [
        ("My games", "", "Past games"),
        ("Play on another", "\n", "/#me="),
        ("Forget me", "", "Forget this player"),
    ] {
        screen.keys("⎋").choose(item).keys(keys).sees(sign).await;
        resize(&mut screen);
    }
    let (mut mei, _jun) = house.duel(house.options("Mei")).await;
    mei.keys("1243\n").sees("2A2B").await;
    mei.keys("xy").sees("You lost").await;
    mei.keys("v").sees("Guesses lost").await;
    resize(&mut mei);
}

#[tokio::test]
async fn ten_hex_symbols_fit_and_a_long_game_scrolls() {
    let house = House::open().await;
    let mut options = house.options("Mei");
    (options.next_game.rules.length, options.next_game.rules.symbols) = (Some(10), Some(16));
    let mut screen = Screen::new(options, Some(Mode::Solo));
    for turn in 1..=15 {
        screen.sees(&format!(" {turn}. _")).await;
        screen.keys(if turn == 1 { "abcdef0123\n" } else { "abcdef0123\n\n" });
    }
    screen.sees("16. _").await;
    screen
        .shows(&["15. A B C D E F 0 1 2 3", "Notes 0 1 2 3 4 5 6 7 8 9 A B C D E F"])
        .lacks(" 1. A");
    screen.keys(&"↑".repeat(30)).shows(&[" 1. A"]).keys("↓").lacks(" 1. A");
}

#[tokio::test]
async fn wide_names_and_chinese_keep_the_frames_in_line() {
    let house = House::open().await;
    let mut options = house.options(&"小明".repeat(16));
    options.words.language = Language::Traditional;
    let (mut ming, mut jun) = house.duel(options).await;
    ming.shows(&["輪到你了"]).keys("?l⎋").shows(&["轮到你了"]);
    jun.shows(&["小明小明", "…", "Online"]);
    for screen in [&mut ming, &mut jun] {
        let buffer = screen.terminal.backend().buffer();
        for x in [0, 39, 40, 79] {
            assert!("╭╮┏┓".contains(buffer[(x, 1)].symbol()), "{buffer:?}");
            assert!("╰╯┗┛".contains(buffer[(x, 16)].symbol()), "{buffer:?}");
        }
    }
}

#[tokio::test]
async fn the_notation_changes_in_mid_game() {
    let house = House::open().await;
    let (mut mei, _jun) = house.duel(house.options("Mei")).await;
    mei.keys("1320\n").sees("1A2B").await;
    mei.keys("?n").shows(&["C: a right symbol in the wrong place"]).keys("⎋").shows(&["0 1B2C"]);
}

#[tokio::test]
async fn without_colour_no_cell_has_any() {
    let house = House::open().await;
    for has_colour in [true, false] {
        let app = App::new(house.options("Mei"), Start::Play(Mode::Friend), has_colour);
        let mut screen = Screen::of(app.unwrap());
        screen.sees("Invite a friend").await;
        let mut cells = screen.terminal.backend().buffer().content.iter();
        assert_eq!(cells.any(|it| (it.fg, it.bg) != (Color::Reset, Color::Reset)), has_colour);
    }
}
