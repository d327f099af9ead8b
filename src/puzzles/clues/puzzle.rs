use std::fmt;

use crate::puzzles::Grade;
use crate::rules::typing::fold;
use crate::rules::{Clue, Code, Rules};
use crate::solver::deduction::hardest;
use crate::solver::{Contradiction, secrets_left};

pub const MOST_CLUES: usize = 30;

/// Clues that exactly one code fits. It is written as `682=1A0B 614=0A1B`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) rules: Rules,
    pub(super) clues: Vec<Clue>,
    pub(super) solution: Code,
}

/// Why some clues are no puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The rules have one code, or too many.
    #[error("clue puzzles need rules with 2 to 65,536 codes, and these have {0}")]
    Rules(u64),
    /// The text is not a list of clues.
    #[error("a puzzle is 1 to {MOST_CLUES} clues, as in 682=1A0B 614=0A1B")]
    Unreadable,
    /// One clue cannot be read, or breaks the rules.
    #[error("clue {number}: {cause}")]
    Clue {
        /// From 1.
        number: usize,
        /// In words.
        cause: String,
    },
    /// No code fits.
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
    /// So many codes fit.
    #[error("{0} codes fit these clues, and a puzzle has one")]
    Ambiguous(usize),
}

impl Puzzle {
    /// Makes sure that the clues are legal, and leave one code.
    pub fn new(rules: Rules, clues: Vec<Clue>) -> Result<Self, PuzzleError> {
        check_rules(rules)?;
        for (index, clue) in clues.iter().enumerate() {
            rules.check(clue.code).map_err(blame(index))?;
            rules.check_feedback(clue.feedback).map_err(blame(index))?;
        }
        match secrets_left(rules, &clues)?[..] {
            [solution] => Ok(Self { rules, clues, solution }),
            ref several => Err(PuzzleError::Ambiguous(several.len())),
        }
    }

    /// Reads clues whose answers are in any notation.
    pub fn read(text: &str, rules: Rules) -> Result<Self, PuzzleError> {
        Self::new(rules, read_clues(text)?)
    }

    /// Its clues, in the order given.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The one code that fits.
    pub fn solution(&self) -> Code {
        self.solution
    }

    /// By the hardest reasoning that [`deduce`](crate::solver::deduce) needs.
    pub fn grade(&self) -> Grade {
        self.grade_and_work().0
    }

    pub(super) fn grade_and_work(&self) -> (Grade, u64) {
        let hardest = hardest(self.rules, &self.clues, self.solution);
        let grade = match hardest.supposition {
            0 if hardest.pattern <= 1 => Grade::Easy,
            0 | 1 => Grade::Medium,
            2 => Grade::Hard,
            _ => Grade::Expert,
        };
        (grade, hardest.work)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let written = |Clue { code, feedback }: &Clue| format!("{code}={feedback}");
        f.write_str(&self.clues.iter().map(written).collect::<Vec<_>>().join(" "))
    }
}

pub fn check_rules(rules: Rules) -> Result<(), PuzzleError> {
    let fits = rules.count() > 1 && !rules.is_large();
    if fits { Ok(()) } else { Err(PuzzleError::Rules(rules.count())) }
}

/// An answer may have spaces in it, so a clue's code is the last word before its `=`.
pub fn read_clues(text: &str) -> Result<Vec<Clue>, PuzzleError> {
    let pieces: Vec<&str> = text.split(|typed| fold(typed) == '=').take(MOST_CLUES + 2).collect();
    let (mut code, answers) = (pieces[0], &pieces[1..]);
    if !(1..=MOST_CLUES).contains(&answers.len()) {
        return Err(PuzzleError::Unreadable);
    }
    let ends_word = |typed: char| typed.is_whitespace() || ",，、".contains(typed);
    let read = |index: usize| {
        let piece = answers[index];
        let (answer, next) = match index + 1 == answers.len() {
            true => (piece, ""),
            false => piece.trim_end().rsplit_once(ends_word).ok_or(PuzzleError::Unreadable)?,
        };
        let code = std::mem::replace(&mut code, next).parse().map_err(blame(index))?;
        Ok(Clue { code, feedback: answer.parse().map_err(blame(index))? })
    };
    (0..answers.len()).map(read).collect()
}

fn blame<E: ToString>(index: usize) -> impl Fn(E) -> PuzzleError {
    move |cause| PuzzleError::Clue { number: index + 1, cause: cause.to_string() }
}
