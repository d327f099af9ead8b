//! A Bulls and Cows (1A2B, 猜數字) duel server.
//!
//! - [`rules`] reads and scores codes.
//! - [`protocol`] holds the messages that clients and the server exchange.

mod cli;
mod game;
pub mod protocol;
pub mod rules;

#[doc(hidden)]
pub use cli::main;
