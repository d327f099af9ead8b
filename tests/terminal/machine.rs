//! A user's home folder, and the clients that run in it.

use std::process::Stdio;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tokio::time::timeout;

use crate::support::{PATIENCE, Server, bullpen};

pub struct Machine {
    pub home: TempDir,
    pub variables: Vec<(&'static str, String)>,
}

/// A running client.
pub struct Terminal {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
    printed: String,
}

#[derive(Debug)]
pub struct Ended {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn url(server: &Server) -> String {
    format!("http://{}", server.address)
}

pub fn link(server: &Server, room: &str) -> String {
    format!("{}/r/{room}", url(server))
}

impl Machine {
    pub fn new() -> Self {
        Self { home: tempfile::tempdir().unwrap(), variables: Vec::new() }
    }

    pub fn start(&self, arguments: &[&str]) -> Terminal {
        let mut command = Command::from(bullpen());
        command.arg("play").args(arguments).env_clear().env("HOME", self.home.path());
        command.envs(self.variables.clone()).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        Terminal { process, lines, printed: String::new() }
    }

    /// With all of its input at once.
    pub async fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ended {
        let mut terminal = self.start(arguments);
        terminal.type_in(input).await;
        terminal.end().await
    }
}

impl Terminal {
    pub async fn type_in(&mut self, input: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(input.as_ref()).await.unwrap();
    }

    /// Reads up to a line that holds `text`, and returns what follows it there.
    pub async fn sees(&mut self, text: &str) -> String {
        while let Some(line) = self.read().await {
            if let Some((_, rest)) = line.split_once(text) {
                return rest.to_owned();
            }
        }
        panic!("it ended before {text:?}:\n{}", self.printed)
    }

    /// Closes the input, and waits for the exit.
    pub async fn end(mut self) -> Ended {
        self.process.stdin = None;
        while self.read().await.is_some() {}
        let mut err = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut err).await.unwrap();
        let status = self.process.wait().await.unwrap().code().unwrap();
        Ended { status, out: self.printed, err }
    }

    pub async fn read(&mut self) -> Option<String> {
        let line = timeout(PATIENCE, self.lines.next_line()).await;
        let line = line.unwrap_or_else(|_| panic!("nothing came after:\n{}", self.printed));
        line.unwrap().inspect(|line| self.printed += &format!("{line}\n"))
    }
}

impl Ended {
    /// Asserts a clean exit that printed these texts in this order, and no control character.
    #[track_caller]
    pub fn printed(&self, texts: &[&str]) {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "{}", self.out);
        assert!(!self.out.contains(|c: char| c.is_control() && c != '\n'), "{:?}", self.out);
        texts.iter().fold(self.out.as_str(), |rest, text| {
            rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in:\n{}", self.out)).1
        });
    }

    /// What follows `text` on each line that starts with it.
    pub fn after(&self, text: &str) -> Vec<&str> {
        self.out.lines().filter_map(|line| line.strip_prefix(text)).collect()
    }
}
