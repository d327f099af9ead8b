//! The player's unfinished and past games on one server, kept up to date.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::protocol::{
    Dismiss, Error, ErrorCode, GameSummary, History, HistoryPage, Kind, Message, RacePhase,
    RaceSummary, Request, RoomId, Seat,
};
use crate::terminal::net::{Client, Heard};
use crate::terminal::room::Session;
use crate::terminal::saved::{Edit, Profile};
use crate::terminal::words::{joined, outcome, printable, wire_name};
use crate::terminal::{Options, Saved, Trouble, Words};

/// What a page may want to tell.
pub enum Update {
    Rows,
    /// A person has begun to wait for the player there.
    Calls(Box<GameSummary>),
    Dismissed,
    Forgotten,
    /// The dismissal or the erasure.
    Refused(Error),
}

pub struct GameList {
    pub client: Client,
    pub pages: Pages,
    /// How long the server keeps a finished game, if not for good.
    pub keep_days: Option<f64>,
    saved: Saved,
    /// One request is under way at a time, so that a refusal is known to be its own.
    asked: Option<Request>,
    /// A dismissal or an erasure, repeated until it is answered.
    order: Option<Request>,
    /// Sends the unsent moves of the game that is dismissed, before it is given up.
    sending: Option<Box<Session>>,
}

impl GameList {
    pub fn open(options: &Options, player: Profile) -> Self {
        Self {
            client: Client::open(options, player),
            pages: Pages { is_muted: options.saved.is_muted(), ..Pages::default() },
            keep_days: None,
            saved: options.saved.clone(),
            asked: None,
            order: None,
            sending: None,
        }
    }

    /// Waits for the next change. Cancelling loses nothing.
    pub async fn advance(&mut self) -> Result<Update, Trouble> {
        if let Some(session) = &mut self.sending {
            session.advance().await?;
            session.client.check_connected()?;
            self.sending.take_if(|session| session.is_settled());
            self.ask();
            return Ok(Update::Rows);
        }
        let update = match self.client.next().await? {
            Heard::Message(message) => self.receive(message)?,
            heard => {
                // Whatever was under way is asked for again.
                let asked = self.asked.take();
                if let Heard::Welcome(welcome) = heard {
                    self.keep_days = welcome.keep_days;
                    self.pages.read_anew();
                } else if let (Heard::Retry, Some(asked)) = (heard, asked) {
                    self.client.send(self.asked.insert(asked).clone());
                }
                Update::Rows
            }
        };
        self.ask();
        Ok(update)
    }

    /// Whether the list is read, and nothing is under way.
    pub fn is_settled(&self) -> bool {
        self.pages.is_listed && self.asked.is_none() && self.order.is_none()
    }

    /// Why the rows may not be the server's just now, as the key of a text.
    pub fn status(&self) -> Option<&'static str> {
        let is_unread = !self.pages.is_listed;
        self.client
            .is_lost
            .then_some("link.reconnecting")
            .or(is_unread.then_some("link.connecting"))
    }

    pub fn ask_for_older_games(&mut self) {
        self.pages.want_older();
        self.ask();
    }

    pub fn dismiss(&mut self, room: RoomId, options: &Options) {
        let unsent = self.saved.unsent_in(&self.client.player, room);
        self.sending = unsent.first().map(|it| Session::for_unsent(options, it).into());
        self.order.get_or_insert(Request::Dismiss(Dismiss { room: room.to_string() }));
        self.ask();
    }

    pub fn forget(&mut self) {
        self.order = Some(Request::Forget);
        self.ask();
    }

    fn ask(&mut self) {
        let is_free = self.asked.is_none() && self.sending.is_none();
        if is_free && !self.client.is_lost && self.client.server().is_some() {
            self.asked =
                self.order.clone().or_else(|| self.pages.next_page().map(Request::History));
            self.asked.iter().for_each(|request| self.client.send(request.clone()));
        }
    }

    fn receive(&mut self, message: Message) -> Result<Update, Trouble> {
        let player = self.client.player.clone();
        match (message, self.asked.clone()) {
            (Message::History(page), Some(Request::History(asked))) => {
                self.asked = None;
                if let Some(game) = self.pages.add_page(&asked, page) {
                    return Ok(Update::Calls(game.into()));
                }
            }
            (Message::HistoryChanged(changed), _) if changed.race.is_some() => {
                changed.race.into_iter().for_each(|race| self.pages.put_race(race));
            }
            (Message::HistoryChanged(changed), asked) => match (changed.game, asked) {
                (Some(game), _) if self.pages.put(game.clone()) => {
                    return Ok(Update::Calls(game.into()));
                }
                (Some(_), _) => {}
                (None, Some(Request::Dismiss(dismissed))) => {
                    (self.asked, self.order) = (None, None);
                    self.pages.read_anew();
                    let room = dismissed.room.parse().map_err(Error::from)?;
                    self.saved.keep(Edit::Dismissed(player, room));
                    return Ok(Update::Dismissed);
                }
                (None, _) => self.pages.read_anew(),
            },
            (Message::Forgotten, _) => {
                (self.asked, self.order) = (None, None);
                return Ok(Update::Forgotten);
            }
            (Message::Error(error), Some(asked)) => return self.refused(error, &asked),
            _ => {}
        }
        Ok(Update::Rows)
    }

    fn refused(&mut self, error: Error, asked: &Request) -> Result<Update, Trouble> {
        let is_page = matches!(asked, Request::History(_));
        let can_wait = error.code == ErrorCode::Unavailable && is_page && self.pages.is_listed;
        if (can_wait || error.code == ErrorCode::RateLimited)
            && self.client.retry_later(&error).is_some()
        {
            return Ok(Update::Rows);
        } else if is_page {
            return Err(error.into());
        }
        (self.asked, self.order) = (None, None);
        let is_of = |room: &str| self.pages.races.iter().any(|race| race.room.as_str() == room);
        let is_race = matches!(asked, Request::Dismiss(it) if is_of(&it.room));
        Ok(Update::Refused(if is_race { error.because("race") } else { error }))
    }
}

/// Unfinished games are all fetched, since any may wait for the player, but only up to here.
const MOST_UNFINISHED: u32 = 1000;

/// The list as pure state: pages and changes in, the next page to ask for out.
#[derive(Default)]
pub struct Pages {
    /// Other people's reactions are not shown.
    is_muted: bool,
    pub games: Vec<GameSummary>,
    pub races: Vec<RaceSummary>,
    /// Every page that is wanted has been read at least once.
    pub is_listed: bool,
    /// While the list is read anew: the rooms found so far. The others are dropped at the end.
    found: Option<HashSet<RoomId>>,
    is_stale: bool,
    next_unfinished: Option<u32>,
    next_finished: Option<u32>,
    next_race: Option<u32>,
    /// Pages of finished games and races after the first: how many are read, and how many are wanted.
    older: (usize, usize),
}

impl Pages {
    pub fn read_anew(&mut self) {
        self.is_stale = true;
    }

    pub fn has_older(&self) -> bool {
        self.next_finished.or(self.next_race).is_some()
    }

    pub fn want_older(&mut self) {
        self.older.1 = self.older.1.max(self.older.0 + 1);
    }

    /// To be called only once the page before has been answered.
    pub fn next_page(&mut self) -> Option<HistoryPage> {
        let first = HistoryPage { live: true, ..HistoryPage::default() };
        if std::mem::take(&mut self.is_stale) {
            (self.found, self.older.0) = (Some(HashSet::new()), 0);
            return Some(first);
        }
        if let Some(offset) = self.next_unfinished.take().filter(|it| *it < MOST_UNFINISHED) {
            return Some(HistoryPage { unfinished_offset: offset, ..first });
        }
        if self.has_older() && self.older.0 < self.older.1 {
            self.older.0 += 1;
            let [offset, race_offset] =
                [self.next_finished, self.next_race].map(|it| it.unwrap_or(0));
            return Some(HistoryPage { offset, race_offset, ..first });
        }
        if let Some(found) = self.found.take() {
            self.games.retain(|game| found.contains(&game.room));
            self.races.retain(|race| found.contains(&race.room));
            self.is_listed = true;
        }
        None
    }

    /// Returns a game that it shows to have begun to wait for the player.
    pub fn add_page(&mut self, asked: &HistoryPage, page: History) -> Option<GameSummary> {
        let is_first = [asked.offset, asked.unfinished_offset, asked.race_offset] == [0; 3];
        if is_first || asked.race_offset > 0 {
            self.next_race = page.next_race_offset;
        }
        page.races.into_iter().flatten().for_each(|race| self.put_race(race));
        if is_first || asked.unfinished_offset > 0 {
            self.next_unfinished = page.next_unfinished_offset;
        }
        if is_first || asked.offset > 0 {
            self.next_finished = page.next_offset;
        }
        let mut games = [page.unfinished, page.waiting, page.finished].concat();
        games.retain(|game| self.put(game.clone()));
        games.into_iter().next()
    }

    pub fn put_race(&mut self, race: RaceSummary) {
        self.found.iter_mut().for_each(|found| _ = found.insert(race.room));
        match self.races.iter_mut().find(|it| it.room == race.room) {
            Some(old) if old.seq > race.seq => {}
            Some(old) => *old = race,
            None => self.races.push(race),
        }
    }

    /// Whether the game has only now begun to wait for the player.
    pub fn put(&mut self, game: GameSummary) -> bool {
        self.found.iter_mut().for_each(|found| _ = found.insert(game.room));
        let wait = |game: &GameSummary| calls(game).then_some((game.phase, game.turns));
        let old = self.games.iter().position(|it| it.room == game.room);
        let is_news = calls(&game) && old.is_none_or(|at| wait(&self.games[at]) != wait(&game));
        match old {
            Some(at) if self.games[at].seq > game.seq => return false,
            Some(at) => self.games[at] = game,
            None => self.games.push(game),
        }
        is_news
    }

    /// Unfinished before finished; in each, those that stand out first, and then the newest.
    pub fn rows(&self, words: Words) -> Vec<Row> {
        let duels = self.games.iter().map(|game| Row {
            room: game.room,
            is_over: game.result.is_some(),
            stands_out: calls(game) || game.unseen,
            cells: summary(game, &self.games, self.is_muted, words),
            created: game.created,
        });
        let races = self.races.iter().map(|race| Row {
            room: race.room,
            is_over: race.phase == RacePhase::Finished,
            stands_out: race.unseen,
            cells: race_summary(race, words),
            created: race.created,
        });
        let mut rows: Vec<_> = duels.chain(races).collect();
        rows.sort_by_key(|row| (row.is_over, !row.stands_out, Reverse(row.created)));
        rows
    }
}

/// A person waits for the player. A bot or a puzzle always does, which is no news.
pub fn calls(game: &GameSummary) -> bool {
    let has_person = game.kind != Kind::Solo && game.bot.is_none();
    has_person && (game.your_move || game.next == Some(game.you))
}

pub struct Row {
    pub room: RoomId,
    pub is_over: bool,
    /// A person waits for the player there, or a result that they have not seen.
    pub stands_out: bool,
    /// With whom or of what kind, under which rules, and how it stands.
    pub cells: [String; 3],
    created: u64,
}

impl Row {
    /// The heading under which it is listed.
    pub fn heading(&self, words: Words) -> String {
        words.say(if self.is_over { "home.finished" } else { "home.unfinished" })
    }
}

/// The opponent, the rules and how the game stands, for `game` in a list of `games`.
pub fn summary(
    game: &GameSummary,
    games: &[GameSummary],
    is_muted: bool,
    words: Words,
) -> [String; 3] {
    let standing = match game.result {
        _ if game.rematch_offered => words.say("games.rematch"),
        _ if game.declined => words.say("offer.declined.short"),
        Some(_) if game.challenge => words.say("games.unaccepted"),
        None if game.challenge && game.you == Seat::Guest => words.say("games.challenge"),
        Some(result) => words.say(outcome(game.kind, Some(game.you), result)),
        None if game.next == Some(game.you) => words.say("turn.yours"),
        None if game.your_move => words.say("secret.title"),
        None => words.say(&format!("phase.{}", wire_name(game.phase))),
    };
    let standing =
        joined([Some(standing), game.reaction.filter(|_| !is_muted).map(|it| words.reaction(it))]);
    [opponent(game, games, words), words.preset(game.rules), marked(standing, game.unseen, words)]
}

fn opponent(game: &GameSummary, games: &[GameSummary], words: Words) -> String {
    let is_namesake = |other: &GameSummary| {
        other.opponent == game.opponent
            && other.opponent_id.is_some()
            && other.opponent_id != game.opponent_id
    };
    let name = match (game.bot, &game.opponent, &game.opponent_id) {
        _ if game.kind == Kind::Solo => return words.say("mode.solo"),
        (Some(level), ..) if !game.stand_in => return words.bot(level),
        _ if game.opponent_erased => words.say("player.erased"),
        (_, Some(name), Some(id)) if games.iter().any(is_namesake) => {
            printable(&format!("{name} #{id:.4}"))
        }
        (_, Some(name), _) => printable(name),
        (_, None, _) => "—".into(),
    };
    if game.stand_in { words.fill("games.kept_by_bot", &[("name", &name)]) } else { name }
}

/// The kind, the game and how the race stands.
fn race_summary(race: &RaceSummary, words: Words) -> [String; 3] {
    let has_score = race.solved || words.is_endless(&race.game);
    let standing = match (race.place, race.placed, race.score) {
        (Some(place), Some(placed @ 2..), _) => words.place(place, placed),
        (Some(_), _, Some(score)) if has_score => words.score(&race.game, score),
        (Some(_), ..) => words.say("result.puzzle_unsolved"),
        _ => words.race_phase(race.phase),
    };
    let kind = words.race_kind(race.kind, race.round, race.daily.as_deref());
    [kind, words.game(&race.game), marked(standing, race.unseen, words)]
}

fn marked(standing: String, is_unseen: bool, words: Words) -> String {
    joined([Some(standing), is_unseen.then(|| words.say("games.new_result"))])
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, from_value, json};

    use crate::rules::Rules;

    fn row(room: &str, seq: u32, your_move: bool) -> Value {
        json!({
            "room": room, "seq": seq, "your_move": your_move, "created": 0, "kind": "friend",
            "phase": "playing", "rules": Rules::CLASSIC, "you": 0, "opponent": "Jun", "turns": 0,
        })
    }

    fn read(pages: &mut Pages, rows: &[Value]) {
        pages.read_anew();
        let asked = pages.next_page().unwrap();
        let page = json!({"unfinished": rows, "finished": [], "more": false});
        pages.add_page(&asked, from_value(page).unwrap());
        assert_eq!(pages.next_page(), None);
    }

    #[test]
    fn a_game_calls_once_and_rises_and_neither_late_news_nor_a_dismissed_row_stays() {
        let mut pages = Pages::default();
        read(&mut pages, &[row("AAAAAA", 1, false), row("BBBBBB", 1, false)]);
        let news = [(3, true), (4, true), (2, false)];
        let rings =
            news.map(|(seq, calls)| pages.put(from_value(row("BBBBBB", seq, calls)).unwrap()));
        assert_eq!(rings, [true, false, false]);
        let top = pages.rows(Default::default()).remove(0);
        assert_eq!((top.room.as_str(), top.stands_out), ("BBBBBB", true));

        read(&mut pages, &[row("AAAAAA", 1, false)]);
        assert_eq!(Vec::from_iter(pages.games.iter().map(|game| game.room.as_str())), ["AAAAAA"]);
    }
}
