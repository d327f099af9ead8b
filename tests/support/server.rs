use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::{Client, PATIENCE};

/// The binary, free of any settings in the environment, and with no screen to open a browser on.
pub fn bullpen() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bullpen"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("BULLPEN_")) {
        command.env_remove(name);
    }
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// A `bullpen serve` process, which keeps its database over restarts and is killed when dropped.
pub struct Server {
    /// Such as `127.0.0.1:41234`.
    pub address: String,
    pub database: String,
    pub folder: TempDir,
    /// Paths to put in its environment.
    pub variables: Vec<(&'static str, PathBuf)>,
    process: Option<Child>,
}

impl Server {
    /// On a new SQLite file, without rate limits.
    pub fn start() -> Self {
        Self::with("rate_limits = false")
    }

    /// On a new SQLite file, with these lines as its file of settings.
    pub fn with(settings: &str) -> Self {
        let mut server = Self::prepare(None, settings);
        server.launch();
        server
    }

    /// Not yet launched.
    pub fn prepare(database: Option<&str>, settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bullpen.toml"), settings).unwrap();
        let file = folder.path().join("games.db");
        let database = database.unwrap_or(file.to_str().unwrap()).to_owned();
        Self {
            address: "127.0.0.1:0".into(),
            database,
            folder,
            variables: Vec::new(),
            process: None,
        }
    }

    /// Starts the process, on the port that it had before if it had one.
    pub fn launch(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        while let Err(output) = self.try_launch() {
            // Another test's outgoing connection may hold the port for a moment.
            assert!(output.contains("already in use") && Instant::now() < deadline, "{output}");
        }
    }

    /// On failure, returns what the process printed.
    pub fn try_launch(&mut self) -> Result<(), String> {
        let log = File::create(self.path("log")).unwrap();
        let mut command = bullpen();
        command.args(["serve", "--listen", &self.address, "--database", &self.database]);
        command.arg("--config").arg(self.path("bullpen.toml")).envs(self.variables.clone());
        let process = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        self.process = Some(process);
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline && self.is_running() {
            let log = self.log();
            let rest = log.split_once("listening on http://").map(|(_, rest)| rest);
            if let Some((address, _)) = rest.and_then(|rest| rest.split_once('\n')) {
                self.address = address.to_owned();
                return Ok(());
            }
            std::thread::sleep(Duration::from_micros(250));
        }
        self.kill();
        Err(self.log())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Standard output and error since the last launch.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    /// On Linux.
    pub fn resident_bytes(&self) -> u64 {
        1024 * proc_figure(&format!("{}/status", self.pid()), "VmRSS:")
    }

    /// Over the threads that are alive, on Linux.
    pub fn cpu_nanoseconds(&self) -> u64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.pid())).unwrap();
        let ids = threads.map(|thread| thread.unwrap().file_name().into_string().unwrap());
        ids.map(|id| proc_figure(&format!("{}/task/{id}/schedstat", self.pid()), "")).sum()
    }

    /// On Linux.
    pub fn bytes_written(&self) -> u64 {
        proc_figure(&format!("{}/io", self.pid()), "wchar:")
    }

    pub fn is_running(&mut self) -> bool {
        self.process.as_mut().is_some_and(|process| process.try_wait().unwrap().is_none())
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = process.kill();
            process.wait().unwrap();
        }
    }

    pub fn restart(&mut self) {
        self.kill();
        self.launch();
    }

    /// Sends SIGTERM, and waits for the end.
    #[cfg(unix)]
    pub async fn terminate(&mut self) -> ExitStatus {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), Signal::TERM).unwrap();
        super::eventually("the server exits", async || !self.is_running()).await;
        self.process.take().unwrap().wait().unwrap()
    }

    /// A new player.
    pub async fn player(&self, name: &str) -> Client {
        Client::connect(&self.address).await.hello(serde_json::json!({"name": name})).await
    }

    /// Another connection of the same player.
    pub async fn again(&self, player: &Client) -> Client {
        Client::connect(&self.address).await.hello(player.identity()).await
    }

    pub async fn get(&self, path: &str) -> Response {
        self.http(&format!("GET {path}"), "", "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Response {
        self.http(&format!("POST {path}"), "", &body.to_string()).await
    }

    /// `request` is a method and a path. Each line of `headers` ends in CRLF.
    pub async fn http(&self, request: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.address).await.unwrap();
        let text = format!(
            "{request} HTTP/1.1\r\nhost: test\r\nconnection: close\r\ncontent-length: {}\r\n\
             {headers}\r\n{body}",
            body.len()
        );
        stream.write_all(text.as_bytes()).await.unwrap();
        let mut bytes = Vec::new();
        let _ = tokio::time::timeout(PATIENCE, stream.read_to_end(&mut bytes)).await.unwrap();
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..end + 2].to_vec()).unwrap();
        let mut body = String::new();
        if head.contains("content-encoding: gzip") {
            flate2::read::GzDecoder::new(&bytes[end + 4..]).read_to_string(&mut body).unwrap();
        } else {
            body = String::from_utf8_lossy(&bytes[end + 4..]).into_owned();
        }
        Response { status: head[9..12].parse().unwrap(), head, body }
    }

    /// The value of one line of `/metrics`.
    pub async fn metric(&self, name: &str) -> f64 {
        let text = self.get("/metrics").await.body;
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    }
}

fn proc_figure(path: &str, label: &str) -> u64 {
    let text = std::fs::read_to_string(format!("/proc/{path}")).unwrap();
    let rest = text.split_once(label).unwrap().1;
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}
