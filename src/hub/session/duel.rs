//! The ways into a duel: opening a room, and the queue.

use super::Session;
use crate::game::Game;
use crate::game::duel::{Duel, Kind, Occupant, Seat, Setup};
use crate::hub::outbox::Intent;
use crate::protocol::{Create, Error, ErrorCode, First, Message, Opponent, Queue, Queued};
use crate::rules::{RuleChoices, Rules};
use crate::store::{StoreError, Wish, unix_seconds};

const TURN_SECONDS: std::ops::RangeInclusive<u32> = 5..=7 * 24 * 3600;

impl Session {
    pub(super) async fn create(&mut self, create: Create) -> Result<(), Error> {
        let hub = &self.hub;
        let rules = self.rules(create.rules)?;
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
            let seats = [Occupant::Person(self.caller.player.clone()), guest.clone()];
            let change = hub.with_rng(|rng| Duel::open(setup, seats, hub.store.now(), rng));
            match hub.append((&change).into()).await {
                // The random code is taken.
                Err(StoreError::Conflict) => {}
                stored => break stored.map(|()| Box::new(change.after))?,
            }
        };
        self.follow(game.room(), Intent::Join, Some(Game::Duel(game))).await
    }

    fn rules(&self, choices: Option<RuleChoices>) -> Result<Rules, Error> {
        Ok(self.hub.settings.rules.with(choices.unwrap_or_default())?)
    }

    pub(super) fn queue(&mut self, queue: Queue) -> Result<(), Error> {
        let rules = self.rules(queue.rules)?;
        let answer = |bot_after_ms| Message::Queued(Queued { rules, bot_after_ms });
        self.wait_for(Wish::Duel(rules), (queue.bot_after_seconds, queue.level), answer)
    }
}
