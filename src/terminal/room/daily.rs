//! How a day's puzzle went, for its player and for everyone.

use std::time::Duration;

use chrono::{DateTime, Local, NaiveTime, TimeDelta, TimeZone};

use super::{AnyRoom, Session};
use crate::terminal::net::Fetch;
use crate::terminal::words::{Words, countdown};

pub struct DayReport {
    /// How many solved it, the solver's result, the streak, and the time to the next.
    pub facts: Vec<String>,
    /// What the bars count.
    pub measure: String,
    /// Each score, how many solved it with that, and whether the reader did.
    pub bars: Vec<(u64, u64, bool)>,
}

impl DayReport {
    /// None unless the session's room is a daily puzzle that is over.
    pub fn of(session: &Session, words: Words) -> Option<Self> {
        let race = session.race().filter(|it| it.daily.is_some() && it.is_over())?;
        let is_timed = race.puzzle.is_timed();
        let is_endless = words.is_endless(&race.game);
        let is_out = is_endless && race.position().is_some_and(|it| race.puzzle.is_done(it.board));
        let own = race.mine().filter(|lane| (lane.solved || is_out) && lane.hints.is_none());
        let tally = if is_endless { "daily.played_out" } else { "daily.solved" };
        let (crowd, scores) = match &session.day {
            Fetch::Ready(day) => (
                words.fill(tally, &[("solved", &day.solved), ("count", &day.players)]),
                if is_timed { &day.minutes[..] } else { &day.scores[..] },
            ),
            Fetch::Failed(cause) => (words.fill("daily.failed", &[("cause", cause)]), &[][..]),
            _ => (words.say("link.loading"), &[][..]),
        };
        let facts = [
            Some(crowd),
            race.par.filter(|_| !is_timed).map(|par| {
                format!("{} · {}", words.say("daily.par"), words.score(&race.game, par))
            }),
            race.streak.map(|days| {
                words.label(
                    &words.say("daily.streak"),
                    words.fill("daily.days", &[("count", &days)]),
                )
            }),
            Some(words.fill("daily.wait", &[("time", &countdown(until_tomorrow(Local::now())))])),
        ];
        let minutes = own.and_then(|lane| lane.time_ms).map(|ms| (ms / 60_000).min(60));
        let own = if is_timed { minutes } else { own.map(|lane| lane.score) };
        let measure = format!("game.{}.score", race.game);
        let band = |score| if is_endless { band(score) } else { score };
        let bars = scores.chunk_by(|a, b| band(a.0) == band(b.0)).map(|alike| {
            let least = band(alike[0].0);
            (least, alike.iter().map(|it| it.1).sum(), own.map(band) == Some(least))
        });
        Some(Self {
            facts: facts.into_iter().flatten().collect(),
            measure: words.say(if is_timed { "daily.measure" } else { &measure }),
            bars: bars.collect(),
        })
    }
}

/// Points are seldom equal, so they are counted from 0, 1,000, 2,000, 4,000 and so on.
fn band(points: u64) -> u64 {
    (points / 1000).checked_ilog2().map_or(0, |doublings| 1000 << doublings)
}

/// A day may have 23 or 25 hours, and where clocks skip midnight the next begins at one.
fn until_tomorrow<Zone: TimeZone>(now: DateTime<Zone>) -> Duration {
    let midnight = now.date_naive().and_time(NaiveTime::MIN) + TimeDelta::days(1);
    let starts = [midnight, midnight + TimeDelta::hours(1)];
    let start = starts.iter().find_map(|it| now.timezone().from_local_datetime(it).earliest());
    start.and_then(|start| (start - now).to_std().ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_puzzle_comes_at_the_players_own_midnight() {
        let now = DateTime::parse_from_rfc3339("2026-12-25T23:30:00+08:00").unwrap();
        assert_eq!(until_tomorrow(now), Duration::from_mins(30));
    }
}
