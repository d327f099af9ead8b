use std::path::Path;

use super::*;

fn path(text: &str) -> PathBuf {
    match text.parse::<Database>().unwrap().0 {
        Location::File(path) => path,
        Location::Postgres(url) => panic!("{url}"),
    }
}

fn url(text: &str) -> PostgresUrl {
    match text.parse::<Database>().unwrap().0 {
        Location::File(path) => panic!("{path:?}"),
        Location::Postgres(url) => url,
    }
}

#[test]
fn a_tilde_is_the_home_folder_and_what_surrounds_a_path_is_dropped() {
    let home = std::env::home_dir().unwrap().join("bullpen/games.db");
    for text in ["~/bullpen/games.db", "~//bullpen/games.db", " \"~/bullpen/games.db\"\r\n"] {
        assert_eq!(path(text), home);
    }
    assert_eq!(path("'games.db' "), Path::new("games.db"));
    assert!(url("\"postgres://me@db/games\"\r") == url("postgres://me@db/games"));
}

#[test]
fn an_ordinary_path_is_taken_as_it_is() {
    for text in ["games", "../My Games/Mei's 猜數字 (2).db", "/srv/a=b/10:30.db", "./a@b.db"] {
        assert_eq!(path(text), Path::new(text));
    }
}

#[test]
fn a_url_of_another_kind_and_a_variable_are_refused() {
    for (text, cause) in [
        (" ", "empty"),
        ("$HOME/games.db", "variables"),
        ("/srv/${NAME}.db", "variables"),
        ("sqlite:games.db", "without sqlite:"),
        ("SQLite:///games.db", "without sqlite:"),
        ("file:games.db?mode=rwc", "without sqlite: or file:"),
        ("Host=db;Password=hunter2", "must be written postgres://"),
        ("jdbc:postgresql://me:hunter2@db/games", "must be written postgres://"),
        ("mysql://me:hunter2@db/games", "must be written postgres://"),
    ] {
        let said = text.parse::<Database>().expect_err(text).to_string();
        assert!(said.contains(cause) && !said.contains("hunter2"), "{text}: {said}");
    }
}

#[test]
#[cfg(unix)]
fn an_odd_name_that_is_already_there_stays_in_reach() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("$HOME");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("old.db\r"), "games").unwrap();
    for file in ["old.db\r", "new.db"].map(|name| folder.join(name)) {
        assert_eq!(path(file.to_str().unwrap()), file);
    }
}

#[test]
fn a_url_has_libpqs_parts_and_is_shown_without_its_secrets() {
    let text = "postgres://me@corp:hunter2#@x@a:1,[::1],%2Ftmp:/my%20games?sslpassword=hunter2&\
                options=a+b&pass%66ile=f";
    let url = url(text);
    let parts = ["user", "password", "host", "port", "dbname", "options", "passfile"];
    assert_eq!(
        parts.map(|key| url.get(key).unwrap()),
        ["me@corp", "hunter2#@x", "a,::1,/tmp", "1,,", "my games", "a+b", "f"]
    );
    assert_eq!(url.to_string(), text.replace("hunter2#@x", "***").replace("hunter2", "***"));
}

#[test]
fn a_malformed_url_blames_the_password_only_where_that_may_be_the_cause() {
    for (text, cause) in [
        ("me:12/hunter2@db/games", "percent-encode"),
        ("me:12?hunter2=x@db/games", "percent-encode"),
        ("db/games?password=a&hunter2=b", "percent-encode"),
        ("me:hunter2/games", "port"),
        ("me:hunter2@db:99999/games", "port"),
        ("me:hunter2@[::1/games", "IPv6"),
        ("me:hunter2@db/games?sslmode", "KEY=VALUE"),
        ("db/games?Password=hunter2", "\"Password\""),
        ("me:hunter2%00@db/games", "%25"),
    ] {
        let said = format!("postgres://{text}").parse::<Database>().expect_err(text).to_string();
        assert!(said.contains(cause) && !said.contains("hunter2"), "{text}: {said}");
    }
}
