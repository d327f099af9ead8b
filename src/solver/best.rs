//! The strongest play: the book, else a search as wide as the budget allows, else climbs and rollouts.

use super::book::Book;
use super::budget::{Budget, MILLISECOND, Spent};
use super::candidates::{Candidates, LISTED};
use super::climb::peaks;
use super::kernel::Kernel;
use super::measure::{Measure, bits, split};
use super::search::{EXACT, Plan, Search};
use super::symmetry::Relabelling;
use super::{chance, rollout};
use crate::rules::{Clue, Code, Rules};

/// What one move may spend, besides finding the candidates. Climbs get a quarter of it, because
/// more does not improve them.
pub const WORK: u64 = 22 * MILLISECOND;
/// Rollouts are used up to this many secrets. Beyond it, [`WORK`] would not cover two of them.
const PLAYED_OUT: u64 = 4096;
/// The widths that a search goes through while its budget lasts.
const WIDTHS: [usize; 6] = [1, 3, 8, 24, 100, EXACT];

/// Comparing two guesses tries fewer widths, to leave its budget for the exact search.
const COMPARING_WIDTHS: [usize; 3] = [1, 8, EXACT];

/// By how many guesses one guess lengthens the game on average, with best play afterwards.
#[derive(Clone, Copy)]
pub struct Loss {
    /// From 0 to 1, since at worst its answer can be ignored.
    pub guesses: f64,
    pub exact: bool,
}

/// The best guess that was found in a position.
pub struct Choice<'a> {
    pub guess: Code,
    /// The total of guesses that it is known to lead to.
    total: Option<u32>,
    /// Whether no guess leads to a lower total.
    proven: bool,
    rules: Rules,
    clues: &'a [Clue],
    candidates: &'a Candidates,
}

impl<'a> Choice<'a> {
    /// The `candidates` are those of the `clues`, and there is one at least.
    pub fn make(rules: Rules, clues: &'a [Clue], candidates: &'a Candidates, work: u64) -> Self {
        let mut choice = Self {
            guess: candidates.codes[0],
            total: None,
            proven: false,
            rules,
            clues,
            candidates,
        };
        if candidates.is_complete() && candidates.count <= 2 {
            (choice.total, choice.proven) = (Some(2 * candidates.count as u32 - 1), true);
        } else if let Some((plan, proven)) = Book::look_up(rules, clues) {
            choice.adopt(plan);
            choice.proven = proven;
        } else if let Some(mut search) = choice.search(work) {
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

    /// What playing `other` instead loses. The search may find a better `guess` on the way.
    pub fn loss(&mut self, other: Code, work: u64) -> Loss {
        let (secrets, line) = (&self.candidates.codes, |last| [self.played(), vec![last]].concat());
        let is_alike = Relabelling::between(self.rules, &line(self.guess), &line(other)).is_some();
        if is_alike && (self.proven || self.clues.is_empty()) {
            // Where no symbol repeats and none is special, every opening is alike.
            let exact = self.proven || !self.rules.repeats() && self.rules.leading_zero();
            return Loss { guesses: 0.0, exact };
        }
        let parts = split(secrets, other);
        if self.candidates.is_complete()
            && parts.first().is_some_and(|it| it.len() == secrets.len())
        {
            return Loss { guesses: 1.0, exact: true };
        }
        if self.candidates.is_complete() && secrets.len() <= 2 {
            return Loss { guesses: if self.fits(other) { 0.0 } else { 0.5 }, exact: true };
        }
        let guesses = if is_alike { 0.0 } else { self.estimate(other) };
        let mut loss = Loss { guesses, exact: false };
        let search = self.rules.check(other).ok().and_then(|()| self.search(work));
        let Some(mut search) = search else { return loss };
        let mut theirs = self.total.filter(|_| is_alike).unwrap_or(u32::MAX);
        for width in COMPARING_WIDTHS {
            search.width = width;
            let improved = if self.proven { Ok(()) } else { self.improve(&search) };
            let Ok(total) = improved.and_then(|()| self.total_of(other, &parts, &search)) else {
                break;
            };
            theirs = theirs.min(total);
            let behind = theirs.saturating_sub(self.total.unwrap_or(theirs));
            let exact = self.proven && (behind == 0 || width == EXACT);
            loss = Loss { guesses: (f64::from(behind) / secrets.len() as f64).min(1.0), exact };
            if exact {
                break;
            }
        }
        loss
    }

    /// Estimates what `other` loses without a search. It is the share of the best guess's
    /// information that `other` lacks, plus any chance to win at once that it gives up.
    fn estimate(&self, other: Code) -> f64 {
        let [ours, theirs] = [self.guess, other].map(|guess| bits(&self.candidates.codes, guess));
        let less = if theirs < ours { 1.0 - theirs / ours } else { 0.0 };
        let cannot_win = self.fits(self.guess) && !self.fits(other);
        (less + f64::from(cannot_win) / self.candidates.count as f64).min(1.0)
    }

    /// The guesses that it takes in all to find each secret, starting with one that leaves `parts`.
    fn total_of(&self, guess: Code, parts: &[Vec<Code>], search: &Search) -> Result<u32, Spent> {
        let played = [self.played(), vec![guess]].concat();
        parts.iter().try_fold(self.candidates.codes.len() as u32, |total, part| {
            let clue = Clue { code: guess, feedback: guess.score(part[0]) };
            let plan = match Book::look_up(self.rules, &[self.clues, &[clue]].concat()) {
                Some((plan, proven)) if proven || search.width != EXACT => plan,
                _ => search.solve(part, &played, u32::MAX)?.expect("nothing bounds the plan"),
            };
            Ok(total + plan.total)
        })
    }

    fn fits(&self, code: Code) -> bool {
        self.clues.iter().all(|clue| clue.allows(code))
    }

    fn adopt(&mut self, plan: Plan) {
        (self.guess, self.total) = (plan.guess, Some(plan.total));
    }

    fn played(&self) -> Vec<Code> {
        self.clues.iter().map(|clue| clue.code).collect()
    }

    /// A search, if the budget covers weighing every guess a few times over.
    fn search(&self, work: u64) -> Option<Search> {
        let (rules, secrets) = (self.rules, self.candidates.codes.len());
        let guesses = (rules.count() <= LISTED).then_some(rules.count() as usize)?;
        let affordable =
            Kernel::new(rules).work(guesses, secrets) + 100 * rules.count() <= work / 2;
        affordable.then(|| Search::new(rules, secrets, 1, Budget::new(work)))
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
        self.proven = search.width == EXACT;
        Ok(())
    }
}
