//! Requests about all of a player's games.

use super::Session;
use crate::game::RoomId;
use crate::hub::mail::Quit;
use crate::hub::outbox::Place;
use crate::protocol::{Error, HistoryPage, Message};

impl Session {
    pub(super) async fn history(&self, page: HistoryPage) -> Result<(), Error> {
        if page.live {
            self.hub.herald.listen(self.caller.player.id, &self.outbox);
            self.report_heed();
        }
        self.say(&Message::History(self.hub.history(&self.caller, &page).await?));
        Ok(())
    }

    pub(super) async fn dismiss(&self, room: RoomId) -> Result<(), Error> {
        let player = self.caller.player.id;
        self.hub.quit(room, player, Quit::Dismiss).await?;
        self.hub.store.dismiss(room, player).await?;
        let changed = Message::HistoryChanged(Box::default());
        if !self.hub.herald.is_listening(player, &self.outbox) {
            self.say(&changed);
        }
        self.hub.herald.tell(player, &changed);
        Ok(())
    }

    pub(super) async fn forget(&mut self) -> Result<(), Error> {
        let player = self.caller.player.id;
        self.hub.forget(player).await?;
        self.move_to(Place::Nowhere);
        if !self.hub.herald.is_listening(player, &self.outbox) {
            self.say(&Message::Forgotten);
        }
        Ok(())
    }
}
