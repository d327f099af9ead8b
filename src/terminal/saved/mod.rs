//! What is kept between runs: a token for each player on each server, unsent moves, and notes.

mod contents;
mod file;
mod notes;
mod profile;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use contents::Contents;
pub use contents::{Edit, SavedGame, Unsent};
pub use notes::{Fairness, Mark, Notes};
pub use profile::Profile;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::{Base, Target, Words};
use crate::protocol::RoomId;

/// For a disk that hangs, or another client that was stopped with the lock in its hands.
const PATIENCE: Duration = Duration::from_secs(5);

/// Edits are read back at once, and written in the background, so that no key waits for the disk.
#[derive(Clone)]
pub struct Saved {
    path: PathBuf,
    backlog: Arc<Mutex<Backlog>>,
    /// Held by the one write that is under way.
    writing: Arc<tokio::sync::Mutex<()>>,
}

#[derive(Default)]
struct Backlog {
    edits: Vec<Edit>,
    /// The key of a text for the player, and its `{cause}`.
    mishap: Option<(&'static str, String)>,
    is_failing: bool,
}

impl Saved {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { path: folder.join("play.json"), backlog: Arc::default(), writing: Arc::default() }
    }

    pub fn keep(&self, edit: Edit) {
        let edits = &mut self.backlog().edits;
        edits.retain(|earlier| !edit.outdates(earlier));
        edits.push(edit);
        tokio::spawn(self.clone().write());
    }

    /// Waits until all that was kept is on disk, or cannot be put there.
    pub async fn settle(&self) {
        // A task of its own, since a write that was cancelled halfway could land after the next.
        if timeout(PATIENCE, tokio::spawn(self.clone().write())).await.is_err() {
            self.fail("it is locked, or the disk is slow");
        }
    }

    /// What went wrong with the file, told once.
    pub fn take_mishap(&self, words: Words) -> Option<String> {
        let (key, cause) = self.backlog().mishap.take()?;
        Some(words.fill(key, &[("cause", &cause)]))
    }

    pub fn token(&self, player: &Profile) -> Option<String> {
        Some(self.read().account(player)?.token.clone())
    }

    /// What others call the player, if they have said.
    pub fn name(&self, player: &Profile) -> Option<String> {
        player.name.clone().or_else(|| self.read().account(player)?.called.clone())
    }

    /// The player on `server` who goes by `name`, or without one the first who played there.
    pub fn player(&self, server: &Option<Base>, name: &Option<String>) -> Option<Profile> {
        let accounts = self.read().players.into_iter().filter(|it| it.player.server == *server);
        let mut named =
            accounts.filter(|it| name.is_none() || [&it.player.name, &it.called].contains(&name));
        named.next().map(|account| account.player)
    }

    pub fn seated_in(&self, target: &Target) -> Option<Profile> {
        let is_there = |game: &SavedGame, base: &Base| {
            game.player.server.as_ref() == Some(base) || game.link == Some(base.link(game.room))
        };
        let game = self.read().games.into_iter().find(|game| {
            game.room == target.room && target.base.as_ref().is_none_or(|base| is_there(game, base))
        })?;
        Some(game.player)
    }

    pub fn last_to_play(&self) -> Option<Profile> {
        Some(self.read().games.into_iter().rfind(|game| !game.finished)?.player)
    }

    /// Which of the player's `rooms` they came to last here, or else the first.
    pub fn latest_of(&self, player: &Profile, rooms: &[RoomId]) -> Option<RoomId> {
        let mut games = self.read().games.into_iter();
        let latest = games.rfind(|game| game.player == *player && rooms.contains(&game.room));
        latest.map(|game| game.room).or(rooms.first().copied())
    }

    pub fn has_games(&self, player: &Profile) -> bool {
        self.read().games.iter().any(|game| game.player == *player)
    }

    /// Everyone who has played, the one with the newest game first.
    pub fn players(&self) -> Vec<Profile> {
        let Contents { players, games, .. } = self.read();
        let mut players: Vec<_> = players.into_iter().map(|it| it.player).collect();
        players.sort_by_key(|player| Reverse(games.iter().rposition(|it| it.player == *player)));
        players
    }

    pub fn notes(&self, player: &Profile, room: RoomId) -> Option<Notes> {
        let Contents { games, watched, .. } = self.read();
        Some(games.into_iter().chain(watched).find(|it| it.is(player, room))?.notes)
    }

    pub fn unsent(&self) -> Vec<Unsent> {
        self.read().unsent
    }

    /// The one that goes furthest first.
    pub fn unsent_in(&self, player: &Profile, room: RoomId) -> Vec<Unsent> {
        let mut unsent = self.unsent();
        unsent.retain(|it| it.room == room && it.player == *player);
        unsent.sort_by_key(|it| Reverse(it.end()));
        unsent
    }

    pub fn is_quiet(&self) -> bool {
        self.read().quiet
    }

    pub fn is_muted(&self) -> bool {
        self.read().muted
    }

    /// Takes no lock, since the file is only ever replaced whole.
    fn read(&self) -> Contents {
        let edits = self.backlog().edits.clone();
        let mut contents = file::read(&self.path).ok().flatten().unwrap_or_default();
        edits.into_iter().for_each(|edit| contents.apply(edit));
        contents
    }

    async fn write(self) {
        let _writing = self.writing.lock().await;
        let edits = self.backlog().edits.clone();
        if edits.is_empty() {
            return;
        }
        let (path, batch) = (self.path.clone(), edits.clone());
        match spawn_blocking(move || file::write(&path, batch)).await {
            Ok(Ok(aside)) => {
                let mut backlog = self.backlog();
                backlog.edits.retain(|edit| !edits.contains(edit));
                backlog.is_failing = false;
                if let Some(aside) = aside {
                    backlog.mishap = Some(("unsaved.empty", aside.display().to_string()));
                }
            }
            Ok(Err(cause)) => self.fail(&cause.to_string()),
            Err(cause) => self.fail(&cause.to_string()),
        }
    }

    fn fail(&self, cause: &str) {
        let mut backlog = self.backlog();
        if !std::mem::replace(&mut backlog.is_failing, true) {
            backlog.mishap = Some(("unsaved", format!("{}: {cause}", self.path.display())));
        }
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
