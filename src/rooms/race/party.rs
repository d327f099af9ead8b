//! What lasts from one round to the next: the players, their points, and the host's rulings on them.
//!
//! Each round is a room of its own, which knows the one before it and the one after it.

use rand::Rng;

use super::decide::{Decision, Draft};
use super::event::Earlier;
use super::lane::Who;
use super::{
    Change, Deal, Entrant, Event, Moment, Options, Player, PlayerId, Race, RaceKind, RacePhase,
    Refusal, RoomId, RoundResult, Setup, Situation, Tally,
};

/// A made-up name is one of these and the entrant's number. They are much the same in many
/// languages, and unlike an emoji they are in every projector's fonts.
const ANIMALS: [&str; 8] =
    ["Panda", "Koala", "Zebra", "Puma", "Kiwi", "Alpaca", "Lemur", "Flamingo"];

/// So many players with no lane keep their points: the host, and then those who left last.
pub(super) const MOST_KEPT: usize = 200;

/// What the host has chosen for the next round.
#[derive(Clone)]
#[cfg_attr(test, derive(Debug))]
pub struct NextRound {
    pub options: Options,
    /// With the options that it implies, which serve that round alone.
    pub own_puzzle: Option<(Options, Deal)>,
    /// Without it a limit that was chosen stays, and a game's usual one becomes the new game's.
    pub seconds: Option<u32>,
}

/// What a host can do about a lane.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Remove,
    Rename,
}

/// A host's measure against a guest, which holds in every round. Only a race makes one.
#[derive(Clone, Copy)]
pub struct Ruling {
    player: PlayerId,
    entrant: u32,
    measure: Measure,
}

/// A round's place in its party, and what anyone may know of how it ended.
pub struct Round {
    pub previous: Option<RoomId>,
    pub next: Option<RoomId>,
    /// From which the next round starts.
    pub options: Options,
    /// None until it is finished, and empty if it was closed before play.
    pub results: Option<Vec<RoundResult>>,
}

impl Race {
    pub fn round(&self, situation: &Situation) -> Round {
        Round {
            previous: self.setup.earlier.map(|earlier| earlier.previous),
            next: self.rematch_room,
            options: self.setup.lasting_options(),
            results: self.results(situation),
        }
    }

    /// What this measure would mean for the party's other rounds, if anything.
    pub fn ruling(&self, by: PlayerId, lane: usize, measure: Measure) -> Option<Ruling> {
        let lane = self.lanes.get(lane).filter(|_| self.is_host(by))?;
        let Who::Person(guest @ 1..) = lane.who else { return None };
        let player = self.people[guest].player.known_id()?;
        Some(Ruling { player, entrant: lane.entrant, measure })
    }

    /// Applies a ruling that was made in another round.
    pub fn uphold(&self, ruling: Ruling, now: Moment) -> Option<Box<Change>> {
        // Only the latest round can be joined, so no other needs to know of a stranger to it.
        let is_concerned = self.person(ruling.player).is_some() || self.rematch_room.is_none();
        let mut draft = is_concerned.then(|| Draft::of(self, now))?;
        draft.uphold(ruling);
        draft.conclude()
    }

    pub(super) fn next_round(
        &self,
        mut draft: Draft<'_>,
        chosen: Option<&NextRound>,
        situation: &Situation,
        rng: &mut impl Rng,
    ) -> Decision {
        self.require_public(situation)?;
        if self.finished.is_none() {
            return Err(Refusal::WrongPhase("the race is not over"));
        } else if self.rematch_room.is_some() {
            return Ok(None);
        }
        let empty = Self::new(RoomId::random(rng), self.next_setup(chosen, situation.unix_ms));
        let mut next = Draft::opening(&empty, situation.now);
        self.carry_over(&mut next, situation);
        draft.push(Event::Rematched(empty.room));
        Ok(Some(Box::new(Change { successor: Some(Box::new(next.open())), ..draft.seal() })))
    }

    fn next_setup(&self, chosen: Option<&NextRound>, created_ms: u64) -> Setup {
        let Setup { seats, seconds, round, earlier, .. } = self.setup;
        let options = self.setup.lasting_options();
        let kind = if self.is_alone() { RaceKind::Practice } else { self.setup.kind };
        let usual = Setup::new(chosen.map_or(options, |it| it.options), kind, created_ms);
        let was_usual = seconds == Setup::new(options, kind, created_ms).seconds;
        let seconds = if was_usual { usual.seconds } else { seconds };
        let given = chosen.and_then(|it| it.own_puzzle.clone());
        Setup {
            seats,
            round: round + u32::from(self.began.is_some()),
            earlier: (kind == RaceKind::Party).then_some(Earlier {
                first: earlier.map_or(self.room, |it| it.first),
                previous: self.room,
                entrants: self.entrants,
            }),
            ..usual.set_by_host(given).limited_to(chosen.and_then(|it| it.seconds).or(seconds))
        }
    }

    /// Everyone keeps their lane and their points, and the lock and the host's rulings hold.
    fn carry_over(&self, next: &mut Draft<'_>, situation: &Situation) {
        next.meet(&self.people[0].player);
        for (number, (lane, points)) in self.lanes.iter().zip(self.points()).enumerate() {
            let (entrant, sits_out) = match lane.who {
                _ if lane.is_hidden => continue,
                Who::Person(person) if !self.people[person].player.is_erased() => {
                    let is_away = person != 0 && !situation.is_online(number);
                    (Entrant::Person(self.people[person].player.clone()), is_away)
                }
                Who::Bot(level) => (Entrant::Bot(level), false),
                _ => continue,
            };
            let tally = Tally { entrant: lane.entrant, points };
            next.enter(&entrant, Some(tally), sits_out).expect("they all fitted before");
        }
        let earlier_entrants = self.setup.earlier.map_or(0, |it| it.entrants);
        let mut laneless = 0;
        for (number, person) in self.people.iter().enumerate() {
            let Some(id) = person.player.known_id() else { continue };
            if person.is_banned {
                let banned = next.meet(&Player { id, ..Player::erased() });
                next.push(Event::Banned(banned));
                continue;
            }
            // Whoever has played before and left this round's lobby has skipped only this round.
            let has_played = |it: &Tally| it.entrant <= earlier_entrants || it.points > 0;
            if let Some(kept) = person.kept.filter(has_played)
                && self.lane_of(id).is_none()
            {
                // A host who has dropped their lane is not given another, and a party may be full.
                let guest = Entrant::Person(person.player.clone());
                let has_lane = number != 0 && next.enter(&guest, Some(kept), true).is_ok();
                if !has_lane && laneless < MOST_KEPT {
                    laneless += 1;
                    let owner = next.meet(&person.player);
                    next.push(Event::Kept(owner, kept));
                }
            }
            if person.is_name_fixed {
                let renamed = next.meet(&person.player);
                next.push(Event::NameFixed(renamed));
            }
        }
        if self.is_locked {
            next.push(Event::Locked(true));
        }
    }
}

impl Draft<'_> {
    /// The host's measure against a lane of this round.
    pub(super) fn rule_on(&mut self, number: usize, measure: Measure) -> Result<(), Refusal> {
        let race = &self.race;
        let lane = race.lanes.get(number).ok_or(Refusal::NotAllowed("there is no such lane"))?;
        let is_own = lane.who == Who::Person(0);
        match (race.ruling(race.people[0].player.id, number, measure), measure) {
            (Some(ruling), _) => self.uphold(ruling),
            (None, Measure::Rename) => {
                return Err(Refusal::NotAllowed("only a guest's lane can be given a name"));
            }
            (None, Measure::Remove) if is_own && race.phase() != RacePhase::Waiting => {
                return Err(Refusal::NotAllowed("that is your own lane, and the race has started"));
            }
            (None, Measure::Remove) => self.empty(number),
        }
        Ok(())
    }

    fn uphold(&mut self, Ruling { player: id, entrant, measure }: Ruling) {
        let guest = self.meet(&Player { id, ..Player::erased() });
        let person = self.race.people[guest].clone();
        match measure {
            Measure::Remove if !person.is_banned => {
                self.race.lane_of(id).inspect(|&lane| self.empty(lane));
                self.push(Event::Banned(guest));
            }
            Measure::Rename if !person.is_name_fixed => {
                let name = format!("{} {entrant}", ANIMALS[entrant as usize % ANIMALS.len()]);
                self.rename(&Player { name: name.into(), ..person.player });
                self.push(Event::NameFixed(guest));
            }
            _ => {}
        }
    }

    /// An abusive name must go from the podium too, but no result changes after the finish.
    fn empty(&mut self, number: usize) {
        let lane = &self.race.lanes[number];
        if lane.who != Who::Nobody && !lane.is_hidden {
            let has_result = self.race.began.and(self.race.finished).is_some();
            self.push(if has_result { Event::Hidden(number) } else { Event::Vacated(number) });
        }
    }
}
