//! The rows of the menu's left half.

use super::setting::{Company, Setting};
use crate::terminal::saved::Profile;
use crate::terminal::words::{Format, Lesson, joined};
use crate::terminal::{Game, NextGame, Options, Words};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Resume,
    Bot,
    Solo,
    Solver,
    Friend,
    Stranger,
    /// Of Bulls and Cows, in one row whose company is a setting.
    Race(Company),
    /// Of another game, which has a row for each company.
    Puzzle(Company),
    /// Another game's solver.
    PuzzleSolver,
    Daily,
    Join,
    Watch,
    Games,
    Record,
    Device,
    Forget,
}

impl Item {
    pub fn label(self) -> &'static str {
        match self {
            Self::Resume => "home.unfinished",
            Self::Bot => "mode.bot",
            Self::Solo => "mode.solo",
            Self::Solver => "mode.solver",
            Self::Friend => "mode.friend",
            Self::Stranger => "mode.stranger",
            Self::Race(_) => "race.title",
            Self::Puzzle(Company::Nobody) => "races.practice",
            Self::Puzzle(Company::Bots) => "race.with.bots.go",
            Self::Puzzle(Company::Friends) => "race.with.friends.go",
            Self::Puzzle(Company::Strangers) => "races.quick",
            Self::PuzzleSolver => "mode.solver.short",
            Self::Daily => "races.daily",
            Self::Device => "device.title",
            Self::Join => "home.join",
            Self::Watch => "action.watch",
            Self::Games => "games.title",
            Self::Record => "record.title",
            Self::Forget => "erase.title",
        }
    }

    /// All that has a say in the game which this item starts, and then the player's own settings.
    pub fn settings(self, game: Game) -> Vec<Setting> {
        use Setting::*;
        let more: &[_] = match self {
            Self::Bot | Self::Friend => &[Level, Clock, First, EqualTurns, Together, HeadStart],
            Self::Solo => &[Clock],
            Self::Stranger => &[Level],
            Self::Solver => &[],
            Self::Race(company) => {
                let more = company.settings();
                return [&[With(company)][..], &Setting::RULES, more, &Setting::PERSONAL].concat();
            }
            Self::Puzzle(company) => {
                let choices: Vec<_> = game.choices.iter().copied().map(Setting::Choice).collect();
                let rules = if game.has_rules() { &Setting::RULES[..] } else { &[] };
                return [&choices, rules, company.settings(), &Setting::PERSONAL].concat();
            }
            Self::Daily => return [&[Date][..], &Setting::PERSONAL].concat(),
            _ => return Setting::PERSONAL.into(),
        };
        [&Setting::RULES, more, &Setting::PERSONAL].concat()
    }

    pub fn starts_a_game(self) -> bool {
        matches!(self, Self::Puzzle(_)) || self.settings(Game::CODES).contains(&Setting::Preset)
    }

    /// What Enter will start, in a line.
    pub fn terms(self, next_game: NextGame, words: Words) -> Option<String> {
        let race = next_game.race;
        if let Self::Puzzle(_) = self {
            let chosen = race.chosen.all_options(race.game);
            let terms = race.game.choices.iter().map(|it| it.labelled(&chosen, words));
            return Some(joined([Some(words.game(race.game.name))].into_iter().chain(terms)));
        }
        let has = |setting| self.settings(race.game).contains(&setting);
        let terms = [
            (self == Self::Bot).then(|| words.bot(next_game.level)),
            Some(words.rules(next_game.shown_rules())),
            has(Setting::Clock).then(|| words.clock(next_game.turn_seconds)),
            (has(Setting::EqualTurns) && next_game.sudden_death).then(|| words.say("rules.sudden")),
            (has(Setting::Together) && next_game.together).then(|| words.say("terms.together")),
            (words.own_lead(next_game.head_start).filter(|_| has(Setting::HeadStart)))
                .map(|lead| words.head_start(lead)),
        ];
        self.starts_a_game().then(|| joined(terms))
    }

    pub fn about(self, next_game: NextGame, options: &Options) -> String {
        let say = |key: &str| options.words.say(key);
        let server = options.server.as_ref().unwrap_or(&options.usual_server);
        let online =
            |key| format!("{} · {}", say(key), options.words.label(&say("setup.server"), server));
        match self {
            Self::Bot => Setting::Level.about(next_game, options),
            Self::Solo if next_game.turn_seconds.is_none() => say("mode.solo.about"),
            Self::Resume | Self::Solo | Self::Games => String::new(),
            Self::Solver => say("solver.intro"),
            Self::Friend => online("mode.friend.about"),
            Self::Stranger => online("menu.stranger"),
            Self::Join | Self::Watch => say("home.join.about"),
            Self::Race(company) | Self::Puzzle(company) => match company {
                Company::Friends => online("race.with.friends.about"),
                Company::Strangers => online("race.with.strangers.about"),
                _ => say(&format!("{}.about", company.label())),
            },
            Self::PuzzleSolver => say("walk.about"),
            Self::Daily => {
                let place =
                    Profile { server: options.daily_server(), name: None }.place(options.words);
                format!("{} · {place}", say("daily.how"))
            }
            Self::Device => say("device.menu"),
            Self::Record => say("record.about"),
            Self::Forget => say("menu.forget"),
        }
    }

    pub fn lesson(self, next_game: NextGame) -> Lesson {
        let format = match self {
            Self::Solo | Self::Daily | Self::Race(Company::Nobody) => Format::Solo,
            Self::Race(_) => Format::Race,
            Self::Solver => Format::Solver,
            Self::Bot | Self::Friend if next_game.together => Format::Together,
            Self::Bot | Self::Friend => Format::Duel { equal_turns: !next_game.sudden_death },
            _ => Format::Duel { equal_turns: true },
        };
        Lesson { rules: next_game.shown_rules(), format }
    }
}
