//! What connections ask for, one thing at a time and in order.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::connections::{Cause, Place};
use super::context::{Asker, Opener};
use super::room::{Job, Task};
use super::{
    Action, Answer, Caller, ConnectionId, Engine, FirstChange, Intent, Output, Push, ReplyId,
};
use crate::protocol::{
    Create, Error, ErrorCode, First, Message, Opponent, Play, Queued, RaceQueued, Request,
};
use crate::puzzles::Asked;
use crate::rooms::duel::{Duel, Kind, Occupant, Seat, Setup};
use crate::rooms::race::{Options, Race};
use crate::rooms::{Level, Moment, RoomId};
use crate::store::{StoreError, Wish};

const MOVES_AT_ONCE: RangeInclusive<usize> = 1..=64;
const LONGEST_WAIT_FOR_A_BOT: Duration = Duration::from_hours(24);

/// How far an action has got when it has been begun.
enum Progress {
    Done,
    /// A room, the queue or the store will say when it is done.
    Waiting,
}

impl Engine {
    pub(super) fn accept(&mut self, id: ConnectionId, reply: ReplyId, action: Action) {
        match self.cx.connections.get_mut(id) {
            Some(free) if free.doing.is_none() => {
                free.doing = Some(Cause::Asked(reply));
                self.begin(id, action);
            }
            Some(busy) => busy.waiting.push_back((Cause::Asked(reply), action)),
            None => self.cx.answer(Asker::Server(reply), Err(Error::not_in_room())),
        }
    }

    pub(super) fn send_on(&mut self, id: ConnectionId, from: Place, room: RoomId, intent: Intent) {
        if let Some(connection) = self.cx.connections.get_mut(id) {
            connection.send_on(from, room, intent);
            connection.next_action().into_iter().for_each(|action| self.begin(id, action));
        }
    }

    pub(super) fn finish(&mut self, id: ConnectionId, outcome: Result<Answer, Error>) {
        let Some(connection) = self.cx.connections.get_mut(id) else { return };
        if let Ok(Answer::Onward(room)) = outcome {
            return self.follow(id, room, Intent::Join, false);
        }
        let (cause, next) = (connection.doing.take(), connection.next_action());
        match (cause, outcome) {
            (Some(Cause::Asked(reply)), outcome) => self.cx.answer(Asker::Server(reply), outcome),
            (_, Ok(_)) => {}
            (_, Err(error)) if error.code == ErrorCode::Unavailable => {
                self.cx.outputs.push_back(Output::Close(id));
            }
            (_, Err(error)) => self.cx.say(id, &Message::Error(error)),
        }
        next.into_iter().for_each(|action| self.begin(id, action));
    }

    /// While a dead connection counted as present, its player was not notified. They are now.
    pub(super) fn disconnect(&mut self, id: ConnectionId, silent_since: Option<Moment>) {
        let Some(connection) = self.cx.connections.get(id) else { return };
        let (player, place) = (connection.caller.player.id, connection.place);
        let had_lists = self.cx.connections.listeners_of(player).contains(&id);
        let silent_since = silent_since.filter(|_| !connection.is_hidden);
        self.cx.connections.remove(id);
        self.cx.report_sight(player);
        match place {
            Place::Room(room) => self.with_room(room, |room, cx| room.unfollow(id, cx)),
            Place::Queue => self.queue.withdraw(id, &self.cx),
            Place::Nowhere => {}
        }
        let followed = if let Place::Room(room) = place { Some(room) } else { None };
        if let Some(room) = followed.filter(|_| silent_since.is_some()) {
            self.post(room, Job::unasked(Task::Recall(player, silent_since)));
        }
        if had_lists && silent_since.is_some() {
            let recall = Push::Recall { player, silent_since, except: followed };
            self.cx.outputs.push_back(Output::Push(recall));
        }
    }

    pub(super) fn begin(&mut self, id: ConnectionId, action: Action) {
        match self.try_begin(id, action) {
            Ok(Progress::Waiting) => {}
            Ok(Progress::Done) => self.cx.answer(Asker::Connection(id), Ok(Answer::Done)),
            Err(error) => self.cx.answer(Asker::Connection(id), Err(error)),
        }
    }

    fn try_begin(&mut self, id: ConnectionId, action: Action) -> Result<Progress, Error> {
        let cx = &mut self.cx;
        let Some(connection) = cx.connections.get_mut(id) else { return Ok(Progress::Done) };
        let (player, payer) = (connection.caller.player.id, connection.caller.payer);
        let request = match action {
            Action::Request(request) => request,
            Action::Enter(room, intent) => {
                self.follow(id, room, intent, false);
                return Ok(Progress::Waiting);
            }
            Action::OpenRace(ref setup, ref entrants) => {
                let (room, host) = (RoomId::random(&mut cx.rng), &connection.caller.player);
                let change = Race::open(room, setup, Some(host), entrants, cx.now.game)?;
                cx.open(FirstChange::Race(Box::new(change)), Opener::Connection(id, action), payer);
                return Ok(Progress::Waiting);
            }
            Action::NextRound(chosen) => return self.pass_on(id, Task::NextRound(id, chosen)),
            Action::Ask(question) => return self.pass_on(id, Task::Ask(question)),
            Action::Listen => {
                cx.connections.listen(id, player);
                cx.report_sight(player);
                return Ok(Progress::Done);
            }
        };
        match (&*request, connection.place) {
            (Request::Create(create), _) => {
                let caller = connection.caller.clone();
                let change = self.new_duel(&caller, create)?;
                self.cx.open(change, Opener::Connection(id, Action::Request(request)), payer);
                Ok(Progress::Waiting)
            }
            (Request::Queue(queue), _) => {
                let rules = cx.settings.rules.with(queue.rules.unwrap_or_default())?;
                let bot = (queue.bot_after_seconds, queue.level);
                let bot_after_ms = self.wait_for(id, Wish::Duel(rules), bot)?;
                self.cx.say(id, &Message::Queued(Queued { rules, bot_after_ms }));
                Ok(Progress::Done)
            }
            (Request::QueueRace(queue), _) => {
                let options = queue.options.clone().unwrap_or_default();
                let asked = Asked { options, puzzle: None };
                let (wanted, _) = Options::read(&queue.game, &asked, cx.settings.rules)?;
                let bot = (queue.bot_after_seconds, queue.level);
                let bot_after_ms = self.wait_for(id, Wish::Race(wanted), bot)?;
                let (game, options) = wanted.describe();
                self.cx.say(id, &Message::RaceQueued(RaceQueued { game, options, bot_after_ms }));
                Ok(Progress::Done)
            }
            (Request::Leave, _) => {
                let must_confirm = connection.may_have_ticket;
                cx.move_to(id, Place::Nowhere);
                if must_confirm {
                    self.queue.confirm_withdrawal(id, cx);
                }
                Ok(if must_confirm { Progress::Waiting } else { Progress::Done })
            }
            (Request::Visibility(page), place) => {
                connection.is_hidden = page.hidden;
                cx.report_sight(player);
                if let Place::Room(room) = place {
                    self.with_room(room, |room, _| room.set_hidden(id, page.hidden));
                }
                Ok(Progress::Done)
            }
            (Request::Play(play), place) if let Err(error) = check_play(play, place) => Err(error),
            _ => self.pass_on(id, Task::Request(id, request)),
        }
    }

    /// Gives a task to the room that the connection follows.
    fn pass_on(&mut self, id: ConnectionId, task: Task) -> Result<Progress, Error> {
        let sender = self.cx.connections.get(id).map(|it| (it.place, it.caller.payer));
        let Some((Place::Room(room), payer)) = sender else { return Err(Error::not_in_room()) };
        self.post(room, Job::new(task, Asker::Connection(id), payer));
        Ok(Progress::Waiting)
    }

    /// The old place is left only once the new one is had, so that an error changes nothing.
    /// `is_new` is for a room that this node has just opened, and so cannot lag behind in.
    pub(super) fn follow(&mut self, id: ConnectionId, room: RoomId, intent: Intent, is_new: bool) {
        if let Some(Caller { player, payer }) = self.cx.connections.get(id).map(|it| &it.caller) {
            let task = Task::Follow(id, player.clone(), intent);
            let job = Job::new(task, Asker::Connection(id), *payer);
            self.post(room, if is_new { job.checked() } else { job });
        }
    }

    fn new_duel(&mut self, caller: &Caller, create: &Create) -> Result<FirstChange, Error> {
        let cx = &mut self.cx;
        let (kind, guest) = match create.opponent {
            Opponent::Friend => (Kind::Friend, Occupant::Nobody),
            Opponent::Bot => (Kind::Bot, Occupant::Bot(create.level.unwrap_or_default())),
            Opponent::None => (Kind::Solo, Occupant::Puzzle),
        };
        let mut setup = Setup::new(kind, cx.settings.rules, cx.now.unix_ms / 1000, &mut cx.rng);
        setup.equal_turns = create.equal_turns.unwrap_or(true);
        setup = setup.with(create.choices())?;
        match create.first {
            First::Random => {}
            First::Me => setup.first = Seat::Host,
            First::Opponent => setup.first = Seat::Guest,
        }
        let seats = [Occupant::Person(caller.player.clone()), guest];
        Ok(FirstChange::Duel(Box::new(Duel::open(setup, seats, cx.now.game, &mut cx.rng))))
    }

    /// Puts a connection in the queue, and returns the milliseconds until a bot steps in.
    fn wait_for(
        &mut self,
        id: ConnectionId,
        wish: Wish,
        (bot_after_seconds, level): (Option<f64>, Option<Level>),
    ) -> Result<Option<u64>, Error> {
        let bot_after = (bot_after_seconds.map(Duration::try_from_secs_f64).transpose())
            .map_err(|_| Error::new(ErrorCode::BadMessage, "bot_after_seconds is out of range"))?
            .map(|wait| wait.min(LONGEST_WAIT_FOR_A_BOT));
        if !self.cx.now.can_store {
            return Err(StoreError::Unavailable.into());
        }
        self.cx.move_to(id, Place::Queue);
        let bot = bot_after.map(|wait| (self.cx.now.instant + wait, level.unwrap_or_default()));
        self.queue.enter(id, wish, bot, &mut self.cx);
        Ok(bot_after.map(|wait| wait.as_millis() as u64))
    }
}

fn check_play(play: &Play, place: Place) -> Result<(), Error> {
    match place {
        _ if !MOVES_AT_ONCE.contains(&play.moves.len()) => Err(Error::new(
            ErrorCode::BadMessage,
            format!("moves: 1 to 64 are taken at once, and this has {}", play.moves.len()),
        )),
        Place::Room(room) if play.room != room.as_str() && play.room.parse() != Ok(room) => {
            let cause = format!("these moves are for another room; this connection follows {room}");
            Err(Error::new(ErrorCode::NotInRoom, cause))
        }
        _ => Ok(()),
    }
}
