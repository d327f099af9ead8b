//! A race with no store, and a clock that is wound by hand.

mod clock;
mod fixtures;
mod parties;
mod properties;
mod results;

use std::ops::ControlFlow;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::puzzles::{Asked, codes};
use crate::rooms::duel::tests::player;
use crate::rules::Rules;

/// Player 0 hosts, in lane 0.
pub struct Field {
    pub race: Race,
    pub situation: Situation,
    pub changes: Vec<Change>,
    rng: StdRng,
}

pub fn racer(who: u8) -> Viewer {
    Viewer { player: Some(player(who).id), plays: true }
}

impl Field {
    pub fn new(
        rules: Rules,
        secret: &str,
        others: &[Entrant],
        adjust: impl FnOnce(&mut Setup),
    ) -> Self {
        let mut rng = StdRng::seed_from_u64(0);
        let mut setup = Setup::new(Options::Codes(codes::Options { rules }), RaceKind::Party, 0);
        setup.given = Some(codes::deal_of(secret.parse().unwrap()));
        adjust(&mut setup);
        let (room, host) = (RoomId::random(&mut rng), player(0));
        let lanes = [&[Entrant::Person(host.clone())], others].concat();
        Self::opened(Race::open(room, &setup, Some(&host), &lanes, Moment(0)).unwrap(), rng)
    }

    fn opened(change: Change, rng: StdRng) -> Self {
        let race = Race::replay(change.room, std::slice::from_ref(&change.entry)).unwrap();
        let situation = Situation { online: u64::MAX, ..Situation::at(change.entry.at, 0) };
        Self { race, situation, changes: vec![change], rng }
    }

    /// So many people in play, after the secret 0427.
    pub fn playing(people: u8, bots: &[Level]) -> Self {
        let guests = (1..people).map(|who| Entrant::Person(player(who)));
        let others: Vec<_> = guests.chain(bots.iter().map(|&level| Entrant::Bot(level))).collect();
        let mut field = Self::new(Rules::CLASSIC, "0427", &others, |_| {});
        field.run(0, Command::Start).unwrap();
        field.wait(Duration::from_secs(3));
        field
    }

    /// Nobody has come there yet.
    pub fn next_round(mut self) -> Self {
        self.run(0, Command::Rematch(None)).unwrap();
        let mut next = Self::opened(*self.changes.pop().unwrap().successor.unwrap(), self.rng);
        next.situation.online = 0;
        next
    }

    pub fn join(&mut self, who: u8) -> Result<(), Refusal> {
        self.race.join(&player(who), &self.situation).map(|change| self.record(change))
    }

    pub fn run(&mut self, who: u8, command: Command) -> Result<(), Refusal> {
        self.race
            .decide(racer(who), &command, &self.situation, &mut self.rng)
            .map(|it| self.record(it))
    }

    pub fn play(&mut self, who: u8, moves: &[&str]) -> Result<(), Refusal> {
        let from = self.race.board(racer(who)).map_or(0, |(made, _)| made as usize);
        let moves: Vec<_> = moves.iter().map(ToString::to_string).collect();
        let play = self.race.check_play(racer(who), from, &moves, None)?;
        self.record(self.race.record(Vec::from_iter(play), self.situation.now));
        Ok(())
    }

    pub fn wait(&mut self, span: Duration) {
        self.situation.now = self.situation.now + span;
        self.record(None);
    }

    pub fn view(&self, viewer: Viewer) -> RaceView {
        self.race.view(viewer, &self.situation)
    }

    pub fn each<T>(&self, pick: impl Fn(&LaneView) -> T) -> Vec<T> {
        self.view(Viewer::default()).lanes.iter().map(pick).collect()
    }

    /// Takes a change, and then does what a room would do unasked.
    fn record(&mut self, change: Option<Box<Change>>) {
        let mut next = change.map(|change| *change);
        while let Some(mut change) = next.take().or_else(|| self.chore()) {
            self.race.adopt(&change.entry, std::mem::take(&mut change.after)).unwrap();
            self.changes.push(change);
        }
    }

    fn chore(&mut self) -> Option<Change> {
        if !self.race.needs_deal() {
            return self.race.expire(&self.situation);
        }
        let mut dealer = Dealer::new(self.race.options(), self.race.deal_request(), &mut self.rng);
        loop {
            match dealer.step() {
                ControlFlow::Continue(rest) => dealer = rest,
                ControlFlow::Break(dealing) => {
                    return self.race.deal(dealing.as_ref(), &self.situation).map(|change| *change);
                }
            }
        }
    }
}
