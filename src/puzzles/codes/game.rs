use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::guess_after;
use crate::puzzles::{Asked, Bot, Deal, Game, Illegal, Invalid, Level, Standing};
use crate::rules::{Clue, Code, Feedback, RuleChoices, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    pub rules: Rules,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub guesses: Vec<Scored>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub code: Code,
    pub a: u8,
    pub b: u8,
}

impl Scored {
    pub fn clue(&self) -> Clue {
        Clue { code: self.code, feedback: Feedback { a: self.a, b: self.b } }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    rules: Option<Map<String, Value>>,
}

impl Game for Options {
    type Secret = Code;
    type Board = Board;
    type Move = Code;

    const MOST_MOVES: u32 = 200;
    const HAS_REVIEW: bool = true;

    fn read(asked: &Asked, defaults: Rules) -> Result<(Self, Option<Deal>), Invalid> {
        let rules = asked.choices::<Choices>()?.rules.unwrap_or_default();
        let mut choices =
            RuleChoices::deserialize(rules).map_err(|cause| Invalid::Options(cause.to_string()))?;
        let secret: Option<Code> =
            asked.puzzle.as_deref().map(str::parse).transpose().map_err(unfit)?;
        if let Some(secret) = secret {
            make_room(&mut choices, &[secret], defaults);
        }
        let rules = defaults.with(choices).map_err(|cause| Invalid::Options(cause.to_string()))?;
        secret.map(|secret| rules.check(secret)).transpose().map_err(unfit)?;
        Ok((Self { rules }, secret.map(deal_of)))
    }

    fn is_heavy(self) -> bool {
        self.rules.is_large()
    }

    fn deal(self, mut rng: &mut dyn Rng) -> Deal {
        deal_of(self.rules.random_code(&mut rng))
    }

    fn start(self, deal: &Deal) -> Option<(Code, Board)> {
        Some((self.rules.parse(&deal.puzzle).ok()?, Board::default()))
    }

    fn read_move(self, typed: &str) -> Result<Code, Illegal> {
        Ok(self.rules.parse(typed)?)
    }

    fn play(&secret: &Code, board: &mut Board, &code: &Code) -> Result<(), Illegal> {
        let Feedback { a, b } = code.score(secret);
        board.guesses.push(Scored { code, a, b });
        Ok(())
    }

    fn standing(board: &Board) -> Standing {
        let made = board.guesses.len();
        let solved = board.guesses.last().is_some_and(|last| last.clue().solves());
        Standing {
            score: made as u64,
            solved,
            is_over: solved,
            merit: if solved { -(made as i64) } else { 0 },
            is_timed: solved,
            passes: 0,
        }
    }

    fn describe(board: &Board) -> impl Serialize {
        board
    }

    fn bot(self, level: Level, seed: u64) -> impl Bot<Self> {
        let seconds_per_clue = match level {
            Level::Easy => 5.0,
            Level::Medium => 4.5,
            Level::Hard => 4.0,
            Level::Master => 3.0,
        };
        move |board: &Board| {
            let clues: Vec<_> = board.guesses.iter().map(Scored::clue).collect();
            // Typing takes a second a symbol, and nobody holds more than a few clues in mind.
            let seconds =
                f64::from(self.rules.length()) + seconds_per_clue * clues.len().min(4) as f64;
            Some((guess_after(self.rules, &clues, level, seed), Duration::from_secs_f64(seconds)))
        }
    }
}

fn unfit(cause: impl ToString) -> Invalid {
    Invalid::Puzzle(Illegal::new("puzzle", cause.to_string()))
}

/// Fills in the rules that were not chosen, so that they allow `codes`. The symbols are widened to
/// 9 or to F, because stopping at the highest one in use would give it away.
pub fn make_room(choices: &mut RuleChoices, codes: &[Code], defaults: Rules) {
    let (lowest, all) =
        (u8::from(choices.from_one == Some(true)), || codes.iter().map(Code::symbols));
    let fits = |&symbols: &u8| all().flatten().all(|&symbol| symbol < lowest + symbols);
    let repeats = |code: &[u8]| (1..code.len()).any(|index| code[..index].contains(&code[index]));
    choices.length = choices.length.or(all().next().map(|code| code.len() as u8));
    choices.symbols =
        choices.symbols.or([defaults.symbols(), 10 - lowest, 16 - lowest].into_iter().find(fits));
    choices.repeats.get_or_insert(defaults.repeats() || all().any(repeats));
    choices.leading_zero.get_or_insert(defaults.leading_zero() || all().any(|code| code[0] == 0));
}

pub fn deal_of(secret: Code) -> Deal {
    Deal { puzzle: secret.to_string(), solution: Some(secret.to_string()) }
}
