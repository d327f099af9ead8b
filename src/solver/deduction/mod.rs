//! A person's solver: what the clues make certain, easiest step first, and why.
//!
//! It keeps a grid of facts, as a player keeps notes. Each step tries the named patterns, then a short
//! supposition, and only then goes through the cases.

mod cases;
mod facts;
mod patterns;
mod supposition;
mod words;

use serde::{Deserialize, Serialize};

use self::cases::Cases;
pub use self::facts::Fact;
use self::facts::{ANYWHERE, Facts};
use self::patterns::{Cited, Finding, Patterns, indexes};
use self::supposition::Supposition;
use self::words::Words;
use super::Contradiction;
use super::budget::{Budget, MILLISECOND, Spent};
use super::candidates::{self, Candidates};
use crate::rules::{Clue, Code, Rules};

/// What one position may spend, besides finding its candidates.
const WORK: u64 = 22 * MILLISECOND;
/// What one search for a supposition may spend of that.
const SUPPOSITION_WORK: u64 = 2 * MILLISECOND;
/// The most clues that a supposition may cite.
const DEEPEST: u32 = 3;
/// The most secrets that [`Deduction::fits`] lists.
const MOST_FITS: u64 = 100;

/// What some clues make certain.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Deduction {
    /// The secrets that are left, lowest first, if there are at most 100.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fits: Option<Vec<Code>>,
    /// The easiest first.
    pub steps: Vec<Step>,
    /// The budget ran out, so more may be certain than the steps say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stopped_early: bool,
}

/// Some facts, which follow from the clues that it cites and the facts of earlier steps.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The kind of reasoning.
    pub technique: Technique,
    /// Indexes from 0, ascending.
    pub clues: Vec<usize>,
    /// The reasoning in words, which count guesses from 1.
    pub reason: String,
    /// What is new.
    pub facts: Vec<Fact>,
}

/// A kind of reasoning. Among those that need as many clues, the easier comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// All of the secret's symbols are known, so the others are out.
    AllFound,
    /// Only as many symbols are left as the secret needs.
    AllNeeded,
    /// A symbol that is in has one place left.
    OnePlaceLeft,
    /// A place has one symbol left.
    OneSymbolLeft,
    /// A symbol has no place left, so it is out.
    NoPlaceLeft,
    /// A guess has no match.
    NonePresent,
    /// Every symbol of a guess matches.
    AllPresent,
    /// A guess's matches are known, so its other symbols are out.
    MatchesFound,
    /// A guess has only as many symbols left as it has matches.
    MatchesNeeded,
    /// Only as many of a guess's symbols can be in place as are.
    PlacedNeeded,
    /// A guess has nothing in place.
    NonePlaced,
    /// What a guess has in place is known, so its other symbols are not.
    PlacedFound,
    /// A guess has nothing in a wrong place, so each symbol is in place or out.
    NoneMisplaced,
    /// What a guess has in wrong places is known, so each other symbol is in place or out.
    MisplacedFound,
    /// Only as many of a guess's symbols can be in wrong places as are.
    MisplacedNeeded,
    /// Guesses with different symbols tell how many of the secret's are in none of them.
    Cover,
    /// The symbols in which two guesses differ explain the change in their matches.
    Difference,
    /// The places in which two guesses differ explain the change in what is in place.
    Moved,
    /// The opposite of a fact leads to a clash, by up to three of the patterns above.
    Supposition,
    /// Every code that fits the cited clues agrees.
    Cases,
}

/// Derives what `clues` make certain, with the reasons in the `language` of a tag such as `zh-Hans`.
/// One that has no translation gets English.
///
/// ```
/// use bullpen::rules::{Clue, Rules};
///
/// let first = Clue { code: "1234".parse()?, feedback: "1A1B".parse()? };
/// let second = Clue { code: "5678".parse()?, feedback: "1A1B".parse()? };
/// let deduction = bullpen::solver::deduce(Rules::CLASSIC, &[first, second], "en")?;
/// assert_eq!(
///     deduction.steps[0].reason,
///     "Guesses 1 and 2 hold all 4 digits between them, so 0 and 9 are out."
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn deduce(rules: Rules, clues: &[Clue], language: &str) -> Result<Deduction, Contradiction> {
    if let Some(index) = clues.iter().position(|clue| !candidates::is_well_formed(rules, clue)) {
        return Err(Contradiction { conflict: vec![index], minimal: true });
    }
    let lowered = rules.lower_all(clues);
    let candidates = Candidates::find(rules.lowered(), &lowered, candidates::WORK);
    match (candidates.codes.is_empty(), candidates.exact) {
        (true, true) => return Err(Contradiction::among(rules.lowered(), &lowered)),
        (true, false) => {
            return Ok(Deduction { fits: None, steps: Vec::new(), stopped_early: true });
        }
        (false, _) => {}
    }
    let secrets: Vec<Code> = candidates.codes.iter().map(|&code| rules.raise(code)).collect();
    let mut reasoner = Reasoner::run(rules, clues, &secrets, DEEPEST);
    if candidates.is_complete() && !reasoner.is_done() {
        // The last resort needs no budget, but says the least.
        reasoner.accept(reasoner.agreement((0..clues.len()).collect(), secrets.clone()));
    }
    let (words, stopped_early) = (Words::new(language, rules, clues), !reasoner.is_done());
    let step = |(argument, known): &(Argument, Facts)| Step {
        technique: argument.technique(),
        clues: argument.clues(),
        reason: words.reason(argument, *known),
        facts: argument.facts().list(),
    };
    let steps = reasoner.arguments.iter().map(step).collect();
    let fits = (candidates.is_complete() && candidates.count <= MOST_FITS).then_some(secrets);
    Ok(Deduction { fits, steps, stopped_early })
}

/// The most clues that have to be held in mind at once.
pub(crate) struct Hardest {
    /// In a named pattern.
    pub pattern: usize,
    /// In a supposition, or 0 if none is needed. Going through cases counts as the deepest one.
    pub supposition: u32,
    /// What it took to find that out, in the units of a budget.
    pub work: u64,
}

/// How hard it is to find `secret`, the one code that fits the `clues`.
pub(crate) fn hardest(rules: Rules, clues: &[Clue], secret: Code) -> Hardest {
    let reasoner = Reasoner::run(rules, clues, &[secret], DEEPEST - 1);
    let (named, others): (Vec<_>, Vec<_>) =
        reasoner.arguments.iter().partition(|it| matches!(it.0, Argument::Pattern(_)));
    Hardest {
        pattern: named.iter().map(|it| it.0.clues().len()).max().unwrap_or(0),
        supposition: if others.is_empty() && reasoner.is_done() { 0 } else { reasoner.depth },
        work: WORK - reasoner.budget.left(),
    }
}

/// A step before it is put into words.
enum Argument {
    Pattern(Finding),
    Supposition(Supposition),
    Cases { clues: Vec<usize>, codes: Vec<Code>, facts: Facts },
}

impl Argument {
    fn technique(&self) -> Technique {
        match self {
            Self::Pattern(finding) => finding.technique,
            Self::Supposition(_) => Technique::Supposition,
            Self::Cases { .. } => Technique::Cases,
        }
    }

    fn clues(&self) -> Vec<usize> {
        match self {
            Self::Pattern(finding) => indexes(finding.cited),
            Self::Supposition(supposition) => indexes(supposition.cited()),
            Self::Cases { clues, .. } => clues.clone(),
        }
    }

    fn facts(&self) -> Facts {
        match self {
            Self::Pattern(Finding { facts, .. }) | Self::Cases { facts, .. } => *facts,
            Self::Supposition(supposition) => supposition.fact,
        }
    }
}

struct Reasoner<'a> {
    rules: Rules,
    clues: &'a [Clue],
    known: Facts,
    /// What holds for each secret that is known to fit. Nothing else can be certain.
    likely: Facts,
    /// The most clues that a supposition may cite.
    depth: u32,
    /// Each with what was known before it.
    arguments: Vec<(Argument, Facts)>,
    cases: Option<Cases>,
    budget: Budget,
}

impl<'a> Reasoner<'a> {
    /// Argues at the least depth up to `deepest` that finds all that is certain, within the budget.
    /// `secrets` are some of those that fit the `clues`, and at least one.
    fn run(rules: Rules, clues: &'a [Clue], secrets: &[Code], deepest: u32) -> Self {
        let (known, likely) = (Facts::of_rules(rules), Facts::shared_by(secrets.iter().copied()));
        let budget = Budget::new(WORK);
        let mut all = Self {
            rules,
            clues,
            known,
            likely,
            depth: 1,
            arguments: Vec::new(),
            cases: None,
            budget,
        };
        while !all.is_done() {
            match all.easiest() {
                Ok(Some(argument)) => all.accept(argument),
                Ok(None) if all.depth < deepest => all.deepen(),
                Ok(None) | Err(Spent) => {
                    all.depth = DEEPEST;
                    break;
                }
            }
        }
        all
    }

    /// Lets suppositions cite one more clue, and undoes the steps from the first supposition on.
    /// One deep supposition can replace many small ones.
    fn deepen(&mut self) {
        self.depth += 1;
        let first = self.arguments.iter().position(|it| !matches!(it.0, Argument::Pattern(_)));
        if let Some(first) = first {
            self.known = self.arguments[first].1;
            self.arguments.truncate(first);
        }
    }

    fn accept(&mut self, argument: Argument) {
        let known = self.known.and(argument.facts()).closed(self.rules);
        self.arguments.push((argument, std::mem::replace(&mut self.known, known)));
    }

    fn is_done(&self) -> bool {
        self.wanted().is_empty()
    }

    fn wanted(&self) -> Facts {
        self.likely.without(self.known)
    }

    fn easiest(&mut self) -> Result<Option<Argument>, Spent> {
        let (rules, clues, known) = (self.rules, self.clues, self.known);
        // Most steps need one clue, and looking at them one at a time is far less work.
        for most in [1, 3] {
            let may_cite = |cited: Cited| cited.count_ones() <= most;
            let patterns = Patterns::find(rules, clues, known, may_cite, &self.budget)?;
            if let Some(finding) = patterns.findings.into_iter().min_by_key(Finding::difficulty) {
                return Ok(Some(Argument::Pattern(finding)));
            }
        }
        // People ask which symbols are in, and where, long before they ask where one is not.
        let mut telling = self.wanted();
        telling.no[..ANYWHERE].fill(0);
        for wanted in [telling, self.wanted().without(telling)] {
            for most in 1..=self.depth {
                let share = Budget::new(SUPPOSITION_WORK);
                let found = Supposition::find(rules, clues, known, wanted, most, &share);
                self.budget.spend(SUPPOSITION_WORK - share.left())?;
                if let Ok(Some(supposition)) = found {
                    return Ok(Some(Argument::Supposition(supposition)));
                }
            }
        }
        if self.depth < DEEPEST { Ok(None) } else { self.by_cases() }
    }

    fn by_cases(&mut self) -> Result<Option<Argument>, Spent> {
        if self.cases.is_none() {
            self.cases = Cases::list(self.rules, self.clues, self.known, &self.budget)?;
        }
        let Some(cases) = &mut self.cases else { return Ok(None) };
        cases.narrow(self.known);
        let Some(cited) = cases.fewest_clues(self.likely.without(self.known), &self.budget)? else {
            return Ok(None);
        };
        let codes = cases.fitting(cited);
        Ok(Some(self.agreement(indexes(cited), codes)))
    }

    fn agreement(&self, clues: Vec<usize>, codes: Vec<Code>) -> Argument {
        let facts = Facts::shared_by(codes.iter().copied()).reduced(self.rules).without(self.known);
        Argument::Cases { clues, codes, facts }
    }
}
