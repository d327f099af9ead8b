//! What a room does with its mail.

use std::sync::Arc;

use super::{Mail, Room};
use crate::game::{Command, Decision, Player, PlayerId, View};
use crate::hub::audience::Follower;
use crate::hub::outbox::Outbox;
use crate::protocol::{Error, ErrorCode};

impl Room {
    pub(super) async fn handle(&mut self, mail: Mail) {
        match mail {
            Mail::Follow { outbox, player, reply } => {
                let followed = self.follow(outbox.clone(), player).await;
                // A connection that was cut off while it waited will never unfollow.
                if reply.send(followed).is_err() {
                    self.audience.remove(&outbox);
                }
            }
            Mail::Unfollow(outbox) => {
                self.audience.remove(&outbox);
                self.linger();
            }
            Mail::Command { outbox, command, reply } => {
                let done = self.command(&outbox, &command).await;
                self.show();
                let _ = reply.send(done);
            }
            Mail::Look { reader, reply } => drop(reply.send(self.look(reader).await)),
            Mail::Head { seq, elsewhere } => {
                self.stale |= seq > self.game.seq();
                self.audience.elsewhere = elsewhere.unwrap_or(self.audience.elsewhere);
            }
            #[cfg(test)]
            Mail::Panic => panic!("a test asked this room to fail"),
        }
    }

    async fn follow(&mut self, outbox: Arc<Outbox>, player: Option<Player>) -> Result<(), Error> {
        if let Some(player) = &player {
            self.transact(|_, game, scene| game.join(player, scene.now)).await?;
        } else {
            self.refresh().await?;
            let others = self.audience.followers().iter().filter(|follower| {
                follower.player.is_none() && !Arc::ptr_eq(&follower.outbox, &outbox)
            });
            if others.count() >= self.hub().settings.watchers_per_room {
                return Err(Error::new(ErrorCode::RateLimited, "this room has too many watchers"));
            }
        }
        self.audience.add(Follower { outbox: outbox.clone(), player: player.map(|it| it.id) });
        if !self.show() {
            self.follower(&outbox)?.show(&self.game, &self.scene());
        }
        Ok(())
    }

    async fn command(&mut self, outbox: &Arc<Outbox>, command: &Command) -> Result<(), Error> {
        let player = self.follower(outbox)?.player;
        // These two rest on presence, which no write checks.
        let needs_presence = matches!(command, Command::Claim | Command::AddBot(_));
        self.stale |= needs_presence && self.hub().store.cluster().is_some();
        let unchanged = self
            .transact(|hub, game, scene| {
                hub.with_rng(|rng| game.decide(player, command, scene, rng))
            })
            .await?;
        let follower = self.follower(outbox)?;
        match (unchanged, command) {
            (Some(Decision::Repeat(played)), _) => follower.repeat(self.game.room(), played),
            (None, _) | (_, Command::Hint) => {}
            (Some(_), _) => {
                follower.show(&self.game, &self.scene());
                follower.send_on(&self.game);
            }
        }
        Ok(())
    }

    async fn look(&mut self, reader: Option<PlayerId>) -> Result<View, Error> {
        self.refresh().await?;
        self.show();
        Ok(self.game.view(reader.and_then(|player| self.game.seat_of(player)), &self.scene()))
    }

    /// Catches up with other nodes, and ends a wait that is overdue.
    async fn refresh(&mut self) -> Result<(), Error> {
        self.transact(|_, _, _| Ok(Decision::Unchanged)).await.map(drop)
    }
}
