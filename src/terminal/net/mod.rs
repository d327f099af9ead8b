//! The way to a server: a socket that comes back by itself, and plain HTTP requests.

mod client;
mod fetch;
mod socket;

pub use client::{Client, Heard, if_any};
pub use fetch::{Fetch, get};
pub use socket::introduce;
