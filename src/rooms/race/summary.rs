//! What a race comes to outside its room: lines in lists, daily attempts, its part in players'
//! records, and notifications.

use super::lane::Who;
use super::{Change, Day, Event, PlayerId, Race, RaceKind, RacePhase, RaceSummary, Standing};
use crate::rooms::{Moment, Notice, Occasion, RecordItem, RecordItems};

/// How long an attempt may go on after its date has ended everywhere, and still be on time.
const GRACE_SECONDS: u64 = 3600;
/// Puts those who solved ahead of any merit.
const SOLVED: i64 = 1 << 62;

/// What has changed with one entry. A move changes nothing, but for the first in practice.
#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    pub finished: bool,
    pub created_ms: u64,
    pub members: Vec<Member>,
    /// Present when a daily puzzle is begun, and when it is finished.
    pub attempt: Option<Attempt>,
}

/// Someone whom the log names.
#[derive(Debug, Clone, PartialEq)]
pub struct Member {
    pub player: PlayerId,
    /// None unless they host the race or have a lane in it.
    pub summary: Option<RaceSummary>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    pub player: PlayerId,
    pub game: String,
    pub day: Day,
    /// Whether it was begun while it was still that day somewhere, and not left until long after.
    pub is_on_time: bool,
    /// The score and the milliseconds, once it is solved, or an endless game is played out, with no
    /// hint.
    pub solved: Option<(u64, u64)>,
}

impl Race {
    pub(super) fn listing_since(&self, before: &Race) -> Option<Listing> {
        let (earlier, mut members) = (before.members(self.seq), self.members(self.seq));
        let is_relisted = before.seq == 0 || self.finished != before.finished || members != earlier;
        members.retain(|member| !earlier.contains(member));
        is_relisted.then(|| Listing {
            finished: self.finished.is_some(),
            created_ms: self.setup.created_ms,
            attempt: members.first().and_then(|owner| self.attempt(owner)),
            members,
        })
    }

    /// As if nothing had been listed before.
    pub fn listing(&self) -> Listing {
        let (finished, created_ms) = (self.finished.is_some(), self.setup.created_ms);
        Listing { finished, created_ms, members: self.members(self.seq), attempt: None }
    }

    pub fn members(&self, seq: u32) -> Vec<Member> {
        let ((game, options), places) = (self.setup.options.describe(), self.places());
        let summary = |player| {
            let (you, host) = (self.lane_of(player), self.is_host(player));
            let place = you.and_then(|lane| places[lane]);
            let lane = you.map(|lane| &self.lanes[lane]).filter(|_| place.is_some());
            let result = lane.map(|lane| lane.progress(Some(u64::MAX)));
            let solved = result.is_some_and(|result| result.standing.solved);
            let is_ahead = places.iter().any(|&other| other > place);
            let place_counts = solved || is_ahead || self.setup.options.game().is_endless();
            let has_moved =
                self.lanes.iter().any(|it| it.who == Who::Person(0) && !it.steps.is_empty());
            (you.is_some() || host).then(|| RaceSummary {
                room: self.room,
                seq,
                created: self.setup.created_ms / 1000,
                game: game.clone(),
                options: options.clone(),
                kind: self.setup.kind,
                phase: self.phase(),
                round: self.setup.round,
                daily: self.setup.daily.map(|day| day.to_string()),
                you: you.map(|lane| lane as u32),
                host,
                untouched: self.setup.kind == RaceKind::Practice && !has_moved,
                unseen: you.is_some_and(|lane| self.lanes[lane].unseen),
                place,
                placed: (place.filter(|_| place_counts))
                    .map(|_| places.iter().flatten().count() as u32),
                score: result.map(|result| result.standing.score),
                solved,
                time_ms: result.and_then(|result| result.ms),
                hinted: lane.is_some_and(|lane| !lane.hinted.is_empty()),
                known_deal: self.is_known_deal(),
            })
        };
        let known = self.people.iter().filter_map(|person| person.player.known_id());
        known.map(|player| Member { player, summary: summary(player) }).collect()
    }

    fn attempt(&self, owner: &Member) -> Option<Attempt> {
        let (day, summary) = (self.setup.daily?, owner.summary.as_ref()?);
        let is_played_out = self.setup.options.game().is_endless()
            && self.lanes[0].progress(Some(u64::MAX)).standing.is_over;
        let seconds = summary.time_ms.unwrap_or(0) / 1000;
        let is_person = self.people.iter().all(|person| !person.player.program);
        is_person.then(|| Attempt {
            player: owner.player,
            game: summary.game.clone(),
            day,
            is_on_time: !day.has_ended(summary.created + seconds.saturating_sub(GRACE_SECONDS)),
            solved: summary
                .score
                .zip(summary.time_ms)
                .filter(|_| (summary.solved || is_played_out) && !summary.hinted),
        })
    }

    pub fn record_items(&self, player: PlayerId) -> Option<RecordItems> {
        let (ended, lane) = (self.finished?, &self.lanes[self.lane_of(player)?]);
        let own = self.members(self.seq).into_iter().find(|member| member.player == player)?;
        let summary =
            RaceSummary { unseen: false, ..own.summary.filter(|_| !lane.steps.is_empty())? };
        let knew_answer = self.setup.again || self.setup.host_knows && summary.host;
        let won = summary.place == Some(1) && summary.placed > Some(1) && !knew_answer;
        let Standing { solved, merit, .. } = lane.progress(Some(u64::MAX)).standing;
        let is_unaided = !summary.hinted && !summary.known_deal;
        let rank = (merit.saturating_add(SOLVED * i64::from(solved)), -(summary.time_ms? as i64));
        let is_reviewed = is_unaided
            && self.setup.options.game().has_review()
            && lane.steps.len() >= RecordItem::FEWEST_REVIEWED;
        let created = summary.created;
        let rank = (is_unaided && (solved || merit > 0)).then_some(rank);
        let mut items = vec![RecordItem::Race { summary, won, rank }];
        items.extend(is_reviewed.then_some(RecordItem::Reviewed));
        Some(RecordItems { created, ended, items })
    }

    /// For those to be told, if they are away, that homework has closed since `since`.
    pub fn closing_notices(&self, since: Moment) -> impl Iterator<Item = Notice> {
        let has_closed = self.setup.homework && self.began.and(self.finished) >= Some(since);
        let people = self.people.iter().filter(move |person| has_closed && !person.is_banned);
        (people.filter_map(|person| person.player.known_id()))
            .filter(|&player| self.is_host(player) || self.lane_of(player).is_some())
            .map(|player| Notice {
                player,
                room: self.room,
                occasion: Occasion::Ended(None),
                within: None,
            })
    }

    /// The host of a party is told when this change brings its first guest, and of no later one.
    pub fn notice_for_host(&self, change: &Change) -> Option<Notice> {
        let [host] = &self.people[..] else { return None };
        let guest = change.entry.events.iter().find_map(|event| match event {
            Event::Met(guest) => Some(guest.name.clone()),
            _ => None,
        })?;
        let is_gathering = self.setup.kind == RaceKind::Party && self.phase() == RacePhase::Waiting;
        let player = host.player.known_id().filter(|_| is_gathering)?;
        Some(Notice { player, room: self.room, occasion: Occasion::Joined(guest), within: None })
    }
}
