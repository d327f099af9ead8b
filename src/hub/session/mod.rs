//! One connection's dealings with the hub.

mod calls;
mod duel;
mod lists;
mod race;
mod record;

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::oneshot;

use super::identity::check_name;
use super::mail::{Caller, Mail, Sight};
use super::outbox::{Delivery, Intent, Outbox, Place};
use super::{Hub, queue};
use crate::game::{Game, Level, RoomId};
use crate::protocol::{Error, ErrorCode, Message, Rename, Request};
use crate::store::{StoreError, Wish};

/// Dropping it leaves the room or the queue.
pub struct Session {
    hub: Arc<Hub>,
    pub caller: Caller,
    outbox: Arc<Outbox>,
    place: Place,
    /// It has queued, and no `leave` has made sure since that other nodes know it has gone.
    may_have_ticket: bool,
}

impl Session {
    pub fn new(hub: Arc<Hub>, caller: Caller) -> Self {
        let outbox = Arc::new(Outbox::new(hub.settings.outbox_messages));
        Self { hub, caller, outbox, place: Place::Nowhere, may_have_ticket: false }
    }

    /// Waits for the next thing that the connection is to do. Cancelling this loses nothing.
    pub fn delivery(&self) -> impl Future<Output = Delivery> {
        self.outbox.take(self.place)
    }

    /// Queues a message behind those that are waiting.
    pub fn say(&self, message: &Message) {
        self.outbox.push(None, message.into());
    }

    /// Carries a request out. By the time this returns, its answers are among the deliveries, but for
    /// those that wait for the solver.
    pub async fn handle(&mut self, request: Request) -> Result<(), Error> {
        let room = |typed: &str| typed.parse().map_err(Error::from);
        match request {
            Request::Create(create) => Box::pin(self.create(create)).await?,
            Request::Join(join) => self.enter(room(&join.room)?, Intent::Join).await?,
            Request::Watch(watch) => {
                let intent = if watch.own_seat { Intent::Resume } else { Intent::Watch };
                self.enter(room(&watch.room)?, intent).await?;
            }
            Request::Queue(queue) => self.queue(queue)?,
            Request::Leave => self.leave().await?,
            Request::Hint => Box::pin(self.hint(None)).await?,
            Request::History(page) => Box::pin(self.history(page)).await?,
            Request::Dismiss(dismiss) => Box::pin(self.dismiss(room(&dismiss.room)?)).await?,
            Request::Record(query) => Box::pin(self.record(&query, None)).await?,
            Request::Challenge(it) => Box::pin(self.challenge(room(&it.room)?)).await?,
            Request::Forget => Box::pin(self.forget()).await?,
            Request::CreateRace(create) => Box::pin(self.create_race(create)).await?,
            Request::QueueRace(queue) => self.queue_race(queue)?,
            Request::Daily(daily) => Box::pin(self.daily(daily)).await?,
            Request::Play(play) => self.play(play).await?,
            Request::Visibility(page) => self.set_hidden(page.hidden),
            Request::Ping => self.say(&Message::Pong),
            Request::Hello(_) => return Err(Error::new(ErrorCode::NotAllowed, "hello was said")),
            Request::Rename(rename) => Box::pin(self.rename(&rename.name)).await?,
            request => self.tell_room(request).await?,
        }
        Ok(())
    }

    /// Whether the player has a seat in the room with this code, as typed.
    pub async fn sits_in(&self, room: &str) -> bool {
        let Ok(room) = room.parse() else { return false };
        self.hub.look(room, Some(self.caller.player.id)).await.is_ok_and(|sight| match sight {
            Sight::Duel(view) => view.you.is_some(),
            Sight::Race(view) => view.you.is_some() || view.host,
        })
    }

    pub async fn enter(&mut self, room: RoomId, intent: Intent) -> Result<(), Error> {
        self.follow(room, intent, None).await
    }

    /// The old place is left only once the new one is had, so that an error changes nothing.
    async fn follow(
        &mut self,
        room: RoomId,
        intent: Intent,
        game: Option<Game>,
    ) -> Result<(), Error> {
        let (outbox, caller) = (self.outbox.clone(), self.caller.clone());
        self.hub.ask(room, game, |reply| Mail::Follow { outbox, caller, intent, reply }).await?;
        self.move_to(Place::Room(room));
        Ok(())
    }

    fn move_to(&mut self, place: Place) {
        let outbox = self.outbox.clone();
        match std::mem::replace(&mut self.place, place) {
            same if same == place => {}
            Place::Room(room) => self.hub.rooms.tell(room, Mail::Unfollow(outbox)),
            Place::Queue => self.hub.queue.push(queue::Mail::Withdraw(outbox)),
            Place::Nowhere => {}
        }
    }

    /// `answer` is given the milliseconds until a bot steps in.
    fn wait_for(
        &mut self,
        wish: Wish,
        (bot_after_seconds, level): (Option<f64>, Option<Level>),
        answer: impl FnOnce(Option<u64>) -> Message,
    ) -> Result<(), Error> {
        let bot_after = (bot_after_seconds.map(Duration::try_from_secs_f64).transpose())
            .map_err(|_| Error::new(ErrorCode::BadMessage, "bot_after_seconds is out of range"))?
            .map(|wait| wait.min(Duration::from_hours(24)));
        if !self.hub.store.is_ready() {
            return Err(StoreError::Unavailable.into());
        }
        self.move_to(Place::Queue);
        self.may_have_ticket = true;
        self.say(&answer(bot_after.map(|wait| wait.as_millis() as u64)));
        let bot = bot_after.map(|wait| (wait, level.unwrap_or_default()));
        let (outbox, player) = (self.outbox.clone(), self.caller.player.clone());
        self.hub.queue.push(queue::Mail::Enter { outbox, player, wish, bot });
        Ok(())
    }

    async fn leave(&mut self) -> Result<(), Error> {
        self.move_to(Place::Nowhere);
        if self.may_have_ticket {
            let (reply, withdrawn) = oneshot::channel();
            self.hub.queue.push(queue::Mail::Confirm(reply));
            withdrawn.await.map_err(|_| StoreError::Unavailable)??;
            self.may_have_ticket = false;
        }
        Ok(())
    }

    fn room(&self) -> Result<RoomId, Error> {
        if let Place::Room(room) = self.place { Ok(room) } else { Err(Error::not_in_room()) }
    }

    async fn tell_room(&self, request: Request) -> Result<(), Error> {
        let outbox = self.outbox.clone();
        self.hub.ask(self.room()?, None, |reply| Mail::Request { outbox, request, reply }).await
    }

    async fn rename(&mut self, name: &str) -> Result<(), Error> {
        let name = check_name(name)?;
        self.tell_room(Request::Rename(Rename { name: name.to_string() })).await?;
        self.caller.player.name = name;
        Ok(())
    }

    /// Counts a hint, and leaves the solver to answer it, so that later requests need not wait.
    /// `id` is the request's.
    pub async fn hint(&self, id: Option<Value>) -> Result<(), Error> {
        // Admitted first, so that a hint is not counted and then refused.
        self.hub.pool.admit(self.caller.payer)?;
        let (outbox, place) = (self.outbox.clone(), self.place);
        let mail = |reply| Mail::Hint { outbox: outbox.clone(), reply };
        let work = self.hub.ask(self.room()?, None, mail).await?;
        let solved = self.hub.pool.analyse(self.caller.payer, work);
        self.hub.spawn(async move {
            let answer = solved.await.flatten();
            let answer = answer.unwrap_or_else(|error| Message::Error(Error { id, ..error }));
            outbox.push(Some(place), (&answer).into());
        });
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.hub.herald.stop_listening(self.caller.player.id, &self.outbox);
        self.report_heed();
        self.move_to(Place::Nowhere);
    }
}
