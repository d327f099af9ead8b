//! The strongest play: the book, else a search as wide as the budget allows, else climbs and rollouts.

use super::book::Book;
use super::budget::{Budget, MILLISECOND, Spent};
use super::candidates::{Candidates, LISTED};
use super::climb::peaks;
use super::kernel::Kernel;
use super::measure::{Measure, bits};
use super::search::{EXACT, Plan, Search};
use super::symmetry::Relabelling;
use super::{chance, rollout};
use crate::rules::{Clue, Code, Rules};

/// What one move may spend, besides finding the candidates. Climbs take a quarter, since they
/// gain no more.
pub const WORK: u64 = 22 * MILLISECOND;
/// With more secrets than this, that would not pay for playing out two guesses.
const PLAYED_OUT: u64 = 4096;
/// The widths that a search goes through while its budget lasts.
const WIDTHS: [usize; 6] = [1, 3, 8, 24, 100, EXACT];

/// The best guess that was found in a position.
pub struct Choice<'a> {
    pub guess: Code,
    /// The total of guesses that it is known to lead to.
    total: Option<u32>,
    rules: Rules,
    clues: &'a [Clue],
    candidates: &'a Candidates,
    work: u64,
}

impl<'a> Choice<'a> {
    /// The `candidates` are those of the `clues`, and there is one at least.
    pub fn make(rules: Rules, clues: &'a [Clue], candidates: &'a Candidates, work: u64) -> Self {
        let mut choice =
            Self { guess: candidates.codes[0], total: None, rules, clues, candidates, work };
        if candidates.is_complete() && candidates.count <= 2 {
            choice.total = Some(2 * candidates.count as u32 - 1);
        } else if let Some(plan) = Book::embedded(rules).and_then(|book| book.plan(clues)) {
            choice.adopt(plan);
        } else if let Some(mut search) = choice.search() {
            let _: Result<(), Spent> = WIDTHS.into_iter().try_for_each(|width| {
                search.width = width;
                choice.improve(&search)
            });
        } else {
            let rng = &mut chance::rng(0, clues);
            let peaks = peaks(rules, clues, candidates, Measure::Guesses, work / 4, rng);
            choice.guess = match candidates.is_complete() && candidates.count <= PLAYED_OUT {
                true => rollout::best_of(rules, &candidates.codes, &peaks, work - work / 4),
                false => peaks[0],
            };
        }
        choice
    }

    /// Whether `other` is known to be as good a guess, or better.
    pub fn is_matched_by(&self, other: Code) -> bool {
        let line = |last| [self.played(), vec![last]].concat();
        if Relabelling::between(self.rules, &line(self.guess), &line(other)).is_some() {
            return true;
        }
        let secrets = &self.candidates.codes;
        let fits = |code| self.clues.iter().all(|clue| clue.allows(code));
        if self.candidates.is_complete() && secrets.len() <= 2 {
            return fits(other);
        }
        let (Some(total), Some(mut search)) = (self.total, self.search()) else {
            let as_informative = bits(secrets, other) >= bits(secrets, self.guess);
            return as_informative && (fits(other) || !fits(self.guess));
        };
        let matches = |width| {
            search.width = width;
            search.total(secrets, &self.played(), other, total + 1).ok()
        };
        WIDTHS.into_iter().map_while(matches).any(|total| total.is_some())
    }

    fn adopt(&mut self, plan: Plan) {
        (self.guess, self.total) = (plan.guess, Some(plan.total));
    }

    fn played(&self) -> Vec<Code> {
        self.clues.iter().map(|clue| clue.code).collect()
    }

    /// A search, if the budget covers weighing every guess a few times over.
    fn search(&self) -> Option<Search> {
        let (rules, secrets) = (self.rules, self.candidates.codes.len());
        let guesses = (rules.count() <= LISTED).then_some(rules.count() as usize)?;
        let affordable =
            Kernel::new(rules).work(guesses, secrets) + 100 * rules.count() <= self.work / 2;
        affordable.then(|| Search::new(rules, secrets, 1, Budget::new(self.work)))
    }

    /// Adopts each better plan as it is found, so that none is lost when the budget runs out.
    fn improve(&mut self, search: &Search) -> Result<(), Spent> {
        let (secrets, played) = (&self.candidates.codes, self.played());
        let bound = |choice: &Self| choice.total.unwrap_or(u32::MAX);
        // The move to be played now deserves more alternatives than those that would follow it.
        let width = search.width.saturating_mul(4);
        let mut options = search.options(secrets, &played, width, bound(self))?;
        while let Some(guess) = options.next_below(bound(self))? {
            if self.total.is_none() {
                self.guess = guess;
            }
            if let Some(total) = search.total(secrets, &played, guess, bound(self))? {
                self.adopt(Plan { guess, total });
            }
        }
        Ok(())
    }
}
