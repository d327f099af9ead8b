//! A duel or a solo puzzle: what follows from the server's view of it, and how that is said.

use std::ops::Deref;
use std::time::{Duration, Instant};

use super::{AnyRoom, Outbox, deadline};
use crate::protocol::{
    Create, Error, ErrorCode, Guess, Hint, Kind, Level, MakeGuess, Message, Moved, Opponent, Phase,
    Queue, Reacted, Reason, RecordQuery, Rematch, Request, Review, RoomId, Score, Seat, SeatView,
    SetSecret, Terms, View,
};
use crate::terminal::games::before_a_guess;
use crate::terminal::saved::{Fairness, Notes};
use crate::terminal::words::{
    Format, Lesson, Report, countdown, joined, outcome, printable, wire_name,
};
use crate::terminal::{Base, Words};

const DAY: Duration = Duration::from_hours(24);

/// The server's view, which it dereferences to, and what the client knows besides.
#[derive(Clone)]
pub struct Duel {
    pub view: View,
    pub notes: Notes,
    pub outbox: Outbox,
    /// How often the hint in `notes` has been asked for again.
    hint_stage: u32,
    /// Against this opponent, once the game is over and if any has counted.
    all_time: Option<Score>,
    clock_ends: Option<Instant>,
    grace_ends: Option<Instant>,
    expires: Option<Instant>,
}

/// The game waits for an opponent who has no connection.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Absence {
    /// Nothing can be done about it.
    Awaited,
    /// They have this long to come back.
    Excused(Duration),
    /// Their seat may be handed to a bot, and [perhaps](Duel::may_claim) the win claimed.
    Gone,
}

impl Deref for Duel {
    type Target = View;

    fn deref(&self) -> &View {
        &self.view
    }
}

impl Duel {
    pub fn new(view: View, now: Instant) -> Self {
        let theirs = view.you.and_then(|you| view.seats[you.other()].as_ref());
        Self {
            notes: Notes::default(),
            outbox: Outbox::default(),
            hint_stage: 0,
            all_time: None,
            clock_ends: deadline(now, view.remaining_ms),
            grace_ends: deadline(now, theirs.and_then(|seat| seat.grace_ms)),
            expires: deadline(now, view.expires_ms),
            view,
        }
    }

    /// Takes the place of an earlier view of the same room. Returns whether it shows what a player
    /// who has looked away would want to be called back for.
    pub fn succeed(&mut self, before: Self) -> bool {
        let has_joined = before.theirs().is_none();
        let was_my_guess =
            before.next.is_none() && before.guesses.last().map(|it| it.seat) == self.you;
        let has_ended = self.is_over() && !before.is_over() && !was_my_guess;
        let is_accepted = before.has_offered_rematch() && self.rematch_room.is_some();
        let is_news = has_joined || has_ended || is_accepted || self.calls() && !before.calls();
        (self.notes, self.outbox, self.all_time) = (before.notes, before.outbox, before.all_time);
        self.hint_stage = before.hint_stage;
        is_news && self.rival().is_some() && self.outbox.is_empty()
    }

    /// Plays a code as it was typed: the secret if none is set, and otherwise a guess.
    pub fn play(&mut self, typed: &str) -> Result<(), Error> {
        self.you.ok_or(Error::new(ErrorCode::NotSeated, "you are only watching"))?;
        let (code, made) = (self.rules.parse(typed)?.to_string(), self.made());
        if self.needs_my_secret() {
            self.outbox.add_request(Request::Secret(SetSecret { code: Some(code) }));
        } else if self.is_my_turn() {
            self.outbox.add_move(code, made);
        } else {
            return Err(Error::new(ErrorCode::NotYourTurn, "it is not your turn"));
        }
        Ok(())
    }

    /// Asking again tells more of the same hint, and costs no second one.
    pub fn ask_for_hint(&mut self) {
        match self.notes.hint {
            Some(_) => self.hint_stage += 1,
            None => self.outbox.add_request(Request::Hint),
        }
    }

    /// The request for a new room with this one's settings.
    pub fn new_invitation(&self) -> Request {
        Request::Create(Create {
            opponent: Opponent::Friend,
            rules: Some(self.rules.into()),
            equal_turns: Some(self.equal_turns),
            turn_seconds: self.turn_seconds,
            together: Some(self.together),
            head_start: self.you.map(|_| self.head_start),
            ..Create::default()
        })
    }

    /// The request for a rematch, which agrees to no proposal that has not been shown.
    pub fn rematch_request(&self) -> Request {
        Request::Rematch(Rematch { seq: Some(self.seq), ..Rematch::default() })
    }

    /// Whether the reader may offer another game of the same opponent.
    pub fn may_offer(&self) -> bool {
        let is_open = self.is_over() && self.rematch_room.is_none() && !self.challenge;
        is_open && self.theirs().is_some() && !self.has_offered_rematch()
    }

    /// What a proposal starts from: the one on offer, or else this game's settings.
    pub fn next_terms(&self) -> Terms {
        self.proposal.map_or(self.own_terms(), |proposal| proposal.terms)
    }

    fn own_terms(&self) -> Terms {
        let View { rules, turn_seconds, together, head_start, .. } = self.view;
        Terms { rules, turn_seconds, together, head_start }
    }

    pub fn mine(&self) -> Option<&SeatView> {
        self.seats[self.you?].as_ref()
    }

    pub fn theirs(&self) -> Option<&SeatView> {
        self.seats[self.you?.other()].as_ref()
    }

    /// The opponent, if a person plays that seat.
    pub fn rival(&self) -> Option<&SeatView> {
        self.theirs().filter(|seat| self.kind != Kind::Solo && seat.bot.is_none())
    }

    /// The seats that guess, the reader's first.
    pub fn sides(&self) -> Vec<Seat> {
        let near = self.you.unwrap_or(Seat::Host);
        if self.kind == Kind::Solo { vec![near] } else { vec![near, near.other()] }
    }

    pub fn guesses_of(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Guess> {
        self.guesses.iter().filter(move |guess| guess.seat == seat)
    }

    pub fn is_my_turn(&self) -> bool {
        self.you.is_some() && self.next == self.you
    }

    /// Whether `seat` has made a guess that is hidden from the reader.
    pub fn has_moved(&self, seat: Seat) -> bool {
        self.seats[seat].as_ref().is_some_and(|it| it.moved)
    }

    /// Whether `seat` may guess now, as both may at the start of a round that is played together.
    pub fn may_guess(&self, seat: Seat) -> bool {
        let is_open = self.together && self.next == Some(self.first) && self.free_guess().is_none();
        self.next == Some(seat) || is_open && !self.has_moved(seat)
    }

    /// If the next guess is a free one: its number, and how many there are.
    fn free_guess(&self) -> Option<(usize, usize)> {
        let (number, count) = (self.guesses.len() + 1, self.head_start[self.next?] as usize);
        (number <= count).then_some((number, count))
    }

    pub fn can_react(&self) -> bool {
        self.theirs().is_some_and(|it| self.kind != Kind::Solo && (it.bot.is_none() || it.stand_in))
    }

    pub fn needs_my_secret(&self) -> bool {
        !self.is_over() && self.mine().is_some_and(|seat| !seat.ready)
    }

    /// A guess may be typed ahead of its turn.
    pub fn takes_codes(&self) -> bool {
        let has_opponent = matches!(self.phase, Phase::Secrets | Phase::Playing);
        self.needs_my_secret() || self.you.is_some() && has_opponent
    }

    pub fn allows_hints(&self) -> bool {
        self.theirs().is_some_and(|it| self.kind == Kind::Solo || it.bot.is_some() && !it.stand_in)
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.phase, Phase::Waiting | Phase::Secrets)
    }

    pub fn is_invitation(&self) -> bool {
        (self.kind, self.phase) == (Kind::Friend, Phase::Waiting)
    }

    /// It was an invitation, and nobody came in time.
    pub fn has_expired(&self) -> bool {
        let is_abandoned = self.result.is_some_and(|it| it.reason == Reason::Abandoned);
        is_abandoned && self.kind == Kind::Friend && self.seats.contains(&None)
    }

    /// The reader is challenged, and accepts by choosing a secret.
    pub fn is_challenged(&self) -> bool {
        self.challenge && self.needs_my_secret() && self.you == Some(Seat::Guest)
    }

    /// A matched stranger never set a secret, and lost the seat.
    pub fn is_deserted(&self) -> bool {
        self.you.is_some() && (self.kind, self.phase) == (Kind::Stranger, Phase::Waiting)
    }

    /// A person waits for the reader's guess, secret or answer.
    pub fn calls(&self) -> bool {
        self.rival().is_some()
            && (self.is_my_turn() || self.needs_my_secret() || self.is_offered_rematch())
    }

    pub fn is_offered_rematch(&self) -> bool {
        self.rematch_room.is_none() && self.theirs().is_some_and(|seat| seat.rematch)
    }

    pub fn is_declined(&self) -> bool {
        self.theirs().is_some_and(|seat| seat.declined)
    }

    pub fn has_offered_rematch(&self) -> bool {
        self.rematch_room.is_none() && self.mine().is_some_and(|seat| seat.rematch)
    }

    /// The game is over, and the person who was the opponent has left it.
    pub fn is_left_alone(&self) -> bool {
        self.is_over() && self.rematch_room.is_none() && self.rival().is_some_and(|it| !it.online)
    }

    pub fn can_challenge(&self) -> bool {
        self.has_ended_with_friend() && !self.challenge && self.rematch_room.is_none()
    }

    fn has_ended_with_friend(&self) -> bool {
        let is_person = |it: &SeatView| !it.erased && (it.bot.is_none() || it.stand_in);
        self.is_over() && self.kind == Kind::Friend && self.theirs().is_some_and(is_person)
    }

    /// Between friends, being away never loses a game. Before play, a claim only closes the room.
    pub fn may_claim(&self) -> bool {
        self.kind != Kind::Friend || !self.has_begun()
    }

    pub fn clock(&self, now: Instant) -> Option<Duration> {
        Some(self.clock_ends?.saturating_duration_since(now))
    }

    pub fn absence(&self, now: Instant) -> Option<Absence> {
        let Some(grace_ends) = self.grace_ends.filter(|_| !self.is_over()) else {
            let rival = self.rival().filter(|rival| !rival.online && !self.is_over())?;
            let is_theirs = self.next.map_or(!rival.ready, |_| !self.is_my_turn());
            return is_theirs.then_some(Absence::Awaited);
        };
        let left = grace_ends.saturating_duration_since(now);
        Some(if left.is_zero() { Absence::Gone } else { Absence::Excused(left) })
    }

    /// Whether a friend is away, and is waited for.
    pub fn can_remind(&self, now: Instant) -> bool {
        let has_offer_open = self.is_left_alone() && self.has_offered_rematch();
        self.kind == Kind::Friend && (self.absence(now).is_some() || has_offer_open)
    }

    pub fn lesson(&self) -> Lesson {
        let duel = if self.together {
            Format::Together
        } else {
            Format::Duel { equal_turns: self.equal_turns }
        };
        Lesson {
            rules: self.rules,
            format: if self.kind == Kind::Solo { Format::Solo } else { duel },
        }
    }

    /// With the seat's number, where the name alone would not tell the two apart.
    pub fn name(&self, words: Words, seat: Seat) -> String {
        let [name, other] = [seat, seat.other()].map(|seat| self.plain_name(words, seat));
        let is_same = |it: &String| it.to_lowercase() == name.to_lowercase();
        let is_shared = [other, words.say("player.you")].iter().any(is_same);
        let number = if seat == Seat::Host { 1 } else { 2 };
        if is_shared { format!("{name} ({number})") } else { name }
    }

    fn plain_name(&self, words: Words, seat: Seat) -> String {
        let Some(it) = &self.seats[seat] else { return words.say("player.opponent") };
        let name = if it.erased { words.say("player.erased") } else { printable(&it.name) };
        match it.bot {
            _ if (self.kind, seat) == (Kind::Solo, Seat::Guest) => words.say("player.puzzle"),
            _ if it.stand_in => words.fill("player.stand_in", &[("name", &name)]),
            Some(level) => words.bot(level),
            None if it.program => words.fill("player.program", &[("name", &name)]),
            None => name,
        }
    }

    /// The name, or "You".
    pub fn side(&self, words: Words, seat: Seat) -> String {
        if self.you == Some(seat) { words.say("player.you") } else { self.name(words, seat) }
    }

    /// The text of `key`, whose `{name}` is that of `seat`.
    pub fn about(&self, words: Words, key: &str, seat: Seat) -> String {
        words.fill(key, &[("name", &self.name(words, seat))])
    }

    /// Who plays whom, once there are two.
    pub fn versus(&self, words: Words) -> Option<String> {
        let [name, other] = Seat::BOTH.map(|seat| self.name(words, seat));
        let is_duel = self.kind != Kind::Solo && !self.seats.contains(&None);
        is_duel.then(|| words.fill("invite.versus", &[("name", &name), ("other", &other)]))
    }

    /// Whom the game is waiting for.
    pub fn status(&self, words: Words) -> String {
        let free =
            |(turn, count)| words.fill("terms.free_guess", &[("turn", &turn), ("total", &count)]);
        let moved = Seat::BOTH.into_iter().find(|&seat| self.has_moved(seat));
        let moved = moved.map(|seat| self.about(words, "terms.moved", seat));
        joined([Some(self.awaited(words)), self.free_guess().map(free), moved])
    }

    fn awaited(&self, words: Words) -> String {
        match self.next {
            _ if self.is_challenged() => self.about(words, "challenge.secret", Seat::Host),
            _ if self.needs_my_secret() => words.say("secret.title"),
            Some(_) if self.is_my_turn() && self.last_chance() => words.say("turn.last_chance"),
            Some(_) if self.is_my_turn() => words.say("turn.yours"),
            Some(seat) if self.may_guess(seat.other()) => words.say("terms.both_guessing"),
            Some(seat) if self.last_chance() => self.about(words, "turn.their_last_chance", seat),
            Some(seat) => self.about(words, "turn.theirs", seat),
            None if self.phase == Phase::Secrets => {
                let host_is_ready = self.seats[Seat::Host].as_ref().is_some_and(|it| it.ready);
                let awaited = if host_is_ready { Seat::Guest } else { Seat::Host };
                self.about(words, "secret.waiting", awaited)
            }
            None if self.phase == Phase::Waiting => words.say("phase.waiting"),
            None => words.say("phase.finished"),
        }
    }

    /// How long an invitation still lasts.
    pub fn expiry(&self, words: Words, now: Instant) -> Option<String> {
        let left = self.expires?.saturating_duration_since(now);
        Some(match left.div_duration_f64(DAY) {
            days @ 1.0.. => words.fill("expiry.days", &[("count", &days.round())]),
            _ => words.fill("expiry.time", &[("time", &countdown(left))]),
        })
    }

    /// What happens while the opponent is away.
    pub fn tell_absence(&self, words: Words, absence: Absence) -> String {
        let name = self.name(words, self.you.map_or(Seat::Guest, Seat::other));
        let waits = if self.clock_ends.is_some() { "away.clock" } else { "away.slow" };
        let waits = words.fill(waits, &[("name", &name)]);
        match absence {
            Absence::Excused(left) => {
                let values = [("name", &name as _), ("time", &countdown(left) as _)];
                match self.may_claim() {
                    true => words.fill("away.waiting", &values),
                    false => format!("{waits} {}", words.fill("away.bot_in", &values)),
                }
            }
            Absence::Gone if self.may_claim() => words.fill("away.over", &[("name", &name)]),
            Absence::Gone | Absence::Awaited => waits,
        }
    }

    /// What a bot did in the reader's seat, since their own last guess.
    pub fn stand_in(&self, words: Words) -> Option<String> {
        let count = self.guesses_of(self.you?).rev().take_while(|guess| guess.stand_in).count();
        let key = match (self.mine()?.secret_by_bot && count == self.made() as usize, count) {
            (false, 0) => return None,
            (true, 0) => "kept.secret",
            (false, _) => "kept.guesses",
            (true, _) => "kept.both",
        };
        Some(words.fill(key, &[("count", &count)]))
    }

    pub fn hint(&self, words: Words) -> Option<String> {
        let (guess, clues) = (self.hinted_guess(words)?, self.clues(self.you?));
        before_a_guess(words, self.rules, &clues, self.hint_stage + 1).or(Some(guess))
    }

    /// The hint's last stage alone.
    pub fn hinted_guess(&self, words: Words) -> Option<String> {
        let (_, Hint { remaining, exact, guess, .. }) = self.notes.hint.as_ref()?;
        let count = words.count(*remaining, *exact);
        Some(words.fill("hint.answer", &[("count", &count), ("guess", guess)]))
    }

    /// Who won, and why.
    pub fn outcome(&self, words: Words) -> [String; 2] {
        let result = match self.result {
            None => return [words.say("phase.finished"), String::new()],
            _ if self.challenge => {
                return ["games.unaccepted", "challenge.unaccepted"].map(|key| words.say(key));
            }
            _ if self.has_expired() => {
                return ["expiry.title", "expiry.over"].map(|it| words.say(it));
            }
            Some(result) => result,
        };
        let outcome = outcome(self.kind, self.you, result);
        let winner = result.winner.unwrap_or(Seat::Host);
        let loser = if self.kind == Kind::Solo { Seat::Host } else { winner.other() };
        let (reason, named) = match result.reason {
            _ if self.seats.contains(&None) => ("closed".into(), loser),
            Reason::Solved if outcome == "result.lost" => ("solved_by".into(), winner),
            Reason::Timeout if result.winner.is_none() => ("both_late".into(), loser),
            Reason::Abandoned if result.winner.is_some() => ("left".into(), loser),
            reason => (wire_name(reason), loser),
        };
        let (name, turn) = (self.side(words, named), self.guesses_of(winner).count());
        let why = words.fill(&format!("reason.{reason}"), &[("name", &name), ("turn", &turn)]);
        [self.about(words, outcome, winner), why]
    }

    /// "Your secret", or whose it is.
    pub fn secret_title(&self, words: Words, seat: Seat) -> String {
        self.about(words, if self.you == Some(seat) { "secret.yours" } else { "secret.of" }, seat)
    }

    pub fn secret(&self, words: Words, seat: Seat) -> Option<String> {
        let owner = self.seats[seat].as_ref()?;
        let text = words.label(&self.secret_title(words, seat), owner.secret?);
        Some(joined([Some(text), owner.secret_by_bot.then(|| words.say("review.skill.stand_in"))]))
    }

    /// What was checked of the secrets, if there were any.
    pub fn fairness(&self, words: Words) -> Option<String> {
        let has_secrets = self.seats.iter().flatten().any(|seat| seat.secret.is_some());
        Some(match self.notes.judge(self.verifies()) {
            Fairness::Broken => words.say("commitment.failed"),
            _ if !has_secrets => return None,
            Fairness::Consistent if self.guesses.is_empty() => return None,
            Fairness::Consistent => words.say("fairness.unseen"),
            Fairness::Witnessed { after_turns: 0 } => words.say("commitment.verified"),
            Fairness::Witnessed { after_turns } => {
                words.fill("fairness.late", &[("turn", &after_turns)])
            }
        })
    }

    /// Whether a finished game's secrets match their commitments and every clue.
    fn verifies(&self) -> bool {
        // An invitation that ran out shows its secret to nobody else, and no clue came of it.
        self.has_expired()
            || Seat::BOTH.into_iter().all(|seat| {
                let (shown, clues) = (self.seats[seat].as_ref(), self.clues(seat.other()));
                let promised = self.notes.commitments[seat].as_ref();
                let Some(promised) = promised.or_else(|| shown?.commitment.as_ref()) else {
                    return clues.is_empty();
                };
                let secret = shown.and_then(|seat| seat.secret_behind(promised));
                secret.is_some_and(|secret| clues.iter().all(|clue| clue.allows(secret)))
            })
    }

    pub fn series(&self, words: Words) -> Option<String> {
        let [near, far] = self.sides()[..] else { return None };
        let ([ours, theirs], draws) =
            ([near, far].map(|it| self.series.wins[it]), self.series.draws);
        let score = joined([
            Some(format!("{} {ours} – {theirs} {}", self.side(words, near), self.side(words, far))),
            (draws > 0).then(|| words.fill("series.draws", &[("count", &draws)])),
        ]);
        let counts = !self.seats.contains(&None) && !self.challenge;
        counts.then(|| words.label(&words.say("series.title"), score))
    }

    pub fn all_time(&self, words: Words) -> Option<String> {
        let against = self.about(words, "record.against", self.you?.other());
        Some(words.label(&against, words.wins(self.all_time?)))
    }

    /// Who is waiting for whom to agree to a rematch.
    pub fn rematch(&self, words: Words) -> Option<String> {
        let key = match (self.mine()?, self.theirs()?) {
            _ if self.rematch_room.is_some() => return None,
            (_, theirs) if theirs.declined => "offer.declined",
            (mine, _) if mine.declined => "offer.declined.own",
            (_, theirs) if let Some(proposal) = self.proposal.filter(|_| theirs.rematch) => {
                let (name, terms) =
                    (self.name(words, proposal.seat), self.tell_terms(words, proposal.terms));
                return Some(words.fill("offer.proposed", &[("name", &name), ("terms", &terms)]));
            }
            (mine, _) if mine.rematch && self.is_left_alone() && self.kind == Kind::Friend => {
                "offer.stands"
            }
            (_, theirs) if self.is_left_alone() && !theirs.rematch => "offer.gone",
            (mine, _) if mine.rematch => "rematch.asked",
            (_, theirs) if theirs.rematch && theirs.bot.is_none() => "rematch.offered",
            _ => return None,
        };
        Some(self.about(words, key, self.you?.other()))
    }

    /// What `seat` has said since its last guess.
    pub fn reaction(&self, words: Words, seat: Seat, is_muted: bool) -> Option<String> {
        let said = self.seats[seat].as_ref()?.reaction?;
        (!is_muted || self.you == Some(seat)).then(|| words.reaction(said))
    }

    /// A setting that is off is named only if this game has it on.
    pub fn tell_terms(&self, words: Words, terms: Terms) -> String {
        let Terms { rules, turn_seconds, together, head_start } = terms;
        let turns = if together { "terms.together" } else { "terms.in_turns" };
        let lead = words.lead(head_start, |seat| self.side(words, seat));
        let lead = lead.or_else(|| (head_start != self.head_start).then(|| words.say("choice.no")));
        joined([
            Some(words.rules(rules)),
            turn_seconds.or(self.turn_seconds).map(|_| words.clock(turn_seconds)),
            (!self.equal_turns).then(|| words.say("rules.sudden")),
            (together || self.together).then(|| words.say(turns)),
            lead.map(|lead| words.head_start(lead)),
        ])
    }
}

impl AnyRoom for Duel {
    fn id(&self) -> RoomId {
        self.room
    }

    fn is_own(&self) -> bool {
        self.you.is_some()
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Finished
    }

    fn own_name(&self) -> Option<&str> {
        Some(&self.mine()?.name)
    }

    fn next_room(&self) -> Option<RoomId> {
        self.rematch_room
    }

    fn made(&self) -> u32 {
        self.you.map_or(0, |you| self.guesses_of(you).count() as u32)
    }

    fn outbox(&self) -> &Outbox {
        &self.outbox
    }

    fn local(&mut self) -> (&mut Outbox, &mut Notes) {
        (&mut self.outbox, &mut self.notes)
    }

    fn receive(&mut self, message: Message, now: Instant) -> bool {
        match message {
            Message::Guessed(guessed) if guessed.room == self.room && guessed.seq > self.seq => {
                self.view.guesses.push(guessed.guess);
                (self.view.seq, self.view.next) = (guessed.seq, guessed.next);
                self.clock_ends = deadline(now, guessed.remaining_ms);
                if self.you == Some(guessed.guess.seat) {
                    self.outbox.cancel(&Request::Hint);
                }
                // A guess that was hidden is no news, and is older than its seat's reaction.
                if let Some(seat) = &mut self.view.seats[guessed.guess.seat]
                    && !std::mem::take(&mut seat.moved)
                {
                    seat.reaction = None;
                    return self.you != Some(guessed.guess.seat) && self.calls();
                }
            }
            Message::Moved(Moved { room, seq, seat }) if room == self.room && seq > self.seq => {
                (self.view.seq, self.view.next) = (seq, Some(seat.other()));
                self.view.seats[seat]
                    .iter_mut()
                    .for_each(|it| (it.moved, it.reaction) = (true, None));
            }
            Message::Reacted(Reacted { room, seq, seat, reaction })
                if room == self.room && seq > self.seq =>
            {
                self.view.seq = seq;
                self.view.seats[seat].iter_mut().for_each(|it| it.reaction = Some(reaction));
                if self.you == Some(seat) {
                    self.outbox.finish_request(|it| matches!(it, Request::React(_)));
                }
            }
            // A slow hint may come after the guess that it was for.
            Message::Hint(hint)
                if hint.room.is_none_or(|room| room == self.room)
                    && hint.turn.is_none_or(|turn| turn > self.made())
                    && self.outbox.holds(&Request::Hint) =>
            {
                self.outbox.cancel(&Request::Hint);
                (self.notes.hint, self.hint_stage) = (Some((self.made(), hint)), 0);
            }
            Message::Record(record) if record.room == Some(self.room) => {
                self.outbox.take_record_query();
                self.all_time = record.opponents.first().map(|it| it.score);
            }
            _ => {}
        }
        false
    }

    fn refresh(&mut self) {
        // The view itself says whether a guess counted, or a stand-in or the end came first.
        let turn = self.outbox.from as usize;
        let played = self.you.and_then(|you| self.guesses_of(you).nth(turn)).copied();
        if played.is_some() || self.is_over() {
            let own = played.filter(|it| !it.stand_in).map(|it| it.code.to_string());
            let moves = self.outbox.take_moves();
            self.outbox.uncounted.extend(moves.into_iter().filter(|it| Some(it) != own.as_ref()));
        }
        if self.mine().is_some_and(|seat| seat.secret_by_bot)
            && let Some(Request::Secret(secret)) =
                self.outbox.finish_request(|it| matches!(it, Request::Secret(_)))
        {
            self.outbox.uncounted.extend(secret.code);
        }

        let (made, is_over) = (self.made(), self.is_over());
        self.notes.hint.take_if(|(before, _)| is_over || *before != made);
        if self.phase == Phase::Playing {
            let shown = self.seats.each_ref().map(|seat| seat.as_ref()?.commitment.clone());
            let answered =
                self.guesses.iter().filter(|it| self.you.is_none_or(|you| you == it.seat));
            let unseen_turns = answered.map(|guess| guess.turn).max().unwrap_or(0);
            self.notes.witness(shown, unseen_turns);
        }
        self.notes.warned |= is_over && !self.verifies();
    }

    fn play_request(&mut self, from: u32, moves: Vec<String>) -> Request {
        Request::Guess(MakeGuess { code: moves[0].clone(), turn: Some(from + 1) })
    }

    fn shows_effect(&self, request: &Request) -> bool {
        match request {
            Request::Rematch(_) => self.mine().is_some_and(|seat| seat.rematch),
            Request::WithdrawRematch => !self.has_offered_rematch(),
            Request::DeclineRematch => !self.is_offered_rematch(),
            Request::Record(_) | Request::React(_) => false,
            _ if self.is_over() => true,
            Request::Rename(rename) => self.own_name() == Some(&rename.name) || self.has_begun(),
            Request::Secret(_) => !self.needs_my_secret(),
            Request::AddBot(_) => self.theirs().is_some_and(|seat| seat.bot.is_some()),
            _ => false,
        }
    }

    fn record_query(&self) -> Option<RecordQuery> {
        let query = RecordQuery { room: Some(self.room.to_string()), ..RecordQuery::default() };
        self.has_ended_with_friend().then_some(query)
    }

    fn queue_request(&self, level: Level) -> Option<Request> {
        let queue =
            Queue { rules: Some(self.rules.into()), level: Some(level), ..Queue::default() };
        (self.is_deserted() || self.is_over()).then_some(Request::Queue(queue))
    }

    fn review_path(&self) -> Option<String> {
        self.is_over().then(|| format!("api/games/{}/review", self.room))
    }

    fn terms(&self, words: Words) -> String {
        self.tell_terms(words, self.own_terms())
    }

    fn reports(&self, words: Words, review: &Review) -> Vec<Report> {
        let report = |seat: Seat| {
            let guesses = review.guesses.iter().filter(|it| it.guess.seat == seat);
            let hints = self.seats[seat].as_ref().map_or(0, |it| it.hints);
            Report::of(words, self.side(words, seat), hints, &Vec::from_iter(guesses))
        };
        self.sides().into_iter().filter_map(report).collect()
    }

    /// It is the reader's result, or for a watcher the winner's.
    fn share(&self, words: Words, base: Option<&Base>) -> Vec<String> {
        let winner = self.result.and_then(|it| it.winner).filter(|_| self.kind != Kind::Solo);
        let seat = self.you.or(winner).unwrap_or(Seat::Host);
        let key = match self.result.map(|result| outcome(self.kind, Some(seat), result)) {
            Some("result.won") => "shared.won",
            Some("result.lost") => "shared.lost",
            Some("result.draw") => "shared.draw",
            Some("result.puzzle_solved") => "shared.solved",
            Some("result.puzzle_unsolved") => "shared.unsolved",
            _ => "shared.no_winner",
        };
        let [name, other] = [seat, seat.other()].map(|seat| self.name(words, seat));
        let counted =
            |key, count: usize| (count > 0).then(|| words.fill(key, &[("count", &count)]));
        let headline = joined([
            Some(words.fill(key, &[("name", &name), ("other", &other)])),
            counted("shared.guesses", self.guesses_of(seat).count()),
            words
                .lead(self.head_start, |seat| self.name(words, seat))
                .map(|lead| words.head_start(lead)),
            counted("hint.used", self.seats[seat].as_ref().map_or(0, |it| it.hints as usize)),
            counted("shared.by_bot", self.guesses_of(seat).filter(|it| it.stand_in).count()),
        ]);
        let title = format!("bullpen · {} · {}", words.say("app.game"), words.preset(self.rules));
        let rows = self.guesses_of(seat).map(|guess| match guess {
            Guess { stand_in: true, .. } => words.pegs(guess.clue()) + " 🤖",
            Guess { hinted: true, .. } => words.pegs(guess.clue()) + " 💡",
            _ => words.pegs(guess.clue()),
        });
        [title, headline].into_iter().chain(rows).chain(base.map(|it| it.link(self.room))).collect()
    }

    fn call(&self) -> Option<&'static str> {
        self.is_my_turn().then_some("turn.yours")
    }

    fn risk_of_leaving(&self) -> Option<&'static str> {
        let is_claimable = self.kind == Kind::Stranger && self.rival().is_some();
        is_claimable.then_some("leaving.claim").or(self.turn_seconds.map(|_| "leaving.clock"))
    }
}
