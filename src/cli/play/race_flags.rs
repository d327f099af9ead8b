use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::puzzles::Grade;
use crate::terminal::{Choice, Chosen, Game, NextRace, RaceMode};

/// What no race takes: the flags of a duel, and the errands.
const NOT_RACES: [&str; 11] = [
    "turn_seconds",
    "first",
    "no_equal_turns",
    "random_secret",
    "room",
    "daily",
    "resume",
    "games",
    "dismiss",
    "forget",
    "device_link",
];

#[derive(clap::Args)]
#[command(
    next_help_heading = "Race",
    group = clap::ArgGroup::new("racing")
        .args(["race", "no_lane", "seats", "bots", "seconds", "puzzle"])
        .args(Choice::ALL.map(Choice::name))
        .multiple(true)
        .conflicts_with_all(NOT_RACES),
)]
pub struct RaceFlags {
    /// Which game. All but codes, which is Bulls and Cows, are always raced
    #[arg(long, default_value = "codes", ignore_case = true, value_parser = game())]
    #[arg(help_heading = "Game")]
    pub game: Game,
    /// Host a race, in which all solve one puzzle at once; or make --solo, --bot or --queue one
    #[arg(long)]
    race: bool,
    /// Host without playing
    #[arg(long, conflicts_with_all = ["solo", "bot", "queue"])]
    no_lane: bool,
    /// How many may take part, 2 to 50 [default: 50]
    #[arg(long, value_name = "N", conflicts_with_all = ["solo", "bot", "queue"])]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=50))]
    seats: Option<u32>,
    /// How many bots take part, 1 to 49 [default: 3 with --bot, or else none]
    #[arg(long, value_name = "N", conflicts_with_all = ["solo", "queue"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=49))]
    bots: Option<u32>,
    /// The time limit [default: the game's own, and none for --solo]
    #[arg(long, value_name = "N", conflicts_with = "queue")]
    seconds: Option<u32>,
    /// A puzzle of your own for the first round, such as the secret 0427
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["queue", "again"])]
    pub puzzle: Option<String>,
    /// How hard the puzzles are, in a game that grades them [default: medium]
    #[arg(long, ignore_case = true, value_parser = grade(), conflicts_with = "again")]
    grade: Option<Grade>,
    /// The side of the sliding puzzle, 3 to 5 [default: 4]
    #[arg(long, value_name = "N", conflicts_with = "again")]
    #[arg(value_parser = clap::value_parser!(u32).range(3..=5))]
    size: Option<u32>,
    /// How many hands of 24 are dealt [default: 5]
    #[arg(long, value_name = "N", conflicts_with = "again")]
    hands: Option<u32>,
    /// The highest card of 24, 10 or 13 [default: 13]
    #[arg(long, value_name = "N", conflicts_with = "again")]
    highest: Option<u32>,
}

fn game() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.iter().map(|game| game.name))
        .try_map(|name| Game::named(&name).ok_or("there is no such game"))
}

fn grade() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::ALL.iter().map(|grade| grade.name()))
        .try_map(|name| serde_json::from_value::<Grade>(name.to_lowercase().into()))
}

impl RaceFlags {
    pub fn choices(&self) -> NextRace {
        let Self { game, seats, bots, seconds, no_lane, grade, size, hands, highest, .. } = *self;
        let chosen = Chosen { grade, size, hands, highest };
        NextRace { game, chosen, seats, bots, seconds, only_hosts: no_lane, days_back: 0 }
    }

    /// The race that these flags ask for, if no other flag names its company.
    pub fn mode(&self) -> Option<RaceMode> {
        match self {
            _ if self.race || self.no_lane || self.seats.is_some() => Some(RaceMode::Party),
            Self { bots: Some(_), .. } => Some(RaceMode::Bots),
            _ => (self.puzzle.is_some() || self.seconds.is_some()).then_some(RaceMode::Practice),
        }
    }

    /// The name of a flag that was given, and that the game has no use for.
    pub fn misfit(&self) -> Option<&'static str> {
        let chosen = self.choices().chosen;
        let is_misfit = |it: &Choice| chosen.get(*it).is_some() && !self.game.choices.contains(it);
        Choice::ALL.into_iter().find(is_misfit).map(Choice::name)
    }
}
