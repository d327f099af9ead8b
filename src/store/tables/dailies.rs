//! Attempts at daily puzzles, and what they add up to: the day's figures, and streaks.

use std::ops::RangeInclusive;

use crate::protocol::DailyResults;
use crate::rooms::race::{Attempt, Day, RaceSummary};
use crate::rooms::{PlayerId, RoomId};
use crate::store::statement::{Statement, each, statement};
use crate::store::{Backend, StoreError};

/// A result stands, even if its room was purged and the puzzle is played anew.
pub const ADD: &str = "
    INSERT INTO attempts VALUES ($1, $2, $3, $4, $5, $6)
    ON CONFLICT (player, game, day) DO UPDATE SET on_time = $4, score = $5, ms = $6
    WHERE attempts.score IS NULL AND attempts.on_time >= $4";

pub fn add(attempt: &Attempt) -> Statement {
    let Attempt { player, ref game, day, is_on_time, solved } = *attempt;
    let (score, ms) = solved.unzip();
    statement!(ADD, player, game.as_str(), day.number(), is_on_time, score, ms)
}

#[derive(Clone, Copy)]
pub struct Dailies<'a>(pub(in crate::store) &'a dyn Backend);

impl Dailies<'_> {
    /// The room of a player's attempt. It looks through all of their races.
    pub async fn attempt_of(
        self,
        player: PlayerId,
        game: &str,
        day: Day,
    ) -> Result<Option<RoomId>, StoreError> {
        let sql = "SELECT summary FROM racers WHERE player = $1 AND summary LIKE $2";
        let rows = self.0.run(statement!(sql, player, format!("%\"{day}\"%"))).await;
        let races = each(rows, |[it]| serde_json::from_str::<RaceSummary>(it.text()?).ok())?;
        Ok(races.iter().find(|race| race.game == game).map(|race| race.room))
    }

    pub async fn results(self, game: &str, day: Day) -> Result<DailyResults, StoreError> {
        let sql = "SELECT score, CASE WHEN ms > 3600000 THEN 60 ELSE ms / 60000 END, count(*)
                   FROM attempts WHERE game = $1 AND day = $2 GROUP BY 1, 2";
        let rows = self.0.run(statement!(sql, game, day.number())).await;
        let groups = each(rows, |[score, minutes, players]| {
            Some((score.number().zip(minutes.number()), players.number()? as u64))
        })?;
        let histogram = |pick: fn((i64, i64)) -> i64| {
            let mut counts = std::collections::BTreeMap::new();
            for (solved, players) in groups.iter().filter_map(|&(it, count)| Some((it?, count))) {
                *counts.entry(pick(solved) as u64).or_default() += players;
            }
            Vec::from_iter(counts)
        };
        let (scores, minutes) = (histogram(|it| it.0), histogram(|it| it.1));
        Ok(DailyResults {
            players: groups.iter().map(|&(_, players)| players).sum(),
            solved: scores.iter().map(|&(_, players)| players).sum(),
            scores,
            minutes,
        })
    }

    /// The length of the player's latest run that reaches one of these days, up to the last of them.
    pub async fn streak(
        self,
        player: PlayerId,
        game: &str,
        days: RangeInclusive<i64>,
    ) -> Result<u32, StoreError> {
        let sql = "
            SELECT last + 1 - (
                SELECT day FROM attempts AS own
                WHERE player = $1 AND game = $2 AND day <= last AND NOT EXISTS (
                    SELECT 1 FROM attempts WHERE player = $1 AND game = $2 AND day = own.day - 1
                    AND on_time = 1 AND score IS NOT NULL
                ) ORDER BY day DESC LIMIT 1
            ) FROM (
                SELECT max(day) AS last FROM attempts
                WHERE player = $1 AND game = $2 AND day BETWEEN $3 AND $4
                AND on_time = 1 AND score IS NOT NULL
            ) AS latest";
        let rows = self.0.run(statement!(sql, player, game, *days.start(), *days.end())).await;
        Ok(each(rows, |[days]| u32::try_from(days.number()?).ok())?.pop().unwrap_or(0))
    }
}
