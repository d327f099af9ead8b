//! The ways into a race, and moving in one.

use super::Session;
use crate::game::race::{Entrant, MOST_LANES, Options, Race, RaceKind, Rerun, Scene, Setup};
use crate::game::{Game, RoomId};
use crate::hub::outbox::Intent;
use crate::protocol::{
    CreateRace, Daily, Error, ErrorCode, Message, Play, QueueRace, RaceQueued, Request,
};
use crate::puzzles::Asked;
use crate::store::{StoreError, Wish, unix_ms};

const SECONDS: std::ops::RangeInclusive<u32> = 1..=7 * 24 * 3600;
const MOVES_AT_ONCE: std::ops::RangeInclusive<usize> = 1..=64;

impl Session {
    pub(super) async fn create_race(&mut self, mut create: CreateRace) -> Result<(), Error> {
        let (seats, sits) =
            (create.seats.map_or(MOST_LANES, |it| it as usize), create.sit != Some(false));
        let refuse = |cause: &str| Err(Error::new(ErrorCode::InvalidRules, cause));
        if !(1..=MOST_LANES).contains(&seats) {
            return refuse("seats must be 1 to 50");
        } else if create.seconds.is_some_and(|seconds| !SECONDS.contains(&seconds)) {
            return refuse("seconds must be 1 to 604800");
        } else if seats == 1 && !sits {
            return refuse("sit cannot be false in practice, where the one seat is the caller's");
        } else if create.bots.len() + usize::from(sits) > seats {
            return refuse("there are more bots than free seats");
        }
        let kind = if seats == 1 { RaceKind::Practice } else { RaceKind::Party };
        let (mut setup, ghost) = self.contest(&mut create, kind).await?;
        (setup.seats, setup.seconds) = (seats, create.seconds.or(setup.seconds));

        let (hub, host) = (&self.hub, &self.caller.player);
        let own = sits.then(|| Entrant::Person(host.clone()));
        let bots = create.bots.iter().map(|&level| Entrant::Bot(level));
        let entrants: Vec<_> = own.into_iter().chain(ghost).chain(bots).collect();
        let room = loop {
            let room = hub.with_rng(RoomId::random);
            let change = Race::open(room, &setup, Some(host), &entrants, hub.store.now())?;
            match hub.append((&change).into()).await {
                // The random code is taken.
                Err(StoreError::Conflict) => {}
                stored => break stored.map(|()| room)?,
            }
        };
        self.enter(room, Intent::Resume).await
    }

    /// What is to be played, and any earlier run of it.
    async fn contest(
        &self,
        create: &mut CreateRace,
        kind: RaceKind,
    ) -> Result<(Setup, Option<Entrant>), Error> {
        if let Some(again) = &create.again {
            let Rerun { contest, deal, own_puzzle, ghost } = self.rerun(again.parse()?).await?;
            return Ok((
                Setup {
                    given: Some(deal),
                    own_puzzle,
                    again: true,
                    ..Setup::new(contest, kind, unix_ms())
                },
                ghost,
            ));
        }
        let (game, rules) = (create.game.take().unwrap_or_default(), self.hub.settings.rules);
        let asked = Asked {
            options: create.options.take().unwrap_or_default(),
            puzzle: create.puzzle.take(),
        };
        let own_puzzle = asked.puzzle.is_some();
        let read = move || Options::read(&game, &asked, rules);
        let (contest, given) = if own_puzzle {
            // Checking a puzzle may mean solving it.
            self.hub.pool.admit(self.caller.payer)?;
            self.hub.pool.analyse(self.caller.payer, read).await??
        } else {
            read()?
        };
        Ok((Setup { given, own_puzzle, ..Setup::new(contest, kind, unix_ms()) }, None))
    }

    async fn rerun(&self, room: RoomId) -> Result<Rerun, Error> {
        let scene = Scene::at(self.hub.store.now(), unix_ms());
        Ok(match self.hub.load(room).await? {
            (Game::Race(race), _) => Rerun::of_race(&race, &scene)?,
            (Game::Duel(duel), log) => Rerun::of_puzzle(&duel, &log.entries()?)?,
        })
    }

    pub(super) fn queue_race(&mut self, queue: QueueRace) -> Result<(), Error> {
        let asked = Asked { options: queue.options.unwrap_or_default(), puzzle: None };
        let (wanted, _) = Options::read(&queue.game, &asked, self.hub.settings.rules)?;
        let (game, options) = wanted.describe();
        let answer = |bot_after_ms| Message::RaceQueued(RaceQueued { game, options, bot_after_ms });
        self.wait_for(Wish::Race(wanted), (queue.bot_after_seconds, queue.level), answer)
    }

    pub(super) async fn daily(&mut self, daily: Daily) -> Result<(), Error> {
        let room = self.hub.attempt(&self.caller, &daily.game, &daily.date).await?;
        self.enter(room, Intent::Resume).await
    }

    pub(super) async fn play(&self, play: Play) -> Result<(), Error> {
        if !MOVES_AT_ONCE.contains(&play.moves.len()) {
            let cause =
                format!("moves: 1 to 64 are taken at once, and this has {}", play.moves.len());
            return Err(Error::new(ErrorCode::BadMessage, cause));
        }
        let followed = self.room()?;
        if play.room != followed.as_str() && play.room.parse() != Ok(followed) {
            let cause =
                format!("these moves are for another room; this connection follows {followed}");
            return Err(Error::new(ErrorCode::NotInRoom, cause));
        }
        self.tell_room(Request::Play(play)).await
    }
}
