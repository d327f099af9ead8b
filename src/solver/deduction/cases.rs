//! Going through the cases: the fewest clues that rule out every code that goes against a fact.

use super::facts::Facts;
use super::patterns::{Cited, indexes};
use crate::rules::{Clue, Code, Rules};
use crate::solver::budget::{Budget, Spent};
use crate::solver::candidates::{LISTED, members};

/// The work of handling one code, or of scoring it against one clue.
const CODE: u64 = 15;

/// The codes that the known facts allow, each with the clues that rule it out.
pub struct Cases(Vec<(Code, Cited)>);

impl Cases {
    /// `None` if they are too many to list.
    pub fn list(
        rules: Rules,
        clues: &[Clue],
        known: Facts,
        budget: &Budget,
    ) -> Result<Option<Self>, Spent> {
        let mut codes = vec![(0u64, 0u16)];
        for place in 0..usize::from(rules.length()) {
            let left = u32::from(rules.length()) - 1 - place as u32;
            let longer = codes.iter().flat_map(|&(packed, used)| {
                let choices = !known.no[place] & if rules.repeats() { !0 } else { !used };
                members(choices).map(move |it| (packed << 4 | it as u64, used | 1 << it))
            });
            let has_room = |code: &(u64, u16)| (known.present() & !code.1).count_ones() <= left;
            codes = longer.filter(has_room).take(LISTED as usize + 1).collect();
            budget.spend(CODE * codes.len() as u64)?;
            if codes.len() as u64 > LISTED {
                return Ok(None);
            }
        }
        let clues = &clues[..clues.len().min(Cited::BITS as usize)];
        budget.spend(CODE * (codes.len() * clues.len()) as u64)?;
        let case = |(packed, _)| {
            let code = Code::unpacked(packed, rules.length());
            let against = clues.iter().enumerate().filter(|(_, clue)| !clue.allows(code));
            (code, against.fold(0, |cited, (index, _)| cited | 1 << index))
        };
        Ok(Some(Self(codes.into_iter().map(case).collect())))
    }

    pub fn narrow(&mut self, known: Facts) {
        self.0.retain(|case| known.allows(case.0));
    }

    /// The codes that none of the `cited` clues rules out.
    pub fn fitting(&self, cited: Cited) -> Vec<Code> {
        self.0.iter().filter(|case| case.1 & cited == 0).map(|case| case.0).collect()
    }

    /// The fewest clues that prove one of the `wanted` facts.
    pub fn fewest_clues(&self, wanted: Facts, budget: &Budget) -> Result<Option<Cited>, Spent> {
        let mut tasks = Vec::new();
        for fact in wanted.each() {
            budget.spend(CODE * self.0.len() as u64)?;
            let against = self.0.iter().filter(|case| !fact.allows(case.0));
            let mut task: Vec<Cited> = against.map(|case| case.1).collect();
            task.sort_unstable_by_key(|cited| (cited.count_ones(), *cited));
            task.dedup();
            tasks.extend((task.first() != Some(&0)).then_some(task));
        }
        for most in 0..=Cited::BITS {
            for task in &tasks {
                if let Some(cited) = one_of_each(task, 0, most, budget)? {
                    return Ok(Some(cited));
                }
            }
        }
        Ok(None)
    }
}

/// `chosen` and up to `more` other clues, such that each of the `groups` has one of them.
fn one_of_each(
    groups: &[Cited],
    chosen: Cited,
    more: u32,
    budget: &Budget,
) -> Result<Option<Cited>, Spent> {
    let Some(missed) = groups.iter().position(|group| group & chosen == 0) else {
        return Ok(Some(chosen));
    };
    budget.spend(CODE + missed as u64)?;
    if more > 0 {
        for index in indexes(groups[missed]) {
            let found = one_of_each(&groups[missed..], chosen | 1 << index, more - 1, budget)?;
            if found.is_some() {
                return Ok(found);
            }
        }
    }
    Ok(None)
}
