//! All the moves that are waiting go into one entry, so that a room is not held to a commit a move.

use std::sync::Arc;

use super::{RaceRoom, reader};
use crate::game::Refusal;
use crate::game::race::Reader;
use crate::hub::mail::{Mail, Reply};
use crate::hub::outbox::Outbox;
use crate::hub::room::ledger::transact;
use crate::protocol::{Play, Request};

pub struct Asking {
    pub outbox: Arc<Outbox>,
    pub play: Play,
    pub reply: Reply<()>,
}

impl RaceRoom {
    pub(super) async fn play(&mut self, first: Asking) {
        let batch = self.gather(first);
        // For each: whether its moves are new, or why they are refused.
        let mut verdicts: Vec<Result<bool, Refusal>> = Vec::new();
        let stored = transact(self, |room| {
            let mut plays = Vec::new();
            let mut check = |(by, Asking { play, .. }): &(Reader, Asking)| {
                let new =
                    room.race.check_play(*by, play.from as usize, &play.moves, play.offline_ms)?;
                Ok(new.map(|new| plays.push(new)).is_some())
            };
            verdicts = batch.iter().map(&mut check).collect();
            Ok(room.race.record(plays, room.scene().now))
        })
        .await;
        let mut verdicts = verdicts.into_iter();
        for (_, Asking { outbox, reply, .. }) in batch {
            let is_new = stored.clone().and_then(|_| Ok(verdicts.next().unwrap_or(Ok(false))?));
            if let (Ok(false), Ok(follower)) = (&is_new, self.stage.audience.find(&outbox)) {
                self.confirm(follower);
            }
            let _ = reply.send(is_new.map(drop));
        }
    }

    /// `first`, and the plays right behind it for as long as each is of another player.
    fn gather(&self, first: Asking) -> Vec<(Reader, Asking)> {
        let by = |outbox: &_| self.stage.audience.find(outbox).map(reader).unwrap_or_default();
        let mut batch = vec![(by(&first.outbox), first)];
        while let Some(Mail::Request { outbox, request: Request::Play(play), reply }) =
            self.stage.listed.mailbox.take_if(|mail| match mail {
                Mail::Request { outbox, request: Request::Play(_), .. } => {
                    let player = by(outbox).player;
                    batch.iter().all(|(other, _)| other.player != player)
                }
                _ => false,
            })
        {
            batch.push((by(&outbox), Asking { outbox, play, reply }));
        }
        batch
    }
}
