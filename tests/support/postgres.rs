//! The throwaway PostgreSQL that `.ci/with-postgres` starts.

use std::process::Command;

pub fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set: see .ci/with-postgres"))
}

/// The URL of a new, empty database.
pub fn new_database() -> String {
    let (admin, name) = (setting("TEST_POSTGRES"), format!("test_{}", rand::random::<u64>()));
    sql(&admin, &format!("CREATE DATABASE {name}"));
    format!("{admin}/{name}")
}

pub fn sql(url: &str, statement: &str) -> String {
    let output = Command::new("psql").args(["-XAtc", statement, url]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Runs `pg_ctl` on the instance.
pub fn control(arguments: &str) {
    let command = format!("{} {arguments}", setting("TEST_POSTGRES_CTL"));
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success(), "{command}");
}
