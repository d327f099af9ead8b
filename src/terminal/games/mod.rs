//! The games, and what can be chosen of each. A game is a file here, which has its `GAME`.
//!
//! Its texts are the web client's, in `client/games/NAME/locales/`. The terminal needs `game.NAME`,
//! `.score` (what the score counts) and `.best` (who wins). A solver page needs `.solver` (what to
//! type) and `.example`, and a game that is played for points needs `.over`.

mod codes;
mod hint;
mod puzzle;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use self::hint::before_a_guess;
pub use self::puzzle::{Hint, Moves, Position, Puzzle};
use crate::puzzles::{Grade, Options};
use crate::terminal::Words;
use crate::terminal::ui::{Solve, cycle};
use crate::terminal::words::printable;

macro_rules! games {
    ($($name:literal => $variant:ident($game:ident),)*) => {
        $(mod $game;)*

        impl Game {
            /// In the menu's order.
            pub const ALL: &[Self] = &[codes::GAME, $($game::GAME),*];
        }
    };
}

crate::puzzles::list_games!(games);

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

    /// Whether the rules of Bulls and Cows are among its options.
    pub fn has_rules(self) -> bool {
        self.usual().describe().1.get("rules").is_some()
    }

    /// The game as the server plays it if nothing is chosen.
    pub(super) fn usual(self) -> Options {
        Options::usual(self.name)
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

impl Choice {
    pub const ALL: [Self; 4] = [Self::Grade, Self::Size, Self::Hands, Self::Highest];

    /// Its name, the key of its text, and the values that the menu steps through.
    fn facts(self) -> (&'static str, &'static str, Value) {
        match self {
            Self::Grade => ("grade", "grade.title", json!(Grade::ALL)),
            Self::Size => ("size", "choice.size", json!([3, 4, 5])),
            Self::Hands => ("hands", "choice.hands", json!([1, 3, 5, 10])),
            Self::Highest => ("highest", "choice.highest", json!([10, 13])),
        }
    }

    pub fn name(self) -> &'static str {
        self.facts().0
    }

    pub fn label(self) -> &'static str {
        self.facts().1
    }

    /// Its value among a race's `options`.
    pub fn in_words(self, options: &Value, words: Words) -> Option<String> {
        Some(match options.get(self.name())? {
            Value::String(word) => printable(&words.say(&format!("{}.{word}", self.name()))),
            side if self == Self::Size => format!("{side}×{side}"),
            number => number.to_string(),
        })
    }

    /// The same, after its label.
    pub fn labelled(self, options: &Value, words: Words) -> Option<String> {
        Some(words.label(&words.say(self.label()), self.in_words(options, words)?))
    }
}

/// What the player has chosen. The rest is left to the server, or to a puzzle of their own.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Chosen {
    pub grade: Option<Grade>,
    pub size: Option<u32>,
    pub hands: Option<u32>,
    pub highest: Option<u32>,
}

impl Chosen {
    pub fn get(self, choice: Choice) -> Option<Value> {
        Some(json!(self)[choice.name()].take()).filter(|value| !value.is_null())
    }

    /// Those that `game` has a use for.
    pub fn options(self, game: Game) -> Map<String, Value> {
        let entry = |choice: &Choice| Some((choice.name().into(), self.get(*choice)?));
        game.choices.iter().filter_map(entry).collect()
    }

    /// With the game's defaults for what is not chosen.
    pub fn all_options(self, game: Game) -> Value {
        let mut options = game.usual().describe().1;
        self.options(game).into_iter().for_each(|(name, value)| options[name] = value);
        options
    }

    /// Moves one choice on by so many of its values.
    pub fn step(&mut self, game: Game, choice: Choice, by: isize) {
        let ((name, _, values), mut chosen) = (choice.facts(), json!(self));
        let values = Vec::from_iter(values.as_array().into_iter().flatten());
        chosen[name] = cycle(&values, &self.all_options(game)[name], by).clone();
        *self = Self::deserialize(chosen).expect("a choice's values fit its field");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_asked_for_with_only_those_of_its_own_choices_that_were_made() {
        let game = twenty_four::GAME;
        let chosen = Chosen { grade: Some(Grade::Hard), size: Some(3), ..Chosen::default() };
        assert_eq!(json!(chosen.options(game)), json!({"grade": "hard"}));
        assert_eq!(chosen.all_options(game), json!({"grade": "hard", "hands": 5, "highest": 13}));
    }

    #[test]
    fn the_games_are_the_servers_and_open_under_every_value_of_their_choices() {
        assert_eq!(Vec::from_iter(Game::ALL.iter().map(|game| game.name)), Options::GAMES);
        for &game in Game::ALL {
            let is_endless = Words::default().is_endless(game.name);
            assert_eq!(is_endless, game.usual().game().is_endless(), "{}", game.name);
            let mut chosen = Chosen::default();
            assert!((game.open)(&chosen.all_options(game)).is_some(), "{}", game.name);
            for &choice in game.choices.iter().cycle().take(12) {
                let before = chosen.all_options(game);
                chosen.step(game, choice, 1);
                assert_ne!(chosen.all_options(game), before);
                assert!((game.open)(&chosen.all_options(game)).is_some(), "{chosen:?}");
            }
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
