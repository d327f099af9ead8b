//! One competitor's progress.

use std::cmp::Reverse;
use std::sync::Arc;

use super::event::{Driver, Step};
use super::{Level, Position, Standing};

#[derive(Clone)]
pub struct Lane {
    pub who: Who,
    /// From 1, and the same in every round of a party, which a lane's own number is not.
    pub entrant: u32,
    /// From earlier rounds.
    pub points: u32,
    pub sits_out: bool,
    /// In homework: how long after the start its player first got the board.
    pub shown_ms: Option<u64>,
    pub resigned: bool,
    /// Removed after the finish: it keeps its result, but shows no name and has no next round.
    pub is_hidden: bool,
    pub is_judged: bool,
    /// The race finished while its player was away, and they have not been back.
    pub unseen: bool,
    /// From the deal on.
    pub position: Option<Box<dyn Position>>,
    /// Shared, so that copying a race does not copy its moves.
    pub steps: Arc<Vec<Step>>,
    /// How many of them are on its position.
    made: usize,
    /// The lane's times, in thousandths of those in `steps`.
    per_mille: u64,
    /// For a lane whose `steps` are known ahead and not yet on its position: how it stands after each.
    script: Option<Arc<[Standing]>>,
    /// Where its latest move, passes aside, came among all of the race's.
    order: u64,
    /// The moves, from 1, before which a hint was taken.
    pub hinted: Arc<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Who {
    Person(usize),
    Bot(Level),
    Ghost(usize),
    /// Its occupant left or was removed.
    Nobody,
}

/// A lane at one moment.
#[derive(Clone, Copy)]
pub struct Progress {
    pub moves: usize,
    pub standing: Standing,
    pub is_done: bool,
    /// When the latest move was made. A pass counts only if there is no other.
    pub ms: Option<u64>,
}

impl Lane {
    pub fn new(who: Who) -> Self {
        Self {
            who,
            entrant: 0,
            points: 0,
            sits_out: false,
            shown_ms: None,
            resigned: false,
            is_hidden: false,
            is_judged: false,
            unseen: false,
            position: None,
            steps: Arc::default(),
            made: 0,
            per_mille: 1000,
            script: None,
            order: 0,
            hinted: Arc::default(),
        }
    }

    pub fn driven_by(driver: &Driver) -> Self {
        match driver {
            &Driver::Person(person) => Self::new(Who::Person(person)),
            &Driver::Bot(level) => Self::new(Who::Bot(level)),
            Driver::Ghost(person, run) => Self {
                steps: run.steps.clone().into(),
                hinted: run.hinted.clone().into(),
                ..Self::new(Who::Ghost(*person))
            },
        }
    }

    /// Gives the lane its puzzle. `None` if its known moves cannot be played there.
    pub fn put_on(&mut self, start: &dyn Position) -> Option<()> {
        if let Who::Bot(_) | Who::Ghost(_) = self.who {
            self.rehearse(start)?;
        }
        self.position = Some(start.copy());
        Some(())
    }

    /// Works out the script of its known moves.
    pub fn rehearse(&mut self, start: &dyn Position) -> Option<()> {
        let mut ahead = start.copy();
        let play = |Step(_, text): &Step| ahead.replay(text).map(|()| ahead.standing());
        self.script = Some(self.steps.iter().map(play).collect::<Option<_>>()?);
        Some(())
    }

    /// Shares another lane's script.
    pub fn repeat(&mut self, other: &Lane, per_mille: u64) {
        (self.steps, self.script) = (other.steps.clone(), other.script.clone());
        self.per_mille = per_mille;
    }

    pub fn time_of(&self, step: &Step) -> u64 {
        step.0.saturating_mul(self.per_mille) / 1000
    }

    fn steps_by(&self, ms: u64) -> usize {
        self.steps.partition_point(|step| self.time_of(step) <= ms)
    }

    /// Adds moves that have been played on its position, `ms` after the race's start.
    pub fn note(&mut self, moves: &[String], ms: u64, order: u64) -> Option<()> {
        let ms = self.own_ms(ms);
        Arc::make_mut(&mut self.steps).extend(moves.iter().map(|it| Step(ms, it.as_str().into())));
        self.made = self.steps.len();
        if usize::from(self.position.as_ref()?.standing().passes) < moves.len() {
            self.order = order;
        }
        Some(())
    }

    /// What the lane's own clock reads, `ms` after the race's start.
    pub fn own_ms(&self, ms: u64) -> u64 {
        ms.saturating_sub(self.shown_ms.unwrap_or(0))
    }

    /// Makes what a script has played by `ms` the lane's moves for good.
    pub fn settle(&mut self, ms: u64) -> Option<()> {
        if self.script.take().is_some() {
            self.made = self.steps_by(ms);
            let position = self.position.as_mut()?;
            self.steps[..self.made].iter().try_for_each(|step| position.replay(&step.1))?;
        }
        Some(())
    }

    /// `ms` is the time since the start, if play has begun.
    pub fn progress(&self, ms: Option<u64>) -> Progress {
        let present = self.position.as_ref().filter(|_| ms.is_some());
        let present =
            present.map(|it| if self.is_judged { it.final_standing() } else { it.standing() });
        let present = present.unwrap_or_default();
        let (moves, standing) = match (&self.script, ms) {
            (_, None) => (0, present),
            (None, _) => (self.made, present),
            (Some(script), Some(ms)) => {
                let moves = self.steps_by(ms);
                (moves, script[..moves].last().copied().unwrap_or(present))
            }
        };
        let is_spent = matches!(self.who, Who::Ghost(_)) && moves == self.steps.len();
        let made = &self.steps[..moves];
        let timed = made.iter().nth_back(standing.passes.into()).or(made.last());
        Progress {
            moves,
            standing,
            is_done: standing.is_over || self.resigned || is_spent && ms.is_some(),
            ms: timed.map(|step| self.time_of(step)),
        }
    }

    /// When a script makes its first move after `ms`.
    pub fn next_step(&self, ms: u64) -> Option<u64> {
        self.script.as_ref()?;
        self.steps.get(self.steps_by(ms)).map(|step| self.time_of(step))
    }

    /// Of two settled lanes, the one that sorts first is ahead.
    pub fn rank(&self) -> impl Ord + use<> {
        let Progress { standing, ms, .. } = self.progress(Some(u64::MAX));
        let time = standing.is_timed.then_some((ms, self.order));
        (!standing.solved, Reverse(standing.merit), time.is_none(), time)
    }
}
