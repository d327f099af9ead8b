//! What goes into the engine, and what comes out.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::protocol::{Error, Message, Played, Request};
use crate::rooms::duel::{self, View};
use crate::rooms::race::{
    self, Dealer, Dealing, Entrant, Measure, NextRound, RaceView, Round, Ruling,
};
use crate::rooms::{Game, Level, Moment, Notice, Player, PlayerId, RoomId};
use crate::rules::Code;
use crate::store::{Alarm, ListEntry, Log, News, Status, StoreError, Ticket, Write};

/// Game time may stand still just short of a deadline, and the engine must not spin meanwhile.
const SHORTEST_SLEEP: Duration = Duration::from_millis(20);

/// The time, on each of the clocks that the engine goes by.
#[derive(Debug, Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub game: Moment,
    /// The time of day, in milliseconds since 1970.
    pub unix_ms: u64,
    /// Whether the database takes writes, which is also when game time runs.
    pub can_store: bool,
}

impl Now {
    /// When to look whether game time has reached `moment`.
    pub fn instant_of(self, moment: Moment) -> Instant {
        self.instant + self.game.until(moment).max(SHORTEST_SLEEP)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

/// Ties an [`Output::Answer`] to the input that asked for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ReplyId(pub u64);

/// Ties an [`Input::Stored`] to its [`Output::Store`].
#[derive(Debug, Clone, Copy)]
pub enum WriteId {
    Entry(RoomId),
    Opening(u64),
}

/// Whom work is charged to: hashes of an address, and of a player there. The default is for work
/// that nobody asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Payer {
    pub address: u64,
    pub player: u64,
}

/// Who is at the other end of a connection.
#[derive(Clone)]
pub struct Caller {
    pub player: Player,
    pub payer: Payer,
}

pub enum Input {
    /// A connection has said `hello`, for the first time or under a new name.
    Hello(ConnectionId, Caller),
    /// A connection asks for one thing at a time, which bounds what waits in every room.
    Act(ReplyId, ConnectionId, Action),
    /// `silent_since` is when a connection that ended without a goodbye was last heard from.
    Disconnected {
        connection: ConnectionId,
        silent_since: Option<Moment>,
    },
    /// From someone who need not follow the room.
    Ask {
        reply: ReplyId,
        room: RoomId,
        payer: Payer,
        question: Question,
    },
    /// Opens a room whose code is not left to chance.
    Open {
        reply: ReplyId,
        payer: Payer,
        change: FirstChange,
    },
    /// Passes a message on, unless the connection has left the room meanwhile.
    Tell {
        connection: ConnectionId,
        room: RoomId,
        message: Message,
    },
    /// The connection's player has taken a game off their lists.
    Dismissed(ConnectionId),
    /// A player is about to be erased, and must get into no new game from the queue.
    Forgetting(PlayerId),
    /// `asker` is the connection that asked for it, if one did.
    Forgotten {
        player: PlayerId,
        asker: Option<ConnectionId>,
    },
    /// One of the rooms that [`Push::Recall`] asked for.
    Recall {
        room: RoomId,
        player: PlayerId,
        silent_since: Option<Moment>,
    },
    Stored(WriteId, Result<(), StoreError>),
    Loaded(RoomId, Result<Loaded, Error>),
    CaughtUp(RoomId, Result<Option<Log>, StoreError>),
    Thought(RoomId, Thought),
    Due(Result<Due, StoreError>),
    /// An alarm for this time has been stored.
    AlarmSet(Moment),
    Tickets(Result<Vec<Ticket>, StoreError>),
    News(News),
    Heads(Vec<Status>),
    HeadsChecked,
    Listers(Result<Vec<ListEntry>, StoreError>),
    Tick,
}

pub enum Output {
    Send(ConnectionId, Text),
    /// The connection's room has failed or is gone, so it has to reconnect.
    Close(ConnectionId),
    /// It comes after whatever the request caused to be sent.
    Answer(ReplyId, Result<Answer, Error>),
    /// Answered by [`Input::Stored`].
    Store(WriteId, Write),
    /// So many bytes were stored at this payer's request.
    Charge(Payer, usize),
    /// Reads and replays a log, for [`Input::Loaded`].
    Load(RoomId, Payer),
    /// Reads the entries after the first so many, for [`Input::CaughtUp`].
    CatchUp(RoomId, u32),
    /// Answered by [`Input::Thought`].
    Think(RoomId, Payer, Thinking),
    /// Reads so many of the earliest deadlines and alarms, for [`Input::Due`].
    FindDue(u32),
    Push(Push),
    /// Tells other nodes, with a bit each, which seats or lanes have a connection here.
    SetPresent(RoomId, u64),
    /// Tells other nodes whether a player has their live lists in sight here.
    SetListsInSight(PlayerId, bool),
    /// Makes these this node's tickets, and reads every node's for [`Input::Tickets`].
    ExchangeTickets(Vec<Ticket>),
    /// Answered by any number of [`Input::Heads`], and then [`Input::HeadsChecked`].
    CheckHeads(Vec<RoomId>),
    /// Finds who has these rooms on a list, for [`Input::Listers`].
    FindListers(Vec<RoomId>),
}

/// Work towards a notification. No room waits for it.
pub enum Push {
    /// Notifies a player, unless they have their lists in sight on another node.
    Notice(Notice),
    /// Stores when to remind a player of their clock, if they can be notified at all.
    SetAlarm(PlayerId, Alarm),
    /// Moves an alarm that has rung too early.
    PutOffAlarm(Alarm),
    /// Takes an alarm out of the store. Of all the nodes that try, the first notifies.
    TakeAlarm(Alarm, Vec<Notice>),
    /// Asks for an [`Input::Recall`] of each unfinished duel but one, if the player can be notified.
    Recall { player: PlayerId, silent_since: Option<Moment>, except: Option<RoomId> },
}

#[derive(Clone)]
pub enum Action {
    /// A request that needs nothing from the database beyond its room's log.
    Request(Box<Request>),
    Enter(RoomId, Intent),
    OpenRace(Box<race::Setup>, Vec<Entrant>),
    /// A `rematch` in a race, with its choices read and checked.
    NextRound(Box<NextRound>),
    /// Asks the room that the connection follows.
    Ask(Question),
    /// From now on the connection is told of changes to its player's lists.
    Listen,
}

/// How a connection is to follow a room.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Intent {
    Join,
    Watch,
    /// Join if that takes no new seat, and watch otherwise.
    Resume,
}

#[derive(Clone, Copy)]
pub enum Question {
    /// The room as this player sees it; as a watcher, if they have no seat in it.
    Look(Option<PlayerId>),
    /// Who has this seat or lane.
    Occupant(usize),
    Dismiss(PlayerId),
    Forget(PlayerId),
    /// A race as a round of its party.
    Round,
    /// What this player's measure against a lane would mean for the other rounds. It changes nothing.
    Ruling(PlayerId, usize, Measure),
    /// Applies that, and is answered as [`Self::Round`] is.
    Uphold(Ruling),
}

pub enum Answer {
    Done,
    View(RoomView),
    Occupant(Option<PlayerId>),
    Round(Box<Round>),
    Ruling(Ruling, Box<Round>),
    /// The request is not done before the connection has joined this later round.
    Onward(RoomId),
    /// A hint has been counted in this room, and this solver work gives it.
    Hint(RoomId, Box<dyn FnOnce() -> Result<Message, Error> + Send>),
    /// There is a room with that code already.
    CodeTaken,
}

/// A room as one reader sees it.
pub enum RoomView {
    Duel(Box<View>),
    Race(Box<RaceView>),
}

/// The entry that opens a room.
pub enum FirstChange {
    Duel(Box<duel::Change>),
    Race(Box<race::Change>),
}

impl FirstChange {
    pub fn room(&self) -> RoomId {
        match self {
            Self::Duel(change) => change.after.room(),
            Self::Race(change) => change.room,
        }
    }
}

/// A game, and the log that it is the sum of.
pub struct Loaded {
    pub game: Game,
    pub log: Log,
}

impl Loaded {
    pub fn replay(log: Log) -> Result<Self, StoreError> {
        Ok(Self { game: log.replay()?, log })
    }
}

/// The earliest of each, soonest first.
pub struct Due {
    pub deadlines: Vec<(Moment, RoomId)>,
    pub alarms: Vec<Alarm>,
}

/// Solver work that a room needs in order to go on.
pub enum Thinking {
    /// With the bot's level and seed.
    Guess(Box<View>, Level, u64),
    Deal(Box<Dealer>),
}

pub enum Thought {
    /// With the `seq` at which the bot saw the game.
    Guess(Code, u32),
    Deal(Box<Dealing>),
    Failed,
}

impl Thinking {
    /// Whether it is a search, rather than mostly looked up.
    pub fn is_heavy(&self) -> bool {
        match self {
            Self::Guess(view, ..) => view.rules.is_large(),
            Self::Deal(dealer) => dealer.is_heavy(),
        }
    }

    /// Does about one move's work.
    pub fn step(self) -> ControlFlow<Thought, Self> {
        match self {
            Self::Guess(view, level, seed) => ControlFlow::Break(Thought::Guess(
                crate::rooms::duel::bot::guess(&view, level, seed),
                view.seq,
            )),
            Self::Deal(dealer) => (dealer.step())
                .map_break(|dealt| dealt.map_or(Thought::Failed, |it| Thought::Deal(Box::new(it))))
                .map_continue(|rest| Self::Deal(Box::new(rest))),
        }
    }
}

/// One message. What many connections are sent alike is held once, however long they take to read it.
#[derive(Clone)]
pub enum Text {
    Own(String),
    Shared(Arc<str>),
    Race(Box<RaceView<Arc<RawValue>>>),
}

/// The messages that are written with a part that is JSON already.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum PartlyWritten<'a> {
    Race(&'a RaceView<Arc<RawValue>>),
    Played(Played<Box<RawValue>>),
}

impl PartlyWritten<'_> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("messages are plain data")
    }
}

impl Text {
    pub fn json(&self) -> Cow<'_, str> {
        match self {
            Self::Own(json) => json.into(),
            Self::Shared(json) => Cow::Borrowed(json),
            Self::Race(view) => PartlyWritten::Race(view).to_json().into(),
        }
    }
}

impl From<Played<Box<RawValue>>> for Text {
    fn from(played: Played<Box<RawValue>>) -> Self {
        Self::Own(PartlyWritten::Played(played).to_json())
    }
}

impl From<&Message> for Text {
    fn from(message: &Message) -> Self {
        Self::Own(message.to_json())
    }
}
