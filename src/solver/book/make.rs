//! Searching for a book, on all cores.

use std::sync::Mutex;

use dashmap::DashMap;
use rayon::prelude::*;

use super::{Book, Position};
use crate::rules::{Code, Rules};
use crate::solver::budget::Spent;
use crate::solver::candidates::LISTED;
use crate::solver::measure::split;
use crate::solver::search::{EXACT, SMALL, Search};

/// Roughly how the work divides between the second guesses and the third.
const SHARES: [f64; 3] = [0.0, 0.8, 0.2];

/// The rules allow more codes than a book can cover.
#[derive(Debug, thiserror::Error)]
#[error("a book covers up to {LISTED} codes, and {0} has {count}", count = .0.count())]
pub struct TooManyCodes(Rules);

impl TooManyCodes {
    /// Every legal code, unless there are too many.
    pub fn list(rules: Rules) -> Result<Vec<Code>, Self> {
        if rules.count() <= LISTED { Ok(rules.codes().collect()) } else { Err(Self(rules)) }
    }
}

/// How hard a search tries, where it cannot try everything.
#[derive(Clone, Copy)]
pub struct Limits {
    /// How many of the most promising guesses are tried in each position.
    pub width: usize,
    /// A position with no more secrets than this is searched exactly all the same.
    pub exact_up_to: usize,
}

/// Searches afresh. Without `limits` it tries every guess, which gives the optimum. `progress` is
/// told the share of the search that is done.
pub fn make(
    rules: Rules,
    limits: Option<Limits>,
    progress: impl Fn(f64) + Sync,
) -> Result<Book, TooManyCodes> {
    let secrets = TooManyCodes::list(rules.lowered())?;
    let Limits { width, exact_up_to } = limits.unwrap_or(Limits { width: EXACT, exact_up_to: 0 });
    let search = |width| Search::thorough(rules.lowered(), secrets.len(), width);
    let mut maker = Maker { search: search(width), width, endings: search(EXACT), exact_up_to };
    let opening = maker.best_opening(&secrets, &progress);
    Ok(Book { rules, opening: opening.expect("the budget is unlimited") })
}

struct Maker {
    search: Search,
    width: usize,
    /// The exact search for small positions. It keeps a memory apart from `search`, so that
    /// neither's answers depend on what the other was asked.
    endings: Search,
    exact_up_to: usize,
}

/// Is told of each further share of a task that is done.
type Advance<'a> = &'a (dyn Fn(f64) + Sync);

impl Maker {
    fn best_opening(&mut self, secrets: &[Code], progress: Advance) -> Result<Position, Spent> {
        // An exact search takes the openings in turn, since one alone can keep every core busy.
        let openings = match self.width {
            EXACT => self.options(secrets, &[])?,
            _ => vec![self.choose(secrets, &[], &|_| {})?],
        };
        let (whole, done) = ((openings.len() * secrets.len()) as f64, Mutex::new(0.0));
        let grow = |&opening: &Code| {
            Position::grow(secrets, &[], &mut |secrets, played| {
                let weight = SHARES.get(played.len()).unwrap_or(&0.0) * secrets.len() as f64;
                let advance = |share: f64| {
                    let mut done = done.lock().expect("reporting progress does not panic");
                    *done += share * weight / whole;
                    progress(*done);
                };
                if played.is_empty() { Ok(opening) } else { self.choose(secrets, played, &advance) }
            })
        };
        let grown = openings.iter().map(grow).collect::<Result<Vec<_>, _>>()?;
        let best = grown.into_iter().min_by_key(|position| (position.plan.total, position.worst));
        let best = best.expect("all rules allow a code");
        if self.width != EXACT {
            return Ok(best);
        }
        let trimmer = Trimmer::new(&self.search, best.worst);
        Position::grow(secrets, &[], &mut |secrets, played| match played {
            [] => Ok(best.plan.guess),
            _ => Ok(trimmer.choose(secrets, played)?.1),
        })
    }

    fn options(&self, secrets: &[Code], played: &[Code]) -> Result<Vec<Code>, Spent> {
        let mut options = self.search.options(secrets, played, self.width, u32::MAX)?;
        std::iter::from_fn(|| options.next_below(u32::MAX).transpose()).collect()
    }

    /// The guess for the book. An exact search judges all its options once. A limited one races
    /// them: each round searches twice as widely below them, and keeps the best third. The last
    /// round is exact if all that its guesses leave will be.
    fn choose(
        &mut self,
        secrets: &[Code],
        played: &[Code],
        advance: Advance,
    ) -> Result<Code, Spent> {
        let exact = self.width == EXACT;
        let is_ending = secrets.len() <= self.exact_up_to;
        if is_ending || secrets.len() <= SMALL || (exact && played.len() > 1) {
            let search = if is_ending { &self.endings } else { &self.search };
            search.forget_if_full();
            let plan = search.solve(secrets, played, u32::MAX)?.expect("no bound is set");
            advance(1.0);
            return Ok(plan.guess);
        }
        let mut field = self.options(secrets, played)?;
        let rounds = if exact { 1 } else { (3 * field.len() - 1).ilog(3) };
        for round in 0..rounds {
            self.search.width = if exact { EXACT } else { 1 << round };
            let places = if exact { 1 } else { field.len().div_ceil(3) };
            let share = 1.0 / (rounds as usize * field.len()) as f64;
            let leaves_endings = |&guess: &Code| {
                split(secrets, guess).iter().all(|part| part.len() <= self.exact_up_to)
            };
            let is_decisive = places == 1 && field.iter().all(leaves_endings);
            let judge = if is_decisive { &self.endings } else { &self.search };
            field = race(judge, secrets, played, &field, places, &|| advance(share));
        }
        Ok(field[0])
    }
}

/// The best few of the `field`, with ties to the earlier.
fn race(
    search: &Search,
    secrets: &[Code],
    played: &[Code],
    field: &[Code],
    places: usize,
    finished: &(dyn Fn() + Sync),
) -> Vec<Code> {
    let leaders = Mutex::new(Vec::<(u32, usize)>::new());
    let board = || leaders.lock().expect("ranking does not panic");
    field.iter().enumerate().par_bridge().for_each(|(rank, &guess)| {
        search.forget_if_full();
        // A guess that ties with the last place takes it only if it is earlier in the field.
        let to_beat = |&(total, last): &(u32, usize)| total + u32::from(rank < last);
        let bound = board().get(places - 1).map_or(u32::MAX, to_beat);
        if let Ok(Some(total)) = search.total(secrets, played, guess, bound) {
            let mut board = board();
            board.push((total, rank));
            board.sort_unstable();
        }
        finished();
    });
    board().iter().take(places).map(|&(_, rank)| field[rank]).collect()
}

/// Many strategies share the optimal total. This finds the one with the fewest longest games.
struct Trimmer<'a> {
    search: &'a Search,
    /// The length of game that is to be rare.
    worst: usize,
    /// Earlier choices, keyed by the guesses so far and the first secret that they leave.
    chosen: DashMap<(Vec<Code>, Code), (u64, Code)>,
}

impl<'a> Trimmer<'a> {
    /// The `search` must be exact.
    pub fn new(search: &'a Search, worst: u32) -> Self {
        Self { search, worst: worst as usize, chosen: DashMap::new() }
    }

    /// The optimal guess that costs least, with that cost. Ties go to the search's own choice.
    pub fn choose(&self, secrets: &[Code], played: &[Code]) -> Result<(u64, Code), Spent> {
        if Position::is_obvious(secrets.len()) {
            return Ok((self.cost(secrets, played, secrets[0])?, secrets[0]));
        }
        let key = (played.to_vec(), secrets[0]);
        if let Some(chosen) = self.chosen.get(&key) {
            return Ok(*chosen);
        }
        let plan = self.search.solve(secrets, played, u32::MAX)?.expect("no bound is set");
        let (mut best, bound) =
            ((self.cost(secrets, played, plan.guess)?, plan.guess), plan.total + 1);
        if best.0 > 0 {
            let mut options = self.search.options(secrets, played, EXACT, bound)?;
            while best.0 > 0
                && let Some(guess) = options.next_below(bound)?
            {
                if guess != plan.guess
                    && self.search.total(secrets, played, guess, bound)?.is_some()
                {
                    let other = (self.cost(secrets, played, guess)?, guess);
                    best = std::cmp::min_by_key(best, other, |choice| choice.0);
                }
            }
        }
        self.chosen.insert(key, best);
        Ok(best)
    }

    /// Counts the games of the worst length. One that is longer outweighs them all.
    fn cost(&self, secrets: &[Code], played: &[Code], guess: Code) -> Result<u64, Spent> {
        let played = [played, &[guess]].concat();
        let own = match played.len().checked_sub(self.worst).filter(|_| secrets.contains(&guess)) {
            None => 0,
            Some(0) => 1,
            Some(_) => 1 << 32,
        };
        let parts = split(secrets, guess).into_par_iter();
        Ok(own
            + parts.map(|part| Ok(self.choose(&part, &played)?.0)).sum::<Result<u64, Spent>>()?)
    }
}
