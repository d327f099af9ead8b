//! 24 as a race: the same hands for everyone, one after another, and the most solved win.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Answer, Hand, HandError, Mistake, Solution, TARGET};
use crate::puzzles::reader::{Puzzles, Shape};
use crate::puzzles::{
    Asked, Bot, Deal, Game, Grade, Illegal, Invalid, Level, SolverSteps, Standing,
};
use crate::rules::Rules;
use crate::rules::typing::fold;

pub const SKIP: &str = "skip";
pub const MOST_HANDS: usize = 20;
/// On the solver page. A sixth card makes the search, which is one step, a hundred times as long.
const MOST_CARDS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    pub grade: Grade,
    pub hands: usize,
    pub highest: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// How many hands are behind the lane.
    pub hand: usize,
    pub hands: usize,
    /// None after the last hand.
    pub cards: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub past: Vec<Past>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub cards: Vec<u32>,
    /// `None` if the hand was skipped.
    pub answer: Option<String>,
}

pub enum Move {
    Skip,
    Answer(Answer),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Skip => f.write_str(SKIP),
            Self::Answer(answer) => answer.fmt(f),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    grade: Option<Grade>,
    hands: Option<usize>,
    highest: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolverChoices {
    target: Option<u32>,
}

impl Game for Options {
    type Secret = Arc<[Hand]>;
    type Board = Board;
    type Move = Move;

    const MOST_MOVES: u32 = MOST_HANDS as u32;

    fn read(asked: &Asked, _: Rules) -> Result<(Self, Option<Deal>), Invalid> {
        let Choices { grade, hands, highest } = asked.choices()?;
        let options = Options {
            grade: grade.unwrap_or_default(),
            hands: hands.unwrap_or(5),
            highest: highest.unwrap_or(13),
        };
        if !(1..=MOST_HANDS).contains(&options.hands) {
            return Err(Invalid::Options(format!("hands must be from 1 to {MOST_HANDS}")));
        }
        if ![10, 13].contains(&options.highest) {
            return Err(Invalid::Options("highest must be 10 or 13".into()));
        }
        match &asked.puzzle {
            Some(text) => own(text, options.highest).map_err(Invalid::Puzzle),
            None => Ok((options, None)),
        }
    }

    fn deal(self, rng: &mut dyn Rng) -> Deal {
        let hands = super::deal(self.grade, self.highest, rng.next_u64()).take(self.hands);
        deal_of(&hands.collect::<Vec<_>>())
    }

    fn start(self, deal: &Deal) -> Option<(Arc<[Hand]>, Board)> {
        let hands = hands_in(&deal.puzzle).ok()?;
        let board =
            Board { hands: hands.len(), cards: hands[0].cards().to_vec(), ..Board::default() };
        Some((hands.into(), board))
    }

    fn read_move(self, typed: &str) -> Result<Move, Illegal> {
        Ok(if is_skip(typed) { Move::Skip } else { Move::Answer(Answer::read(typed)?) })
    }

    fn play(hands: &Arc<[Hand]>, board: &mut Board, made: &Move) -> Result<(), Illegal> {
        let hand = hands.get(board.hand);
        let hand = hand.ok_or_else(|| Illegal::new("after_finish", "there are no more hands"))?;
        let answer = match made {
            Move::Skip => None,
            Move::Answer(answer) => Some(hand.accept(answer, TARGET).map(|()| answer.to_string())?),
        };
        board.hand += 1;
        let next = hands.get(board.hand).map(Hand::cards).unwrap_or_default().to_vec();
        board.past.push(Past { cards: std::mem::replace(&mut board.cards, next), answer });
        Ok(())
    }

    fn standing(board: &Board) -> Standing {
        let solved = board.past.iter().filter(|past| past.answer.is_some()).count();
        Standing {
            score: solved as u64,
            solved: solved == board.hands,
            is_over: board.hand == board.hands,
            merit: solved as i64,
            is_timed: solved > 0,
            passes: board.past.iter().rev().take_while(|past| past.answer.is_none()).count() as u8,
        }
    }

    fn describe(board: &Board) -> impl Serialize {
        board
    }

    fn bot(self, level: Level, _: u64) -> impl Bot<Self> {
        // The predicted time is that of people who play often.
        let slowness = match level {
            Level::Easy => 3.0,
            Level::Medium => 1.7,
            Level::Hard => 1.0,
            Level::Master => 0.7,
        };
        move |board: &Board| {
            let seconds = slowness * Hand::new(&board.cards).ok()?.difficulty()?.seconds;
            Some((self.hint(board)?.0, Duration::from_secs_f64(seconds)))
        }
    }

    fn bots_vary(_: Level) -> bool {
        false
    }

    fn hint(self, board: &Board) -> Option<(Move, Option<Value>)> {
        let easiest = Hand::new(&board.cards).ok()?.solve(TARGET).into_iter().next()?;
        let why = json!({"steps": easiest.written_steps()});
        Some((self.read_move(&easiest.to_string()).ok()?, Some(why)))
    }

    fn solver_page(asked: &Asked) -> Option<Result<SolverSteps, Invalid>> {
        Some(solve(asked))
    }
}

fn solve(asked: &Asked) -> Result<SolverSteps, Invalid> {
    let target = asked.choices::<SolverChoices>()?.target.unwrap_or(TARGET);
    let hand = reader().only(asked.puzzle.as_deref().unwrap_or_default());
    let hand = hand.map_err(Invalid::Puzzle)?;
    if hand.cards().len() > MOST_CARDS {
        let cause = format!("the server solves up to {MOST_CARDS} cards");
        return Err(Invalid::Puzzle(Illegal::new("cards", cause)));
    }
    Ok(Box::new(move || {
        let solutions = hand.solve(target);
        let difficulty = hand.difficulty().filter(|_| target == TARGET);
        Some(json!({
            "cards": hand.cards(),
            "solutions": solutions.iter().map(Solution::to_string).collect::<Vec<_>>(),
            "steps": solutions.iter().map(Solution::written_steps).collect::<Vec<_>>(),
            "grade": difficulty.map(|it| it.grade),
            "seconds": difficulty.map(|it| it.seconds),
        }))
    }))
}

/// The host's own hands, which are graded by the hardest of them.
fn own(text: &str, highest: u32) -> Result<(Options, Option<Deal>), Illegal> {
    let hands = hands_in(text)?;
    let grade = |hand: &Hand| match hand.difficulty() {
        Some(difficulty) => Ok(difficulty.grade),
        None if hand.is_usual() => Err(about(hand, "unsolvable", "cannot make 24")),
        None => Err(about(hand, "cards", "is not four cards of 1 to 13")),
    };
    let grades = hands.iter().map(grade).collect::<Result<Vec<_>, _>>()?;
    let fits = hands.iter().flat_map(Hand::cards).all(|&card| card <= highest);
    let options = Options {
        grade: grades.into_iter().max().unwrap_or_default(),
        hands: hands.len(),
        highest: if fits { highest } else { 13 },
    };
    Ok((options, Some(deal_of(&hands))))
}

fn about(hand: &Hand, reason: &'static str, fault: &str) -> Illegal {
    Illegal::new(reason, format!("{hand} {fault}")).with(json!({"detail": hand.to_string()}))
}

fn hands_in(text: &str) -> Result<Vec<Hand>, Illegal> {
    let parts = text.split([';', '；', '\n', '\r']).filter(|part| !part.trim().is_empty());
    let hands = parts.take(MOST_HANDS + 1).map(str::parse).collect::<Result<Vec<_>, _>>()?;
    match hands.len() {
        1..=MOST_HANDS => Ok(hands),
        _ => Err(Illegal::new("hands", format!("a race has 1 to {MOST_HANDS} hands"))),
    }
}

fn deal_of(hands: &[Hand]) -> Deal {
    let easiest = |hand: &Hand| hand.solve(TARGET).first().map(ToString::to_string);
    Deal {
        puzzle: hands.iter().map(Hand::to_string).collect::<Vec<_>>().join("; "),
        solution: hands.iter().map(easiest).collect::<Option<Vec<_>>>().map(|all| all.join("; ")),
    }
}

pub fn reader() -> Puzzles<Hand> {
    Puzzles::new(Shape::Hand, |cards| Ok(cards.parse()?))
}

impl From<HandError> for Illegal {
    fn from(cause: HandError) -> Self {
        Self::new("cards", cause.to_string())
    }
}

impl From<Mistake> for Illegal {
    fn from(cause: Mistake) -> Self {
        Self::new(cause.reason(), cause.to_string()).with(json!({"detail": cause.detail()}))
    }
}

pub fn is_skip(typed: &str) -> bool {
    typed.trim().chars().map(fold).eq(SKIP.chars().map(fold))
}
