use serde_json::{Value, json};

use crate::support::{Server, bullpen, duel_between};

/// Runs `serve --print-config`, and returns the settings or else the complaint.
fn settings(
    file: &[u8],
    variables: &[(&str, &str)],
    flags: &[&str],
) -> Result<toml::Table, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bullpen.toml"), file).unwrap();
    let mut command = bullpen();
    command.current_dir(&folder).args(["serve", "--print-config", "--config", "bullpen.toml"]);
    let output = command.args(flags).envs(variables.iter().copied()).output().unwrap();
    if output.status.success() {
        return Ok(String::from_utf8(output.stdout).unwrap().parse().unwrap());
    }
    assert_eq!(output.status.code(), Some(2));
    Err(String::from_utf8(output.stderr).unwrap())
}

#[test]
fn flags_come_before_variables_and_those_before_the_file() {
    let file = b"listen = '127.0.0.1:1'\ngrace_seconds = 1\nthreads = 2\n[rules]\nrepeats = true";
    let variables = [
        ("BULLPEN_LISTEN", "localhost:2"),
        ("BULLPEN_GRACE_SECONDS", "2"),
        ("BULLPEN_RULES_SYMBOLS", "3"),
        ("BULLPEN_LIMITS_CONNECTIONS", "9"),
        ("BULLPEN_TRUSTED_PROXIES", "10.0.0.0/8, ::1"),
        ("BULLPEN_PORT", "tcp://set-by-a-platform"),
    ];
    let printed =
        settings(file, &variables, &["--grace-seconds", "3", "--no-rate-limits"]).unwrap();
    let all = serde_json::to_value(&printed).unwrap();
    let picked = ["listen", "grace_seconds", "threads", "rate_limits", "trusted_proxies"]
        .map(|key| &all[key]);
    assert_eq!(json!(picked), json!(["127.0.0.1:2", 3, 2, false, ["10.0.0.0/8", "::1/128"]]));
    assert_eq!(
        all["rules"],
        json!({"length": 4, "symbols": 3, "repeats": true, "leading_zero": true})
    );
    assert_eq!(all["limits"]["connections"], 9);
    assert_eq!(settings(printed.to_string().as_bytes(), &[], &[]), Ok(printed), "it reads back");
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let clean = "# 猜數字\ngrace_seconds = 7\n\n[rules]\nlength = 5\n";
    let saved = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let expected = settings(clean.as_bytes(), &[], &[]).unwrap();
    assert_eq!(expected["rules"]["length"].as_integer(), Some(5));
    assert_eq!(settings(saved.as_bytes(), &[], &[]), Ok(expected));
}

#[test]
fn a_wrong_setting_is_refused_with_its_place_and_cause() {
    let utf16: Vec<u8> = "\u{FEFF}threads = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, place, cause) in [
        (&utf16[..], "line 1", "UTF-16"),
        (b"threads = 1\n# \xB2\x71\xBC\xC6\xA6\x72", "line 2", "not UTF-8"),
        (b"\n\nlisen = '0.0.0.0:80'", "line 3", "unknown field `lisen`"),
        (b"\nlisten = '8080'", "line 2", "such as 127.0.0.1:8080"),
        (b"[limits]\n\nconnections = 0", "line 3", "a whole number above 0"),
        ("listen = “0.0.0.0:80”".as_bytes(), "line 1", "not plain ASCII"),
        (b"\n[rules]\nlength = 12", "line 2", "length must be 2 to 10"),
        (b"[rules]\nrepeats = 'yes'", "line 2", "boolean"),
        (b"public_url = 'example.org'", "line 1", "https://"),
    ] {
        let said = settings(file, &[], &[]).unwrap_err();
        assert!(
            said.contains(&format!("bullpen.toml: {place}:")) && said.contains(cause),
            "{said}"
        );
    }
    for variable in ["BULLPEN_GRACE_SECONDS", "BULLPEN_LIMITS_CONECTIONS", "BULLPEN_RULES_LENGTH"] {
        assert!(settings(b"", &[(variable, "soon")], &[]).unwrap_err().contains(variable));
    }
}

#[test]
fn a_database_password_is_never_printed() {
    for url in [
        "postgres://me:hunter2@127.0.0.1:1/games",
        "postgres://me@127.0.0.1:1/games?password=hunter2",
        "postgres://me:hunter2#x@127.0.0.1/games",
        "postgres://me:/hunter2@127.0.0.1/games",
        "postgres://me:12?hunter2@127.0.0.1/games",
        "postgres:/me:hunter2@127.0.0.1/games",
        "host=127.0.0.1 user=me password=hunter2",
        "mysql://me:hunter2@127.0.0.1/games",
    ] {
        let said = [
            settings(b"", &[], &["--database", url]),
            settings(b"", &[("BULLPEN_DATABASE", url)], &[]),
            settings(format!("database = '{url}'").as_bytes(), &[], &[]),
            settings(format!("database = '{url}").as_bytes(), &[], &[]),
        ];
        assert!(!format!("{said:?}").contains("hunter2"), "{said:?}");
    }
}

#[tokio::test]
async fn the_most_talkative_log_is_json_without_tokens_or_secrets() {
    let mut server = Server::with("log_level = 'debug'\nlog_format = 'json'");
    let keys = json!({"rules": {"length": 8, "symbols": 16}});
    let (mut host, guest, _) = duel_between([&server; 2], ["FEDCBA98", "ABCDEF01"], keys).await;
    host.refused(json!({"type": "secret", "code": ["FEDCBA98"]}), "bad_message").await;
    host.guess("ABCDEF01", 1).await;
    let token = guest.welcome["token"].as_str().unwrap().to_owned();
    drop((host, guest));
    server.terminate().await;

    let log = server.log();
    assert!(["FEDCBA98", "ABCDEF01", &token].iter().all(|hidden| !log.contains(hidden)), "{log}");
    let mut lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    assert!(lines.any(|line| line["level"] == "DEBUG" && line["code"] == "bad_message"), "{log}");
}

#[tokio::test]
async fn clients_learn_the_hosts_rules_and_address() {
    let server =
        Server::with("public_url = 'https://example.org/ab'\n[rules]\nleading_zero = false");
    let mut player = server.player("Mei").await;
    assert_eq!(player.welcome["public_url"], "https://example.org/ab/");
    assert_eq!(player.welcome["rules"]["leading_zero"], false);
    let room = json!({"rules": {"length": 3, "leading_zero": false}});
    player.ask(json!({"type": "create", "rules": {"length": 3}}), room).await;
}

#[test]
fn a_port_in_use_says_what_to_do() {
    let (first, mut second) = (Server::start(), Server::prepare(None, ""));
    second.address = first.address.clone();
    let said = second.try_launch().unwrap_err();
    assert!(said.contains("already in use") && said.contains("--listen"), "{said}");
}

#[test]
fn the_docs_list_every_setting_and_limit_with_its_default() {
    let docs = include_str!("../../docs/hosting.md");
    let mut defaults = settings(b"", &[], &[]).unwrap();
    assert_eq!(defaults["listen"].as_str(), Some("127.0.0.1:8080"));
    let limits = defaults.remove("limits").unwrap().try_into::<toml::Table>().unwrap();
    for (key, value) in
        defaults.iter().chain(&limits).filter(|(key, _)| !["database", "rules"].contains(&&key[..]))
    {
        assert!(docs.contains(&format!("| `{key}` | `{value}` |")), "{key} = {value}");
    }
}
