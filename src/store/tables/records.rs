//! Players' records. What one game adds to a record is a few rows of `record_items`. Triggers add those up
//! in `record_sums`, for each kind and topic, as games come and go.
//!
//! | `kind` | `topic` | counts | highest `rank` | `detail` |
//! | --- | --- | --- | --- | --- |
//! | `opponent` | their id | `won`, `lost`, `head_starts` | latest | room, date, name |
//! | `bot` | level, hinted, any head start | `won`, `lost` | latest | |
//! | `solved` | rules, hinted | `guesses` | latest | |
//! | `race` | game, options | `won`, `solved` | best | summary, unless it had help |
//! | `reviewed` | | | latest | room, date, and the review's findings once they are known |
//!
//! An item's checksum covers its topic and detail, and `total` covers the counts.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::protocol::{BotScore, MeanGuesses, Missed, OpponentScore, RaceResults, Score};
use crate::rooms::{Ending, Level, PlayerId, RecordItem, RecordItems, RoomId};
use crate::store::statement::{Datum, Statement, checksum, each, is_intact, statement};
use crate::store::{Backend, StoreError};

/// Selects the sums that the rest of the statement picks, each with its highest item's detail.
macro_rules! sums {
    ($rest:literal) => {
        concat!(
            "SELECT games, won, lost, solved, guesses, head_starts, total, topic, (
                 SELECT detail FROM record_items WHERE player = $1 AND kind = $2 AND topic = record_sums.topic
                 ORDER BY rank DESC, tie DESC LIMIT 1
             ), (
                 SELECT checksum FROM record_items WHERE player = $1 AND kind = $2 AND topic = record_sums.topic
                 ORDER BY rank DESC, tie DESC LIMIT 1
             ) FROM record_sums WHERE player = $1 AND kind = $2 ",
            $rest
        )
    };
}

#[derive(Clone, Copy, Default)]
struct Counts {
    won: u32,
    lost: u32,
    solved: u32,
    guesses: u32,
    head_starts: u32,
}

/// The level, whether a hint was taken, and the head start.
#[derive(Deserialize)]
struct BotTopic(Level, bool, #[serde(default)] i32);

struct Row {
    kind: &'static str,
    topic: Value,
    counts: Counts,
    rank: (i64, i64),
    detail: Value,
}

impl Row {
    fn of(item: &RecordItem, room: RoomId, game: &RecordItems) -> Self {
        let row = |kind, topic, counts, detail| Self {
            kind,
            topic,
            counts,
            rank: (game.ended.0, 0),
            detail,
        };
        let none = Counts::default();
        let score = |&ending| Counts {
            won: (ending == Ending::Won).into(),
            lost: (ending == Ending::Lost).into(),
            ..none
        };
        match item {
            RecordItem::Opponent { id, name, had_head_start, ending } => {
                let counts = Counts { head_starts: (*had_head_start).into(), ..score(ending) };
                row("opponent", json!(id), counts, json!([room, game.created, name]))
            }
            RecordItem::Bot { level, hinted, head_start: 0, ending } => {
                row("bot", json!([level, hinted]), score(ending), Value::Null)
            }
            RecordItem::Bot { level, hinted, head_start, ending } => {
                row("bot", json!([level, hinted, head_start]), score(ending), Value::Null)
            }
            RecordItem::Solved { rules, hinted, guesses } => row(
                "solved",
                json!([rules, hinted]),
                Counts { guesses: *guesses, ..none },
                Value::Null,
            ),
            RecordItem::Race { summary, won, rank } => Self {
                kind: "race",
                topic: json!([summary.game, summary.options]),
                counts: Counts { won: (*won).into(), solved: summary.solved.into(), ..none },
                rank: rank.unwrap_or((i64::MIN, 0)),
                detail: json!(rank.map(|_| summary)),
            },
            RecordItem::Reviewed => {
                row("reviewed", Value::Null, none, json!([room, game.created, null]))
            }
        }
    }
}

/// Adds the items of games, each as of an entry, if `results` has taken that entry. They go in the
/// order of their sums, so that two tabs cannot deadlock.
pub(super) fn add<'a>(
    player: PlayerId,
    games: impl Iterator<Item = (RoomId, u32, &'a RecordItems)>,
) -> impl Iterator<Item = Statement> {
    let sql =
        "INSERT INTO record_items (room, player, kind, topic, ended, rank, tie, detail, checksum,
                                  won, lost, solved, guesses, head_starts, total)
               SELECT room, player, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16
               FROM results WHERE room = $1 AND player = $2 AND seq = $3 ON CONFLICT DO NOTHING";
    let mut rows = Vec::new();
    for (room, seq, game) in games {
        rows.extend(game.items.iter().map(|it| (Row::of(it, room, game), room, seq, game.ended.0)));
    }
    rows.sort_by_cached_key(|(row, ..)| (row.kind, row.topic.to_string()));
    rows.into_iter().map(move |(row, room, seq, ended)| {
        let Row { kind, rank: (rank, tie), .. } = row;
        let Counts { won, lost, solved, guesses, head_starts } = row.counts;
        let texts = [row.topic, row.detail].map(|it| Datum::Text(it.to_string()));
        let (checksum, [topic, detail]) = (checksum(&texts), texts);
        let total = 1 + won + lost + solved + guesses + head_starts;
        statement!(
            sql,
            room,
            player,
            seq,
            kind,
            topic,
            ended,
            rank,
            tie,
            detail,
            checksum,
            won,
            lost,
            solved,
            guesses,
            head_starts,
            total
        )
    })
}

struct Sum<Topic, Detail> {
    topic: Topic,
    games: u32,
    counts: Counts,
    detail: Detail,
}

impl<Topic, Detail> Sum<Topic, Detail> {
    fn score(&self) -> Score {
        let Counts { won, lost, .. } = self.counts;
        Score { won, lost, drawn: self.games.saturating_sub(won + lost) }
    }
}

impl Sum<PlayerId, (RoomId, u64, String)> {
    fn seen_by(self, player: PlayerId) -> OpponentScore {
        let (score, (room, created, name)) = (self.score(), self.detail);
        let (opponent_id, head_starts) = (self.topic.as_known_to(player), self.counts.head_starts);
        OpponentScore { name, opponent_id, score, head_starts, room, created }
    }
}

/// A game that has a review: when it was opened, and what that found, once it is known.
pub type Reviewed = (RoomId, u64, Option<Findings>);
/// The player's skill, their guesses lost, and a certain answer that they missed.
pub type Findings = (f64, f64, Option<Missed>);

#[derive(Clone, Copy)]
pub struct Records<'a>(pub(in crate::store) &'a dyn Backend);

impl Records<'_> {
    pub async fn opponents(
        self,
        player: PlayerId,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<OpponentScore>, StoreError> {
        let sums = self.latest(player, "opponent", offset, limit).await?;
        Ok(sums.into_iter().map(|sum: Sum<_, _>| sum.seen_by(player)).collect())
    }

    pub async fn opponent(
        self,
        player: PlayerId,
        other: PlayerId,
    ) -> Result<Option<OpponentScore>, StoreError> {
        let topic = json!(other).to_string();
        let mut sums = self
            .sums(player, statement!(sums!("AND topic = $3"), player, "opponent", topic))
            .await?;
        Ok(sums.pop().map(|sum: Sum<_, _>| sum.seen_by(player)))
    }

    pub async fn bots(self, player: PlayerId, limit: u32) -> Result<Vec<BotScore>, StoreError> {
        let score = |sum: Sum<_, ()>| {
            let BotTopic(level, hinted, head_start) = sum.topic;
            BotScore { level, hinted, head_start, score: sum.score() }
        };
        Ok(self.latest(player, "bot", 0, limit).await?.into_iter().map(score).collect())
    }

    /// They lack the optimum, which is the solver's to tell.
    pub async fn mean_guesses(
        self,
        player: PlayerId,
        limit: u32,
    ) -> Result<Vec<MeanGuesses>, StoreError> {
        let mean = |Sum { topic: (rules, hinted), games, counts, detail: () }| {
            let mean = f64::from(counts.guesses) / f64::from(games);
            MeanGuesses { rules, hinted, solved: games, mean, optimum: None }
        };
        Ok(self.latest(player, "solved", 0, limit).await?.into_iter().map(mean).collect())
    }

    pub async fn races(self, player: PlayerId, limit: u32) -> Result<Vec<RaceResults>, StoreError> {
        let results =
            |Sum { topic: (game, options), games, counts: Counts { won, solved, .. }, detail }| {
                RaceResults { game, options, played: games, solved, won, best: detail }
            };
        Ok(self.latest(player, "race", 0, limit).await?.into_iter().map(results).collect())
    }

    /// The latest first.
    pub async fn reviewed(self, player: PlayerId, limit: u32) -> Result<Vec<Reviewed>, StoreError> {
        let sql = "SELECT topic, detail, checksum FROM record_items
                   WHERE player = $1 AND kind = 'reviewed' AND topic = 'null'
                   ORDER BY rank DESC, tie DESC LIMIT $2";
        let rows = self.intact_rows(player, statement!(sql, player, limit), is_intact).await;
        each(rows, |[_, detail, _]| {
            let (room, created, found): (_, _, Value) =
                serde_json::from_str(detail.text()?).ok()?;
            // 0.2.0 kept the skill alone, and such a game is reviewed again.
            Some((room, created, serde_json::from_value(found).ok()))
        })
    }

    pub async fn keep_skill(self, player: PlayerId, game: &Reviewed) -> Result<(), StoreError> {
        let sql = "UPDATE record_items SET detail = $3, checksum = $4
                   WHERE room = $1 AND player = $2 AND kind = 'reviewed'";
        let texts = [Value::Null, json!(game)].map(|it| Datum::Text(it.to_string()));
        let (checksum, [_, detail]) = (checksum(&texts), texts);
        self.0.run(statement!(sql, game.0, player, detail, checksum)).await.map(drop)
    }

    async fn latest<Topic: DeserializeOwned, Detail: DeserializeOwned>(
        self,
        player: PlayerId,
        kind: &str,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<Sum<Topic, Detail>>, StoreError> {
        let sql = sums!("ORDER BY latest DESC LIMIT $3 OFFSET $4");
        self.sums(player, statement!(sql, player, kind, limit, offset)).await
    }

    async fn sums<Topic: DeserializeOwned, Detail: DeserializeOwned>(
        self,
        player: PlayerId,
        select: Statement,
    ) -> Result<Vec<Sum<Topic, Detail>>, StoreError> {
        let adds_up = |row: &[Datum]| {
            let sum = row[..6].iter().try_fold(0i64, |sum, it| sum.checked_add(it.number()?));
            Datum::from(sum) == row[6] && row[8] != Datum::Null && is_intact(&row[7..])
        };
        let rows = self.intact_rows(player, select, adds_up).await;
        each(rows, |[games, won, lost, solved, guesses, head_starts, _, topic, detail, _]| {
            let count = |it: Datum| u32::try_from(it.number()?).ok();
            Some(Sum {
                topic: serde_json::from_str(topic.text()?).ok()?,
                games: count(games)?,
                counts: Counts {
                    won: count(won)?,
                    lost: count(lost)?,
                    solved: count(solved)?,
                    guesses: count(guesses)?,
                    head_starts: count(head_starts)?,
                },
                detail: serde_json::from_str(detail.text()?).ok()?,
            })
        })
    }

    /// If any row is damaged, the player's record is dropped, and so is worked out anew from their
    /// games when they ask again.
    async fn intact_rows(
        self,
        player: PlayerId,
        select: Statement,
        is_intact: impl Fn(&[Datum]) -> bool,
    ) -> Result<Vec<Vec<Datum>>, StoreError> {
        let rows = self.0.run(select).await?;
        if rows.iter().all(|row| is_intact(row)) {
            return Ok(rows);
        }
        tracing::error!("a player's record is damaged, and is worked out again from their games");
        let deletions = [
            "DELETE FROM results WHERE player = $1",
            "DELETE FROM record_sums WHERE player = $1",
            "DELETE FROM recorded WHERE player = $1",
        ];
        self.0.run_all(deletions.map(|sql| statement!(sql, player)).into()).await?;
        Err(StoreError::Unavailable)
    }
}
