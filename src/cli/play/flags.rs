//! The flags of `play`, and what they ask for.

use std::io::{IsTerminal, stdin};
use std::sync::Arc;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::offline::Offline;
use super::race_flags::RaceFlags;
use crate::cli::notation_flag::NotationFlag;
use crate::cli::rule_flags::RuleFlags;
use crate::protocol::{First, Level};
use crate::rooms::duel::TermChoices;
use crate::rooms::race::Day;
use crate::rules::RuleChoices;
use crate::server::data_folder;
use crate::terminal::{
    Base, Game, Language, Mode, NextGame, Options, RaceMode, Saved, Start, Target, Trouble,
    USUAL_SERVER, Words,
};

/// The flags that leave no opponent, or none whose game the player sets up.
const NOT_DUELS: [&str; 6] = ["room", "queue", "solo", "racing", "daily", "again"];

/// Play in the terminal: offline, or on a server against terminals and browsers
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("mode"),
    after_help = "\
Examples:
  bullpen play                                   choose from a menu; needs no server
  bullpen play --bot master                      the strongest bot, offline
  bullpen play --solo --length 5                 a five-digit puzzle
  bullpen play --friend --server https://example.org
                                                 open a room, and show its link
  bullpen play https://example.org/r/K7QX2M      join a friend's game
  bullpen play --race --server https://example.org
                                                 host a race for up to 50
  bullpen play --race --bot hard                 race three bots, offline
  bullpen play --daily                           today's puzzle
  bullpen play K7QX2M --name Jun                 be a second player on this machine
  printf '5678\\n0123\\n' | bullpen play --bot     a secret, then guesses, through a pipe

Games with people need a server: --server, or else BULLPEN_SERVER, or else http://127.0.0.1:8080.
To let the computer guess your secret, use the menu or `bullpen solve`."
)]
pub struct Args {
    /// A room's link or code, a daily puzzle's link, or your own link from another device
    #[arg(value_name = "LINK|ROOM", group = "mode")]
    room: Option<String>,
    /// Watch that game without taking a seat
    #[arg(long, requires = "room")]
    watch: bool,
    /// Play the bot
    #[arg(long, group = "mode", value_name = "LEVEL", value_parser = level())]
    #[arg(num_args = 0..=1, default_missing_value = "medium", ignore_case = true)]
    bot: Option<Level>,
    /// Solve a puzzle alone
    #[arg(long, group = "mode")]
    solo: bool,
    /// Open a room for a friend
    #[arg(long, group = "mode")]
    friend: bool,
    /// Be matched with a stranger, or after 15 seconds with the bot
    #[arg(long, group = "mode")]
    queue: bool,
    /// Play the puzzle of today, or of a past date such as 2026-12-25
    #[arg(long, group = "mode", value_name = "DATE")]
    #[arg(conflicts_with_all = ["turn_seconds", "first", "no_equal_turns", "RuleFlags"])]
    daily: Option<Option<Day>>,
    /// Play the puzzle of a finished race or solo game, beside its player's run
    #[arg(long, group = "mode", value_name = "LINK|ROOM")]
    #[arg(conflicts_with_all = ["turn_seconds", "first", "no_equal_turns", "RuleFlags"])]
    again: Option<String>,
    /// Return to your newest unfinished game
    #[arg(long, group = "mode")]
    resume: bool,
    /// List your unfinished and past games
    #[arg(long, group = "mode")]
    games: bool,
    /// Show your scores, mean guesses, guesses lost and best results
    #[arg(long, group = "mode")]
    record: bool,
    /// Challenge your opponent in that finished duel to another
    #[arg(long, group = "mode", value_name = "LINK|ROOM")]
    challenge: Option<String>,
    /// Take a game off your lists, giving it up if it is unfinished
    #[arg(long, group = "mode", value_name = "LINK|ROOM")]
    dismiss: Option<String>,
    /// Have the server erase your name and your lists, once you confirm
    #[arg(long, group = "mode")]
    forget: bool,
    /// Show the private link that makes a browser or another terminal this player
    #[arg(long, group = "mode")]
    device_link: bool,
    /// The server to play on
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// What others call you. Each name is a player of its own, with its own games
    #[arg(long)]
    name: Option<String>,

    /// Time for each guess, 5 to 604800 [default: no clock]
    #[arg(long, value_name = "N", conflicts_with_all = ["room", "queue"], help_heading = "Game")]
    #[arg(value_parser = clap::value_parser!(u32).range(5..=604_800))]
    turn_seconds: Option<u32>,
    /// Who guesses first [default: random]
    #[arg(long, value_name = "WHO", conflicts_with_all = ["room", "queue"], help_heading = "Game")]
    #[arg(value_parser = first())]
    first: Option<First>,
    /// The first to solve wins at once, with no last chance for the other
    #[arg(long, conflicts_with_all = ["room", "queue"], help_heading = "Game")]
    no_equal_turns: bool,
    /// Both guess in each round, in either order
    #[arg(long, conflicts_with_all = NOT_DUELS, conflicts_with = "no_equal_turns", help_heading = "Game")]
    together: bool,
    /// Take 0 to 3 free guesses before the first round
    #[arg(long, value_name = "N", conflicts_with_all = NOT_DUELS, help_heading = "Game")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=3))]
    head_start: Option<u32>,
    /// Give your opponent 0 to 3 free guesses
    #[arg(long, value_name = "N", conflicts_with_all = NOT_DUELS, help_heading = "Game")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=3), conflicts_with = "head_start")]
    give_head_start: Option<u32>,
    /// The level of a bot that fills an empty seat [default: medium]
    #[arg(long, conflicts_with = "bot", value_parser = level(), help_heading = "Game")]
    level: Option<Level>,
    /// Have your secret chosen at random
    #[arg(long, help_heading = "Game")]
    random_secret: bool,

    /// Read and print plain lines, as through a pipe; suits screen readers
    #[arg(long, help_heading = "Display")]
    pub(super) plain: bool,
    /// Keep your secret off the screen until the game is over
    #[arg(long, help_heading = "Display")]
    hide_secret: bool,
    /// Do not ring when a person has moved
    #[arg(long, help_heading = "Display")]
    no_bell: bool,
    #[command(flatten)]
    feedback: NotationFlag,
    /// The language [default: by your locale]
    #[arg(long, value_name = "TAG", ignore_case = true, help_heading = "Display")]
    language: Option<Language>,
    #[command(flatten)]
    race: RaceFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse::<Level>())
}

fn first() -> impl TypedValueParser<Value = First> {
    PossibleValuesParser::new(["random", "me", "opponent"])
        .try_map(|name| serde_json::from_value::<First>(name.into()))
}

impl Args {
    pub(super) fn start(&self) -> Result<Start, Trouble> {
        if let Some(room) = &self.room {
            return Ok(Start::of_link(room, self.watch)?);
        }
        if let Some(mode) = self.race_mode()? {
            return Ok(Start::Play(Mode::Race(mode)));
        }
        if let Some(room) = &self.challenge {
            return Ok(Start::Play(Mode::Challenge(Target::parse(room)?, self.terms())));
        }
        if let Some(room) = &self.dismiss {
            return Ok(Start::Dismiss(Target::parse(room)?));
        }
        let flags = [
            (self.bot.is_some(), Start::Play(Mode::Bot)),
            (self.solo, Start::Play(Mode::Solo)),
            (self.friend, Start::Play(Mode::Friend)),
            (self.queue, Start::Play(Mode::Stranger)),
            (self.resume, Start::Play(Mode::Resume)),
            (self.games, Start::Games),
            (self.record, Start::Record),
            (self.forget, Start::Forget),
            (self.device_link, Start::Device),
        ];
        Ok(flags
            .into_iter()
            .find(|(is_given, _)| *is_given)
            .map_or(Start::Menu, |(_, start)| start))
    }

    /// Only what was said, so that a challenge keeps the rest.
    fn terms(&self) -> TermChoices {
        let free = [self.head_start, self.give_head_start];
        TermChoices {
            rules: Some(self.rules.choices()),
            turn_seconds: self.turn_seconds.map(Some),
            together: self.together.then_some(true),
            head_start: (free != [None; 2]).then(|| free.map(Option::unwrap_or_default)),
        }
    }

    fn race_mode(&self) -> Result<Option<RaceMode>, Trouble> {
        let asked = self.race.mode();
        let is_race = asked.is_some() || self.race.game != Game::CODES;
        Ok(Some(match (self.daily, &self.again) {
            (Some(date), _) => RaceMode::daily(self.race.game, date),
            (_, Some(room)) => RaceMode::Again {
                of: Target::parse(room)?,
                is_party: asked == Some(RaceMode::Party),
            },
            _ if !is_race => return Ok(None),
            _ if self.bot.is_some() => RaceMode::Bots,
            _ if self.solo => RaceMode::Practice,
            _ if self.queue => RaceMode::Strangers,
            _ if self.friend => RaceMode::Party,
            _ => return Ok(asked),
        }))
    }

    /// A flag that belongs to another game would be passed over in silence.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let (game, rules) = (self.race.game, self.rules.choices());
        let of_rules = [
            ("length", rules.length.is_some()),
            ("symbols", rules.symbols.is_some()),
            ("repeats", rules.repeats.is_some()),
            ("no-leading-zero", rules.leading_zero.is_some()),
        ];
        let of_duels = [
            ("turn-seconds", self.turn_seconds.is_some()),
            ("first", self.first.is_some()),
            ("no-equal-turns", self.no_equal_turns),
            ("together", self.together),
            ("head-start", self.head_start.is_some()),
            ("give-head-start", self.give_head_start.is_some()),
        ];
        let of_rules = of_rules.into_iter().find(|(_, is_given)| *is_given && !game.has_rules());
        let of_duels = of_duels.into_iter().find(|(_, is_given)| *is_given && game != Game::CODES);
        match self.race.misfit().or(of_rules.or(of_duels).map(|(flag, _)| flag)) {
            Some(flag) => Err(anyhow!("--{flag} is not for --game {}", game.name)),
            None => Ok(()),
        }
    }

    pub(super) fn words(&self) -> Words {
        let language = self.language.unwrap_or_else(Language::of_system);
        Words { language, notation: self.feedback.notation.unwrap_or(Words::of(language).notation) }
    }

    /// A script plays by the same rules under any locale.
    fn rules(&self, words: Words) -> RuleChoices {
        let chosen = self.rules.choices();
        let is_open = chosen == RuleChoices::default() && stdin().is_terminal();
        words.usual_rules().filter(|_| is_open).map_or(chosen, RuleChoices::from)
    }

    pub(super) fn options(
        &self,
        words: Words,
        own_server: Arc<Offline>,
    ) -> Result<Options, Trouble> {
        let usual = std::env::var("BULLPEN_SERVER").ok().filter(|url| !url.is_empty());
        let folders = directories::ProjectDirs::from("", "", "bullpen");
        let state = folders.and_then(|it| Some(it.state_dir()?.to_owned()));
        let saved = Saved::in_folder(state.unwrap_or_else(data_folder));
        Ok(Options {
            words,
            name: self.name.as_ref().map(|name| name.trim().to_owned()),
            next_game: NextGame {
                rules: self.rules(words),
                level: self.bot.or(self.level).unwrap_or_default(),
                first: self.first.unwrap_or_default(),
                turn_seconds: self.turn_seconds,
                sudden_death: self.no_equal_turns,
                together: self.together,
                head_start: self.terms().head_start.unwrap_or_default(),
                race: self.race.choices(),
            },
            own_puzzle: self.race.puzzle.clone(),
            server: self.server.as_deref().map(Base::parse).transpose()?,
            usual_server: Base::parse(usual.as_deref().unwrap_or(USUAL_SERVER))?,
            own_server,
            has_bell: !self.no_bell && !saved.is_quiet(),
            saved,
            hide_secret: self.hide_secret,
            random_secret: self.random_secret,
        })
    }
}
