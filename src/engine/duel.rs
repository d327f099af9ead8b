//! A duel in a live room: who is there, what they are told, and who is notified.

use std::time::{Duration, Instant};

use super::audience::{Audience, Follower};
use super::context::Context;
use super::pace::{Pace, Rate};
use super::room::{Decision, Effect, Job, LiveGame, Task};
use super::{
    Answer, FirstChange, Intent, Now, Output, Push, Question, RoomView, Text, Thinking, Thought,
};
use crate::protocol::{
    Error, ErrorCode, Guessed, Hint, HistoryChanged, Message, Moved, Reacted, Request,
};
use crate::rooms::duel::bot;
use crate::rooms::duel::{
    Change, Command, Duel, Offer, Phase, Presence, Reminder, Seat, Situation, Turn,
};
use crate::rooms::{Moment, PlayerId};
use crate::store::{Alarm, Log, StoreError, Write};

/// Each coming and going sends the whole room, so a player could flood the other's connection.
const PRESENCE_UPDATES: Rate = Rate { gap: Duration::from_millis(500), burst: 20 };

pub struct LiveDuel {
    duel: Duel,
    decided: Option<Box<Change>>,
    presence: [Presence; 2],
    presence_updates: Pace,
    /// Followers have not yet been shown the latest change.
    is_unshown: bool,
    /// A bot whose turn it is need not wait for its deadline: no other node is thinking for it.
    may_think: bool,
    /// By seat, the time of the latest reminder that was asked for.
    reminder_at: [Option<Moment>; 2],
}

impl LiveDuel {
    /// Nobody knows how long a player was gone before the room was loaded, so their grace is whole.
    pub fn new(duel: Duel, now: Now) -> Self {
        Self {
            duel,
            decided: None,
            presence: [Presence::Away { since: now.game }; 2],
            presence_updates: Pace::default(),
            is_unshown: false,
            may_think: true,
            reminder_at: [None; 2],
        }
    }

    fn situation(&self, cx: &Context) -> Situation {
        Situation { now: cx.now.game, presence: self.presence, grace: cx.settings.grace }
    }

    fn seat(&self, follower: Follower) -> Option<Seat> {
        self.duel.seat_of(follower.player()?)
    }

    /// The bits of presence on this node.
    fn here(&self, audience: &Audience) -> u64 {
        let bits = |&follower: &Follower| {
            let seat = self.seat(follower)?;
            Some(connected_bit(seat) | if follower.is_hidden { 0 } else { in_sight_bit(seat) })
        };
        audience.followers.iter().filter_map(bits).fold(0, |all, bits| all | bits)
    }

    fn is_in_sight_of(&self, seat: Seat, audience: &Audience) -> bool {
        (self.here(audience) | audience.elsewhere) & in_sight_bit(seat) != 0
    }

    fn count_presence(&mut self, audience: &Audience, now: Now) {
        let (before, bits) = (self.presence, self.here(audience) | audience.elsewhere);
        self.presence = Seat::BOTH.map(|seat| match before[seat] {
            _ if bits & connected_bit(seat) != 0 => Presence::Online,
            Presence::Online => Presence::Away { since: now.game },
            away => away,
        });
        self.presence_updates.has_news |= self.presence != before;
    }

    fn propose(&mut self, change: Option<Box<Change>>) -> Option<Write> {
        self.decided = change;
        self.decided.as_deref().map(Write::from)
    }

    fn decide_task(
        &self,
        task: &Task,
        audience: &Audience,
        cx: &mut Context,
    ) -> Result<Option<Box<Change>>, Error> {
        let (duel, situation) = (&self.duel, self.situation(cx));
        let (player, command) = match *task {
            Task::Request(connection, ref request) => {
                (audience.find(connection)?.player(), command(request, cx.now)?)
            }
            Task::Ask(Question::Dismiss(player)) => (Some(player), Command::Dismiss),
            Task::Ask(Question::Forget(player)) => (Some(player), Command::Forget),
            Task::Follow(_, ref player, intent) if self.plays(player.id, intent) => {
                return Ok(duel.join(player, situation.now)?);
            }
            Task::Thought(Thought::Guess(code, seq)) => {
                return Ok(duel.bot_guesses(code, seq, &situation));
            }
            // The game goes on although the bot's thinking failed.
            Task::Thought(_) => {
                let code = duel.rules().random_code(&mut cx.rng);
                return Ok(duel.bot_guesses(code, duel.told_seq(), &situation));
            }
            _ => return Ok(None),
        };
        Ok(duel.decide(player, &command, &situation, &mut cx.rng)?)
    }

    /// Moves on by one stored entry.
    fn advance(&mut self, after: Duel, audience: &mut Audience, cx: &mut Context) {
        let situation = self.situation(cx);
        let (is_guess, reaction) = (after.has_just_guessed(), after.latest_reaction());
        let has_own_message = is_guess || reaction.is_some();
        if has_own_message && self.is_unshown {
            self.show_changes(audience, cx);
        }
        let before = std::mem::replace(&mut self.duel, after);
        audience.list_updates.has_news = true;
        // Only `room` can say that a guess has started an absent player's grace period, or ended it.
        let graces = |duel: &Duel| Seat::BOTH.map(|seat| duel.grace_ends(seat, &situation).ok());
        self.is_unshown = !has_own_message
            || is_guess
                && (self.duel.phase() == Phase::Finished || graces(&before) != graces(&self.duel));
        if is_guess {
            self.tell_of_guess(audience, cx);
        } else if let Some((seat, reaction)) = reaction {
            let (room, seq) = (self.duel.room(), self.duel.told_seq());
            audience
                .tell_all(&(&Message::Reacted(Reacted { room, seq, seat, reaction })).into(), cx);
        } else if before.rematch_room() != self.duel.rematch_room() {
            self.show_changes(audience, cx);
            audience.followers.iter().for_each(|&follower| self.send_on(follower, audience, cx));
        }
    }

    /// Each text is written once for all who are told the same.
    fn tell_of_guess(&self, audience: &Audience, cx: &mut Context) {
        let (duel, now) = (&self.duel, cx.now.game);
        if !duel.is_together() {
            let texts = duel.latest_turns(None, now).map(|turn| self.guessed(turn));
            return texts.for_each(|text| audience.tell_all(&text, cx));
        }
        for reader in [Some(Seat::Host), Some(Seat::Guest), None] {
            let moved = duel.hidden_from(reader).map(|seat| {
                Text::from(&Message::Moved(Moved { room: duel.room(), seq: duel.told_seq(), seat }))
            });
            for text in duel.latest_turns(reader, now).map(|turn| self.guessed(turn)).chain(moved) {
                let readers = audience.followers.iter().filter(|&&it| self.seat(it) == reader);
                readers.for_each(|&follower| audience.tell(follower, text.clone(), cx));
            }
        }
    }

    /// Shows everyone the room if anything has changed, and says whether it did.
    fn show_changes(&mut self, audience: &mut Audience, cx: &mut Context) -> bool {
        self.count_presence(audience, cx.now);
        audience.publish(self.here(audience), cx);
        let has_moved = self.presence_updates.take(PRESENCE_UPDATES, cx.now.instant);
        let has_changed = std::mem::take(&mut self.is_unshown) || has_moved;
        if has_changed {
            audience.followers.iter().for_each(|&follower| self.show_to(follower, audience, cx));
        }
        has_changed
    }

    fn show_to(&self, follower: Follower, audience: &Audience, cx: &mut Context) {
        let view = self.duel.view(self.seat(follower), &self.situation(cx));
        audience.tell(follower, (&Message::Room(Box::new(view))).into(), cx);
    }

    /// Sends the follower on to the rematch, if there is one that they asked for.
    fn send_on(&self, follower: Follower, audience: &Audience, cx: &mut Context) {
        if let Some(rematch) = self.seat(follower).and_then(|seat| self.duel.rematch_for(seat)) {
            audience.send_on(follower, rematch, Intent::Join, cx);
        }
    }

    fn guessed(&self, Turn { seq, guess, next, remaining_ms }: Turn) -> Text {
        let room = self.duel.room();
        (&Message::Guessed(Guessed { room, seq, guess, next, remaining_ms })).into()
    }

    /// Answers a request that was carried out before.
    fn repeat(&self, follower: Follower, request: &Request, audience: &Audience, cx: &mut Context) {
        if let Request::Guess(guess) = request
            && let Some((seat, turn)) = self.seat(follower).zip(guess.turn)
            && let Some(played) = self.duel.played(seat, turn, cx.now.game)
        {
            return audience.tell(follower, self.guessed(played), cx);
        }
        self.show_to(follower, audience, cx);
        self.send_on(follower, audience, cx);
    }

    fn hint(&self, follower: Follower, cx: &Context) -> Answer {
        let view = self.duel.view(self.seat(follower), &self.situation(cx));
        let work = move || {
            let advice = bot::advise(&view, None)?;
            // The real secret fits, even if a bounded search did not come upon it.
            let (remaining, exact, guess) = (advice.remaining.max(1), advice.exact, advice.guess);
            let turn = view.you.map(|seat| view.clues(seat).len() as u32 + 1);
            Ok(Message::Hint(Hint { remaining, exact, guess, room: Some(view.room), turn }))
        };
        Answer::Hint(self.duel.room(), Box::new(work))
    }

    /// Whoever leaves with their clock nearly out has seen so, and gets no reminder.
    fn plan_reminder(&mut self, audience: &Audience, cx: &mut Context) {
        for seat in Seat::BOTH {
            if let Some(reminder) = self.duel.reminder(seat, cx.now.game)
                && reminder.at > cx.now.game
                && self.reminder_at[seat] != Some(reminder.at)
                && !self.is_in_sight_of(seat, audience)
            {
                self.reminder_at[seat] = Some(reminder.at);
                let alarm = Push::SetAlarm(reminder.notice.player, alarm_for(&reminder));
                cx.outputs.push_back(Output::Push(alarm));
            }
        }
    }

    /// An alarm only says when to ask. The turn may be over, or an import may have moved its time.
    /// Two clocks that run at once run out at once, so one alarm serves both.
    fn ring(&self, alarm: Alarm, audience: &Audience, cx: &mut Context) {
        let running = Seat::BOTH.into_iter().filter_map(|it| self.duel.reminder(it, cx.now.game));
        let reminders: Vec<_> = running.filter(|it| it.guesses == alarm.guesses).collect();
        let errand = match reminders.first() {
            Some(early) if early.at > cx.now.game => Push::PutOffAlarm(alarm_for(early)),
            _ => {
                let absent =
                    reminders.into_iter().filter(|it| !self.is_in_sight_of(it.seat, audience));
                Push::TakeAlarm(
                    alarm,
                    absent.filter_map(|it| cx.unless_lists_tell(it.notice)).collect(),
                )
            }
        };
        cx.outputs.push_back(Output::Push(errand));
    }
}

impl LiveGame for LiveDuel {
    fn seq(&self) -> u32 {
        self.duel.seq()
    }

    fn due(&self) -> Option<Moment> {
        self.duel.due()
    }

    fn plays(&self, player: PlayerId, intent: Intent) -> bool {
        intent == Intent::Join || intent == Intent::Resume && self.duel.seat_of(player).is_some()
    }

    fn decide_unasked(&mut self, audience: &mut Audience, cx: &mut Context) -> Option<Write> {
        self.count_presence(audience, cx.now);
        // A player may be here although another node has just given their seat to a bot.
        let give_seat_back = || {
            let player =
                audience.followers.iter().find_map(|it| self.duel.replaced(it.player()?))?;
            self.duel.join(&player, cx.now.game).ok()?
        };
        let change = self.duel.expire(&self.situation(cx)).map(Box::new).or_else(give_seat_back);
        self.propose(change)
    }

    fn decide(&mut self, jobs: &[Job], audience: &Audience, cx: &mut Context) -> Decision {
        self.decide_task(&jobs[0].task, audience, cx).map(|change| self.propose(change)).into()
    }

    fn adopt(&mut self, audience: &mut Audience, cx: &mut Context) -> Option<FirstChange> {
        let change = self.decided.take()?;
        if change.after.has_just_guessed() {
            cx.meters.guesses.inc();
        }
        // Whoever has only just sat down is not a follower yet.
        let is_absent = |&seat: &Seat| {
            self.duel.player_in(seat).is_some() && !self.is_in_sight_of(seat, audience)
        };
        let absent = Seat::BOTH.into_iter().filter(is_absent);
        absent
            .filter_map(|seat| change.notice_for(seat, &self.duel))
            .for_each(|notice| cx.notice(notice));
        self.may_think = true;
        self.advance(change.after, audience, cx);
        change.successor.map(FirstChange::Duel)
    }

    fn apply(
        &mut self,
        log: &Log,
        audience: &mut Audience,
        cx: &mut Context,
    ) -> Result<(), StoreError> {
        for entry in log.entries()? {
            let mut after = self.duel.clone();
            after.apply(&entry)?;
            self.may_think = false;
            self.advance(after, audience, cx);
        }
        Ok(())
    }

    fn answer(
        &mut self,
        task: Task,
        effect: Effect,
        audience: &mut Audience,
        cx: &mut Context,
    ) -> Result<Answer, Error> {
        let is_shown = self.show_changes(audience, cx);
        match task {
            Task::Follow(connection, ..) if !is_shown => {
                self.show_to(audience.find(connection)?, audience, cx);
            }
            Task::Request(connection, request) if matches!(*request, Request::Hint) => {
                return Ok(self.hint(audience.find(connection)?, cx));
            }
            Task::Request(connection, request) if effect == Effect::Unchanged => {
                self.repeat(audience.find(connection)?, &request, audience, cx);
            }
            Task::Ask(Question::Look(viewer)) => {
                let seat = viewer.and_then(|player| self.duel.seat_of(player));
                let view = self.duel.view(seat, &self.situation(cx));
                return Ok(Answer::View(RoomView::Duel(Box::new(view))));
            }
            Task::Ask(Question::Occupant(place)) => {
                let occupant = Seat::BOTH.get(place).and_then(|&seat| self.duel.player_in(seat));
                return Ok(Answer::Occupant(occupant));
            }
            Task::Ring(alarm) => self.ring(alarm, audience, cx),
            Task::Recall(player, silent_since) => {
                self.reminder_at = [None; 2];
                let absent =
                    self.duel.seat_of(player).filter(|&it| !self.is_in_sight_of(it, audience));
                if let Some((seat, since)) = absent.zip(silent_since)
                    && let Some(notice) = self.duel.notice_missed_since(seat, since, cx.now.game)
                {
                    cx.notice(notice);
                }
            }
            _ => {}
        }
        Ok(Answer::Done)
    }

    fn show(&mut self, audience: &mut Audience, cx: &mut Context) {
        self.plan_reminder(audience, cx);
        self.show_changes(audience, cx);
    }

    fn update_lists(&mut self, audience: &Audience, cx: &mut Context) {
        for seat in Seat::BOTH {
            if let Some(player) = self.duel.player_in(seat)
                && audience.is_listed_by(player, cx)
                && !self.duel.is_untouched(seat)
            {
                let game = Some(self.duel.summary(seat, cx.now.game));
                let change = Box::new(HistoryChanged { game, race: None });
                cx.tell_lists(player, &Message::HistoryChanged(change));
            }
        }
    }

    fn alarm(&self, now: Now) -> Option<Instant> {
        self.presence_updates.due(now.instant)
    }

    fn needs_thought(&self, now: Now) -> bool {
        let is_overdue = self.duel.due().is_some_and(|due| due <= now.game);
        self.duel.bot_to_move().is_some() && (self.may_think || is_overdue)
    }

    fn thinking(&mut self, cx: &mut Context) -> Option<Thinking> {
        let (view, level, seed) = self.duel.bots_turn(&self.situation(cx))?;
        Some(Thinking::Guess(Box::new(view), level, seed))
    }

    fn is_hidden_while_thinking(&self) -> bool {
        false
    }
}

fn command(request: &Request, now: Now) -> Result<Command, Error> {
    Ok(match request {
        Request::Guess(guess) => Command::Guess { code: guess.code.clone(), turn: guess.turn },
        Request::Secret(secret) => Command::Secret(secret.code.clone()),
        Request::AddBot(bot) => Command::AddBot(bot.level.unwrap_or_default()),
        Request::Claim => Command::Claim,
        Request::Resign => Command::Resign,
        Request::Hint => Command::Hint,
        Request::Rematch(rematch) => Command::Rematch(Offer {
            choices: rematch.terms.choices(),
            seen: rematch.seq,
            created: now.unix_ms / 1000,
        }),
        Request::DeclineRematch => Command::DeclineRematch,
        Request::React(react) => Command::React(react.reaction),
        Request::WithdrawRematch => Command::WithdrawRematch,
        Request::Rename(rename) => Command::Rename(rename.name.as_str().into()),
        _ => return Err(Error::new(ErrorCode::NotAllowed, "a duel takes no such request")),
    })
}

fn alarm_for(&Reminder { guesses, at, ref notice, .. }: &Reminder) -> Alarm {
    Alarm { room: notice.room, guesses, at }
}

fn connected_bit(seat: Seat) -> u64 {
    1 << seat as u8
}

fn in_sight_bit(seat: Seat) -> u64 {
    4 << seat as u8
}
