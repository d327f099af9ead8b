//! Finds out in which browsers to notify a player, and keeps the alarms of clocks that run out.

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::engine::{Input, Push};
use crate::rooms::{Notice, PlayerId};
use crate::server::driver::Driver;
use crate::store::{Alarm, List, StoreError, Subscription};

const WAITING_ERRANDS: usize = 4096;
/// How many of a player's newest games are looked through for a clock or a turn that they missed.
const RECALLED: u32 = 20;

/// Where the engine's errands are left. It never waits, so they are lost when too many do.
pub struct Dispatch {
    errands: mpsc::Sender<Push>,
    lost: Counter,
}

impl Dispatch {
    pub fn send(&self, errand: Push) {
        self.lost.inc_by(self.errands.try_send(errand).is_err().into());
    }
}

/// From now on, gives each call once for every browser that it is to reach.
pub fn start(driver: &Arc<Driver>, lost: Counter) -> mpsc::Receiver<(Notice, Subscription)> {
    let (errands, mut waiting) = mpsc::channel(WAITING_ERRANDS);
    let (outgoing, notices) = mpsc::channel(1);
    driver.push.get_or_init(|| Dispatch { errands, lost: lost.clone() });
    let own = driver.clone();
    driver.spawn(async move {
        while let Some(errand) = waiting.recv().await {
            lost.inc_by(run(&own, errand, &outgoing).await.is_err().into());
        }
    });
    driver.spawn(purge_old_subscriptions(driver.clone()));
    notices
}

async fn run(
    driver: &Arc<Driver>,
    errand: Push,
    outgoing: &mpsc::Sender<(Notice, Subscription)>,
) -> Result<(), StoreError> {
    let store = &driver.store;
    let set = async |alarm: Alarm| {
        store.reminders().set(alarm).await.map(|()| driver.tell(Input::AlarmSet(alarm.at)))
    };
    let notices = match errand {
        Push::Notice(notice) => vec![notice],
        Push::TakeAlarm(alarm, notices) if store.reminders().take(alarm).await? => notices,
        Push::TakeAlarm(..) => return Ok(()),
        Push::SetAlarm(player, _) | Push::Recall { player, .. }
            if store.subscriptions().of(player).await?.is_empty() =>
        {
            return Ok(());
        }
        Push::SetAlarm(_, alarm) | Push::PutOffAlarm(alarm) => return set(alarm).await,
        Push::Recall { player, silent_since, except } => {
            let rooms = store.lists().duels_of(player, List::Unfinished, 0, RECALLED).await?;
            for room in rooms.into_iter().filter(|&room| Some(room) != except) {
                driver.tell(Input::Recall { room, player, silent_since });
            }
            return Ok(());
        }
    };
    for notice in notices {
        for browser in browsers_to_call(driver, notice.player).await? {
            let _ = outgoing.send((notice.clone(), browser)).await;
        }
    }
    Ok(())
}

/// None while the player has their live lists in sight on any node, since those tell them.
pub async fn browsers_to_call(
    driver: &Driver,
    player: PlayerId,
) -> Result<Vec<Subscription>, StoreError> {
    if driver.has_lists_in_sight(player) {
        return Ok(Vec::new());
    }
    let browsers = driver.store.subscriptions().of(player).await?;
    match driver.store.cluster() {
        Some(cluster)
            if !browsers.is_empty() && cluster.has_lists_in_sight_elsewhere(player).await? =>
        {
            Ok(Vec::new())
        }
        _ => Ok(browsers),
    }
}

async fn purge_old_subscriptions(driver: Arc<Driver>) {
    sleep(Duration::from_hours(1)).await;
    loop {
        let _ = driver.store.subscriptions().purge().await;
        sleep(Duration::from_hours(24)).await;
    }
}
