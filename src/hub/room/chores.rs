//! What a room does unasked: deadlines, bots' moves, and catching up.

use std::time::Duration;

use tokio::time::Instant;

use super::Room;
use crate::bot;
use crate::game::{Decision, Player};
use crate::rules::Code;

const RETRY: Duration = Duration::from_millis(500);
/// Game time may stand still just short of a deadline, and the room must not spin meanwhile.
const SHORTEST_SLEEP: Duration = Duration::from_millis(20);

impl Room {
    pub(super) fn next_alarm(&self) -> Option<Instant> {
        let now = Instant::now();
        let deadline = (self.game.due().filter(|_| self.thinking.is_none()))
            .map(|due| now + self.hub().store.now().until(due).max(SHORTEST_SLEEP));
        let is_empty = self.audience.followers().is_empty() && self.thinking.is_none();
        let leaving = is_empty.then_some(self.linger_until);
        [self.retry_at.or(deadline), leaving, self.audience.roll_due()].into_iter().flatten().min()
    }

    pub(super) async fn do_chores(&mut self) {
        if self.retry_at.is_some_and(|retry_at| retry_at > Instant::now()) {
            return;
        }
        self.retry_at = None;
        let returned = self.returned_player();
        if self.stale || returned.is_some() || self.game.expire(self.scene().now).is_some() {
            let done = self.transact(|_, game, scene| match &returned {
                Some(player) => game.join(player, scene.now),
                None => Ok(Decision::Unchanged),
            });
            if done.await.is_err() {
                return self.retry_at = Some(Instant::now() + RETRY);
            }
        }
        self.start_thinking();
    }

    /// A player who is here although another node has just given their seat to a bot.
    fn returned_player(&self) -> Option<Player> {
        self.audience.followers().iter().find_map(|each| self.game.replaced(each.player?))
    }

    fn start_thinking(&mut self) {
        let scene = self.scene();
        let is_overdue = self.game.due().is_some_and(|due| due <= scene.now);
        if self.thinking.is_some() || !(self.may_think || is_overdue) {
            return;
        }
        let Some((view, level, seed)) = self.game.bots_turn(&scene) else { return };
        if !self.hub().store.is_ready() {
            return self.retry_at = Some(Instant::now() + RETRY);
        }
        let seconds = self.hub().meters.bot_seconds.clone();
        self.thinking = Some(self.hub().pool.think(view.rules, move || {
            let started = std::time::Instant::now();
            let code = bot::guess(&view, level, seed);
            seconds.observe(started.elapsed().as_secs_f64());
            (code, view.seq)
        }));
    }

    /// Plays what the bot thought of. If its thinking failed, the game goes on with a random code.
    pub(super) async fn play_bot(&mut self, thought: Option<(Code, u32)>) {
        self.thinking = None;
        let (code, seq) = thought.unwrap_or_else(|| {
            (self.hub().with_rng(|rng| self.game.rules().random_code(rng)), self.game.seq())
        });
        let played = self.transact(|_, game, scene| Ok(game.bot_guesses(code, seq, scene.now)));
        if played.await.is_err() {
            self.retry_at = Some(Instant::now() + RETRY);
        }
    }
}
