//! Looks after the games that are not open: counts those in which a person waits for the player,
//! and sends the moves that were left unsent there.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::game_list::{GameList, Update, calls};
use crate::protocol::{ErrorCode, GameSummary, RoomId};
use crate::terminal::net::if_any;
use crate::terminal::room::{Connection, Notice, Session};
use crate::terminal::saved::{Edit, Profile, Unsent};
use crate::terminal::{Options, Trouble};

/// How often the saved file is looked at for unsent moves, which any terminal may leave there.
const INTERVAL: Duration = Duration::from_secs(5);

pub enum News {
    /// A person has begun to wait for the player there.
    Calls(Box<GameSummary>),
    /// What became of unsent moves.
    Told(String),
}

/// It has connections of its own, so it works on every page, and beside an offline game.
pub struct OtherGames {
    /// Whose list is watched.
    pub player: Option<Profile>,
    /// None also if the server could not be reached, which nobody asked to be told.
    list: Option<GameList>,
    /// A script has no use for news of other games.
    watches_list: bool,
    sender: Sender,
}

struct Sender {
    /// Whether a session is open, and its room once that is known. It sends its own moves.
    beside: Option<Option<RoomId>>,
    /// What was found at the last look, and is still to be tried.
    found: Vec<Unsent>,
    sending: Option<(Unsent, Session)>,
    next_look: Instant,
}

impl OtherGames {
    pub fn new(options: &Options, watches_list: bool) -> Self {
        let sender =
            Sender { beside: None, found: vec![], sending: None, next_look: Instant::now() };
        let mut others = Self { player: None, list: None, watches_list, sender };
        others.watch(options, None);
        others
    }

    /// The list of `present` if they play on a server, and else as before, or of whoever last did.
    pub fn watch(&mut self, options: &Options, present: Option<&Profile>) {
        let saved = options.players();
        let same = self.player.as_ref().filter(|it| saved.contains(it));
        let mut players = present.into_iter().chain(same).chain(&saved);
        let player = players.find(|it| it.server.is_some()).cloned();
        if self.watches_list && (player != self.player || self.list.is_none()) {
            self.list = player.clone().map(|player| GameList::open(options, player));
            self.player = player;
        }
    }

    /// To be called before each [`advance`](Self::advance), with the session that is open.
    pub fn keep_beside(&mut self, session: Option<&Session>, options: &Options) {
        let player = session.and_then(Session::player).filter(|it| it.server.is_some());
        if self.watches_list && player.is_some() && player != self.player.as_ref() {
            self.watch(options, player);
        }
        let is_entering = |it: &&Session| it.room.is_some() || it.connection != Connection::Up;
        let beside = session.filter(is_entering).map(|it| it.room.as_ref().map(|room| room.id()));
        if self.sender.beside != beside {
            self.sender =
                Sender { beside, found: vec![], sending: None, next_look: Instant::now() };
        }
    }

    /// Waits for a change. Cancelling loses nothing.
    pub async fn advance(&mut self, options: &Options) -> Option<News> {
        tokio::select! {
            told = self.sender.advance(options) => return told.map(News::Told),
            update = if_any(self.list.as_mut().map(GameList::advance)) => match update {
                Ok(Update::Calls(game)) => return Some(News::Calls(game)),
                Ok(Update::Forgotten) | Err(_) => self.list = None,
                Ok(_) => {}
            }
        }
        None
    }

    /// In how many games a person waits for the player, apart from `here`.
    pub fn count_calling(&self, here: Option<RoomId>) -> usize {
        let games = self.list.iter().flat_map(|list| &list.pages.games);
        games.filter(|game| calls(game) && Some(game.room) != here).count()
    }
}

impl Sender {
    /// Returns what the player is to be told. It stays silent while there is nothing to send.
    async fn advance(&mut self, options: &Options) -> Option<String> {
        while self.sending.is_none() {
            if_any((self.beside != Some(None)).then(|| self.look(options))).await;
        }
        let (unsent, session) = self.sending.as_mut()?;
        let (room, advanced) = (unsent.room, session.advance().await);
        let mut notices = std::mem::take(&mut session.notices);
        if matches!(&advanced, Err(Trouble::Refused(it)) if it.code == ErrorCode::NoSuchRoom) {
            notices.extend(Some(unsent.moves.len()).filter(|it| *it > 0).map(Notice::Uncounted));
            options.saved.keep(Edit::Unsent { old: vec![unsent.clone()], new: None });
        }
        let lost =
            notices.iter().find(|it| matches!(it, Notice::Uncounted(_) | Notice::Unplayed(_)));
        let told =
            lost.map(|it| options.words.label(room.as_str(), session.tell(it, options.words)));
        if advanced.is_err() || session.is_settled() || session.connection == Connection::Lost {
            self.sending = None;
        }
        told
    }

    async fn look(&mut self, options: &Options) {
        if self.found.is_empty() {
            sleep_until(self.next_look).await;
            self.next_look = Instant::now() + INTERVAL;
            self.found = options.saved.unsent();
            self.found.retain(|it| Some(it.room) != self.beside.flatten());
        }
        self.sending = self.found.pop().map(|it| (it.clone(), Session::for_unsent(options, &it)));
    }
}
