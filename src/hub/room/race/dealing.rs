//! The deal and the bots' runs, worked out on the solver's threads during the countdown.

use super::RaceRoom;
use crate::game::race::Dealer;
use crate::game::race::Dealing;
use crate::hub::pool::Weight;
use crate::hub::room::ledger::transact;
use crate::protocol::Error;

impl RaceRoom {
    /// Every node that has the room open deals, and the log lets only the first deal in.
    pub(super) fn start_dealing(&mut self) {
        let hub = self.stage.hub();
        if self.dealing.is_some() || !self.race.needs_deal() {
            return;
        } else if !hub.store.is_ready() {
            return self.stage.retry_later();
        }
        let options = self.race.options();
        let weight = if options.contest().is_heavy() { Weight::Heavy } else { Weight::Light };
        let dealer = hub.with_rng(|rng| Dealer::new(options, self.race.order(), rng));
        self.dealing =
            Some(hub.pool.think_in_steps(self.stage.payer, weight, dealer, Dealer::step));
    }

    pub(super) async fn take_deal(&mut self, dealing: Option<Dealing>) -> Result<(), Error> {
        self.dealing = None;
        transact(self, |room| Ok(room.race.deal(dealing.as_ref(), room.scene().now)))
            .await
            .map(drop)
    }

    /// A race of one has no countdown, so nobody is shown it before it is in play.
    pub(super) async fn deal_at_once(&mut self) -> Result<(), Error> {
        if self.race.is_alone() {
            self.start_dealing();
            if let Some(dealing) = self.dealing.take() {
                self.take_deal(dealing.await.ok().flatten()).await?;
            }
        }
        Ok(())
    }
}
