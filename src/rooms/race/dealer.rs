//! A race's deal, and each bot's timed run through it.

use std::ops::{ControlFlow, Range};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{DealRequest, Dealing, Level, Options, Pace, Position, Step};
use crate::puzzles::BotMove;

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
    request: DealRequest,
    paces: Vec<Pace>,
    steps_each: usize,
    rng: StdRng,
    /// With the position before the first move.
    dealt: Option<(Dealing, Box<dyn Position>)>,
    /// The moves to come of the last of the runs, or of the solver's own once `par` is set.
    playing: Option<Box<dyn Iterator<Item = BotMove> + Send>>,
}

impl Dealer {
    pub fn new(options: Options, mut request: DealRequest, rng: &mut StdRng) -> Self {
        let (mut rng, mut paces) = (StdRng::from_rng(rng), Vec::new());
        for level in Level::ALL {
            let runs = if options.game().bots_vary(level) { RUNS_PER_LEVEL } else { 1 };
            let lanes =
                Vec::from_iter(request.bots.iter().filter(|it| it.1 == level).map(|it| it.0));
            for (index, &lane) in lanes.iter().enumerate() {
                let per_mille = rng.random_range(SLOWER_PER_MILLE);
                paces.push(Pace { lane, run: lanes[index % runs], per_mille });
            }
        }
        request.bots.retain(|&(lane, _)| paces.iter().any(|pace| pace.run == lane));
        let steps_each = (MOST_STEPS / request.bots.len().max(1)).min(LONGEST_RUN);
        Self { options, request, paces, steps_each, rng, dealt: None, playing: None }
    }

    /// Whether a move is a search, rather than mostly looked up.
    pub fn is_heavy(&self) -> bool {
        self.options.game().is_heavy()
    }

    /// Does about one move's work. It ends in `None` if the given deal is not one of this game.
    pub fn step(mut self) -> ControlFlow<Option<Dealing>, Self> {
        let Some((dealing, start)) = &mut self.dealt else {
            let game = self.options.game();
            let deal = self.request.given.take().unwrap_or_else(|| game.deal(&mut self.rng));
            let Some(start) = game.start(&deal) else { return ControlFlow::Break(None) };
            let (salt, paces) = (self.rng.random(), std::mem::take(&mut self.paces));
            let options = game.as_dealt(&deal);
            let dealing = Dealing { deal, options, salt, runs: vec![], paces, par: None };
            self.dealt = Some((dealing, start));
            return ControlFlow::Continue(self);
        };
        match (self.playing.as_mut().and_then(Iterator::next), &mut dealing.par) {
            (Some(made), Some(par)) => *par = made.score,
            (Some(made), None) => {
                let (_, steps) = dealing.runs.last_mut().expect("a run is being played");
                let pause = made.usual.mul_f64(QUICKEST * self.rng.random_range(0.6..1.4));
                let ms = steps.last().map_or(0, |last| last.0) + pause.as_millis() as u64;
                if ms <= self.request.limit_ms && steps.len() < self.steps_each {
                    steps.push(Step(ms, made.text.into()));
                } else {
                    self.playing = None;
                }
            }
            (None, _) if let Some((lane, level)) = self.request.bots.pop() => {
                dealing.runs.push((lane, Vec::new()));
                self.playing = Some(start.bot_moves(level, self.rng.random()));
            }
            (None, par @ None) if self.request.wants_par => {
                *par = Some(start.standing().score);
                // Everyone who plays this deal is to be told of the same run.
                self.playing = Some(start.bot_moves(Level::Master, 0));
            }
            (None, _) => return ControlFlow::Break(self.dealt.map(|(dealing, _)| dealing)),
        }
        ControlFlow::Continue(self)
    }
}
