//! A start with no arguments on a desktop, perhaps by a double click, where nobody can add a flag.

use std::env;
use std::io::{IsTerminal, stdin};
use std::net::{SocketAddr, TcpListener};

use super::output::warn;

/// How many ports are tried, from the usual one up.
const PORTS: u16 = 10;

/// Whether a person started this process, at this machine's own screen.
pub fn is_in_use() -> bool {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let has_screen = if cfg!(any(windows, target_os = "macos")) {
        // There a double click opens a terminal, and a service has none.
        stdin().is_terminal()
    } else {
        variable("DISPLAY").or(variable("WAYLAND_DISPLAY")).is_some()
    };
    // systemd passes the screen on to a user's services, and so can ssh.
    let is_service = variable("SYSTEMD_EXEC_PID") == Some(std::process::id().to_string());
    has_screen && !is_service && variable("SSH_CONNECTION").is_none()
}

/// `usual`, or the next port that is free if another program has that one.
pub fn free_address(usual: SocketAddr) -> SocketAddr {
    let mut addresses = (0..PORTS).map(|step| SocketAddr::new(usual.ip(), usual.port() + step));
    addresses.find(|address| TcpListener::bind(address).is_ok()).unwrap_or(usual)
}

/// It may take a moment, since it waits to see whether the browser starts.
pub fn open_browser(server: SocketAddr) {
    let url = format!("http://{server}/");
    if let Err(cause) = open::that_detached(&url) {
        warn(format!("cannot start a browser ({cause}); open {url} in one"));
    }
}

/// Windows closes a program's own window as it ends, and its last words would go unread.
pub fn keep_window_open() {
    if cfg!(windows) {
        warn("press Enter to close");
        let _ = stdin().read_line(&mut String::new());
    }
}
