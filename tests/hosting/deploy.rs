//! The shipped files and the manual's recipes, run by the programs that they are for:
//! `cargo test --test hosting deploy -- --ignored`.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{Connector, client_async_tls_with_config};

use crate::support::{Client, Server, duel, eventually};

const SETTINGS: &str = include_str!("../../deploy/bullpen.toml");
const ONE_LOOKUP: &str = "\n[limits]\nlookups_per_minute = 1";

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Runs a command that must succeed, and returns its standard output and error.
fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{command:?}: {out}{err}");
    (out, err)
}

/// The status of a GET that comes from the loopback address `from`; "000" if there is none.
fn status(url: &str, from: &str, options: &[&str]) -> String {
    let mut curl = Command::new("curl");
    curl.args(["--silent", "--noproxy", "*", "--ipv4", "--max-time", "20", "--path-as-is"]);
    curl.args(["--output", "/dev/null", "--write-out", "%{http_code}", "--interface", from, url]);
    String::from_utf8(curl.args(options).output().unwrap().stdout).unwrap()
}

/// The page comes, the metrics do not, and each player has their own limits, whatever they claim.
async fn check_proxy(base: &str, options: &[&str]) {
    let get = |path: &str, from| status(&format!("{base}{path}"), from, options);
    eventually("the proxy serves the page", async || get("/", "127.0.0.2") == "200").await;
    for path in ["/metrics", "/%6Detrics", "//metrics"] {
        assert_eq!(get(path, "127.0.0.2"), "404", "{path}");
    }
    assert_eq!([get("/api/stats", "127.0.0.2"), get("/api/stats", "127.0.0.3")], ["200", "200"]);
    let claiming = [options, &["--header", "x-forwarded-for: 192.0.2.1"]].concat();
    assert_eq!(status(&format!("{base}/api/stats"), "127.0.0.2", &claiming), "429");
}

async fn play_through(socket_url: &str, port: u16, tls: Option<Connector>) -> Value {
    let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
    let (socket, _) = client_async_tls_with_config(socket_url, stream, None, tls).await.unwrap();
    let mut player = Client { socket, welcome: Value::Null, seen: vec![] }.hello(json!({})).await;
    player.create(json!({"opponent": "none"})).await;
    player.guess("0123", 1).await;
    player.welcome
}

/// nginx with these locations, in which bullpen is at 127.0.0.1:8080.
async fn nginx(server: &Server, locations: &str) -> (tokio::process::Child, u16) {
    let port = free_port();
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path .;"))
        .concat();
    let locations = locations.replace(":8080", &format!(":{}", self::port(server)));
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {locations} }} }}"
    );
    fs::write(server.path("nginx.conf"), config).unwrap();
    let mut nginx = tokio::process::Command::new("/usr/sbin/nginx");
    nginx.args(["-c", "nginx.conf", "-e", "stderr", "-p"]).arg(server.folder.path());
    let nginx = nginx.kill_on_drop(true).spawn().unwrap();
    eventually("nginx listens", async || server.path("nginx.pid").exists()).await;
    (nginx, port)
}

fn port(server: &Server) -> &str {
    server.address.rsplit_once(':').unwrap().1
}

fn manuals_locations() -> &'static str {
    let block = include_str!("../../docs/hosting.md").split_once("```nginx").unwrap().1;
    block.split_once("```").unwrap().0
}

#[tokio::test]
#[ignore = "needs Caddy and curl"]
async fn the_caddyfile_and_the_services_settings_give_a_link_with_https() {
    let (server, port) = (Server::with(&format!("{SETTINGS}{ONE_LOOKUP}")), free_port());
    // Loopback only, with an authority of Caddy's own that is installed nowhere.
    let contained = format!(
        "{{\nadmin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nlocal_certs\n\
         skip_install_trust\nocsp_stapling off\n}}\nimport {}/deploy/Caddyfile\n",
        env!("CARGO_MANIFEST_DIR")
    );
    fs::write(server.path("Caddyfile"), contained).unwrap();
    let mut caddy = tokio::process::Command::new("caddy");
    caddy.arg("run").current_dir(&server.folder).stderr(Stdio::null());
    caddy.envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, server.folder.path())));
    caddy.env("DOMAIN", format!("localhost:{port}")).env("UPSTREAMS", &server.address);
    let _caddy = caddy.kill_on_drop(true).spawn().unwrap();

    let authority = server.path("caddy/pki/authorities/local/root.crt");
    let options = ["--cacert", authority.to_str().unwrap()];
    check_proxy(&format!("https://localhost:{port}"), &options).await;
    let mut roots = rustls::RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(&authority).unwrap()).unwrap();
    #[allow(deprecated, reason = "ring is the only provider that is built")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let url = format!("wss://localhost:{port}/ws");
    play_through(&url, port, Some(Connector::Rustls(Arc::new(tls)))).await;
    assert!(!server.log().contains("WARN"), "{}", server.log());
}

#[tokio::test]
#[ignore = "needs nginx and curl"]
async fn the_manuals_nginx_recipe_serves_a_sub_path() {
    let server = Server::with(&format!("{SETTINGS}{ONE_LOOKUP}"));
    let (_nginx, port) = nginx(&server, manuals_locations()).await;
    check_proxy(&format!("http://127.0.0.1:{port}/games/ab"), &[]).await;
    play_through(&format!("ws://127.0.0.1:{port}/games/ab/ws"), port, None).await;
    assert!(!server.log().contains("WARN"), "{}", server.log());
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn each_line_that_passes_websockets_on_is_missed_by_name() {
    for line in ["proxy_http_version", "proxy_set_header Upgrade", "proxy_set_header Connection"] {
        let server = Server::with(SETTINGS);
        let faulty = manuals_locations().replace(line, "#");
        let (_nginx, port) = nginx(&server, &faulty).await;
        let url = format!("ws://127.0.0.1:{port}/games/ab/ws");
        assert!(tokio_tungstenite::connect_async(url).await.is_err(), "{line}");
        assert!(server.log().contains("a proxy does not pass WebSockets on"), "{line}");
    }
}

#[tokio::test]
#[ignore = "needs nginx, and an IPv4 address beside loopback"]
async fn only_a_player_at_the_machine_itself_gets_its_network_address_to_share() {
    let mut server = Server::prepare(None, "");
    server.address = "0.0.0.0:0".into();
    server.launch();
    server.address = format!("127.0.0.1:{}", port(&server));
    let local = server.player("Mei").await.welcome;
    assert!(server.log().contains(local["lan_url"].as_str().unwrap()));
    let (_nginx, port) = nginx(&server, manuals_locations()).await;
    let proxied = play_through(&format!("ws://127.0.0.1:{port}/games/ab/ws"), port, None).await;
    assert_eq!(proxied["lan_url"], Value::Null);
}

#[tokio::test]
#[ignore = "needs promtool"]
async fn promtool_finds_no_fault_in_the_metrics() {
    let server = Server::start();
    let (mut host, _guest, _) = duel(&server, json!({})).await;
    host.guess("0123", 1).await;
    host.refused(json!({"type": "rematch"}), "wrong_phase").await;
    fs::write(server.path("metrics"), server.get("/metrics").await.body).unwrap();
    let metrics = fs::File::open(server.path("metrics")).unwrap();
    run(Command::new("promtool").args(["check", "metrics"]).stdin(metrics));
}

#[test]
#[ignore = "needs systemd-analyze"]
fn the_unit_is_valid_and_confined() {
    let folder = tempfile::tempdir().unwrap();
    let unit = folder.path().join("bullpen.service");
    let text = include_str!("../../deploy/bullpen.service");
    fs::write(&unit, text.replace("/usr/local/bin/bullpen", env!("CARGO_BIN_EXE_bullpen")))
        .unwrap();
    // A key that it cannot read is only complained of.
    let (_, complaints) = run(Command::new("systemd-analyze").arg("verify").arg(&unit));
    assert!(!complaints.contains("bullpen.service"), "{complaints}");
    let security = ["security", "--offline=true", "--threshold=20"];
    run(Command::new("systemd-analyze").args(security).arg(&unit));
}

#[test]
#[ignore = "needs curl"]
fn the_images_health_check_follows_listen() {
    let (_, check) = include_str!("../../Dockerfile").split_once("    CMD ").unwrap();
    let folder = Path::new(env!("CARGO_BIN_EXE_bullpen")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", check.lines().next().unwrap()]);
    shell.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    let mut server = Server::start();
    assert_eq!(run(shell.env("BULLPEN_LISTEN", &server.address)).0, "ok\n");
    server.kill();
    assert!(!shell.status().unwrap().success());
}
