//! One guess of a review, opened: what was known before it, and a second try from there.

use serde::Deserialize;

use super::Room;
use crate::protocol::{Review, ReviewedGuess, Seat};
use crate::puzzles::codes;
use crate::rules::{Clue, Code, Rules};
use crate::solver::{advise, deduce};
use crate::terminal::Words;

pub struct CloserLook {
    /// Among the reader's guesses, and then the other's.
    pub index: usize,
    pub rules: Rules,
    /// What there is to read now, in paragraphs of lines.
    pub text: Vec<Vec<String>>,
    secret: Option<Code>,
    /// Those before the guess, and those that have been tried since.
    clues: Vec<Clue>,
}

impl CloserLook {
    pub fn at(room: &Room, review: &Review, index: usize, words: Words) -> Option<Self> {
        let sides = if let Room::Duel(duel) = room { duel.sides() } else { vec![Seat::Host] };
        let of = |seat: Seat| review.guesses.iter().filter(move |it| it.guess.seat == seat);
        let reviewed = sides.into_iter().flat_map(of).nth(index)?;
        let (seat, turn) = (reviewed.guess.seat, reviewed.guess.turn);
        let (rules, secret) = match room {
            Room::Duel(duel) => (duel.rules, duel.seats[seat.other()].as_ref()?.secret),
            Room::Race(race) => {
                let codes::Options { rules } = codes::Options::deserialize(&race.options).ok()?;
                (rules, race.solution.as_ref().and_then(|it| rules.parse(it).ok()))
            }
        };
        let earlier = of(seat).map(|it| it.guess).take_while(|it| it.turn < turn);
        let clues = Vec::from_iter(earlier.map(|it| it.clue()));
        Some(Self { index, rules, text: explain(words, rules, &clues, reviewed)?, secret, clues })
    }

    pub fn takes_codes(&self) -> bool {
        self.secret.is_some() && !self.clues.last().is_some_and(Clue::solves)
    }

    /// Answers a guess here, so that nothing is scored. Returns why it is no guess.
    pub fn play(&mut self, typed: &str, words: Words) -> Result<(), String> {
        let Some(secret) = self.secret.filter(|_| self.takes_codes()) else { return Ok(()) };
        let refusal =
            |cause: crate::rules::CodeError| words.refusal(&cause.into(), Some(self.rules));
        let code = self.rules.parse(typed).map_err(refusal)?;
        self.clues.push(Clue { code, feedback: code.score(secret) });
        let standing = match code == secret {
            true => Some(words.fill("coach.cracked", &[("turn", &self.clues.len())])),
            false => {
                advise(self.rules, &self.clues).ok().map(|it| left(words, it.remaining, it.exact))
            }
        };
        let remarks = standing.into_iter().chain([words.say("coach.unscored")]).collect();
        self.text = vec![numbered(words, &self.clues), remarks];
        Ok(())
    }
}

fn explain(
    words: Words,
    rules: Rules,
    clues: &[Clue],
    ReviewedGuess { guess, verdict, .. }: &ReviewedGuess,
) -> Option<Vec<Vec<String>>> {
    let deduction = deduce(rules, clues, &words.language.tag()).ok()?;
    let mut known = vec![words.say("coach.was_known")];
    known.extend(deduction.steps.is_empty().then(|| words.say("coach.nothing")));
    known.extend(deduction.steps.into_iter().map(|step| step.reason));
    let fits = deduction.fits.map(|all| Vec::from_iter(all.iter().map(Code::to_string)).join(" "));
    let fits = [left(words, verdict.before, verdict.exact)].into_iter().chain(fits).collect();

    let (code, best) = (guess.code, verdict.best);
    let [own, bests] = [verdict.expected_bits, verdict.best_bits].map(|bits| {
        words.count((verdict.before as f64 / bits.exp2()).round().max(1.0) as u64, verdict.exact)
    });
    let values = [
        ("code", &code as _),
        ("best", &best as _),
        ("left", &own as _),
        ("best_left", &bests as _),
    ];
    let better = ["coach.better", "coach.typical"].map(|key| words.fill(key, &values));
    let mut text = vec![numbered(words, &[clues, &[guess.clue()]].concat()), fits, known];
    text.splice(2..2, (best != code).then(|| better.to_vec()));
    Some(text)
}

fn left(words: Words, count: u64, is_exact: bool) -> String {
    words.fill("coach.left", &[("count", &words.count(count, is_exact))])
}

fn numbered(words: Words, clues: &[Clue]) -> Vec<String> {
    (1..).zip(clues).map(|(turn, &clue)| format!("{turn}. {}", words.clue(clue))).collect()
}
