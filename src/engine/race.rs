//! A race in a live room: who is there, and what they are told.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::value::{RawValue, to_raw_value};

use super::audience::{Audience, Follower};
use super::context::Context;
use super::pace::{Pace, Rate};
use super::room::{Decision, Effect, Job, LiveGame, Task};
use super::{Answer, FirstChange, Intent, Now, Question, RoomView, Text, Thinking, Thought};
use crate::protocol::{
    Error, ErrorCode, HistoryChanged, Message, Played, RaceHint, Request, Standings,
};
use crate::rooms::race::{
    After, Change, Command, Dealer, Entry, Event, Measure, Race, RacePhase, Situation, Viewer,
};
use crate::rooms::{BrokenLog, Moment, Notice, PlayerId};
use crate::store::{Log, StoreError, Write};

/// A little over a quarter of a second, so that no second has five even after some jitter.
const STANDINGS: Rate = Rate { gap: Duration::from_millis(270), burst: 0 };

pub struct LiveRace {
    race: Race,
    decided: Option<Box<Change>>,
    /// The latest game time that anything was shown for.
    shown_at: Moment,
    /// A bit for each lane that has a connection on this node, and on any.
    here: u64,
    online: u64,
    last_online: Option<Moment>,
    /// Among strangers: each lane that is away, and when its grace period ends.
    absences: Vec<(usize, Moment)>,
    /// Followers have not yet been shown a change that `standings` do not tell.
    is_unshown: bool,
    standings: Pace,
    /// When a bot next moves.
    next_step: Option<Moment>,
    /// The players whose lists have not been told of their latest line.
    relisted: BTreeSet<PlayerId>,
}

impl LiveRace {
    pub fn new(race: Race, now: Now) -> Self {
        Self {
            race,
            decided: None,
            shown_at: now.game,
            here: 0,
            online: 0,
            last_online: None,
            absences: Vec::new(),
            is_unshown: false,
            standings: Pace::default(),
            next_step: None,
            relisted: BTreeSet::new(),
        }
    }

    pub fn opened(change: &Change, now: Now) -> Self {
        let race = Race::replay(change.room, std::slice::from_ref(&change.entry));
        let race = race.expect("a decided entry can follow");
        let relisted = race.members(0).iter().map(|member| member.player).collect();
        Self { relisted, ..Self::new(race, now) }
    }

    /// Game time may step back, but no bot's move is ever taken back.
    fn situation(&self, now: Now) -> Situation {
        let Self { online, last_online, .. } = *self;
        let gone = self.absences.iter().filter(|&&(_, grace_ends)| grace_ends <= now.game);
        let gone = gone.fold(0, |gone, (lane, _)| gone | 1 << lane);
        let (now, unix_ms) = (now.game.max(self.shown_at), now.unix_ms);
        Situation { now, unix_ms, online, gone, last_online }
    }

    fn count_presence(&mut self, audience: &mut Audience, cx: &mut Context) {
        if take(&mut audience.has_changed) {
            let lanes = audience.followers.iter().filter_map(|&it| self.race.lane_for(viewer(it)));
            self.here = lanes.fold(0, |here, lane| here | 1 << lane);
            audience.publish(self.here, cx);
        }
        let online = self.here | audience.elsewhere;
        if online | self.online != 0 {
            self.last_online = Some(cx.now.game);
        }
        self.standings.has_news |= std::mem::replace(&mut self.online, online) != online;
        self.time_absences(cx);
    }

    /// Nobody knows how long a player was gone before the room was loaded, so their grace is whole.
    fn time_absences(&mut self, cx: &Context) {
        let lanes = if self.race.minds_absence() { self.race.lane_count() } else { 0 };
        let known = take(&mut self.absences);
        let whole = |lane| (lane, cx.now.game + cx.settings.grace);
        let absence = |lane| known.iter().copied().find(|it| it.0 == lane).unwrap_or(whole(lane));
        self.absences =
            (0..lanes).filter(|lane| self.online >> lane & 1 == 0).map(absence).collect();
    }

    fn propose(&mut self, change: Option<Box<Change>>) -> Option<Write> {
        self.decided = change;
        self.decided.as_deref().map(Write::from)
    }

    /// Someone with no lane who comes by the link of an earlier round belongs in the next.
    fn is_latecomer(&self, player: PlayerId, intent: Intent) -> bool {
        let is_new = self.race.lane_of(player).is_none();
        intent == Intent::Join && is_new && self.race.rematch_room().is_some()
    }

    fn decide_task(
        &self,
        task: &Task,
        audience: &Audience,
        cx: &mut Context,
    ) -> Result<Option<Box<Change>>, Error> {
        let (race, situation) = (&self.race, self.situation(cx.now));
        let in_person = |player| Viewer { player: Some(player), plays: true };
        let (by, command) = match *task {
            Task::Request(connection, ref request) => {
                (viewer(audience.find(connection)?), command(request)?)
            }
            Task::NextRound(connection, ref chosen) => {
                (viewer(audience.find(connection)?), Command::Rematch(Some((**chosen).clone())))
            }
            Task::Ask(Question::Uphold(ruling)) => return Ok(race.uphold(ruling, situation.now)),
            Task::Ask(Question::Dismiss(player)) => (in_person(player), Command::Dismiss),
            Task::Ask(Question::Forget(player)) => (in_person(player), Command::Forget),
            Task::Follow(_, ref player, intent) if self.plays(player.id, intent) => {
                return Ok(race.join(player, &situation)?);
            }
            // Every node that has the room open deals, and the log lets only the first deal in.
            Task::Thought(Thought::Deal(ref dealing)) => {
                return Ok(race.deal(Some(dealing), &situation));
            }
            Task::Thought(_) => return Ok(race.deal(None, &situation)),
            _ => return Ok(None),
        };
        Ok(race.decide(by, &command, &situation, &mut cx.rng)?)
    }

    /// The moves at the front share one entry for as long as each is of another player, so that a
    /// room is not held to a commit a move.
    fn decide_moves(&mut self, jobs: &[Job], audience: &Audience, now: Now) -> Decision {
        let (mut players, mut plays, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
        for job in jobs {
            let Task::Request(connection, request) = &job.task else { break };
            let Request::Play(play) = &**request else { break };
            let by = audience.find(*connection).map(viewer).unwrap_or_default();
            if players.contains(&by.player) {
                break;
            }
            players.push(by.player);
            let new = self.race.check_play(by, play.from as usize, &play.moves, play.offline_ms);
            let effect =
                |new: &Option<_>| if new.is_some() { Effect::Stored } else { Effect::Unchanged };
            verdicts.push(new.as_ref().map(effect).map_err(|refusal| refusal.clone().into()));
            plays.extend(new.ok().flatten());
        }
        Decision { verdicts, write: self.propose(self.race.record(plays, self.situation(now).now)) }
    }

    /// Moves on by one stored entry.
    fn advance(
        &mut self,
        entry: &Entry,
        after: After,
        audience: &mut Audience,
        cx: &mut Context,
    ) -> Result<(), BrokenLog> {
        let is_play = entry.events.iter().all(|event| matches!(event, Event::Played(..)));
        if is_play && self.is_unshown {
            self.show(audience, cx);
        }
        let outline = |race: &Race| (race.phase(), race.has_one_person());
        let (before, next_round) = (outline(&self.race), self.race.rematch_room());
        // A move changes no line of a list, but for the first in practice.
        let may_relist = (!is_play || self.race.is_alone()) && cx.connections.has_listeners();
        let lines = may_relist.then(|| self.race.members(0));
        self.race.adopt(entry, after)?;
        if let Some(lines) = lines {
            let changed = self.race.members(0).into_iter().filter(|it| !lines.contains(it));
            self.relisted.extend(changed.map(|member| member.player));
            audience.list_updates.has_news |= !self.relisted.is_empty();
        }

        audience.has_changed |= !is_play;
        self.is_unshown |=
            outline(&self.race) != before || self.race.phase() == RacePhase::Finished;
        for event in &entry.events {
            match *event {
                Event::Played(lane, ..) => {
                    self.in_lane(lane, audience).for_each(|own| self.confirm(own, audience, cx));
                }
                Event::Shown(lane) if !self.is_unshown => {
                    self.show_race(&Vec::from_iter(self.in_lane(lane, audience)), audience, cx);
                }
                // Another node may store this before it tells of the player's presence.
                Event::Returned(lane) => self.absences.retain(|absence| absence.0 != lane),
                Event::Locked(_) | Event::Vacated(_) | Event::NameFixed(_) => {
                    self.is_unshown = true
                }
                _ => {}
            }
            self.standings.has_news |= !matches!(event, Event::Dealt(_) | Event::Started);
        }
        if self.race.rematch_room() != next_round {
            self.show(audience, cx);
            audience.followers.iter().for_each(|&follower| self.send_on(follower, audience, cx));
        }
        Ok(())
    }

    fn in_lane<'a>(
        &self,
        lane: usize,
        audience: &'a Audience,
    ) -> impl Iterator<Item = Follower> + use<'a> {
        let player = self.race.player_in(lane);
        audience.followers.iter().copied().filter(move |it| it.plays && it.player() == player)
    }

    /// Shows the whole race to one follower, unless everyone is about to be shown it anyway.
    fn show_at_least(&mut self, follower: Follower, audience: &mut Audience, cx: &mut Context) {
        self.count_presence(audience, cx);
        if !self.is_unshown {
            self.show_race(&[follower], audience, cx);
        }
        self.show(audience, cx);
    }

    fn show_race(&self, followers: &[Follower], audience: &Audience, cx: &mut Context) {
        let situation = self.situation(cx.now);
        let mut written: [Option<Arc<RawValue>>; 2] = Default::default();
        for &follower in followers {
            let viewer = viewer(follower);
            let write = || {
                to_raw_value(&self.race.lanes_for(viewer, &situation)).expect("plain data").into()
            };
            let lanes = written[usize::from(self.race.is_revealed_to(viewer, &situation))]
                .get_or_insert_with(write);
            let view = self.race.view_around(lanes.clone(), viewer, &situation);
            audience.tell(follower, Text::Race(Box::new(view)), cx);
        }
    }

    /// Tells a player how their lane now stands.
    fn confirm(&self, follower: Follower, audience: &Audience, cx: &mut Context) {
        if let Some((moves, board)) = self.race.board(viewer(follower)) {
            let played = Played { room: self.race.room(), seq: self.race.seq(), moves, board };
            audience.tell(follower, played.into(), cx);
        }
    }

    fn send_on(&self, follower: Follower, audience: &Audience, cx: &mut Context) {
        let intent = if follower.plays { Intent::Resume } else { Intent::Watch };
        if let Some(room) = self.race.rematch_room() {
            audience.send_on(follower, room, intent, cx);
        }
    }

    /// Adopting the entry has answered the `rematch` that opened the next round, but not a repeat.
    fn answer_rematch(
        &mut self,
        follower: Follower,
        effect: Effect,
        audience: &mut Audience,
        cx: &mut Context,
    ) {
        if effect == Effect::Unchanged {
            self.show_at_least(follower, audience, cx);
            self.send_on(follower, audience, cx);
        }
    }

    fn hint(&self, follower: Follower) -> Answer {
        let (room, think) = (self.race.room(), self.race.hint(viewer(follower)));
        let work = move || {
            let hint = think().map(|(moves, r#move, why)| RaceHint { room, moves, r#move, why });
            let none = || Error::new(ErrorCode::NotAllowed, "the solver has no move to suggest");
            hint.map(Message::RaceHint).ok_or_else(none)
        };
        Answer::Hint(room, Box::new(work))
    }
}

impl LiveGame for LiveRace {
    fn seq(&self) -> u32 {
        self.race.seq()
    }

    fn due(&self) -> Option<Moment> {
        self.race.due()
    }

    fn plays(&self, player: PlayerId, intent: Intent) -> bool {
        match intent {
            Intent::Join => !self.is_latecomer(player, intent),
            Intent::Resume => self.race.lane_of(player).is_some(),
            Intent::Watch => false,
        }
    }

    fn decide_unasked(&mut self, audience: &mut Audience, cx: &mut Context) -> Option<Write> {
        self.count_presence(audience, cx);
        self.propose(self.race.expire(&self.situation(cx.now)).map(Box::new))
    }

    fn decide(&mut self, jobs: &[Job], audience: &Audience, cx: &mut Context) -> Decision {
        match &jobs[0].task {
            Task::Request(_, request) if matches!(**request, Request::Play(_)) => {
                self.decide_moves(jobs, audience, cx.now)
            }
            task => self.decide_task(task, audience, cx).map(|change| self.propose(change)).into(),
        }
    }

    fn adopt(&mut self, audience: &mut Audience, cx: &mut Context) -> Option<FirstChange> {
        let change = self.decided.take()?;
        for event in &change.entry.events {
            if let Event::Played(_, moves) = event {
                cx.meters.moves.inc_by(moves.len() as u64);
            }
        }
        self.race.notice_for_host(&change).into_iter().for_each(|it| notify(it, audience, cx));
        let was_open = self.race.phase() != RacePhase::Finished;
        self.advance(&change.entry, change.after, audience, cx)
            .expect("a decided entry can follow");
        if was_open {
            self.race.closing_notices(change.entry.at).for_each(|it| notify(it, audience, cx));
        }
        change.successor.map(FirstChange::Race)
    }

    fn apply(
        &mut self,
        log: &Log,
        audience: &mut Audience,
        cx: &mut Context,
    ) -> Result<(), StoreError> {
        Ok(log
            .entries()?
            .iter()
            .try_for_each(|entry| self.advance(entry, After::default(), audience, cx))?)
    }

    fn answer(
        &mut self,
        task: Task,
        effect: Effect,
        audience: &mut Audience,
        cx: &mut Context,
    ) -> Result<Answer, Error> {
        match task {
            Task::Follow(connection, player, intent) => {
                let follower = audience.find(connection)?;
                self.show_at_least(follower, audience, cx);
                let next_round = self.race.rematch_room();
                if let Some(room) = next_round.filter(|_| self.is_latecomer(player.id, intent)) {
                    return Ok(Answer::Onward(room));
                }
            }
            Task::NextRound(connection, _) => {
                self.answer_rematch(audience.find(connection)?, effect, audience, cx);
            }
            Task::Request(connection, request) => match (*request, effect) {
                (Request::Rematch(_), _) => {
                    self.answer_rematch(audience.find(connection)?, effect, audience, cx);
                }
                // Adopting the entry has answered it.
                (Request::Play(_), Effect::Stored) => {}
                (Request::Play(_), _) => self.confirm(audience.find(connection)?, audience, cx),
                (Request::Hint, _) => return Ok(self.hint(audience.find(connection)?)),
                _ => self.show_at_least(audience.find(connection)?, audience, cx),
            },
            Task::Ask(Question::Look(player)) => {
                self.show(audience, cx);
                let view = self.race.view(Viewer { player, plays: true }, &self.situation(cx.now));
                return Ok(Answer::View(RoomView::Race(Box::new(view))));
            }
            Task::Ask(Question::Occupant(lane)) => {
                return Ok(Answer::Occupant(self.race.player_in(lane)));
            }
            Task::Ask(Question::Round | Question::Uphold(_)) => {
                return Ok(Answer::Round(self.race.round(&self.situation(cx.now)).into()));
            }
            Task::Ask(Question::Ruling(by, lane, measure)) => {
                if let Some(ruling) = self.race.ruling(by, lane, measure) {
                    let round = self.race.round(&self.situation(cx.now));
                    return Ok(Answer::Ruling(ruling, round.into()));
                }
            }
            Task::Recall(player, Some(silent_since)) => {
                let missed = self.race.closing_notices(silent_since).find(|it| it.player == player);
                missed.into_iter().for_each(|notice| notify(notice, audience, cx));
            }
            _ => {}
        }
        Ok(Answer::Done)
    }

    fn show(&mut self, audience: &mut Audience, cx: &mut Context) {
        self.count_presence(audience, cx);
        let (situation, is_followed) = (self.situation(cx.now), !audience.followers.is_empty());
        self.standings.has_news |= self.next_step.is_some_and(|step| step <= situation.now);
        if take(&mut self.is_unshown) && is_followed {
            self.show_race(&audience.followers, audience, cx);
            // Standings have no boards, so none follows the finished race unless something more changes.
            self.standings.has_news &= self.race.phase() != RacePhase::Finished;
        }
        self.standings.has_news &= is_followed;
        if self.standings.take(STANDINGS, cx.now.instant) {
            let (room, seq) = (self.race.room(), self.race.seq());
            let standings = Standings { room, seq, lanes: self.race.standings(&situation) };
            audience.tell_all(&Text::Shared(Message::Standings(standings).to_json().into()), cx);
        }
        self.shown_at = situation.now;
        if !self.standings.has_news {
            self.next_step = self.race.next_step(situation.now).filter(|_| is_followed);
        }
    }

    fn update_lists(&mut self, audience: &Audience, cx: &mut Context) {
        let mut players = take(&mut self.relisted);
        players.retain(|&player| audience.is_listed_by(player, cx));
        let members =
            if players.is_empty() { Vec::new() } else { self.race.members(self.race.seq()) };
        for member in
            members.into_iter().filter(|it| it.summary.is_some() && players.contains(&it.player))
        {
            let change = Box::new(HistoryChanged { game: None, race: member.summary });
            cx.tell_lists(member.player, &Message::HistoryChanged(change));
        }
    }

    fn alarm(&self, now: Now) -> Option<Instant> {
        let graces = self.absences.iter().map(|absence| absence.1).filter(|&end| end > now.game);
        let news = self.standings.due(now.instant).or(self.next_step.map(|it| now.instant_of(it)));
        news.into_iter().chain(graces.min().map(|end| now.instant_of(end))).min()
    }

    fn needs_thought(&self, _: Now) -> bool {
        self.race.needs_deal()
    }

    fn thinking(&mut self, cx: &mut Context) -> Option<Thinking> {
        let dealer = Dealer::new(self.race.options(), self.race.deal_request(), &mut cx.rng);
        Some(Thinking::Deal(Box::new(dealer)))
    }

    /// A race of one has no countdown, so nobody is shown it before it is in play.
    fn is_hidden_while_thinking(&self) -> bool {
        self.race.is_alone()
    }
}

/// Notifies a player, unless they have the race in sight here, or their lists on any node.
fn notify(notice: Notice, audience: &Audience, cx: &mut Context) {
    if !audience.followers.iter().any(|it| it.id == notice.player && !it.is_hidden) {
        cx.notice(notice);
    }
}

fn viewer(follower: Follower) -> Viewer {
    Viewer { player: Some(follower.id), plays: follower.plays }
}

fn command(request: &Request) -> Result<Command, Error> {
    Ok(match request {
        Request::Start => Command::Start,
        Request::Finish => Command::Finish,
        Request::Lock(lock) => Command::Lock(lock.locked.unwrap_or(true)),
        Request::AddBot(bot) => Command::AddBot(bot.level.unwrap_or_default()),
        Request::Remove(remove) => Command::Rule(remove.lane as usize, Measure::Remove),
        Request::RenameLane(rename) => Command::Rule(rename.lane as usize, Measure::Rename),
        Request::Rematch(_) => Command::Rematch(None),
        Request::Resign => Command::Resign,
        Request::Hint => Command::Hint,
        Request::Rename(rename) => Command::Rename(rename.name.as_str().into()),
        _ => return Err(Error::new(ErrorCode::NotAllowed, "a race takes no such request")),
    })
}
