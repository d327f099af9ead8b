//! What a host relies on: limits, settings, files, and faults on SQLite.

#![cfg(unix)]

mod backups;
mod compatibility;
mod connections;
mod crashes;
mod deploy;
mod desktop;
mod disks;
mod files;
mod frames;
mod limits;
mod load;
mod origins;
mod pages;
mod previews;
mod proxies;
mod settings;
#[path = "../support/mod.rs"]
mod support;
mod tunnels;
