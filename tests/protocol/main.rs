//! What a client can see of one server. Under `.ci/with-postgres` it all runs on PostgreSQL.

mod bots;
mod challenges;
mod clocks;
mod clues;
mod daily;
mod duels;
mod example;
mod forgetting;
mod from_one;
mod head_start;
mod history;
mod parties;
mod practice;
mod programs;
mod push;
mod queue;
mod race_queue;
mod race_refusals;
mod races;
mod reactions;
mod record;
mod refusals;
mod rematches;
mod reviews;
mod seats;
mod secrets;
mod slide;
mod solver;
mod sudoku;
#[path = "../support/mod.rs"]
mod support;
mod together;
mod twenty_forty_eight;
mod twenty_four;
mod waiting;

use support::Server;

fn server() -> Server {
    server_with("")
}

/// `None` is a new SQLite file.
fn database() -> Option<String> {
    std::env::var_os("TEST_POSTGRES").map(|_| support::postgres::new_database())
}

fn server_with(settings: &str) -> Server {
    let mut server =
        Server::prepare(database().as_deref(), &format!("rate_limits = false\n{settings}"));
    server.launch();
    server
}
