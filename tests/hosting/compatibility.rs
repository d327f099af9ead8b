use crate::support::{Server, fixture};

#[tokio::test]
async fn a_database_of_format_1_opens_whole_and_plays_on() {
    let mut server = Server::prepare(None, fixture::SETTINGS);
    std::fs::copy(fixture::path("format-1.db"), &server.database).unwrap();
    server.launch();
    fixture::check_format_1(&server).await;
}
