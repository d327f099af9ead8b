//! The terminal client. It knows the server only through the protocol.
//!
//! Each module uses only those on the lines below its own.
//!
//! | modules | job |
//! | --- | --- |
//! | `screen` | The full screen: one loop, and a file for each page |
//! | `lines` | Line mode: one driver for rooms, and the commands that print and end |
//! | `player` | A player's list of games, record and other devices |
//! | `room` | One session with a server, and the duel or race that it follows |
//! | `net` | A client of one server |
//! | `options` | What the player asked for |
//! | `games` | A file for each game that can be raced |
//! | `ui` | Keys, and what pages are painted with |
//! | `saved`, `trouble` | What is kept between runs, and what can go wrong |
//! | `address`, `words`, [`qr`] | Text in, and text out |

mod address;
mod games;
mod lines;
mod net;
mod options;
mod player;
pub mod qr;
mod room;
mod saved;
mod screen;
mod trouble;
mod ui;
mod words;

pub use address::{Base, Target};
pub use games::{Choice, Chosen, Game};
pub use options::{Mode, NextGame, NextRace, Options, OwnServer, RaceMode, Start, USUAL_SERVER};
pub use saved::Saved;
pub use trouble::Trouble;
pub use words::{Language, Words};

/// Plays until the player quits, the input ends, or `stop` resolves.
pub async fn run(
    options: Options,
    start: Start,
    has_screen: bool,
    stop: impl Future,
) -> Result<(), Trouble> {
    let (saved, words) = (options.saved.clone(), options.words);
    let has_page = !matches!(start, Start::Dismiss(_) | Start::Device | Start::Adopt(_));
    let played = match has_screen && has_page {
        true => screen::run(options, start, stop).await,
        false => lines::run(options, start, stop).await,
    };
    saved.settle().await;
    lines::print(saved.take_mishap(words))?;
    played
}
