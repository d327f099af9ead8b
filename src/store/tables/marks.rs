//! Players' marks, and the sums of them that the database keeps up as games come and go.
//!
//! | `kind` | `topic` | `one`, `two` | highest `rank` | `detail` |
//! | --- | --- | --- | --- | --- |
//! | `opponent` | their id | won, lost | latest | room, date, name |
//! | `bot` | level, hinted | won, lost | latest | |
//! | `solved` | rules, hinted | guesses | latest | |
//! | `race` | game, options | won, solved | best | summary, unless it had help |
//! | `reviewed` | | | latest | room, date, skill once it is known |

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::reading::Reading;
use crate::game::{Ending, Mark, Marks, PlayerId, RoomId};
use crate::protocol::{BotScore, MeanGuesses, OpponentScore, RaceResults, Score};
use crate::store::statement::{Statement, each, statement};
use crate::store::{Store, StoreError};

/// Selects the sums that the rest of the statement picks, each with its highest mark's detail.
macro_rules! sums {
    ($rest:literal) => {
        concat!(
            "SELECT topic, games, one, two, (
                 SELECT detail FROM marks WHERE player = $1 AND kind = $2 AND topic = sums.topic
                 ORDER BY rank DESC, tie DESC LIMIT 1
             ) FROM sums WHERE player = $1 AND kind = $2 ",
            $rest
        )
    };
}

struct Row {
    kind: &'static str,
    topic: Value,
    counts: [u32; 2],
    rank: (i64, i64),
    detail: Value,
}

impl Row {
    fn of(mark: &Mark, room: RoomId, game: &Marks) -> Self {
        let row = |kind, topic, counts, detail| Self {
            kind,
            topic,
            counts,
            rank: (game.ended.0, 0),
            detail,
        };
        let score = |&ending| [Ending::Won, Ending::Lost].map(|it| u32::from(it == ending));
        match mark {
            Mark::Opponent { id, name, ending } => {
                row("opponent", json!(id), score(ending), json!([room, game.created, name]))
            }
            Mark::Bot { level, hinted, ending } => {
                row("bot", json!([level, hinted]), score(ending), Value::Null)
            }
            Mark::Solved { rules, hinted, guesses } => {
                row("solved", json!([rules, hinted]), [*guesses, 0], Value::Null)
            }
            Mark::Race { summary, won, rank } => Self {
                kind: "race",
                topic: json!([summary.game, summary.options]),
                counts: [*won, summary.solved].map(u32::from),
                rank: rank.unwrap_or((i64::MIN, 0)),
                detail: json!(rank.map(|_| summary)),
            },
            Mark::Reviewed => {
                row("reviewed", Value::Null, [0, 0], json!([room, game.created, null]))
            }
        }
    }
}

/// Adds the marks of those readings that `results` has taken, in the order of their sums.
pub(super) fn add(player: PlayerId, readings: &[Reading]) -> impl Iterator<Item = Statement> {
    let sql = "INSERT INTO marks SELECT room, player, $4, $5, $6, $7, $8, $9, $10, $11 FROM results
               WHERE room = $1 AND player = $2 AND seq = $3 ON CONFLICT DO NOTHING";
    let mut rows = Vec::new();
    for &Reading { room, seq, ref marks, .. } in readings {
        let Some(game) = marks else { continue };
        rows.extend(game.marks.iter().map(|it| (Row::of(it, room, game), room, seq, game.ended.0)));
    }
    rows.sort_by_cached_key(|(row, ..)| (row.kind, row.topic.to_string()));
    rows.into_iter().map(move |(row, room, seq, ended)| {
        let Row { kind, counts: [one, two], rank: (rank, tie), .. } = row;
        let (topic, detail) = (row.topic.to_string(), row.detail.to_string());
        statement!(sql, room, player, seq, kind, topic, ended, one, two, rank, tie, detail)
    })
}

struct Sum<Topic, Detail> {
    topic: Topic,
    games: u32,
    counts: [u32; 2],
    detail: Detail,
}

impl<Topic, Detail> Sum<Topic, Detail> {
    fn score(&self) -> Score {
        let [won, lost] = self.counts;
        Score { won, lost, drawn: self.games.saturating_sub(won + lost) }
    }
}

impl Sum<PlayerId, (RoomId, u64, String)> {
    fn seen_by(self, player: PlayerId) -> OpponentScore {
        let (score, (room, created, name)) = (self.score(), self.detail);
        OpponentScore { name, opponent_id: self.topic.as_known_to(player), score, room, created }
    }
}

/// A game that has a review: when it was opened, and the player's skill in it once that is known.
pub type Reviewed = (RoomId, u64, Option<f64>);

impl Store {
    pub async fn opponents(
        &self,
        player: PlayerId,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<OpponentScore>, StoreError> {
        let sums = self.latest(player, "opponent", offset, limit).await?;
        Ok(sums.into_iter().map(|sum: Sum<_, _>| sum.seen_by(player)).collect())
    }

    pub async fn opponent(
        &self,
        player: PlayerId,
        other: PlayerId,
    ) -> Result<Option<OpponentScore>, StoreError> {
        let topic = json!(other).to_string();
        let mut sums =
            self.sums(statement!(sums!("AND topic = $3"), player, "opponent", topic)).await?;
        Ok(sums.pop().map(|sum: Sum<_, _>| sum.seen_by(player)))
    }

    pub async fn bots(&self, player: PlayerId, limit: u32) -> Result<Vec<BotScore>, StoreError> {
        let score = |sum: Sum<_, ()>| {
            let (level, hinted) = sum.topic;
            BotScore { level, hinted, score: sum.score() }
        };
        Ok(self.latest(player, "bot", 0, limit).await?.into_iter().map(score).collect())
    }

    /// They lack the optimum, which is the solver's to tell.
    pub async fn mean_guesses(
        &self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<MeanGuesses>, StoreError> {
        let mean = |Sum { topic: (rules, hinted), games, counts, detail: () }| {
            let mean = f64::from(counts[0]) / f64::from(games);
            MeanGuesses { rules, hinted, solved: games, mean, optimum: None }
        };
        Ok(self.latest(player, "solved", 0, limit).await?.into_iter().map(mean).collect())
    }

    pub async fn race_results(
        &self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<RaceResults>, StoreError> {
        let results = |Sum { topic: (game, options), games, counts: [won, solved], detail }| {
            RaceResults { game, options, played: games, solved, won, best: detail }
        };
        Ok(self.latest(player, "race", 0, limit).await?.into_iter().map(results).collect())
    }

    /// The latest first.
    pub async fn reviewed(
        &self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<Reviewed>, StoreError> {
        let sql =
            "SELECT detail FROM marks WHERE player = $1 AND kind = 'reviewed' AND topic = 'null'
                   ORDER BY rank DESC, tie DESC LIMIT $2";
        let rows = self.backend.run(statement!(sql, player, limit)).await;
        each(rows, |[detail]| serde_json::from_str(detail.text()?).ok())
    }

    pub async fn keep_skill(&self, player: PlayerId, game: Reviewed) -> Result<(), StoreError> {
        let sql =
            "UPDATE marks SET detail = $3 WHERE room = $1 AND player = $2 AND kind = 'reviewed'";
        self.backend.run(statement!(sql, game.0, player, json!(game).to_string())).await.map(drop)
    }

    async fn latest<Topic: DeserializeOwned, Detail: DeserializeOwned>(
        &self,
        player: PlayerId,
        kind: &str,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<Sum<Topic, Detail>>, StoreError> {
        let sql = sums!("ORDER BY latest DESC LIMIT $3 OFFSET $4");
        self.sums(statement!(sql, player, kind, limit, offset)).await
    }

    async fn sums<Topic: DeserializeOwned, Detail: DeserializeOwned>(
        &self,
        select: Statement,
    ) -> Result<Vec<Sum<Topic, Detail>>, StoreError> {
        each(self.backend.run(select).await, |[topic, games, one, two, detail]| {
            let [games, one, two] = [games, one, two].map(|it| u32::try_from(it.number()?).ok());
            Some(Sum {
                topic: serde_json::from_str(topic.text()?).ok()?,
                games: games?,
                counts: [one?, two?],
                detail: serde_json::from_str(detail.text()?).ok()?,
            })
        })
    }
}
