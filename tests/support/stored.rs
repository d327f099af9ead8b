use super::{Server, postgres};

/// Runs SQL on the server's database, of either kind, between a stop and a start. A query gives its
/// one number.
pub fn stored(server: &mut Server, sql: &str) -> String {
    // A start catches up with the log, so the tables are whole at the second stop.
    server.restart();
    server.kill();
    let answer = if server.database.starts_with("postgres") {
        postgres::sql(&server.database, sql).trim().to_owned()
    } else {
        let file = rusqlite::Connection::open(&server.database).unwrap();
        match sql.starts_with("SELECT") {
            true => file.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap().to_string(),
            false => file.execute_batch(sql).map(|()| String::new()).unwrap(),
        }
    };
    server.launch();
    answer
}
