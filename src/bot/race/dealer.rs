//! A race's deal, and each bot's timed run through it.

use std::ops::{ControlFlow, Range};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Mind, mind};
use crate::game::Level;
use crate::game::race::{Dealing, Options, Order, Pace, Step, Track};

/// So many bots of one level think for themselves. The others repeat their moves at other paces.
const RUNS_PER_LEVEL: usize = 3;
/// All runs together have at most so many moves, and one run so many. That bounds the deal's time
/// and size, however many bots there are and however long the race is.
const MOST_STEPS: usize = 15_000;
const LONGEST_RUN: usize = 5000;
/// A run is timed for the quickest of bots, so that it lasts to the limit at every pace.
const QUICKEST: f64 = 0.8;
const SLOWER_PER_MILLE: Range<u64> = 1000..1560;

/// Deals a race, and plays each bot's run through, a move at a time.
pub struct Dealer {
    options: Options,
    /// Its bots are those whose runs are still to be played.
    order: Order,
    paces: Vec<Pace>,
    rng: StdRng,
    dealing: Option<Dealing>,
    runner: Option<Runner>,
    steps_each: usize,
}

struct Runner {
    /// `None` for the solver's own run, of which only the score is kept.
    lane: Option<usize>,
    mind: Box<dyn Mind>,
    track: Box<dyn Track>,
    steps: Vec<Step>,
}

impl Dealer {
    pub fn new(options: Options, mut order: Order, rng: &mut StdRng) -> Self {
        let (mut rng, mut paces) = (StdRng::from_rng(rng), Vec::new());
        for level in Level::ALL {
            let runs = if mind(options, level, 0).varies() { RUNS_PER_LEVEL } else { 1 };
            let lanes = Vec::from_iter(order.bots.iter().filter(|it| it.1 == level).map(|it| it.0));
            for (index, &lane) in lanes.iter().enumerate() {
                let per_mille = rng.random_range(SLOWER_PER_MILLE);
                paces.push(Pace { lane, run: lanes[index % runs], per_mille });
            }
        }
        order.bots.retain(|&(lane, _)| paces.iter().any(|pace| pace.run == lane));
        let steps_each = (MOST_STEPS / order.bots.len().max(1)).min(LONGEST_RUN);
        Self { options, order, paces, rng, dealing: None, runner: None, steps_each }
    }

    /// Does about one move's work. It ends in `None` if the given deal is not one of this game.
    pub fn step(mut self) -> ControlFlow<Option<Dealing>, Self> {
        let contest = self.options.contest();
        let Some(dealing) = &mut self.dealing else {
            let deal = self.order.given.take().unwrap_or_else(|| contest.deal(&mut self.rng));
            if contest.track(&deal).is_none() {
                return ControlFlow::Break(None);
            }
            let (salt, paces) = (self.rng.random(), std::mem::take(&mut self.paces));
            self.dealing = Some(Dealing { deal, salt, runs: vec![], paces, par: None });
            return ControlFlow::Continue(self);
        };
        if let Some(mut runner) = self.runner.take() {
            let has_moved = (runner.steps.len() < self.steps_each || runner.lane.is_none())
                && runner.advance(self.order.limit_ms, &mut self.rng);
            match runner.lane {
                _ if has_moved => self.runner = Some(runner),
                Some(lane) => dealing.runs.push((lane, runner.steps)),
                None => dealing.par = Some(runner.track.standing().score),
            }
            return ControlFlow::Continue(self);
        }
        let (lane, level, seed) = match self.order.bots.pop() {
            Some((lane, level)) => (Some(lane), level, self.rng.random()),
            // Everyone who plays this deal is to be told of the same run.
            None if std::mem::take(&mut self.order.wants_par) => (None, Level::Master, 0),
            None => return ControlFlow::Break(self.dealing),
        };
        let mind = mind(self.options, level, seed);
        self.runner = (contest.track(&dealing.deal)).map(|track| Runner {
            lane,
            mind,
            track,
            steps: Vec::new(),
        });
        ControlFlow::Continue(self)
    }
}

impl Runner {
    /// Makes one more move, unless the run is over.
    fn advance(&mut self, limit_ms: u64, rng: &mut StdRng) -> bool {
        let board = (!self.track.standing().is_over).then(|| self.track.board());
        let Some((text, usual)) = board.and_then(|board| self.mind.choose(board)) else {
            return false;
        };
        let pause = usual.mul_f64(QUICKEST * rng.random_range(0.6..1.4)).as_millis() as u64;
        let ms = self.steps.last().map_or(0, |last| last.0) + pause;
        let is_played = ms <= limit_ms && self.track.play(&text).is_ok();
        self.steps.extend(is_played.then(|| Step(ms, text.into())));
        is_played
    }
}
