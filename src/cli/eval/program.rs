//! Plays an outside program through its standard input and output.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use crate::cli::Failure;
use crate::cli::output::progress_bar;
use crate::rules::{Code, Rules};
use crate::solver::evaluation::{Evaluation, Game, TURN_LIMIT};

const LONGEST_LINE: u64 = 1024;
/// How long a program has to end by itself, once its input is closed.
const FAREWELL: Duration = Duration::from_secs(1);
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };

pub fn evaluate(
    command: &str,
    rules: Rules,
    secrets: &[Code],
    patience: Duration,
) -> Result<Evaluation, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let mut program = Program::start(command, patience).context("cannot start a shell")?;
        let evaluation = tokio::select! {
            evaluation = program.play_all(rules, secrets) => evaluation.map_err(Failure::BadInput),
            _ = tokio::signal::ctrl_c() => Err(anyhow!("interrupted").into()),
        };
        program.stop().await;
        evaluation
    })
}

struct Program {
    child: Child,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has process groups"))]
    id: Option<u32>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    patience: Duration,
    /// How many it has written.
    lines: usize,
    slowest_move: Duration,
}

impl Program {
    fn start(command: &str, patience: Duration) -> anyhow::Result<Self> {
        let mut shell = Command::new(SHELL[0]);
        shell.args([SHELL[1], command]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // So that whatever the shell starts can be ended with it.
        #[cfg(unix)]
        shell.process_group(0);
        let mut child = shell.kill_on_drop(true).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (id, output) = (child.id(), BufReader::new(output));
        Ok(Self { child, id, input, output, patience, lines: 0, slowest_move: Duration::ZERO })
    }

    async fn play_all(&mut self, rules: Rules, secrets: &[Code]) -> anyhow::Result<Evaluation> {
        let bar = progress_bar(format!("{rules}, played by the program"), secrets.len() as u64);
        let mut games = Vec::new();
        for (number, &secret) in (1..).zip(secrets) {
            let game = self.play(rules, secret).await;
            let place = || {
                format!(
                    "in game {number} (secret {secret}), at line {} of the program's output",
                    self.lines
                )
            };
            games.push(game.with_context(place)?);
            bar.inc(1);
        }
        games.sort_by_key(|game| game.last().copied());
        Ok(Evaluation { games, slowest_move: self.slowest_move })
    }

    async fn play(&mut self, rules: Rules, secret: Code) -> anyhow::Result<Game> {
        let (mut game, mut prompt) =
            (Game::new(), format!("new {}", serde_json::to_string(&rules)?));
        while game.last() != Some(&secret) {
            ensure!(game.len() < TURN_LIMIT, "it has not solved in {TURN_LIMIT} guesses");
            let line = self.ask(&prompt).await?;
            let guess =
                rules.parse(&line).with_context(|| format!("{line:?} is no legal guess"))?;
            prompt = guess.score(secret).to_string();
            game.push(guess);
        }
        // If it has stopped reading, the next game finds that out.
        let _ = timeout(self.patience, self.input.write_all((prompt + "\n").as_bytes())).await;
        Ok(game)
    }

    async fn ask(&mut self, prompt: &str) -> anyhow::Result<String> {
        self.lines += 1;
        let (started, patience, mut line) = (Instant::now(), self.patience, Vec::new());
        let exchange = async {
            // What it wrote before it stopped reading still counts.
            let _ = self.input.write_all(format!("{prompt}\n").as_bytes()).await;
            (&mut self.output).take(LONGEST_LINE).read_until(b'\n', &mut line).await
        };
        let Ok(read) = timeout(patience, exchange).await else {
            bail!(
                "no guess came within {patience:?}; does it end and flush each line? \
                 --move-seconds gives it longer"
            );
        };
        if read? == 0 {
            match timeout(FAREWELL, self.child.wait()).await {
                Ok(Ok(status)) => bail!("it exited instead of guessing ({status})"),
                _ => bail!("it closed its output instead of guessing"),
            }
        }
        self.slowest_move = self.slowest_move.max(started.elapsed());
        Ok(String::from_utf8_lossy(&line).trim().to_owned())
    }

    async fn stop(mut self) {
        drop(self.input);
        let _ = timeout(FAREWELL, self.child.wait()).await;
        #[cfg(unix)]
        if let Some(group) = self.id.and_then(|id| rustix::process::Pid::from_raw(id.cast_signed()))
        {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}
