//! Who can see the tables.

use crate::instance::Instance;
use crate::support::postgres::sql;
use crate::support::{eventually, fixture};
use crate::{node, play, refusal};

/// As on Supabase: the owner is no superuser, and an API role is given all that it makes.
fn with_an_api_role() -> Instance {
    let instance = Instance::start();
    instance.sql(
        "CREATE USER owner; CREATE USER api; GRANT ALL ON SCHEMA public TO owner, api;
         ALTER DEFAULT PRIVILEGES FOR ROLE owner IN SCHEMA public GRANT ALL ON TABLES TO api",
    );
    sql(&instance.url("owner"), "CREATE TABLE menu AS SELECT 'tea'::text AS dish");
    instance
}

fn with_format_1(instance: &Instance) {
    sql(&instance.url("owner"), &std::fs::read_to_string(fixture::path("format-1.sql")).unwrap());
}

fn assert_private(instance: &Instance) {
    let open = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace
                AND relkind IN ('r', 'p', 'v', 'm') AND NOT relrowsecurity";
    assert_eq!(instance.sql(open), "menu", "only another program's table is left open");
    let api = instance.url("api");
    assert_eq!(sql(&api, "SELECT dish FROM menu"), "tea");
    assert_eq!(sql(&api, "SELECT count(*) FROM log"), "0");
    assert_eq!(sql(&api, "DELETE FROM rooms"), "DELETE 0");
    assert_ne!(sql(&instance.url("owner"), "SELECT count(*) FROM log"), "0");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_api_role_sees_nothing_of_a_new_database() {
    let instance = with_an_api_role();
    let node = node(&instance.url("owner"));
    play([&node; 2]).await;
    assert_private(&instance);
    let said = refusal(&instance.url("api"));
    assert!(said.contains("row-level security hides") && said.contains("owner, owner"), "{said}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_old_database_becomes_private_without_holding_up_those_who_use_it() {
    let instance = with_an_api_role();
    with_format_1(&instance);
    assert_ne!(sql(&instance.url("api"), "SELECT count(*) FROM log"), "0");

    let url = instance.url("owner");
    let (backup, connection) = tokio_postgres::connect(&url, tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    backup.batch_execute("BEGIN; SELECT FROM log").await.unwrap();
    let starting = tokio::task::spawn_blocking(move || node(&url));
    let waiting = "SELECT count(*) FROM pg_locks WHERE relation = 'log'::regclass AND NOT granted";
    eventually("it wants the lock", async || instance.sql(waiting) == "1").await;
    instance.sql("SET statement_timeout = '20s'; SELECT FROM rooms, log LIMIT 1");
    backup.batch_execute("COMMIT").await.unwrap();
    let _node = starting.await.unwrap();
    assert_private(&instance);
}
