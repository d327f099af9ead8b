//! What happens unasked: the deal, the start and the end, and the clock, which in practice with no
//! time limit stands while the player is away.

use std::time::Duration;

use super::decide::Draft;
use super::event::Ending;
use super::lane::{Lane, Who};
use super::{Change, Deal, Dealing, Event, Level, Moment, Race, RaceKind, RacePhase, Situation};

const COUNTDOWN: Duration = Duration::from_secs(3);
const LOBBY: Duration = Duration::from_hours(24);
/// A party's round lasts at least this long while somebody is away, for their phone to wake.
const WAKING: Duration = Duration::from_mins(1);
pub(super) const REST: Duration = Duration::from_hours(7 * 24);
/// A player who makes no move is noted as [`Event::Present`] after this long at the earliest.
const SHORTEST_SILENCE: Duration = Duration::from_secs(20);

/// All that dealing needs to know of a race.
pub struct DealRequest {
    pub given: Option<Deal>,
    /// Each bot's lane and level.
    pub bots: Vec<(usize, Level)>,
    pub limit_ms: u64,
    pub wants_par: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    /// The time that had passed when it last began to run.
    ms: u64,
    running_since: Option<Moment>,
}

impl Race {
    pub(super) fn next_due(&self) -> Option<Moment> {
        self.due_if(|lane| self.is_done(lane), self.at, self.active_at.until(self.at))
    }

    /// The deadline after an entry at `at`, given which lanes are done then, and for how long
    /// nobody has acted.
    pub(super) fn due_if(
        &self,
        is_done: impl Fn(usize) -> bool,
        at: Moment,
        idle: Duration,
    ) -> Option<Moment> {
        let began = match self.phase() {
            RacePhase::Waiting => return Some(at + LOBBY),
            RacePhase::Countdown if self.is_alone() => return self.started,
            RacePhase::Countdown => return self.started.map(|started| started + COUNTDOWN),
            RacePhase::Playing => self.began?,
            _ => return None,
        };
        let after = |ms| began + Duration::from_millis(ms);
        let limit = self.setup.seconds.map_or(at + self.silence(idle), |_| after(self.limit_ms()));
        let is_person = |&(_, lane): &(_, &Lane)| matches!(lane.who, Who::Person(_));
        let people = || self.lanes.iter().enumerate().filter(is_person);
        let is_awaited = |(number, lane): (_, &Lane)| !lane.sits_out && !is_done(number);
        let is_missing = |(number, lane): (_, &Lane)| lane.sits_out && !is_done(number);
        Some(if self.setup.homework {
            limit
        } else if people().next().is_none() {
            // Only bots are left to watch.
            let last = self.lanes.iter().filter_map(|lane| Some(lane.time_of(lane.steps.last()?)));
            after(last.max().unwrap_or(0)).min(limit)
        } else if people().any(is_awaited) || people().all(is_missing) {
            limit
        } else if self.setup.kind == RaceKind::Party && people().any(is_missing) {
            (began + WAKING).min(limit).max(at)
        } else {
            at
        })
    }

    /// What has to be stored because the player of this lane is there.
    fn arrival(&self, number: usize) -> Option<Event> {
        let lane = &self.lanes[number];
        match self.phase() {
            RacePhase::Finished => lane.unseen.then_some(Event::Seen(number)),
            _ if lane.sits_out => Some(Event::Returned(number)),
            RacePhase::Playing if matches!(lane.who, Who::Person(_)) && !self.has_board(lane) => {
                Some(Event::Shown(number))
            }
            _ => None,
        }
    }

    /// Strangers are not waited for beyond the grace period.
    fn departure(&self, number: usize, situation: &Situation) -> Option<Event> {
        let lane = &self.lanes[number];
        let is_gone = situation.gone >> number & 1 == 1;
        let is_awaited = matches!(lane.who, Who::Person(_)) && !lane.sits_out;
        (self.minds_absence() && is_gone && is_awaited && !self.is_done(number))
            .then_some(Event::SatOut(number))
    }

    /// Whether [`Situation::gone`] matters.
    pub fn minds_absence(&self) -> bool {
        self.setup.kind == RaceKind::Stranger && self.phase() == RacePhase::Playing
    }

    /// What has to be stored because somebody has come or gone.
    fn presence_event(&self, situation: &Situation) -> Option<Event> {
        let change = |lane| match situation.is_online(lane) {
            true => self.arrival(lane),
            false => self.departure(lane, situation),
        };
        self.clock_event(situation).or_else(|| (0..self.lanes.len()).find_map(change))
    }

    /// The start waits for the deal.
    fn is_time_up(&self, now: Moment) -> bool {
        self.due.is_some_and(|due| due <= now.max(self.at)) && !self.needs_deal()
    }

    /// Ends the present wait if its time is up, or takes note of who has come or gone.
    pub fn expire(&self, situation: &Situation) -> Option<Change> {
        let event = self.presence_event(situation);
        let is_due = event.is_some() || self.is_time_up(situation.now);
        let mut draft = is_due.then(|| Draft::of(self, situation.now))?;
        match (event, self.phase()) {
            (Some(event), _) => draft.push(event),
            (None, RacePhase::Countdown) => draft.begin(situation),
            (None, RacePhase::Playing) => draft.finish(Ending::Complete, situation),
            (None, _) => draft.finish(Ending::Stopped, situation),
        }
        Some(draft.seal())
    }

    pub fn needs_deal(&self) -> bool {
        self.phase() == RacePhase::Countdown && self.dealt.is_none()
    }

    pub fn deal_request(&self) -> DealRequest {
        let bot = |(number, lane): (usize, &Lane)| match lane.who {
            Who::Bot(level) => Some((number, level)),
            _ => None,
        };
        DealRequest {
            given: self.setup.given.clone(),
            bots: self.lanes.iter().enumerate().filter_map(bot).collect(),
            limit_ms: self.limit_ms(),
            wants_par: self.setup.kind == RaceKind::Daily,
        }
    }

    /// Takes what came of an [`DealRequest`], unless another node's came first. If the dealing failed,
    /// the race is called off.
    pub fn deal(&self, dealing: Option<&Dealing>, situation: &Situation) -> Option<Box<Change>> {
        let mut draft = self.needs_deal().then(|| Draft::of(self, situation.now))?;
        draft.push(dealing.cloned().map_or(Event::Finished(Ending::Stopped), Event::Dealt));
        if draft.race.is_time_up(situation.now) && draft.race.finished.is_none() {
            draft.begin(situation);
        }
        draft.conclude()
    }

    /// When a bot or an earlier run next moves, which changes the standings with no entry.
    pub fn next_step(&self, now: Moment) -> Option<Moment> {
        let ms = self.elapsed_ms(now).filter(|_| self.clock.is_running())?;
        let next = self.lanes.iter().filter_map(|lane| lane.next_step(ms)).min()?;
        Some(now.max(self.at) + Duration::from_millis(next - ms))
    }

    /// The time since the start, if play has begun. It stops when the race does.
    pub(super) fn elapsed_ms(&self, now: Moment) -> Option<u64> {
        self.began.map(|_| self.clock.read(self.finished.unwrap_or(now.max(self.at))))
    }

    pub(super) fn pauses(&self) -> bool {
        self.setup.kind == RaceKind::Practice && self.setup.seconds.is_none()
    }

    /// Whether the clock runs, and would stop if the player left. Once the log has no space for
    /// that, it runs on.
    fn may_pause(&self) -> bool {
        self.pauses() && self.clock.is_running() && self.has_space()
    }

    /// How long a race with no limit may go without an entry, when its player has been `idle`.
    /// The notes of their presence thin out, so that a page left open for a week adds about fifty.
    fn silence(&self, idle: Duration) -> Duration {
        let rest = REST.saturating_sub(idle);
        if self.may_pause() { (idle / 4).max(SHORTEST_SILENCE).min(rest) } else { rest }
    }

    /// What has to be stored for the clock to agree with who is there.
    fn clock_event(&self, situation: &Situation) -> Option<Event> {
        let is_live = self.phase() == RacePhase::Playing && self.pauses();
        if !is_live || self.is_done(0) || self.active_at.until(situation.now) >= REST {
            return None;
        }
        match situation.is_online(0) {
            true if !self.clock.is_running() => Some(Event::Resumed),
            true => {
                self.due.filter(|&due| due <= situation.now.max(self.at)).map(|_| Event::Present)
            }
            false if self.may_pause() => {
                self.elapsed_ms(situation.last_online.unwrap_or(self.at)).map(Event::Paused)
            }
            false => None,
        }
    }
}

impl Draft<'_> {
    /// Takes note that the player of this lane is there.
    pub(super) fn welcome(&mut self, lane: usize) {
        while let Some(event) = self.race.arrival(lane) {
            self.push(event);
        }
    }

    fn begin(&mut self, situation: &Situation) {
        self.push(Event::Began);
        let present = (0..self.race.lanes.len()).filter(|&lane| situation.is_online(lane));
        present.for_each(|lane| self.welcome(lane));
    }
}

impl Clock {
    pub fn read(self, now: Moment) -> u64 {
        let run = self.running_since.map_or(Duration::ZERO, |since| since.until(now));
        self.ms.saturating_add(run.as_millis() as u64)
    }

    pub fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    pub fn run(&mut self, now: Moment) {
        *self = Self { ms: self.read(now), running_since: Some(now) };
    }

    pub fn stop_at(&mut self, ms: u64) {
        *self = Self { ms, running_since: None };
    }

    pub fn add(&mut self, ms: u64) {
        self.ms = self.ms.saturating_add(ms);
    }
}
