//! Moves and hints. They take a short cut past [`Draft`], so that one costs the same in a race of any
//! size and length.

use std::time::Duration;

use super::deadline::REST;
use super::draft::{After, Draft, Known};
use super::{Change, Entry, Event, Illegal, Moment, Position, Race, RacePhase, Reader, Refusal};

/// Moves that are legal in their lane just now.
pub struct Play {
    lane: usize,
    moves: Vec<String>,
    /// After them.
    position: Box<dyn Position>,
    offline_ms: u64,
}

impl Race {
    /// Checks moves that follow the lane's first `from`. `None` if they are recorded there already.
    pub fn check_play(
        &self,
        by: Reader,
        from: usize,
        typed: &[String],
        offline_ms: Option<u64>,
    ) -> Result<Option<Play>, Refusal> {
        let number = self.lane_for(by).ok_or(Refusal::NotSeated)?;
        let lane = &self.lanes[number];
        let Some(position) = lane.position.as_ref().filter(|_| self.began.is_some()) else {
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
    pub(super) fn count_hint(&self, lane: usize, now: Moment) -> Option<Box<Change>> {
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
    pub(super) fn require_running(&self, lane: usize) -> Result<(), Refusal> {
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
