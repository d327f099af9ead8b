//! "Suppose 7 is in. Then…": the shortest chain of patterns from a fact's opposite to a clash.

use std::collections::HashSet;

use super::facts::{ANYWHERE, Facts};
use super::patterns::{Cited, Clash, Finding, Patterns};
use crate::rules::{Clue, Rules};
use crate::solver::budget::{Budget, Spent};

/// Nobody follows a longer chain.
const MOST_LINKS: usize = 3;
/// The work of adding a link to a chain.
const LINK: u64 = 150;

#[derive(Debug, Clone)]
pub struct Supposition {
    /// What is proven by supposing its opposite: one fact, or that some symbols are not in one place.
    pub fact: Facts,
    pub links: Vec<Finding>,
    pub clash: Clash,
}

/// A supposition that has not clashed yet.
struct Chain {
    fact: Facts,
    links: Vec<Finding>,
    cited: Cited,
    known: Facts,
}

impl Supposition {
    /// Proves one of the `wanted` facts from at most `most` clues, with as few links as can be.
    pub fn find(
        rules: Rules,
        clues: &[Clue],
        known: Facts,
        wanted: Facts,
        most: u32,
        budget: &Budget,
    ) -> Result<Option<Self>, Spent> {
        let begin = |fact: Facts| {
            let known = known.and(fact.negated()).closed(rules);
            Chain { fact, links: Vec::new(), cited: 0, known }
        };
        let mut chains: Vec<Chain> = wanted.each().map(begin).collect();
        let mut seen = HashSet::new();
        while !chains.is_empty() {
            for Chain { fact, links, cited, known: supposed } in std::mem::take(&mut chains) {
                let may_cite = |more: Cited| (cited | more).count_ones() <= most;
                let patterns = Patterns::find(rules, clues, supposed, may_cite, budget)?;
                let clashes = patterns.clashes.into_iter();
                if let Some(clash) =
                    clashes.min_by_key(|it| ((cited | it.cited).count_ones(), it.technique))
                {
                    let found = Self { fact, links, clash }.trimmed(rules, clues, known, budget)?;
                    return found.widened(rules, clues, known, wanted, budget).map(Some);
                }
                let mut findings = patterns.findings;
                findings.sort_by_key(Finding::difficulty);
                for link in findings.into_iter().filter(|_| links.len() < MOST_LINKS) {
                    budget.spend(LINK)?;
                    let (known, cited) =
                        (supposed.and(link.facts).closed(rules), cited | link.cited);
                    if seen.insert((known, cited)) {
                        chains.push(Chain {
                            fact,
                            links: [&links[..], &[link]].concat(),
                            cited,
                            known,
                        });
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn cited(&self) -> Cited {
        self.links.iter().fold(self.clash.cited, |cited, link| cited | link.cited)
    }

    /// Without the facts that its links find on the way and the clash does not need.
    fn trimmed(
        mut self,
        rules: Rules,
        clues: &[Clue],
        known: Facts,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        for index in (0..self.links.len()).rev() {
            for fact in self.links[index].facts.each() {
                let mut shorter = self.clone();
                shorter.links[index].facts = self.links[index].facts.without(fact);
                if shorter.replay(rules, clues, known, budget)? {
                    self = shorter;
                }
            }
        }
        self.links.retain(|link| !link.facts.is_empty());
        Ok(self)
    }

    /// With every other symbol that the same words keep out of the same place.
    fn widened(
        self,
        rules: Rules,
        clues: &[Clue],
        known: Facts,
        wanted: Facts,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let (mut all, mut place) = (self.fact, Facts::default());
        for row in (0..ANYWHERE).filter(|&row| self.fact.no[row] != 0) {
            place.no[row] = !self.fact.no[row];
        }
        for fact in wanted.within(place).each() {
            let mut other = Self { fact, ..self.clone() };
            let holds = other.replay(rules, clues, known, budget)?;
            if holds && (&other.links, other.clash) == (&self.links, self.clash) {
                all = all.and(fact);
            }
        }
        Ok(Self { fact: all, ..self })
    }

    /// Whether each link still follows, and then the clash. It updates what each leans on.
    fn replay(
        &mut self,
        rules: Rules,
        clues: &[Clue],
        known: Facts,
        budget: &Budget,
    ) -> Result<bool, Spent> {
        let look = |known, cited: Cited| {
            Patterns::find(rules, clues, known, |it| it & !cited == 0, budget)
        };
        let mut known = known.and(self.fact.negated()).closed(rules);
        for link in self.links.iter_mut().filter(|link| !link.facts.is_empty()) {
            let gives =
                |it: &Finding| it.cited == link.cited && link.facts.without(it.facts).is_empty();
            let Some(again) = look(known, link.cited)?.findings.into_iter().find(gives) else {
                return Ok(false);
            };
            *link = Finding { facts: link.facts, ..again };
            known = known.and(link.facts).closed(rules);
        }
        let Clash { technique, cited, .. } = self.clash;
        let mut clashes = look(known, cited)?.clashes.into_iter();
        let again = clashes.find(|it| (it.technique, it.cited) == (technique, cited));
        self.clash = again.unwrap_or(self.clash);
        Ok(again.is_some())
    }
}
