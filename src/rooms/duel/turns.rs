//! Who may guess, and how each reader is told of the guesses.
//!
//! The free guesses of a head start come first. The rest fall into rounds, of one guess by each seat.
//! With `together` either seat may begin a round, and its guess is hidden until the other ends it.
//! Each player is then told of the game as if turns alternated and they were the one to start.

use super::{Duel, Guess, Moment, Seat};

/// A guess as it is told, with the state of play that it left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Turn {
    pub seq: u32,
    pub guess: Guess,
    pub next: Option<Seat>,
    pub remaining_ms: Option<u64>,
}

impl Duel {
    pub fn is_together(&self) -> bool {
        self.setup.together
    }

    /// The `seq` that readers are given. The entry that ends a round played together counts twice,
    /// since it tells of two guesses and each needs a number of its own.
    pub fn told_seq(&self) -> u32 {
        self.seq + if self.setup.together { self.guesses_in_rounds() as u32 / 2 } else { 0 }
    }

    /// The seat to move as `reader` sees it; `None` is a watcher.
    pub(super) fn next(&self, reader: Option<Seat>) -> Option<Seat> {
        self.is_playing().then(|| match self.guesses.last() {
            Some((last, _)) if self.is_in_mid_round() => last.seat.other(),
            _ => self.free_guesser(self.guesses.len()).unwrap_or(self.starter(reader)),
        })
    }

    pub(super) fn may_guess(&self, seat: Seat) -> bool {
        self.next(Some(seat)) == Some(seat)
    }

    /// The seat that begins each round, as `reader` sees it.
    pub(super) fn starter(&self, reader: Option<Seat>) -> Seat {
        reader.filter(|_| self.setup.together).unwrap_or(self.setup.first)
    }

    pub(super) fn free_guesses(&self) -> usize {
        self.setup.head_start.iter().sum::<u32>() as usize
    }

    /// Whose the guess at `index` is, if it is a free one.
    fn free_guesser(&self, index: usize) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| index < self.setup.head_start[seat] as usize)
    }

    fn guesses_in_rounds(&self) -> usize {
        self.guesses.len().saturating_sub(self.free_guesses())
    }

    /// Whether one seat has guessed in this round, and the other has yet to.
    pub(super) fn is_in_mid_round(&self) -> bool {
        !self.is_solo() && self.guesses_in_rounds() % 2 == 1
    }

    /// The seat whose latest guess `reader` may not see yet.
    pub fn hidden_from(&self, reader: Option<Seat>) -> Option<Seat> {
        let is_hidden = self.setup.together && self.outcome.is_none() && self.is_in_mid_round();
        Some(self.guesses.last()?.0.seat).filter(|&seat| is_hidden && reader != Some(seat))
    }

    /// How many guesses `reader` may see.
    pub(super) fn count_shown_to(&self, reader: Option<Seat>) -> usize {
        self.guesses.len() - usize::from(self.hidden_from(reader).is_some())
    }

    /// The guesses that `reader` may see, in the order in which they are told.
    pub(super) fn guesses_shown_to(&self, reader: Option<Seat>) -> Vec<Guess> {
        let shown = &self.guesses[..self.count_shown_to(reader)];
        let mut guesses: Vec<_> = shown.iter().map(|&(guess, _)| guess).collect();
        let rounds = guesses.get_mut(self.free_guesses()..).unwrap_or_default();
        for round in rounds.chunks_exact_mut(2) {
            if round[0].seat != self.starter(reader) {
                round.swap(0, 1);
            }
        }
        guesses
    }

    /// Whether the latest entry holds a guess.
    pub fn has_just_guessed(&self) -> bool {
        self.guesses.last().is_some_and(|&(_, seq)| seq == self.told_seq())
    }

    /// The guesses that `reader` learns from the latest one: itself, none, or its whole round.
    pub fn latest_turns(&self, reader: Option<Seat>, now: Moment) -> impl Iterator<Item = Turn> {
        let (starter, shown) = (self.starter(reader), self.count_shown_to(reader));
        [starter, starter.other()].into_iter().filter_map(move |seat| {
            let index = (0..shown).rev().take(2).find(|&at| self.guesses[at].0.seat == seat)?;
            let is_news = self.told_with(index, reader) + 1 == self.guesses.len();
            is_news.then(|| self.turn_at(index, reader, now))
        })
    }

    /// Turn `number` of `seat` as that seat was told it, if it has been played.
    pub fn played(&self, seat: Seat, number: u32, now: Moment) -> Option<Turn> {
        let is_it = |(guess, _): &(Guess, u32)| guess.seat == seat && guess.turn == number;
        self.guesses.iter().position(is_it).map(|index| self.turn_at(index, Some(seat), now))
    }

    /// The index of the guess on which `reader` learns of the one at `index`.
    fn told_with(&self, index: usize, reader: Option<Seat>) -> usize {
        let begins_round = index.checked_sub(self.free_guesses()).is_some_and(|at| at % 2 == 0);
        let is_own = reader == Some(self.guesses[index].0.seat);
        index + usize::from(self.setup.together && begins_round && !is_own)
    }

    fn turn_at(&self, index: usize, reader: Option<Seat>, now: Moment) -> Turn {
        let (guess, starter) = (self.guesses[index].0, self.starter(reader));
        let (told_with, free) = (self.told_with(index, reader), self.free_guesses());
        let ends_round = self.setup.together && told_with.saturating_sub(free) % 2 == 1;
        let seq = self.guesses[told_with].1 - u32::from(ends_round && guess.seat == starter);
        let next = match index < free || self.is_solo() {
            true => self.free_guesser(index + 1).unwrap_or(starter),
            false => guess.seat.other(),
        };
        Turn {
            seq,
            guess,
            next: (self.finished_seq != Some(seq)).then_some(next),
            remaining_ms: self.remaining_ms(now).filter(|_| told_with + 1 == self.guesses.len()),
        }
    }
}
