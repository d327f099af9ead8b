//! How people fare against the bots, and how long those games last. These sums outlive the games.

use crate::protocol::GameLengths;
use crate::rooms::duel::{GameLength, Tally};
use crate::store::statement::{Datum, Statement, each, statement};
use crate::store::{Backend, StoreError};

pub const TALLIES: &str = "SELECT * FROM tallies";

pub const ADD_TALLY: &str = "
    INSERT INTO tallies VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
    ON CONFLICT (level, rules) DO UPDATE SET
        games = tallies.games + $3,
        people_won = tallies.people_won + $4,
        bot_won = tallies.bot_won + $5,
        people_solved = tallies.people_solved + $6,
        solving_guesses = tallies.solving_guesses + $7,
        hinted = tallies.hinted + $8";

pub const ADD_LENGTH: &str = "
    INSERT INTO game_lengths VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (level, rules, guesses, solved) DO UPDATE SET games = game_lengths.games + $5";

pub fn add_tally(tally: &Tally) -> Statement {
    let Tally { games, people_won, bot_won, people_solved, solving_guesses, hinted, .. } = *tally;
    let (level, rules) = key(tally);
    statement!(
        ADD_TALLY,
        level,
        rules,
        games,
        people_won,
        bot_won,
        people_solved,
        solving_guesses,
        hinted
    )
}

pub fn add_length(tally: &Tally, length: GameLength) -> Statement {
    let (level, rules) = key(tally);
    statement!(ADD_LENGTH, level, rules, length.guesses, length.solved, tally.games)
}

fn key(tally: &Tally) -> (&'static str, String) {
    (tally.level.name(), serde_json::to_string(&tally.rules).expect("rules are plain data"))
}

#[derive(Clone, Copy)]
pub struct Stats<'a>(pub(in crate::store) &'a dyn Backend);

impl Stats<'_> {
    pub async fn tallies(self) -> Result<Vec<Tally>, StoreError> {
        each(self.0.run(statement!(TALLIES)).await, |[level, rules, counts @ ..]: [Datum; 8]| {
            let [games, people_won, bot_won, people_solved, solving_guesses, hinted] = counts;
            Some(Tally {
                level: level.text()?.parse().ok()?,
                rules: serde_json::from_str(rules.text()?).ok()?,
                games: games.number()?,
                people_won: people_won.number()?,
                bot_won: bot_won.number()?,
                people_solved: people_solved.number()?,
                solving_guesses: solving_guesses.number()?,
                hinted: hinted.number()?,
            })
        })
    }

    pub async fn lengths(self) -> Result<GameLengths, StoreError> {
        let sql = "SELECT level, rules, guesses, solved, games FROM game_lengths";
        let rows =
            each(self.0.run(statement!(sql)).await, |[level, rules, guesses, solved, games]| {
                let key = (level.text()?.parse().ok()?, serde_json::from_str(rules.text()?).ok()?);
                let guesses = u8::try_from(guesses.number()?).ok()?.into();
                Some((
                    key,
                    (GameLength { guesses, solved: solved.number()? == 1 }, games.number()?),
                ))
            })?;
        let mut lengths = GameLengths::new();
        rows.into_iter().for_each(|(key, length)| lengths.entry(key).or_default().push(length));
        Ok(lengths)
    }
}
