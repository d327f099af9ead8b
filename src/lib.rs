//! A server for Bulls and Cows (1A2B, 猜數字) and other number games.
//!
//! - [`rules`] reads and scores codes.
//! - [`solver`] finds the next guess, explains what is certain, and reviews a game.
//! - [`puzzles`] solves, grades and deals the other games.
//! - [`protocol`] holds the messages that clients and the server exchange.
//! - [`server`] starts a server inside another program.
//!
//! With `default-features = false` it is the first three alone, with no runtime, database or TLS.

// Those three have helpers that only the rest of the crate calls.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod client;
#[cfg(feature = "app")]
mod engine;
#[cfg(all(feature = "app", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "app")]
mod http;
#[cfg(feature = "app")]
mod load;
#[cfg(feature = "app")]
pub mod protocol;
pub mod puzzles;
#[cfg(feature = "app")]
mod reach;
#[cfg(feature = "app")]
mod rooms;
pub mod rules;
#[cfg(feature = "app")]
pub mod server;
pub mod solver;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod terminal;
#[cfg(feature = "app")]
mod text;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::main;
