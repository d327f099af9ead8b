//! What a room's task can be asked.

use std::sync::Arc;

use tokio::sync::oneshot;

use super::fair::Payer;
use super::outbox::{Intent, Outbox};
use crate::game::duel::{Reminder, View};
use crate::game::race::RaceView;
use crate::game::{Player, PlayerId};
use crate::protocol::{Error, Message, Request};

pub type Reply<T> = oneshot::Sender<Result<T, Error>>;

/// Who is at the other end of a connection.
#[derive(Clone)]
pub struct Caller {
    pub player: Player,
    pub payer: Payer,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quit {
    Dismiss,
    Forget,
}

/// A room as one reader sees it.
pub enum Sight {
    Duel(Box<View>),
    Race(Box<RaceView>),
}

/// Solver work that gives the answer to a `hint`.
pub type HintWork = Box<dyn FnOnce() -> Result<Message, Error> + Send>;

/// A connection waits for each reply, so a mailbox holds at most one request from each.
pub enum Mail {
    Follow {
        outbox: Arc<Outbox>,
        caller: Caller,
        intent: Intent,
        reply: Reply<()>,
    },
    Unfollow(Arc<Outbox>),
    /// A follower's request about the game.
    Request {
        outbox: Arc<Outbox>,
        request: Request,
        reply: Reply<()>,
    },
    Hint {
        outbox: Arc<Outbox>,
        reply: Reply<HintWork>,
    },
    Look {
        reader: Option<PlayerId>,
        reply: Reply<Sight>,
    },
    /// Who sits in a seat or lane.
    Occupant {
        place: usize,
        reply: Reply<Option<PlayerId>>,
    },
    /// From a player who need not follow the room.
    Quit {
        player: PlayerId,
        how: Quit,
        reply: Reply<()>,
    },
    /// A duel's reminder for the present turn, and whether its player has the game in sight.
    Reminder(Reply<Option<(Reminder, bool)>>),
    /// A follower's page has been hidden or shown.
    Recount,
    /// Do whatever is overdue.
    Wake(Reply<()>),
    /// What the database has, according to the relay.
    Head {
        seq: u32,
        elsewhere: Option<u64>,
    },
    #[cfg(test)]
    Panic,
}

impl Mail {
    pub fn refuse(self, error: Error) {
        match self {
            Self::Follow { reply, .. }
            | Self::Request { reply, .. }
            | Self::Quit { reply, .. }
            | Self::Wake(reply) => {
                drop(reply.send(Err(error)));
            }
            Self::Hint { reply, .. } => drop(reply.send(Err(error))),
            Self::Look { reply, .. } => drop(reply.send(Err(error))),
            Self::Occupant { reply, .. } => drop(reply.send(Err(error))),
            Self::Reminder(reply) => drop(reply.send(Err(error))),
            _ => {}
        }
    }
}
