//! Clue puzzles as a race: the same ones for everyone, with one try at each, and the most solved win.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Lists, Puzzle, PuzzleError, check_rules, read_clues};
use crate::puzzles::codes::{Scored, make_room};
use crate::puzzles::reader::Reader;
use crate::puzzles::twenty_four::game::{SKIP, is_skip};
use crate::puzzles::{
    self, Asked, Bot, Deal, Game, Grade, Illegal, Invalid, Level, SolverSteps, Standing,
};
use crate::rules::{Clue, Code, RuleChoices, Rules};
use crate::solver::deduce;

pub const MOST_PUZZLES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    pub grade: Grade,
    pub puzzles: usize,
    pub rules: Rules,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// How many puzzles are behind the lane.
    pub puzzle: usize,
    pub puzzles: usize,
    /// None after the last puzzle.
    pub clues: Vec<Scored>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub past: Vec<Past>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub clues: Vec<Scored>,
    /// `None` if the puzzle was skipped.
    pub answer: Option<Code>,
    pub right: bool,
}

/// A code, or `None` to skip.
pub struct Move(Option<Code>);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(code) => code.fmt(f),
            None => f.write_str(SKIP),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    grade: Option<Grade>,
    puzzles: Option<usize>,
    rules: Option<Map<String, Value>>,
}

impl Game for Options {
    /// Every puzzle's clues. A code is right if it fits them.
    type Secret = Arc<[Vec<Scored>]>;
    type Board = Board;
    type Move = Move;

    const MOST_MOVES: u32 = MOST_PUZZLES as u32;

    fn read(asked: &Asked, defaults: Rules) -> Result<(Self, Option<Deal>), Invalid> {
        let Choices { grade, puzzles, rules } = asked.choices()?;
        let puzzles = puzzles.unwrap_or(3);
        if !(1..=MOST_PUZZLES).contains(&puzzles) {
            return Err(unfit(format!("puzzles must be from 1 to {MOST_PUZZLES}")));
        }
        let mut choices = RuleChoices::deserialize(rules.unwrap_or_default()).map_err(unfit)?;
        let defaults = check_rules(defaults).map_or(Rules::CLASSIC, |()| defaults);
        let own = asked.puzzle.as_deref().map(clues_in).transpose().map_err(Invalid::Puzzle)?;
        if let Some(own) = &own {
            make_room(
                &mut choices,
                &Vec::from_iter(own.iter().flatten().map(|it| it.code)),
                defaults,
            );
        }
        let rules = defaults.with(choices).map_err(unfit)?;
        check_rules(rules).map_err(unfit)?;
        let Some(own) = own else {
            return Ok((Self { grade: grade.unwrap_or_default(), puzzles, rules }, None));
        };
        let checked =
            |(index, clues)| Puzzle::new(rules, clues).map_err(|cause| about(index, cause));
        let own: Result<Vec<_>, _> = own.into_iter().enumerate().map(checked).collect();
        let own = own.map_err(Invalid::Puzzle)?;
        Ok((Self { grade: hardest(&own), puzzles: own.len(), rules }, Some(deal_of(&own))))
    }

    fn deal(self, rng: &mut dyn Rng) -> Deal {
        let one = |_| super::deal(self.rules, self.grade, rng.next_u64()).ok();
        deal_of(&Vec::from_iter((0..self.puzzles).filter_map(one)))
    }

    /// A race has the grade of its hardest puzzle.
    fn as_dealt(self, deal: &Deal) -> Option<puzzles::Options> {
        let all = deal.puzzle.split(';').map(|clues| Puzzle::read(clues, self.rules));
        let grade = hardest(&all.collect::<Result<Vec<_>, _>>().ok()?);
        (grade != self.grade).then_some(puzzles::Options::Clues(Self { grade, ..self }))
    }

    fn start(self, deal: &Deal) -> Option<(Self::Secret, Board)> {
        let scored = |Clue { code, feedback }| Scored { code, a: feedback.a, b: feedback.b };
        let all = deal.puzzle.split(';').map(read_clues).collect::<Result<Vec<_>, _>>();
        let all = all.ok()?.into_iter();
        let all: Self::Secret = all.map(|clues| clues.into_iter().map(scored).collect()).collect();
        let board = Board { puzzles: all.len(), clues: all[0].clone(), ..Board::default() };
        Some((all, board))
    }

    fn read_move(self, typed: &str) -> Result<Move, Illegal> {
        Ok(Move(if is_skip(typed) { None } else { Some(self.rules.parse(typed)?) }))
    }

    fn play(all: &Self::Secret, board: &mut Board, &Move(answer): &Move) -> Result<(), Illegal> {
        if board.puzzle == board.puzzles {
            return Err(Illegal::new("after_finish", "there are no more puzzles"));
        }
        board.puzzle += 1;
        let next = all.get(board.puzzle).cloned().unwrap_or_default();
        let clues = std::mem::replace(&mut board.clues, next);
        let right = answer.is_some_and(|code| clues.iter().all(|it| it.clue().allows(code)));
        board.past.push(Past { clues, answer, right });
        Ok(())
    }

    fn standing(board: &Board) -> Standing {
        let solved = board.past.iter().filter(|past| past.right).count();
        Standing {
            score: solved as u64,
            solved: solved == board.puzzles,
            is_over: board.puzzle == board.puzzles,
            merit: solved as i64,
            is_timed: solved > 0,
            passes: board.past.iter().rev().take_while(|past| !past.right).count() as u8,
        }
    }

    fn describe(board: &Board) -> impl Serialize {
        board
    }

    fn bot(self, level: Level, _: u64) -> impl Bot<Self> {
        let slowness = match level {
            Level::Easy => 2.5,
            Level::Medium => 1.6,
            Level::Hard => 1.0,
            Level::Master => 0.6,
        };
        move |board: &Board| {
            let puzzle = self.puzzle_on(board)?;
            let seconds = match puzzle.grade() {
                Grade::Easy => 30.0,
                Grade::Medium => 50.0,
                Grade::Hard => 75.0,
                Grade::Expert => 110.0,
            };
            Some((Move(Some(puzzle.solution())), Duration::from_secs_f64(slowness * seconds)))
        }
    }

    fn bots_vary(_: Level) -> bool {
        false
    }

    fn hint(self, board: &Board) -> Option<(Move, Option<Value>)> {
        let puzzle = self.puzzle_on(board)?;
        let steps = deduce(self.rules, puzzle.clues(), "en").ok()?.steps;
        Some((Move(Some(puzzle.solution())), Some(json!({"steps": steps}))))
    }

    fn solver_page(asked: &Asked) -> Option<Result<SolverSteps, Invalid>> {
        Some(solve(asked))
    }
}

impl Options {
    fn puzzle_on(self, board: &Board) -> Option<Puzzle> {
        Puzzle::new(self.rules, board.clues.iter().map(Scored::clue).collect()).ok()
    }
}

fn solve(asked: &Asked) -> Result<SolverSteps, Invalid> {
    let (options, deal) = Options::read(asked, Rules::CLASSIC)?;
    let own = deal.and_then(|deal| Some((options.start(&deal)?.0, deal.solution?)));
    let (all, solutions) = own.ok_or_else(|| Invalid::Puzzle(about(0, PuzzleError::Unreadable)))?;
    let each = |(clues, solution)| json!({"clues": clues, "solution": solution});
    let puzzles = Vec::from_iter(all.iter().zip(solutions.split("; ")).map(each));
    let answer = json!({"grade": options.grade, "rules": options.rules, "puzzles": puzzles});
    Ok(Box::new(move || Some(answer.clone())))
}

/// It stops at the first expert puzzle, since only those can be slow to grade.
fn hardest(puzzles: &[Puzzle]) -> Grade {
    let harder = |so_far: Grade, puzzle: &Puzzle| match so_far {
        Grade::Expert => so_far,
        _ => so_far.max(puzzle.grade()),
    };
    puzzles.iter().fold(Grade::Easy, harder)
}

fn clues_in(text: &str) -> Result<Vec<Vec<Clue>>, Illegal> {
    let lists = Lists::new(|clues: &str| Ok(read_clues(clues))).all(text).take(MOST_PUZZLES + 1);
    let read = |(index, list): (_, Result<Result<_, _>, _>)| list?.map_err(|it| about(index, it));
    let all = lists.enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    match all.len() {
        1..=MOST_PUZZLES => Ok(all),
        _ => Err(Illegal::new("puzzles", format!("a race has 1 to {MOST_PUZZLES} puzzles"))),
    }
}

fn about(index: usize, cause: PuzzleError) -> Illegal {
    let reason = match cause {
        PuzzleError::Contradiction(_) => "no_code",
        PuzzleError::Ambiguous(_) => "several_codes",
        _ => "clues",
    };
    let number = index + 1;
    Illegal::new(reason, format!("puzzle {number}: {cause}")).with(json!({"number": number}))
}

fn unfit(cause: impl ToString) -> Invalid {
    Invalid::Options(cause.to_string())
}

fn deal_of(puzzles: &[Puzzle]) -> Deal {
    let join = |each: fn(&Puzzle) -> String| Vec::from_iter(puzzles.iter().map(each)).join("; ");
    Deal { puzzle: join(Puzzle::to_string), solution: Some(join(|it| it.solution().to_string())) }
}
