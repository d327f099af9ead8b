//! A game on a table top: no store, and a clock that is wound by hand.

mod absence;
mod bot;
mod head_start;
mod offers;
mod properties;
mod together;
mod waits;

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;

pub fn player(number: u8) -> Player {
    Player { id: PlayerId([number; 16]), name: format!("Player {number}").into(), program: false }
}

/// Player 0 hosts and starts. The other seat is as `kind` has it.
pub struct Table {
    pub game: Duel,
    pub situation: Situation,
    pub changes: Vec<Change>,
    rng: StdRng,
}

impl Table {
    pub fn new(kind: Kind, seed: u64, adjust: impl FnOnce(&mut Setup)) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut setup =
            Setup { first: Seat::Host, ..Setup::new(kind, Rules::CLASSIC, 0, &mut rng) };
        adjust(&mut setup);
        let guest = match kind {
            Kind::Friend => Occupant::Nobody,
            Kind::Stranger => Occupant::Person(player(1)),
            Kind::Bot => Occupant::Bot(Level::Easy),
            Kind::Solo => Occupant::Puzzle,
        };
        let situation = Situation { grace: Duration::from_secs(60), ..Situation::at(Moment(0)) };
        let change =
            Duel::open(setup, [Occupant::Person(player(0)), guest], situation.now, &mut rng);
        Self { game: change.after.clone(), situation, changes: vec![change], rng }
    }

    /// Friends in play. The host's secret is 5678, and the guest's 1234.
    pub fn playing(seed: u64, adjust: impl FnOnce(&mut Setup)) -> Self {
        let mut table = Self::new(Kind::Friend, seed, adjust);
        table.join(1).unwrap();
        table.run(0, Command::Secret(Some("5678".into()))).unwrap();
        table.run(1, Command::Secret(Some("1234".into()))).unwrap();
        table
    }

    pub fn join(&mut self, who: u8) -> Result<(), Refusal> {
        self.game.join(&player(who), self.situation.now).map(|decision| self.record(decision))
    }

    pub fn run(&mut self, who: u8, command: Command) -> Result<(), Refusal> {
        let decision =
            self.game.decide(Some(player(who).id), &command, &self.situation, &mut self.rng);
        decision.map(|decision| self.record(decision))
    }

    pub fn guess(&mut self, who: u8, code: &str) -> Result<(), Refusal> {
        self.run(who, Command::Guess { code: code.into(), turn: None })
    }

    pub fn wait(&mut self, span: Duration) {
        self.situation.now = self.situation.now + span;
        if let Some(change) = self.game.expire(&self.situation) {
            self.record(Some(Box::new(change)));
        }
    }

    pub fn view(&self, reader: Option<Seat>) -> View {
        self.game.view(reader, &self.situation)
    }

    pub fn result(&self) -> Option<(Option<Seat>, Reason)> {
        self.view(None).result.map(|outcome| (outcome.winner, outcome.reason))
    }

    fn record(&mut self, decision: decide::Decision) {
        if let Some(change) = decision {
            self.game = change.after.clone();
            self.changes.push(*change);
        }
    }
}
