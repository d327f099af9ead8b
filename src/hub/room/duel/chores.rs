//! What a duel's room does unasked: deadlines, bots' moves, and catching up.

use super::DuelRoom;
use crate::bot;
use crate::game::Player;
use crate::hub::pool::Weight;
use crate::hub::room::ledger::transact;
use crate::rules::Code;

impl DuelRoom {
    pub(super) async fn keep_going(&mut self) {
        let returned = self.returned_player();
        if self.stage.stale || returned.is_some() || self.duel.expire(&self.scene()).is_some() {
            let done = transact(self, |room| match &returned {
                Some(player) => room.duel.join(player, room.stage.now()),
                None => Ok(None),
            });
            if Box::pin(done).await.is_err() {
                return self.stage.retry_later();
            }
        }
        self.start_thinking();
    }

    /// A player who is here although another node has just given their seat to a bot.
    fn returned_player(&self) -> Option<Player> {
        self.stage.audience.followers().iter().find_map(|each| self.duel.replaced(each.player()?))
    }

    fn start_thinking(&mut self) {
        let (scene, hub) = (self.scene(), self.stage.hub());
        let is_overdue = self.duel.due().is_some_and(|due| due <= scene.now);
        if self.thinking.is_some() || !(self.may_think || is_overdue) {
            return;
        }
        let Some((view, level, seed)) = self.duel.bots_turn(&scene) else { return };
        if !hub.store.is_ready() {
            return self.stage.retry_later();
        }
        let seconds = hub.meters.bot_seconds.clone();
        let weight = if view.rules.is_large() { Weight::Heavy } else { Weight::Light };
        self.thinking = Some(hub.pool.think(self.stage.payer, weight, move || {
            let started = std::time::Instant::now();
            let code = bot::duel::guess(&view, level, seed);
            seconds.observe(started.elapsed().as_secs_f64());
            (code, view.seq)
        }));
    }

    /// Plays what the bot thought of. If its thinking failed, the game goes on with a random code.
    pub(super) async fn play_bot(&mut self, thought: Option<(Code, u32)>) {
        self.thinking = None;
        let (code, seq) = thought.unwrap_or_else(|| {
            (self.stage.hub().with_rng(|rng| self.duel.rules().random_code(rng)), self.duel.seq())
        });
        let played = transact(self, |room| Ok(room.duel.bot_guesses(code, seq, &room.scene())));
        if played.await.is_err() {
            self.stage.retry_later();
        }
    }
}
