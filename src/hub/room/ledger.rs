//! Keeps a room's game equal to its log: store first, tell second.

use super::Room;
use crate::game::{Change, Decision, Game, Phase, Refusal, RoomId, Scene};
use crate::hub::Hub;
use crate::protocol::Error;
use crate::store::StoreError;

/// How often a decision is made again after losing to another node's.
const TRIES: usize = 8;

impl Hub {
    /// A game from the store, and which of its seats are online on other nodes.
    pub(in crate::hub) async fn load(&self, room: RoomId) -> Result<(Game, [bool; 2]), Error> {
        let log = self.store.load(room, 0).await.map_err(|cause| report(room, cause))?;
        let log = log.ok_or_else(Error::no_such_room)?;
        let game = Game::replay(room, &log.entries).map_err(|cause| report(room, cause.into()))?;
        Ok((game, log.elsewhere))
    }
}

fn report(room: RoomId, cause: StoreError) -> Error {
    if matches!(cause, StoreError::Unreadable(_)) {
        tracing::error!(%room, %cause, "a room cannot be read");
    }
    cause.into()
}

impl Room {
    /// Decides on the game as it now stands, and stores what that changes. Returns the decision
    /// instead if it changes nothing.
    pub(super) async fn transact(
        &mut self,
        decide: impl Fn(&Hub, &Game, &Scene) -> Result<Decision, Refusal>,
    ) -> Result<Option<Decision>, Error> {
        // Only a write finds out by itself that this node lags behind another.
        let mut is_checked = self.hub().store.cluster().is_none();
        for _ in 0..TRIES {
            if self.stale {
                Box::pin(self.catch_up()).await?;
                is_checked = true;
            }
            let scene = self.scene();
            if let Some(expiry) = self.game.expire(scene.now) {
                self.commit(Box::new(expiry)).await?;
                continue;
            }
            match decide(self.hub(), &self.game, &scene) {
                Ok(Decision::Change(change)) => {
                    if self.commit(change).await? {
                        return Ok(None);
                    }
                }
                _ if !is_checked => self.stale = true,
                decision => return Ok(Some(decision?)),
            }
        }
        Err(StoreError::Conflict.into())
    }

    /// Says whether the change was stored. After any failure the log has the last word.
    async fn commit(&mut self, change: Box<Change>) -> Result<bool, Error> {
        let outcome = self.hub().store.append(&change, Vec::new()).await;
        self.stale = outcome.is_err();
        match outcome {
            Ok(()) => {
                if change.after.latest_move(change.entry.at).is_some() {
                    self.hub().meters.guesses.inc();
                }
                self.may_think = true;
                self.advance(change.after);
                Ok(true)
            }
            Err(StoreError::Conflict) => Ok(false),
            Err(cause) => Err(cause.into()),
        }
    }

    async fn catch_up(&mut self) -> Result<(), Error> {
        let room = self.listed.room;
        let lost = match self.hub().store.load(room, self.game.seq()).await {
            Ok(Some(log)) => {
                self.audience.elsewhere = log.elsewhere;
                let applied = log.entries.iter().try_for_each(|entry| {
                    let mut after = self.game.clone();
                    after.apply(entry)?;
                    self.may_think = false;
                    self.advance(after);
                    Ok(())
                });
                self.stale = applied.is_err();
                self.show();
                match applied {
                    Ok(()) => return Ok(()),
                    Err(cause) => report(room, cause),
                }
            }
            Ok(None) => Error::no_such_room(),
            Err(StoreError::Unavailable) => return Err(StoreError::Unavailable.into()),
            Err(cause) => report(room, cause),
        };
        self.audience.dismiss();
        Err(lost)
    }

    /// Moves on by one stored entry, and tells those who follow.
    fn advance(&mut self, after: Game) {
        let now = self.hub().store.now();
        let played = after.latest_move(now);
        if played.is_some() && self.unshown {
            self.show();
        }
        let before = std::mem::replace(&mut self.game, after);
        self.unshown = played.is_none() || self.game.phase() == Phase::Finished;
        if let Some(played) = played {
            self.audience.announce(played);
        } else if before.phase() == Phase::Waiting && self.game.phase() != Phase::Waiting {
            // A host who went off to send the link gets the whole grace period from now.
            self.audience.renew_grace(now + self.hub().settings.grace);
        } else if before.rematch_room() != self.game.rematch_room() {
            self.show();
            self.audience.followers().iter().for_each(|follower| follower.send_on(&self.game));
        }
    }
}
