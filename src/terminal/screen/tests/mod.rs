//! The screens on ratatui's test backend, against a real server in this process.

mod alone;
mod clues;
mod duel;
mod games;
mod learning;
mod looks;
mod outages;
mod races;
mod record;
mod rig;
mod slide;
mod slow;
mod sudoku;
mod truth;
mod twenty_forty_eight;
mod twenty_four;
