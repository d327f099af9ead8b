//! Books: a whole strategy, searched ahead of time.

mod make;
mod text;
mod third;

use std::sync::OnceLock;

pub use make::{Limits, TooManyCodes, make};

use super::measure::split;
use super::search::Plan;
use super::symmetry::Relabelling;
use crate::rules::{Clue, Code, Feedback, Rules};

/// The first [`PROVEN`] come from an exact search.
const EMBEDDED: [&str; 6] = [
    include_str!("../books/3-of-10.book"),
    include_str!("../books/4-of-10.book"),
    include_str!("../books/4-of-10-no-leading-zero.book"),
    include_str!("../books/4-of-6-repeats.book"),
    include_str!("../books/4-of-10-repeats.book"),
    include_str!("../books/5-of-10.book"),
];
const PROVEN: usize = 4;

/// What to guess in every position that its own guesses lead to.
#[derive(Debug, PartialEq, Eq)]
pub struct Book {
    rules: Rules,
    /// Under the lowered rules.
    opening: Position,
}

#[derive(Debug, PartialEq, Eq)]
struct Position {
    plan: Plan,
    /// The most guesses that any secret takes from here.
    worst: u32,
    secrets: u32,
    /// Where each answer but the winning one leads, lowest answer first.
    replies: Box<[(Feedback, Position)]>,
}

impl Book {
    /// The book that comes with the program for these rules, read when first asked for.
    pub fn embedded(rules: Rules) -> Option<&'static Self> {
        static READ: [OnceLock<Book>; EMBEDDED.len()] = [const { OnceLock::new() }; _];
        let index = Self::index(rules)?;
        Some(READ[index].get_or_init(|| EMBEDDED[index].parse().expect("embedded books are sound")))
    }

    fn index(rules: Rules) -> Option<usize> {
        let heading = text::heading(rules);
        EMBEDDED.iter().position(|text| text.lines().next() == Some(&heading))
    }

    /// What the embedded books play after `clues`, and whether that is proven to be optimal.
    pub(super) fn look_up(rules: Rules, clues: &[Clue]) -> Option<(Plan, bool)> {
        let plan = Self::embedded(rules)?.plan(clues).or_else(|| third::plan(rules, clues))?;
        Some((plan, Self::index(rules)? < PROVEN))
    }

    /// The least mean number of guesses that any strategy needs, where that is proven.
    pub fn optimum(rules: Rules) -> Option<f64> {
        Self::index(rules.lowered()).filter(|&index| index < PROVEN)?;
        Some(f64::from(Self::embedded(rules.lowered())?.total()) / rules.count() as f64)
    }

    /// The rules that it plays under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The guesses that it takes in all to find every secret.
    pub fn total(&self) -> u32 {
        self.opening.plan.total
    }

    /// The most guesses that any secret takes.
    pub fn worst(&self) -> u32 {
        self.opening.worst
    }

    /// The next guess, if the `clues` follow the book under some relabelling.
    pub fn guess(&self, clues: &[Clue]) -> Option<Code> {
        self.plan(&self.rules.lower_all(clues)).map(|plan| self.rules.raise(plan.guess))
    }

    pub(super) fn plan(&self, clues: &[Clue]) -> Option<Plan> {
        let (mut position, mut line) = (&self.opening, Vec::new());
        for clue in clues {
            line.push(position.plan.guess);
            position = &position.replies.iter().find(|reply| reply.0 == clue.feedback)?.1;
        }
        let played: Vec<Code> = clues.iter().map(|clue| clue.code).collect();
        let relabelling = Relabelling::between(self.rules.lowered(), &line, &played)?;
        Some(Plan { guess: relabelling.apply(position.plan.guess), ..position.plan })
    }
}

impl Position {
    /// Whether a book need not say what to guess: of one or two secrets it is the lower.
    fn is_obvious(secrets: usize) -> bool {
        secrets <= 2
    }

    /// Plays out every answer, depth first. Wherever the guess is not obvious, `choose` is given
    /// the secrets left and the guesses so far.
    fn grow<E>(
        secrets: &[Code],
        played: &[Code],
        choose: &mut impl FnMut(&[Code], &[Code]) -> Result<Code, E>,
    ) -> Result<Self, E> {
        let guess =
            if Self::is_obvious(secrets.len()) { secrets[0] } else { choose(secrets, played)? };
        let played = [played, &[guess]].concat();
        let reply =
            |part: &Vec<Code>| Ok((guess.score(part[0]), Self::grow(part, &played, choose)?));
        let replies: Box<[_]> =
            split(secrets, guess).iter().map(reply).collect::<Result<_, E>>()?;
        let secrets = secrets.len() as u32;
        let total = secrets + replies.iter().map(|reply| reply.1.plan.total).sum::<u32>();
        let worst = 1 + replies.iter().map(|reply| reply.1.worst).max().unwrap_or(0);
        Ok(Self { plan: Plan { guess, total }, worst, secrets, replies })
    }
}

#[cfg(test)]
mod tests;
