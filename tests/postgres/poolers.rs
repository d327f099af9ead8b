//! A real PgBouncer in front of the database.

use crate::instance::{Daemon, Instance};
use crate::support::eventually;
use crate::support::postgres::{setting, sql};
use crate::{node, play, refusal};

/// With its URL. Apart from `settings`, it is as it comes.
fn pgbouncer(instance: &Instance, settings: &str) -> (Daemon, String) {
    std::fs::write(instance.path("users"), r#""postgres" """#).unwrap();
    let (daemon, port) = instance.serve("pgbouncer.log", "process up", |port| {
        let file = format!(
            "[databases]\npostgres = host=127.0.0.1 port={}\n[pgbouncer]\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
             auth_type = trust\nauth_file = users\n{settings}\n",
            instance.port
        );
        std::fs::write(instance.path("pgbouncer.ini"), file).unwrap();
        let mut command = instance.command(&setting("TEST_PGBOUNCER"));
        command.arg("pgbouncer.ini");
        command
    });
    (daemon, format!("postgres://postgres@127.0.0.1:{port}/postgres"))
}

/// Has each new room note a setting of the session that opened it.
fn record_setting(instance: &Instance, name: &str) {
    instance.sql(&format!("ALTER TABLE rooms ADD {name} text DEFAULT current_setting('{name}')"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_nodes_play_through_session_mode_and_commit_to_disk() {
    let mut instance = Instance::start();
    instance.restart("synchronous_commit=off");
    let (_pooler, url) = pgbouncer(&instance, "pool_mode = session");
    let nodes = [node(&url), node(&url)];
    record_setting(&instance, "synchronous_commit");
    play(nodes.each_ref()).await;
    assert_eq!(instance.sql("SELECT synchronous_commit FROM rooms"), "on");
    let listeners = "SELECT count(*) FROM pg_stat_activity WHERE query = 'LISTEN bullpen'";
    eventually("both listen", async || instance.sql(listeners) == "2").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_hosts_own_options_have_the_last_word() {
    let instance = Instance::start();
    let node =
        node(&(instance.url("postgres") + "?options=-c%20synchronous_commit%3Dremote_apply"));
    record_setting(&instance, "synchronous_commit");
    play([&node; 2]).await;
    assert_eq!(instance.sql("SELECT synchronous_commit FROM rooms"), "remote_apply");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn play_is_read_committed_whatever_the_default_isolation_level() {
    for level in ["repeatable read", "serializable"] {
        let instance = Instance::start();
        let setting = "default_transaction_isolation";
        instance.sql(&format!("ALTER DATABASE postgres SET {setting} = '{level}'"));
        let (_pooler, pooled) = pgbouncer(&instance, "pool_mode = session");
        let direct = format!("{}?options=-c%20{setting}%3Dserializable", instance.url("postgres"));
        let nodes = [node(&pooled), node(&direct)];
        record_setting(&instance, "transaction_isolation");
        play([&nodes[0], &nodes[1]]).await;
        play([&nodes[1], &nodes[0]]).await;
        let levels = instance.sql("SELECT DISTINCT transaction_isolation FROM rooms");
        assert_eq!(levels, "read committed");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_pooler_that_shares_sessions_is_named_and_left_as_it_was() {
    let instance = Instance::start();
    for settings in [
        "pool_mode = transaction",
        "pool_mode = transaction\ndefault_pool_size = 1",
        "pool_mode = transaction\nserver_round_robin = 1",
        "pool_mode = statement",
    ] {
        let (_pooler, url) = pgbouncer(&instance, settings);
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| sql(&url, "SELECT pg_sleep(0.2)"));
            }
        });
        let said = refusal(&url);
        assert!(said.contains("PgBouncer") && said.contains("pool_mode = session"), "{said}");
        assert_eq!(sql(&url, "SHOW enable_seqscan"), "on");
    }
    assert_eq!(instance.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_full_pool_is_named() {
    let instance = Instance::start();
    let (_pooler, url) = pgbouncer(&instance, "pool_mode = session\ndefault_pool_size = 1");
    let said = refusal(&url);
    assert!(said.contains("pool is full"), "{said}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_pooler_that_turns_to_transaction_mode_under_a_node_is_named_in_its_log() {
    let instance = Instance::start();
    let (_pooler, url) = pgbouncer(&instance, "admin_users = postgres\nserver_round_robin = 1");
    let node = node(&url);
    sql(&format!("{url}?dbname=pgbouncer"), "SET pool_mode = 'transaction'");
    eventually("the log names it", async || node.log().contains("pool_mode = session")).await;
}
