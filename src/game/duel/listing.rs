//! What a game is looked up and counted by.

use super::{Duel, Level, PlayerId, Reason, Seat};
use crate::rules::Rules;

/// Changes only when someone sits or leaves, and when the game ends: never for a mere guess.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listing {
    pub players: [Option<PlayerId>; 2],
    pub finished: bool,
    /// Present once a game between a person and a bot has been played out.
    pub tally: Option<Tally>,
    /// Present with the tally, unless a hint was taken.
    pub length: Option<GameLength>,
}

/// How many guesses a person made against a bot before solving, or before the game ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GameLength {
    pub guesses: u32,
    pub solved: bool,
}

/// How people fared against one bot level under one rule set: in one game, or summed over many.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tally {
    pub level: Level,
    pub rules: Rules,
    pub games: i64,
    pub people_won: i64,
    pub bot_won: i64,
    pub people_solved: i64,
    /// Summed over the games in which the person solved.
    pub solving_guesses: i64,
    pub hinted: i64,
}

impl Duel {
    pub(super) fn listing(&self) -> Listing {
        let tally = self.tally();
        Listing {
            players: Seat::BOTH.map(|seat| self.player_in(seat)),
            finished: self.outcome.is_some(),
            tally,
            length: tally.and(self.length()),
        }
    }

    fn length(&self) -> Option<GameLength> {
        let person = Seat::BOTH.into_iter().find(|&seat| self.sides[seat].player.is_some())?;
        let length = GameLength { guesses: self.turn(person) - 1, solved: self.has_solved(person) };
        (self.sides[person].hints == 0).then_some(length)
    }

    fn tally(&self) -> Option<Tally> {
        let outcome = self.outcome.filter(|outcome| outcome.reason != Reason::Abandoned)?;
        let bot = Seat::BOTH.into_iter().find(|&seat| self.sides[seat].player.is_none())?;
        let person = Some(bot.other())
            .filter(|&seat| self.sides[seat].player.as_ref().is_none_or(|it| !it.program))?;
        let guesses = self.guesses_by(person).next_back()?.turn;
        let solved = self.has_solved(person);
        Some(Tally {
            level: self.sides[bot].bot?,
            // It is the same game, and a node of 0.1.0 could not read the other rules.
            rules: self.setup.rules.lowered(),
            games: 1,
            people_won: (outcome.winner == Some(person)).into(),
            bot_won: (outcome.winner == Some(bot)).into(),
            people_solved: solved.into(),
            solving_guesses: if solved { guesses.into() } else { 0 },
            hinted: (self.sides[person].hints > 0).into(),
        })
    }
}
