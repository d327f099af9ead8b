use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::RwLock;

use crate::support::{Marathon, duel_between, eventually, pause, postgres, rounds};
use crate::{INSTANCE, node, two_nodes};

const SECRETS: [&str; 2] = ["5678", "1234"];

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn players_carry_on_through_killed_nodes_and_a_rolling_restart() {
    let (mut a, mut b, _instance) = two_nodes().await;
    let marathon = Marathon::start(&[&a, &b], 8).await;
    let kills = rounds(6);
    for round in 0..kills + 2 {
        marathon.progress(100).await;
        let node = if round % 2 == 0 { &mut a } else { &mut b };
        marathon.leave_a_clock_running(node).await;
        if round < kills {
            node.kill();
        } else {
            assert!(node.terminate().await.success());
        }
        marathon.progress(100).await;
        node.launch();
    }
    a.kill();
    marathon.finish(&b).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_dead_nodes_presence_and_tickets_lapse_and_its_clocks_are_picked_up() {
    let (mut a, b, _instance) = two_nodes().await;
    let (_host, mut guest, _) = duel_between([&a, &b], SECRETS, json!({})).await;
    let (clocked, _other, _) = duel_between([&a, &a], SECRETS, json!({"turn_seconds": 5})).await;
    let queue = json!({"type": "queue", "bot_after_seconds": null});
    let mut ghost = a.player("Ghost").await;
    ghost.send(queue.clone()).await;
    let tickets = || postgres::sql(&b.database, "SELECT count(*) FROM tickets");
    eventually("the ticket is posted", async || tickets() == "1").await;
    a.kill();

    guest.expect(json!({"seats": [{"online": false}]})).await;
    assert_eq!(tickets(), "0");
    eventually("the clock runs out", async || {
        b.again(&clocked).await.welcome["rooms"] == json!([])
    })
    .await;
    pause(1.1).await;
    guest.ask(json!({"type": "add_bot"}), json!({"seats": [{"stand_in": true}]})).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn play_resumes_by_itself_after_the_database_crashes() {
    let _instance = INSTANCE.write().await;
    let database = postgres::new_database();
    let (a, b) = (node(&database), node(&database));
    let marathon = Marathon::start(&[&a, &b], 4).await;
    marathon.progress(100).await;
    let (mut host, mut guest, _) =
        duel_between([&a, &b], SECRETS, json!({"turn_seconds": 8})).await;

    postgres::control("stop --mode immediate");
    let refused = host.ask(json!({"type": "guess", "code": "0123", "turn": 1}), json!({})).await;
    pause(9.0).await;
    let readiness = [a.get("/readyz").await.status, b.get("/readyz").await.status];
    postgres::control("start");
    assert_eq!((&refused["code"], readiness), (&json!("unavailable"), [503; 2]));

    eventually("it is ready", async || a.get("/readyz").await.status == 200).await;
    let told = host.guess("0123", 1).await;
    guest.expect(json!({"type": "guessed", "seq": told["seq"]})).await;
    marathon.progress(100).await;
    marathon.finish(&a).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn crashes_of_the_database_under_load_lose_nothing() {
    let _instance = INSTANCE.write().await;
    let database = postgres::new_database();
    let (a, b) = (node(&database), node(&database));
    let marathon = Marathon::start(&[&a, &b], 4).await;
    marathon.leave_a_clock_running(&a).await;
    for _ in 0..rounds(2) {
        marathon.progress(200).await;
        postgres::control("restart --mode immediate");
    }
    marathon.progress(200).await;
    marathon.finish(&a).await;
}

/// Stands between nodes and the database.
#[derive(Default)]
struct Relay {
    dropped: AtomicUsize,
    /// While this is held for writing, no answer gets through.
    gate: RwLock<()>,
}

impl Relay {
    /// Returns the URL of `database` by way of a relay that drops every notification.
    async fn before(self: &Arc<Self>, database: &str) -> String {
        let mut url = url::Url::parse(database).unwrap();
        let (target, relay) = (("127.0.0.1", url.port().unwrap()), self.clone());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        tokio::spawn(async move {
            while let Ok((node, _)) = listener.accept().await {
                tokio::spawn(relay.clone().pass(node, TcpStream::connect(target).await.unwrap()));
            }
        });
        format!("{url}?sslmode=disable")
    }

    async fn pass(
        self: Arc<Self>,
        mut node: TcpStream,
        mut database: TcpStream,
    ) -> std::io::Result<()> {
        node.set_nodelay(true)?;
        database.set_nodelay(true)?;
        let ((mut from_node, mut to_node), (mut from_database, mut to_database)) =
            (node.split(), database.split());
        let answers = async {
            loop {
                let (kind, length) =
                    (from_database.read_u8().await?, from_database.read_u32().await?);
                let mut body = vec![0; length as usize - 4];
                from_database.read_exact(&mut body).await?;
                drop(self.gate.read().await);
                if kind == b'A' {
                    self.dropped.fetch_add(1, SeqCst);
                } else {
                    to_node
                        .write_all(&[&[kind][..], &length.to_be_bytes(), &body].concat())
                        .await?;
                }
            }
        };
        tokio::select! {
            end = answers => end,
            end = tokio::io::copy(&mut from_node, &mut to_database) => end.map(drop),
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn games_finish_with_every_notification_dropped() {
    let _instance = INSTANCE.read().await;
    let relay = Arc::new(Relay::default());
    let database = relay.before(&postgres::new_database()).await;
    let (a, b) = (node(&database), node(&database));
    let [mut mei, mut jun] = [a.player("Mei").await, b.player("Jun").await];
    let queue = || (json!({"type": "queue", "bot_after_seconds": null}), json!({"type": "room"}));
    let (one, other) = tokio::join!(mei.ask(queue().0, queue().1), jun.ask(queue().0, queue().1));
    assert_eq!(one["room"], other["room"]);

    // The guest's node has not heard of the host's guess, and must look before it refuses.
    let (mut host, mut guest, _) = duel_between([&a, &b], SECRETS, json!({})).await;
    host.guess("0123", 1).await;
    guest.guess("9012", 1).await;

    let marathon = Marathon::start(&[&a, &b], 1).await;
    marathon.progress(10).await;
    marathon.finish(&b).await;
    assert!(relay.dropped.load(SeqCst) > 20);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_stops_answering_is_unavailable_within_five_seconds() {
    let _instance = INSTANCE.read().await;
    let relay = Arc::new(Relay::default());
    let node = node(&relay.before(&postgres::new_database()).await);
    let (mut host, mut guest, _) = duel_between([&node; 2], SECRETS, json!({})).await;

    let (silence, started) = (relay.gate.write().await, Instant::now());
    tokio::join!(
        host.refused(json!({"type": "guess", "code": "0123", "turn": 1}), "unavailable"),
        guest.refused(json!({"type": "guess", "code": "0123", "turn": 9}), "unavailable"),
    );
    assert!(started.elapsed() < Duration::from_secs(5), "{:?}", started.elapsed());
    eventually("it is not ready", async || node.get("/readyz").await.status == 503).await;
    drop(silence);
    eventually("it is ready", async || node.get("/readyz").await.status == 200).await;
    host.guess("0123", 1).await;
    guest.guess("9012", 1).await;
}
