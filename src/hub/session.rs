//! One connection's dealings with the hub.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;

use super::outbox::{Delivery, Outbox, Place};
use super::{Hub, queue, room};
use crate::game::{Command, Game, Kind, Occupant, Player, RoomId, Seat, Setup};
use crate::protocol::{
    Create, Error, ErrorCode, First, Hint, Message, Opponent, Queue, Queued, Request,
};
use crate::solver::Strategy;
use crate::store::{StoreError, unix_seconds};

const TURN_SECONDS: std::ops::RangeInclusive<u32> = 5..=7 * 24 * 3600;

/// Dropping it leaves the room or the queue.
pub struct Session {
    hub: Arc<Hub>,
    pub player: Player,
    outbox: Arc<Outbox>,
    place: Place,
}

impl Session {
    pub fn new(hub: Arc<Hub>, player: Player) -> Self {
        let outbox = Arc::new(Outbox::new(hub.settings.outbox_messages));
        Self { hub, player, outbox, place: Place::Nowhere }
    }

    /// Waits for the next thing that the connection is to do. Cancelling this loses nothing.
    pub fn delivery(&self) -> impl Future<Output = Delivery> {
        self.outbox.take(self.place)
    }

    /// Queues a message behind those that are waiting.
    pub fn say(&self, message: &Message) {
        self.outbox.push(None, message.into());
    }

    /// Carries a request out. Its answers are among the deliveries by the time this returns.
    pub async fn handle(&mut self, request: Request) -> Result<(), Error> {
        let room = |typed: &str| typed.parse().map_err(Error::from);
        match request {
            Request::Guess(guess) => {
                self.command(Command::Guess { code: guess.code, turn: guess.turn }).await?;
            }
            Request::Secret(secret) => self.command(Command::Secret(secret.code)).await?,
            Request::AddBot(bot) => {
                self.command(Command::AddBot(bot.level.unwrap_or_default())).await?;
            }
            Request::Claim => self.command(Command::Claim).await?,
            Request::Resign => self.command(Command::Resign).await?,
            Request::Rematch => self.command(Command::Rematch { created: unix_seconds() }).await?,
            Request::Create(create) => Box::pin(self.create(create)).await?,
            Request::Join(join) => self.join(room(&join.room)?).await?,
            Request::Watch(watch) => self.follow(room(&watch.room)?, None, None).await?,
            Request::Queue(queue) => self.queue(queue)?,
            Request::Leave => self.leave().await,
            Request::Hint => Box::pin(self.hint()).await?,
            Request::History(page) => {
                let history = Box::pin(self.hub.history(self.player.id, page.offset)).await?;
                self.say(&Message::History(history));
            }
            Request::Ping => self.say(&Message::Pong),
            Request::Hello(_) => return Err(Error::new(ErrorCode::NotAllowed, "hello was said")),
        }
        Ok(())
    }

    /// Whether the player has a seat in the room with this code, as typed.
    pub async fn sits_in(&self, room: &str) -> bool {
        let Ok(room) = room.parse() else { return false };
        self.hub.look(room, Some(self.player.id)).await.is_ok_and(|view| view.you.is_some())
    }

    pub async fn join(&mut self, room: RoomId) -> Result<(), Error> {
        self.follow(room, Some(self.player.clone()), None).await
    }

    /// The old place is left only once the new one is had, so that an error changes nothing.
    async fn follow(
        &mut self,
        room: RoomId,
        player: Option<Player>,
        game: Option<Box<Game>>,
    ) -> Result<(), Error> {
        let outbox = self.outbox.clone();
        self.hub.ask(room, game, |reply| room::Mail::Follow { outbox, player, reply }).await?;
        self.move_to(Place::Room(room));
        Ok(())
    }

    fn move_to(&mut self, place: Place) {
        let outbox = self.outbox.clone();
        match std::mem::replace(&mut self.place, place) {
            same if same == place => {}
            Place::Room(room) => self.hub.rooms.tell(room, room::Mail::Unfollow(outbox)),
            Place::Queue => self.hub.queue.push(queue::Mail::Withdraw(outbox)),
            Place::Nowhere => {}
        }
    }

    async fn leave(&mut self) {
        let was_queued = self.place == Place::Queue;
        self.move_to(Place::Nowhere);
        if was_queued {
            let (done, withdrawn) = oneshot::channel();
            self.hub.queue.push(queue::Mail::Confirm(done));
            let _ = withdrawn.await;
        }
    }

    fn room(&self) -> Result<RoomId, Error> {
        if let Place::Room(room) = self.place { Ok(room) } else { Err(Error::not_in_room()) }
    }

    async fn command(&self, command: Command) -> Result<(), Error> {
        let outbox = self.outbox.clone();
        self.hub
            .ask(self.room()?, None, |reply| room::Mail::Command { outbox, command, reply })
            .await
    }

    async fn create(&mut self, create: Create) -> Result<(), Error> {
        let hub = &self.hub;
        let rules = hub.settings.rules.with(create.rules.unwrap_or_default())?;
        if create.turn_seconds.is_some_and(|seconds| !TURN_SECONDS.contains(&seconds)) {
            return Err(Error::new(ErrorCode::InvalidRules, "turn_seconds must be 5 to 604800"));
        }
        let (kind, guest) = match create.opponent {
            Opponent::Friend => (Kind::Friend, Occupant::Nobody),
            Opponent::Bot => (Kind::Bot, Occupant::Bot(create.level.unwrap_or_default())),
            Opponent::None => (Kind::Solo, Occupant::Puzzle),
        };
        let mut setup = hub.with_rng(|rng| Setup::new(kind, rules, unix_seconds(), rng));
        setup.equal_turns = create.equal_turns.unwrap_or(true);
        setup.turn_seconds = create.turn_seconds;
        match create.first {
            First::Random => {}
            First::Me => setup.first = Seat::Host,
            First::Opponent => setup.first = Seat::Guest,
        }
        let game = loop {
            let seats = [Occupant::Person(self.player.clone()), guest.clone()];
            let change = hub.with_rng(|rng| Game::open(setup, seats, hub.store.now(), rng));
            match hub.store.append(&change, Vec::new()).await {
                // The random code is taken.
                Err(StoreError::Conflict) => {}
                stored => break stored.map(|()| Box::new(change.after))?,
            }
        };
        self.follow(game.room(), Some(self.player.clone()), Some(game)).await
    }

    fn queue(&mut self, queue: Queue) -> Result<(), Error> {
        let rules = self.hub.settings.rules.with(queue.rules.unwrap_or_default())?;
        let bot_after = (queue.bot_after_seconds.map(Duration::try_from_secs_f64).transpose())
            .map_err(|_| Error::new(ErrorCode::BadMessage, "bot_after_seconds is out of range"))?
            .map(|wait| wait.min(Duration::from_hours(24)));
        if !self.hub.store.is_ready() {
            return Err(StoreError::Unavailable.into());
        }
        self.move_to(Place::Queue);
        let bot_after_ms = bot_after.map(|wait| wait.as_millis() as u64);
        self.say(&Message::Queued(Queued { rules, bot_after_ms }));
        let bot = bot_after.map(|wait| (wait, queue.level.unwrap_or_default()));
        let (outbox, player) = (self.outbox.clone(), self.player.clone());
        self.hub.queue.push(queue::Mail::Enter { outbox, player, rules, bot });
        Ok(())
    }

    async fn hint(&self) -> Result<(), Error> {
        // Reserved first, so that a hint is not counted and then refused.
        let solver = self.hub.pool.reserve()?;
        self.command(Command::Hint).await?;
        let view = self.hub.look(self.room()?, Some(self.player.id)).await?;
        let clues = view.you.map(|seat| view.clues(seat)).unwrap_or_default();
        // On a last chance a probe is no use, and any code that fits is as likely to win.
        let strategy = if view.last_chance() { Strategy::Random } else { Strategy::Best };
        let advice = solver.analyse(move || strategy.advise(view.rules, &clues, None)).await??;
        // The real secret fits, even if a bounded search did not come upon it.
        let (remaining, exact, guess) = (advice.remaining.max(1), advice.exact, advice.guess);
        self.say(&Message::Hint(Hint { remaining, exact, guess }));
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.move_to(Place::Nowhere);
    }
}
