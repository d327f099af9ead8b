use serde::{Deserialize, Serialize};

use crate::protocol::RoomId;
use crate::terminal::words::printable;
use crate::terminal::{Base, Words};

/// Each name is a player of its own, so that two people can share a machine.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// None for offline games.
    pub server: Option<Base>,
    pub name: Option<String>,
}

impl Profile {
    /// Their server, or "Offline".
    pub fn place(&self, words: Words) -> String {
        self.server.as_ref().map_or_else(|| words.say("games.offline"), |it| it.authority().into())
    }

    /// The same, after their `name` if they have one.
    pub fn called(&self, name: Option<String>, words: Words) -> String {
        let place = self.place(words);
        name.map_or(place.clone(), |name| format!("{} · {place}", printable(&name)))
    }

    /// The command that returns to `room`.
    pub fn command(&self, room: RoomId) -> String {
        let place = self.server.as_ref().map_or(room.to_string(), |base| base.link(room));
        format!("bullpen play {}{}", quote(&place), self.name_flag())
    }

    /// The command that challenges the opponent in `room`.
    pub fn challenge_command(&self, room: RoomId) -> String {
        self.command(room).replacen("play", "play --challenge", 1)
    }

    /// The command that opens the menu as this player.
    pub fn menu_command(&self) -> String {
        let server =
            self.server.as_ref().map(|base| format!(" --server {}", quote(&base.to_string())));
        format!("bullpen play{}{}", server.unwrap_or_default(), self.name_flag())
    }

    fn name_flag(&self) -> String {
        self.name.as_ref().map(|name| format!(" --name {}", quote(name))).unwrap_or_default()
    }
}

/// One word of a shell command.
fn quote(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./:%".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
