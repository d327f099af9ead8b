use std::collections::HashMap;

use serde::Serialize;

use super::Level;
use crate::rooms::duel::{GameLength, Tally};
use crate::rules::Rules;

/// The answer of `GET /api/stats`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stats {
    stats: Vec<StatsRow>,
}

/// How people have fared against one level under one rule set.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StatsRow {
    level: Level,
    rules: Rules,
    games: i64,
    people_won: i64,
    drawn: i64,
    bot_won: i64,
    people_solved: i64,
    /// Over the games in which the person solved. The bot ends the slow ones, so this flatters.
    people_mean_guesses: Option<f64>,
    /// What people would need on average if no game were cut short.
    people_expected_guesses: Option<f64>,
    /// The games in which a hint was taken.
    hinted: i64,
}

/// How many games of one level and rule set had each length.
pub type GameLengths = HashMap<(Level, Rules), Vec<(GameLength, i64)>>;

impl Stats {
    pub fn new(mut tallies: Vec<Tally>, lengths: &GameLengths) -> Self {
        tallies
            .sort_by_key(|tally| (tally.rules.count(), tally.rules.to_string(), tally.level as u8));
        let row = |tally: Tally| StatsRow {
            level: tally.level,
            rules: tally.rules,
            games: tally.games,
            people_won: tally.people_won,
            drawn: tally.games - tally.people_won - tally.bot_won,
            bot_won: tally.bot_won,
            people_solved: tally.people_solved,
            people_mean_guesses: (tally.people_solved > 0)
                .then(|| tally.solving_guesses as f64 / tally.people_solved as f64),
            people_expected_guesses: (lengths.get(&(tally.level, tally.rules)))
                .and_then(|lengths| expected_guesses(lengths)),
            hinted: tally.hinted,
        };
        Self { stats: tallies.into_iter().map(row).collect() }
    }
}

/// The Kaplan–Meier mean: on each turn, the share who solve is taken among all who played that turn,
/// so a game that was cut short counts for as long as it lasted. Past the last turn on which anyone
/// solved, that turn's share is taken to hold.
fn expected_guesses(lengths: &[(GameLength, i64)]) -> Option<f64> {
    let games = |test: &dyn Fn(GameLength) -> bool| {
        lengths
            .iter()
            .filter(|&&(length, _)| test(length))
            .map(|&(_, games)| games as f64)
            .sum::<f64>()
    };
    let last =
        lengths.iter().filter(|(length, _)| length.solved).map(|(it, _)| it.guesses).max()?;
    let (mut mean, mut unsolved, mut share) = (0.0, 1.0, 1.0);
    for turn in 1..=last {
        share = games(&|it| it.solved && it.guesses == turn) / games(&|it| it.guesses >= turn);
        mean += unsolved;
        unsolved *= 1.0 - share;
    }
    Some(mean + unsolved / share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_a_bot_cuts_short_do_not_lower_the_expected_guesses() {
        // People need 4, 6 or 8 guesses, equally often. In half of the games the bot solves in 5.
        let lengths = [(4, true, 2), (5, false, 2), (6, true, 1), (8, true, 1)];
        let lengths =
            lengths.map(|(guesses, solved, games)| (GameLength { guesses, solved }, games));
        assert!((expected_guesses(&lengths).unwrap() - 6.0).abs() < 1e-9);
        assert_eq!(expected_guesses(&lengths[1..2]), None);
    }
}
