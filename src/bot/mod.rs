//! The player for an empty seat.

pub mod duel;
#[cfg(test)]
mod tests;
