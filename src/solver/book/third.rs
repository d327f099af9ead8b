//! A table of the classic game's best third guess after any two. Searching for one would take
//! longer than a move may.
//!
//! Each line has a second guess, the answers to 0123 and to that guess, the best third guess, and
//! its total. A line also serves every relabelling of its position, and either order of the clues.
//! `cargo test --release --lib third_guesses -- --ignored` remakes the file.

use std::sync::LazyLock;

use crate::rules::{Clue, Code, Feedback, Rules};
use crate::solver::search::Plan;
use crate::solver::symmetry::Relabelling;

const OPENING: &str = "0123";

static EMBEDDED: LazyLock<Table> = LazyLock::new(|| {
    let lines = include_str!("../books/4-of-10.third").lines();
    Table(lines.map(|line| Entry::read(line).expect("the table is sound")).collect())
});

struct Table(Vec<Entry>);

struct Entry {
    guesses: [Code; 2],
    answers: [Feedback; 2],
    plan: Plan,
}

/// The optimal plan, if these are two clues of the classic game that leave over two secrets.
pub fn plan(rules: Rules, clues: &[Clue]) -> Option<Plan> {
    match *clues {
        [first, second] if rules == Rules::CLASSIC => EMBEDDED.plan(first, second),
        _ => None,
    }
}

impl Table {
    fn plan(&self, first: Clue, second: Clue) -> Option<Plan> {
        [[first, second], [second, first]].into_iter().find_map(|clues| {
            let mut alike = self.0.iter().filter(|it| it.answers == clues.map(|it| it.feedback));
            alike.find_map(|Entry { guesses, plan, .. }| {
                let to = Relabelling::between(Rules::CLASSIC, guesses, &clues.map(|it| it.code))?;
                Some(Plan { guess: to.apply(plan.guess), ..*plan })
            })
        })
    }
}

impl Entry {
    fn read(line: &str) -> Option<Self> {
        let [second, one, two, guess, total] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            guesses: [OPENING.parse().ok()?, second.parse().ok()?],
            answers: [one.parse().ok()?, two.parse().ok()?],
            plan: Plan { guess: guess.parse().ok()?, total: total.parse().ok()? },
        })
    }
}

#[cfg(test)]
mod fit {
    use super::*;
    use crate::solver::measure::split;
    use crate::solver::search::{EXACT, Search};
    use crate::solver::symmetry::Symmetry;

    #[test]
    #[ignore = "searches for minutes, and writes the table"]
    pub fn third_guesses() {
        let (rules, opening) = (Rules::CLASSIC, OPENING.parse().unwrap());
        let (codes, symmetry) = (Vec::from_iter(rules.codes()), Symmetry::of(rules, &[opening]));
        let search = Search::thorough(rules, codes.len(), EXACT);
        let (mut table, mut text) = (Table(Vec::new()), String::new());
        for &second in codes.iter().filter(|&&code| code != opening && symmetry.is_lowest(code)) {
            for secrets in split(&codes, opening).iter().flat_map(|part| split(part, second)) {
                let clue = |code: Code| Clue { code, feedback: code.score(secrets[0]) };
                let [one, two] = [opening, second].map(clue);
                if secrets.len() > 2 && table.plan(one, two).is_none() {
                    let Plan { guess, total } =
                        search.solve(&secrets, &[opening, second], u32::MAX).unwrap().unwrap();
                    let line =
                        format!("{second} {} {} {guess} {total}", one.feedback, two.feedback);
                    table.0.extend(Entry::read(&line));
                    text += &(line + "\n");
                }
            }
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solver/books/4-of-10.third");
        std::fs::write(path, text).unwrap();
    }
}
