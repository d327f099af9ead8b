//! `bullpen eval`: how many guesses a strategy, a level, a book or a program needs.

mod program;
mod summary;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use rand::seq::SliceRandom;

use self::summary::{Comparison, Summary};
use super::Failure;
use super::output::{print, progress_bar, unless_unread};
use super::rule_flags::RuleFlags;
use crate::puzzles::codes;
use crate::rooms::Level;
use crate::rules::{Clue, Code, Rules};
use crate::solver::book::Book;
use crate::solver::evaluation::{Evaluation, Game};
use crate::solver::{Strategy, chance};

/// Every game is kept in memory until the end.
const MOST_GAMES: u64 = 4_000_000;

const EXAMPLES: &str = "\
Examples:
  bullpen eval                                    Every classic secret, played at its best
  bullpen eval --level easy                       How a bot level fares
  bullpen eval --program 'python3 guesser.py'     Your own, beside the optimum and the levels
  bullpen eval --length 8 --sample 200 --json     A sample of a large game
  bullpen eval --strategy minimax --symbols 6 --repeats --trace games.txt";

/// Measure how many guesses a strategy, a bot level or your own program needs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// first, random, minimax, expected, entropy, parts or best
    #[arg(long, value_name = "S", default_value_t)]
    strategy: Strategy,
    /// Play as a bot instead: easy, medium, hard or master
    #[arg(long, value_name = "L", conflicts_with = "strategy")]
    level: Option<Level>,
    /// Play by a file from `bullpen book` instead, under its rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["strategy", "level", "RuleFlags"])]
    book: Option<PathBuf>,
    /// Let a shell command play instead. Before each game it reads `new` and the rules as JSON on a
    /// line. It writes a guess on a line, and reads the answer, until that is all A's.
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["strategy", "level", "book"])]
    program: Option<String>,
    /// How long that program may take over one guess
    #[arg(long, value_name = "N", default_value_t = 10, requires = "program")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    move_seconds: u64,
    /// Play this many different secrets, chosen at random [default: every secret]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// Decides the sample and every random choice of play
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write a line per game: the secret, then each guess
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let book = args.book.as_deref().map(read_book).transpose().map_err(Failure::BadInput)?;
    let rules = book.as_ref().map_or_else(|| args.rules.rules(), |book| Ok(book.rules()))?;
    let secrets = secrets(rules, args.sample, args.seed)?;
    let create = |path| File::create(path).with_context(|| format!("cannot write {path:?}"));
    let trace = args.trace.as_ref().map(create).transpose()?;

    let title = |player: &dyn Display| format!("{rules}, played by {player}");
    let play = |title: &str, guess: &(dyn Fn(&[Clue]) -> Option<Code> + Sync)| {
        let bar = progress_bar(title.to_owned(), secrets.len() as u64);
        Evaluation::run(secrets.clone(), guess, &|| bar.inc(1))
    };
    let play_as = |level: Level| {
        play(&title(&level), &|clues| Some(codes::guess_after(rules, clues, level, args.seed)))
    };
    let (title, evaluation) = match (&args.program, &book, args.level) {
        (Some(command), ..) => {
            // In ascending order, each secret would tell the next.
            let mut secrets = secrets.clone();
            secrets.shuffle(&mut chance::rng(!args.seed, &[]));
            let patience = Duration::from_secs(args.move_seconds);
            (title(&"the program"), program::evaluate(command, rules, &secrets, patience)?)
        }
        (_, Some(book), _) => {
            (title(&"the book"), play(&title(&"the book"), &|clues| book.guess(clues))?)
        }
        (.., Some(level)) => (title(&level), play_as(level)?),
        _ => {
            let guess = |clues: &[Clue]| {
                Some(args.strategy.advise(rules, clues, Some(args.seed)).ok()?.guess)
            };
            (title(&args.strategy), play(&title(&args.strategy), &guess)?)
        }
    };
    if let Some(file) = trace {
        write_trace(file, &evaluation.games).context("cannot write the trace")?;
    }

    let mut summary = Summary::of(&evaluation);
    if args.program.is_some() {
        let level = |level: Level| Ok((level.name(), Summary::of(&play_as(level)?)));
        let levels = Level::ALL.into_iter().map(level).collect::<Result<_, Failure>>()?;
        summary.beside = Some(Comparison { optimum: Book::optimum(rules), levels });
    }
    Ok(print(if args.json { serde_json::to_string(&summary)? } else { summary.chart(&title) })?)
}

fn read_book(path: &Path) -> anyhow::Result<Book> {
    let text = crate::text::read(path).with_context(|| format!("cannot read {path:?}"))?;
    text.parse().with_context(|| format!("{path:?} is not a book"))
}

fn secrets(rules: Rules, sample: Option<u64>, seed: u64) -> Result<Vec<Code>, Failure> {
    let count = rules.count();
    let games = sample.map_or(count, |sample| sample.min(count));
    if games > MOST_GAMES {
        let cause =
            anyhow!("{games} games are too many; give --sample a number up to {MOST_GAMES}");
        return Err(Failure::BadInput(cause));
    }
    if games == count {
        return Ok(rules.codes().collect());
    }
    // Not the stream that play draws on, or the first guess could be one of the secrets by design.
    let rng = &mut chance::rng(!seed, &[]);
    let mut secrets = BTreeSet::new();
    while (secrets.len() as u64) < games {
        secrets.insert(rules.random_code(rng));
    }
    Ok(secrets.into_iter().collect())
}

fn write_trace(file: File, games: &[Game]) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    let written = games.iter().try_for_each(|game| {
        let codes: Vec<_> = game.last().into_iter().chain(game).map(Code::to_string).collect();
        writeln!(file, "{}", codes.join(" "))
    });
    unless_unread(written.and_then(|()| file.flush()))
}
