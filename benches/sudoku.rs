//! Sudoku's figures in docs/solver.md, which says where the data come from.
//!
//! ```sh
//! cargo bench --bench sudoku -- speed PEER FILE...    # PEER does what `solve` does
//! ```

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use bullpen::puzzles::Grade;
use bullpen::puzzles::sudoku::{Grid, deal};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const RUNS: usize = 5;
const DEALS: u32 = 200;

fn main() -> Result<()> {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["speed", peer, ref files @ ..] if !files.is_empty() => speed(peer, files)?,
        [] => deals(),
        _ => bail!("give `speed PEER FILE...`, or nothing"),
    }
    Ok(())
}

fn deals() {
    for &grade in Grade::ALL {
        let (mut rng, started) = (StdRng::seed_from_u64(1), Instant::now());
        let puzzles: Vec<_> = (0..DEALS).map(|_| deal(grade, rng.random())).collect();
        let each = started.elapsed() / DEALS;
        let mut seconds: Vec<_> =
            puzzles.iter().filter_map(Grid::rate).map(|it| it.seconds).collect();
        seconds.sort();
        println!(
            "{grade}: {each:.1?} to deal; a median of {} s to solve",
            seconds[seconds.len() / 2]
        );
    }
}

/// Both programs take turns on each file, repeated until a run lasts a second.
fn speed(peer: &str, files: &[&str]) -> Result<()> {
    let ours = env::var("BULLPEN").unwrap_or(env!("CARGO_BIN_EXE_bullpen").into());
    let folder = tempfile::tempdir()?;
    let [input, output] = ["in", "out"].map(|name| folder.path().join(name));
    let run = |command: &[&str]| -> Result<(f64, Vec<u8>)> {
        let script = r#"in=$1 out=$2; shift 2; "$@" <"$in" >"$out" && times"#;
        let mut shell = Command::new("sh");
        let told =
            shell.args(["-c", script, "sh"]).args([&input, &output]).args(command).output()?;
        ensure!(told.status.success(), "{command:?}: {}", String::from_utf8_lossy(&told.stderr));
        // The last two times are those of the shell's children, as `0m1.25s`.
        let seconds = |time: &str| {
            let (minutes, seconds) = time.trim_end_matches('s').split_once('m')?;
            Some(minutes.parse::<f64>().ok()? * 60.0 + seconds.parse::<f64>().ok()?)
        };
        let times = String::from_utf8(told.stdout)?;
        let cpu: Option<f64> = times.split_whitespace().skip(2).map(seconds).sum();
        Ok((cpu.context("the shell gave no times")?, fs::read(&output)?))
    };
    let mut product = 1.0;
    for file in files {
        let mut text = fs::read_to_string(file).with_context(|| file.to_string())?;
        while fs::write(&input, &text).is_ok() && run(&[peer])?.0 < 1.0 {
            text = text.repeat(2);
        }
        let mut best = [f64::MAX; 2];
        for _ in 0..RUNS {
            let (theirs, mine) = (run(&[peer])?, run(&[&ours, "sudoku", "solve"])?);
            ensure!(theirs.1 == mine.1, "the answers to {file} differ");
            best = [best[0].min(mine.0), best[1].min(theirs.0)];
        }
        let [mine, theirs] = best.map(|cpu| text.lines().count() as f64 / cpu);
        println!(
            "{file}: {mine:.0} a second, the peer {theirs:.0}; CPU ratio {:.2}",
            theirs / mine
        );
        product *= theirs / mine;
    }
    println!("geometric mean: {:.2}", product.powf(1.0 / files.len() as f64));
    Ok(())
}
