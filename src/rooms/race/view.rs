//! What one reader may know of a race. [`Race::view`] is the only way for the deal, or another
//! lane's board, to leave it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::lane::{Lane, Who};
use super::{Level, Moment, Player, PlayerId, Race, RoomId, commitment};
use crate::puzzles::{Position, Standing};

/// A race as one reader sees it: the body of the `race` message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceView<Lanes = Vec<LaneView>> {
    /// The room's code.
    pub room: RoomId,
    /// How many changes the room has stored. Presence and bots' moves do not count.
    pub seq: u32,
    /// The game's name, such as `codes`.
    pub game: String,
    /// The game's options, with every default filled in.
    pub options: Value,
    /// How far the race has come.
    pub phase: RacePhase,
    /// How the room came to be.
    pub kind: RaceKind,
    /// The reader's lane; none for a watcher.
    pub you: Option<u32>,
    /// Whether the reader is the host.
    pub host: bool,
    /// Whether the host has removed the reader.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
    /// Whether the reader may ask for hints.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_hint: bool,
    /// Whether the host has given the reader a name, which they cannot change.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub renamed: bool,
    /// The reader's own board, once play has begun.
    pub board: Option<Value>,
    /// Time left of the countdown, or of the race.
    pub remaining_ms: Option<u64>,
    /// Time since play began.
    pub elapsed_ms: Option<u64>,
    /// In homework: time since the reader first got the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_ms: Option<u64>,
    /// The time limit.
    pub seconds: Option<u32>,
    /// How many people and bots it has room for.
    pub seats: u32,
    /// Which round this is, from 1.
    pub round: u32,
    /// In a party's later rounds: the code of its first, by which people join all evening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub party: Option<RoomId>,
    /// The name of a party's host, who may have no lane. It is their own text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host_name: Option<String>,
    /// Whether it stays open until its limit, and each lane has its own clock.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub homework: bool,
    /// Whether the host admits nobody new.
    pub locked: bool,
    /// Whether the puzzle was chosen and not dealt: by the host, or in a race that this repeats.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_puzzle: bool,
    /// Whether the puzzle was the host's own or an earlier game's, and so may have been known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known_deal: bool,
    /// Whether the clock stands while no connection of the player follows the room.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pauses: bool,
    /// The date, for a daily puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
    /// From the start: the lower-case hex SHA-256 of `salt + ":" + solution`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commitment: Option<String>,
    /// Shown once the race is finished, as a host would type it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// Shown once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// Shown once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub salt: Option<String>,
    /// The solver's score on a finished daily puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<u64>,
    /// The room of the next round, once the host has opened it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rematch_room: Option<RoomId>,
    /// Every lane, by its number.
    pub lanes: Lanes,
}

/// One lane of a race.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LaneView {
    /// The player's name. It is their own text: never treat it as markup.
    pub name: String,
    /// The level of the bot in this lane, if there is one.
    pub bot: Option<Level>,
    /// Whether the player has a connection that follows the room. A bot always has.
    pub online: bool,
    /// How many moves it has made.
    pub moves: u32,
    /// Its progress, in the game's own measure.
    pub score: u64,
    /// Whether it will make no more moves.
    pub done: bool,
    /// From 1, once the race is finished. Equals share one.
    pub place: Option<u32>,
    /// One for each lane beaten in earlier rounds, and in this one once it is finished.
    pub points: u32,
    /// Whether it has solved the puzzle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solved: bool,
    /// Once it is done: the time from the start to its last move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// Before how many moves it took a hint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hints: Option<u32>,
    /// Whether it replays what the named player did in an earlier game on this deal.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ghost: bool,
    /// Whether its player has left or been removed. It only keeps the others' numbers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vacant: bool,
    /// Whether the player was forgotten, or removed after the finish, so that `name` is a placeholder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub erased: bool,
    /// Whether the player said in `hello` that a program plays.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub program: bool,
    /// Whether the player has been away since an earlier round, or among strangers for the grace
    /// period, so that the race may end without them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sits_out: bool,
    /// During play: its place as things stand, once it has got anywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
    /// Shown in a finished `race`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Value>,
    /// Shown with `board`: the moves, from 1, before which it took a hint.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hinted: Vec<u32>,
}

/// How one lane did in one round: a row of a party's results.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RoundResult {
    /// Which round it was, from 1.
    pub round: u32,
    /// That round's game.
    pub game: String,
    /// A number that is this player's in every round of the party.
    pub entrant: u32,
    /// Their name in that round. It is their own text.
    pub name: String,
    /// Whether the player was forgotten or removed, so that `name` is a placeholder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub erased: bool,
    /// The level, if it is a bot.
    pub bot: Option<Level>,
    /// From 1. Equals share one.
    pub place: u32,
    /// In the game's own measure.
    pub score: u64,
    /// Whether they solved the puzzle.
    pub solved: bool,
    /// How many moves they made, which is 0 if they stayed away.
    pub moves: u32,
    /// The time of their last move, if they were done before the round was.
    pub time_ms: Option<u64>,
    /// The points of that round alone.
    pub round_points: u32,
    /// Their points after that round.
    pub points: u32,
}

/// One of the caller's races, in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RaceSummary {
    /// The room's code.
    pub room: RoomId,
    /// The room's `seq` when this last changed.
    pub seq: u32,
    /// When the room was opened, in seconds since 1970.
    pub created: u64,
    /// The game's name.
    pub game: String,
    /// The game's options.
    pub options: Value,
    /// How the room came to be.
    pub kind: RaceKind,
    /// How far the race has come.
    pub phase: RacePhase,
    /// Which round this is, from 1.
    pub round: u32,
    /// The date, for a daily puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<String>,
    /// The caller's lane; none for a host without one.
    pub you: Option<u32>,
    /// Whether the caller is the host.
    pub host: bool,
    /// Whether this is practice in which no move has been made.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untouched: bool,
    /// Whether it finished while the caller was away, and they have not followed it since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
    /// The caller's place, once the race is finished.
    pub place: Option<u32>,
    /// How many lanes have a place. Left out if the caller neither solved the puzzle nor beat a
    /// lane, unless the game is played for points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placed: Option<u32>,
    /// The caller's score, once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// Whether the caller solved the puzzle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solved: bool,
    /// The time from the start to the caller's last move, once the race is finished.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// Whether the caller took a hint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    /// Whether the puzzle was the host's own or an earlier game's, and so may have been known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known_deal: bool,
}

/// How far a race has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RacePhase {
    /// Players are joining.
    Waiting,
    /// Play is about to begin.
    Countdown,
    /// Everyone plays at once.
    Playing,
    /// There are places, unless it was closed before play.
    Finished,
    /// A phase of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// How a race came to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RaceKind {
    /// Opened by a host, for whoever has the link.
    Party,
    /// Gathered by the queue. It has no host.
    Stranger,
    /// A race of one.
    Practice,
    /// One player's attempt at a day's puzzle.
    Daily,
    /// A kind of a later server.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// What a race cannot know by itself.
#[derive(Debug, Clone, Copy)]
pub struct Situation {
    pub now: Moment,
    /// The time of day, in milliseconds since 1970.
    pub unix_ms: u64,
    /// A bit for each lane whose player follows the room.
    pub online: u64,
    /// A bit for each lane whose player has been away for the grace period.
    pub gone: u64,
    /// When a player was last known to follow it; none if nobody has since it was loaded.
    pub last_online: Option<Moment>,
}

impl Situation {
    /// With nobody there.
    pub fn at(now: Moment, unix_ms: u64) -> Self {
        Self { now, unix_ms, online: 0, gone: 0, last_online: None }
    }

    pub(super) fn is_online(&self, lane: usize) -> bool {
        self.online >> lane & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Viewer {
    pub player: Option<PlayerId>,
    /// False for a watcher, who is shown no board even if they have a lane.
    pub plays: bool,
}

/// How many moves the lane had made, the move to make, and what explains it.
type Hint = (u32, String, Option<Value>);

impl Race {
    /// The race as `viewer` may see it.
    pub fn view(&self, viewer: Viewer, situation: &Situation) -> RaceView {
        self.view_around(self.lanes_for(viewer, situation), viewer, situation)
    }

    /// Whether `viewer` may see the answer and every board. Those alike in this see the same lanes.
    pub fn is_revealed_to(&self, viewer: Viewer, situation: &Situation) -> bool {
        let is_owner = viewer.player.is_some_and(|player| self.is_host(player));
        self.began.and(self.finished).is_some()
            && (is_owner || self.require_public(situation).is_ok())
    }

    pub fn lanes_for(&self, viewer: Viewer, situation: &Situation) -> Vec<LaneView> {
        let mut lanes = self.standings(situation);
        if self.is_revealed_to(viewer, situation) {
            for (shown, lane) in lanes.iter_mut().zip(&self.lanes) {
                shown.board = self.board_in(lane);
                shown.hinted = lane.hinted.to_vec();
            }
        }
        lanes
    }

    /// The rest of the view. The lanes are most of it, and can so be written once for many viewers.
    pub fn view_around<L>(&self, lanes: L, viewer: Viewer, situation: &Situation) -> RaceView<L> {
        let dealt = self.dealt.as_ref().filter(|_| self.began.is_some());
        let revealed = dealt.filter(|_| self.is_revealed_to(viewer, situation));
        let (lane, person) = (self.lane_for(viewer), viewer.player.and_then(|id| self.person(id)));
        let (game, options) = self.setup.options.describe();
        RaceView {
            room: self.room,
            seq: self.seq,
            game,
            options,
            phase: self.phase(),
            kind: self.setup.kind,
            you: lane.map(|lane| lane as u32),
            host: viewer.player.is_some_and(|player| self.is_host(player)),
            removed: person.is_some_and(|person| self.people[person].is_banned),
            renamed: person.is_some_and(|person| self.people[person].is_name_fixed),
            may_hint: lane.is_some() && self.allow_hint(situation).is_ok(),
            board: self.lane_for(viewer).and_then(|lane| self.board_in(&self.lanes[lane])),
            remaining_ms: self.remaining_ms(situation.now),
            elapsed_ms: self.elapsed_ms(situation.now),
            own_ms: (lane.map(|lane| &self.lanes[lane]).filter(|lane| lane.shown_ms.is_some()))
                .and_then(|lane| Some(lane.own_ms(self.elapsed_ms(situation.now)?))),
            seconds: self.setup.seconds,
            seats: self.setup.seats as u32,
            round: self.setup.round,
            party: self.setup.earlier.map(|earlier| earlier.first),
            host_name: (self.people.first().map(|host| &host.player))
                .filter(|host| self.setup.kind == RaceKind::Party && !host.is_erased())
                .map(|host| host.name.to_string()),
            homework: self.setup.homework,
            locked: self.is_locked,
            own_puzzle: self.setup.own_puzzle,
            known_deal: self.is_known_deal(),
            pauses: self.pauses(),
            daily: self.setup.daily.map(|day| day.to_string()),
            lanes,
            commitment: dealt.and_then(|dealt| {
                Some(commitment(&hex::encode(dealt.salt), dealt.deal.solution.as_ref()?))
            }),
            puzzle: revealed.map(|dealt| dealt.deal.puzzle.clone()),
            solution: revealed.and_then(|dealt| dealt.deal.solution.clone()),
            salt: revealed.map(|dealt| hex::encode(dealt.salt)),
            par: revealed.and_then(|dealt| dealt.par),
            rematch_room: self.rematch_room,
        }
    }

    /// How many moves the reader has made, and their own board.
    pub fn board(&self, viewer: Viewer) -> Option<(u32, Box<RawValue>)> {
        let lane = &self.lanes[self.lane_for(viewer)?];
        Some((lane.steps.len() as u32, self.shown_position(lane)?.board_json()))
    }

    /// Works out the solver's next move for the reader, which may take a while, and why it is that.
    pub fn hint(&self, viewer: Viewer) -> impl FnOnce() -> Option<Hint> + Send + use<> {
        let lane = self.lane_for(viewer).map(|lane| &self.lanes[lane]);
        let asked = lane.and_then(|lane| Some((lane.steps.len() as u32, lane.position.clone()?)));
        move || {
            let (moves, position) = asked?;
            position.hint().map(|(best, why)| (moves, best, why))
        }
    }

    fn board_in(&self, lane: &Lane) -> Option<Value> {
        self.shown_position(lane).map(Position::board)
    }

    fn shown_position<'a>(&self, lane: &'a Lane) -> Option<&'a dyn Position> {
        lane.position.as_deref().filter(|_| self.has_board(lane))
    }

    pub fn lane_for(&self, viewer: Viewer) -> Option<usize> {
        self.lane_of(viewer.player.filter(|_| viewer.plays)?)
    }

    /// What anyone may know of each lane.
    pub fn standings(&self, situation: &Situation) -> Vec<LaneView> {
        let results = self.places().into_iter().zip(self.points());
        let lanes = self.lanes.iter().zip(results).enumerate();
        let ranks = self.ranks(situation.now);
        let view = |(number, (lane, (place, points))): (usize, (&Lane, _))| {
            let (progress, named) =
                (lane.progress(self.elapsed_ms(situation.now)), self.shown_in(lane));
            let named = named.as_ref();
            let is_vacant = lane.who == Who::Nobody;
            let name = named.map_or(if is_vacant { "" } else { "Bot" }, |player| &player.name);
            LaneView {
                name: name.to_owned(),
                bot: if let Who::Bot(level) = lane.who { Some(level) } else { None },
                online: matches!(lane.who, Who::Bot(_))
                    || situation.is_online(number) && !is_vacant,
                moves: progress.moves as u32,
                score: progress.standing.score,
                done: progress.is_done || is_vacant,
                place,
                points,
                solved: progress.standing.solved,
                time_ms: progress.ms.filter(|_| progress.is_done),
                hints: Some(lane.hinted.len() as u32).filter(|&hints| hints > 0),
                ghost: matches!(lane.who, Who::Ghost(_)),
                vacant: is_vacant,
                erased: named.is_some_and(Player::is_erased),
                program: named.is_some_and(|player| player.program),
                sits_out: lane.sits_out,
                rank: ranks[number],
                board: None,
                hinted: Vec::new(),
            }
        };
        lanes.map(view).collect()
    }

    /// The final standings as rows, the best first. None until the finish.
    pub(super) fn results(&self, situation: &Situation) -> Option<Vec<RoundResult>> {
        self.finished?;
        let (round, (game, _)) = (self.setup.round, self.setup.options.describe());
        let row = |(shown, lane): (LaneView, &Lane)| {
            Some(RoundResult {
                round,
                game: game.clone(),
                entrant: lane.entrant,
                name: shown.name,
                erased: shown.erased,
                bot: shown.bot,
                place: shown.place?,
                score: shown.score,
                solved: shown.solved,
                moves: shown.moves,
                time_ms: shown.time_ms,
                round_points: shown.points - lane.points,
                points: shown.points,
            })
        };
        let lanes = self.standings(situation).into_iter().zip(&self.lanes);
        let mut rows = Vec::from_iter(lanes.filter_map(row));
        rows.sort_by_key(|row| row.place);
        Some(rows)
    }

    /// Each lane's place, once the race has been run.
    pub(super) fn places(&self) -> Vec<Option<u32>> {
        if self.finished.is_none() || self.began.is_none() {
            return vec![None; self.lanes.len()];
        }
        places_by(self.lanes.iter().map(|lane| (lane.who != Who::Nobody).then(|| lane.rank())))
    }

    /// The same during play, by no more than everyone is shown.
    fn ranks(&self, now: Moment) -> Vec<Option<u32>> {
        let rank = |lane: &Lane| {
            let progress = lane.progress(self.elapsed_ms(now));
            let Standing { solved, merit, is_timed, .. } = progress.standing;
            let time = progress.ms.filter(|_| is_timed && progress.is_done);
            let has_got_anywhere = (solved || merit > 0) && self.phase() == RacePhase::Playing;
            has_got_anywhere.then_some((!solved, Reverse(merit), time.is_none(), time))
        };
        places_by(self.lanes.iter().map(rank))
    }

    /// Each lane's points so far: one for every lane that it has beaten in any round.
    pub(super) fn points(&self) -> Vec<u32> {
        let places = self.places();
        let beaten = |own| places.iter().flatten().filter(|&&other| other > own).count() as u32;
        self.lanes
            .iter()
            .zip(&places)
            .map(|(lane, own)| lane.points + own.map_or(0, beaten))
            .collect()
    }

    fn remaining_ms(&self, now: Moment) -> Option<u64> {
        match self.phase() {
            RacePhase::Countdown => Some(now.max(self.at).until(self.due?).as_millis() as u64),
            RacePhase::Playing => {
                self.setup.seconds.and(Some(self.limit_ms().saturating_sub(self.elapsed_ms(now)?)))
            }
            _ => None,
        }
    }
}

/// Places from 1, with the lowest key first. Equals share one.
fn places_by<K: Ord>(keys: impl Iterator<Item = Option<K>>) -> Vec<Option<u32>> {
    let keys: Vec<_> = keys.collect();
    let place = |own| 1 + keys.iter().flatten().filter(|&other| other < own).count() as u32;
    keys.iter().map(|own| own.as_ref().map(place)).collect()
}
