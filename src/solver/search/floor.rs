//! Floors: totals that no plan can beat. They are what prunes the search.

use super::{EXACT, Known, Search, key};
use crate::rules::Code;
use crate::solver::budget::Spent;
use crate::solver::kernel::{Guesses, LANES, Sizes};

impl Search {
    /// A total that no set of this size can beat: every guess splits it as widely as can be.
    pub(super) fn floor(&self, size: usize) -> u32 {
        let size = size as u32;
        size + self.reach.iter().map(|&found| size.saturating_sub(found.into())).sum::<u32>()
    }

    /// What is remembered of `secrets`, or else the least floor after any one guess.
    pub(super) fn look_ahead(&self, secrets: &[Code]) -> Result<Known, Spent> {
        if secrets.len() <= 2 {
            return Ok(Known {
                floor: self.floor(secrets.len()),
                optimal: secrets.first().copied(),
            });
        }
        let key = key(secrets);
        if let Some(known) = self.known.get(&key) {
            return Ok(*known);
        }
        let known = if secrets.len() <= 3 * self.kernel.answers() {
            self.look_ahead_of_few(secrets)?
        } else if self.width != EXACT {
            // On a large set, looking ahead doubles the work and seldom shortens a narrow search.
            return Ok(Known { floor: self.floor(secrets.len()), optimal: None });
        } else {
            Known { floor: self.lowest_floor(&self.guesses, secrets)?.0, optimal: None }
        };
        self.known.insert(key, known);
        Ok(known)
    }

    /// The search spends most of its time here. With few secrets it is enough to count parts: a
    /// guess that cannot win finds one secret of each part in 2 guesses at best, and the rest in 3.
    fn look_ahead_of_few(&self, secrets: &[Code]) -> Result<Known, Spent> {
        let size = secrets.len() as u32;
        let (floor, guess) = self.lowest_floor(&self.kernel.guesses(secrets.to_vec()), secrets)?;
        if floor <= 2 * size {
            // A guess that cannot win costs at least 2n in all, so it cannot beat this one. And a
            // floor this low is exact, since at most one part has two secrets.
            return Ok(Known { floor, optimal: Some(guess) });
        }
        let mut parts = self.kernel.answers() as u32 - 1;
        if floor + parts > 3 * size {
            self.budget.spend(self.kernel.parts_work(self.guesses.codes().len(), secrets.len()))?;
            parts = self.kernel.most_parts(&self.guesses, &self.kernel.secrets(secrets)).into();
        }
        Ok(Known { floor: floor.min(3 * size - parts), optimal: None })
    }

    /// The lowest floor after one of `guesses`, and the first of them that has it.
    fn lowest_floor(&self, guesses: &Guesses, secrets: &[Code]) -> Result<(u32, Code), Spent> {
        let mut lowest = (u32::MAX, secrets[0]);
        self.scan(guesses, secrets, |codes, _, floors| {
            for (&guess, &floor) in codes.iter().zip(floors) {
                if floor < lowest.0 {
                    lowest = (floor, guess);
                }
            }
        })?;
        Ok(lowest)
    }

    /// Tallies `guesses`, and gives each the floor of a plan that starts with it.
    pub(super) fn scan(
        &self,
        guesses: &Guesses,
        secrets: &[Code],
        mut each: impl FnMut(&[Code], &[Sizes], &[u32; LANES]),
    ) -> Result<(), Spent> {
        self.budget.spend(1000 + self.kernel.work(guesses.codes().len(), secrets.len()))?;
        let reach =
            &self.reach[..self.reach.partition_point(|&found| usize::from(found) < secrets.len())];
        let twice = 2 * secrets.len() as u32;
        self.kernel.tally(guesses, &self.kernel.secrets(secrets), |codes, sizes| {
            let mut beyond = [0u16; LANES];
            for &found in reach {
                for row in sizes {
                    for (beyond, size) in beyond.iter_mut().zip(row) {
                        *beyond = beyond.saturating_add(size.saturating_sub(found));
                    }
                }
            }
            let wins = &sizes[sizes.len() - 1];
            let floor = |lane: usize| twice + u32::from(beyond[lane]) - u32::from(wins[lane]);
            each(codes, sizes, &std::array::from_fn(floor));
        });
        Ok(())
    }
}
