//! `bullpen clues`

use anyhow::anyhow;
use serde_json::json;

use super::batch::{Batch, Form};
use super::deal::{Deal, GradeFlag};
use crate::cli::Failure;
use crate::cli::rule_flags::RuleFlags;
use crate::puzzles::clues::{self, Lists, Puzzle, check_rules, read_clues};
use crate::puzzles::codes::make_room;
use crate::puzzles::{Grade, Illegal};
use crate::rules::{RuleChoices, Rules};

/// For one puzzle, which takes six seconds or so if all of them miss.
const MOST_DEALS: u64 = 150;

/// Grade and deal clue puzzles: a few answered guesses that leave one code
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bullpen clues grade 682=1A0B 614=0A1B 206=0A2B 738=0A0B 780=0A1B
  bullpen clues deal --length 3 --grade hard --count 5 | bullpen clues grade
  bullpen solve $(bullpen clues deal) --steps")]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Give each puzzle's grade and its code
    Grade {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Print puzzles in which no clue is needless, one to a line
    Deal {
        #[command(flatten)]
        grade: GradeFlag,
        #[command(flatten)]
        deal: Deal,
        #[command(flatten)]
        rules: RuleFlags,
    },
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.task {
        Task::Grade { batch, rules } => {
            let unreadable = |cause: anyhow::Error| Illegal::new("clues", cause.to_string());
            batch.run(Lists::new(|it: &str| read(it, rules.choices()).map_err(unreadable)), grade)
        }
        Task::Deal { grade, deal, rules } => {
            let rules = rules.rules()?;
            check_rules(rules).map_err(Failure::bad_input)?;
            deal.try_run(|seed| exactly(rules, grade.grade, seed))
        }
    }
}

/// Nothing that is printed tells a puzzle's grade, so the nearest one will not do.
fn exactly(rules: Rules, grade: Grade, seed: u64) -> Result<Puzzle, Failure> {
    (0..MOST_DEALS)
        .filter_map(|more| clues::deal(rules, grade, seed.wrapping_add(more)).ok())
        .find(|puzzle| puzzle.grade() == grade)
        .ok_or_else(|| Failure::BadInput(anyhow!("these rules have few {grade} puzzles or none")))
}

/// The clues show whatever rules the flags leave open.
fn read(line: &str, mut choices: RuleChoices) -> anyhow::Result<Puzzle> {
    let clues = read_clues(line)?;
    make_room(&mut choices, &Vec::from_iter(clues.iter().map(|clue| clue.code)), Rules::CLASSIC);
    Ok(Puzzle::new(Rules::CLASSIC.with(choices)?, clues)?)
}

fn grade(puzzle: &Puzzle, form: Form) -> String {
    let (grade, solution) = (puzzle.grade(), puzzle.solution());
    match form {
        Form::Json => json!({"grade": grade, "solution": solution}).to_string(),
        Form::Line => format!("{grade} {solution}"),
        Form::Drawn => format!("{puzzle} is {grade}, and its code is {solution}"),
    }
}
