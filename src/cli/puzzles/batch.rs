//! Answers every puzzle of an input, in order, on all cores and in flat memory.

use std::fs::File;
use std::io::{self, BufWriter, Cursor, ErrorKind, IsTerminal, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::cli::Failure;
use crate::cli::output::{counter, unless_unread, warn};
use crate::puzzles::Illegal;
use crate::puzzles::reader::{Found, Reader};
use crate::text::Lines;

/// Puzzles are handed to the cores in lots that take about this long, so that results keep coming.
const LOT_TIME: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Batch {
    /// A puzzle, or a file of them; without it, standard input
    input: Vec<String>,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
}

/// How an answer is to be written. Only a drawing may take more than one line.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Line,
    Json,
    Drawn,
}

impl Batch {
    pub fn run<P: Sync>(
        &self,
        reader: impl Reader<P>,
        answer: impl Fn(&P, Form) -> String + Sync,
    ) -> Result<(), Failure> {
        let input = self.input.join(" ");
        let (source, is_puzzle): (Box<dyn Read>, _) = match input.as_str() {
            "" | "-" => (Box::new(io::stdin()), false),
            path if Path::new(path).is_dir() => {
                return Err(Failure::bad_input(anyhow!("{path:?} is a folder")));
            }
            path if Path::new(path).exists() => {
                let file = File::open(path).with_context(|| format!("cannot read {path:?}"));
                (Box::new(file.map_err(Failure::bad_input)?), false)
            }
            text => (Box::new(Cursor::new(text.to_owned())), true),
        };
        let is_typed = self.input.is_empty() && io::stdin().is_terminal();
        let form = match (self.json, io::stdout().is_terminal()) {
            (true, _) => Form::Json,
            (false, true) => Form::Drawn,
            (false, false) => Form::Line,
        };
        let bar = if is_typed { ProgressBar::hidden() } else { counter("puzzles done") };
        let mut desk = Desk { answer, form, bar, lot: 0, done: 0, unreadable: 0 };
        unless_unread(desk.work_through(Lines::new(source), reader))?;

        match (desk.done, desk.unreadable) {
            (0, _) | (1, 1) if is_puzzle => {
                Err(anyhow!("the input is neither a file nor a puzzle"))
            }
            (0, _) if !is_typed => Err(anyhow!("the input holds no puzzle")),
            (_, 0) => Ok(()),
            (done, unreadable) => Err(anyhow!("{unreadable} of {done} could not be read")),
        }
        .map_err(Failure::BadInput)
    }
}

struct Desk<A> {
    answer: A,
    form: Form,
    bar: ProgressBar,
    lot: usize,
    done: usize,
    unreadable: usize,
}

impl<A: Sync> Desk<A> {
    fn work_through<P: Sync>(
        &mut self,
        mut lines: Lines,
        mut reader: impl Reader<P>,
    ) -> io::Result<()>
    where
        A: Fn(&P, Form) -> String,
    {
        let (mut found, mut number) = (Vec::new(), 0);
        while let Some(line) = lines.next() {
            number += 1;
            match line {
                Ok(text) => reader.line(number, &text, &mut found),
                Err(cause) if cause.kind() == ErrorKind::InvalidData => {
                    found.push((number, Err(Illegal::new("puzzle", cause.to_string()))));
                }
                Err(cause) => return Err(cause),
            }
            // The next read may wait for a program that is itself waiting for these answers.
            if !lines.is_ready() {
                self.answer_all(&found)?;
                found.clear();
            }
        }
        reader.end(&mut found);
        self.answer_all(&found)
    }

    fn answer_all<P: Sync>(&mut self, mut found: &[Found<P>]) -> io::Result<()>
    where
        A: Fn(&P, Form) -> String,
    {
        while !found.is_empty() {
            let size = self.lot.max(4 * rayon::current_num_threads()).min(found.len());
            let (lot, started) = (found.split_off(..size).unwrap_or_default(), Instant::now());
            let answers: Vec<_> = (lot.par_iter())
                .map(|(number, puzzle)| {
                    let puzzle = puzzle.as_ref().map_err(|cause| (*number, &*cause.message))?;
                    Ok((self.answer)(puzzle, self.form))
                })
                .collect();
            self.lot = if started.elapsed() < LOT_TIME { self.lot.max(size * 2) } else { size / 2 };
            self.done += size;
            self.unreadable += answers.iter().filter(|answer| answer.is_err()).count();
            self.bar.inc(size as u64);
            self.bar.suspend(|| print(&answers, self.form))?;
        }
        Ok(())
    }
}

fn print(answers: &[Result<String, (usize, &str)>], form: Form) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for answer in answers {
        match answer {
            Ok(text) => writeln!(out, "{text}")?,
            Err((line, cause)) => {
                out.flush()?;
                warn(format!("line {line}: {}", cause.replace(char::is_control, "\u{fffd}")));
                match form {
                    Form::Json => {
                        writeln!(out, "{}", serde_json::json!({"error": cause, "line": line}))?
                    }
                    Form::Line | Form::Drawn => writeln!(out, "invalid")?,
                }
            }
        }
    }
    out.flush()
}
