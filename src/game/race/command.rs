//! What players and the host may do apart from moving, and what comes of it.

use std::sync::Arc;

use rand::Rng;

use super::draft::Draft;
use super::event::Ending;
use super::lane::Who;
use super::{
    Change, Entrant, Event, Level, Moment, Player, PlayerId, Race, RacePhase, Reader, Refusal,
    Scene,
};

/// After this many comings, goings and changes of mind, a race takes only what brings it to an end.
const MOST_ASIDES: u32 = 4000;

#[derive(Clone)]
#[cfg_attr(test, derive(Debug))]
pub enum Command {
    Start,
    Finish,
    Lock(bool),
    AddBot(Level),
    Remove(usize),
    Rematch,
    Resign,
    Hint,
    Rename(Arc<str>),
    /// Leaves the race, so that it can be taken off the player's lists.
    Dismiss,
    /// Leaves the race, and erases the player from it.
    Forget,
}

type Decision = Result<Option<Box<Change>>, Refusal>;

impl Race {
    /// Gives `player` a lane, or the one that they have.
    pub fn join(&self, player: &Player, scene: &Scene) -> Decision {
        if let Some(lane) = self.lane_of(player.id) {
            return Ok(self.come_back(lane, scene.now));
        }
        self.require_public(scene)?;
        let person = self.person(player.id);
        if person.is_some_and(|person| self.people[person].is_banned) {
            return Err(Refusal::Barred("removed", "the host has removed you from this race"));
        }
        self.require_unfinished()?;
        if self.is_locked && !self.is_host(player.id) {
            return Err(Refusal::Barred("locked", "the host has locked this race; you can watch"));
        }
        self.require_space()?;
        let mut draft = Draft::of(self, scene.now);
        draft.enter(&Entrant::Person(player.clone()), 0, false)?;
        draft.rename(player);
        Ok(draft.conclude())
    }

    /// Has the race wait for a lane again if it was sitting out, or notes that its result is seen.
    fn come_back(&self, lane: usize, now: Moment) -> Option<Box<Change>> {
        let event = match self.finished {
            None => self.lanes[lane].sits_out.then_some(Event::Returned(lane))?,
            Some(_) => self.lanes[lane].unseen.then_some(Event::Seen(lane))?,
        };
        let mut draft = Draft::of(self, now);
        draft.push(event);
        draft.conclude()
    }

    /// The caller has dealt with [`Race::expire`] first.
    pub fn decide(
        &self,
        by: Reader,
        command: &Command,
        scene: &Scene,
        rng: &mut impl Rng,
    ) -> Decision {
        let player = by.player.ok_or(Refusal::NotSeated)?;
        let lane = self.lane_for(by).ok_or(Refusal::NotSeated);
        let mut draft = Draft::of(self, scene.now);
        match *command {
            Command::Resign => {
                self.require_unfinished()?;
                if !(self.is_host(player) && self.started.is_none()) {
                    lane?;
                }
                draft.give_up(player, scene);
            }
            Command::Hint => {
                let lane = lane?;
                self.allow_hint(scene)?;
                self.require_running(lane)?;
                return Ok(self.count_hint(lane, scene.now));
            }
            Command::Rename(ref name) => {
                let program = self.named_in(&self.lanes[lane?]).is_some_and(|old| old.program);
                self.require_unfinished()?;
                self.require_space()?;
                draft.rename(&Player { id: player, name: name.clone(), program });
            }
            Command::Dismiss if self.finished.is_none() && self.has_company(player) => {
                return Err(Refusal::NotAllowed("other people are still in this race"));
            }
            Command::Dismiss => {
                self.person(player).ok_or(Refusal::NotSeated)?;
                draft.finish(Ending::Stopped, scene);
            }
            Command::Forget => {
                let person = self.person(player).ok_or(Refusal::NotSeated)?;
                draft.give_up(player, scene);
                draft.push(Event::Renamed(person, Player::erased()));
                return Ok(Some(Box::new(Change { erases: Some(player), ..draft.seal() })));
            }
            _ if !self.is_host(player) => {
                return Err(Refusal::Barred("host_only", "only the host can do that"));
            }
            Command::Rematch => return self.next_round(draft, scene, rng),
            _ => self.decide_as_host(&mut draft, command, scene)?,
        }
        Ok(draft.conclude())
    }

    fn decide_as_host(
        &self,
        draft: &mut Draft<'_>,
        command: &Command,
        scene: &Scene,
    ) -> Result<(), Refusal> {
        match (command, self.phase()) {
            (&Command::Remove(lane), _) => draft.remove(lane)?,
            (_, RacePhase::Finished) => self.require_unfinished()?,
            (Command::Finish, _) => draft.finish(Ending::Stopped, scene),
            (&Command::Lock(locks), _) if locks == self.is_locked => {}
            (&Command::Lock(locks), _) => {
                self.require_space()?;
                draft.push(Event::Locked(locks));
            }
            (Command::Start, RacePhase::Countdown) => {}
            (Command::Start, RacePhase::Waiting) => {
                if self.lanes.iter().all(|lane| lane.who == Who::Nobody) {
                    return Err(Refusal::Barred("empty", "nobody has joined yet"));
                }
                draft.push(Event::Started);
            }
            (&Command::AddBot(level), RacePhase::Waiting) => {
                self.require_space()?;
                draft.enter(&Entrant::Bot(level), 0, false)?;
            }
            _ => return Err(Refusal::WrongPhase("the race has started")),
        }
        Ok(())
    }

    fn next_round(&self, mut draft: Draft<'_>, scene: &Scene, rng: &mut impl Rng) -> Decision {
        self.require_public(scene)?;
        if self.finished.is_none() {
            return Err(Refusal::WrongPhase("the race is not over"));
        } else if self.rematch_room.is_some() {
            return Ok(None);
        }
        let next = self.open_next_round(scene, rng);
        draft.push(Event::Rematched(next.room));
        Ok(Some(Box::new(Change { successor: Some(Box::new(next)), ..draft.seal() })))
    }

    pub(super) fn allow_hint(&self, scene: &Scene) -> Result<(), Refusal> {
        self.require_public(scene)?;
        let refusal = Refusal::NotAllowed("there are no hints against a person");
        self.has_one_person().then_some(()).ok_or(refusal)
    }

    pub fn has_one_person(&self) -> bool {
        self.lanes.iter().filter(|lane| matches!(lane.who, Who::Person(_))).count() == 1
    }

    fn has_company(&self, player: PlayerId) -> bool {
        let own = self.person(player);
        let is_other = |who| matches!(who, Who::Person(person) if Some(person) != own);
        !self.is_host(player) || self.lanes.iter().any(|lane| is_other(lane.who))
    }

    /// A daily puzzle is its owner's alone while anyone could still be playing that day's.
    pub(super) fn require_public(&self, scene: &Scene) -> Result<(), Refusal> {
        let is_public = self.setup.daily.is_none_or(|day| day.has_ended(scene.unix_ms / 1000));
        let refusal = Refusal::Barred("daily", "not while this is still today's puzzle somewhere");
        is_public.then_some(()).ok_or(refusal)
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        self.finished.map_or(Ok(()), |_| Err(Refusal::WrongPhase("the race is over")))
    }

    fn require_space(&self) -> Result<(), Refusal> {
        let full = Refusal::NotAllowed("this room has been changed too often");
        self.has_space().then_some(()).ok_or(full)
    }

    pub(super) fn has_space(&self) -> bool {
        self.asides < MOST_ASIDES
    }
}

impl Draft<'_> {
    /// An abusive name must go from the podium too, but no result changes after the finish.
    fn remove(&mut self, number: usize) -> Result<(), Refusal> {
        let lane =
            self.race.lanes.get(number).ok_or(Refusal::NotAllowed("there is no such lane"))?;
        let who = lane.who;
        if who == Who::Person(0) {
            return Err(Refusal::NotAllowed("that is your own lane"));
        } else if who == Who::Nobody || lane.is_hidden {
            return Ok(());
        }
        let has_result = self.race.began.and(self.race.finished).is_some();
        self.push(if has_result { Event::Hidden(number) } else { Event::Vacated(number) });
        if let Who::Person(person) = who {
            self.push(Event::Banned(person));
        }
        Ok(())
    }

    /// Before the start a guest's lane is freed, and the host's going closes the room.
    fn give_up(&mut self, player: PlayerId, scene: &Scene) {
        match (self.race.phase(), self.race.lane_of(player)) {
            (RacePhase::Waiting, _) if self.race.is_host(player) => {
                self.finish(Ending::Stopped, scene)
            }
            (RacePhase::Finished, _) | (_, None) => {}
            (RacePhase::Waiting, Some(lane)) => self.push(Event::Vacated(lane)),
            (_, Some(lane)) if self.race.is_done(lane) => {}
            (_, Some(lane)) => self.push(Event::Resigned(lane)),
        }
    }

    fn rename(&mut self, player: &Player) {
        let known = self.race.person(player.id);
        if let Some(person) = known.filter(|&person| self.race.people[person].player != *player) {
            self.push(Event::Renamed(person, player.clone()));
        }
    }
}
