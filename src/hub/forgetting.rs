//! Erasing a player from every game that names them.

use std::sync::Arc;

use futures_util::future::join_all;

use super::mail::{Mail, Quit};
use super::{Hub, queue};
use crate::game::{PlayerId, RoomId};
use crate::protocol::{Error, ErrorCode, Message};

const LOOKED_UP_AT_ONCE: u32 = 1024;
const ERASED_AT_ONCE: usize = 32;

impl Hub {
    /// Each room is done whole or not at all, so after a failure this can simply be run again.
    pub(super) async fn forget(self: &Arc<Self>, player: PlayerId) -> Result<(), Error> {
        self.queue.push(queue::Mail::Forget(player));
        let mut after = None;
        while let rooms @ [.., last] =
            &self.store.rooms_naming(player, after, LOOKED_UP_AT_ONCE).await?[..]
        {
            for some in rooms.chunks(ERASED_AT_ONCE) {
                let erasures: Vec<_> =
                    some.iter().map(|&room| self.quit(room, player, Quit::Forget)).collect();
                // A room that is gone or damaged shows nobody's name.
                let is_passing =
                    |it: &Error| it.code == ErrorCode::Unavailable && !it.is_unreadable();
                let mut errors = join_all(erasures).await.into_iter().filter_map(Result::err);
                errors.find(is_passing).map_or(Ok(()), Err)?;
            }
            after = Some(*last);
        }
        self.store.forget(player).await?;
        self.herald.tell(player, &Message::Forgotten);
        Ok(())
    }

    /// For the server's host: forgets whoever has a seat or lane.
    pub async fn forget_occupant(
        self: &Arc<Self>,
        room: RoomId,
        place: usize,
    ) -> Result<(), Error> {
        let player = self.ask(room, None, |reply| Mail::Occupant { place, reply }).await?;
        let cause = format!("no person sits at {place} in {room}, or they are forgotten already");
        self.forget(player.ok_or(Error::new(ErrorCode::NotSeated, cause))?).await
    }

    pub(super) async fn quit(
        self: &Arc<Self>,
        room: RoomId,
        player: PlayerId,
        how: Quit,
    ) -> Result<(), Error> {
        self.ask(room, None, |reply| Mail::Quit { player, how, reply }).await
    }
}
