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
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big5 = b"# \xB2\x71\xBC\xC6\xA6\x72\r\ngrace_seconds = 7\r\n[rules]\r\nlength = 5";
    let expected = settings(clean.as_bytes(), &[], &[]).unwrap();
    assert_eq!(expected["rules"]["length"].as_integer(), Some(5));
    for file in [saved.as_bytes(), &utf16, big5] {
        assert_eq!(settings(file, &[], &[]).as_ref(), Ok(&expected));
    }
}

#[test]
fn values_are_read_as_people_type_them() {
    let clean = b"listen = '127.0.0.1:9'\nrate_limits = false\nlog_level = 'warn'
        log_format = 'json'\ntrusted_proxies = ['127.0.0.1', '::1']\n[rules]\nrepeats = true";
    let expected = settings(clean, &[], &[]).unwrap();
    let file = b"listen = 'LocalHost:9'\nrate_limits = false\nlog_level = 'WARN'
        log_format = 'Json'\ntrusted_proxies = ['127.0.0.1, ::1', '',]\n[rules]\nrepeats = true";
    assert_eq!(settings(file, &[], &[]).as_ref(), Ok(&expected));
    for (no, yes, level, proxies) in [
        ("False", "TRUE", "WARN", "127.0.0.1,::1,"),
        ("off", "On", "Warning", "127.0.0.1 ::1"),
        ("0", "1", "warn\r", " 127.0.0.1, ::1\r"),
        ("\"no\"", "'yes'", "\"warn\"", "\"127.0.0.1,::1\""),
    ] {
        let variables = [
            ("BULLPEN_LISTEN", "127.0.0.1:9 "),
            ("BULLPEN_RATE_LIMITS", no),
            ("BULLPEN_RULES_REPEATS", yes),
            ("BULLPEN_LOG_LEVEL", level),
            ("BULLPEN_LOG_FORMAT", "JSON"),
            ("BULLPEN_TRUSTED_PROXIES", proxies),
        ];
        assert_eq!(settings(b"", &variables, &[]).as_ref(), Ok(&expected), "{variables:?}");
    }
}

#[test]
fn a_mistyped_variable_is_named_with_the_nearest_key() {
    let warning = |variable: &str, value| {
        let output = bullpen().args(["serve", "--print-config"]).env(variable, value).output();
        assert!(output.as_ref().unwrap().status.success());
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    for (typed, nearest) in [
        ("BULLPEN_GRACE_SECOND", "BULLPEN_GRACE_SECONDS"),
        ("BULLPEN_LOGLEVEL", "BULLPEN_LOG_LEVEL"),
        ("BULLPEN_DATABASE_URL", "BULLPEN_DATABASE"),
        ("BULLPEN_CONNECTIONS", "BULLPEN_LIMITS_CONNECTIONS"),
        ("BULLPEN_RULE_LENGTH", "BULLPEN_RULES_LENGTH"),
        ("BULLPEN_PORT", "BULLPEN_LISTEN"),
    ] {
        let said = warning(typed, "hunter2");
        assert!(said.contains(typed) && said.trim_end().ends_with(nearest), "{said}");
        assert!(!said.contains("hunter2"), "{said}");
    }
    for (variable, value) in [
        ("BULLPEN_SERVER", "https://example.org"),
        ("BULLPEN_PORT", "tcp://10.0.0.1:80"),
        ("BULLPEN_SERVICE_HOST", "10.0.0.1"),
        ("BULLPEN_PORT_80_TCP_PROTO", "tcp"),
    ] {
        assert_eq!(warning(variable, value), "");
    }
}

#[test]
fn a_book_reads_alike_however_an_editor_saved_it() {
    let replay = |bytes: &[u8]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let output = bullpen().args(["eval", "--json", "--book"]).arg(file.path()).output();
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()["total"].clone()
    };
    let clean = include_str!("../../src/solver/books/3-of-10.book");
    let marked = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let pasted = format!("\n  {}\n\n", clean.replace('\n', " \r"));
    for saved in [marked.as_bytes(), &utf16, pasted.as_bytes()] {
        assert_eq!(replay(saved), 3575);
    }
}

#[test]
fn a_wrong_setting_is_refused_with_its_place_and_cause() {
    for (file, place, cause) in [
        (&b"\n\nlisen = '0.0.0.0:80'"[..], "line 3", "unknown field `lisen`"),
        (b"\ndatabase = '\xB2\x71\xBC\xC6.db'", "line 2", "not UTF-8"),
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
    let docs = include_str!("../../docs/settings.md");
    let mut defaults = settings(b"", &[], &[]).unwrap();
    assert_eq!(defaults["listen"].as_str(), Some("127.0.0.1:8080"));
    for host in defaults.remove("push_hosts").unwrap().try_into::<Vec<String>>().unwrap() {
        assert!(docs.contains(&format!("`{host}`")), "{host}");
    }
    let limits = defaults.remove("limits").unwrap().try_into::<toml::Table>().unwrap();
    for (key, value) in
        defaults.iter().chain(&limits).filter(|(key, _)| !["database", "rules"].contains(&&key[..]))
    {
        assert!(docs.contains(&format!("| `{key}` | `{value}` |")), "{key} = {value}");
    }
}
