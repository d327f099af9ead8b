//! The rows of the menu's right half.

use std::time::Duration;

use chrono::{Days, Local, NaiveDate};

use crate::protocol::{First, Level};
use crate::rules::{Feedback, Notation, RuleChoices, Rules};
use crate::terminal::options::{CLOCKS, HEAD_STARTS, USUAL_BOTS};
use crate::terminal::ui::cycle;
use crate::terminal::words::{countdown, next_preset, printable, wire_name};
use crate::terminal::{Base, Choice, Game, NextGame, Options, RaceMode, Trouble};

const LIMITS: [Option<u32>; 6] = [None, Some(60), Some(120), Some(180), Some(300), Some(1800)];
const BOTS: [u32; 7] = [1, 2, 3, 5, 9, 19, 49];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Setting {
    Preset,
    Length,
    Symbols,
    Repeats,
    LeadingZero,
    Level,
    Clock,
    First,
    EqualTurns,
    Together,
    HeadStart,
    /// The menu changes it, since it makes the item another.
    With(Company),
    Choice(Choice),
    Bots,
    Limit,
    Sit,
    Date,
    Name,
    Server,
    Notation,
    Language,
    Bell,
}

/// Whom a race is run with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Company {
    Friends,
    Strangers,
    Bots,
    Nobody,
}

impl Company {
    pub const ALL: [Self; 4] = [Self::Friends, Self::Strangers, Self::Bots, Self::Nobody];

    pub fn label(self) -> &'static str {
        match self {
            Self::Friends => "race.with.friends",
            Self::Strangers => "race.with.strangers",
            Self::Bots => "race.with.bots",
            Self::Nobody => "race.with.nobody",
        }
    }

    pub fn settings(self) -> &'static [Setting] {
        use Setting::*;
        match self {
            Self::Friends => &[Level, Limit, Sit],
            Self::Strangers => &[Level],
            Self::Bots => &[Level, Bots, Limit],
            Self::Nobody => &[],
        }
    }

    pub fn mode(self) -> RaceMode {
        match self {
            Self::Friends => RaceMode::Party,
            Self::Strangers => RaceMode::Strangers,
            Self::Bots => RaceMode::Bots,
            Self::Nobody => RaceMode::Practice,
        }
    }
}

impl Setting {
    pub const RULES: [Self; 5] =
        [Self::Preset, Self::Length, Self::Symbols, Self::Repeats, Self::LeadingZero];
    pub const PERSONAL: [Self; 5] =
        [Self::Name, Self::Server, Self::Notation, Self::Language, Self::Bell];

    /// The key of its label, and its value.
    pub fn row(self, next_game: NextGame, options: &Options) -> (&'static str, String) {
        let words = options.words;
        let rules = next_game.shown_rules();
        let yes_no = |is_so| words.say(if is_so { "choice.yes" } else { "choice.no" });
        match self {
            Self::Preset => ("rules.title", words.preset(rules)),
            Self::Length => ("setup.length", rules.length().to_string()),
            Self::Symbols => ("setup.symbols", rules.symbols().to_string()),
            Self::Repeats => ("setup.repeats", yes_no(rules.repeats())),
            Self::LeadingZero if rules.alphabet().start == 1 => {
                ("setup.leading_zero", words.say("choice.no_zero"))
            }
            Self::LeadingZero => ("setup.leading_zero", yes_no(rules.leading_zero())),
            Self::Level => ("setup.level", words.level(next_game.level)),
            Self::Clock => {
                let time =
                    next_game.turn_seconds.map(|it| countdown(Duration::from_secs(it.into())));
                ("setup.clock", time.unwrap_or_else(|| words.say("rules.no_clock")))
            }
            Self::First => {
                ("setup.first", words.say(&format!("first.{}", wire_name(next_game.first))))
            }
            Self::EqualTurns => ("setup.last_chance", yes_no(!next_game.sudden_death)),
            Self::Together => ("terms.together", yes_no(next_game.together)),
            Self::HeadStart => {
                ("terms.head_start", words.own_lead(next_game.head_start).unwrap_or(yes_no(false)))
            }
            Self::With(company) => ("race.with", words.say(company.label())),
            Self::Choice(it) => {
                let chosen = next_game.race.chosen.all_options(next_game.race.game);
                (it.label(), it.in_words(&chosen, words).unwrap_or_default())
            }
            Self::Bots => ("race.with.bots", next_game.race.bots.unwrap_or(USUAL_BOTS).to_string()),
            Self::Limit => {
                let time =
                    next_game.race.seconds.map(|it| countdown(Duration::from_secs(it.into())));
                ("race.limit", time.unwrap_or_else(|| words.say("race.limit.usual")))
            }
            Self::Sit => ("race.sit", yes_no(!next_game.race.only_hosts)),
            Self::Date => ("daily.date", date(next_game).to_string()),
            Self::Name => ("name.label", options.name.as_deref().map_or("—".into(), printable)),
            Self::Server => {
                ("setup.server", options.server.as_ref().map_or("—", Base::authority).into())
            }
            Self::Notation => ("notation.title", words.feedback(Feedback { a: 1, b: 2 })),
            Self::Language => ("settings.language", words.say("language.name")),
            Self::Bell => ("bell.title", yes_no(options.has_bell)),
        }
    }

    pub fn about(self, next_game: NextGame, options: &Options) -> String {
        let words = options.words;
        match self {
            Self::Level | Self::Choice(_) if next_game.race.game != Game::CODES => String::new(),
            Self::Level => words.say(&format!("level.{}.about", next_game.level)),
            Self::Clock | Self::First | Self::Language | Self::Bots | Self::Limit => String::new(),
            Self::With(company) => words.say(&format!("{}.about", company.label())),
            Self::Sit => words.say("race.sit.about"),
            Self::Date => words.say("daily.past"),
            Self::EqualTurns => words.say("setup.equal_turns"),
            Self::Together => words.say("terms.together.about"),
            Self::HeadStart => words.say("terms.head_start.about"),
            Self::Name => words.say("name.about"),
            Self::Bell => words.say("bell.about"),
            Self::Server => words.fill("setup.server.about", &[("server", &options.usual_server)]),
            Self::Notation => words.legend().join(" "),
            _ => words.rules(next_game.shown_rules()),
        }
    }

    /// Moves to the next or the previous value, unless the value is typed.
    pub fn step(self, by: isize, next_game: &mut NextGame, options: &mut Options) {
        let words = &mut options.words;
        let rules = next_game.shown_rules();
        let race = &mut next_game.race;
        let (mut length, mut symbols) = (rules.length(), rules.symbols());
        let mut repeats = rules.repeats();
        // Whether 0 may come first, and whether there is none at all.
        let mut zero = (rules.leading_zero(), rules.alphabet().start == 1);
        match self {
            Self::Preset => return next_game.rules = next_preset(rules, by).into(),
            Self::Length => length = length.saturating_add_signed(by as i8),
            Self::Symbols => symbols = symbols.saturating_add_signed(by as i8),
            Self::Repeats => repeats = !repeats,
            Self::LeadingZero => {
                zero = cycle(&[(true, false), (false, false), (true, true)], zero, by)
            }
            Self::Level => next_game.level = cycle(&Level::ALL, next_game.level, by),
            Self::Clock => next_game.turn_seconds = cycle(&CLOCKS, next_game.turn_seconds, by),
            Self::First => {
                next_game.first =
                    cycle(&[First::Random, First::Me, First::Opponent], next_game.first, by);
            }
            // Each of these two rules the other out.
            Self::EqualTurns => {
                (next_game.sudden_death, next_game.together) = (!next_game.sudden_death, false)
            }
            Self::Together => {
                (next_game.together, next_game.sudden_death) = (!next_game.together, false)
            }
            Self::HeadStart => next_game.head_start = cycle(&HEAD_STARTS, next_game.head_start, by),
            Self::Notation => words.notation = cycle(&Notation::ALL, words.notation, by),
            Self::Language => *words = words.translated(by),
            Self::Bell => options.toggle_bell(),
            Self::Bots => race.bots = Some(cycle(&BOTS, race.bots.unwrap_or(USUAL_BOTS), by)),
            Self::Limit => race.seconds = cycle(&LIMITS, race.seconds, by),
            Self::Choice(choice) => race.chosen.step(race.game, choice, by),
            Self::Sit => race.only_hosts = !race.only_hosts,
            Self::Date => race.days_back = race.days_back.saturating_add_signed(-by as i16),
            Self::Name | Self::Server | Self::With(_) => {}
        }
        let symbols = if repeats { symbols } else { symbols.max(length) };
        let from_one = RuleChoices { from_one: Some(zero.1), ..RuleChoices::default() };
        let changed = Rules::new(length, symbols, repeats, zero.0).and_then(|it| it.with(from_one));
        next_game.rules = changed.unwrap_or(rules).into();
    }

    /// The text to start from, if the value is typed.
    pub fn text(self, options: &Options) -> Option<String> {
        match self {
            Self::Name => Some(options.name.as_deref().map(printable).unwrap_or_default()),
            Self::Server => Some(options.server.as_ref().map(Base::to_string).unwrap_or_default()),
            _ => None,
        }
    }

    pub fn set(self, typed: &str, options: &mut Options) -> Result<(), Trouble> {
        let typed = Some(typed.trim()).filter(|text| !text.is_empty());
        match self {
            Self::Server => options.server = typed.map(Base::parse).transpose()?,
            _ => options.name = typed.map(String::from),
        }
        Ok(())
    }
}

/// Of the daily puzzle that is chosen.
pub fn date(next_game: NextGame) -> NaiveDate {
    Local::now().date_naive() - Days::new(next_game.race.days_back.into())
}
