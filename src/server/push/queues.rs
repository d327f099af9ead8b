//! Keeps a queue of notifications for each browser, so that they go in order, and one browser's
//! trouble holds up no other.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc;

use super::delivery::{Fate, deliver};
use super::notification::Notification;
use crate::rooms::Notice;
use crate::server::App;
use crate::store::Subscription;

/// Each service has its own limit, so that one that is down cannot crowd out the others.
const QUEUES_PER_SERVICE: usize = 512;
const LONGEST_QUEUE: usize = 8;

/// For each service and endpoint, the notifications that wait behind the one being sent.
struct Queues(Vec<HashMap<String, VecDeque<Notification>>>);

pub async fn run(app: Arc<App>, mut notices: mpsc::Receiver<(Notice, Subscription)>) {
    let hosts = &app.config.push_hosts;
    let mut queues = Queues(vec![HashMap::new(); hosts.0.len()]);
    let mut on_their_way = FuturesUnordered::new();
    loop {
        let next = tokio::select! {
            Some(done) = on_their_way.next() => Ok(queues.next_after(&done)),
            // The list may have changed since the browser subscribed.
            Some((notice, to)) = notices.recv() => match hosts.check(&to.endpoint) {
                Ok(place) => queues.add(Notification::new(notice, to, place)),
                Err(_) => Err(Fate::Dropped),
            },
            else => return,
        };
        match next {
            Ok(notification) => {
                on_their_way.extend(notification.map(|notification| deliver(&app, notification)))
            }
            Err(fate) => drop(app.metrics.pushes(fate).inc()),
        }
    }
}

impl Queues {
    /// Returns the notification if it can be sent at once. Otherwise it is queued, in place of any
    /// waiting one about the same room.
    fn add(&mut self, notification: Notification) -> Result<Option<Notification>, Fate> {
        let queues = &mut self.0[notification.service];
        if let Some(queue) = queues.get_mut(&notification.to.endpoint) {
            queue.retain(|older| older.notice.room != notification.notice.room);
            (queue.len() < LONGEST_QUEUE)
                .then(|| queue.push_back(notification))
                .ok_or(Fate::Dropped)?;
            Ok(None)
        } else if queues.len() < QUEUES_PER_SERVICE {
            queues.insert(notification.to.endpoint.clone(), VecDeque::new());
            Ok(Some(notification))
        } else {
            Err(Fate::Dropped)
        }
    }

    fn next_after(&mut self, done: &Notification) -> Option<Notification> {
        let queues = &mut self.0[done.service];
        let next = queues.get_mut(&done.to.endpoint)?.pop_front();
        if next.is_none() {
            queues.remove(&done.to.endpoint);
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rooms::{Occasion, PlayerId, RoomId};

    fn notification(service: usize, browser: usize, room: RoomId, name: &str) -> Notification {
        let occasion = Occasion::Turn(name.into());
        let notice = Notice { player: PlayerId([0; 16]), room, occasion, within: None };
        let endpoint = format!("https://push.example/{browser}");
        let [p256dh, auth, language] = Default::default();
        let url = endpoint.parse().unwrap();
        let to = Subscription { endpoint, p256dh, auth, language, site: None };
        Notification::new(notice, to, (url, service))
    }

    fn room() -> RoomId {
        RoomId::random(&mut rand::rng())
    }

    #[test]
    fn a_queue_keeps_the_latest_notification_of_each_of_a_few_rooms() {
        let (mut queues, busy) = (Queues(vec![HashMap::new()]), room());
        let first = queues.add(notification(0, 0, busy, "first")).unwrap().unwrap();
        for name in ["older", "newer"] {
            assert!(queues.add(notification(0, 0, busy, name)).unwrap().is_none());
        }
        let taken = (0..20).filter(|_| queues.add(notification(0, 0, room(), "")).is_ok()).count();
        assert_eq!(taken, LONGEST_QUEUE - 1);

        let rest: Vec<_> = std::iter::from_fn(|| queues.next_after(&first)).collect();
        assert_eq!(rest[0].notice.occasion, Occasion::Turn("newer".into()));
        assert!(rest.len() == LONGEST_QUEUE && queues.0[0].is_empty());
    }

    #[test]
    fn a_service_that_is_stuck_leaves_room_for_the_others() {
        let mut queues = Queues(vec![HashMap::new(); 2]);
        let taken =
            (0..1000).filter(|&n| queues.add(notification(0, n, room(), "")).is_ok()).count();
        assert_eq!(taken, QUEUES_PER_SERVICE);
        assert!(queues.add(notification(1, 0, room(), "")).unwrap().is_some());
    }
}
