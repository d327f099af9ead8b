//! What a race's room does with its mail.

use std::sync::Arc;

use super::moves::Asking;
use super::{RaceRoom, reader};
use crate::game::PlayerId;
use crate::game::race::{Command, Reader};
use crate::hub::audience::Follower;
use crate::hub::mail::{Caller, HintWork, Mail, Quit, Sight};
use crate::hub::outbox::{Delivery, Intent, Outbox};
use crate::hub::room::ledger::{Effect, refresh, transact};
use crate::protocol::{Error, ErrorCode, Message, RaceHint, Request};

impl RaceRoom {
    pub(super) async fn answer(&mut self, mail: Mail) {
        match mail {
            Mail::Follow { outbox, caller, intent, reply } => {
                let followed = self.follow(outbox.clone(), &caller, intent).await;
                // A connection that was cut off while it waited will never unfollow.
                if reply.send(followed).is_err() {
                    self.stage.audience.remove(&outbox);
                }
            }
            Mail::Request { outbox, request: Request::Play(play), reply } => {
                self.play(Asking { outbox, play, reply }).await;
            }
            Mail::Request { outbox, request, reply } => {
                let _ = reply.send(self.request(&outbox, request).await);
            }
            Mail::Hint { outbox, reply } => drop(reply.send(self.hint(&outbox).await)),
            Mail::Look { reader, reply } => drop(reply.send(self.look(reader).await)),
            Mail::Quit { player, how, reply } => {
                let command = if how == Quit::Forget { Command::Forget } else { Command::Dismiss };
                let by = Reader { player: Some(player), plays: true };
                let _ = reply.send(self.decide(by, &command).await.map(drop));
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
        refresh(self).await?;
        let id = caller.player.id;
        let has_lane = self.race.lane_of(id).is_some();
        // Whoever comes by the link of an earlier round is sent on to the next.
        let next_round = self.race.rematch_room().filter(|_| intent == Intent::Join && !has_lane);
        let plays =
            intent == Intent::Join && next_round.is_none() || intent == Intent::Resume && has_lane;
        self.stage.check_space(&outbox, plays.then_some(id))?;
        if plays {
            transact(self, |room| room.race.join(&caller.player, &room.scene())).await?;
            self.stage.payer = caller.payer;
        }
        self.deal_at_once().await?;
        self.stage.audience.add(Follower { outbox: outbox.clone(), id, plays });
        self.show_at_least(&outbox)?;
        if let Some(room) = next_round {
            let audience = &self.stage.audience;
            audience.tell(audience.find(&outbox)?, Delivery::Enter(room, Intent::Join));
        }
        Ok(())
    }

    async fn request(&mut self, outbox: &Arc<Outbox>, request: Request) -> Result<(), Error> {
        let command = match request {
            Request::Start => Command::Start,
            Request::Finish => Command::Finish,
            Request::Lock(lock) => Command::Lock(lock.locked.unwrap_or(true)),
            Request::AddBot(bot) => Command::AddBot(bot.level.unwrap_or_default()),
            Request::Remove(remove) => Command::Remove(remove.lane as usize),
            Request::Rematch => Command::Rematch,
            Request::Resign => Command::Resign,
            Request::Rename(rename) => Command::Rename(rename.name.into()),
            _ => return Err(Error::new(ErrorCode::NotAllowed, "a race takes no such request")),
        };
        // Who is waited for in the next round rests on presence, which no write checks.
        let is_rematch = matches!(command, Command::Rematch);
        self.stage.stale |= is_rematch && self.stage.hub().store.cluster().is_some();
        let effect = self.decide(reader(self.stage.audience.find(outbox)?), &command).await?;
        if !(is_rematch && effect == Effect::Stored) {
            self.show_at_least(outbox)?;
        }
        if is_rematch && effect == Effect::Unchanged {
            self.send_on(self.stage.audience.find(outbox)?);
        }
        Ok(())
    }

    async fn decide(&mut self, by: Reader, command: &Command) -> Result<Effect, Error> {
        transact(self, |room| {
            room.stage.hub().with_rng(|rng| room.race.decide(by, command, &room.scene(), rng))
        })
        .await
    }

    async fn hint(&mut self, outbox: &Arc<Outbox>) -> Result<HintWork, Error> {
        let by = reader(self.stage.audience.find(outbox)?);
        self.decide(by, &Command::Hint).await?;
        let (room, think) = (self.race.room(), self.race.hint(by));
        Ok(Box::new(move || {
            let hint = think().map(|(moves, r#move, why)| RaceHint { room, moves, r#move, why });
            let none = || Error::new(ErrorCode::NotAllowed, "the solver has no move to suggest");
            hint.map(Message::RaceHint).ok_or_else(none)
        }))
    }

    async fn look(&mut self, player: Option<PlayerId>) -> Result<Sight, Error> {
        refresh(self).await?;
        self.show_changes();
        Ok(Sight::Race(Box::new(self.race.view(Reader { player, plays: true }, &self.scene()))))
    }
}
