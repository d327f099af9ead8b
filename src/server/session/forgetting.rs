//! Erasing a player from every game that names them.

use std::sync::Arc;

use futures_util::future::join_all;

use crate::engine::{Answer, ConnectionId, Input, Payer, Question};
use crate::protocol::{Error, ErrorCode};
use crate::rooms::{PlayerId, RoomId};
use crate::server::driver::Driver;

const LOOKED_UP_AT_ONCE: u32 = 1024;
const ERASED_AT_ONCE: usize = 32;

/// Each room is done whole or not at all, so after a failure this can simply be run again. Nobody is
/// charged, since no limit may keep a player from being forgotten.
pub async fn forget(
    driver: &Arc<Driver>,
    player: PlayerId,
    asker: Option<ConnectionId>,
) -> Result<(), Error> {
    driver.tell(Input::Forgetting(player));
    let erase = |room| driver.ask_room(room, Payer::default(), Question::Forget(player));
    let mut after = None;
    loop {
        let rooms = driver.store.lists().rooms_naming(player, after, LOOKED_UP_AT_ONCE).await?;
        let Some(&last) = rooms.last() else { break };
        for some in rooms.chunks(ERASED_AT_ONCE) {
            // A room that is gone or damaged shows nobody's name.
            let is_passing = |it: &Error| it.code == ErrorCode::Unavailable && !it.is_unreadable();
            let erasures: Vec<_> = some.iter().copied().map(erase).collect();
            let mut errors = join_all(erasures).await.into_iter().filter_map(Result::err);
            errors.find(is_passing).map_or(Ok(()), Err)?;
        }
        after = Some(last);
    }
    driver.store.forget(player).await?;
    driver.tell(Input::Forgotten { player, asker });
    Ok(())
}

/// For the server's host: forgets whoever has a seat or lane.
pub async fn forget_occupant(
    driver: &Arc<Driver>,
    room: RoomId,
    place: usize,
) -> Result<(), Error> {
    match driver.ask_room(room, Payer::default(), Question::Occupant(place)).await? {
        Answer::Occupant(Some(player)) => forget(driver, player, None).await,
        _ => Err(Error::new(
            ErrorCode::NotSeated,
            format!("no person sits at {place} in {room}, or they are forgotten already"),
        )),
    }
}
