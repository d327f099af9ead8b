//! `deal`: new puzzles, one to a line.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::cli::Failure;
use crate::cli::output::{progress_bar, unless_unread};
use crate::puzzles::Grade;

#[derive(clap::Args)]
// The group that clap would name after it clashes with that of a subcommand of the same name.
#[group(skip)]
pub struct Deal {
    /// How many puzzles to deal
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Deal the same puzzles whenever this number is given
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Deal {
    pub fn run<T: Display>(&self, mut deal: impl FnMut(u64) -> T) -> Result<(), Failure> {
        self.try_run(|seed| Ok(deal(seed)))
    }

    /// Stops at the first puzzle that cannot be dealt.
    pub fn try_run<T: Display>(
        &self,
        mut deal: impl FnMut(u64) -> Result<T, Failure>,
    ) -> Result<(), Failure> {
        let mut rng = StdRng::seed_from_u64(self.seed.unwrap_or_else(rand::random));
        let bar = progress_bar("dealing".into(), self.count);
        for _ in 0..self.count {
            let puzzle = deal(rng.random())?;
            bar.inc(1);
            if let failed @ Err(_) = bar.suspend(|| writeln!(io::stdout(), "{puzzle}")) {
                return Ok(unless_unread(failed)?);
            }
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct GradeFlag {
    /// How hard the puzzles are for a person
    #[arg(long, default_value_t, ignore_case = true, value_parser = grades())]
    pub grade: Grade,
}

fn grades() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::ALL.iter().map(|grade| grade.name())).map(|name| {
        let named = Grade::ALL.iter().find(|grade| name.eq_ignore_ascii_case(grade.name()));
        named.copied().unwrap_or_default()
    })
}
