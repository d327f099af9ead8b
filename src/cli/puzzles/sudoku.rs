//! `bullpen sudoku`

use serde_json::{Value, json};

use super::batch::{Batch, Form};
use super::deal::{Deal, GradeFlag};
use crate::cli::Failure;
use crate::cli::output::warn;
use crate::puzzles::Illegal;
use crate::puzzles::reader::{Found, Reader};
use crate::puzzles::sudoku::{self, Grid, Rating, ReadError, Solutions, Step};
use crate::terminal::{Language, Words};

/// Solve, grade and deal Sudoku puzzles
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bullpen sudoku solve puzzles.txt
  bullpen sudoku deal --grade hard | bullpen sudoku solve --steps
  bullpen sudoku deal --count 5 | bullpen sudoku grade --json")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print each puzzle's solution, or `none` or `many`
    ///
    /// A puzzle is 81 cells on one line or on nine, with . or 0 for an empty cell.
    Solve(Input),
    /// Print each puzzle's grade, rating, hardest technique, and the seconds that a person needs
    Grade(Input),
    /// Print new puzzles, one to a line
    Deal {
        #[command(flatten)]
        grade: GradeFlag,
        #[command(flatten)]
        deal: Deal,
    },
}

#[derive(clap::Args)]
struct Input {
    #[command(flatten)]
    batch: Batch,
    /// Also explain each step that a person would take
    #[arg(long)]
    steps: bool,
    /// The language of explanations [default: by your locale]
    #[arg(long)]
    language: Option<Language>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        Command::Solve(input) => input.answer(false),
        Command::Grade(input) => input.answer(true),
        Command::Deal { grade, deal } => deal.run(|seed| sudoku::deal(grade.grade, seed)),
    }
}

impl Input {
    fn answer(&self, wants_rating: bool) -> Result<(), Failure> {
        let language = self.language.unwrap_or_else(Language::of_system);
        let words = Words { language, ..Words::default() };
        self.batch.run(Grids::default(), |&(line, puzzle): &Numbered, form| {
            let solutions = puzzle.solve();
            if form == Form::Line
                && solutions == Solutions::None
                && let Some(clash) = puzzle.clashes().next()
            {
                warn(format!("line {line}: no solution: {clash}"));
            }
            let is_walked = (self.steps || wants_rating) && solutions.count() == 1;
            let steps: Option<Vec<_>> =
                is_walked.then(|| puzzle.steps().into_iter().flatten().collect());
            let rating = steps.as_ref().filter(|_| wants_rating).map(|it| Rating::of(&puzzle, it));
            let answer = Answer { puzzle, solutions, rating, steps: steps.filter(|_| self.steps) };
            match form {
                Form::Json => answer.json(words).to_string(),
                Form::Line => answer.explained(answer.line(), words),
                Form::Drawn => answer.explained(answer.drawn(words), words),
            }
        })
    }
}

struct Answer {
    puzzle: Grid,
    solutions: Solutions,
    rating: Option<Rating>,
    steps: Option<Vec<Step>>,
}

impl Answer {
    fn line(&self) -> String {
        match (self.solutions, self.rating) {
            (Solutions::None, _) => "none".into(),
            (Solutions::Many(..), _) => "many".into(),
            (Solutions::One(solution), None) => solution.to_string(),
            (_, Some(Rating { grade, rating, hardest, seconds })) => {
                let hardest = hardest.map_or("-".into(), |technique| technique.to_string());
                format!("{grade} {rating:.1} {hardest} {seconds}")
            }
        }
    }

    fn drawn(&self, words: Words) -> String {
        let verdict = words.sudoku_verdict(&self.puzzle, Some(self.solutions));
        match (self.solutions, self.rating) {
            (_, Some(rating)) => format!("{:#}\n{}", self.puzzle, words.sudoku_rating(rating)),
            (Solutions::One(solution), _) => format!("{solution:#}"),
            _ => format!("{:#}\n{verdict}", self.puzzle),
        }
    }

    fn explained(&self, mut text: String, words: Words) -> String {
        for (number, step) in (1..).zip(self.steps.iter().flatten()) {
            text += &format!("\n{number:>3}. {}", words.sudoku_step(step));
        }
        text
    }

    fn json(&self, words: Words) -> Value {
        let mut json = match self.rating {
            Some(rating) => json!(rating),
            None => json!({"solution": self.solutions.unique()}),
        };
        json["solutions"] = self.solutions.count().into();
        if self.solutions == Solutions::None
            && let Some(clash) = self.puzzle.clashes().next()
        {
            (json["clash"], json["cause"]) = (json!(clash), clash.to_string().into());
        }
        if let Some(steps) = &self.steps {
            let explained = |step| {
                let mut json = json!(step);
                json["reason"] = words.sudoku_step(step).into();
                json
            };
            json["steps"] = steps.iter().map(explained).collect();
        }
        json
    }
}

/// A puzzle, with the line on which it ends.
type Numbered = (usize, Grid);

/// With the number of the last line.
#[derive(Default)]
struct Grids(sudoku::Reader, usize);

fn unreadable(ReadError { line, fault }: ReadError) -> Found<Numbered> {
    (line, Err(Illegal::new("puzzle", fault.to_string())))
}

impl Reader<Numbered> for Grids {
    fn line(&mut self, number: usize, text: &str, found: &mut Vec<Found<Numbered>>) {
        self.1 = number;
        let read = self.0.line(number, text);
        found.extend(
            read.map(|read| read.map_or_else(unreadable, |grid| (number, Ok((number, grid))))),
        );
    }

    fn end(&mut self, found: &mut Vec<Found<Numbered>>) {
        // An empty line ends a grid that was waiting to see whether another row follows.
        self.line(self.1 + 1, "", found);
        found.extend(self.0.finish().map(unreadable));
    }
}
