//! A room with a race in it.

mod dealing;
mod moves;
mod requests;
mod telling;

use tokio::sync::oneshot;
use tokio::time::Instant;

use self::telling::Told;
use super::ledger::refresh;
use super::stage::{Room, Stage};
use crate::game::race::{After, Change, Dealing, Entry, Event, Race, Reader, Scene};
use crate::game::{BrokenLog, Moment, PlayerId};
use crate::hub::audience::Follower;
use crate::hub::mail::Mail;
use crate::store::{Write, unix_ms};

pub struct RaceRoom {
    stage: Stage,
    race: Race,
    told: Told,
    dealing: Option<oneshot::Receiver<Option<Dealing>>>,
}

impl RaceRoom {
    pub fn new(stage: Stage, race: Race) -> Self {
        let mut told = Told::new(stage.now());
        told.online = stage.elsewhere;
        Self { told, stage, race, dealing: None }
    }

    /// `change` has been stored, and is about to be adopted.
    fn call_host(&self, change: &Change) {
        let Some(call) = self.race.call_to_host(change) else { return };
        let sees = |it: &Follower| it.id == call.player && !it.outbox.is_hidden();
        if !self.stage.audience.followers().iter().any(sees) {
            self.stage.hub().calls.make(call);
        }
    }

    /// Game time may step back, but no bot's move is ever taken back.
    fn scene(&self) -> Scene {
        let now = self.stage.now().max(self.told.as_of);
        Scene {
            now,
            unix_ms: unix_ms(),
            online: self.told.online,
            last_online: self.told.last_online,
        }
    }
}

fn reader(follower: &Follower) -> Reader {
    Reader { player: Some(follower.id), plays: follower.plays }
}

impl Room for RaceRoom {
    type Event = Event;
    type Change = Change;
    type Thought = Option<Dealing>;

    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn seq(&self) -> u32 {
        self.race.seq()
    }

    fn due(&self) -> Option<Moment> {
        self.race.due()
    }

    fn player_in(&self, place: usize) -> Option<PlayerId> {
        self.race.player_in(place)
    }

    fn expire(&self) -> Option<Change> {
        self.race.expire(&self.scene())
    }

    fn write(change: &Change) -> Write {
        change.into()
    }

    fn adopt(&mut self, change: Change) {
        for event in &change.entry.events {
            if let Event::Played(_, moves) = event {
                self.stage.hub().meters.moves.inc_by(moves.len() as u64);
            }
        }
        self.call_host(&change);
        self.advance(&change.entry, change.after).expect("a decided entry can follow");
    }

    fn apply(&mut self, entry: &Entry) -> Result<(), BrokenLog> {
        self.advance(entry, After::default())
    }

    fn show(&mut self) -> bool {
        self.show_changes()
    }

    async fn handle(&mut self, mail: Mail) {
        self.answer(mail).await;
    }

    async fn do_chores(&mut self) {
        self.take_roll();
        let is_behind = self.stage.stale || self.race.is_overdue(&self.scene());
        if is_behind && Box::pin(refresh(self)).await.is_err() {
            return self.stage.retry_later();
        }
        self.start_dealing();
    }

    fn alarm(&self) -> Option<Instant> {
        self.standings_due()
    }

    fn thinking(&mut self) -> Option<&mut oneshot::Receiver<Self::Thought>> {
        self.dealing.as_mut()
    }

    async fn conclude(&mut self, thought: Option<Self::Thought>) {
        if self.take_deal(thought.flatten()).await.is_err() {
            self.stage.retry_later();
        }
    }
}
