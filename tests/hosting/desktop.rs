//! A start with no arguments. The browser is an `xdg-open` that notes what it was given.

#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::support::{bullpen, eventually};

struct Desktop(TempDir);

impl Desktop {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let browser = home.path().join("xdg-open");
        fs::write(&browser, "#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n").unwrap();
        fs::set_permissions(browser, fs::Permissions::from_mode(0o755)).unwrap();
        Self(home)
    }

    /// Runs a line of shell, in which `$0` is the binary. Gives all that it prints as it starts.
    async fn start(&self, line: &str) -> (Child, String) {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", line]).arg(bullpen().get_program()).env_clear().env("DISPLAY", ":0");
        shell.env("HOME", self.0.path()).env("PATH", self.0.path()).stderr(Stdio::null());
        let mut child = shell.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        while !text.contains("funnel") && output.read_line(&mut text).await.unwrap() > 0 {}
        (child, text)
    }

    async fn has_opened(&self, addresses: &[&str]) {
        let expected: String = addresses.iter().map(|it| format!("http://{it}/\n")).collect();
        let opened = || fs::read_to_string(self.0.path().join("opened")).unwrap_or_default();
        eventually(&expected, async || opened() == expected).await;
    }
}

fn address_in(printed: &str) -> &str {
    printed.split_once("listening on http://").unwrap().1.lines().next().unwrap()
}

#[tokio::test]
async fn a_double_click_finds_a_free_port_and_a_second_one_opens_the_same_server() {
    // If this fails, another program has the port already.
    let _taken = TcpListener::bind("127.0.0.1:8080");
    let desktop = Desktop::new();
    let (mut first, printed) = desktop.start("exec $0").await;
    let address = address_in(&printed);
    assert!(printed.starts_with("keep this window open"), "{printed}");
    assert_ne!(address, "127.0.0.1:8080");
    assert!(desktop.0.path().join(".local/share/bullpen/games.db").exists());
    desktop.has_opened(&[address]).await;

    let (mut second, said) = desktop.start("exec $0").await;
    assert!(second.wait().await.unwrap().success() && said.contains("already running"), "{said}");
    desktop.has_opened(&[address, address]).await;

    first.kill().await.unwrap();
    let (_third, printed) = desktop.start("exec $0").await;
    desktop.has_opened(&[address, address, address_in(&printed)]).await;
}

#[tokio::test]
async fn no_browser_opens_for_a_command_a_service_ssh_or_a_machine_without_a_screen() {
    let desktop = Desktop::new();
    let start =
        async |line| desktop.start(&format!("export BULLPEN_LISTEN=127.0.0.1:0; {line}")).await;
    for line in [
        "exec $0 serve",
        "SYSTEMD_EXEC_PID=$$ exec $0",
        "SSH_CONNECTION='192.0.2.1 50000 192.0.2.2 22' exec $0",
        "DISPLAY= exec $0",
    ] {
        let (mut server, printed) = start(line).await;
        assert!(printed.starts_with("games are kept in"), "{line}: {printed}");
        server.kill().await.unwrap();
    }
    // A desktop's own programs are services, and pass the variable on.
    let (_server, printed) =
        start("DISPLAY= WAYLAND_DISPLAY=wayland-0 SYSTEMD_EXEC_PID=1 exec $0").await;
    desktop.has_opened(&[address_in(&printed)]).await;
}
