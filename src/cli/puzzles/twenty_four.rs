//! `bullpen 24`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::batch::{Batch, Form};
use super::deal::{Deal, GradeFlag};
use crate::cli::Failure;
use crate::puzzles::Illegal;
use crate::puzzles::reader::{Puzzles, Shape};
use crate::puzzles::twenty_four::game::reader;
use crate::puzzles::twenty_four::{self, Hand, Solution, TARGET};

/// Solve, grade and deal hands of the card game 24
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bullpen 24 solve 3 3 8 8
  bullpen 24 solve --target 952 25 50 75 100 3 6
  bullpen 24 deal --grade hard --count 5 | bullpen 24 grade")]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// List each different solution of a hand of two to six cards, the easiest first
    Solve {
        #[command(flatten)]
        batch: Batch,
        /// The number to make
        #[arg(long, value_name = "N", default_value_t = TARGET)]
        target: u32,
    },
    /// Say how hard a hand is, and how long a person is expected to take
    Grade(Batch),
    /// Print hands that can be solved; none comes twice until all have come
    Deal {
        #[command(flatten)]
        grade: GradeFlag,
        /// The highest card
        #[arg(long, default_value = "13")]
        #[arg(value_parser = PossibleValuesParser::new(["10", "13"]).try_map(|it| it.parse::<u32>()))]
        highest: u32,
        #[command(flatten)]
        deal: Deal,
    },
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.task {
        Task::Solve { batch, target } => {
            batch.run(reader(), |hand, form| solve(hand, target, form))
        }
        Task::Grade(batch) => batch.run(Puzzles::new(Shape::Hand, usual_hand), grade),
        Task::Deal { grade, highest, deal } => {
            let mut pack = None;
            deal.run(|seed| {
                loop {
                    match pack.as_mut().and_then(Iterator::next) {
                        Some(hand) => break hand,
                        None => pack = Some(twenty_four::deal(grade.grade, highest, seed)),
                    }
                }
            })
        }
    }
}

fn solve(hand: &Hand, target: u32, form: Form) -> String {
    let solutions = hand.solve(target);
    let texts: Vec<_> = solutions.iter().map(Solution::to_string).collect();
    match form {
        Form::Json => json!({"cards": hand.cards(), "solutions": texts}).to_string(),
        Form::Line if texts.is_empty() => "none".into(),
        Form::Line => texts.join("; "),
        Form::Drawn if texts.is_empty() => format!("{hand} cannot make {target}"),
        Form::Drawn => {
            let width = texts.iter().map(String::len).max().unwrap_or_default();
            let rows = texts.iter().zip(&solutions).map(|(text, solution)| {
                let steps: Vec<_> = solution.steps().iter().map(ToString::to_string).collect();
                format!("\n  {text:width$}    {}", steps.join(",  "))
            });
            format!("{hand} makes {target}:{}", rows.collect::<String>())
        }
    }
}

fn usual_hand(line: &str) -> Result<Hand, Illegal> {
    let unusual = || Illegal::new("cards", "only four cards of 1 to 13 can be graded");
    Some(line.parse()?).filter(Hand::is_usual).ok_or_else(unusual)
}

fn grade(hand: &Hand, form: Form) -> String {
    let (grade, seconds) = hand.difficulty().map(|it| (it.grade, it.seconds)).unzip();
    match (form, grade.zip(seconds)) {
        (Form::Json, _) => {
            json!({"cards": hand.cards(), "grade": grade, "seconds": seconds}).to_string()
        }
        (Form::Line, None) => "none".into(),
        (Form::Line, Some((grade, seconds))) => format!("{grade} {seconds:.1}"),
        (Form::Drawn, None) => format!("{hand} cannot make {TARGET}"),
        (Form::Drawn, Some((grade, seconds))) => {
            format!("{hand} is {grade}: about {seconds:.0} seconds")
        }
    }
}
