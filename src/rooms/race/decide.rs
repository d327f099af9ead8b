//! What players and the host may do, and the entry that comes of it.

use std::sync::Arc;
use std::time::Duration;

use rand::Rng;

use super::event::{Driver, Ending, Run};
use super::lane::Who;
use super::waits::REST;
use super::{
    Entry, Event, Illegal, Level, Listing, Measure, Moment, NextRound, Player, PlayerId, Position,
    Race, RaceKind, RacePhase, Refusal, RoomId, Setup, Situation, Tally, Viewer,
};

/// After this many comings, goings and changes of mind, a race takes only what brings it to an end.
const MOST_OTHER_EVENTS: u32 = 4000;
pub const MOST_LANES: usize = 50;
/// A vacated lane keeps its number, and is given out again only once this many have been. Who is
/// online then still fits one `u64`.
const LANE_NUMBERS: usize = 64;

/// An entry to store. Once that has succeeded, [`Race::adopt`] takes it.
pub struct Change {
    pub room: RoomId,
    pub seq: u32,
    pub entry: Entry,
    /// Present if the entry changes what the race is looked up by.
    pub listing: Option<Listing>,
    /// A player to be erased from the earlier entries.
    pub erases: Option<PlayerId>,
    /// The next round's first change, to be stored together with this one.
    pub successor: Option<Box<Change>>,
    pub after: After,
}

/// What deciding has worked out already of the race after a change.
#[derive(Default)]
pub struct After(pub(super) Known);

#[derive(Default)]
pub(super) enum Known {
    #[default]
    Nothing,
    Race(Box<Race>),
    /// One for each event, all of which are [`Event::Played`].
    Positions(Vec<Box<dyn Position>>),
}

/// An entry in the making. It collects events, and keeps a copy of the race up to date with them.
pub(super) struct Draft<'a> {
    before: &'a Race,
    pub race: Race,
    events: Vec<Event>,
}

#[derive(Clone)]
#[cfg_attr(test, derive(Debug))]
pub enum Command {
    Start,
    Finish,
    Lock(bool),
    AddBot(Level),
    Rule(usize, Measure),
    /// With nothing chosen, the next round is played as this one was.
    Rematch(Option<NextRound>),
    Resign,
    Hint,
    Rename(Arc<str>),
    /// Leaves the race, so that it can be taken off the player's lists.
    Dismiss,
    /// Leaves the race, and erases the player from it.
    Forget,
}

pub(super) type Decision = Result<Option<Box<Change>>, Refusal>;

/// Who takes a lane.
#[derive(Clone)]
pub enum Entrant {
    Person(Player),
    Bot(Level),
    Ghost(Player, Run),
}

/// Moves that are legal in their lane just now.
pub struct Play {
    lane: usize,
    moves: Vec<String>,
    /// After them.
    position: Box<dyn Position>,
    offline_ms: u64,
}

impl Race {
    /// Gives `player` a lane, or the one that they have.
    pub fn join(&self, player: &Player, situation: &Situation) -> Decision {
        if let Some(lane) = self.lane_of(player.id) {
            let mut draft = Draft::of(self, situation.now);
            draft.welcome(lane);
            return Ok(draft.conclude());
        }
        self.require_public(situation)?;
        let person = self.person(player.id);
        if person.is_some_and(|person| self.people[person].is_banned) {
            return Err(Refusal::Barred("removed", "the host has removed you from this race"));
        }
        self.require_unfinished()?;
        if self.is_locked && !self.is_host(player.id) {
            return Err(Refusal::Barred("locked", "the host has locked this race; you can watch"));
        }
        self.require_space()?;
        let mut draft = Draft::of(self, situation.now);
        let kept = person.and_then(|person| self.people[person].kept);
        let lane = draft.enter(&Entrant::Person(player.clone()), kept, false)?;
        draft.rename(player);
        draft.welcome(lane);
        Ok(draft.conclude())
    }

    /// The caller has dealt with [`Race::expire`] first.
    pub fn decide(
        &self,
        by: Viewer,
        command: &Command,
        situation: &Situation,
        rng: &mut impl Rng,
    ) -> Decision {
        let player = by.player.ok_or(Refusal::NotSeated)?;
        let lane = self.lane_for(by).ok_or(Refusal::NotSeated);
        let mut draft = Draft::of(self, situation.now);
        match *command {
            Command::Resign => {
                self.require_unfinished()?;
                if !(self.is_host(player) && self.started.is_none()) {
                    lane?;
                }
                draft.give_up(player, situation);
            }
            Command::Hint => {
                let lane = lane?;
                self.allow_hint(situation)?;
                self.require_running(lane)?;
                return Ok(self.count_hint(lane, situation.now));
            }
            Command::Rename(ref name) => {
                let program = self.named_in(&self.lanes[lane?]).is_some_and(|old| old.program);
                self.require_unfinished()?;
                self.require_space()?;
                let renamed = Player { id: player, name: name.clone(), program };
                self.allow_name(&renamed)?;
                draft.rename(&renamed);
            }
            Command::Dismiss if self.finished.is_none() && self.has_company(player) => {
                return Err(Refusal::NotAllowed("other people are still in this race"));
            }
            Command::Dismiss => {
                self.person(player).ok_or(Refusal::NotSeated)?;
                draft.finish(Ending::Stopped, situation);
            }
            Command::Forget => {
                let person = self.person(player).ok_or(Refusal::NotSeated)?;
                draft.give_up(player, situation);
                draft.push(Event::Renamed(person, Player::erased()));
                return Ok(Some(Box::new(Change { erases: Some(player), ..draft.seal() })));
            }
            _ if !self.is_host(player) => {
                return Err(Refusal::Barred("host_only", "only the host can do that"));
            }
            Command::Rematch(ref chosen) => {
                return self.next_round(draft, chosen.as_ref(), situation, rng);
            }
            _ => self.decide_as_host(&mut draft, command, situation)?,
        }
        Ok(draft.conclude())
    }

    fn decide_as_host(
        &self,
        draft: &mut Draft<'_>,
        command: &Command,
        situation: &Situation,
    ) -> Result<(), Refusal> {
        match (command, self.phase()) {
            (&Command::Rule(lane, measure), _) => draft.rule_on(lane, measure)?,
            (_, RacePhase::Finished) => self.require_unfinished()?,
            (Command::Finish, _) => draft.finish(Ending::Stopped, situation),
            (&Command::Lock(locks), _) if locks == self.is_locked => {}
            (&Command::Lock(locks), _) => {
                self.require_space()?;
                draft.push(Event::Locked(locks));
            }
            (Command::Start, RacePhase::Countdown) => {}
            (Command::Start, RacePhase::Waiting) => {
                if !self.setup.homework && self.lanes.iter().all(|lane| lane.who == Who::Nobody) {
                    return Err(Refusal::Barred("empty", "nobody has joined yet"));
                }
                draft.push(Event::Started);
            }
            (&Command::AddBot(level), RacePhase::Waiting) => {
                self.require_space()?;
                draft.enter(&Entrant::Bot(level), None, false)?;
            }
            _ => return Err(Refusal::WrongPhase("the race has started")),
        }
        Ok(())
    }

    pub(super) fn allow_hint(&self, situation: &Situation) -> Result<(), Refusal> {
        self.require_public(situation)?;
        if self.setup.homework {
            return Err(Refusal::NotAllowed("there are no hints in a party of an hour or more"));
        }
        let refusal = Refusal::NotAllowed("there are no hints against a person");
        self.has_one_person().then_some(()).ok_or(refusal)
    }

    /// A lock holds guests' names too, so that a host who has read them can leave them on a screen.
    fn allow_name(&self, renamed: &Player) -> Result<(), Refusal> {
        match self.person(renamed.id).map(|person| &self.people[person]) {
            Some(person) if person.player == *renamed || self.is_host(renamed.id) => Ok(()),
            Some(person) if person.is_name_fixed => {
                Err(Refusal::Barred("renamed", "the host has given you a name for this party"))
            }
            _ if self.is_locked => {
                Err(Refusal::Barred("locked", "the host has locked this race, and its names"))
            }
            _ => Ok(()),
        }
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
    pub(super) fn require_public(&self, situation: &Situation) -> Result<(), Refusal> {
        let is_public = self.setup.daily.is_none_or(|day| day.has_ended(situation.unix_ms / 1000));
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
        self.other_events < MOST_OTHER_EVENTS
    }

    /// The first change of a new room. Only a party waits for its host to start it.
    pub fn open(
        room: RoomId,
        setup: &Setup,
        host: Option<&Player>,
        entrants: &[Entrant],
        now: Moment,
    ) -> Result<Change, Refusal> {
        let empty = Self::new(room, setup.clone());
        let mut draft = Draft::opening(&empty, now);
        host.inspect(|host| _ = draft.meet(host));
        entrants.iter().try_for_each(|entrant| draft.enter(entrant, None, false).map(drop))?;
        Ok(draft.open())
    }

    /// Moves and hints take a short cut past [`Draft`], so that one costs the same in a race of any
    /// size and length. This checks moves that follow the lane's first `from`. `None` if they are recorded there already.
    pub fn check_play(
        &self,
        by: Viewer,
        from: usize,
        typed: &[String],
        offline_ms: Option<u64>,
    ) -> Result<Option<Play>, Refusal> {
        let number = self.lane_for(by).ok_or(Refusal::NotSeated)?;
        let lane = &self.lanes[number];
        let Some(position) = lane.position.as_ref().filter(|_| self.has_board(lane)) else {
            return Err(self.out_of_play());
        };
        if from != lane.steps.len() {
            let recorded = lane.steps.get(from..).and_then(|rest| rest.get(..typed.len()));
            let is_repeat = recorded.is_some_and(|steps| {
                steps
                    .iter()
                    .zip(typed)
                    .all(|(old, new)| position.spell(new).is_some_and(|it| *it == *old.1))
            });
            return is_repeat.then_some(None).ok_or(Refusal::StaleMove(lane.steps.len()));
        }
        self.require_running(number)?;
        let mut ahead = position.clone();
        let blame = |index: usize, illegal: Illegal| match typed.len() {
            1 => illegal,
            _ => Illegal { message: format!("move {}: {illegal}", index + 1), ..illegal },
        };
        let moves =
            typed.iter().enumerate().map(|(at, it)| ahead.play(it).map_err(|why| blame(at, why)));
        let moves = moves.collect::<Result<_, _>>().map_err(Refusal::Illegal)?;
        let offline_ms = offline_ms.filter(|_| self.pauses()).unwrap_or(0);
        let offline_ms = offline_ms.min(REST.as_millis() as u64);
        Ok(Some(Play { lane: number, moves, position: ahead, offline_ms }))
    }

    /// One entry for the moves of many lanes, each of which may appear once.
    pub fn record(&self, plays: Vec<Play>, now: Moment) -> Option<Box<Change>> {
        let first = plays.first()?;
        // A first move changes how practice is listed, and time offline changes its clock.
        if self.is_alone() && (self.lanes[first.lane].steps.is_empty() || first.offline_ms > 0) {
            let mut draft = Draft::of(self, now);
            if first.offline_ms > 0 {
                draft.push(Event::Offline(first.offline_ms));
            }
            plays.into_iter().for_each(|play| draft.push(Event::Played(play.lane, play.moves)));
            return draft.conclude();
        }
        let at = now.max(self.at);
        let is_done = |lane| {
            plays.iter().any(|play| play.lane == lane && play.position.standing().is_over)
                || self.is_done(lane)
        };
        let due = self.due_if(is_done, at, Duration::ZERO);
        let split = |play: Play| (Event::Played(play.lane, play.moves), play.position);
        let (events, positions) = plays.into_iter().map(split).unzip();
        Some(self.unlisted(Entry { at, due, events }, Known::Positions(positions)))
    }

    /// Nothing, if the lane has had a hint for this move.
    fn count_hint(&self, lane: usize, now: Moment) -> Option<Box<Change>> {
        let (at, next) = (now.max(self.at), self.lanes[lane].steps.len() as u32 + 1);
        let due = self.due_if(|lane| self.is_done(lane), at, Duration::ZERO);
        let is_new = self.lanes[lane].hinted.last() != Some(&next);
        is_new.then(|| {
            self.unlisted(Entry { at, due, events: vec![Event::Hinted(lane)] }, Known::Nothing)
        })
    }

    fn unlisted(&self, entry: Entry, known: Known) -> Box<Change> {
        let (room, seq) = (self.room, self.seq + 1);
        Box::new(Change {
            room,
            seq,
            entry,
            listing: None,
            erases: None,
            successor: None,
            after: After(known),
        })
    }

    pub(super) fn is_done(&self, lane: usize) -> bool {
        self.lanes[lane].progress(self.elapsed_ms(self.at)).is_done
    }

    /// Whether a move can be made in `lane`.
    fn require_running(&self, lane: usize) -> Result<(), Refusal> {
        match self.phase() {
            RacePhase::Playing if self.is_done(lane) => Err(Refusal::WrongPhase("you are done")),
            RacePhase::Playing => Ok(()),
            _ => Err(self.out_of_play()),
        }
    }

    fn out_of_play(&self) -> Refusal {
        let is_over = self.finished.is_some();
        Refusal::WrongPhase(if is_over { "the race is over" } else { "the race has not begun" })
    }
}

impl<'a> Draft<'a> {
    pub fn of(before: &'a Race, now: Moment) -> Self {
        let mut race = before.clone();
        (race.seq, race.at) = (before.seq + 1, now.max(before.at));
        Self { before, race, events: Vec::new() }
    }

    pub fn push(&mut self, event: Event) {
        self.race.absorb(&event).expect("a decided event can follow");
        self.events.push(event);
    }

    /// Ends the race, unless it is over.
    pub fn finish(&mut self, ending: Ending, situation: &Situation) {
        if self.race.finished.is_some() {
            return;
        }
        self.push(Event::Judged);
        self.push(Event::Finished(ending));
        for lane in (0..self.race.lanes.len()).filter(|&lane| !situation.is_online(lane)) {
            if matches!(self.race.lanes[lane].who, Who::Person(_)) {
                self.push(Event::Missed(lane));
            }
        }
    }

    pub fn seal(self) -> Change {
        let Self { before, mut race, events } = self;
        race.due = race.next_due();
        Change {
            room: race.room,
            seq: race.seq,
            entry: Entry { at: race.at, due: race.due, events },
            listing: race.listing_since(before),
            erases: None,
            successor: None,
            after: After(Known::Race(Box::new(race))),
        }
    }

    /// Nothing, if there were no events.
    pub fn conclude(self) -> Option<Box<Change>> {
        (!self.events.is_empty()).then(|| Box::new(self.seal()))
    }

    /// Before the start a guest's lane is freed, and the host's going closes the room.
    fn give_up(&mut self, player: PlayerId, situation: &Situation) {
        match (self.race.phase(), self.race.lane_of(player)) {
            (RacePhase::Waiting, _) if self.race.is_host(player) => {
                self.finish(Ending::Stopped, situation)
            }
            (RacePhase::Finished, _) | (_, None) => {}
            (RacePhase::Waiting, Some(lane)) => self.push(Event::Vacated(lane)),
            (_, Some(lane)) if self.race.is_done(lane) => {}
            (_, Some(lane)) => self.push(Event::Resigned(lane)),
        }
    }

    pub(super) fn rename(&mut self, player: &Player) {
        if let Some(person) = self.race.person(player.id)
            && self.race.people[person].player != *player
            && !self.race.people[person].is_name_fixed
        {
            self.push(Event::Renamed(person, player.clone()));
        }
    }

    pub(super) fn opening(empty: &'a Race, now: Moment) -> Self {
        let mut draft = Self::of(empty, now);
        draft.push(Event::RaceOpened(empty.setup.clone()));
        draft
    }

    pub(super) fn open(mut self) -> Change {
        if self.race.setup.kind != RaceKind::Party {
            self.push(Event::Started);
        }
        self.seal()
    }

    /// The player's place among the race's people.
    pub(super) fn meet(&mut self, player: &Player) -> usize {
        self.race.person(player.id).unwrap_or_else(|| {
            self.push(Event::Met(player.clone()));
            self.race.people.len() - 1
        })
    }

    /// Returns the lane that is taken. An earlier run takes one, but none of the seats.
    pub(super) fn enter(
        &mut self,
        who: &Entrant,
        tally: Option<Tally>,
        sits_out: bool,
    ) -> Result<usize, Refusal> {
        let lanes = &self.race.lanes;
        let count = |test: fn(Who) -> bool| lanes.iter().filter(|lane| test(lane.who)).count();
        let seated = count(|who| matches!(who, Who::Person(_) | Who::Bot(_)));
        let needs_seat = !matches!(who, Entrant::Ghost(..));
        if needs_seat && seated >= self.race.setup.seats
            || count(|who| who != Who::Nobody) >= MOST_LANES
        {
            return Err(Refusal::RaceFull);
        }
        let vacated = || lanes.iter().position(|lane| lane.who == Who::Nobody);
        let lane = (lanes.len() >= LANE_NUMBERS).then(vacated).flatten().unwrap_or(lanes.len());
        let driver = match who {
            Entrant::Person(player) => Driver::Person(self.meet(player)),
            &Entrant::Bot(level) => Driver::Bot(level),
            Entrant::Ghost(player, run) => Driver::Ghost(self.meet(player), run.clone()),
        };
        let (entrant, points) = (tally.map(|it| it.entrant), tally.map_or(0, |it| it.points));
        self.push(Event::Entered { lane, driver, points, sits_out, entrant });
        Ok(lane)
    }
}
