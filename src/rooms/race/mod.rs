//! The race: up to fifty lanes, one puzzle, and no turns. It knows a game only as an
//! [`AnyGame`](crate::puzzles::AnyGame).

mod day;
mod dealer;
mod decide;
mod event;
mod lane;
mod party;
mod rerun;
mod summary;
#[cfg(test)]
pub mod tests;
mod view;
mod waits;

use std::sync::Arc;

pub use day::Day;
pub use dealer::Dealer;
use decide::Known;
pub use decide::{After, Change, Command, Entrant, MOST_LANES};
pub use event::{Dealing, Entry, Event, Pace, Setup, Step};
use event::{Ending, Tally};
use lane::{Lane, Who};
pub use party::{Measure, NextRound, Round, Ruling};
pub use rerun::Rerun;
pub use summary::{Attempt, Listing, Member};
pub use view::{
    LaneView, RaceKind, RacePhase, RaceSummary, RaceView, RoundResult, Situation, Viewer,
};
use waits::Clock;
pub use waits::DealRequest;

use super::{BrokenLog, Level, Moment, Player, PlayerId, Refusal, RoomId, commitment, log};
pub(crate) use crate::puzzles::{Deal, Options};
use crate::puzzles::{Illegal, Position, Standing};

/// One room's race. It cannot be serialised: only [`Race::view`] reads the lanes.
#[derive(Clone)]
pub struct Race {
    room: RoomId,
    setup: Setup,
    seq: u32,
    /// The time of the latest entry. No later one is stamped before it.
    at: Moment,
    /// The same, leaving out those that only say that a player is [`Event::Present`].
    active_at: Moment,
    due: Option<Moment>,
    /// Everyone whom the log names. The host, if there is one, comes first.
    people: Vec<Person>,
    lanes: Vec<Lane>,
    /// How many entrants have been given a number, in this round and before.
    entrants: u32,
    is_locked: bool,
    started: Option<Moment>,
    dealt: Option<Dealt>,
    began: Option<Moment>,
    clock: Clock,
    finished: Option<Moment>,
    rematch_room: Option<RoomId>,
    /// How many times any lane has played, which orders lanes whose times are equal.
    plays: u64,
    /// How many events there have been apart from moves and hints.
    other_events: u32,
}

#[derive(Clone)]
struct Person {
    pub player: Player,
    pub is_banned: bool,
    pub is_name_fixed: bool,
    /// What they had when their lane was last emptied, which is theirs again if they come back.
    pub kept: Option<Tally>,
}

#[derive(Clone)]
struct Dealt {
    pub deal: Deal,
    pub salt: [u8; 16],
    pub par: Option<u64>,
    start: Arc<dyn Position>,
}

impl Race {
    fn new(room: RoomId, setup: Setup) -> Self {
        Self {
            room,
            entrants: setup.earlier.map_or(0, |earlier| earlier.entrants),
            setup,
            seq: 0,
            at: Moment(i64::MIN),
            active_at: Moment(i64::MIN),
            due: None,
            people: Vec::new(),
            lanes: Vec::new(),
            is_locked: false,
            started: None,
            dealt: None,
            began: None,
            clock: Clock::default(),
            finished: None,
            rematch_room: None,
            plays: 0,
            other_events: 0,
        }
    }

    /// Rebuilds a race from its whole log.
    pub fn replay(room: RoomId, log: &[Entry]) -> Result<Self, BrokenLog> {
        let Some(Event::RaceOpened(setup)) = log.first().and_then(|it| it.events.first()) else {
            return Err(BrokenLog(1));
        };
        let mut race = Self::new(room, setup.clone());
        log.iter().try_for_each(|entry| race.apply(entry))?;
        Ok(race)
    }

    /// Adds the next entry of the log.
    pub fn apply(&mut self, entry: &Entry) -> Result<(), BrokenLog> {
        (self.at, self.due) = (entry.at, entry.due);
        let absorbed = entry.events.iter().try_for_each(|event| self.absorb(event));
        self.seq = absorbed.map(|()| self.seq + 1).ok_or(BrokenLog(self.seq + 1))?;
        Ok(())
    }

    /// As [`apply`](Self::apply), for a change that was decided on this race. It plays no move again.
    pub fn adopt(&mut self, entry: &Entry, After(known): After) -> Result<(), BrokenLog> {
        match known {
            Known::Nothing => return self.apply(entry),
            Known::Race(race) => *self = *race,
            Known::Positions(positions) => {
                self.seq += 1;
                (self.at, self.active_at, self.due) = (entry.at, entry.at, entry.due);
                for (event, position) in entry.events.iter().zip(positions) {
                    let Event::Played(lane, ref moves) = *event else { continue };
                    self.lanes[lane].position = Some(position);
                    self.note_moves(lane, moves).ok_or(BrokenLog(self.seq))?;
                }
            }
        }
        Ok(())
    }

    /// `None` if the event cannot follow.
    fn absorb(&mut self, event: &Event) -> Option<()> {
        let is_play = matches!(event, Event::Played(..) | Event::Hinted(_) | Event::Offline(_));
        self.other_events += u32::from(!is_play);
        if !matches!(event, Event::Present) {
            self.active_at = self.at;
        }
        match *event {
            Event::RaceOpened(_) | Event::Present => {}
            Event::Met(ref player) => self.people.push(Person {
                player: player.clone(),
                is_banned: false,
                is_name_fixed: false,
                kept: None,
            }),
            Event::Renamed(person, ref to) => self.people.get_mut(person)?.player = to.clone(),
            Event::Banned(person) => self.people.get_mut(person)?.is_banned = true,
            Event::NameFixed(person) => self.people.get_mut(person)?.is_name_fixed = true,
            Event::Entered { lane, ref driver, points, sits_out, entrant } => {
                self.entrants += u32::from(entrant.is_none());
                let mut new = Lane::driven_by(driver);
                new.entrant = entrant.unwrap_or(self.entrants);
                (new.points, new.sits_out) = (points, sits_out);
                self.enter(lane, new)?;
            }
            Event::Kept(person, tally) => self.people.get_mut(person)?.kept = Some(tally),
            Event::SatOut(lane) => self.lanes.get_mut(lane)?.sits_out = true,
            Event::Returned(lane) => self.lanes.get_mut(lane)?.sits_out = false,
            Event::Vacated(lane) => {
                let left = std::mem::replace(self.lanes.get_mut(lane)?, Lane::new(Who::Nobody));
                if let Who::Person(person) = left.who {
                    let Lane { entrant, points, .. } = left;
                    self.people[person].kept = Some(Tally { entrant, points });
                }
            }
            Event::Hidden(lane) => self.lanes.get_mut(lane)?.is_hidden = true,
            Event::Locked(is_locked) => self.is_locked = is_locked,
            Event::Started => self.started = Some(self.at),
            Event::Dealt(ref dealing) => self.take_deal(dealing)?,
            Event::Began => {
                self.began = Some(self.dealt.as_ref().map(|_| self.at)?);
                self.clock.run(self.at);
            }
            Event::Shown(lane) => {
                self.lanes.get_mut(lane)?.shown_ms = Some(self.elapsed_ms(self.at)?);
            }
            Event::Paused(ms) => self.clock.stop_at(ms),
            Event::Resumed => self.clock.run(self.at),
            Event::Offline(ms) => self.clock.add(ms),
            Event::Played(lane, ref moves) => {
                let position = self.lanes.get_mut(lane)?.position.as_mut()?;
                moves.iter().try_for_each(|text| position.replay(text))?;
                self.note_moves(lane, moves)?;
            }
            Event::Hinted(lane) => {
                let lane = self.lanes.get_mut(lane)?;
                Arc::make_mut(&mut lane.hinted).push(lane.steps.len() as u32 + 1);
            }
            Event::Resigned(lane) => self.lanes.get_mut(lane)?.resigned = true,
            Event::Judged => self.lanes.iter_mut().for_each(|lane| lane.is_judged = true),
            Event::Finished(ending) => self.finish(ending)?,
            Event::Missed(lane) => self.lanes.get_mut(lane)?.unseen = true,
            Event::Seen(lane) => self.lanes.get_mut(lane)?.unseen = false,
            Event::Rematched(room) => self.rematch_room = Some(room),
        }
        Some(())
    }

    /// Adds moves that have been played on the lane's position to its history.
    fn note_moves(&mut self, lane: usize, moves: &[String]) -> Option<()> {
        let ms = self.elapsed_ms(self.at)?;
        self.plays += 1;
        self.lanes[lane].note(moves, ms, self.plays)
    }

    fn enter(&mut self, number: usize, mut lane: Lane) -> Option<()> {
        if let Who::Person(person) | Who::Ghost(person) = lane.who {
            self.people.get(person)?;
        }
        if let Some(dealt) = &self.dealt {
            lane.put_on(&*dealt.start)?;
        }
        if number == self.lanes.len() {
            self.lanes.push(lane);
        } else {
            *self.lanes.get_mut(number)? = lane;
        }
        Some(())
    }

    fn take_deal(&mut self, dealing: &Dealing) -> Option<()> {
        let Dealing { deal, options, salt, runs, paces, par } = dealing;
        self.setup.fit_puzzle(options.unwrap_or(self.setup.options));
        let start: Arc<dyn Position> = self.setup.options.game().start(deal)?.into();
        self.lanes.iter_mut().try_for_each(|lane| lane.put_on(&*start))?;
        for &(run, ref steps) in runs {
            let mut first = Lane::new(Who::Nobody);
            first.steps = steps.clone().into();
            first.rehearse(&*start)?;
            for (number, lane) in self.lanes.iter_mut().enumerate() {
                let pace = paces.iter().find(|pace| pace.lane == number);
                let (own, per_mille) = pace.map_or((number, 1000), |it| (it.run, it.per_mille));
                if own == run && matches!(lane.who, Who::Bot(_)) {
                    lane.repeat(&first, per_mille);
                }
            }
        }
        self.dealt = Some(Dealt { deal: deal.clone(), salt: *salt, par: *par, start });
        Some(())
    }

    /// Bots play on to the time limit unless the race was cut short. An earlier run counts whole.
    fn finish(&mut self, ending: Ending) -> Option<()> {
        self.finished = Some(self.at);
        let Some(elapsed) = self.elapsed_ms(self.at) else { return Some(()) };
        let until = if ending == Ending::Stopped { elapsed } else { self.limit_ms() };
        self.lanes.iter_mut().try_for_each(|lane| {
            lane.settle(if let Who::Ghost(_) = lane.who { u64::MAX } else { until })
        })
    }

    pub fn room(&self) -> RoomId {
        self.room
    }

    /// How many entries the log has.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// The room's one next deadline.
    pub fn due(&self) -> Option<Moment> {
        self.due
    }

    pub fn options(&self) -> Options {
        self.setup.options
    }

    pub fn rematch_room(&self) -> Option<RoomId> {
        self.rematch_room
    }

    /// Empty ones included.
    pub fn lane_count(&self) -> usize {
        self.lanes.len()
    }

    pub fn phase(&self) -> RacePhase {
        match (self.started, self.began, self.finished) {
            (.., Some(_)) => RacePhase::Finished,
            (_, Some(_), _) => RacePhase::Playing,
            (Some(_), ..) => RacePhase::Countdown,
            _ => RacePhase::Waiting,
        }
    }

    /// Whether it has one seat, and so starts at once.
    pub fn is_alone(&self) -> bool {
        matches!(self.setup.kind, RaceKind::Practice | RaceKind::Daily)
    }

    pub fn is_attempt(&self, player: PlayerId, day: Day) -> bool {
        self.setup.daily == Some(day) && self.is_host(player)
    }

    pub fn lane_of(&self, player: PlayerId) -> Option<usize> {
        let who = Who::Person(self.person(player)?);
        self.lanes.iter().position(|lane| lane.who == who)
    }

    /// The person whose name a lane shows, unless they have been erased.
    pub fn player_in(&self, lane: usize) -> Option<PlayerId> {
        self.named_in(self.lanes.get(lane)?)?.known_id()
    }

    fn named_in(&self, lane: &Lane) -> Option<&Player> {
        match lane.who {
            Who::Person(person) | Who::Ghost(person) => Some(&self.people[person].player),
            Who::Bot(_) | Who::Nobody => None,
        }
    }

    fn person(&self, player: PlayerId) -> Option<usize> {
        self.people.iter().position(|person| person.player.id == player)
    }

    fn is_host(&self, player: PlayerId) -> bool {
        self.setup.kind != RaceKind::Stranger && self.person(player) == Some(0)
    }

    /// Whose name a lane shows. A removed player's is gone from their ghost too.
    fn shown_in(&self, lane: &Lane) -> Option<Player> {
        let is_hidden = lane.is_hidden
            || matches!(lane.who, Who::Ghost(person) if self.people[person].is_banned);
        self.named_in(lane).map(|it| if is_hidden { Player::erased() } else { it.clone() })
    }

    /// Whether a player may have known the deal before the race.
    fn is_known_deal(&self) -> bool {
        self.setup.given.is_some() && self.setup.daily.is_none()
    }

    /// Whether the lane's player may see its board. In homework that waits until their clock runs.
    fn has_board(&self, lane: &Lane) -> bool {
        let is_withheld = self.setup.homework && self.finished.is_none() && lane.shown_ms.is_none();
        self.began.is_some() && lane.who != Who::Nobody && !is_withheld
    }

    fn limit_ms(&self) -> u64 {
        self.setup.seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * 1000)
    }
}
