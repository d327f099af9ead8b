//! A queue that shares time, rather than turns, between addresses, and each address's time between
//! its players.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use crate::engine::Payer;

pub struct FairQueue<J>(Shares<Shares<VecDeque<J>>>);

/// The next to be served is always the one that has used least. Being idle saves nothing up.
struct Shares<T> {
    accounts: HashMap<u64, Account<T>>,
    /// What the one last served had used, which is where a newcomer starts.
    floor: Duration,
}

struct Account<T> {
    used: Duration,
    waiting: usize,
    running: usize,
    jobs: T,
}

impl<J> Default for FairQueue<J> {
    fn default() -> Self {
        Self(Shares::default())
    }
}

impl<T> Default for Shares<T> {
    fn default() -> Self {
        Self { accounts: HashMap::new(), floor: Duration::ZERO }
    }
}

impl<J> FairQueue<J> {
    /// How many jobs the payer's address has, waiting or running, and how many of them are theirs.
    pub fn jobs_of(&self, payer: Payer) -> (usize, usize) {
        let Some(address) = self.0.accounts.get(&payer.address) else { return (0, 0) };
        (address.count(), address.jobs.accounts.get(&payer.player).map_or(0, Account::count))
    }

    /// How many addresses have any.
    pub fn addresses(&self) -> usize {
        self.0.accounts.values().filter(|account| account.count() > 0).count()
    }

    pub fn push(&mut self, payer: Payer, job: J) {
        self.0.add(payer.address).add(payer.player).push_back(job);
    }

    /// Each job that is taken must be [settled](Self::settle).
    pub fn take(&mut self) -> Option<(Payer, J)> {
        let (address, players) = self.0.serve()?;
        let (player, jobs) = players.serve()?;
        Some((Payer { address, player }, jobs.pop_front()?))
    }

    /// Charges for a job. What is left of it goes before its player's other jobs.
    pub fn settle(&mut self, payer: Payer, cost: Duration, rest: Option<J>) {
        if let Some(job) = rest {
            self.0.add(payer.address).add(payer.player).push_front(job);
        }
        if let Some(address) = self.0.accounts.get_mut(&payer.address) {
            address.jobs.charge(payer.player, cost);
        }
        self.0.charge(payer.address, cost);
    }
}

impl<T: Default> Shares<T> {
    /// Counts one more job as waiting, and returns where it goes.
    fn add(&mut self, key: u64) -> &mut T {
        let new = || Account { used: self.floor, waiting: 0, running: 0, jobs: T::default() };
        let account = self.accounts.entry(key).or_insert_with(new);
        account.waiting += 1;
        &mut account.jobs
    }

    fn serve(&mut self) -> Option<(u64, &mut T)> {
        let (&key, account) = (self.accounts.iter_mut())
            .filter(|(_, account)| account.waiting > 0)
            .min_by_key(|(key, account)| (account.used, account.running, **key))?;
        self.floor = self.floor.max(account.used);
        (account.waiting, account.running) = (account.waiting - 1, account.running + 1);
        Some((key, &mut account.jobs))
    }

    fn charge(&mut self, key: u64, cost: Duration) {
        if let Some(account) = self.accounts.get_mut(&key) {
            (account.used, account.running) = (account.used + cost, account.running - 1);
        }
        let is_contested = self.accounts.values().any(|account| account.count() > 0);
        self.accounts.retain(|_, it| it.count() > 0 || is_contested && it.used > self.floor);
    }
}

impl<T> Account<T> {
    fn count(&self) -> usize {
        self.waiting + self.running
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs jobs, each of which is its cost in milliseconds, until `payer` has none left.
    fn time_until_served(queue: &mut FairQueue<u64>, payer: Payer) -> u64 {
        let mut elapsed = 0;
        while queue.jobs_of(payer).1 > 0 {
            let (served, cost) = queue.take().unwrap();
            queue.settle(served, Duration::from_millis(cost), None);
            elapsed += cost;
        }
        elapsed
    }

    #[test]
    fn a_greedy_address_or_neighbour_at_most_doubles_anothers_wait_plus_one_job() {
        let greedy = Payer { address: 1, player: 1 };
        for modest in [Payer { address: 2, player: 1 }, Payer { address: 1, player: 2 }] {
            let mut queue = FairQueue::default();
            (0..200).for_each(|_| queue.push(greedy, 50));
            for jobs in [1, 60, 7] {
                (0..jobs).for_each(|_| queue.push(modest, 3));
                assert!(time_until_served(&mut queue, modest) <= 2 * 3 * jobs + 50);
            }
            assert!(queue.jobs_of(greedy).1 < 200, "the greedy are served too");
        }
    }

    #[test]
    fn many_players_get_an_address_no_more_time() {
        let (mut queue, other) = (FairQueue::default(), Payer { address: 2, player: 0 });
        (0..200).for_each(|player| queue.push(Payer { address: 1, player }, 50));
        (0..60).for_each(|_| queue.push(other, 3));
        assert!(time_until_served(&mut queue, other) <= 2 * 3 * 60 + 50);
    }

    #[test]
    fn nothing_is_kept_of_a_payer_once_all_is_done() {
        let mut queue = FairQueue::default();
        (0..9).for_each(|player| queue.push(Payer { address: player / 2, player }, 5));
        while let Some((payer, cost)) = queue.take() {
            queue.settle(payer, Duration::from_millis(cost), None);
        }
        assert!(queue.0.accounts.is_empty());
    }
}
