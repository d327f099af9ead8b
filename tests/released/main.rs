//! What was written against a release keeps working. A failure here is a broken promise: mend the
//! product, and leave the test and the release's folder in `tests/fixtures` as they are.
//!
//! To add a release:
//!
//! 1. Raise the version, and add whatever is newly stored to `databases/making.rs`.
//! 2. Run `NEW_FIXTURE=1 .ci/with-postgres cargo test --test released making -- --ignored`. It
//!    plays those games on the real binary, and writes the fixtures that the folder lacks.
//! 3. Put the new settings in that folder's `bullpen.toml`.
//! 4. List the release in `release.rs`, and play on from it in `databases/`. Add its new flags,
//!    routes and Rust items to the tests here.
//! 5. Play a few games in the terminal, and copy its `play.json` to `tests/terminal/fixtures/`.

mod command_line;
mod databases;
mod http;
mod newer_clients;
mod release;
mod rust_api;
mod schema;
mod socket;
#[path = "../support/mod.rs"]
mod support;

/// It lacks a 4 and a 5.
const SUDOKU: &str =
    "..6173928798652134231849765127435896689721453543986271812567349364298517975314682";
