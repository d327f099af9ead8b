//! The games, and what can be chosen of each. A game is a file here, and a line in [`Game::ALL`].

mod clues;
mod codes;
mod puzzle;
mod slide;
mod sudoku;
mod twenty_forty_eight;
mod twenty_four;

use serde_json::{Map, Value, json};

pub use self::puzzle::{Hint, Moves, Position, Puzzle};
use crate::puzzles::{Asked, Grade, Options};
use crate::rules::Rules;
use crate::terminal::Words;
use crate::terminal::ui::Solve;

#[derive(Debug, Clone, Copy)]
pub struct Game {
    /// In the protocol, on the command line, and in the keys of its texts.
    pub name: &'static str,
    pub choices: &'static [Choice],
    /// Makes a round of it from a race's `options`. None if they are a later server's.
    pub(super) open: fn(&Value) -> Option<Box<dyn Puzzle>>,
    /// What is behind its solver page, if it has one to step through.
    pub(super) solve: Option<Solve>,
}

impl Game {
    /// It alone has duels, and a solver that asks.
    pub const CODES: Self = codes::GAME;

    /// In the menu's order.
    pub const ALL: &[Self] = &[
        codes::GAME,
        twenty_four::GAME,
        sudoku::GAME,
        slide::GAME,
        twenty_forty_eight::GAME,
        clues::GAME,
    ];

    /// Whether the rules of Bulls and Cows are among its options.
    pub fn has_rules(self) -> bool {
        let usual = Options::read(self.name, &Asked::default(), Rules::CLASSIC);
        usual.is_ok_and(|(options, _)| options.describe().1.get("rules").is_some())
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name.eq_ignore_ascii_case(name))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::CODES
    }
}

/// One of a race's `options`. It has a flag of the same name, and a row in the menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Choice {
    Grade,
    Size,
    Hands,
    Highest,
}

/// What the player has chosen. The rest is left to the server, or to a puzzle of their own.
#[derive(Debug, Clone, Copy, Default)]
pub struct Chosen {
    pub grade: Option<Grade>,
    pub size: Option<u32>,
    pub hands: Option<u32>,
    pub highest: Option<u32>,
}

impl Choice {
    pub const ALL: [Self; 4] = [Self::Grade, Self::Size, Self::Hands, Self::Highest];

    pub fn name(self) -> &'static str {
        match self {
            Self::Grade => "grade",
            Self::Size => "size",
            Self::Hands => "hands",
            Self::Highest => "highest",
        }
    }

    /// The key of its text.
    pub fn label(self) -> &'static str {
        match self {
            Self::Grade => "grade.title",
            Self::Size => "choice.size",
            Self::Hands => "choice.hands",
            Self::Highest => "choice.highest",
        }
    }
}

impl Chosen {
    const USUAL: (u32, u32, u32) = (4, 5, 13);

    pub fn get(self, choice: Choice) -> Option<Value> {
        match choice {
            Choice::Grade => self.grade.map(|it| json!(it)),
            Choice::Size => self.size.map(Value::from),
            Choice::Hands => self.hands.map(Value::from),
            Choice::Highest => self.highest.map(Value::from),
        }
    }

    /// With the protocol's defaults for what is not chosen.
    pub fn filled(self) -> Self {
        let (size, hands, highest) = Self::USUAL;
        Self {
            grade: self.grade.or(Some(Grade::default())),
            size: self.size.or(Some(size)),
            hands: self.hands.or(Some(hands)),
            highest: self.highest.or(Some(highest)),
        }
    }

    /// Those that `game` has a use for.
    pub fn options(self, game: Game) -> Map<String, Value> {
        let entry = |choice: &Choice| Some((choice.name().into(), self.get(*choice)?));
        game.choices.iter().filter_map(entry).collect()
    }

    pub fn in_words(self, choice: Choice, words: Words) -> String {
        let value = self.filled().get(choice).unwrap_or_default();
        match choice {
            Choice::Grade => words.grade(self.grade.unwrap_or_default()),
            Choice::Size => format!("{value}×{value}"),
            Choice::Hands | Choice::Highest => value.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_asked_for_with_only_those_of_its_own_choices_that_were_made() {
        let game = Game { choices: &[Choice::Grade, Choice::Hands], ..Game::CODES };
        let chosen = Chosen { grade: Some(Grade::Hard), size: Some(3), ..Chosen::default() };
        assert_eq!(json!(chosen.options(game)), json!({"grade": "hard"}));
        assert_eq!(json!(chosen.filled().options(game)), json!({"grade": "hard", "hands": 5}));
    }

    #[test]
    fn the_games_their_defaults_and_which_are_endless_are_the_servers() {
        assert_eq!(Vec::from_iter(Game::ALL.iter().map(|game| game.name)), Options::GAMES);
        for &game in Game::ALL {
            let (usual, _) = Options::read(game.name, &Asked::default(), Rules::CLASSIC).unwrap();
            let is_endless = Words::default().is_endless(game.name);
            assert_eq!(is_endless, usual.game().is_endless(), "{}", game.name);
            for (name, value) in Chosen::default().filled().options(game) {
                assert_eq!(value, usual.describe().1[&name], "{name} of {}", game.name);
            }
        }
    }

    #[test]
    fn every_game_opens_under_its_usual_options() {
        for game in Game::ALL {
            let (usual, _) = Options::read(game.name, &Asked::default(), Rules::CLASSIC).unwrap();
            assert!((game.open)(&usual.describe().1).is_some(), "{}", game.name);
        }
    }

    #[test]
    fn every_game_has_the_texts_that_are_looked_up_by_its_name() {
        for game in Game::ALL {
            let solver: &[_] = match game.solve.is_some() {
                true => &[".solver", ".example"],
                false => &[],
            };
            for part in ["", ".score", ".best"].iter().chain(solver) {
                let key = format!("game.{}{part}", game.name);
                assert!(Words::default().knows(&key), "{key}");
            }
        }
    }
}
