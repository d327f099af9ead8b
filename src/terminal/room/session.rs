//! One player on one server: into a room, on to the next, and back after a lost connection.

use std::time::{Duration, Instant};

use tokio::time::sleep_until;

use super::outbox::Outgoing;
use super::{AnyRoom, Chance, CloserLook, Duel, Preview, Race, Room, deadline, entry};
use crate::protocol::{
    DailyResults, Error, ErrorCode, Level, Message, Request, Review, RoomId, SetSecret, Welcome,
};
use crate::rules::Rules;
use crate::terminal::net::{Client, Fetch, Heard, if_any};
use crate::terminal::saved::{Edit, Notes, Profile, SavedGame, Unsent};
use crate::terminal::words::countdown;
use crate::terminal::{Base, Mode, Options, Saved, Target, Trouble, Words};

/// A shorter wait for a rate limit is not worth a word.
const NOTICEABLE_WAIT: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Connection {
    Connecting,
    /// The way into a room has been asked for, and not yet answered.
    Entering,
    Up,
    Lost,
}

/// The wait for strangers.
pub struct Queue {
    /// Of the duel that is sought; none for a race.
    pub rules: Option<Rules>,
    bots_come: Option<Instant>,
}

impl Queue {
    /// What is being looked for, and when bots step in.
    pub fn in_words(&self, words: Words, now: Instant) -> (String, Option<String>) {
        let [searching, bots] = match self.rules {
            Some(_) => ["queue.searching", "queue.bot_in"],
            None => ["race.searching", "race.bots_in"],
        };
        let time = self.bots_come.map(|when| countdown(when.saturating_duration_since(now)));
        (words.say(searching), time.map(|time| words.fill(bots, &[("time", &time)])))
    }
}

/// Something to tell the player once.
pub enum Notice {
    Refused(Error),
    /// A rate limit holds the next request back for so long.
    Delayed(Duration),
    /// A duel's code that came too late.
    Unplayed(String),
    /// So many of a race's moves.
    Uncounted(usize),
}

pub struct Session {
    pub client: Client,
    pub connection: Connection,
    /// At most one of these three is there.
    pub room: Option<Room>,
    pub preview: Option<Preview>,
    pub queue: Option<Queue>,
    /// What invite links start with; none offline.
    pub invite_base: Option<Base>,
    pub review: Fetch<Review>,
    /// At one guess of the review.
    pub closer_look: Option<CloserLook>,
    /// How everyone did, once the player's daily puzzle is over.
    pub day: Fetch<DailyResults>,
    /// For whoever shows them to take.
    pub notices: Vec<Notice>,
    /// Others have done something that the player was waiting for.
    pub rings: bool,
    /// Other people's reactions are not shown.
    pub is_muted: bool,
    /// What to ask for on each new connection.
    entry: Option<Request>,
    /// The link that is being looked at, until the player goes in.
    link: Option<Target>,
    /// The same afterwards, while they are in the room that it led to.
    came_by: Option<Target>,
    /// The player asked to watch, even where they have a seat.
    only_watches: bool,
    /// The player came between a party's rounds, and asked for a lane in the next.
    joins_next_round: bool,
    random_secret: bool,
    has_asked_for_record: bool,
    saved: Saved,
    /// The room as it was last saved.
    game: Option<SavedGame>,
    /// What the saved file holds of this outbox. No other unsent moves there are ever replaced.
    unsent: Vec<Unsent>,
}

impl Session {
    pub fn open(options: &Options, player: Profile, mode: &Mode) -> Self {
        let link = if let Mode::Room(target) = mode { Some(target.clone()) } else { None };
        Self {
            client: Client::open(options, player),
            connection: Connection::Connecting,
            room: None,
            preview: None,
            queue: None,
            invite_base: None,
            came_by: None,
            review: Fetch::Unasked,
            closer_look: None,
            day: Fetch::Unasked,
            notices: Vec::new(),
            rings: false,
            is_muted: options.saved.is_muted(),
            entry: entry::request(mode, options),
            only_watches: link.as_ref().is_some_and(|it| it.watch && !it.review),
            link,
            joins_next_round: false,
            random_secret: options.random_secret,
            has_asked_for_record: false,
            saved: options.saved.clone(),
            game: None,
            unsent: Vec::new(),
        }
    }

    /// Goes straight to the room of these moves, which sends them.
    pub fn for_unsent(options: &Options, unsent: &Unsent) -> Self {
        let session = Self::open(options, unsent.player.clone(), &Mode::Room(unsent.room.into()));
        Self { link: None, random_secret: false, ..session }
    }

    pub fn duel(&self) -> Option<&Duel> {
        if let Some(Room::Duel(duel)) = &self.room { Some(duel) } else { None }
    }

    pub fn race(&self) -> Option<&Race> {
        if let Some(Room::Race(race)) = &self.room { Some(race) } else { None }
    }

    pub fn invite_link(&self) -> Option<String> {
        Some(self.invite_base.as_ref()?.link(self.room.as_ref()?.code()))
    }

    /// Only a duel's review can be shown to others.
    pub fn review_link(&self) -> Option<String> {
        self.duel().filter(|duel| duel.is_over()).and(self.invite_link()).map(|it| it + "#review")
    }

    /// See [`Base::reach_advice`].
    pub fn reach_advice(&self, words: Words) -> Vec<(String, String)> {
        self.invite_base.iter().flat_map(|base| base.reach_advice(words)).collect()
    }

    /// The player opened a link to a room in which they already wait for a friend.
    pub fn is_own_invitation(&self) -> bool {
        self.came_by.is_some() && self.duel().is_some_and(|it| it.is_own() && it.is_invitation())
    }

    /// Who is playing, once the server knows them.
    pub fn player(&self) -> Option<&Profile> {
        self.client.server().map(|_| &self.client.player)
    }

    /// Whether `room` is the followed one, or may be the one that is about to be.
    pub fn may_be(&self, room: RoomId) -> bool {
        self.room.as_ref().is_none_or(|it| it.id() == room || it.next_room() == Some(room))
            || self.duel().is_some_and(Duel::has_offered_rematch)
    }

    /// Whether anything that was asked for is still unanswered.
    pub fn is_busy(&self) -> bool {
        let is_sending = self.room.as_ref().is_some_and(|room| !room.outbox().is_empty());
        is_sending || self.review.is_under_way() || self.day.is_under_way()
    }

    pub fn is_settled(&self) -> bool {
        self.connection == Connection::Up && !self.is_busy()
    }

    pub fn tell(&self, notice: &Notice, words: Words) -> String {
        match notice {
            Notice::Refused(error) => words.refusal(error, self.duel().map(|duel| duel.rules)),
            Notice::Delayed(wait) => words.fill("outbox.delayed", &[("time", &countdown(*wait))]),
            Notice::Unplayed(code) => words.fill("kept.unplayed", &[("code", code)]),
            Notice::Uncounted(count) => words.fill("outbox.uncounted", &[("count", count)]),
        }
    }

    /// Sends what is due, and waits for the next change. Cancelling loses nothing.
    pub async fn advance(&mut self) -> Result<(), Trouble> {
        self.flush();
        let solvers_turn = self.race().and_then(|race| race.autoplay);
        tokio::select! {
            heard = self.client.next() => self.hear(heard?, Instant::now())?,
            () = if_any(solvers_turn.map(|when| sleep_until(when.into()))) => {
                if let Some(Room::Race(race)) = &mut self.room {
                    race.play_solvers_move(Instant::now());
                }
            }
            () = self.review.advance() => {}
            () = self.day.advance() => {}
        }
        self.flush();
        Ok(())
    }

    /// Asks for anything but a move, after what has been asked already.
    pub fn ask(&mut self, request: Request) {
        let Some(room) = &mut self.room else { return };
        match (&request, room.next_room()) {
            (Request::Rematch(_), Some(next)) => self.enter(self.return_to(next)),
            (Request::Create(_) | Request::CreateRace(_) | Request::Challenge(_), _) => {
                self.only_watches = false;
                self.enter(request);
            }
            (Request::Rematch(_) | Request::WithdrawRematch | Request::DeclineRematch, _)
                if room.shows_effect(&request) => {}
            (Request::Hint, _) => match room {
                Room::Duel(duel) => duel.ask_for_hint(),
                Room::Race(race) => race.ask_for_hint(),
            },
            _ => {
                self.only_watches &= !matches!(request, Request::Join(_));
                room.local().0.add_request(request);
            }
        }
    }

    /// Leaves a finished or deserted room to look for other strangers. Returns whether it may.
    pub fn requeue(&mut self, level: Level) -> bool {
        let Some(request) = self.room.as_ref().and_then(|it| it.queue_request(level)) else {
            return false;
        };
        if let Some(duel) = self.duel() {
            let last_words = [
                duel.is_deserted().then_some(Request::Resign),
                duel.has_offered_rematch().then_some(Request::WithdrawRematch),
                Some(Request::Leave),
            ];
            last_words.into_iter().flatten().for_each(|it| self.client.send(it));
        }
        self.only_watches = false;
        self.enter(request);
        true
    }

    /// Returns whether there is a review to be had, which is then fetched unless it has been.
    pub fn ask_for_review(&mut self) -> bool {
        let path = self.room.as_ref().and_then(|room| room.review_path());
        let Some((path, base)) = path.zip(self.client.server()) else { return false };
        if matches!(self.review, Fetch::Unasked | Fetch::Failed(_)) {
            self.review = Fetch::start(base, path, self.saved.token(&self.client.player));
        }
        true
    }

    /// Opens the review's guess of that index, among the reader's and then the other's.
    pub fn look_closer(&mut self, index: usize, words: Words) -> Option<&CloserLook> {
        let Fetch::Ready(review) = &self.review else { return None };
        Some(self.closer_look.insert(CloserLook::at(self.room.as_ref()?, review, index, words)?))
    }

    pub fn toggle_mute(&mut self) {
        self.is_muted = !self.is_muted;
        self.saved.keep(Edit::Muted(self.is_muted));
    }

    /// Takes what the previewed room offers.
    pub fn accept(&mut self) {
        let Some(preview) = &self.preview else { return };
        let request = match preview.chance() {
            Chance::Seat => entry::join(preview.id()),
            Chance::Try(request) | Chance::Expired(request) => {
                self.client.send(Request::Leave);
                request
            }
            Chance::Barred(_) => return self.watch(),
        };
        self.link = None;
        self.enter(request);
    }

    /// Goes into the previewed room without a seat.
    pub fn watch(&mut self) {
        let Some(link) = self.link.take() else { return };
        self.only_watches = !link.review;
        self.enter(self.return_to(link.room));
        self.came_by = Some(link);
    }

    /// Goes into the previewed party, to take a lane once its next round opens.
    pub fn await_next_round(&mut self) {
        self.watch();
        self.joins_next_round = true;
    }

    /// Whether the player's link is to a room's review.
    pub fn seeks_review(&self) -> bool {
        self.link.as_ref().or(self.came_by.as_ref()).is_some_and(|link| link.review)
    }

    /// To be called before each key or line. With no server to order the moves of two terminals,
    /// this one goes on from those that the other has saved.
    pub fn catch_up(&mut self, now: Instant) {
        if let Some(Room::Race(race)) = &mut self.room {
            race.count_offline_time(now);
        }
        if self.connection != Connection::Up {
            self.take_over_unsent();
        }
    }

    /// Saves the room, and sends what is next in its outbox.
    pub fn flush(&mut self) {
        let (is_up, base) = (self.connection == Connection::Up, self.client.server());
        let Some(room) = &mut self.room else { return };
        if let Some(query) = room.record_query().filter(|_| !self.has_asked_for_record) {
            self.has_asked_for_record = true;
            room.local().0.add_request(Request::Record(query));
        }
        if let (Room::Race(race), Fetch::Unasked, Some(base)) = (&*room, &self.day, base)
            && let Some(date) = race.daily.as_ref().filter(|_| race.is_over())
        {
            self.day = Fetch::start(base, format!("api/daily/{}/{date}", race.game), None);
        }
        let made = room.made();
        match is_up.then(|| room.local().0.next(made)).flatten() {
            Some(Outgoing::Moves(from, moves)) => self.client.send(room.play_request(from, moves)),
            Some(Outgoing::Request(request)) => self.client.send(request),
            None => {}
        }
        self.save();
    }

    /// Saves all, and tells what is still unsent, what goes on meanwhile, and how to come back.
    pub fn leave(&mut self, words: Words) -> Vec<String> {
        self.catch_up(Instant::now());
        self.save();
        let Some(room) = self.room.as_ref().filter(|it| it.is_own() && !it.is_over()) else {
            return Vec::new();
        };
        let is_stranded = self.connection != Connection::Up && !self.unsent.is_empty();
        let warnings = [is_stranded.then_some("outbox.kept"), room.risk_of_leaving()];
        let resume = words.fill("resume", &[("command", &self.client.player.command(room.id()))]);
        warnings.into_iter().flatten().map(|key| words.say(key)).chain([resume]).collect()
    }

    fn enter(&mut self, request: Request) {
        if !self.client.is_lost {
            self.client.send(request.clone());
            self.connection = Connection::Entering;
        }
        self.entry = Some(request);
    }

    /// It takes no new seat, so a host or a watcher stays what they are.
    fn return_to(&self, room: RoomId) -> Request {
        entry::follow(room, !self.only_watches)
    }

    fn hear(&mut self, heard: Heard, now: Instant) -> Result<(), Trouble> {
        match heard {
            Heard::Welcome(welcome) => self.welcomed(&welcome)?,
            Heard::Message(message) => self.receive(message, now)?,
            Heard::Retry => match (self.connection, &mut self.room, self.entry.clone()) {
                (Connection::Entering, _, Some(entry)) => self.enter(entry),
                (_, Some(room), _) => room.local().0.resend(),
                _ => {}
            },
            Heard::Lost => {
                self.connection = Connection::Lost;
                if let Some(Room::Race(race)) = &mut self.room {
                    race.go_offline(now);
                }
            }
        }
        self.settle();
        Ok(())
    }

    fn welcomed(&mut self, welcome: &Welcome) -> Result<(), Trouble> {
        self.invite_base = Base::offered(welcome).or(self.client.player.server.clone());
        let entry = match self.entry.take() {
            Some(entry) => entry,
            None => {
                let latest = self.saved.latest_of(&self.client.player, &welcome.rooms);
                entry::look_at(self.link.insert(latest.ok_or(Trouble::NothingToResume)?.into()))
            }
        };
        self.enter(entry);
        Ok(())
    }

    fn receive(&mut self, message: Message, now: Instant) -> Result<(), Trouble> {
        let mut queue = |rules, wait| {
            self.queue = Some(Queue { rules, bots_come: deadline(now, wait) });
            (self.room, self.connection) = (None, Connection::Up);
        };
        match message {
            Message::Queued(queued) => queue(Some(queued.rules), queued.bot_after_ms),
            Message::RaceQueued(queued) => queue(None, queued.bot_after_ms),
            Message::Room(view) => self.show(Room::Duel(Duel::new(*view, now).into()), now),
            Message::Race(view) => self.show(Room::Race(Race::new(*view, now)?.into()), now),
            Message::Error(error) => self.refused(error)?,
            // A long record is counted over several requests.
            Message::Record(record) if record.incomplete && record.room.is_some() => {
                self.room.iter_mut().for_each(|room| _ = room.local().0.take_record_query());
                self.has_asked_for_record = false;
            }
            message => self.rings |= self.room.as_mut().is_some_and(|it| it.receive(message, now)),
        }
        Ok(())
    }

    /// Takes in a whole view.
    fn show(&mut self, room: Room, now: Instant) {
        let shown = self.room.as_ref().or(self.preview.as_deref()).map(|it| it.id());
        let is_stale = match &self.entry {
            Some(Request::Join(_)) => !room.is_own(),
            Some(Request::Watch(sought)) if sought.room == room.id().as_str() => false,
            _ => shown == Some(room.id()),
        };
        if is_stale {
            return;
        }
        if let Some(room) = self.admit(room) {
            self.follow(room, now);
        }
    }

    /// Returns the room, unless a link has led there and the player is to be asked first.
    fn admit(&mut self, room: Room) -> Option<Room> {
        let Some(link) = &mut self.link else { return Some(room) };
        // The link of any round leads to the latest, unless it is to that round's result.
        let is_round = matches!(&room, Room::Race(race) if !race.is_lone());
        if let Some(next) = room.next_room().filter(|_| is_round && !link.review && !link.result) {
            link.room = next;
            let entry = entry::look_at(link);
            self.enter(entry);
            return None;
        }
        // A link to a review asks for no seat, but may spoil a puzzle that its reader could try.
        let preview = Preview(room);
        if preview.is_own() || link.watch && !(link.review && preview.would_spoil()) {
            self.came_by = self.link.take();
            return Some(preview.0);
        }
        (self.preview, self.connection) = (Some(preview), Connection::Up);
        None
    }

    fn follow(&mut self, mut room: Room, now: Instant) {
        let (id, was_entering) = (room.id(), self.connection == Connection::Entering);
        let before = self.room.take();
        let is_new = before.as_ref().is_none_or(|before| before.id() != id);
        if is_new {
            *room.local().1 = self.saved.notes(&self.client.player, id).unwrap_or_default();
            (self.review, self.closer_look, self.day) = (Fetch::Unasked, None, Fetch::Unasked);
            (self.game, self.unsent, self.has_asked_for_record) = (None, Vec::new(), false);
            self.came_by.take_if(|link| link.room != id);
        }
        // A rematch is followed as it opens. One that opened long ago is not what was looked up.
        let keeps_up = before.as_ref().is_some_and(|it| is_new || it.next_room().is_none());
        let goes_along = match (&mut room, before.filter(|_| !is_new)) {
            (Room::Duel(duel), Some(Room::Duel(before))) => {
                self.rings |= duel.succeed(*before);
                duel.mine().is_none_or(|seat| seat.rematch)
            }
            (Room::Duel(duel), _) => {
                self.rings |= duel.calls() && self.queue.is_some();
                if self.random_secret && duel.needs_my_secret() {
                    duel.outbox.add_request(Request::Secret(SetSecret::default()));
                }
                false
            }
            (Room::Race(race), before) => {
                let before = if let Some(Room::Race(it)) = before { Some(*it) } else { None };
                self.rings |= race.succeed(before, now);
                if race.admits() && std::mem::take(&mut self.joins_next_round) {
                    self.only_watches = false;
                    race.outbox.add_request(entry::join(id));
                }
                true
            }
        };
        let next = room.next_room().filter(|_| keeps_up && goes_along);
        (self.room, self.preview, self.queue) = (Some(room), None, None);
        (self.entry, self.connection) = (Some(self.return_to(next.unwrap_or(id))), Connection::Up);
        if is_new || was_entering {
            self.settle();
            self.room.iter_mut().for_each(|room| room.local().0.resend());
            self.take_over_unsent();
        }
        match next {
            // The server moves on only those who were connected, and of a duel only its players.
            Some(next) if was_entering || self.duel().is_some_and(|it| it.you.is_none()) => {
                self.enter(self.return_to(next));
            }
            Some(_) => self.connection = Connection::Entering,
            None => {}
        }
    }

    fn refused(&mut self, mut error: Error) -> Result<(), Trouble> {
        let shown = self.room.as_ref().or(self.preview.as_deref());
        if error.code == ErrorCode::RoomFull && matches!(shown, Some(Room::Race(_))) {
            error = error.because("race");
        }
        let is_limited = error.code == ErrorCode::RateLimited;
        if (is_limited || self.room.is_some())
            && let Some(wait) = self.client.retry_later(&error)
        {
            match is_limited {
                true => {
                    self.notices.extend((wait > NOTICEABLE_WAIT).then_some(Notice::Delayed(wait)))
                }
                false => self.notices.push(Notice::Refused(error)),
            }
            return Ok(());
        }
        let back = self.room.as_ref().map(|room| self.return_to(room.id()));
        let (Some(room), Some(back)) = (&mut self.room, back) else { return Err(error.into()) };
        if self.connection == Connection::Entering {
            if self.entry.as_ref() == Some(&back) {
                return Err(error.into());
            }
            self.enter(back);
        } else {
            if let Room::Race(race) = room {
                race.autoplay = None;
            }
            let outbox = room.local().0;
            // The result stands without the record, and the count of late moves says enough.
            let is_aside = matches!(outbox.request_under_way(), Some(Request::Record(_)));
            let is_late = matches!(error.code, ErrorCode::StaleTurn | ErrorCode::WrongPhase);
            if !outbox.refuse() || is_aside || is_late && !outbox.uncounted.is_empty() {
                return Ok(());
            }
        }
        self.notices.push(Notice::Refused(error));
        Ok(())
    }

    /// Stops waiting for whatever the room shows to be done, or too late.
    fn settle(&mut self) {
        let (player, Some(room)) = (&self.client.player, &mut self.room) else { return };
        room.refresh();
        if room.outbox().request_under_way().is_some_and(|it| room.shows_effect(it))
            && let Some(Request::Rename(rename)) = room.local().0.finish_request(|_| true)
            && room.own_name() == Some(&rename.name)
            && player.name.is_none()
        {
            self.saved.keep(Edit::Called(player.clone(), rename.name));
        }
        // The moves before it may have ended the game.
        if room.shows_effect(&Request::Resign) {
            room.local().0.cancel(&Request::Resign);
        }
        let uncounted = std::mem::take(&mut room.local().0.uncounted);
        match room {
            Room::Duel(_) => self.notices.extend(uncounted.into_iter().map(Notice::Unplayed)),
            Room::Race(_) if uncounted.is_empty() => {}
            Room::Race(_) => self.notices.push(Notice::Uncounted(uncounted.len())),
        }
    }

    /// Makes this session's own what an earlier run or another terminal has left unsent here.
    fn take_over_unsent(&mut self) {
        let Some(room) = self.room.as_mut().filter(|_| !self.only_watches) else { return };
        let (id, made, is_up) = (room.id(), room.made(), self.connection == Connection::Up);
        let mut found = self.saved.unsent_in(&self.client.player, id);
        found.retain(|it| !self.unsent.contains(it));
        // With no server to ask, moves are of use only if they go on from the board that is here.
        for unsent in found.into_iter().filter(|it| is_up || (it.from..=it.end()).contains(&made)) {
            let outbox = room.local().0;
            if unsent.moves.is_empty() || outbox.take_over(unsent.from, &unsent.moves) {
                if unsent.gives_up {
                    outbox.add_request(Request::Resign);
                }
                self.unsent.push(unsent);
            }
        }
        self.settle();
    }

    fn save(&mut self) {
        let Some(room) = &mut self.room else { return };
        let link = self.invite_base.as_ref().map(|base| base.link(room.id()));
        let player = self.client.player.clone();
        let (id, is_own, outbox) = (room.id(), room.is_own(), room.outbox());
        let (moves, gives_up) = (outbox.moves.clone(), outbox.holds(&Request::Resign));
        let new = (gives_up || !moves.is_empty()).then(|| Unsent {
            player: player.clone(),
            room: id,
            from: outbox.from,
            moves,
            gives_up,
        });
        if self.unsent != new.as_slice() {
            let old = std::mem::replace(&mut self.unsent, new.iter().cloned().collect());
            self.saved.keep(Edit::Unsent { old, new });
        }

        // A seat that was given up is no longer one to resume.
        let was_own = self.game.as_ref().is_some_and(|game| !game.finished);
        let (finished, notes) = (room.is_over() || !is_own, room.local().1.clone());
        let game = SavedGame { player, room: id, link, finished, notes };
        match self.game.replace(game.clone()) {
            Some(last) if last == game => {}
            _ if is_own || was_own => self.saved.keep(Edit::Played(game)),
            _ if game.notes != Notes::default() => self.saved.keep(Edit::Watched(game)),
            _ => {}
        }
    }
}
