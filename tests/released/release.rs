//! A release, as its folder of fixtures has it.

use std::path::PathBuf;

use serde_json::Value;

pub const FIRST: &str = "0.1.0";
pub const SECOND: &str = "0.2.0";
pub const THIRD: &str = "0.3.0";

#[derive(Debug, Clone)]
pub struct Release {
    pub folder: PathBuf,
}

impl Release {
    pub fn named(version: &str) -> Self {
        Self { folder: crate::support::fixture::path(version) }
    }

    pub fn all() -> [Self; 3] {
        [FIRST, SECOND, THIRD].map(Self::named)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }
}
