//! What was written against a release keeps working. A failure here is a broken promise: mend the
//! product, and leave the test and the release's folder in `tests/fixtures` as they are.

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
