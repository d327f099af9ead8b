//! The player's record: fetching it, and its rows in words.

use std::time::Duration;

use serde::Deserialize;

use crate::protocol::{
    BotScore, ErrorCode, GameSkill, MeanGuesses, Message, OpponentScore, RaceResults, Record,
    RecordQuery, Request, RoomId,
};
use crate::rules::Rules;
use crate::terminal::net::{Client, Heard};
use crate::terminal::options::today;
use crate::terminal::saved::Profile;
use crate::terminal::words::{countdown, joined, printable};
use crate::terminal::{Choice, Game, Options, Trouble, Words};

/// Asks for a record until all of it has come.
pub struct RecordReader {
    pub client: Client,
    /// With the opponents of every page so far.
    pub record: Option<Record>,
    /// The next request, until it is answered.
    query: Option<RecordQuery>,
}

impl RecordReader {
    pub fn open(options: &Options, player: Profile) -> Self {
        let date = Some(today());
        let query = Some(RecordQuery { date, ..RecordQuery::default() });
        let client = Client::open(options, player);
        Self { client, record: None, query }
    }

    pub fn is_whole(&self) -> bool {
        self.query.is_none()
    }

    /// Cancelling this loses nothing.
    pub async fn advance(&mut self) -> Result<(), Trouble> {
        match self.client.next().await? {
            Heard::Welcome(_) | Heard::Retry => {}
            Heard::Message(Message::Record(page)) => self.add(*page),
            Heard::Message(Message::Error(error)) if error.code == ErrorCode::RateLimited => {
                self.client.retry_later(&error);
                return Ok(());
            }
            Heard::Message(Message::Error(error)) => return Err(error.into()),
            Heard::Message(_) | Heard::Lost => return Ok(()),
        }
        self.query.iter().for_each(|query| self.client.send(Request::Record(query.clone())));
        Ok(())
    }

    fn add(&mut self, mut page: Record) {
        let Some(query) = self.query.take() else { return };
        let earlier = self.record.take().into_iter().flat_map(|record| record.opponents);
        page.opponents.splice(..0, earlier.take(query.offset as usize));
        // Reviews take the solver's time, so they are asked for once the rest has come.
        self.query = match page.next_offset {
            _ if page.incomplete => Some(query),
            Some(offset) => Some(RecordQuery { offset, ..query }),
            None => (!query.skill).then_some(RecordQuery { skill: true, ..query }),
        };
        self.record = Some(page);
    }
}

/// How many of the latest games are averaged.
const LATEST: usize = 10;

pub struct Section {
    /// The key of its heading.
    pub title: &'static str,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub subject: String,
    pub figures: String,
    /// The duel by which an opponent is challenged.
    pub earlier: Option<RoomId>,
}

fn row(subject: String, figures: impl IntoIterator<Item = Option<String>>) -> Row {
    Row { subject, figures: joined(figures), earlier: None }
}

/// Those that have something to show.
pub fn sections(record: &Record, words: Words) -> Vec<Section> {
    let Record { opponents, skill, guesses, bots, streaks, races, .. } = record;
    let streak = |(game, count): (&String, &u32)| {
        let days = words.fill("record.days", &[("count", count)]);
        (*count > 0).then(|| row(words.game(game), [Some(days)]))
    };
    let sections = [
        ("record.opponents", opponents.iter().map(|it| rival(words, it, opponents)).collect()),
        ("record.lost", Vec::from_iter(recently_lost(words, skill))),
        ("record.guesses", guesses.iter().map(|it| mean_guesses(words, it)).collect()),
        ("record.bots", bots.iter().map(|it| against_bot(words, it)).collect()),
        ("record.streaks", streaks.iter().filter_map(streak).collect()),
        ("record.races", races.iter().map(|it| best_race(words, it)).collect()),
    ];
    let sections = sections.into_iter().map(|(title, rows)| Section { title, rows });
    sections.filter(|section| !section.rows.is_empty()).collect()
}

fn rival(words: Words, opponent: &OpponentScore, all: &[OpponentScore]) -> Row {
    let OpponentScore { name, opponent_id: id, score, room, head_starts, .. } = opponent;
    let has_namesake = all.iter().any(|other| other.name == *name && other.opponent_id != *id);
    let name = if has_namesake { format!("{name} #{id:.4}") } else { name.clone() };
    let uneven =
        (*head_starts > 0).then(|| words.fill("terms.head_starts", &[("count", head_starts)]));
    Row { earlier: Some(*room), ..row(printable(&name), [Some(words.wins(*score)), uneven]) }
}

fn against_bot(words: Words, bot: &BotScore) -> Row {
    let free = [bot.head_start.max(0), bot.head_start.min(0)].map(i32::unsigned_abs);
    let head_start = words.own_lead(free).map(|lead| words.head_start(lead));
    row(words.bot(bot.level), [Some(words.wins(bot.score)), hinted(words, bot.hinted), head_start])
}

fn hinted(words: Words, is: bool) -> Option<String> {
    is.then(|| words.say("record.hinted"))
}

fn recently_lost(words: Words, games: &[GameSkill]) -> Option<Row> {
    let latest = games.rchunks(LATEST).next()?;
    let mean = latest.iter().map(|game| game.lost).sum::<f64>() / latest.len() as f64;
    let subject = words.fill("record.skill.latest", &[("count", &latest.len())]);
    Some(row(subject, [Some(format!("{mean:.2}"))]))
}

fn mean_guesses(words: Words, it: &MeanGuesses) -> Row {
    let optimum = |mean| words.fill("record.optimum", &[("mean", &format!("{mean:.2}"))]);
    let solved = words.fill("record.solved", &[("count", &it.solved)]);
    let mean = format!("{:.2}", it.mean);
    let figures = [Some(mean), hinted(words, it.hinted), it.optimum.map(optimum), Some(solved)];
    row(words.preset(it.rules), figures)
}

fn best_race(words: Words, it: &RaceResults) -> Row {
    let choice = |choice: Choice| choice.labelled(&it.options, words);
    let rules = Rules::deserialize(&it.options["rules"]).ok().map(|it| words.preset(it));
    let subject = [Some(words.game(&it.game)), rules].into_iter().chain(Choice::ALL.map(choice));
    let puzzle = Game::named(&it.game).and_then(|game| (game.open)(&it.options));
    let is_timed = puzzle.is_some_and(|puzzle| puzzle.is_timed());
    let best = it.best.as_ref();
    let scored = best.filter(|best| !best.solved || !is_timed);
    let time = best.and_then(|best| best.time_ms.filter(|_| best.solved));
    let figures = [
        scored.and_then(|best| Some(words.score(&it.game, best.score?))),
        time.map(|ms| countdown(Duration::from_secs(ms / 1000))),
        Some(words.fill("record.played", &[("count", &it.played)])),
        (it.won > 0).then(|| words.fill("record.won", &[("count", &it.won)])),
    ];
    row(joined(subject), figures)
}
