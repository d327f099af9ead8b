//! What a race's followers are told.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::{RaceRoom, reader};
use crate::game::race::{After, Entry, Event, RacePhase, Reader, Scene};
use crate::game::{BrokenLog, Moment};
use crate::hub::audience::Follower;
use crate::hub::outbox::{Delivery, Intent, Outbox};
use crate::protocol::{Error, Message, Played, Standings};

/// A little over a quarter of a second, so that no second has five even after some jitter.
const STANDINGS_GAP: Duration = Duration::from_millis(270);
/// Game time may stand still just short of a bot's move, and the room must not spin meanwhile.
const SHORTEST_SLEEP: Duration = Duration::from_millis(20);

/// How far the followers' knowledge is behind.
pub struct Told {
    /// The latest game time that anything was shown for.
    pub as_of: Moment,
    /// A bit for each lane that has a connection on any node.
    pub online: u64,
    /// The same on this node.
    here: u64,
    pub last_online: Option<Moment>,
    lacks_race: bool,
    lacks_standings: bool,
    next_standings: Instant,
    /// When a bot next moves.
    next_step: Option<Moment>,
}

impl Told {
    pub fn new(as_of: Moment) -> Self {
        Self {
            as_of,
            online: 0,
            here: 0,
            last_online: None,
            lacks_race: false,
            lacks_standings: false,
            next_standings: Instant::now(),
            next_step: None,
        }
    }
}

impl RaceRoom {
    /// Moves on by one stored entry.
    pub(super) fn advance(&mut self, entry: &Entry, after: After) -> Result<(), BrokenLog> {
        let is_play = entry.events.iter().all(|event| matches!(event, Event::Played(..)));
        if is_play && self.told.lacks_race {
            self.show_changes();
        }
        let outline = |room: &Self| (room.race.phase(), room.race.has_one_person());
        let (before, rematch) = (outline(self), self.race.rematch_room());
        self.race.adopt(entry, after)?;
        self.stage.audience.has_changed |= !is_play;
        self.told.lacks_race |= outline(self) != before || self.race.phase() == RacePhase::Finished;
        for event in &entry.events {
            match *event {
                Event::Played(lane, _) => {
                    let player = self.race.player_in(lane);
                    let followers = self.stage.audience.followers().iter();
                    followers
                        .filter(|it| it.plays && it.player() == player)
                        .for_each(|it| self.confirm(it));
                }
                Event::Locked(_) | Event::Vacated(_) => self.told.lacks_race = true,
                _ => {}
            }
            self.told.lacks_standings |= !matches!(event, Event::Dealt(_) | Event::Started);
        }
        if self.race.rematch_room() != rematch {
            self.show_changes();
            self.stage.audience.followers().iter().for_each(|follower| self.send_on(follower));
        }
        Ok(())
    }

    /// Tells everyone what they lack, as far as it is time to. Says whether that was the whole race.
    pub(super) fn show_changes(&mut self) -> bool {
        self.take_roll();
        let (scene, audience) = (self.scene(), &self.stage.audience);
        self.told.lacks_standings |= self.told.next_step.is_some_and(|step| step <= scene.now);
        let shows_race = std::mem::take(&mut self.told.lacks_race);
        if shows_race && !audience.followers().is_empty() {
            self.show_race(audience.followers(), &scene);
        }
        // Standings have no boards, so none follows the finished race unless something more changes.
        self.told.lacks_standings &= !(shows_race && self.race.phase() == RacePhase::Finished);
        if self.told.lacks_standings && self.told.next_standings <= Instant::now() {
            self.told.lacks_standings = false;
            self.told.next_standings = Instant::now() + STANDINGS_GAP;
            let (room, seq, lanes) =
                (self.race.room(), self.race.seq(), self.race.standings(&scene));
            let json = Message::Standings(Standings { room, seq, lanes }).to_json();
            audience.tell_all(&Delivery::Share(String::new(), json.into()));
        }
        self.told.as_of = scene.now;
        if !self.told.lacks_standings {
            self.told.next_step = self.race.next_step(scene.now);
        }
        shows_race
    }

    /// Shows the whole race to one connection, unless everyone is about to be shown it anyway.
    pub(super) fn show_at_least(&mut self, outbox: &Arc<Outbox>) -> Result<(), Error> {
        self.take_roll();
        if !self.told.lacks_race {
            let follower = self.stage.audience.find(outbox)?;
            self.show_race(std::slice::from_ref(follower), &self.scene());
        }
        self.show_changes();
        Ok(())
    }

    fn show_race(&self, followers: &[Follower], scene: &Scene) {
        let (mut view, mut end) = (self.race.view(Reader::default(), scene), None);
        for follower in followers {
            let has_other_lanes = self.race.readdress(&mut view, reader(follower), scene);
            end.take_if(|_| has_other_lanes);
            let end: &Arc<str> = end.get_or_insert_with(|| view.take_json_end().into());
            self.stage.audience.tell(follower, Delivery::Share(view.json_start(), end.clone()));
        }
    }

    /// Tells a player how their lane now stands.
    pub(super) fn confirm(&self, follower: &Follower) {
        if let Some((moves, board)) = self.race.board(reader(follower)) {
            let played = Played { room: self.race.room(), seq: self.race.seq(), moves, board };
            self.stage.audience.tell(follower, (&Message::Played(played)).into());
        }
    }

    pub(super) fn send_on(&self, follower: &Follower) {
        let intent = if follower.plays { Intent::Resume } else { Intent::Watch };
        if let Some(room) = self.race.rematch_room() {
            self.stage.audience.tell(follower, Delivery::Enter(room, intent));
        }
    }

    pub(super) fn standings_due(&self) -> Option<Instant> {
        if self.stage.audience.followers().is_empty() {
            return None;
        } else if self.told.lacks_standings {
            return Some(self.told.next_standings);
        }
        Some(Instant::now() + self.stage.now().until(self.told.next_step?).max(SHORTEST_SLEEP))
    }

    pub(super) fn take_roll(&mut self) {
        if std::mem::take(&mut self.stage.audience.has_changed) {
            let followers = self.stage.audience.followers().iter();
            let lanes = followers.filter_map(|follower| self.race.lane_for(reader(follower)));
            self.told.here = lanes.fold(0, |here, lane| here | 1 << lane);
            self.stage.set_present(self.told.here);
        }
        let online = self.told.here | self.stage.elsewhere;
        if online | self.told.online != 0 {
            self.told.last_online = Some(self.stage.now());
        }
        self.told.lacks_standings |= std::mem::replace(&mut self.told.online, online) != online;
    }
}
