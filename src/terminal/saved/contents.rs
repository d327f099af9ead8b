//! What `play.json` holds, and the ways in which it changes.

use serde::{Deserialize, Serialize};

use super::Notes;
use super::profile::Profile;
use crate::protocol::RoomId;

const KEPT_GAMES: usize = 200;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    pub player: Profile,
    pub room: RoomId,
    /// The invite link, which may name the server in another way than `player` does.
    pub link: Option<String>,
    pub finished: bool,
    #[serde(rename = "pad")]
    pub notes: Notes,
}

/// What a player has done in a room, and the server has not confirmed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unsent {
    pub player: Profile,
    pub room: RoomId,
    /// How many moves the player had made before these.
    pub from: u32,
    pub moves: Vec<String>,
    /// After the moves.
    pub gives_up: bool,
}

impl Unsent {
    pub fn end(&self) -> u32 {
        self.from.saturating_add(self.moves.len() as u32)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Account {
    #[serde(flatten)]
    pub player: Profile,
    pub token: String,
    /// The name that a player who began without one has taken since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub called: Option<String>,
}

/// The lists are oldest first.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Contents {
    pub players: Vec<Account>,
    pub games: Vec<SavedGame>,
    /// Games in which the player has no seat, for the commitments that they saw there.
    pub watched: Vec<SavedGame>,
    /// A room has several if terminals went different ways from the same board.
    pub unsent: Vec<Unsent>,
    /// The bell is off.
    pub quiet: bool,
    /// Other people's reactions are not shown.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub muted: bool,
}

/// Making one twice is the same as making it once.
#[derive(Clone, PartialEq)]
pub enum Edit {
    /// Replaces `old` by `new`, unless another client got there first.
    Token {
        player: Profile,
        old: Option<String>,
        new: String,
    },
    /// A player who comes from another device, before the others on that server or after them.
    Adopted {
        player: Profile,
        token: String,
        is_first: bool,
    },
    Called(Profile, String),
    Played(SavedGame),
    Watched(SavedGame),
    /// Removes only what is exactly `old`, so that no terminal overwrites moves that it has not seen.
    Unsent {
        old: Vec<Unsent>,
        new: Option<Unsent>,
    },
    Dismissed(Profile, RoomId),
    Forgotten(Profile),
    Quiet(bool),
    Muted(bool),
}

impl Edit {
    /// Whether `earlier` need not be written any more.
    pub(super) fn outdates(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Played(new), Self::Played(old)) | (Self::Watched(new), Self::Watched(old)) => {
                old.is(&new.player, new.room)
            }
            (Self::Quiet(_), Self::Quiet(_)) | (Self::Muted(_), Self::Muted(_)) => true,
            _ => self == earlier,
        }
    }
}

impl SavedGame {
    pub(super) fn is(&self, player: &Profile, room: RoomId) -> bool {
        self.room == room && self.player == *player
    }
}

impl Contents {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let mut contents: Self = serde_json::from_str(text)?;
        for SavedGame { player, room, notes, .. } in &mut contents.games {
            let (player, room) = (player.clone(), *room);
            let unsent = |(from, moves)| Unsent { player, room, from, moves, gives_up: false };
            contents.unsent.extend(notes.unsent.take().map(unsent));
        }
        Ok(contents)
    }

    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Token { player, old, new } => match self.account(&player) {
                Some(kept) if Some(&kept.token) != old.as_ref() => {}
                Some(kept) => kept.token = new,
                None => self.players.push(Account { player, token: new, called: None }),
            },
            Edit::Adopted { player, token, is_first } => {
                if self.account(&player).is_none() {
                    let at = if is_first { 0 } else { self.players.len() };
                    self.players.insert(at, Account { player, token, called: None });
                }
            }
            Edit::Called(player, name) => {
                if let Some(account) = self.account(&player) {
                    account.called = Some(name);
                }
            }
            // A terminal that is still open must not bring back a player who was forgotten.
            Edit::Played(SavedGame { player, .. })
            | Edit::Watched(SavedGame { player, .. })
            | Edit::Unsent { new: Some(Unsent { player, .. }), .. }
                if self.players.iter().all(|it| it.player != player) => {}
            Edit::Unsent { old, new } => {
                self.unsent.retain(|it| !old.contains(it) && Some(it) != new.as_ref());
                self.unsent.extend(new);
            }
            Edit::Watched(game) if !self.games.iter().any(|it| it.is(&game.player, game.room)) => {
                keep_game(&mut self.watched, game);
            }
            Edit::Played(game) | Edit::Watched(game) => keep_game(&mut self.games, game),
            Edit::Dismissed(player, room) => {
                // Its notes stay, since the game's link still opens it.
                let games = self.games.iter_mut().filter(|it| it.is(&player, room));
                games.for_each(|game| game.finished = true);
            }
            Edit::Forgotten(player) => {
                self.players.retain(|it| it.player != player);
                self.games.retain(|it| it.player != player);
                self.watched.retain(|it| it.player != player);
                self.unsent.retain(|it| it.player != player);
            }
            Edit::Quiet(quiet) => self.quiet = quiet,
            Edit::Muted(muted) => self.muted = muted,
        }
    }

    pub fn account(&mut self, player: &Profile) -> Option<&mut Account> {
        self.players.iter_mut().find(|it| it.player == *player)
    }
}

/// Over the limit, a finished game goes first, and one with a warning last.
fn keep_game(games: &mut Vec<SavedGame>, game: SavedGame) {
    match games.iter_mut().find(|it| it.is(&game.player, game.room)) {
        Some(kept) => *kept = game,
        None => games.push(game),
    }
    let worth = |&at: &usize| (games[at].notes.warned, !games[at].finished);
    if let Some(at) = (0..games.len()).min_by_key(worth).filter(|_| games.len() > KEPT_GAMES) {
        games.remove(at);
    }
}
