//! One task per live room. It loads its log on demand, and ends when nobody needs it.

mod chores;
mod ledger;
mod requests;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep};

use super::Hub;
use super::audience::{Audience, Follower};
use super::directory::Listed;
use super::outbox::Outbox;
use crate::game::{Command, Game, Phase, Player, PlayerId, Scene, View};
use crate::protocol::Error;
use crate::rules::Code;

pub type Reply<T> = oneshot::Sender<Result<T, Error>>;

/// A connection waits for each reply, so a mailbox holds at most one request from each.
pub enum Mail {
    /// With a `player` it takes a seat; without, it watches.
    Follow {
        outbox: Arc<Outbox>,
        player: Option<Player>,
        reply: Reply<()>,
    },
    Unfollow(Arc<Outbox>),
    Command {
        outbox: Arc<Outbox>,
        command: Command,
        reply: Reply<()>,
    },
    Look {
        reader: Option<PlayerId>,
        reply: Reply<View>,
    },
    /// What the database has, according to the relay.
    Head {
        seq: u32,
        elsewhere: Option<[bool; 2]>,
    },
    #[cfg(test)]
    Panic,
}

struct Room {
    listed: Listed,
    game: Game,
    audience: Audience,
    /// The log may have entries that `game` lacks.
    stale: bool,
    /// Followers have not yet been shown the latest change.
    unshown: bool,
    /// A bot whose turn it is need not wait for its deadline: no other node is thinking for it.
    may_think: bool,
    thinking: Option<oneshot::Receiver<(Code, u32)>>,
    /// After a chore has failed: when to try again.
    retry_at: Option<Instant>,
    /// Until then the room stays without followers, so that a reload resets no grace period.
    linger_until: Instant,
}

pub async fn run(listed: Listed, game: Option<Box<Game>>) {
    // The large futures are boxed, so that a room which only waits is small.
    let Some(mut room) = Box::pin(Room::open(listed, game)).await else { return };
    // Putting one timer off is much cheaper than setting a new one for each guess.
    let mut timer = pin!(sleep(Duration::ZERO));
    loop {
        let alarm = room.next_alarm().map(|at| timer.as_mut().reset(at));
        tokio::select! {
            biased;
            Some(thought) = OptionFuture::from(room.thinking.as_mut()) => {
                Box::pin(room.play_bot(thought.ok())).await;
            }
            mail = room.listed.mailbox.take() => Box::pin(room.handle(mail)).await,
            () = &mut timer, if alarm.is_some() => {}
        }
        Box::pin(room.do_chores()).await;
        room.show();
        if room.is_idle() && room.listed.try_leave() {
            if room.game.due().is_some() {
                room.hub().unminded.notify_one();
            }
            return;
        }
    }
}

impl Room {
    /// A failed load is an error for whoever asked, never an empty room.
    async fn open(listed: Listed, game: Option<Box<Game>>) -> Option<Box<Self>> {
        let hub = &listed.hub;
        let loaded = match game {
            Some(game) => Ok((*game, [false; 2])),
            None => hub.load(listed.room).await,
        };
        let (game, elsewhere) = match loaded {
            Ok(loaded) => loaded,
            Err(error) => loop {
                match listed.mailbox.try_take() {
                    Some(mail) => mail.refuse(error.clone()),
                    None if listed.try_leave() => return None,
                    None => {}
                }
            },
        };
        Some(Box::new(Self {
            audience: Audience::new(listed.room, elsewhere, hub.store.now() + hub.settings.grace),
            listed,
            game,
            stale: false,
            unshown: false,
            may_think: true,
            thinking: None,
            retry_at: None,
            linger_until: Instant::now(),
        }))
    }

    fn hub(&self) -> &Hub {
        &self.listed.hub
    }

    fn scene(&self) -> Scene {
        Scene { now: self.hub().store.now(), presence: self.audience.presence }
    }

    /// Takes the roll, and shows everyone the room if anything has changed. Says whether it did.
    fn show(&mut self) -> bool {
        let hub = &self.listed.hub;
        let here = self.audience.here(&self.game);
        if let Some(cluster) = hub.store.cluster() {
            cluster.set_present(self.listed.room, here);
        }
        let moved = self.audience.take_roll(here, hub.store.now() + hub.settings.grace);
        let changed = std::mem::take(&mut self.unshown) || moved;
        if changed {
            let scene = self.scene();
            self.audience.followers().iter().for_each(|each| each.show(&self.game, &scene));
        }
        changed
    }

    fn linger(&mut self) {
        let is_over = self.game.phase() == Phase::Finished;
        let stay = if is_over { Duration::ZERO } else { self.hub().settings.grace };
        self.linger_until = Instant::now() + stay;
    }

    fn is_idle(&self) -> bool {
        self.audience.followers().is_empty()
            && self.thinking.is_none()
            && self.linger_until <= Instant::now()
    }

    fn follower(&self, outbox: &Arc<Outbox>) -> Result<&Follower, Error> {
        self.audience.find(outbox).ok_or_else(Error::not_in_room)
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        if let Some(cluster) = self.hub().store.cluster().filter(|_| !self.is_idle()) {
            cluster.set_present(self.listed.room, [false; 2]);
        }
    }
}

impl Mail {
    fn refuse(self, error: Error) {
        match self {
            Self::Follow { reply, .. } | Self::Command { reply, .. } => {
                drop(reply.send(Err(error)))
            }
            Self::Look { reply, .. } => drop(reply.send(Err(error))),
            _ => {}
        }
    }
}
