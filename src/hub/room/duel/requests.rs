//! What a duel's room does with its mail.

use std::sync::Arc;

use super::DuelRoom;
use crate::bot;
use crate::game::PlayerId;
use crate::game::duel::Command;
use crate::hub::audience::Follower;
use crate::hub::mail::{Caller, HintWork, Mail, Quit, Sight};
use crate::hub::outbox::{Intent, Outbox};
use crate::hub::room::ledger::{Effect, refresh, transact};
use crate::protocol::{Error, ErrorCode, Hint, Message, Request};
use crate::store::unix_seconds;

impl DuelRoom {
    pub(super) async fn answer(&mut self, mail: Mail) {
        match mail {
            Mail::Follow { outbox, caller, intent, reply } => {
                let followed = self.follow(outbox.clone(), &caller, intent).await;
                // A connection that was cut off while it waited will never unfollow.
                if reply.send(followed).is_err() {
                    self.stage.audience.remove(&outbox);
                }
            }
            Mail::Request { outbox, request, reply } => {
                let done = self.request(&outbox, request).await;
                self.show_changes();
                let _ = reply.send(done);
            }
            Mail::Hint { outbox, reply } => {
                let work = self.hint(&outbox).await;
                self.show_changes();
                let _ = reply.send(work);
            }
            Mail::Look { reader, reply } => drop(reply.send(self.look(reader).await)),
            Mail::Reminder(reply) => drop(reply.send(self.reminder().await)),
            Mail::Quit { player, how, reply } => {
                let command = if how == Quit::Forget { Command::Forget } else { Command::Dismiss };
                let _ = reply.send(self.decide_for(Some(player), &command).await.map(drop));
            }
            _ => {}
        }
    }

    async fn follow(
        &mut self,
        outbox: Arc<Outbox>,
        caller: &Caller,
        intent: Intent,
    ) -> Result<(), Error> {
        if intent != Intent::Join {
            refresh(self).await?;
        }
        let is_seated = self.duel.seat_of(caller.player.id).is_some();
        let sits = intent == Intent::Join || intent == Intent::Resume && is_seated;
        self.stage.check_space(&outbox, sits.then_some(caller.player.id))?;
        if sits {
            transact(self, |room| room.duel.join(&caller.player, room.stage.now())).await?;
            self.stage.payer = caller.payer;
        }
        self.stage.audience.add(Follower {
            outbox: outbox.clone(),
            id: caller.player.id,
            plays: sits,
        });
        if !self.show_changes() {
            self.show_to(self.stage.audience.find(&outbox)?);
        }
        Ok(())
    }

    async fn request(&mut self, outbox: &Arc<Outbox>, request: Request) -> Result<(), Error> {
        let command = match request {
            Request::Guess(guess) => Command::Guess { code: guess.code, turn: guess.turn },
            Request::Secret(secret) => Command::Secret(secret.code),
            Request::AddBot(bot) => Command::AddBot(bot.level.unwrap_or_default()),
            Request::Claim => Command::Claim,
            Request::Resign => Command::Resign,
            Request::Rematch => Command::Rematch { created: unix_seconds() },
            Request::WithdrawRematch => Command::WithdrawRematch,
            Request::Rename(rename) => Command::Rename(rename.name.into()),
            _ => return Err(Error::new(ErrorCode::NotAllowed, "a duel takes no such request")),
        };
        // These rest on presence, which no write checks.
        let needs_presence =
            matches!(command, Command::Claim | Command::AddBot(_) | Command::Rematch { .. });
        self.stage.stale |= needs_presence && self.stage.hub().store.cluster().is_some();
        if self.decide(outbox, &command).await? == Effect::Unchanged {
            self.repeat(self.stage.audience.find(outbox)?, &command);
        }
        Ok(())
    }

    async fn decide(&mut self, outbox: &Arc<Outbox>, command: &Command) -> Result<Effect, Error> {
        self.decide_for(self.stage.audience.find(outbox)?.player(), command).await
    }

    async fn decide_for(
        &mut self,
        player: Option<PlayerId>,
        command: &Command,
    ) -> Result<Effect, Error> {
        transact(self, |room| {
            room.stage.hub().with_rng(|rng| room.duel.decide(player, command, &room.scene(), rng))
        })
        .await
    }

    /// Answers a command that was carried out before.
    fn repeat(&self, follower: &Follower, command: &Command) {
        if let (&Command::Guess { turn: Some(turn), .. }, Some(seat)) =
            (command, self.seat(follower))
            && let Some(played) = self.duel.played(seat, turn, self.stage.now())
        {
            return self.stage.audience.tell(follower, self.guessed(played));
        }
        self.show_to(follower);
        self.send_on(follower);
    }

    async fn hint(&mut self, outbox: &Arc<Outbox>) -> Result<HintWork, Error> {
        self.decide(outbox, &Command::Hint).await?;
        let view = self.duel.view(self.seat(self.stage.audience.find(outbox)?), &self.scene());
        let clues = view.you.map(|seat| view.clues(seat)).unwrap_or_default();
        Ok(Box::new(move || {
            let advice = bot::duel::advise(&view, None)?;
            // The real secret fits, even if a bounded search did not come upon it.
            let (remaining, exact, guess) = (advice.remaining.max(1), advice.exact, advice.guess);
            let (room, turn) = (Some(view.room), Some(clues.len() as u32 + 1));
            Ok(Message::Hint(Hint { remaining, exact, guess, room, turn }))
        }))
    }

    async fn look(&mut self, reader: Option<PlayerId>) -> Result<Sight, Error> {
        refresh(self).await?;
        self.show_changes();
        let seat = reader.and_then(|player| self.duel.seat_of(player));
        Ok(Sight::Duel(Box::new(self.duel.view(seat, &self.scene()))))
    }
}
