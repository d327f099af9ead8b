//! Bulls and Cows as a race: one secret for everyone, and the fewest guesses win. Its rules and
//! its solver are public, and so are in [`crate::rules`] and [`crate::solver`].

mod bot;
mod game;

pub use bot::guess_after;
pub use game::{Board, Options, Scored, deal_of, make_room};
