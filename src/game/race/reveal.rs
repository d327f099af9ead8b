//! The one door through which a deal and the lanes' boards leave a race.

use serde_json::Value;

use super::lane::{Lane, Who};
use super::{LaneView, Moment, Player, PlayerId, Race, RacePhase, RaceView, commitment};

/// What a race cannot know by itself.
#[derive(Debug, Clone, Copy)]
pub struct Scene {
    pub now: Moment,
    /// The time of day, in milliseconds since 1970.
    pub unix_ms: u64,
    /// A bit for each lane whose player follows the room.
    pub online: u64,
    /// When a player was last known to follow it; none if nobody has since it was loaded.
    pub last_online: Option<Moment>,
}

impl Scene {
    /// With nobody there.
    pub fn at(now: Moment, unix_ms: u64) -> Self {
        Self { now, unix_ms, online: 0, last_online: None }
    }

    pub(super) fn is_online(&self, lane: usize) -> bool {
        self.online >> lane & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Reader {
    pub player: Option<PlayerId>,
    /// False for a watcher, who is shown no board even if they have a lane.
    pub plays: bool,
}

/// How many moves the lane had made, the move to make, and what explains it.
type Hint = (u32, String, Option<Value>);

impl Race {
    /// The race as `reader` may see it.
    pub fn view(&self, reader: Reader, scene: &Scene) -> RaceView {
        let is_owner = reader.player.is_some_and(|player| self.is_host(player));
        let may_know = self.finished.is_some() && (is_owner || self.require_public(scene).is_ok());
        let dealt = self.dealt.as_ref().filter(|_| self.began.is_some());
        let revealed = dealt.filter(|_| may_know);
        let mut lanes = self.standings(scene);
        for (shown, lane) in lanes.iter_mut().zip(&self.lanes).filter(|_| revealed.is_some()) {
            shown.board = self.board_in(lane);
            shown.hinted = lane.hinted.to_vec();
        }
        let (game, options) = self.setup.contest.describe();
        let mut view = RaceView {
            room: self.room,
            seq: self.seq,
            game,
            options,
            phase: self.phase(),
            kind: self.setup.kind,
            you: None,
            host: false,
            removed: false,
            may_hint: false,
            board: None,
            remaining_ms: self.remaining_ms(scene.now),
            elapsed_ms: self.elapsed_ms(scene.now),
            seconds: self.setup.seconds,
            seats: self.setup.seats as u32,
            round: self.setup.round,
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
        };
        self.address(&mut view, reader, scene);
        view
    }

    /// Turns one reader's view into another's, which is far cheaper than making it anew. Says whether
    /// its lanes had to be.
    pub fn readdress(&self, view: &mut RaceView, reader: Reader, scene: &Scene) -> bool {
        match self.setup.daily {
            Some(_) => *view = self.view(reader, scene),
            None => self.address(view, reader, scene),
        }
        self.setup.daily.is_some()
    }

    fn address(&self, view: &mut RaceView, reader: Reader, scene: &Scene) {
        let (lane, person) = (self.lane_for(reader), reader.player.and_then(|id| self.person(id)));
        view.you = lane.map(|lane| lane as u32);
        view.host = reader.player.is_some_and(|player| self.is_host(player));
        view.removed = person.is_some_and(|person| self.people[person].is_banned);
        view.may_hint = lane.is_some() && self.allow_hint(scene).is_ok();
        view.board = self.board(reader).map(|(_, board)| board);
    }

    /// How many moves the reader has made, and their own board.
    pub fn board(&self, reader: Reader) -> Option<(u32, Value)> {
        let lane = &self.lanes[self.lane_for(reader)?];
        Some((lane.steps.len() as u32, self.board_in(lane)?))
    }

    /// Works out the solver's next move for the reader, which may take a while, and why it is that.
    pub fn hint(&self, reader: Reader) -> impl FnOnce() -> Option<Hint> + Send + use<> {
        let lane = self.lane_for(reader).map(|lane| &self.lanes[lane]);
        let asked = lane.and_then(|lane| Some((lane.steps.len() as u32, lane.position.clone()?)));
        move || {
            let (moves, position) = asked?;
            position.hint().map(|(best, why)| (moves, best, why))
        }
    }

    fn board_in(&self, lane: &Lane) -> Option<Value> {
        let is_shown = self.began.is_some() && lane.who != Who::Nobody;
        lane.position.as_ref().filter(|_| is_shown).map(|position| position.board())
    }

    pub fn lane_for(&self, reader: Reader) -> Option<usize> {
        self.lane_of(reader.player.filter(|_| reader.plays)?)
    }

    /// What anyone may know of each lane.
    pub fn standings(&self, scene: &Scene) -> Vec<LaneView> {
        let results = self.places().into_iter().zip(self.points());
        let lanes = self.lanes.iter().zip(results).enumerate();
        let view = |(number, (lane, (place, points))): (usize, (&Lane, _))| {
            let (progress, named) =
                (lane.progress(self.elapsed_ms(scene.now)), self.shown_in(lane));
            let named = named.as_ref();
            let is_vacant = lane.who == Who::Nobody;
            let name = named.map_or(if is_vacant { "" } else { "Bot" }, |player| &player.name);
            LaneView {
                name: name.to_owned(),
                bot: if let Who::Bot(level) = lane.who { Some(level) } else { None },
                online: matches!(lane.who, Who::Bot(_)) || scene.is_online(number) && !is_vacant,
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
                board: None,
                hinted: Vec::new(),
            }
        };
        lanes.map(view).collect()
    }

    /// Each lane's place, once the race has been run.
    pub(super) fn places(&self) -> Vec<Option<u32>> {
        if self.finished.is_none() || self.began.is_none() {
            return vec![None; self.lanes.len()];
        }
        let rank = |lane: &Lane| (lane.who != Who::Nobody).then(|| lane.rank());
        let ranks: Vec<_> = self.lanes.iter().map(rank).collect();
        let place = |own| 1 + ranks.iter().flatten().filter(|&other| other < own).count() as u32;
        ranks.iter().map(|own| own.as_ref().map(place)).collect()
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
