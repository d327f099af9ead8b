//! One round of a race: what follows from the server's view of it, and how that is said.

use std::cmp::Reverse;
use std::ops::Deref;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{AnyRoom, Outbox, Standing};
use crate::protocol::{
    LaneView, Level, Message, Play, QueueRace, RaceKind, RacePhase, RaceView, RecordQuery, Request,
    Review, RoomId,
};
use crate::terminal::games::{Hint, Position, Puzzle};
use crate::terminal::options::today;
use crate::terminal::saved::{Fairness, Notes};
use crate::terminal::ui::Key;
use crate::terminal::words::{Report, countdown, joined, printable};
use crate::terminal::{Base, Game, Trouble, Words};

/// How many moves the solver may be ahead of the server, while it plays.
const SOLVERS_LEAD: usize = 64;

/// The server's view, which it dereferences to, and what the client knows besides.
pub struct Race {
    pub view: RaceView,
    pub puzzle: Box<dyn Puzzle>,
    pub notes: Notes,
    pub outbox: Outbox,
    /// For the coming move.
    pub hint: Option<Hint>,
    /// While the solver plays: when its next move is due.
    pub autoplay: Option<Instant>,
    /// Once a daily puzzle is over, and the server has said.
    pub streak: Option<u32>,
    /// How many moves the view's `board` holds. The standings may be ahead of that.
    made: u32,
    /// How many of the unconfirmed moves the puzzle could play by itself, and the board after them.
    foreseen: Option<(usize, Value)>,
    /// When the view's times were true.
    seen: Instant,
    /// While the server's clock stands for want of a connection: from when time is still to count.
    offline_since: Option<Instant>,
    /// How much of the notes' offline time the latest new batch has told the server.
    told_offline_ms: u64,
}

impl Deref for Race {
    type Target = RaceView;

    fn deref(&self) -> &RaceView {
        &self.view
    }
}

impl Race {
    pub fn new(view: RaceView, now: Instant) -> Result<Self, Trouble> {
        let puzzle = Game::named(&view.game).and_then(|game| (game.open)(&view.options));
        let puzzle = puzzle.ok_or_else(|| Trouble::NewGame(view.game.clone()))?;
        Ok(Self::of(view, puzzle, now))
    }

    fn of(view: RaceView, puzzle: Box<dyn Puzzle>, now: Instant) -> Self {
        Self {
            made: view.you.and_then(|you| view.lanes.get(you as usize)).map_or(0, |it| it.moves),
            view,
            puzzle,
            notes: Notes::default(),
            outbox: Outbox::default(),
            hint: None,
            autoplay: None,
            streak: None,
            foreseen: None,
            seen: now,
            offline_since: None,
            told_offline_ms: 0,
        }
    }

    /// Takes the place of an earlier view of the same room, if there is one. Returns whether others
    /// have started the countdown.
    pub fn succeed(&mut self, before: Option<Self>, now: Instant) -> bool {
        let is_new_phase = before.as_ref().is_none_or(|before| before.phase != self.phase);
        if let Some(mut before) = before {
            before.count_offline_time(now);
            if self.bots() > before.bots() {
                before.outbox.finish_request(|it| matches!(it, Request::AddBot(_)));
            }
            let (view, made) = (self.view.clone(), self.made);
            *self = Self { view, made, seen: now, offline_since: None, ..before };
        }
        self.view.elapsed_ms.iter_mut().for_each(|elapsed| *elapsed += self.notes.offline_ms);
        if self.phase == RacePhase::Waiting && self.needs_no_lobby() {
            self.outbox.add_request(Request::Start);
        }
        is_new_phase && self.phase == RacePhase::Countdown && self.is_party() && !self.host
    }

    pub fn go_offline(&mut self, now: Instant) {
        if self.pauses && self.can_move() {
            self.offline_since.get_or_insert(now);
        }
    }

    /// Notes time at the board that the server's clock has missed, for the next move to add.
    pub fn count_offline_time(&mut self, now: Instant) {
        if let Some(since) = &mut self.offline_since {
            self.notes.offline_ms += now.saturating_duration_since(*since).as_millis() as u64;
            *since = now;
        }
    }

    /// Gives a key to the puzzle, and plays what comes of it.
    pub fn press(&mut self, key: &Key, words: Words) -> Result<(), String> {
        let (is_live, pending) = (self.is_live(), self.outbox.after(self.made));
        if let Some(position) = position(&self.view, &self.foreseen, pending, &self.hint, is_live) {
            let moves = self.puzzle.press(key, position, &mut self.notes, words)?;
            self.play(moves);
        }
        Ok(())
    }

    /// Moves behind the one that ends the run are dropped, since the server would refuse them.
    pub fn play(&mut self, moves: Vec<String>) {
        for it in moves {
            if self.is_live() {
                self.hint = None;
                self.outbox.add_move(it, self.made);
                self.foresee();
            }
        }
    }

    /// Plays on the board as many of the unconfirmed moves as the puzzle can by itself.
    fn foresee(&mut self) {
        while let Some(Position { board, unconfirmed: [next, ..], .. }) = self.position()
            && let Some(board) = self.puzzle.after(board, next)
        {
            self.foreseen = Some((self.foreseen.as_ref().map_or(0, |it| it.0) + 1, board));
        }
    }

    /// Asking again tells more of the same hint, and costs no second one.
    pub fn ask_for_hint(&mut self) {
        match &mut self.hint {
            Some(hint) => hint.times += 1,
            None => self.outbox.add_request(Request::Hint),
        }
    }

    pub fn can_autoplay(&self) -> bool {
        self.is_lone() && self.may_hint && self.is_live() && self.puzzle.pace().is_some()
    }

    pub fn toggle_autoplay(&mut self, now: Instant) {
        self.autoplay = self.autoplay.xor(Some(now));
    }

    /// Makes the solver's move, or asks for it, once [`autoplay`](Self::autoplay) is due.
    pub fn play_solvers_move(&mut self, now: Instant) {
        self.autoplay = self.puzzle.pace().filter(|_| self.can_autoplay()).map(|pace| now + pace);
        let must_wait =
            self.outbox.holds(&Request::Hint) || self.outbox.moves.len() >= SOLVERS_LEAD;
        if self.autoplay.is_none() || must_wait {
            return;
        }
        let is_marked = self.mine().is_some_and(|lane| lane.hints.is_some());
        let hinted = self.hint.as_ref().map(|hint| hint.answer.r#move.clone());
        match hinted.or_else(|| self.puzzle.best(self.position().filter(|_| is_marked)?.board)) {
            Some(best) => self.play(vec![best]),
            None => self.outbox.add_request(Request::Hint),
        }
    }

    pub fn mine(&self) -> Option<&LaneView> {
        self.lanes.get(self.you? as usize)
    }

    /// The lanes that are not empty, with their numbers.
    pub fn field(&self) -> impl Iterator<Item = (usize, &LaneView)> {
        self.lanes.iter().enumerate().filter(|(_, lane)| !lane.vacant)
    }

    fn bots(&self) -> usize {
        self.field().filter(|(_, lane)| lane.bot.is_some()).count()
    }

    fn taken_seats(&self) -> usize {
        self.field().filter(|(_, lane)| !lane.ghost).count()
    }

    /// The reader's own lane.
    pub fn position(&self) -> Option<Position<'_>> {
        let pending = self.outbox.after(self.made);
        position(&self.view, &self.foreseen, pending, &self.hint, self.is_live())
    }

    /// Whether the server has the reader's run as under way.
    pub fn can_move(&self) -> bool {
        self.phase == RacePhase::Playing && self.mine().is_some_and(|lane| !lane.done)
    }

    /// Whether the board takes moves. It knows of the run's end before the server says so.
    pub fn is_live(&self) -> bool {
        let board = self.foreseen.as_ref().map(|(_, board)| board).or(self.board.as_ref());
        let is_late =
            self.remaining_ms.is_some_and(|ms| self.seen.elapsed().as_millis() >= ms.into());
        let is_open = self.can_move() && !is_late && self.outbox.takes_moves(self.made);
        is_open && board.is_some_and(|board| !self.puzzle.is_done(board))
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.phase, RacePhase::Waiting | RacePhase::Countdown)
    }

    /// It is over, and was not merely closed before its start.
    pub fn was_run(&self) -> bool {
        self.field().any(|(_, lane)| lane.place.is_some())
    }

    pub fn has_scores(&self) -> bool {
        self.phase == RacePhase::Playing || self.was_run()
    }

    /// A round with others has been run, here or before.
    pub fn has_points(&self) -> bool {
        !self.is_lone() && (self.round > 1 || self.was_run())
    }

    pub fn is_full(&self) -> bool {
        self.taken_seats() >= self.seats as usize
    }

    /// The reader has no lane, and could take one.
    pub fn admits(&self) -> bool {
        let is_barred = self.removed || self.locked && !self.host;
        self.you.is_none() && !(self.is_over() || self.is_full() || is_barred)
    }

    /// The reader has come between a party's rounds, and could take a lane in the next.
    pub fn admits_later(&self) -> bool {
        let is_between =
            self.kind == RaceKind::Party && self.is_over() && self.next_room().is_none();
        is_between && !(self.is_own() || self.is_full() || self.removed || self.locked)
    }

    /// A lock holds guests' names, and so does the host's giving one.
    pub fn may_rename(&self) -> bool {
        self.you.is_some() && !self.renamed && (self.host || !self.locked)
    }

    /// Practice or a daily puzzle, which nobody else can enter.
    pub fn is_lone(&self) -> bool {
        matches!(self.kind, RaceKind::Practice | RaceKind::Daily)
    }

    /// Other people are here, or can come.
    pub fn is_party(&self) -> bool {
        !self.is_lone() && !self.needs_no_lobby()
    }

    /// The reader hosts a race that bots have filled, so there is nobody to wait for.
    fn needs_no_lobby(&self) -> bool {
        self.host && self.you.is_some() && self.taken_seats() == self.bots() + 1 && self.is_full()
    }

    /// What is left of the countdown or the time limit, or with no limit the time since the start.
    pub fn clock(&self, now: Instant) -> Option<Duration> {
        let passed = now.saturating_duration_since(self.seen);
        let left = self.remaining_ms.map(Duration::from_millis);
        let run = self.elapsed_ms.filter(|_| self.phase == RacePhase::Playing);
        let run = run.map(|ms| Duration::from_millis(ms).saturating_add(passed));
        left.map(|it| it.saturating_sub(passed)).or(run)
    }

    /// By lane. A name that several have is followed by the lane's number.
    pub fn names(&self, words: Words) -> Vec<String> {
        let plain = |lane: &LaneView| {
            let name = if lane.erased { words.say("player.erased") } else { printable(&lane.name) };
            match lane.bot {
                Some(level) => words.bot(level),
                None if lane.ghost => words.fill("race.ghost", &[("name", &name)]),
                None if lane.program => words.fill("player.program", &[("name", &name)]),
                None => name,
            }
        };
        let names: Vec<_> = self.lanes.iter().map(plain).collect();
        let folded: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        let numbered = names.into_iter().enumerate().map(|(at, name)| {
            let is_shared = folded.iter().filter(|it| **it == folded[at]).count() > 1;
            if is_shared { format!("{name} ({})", at + 1) } else { name }
        });
        numbered.collect()
    }

    /// Everyone who is here, in a line.
    pub fn roll_call(&self, words: Words) -> String {
        let names = self.names(words);
        self.field().map(|(at, _)| names[at].as_str()).collect::<Vec<_>>().join(", ")
    }

    /// How many lanes are taken, and whether more can be.
    pub fn headcount(&self, words: Words) -> String {
        joined([
            Some(
                words.fill("race.count", &[("count", &self.taken_seats()), ("seats", &self.seats)]),
            ),
            self.locked.then(|| words.say("race.locked")),
        ])
    }

    /// The best first; before play, by points.
    pub fn standings(&self, words: Words) -> Vec<Standing<'_>> {
        let (names, mut field) = (self.names(words), Vec::from_iter(self.field()));
        let is_mine = |number: usize| self.you == Some(number as u32);
        // A place is earned by solving the puzzle or beating a lane. In a game for points every lane
        // has one, unless all share the first.
        let is_tie = field.len() > 1 && field.iter().all(|(_, lane)| lane.place == Some(1));
        let are_all_placed = words.is_endless(&self.game) && !is_tie;
        let last = field.iter().filter_map(|(_, lane)| lane.place).max();
        let has_earned = |lane: &LaneView| are_all_placed || lane.solved || lane.place < last;
        field.sort_by_key(|(number, lane)| {
            (lane.place, lane.rank.unwrap_or(u32::MAX), Reverse(lane.points), !is_mine(*number))
        });
        let standings = (1..).zip(field).map(|(at, (number, lane))| Standing {
            race: self,
            number,
            lane,
            name: names[number].clone(),
            is_mine: is_mine(number),
            place: lane.place.or(lane.solved.then_some(at)).filter(|_| has_earned(lane)),
        });
        standings.collect()
    }

    /// What an unfinished race is waiting for, unless that is the reader's move.
    pub fn status(&self, words: Words) -> Option<String> {
        Some(words.say(match (self.phase, self.mine()) {
            _ if self.removed => "error.not_allowed.removed",
            (RacePhase::Waiting, _) if self.host => return None,
            (RacePhase::Waiting, _) => "race.waiting",
            (RacePhase::Countdown, _) => "race.ready",
            (RacePhase::Playing, Some(_)) if self.is_lone() => return None,
            (RacePhase::Playing, Some(lane)) if lane.done && self.homework => "race.homework.done",
            (RacePhase::Playing, Some(lane)) if lane.solved => "race.solved_waiting",
            (RacePhase::Playing, Some(lane)) if lane.done => "race.done_waiting",
            _ => return None,
        }))
    }

    /// The hint's last stage alone.
    pub fn hinted_move(&self, words: Words) -> Option<String> {
        Some(words.fill("race.hint", &[("move", &self.position()?.hint?.answer.r#move)]))
    }

    pub fn tell_hint(&self, words: Words) -> Option<String> {
        self.puzzle.hint(words, self.position().filter(|it| it.hint.is_some())?)
    }

    pub fn lesson(&self, words: Words) -> Vec<String> {
        let mut lines = self.puzzle.lesson(words);
        if self.daily.is_some() {
            lines.push(words.say("daily.how"));
        } else if !self.is_lone() {
            let best = words.say(&format!("game.{}.best", self.game));
            lines.push(words.fill("race.help", &[("best", &best)]));
            lines.extend(self.homework.then(|| words.say("race.homework.clock")));
        }
        lines
    }

    /// How it went for the reader, or for a watcher who won.
    pub fn outcome(&self, words: Words) -> String {
        let standings = self.standings(words);
        let winners: Vec<_> = standings.iter().filter(|it| it.place == Some(1)).collect();
        match (standings.iter().find(|it| it.is_mine), &winners[..]) {
            _ if !self.was_run() => words.say("reason.closed"),
            (_, [only]) if standings.len() == 1 && only.lane.solved => {
                words.say("result.puzzle_solved")
            }
            _ if standings.len() == 1 => words.unsolved(&self.game),
            (Some(_), [winner]) if winner.is_mine => words.say("result.won"),
            (Some(mine), _) if let Some(place) = mine.place => {
                words.place(place, standings.len() as u32)
            }
            (Some(_), [_, ..]) => words.unsolved(&self.game),
            (_, [winner]) => words.fill("result.winner", &[("name", &winner.name)]),
            _ => words.say("result.no_winner"),
        }
    }

    /// Only what this reader has been able to check.
    pub fn fairness(&self, words: Words) -> Option<String> {
        Some(words.say(match self.notes.judge(self.verifies()?) {
            Fairness::Broken => "race.check.failed",
            Fairness::Consistent => "race.fair.unseen",
            Fairness::Witnessed { after_turns: 0 } if self.you.is_some() => "race.fair.verified",
            Fairness::Witnessed { .. } => "race.fair.late",
        }))
    }

    /// Whether the solution fits its commitment and every board. None unless one is shown, or owed.
    fn verifies(&self) -> Option<bool> {
        let promised = self.notes.commitments[0].as_ref();
        let Some((solution, salt)) = self.solution.as_ref().zip(self.salt.as_ref()) else {
            let is_withheld = self.daily.is_some() && self.you.is_none();
            return (self.is_over() && promised.is_some() && !is_withheld).then_some(false);
        };
        let mut boards = self.lanes.iter().map(|lane| &lane.board).chain([&self.board]).flatten();
        let fits = promised.or(self.commitment.as_ref())
            == Some(&crate::rooms::commitment(salt, solution));
        Some(fits && boards.all(|board| self.puzzle.agrees(board, solution)))
    }
}

/// It borrows only these fields of a race, so that the puzzle and the notes can change meanwhile.
fn position<'a>(
    view: &'a RaceView,
    foreseen: &'a Option<(usize, Value)>,
    pending: &'a [String],
    hint: &'a Option<Hint>,
    is_live: bool,
) -> Option<Position<'a>> {
    let (board, unconfirmed) = match foreseen {
        Some((count, board)) => (board, pending.get(*count..).unwrap_or_default()),
        None => (view.board.as_ref()?, pending),
    };
    let (hinted, hint) =
        (&view.lanes.get(view.you? as usize)?.hinted, hint.as_ref().filter(|_| is_live));
    let (solution, may_hint) = (view.solution.as_deref(), view.may_hint);
    Some(Position { board, unconfirmed, hinted, hint, is_live, may_hint, solution })
}

impl AnyRoom for Race {
    fn id(&self) -> RoomId {
        self.room
    }

    fn code(&self) -> RoomId {
        self.party.unwrap_or(self.room)
    }

    fn is_own(&self) -> bool {
        self.you.is_some() || self.host
    }

    fn is_over(&self) -> bool {
        self.phase == RacePhase::Finished
    }

    fn own_name(&self) -> Option<&str> {
        Some(&self.mine()?.name)
    }

    fn next_room(&self) -> Option<RoomId> {
        self.rematch_room
    }

    fn made(&self) -> u32 {
        self.made
    }

    fn outbox(&self) -> &Outbox {
        &self.outbox
    }

    fn local(&mut self) -> (&mut Outbox, &mut Notes) {
        (&mut self.outbox, &mut self.notes)
    }

    fn receive(&mut self, message: Message, _: Instant) -> bool {
        match message {
            Message::Played(played) if played.room == self.room => {
                if self.outbox.confirm(played.moves) {
                    let told = std::mem::take(&mut self.told_offline_ms);
                    self.notes.offline_ms = self.notes.offline_ms.saturating_sub(told);
                }
                (self.made, self.view.board) = (played.moves, Some(played.board));
            }
            // Standings have no boards, so those of a finished race are kept.
            Message::Standings(mut standings) if standings.room == self.room => {
                for (lane, old) in standings.lanes.iter_mut().zip(self.view.lanes.drain(..)) {
                    (lane.board, lane.hinted) = (old.board, old.hinted);
                }
                self.view.lanes = standings.lanes;
            }
            Message::RaceHint(answer)
                if answer.room == self.room && self.outbox.moves.is_empty() =>
            {
                self.outbox.cancel(&Request::Hint);
                self.hint = Some(Hint { answer, times: 1 });
            }
            Message::Record(record) => {
                self.outbox.take_record_query();
                self.streak = Some(record.streaks.get(&self.game).copied().unwrap_or(0));
            }
            _ => {}
        }
        false
    }

    fn refresh(&mut self) {
        self.hint.take_if(|hint| hint.answer.moves != self.made);
        self.foreseen = None;
        self.foresee();
        if self.phase == RacePhase::Playing {
            let furthest = self.field().map(|(_, lane)| lane.moves).max().unwrap_or(0);
            let unseen = if self.you.is_some() { self.made } else { furthest };
            self.notes.witness([self.commitment.clone(), None], unseen);
        }
        self.notes.warned |= self.verifies() == Some(false);
    }

    fn play_request(&mut self, from: u32, moves: Vec<String>) -> Request {
        // The server adds no time for moves that it has already.
        if from >= self.made {
            self.told_offline_ms = self.notes.offline_ms;
        }
        let offline_ms = Some(self.told_offline_ms).filter(|ms| *ms > 0);
        Request::Play(Play { room: self.room.to_string(), from, moves, offline_ms })
    }

    fn shows_effect(&self, request: &Request) -> bool {
        match request {
            Request::Start => self.phase != RacePhase::Waiting,
            Request::Finish | Request::Hint => self.is_over(),
            Request::Lock(lock) => lock.locked == Some(self.locked),
            Request::Remove(it) => {
                self.is_over() || self.field().all(|(at, _)| at != it.lane as usize)
            }
            Request::Rematch(_) => self.rematch_room.is_some(),
            Request::Join(_) => self.you.is_some(),
            Request::Rename(it) => self.own_name() == Some(&it.name) || self.has_begun(),
            Request::Resign => self.is_over() || self.mine().map_or(!self.host, |lane| lane.done),
            Request::AddBot(_) | Request::Record(_) => false,
            _ => true,
        }
    }

    fn record_query(&self) -> Option<RecordQuery> {
        let ends_a_day = self.daily.is_some() && self.is_over() && self.you.is_some();
        ends_a_day.then(|| RecordQuery { date: Some(today()), ..RecordQuery::default() })
    }

    fn queue_request(&self, level: Level) -> Option<Request> {
        let (game, options) = (self.game.clone(), self.options.as_object().cloned());
        let queue = QueueRace { game, options, level: Some(level), ..QueueRace::default() };
        self.is_over().then_some(Request::QueueRace(queue))
    }

    fn review_path(&self) -> Option<String> {
        let has_review = Game::named(&self.game)?.usual().game().has_review();
        (has_review && self.is_over() && self.made > 0)
            .then(|| format!("api/races/{}/review", self.room))
    }

    fn terms(&self, words: Words) -> String {
        let origin = if self.own_puzzle { "race.own_puzzle" } else { "race.seen_before" };
        joined([
            Some(words.race_kind(self.kind, self.round, self.daily.as_deref())),
            Some(self.puzzle.terms(words)),
            self.seconds.map(|seconds| countdown(Duration::from_secs(seconds.into()))),
            (self.own_puzzle || self.known_deal).then(|| words.say(origin)),
        ])
    }

    fn reports(&self, words: Words, review: &Review) -> Vec<Report> {
        let hints = self.mine().and_then(|lane| lane.hints).unwrap_or(0);
        let guesses = Vec::from_iter(&review.guesses);
        Report::of(words, words.say("player.you"), hints, &guesses).into_iter().collect()
    }

    /// Its link lets others try the same puzzle.
    fn share(&self, words: Words, base: Option<&Base>) -> Vec<String> {
        let standings = self.standings(words);
        let mine = standings.iter().find(|it| it.is_mine);
        let Some((mine, position)) = mine.zip(self.position()) else { return Vec::new() };
        let kind = words.race_kind(self.kind, self.round, self.daily.as_deref());
        let key = if mine.lane.solved { "shared.solved" } else { "shared.unsolved" };
        let placed = standings.len() as u32;
        let headline = joined([
            Some(match words.is_endless(&self.game) {
                true => mine.name.clone(),
                false => words.fill(key, &[("name", &mine.name)]),
            }),
            mine.place.filter(|_| placed > 1).map(|place| words.place(place, placed)),
            Some(words.score(&self.game, mine.lane.score)),
            mine.time(),
            mine.hints(words),
            self.known_deal.then(|| words.say("race.seen_before")),
        ]);
        let link = base.map(|base| match self.daily.as_ref().and_then(|it| it.parse().ok()) {
            Some(date) => base.daily_link(&self.game, date),
            None if self.is_party() => format!("{}#result/{}", base.link(self.room), mine.number),
            None => base.link(self.room),
        });
        let title = format!("bullpen · {} · {kind}", words.game(&self.game));
        [title, headline].into_iter().chain(self.puzzle.grid(words, position)).chain(link).collect()
    }

    fn call(&self) -> Option<&'static str> {
        (self.can_move() && !self.is_lone()).then_some("race.go")
    }

    fn risk_of_leaving(&self) -> Option<&'static str> {
        (!self.pauses && self.mine().is_some_and(|lane| !lane.done)).then_some("leaving.clock")
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use serde_json::json;

    use super::*;
    use crate::terminal::games::Moves;
    use crate::terminal::room::outbox::Outgoing;
    use crate::terminal::ui::Canvas;

    /// A board is a number, a move adds to it, and ten is the goal.
    struct Counting;

    impl Puzzle for Counting {
        fn after(&self, board: &Value, added: &str) -> Option<Value> {
            Some((board.as_u64()? + added.parse::<u64>().ok()?).into())
        }
        fn is_done(&self, board: &Value) -> bool {
            *board == 10
        }
        fn pace(&self) -> Option<Duration> {
            Some(Duration::ZERO)
        }
        fn best(&self, _: &Value) -> Option<String> {
            Some("1".into())
        }
        fn terms(&self, _: Words) -> String {
            unreachable!()
        }
        fn lesson(&self, _: Words) -> Vec<String> {
            unreachable!()
        }
        fn grid(&self, _: Words, _: Position) -> Vec<String> {
            unreachable!()
        }
        fn keys(&self) -> Vec<(Key, &'static str)> {
            unreachable!()
        }
        fn press(&mut self, _: &Key, _: Position, _: &mut Notes, _: Words) -> Moves {
            unreachable!()
        }
        fn width(&self) -> u16 {
            unreachable!()
        }
        fn draw(&self, _: &mut Canvas, _: Position, _: &Notes, _: Rect) {}
        fn read(&self, _: &str, _: Position, _: Words) -> Moves {
            unreachable!()
        }
        fn tell(&self, _: Words, _: Position, _: usize) -> Vec<String> {
            unreachable!()
        }
    }

    fn lane(hints: Option<u32>) -> Value {
        json!({"name": "Mei", "bot": null, "online": true, "moves": 0, "score": 0, "done": false,
            "place": null, "points": 0, "hints": hints})
    }

    fn practice() -> Race {
        let view = json!({"room": "K7QX2M", "seq": 1, "game": "counting", "options": {},
            "phase": "playing", "kind": "practice", "you": 0, "host": true, "round": 1, "seats": 1,
            "locked": false, "may_hint": true, "pauses": true, "board": 0, "lanes": [lane(None)]});
        Race::of(serde_json::from_value(view).unwrap(), Box::new(Counting), Instant::now())
    }

    fn shown(race: &Race) -> (Value, bool) {
        (race.position().unwrap().board.clone(), race.is_live())
    }

    fn sent(race: &mut Race) -> Value {
        match race.outbox.next(race.made) {
            Some(Outgoing::Moves(from, moves)) => json!(race.play_request(from, moves)),
            Some(Outgoing::Request(request)) => json!(request),
            None => Value::Null,
        }
    }

    fn hear(race: &mut Race, mut message: Value) {
        (message["room"], message["seq"]) = ("K7QX2M".into(), 2.into());
        race.receive(serde_json::from_value(message).unwrap(), Instant::now());
        race.refresh();
    }

    #[test]
    fn moves_show_at_once_stop_at_the_goal_and_are_taken_back_if_refused() {
        let mut race = practice();
        race.play(vec!["3".into()]);
        assert_eq!(sent(&mut race)["moves"], json!(["3"]));
        race.play(["2", "5", "1"].map(String::from).into());
        assert_eq!(shown(&race), (json!(10), false));

        hear(&mut race, json!({"type": "played", "moves": 1, "board": 3}));
        assert_eq!(shown(&race).0, 10);
        for batch in [json!(["2", "5"]), json!(["2"])] {
            assert_eq!(sent(&mut race)["moves"], batch);
            race.outbox.refuse();
        }
        race.refresh();
        assert_eq!((shown(&race), race.outbox.uncounted.len()), ((json!(3), true), 2));
    }

    #[test]
    fn the_board_stops_when_the_time_is_up_without_a_word_from_the_server() {
        let mut race = practice();
        race.view.remaining_ms = Some(0);
        race.play(vec!["3".into()]);
        assert_eq!((shown(&race), sent(&mut race)), ((json!(0), false), Value::Null));
    }

    #[test]
    fn time_at_the_board_with_no_connection_is_told_with_the_next_move_and_only_once() {
        let (mut race, now) = (practice(), Instant::now());
        race.go_offline(now);
        let mut race = {
            let mut again = practice();
            again.succeed(Some(race), now + Duration::from_secs(90));
            again
        };
        race.play(vec!["3".into()]);
        assert_eq!(sent(&mut race)["offline_ms"], 90_000);
        hear(&mut race, json!({"type": "played", "moves": 1, "board": 3}));
        race.play(vec!["1".into()]);
        assert_eq!(sent(&mut race)["offline_ms"].as_u64().unwrap_or(0), 0);
    }

    #[test]
    fn the_solver_plays_by_itself_only_once_the_server_has_counted_a_hint() {
        let (mut race, now) = (practice(), Instant::now());
        race.toggle_autoplay(now);
        (0..3).for_each(|_| race.play_solvers_move(now));
        assert_eq!((sent(&mut race), shown(&race).0), (json!(Request::Hint), json!(0)));

        hear(&mut race, json!({"type": "race_hint", "moves": 0, "move": "4"}));
        hear(&mut race, json!({"type": "standings", "lanes": [lane(Some(1))]}));
        (0..8).for_each(|_| race.play_solvers_move(now));
        assert_eq!((shown(&race).0, race.autoplay), (json!(10), None));
        assert_eq!(sent(&mut race)["moves"], json!(["4", "1", "1", "1", "1", "1", "1"]));
    }

    #[test]
    fn asking_again_for_a_hint_tells_more_of_it_and_costs_no_second_one() {
        let mut race = practice();
        race.ask_for_hint();
        assert_eq!(sent(&mut race), json!(Request::Hint));
        hear(&mut race, json!({"type": "race_hint", "moves": 0, "move": "4", "why": "so"}));
        race.ask_for_hint();
        assert_eq!(sent(&mut race), Value::Null);
        let hint = race.position().unwrap().hint.unwrap();
        assert_eq!((hint.times, hint.answer.why.clone()), (2, Some("so".into())));
    }
}
