//! A room with a duel in it.

mod calling;
mod chores;
mod requests;
mod roll;
mod telling;

use tokio::sync::oneshot;
use tokio::time::Instant;

use self::roll::Roll;
use super::stage::{Room, Stage};
use crate::game::duel::{Change, Duel, Entry, Event, Scene, Seat};
use crate::game::{BrokenLog, Moment, PlayerId};
use crate::hub::mail::Mail;
use crate::rules::Code;
use crate::store::Write;

pub struct DuelRoom {
    stage: Stage,
    duel: Duel,
    roll: Roll,
    /// Followers have not yet been shown the latest change.
    unshown: bool,
    /// A bot whose turn it is need not wait for its deadline: no other node is thinking for it.
    may_think: bool,
    thinking: Option<oneshot::Receiver<(Code, u32)>>,
    /// The time of the latest reminder that was asked for.
    planned: Option<Moment>,
}

impl DuelRoom {
    pub fn new(stage: Stage, duel: Duel) -> Self {
        let mut roll = Roll::new(stage.now());
        roll.take([1, 2].map(|bit| stage.elsewhere & bit != 0), stage.now());
        Self { stage, duel, roll, unshown: false, may_think: true, thinking: None, planned: None }
    }

    fn scene(&self) -> Scene {
        let grace = self.stage.hub().settings.grace;
        Scene { now: self.stage.now(), presence: self.roll.presence, grace }
    }
}

impl Room for DuelRoom {
    type Event = Event;
    type Change = Change;
    /// A bot's guess, and the `seq` at which it saw the game.
    type Thought = (Code, u32);

    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn seq(&self) -> u32 {
        self.duel.seq()
    }

    fn due(&self) -> Option<Moment> {
        self.duel.due()
    }

    fn expire(&self) -> Option<Change> {
        self.duel.expire(&self.scene())
    }

    fn player_in(&self, place: usize) -> Option<PlayerId> {
        self.duel.player_in(*Seat::BOTH.get(place)?)
    }

    fn write(change: &Change) -> Write {
        change.into()
    }

    fn adopt(&mut self, change: Change) {
        if change.after.latest_turn(change.entry.at).is_some() {
            self.stage.hub().meters.guesses.inc();
        }
        self.may_think = true;
        self.call_about(&change);
        self.advance(change.after);
    }

    fn apply(&mut self, entry: &Entry) -> Result<(), BrokenLog> {
        let mut after = self.duel.clone();
        after.apply(entry)?;
        self.may_think = false;
        self.advance(after);
        Ok(())
    }

    fn show(&mut self) -> bool {
        self.plan_reminder();
        self.show_changes()
    }

    async fn handle(&mut self, mail: Mail) {
        self.answer(mail).await;
    }

    async fn do_chores(&mut self) {
        self.keep_going().await;
    }

    fn alarm(&self) -> Option<Instant> {
        self.roll.due()
    }

    fn thinking(&mut self) -> Option<&mut oneshot::Receiver<Self::Thought>> {
        self.thinking.as_mut()
    }

    async fn conclude(&mut self, thought: Option<Self::Thought>) {
        self.play_bot(thought).await;
    }
}
